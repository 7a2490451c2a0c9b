/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * A job as the helper knows it: what the plugin handed over, and what its launchers and its watcher noted.
 * job_receive.h makes one. What is not known is NULL or -1.
 */
#pragma once

#include "common/base/redact.h"
#include "common/model/diagnosis.h"
#include "common/model/output_mark.h"
#include "common/model/settings.h"
#include "common/slurm/environment.h"

enum coordinator { COORDINATOR_BATCH, COORDINATOR_SRUN, COORDINATOR_SALLOC };

/* A file that the plugin holds open for us, or what it kept of a pipe. */
struct held_output {
    const char *name;
    int fd;
    int64_t start;
    int64_t skipped; /* bytes that were lost ahead of it */
};

enum { NO_LAUNCH = -1, START_UNKNOWN = -1 };

/* A file that is known only by its name. */
struct named_output {
    const char *name;
    bool is_glob;
    int64_t start;  /* or START_UNKNOWN: then only files that the job made are its own */
    int64_t launch; /* an index, or NO_LAUNCH */
};

struct mark_list {
    struct output_mark *items;
    size_t count;
};

/* One srun or mpirun. Nobody but the script learns an mpirun's exit code. */
struct job_launch {
    bool is_mpirun, has_ended;
    int64_t step; /* an mpirun's is that of its daemons */
    int64_t pid, exit_code, start_time, end_time, tasks;
    int64_t end_hung_after; /* an srun has its own, in place of the job's */
    const char *command, *nodes;
    struct mark_list at_start, at_end;
    struct mark_list while_running; /* the last that the watcher took of an mpirun */

    bool is_described; /* the members below are set */
    const char *mpi;   /* the interface that it offers to its tasks */
    const char *directory, *path, *library_path;
    struct text_list words, variables, limits; /* the last two as NAME=VALUE */

    const char *rank_facts; /* JSON, as the watcher last saw a rank */
};

/* When the job's output grew, as far as the watcher saw. */
struct growth {
    int64_t last, silent_from, silent_to;
};

struct job {
    struct pool pool; /* owns all text and lists */
    int socket;
    struct settings settings;

    enum coordinator coordinator;
    int64_t id;
    int64_t step; /* of a coordinating srun */
    int64_t array_job_id, array_task_id, node_count, slurm_version;
    const char *cgroups; /* the coordinator's, which the helper may have left */
    int64_t start_time, exit_code;
    enum level level;
    bool asked;         /* the job or one of its steps had the flag */
    bool is_traced;     /* likewise the level trace */
    bool in_allocation; /* an srun that did not make the job itself */
    bool reader_gone;   /* of the pipe that srun wrote to */
    pid_t watched;      /* in the watcher: the script or the srun; else 0 */
    int64_t deadline;
    int64_t end_hung_after, requeue_limit; /* each 0 or -1 for never */

    struct slurm_environment slurm;
    const char *home, *state_home, *logs, *no_color, *term, *modules;
    const char *search_path;    /* the PATH of the last failed step or mpirun, or else the job's own */
    struct text_list variables; /* NAME=VALUE: the whole environment at the start */
    struct text_list secrets;   /* likewise: those of the launchers' variables that may be secret */
    const char *directory, *script;

    /* Descriptors, which the job owns. protocol.h says what each is. */
    int screen, writer, notes, board, root, cwd, later, post;
    const char *post_name;

    struct {
        struct held_output *items;
        size_t count;
    } held;
    struct {
        struct named_output *items;
        size_t count;
    } named;
    struct {
        struct job_launch *items; /* in the order in which they were noted */
        size_t count;
    } launches;

    size_t notes_read;      /* in bytes */
    const char *rank_facts; /* JSON, of the last rank that the watcher saw of any launch */
    struct growth growth;
    int64_t limit_seconds;
    const char *finding; /* JSON, of the watcher's last probe */
    int64_t finding_time;
    bool alarm_raised;          /* the watcher has reported a hang */
    struct action_list endings; /* of deadlocked launches, by the watcher */
    const char *proof;          /* JSON, of the finding on which it ended the first */
};

/* One of which nothing is known. */
struct job *job_create(int socket);
void job_destroy(struct job *job);

/* Returns the new one, which is valid until the next is added. */
struct job_launch *job_add_launch(struct job *job);

/* The last launch that is known to have failed, or NULL. */
const struct job_launch *job_failed_launch(const struct job *job);

/* Whether the watcher has ended a launch of it. */
bool job_had_launch_ended(const struct job *job);

/* The name by which this process reaches what the job knows as `path`. The caller frees it. */
char *job_resolve(const struct job *job, const char *path);

/* The secret values in its variables, its script and its commands. The caller clears them. */
struct secrets job_secrets(const struct job *job);

/* Whether the site lets it be probed. */
bool job_may_be_probed(const struct job *job);

/* Whether a post, comment or probe may go out now: rate= limits those of jobs that did not ask. */
bool job_within_rate(const struct job *job);
