/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/scan/rarity.h"

#include <ctype.h>
#include <pthread.h>
#include <stdint.h>

#include "common/classify/scan/healthy.h"

enum { LONGEST_GRAM = 4, TABLE_BITS = 17 };

/* So many sightings of a context weigh as much as the guess from a shorter one. */
static const double PRIOR = 4;

static uint16_t counts[1 << TABLE_BITS];

static size_t slot_of(const char *at, size_t length)
{
    uint64_t key = length;
    for (size_t i = 0; i < length; i++)
        key = key << 8 | (unsigned char)tolower((unsigned char)at[i]);
    return (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TABLE_BITS));
}

static void count_sample(void)
{
    for (size_t at = 0; at + LONGEST_GRAM < healthy_sample.length; at++) {
        for (size_t length = 0; length <= LONGEST_GRAM; length++)
            counts[slot_of(healthy_sample.at + at, length)]++;
    }
}

double rarity_chance(struct span text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_sample);
    double chance = 1;
    for (size_t at = 0; at < text.length; at++) {
        double next = 1.0 / 96;
        for (size_t context = 0; context < LONGEST_GRAM && context <= at; context++) {
            const char *start = text.at + at - context;
            next = (counts[slot_of(start, context + 1)] + PRIOR * next) /
                   (counts[slot_of(start, context)] + PRIOR);
        }
        chance *= next < 1 ? next : 1;
    }
    return chance;
}
