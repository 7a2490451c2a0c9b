/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plain text that a pattern cannot match without, which is what the scan looks for. */
#pragma once

#include "common/base/pool.h"
#include "common/classify/scan/phrase.h"

/*
 * Appends phrases, one of which is in every text that the valid pattern `source` matches. Their text
 * belongs to `pool`. False if the pattern has none of `min_length` bytes or more.
 */
bool literals_collect(const char *source, size_t min_length, uint32_t id, struct phrases *phrases,
                      struct pool *pool);
