/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/parse/line_cache.h"

enum { MAX_BRIDGE_BYTES = 1024, LONGEST_BREAK = 2 };

void line_cache_clear(struct line_cache *cache)
{
    cache->first = cache->own = cache->end = 0;
}

void line_cache_keep(struct line_cache *cache, const struct line *line, int64_t distance, bool at_front)
{
    if (cache->end - cache->first == LINE_CACHE_SIZE) {
        cache->end -= at_front;
        cache->first += !at_front;
    }
    int64_t index = at_front ? --cache->first : cache->end++;
    size_t at = line_cache_slot(index), above = line_cache_slot(index - 1);
    bool continues = index > cache->first && cache->ranks[above] == line->origin.rank &&
                     cache->pids[above] == line->origin.pid && lines_start_alike(&cache->lines[above], line);
    cache->alike_from[at] = continues ? cache->alike_from[above] : index;
    cache->lines[at] = *line;
    cache->lines[at].distance = distance;
    cache->ranks[at] = line->origin.rank;
    cache->pids[at] = line->origin.pid;
    cache->digests[at] = (struct digest){0};
}

static void drop_lines_outside(struct line_cache *cache, const struct excerpt *excerpt)
{
    while (cache->first < cache->end && line_cache_at(cache, cache->first)->text.at <= excerpt->before.at)
        cache->first++;
    while (cache->first < cache->end &&
           span_end(line_cache_at(cache, cache->end - 1)->text) >= span_end(excerpt->after))
        cache->end--;
}

/* Adds the lines up to this one, or starts anew with it if they are many. */
static void extend_to(struct line_cache *cache, struct span own)
{
    const struct line *last = line_cache_at(cache, cache->end - 1);
    struct walk walk = {.rest = own};
    if (cache->first == cache->end || own.at - span_end(last->text) > MAX_BRIDGE_BYTES)
        line_cache_clear(cache);
    else if (last->text.at < own.at)
        walk = (struct walk){.rest = span_between(span_end(last->text), span_end(own)),
                             .distance = last->distance};
    else
        return;
    for (struct line line; walk_next(&walk, &line);)
        line_cache_keep(cache, &line, line.distance, false);
}

bool line_cache_centre(struct line_cache *cache, const struct excerpt *excerpt)
{
    struct span own = excerpt->line;
    if (!excerpt->before.length || !line_is_break(own.at[-1]) || !excerpt->after.length ||
        !line_is_break(*span_end(own)))
        return false;
    drop_lines_outside(cache, excerpt);
    extend_to(cache, own);
    for (int64_t index = cache->own > cache->first ? cache->own : cache->first; index < cache->end; index++) {
        struct span text = line_cache_at(cache, index)->text;
        if (text.at >= own.at) {
            cache->own = index;
            return text.at == own.at && text.length == own.length;
        }
    }
    return false;
}

struct line line_cache_own_line(const struct excerpt *excerpt, struct digest *digest)
{
    struct line_cache *cache = excerpt->cache;
    /* Only at or next to cached lines: a log whose rules read no neighbours must not pay for filling it. */
    bool is_near = cache && cache->first < cache->end &&
                   excerpt->line.at - span_end(line_cache_at(cache, cache->end - 1)->text) <= LONGEST_BREAK;
    if (is_near && line_cache_centre(cache, excerpt)) {
        struct line line = *line_cache_at(cache, cache->own);
        line.distance = 0;
        *digest = line_cache_digest(cache, cache->own);
        return line;
    }
    struct line line = line_parse(excerpt->line);
    *digest = digest_of(line.body);
    return line;
}
