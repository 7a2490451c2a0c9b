/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the probe of one node says, and how that crosses srun. */
#pragma once

#include <stdio.h>

#include "common/observe/hang/groups.h"
#include "common/observe/node/node.h"

struct ranks_in_state {
    enum rank_state state;
    int64_t count;
    const char *ranks;
};

/* The request that a rank in RANK_FILE_SYSTEM waits for. */
struct stuck_file {
    int64_t rank;
    const char *path, *mount; /* may be NULL */
};

/* The ranks that one srun or mpirun has on the node. */
struct launch_report {
    const char *name; /* the same on every node */
    int64_t size;     /* on all nodes */
    int64_t step;
    enum flag has_mpi, is_spawned;
    struct {
        struct ranks_in_state *items;
        size_t count;
    } states; /* exact even where groups were folded */
    struct stack_group_list groups;
    struct stuck_file *stuck_file; /* of the first such rank, if any */
    int64_t samples;               /* the fewest that any rank gave */
    int64_t window_ms;             /* how long they were watched */
};

struct node_report {
    struct pool pool; /* owns all but the facts */
    struct node_state state;
    enum flag looked;           /* for ranks */
    enum flag partial;          /* some may be out of sight */
    enum flag lacks_perf;       /* perf events are refused */
    enum flag left_files_alone; /* and so took no stacks: see struct look */
    enum flag uses_adapter;     /* a rank has an RDMA adapter open */
    const char *obstacle;       /* what kept the probe from reading ranks, in words */
    struct {
        struct launch_report *items;
        size_t count;
    } launches;
    struct text_list logs; /* files to which the script redirected a launcher */
    const char *calls;     /* from calls_read_node */
    struct facts facts;    /* of the first rank */
};

/* Takes NULL. */
void report_destroy(struct node_report *report);

/* srun mixes lines of over 1024 bytes with those of other tasks, so a report is printed in pieces. */
void report_print(FILE *out, const struct node_report *report);

/*
 * Hands `take` each report that came whole, for it to destroy. Other lines, such as a task prolog's, are
 * skipped.
 */
void report_read_all(struct span text, void (*take)(void *context, struct node_report *report),
                     void *context);
