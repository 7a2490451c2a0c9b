/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns the phrases in a window into visits. A line belongs to the piece where its first phrase ends. */
#pragma once

#include "common/classify/scan/window.h"

struct hit_maker {
    struct finder *finder;
    struct scan_visitor visitor;
    unsigned thread;
    int64_t cutoff; /* a deadline: slow patterns could keep one piece busy for seconds */
    bool gave_up;   /* at the cutoff, on this piece or an earlier one */
    unsigned visits;
    uint32_t *ids;
    size_t id_capacity;
};

/* `place` names the piece. */
void hits_visit(struct hit_maker *maker, struct window *window, struct place place);

/* The visit at a log's end, which must be this piece's. */
void hits_visit_end(struct hit_maker *maker, struct window *window, struct place place);
