/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where Slurm puts a job's processes among the cgroups. `cgroups` is the text of a /proc/PID/cgroup. */
#pragma once

#include "common/base/span.h"

struct job_cgroup {
    struct span
        path; /* in the hierarchy that limits memory; points into the text, and is empty outside a job */
    bool is_v1;
};

struct job_cgroup cgroup_of_job(struct span cgroups);

/* Whether the process is in a numbered step of the job, whose cgroup `own` is unless its path is empty. */
bool cgroup_is_in_step(struct span cgroups, int64_t job, struct job_cgroup own);

/* The cgroup.procs of the group that holds a slurmstepd before and after its step. Empty unless v2. */
void cgroup_outside_jobs(struct span cgroups, char *path, size_t size);
