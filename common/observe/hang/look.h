/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The work of one probe: looks at this node, and at all of a job's ranks on it. */
#pragma once

#include "common/observe/hang/report.h"

struct look {
    int64_t job;
    int64_t step; /* -1 for all */
    /* How long to watch the ranks; it ends sooner once no launch can be stuck. With 0 they are left out. */
    int64_t window_ms;
    bool may_stop;             /* see snapshot_take */
    bool none_waits_for_files; /* on any node, as the look before showed */
    const char *cgroups;       /* see node_read */
    int64_t deadline;
};

enum { LOOK_SHORTEST_MS = 1000 };

/* What could be seen by the deadline, whatever a file system does, for the caller to destroy. NULL if
 * nothing. */
struct node_report *look_at_node(const struct look *look);
