/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a job or a step ended, from the lines that Slurm writes into its output. No hook is told. */
#pragma once

#include "common/base/rankset.h"
#include "common/slurm/hostlist.h"

enum slurm_state {
    STATE_UNKNOWN,
    STATE_RUNNING,
    STATE_COMPLETED,
    STATE_FAILED,
    STATE_TIMEOUT,
    STATE_CANCELLED,
    STATE_PREEMPTED,
    STATE_REQUEUED,
    STATE_OUT_OF_MEMORY,
    STATE_NODE_FAIL,
};

/* As sacct prints it; NULL if it is not known. */
const char *slurm_state_name(enum slurm_state state);

/* From the start of a text such as "CANCELLED by 1000". */
enum slurm_state slurm_state_parse(const char *text);

/* What an exit code alone says. One that was told to end does not know by whom. */
enum slurm_state slurm_state_of_exit_code(int64_t exit_code);

/* Whether Slurm may have ended it, and so may be waiting for the node. */
static inline bool slurm_state_is_killed(enum slurm_state state)
{
    return state != STATE_COMPLETED && state != STATE_FAILED && state != STATE_RUNNING;
}

/* Set `job` and `step`, zero the rest, and give it the end of each output in turn. */
struct slurm_ending {
    int64_t job;
    int64_t step; /* -1 for the batch script or the allocation */
    int weight;   /* of the line that decided; 0 if there was none */
    enum slurm_state state;
    int64_t time; /* at which Slurm cancelled it; 0 if no line says so */
};

void slurm_ending_read(struct slurm_ending *ending, struct span output);

/* An output that has none of these tells nothing of an ending. The list ends with NULL. */
extern const char *const slurm_ending_signs[];

/* Whether Slurm wrote into this output that it cancelled the job or one of its steps. */
bool slurm_has_cancel_line(struct span output, int64_t job);

/* Adds the tasks that srun reports as out of memory, and their nodes. */
void slurm_read_out_of_memory(struct span output, struct rankset *tasks, struct hostlist *nodes);
