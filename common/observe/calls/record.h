/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * What is known of one rank, as it travels from its node to the verdict.
 *
 * Each record is nothing but int64_t members, so that one routine can write them all as differences from the
 * rank before. The ranks of one program are much alike, which makes that short.
 */
#pragma once

#include "common/base/pool.h"
#include "common/model/diagnosis.h"
#include "trace/functions.h"
#include "trace/slot.h"

/* A rank whose last call completed more recently than this is taken to be on its way. */
enum { MIN_QUIET_MS = 1000, NOT_AWAITED = -1 };

enum rank_state {
    RANK_OUTSIDE, /* of MPI, or in a call that is not judged */
    RANK_WAITING,
    RANK_THREAD_WORKS, /* it waits, but another thread that may call MPI is at work */
    RANK_FINALIZING,
    RANK_FINALIZED, /* and still running */
    RANK_ENDED,     /* after MPI_Finalize */
    RANK_DEAD,      /* without it */
};

enum wait_mode { NOT_WAITING, WAITS_FOR_ALL, WAITS_FOR_ANY, POLLS };

/* A site is a module's hash and an offset in it; 0 if not known. Ranks are those of the communicator. */
struct call_record {
    int64_t function, site, state, repeats, misuse;
    int64_t comm, comm_made_by, comm_made_at, comm_freed_at, comm_size;
    int64_t destination, send_tag, source, receive_tag, bytes, number;
    int64_t mode; /* how it waits for the operations that name it */
};

enum operation_kind { OPERATION_SEND, OPERATION_RECEIVE, OPERATION_COLLECTIVE, OPERATION_UNKNOWN };

/* Something that has been started and not completed. They are sorted by call, communicator and peer. */
struct operation_record {
    int64_t call; /* the index of the call that waits for it, or NOT_AWAITED */
    int64_t comm, peer;
    int64_t kind, function, site, tag, bytes, number;
};

struct comm_record {
    int64_t id, rank, size, made_by, made_at;
    int64_t collective_count;
    int64_t lacks_channels;
    int64_t first_collective, collectives_kept; /* its last ones, newest first, among the rank's */
};

struct collective_record {
    int64_t function, root, bytes, site, digest;
};

/* Sorted by communicator and peer. */
struct channel_record {
    int64_t comm, peer;
    struct tally sent, received;
};

struct rank_summary {
    int64_t launch, step, rank, size, pid, state;
    int64_t init_entered, init_left;
    int64_t elapsed_ms, quiet_ms, pause_ms, waited_ms;
    int64_t call_count, poll_count;
    int64_t has_lost_count, has_idle_threads;
};

#define RECORD_LIST(type) \
    struct {              \
        type *items;      \
        size_t count;     \
    }

struct rank_record {
    struct rank_summary is;
    const char *node;
    RECORD_LIST(struct call_record) calls; /* each thread's last; or one thread's history, oldest first */
    RECORD_LIST(struct operation_record) operations;
    RECORD_LIST(struct comm_record) comms;
    RECORD_LIST(struct collective_record) collectives;
    RECORD_LIST(struct channel_record) channels;
};

/* A program or library, as its ranks saw it. */
struct module_record {
    const char *path;
    const char *image; /* of their container; or empty */
    uint64_t build_id; /* its first bytes; or 0 */
};

/* A zeroed one is empty. Its pool owns all of it. */
struct records {
    struct pool pool;
    RECORD_LIST(struct rank_record) ranks;
    RECORD_LIST(struct module_record) modules;
};

/* Adds the module to the records' if it is new. */
int64_t records_site(struct records *records, const struct module_record *module, uint64_t offset);

/* NULL if the site is not known. */
const struct module_record *records_module(const struct records *records, int64_t site, uint64_t *offset);

/* As one line of base64 digits, for the caller to free. All ranks are given as `node`'s. */
char *records_write(const struct records *records, const char *node);

/* Adds the ranks of such a line, or none if it is damaged. Their indexes and choices are within bounds. */
bool records_read(struct records *records, const char *text);

/* Puts the operations and channels in order. */
void record_sort(struct rank_record *rank);

/* Each is NULL if the rank has none. */
const struct comm_record *record_comm(const struct rank_record *rank, int64_t id);
const struct channel_record *record_channel(const struct rank_record *rank, int64_t comm, int64_t peer);

static inline bool rank_is_alive(const struct rank_record *rank)
{
    return rank->is.state != RANK_ENDED && rank->is.state != RANK_DEAD;
}

static inline int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}
