/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * The tables by which thousands of phrases are found at once.
 *
 * A text is cut into grams of four bytes. Wherever a phrase starts, it covers a gram, so each phrase has a
 * mark for each of the four ways in which it can lie across the cuts. Most grams fail a test of one bit. Most
 * others fail a second test, of the bytes around them. Only the rest are compared with phrases.
 */
#pragma once

#include <endian.h>

#include "common/base/span.h"
#include "common/classify/scan/phrase.h"

enum { GRAM_BYTES = 4, WINDOW_BYTES = 8, GRAM_BITS = 18, SLOT_BITS = 15 };

/* The tests read so far on both sides of a gram. */
enum { GRAM_MARGIN = 16 };

/* The marks of the grams with one hash. Its window is up to 8 bytes that all their phrases have there. */
struct slot {
    uint32_t windows;    /* two bits for each mark's window */
    uint32_t first : 24; /* the place of a mark, or 0 */
    uint32_t start : 4;  /* of the window, from 8 bytes before the gram */
    uint32_t spare : 4;  /* the bytes by which it is shorter than 8 */
};

struct mark {
    uint64_t window;
    uint32_t next;
    uint32_t phrase : 24; /* its place */
    int32_t offset : 8;   /* of the gram in the phrase; -1 if the gram starts before it */
};

struct indexed_phrase {
    uint32_t id;
    uint32_t next; /* the place of the next phrase, or 0 */
    uint8_t length;
    bool exact_case;
    bool is_twin; /* it is the phrase before it with another id, and has no marks of its own */
    char text[];
};

/* One block without addresses, so that the build can embed it and a start can use it where it lies. */
struct phrase_index {
    uint32_t grams[(1 << GRAM_BITS) / 32];
    struct slot slots[1 << SLOT_BITS];
    uint32_t factor;  /* of the grams' hash */
    uint32_t used;    /* places */
    uint32_t last;    /* the place of a phrase; the first is at 1 */
    uint64_t store[]; /* marks and phrases; a place is an index of this */
};

/* The phrases of `base`, which may be NULL, and more. The caller frees it. NULL if they are too many. */
struct phrase_index *index_create(const struct phrase_index *base, const struct phrase *phrases,
                                  size_t count);

/* The same phrases, with a hash and marks that are rare in `sample`. The caller frees it. */
struct phrase_index *index_fit(const struct phrase_index *base, struct span sample);

struct span index_bytes(const struct phrase_index *index);

static inline const void *index_at(const struct phrase_index *index, uint32_t place)
{
    return &index->store[place];
}

/* Blind to case. Of the outer bytes five bits count, since an open mark needs a bit for each value. */
#define GRAM_HASH(index, grams) (((grams)&UINT32_C(0x1f5f5f1f)) * (index)->factor >> (32 - GRAM_BITS))

static inline uint32_t gram_hash(const struct phrase_index *index, const char *gram)
{
    uint32_t bytes;
    memcpy(&bytes, gram, sizeof bytes);
    return GRAM_HASH(index, bytes);
}

static inline bool index_has_gram(const struct phrase_index *index, uint32_t hash)
{
    return index->grams[hash / 32] >> hash % 32 & 1;
}

static inline size_t slot_number(uint32_t hash)
{
    return hash >> (GRAM_BITS - SLOT_BITS);
}

/* Blind to case. */
static inline uint64_t slot_window(const struct slot *slot, const char *gram)
{
    uint64_t bytes;
    memcpy(&bytes, gram - WINDOW_BYTES + slot->start, sizeof bytes);
    return (le64toh(bytes) | UINT64_C(0x2020202020202020)) << 8 * slot->spare;
}

static inline uint64_t window_hash(uint64_t window)
{
    return (window ^ window >> 32) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline uint32_t window_bits(uint64_t window)
{
    uint64_t hash = window_hash(window);
    return UINT32_C(1) << (hash >> 59) | UINT32_C(1) << (hash >> 54) % 32;
}

static inline bool index_has_window(const struct phrase_index *index, const char *gram)
{
    const struct slot *slot = &index->slots[slot_number(gram_hash(index, gram))];
    return !(window_bits(slot_window(slot, gram)) & ~slot->windows);
}
