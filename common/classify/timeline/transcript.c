/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/timeline/transcript.h"

#include "common/classify/timeline/stretches.h"
#include "common/classify/timeline/work.h"

struct reader {
    struct transcript *transcript;
    struct claimer *claimer;
    size_t entry; /* the one that held the last hit */
};

static void add_entries(struct transcript *transcript, const struct stretch *stretch)
{
    struct walk walk = {.rest = {stretch->text, stretch->length}};
    bool is_first = true;
    for (struct line line; walk_next(&walk, &line); is_first = false) {
        transcript->entries = array_grow(transcript->entries, transcript->count, sizeof(struct entry));
        transcript->entries[transcript->count++] =
            (struct entry){.line = line,
                           .source = stretch->source,
                           .number = stretch->first_line + line.distance,
                           .is_exact = stretch->is_exact,
                           .follows_gap = is_first && stretch->first_line > 1};
    }
}

static bool says_more(const struct rule *rule, const struct rule *other)
{
    if (!other || rule->role != other->role)
        return !other || rule->role < other->role;
    return rule->specificity > other->specificity;
}

/* At a stretch's edge a rule lacks the neighbours that made it refuse the line in the first pass. */
static bool was_seen_before(const struct collection *collection, uint32_t id, const struct entry *entry)
{
    if (!collection->tallies[id].count)
        return false;
    struct place first = anchors_first_of(collection->anchors, id)->place;
    return first.source < entry->source ||
           (first.source == entry->source &&
            (!entry->is_exact || scan_locate(collection->scan, first).line <= entry->number));
}

static void visit(void *context, unsigned thread, const struct scan_hit *found)
{
    (void)thread;
    struct reader *reader = context;
    struct transcript *transcript = reader->transcript;
    while (reader->entry + 1 < transcript->count &&
           span_end(transcript->entries[reader->entry].line.text) <= found->line.at)
        reader->entry++;
    struct entry *entry = &transcript->entries[reader->entry];
    const struct claims *claims = claimer_read(reader->claimer, found);
    for (const struct claim *claim = claims->items; claim < claims->items + claims->count; claim++) {
        const struct rule *rule = claim->matcher->rule;
        if (!was_seen_before(transcript->collection, claim->id, entry))
            continue;
        transcript->hits = array_grow(transcript->hits, transcript->hit_count, sizeof(struct hit));
        transcript->hits[transcript->hit_count++] =
            (struct hit){*claim, {found->before, found->line, found->after, NULL}, reader->entry};
        if (rule->role != ROLE_FACT && says_more(rule, entry->rule))
            entry->rule = rule;
    }
}

static bool has_tallies(const struct collection *collection)
{
    for (size_t id = 0; id < ruleset_matcher_count(collection->rules); id++)
        if (collection->tallies[id].count)
            return true;
    return false;
}

static void end_source(struct transcript *transcript, const struct stretch *last, size_t first)
{
    const struct collection *collection = transcript->collection;
    if (first == transcript->count)
        return;
    struct source_end end = {last->source, first, transcript->count, last->ends_source, {0}};
    end.total = work_measure(transcript->entries + first, end.end - first,
                             scan_last_line(collection->scan, last->source), collection->rules);
    transcript->sources = array_grow(transcript->sources, transcript->source_count, sizeof end);
    transcript->sources[transcript->source_count++] = end;
}

void transcript_read(struct transcript *transcript, const struct collection *collection)
{
    *transcript = (struct transcript){.collection = collection};
    size_t count = 0, source_start = 0;
    struct stretch *stretches = stretches_join(collection, &count);
    struct reader reader = {transcript, has_tallies(collection) ? claimer_create(collection->rules) : NULL,
                            0};
    for (const struct stretch *stretch = stretches; stretch < stretches + count; stretch++) {
        pool_keep(&transcript->texts, stretch->text);
        reader.entry = transcript->count;
        add_entries(transcript, stretch);
        if (reader.claimer && reader.entry < transcript->count) {
            claimer_forget_text(reader.claimer);
            scan_text((struct span){stretch->text, stretch->length}, ruleset_phrases(collection->rules),
                      &(struct scan_visitor){visit, NULL, &reader});
        }
        if (stretch + 1 == stretches + count || stretch[1].source != stretch->source) {
            end_source(transcript, stretch, source_start);
            source_start = transcript->count;
        }
    }
    if (reader.claimer)
        claimer_destroy(reader.claimer);
    free(stretches);
}

void transcript_clear(struct transcript *transcript)
{
    free(transcript->entries);
    free(transcript->hits);
    free(transcript->sources);
    pool_clear(&transcript->texts);
}

const struct source_end *transcript_source_of(const struct transcript *transcript, size_t entry)
{
    const struct source_end *source = transcript->sources;
    while (source->end <= entry)
        source++;
    return source;
}

static struct amount difference(struct amount earlier, struct amount later)
{
    return (struct amount){later.work - earlier.work, later.lines - earlier.lines};
}

struct amount transcript_between(const struct transcript *transcript, size_t from, size_t to)
{
    return difference(transcript->entries[from].before, transcript->entries[to].before);
}

struct amount transcript_after(const struct transcript *transcript, size_t from)
{
    return difference(transcript->entries[from].before, transcript_source_of(transcript, from)->total);
}
