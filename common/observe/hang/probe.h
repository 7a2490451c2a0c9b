/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The front door for looking at a live job: runs mpidiag probe on each of its nodes, and merges what they
 * say. */
#pragma once

#include "common/observe/hang/finding.h"

struct probe_request {
    int64_t job;
    int64_t step;      /* -1 for all */
    int64_t window_ms; /* how long to watch the ranks; with 0, only the nodes' state is fetched */
    bool may_stop;     /* see snapshot_take */
    int64_t node_count;
    const char *nodes;  /* the job's host list, by which to name those that do not answer; may be NULL */
    const char *helper; /* mpidiag, by a path that holds on the nodes; NULL for this program's */
    int64_t deadline;
};

/* The caller destroys each finding. NULL with *error set if no node answered. */
struct probe_finding *probe_job(const struct probe_request *request, char **error);

/* The same, but it first takes a short look, and watches for the whole window only if that shows a hang. */
struct probe_finding *probe_job_sparingly(const struct probe_request *request, char **error);

/* The state of the caller's own node alone, for which no step is needed. Never NULL. */
struct probe_finding *probe_this_node(int64_t job, const char *cgroups, int64_t deadline);
