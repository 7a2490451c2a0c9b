/* SPDX-License-Identifier: GPL-3.0-or-later */
/* However an index came about, it finds what a plain search finds. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/classify/scan/finder.h"

enum { PHRASES = 300, TEXT_BYTES = 6000 };

static char text[TEXT_BYTES + 1];
static char phrase_texts[PHRASES][2 * PHRASE_MAX];
static struct phrase phrases[PHRASES];

/* Few letters, so that phrases overlap, repeat and share grams. */
static int make_phrases(void **state)
{
    (void)state;
    static const char letters[] = "erorEROR :[{@`\xc4\xe4";
    unsigned seed = 7;
    for (size_t i = 0; i < TEXT_BYTES; i++)
        text[i] = letters[(size_t)rand_r(&seed) % (sizeof letters - 1)];
    for (uint32_t i = 0; i < PHRASES; i++) {
        size_t length = PHRASE_MIN + (size_t)rand_r(&seed) % (i % 20 ? 12 : 200);
        size_t from = i < 2 ? i * (TEXT_BYTES - length) : (size_t)rand_r(&seed) % (TEXT_BYTES - length);
        memcpy(phrase_texts[i], text + from, length);
        if (i % 3 == 2)
            phrase_texts[i][(size_t)rand_r(&seed) % length] = 'x';
        phrases[i] = (struct phrase){phrase_texts[i % 7 == 6 ? i - 1 : i], i, i % 5 == 0};
    }
    return 0;
}

/* The text is copied, so that a sanitizer sees any read beside it. Returns how many phrases it holds. */
static size_t check_against_plain_search(struct finder *finder, size_t from, size_t length)
{
    char *copy = memcpy(xcalloc(length + !length, 1), text + from, length);
    struct sightings found = finder_search(finder, (struct span){copy, length});
    size_t next = 0;
    for (uint32_t end = 0; end <= length; end++) {
        for (uint32_t id = 0; id < PHRASES; id++) {
            size_t bytes = strnlen(phrases[id].text, PHRASE_MAX);
            if (end < bytes || (phrases[id].exact_case ? strncmp : strncasecmp)(text + from + end - bytes,
                                                                                phrases[id].text, bytes))
                continue;
            assert_true(next < found.count);
            assert_int_equal(found.items[next].end, end);
            assert_int_equal(found.items[next++].id, id);
        }
    }
    assert_int_equal(next, found.count);
    free(copy);
    return next;
}

static void check_index(struct phrase_index *index)
{
    struct finder *finder = finder_create(index);
    for (size_t from = 0; from < GRAM_BYTES; from++)
        assert_true(check_against_plain_search(finder, from, TEXT_BYTES - from) > PHRASES / 2);
    finder_destroy(finder);
    free(index);
}

static void every_phrase_is_found_in_order(void **state)
{
    (void)state;
    check_index(index_create(NULL, phrases, PHRASES));
}

static void phrases_can_be_added_to_the_bytes_of_an_index(void **state)
{
    (void)state;
    struct phrase_index *first = index_create(NULL, phrases, PHRASES / 2);
    struct span bytes = index_bytes(first);
    void *copy = memcpy(xcalloc(bytes.length, 1), bytes.at, bytes.length);
    free(first);
    check_index(index_create(copy, phrases + PHRASES / 2, PHRASES - PHRASES / 2));
    free(copy);
}

static void fitting_changes_nothing_that_is_found(void **state)
{
    (void)state;
    struct phrase_index *index = index_create(NULL, phrases, PHRASES);
    check_index(index_fit(index, span_of(text)));
    check_index(index_fit(index, span_of("")));
    free(index);
}

static void a_text_may_start_and_end_anywhere(void **state)
{
    (void)state;
    struct phrase_index *index = index_create(NULL, phrases, PHRASES);
    struct finder *finder = finder_create(index);
    for (size_t length = 0; length < 560; length++)
        check_against_plain_search(finder, 7 * length, length);
    finder_destroy(finder);
    free(index);
}

static void a_short_phrase_is_found_between_any_two_bytes(void **state)
{
    (void)state;
    const struct phrase short_ones[] = {{"Quota", 1, false}, {"Killed", 2, true}};
    struct phrase_index *index = index_create(NULL, short_ones, COUNT_OF(short_ones));
    struct finder *finder = finder_create(index);
    for (size_t round = 0; round < COUNT_OF(short_ones) * GRAM_BYTES * 256; round++) {
        struct span phrase = span_of(short_ones[round / 256 / GRAM_BYTES].text);
        size_t start = round / 256 % GRAM_BYTES;
        char line[16];
        memcpy((char *)memset(line, (int)(round % 256), sizeof line) + start, phrase.at, phrase.length);
        struct sightings found = finder_search(finder, (struct span){line, sizeof line});
        assert_int_equal(found.count, 1);
        assert_int_equal(found.items[0].end, start + phrase.length);
    }
    finder_destroy(finder);
    free(index);
}

static void a_fitted_index_avoids_the_words_of_its_sample(void **state)
{
    (void)state;
    const struct phrase phrase = {"quota exhausted on device", 0, false};
    const char *sample = "the quota exhausts nobody";
    struct phrase_index *index = index_create(NULL, &phrase, 1), *fitted = index_fit(index, span_of(sample));
    size_t before = 0, after = 0;
    for (const char *at = sample; strlen(at) >= WINDOW_BYTES; at++) {
        before += index_has_gram(index, gram_hash(index, at));
        after += index_has_gram(fitted, gram_hash(fitted, at));
    }
    assert_true(before > 0);
    assert_int_equal(after, 0);
    free(fitted);
    free(index);
}

static void a_phrase_whose_only_gram_is_common_gets_an_open_mark(void **state)
{
    (void)state;
    const struct phrase phrase = {"Aborted", 0, false};
    struct phrase_index *index = index_create(NULL, &phrase, 1);
    char sample[4096];
    for (size_t i = 0; i < sizeof sample; i++)
        sample[i] = "started "[i % 8];
    struct phrase_index *fitted = index_fit(index, (struct span){sample, sizeof sample});
    assert_true(index_has_gram(index, gram_hash(index, "rted")));
    assert_false(index_has_gram(fitted, gram_hash(fitted, "rted")));
    struct finder *finder = finder_create(fitted);
    for (size_t start = 0; start < GRAM_BYTES; start++)
        assert_int_equal(finder_search(finder, span_of(&"#1: Aborted"[start])).count, 1);
    finder_destroy(finder);
    free(fitted);
    free(index);
}

static void a_fitted_index_avoids_a_gram_that_passed_by_chance(void **state)
{
    (void)state;
    enum { LETTERS = 26, GRAMS = LETTERS * LETTERS * LETTERS * LETTERS };
    const struct phrase phrase = {"refused", 0, false};
    struct phrase_index *index = index_create(NULL, &phrase, 1);
    size_t unlucky = 0;
    for (int number = 0; number < GRAMS; number++) {
        char gram[GRAM_BYTES + 1] = "";
        for (int i = 0, rest = number; i < GRAM_BYTES; i++, rest /= LETTERS)
            gram[i] = (char)('a' + rest % LETTERS);
        if (!index_has_gram(index, gram_hash(index, gram)) || strstr(phrase.text, gram))
            continue;
        unlucky++;
        char sample[2 * GRAM_MARGIN + 1];
        snprintf(sample, sizeof sample, "%*s%-*s", GRAM_MARGIN, "", GRAM_MARGIN, gram);
        struct phrase_index *fitted = index_fit(index, span_of(sample));
        assert_false(index_has_gram(fitted, gram_hash(fitted, gram)));
        free(fitted);
    }
    assert_true(unlucky > 0);
    free(index);
}

static void a_finder_that_fits_itself_to_a_long_log_finds_the_same(void **state)
{
    (void)state;
    enum { COPIES = 8, PIECES = 100 };
    static char piece[COPIES * (TEXT_BYTES + 1)];
    for (size_t i = 0; i < COPIES; i++)
        memcpy(piece + i * sizeof text, text, sizeof text);
    struct phrase_index *index = index_create(NULL, phrases, PHRASES);
    struct finder *finder = finder_create(index);
    size_t count = check_against_plain_search(finder, 0, TEXT_BYTES);
    for (size_t i = 0; i < PIECES; i++)
        assert_int_equal(finder_search(finder, (struct span){piece, sizeof piece}).count, COPIES * count);
    check_against_plain_search(finder, 0, TEXT_BYTES);
    finder_destroy(finder);
    free(index);
}

static void more_phrases_than_fit_are_refused(void **state)
{
    (void)state;
    enum { MANY = 100000 };
    struct phrase *many = xcalloc(MANY, sizeof *many);
    for (uint32_t id = 0; id < MANY; id++)
        many[id] = (struct phrase){"quota", id, false};
    assert_null(index_create(NULL, many, MANY));
    free(many);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_phrase_is_found_in_order),
        cmocka_unit_test(phrases_can_be_added_to_the_bytes_of_an_index),
        cmocka_unit_test(fitting_changes_nothing_that_is_found),
        cmocka_unit_test(a_text_may_start_and_end_anywhere),
        cmocka_unit_test(a_short_phrase_is_found_between_any_two_bytes),
        cmocka_unit_test(a_fitted_index_avoids_the_words_of_its_sample),
        cmocka_unit_test(a_phrase_whose_only_gram_is_common_gets_an_open_mark),
        cmocka_unit_test(a_fitted_index_avoids_a_gram_that_passed_by_chance),
        cmocka_unit_test(a_finder_that_fits_itself_to_a_long_log_finds_the_same),
        cmocka_unit_test(more_phrases_than_fit_are_refused),
    };
    return cmocka_run_group_tests(tests, make_phrases, NULL);
}
