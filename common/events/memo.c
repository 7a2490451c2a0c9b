#include "common/events/memo.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum { LINES_A_MATCHER = 8 };

struct part {
    uint16_t offset; /* in the line's body */
    uint16_t length;
};

struct outcome {
    uint64_t hash;
    size_t length;
    bool matches;
    struct part parts[CULPRIT_FIELDS];
};

struct recent {
    bool blind_to_digits;
    bool needs_neighbours; /* then only a failure to match can be remembered */
    struct outcome outcomes[LINES_A_MATCHER];
};

struct memo {
    const struct ruleset *rules;
    struct recent **recents; /* by matcher */
    const struct excerpt *excerpt;
    const struct line *line;
    uint64_t exact_hash;
    uint64_t shape_hash; /* as if all digits were 0 */
    struct finding finding;
};

struct memo *memo_create(const struct ruleset *rules)
{
    struct memo *memo = xcalloc(1, sizeof *memo);
    memo->rules = rules;
    memo->recents = xcalloc(ruleset_matcher_count(rules), sizeof(struct recent *));
    return memo;
}

void memo_destroy(struct memo *memo)
{
    for (size_t i = 0; i < ruleset_matcher_count(memo->rules); i++)
        free(memo->recents[i]);
    free(memo->recents);
    free(memo);
}

static uint64_t without_digits(uint64_t bytes)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    uint64_t value = bytes ^ '0' * each;
    uint64_t above_nine = ((value & 0x7f * each) + (0x7f - 9) * each) | value;
    return bytes & ~((~above_nine >> 7 & each) * 0x0f);
}

static uint64_t mix(uint64_t hash, uint64_t bytes)
{
    __uint128_t product = (__uint128_t)(hash ^ bytes) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

void memo_set_line(struct memo *memo, const struct excerpt *excerpt, const struct line *line)
{
    struct span body = line->body;
    uint64_t exact = 1, shape = 1, bytes = 0;
    size_t at = 0;
    for (; at + sizeof bytes <= body.length; at += sizeof bytes) {
        memcpy(&bytes, body.at + at, sizeof bytes);
        exact = mix(exact, bytes);
        shape = mix(shape, without_digits(bytes));
    }
    for (bytes = 0; at < body.length; at++)
        bytes = bytes << 8 | (unsigned char)body.at[at];
    memo->exact_hash = mix(exact, bytes);
    memo->shape_hash = mix(shape, without_digits(bytes));
    memo->excerpt = excerpt;
    memo->line = line;
}

/* In doubt it is not. Only repeat counts and classes that open with 0-9 may hold digits. */
bool memo_is_blind_to_digits(const char *source)
{
    static struct pattern blind = {
        .source = "(?-i)^(\\\\[^0-9ckgQ]|\\{\\d+,?\\d*\\}|(?!\\(\\?P=)[^0-9\\\\[]|"
                  "\\[\\^?+(0-9)?+(\\\\[^0-9ckgQ]|[^0-9\\\\[\\]])*+(?<!\\[|\\[\\^)\\])*+$"};
    return !source || pattern_find(&blind, span_of(source), NULL);
}

static struct recent *recent_of(struct memo *memo, uint32_t id, const struct matcher *matcher)
{
    if (!memo->recents[id]) {
        memo->recents[id] = xcalloc(1, sizeof(struct recent));
        memo->recents[id]->blind_to_digits =
            memo_is_blind_to_digits(matcher->match.source) && memo_is_blind_to_digits(matcher->unless.source);
        memo->recents[id]->needs_neighbours = matcher->followed_by.source || matcher->preceded_by.source ||
                                              matcher->not_followed_by.source ||
                                              matcher->not_preceded_by.source;
    }
    return memo->recents[id];
}

static bool try_afresh(struct memo *memo, struct matcher *matcher, struct culprit *who)
{
    if (!finding_try(&memo->finding, matcher, memo->excerpt, memo->line))
        return false;
    *who = finding_culprit(&memo->finding);
    return true;
}

static void learn(struct memo *memo, struct matcher *matcher, bool needs_neighbours, struct outcome *outcome)
{
    struct span body = memo->line->body;
    struct culprit who = {0};
    outcome->matches =
        needs_neighbours ? pattern_find(&matcher->match, body, NULL) : try_afresh(memo, matcher, &who);
    for (size_t i = 0; i < CULPRIT_FIELDS; i++) {
        struct span field = who.fields[i];
        outcome->parts[i] =
            (struct part){(uint16_t)(field.length ? field.at - body.at : 0), (uint16_t)field.length};
    }
}

bool memo_try(struct memo *memo, uint32_t id, struct culprit *who)
{
    struct matcher *matcher = ruleset_matcher(memo->rules, id);
    struct recent *recent = recent_of(memo, id, matcher);
    struct span body = memo->line->body;
    uint64_t hash = recent->blind_to_digits ? memo->shape_hash : memo->exact_hash;
    struct outcome *outcome = &recent->outcomes[hash % LINES_A_MATCHER];
    if (outcome->hash != hash || outcome->length != body.length) {
        *outcome = (struct outcome){.hash = hash, .length = body.length};
        learn(memo, matcher, recent->needs_neighbours, outcome);
    }
    if (!outcome->matches)
        return false;
    if (recent->needs_neighbours)
        return try_afresh(memo, matcher, who);
    for (size_t i = 0; i < CULPRIT_FIELDS; i++)
        who->fields[i] = (struct span){body.at + outcome->parts[i].offset, outcome->parts[i].length};
    return true;
}
