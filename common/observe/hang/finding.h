/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the probes found in a job, for the classifier and for the watcher. See mpidiag-probes(7). */
#pragma once

#include "common/model/diagnosis.h"

/* Of a job's launches, the one with the last of these speaks for the job. */
enum probe_verdict {
    PROBE_NOT_LOOKED, /* only the nodes' state was fetched */
    PROBE_NO_RANKS,
    PROBE_ASLEEP, /* all ranks, none of them in MPI */
    PROBE_COMPUTING,
    PROBE_COMMUNICATING,
    PROBE_WAITING_FOR, /* some are in MPI, and some are not */
    PROBE_UNREAD,
    PROBE_RECORDED,    /* the wait-for graph says it better, whether or not it is a hang */
    PROBE_SILENT_NODE, /* from here on, each is a hang */
    PROBE_FINALIZE,
    PROBE_GONE,
    PROBE_LEFT,
    PROBE_DEADLOCK,
    PROBE_LINK_DOWN,
    PROBE_FILE_SYSTEM,
};

/* The values of the fact probe.verdict. */
extern const char *const probe_verdict_names[];

enum hang {
    HANG_NONE,
    HANG_SUSPECTED, /* nothing moved while the probes watched; no job may be ended for that */
    HANG_PROVEN,    /* the recorded calls show that nothing ever can */
};

struct probe_finding {
    struct pool pool; /* owns all but the facts */
    enum probe_verdict verdict;
    enum hang hang;
    int64_t step;         /* Slurm's number for the launch that the verdict is about; -1 if it has none */
    enum flag needs_stop; /* ranks are unread for want of perf events, and a ptrace stop would read them */
    struct stack_group_list stacks;
    struct wait_graph *waits; /* NULL without the recorder */
    struct text_list logs; /* files to which running launchers write; may repeat, and is not kept as JSON */
    struct facts facts;
};

struct probe_finding *probe_finding_create(void);

/* Takes NULL. */
void probe_finding_destroy(struct probe_finding *finding);

/* Gives a diagnosis a copy of the graph, if there is one. `finding` may be NULL. */
void probe_finding_add_waits(const struct probe_finding *finding, struct diagnosis *diagnosis);

/* For keeping one until the job ends. The caller owns each result; NULL gives NULL. */
json_t *probe_finding_to_json(const struct probe_finding *finding);
struct probe_finding *probe_finding_from_json(const json_t *object);
