/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The state of a node, and how the nodes of a job differ. */
#pragma once

#include "common/observe/node/gpu.h"

/* Text that is not known is NULL, and a number -1. */
struct node_state {
    const char *name;
    const char *glibc, *kernel, *cpu, *providers, *ib_ports;
    int64_t shm_free_mib;
    int64_t oom_kills, oom_kills_since_boot;
    int64_t memory_limit_mib; /* of the job */
    struct gpu_state *gpus;   /* read apart, as the driver may never answer */
};

extern const struct json_layout node_state_layout;

/*
 * This node's, with text that belongs to `pool`. `sys` is where sysfs is mounted.
 * `cgroups` is the /proc/PID/cgroup of a process of the job, or NULL for the caller's.
 */
struct node_state node_read(const char *sys, const char *cgroups, struct pool *pool);

bool node_has_active_port(const struct node_state *node);

/* Adds what is true of most nodes, such as os.kernel, and names those that stand out. */
void node_compare(struct facts *facts, const struct node_state *nodes, size_t count);
