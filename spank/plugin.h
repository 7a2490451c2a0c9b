/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What every context needs: the site's settings, the flag, and the job's variables. */
#pragma once

#include <slurm/spank.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/model/settings.h"

struct plugin {
    struct settings settings;
    char **words; /* of plugstack.conf; Slurm keeps them until after the last hook */
    int word_count;

    /* flags.h sets these, from the job's flags and the site's defaults. */
    enum level level;
    bool asked;              /* a flag has turned mpidiag on */
    bool traced;             /* the ranks get the call recorder */
    uint32_t end_hung_after; /* in seconds; 0 for never */
    uint32_t requeue_limit;
};

extern struct plugin plugin;

void plugin_load(int word_count, char **words);

bool plugin_switched_off(void);

/* Whether the site's off switch and filters leave this job to the plugin. */
bool plugin_admits(spank_t spank, uint32_t uid);

/* Names the first bad word of plugstack.conf, if any, in a daemon's log or on a command's stderr. */
void plugin_log_bad_word(void);

/* One line for the administrator, in the system log. It never blocks. */
void plugin_syslog(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* In srun and salloc: the job that this process's environment names, or 0. */
uint32_t job_id_in_environment(void);

/* All of the job's variables in slurmstepd, the process's own elsewhere. Never NULL. */
char *const *job_environment(spank_t spank);

/* The job's environment in slurmstepd, the process's own elsewhere. A NULL value unsets. */
const char *job_getenv(spank_t spank, const char *name);
void job_setenv(spank_t spank, const char *name, const char *value);

/* The text of /proc/self/cgroup, or an empty one. It is valid until the next call. */
const char *plugin_cgroups(void);
