/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walking from a line to its neighbours. */
#include "common/classify/parse/line_cache.h"

static struct span step_forwards(struct walk *walk)
{
    const char *start = walk->rest.at, *limit = span_end(walk->rest);
    for (; start < limit && line_is_break(*start); start++)
        walk->distance += *start == '\n';
    const char *end = memchr(start, '\n', (size_t)(limit - start));
    end = end ? end : limit;
    const char *carriage_return = memchr(start, '\r', (size_t)(end - start));
    end = carriage_return ? carriage_return : end;
    walk->rest = span_between(end, limit);
    return span_between(start, end);
}

static struct span step_backwards(struct walk *walk)
{
    const char *end = span_end(walk->rest), *limit = walk->rest.at;
    for (; end > limit && line_is_break(end[-1]); end--)
        walk->distance -= end[-1] == '\n';
    const char *start = end;
    while (start > limit && !line_is_break(start[-1]))
        start--;
    walk->rest = span_between(limit, start);
    return span_between(start, end);
}

static bool parse_next(struct walk *walk, struct line *line)
{
    while (walk->rest.length) {
        *line = line_parse(walk->backwards ? step_backwards(walk) : step_forwards(walk));
        line->distance = walk->distance;
        if (line->body.length)
            return true;
    }
    return false;
}

static struct walk walk_from(const struct excerpt *excerpt, bool backwards)
{
    return (struct walk){
        .rest = backwards ? excerpt->before : excerpt->after,
        .backwards = backwards,
        .cache = excerpt->cache && line_cache_centre(excerpt->cache, excerpt) ? excerpt->cache : NULL};
}

struct walk walk_after(const struct excerpt *excerpt)
{
    return walk_from(excerpt, false);
}

struct walk walk_before(const struct excerpt *excerpt)
{
    return walk_from(excerpt, true);
}

static int64_t index_at(const struct walk *walk, int64_t steps)
{
    return walk->cache->own + (walk->backwards ? -steps : steps);
}

static int64_t own_distance(const struct line_cache *cache)
{
    return line_cache_at(cache, cache->own)->distance;
}

/* How many more steps the cache has ready. */
static int64_t cached_steps(const struct walk *walk)
{
    const struct line_cache *cache = walk->cache;
    if (!cache)
        return 0;
    int64_t held = walk->backwards ? cache->own - cache->first : cache->end - 1 - cache->own;
    return (held < LINE_CACHE_REACH ? held : LINE_CACHE_REACH) - walk->steps;
}

static inline const struct line *take_cached(struct walk *walk, int64_t steps)
{
    walk->steps += steps;
    const struct line *line = line_cache_at(walk->cache, index_at(walk, walk->steps));
    walk->distance = line->distance - own_distance(walk->cache);
    walk->rest = walk->backwards ? span_between(walk->rest.at, line->text.at)
                                 : span_between(span_end(line->text), span_end(walk->rest));
    return line;
}

bool walk_next(struct walk *walk, struct line *line)
{
    if (cached_steps(walk) > 0) {
        *line = *take_cached(walk, 1);
        line->distance = walk->distance;
        return true;
    }
    if (!parse_next(walk, line))
        return false;
    /* A line at the excerpt's edge may be cut. */
    if (!walk->rest.length || ++walk->steps > LINE_CACHE_REACH)
        walk->cache = NULL;
    if (walk->cache)
        line_cache_keep(walk->cache, line, own_distance(walk->cache) + line->distance, walk->backwards);
    return true;
}

/* Passes the cached lines that name another rank or, for an origin without one, another pid. */
static unsigned pass_cached_others(struct walk *walk, const struct origin *origin, unsigned most)
{
    int64_t ready = cached_steps(walk), passed = 0, own = origin->rank >= 0 ? origin->rank : origin->pid;
    if (ready <= 0 || own < 0)
        return 0;
    const int64_t *names = origin->rank >= 0 ? walk->cache->ranks : walk->cache->pids;
    int64_t index = index_at(walk, walk->steps), step = walk->backwards ? -1 : 1;
    for (ready = ready < most ? ready : most; passed < ready; passed++) {
        int64_t name = names[line_cache_slot(index += step)];
        if (name < 0 || name == own)
            break;
    }
    if (passed)
        take_cached(walk, passed);
    return (unsigned)passed;
}

bool walk_next_of(struct walk *walk, const struct origin *origin, unsigned *others_left, struct line *line)
{
    for (;; --*others_left) {
        *others_left -= pass_cached_others(walk, origin, *others_left);
        if (!*others_left || !walk_next(walk, line))
            return false;
        if (origin_agrees(origin, &line->origin))
            return true;
    }
}

/* Adds the cached lines of that origin that come next in a row, and returns how many of `lines` are left. */
static unsigned add_cached_run(struct digest *sum, struct walk *walk, const struct origin *origin,
                               unsigned lines)
{
    int64_t ready = cached_steps(walk), taken = 0;
    for (; lines && taken < ready; taken++) {
        int64_t index = index_at(walk, walk->steps + taken + 1);
        if (!origin_agrees(origin, &line_cache_at(walk->cache, index)->origin))
            break;
        *sum = digest_add(*sum, line_cache_digest(walk->cache, index), lines--);
    }
    if (taken)
        take_cached(walk, taken);
    return lines;
}

struct digest walk_digest(struct walk walk, const struct origin *origin, unsigned others_left, unsigned lines)
{
    struct digest sum = {0};
    struct line line;
    while (others_left && (lines = add_cached_run(&sum, &walk, origin, lines)) &&
           walk_next_of(&walk, origin, &others_left, &line)) {
        struct digest digest =
            walk.cache ? line_cache_digest(walk.cache, index_at(&walk, walk.steps)) : digest_of(line.body);
        sum = digest_add(sum, digest, lines--);
    }
    return sum;
}

static bool is_known_alike(const struct walk *walk, const struct line *own, unsigned lines)
{
    if (!walk->backwards || walk->steps || cached_steps(walk) < lines)
        return false;
    const struct line_cache *cache = walk->cache;
    return cache && line_cache_at(cache, cache->own)->body.at == own->body.at &&
           cache->own - cache->alike_from[line_cache_slot(cache->own)] >= lines;
}

bool walk_starts_alike(struct walk walk, const struct line *own, unsigned others_left, unsigned lines)
{
    if (own->body.length < WALK_ALIKE_BYTES)
        return false;
    if (is_known_alike(&walk, own, lines))
        return true;
    for (struct line line; lines; lines--)
        if (!walk_next_of(&walk, &own->origin, &others_left, &line) || !lines_start_alike(own, &line))
            return false;
    return true;
}
