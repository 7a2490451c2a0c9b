/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the phrases of an index in text. */
#pragma once

#include "common/classify/scan/index.h"

struct sighting {
    uint32_t end; /* the offset after it */
    uint32_t id;
};

struct sightings {
    struct sighting *items;
    size_t count;
};

/* One thread's use of an index, which must outlive it. */
struct finder;

struct finder *finder_create(const struct phrase_index *index);
void finder_destroy(struct finder *finder);

/* The phrases in `text`, by ascending end and id. Valid until the next call. */
struct sightings finder_search(struct finder *finder, struct span text);
