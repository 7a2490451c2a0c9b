/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * Lets the walks from the lines of one text, taken in order, parse each line once. It changes no result.
 * To use it, put it in each excerpt, and clear it when the text changes. For one thread.
 */
#pragma once

#include "common/classify/parse/line.h"

/* A walk uses it only so far from its start, so no line that a walk needs makes way for another. */
enum { LINE_CACHE_SIZE = 512, LINE_CACHE_REACH = LINE_CACHE_SIZE / 2 - 1 };

/* A ring of consecutive lines that are whole and not blank. A zeroed one is empty. */
struct line_cache {
    int64_t first, own, end;            /* indexes; `end` is past the last */
    struct line lines[LINE_CACHE_SIZE]; /* their distances count from any one place */
    int64_t ranks[LINE_CACHE_SIZE];     /* copies, for passing other processes' lines quickly */
    int64_t pids[LINE_CACHE_SIZE];
    int64_t alike_from[LINE_CACHE_SIZE];    /* from this index on, lines have its start and origin */
    struct digest digests[LINE_CACHE_SIZE]; /* zero until asked for */
};

void line_cache_clear(struct line_cache *cache);

/* Makes the excerpt's line its own, and drops what is outside. False for a part of a line, or a blank one. */
bool line_cache_centre(struct line_cache *cache, const struct excerpt *excerpt);

/* As line_parse of the excerpt's line and digest_of its body. The excerpt need not have a cache. */
struct line line_cache_own_line(const struct excerpt *excerpt, struct digest *digest);

void line_cache_keep(struct line_cache *cache, const struct line *line, int64_t distance, bool at_front);

static inline size_t line_cache_slot(int64_t index)
{
    return (size_t)index % LINE_CACHE_SIZE;
}

static inline const struct line *line_cache_at(const struct line_cache *cache, int64_t index)
{
    return &cache->lines[line_cache_slot(index)];
}

static inline struct digest line_cache_digest(struct line_cache *cache, int64_t index)
{
    struct digest *digest = &cache->digests[line_cache_slot(index)];
    if (!digest->exact)
        *digest = digest_of(line_cache_at(cache, index)->body);
    return *digest;
}
