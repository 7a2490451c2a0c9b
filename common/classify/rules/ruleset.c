/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/rules/ruleset.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>

#include "common/classify/rules/builtin.h"
#include "common/classify/rules/literals.h"
#include "common/classify/rules/rulefile.h"
#include "common/classify/rules/shape_sieve.h"
#include "common/classify/rules/template.h"

struct shape_test {
    size_t matcher;
    uint64_t sieve_bit; /* 0 if it has none */
};

struct ruleset {
    struct pool pool;
    struct rule_list in_force;
    struct matcher *matchers;
    size_t matcher_count;
    struct {
        struct shape_test *items;
        size_t count;
    } shapes[SHAPE_COUNT];
    uint64_t next_sieve_bit;
    struct phrases site_phrases;
    struct phrase_index *all_phrases; /* NULL if the built-in ones are all */
    struct pool problems;
};

static const struct rule *builtin_rule(const char *id)
{
    for (size_t i = 0; i < builtin.rule_count; i++)
        if (strcmp(builtin.rules[i].id, id) == 0)
            return &builtin.rules[i];
    return NULL;
}

static void note_problem(struct ruleset *rules, char *problem)
{
    if (problem)
        pool_keep(&rules->problems, problem);
}

static int is_rule_file(const struct dirent *entry)
{
    return fnmatch("*.y?(a)ml", entry->d_name, FNM_EXTMATCH | FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static void read_directory(struct ruleset *rules, const char *config_dir, struct rule_list *all)
{
    char *directory = pool_keep(&rules->pool, xasprintf("%s/rules.d", config_dir));
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, is_rule_file, alphasort);
    if (count < 0 && errno != ENOENT)
        note_problem(rules, xasprintf("%s: %s", directory, strerror(errno)));
    for (int i = 0; i < count; i++) {
        char *path = pool_keep(&rules->pool, xasprintf("%s/%s", directory, entries[i]->d_name));
        note_problem(rules, rulefile_read(path, all, &rules->pool));
        free(entries[i]);
    }
    free(entries);
}

static void append(struct rule_list *list, const struct rule *rule)
{
    list->items = array_grow(list->items, list->count, sizeof(const struct rule *));
    list->items[list->count++] = rule;
}

/* The lines of a silenced rule must not come back as a failure that is found by its shape. */
static void add_matchers(struct ruleset *rules, const struct rule *rule, bool is_latest, bool is_builtin)
{
    bool in_force = is_latest && rule->disabled != FLAG_YES;
    unsigned shape = is_latest && !in_force && !rule->shape ? SHAPE_BOILERPLATE : in_force * rule->shape;
    for (const char *const *source = rule->match; source && *source; source++) {
        struct shape_test test = {rules->matcher_count, 0};
        if (is_builtin && shape_sieve_covers(rule)) {
            test.sieve_bit = rules->next_sieve_bit;
            rules->next_sieve_bit <<= 1;
        }
        if (shape)
            LIST_ADD(&rules->pool, rules->shapes[shape], test);
        else if (in_force && !is_builtin)
            literals_collect(*source, PHRASE_MIN, (uint32_t)rules->matcher_count, &rules->site_phrases,
                             &rules->pool);
        rules->matchers[rules->matcher_count++] = (struct matcher){
            .rule = in_force ? rule : NULL,
            .match.source = *source,
            .unless.source = rule->unless,
            .followed_by.source = rule->followed_by,
            .not_followed_by.source = rule->not_followed_by,
            .preceded_by.source = rule->preceded_by,
            .not_preceded_by.source = rule->not_preceded_by,
        };
    }
}

/* Unless a site's new rule says otherwise, what its summary tells is what tells its cases apart. */
static const struct rule *with_own_summary(struct ruleset *rules, const struct rule *rule)
{
    const struct rule *original = builtin_rule(rule->id);
    if (!rule->summary || (original && original->summary == rule->summary))
        return rule;
    struct rule *copy = pool_keep(&rules->pool, xcalloc(1, sizeof *copy));
    *copy = *rule;
    copy->has_sites_summary = true;
    if (!original && !rule->fingerprint)
        copy->fingerprint = template_names(rule->summary, &rules->pool);
    return copy;
}

static void choose_rules(struct ruleset *rules, const struct rule_list *all)
{
    const struct rule_list site = {all->items + builtin.rule_count, all->count - builtin.rule_count};
    size_t patterns = 0;
    for (size_t i = 0; i < all->count; i++)
        for (const char *const *source = all->items[i]->match; source && *source; source++)
            patterns++;
    rules->matchers = xcalloc(patterns, sizeof *rules->matchers);
    rules->next_sieve_bit = 1;
    for (size_t i = 0; i < all->count; i++) {
        const struct rule *rule = all->items[i], *latest = rule_list_find(&site, rule->id);
        bool is_latest = !latest || latest == rule;
        if (i >= builtin.rule_count)
            rule = with_own_summary(rules, rule);
        if (is_latest && rule->disabled != FLAG_YES)
            append(&rules->in_force, rule);
        add_matchers(rules, rule, is_latest, i < builtin.rule_count);
    }
}

struct ruleset *ruleset_load_with(const char *config_dir, const char *path)
{
    struct ruleset *rules = xcalloc(1, sizeof *rules);
    struct rule_list all = {0};
    for (size_t i = 0; i < builtin.rule_count; i++)
        append(&all, &builtin.rules[i]);
    if (config_dir)
        read_directory(rules, config_dir, &all);
    if (path)
        note_problem(rules, rulefile_read(path, &all, &rules->pool));
    choose_rules(rules, &all);
    free(all.items);

    if (rules->site_phrases.count) {
        rules->all_phrases =
            index_create(builtin.phrases, rules->site_phrases.items, rules->site_phrases.count);
        if (!rules->all_phrases)
            note_problem(rules, xasprintf("%s/rules.d: the patterns hold too much text", config_dir));
    }
    return rules;
}

struct ruleset *ruleset_load(const char *config_dir)
{
    return ruleset_load_with(config_dir, NULL);
}

void ruleset_destroy(struct ruleset *rules)
{
    if (!rules)
        return;
    for (struct matcher *m = rules->matchers; m < rules->matchers + rules->matcher_count; m++) {
        struct pattern *patterns[] = {&m->match,           &m->unless,      &m->followed_by,
                                      &m->not_followed_by, &m->preceded_by, &m->not_preceded_by};
        for (size_t i = 0; i < COUNT_OF(patterns); i++)
            pattern_release(patterns[i]);
    }
    free(rules->all_phrases);
    free(rules->site_phrases.items);
    free(rules->matchers);
    free(rules->in_force.items);
    pool_clear(&rules->problems);
    pool_clear(&rules->pool);
    free(rules);
}

const char *ruleset_problem(const struct ruleset *rules, size_t index)
{
    return index < rules->problems.count ? rules->problems.blocks[index] : NULL;
}

const struct rule *ruleset_rule(const struct ruleset *rules, size_t index)
{
    return index < rules->in_force.count ? rules->in_force.items[index] : NULL;
}

const struct rule *ruleset_find(const struct ruleset *rules, const char *id)
{
    const struct rule *rule = rule_list_find(&rules->in_force, id);
    return rule ? rule : builtin_rule(id);
}

const struct rule *ruleset_find_tagged(const struct ruleset *rules, const char *tag)
{
    for (size_t i = 0; i < builtin.rule_count; i++)
        if (rule_has_tag(&builtin.rules[i], tag))
            return ruleset_find(rules, builtin.rules[i].id);
    return NULL;
}

static bool has_shape(const struct ruleset *rules, enum shape shape, struct span text, uint64_t possible,
                      struct match *match)
{
    for (size_t i = 0; i < rules->shapes[shape].count; i++) {
        struct shape_test test = rules->shapes[shape].items[i];
        struct matcher *matcher = &rules->matchers[test.matcher];
        if (!(test.sieve_bit & ~possible) && pattern_find(&matcher->match, text, match) &&
            !(matcher->unless.source && pattern_find(&matcher->unless, text, NULL)))
            return true;
    }
    return false;
}

bool ruleset_has_shape(const struct ruleset *rules, enum shape shape, struct span text, struct match *match)
{
    return has_shape(rules, shape, text, UINT64_MAX, match);
}

enum shape ruleset_line_kind(const struct ruleset *rules, struct span body)
{
    body.length = body.length < SHAPE_MAX_BYTES ? body.length : SHAPE_MAX_BYTES;
    uint64_t possible = shape_sieve_pass(body);
    enum shape shape = SHAPE_BOILERPLATE;
    while (shape < SHAPE_ORDINARY && !has_shape(rules, shape, body, possible, NULL))
        shape++;
    /* A logger calls a program's progress INFO. */
    bool is_progress = shape == SHAPE_HARMLESS && has_shape(rules, SHAPE_PROGRESS, body, possible, NULL);
    return is_progress ? SHAPE_PROGRESS : shape;
}

const struct phrase_index *ruleset_phrases(const struct ruleset *rules)
{
    return rules->all_phrases ? rules->all_phrases : builtin.phrases;
}

struct matcher *ruleset_matcher(const struct ruleset *rules, size_t index)
{
    return &rules->matchers[index];
}

size_t ruleset_matcher_count(const struct ruleset *rules)
{
    return rules->matcher_count;
}
