/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * Notices when a running job's output grows, and keeps that in its notes. It goes by descriptors alone: a
 * watcher that looked up a name on a dead file server could not be killed, and Slurm would drain the node.
 */
#pragma once

#include "common/model/job.h"

struct growth_watch;

/* The job must outlive it. */
struct growth_watch *growth_watch_create(const struct job *job);
void growth_watch_destroy(struct growth_watch *watch);

/* Counts a process's file as output too, for as long as that has it open. */
void growth_watch_add(struct growth_watch *watch, pid_t pid, int fd);

/* Returns how often it has found growth so far. */
uint64_t growth_watch_poll(struct growth_watch *watch);

/* By how much the files had grown at the last poll. */
int64_t growth_watch_bytes(const struct growth_watch *watch);

/* When the output last grew by itself, in a job that Slurm says it ended at `end`. */
int64_t growth_last_before(struct growth seen, int64_t end);
