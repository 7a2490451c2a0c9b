/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a scan hands over: the lines that hold a phrase, amid their neighbours. */
#pragma once

#include <stdint.h>

#include "common/base/span.h"

enum {
    SCAN_MAX_THREADS = 4,
    SCAN_MAX_LINE = 4096,
    SCAN_BEFORE = 8 * 1024,
    SCAN_AFTER = 16 * 1024,
    SCAN_WHOLE = 128 * 1024,
};

/* Where a line is, before the lines ahead of it are counted. Places of hits sort by these fields in turn. */
struct place {
    uint32_t source;
    uint32_t piece;
    int64_t line; /* '\n' bytes since the piece's start; add or subtract to name a neighbour */
};

/* How far the lines of the piece in hand have been counted. */
struct line_counter {
    struct place place; /* of the byte at `counted` */
    const char *counted;
};

/*
 * The text is free of colour codes and NUL. A line ends at '\n' or '\r' and excludes it; of a longer one
 * than SCAN_MAX_LINE, `line` is the part around a phrase. `before`, `line` and `after` are adjacent, valid
 * until the piece ends, and the same whatever the piece size and the number of threads. What is left of a
 * line that SCAN_BEFORE or SCAN_AFTER cuts is dropped, if it is shorter than SCAN_MAX_LINE.
 */
struct scan_hit {
    struct span line;
    struct span before; /* the SCAN_BEFORE bytes before the line, or as many as there are */
    struct span after;  /* likewise SCAN_AFTER bytes, starting with the line's end */
    struct line_counter *counter;
    const uint32_t *ids; /* of the phrases in the line: ascending, each once */
    size_t id_count;     /* 0 for the one extra visit at each source's end, whose line is empty */
    struct span whole;   /* at that visit, all of a source of at most SCAN_WHOLE bytes that is one piece */
};

/* Counts the lines up to the hit's, which most hits in healthy output never need. */
struct place scan_hit_place(const struct scan_hit *hit);

/* Threads take pieces at the same time and in any order, each with its own `thread` below SCAN_MAX_THREADS.
 */
struct scan_visitor {
    void (*visit)(void *context, unsigned thread, const struct scan_hit *hit);
    void (*end_piece)(void *context, unsigned thread); /* may be NULL */
    void *context;
};
