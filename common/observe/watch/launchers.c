/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/watch/launchers.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/observe/ranks/proc.h"

enum { MAX_TRACKED = 256, MAX_PIDS_TRIED = 1024 };

/* Any of the script's processes may yet become a launcher, by exec. */
struct launchers {
    pid_t session;
    pid_t newest, settled; /* the last id that was given out, now and one round ago */
    size_t count;
    struct {
        pid_t pid;
        enum launcher kind;
    } tracked[MAX_TRACKED];
};

struct launchers *launchers_create(pid_t script)
{
    struct launchers *launchers = xcalloc(1, sizeof *launchers);
    launchers->session = getsid(script);
    launchers->newest = launchers->settled = script - 1;
    return launchers;
}

void launchers_destroy(struct launchers *launchers)
{
    free(launchers);
}

static enum launcher kind_of(pid_t pid)
{
    char *executable = proc_link(pid, "exe");
    enum launcher kind = launcher_of(executable);
    free(executable);
    return kind;
}

/* Signal 0 sends nothing. It is refused for another user's process, and for a thread. */
static void consider(struct launchers *launchers, pid_t pid)
{
    if (launchers->count == MAX_TRACKED || getsid(pid) != launchers->session ||
        syscall(SYS_tgkill, pid, pid, 0) != 0)
        return;
    for (size_t i = 0; i < launchers->count; i++)
        if (launchers->tracked[i].pid == pid)
            return;
    struct proc_stat stat;
    if (!proc_stat(pid, pid, &stat) || kind_of(stat.parent) != LAUNCHER_NONE)
        return;
    launchers->tracked[launchers->count].pid = pid;
    launchers->tracked[launchers->count++].kind = LAUNCHER_NONE;
}

/* Each id is tried in two rounds, as it is given out a moment before its process exists. */
static void consider_new(struct launchers *launchers)
{
    struct span load = proc_read("/proc/loadavg");
    const char *last = load.at ? strrchr(load.at, ' ') : NULL;
    pid_t newest = last ? (pid_t)strtol(last, NULL, 10) : 0;
    proc_free(load);
    if (newest >= launchers->settled && newest - launchers->settled <= MAX_PIDS_TRIED) {
        for (pid_t pid = launchers->settled + 1; pid <= newest; pid++)
            consider(launchers, pid);
    } else {
        pid_t *pids = proc_list("/proc");
        for (const pid_t *pid = pids; *pid; pid++)
            consider(launchers, *pid);
        free(pids);
    }
    launchers->settled = launchers->newest;
    launchers->newest = newest;
}

/* In the middle of exec, a process has its new program but no arguments yet. */
static bool has_arguments(pid_t pid)
{
    struct span words = proc_read("/proc/%d/cmdline", (int)pid);
    proc_free(words);
    return words.length > 0;
}

pid_t launchers_next(struct launchers *launchers, enum launcher *kind)
{
    consider_new(launchers);
    for (size_t i = launchers->count; i-- > 0;) {
        pid_t pid = launchers->tracked[i].pid;
        if (getsid(pid) != launchers->session) {
            launchers->tracked[i] = launchers->tracked[--launchers->count];
        } else if ((*kind = kind_of(pid)) != launchers->tracked[i].kind && *kind != LAUNCHER_NONE &&
                   has_arguments(pid)) {
            launchers->tracked[i].kind = *kind;
            return pid;
        }
    }
    return 0;
}

bool launchers_include(const struct launchers *launchers, pid_t pid)
{
    return pid > 0 && getsid(pid) == launchers->session && kind_of(pid) != LAUNCHER_NONE;
}
