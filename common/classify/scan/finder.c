/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Both tests gather bits without a branch, since a branch that is mispredicted costs as much as ten tests. */
#include "common/classify/scan/finder.h"

#include <stdlib.h>
#include <strings.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "common/base/memory.h"

/* A row has as many grams as a word has bits. */
enum {
    ROW_GRAMS = 64,
    ROW_BYTES = ROW_GRAMS * GRAM_BYTES,
    BLOCK_ROWS = 16,
    BLOCK_BYTES = BLOCK_ROWS * ROW_BYTES,
};

/*
 * A large log repeats its words, so an index that is fitted to a piece of it searches the rest twice as fast.
 * Fitting takes as long as FIRST_PATIENCE second tests, and is done when so many might have been saved.
 */
enum { FIRST_PATIENCE = 1 << 18, MOST_PATIENCE = 1 << 23, LEAST_SAMPLE = 32 * 1024 };

struct finder {
    const struct phrase_index *index;
    struct phrase_index *fitted;
    double usual_tests; /* second tests for a byte, a little above those of the last sample */
    double excess_tests, patience;
    size_t second_tests; /* in the text in hand */
    struct span text;
    struct sightings found;
    size_t capacity;
};

struct finder *finder_create(const struct phrase_index *index)
{
    struct finder *finder = xcalloc(1, sizeof *finder);
    finder->index = index;
    finder->patience = FIRST_PATIENCE;
    return finder;
}

void finder_destroy(struct finder *finder)
{
    free(finder->fitted);
    free(finder->found.items);
    free(finder);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool comes_before(struct sighting a, struct sighting b)
{
    return a.end != b.end ? a.end < b.end : a.id < b.id;
}

/* Grams come in order, so a phrase is never far from its place. */
static void insert(struct finder *finder, struct sighting sighting)
{
    struct sightings *found = &finder->found;
    if (found->count == finder->capacity) {
        finder->capacity = 2 * finder->capacity + 64;
        found->items = xreallocarray(found->items, finder->capacity, sizeof sighting);
    }
    size_t at = found->count++;
    for (; at && comes_before(sighting, found->items[at - 1]); at--)
        found->items[at] = found->items[at - 1];
    found->items[at] = sighting;
}

/* Most that pass the window differ at one end, which is seen without a call. */
static bool stands_at(const struct indexed_phrase *phrase, const char *text)
{
    size_t last = phrase->length - 1U;
    int difference = (phrase->text[0] ^ text[0]) | (phrase->text[last] ^ text[last]);
    if (phrase->exact_case)
        return !difference && memcmp(phrase->text, text, phrase->length) == 0;
    return !(difference & ~('a' ^ 'A')) && strncasecmp(phrase->text, text, phrase->length) == 0;
}

static void compare(struct finder *finder, const char *gram, size_t position)
{
    const struct slot *slot = &finder->index->slots[slot_number(gram_hash(finder->index, gram))];
    uint64_t window = slot_window(slot, gram);
    for (uint32_t place = slot->first; place;) {
        const struct mark *mark = index_at(finder->index, place);
        place = mark->next;
        if (mark->window != window)
            continue;
        const struct indexed_phrase *phrase = index_at(finder->index, mark->phrase);
        int64_t start = (int64_t)position - mark->offset, end = start + phrase->length;
        if (start < 0 || end > (int64_t)finder->text.length || !stands_at(phrase, finder->text.at + start))
            continue;
        do
            insert(finder, (struct sighting){(uint32_t)end, phrase->id});
        while (phrase->next && (phrase = index_at(finder->index, phrase->next))->is_twin);
    }
}

/* A bit for each gram of the row that passes the first test. */
static uint64_t test_row(const struct phrase_index *index, const char *row)
{
    uint64_t passed = 0;
#pragma GCC unroll 16
    for (size_t i = ROW_GRAMS; i--;)
        passed = 2 * passed + index_has_gram(index, gram_hash(index, row + i * GRAM_BYTES));
    return passed;
}

#ifdef __x86_64__
/* The same in half the time. The gather instruction is slower, and on patched Intel processors much slower.
 */
__attribute__((target("avx2"))) static uint64_t test_row_avx2(const struct phrase_index *index,
                                                              const char *row)
{
    enum { LANES = 8 };
    typedef uint32_t vector __attribute__((vector_size(LANES * sizeof(uint32_t))));
    vector hashes[ROW_GRAMS / LANES], words[ROW_GRAMS / LANES];
#pragma GCC unroll 8
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        vector grams;
        memcpy(&grams, row + i * sizeof grams, sizeof grams);
        hashes[i] = GRAM_HASH(index, grams);
        words[i] = hashes[i] / 32;
    }
    __asm__("" : "+m"(words)); /* or the compiler extracts each lane from its register, which is slow */
    uint64_t passed = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        uint64_t pairs[LANES / 2]; /* loads set the pace, so each takes two places */
        memcpy(pairs, &words[i], sizeof pairs);
        const uint32_t *all = index->grams;
        vector bits = {all[(uint32_t)pairs[0]], all[pairs[0] >> 32],     all[(uint32_t)pairs[1]],
                       all[pairs[1] >> 32],     all[(uint32_t)pairs[2]], all[pairs[2] >> 32],
                       all[(uint32_t)pairs[3]], all[pairs[3] >> 32]};
        passed |= (uint64_t)_mm256_movemask_ps((__m256)(bits << (~hashes[i] & 31))) << i * LANES;
    }
    return passed;
}
#endif

/* Lists the offsets of the grams that pass the first test, and returns how many they are. */
static size_t test_grams(const struct phrase_index *index, const char *block, size_t rows, uint16_t *offsets)
{
    __typeof__(test_row) *test = test_row;
#ifdef __x86_64__
    /* A lone row, as at each end of a text, keeps the plain test in use on every machine. */
    if (rows > 1 && __builtin_cpu_supports("avx2"))
        test = test_row_avx2;
#endif
    uint64_t passed[BLOCK_ROWS];
    for (size_t row = 0; row < rows; row++)
        passed[row] = test(index, block + row * ROW_BYTES);
    size_t count = 0;
    for (size_t row = 0; row < rows; row++)
        for (uint64_t bits = passed[row]; bits; bits &= bits - 1)
            offsets[count++] = (uint16_t)(row * ROW_BYTES + (size_t)__builtin_ctzll(bits) * GRAM_BYTES);
    return count;
}

/* A bit for each of up to 64 grams that passes the second test. */
static uint64_t test_windows(const struct phrase_index *index, const char *block, const uint16_t *offsets,
                             size_t count)
{
    uint64_t passed = 0;
    while (count--)
        passed = 2 * passed + index_has_window(index, block + offsets[count]);
    return passed;
}

/* `block` holds the text from `position` on, with GRAM_MARGIN bytes on both sides that may be read. */
static void search_block(struct finder *finder, const char *block, size_t rows, size_t position)
{
    uint16_t offsets[BLOCK_ROWS * ROW_GRAMS];
    size_t count = test_grams(finder->index, block, rows, offsets);
    finder->second_tests += count;
    for (size_t done = 0; done < count; done += 64) {
        uint64_t bits = test_windows(finder->index, block, offsets + done, least(count - done, 64));
        for (; bits; bits &= bits - 1) {
            size_t offset = offsets[done + (size_t)__builtin_ctzll(bits)];
            compare(finder, block + offset, position + offset);
        }
    }
}

/* For the first row and the last, which lack a margin. */
static void search_copy_of_row(struct finder *finder, size_t position)
{
    char copy[GRAM_MARGIN + ROW_BYTES + GRAM_MARGIN] = {0};
    size_t before = position ? GRAM_MARGIN : 0;
    size_t length = least(finder->text.length - position, ROW_BYTES + GRAM_MARGIN);
    memcpy(copy + GRAM_MARGIN - before, finder->text.at + position - before, before + length);
    search_block(finder, copy + GRAM_MARGIN, 1, position);
}

static void search_text(struct finder *finder, struct span text)
{
    finder->text = text;
    finder->found.count = finder->second_tests = 0;
    for (size_t position = 0; position < text.length;) {
        size_t rest = text.length - position, rows = 1;
        if (position && rest >= ROW_BYTES + GRAM_MARGIN) {
            rows = least((rest - GRAM_MARGIN) / ROW_BYTES, BLOCK_ROWS);
            search_block(finder, text.at + position, rows, position);
        } else {
            search_copy_of_row(finder, position);
        }
        position += rows * ROW_BYTES;
    }
}

static void fit_and_search(struct finder *finder, struct span text)
{
    struct phrase_index *fitted = index_fit(finder->index, text);
    free(finder->fitted);
    finder->index = finder->fitted = fitted;
    search_text(finder, text);
    finder->usual_tests = 1.25 * (double)finder->second_tests / (double)text.length;
    finder->excess_tests = 0;
    if (finder->patience < MOST_PATIENCE)
        finder->patience *= 2;
}

struct sightings finder_search(struct finder *finder, struct span text)
{
    if (finder->excess_tests > finder->patience && text.length >= LEAST_SAMPLE) {
        fit_and_search(finder, text);
    } else {
        search_text(finder, text);
        double excess = (double)finder->second_tests - finder->usual_tests * (double)text.length;
        finder->excess_tests += excess > 0 ? excess : 0;
    }
    return finder->found;
}
