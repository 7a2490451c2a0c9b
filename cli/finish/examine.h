/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From a job to its diagnosis. */
#pragma once

#include "cli/finish/launches.h"
#include "common/observe/hang/probe.h"

/* The caller clears it. */
struct examination {
    struct diagnosis *diagnosis; /* NULL if all went well, and nobody is to hear of that */
    struct launch_list launches; /* they belong to the diagnosis's pool */
    struct outputs *outputs;     /* that were read; only examine_job keeps them */
};

/* Leaves time for delivery before job->deadline, which it brings forward for a job that was killed. */
struct examination examine_job(struct job *job);

/* The same for a job in which probes have found a hang. */
struct examination examine_running_job(const struct job *job, const struct probe_finding *finding);

/* Whether the output of a running job ends in little but one error of the fabric or of a limit, repeated. */
bool examine_for_flood(const struct job *job);

void examination_clear(struct examination *examination);
