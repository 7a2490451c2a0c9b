/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A process forked from Slurm's, before it becomes one of ours. All of this is async-signal-safe. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct identity {
    uid_t uid;
    gid_t gid;
    gid_t *groups;
    int group_count;
    char cgroup[512]; /* a cgroup.procs to enter, or empty */
};

/*
 * Leaves the host's session, OOM score, signal handling and working directory behind, becomes `user` for good
 * unless that is NULL, and gives up gaining privileges. After false, the caller must exit at once.
 */
bool child_become(const struct identity *user);

/* Leaves /dev/null as descriptors 0 to 2, `socket` as PROTOCOL_FD, and no other. False as above. */
bool child_keep_only(int socket);
