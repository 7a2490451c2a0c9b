/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/rules/rulefile.h"

#include <strings.h>

#include "common/base/pattern.h"
#include "common/base/yamlfile.h"
#include "common/classify/rules/literals.h"
#include "common/classify/rules/template.h"

struct reader {
    struct yamlfile file;
    struct pool *pool;
    const char *key; /* the one being read, for messages */
    bool is_shape;   /* the rule being read: the scan does not look for its patterns */
    size_t budget;   /* in bytes: YAML's aliases let a small file stand for a huge one */
};

static const char *read_text(struct reader *reader, const yaml_node_t *node)
{
    const char *text = yamlfile_text(node);
    if (!text || !*text) {
        yamlfile_fail(&reader->file, node,
                      "%s needs text; put quotes around text that has { [ # or :", reader->key);
        return NULL;
    }
    if (strlen(text) >= reader->budget) {
        yamlfile_fail(&reader->file, node, "the file's aliases expand to too much text");
        return NULL;
    }
    reader->budget -= strlen(text);
    return pool_keep(reader->pool, xstrdup(text));
}

/* Takes over `problem`, which is NULL when there is none. */
static void report(struct reader *reader, const yaml_node_t *node, char *problem)
{
    if (problem)
        yamlfile_fail(&reader->file, node, "%s: %s", reader->key, problem);
    free(problem);
}

static size_t count_items(struct reader *reader, yaml_node_t *node)
{
    size_t count = 0;
    while (!reader->file.error && yamlfile_item(&reader->file, node, count))
        if (++count > RULEFILE_MAX_LIST)
            yamlfile_fail(&reader->file, node, "%s has more than %d items", reader->key, RULEFILE_MAX_LIST);
    return reader->file.error ? 0 : count;
}

static void check_match(struct reader *reader, const yaml_node_t *node, const char *source)
{
    report(reader, node, pattern_check(source));
    struct phrases phrases = {0};
    if (!reader->file.error && !reader->is_shape &&
        !literals_collect(source, PHRASE_MIN, 0, &phrases, reader->pool))
        yamlfile_fail(&reader->file, node,
                      "match: each alternative needs %d plain characters in a row, and of the options and "
                      "escapes only those that the manual lists",
                      PHRASE_MIN);
    free(phrases.items);
}

static const char *const *read_list(struct reader *reader, yaml_node_t *node)
{
    size_t count = count_items(reader, node);
    const char **list = pool_keep(reader->pool, xcalloc(count + 1, sizeof *list));
    for (size_t i = 0; i < count && !reader->file.error; i++) {
        const yaml_node_t *item = yamlfile_item(&reader->file, node, i);
        list[i] = read_text(reader, item);
        if (list[i] && strcmp(reader->key, "match") == 0)
            check_match(reader, item, list[i]);
    }
    return count ? list : NULL;
}

/* A name with a list of values gives a pair for each. */
static const struct pair *read_pairs(struct reader *reader, const yaml_node_t *node, bool are_conditions)
{
    if (node->type != YAML_MAPPING_NODE)
        yamlfile_fail(&reader->file, node, "%s needs a mapping, such as {mpi.family: openmpi}", reader->key);
    struct pair *pairs = NULL;
    size_t count = 0;
    yaml_node_t *key, *values;
    for (size_t i = 0; yamlfile_entry(&reader->file, node, i, &key, &values); i++) {
        for (size_t j = 0, length = count_items(reader, values); j < length; j++) {
            const yaml_node_t *value = yamlfile_item(&reader->file, values, j);
            struct pair pair = {read_text(reader, key), read_text(reader, value)};
            if (pair.value && are_conditions)
                report(reader, value, condition_check(pair.value));
            pairs = array_grow(pairs, count, sizeof *pairs);
            pairs[count++] = pair;
        }
    }
    pairs = array_grow(pairs, count, sizeof *pairs);
    pairs[count] = (struct pair){0};
    return pool_keep(reader->pool, pairs);
}

static struct passage read_passage(struct reader *reader, const yaml_node_t *node, bool is_advice)
{
    if (node->type != YAML_MAPPING_NODE)
        return (struct passage){read_text(reader, node), NULL};
    const char *text_key = is_advice ? "text" : "log", *facts_key = is_advice ? "when" : "facts";
    const yaml_node_t *text = yamlfile_member(&reader->file, node, text_key);
    const yaml_node_t *facts = yamlfile_member(&reader->file, node, facts_key);
    if (text && facts)
        return (struct passage){read_text(reader, text), read_pairs(reader, facts, is_advice)};
    yamlfile_fail(&reader->file, node,
                  "an item of %s is text (in quotes, if it has a colon) or has both %s and %s", reader->key,
                  text_key, facts_key);
    return (struct passage){0};
}

static const struct passage *read_passages(struct reader *reader, yaml_node_t *node, bool is_advice)
{
    size_t count = count_items(reader, node);
    struct passage *passages = pool_keep(reader->pool, xcalloc(count + 1, sizeof *passages));
    for (size_t i = 0; i < count; i++)
        passages[i] = read_passage(reader, yamlfile_item(&reader->file, node, i), is_advice);
    return count ? passages : NULL;
}

static unsigned read_choice(struct reader *reader, const yaml_node_t *node, const char *const *choices)
{
    const char *text = read_text(reader, node);
    if (text && choices == flag_names && (strcasecmp(text, "yes") == 0 || strcasecmp(text, "no") == 0))
        return strcasecmp(text, "yes") == 0 ? FLAG_YES : FLAG_NO;
    for (unsigned i = 1; text && choices[i]; i++)
        if (strcasecmp(text, choices[i]) == 0)
            return i;

    struct string_stream problem;
    fprintf(string_open(&problem), "%s is not one of", text ? text : "");
    for (unsigned i = 1; choices[i]; i++)
        fprintf(problem.out, "%s %s", i > 1 ? "," : "", choices[i]);
    report(reader, node, string_close(&problem));
    return 0;
}

static unsigned read_number(struct reader *reader, const yaml_node_t *node)
{
    struct span text = span_of(read_text(reader, node));
    if (strcmp(reader->key, "within") == 0 && span_equals(text, span_of("incident")))
        return WITHIN_INCIDENT;
    int64_t number = span_take_number(&text);
    if (number < 0 || number > 1000000 || text.length)
        return yamlfile_fail(&reader->file, node, "%s needs a number from 0 to 1000000", reader->key);
    return (unsigned)number;
}

static void read_value(struct reader *reader, const struct rule_key *key, yaml_node_t *node, void *member)
{
    reader->key = key->name;
    switch (key->kind) {
    case KEY_TEXT:
    case KEY_PATTERN:
        *(const char **)member = read_text(reader, node);
        if (key->kind == KEY_PATTERN && !reader->file.error)
            report(reader, node, pattern_check(yamlfile_text(node)));
        break;
    case KEY_LIST:
        *(const char *const **)member = read_list(reader, node);
        break;
    case KEY_PAIRS:
        *(const struct pair **)member = read_pairs(reader, node, strcmp(key->name, "when") == 0);
        break;
    case KEY_ADVICE:
    case KEY_EXAMPLES:
        *(const struct passage **)member = read_passages(reader, node, key->kind == KEY_ADVICE);
        break;
    case KEY_CHOICE:
        *(unsigned *)member = read_choice(reader, node, key->choices);
        break;
    case KEY_NUMBER:
        *(unsigned *)member = read_number(reader, node);
        break;
    }
}

static void read_members(struct reader *reader, const yaml_node_t *node, struct rule *rule)
{
    yaml_node_t *name, *value;
    for (size_t i = 0; !reader->file.error && yamlfile_entry(&reader->file, node, i, &name, &value); i++) {
        const char *text = yamlfile_text(name) ? yamlfile_text(name) : "this";
        const struct rule_key *key = rule_keys;
        while (key->name && strcasecmp(key->name, text) != 0)
            key++;
        if (!key->name)
            yamlfile_fail(&reader->file, name, "%s is not a key of a rule", text);
        else if (yamlfile_member(&reader->file, node, text) != value)
            yamlfile_fail(&reader->file, name, "%s is given twice", text);
        else
            read_value(reader, key, value, (char *)rule + key->offset);
    }
}

static const char *what_is_missing(const struct rule *rule)
{
    if (rule->id[strspn(rule->id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-")])
        return "an id of letters, digits, dots, dashes and underscores";
    if (!rule->role)
        return "a role, since there is no rule of that id to change";
    if ((rule->role == ROLE_SHAPE) != (rule->shape != 0) || (rule->shape && !rule->match))
        return "the role shape, a shape and a match together";
    if (!rule->title && rule->role != ROLE_FACT && rule->role != ROLE_SHAPE)
        return "a title";
    if (!rule->category && (rule->role == ROLE_CAUSE || rule->explains))
        return "a category";
    if (!rule->match && !rule->when && !rule->with)
        return "match, when or with";
    if (rule->refines && (rule->match || rule->role != ROLE_CAUSE))
        return "the role cause and no match, since it refines others";
    if (rule->explains && rule->role != ROLE_WARNING)
        return "the role warning, since it explains others";
    return NULL;
}

static const struct rule *read_rule(struct reader *reader, const yaml_node_t *node,
                                    const struct rule_list *known)
{
    const char *id = yamlfile_text(yamlfile_member(&reader->file, node, "id"));
    if (!id) {
        yamlfile_fail(&reader->file, node, "expected a list of rules, each starting with \"- id: NAME\"");
        return NULL;
    }
    struct rule *rule = pool_keep(reader->pool, xcalloc(1, sizeof *rule));
    const struct rule *original = rule_list_find(known, id);
    if (original)
        *rule = *original;
    rule->defined_at =
        pool_keep(reader->pool, xasprintf("%s:%zu", reader->file.path, node->start_mark.line + 1));
    reader->is_shape = rule->shape || yamlfile_member(&reader->file, node, "shape");
    read_members(reader, node, rule);
    if (!reader->file.error && what_is_missing(rule))
        yamlfile_fail(&reader->file, node, "rule %s needs %s", id, what_is_missing(rule));
    rule_set_defaults(rule);
    return reader->file.error ? NULL : rule;
}

const struct rule *rule_list_find(const struct rule_list *list, const char *id)
{
    for (size_t i = list->count; i-- > 0;)
        if (strcmp(list->items[i]->id, id) == 0)
            return list->items[i];
    return NULL;
}

char *rulefile_read(const char *path, struct rule_list *list, struct pool *pool)
{
    struct reader reader = {.pool = pool, .budget = 2 * (size_t)YAMLFILE_MAX_BYTES};
    size_t old_count = list->count;
    yamlfile_open(&reader.file, path);
    const yaml_node_t *node;
    for (size_t i = 0; !reader.file.error && (node = yamlfile_item(&reader.file, reader.file.root, i)); i++) {
        if (list->count >= RULEFILE_MAX_RULES)
            yamlfile_fail(&reader.file, node, "more than %d rules in all", RULEFILE_MAX_RULES);
        const struct rule *rule = read_rule(&reader, node, list);
        list->items = array_grow(list->items, list->count, sizeof(const struct rule *));
        list->items[list->count++] = rule;
    }
    char *error = reader.file.error ? xstrdup(reader.file.error) : NULL;
    if (error)
        list->count = old_count;
    yamlfile_close(&reader.file);
    return error;
}
