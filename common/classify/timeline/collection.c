/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/timeline/collection.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/classify/parse/shape.h"

enum { SOURCES_ALWAYS_ENDED = 8, LINES_OF_AN_ENDING = 2 };

/* One thread's share. Shares are merged at the end, so the order of the pieces does not matter. */
struct share {
    struct claimer *claimer;
    struct offers *offers;
    struct tally *tallies;
    struct place *fact_places; /* by matcher: where this thread first saw a plain fact */
    struct backtraces backtraces;
    uint32_t visits; /* in the piece in hand */
};

struct collector {
    struct collection *collection;
    struct share *shares[SCAN_MAX_THREADS];
};

static struct share *share_of(struct collector *collector, unsigned thread)
{
    if (!collector->shares[thread]) {
        const struct ruleset *rules = collector->collection->rules;
        struct share *share = collector->shares[thread] = xcalloc(1, sizeof *share);
        share->claimer = claimer_create(rules);
        share->offers = offers_create();
        share->tallies = xcalloc(ruleset_matcher_count(rules), sizeof *share->tallies);
        share->fact_places = xcalloc(ruleset_matcher_count(rules), sizeof *share->fact_places);
    }
    return collector->shares[thread];
}

static bool is_settled_fact(const struct share *share, uint32_t id, struct place place)
{
    struct place first = share->fact_places[id];
    return first.piece &&
           (first.source < place.source || (first.source == place.source && first.piece <= place.piece));
}

static bool holds_only_settled_facts(const struct share *share, const struct scan_hit *hit)
{
    for (size_t i = 0; i < hit->id_count; i++)
        if (!is_settled_fact(share, hit->ids[i], hit->counter->place))
            return false;
    return true;
}

static void offer(struct share *share, enum anchor_kind kind, uint64_t key, struct anchor *line)
{
    line->key = key;
    offers_add(share->offers, kind, line);
}

static void record(struct share *share, const struct claims *claims, struct anchor *line)
{
    bool shows_failure = false, is_message = false;
    for (const struct claim *claim = claims->items; claim < claims->items + claims->count; claim++) {
        const struct rule *rule = claim->matcher->rule;
        if (rule->backtrace == FLAG_YES) {
            backtraces_add(&share->backtraces, claim, line->place, &claims->excerpt);
            continue;
        }
        offer(share, ANCHOR_PATTERN, claim->id, line);
        if (!rule_is_plain_fact(rule))
            tally_add(&share->tallies[claim->id], claim);
        else if (!is_settled_fact(share, claim->id, line->place))
            share->fact_places[claim->id] = line->place;
        shows_failure |= rule->role == ROLE_CAUSE || rule->role == ROLE_CONSEQUENCE;
        is_message |= rule->role == ROLE_CAUSE;
    }
    if (is_message)
        offer(share, ANCHOR_MESSAGE, claims->digest.shape, line);
    if (shows_failure)
        offer(share, ANCHOR_FAILURE,
              digest_mix((uint64_t)line->place.source << 32 | line->place.piece, 0) + line->visit, line);
}

/* Of thousands of ranks' files, the one that ends unlike the others is the one to read. */
static uint64_t key_of_ending(const struct anchor *end)
{
    if (end->place.source < SOURCES_ALWAYS_ENDED)
        return end->place.source;
    struct walk walk = walk_before(&end->excerpt);
    struct line line;
    uint64_t key = SOURCES_ALWAYS_ENDED;
    for (int i = 0; i < LINES_OF_AN_ENDING && walk_next(&walk, &line); i++)
        key = digest_mix(key, shape_of(line.body));
    return key;
}

static struct anchor anchor_at(const struct share *share, const struct scan_hit *hit)
{
    return (struct anchor){.place = scan_hit_place(hit),
                           .visit = share->visits,
                           .excerpt = {.before = hit->before, .line = hit->line, .after = hit->after}};
}

static void visit(void *context, unsigned thread, const struct scan_hit *hit)
{
    struct collector *collector = context;
    struct share *share = share_of(collector, thread);
    share->visits++;
    if (!hit->id_count) {
        struct anchor end = anchor_at(share, hit);
        offer(share, ANCHOR_ENDING, key_of_ending(&end), &end);
        if (end.place.source == 0 && hit->whole.length)
            collector->collection->first_source = xstrndup(hit->whole.at, hit->whole.length);
    } else if (!holds_only_settled_facts(share, hit)) {
        const struct claims *claims = claimer_read(share->claimer, hit);
        if (!claims->count)
            return;
        struct anchor line = anchor_at(share, hit);
        record(share, claims, &line);
    }
}

static void end_piece(void *context, unsigned thread)
{
    struct collector *collector = context;
    struct share *share = collector->shares[thread];
    if (!share)
        return;
    anchors_take(collector->collection->anchors, share->offers);
    claimer_forget_text(share->claimer);
    share->visits = 0;
}

static void merge_share(struct collection *collection, struct share *share)
{
    for (size_t i = 0; i < ruleset_matcher_count(collection->rules); i++) {
        if (share->tallies[i].count) {
            tally_merge(&collection->tallies[i], &share->tallies[i]);
            tally_clear(&share->tallies[i]);
        }
    }
    backtraces_merge(&collection->backtraces, &share->backtraces);
    claimer_destroy(share->claimer);
    offers_destroy(share->offers);
    free(share->tallies);
    free(share->fact_places);
    free(share);
}

struct collection *collection_read(struct inputs *inputs, const struct ruleset *rules,
                                   const struct scan_options *options)
{
    struct collection *collection = xcalloc(1, sizeof *collection);
    collection->rules = rules;
    collection->tallies = xcalloc(ruleset_matcher_count(rules), sizeof *collection->tallies);
    collection->anchors = anchors_create(ruleset_matcher_count(rules));

    struct collector collector = {.collection = collection};
    collection->scan = scan_run(inputs, ruleset_phrases(rules), options,
                                &(struct scan_visitor){visit, end_piece, &collector});
    for (unsigned thread = 0; thread < SCAN_MAX_THREADS; thread++)
        if (collector.shares[thread])
            merge_share(collection, collector.shares[thread]);
    backtraces_sort(&collection->backtraces);
    return collection;
}

void collection_destroy(struct collection *collection)
{
    for (size_t i = 0; i < ruleset_matcher_count(collection->rules); i++)
        if (collection->tallies[i].count)
            tally_clear(&collection->tallies[i]);
    free(collection->tallies);
    anchors_destroy(collection->anchors);
    backtraces_clear(&collection->backtraces);
    scan_destroy(collection->scan);
    free(collection->first_source);
    free(collection);
}
