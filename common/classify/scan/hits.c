/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/scan/hits.h"

#include "common/base/deadline.h"
#include "common/base/memory.h"
#include "common/classify/scan/bytes.h"

/* Of a long line, a visit gets LEAD bytes up to the phrase's end, and covers other phrases within NEARBY. */
enum { LEAD = 1024, NEARBY = 256, VISITS_BETWEEN_CLOCKS = 32 };

struct walk {
    struct hit_maker *maker;
    struct window *window;
    const char *text; /* where the matches' offsets count from */
    struct line_counter counter;
};

static const char *back(const char *from, size_t distance, const char *limit)
{
    return (size_t)(from - limit) > distance ? from - distance : limit;
}

static const char *forward(const char *from, size_t distance, const char *limit)
{
    return (size_t)(limit - from) > distance ? from + distance : limit;
}

static const char *line_start(const char *limit, const char *at)
{
    const char *found = memrchr(limit, '\n', (size_t)(at - limit));
    limit = found ? found + 1 : limit;
    found = memrchr(limit, '\r', (size_t)(at - limit));
    return found ? found + 1 : limit;
}

static const char *line_end(const char *at, const char *limit)
{
    const char *found = memchr(at, '\n', (size_t)(limit - at));
    limit = found ? found : limit;
    found = memchr(at, '\r', (size_t)(limit - at));
    return found ? found : limit;
}

/* Context stops at a line's edge: a line that was cut may have lost the label that says whose it is. */
static struct span context_before(const struct window *window, const char *line)
{
    const char *start = back(line, SCAN_BEFORE, window->start);
    if (line - start == SCAN_BEFORE) {
        const char *edge = line_end(start, start + SCAN_MAX_LINE);
        start = edge < start + SCAN_MAX_LINE ? edge : start;
    }
    return span_between(start, line);
}

static struct span context_after(const struct window *window, const char *line)
{
    const char *end = forward(line, SCAN_AFTER, window->end);
    if (end - line == SCAN_AFTER) {
        const char *edge = line_start(end - SCAN_MAX_LINE, end);
        end = edge > end - SCAN_MAX_LINE ? edge : end;
    }
    return span_between(line, end);
}

static size_t collect_ids(struct hit_maker *maker, const struct sighting *first, const struct sighting *last)
{
    if ((size_t)(last - first) > maker->id_capacity) {
        maker->id_capacity = 2 * (size_t)(last - first);
        maker->ids = xreallocarray(maker->ids, maker->id_capacity, sizeof *maker->ids);
    }
    size_t count = 0;
    for (; first < last; first++) {
        size_t at = count;
        while (at && maker->ids[at - 1] > first->id)
            at--;
        if (at && maker->ids[at - 1] == first->id)
            continue;
        for (size_t i = count++; i > at; i--)
            maker->ids[i] = maker->ids[i - 1];
        maker->ids[at] = first->id;
    }
    return count;
}

struct place scan_hit_place(const struct scan_hit *hit)
{
    struct line_counter *counter = hit->counter;
    if (hit->line.at > counter->counted)
        counter->place.line += (int64_t)bytes_count_newlines(span_between(counter->counted, hit->line.at));
    if (span_end(hit->line) > counter->counted)
        counter->counted = span_end(hit->line);
    return counter->place;
}

static void visit(struct walk *walk, struct span line, const struct sighting *first,
                  const struct sighting *last)
{
    struct hit_maker *maker = walk->maker;
    if (++maker->visits % VISITS_BETWEEN_CLOCKS == 0)
        maker->gave_up = deadline_passed(maker->cutoff);
    if (maker->gave_up && first)
        return;
    struct scan_hit hit = {
        .line = line,
        .before = context_before(walk->window, line.at),
        .after = context_after(walk->window, span_end(line)),
        .counter = &walk->counter,
        .id_count = collect_ids(maker, first, last),
    };
    hit.ids = maker->ids;
    const struct window *window = walk->window;
    if (!first && walk->counter.place.piece == 1 && window->piece_end - window->piece_start <= SCAN_WHOLE)
        hit.whole = span_between(window->piece_start, window->piece_end);
    maker->visitor.visit(maker->visitor.context, maker->thread, &hit);
}

static bool in_piece(const struct walk *walk, const struct sighting *match)
{
    const char *end = walk->text + match->end;
    return end > walk->window->piece_start && end <= walk->window->piece_end;
}

static bool is_repeat(const struct sighting *first, const struct sighting *match)
{
    for (const struct sighting *other = match; other > first && match->end - other[-1].end <= LEAD; other--) {
        if (other[-1].id == match->id)
            return true;
    }
    return false;
}

/* Looks only a little way back, so that the answer does not depend on where the pieces are cut. */
static bool deserves_visit(const struct sighting *first, const struct sighting *match)
{
    if (is_repeat(first, match))
        return false;
    for (const struct sighting *other = match; other > first && match->end - other[-1].end <= NEARBY;
         other--) {
        bool has_own_visit = other - 1 == first || other[-1].end - other[-2].end > LEAD;
        if (has_own_visit)
            return false;
    }
    return true;
}

static void visit_long_line(struct walk *walk, struct span line, const struct sighting *first,
                            const struct sighting *last)
{
    for (const struct sighting *match = first; match < last; match++) {
        if (!in_piece(walk, match) || !deserves_visit(first, match))
            continue;
        const char *end = walk->text + match->end;
        struct span part =
            span_between(back(end, LEAD, line.at), forward(end, SCAN_MAX_LINE - LEAD, span_end(line)));
        const struct sighting *from = match, *to = match;
        while (from > first && walk->text + from[-1].end > part.at)
            from--;
        while (to < last && walk->text + to->end <= span_end(part))
            to++;
        visit(walk, part, from, to);
    }
}

static void visit_lines(struct walk *walk, struct sightings matches)
{
    const struct window *window = walk->window;
    const struct sighting *first = matches.items, *stop = first + matches.count;
    while (first < stop) {
        const char *at = walk->text + first->end;
        const char *start = line_start(back(at, SCAN_MAX_LINE + 1, window->start), at);
        const char *end = line_end(at, forward(at, SCAN_MAX_LINE + 1, window->end));
        bool is_long = end - start > SCAN_MAX_LINE;
        if (is_long)
            end = line_end(end, window->end);
        const struct sighting *last = first + 1;
        while (last < stop && walk->text + last->end <= end)
            last++;
        if (is_long)
            visit_long_line(walk, span_between(start, end), first, last);
        else if (in_piece(walk, first))
            visit(walk, span_between(start, end), first, last);
        first = last;
    }
}

void hits_visit(struct hit_maker *maker, struct window *window, struct place place)
{
    if (window->piece_start == window->piece_end)
        return;
    window_widen(window, WINDOW_NEAR, WINDOW_NEAR);
    const char *start =
        line_start(back(window->piece_start, WINDOW_NEAR, window->start), window->piece_start);
    const char *end = line_end(window->piece_end, forward(window->piece_end, WINDOW_NEAR, window->end));
    struct sightings matches = finder_search(maker->finder, span_between(start, end));
    if (!matches.count)
        return;
    bool near_start = start + matches.items[0].end - window->piece_start < WINDOW_BEFORE;
    bool near_end = window->piece_end - (start + matches.items[matches.count - 1].end) < WINDOW_AFTER;
    window_widen(window, near_start ? WINDOW_BEFORE : 0, near_end ? WINDOW_AFTER : 0);
    visit_lines(&(struct walk){maker, window, start, {place, window->piece_start}}, matches);
}

void hits_visit_end(struct hit_maker *maker, struct window *window, struct place place)
{
    window_widen(window, window->piece_end - window->piece_start < SCAN_BEFORE ? SCAN_BEFORE : 0, 0);
    place.line = (int64_t)window->newlines;
    struct walk walk = {maker, window, NULL, {place, window->piece_end}};
    visit(&walk, (struct span){window->piece_end, 0}, NULL, NULL);
}
