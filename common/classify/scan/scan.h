/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One pass over a job's logs, which hands each line that can matter to a visitor. */
#pragma once

#include <stdint.h>

#include "common/base/span.h"
#include "common/classify/input/inputs.h"
#include "common/classify/scan/index.h"
#include "common/classify/scan/options.h"
#include "common/classify/scan/visitor.h"

struct scan;

struct scan *scan_run(struct inputs *inputs, const struct phrase_index *phrases,
                      const struct scan_options *options, const struct scan_visitor *visitor);
void scan_destroy(struct scan *scan);

/* Visits the lines of clean text in memory, in order, as one piece. There is no visit of its end. */
void scan_text(struct span text, const struct phrase_index *phrases, const struct scan_visitor *visitor);

struct location {
    const char *source; /* its name, as long as the scan lives */
    int64_t line;       /* from 1; grows with the place even where it is not exact */
    bool exact;         /* false after skipped bytes, whose lines were not counted */
};

struct location scan_locate(const struct scan *scan, struct place place);

/* The number of a source's last line. */
int64_t scan_last_line(const struct scan *scan, uint32_t source);

/* The index of the source of that name, or -1. */
int64_t scan_find_source(const struct scan *scan, const char *name);

/* The number of the line that holds a file's byte; -1 if the file cannot be read again. */
int64_t scan_line_at(struct scan *scan, uint32_t index, uint64_t offset);

struct scan_totals scan_totals(const struct scan *scan);
