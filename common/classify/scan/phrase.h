/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a scan looks for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WORD_MIN = 3,     /* from this length on it is found where it starts at a multiple of four bytes, */
    PHRASE_MIN = 5,   /* and from this length on anywhere */
    PHRASE_MAX = 128, /* a longer one is known by its first so many bytes */
};

/* Plain text of WORD_MIN bytes or more. Several phrases may share an id. */
struct phrase {
    const char *text;
    uint32_t id;
    bool exact_case;
};

struct phrases {
    struct phrase *items;
    size_t count;
};
