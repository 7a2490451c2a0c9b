/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rule language, and what every built-in rule must keep to. */
#include "common/classify/examples.h"
#include "common/classify/rules/literals.h"
#include "common/classify/rules/template.h"
#include "tests/unit/support/testing.h"

static char *literals_of(const char *source)
{
    struct pool pool = {0};
    struct phrases phrases = {0};
    struct string_stream text;
    string_open(&text);
    literals_collect(source, PHRASE_MIN, 0, &phrases, &pool);
    for (size_t i = 0; i < phrases.count; i++)
        fprintf(text.out, "%s%s", i ? "|" : "", phrases.items[i].text);
    free(phrases.items);
    pool_clear(&pool);
    return string_close(&text);
}

static void the_scan_looks_for_text_that_a_match_needs(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"rank \\d+ has (crashed|left early) twice", " has crashed twice| has left early twice"},
        {"colou?r of the sky", "colour of the sky|color of the sky"},
        {"(a very long optional part )?short", "short"},
        {"(?=only looked at, long)[(|]abcde\\.", "abcde."},
        {"MPI startup\\(\\): \\w+ is too big", " is too big"},
        {"UCX +ERROR", " ERROR"},
        {"whole phrase|ab", ""},
        {"(?x) spaces mean nothing", ""},
        {"\\x41BCDEFG", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_text_then_free(literals_of(cases[i][0]), cases[i][1]);
}

static void no_match_is_lost_to_the_choice_of_literals(void **state)
{
    (void)state;
    static const char *const parts[] = {"aabba", "ab", "b",   "(",     "(",    ")", ")",   "|",     "?",
                                        "+",     "*",  "{2}", "{0,1}", "[ab]", ".", "(?!", "(?<n>", "bbaab"};
    unsigned seed = 3, matches = 0;
    for (int round = 0; round < 6000; round++) {
        char source[128] = "", subject[64] = "";
        for (char *end = source; end - source < 24;)
            end = stpcpy(end, parts[(size_t)rand_r(&seed) % COUNT_OF(parts)]);
        for (char *end = subject; end - subject < 50;)
            end = stpcpy(end, (const char *[]){"aabba", "bbaab", "ab", "b"}[rand_r(&seed) % 4]);
        struct pool pool = {0};
        struct phrases phrases = {0};
        struct pattern pattern = {.source = source};
        if (!pool_keep(&pool, pattern_check(source)) &&
            literals_collect(source, PHRASE_MIN, 0, &phrases, &pool) &&
            pattern_find(&pattern, span_of(subject), NULL)) {
            bool found = false;
            for (size_t i = 0; i < phrases.count; i++)
                found |= strstr(subject, phrases.items[i].text) != NULL;
            if (!found)
                fail_msg("%s matches %s without its literals", source, subject);
            matches++;
        }
        pattern_release(&pattern);
        free(phrases.items);
        pool_clear(&pool);
    }
    assert_true(matches > 20);
}

static void conditions_compare_versions_and_patterns(void **state)
{
    (void)state;
    const struct facts *facts =
        &(struct facts){(struct fact[]){{"version", "2018.4"}, {"family", "IntelMPI"}}, 2};
    static const struct pair hold[] = {{"version", "<2019"},         {"version", ">=2018.4"},
                                       {"version", "<=2018"},        {"version", "<2018.10"},
                                       {"family", "mpich|intelmpi"}, {"absent", "!.+"}};
    static const struct pair fail[] = {
        {"version", ">2018"}, {"family", "intel"}, {"family", "<1"}, {"absent", ".*"}, {"version", "!<2019"}};
    for (size_t i = 0; i < COUNT_OF(hold); i++)
        assert_true(conditions_hold((struct pair[]){hold[i], {0}}, facts));
    for (size_t i = 0; i < COUNT_OF(fail); i++)
        assert_false(conditions_hold((struct pair[]){fail[i], {0}}, facts));
}

static void templates_drop_what_they_cannot_fill(void **state)
{
    (void)state;
    const struct facts *facts = &(struct facts){&(struct fact){"who", "rank {who} [[1]]"}, 1};
    assert_text_then_free(template_fill("{who} fell[[ in {frame}]][[, {who}]]; ${home} {1..3}", facts),
                          "rank {who} [[1]] fell, rank {who} [[1]]; ${home} {1..3}");
    assert_null(template_fill("see {frame}", facts));
}

static unsigned count_failures(const struct ruleset *rules, const struct rule *rule, bool counter)
{
    unsigned failures = 0;
    for (const struct passage *example = counter ? rule->counterexamples : rule->examples;
         example && example->text; example++) {
        char *problem = example_check(rules, rule, example, counter);
        if (problem)
            print_error("%s: %s: %s\n", rule->defined_at, rule->id, problem);
        failures += problem != NULL;
        free(problem);
    }
    return failures;
}

/* A selector that fits no rule is a misspelling, and would silently do nothing. */
static unsigned count_dead_selectors(const struct ruleset *rules, const struct rule *rule)
{
    const char *const *lists[] = {rule->with,       rule->without, rule->explains,
                                  rule->fallout_of, rule->refines, rule->hides};
    unsigned dead = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const char *const *selector = lists[i]; selector && *selector; selector++) {
            size_t index = 0;
            while (ruleset_rule(rules, index) && !rule_is(ruleset_rule(rules, index), *selector))
                index++;
            if (!ruleset_rule(rules, index))
                print_error("%s: %s fits no rule\n", rule->defined_at, *selector);
            dead += !ruleset_rule(rules, index);
        }
    }
    return dead;
}

static void every_built_in_rule_is_whole_and_passes_its_examples(void **state)
{
    (void)state;
    struct ruleset *rules = ruleset_load(NULL);
    const struct rule *rule;
    unsigned failures = 0;
    for (size_t i = 0; (rule = ruleset_rule(rules, i)); i++) {
        bool can_win = rule->role == ROLE_CAUSE || rule->explains;
        bool is_whole = rule->examples && rule->source && (rule->advice || !can_win) &&
                        !(rule->title && strchr(rule->title, '{'));
        if (!is_whole)
            print_error("%s: %s needs an example, a source, advice and a fixed title\n", rule->defined_at,
                        rule->id);
        const char *untested = example_find_untested(rule);
        if (untested)
            print_error("%s: no example has a line for %s\n", rule->defined_at, untested);
        failures += !is_whole || untested;
        failures += count_failures(rules, rule, false) + count_failures(rules, rule, true) +
                    count_dead_selectors(rules, rule);
    }
    ruleset_destroy(rules);
    assert_int_equal(failures, 0);
}

static void the_sieve_passes_a_word_wherever_it_stands(void **state)
{
    (void)state;
    static const char *const lines[] = {"nan",         "a bad cell",       "ERR",
                                        "it is fatal", "all tests passed", "a Hint"};
    static const enum shape kinds[] = {SHAPE_COMPLAINT, SHAPE_DOUBT,   SHAPE_ERROR,
                                       SHAPE_FATAL,     SHAPE_SUCCESS, SHAPE_HARMLESS};
    struct ruleset *rules = ruleset_load(NULL);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        for (int indent = 0; indent < 300; indent++) {
            char *line = xasprintf("%*s%s", indent, "", lines[i]);
            assert_int_equal(ruleset_line_kind(rules, span_of(line)), kinds[i]);
            free(line);
        }
    }
    ruleset_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scan_looks_for_text_that_a_match_needs),
        cmocka_unit_test(no_match_is_lost_to_the_choice_of_literals),
        cmocka_unit_test(the_sieve_passes_a_word_wherever_it_stands),
        cmocka_unit_test(conditions_compare_versions_and_patterns),
        cmocka_unit_test(templates_drop_what_they_cannot_fill),
        cmocka_unit_test(every_built_in_rule_is_whole_and_passes_its_examples),
    };
    return cmocka_run_group_tests_name("rules", tests, NULL, NULL);
}
