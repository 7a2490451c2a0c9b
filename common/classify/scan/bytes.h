/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is done to every byte of a log: lines are counted, colour codes and NUL go, spaces become plain. */
#pragma once

#include "common/base/span.h"

/* The longest escape sequence that is removed. None holds a line's end or the start of another. */
enum { ESCAPE_MAX = 64 };

struct survey {
    size_t newlines;
    bool dirty; /* bytes_clean may have work */
};

struct survey bytes_survey(struct span bytes);

/* Faster than a survey. */
size_t bytes_count_newlines(struct span bytes);

/*
 * Cleans the bytes from `from` to `to` of `raw` in place, and returns how many remain at `from`. With
 * ESCAPE_MAX bytes on both sides, where the log has them, it does not matter where a log is cut.
 */
size_t bytes_clean(char *raw, size_t length, size_t from, size_t to);

/* How many bytes at the end of `raw`, fewer than ESCAPE_MAX, cannot be cleaned until more are read. */
size_t bytes_unfinished(struct span raw);
