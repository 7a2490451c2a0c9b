/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "spank/plugin.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <syslog.h>
#include <unistd.h>

#include "spank/proc_text.h"

struct plugin plugin;

static const char *bad_word;
static const char *bad_word_problem;

void plugin_load(int word_count, char **words)
{
    plugin = (struct plugin){.settings = settings_defaults(), .words = words, .word_count = word_count};
    bad_word = NULL;
    for (int i = 0; i < word_count; i++) {
        const char *problem = settings_apply(&plugin.settings, words[i]);
        if (problem && !bad_word) {
            bad_word = words[i];
            bad_word_problem = problem;
        }
    }
}

bool plugin_switched_off(void)
{
    return access(plugin.settings.off_file, F_OK) == 0;
}

bool plugin_admits(spank_t spank, uint32_t uid)
{
    return settings_admit(&plugin.settings, job_getenv(spank, "SLURM_JOB_PARTITION"), uid) &&
           !plugin_switched_off();
}

void plugin_log_bad_word(void)
{
    if (!bad_word)
        return;
    slurm_error("mpidiag: plugstack.conf: %s: %s", bad_word, bad_word_problem);
    plugin_syslog("plugstack.conf: %s: %s", bad_word, bad_word_problem);
}

void plugin_syslog(const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char line[600];
    snprintf(line, sizeof line, "<%d>mpidiag[%d]: %s", LOG_DAEMON | LOG_ERR, (int)getpid(), text);

    /* syslog(3) would wait for a stalled logger, and its settings belong to Slurm. */
    static const struct sockaddr_un logger = {.sun_family = AF_UNIX, .sun_path = _PATH_LOG};
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return;
    sendto(fd, line, strlen(line), MSG_NOSIGNAL, (const struct sockaddr *)&logger, sizeof logger);
    close(fd);
}

uint32_t job_id_in_environment(void)
{
    const char *id = getenv("SLURM_JOB_ID");
    return id ? (uint32_t)strtoul(id, NULL, 10) : 0;
}

char *const *job_environment(spank_t spank)
{
    static char *const none[] = {NULL};
    char **entries = NULL;
    if (spank_context() == S_CTX_REMOTE)
        spank_get_item(spank, S_JOB_ENV, &entries);
    else
        entries = environ;
    return entries ? entries : none;
}

const char *job_getenv(spank_t spank, const char *name)
{
    size_t length = strlen(name);
    for (char *const *entries = job_environment(spank); *entries; entries++)
        if (strncmp(*entries, name, length) == 0 && (*entries)[length] == '=')
            return *entries + length + 1;
    return NULL;
}

void job_setenv(spank_t spank, const char *name, const char *value)
{
    bool remote = spank_context() == S_CTX_REMOTE;
    if (remote && value)
        spank_setenv(spank, name, value, true);
    else if (remote)
        spank_unsetenv(spank, name);
    else if (value)
        setenv(name, value, true);
    else
        unsetenv(name);
}

const char *plugin_cgroups(void)
{
    static char text[4096];
    proc_text("/proc/self/cgroup", text, sizeof text);
    return text;
}
