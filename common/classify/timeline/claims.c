/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/timeline/claims.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/classify/parse/line_cache.h"
#include "common/classify/parse/own_report.h"
#include "common/classify/parse/pasted.h"
#include "common/classify/timeline/memo.h"

enum { KNOWN_PAIRS = 256 };

struct known_pair {
    const struct rule *rule;
    const struct rule *other;
    bool hides;
};

struct claimer {
    const struct ruleset *rules;
    struct memo *memo;
    struct line_cache cache;
    struct known_pair pairs[KNOWN_PAIRS];
    struct finding finding;
    struct claims claims;
    size_t prefix; /* the unknown one of the line in hand; SIZE_MAX until it is needed */
};

struct claimer *claimer_create(const struct ruleset *rules)
{
    struct claimer *claimer = xcalloc(1, sizeof *claimer);
    claimer->rules = rules;
    claimer->memo = memo_create(rules);
    return claimer;
}

void claimer_destroy(struct claimer *claimer)
{
    memo_destroy(claimer->memo);
    free(claimer);
}

void claimer_forget_text(struct claimer *claimer)
{
    line_cache_clear(&claimer->cache);
}

bool rule_is_plain_fact(const struct rule *rule)
{
    return rule->role == ROLE_FACT && rule->backtrace != FLAG_YES && !rule->tags && !rule->hides;
}

/* A line that is known to be fallout is not also a failure, merely because it looks like one. */
static bool hides(const struct rule *rule, const struct rule *other)
{
    bool is_vague_cause = other->role == ROLE_CAUSE && other->specificity <= SPECIFICITY_WRAPPER;
    return (rule->role == ROLE_CONSEQUENCE && is_vague_cause && !rule_has_tag(rule, "envelope")) ||
           rule_is_any(other, rule->hides);
}

static bool is_hidden(struct claimer *claimer, const struct claim *claim)
{
    const struct claims *claims = &claimer->claims;
    const struct rule *other = claim->matcher->rule;
    for (const struct claim *rival = claims->items; rival < claims->items + claims->count; rival++) {
        const struct rule *rule = rival->matcher->rule;
        struct known_pair *pair = &claimer->pairs[(rival->id * 31 + claim->id) % KNOWN_PAIRS];
        if (rival == claim)
            continue;
        if (pair->rule != rule || pair->other != other)
            *pair = (struct known_pair){rule, other, hides(rule, other)};
        if (pair->hides)
            return true;
    }
    return false;
}

static void drop_hidden(struct claimer *claimer)
{
    struct claims *claims = &claimer->claims;
    bool hidden[CLAIMS_MAX];
    for (size_t i = 0; i < claims->count; i++)
        hidden[i] = is_hidden(claimer, &claims->items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < claims->count; i++)
        if (!hidden[i])
            claims->items[kept++] = claims->items[i];
    claims->count = kept;
}

/* A wrapper that no parser knows puts its label on each line, which hides the start of the message. */
static size_t unknown_prefix(const struct excerpt *excerpt, const struct line *line)
{
    if (!pasted_may_have_label(line->body))
        return 0;
    struct walk walks[] = {walk_before(excerpt), walk_after(excerpt)};
    struct line neighbour;
    size_t label = 0;
    for (size_t i = 0; i < COUNT_OF(walks) && !label; i++)
        if (walk_next(&walks[i], &neighbour))
            label = pasted_shared_label(line->body, neighbour.body);
    return label;
}

static bool try_behind_prefix(struct claimer *claimer, struct claim *claim, const struct line *line,
                              struct culprit *who)
{
    if (!matcher_is_anchored(claim->matcher) || claim->matcher->rule->role != ROLE_CAUSE)
        return false;
    if (claimer->prefix == SIZE_MAX)
        claimer->prefix = unknown_prefix(&claimer->claims.excerpt, line);
    claim->skipped = claimer->prefix;
    struct line rest = line_skip(line, claim->skipped);
    if (!claim->skipped || !finding_try(&claimer->finding, claim->matcher, &claimer->claims.excerpt, &rest))
        return false;
    *who = finding_culprit(&claimer->finding);
    return true;
}

static void name_culprit(struct claim *claim, const struct culprit *who, struct origin stated)
{
    struct origin origin = culprit_origin(who, stated);
    claim->rank = origin.rank;
    claim->pid = origin.pid;
    claim->ranks = who->fields[CULPRIT_RANKS];
    claim->tasks = who->fields[CULPRIT_TASKS];
    size_t length = origin.host.length < sizeof claim->host ? origin.host.length : 0;
    if (length)
        memcpy(claim->host, origin.host.at, length);
    claim->host[length] = '\0';
}

const struct claims *claimer_read(struct claimer *claimer, const struct scan_hit *hit)
{
    struct claims *claims = &claimer->claims;
    claims->excerpt = (struct excerpt){hit->before, hit->line, hit->after, &claimer->cache};
    claims->count = 0;
    claimer->prefix = SIZE_MAX;
    if (own_report_holds(&claims->excerpt))
        return claims;
    const struct line *line = memo_set_line(claimer->memo, &claims->excerpt, &claims->digest);
    struct origin stated = stated_origin(&claims->excerpt, line);
    for (size_t i = 0; i < hit->id_count && claims->count < CLAIMS_MAX; i++) {
        struct claim *claim = &claims->items[claims->count];
        claim->id = hit->ids[i];
        claim->matcher = ruleset_matcher(claimer->rules, claim->id);
        claim->skipped = 0;
        const struct rule *rule = claim->matcher->rule;
        if (!rule || (claims->count && claim[-1].matcher->rule == rule))
            continue;
        struct culprit who;
        if (memo_try(claimer->memo, claim->id, &who) || try_behind_prefix(claimer, claim, line, &who)) {
            name_culprit(claim, &who, stated);
            claims->count++;
        }
    }
    if (claims->count > 1)
        drop_hidden(claimer);
    return claims;
}
