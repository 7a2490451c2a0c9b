/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recorded calls in words, with the source lines that they were made on. All text belongs to the pool. */
#pragma once

#include "common/observe/calls/record.h"

struct named_site {
    int64_t site;
    struct group_frame *frame;
};

/* Set the first two. */
struct wording {
    struct pool *pool;
    const struct records *records;

    RECORD_LIST(struct named_site) sites;
    size_t sites_looked_up;
    int64_t image_deadline; /* for all of them; 0 until the first is looked up */
};

const char *wording_printf(struct wording *wording, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Sites that are announced are looked up together, which opens their file once. */
void wording_announce(struct wording *wording, int64_t site);

/* NULL if the site is not known. */
struct group_frame *wording_frame(struct wording *wording, int64_t site);

/* " (solver.c:35)", or nothing. */
const char *wording_place(struct wording *wording, int64_t site);

/* "MPI_COMM_WORLD", "the communicator from MPI_Comm_split at setup.c:12", or NULL. */
const char *wording_comm(struct wording *wording, int64_t id, int64_t made_by, int64_t made_at);

/* "4,812" */
const char *wording_number(struct wording *wording, int64_t number);

/* "40 s" or "12 min" */
const char *wording_duration(struct wording *wording, int64_t milliseconds);

/* "MPI_Recv from rank 3, tag 7", or "MPI_Allreduce no. 4,812 on MPI_COMM_WORLD". */
const char *wording_call(struct wording *wording, const struct call_record *call);

/* The same for an operation of this rank's. */
const char *wording_operation(struct wording *wording, const struct rank_record *rank,
                              const struct operation_record *operation);

/* "on a communicator that was freed (setup.c:40)"; NULL if the call is in order. */
const char *wording_misuse(struct wording *wording, const struct call_record *call);
