/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/parse/shape.h"
#include "common/base/ascii.h"

#include "common/base/hash.h"

static bool is_date(struct span word)
{
    static const char names[] = "MonTueWedThuFriSatSunJanFebMarAprMayJunJulAugSepOctNovDec";
    const char *found = word.length == 3 ? memmem(names, sizeof names, word.at, 3) : NULL;
    return found || span_equals(word, span_of("AM")) || span_equals(word, span_of("PM"));
}

uint64_t shape_of(struct span text)
{
    uint64_t hash = HASH_START;
    for (const char *at = text.at, *end = span_end(text); at < end; at++) {
        const char *start = at;
        bool has_digit = false;
        for (; at < end && (is_letter(*at) || is_digit(*at)); at++)
            has_digit |= is_digit(*at);
        if (at > start && !has_digit && !(*start <= 'Z' && is_date(span_between(start, at))))
            hash = hash_span(hash, span_between(start, at));
    }
    return hash == HASH_START ? 0 : hash;
}
