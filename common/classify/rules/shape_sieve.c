/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/rules/shape_sieve.h"

#include "common/classify/rules/builtin.h"
#include "common/classify/scan/finder.h"

uint64_t shape_sieve_pass(struct span text)
{
    /* The words are short, so each is found only from some of the four cuts. */
    char shifted[GRAM_BYTES + SHAPE_MAX_BYTES] = {0};
    if (text.length)
        memcpy(shifted + GRAM_BYTES, text.at, text.length);
    struct finder *finder = finder_create(builtin.shape_words);
    uint64_t bits = builtin.shapes_without_words;
    for (size_t cut = 0; cut < GRAM_BYTES; cut++) {
        struct sightings found =
            finder_search(finder, (struct span){shifted + cut, GRAM_BYTES - cut + text.length});
        for (size_t i = 0; i < found.count; i++)
            bits |= UINT64_C(1) << found.items[i].id;
    }
    finder_destroy(finder);
    return bits;
}
