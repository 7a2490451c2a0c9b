/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/timeline/memo.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/classify/parse/line_cache.h"
#include "common/classify/timeline/traits.h"

/* Finding out what a pattern is blind to takes as long as some tries of it. */
enum { OUTCOMES = 1024, TRIES_BEFORE_MEMO = 8 };

struct part {
    uint16_t offset; /* in the line's body */
    uint16_t length;
};

/* Of `match` and `unless`. */
struct line_outcome {
    uint64_t key;
    size_t length;
    bool matches;
    struct part parts[CULPRIT_FIELDS];
};

/* Of `followed_by` and its like. */
struct neighbours_outcome {
    uint64_t key;
    bool fit;
};

/* Several rules may ask for the same neighbours of one line. */
struct side {
    unsigned lines; /* 0 until one has */
    struct digest digest;
};

struct memo {
    const struct ruleset *rules;
    struct {
        uint8_t tries;
        struct traits traits; /* from TRIES_BEFORE_MEMO on */
    } * of_matchers;
    const struct excerpt *excerpt;
    struct line line;
    struct digest digest;
    struct side before, after;
    struct line_outcome of_lines[OUTCOMES];
    struct neighbours_outcome of_neighbours[OUTCOMES];
    struct finding finding;
};

struct memo *memo_create(const struct ruleset *rules)
{
    struct memo *memo = xcalloc(1, sizeof *memo);
    memo->rules = rules;
    memo->of_matchers = xcalloc(ruleset_matcher_count(rules), sizeof *memo->of_matchers);
    return memo;
}

void memo_destroy(struct memo *memo)
{
    free(memo->of_matchers);
    free(memo);
}

const struct line *memo_set_line(struct memo *memo, const struct excerpt *excerpt, struct digest *digest)
{
    memo->excerpt = excerpt;
    memo->line = line_cache_own_line(excerpt, &memo->digest);
    *digest = memo->digest;
    memo->before.lines = memo->after.lines = 0;
    return &memo->line;
}

static uint64_t key_of(struct digest digest, bool is_blind, uint32_t id)
{
    return digest_mix(is_blind ? digest.shape : digest.exact, id);
}

static void learn_line(struct memo *memo, struct matcher *matcher, struct line_outcome *outcome)
{
    outcome->matches = finding_try_line(&memo->finding, matcher, &memo->line);
    if (!outcome->matches)
        return;
    struct culprit who = finding_culprit(&memo->finding);
    for (size_t i = 0; i < CULPRIT_FIELDS; i++) {
        struct span field = who.fields[i];
        outcome->parts[i] = (struct part){(uint16_t)(field.length ? field.at - memo->line.body.at : 0),
                                          (uint16_t)field.length};
    }
}

static bool line_matches(struct memo *memo, uint32_t id, struct matcher *matcher, struct culprit *who)
{
    struct span body = memo->line.body;
    uint64_t key = key_of(memo->digest, memo->of_matchers[id].traits.line_is_blind, id);
    struct line_outcome *outcome = &memo->of_lines[key % OUTCOMES];
    if (outcome->key != key || outcome->length != body.length) {
        *outcome = (struct line_outcome){.key = key, .length = body.length};
        learn_line(memo, matcher, outcome);
    }
    for (size_t i = 0; outcome->matches && i < CULPRIT_FIELDS; i++)
        who->fields[i] = (struct span){body.at + outcome->parts[i].offset, outcome->parts[i].length};
    return outcome->matches;
}

static struct digest side_digest(const struct memo *memo, struct side *side, unsigned lines)
{
    if (side->lines != lines) {
        struct walk walk = side == &memo->before ? walk_before(memo->excerpt) : walk_after(memo->excerpt);
        *side = (struct side){lines, neighbours_digest(walk, &memo->line, lines)};
    }
    return side->digest;
}

static bool neighbours_fit(struct memo *memo, uint32_t id, struct matcher *matcher)
{
    struct digest digest = memo->digest;
    if (matcher_reads_after(matcher))
        digest = digest_add(digest, side_digest(memo, &memo->after, matcher->rule->lines), 1);
    if (matcher_reads_before(matcher))
        digest = digest_add(digest, side_digest(memo, &memo->before, matcher->rule->lines), 2);
    uint64_t key = key_of(digest, memo->of_matchers[id].traits.neighbours_are_blind, id);
    struct neighbours_outcome *outcome = &memo->of_neighbours[key % OUTCOMES];
    if (outcome->key != key)
        *outcome = (struct neighbours_outcome){
            key, finding_try_neighbours(&memo->finding, matcher, memo->excerpt, &memo->line)};
    return outcome->fit;
}

bool memo_try(struct memo *memo, uint32_t id, struct culprit *who)
{
    struct matcher *matcher = ruleset_matcher(memo->rules, id);
    uint8_t *tries = &memo->of_matchers[id].tries;
    struct traits *traits = &memo->of_matchers[id].traits;
    if (*tries < TRIES_BEFORE_MEMO && ++*tries == TRIES_BEFORE_MEMO)
        *traits = traits_of(matcher);
    if (*tries == TRIES_BEFORE_MEMO && !traits->line_names_address) {
        if (!line_matches(memo, id, matcher, who))
            return false;
        if (!traits->neighbours_name_culprit && !traits->neighbours_decide)
            return true;
        if (!traits->neighbours_name_culprit && !traits->neighbours_name_address)
            return neighbours_fit(memo, id, matcher);
    }
    if (!finding_try(&memo->finding, matcher, memo->excerpt, &memo->line))
        return false;
    *who = finding_culprit(&memo->finding);
    return true;
}
