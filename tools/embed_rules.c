/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Part of the build: writes rule files as the C that common/classify/rules/builtin.h declares. */
#include <ctype.h>
#include <inttypes.h>

#include "common/classify/rules/literals.h"
#include "common/classify/rules/rulefile.h"
#include "common/classify/rules/shape_sieve.h"
#include "common/classify/scan/healthy.h"
#include "common/classify/scan/index.h"

static void print_bytes(struct span bytes)
{
    putchar('"');
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char c = (unsigned char)bytes.at[i];
        printf(isprint(c) && !strchr("\"\\?", c) ? "%c" : "\\%03o", c);
        if (i % 1000 == 999)
            fputs("\"\n\"", stdout);
    }
    putchar('"');
}

static void print_text(const char *text)
{
    print_bytes(span_of(text));
    fputs(", ", stdout);
}

static void print_list(const char *const *list)
{
    fputs("(const char *const[]){", stdout);
    for (; *list; list++)
        print_text(*list);
    fputs("0}, ", stdout);
}

static void print_pairs(const struct pair *pairs)
{
    fputs("(const struct pair[]){", stdout);
    for (; pairs && pairs->name; pairs++) {
        putchar('{');
        print_text(pairs->name);
        print_text(pairs->value);
        fputs("}, ", stdout);
    }
    fputs("{0}}, ", stdout);
}

static void print_passages(const struct passage *passages)
{
    fputs("(const struct passage[]){", stdout);
    for (; passages->text; passages++) {
        putchar('{');
        print_text(passages->text);
        if (passages->facts)
            print_pairs(passages->facts);
        fputs(passages->facts ? "}, " : "0}, ", stdout);
    }
    fputs("{0}}, ", stdout);
}

static void print_member(const struct rule *rule, const struct rule_key *key)
{
    const void *value = rule_value(rule, key);
    if (rule_number(rule, key))
        printf(".%s = %u, ", key->name, rule_number(rule, key));
    if (!value)
        return;
    printf("\n.%s = ", key->name);
    if (key->kind == KEY_LIST)
        print_list(value);
    else if (key->kind == KEY_PAIRS)
        print_pairs(value);
    else if (key->kind == KEY_ADVICE || key->kind == KEY_EXAMPLES)
        print_passages(value);
    else
        print_text(value);
}

static void print_rules(const struct rule_list *rules)
{
    puts("static const struct rule rules[] = {");
    for (size_t i = 0; i < rules->count; i++) {
        fputs("{.defined_at = ", stdout);
        print_text(rules->items[i]->defined_at);
        for (const struct rule_key *key = rule_keys; key->name; key++)
            print_member(rules->items[i], key);
        puts("},");
    }
    puts("};");
}

static void print_index(const char *name, const struct phrases *phrases)
{
    struct phrase_index *first = index_create(NULL, phrases->items, phrases->count);
    struct phrase_index *index = index_fit(first, healthy_sample);
    free(first);
    printf("static const char %s[] __attribute__((aligned(64))) =\n", name);
    print_bytes(index_bytes(index));
    puts(";");
    free(index);
}

/* Returns the bits of the patterns that need no words. */
static uint64_t print_shape_words(const struct rule_list *rules, struct pool *pool)
{
    struct phrases words = {0};
    uint64_t without_words = 0;
    uint32_t bit = 0;
    for (size_t i = 0; i < rules->count; i++) {
        const char *const *source = shape_sieve_covers(rules->items[i]) ? rules->items[i]->match : NULL;
        for (; source && *source && bit < 64; source++, bit++)
            if (!literals_collect(*source, WORD_MIN, bit, &words, pool))
                without_words |= UINT64_C(1) << bit;
    }
    print_index("shape_words", &words);
    free(words.items);
    return without_words;
}

static char *collect_phrases(const struct rule_list *rules, struct phrases *phrases, struct pool *pool)
{
    uint32_t id = 0;
    for (size_t i = 0; i < rules->count; i++) {
        const struct rule *rule = rules->items[i], *last = rule_list_find(rules, rule->id);
        if (last != rule)
            return xasprintf("%s: rule %s is also at %s", last->defined_at, rule->id, rule->defined_at);
        for (const char *const *source = rule->match; source && *source; source++, id++)
            if (!rule->shape)
                literals_collect(*source, PHRASE_MIN, id, phrases, pool);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    struct pool pool = {0};
    struct rule_list rules = {0};
    struct phrases phrases = {0};
    char *error = NULL;
    for (int i = 1; i < argc && !error; i++)
        error = rulefile_read(argv[i], &rules, &pool);
    if (!error)
        error = collect_phrases(&rules, &phrases, &pool);
    if (!error) {
        puts("#include \"common/classify/rules/builtin.h\"");
        print_rules(&rules);
        print_index("phrases", &phrases);
        uint64_t without_words = print_shape_words(&rules, &pool);
        printf("const struct builtin builtin = {rules, %zu, (const void *)phrases, (const void "
               "*)shape_words, %#" PRIx64 "};\n",
               rules.count, without_words);
    }
    int status = error || fflush(stdout) != 0;
    if (error)
        fprintf(stderr, "%s\n", error);
    free(error);
    free(phrases.items);
    free(rules.items);
    pool_clear(&pool);
    return status;
}
