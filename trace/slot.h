/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * What a rank records, as it lies in its slot of the board. Only the rank writes it. Readers copy it, and
 * trust none of it. A change here needs a new BOARD_VERSION.
 */
#pragma once

#include "trace/board.h"

enum {
    SLOT_THREADS = 32,
    SLOT_CALLS = 16, /* of each thread */
    SLOT_COMMS = 256,
    SLOT_COLLECTIVES = 8, /* of each communicator */
    SLOT_CHANNELS = 4096,
    SLOT_REQUESTS = 2048,
    SLOT_MODULES = 32,
    SLOT_LIBRARY_THREADS = 16,
};

/* The libraries differ in these, so the slot has its own. No rank or tag is below NOT_A_PEER. */
enum { ANY_PEER = -1, NO_PEER = -2, NOT_A_PEER = -3, ANY_TAG = -1, UNKNOWN_SIZE = -1 };

/* A communicator's id is the same on all its ranks. */
enum { UNNAMED_COMM = 0, WORLD_COMM = 1 };

/* Not a bool, of which only two values may be read. */
typedef uint8_t slot_flag;

enum call_state { CALL_OPEN = 1, CALL_RETURNED, CALL_FOUND_NOTHING, CALL_FAILED };

enum misuse {
    MISUSE_NONE,
    MISUSE_FREED_COMM,
    MISUSE_NULL_COMM,
    MISUSE_RANK,
    MISUSE_TAG,
    MISUSE_COUNT,
    MISUSE_AFTER_FINALIZE,
};

/* Ranks are those of the communicator. */
struct slot_call {
    uint64_t site; /* the return address */
    int64_t bytes;
    uint64_t number; /* of a collective, or of a send within its channel; of a poll, the slot's `changes` */
    int32_t destination, send_tag; /* or a collective's root; or MPI_Abort's code, in the tag */
    int32_t source, receive_tag;
    uint32_t repeats; /* of a poll */
    uint16_t function;
    uint16_t comm; /* its index; 0 if it is not in the table */
    uint8_t state, misuse;
    slot_flag has_unknown_request;
};

struct slot_thread {
    int32_t id;
    uint64_t call_count; /* the last is at (call_count - 1) % SLOT_CALLS */
    struct slot_call calls[SLOT_CALLS];
};

struct slot_collective {
    int64_t bytes;
    uint64_t site;
    uint32_t digest; /* of the functions of all collectives up to this one */
    int32_t root;
    uint16_t function;
};

struct slot_comm {
    uint64_t id;
    uint64_t collective_count; /* those entered; no. N is at N % SLOT_COLLECTIVES */

    uint64_t made_at, freed_at; /* call sites */
    int32_t rank, size;         /* the size is 0 if it is not known */
    uint16_t made_by;
    slot_flag has_channels;
    slot_flag lacks_channels; /* there was no room for some */
    struct slot_collective collectives[SLOT_COLLECTIVES];
};

/* Tags are too many to count one by one. These sums tell which can be among the messages still under way. */
struct tally {
    uint64_t count, tags, squares;
};

/* The messages to and from one peer: those handed to MPI, and those whose receive has completed. */
struct slot_channel {
    struct tally sent, received;
    int32_t peer;
    uint16_t comm; /* 0 if the entry is free */
    uint16_t next;
};

enum request_state { REQUEST_FREE, REQUEST_INACTIVE, REQUEST_ACTIVE };

struct slot_request {
    uint64_t handle, site;
    uint64_t comm_id;
    uint64_t number;    /* of a collective, or of a send within its channel */
    uint64_t polled_at; /* the slot's `changes` when it was last tested, plus 1 */
    int64_t bytes;
    int32_t peer, tag;
    int32_t place; /* in the array that it is waited for in */
    uint16_t function, comm, next;
    uint8_t state;
    uint8_t waiter; /* the index of the thread that waits for it, plus 1 */
    slot_flag is_cancelled;
};

struct slot_module {
    uint64_t start, size, load_address;
    uint64_t build_id; /* its first bytes; 0 if it has none */
    char path[232];
};

/* Times are milliseconds of CLOCK_MONOTONIC_COARSE, unless they say otherwise. */
struct slot_header {
    uint32_t phase;
    int32_t rank, size, pid;
    uint64_t launch; /* the same for the ranks of one MPI_COMM_WORLD */
    uint64_t pid_namespace;
    int64_t init_entered, init_left; /* milliseconds of the wall clock */
    int64_t start_time;

    /* Odd while the rank writes. A poll that finds nothing leaves it alone. */
    uint64_t changes;
    int64_t progress_time; /* when it last entered or left a call that can wait, or began or ceased to poll */
    int64_t waited_ms;     /* in calls that have returned */
    int64_t pause_ms, pause_time; /* the longest recent pause in its progress, and when that ended */

    uint64_t poll_count, polls_in_a_row;
    int64_t poll_time;
    int64_t cpu_ns_per_poll, wall_ns_per_poll; /* of late; 0 until the polls have gone on for a while */

    slot_flag has_lost_count;   /* messages may have been passed that the channels do not show */
    slot_flag has_missed_calls; /* so a communicator that seems freed may be a new one */
    slot_flag is_threaded;      /* any thread may call MPI */
    int32_t library_threads[SLOT_LIBRARY_THREADS];

    /* How much of each table has been used. */
    uint32_t thread_count, module_count, comm_count, channel_count, request_count;

    char image[256]; /* of the Apptainer or Singularity container that it runs in; or empty */
};

/* Entry 0 of the communicators, channels and requests stands for none. */
struct slot {
    struct slot_header header;
    struct slot_thread threads[SLOT_THREADS];
    struct slot_module modules[SLOT_MODULES];
    struct slot_comm comms[SLOT_COMMS];
    struct slot_channel channels[SLOT_CHANNELS];
    struct slot_request requests[SLOT_REQUESTS];
};

_Static_assert(sizeof(struct slot) <= BOARD_SLOT_SIZE, "a slot must fit its place");

static inline uint32_t digest_add(uint32_t digest, uint16_t function)
{
    return (digest ^ digest >> 15) * 0x9e3779b1U + function + 1;
}

static inline void tally_add(struct tally *tally, int32_t tag)
{
    tally->count++;
    tally->tags += (uint64_t)tag;
    tally->squares += (uint64_t)tag * (uint64_t)tag;
}
