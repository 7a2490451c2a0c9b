/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rules in force: the built-in ones, as a site's own files change them. */
#pragma once

#include <stddef.h>

#include "common/base/pattern.h"
#include "common/classify/rules/rule.h"
#include "common/classify/scan/index.h"

struct ruleset;

/* Reads CONFIG_DIR/rules.d, unless that is NULL. A bad file is skipped, and named among the problems. */
struct ruleset *ruleset_load(const char *config_dir);

/* The same, and then one more file. */
struct ruleset *ruleset_load_with(const char *config_dir, const char *path);
void ruleset_destroy(struct ruleset *rules);

/* "FILE:LINE: what is wrong", or NULL past the last. */
const char *ruleset_problem(const struct ruleset *rules, size_t index);

/* The rules in force, or NULL past the last. */
const struct rule *ruleset_rule(const struct ruleset *rules, size_t index);

/* The rule of that id: the one in force or, if a site has silenced it, the built-in one. NULL if neither. */
const struct rule *ruleset_find(const struct ruleset *rules, const char *id);

/* As ruleset_find, for the first built-in rule with this tag. */
const struct rule *ruleset_find_tagged(const struct ruleset *rules, const char *tag);

/* Whether a rule for that shape matches the text. `match` may be NULL. */
bool ruleset_has_shape(const struct ruleset *rules, enum shape shape, struct span text, struct match *match);

/* What a line without its prefixes looks like: one of the shapes up to SHAPE_ORDINARY. */
enum shape ruleset_line_kind(const struct ruleset *rules, struct span body);

/* One of a rule's `match` patterns, with the tests that go with it. */
struct matcher {
    const struct rule *rule; /* NULL if a site has changed or silenced it */
    struct pattern match;
    struct pattern unless;
    struct pattern followed_by;
    struct pattern not_followed_by;
    struct pattern preceded_by;
    struct pattern not_preceded_by;
};

static inline bool matcher_is_anchored(const struct matcher *matcher)
{
    const char *source = matcher->match.source;
    return source[0] == '^' || (source[0] == '(' && strncmp(source, "(?-i)^", strlen("(?-i)^")) == 0);
}

static inline bool matcher_reads_after(const struct matcher *matcher)
{
    return matcher->followed_by.source || matcher->not_followed_by.source;
}

static inline bool matcher_reads_before(const struct matcher *matcher)
{
    return matcher->preceded_by.source || matcher->not_preceded_by.source;
}

/* The phrases' ids are indexes of matchers. */
const struct phrase_index *ruleset_phrases(const struct ruleset *rules);
struct matcher *ruleset_matcher(const struct ruleset *rules, size_t index);
size_t ruleset_matcher_count(const struct ruleset *rules);
