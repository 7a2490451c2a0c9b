/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A line of a log, split into who printed it and what it says. */
#pragma once

#include <stdint.h>

#include "common/base/span.h"
#include "common/classify/parse/digest.h"

/* -1 or empty where the line does not say. */
struct origin {
    int64_t rank;
    int64_t pid;
    struct span host;
};

struct line {
    struct span text;
    struct span body; /* without mail quotes, time stamps, and labels of rank, host or process */
    struct origin origin;
    int64_t distance; /* in line numbers, from where a walk began */
};

struct line line_parse(struct span text);

/* The same line, with so many more bytes taken for a prefix. */
static inline struct line line_skip(const struct line *line, size_t bytes)
{
    struct line rest = *line;
    rest.body = span_trim(span_between(line->body.at + bytes, span_end(line->body)));
    return rest;
}

/* False only if the two are known to come from different processes. */
static inline bool origin_agrees(const struct origin *a, const struct origin *b)
{
    return (a->rank < 0 || b->rank < 0 || a->rank == b->rank) &&
           (a->pid < 0 || b->pid < 0 || a->pid == b->pid);
}

/* Whether there are words in it: a rule of dashes or the edge of a box has none. */
bool line_has_words(const struct line *line);

bool line_is_from_slurm(const struct line *line);

static inline bool line_is_break(char c)
{
    return c == '\n' || c == '\r';
}

/* A line amid its neighbours; the three spans are adjacent. */
struct excerpt {
    struct span before;
    struct span line;
    struct span after;
    struct line_cache *cache; /* may be NULL; see line_cache.h */
};

/* Steps through the lines that are not blank, away from an excerpt's own. */
struct walk {
    struct span rest;
    int64_t distance;
    bool backwards;
    struct line_cache *cache;
    int64_t steps; /* taken while it had the cache */
};

struct walk walk_after(const struct excerpt *excerpt);
struct walk walk_before(const struct excerpt *excerpt);
bool walk_next(struct walk *walk, struct line *line);

/* The next line whose origin agrees. Each other line takes one from *others_left, and at 0 the walk ends. */
bool walk_next_of(struct walk *walk, const struct origin *origin, unsigned *others_left, struct line *line);

/* Of the bodies of the first so many lines that walk_next_of would give. */
struct digest walk_digest(struct walk walk, const struct origin *origin, unsigned others_left,
                          unsigned lines);

enum { WALK_ALIKE_BYTES = 10 };

static inline bool lines_start_alike(const struct line *a, const struct line *b)
{
    return a->body.length >= WALK_ALIKE_BYTES && b->body.length >= WALK_ALIKE_BYTES &&
           memcmp(a->body.at, b->body.at, WALK_ALIKE_BYTES) == 0;
}

/* Whether there are so many such lines, and each starts as `own` does. */
bool walk_starts_alike(struct walk walk, const struct line *own, unsigned others_left, unsigned lines);
