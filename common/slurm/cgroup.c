/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/slurm/cgroup.h"

#include <inttypes.h>
#include <stdio.h>

#define STEP "/step_"

/* The job's directory is job_4711, or from Slurm 26.05 its SLUID, such as sEKNKTV3WPV500. */
struct job_cgroup cgroup_of_job(struct span cgroups)
{
    const char *v1 = span_find(cgroups, ":memory:"), *line = v1 ? v1 : span_find(cgroups, "0::");
    const char *path = line ? strchr(line, '/') : NULL;
    const char *end = path ? span_find(span_between(path, strchrnul(path, '\n')), STEP) : NULL;
    return (struct job_cgroup){end ? span_between(path, end) : (struct span){0}, v1 != NULL};
}

bool cgroup_is_in_step(struct span cgroups, int64_t job, struct job_cgroup own)
{
    char by_number[48];
    snprintf(by_number, sizeof by_number, "/job_%" PRId64 STEP, job);
    const char *step = span_find(cgroups, by_number);
    if (step)
        return span_number(span_of(step + strlen(by_number))) >= 0;
    struct span path = cgroup_of_job(cgroups).path;
    return path.length && span_equals(path, own.path) &&
           span_number(span_of(span_end(path) + strlen(STEP))) >= 0;
}

void cgroup_outside_jobs(struct span cgroups, char *path, size_t size)
{
    struct job_cgroup job = cgroup_of_job(cgroups);
    const char *name = job.path.length && !job.is_v1 ? memrchr(job.path.at, '/', job.path.length) : NULL;
    if (!name || (size_t)snprintf(path, size, "/sys/fs/cgroup%.*s/system/cgroup.procs",
                                  (int)(name - job.path.at), job.path.at) >= size)
        *path = '\0';
}
