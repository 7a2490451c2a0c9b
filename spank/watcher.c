/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "spank/watcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/deadline.h"
#include "spank/helper.h"
#include "spank/message.h"
#include "spank/proc_text.h"

enum { STOP_PATIENCE_MS = 100, STOP_POLL_US = 100 };

/* The kernel then kills this process and all that it starts, whatever they are doing and however the job
 * ends. */
static bool die_with_peer(int socket)
{
    return fcntl(socket, F_SETSIG, SIGKILL) == 0 && fcntl(socket, F_SETOWN, -getpid()) == 0 &&
           fcntl(socket, F_SETFL, O_ASYNC) == 0;
}

void watcher_start(const struct handover *handover, spank_t spank, int notes)
{
    if (notes < 0 || handover->theirs < 0 || getuid() != geteuid())
        return;
    handover_describe(handover, spank);
    handover_job(handover, -1, 0);
    handover_directory(handover);
    handover_output_files(handover);
    handover_descriptor(handover, "notes", notes);
    struct message message;
    message_start(&message, "watch");
    message_add_number(&message, "pid", getpid());
    message_send(&message, handover->ours, -1);

    pid_t between = fork();
    if (between == 0) {
        pid_t watcher = fork();
        if (watcher == 0 && child_become(NULL) && die_with_peer(handover->theirs))
            helper_exec("watch", handover->theirs);
        /* Our end sends no signals. Its owner only tells the process that stops the watcher who that is. */
        if (watcher > 0)
            fcntl(handover->ours, F_SETOWN, watcher);
        _exit(0);
    }
    while (between > 0 && waitpid(between, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* By "status", since "stat" waits for a process that is stuck in exec, and Linux 4.18 has no pidfd. */
static bool is_running(pid_t pid)
{
    char path[32], status[256];
    snprintf(path, sizeof path, "/proc/%d/status", (int)pid);
    return proc_text(path, status, sizeof status) && !strstr(status, "\nState:\tZ");
}

/* Slurm sleeps for a second if it finds a process left in the step, which a dying one still is after its
 * socket has closed. */
void watcher_stop(struct handover *handover)
{
    if (handover->theirs < 0)
        return;
    pid_t watcher = fcntl(handover->ours, F_GETOWN);
    close(handover->theirs);
    shutdown(handover->ours, SHUT_WR);
    for (int64_t deadline = deadline_in(STOP_PATIENCE_MS); is_running(watcher) && !deadline_passed(deadline);)
        usleep(STOP_POLL_US);
    close(handover->ours);
    handover->ours = handover->theirs = -1;
}
