/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "spank/helper.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/deadline.h"
#include "common/model/protocol.h"
#include "common/model/rate.h"
#include "common/slurm/cgroup.h"
#include "spank/plugin.h"

enum {
    KILL_PATIENCE_MS = 50,
    FIRST_PAUSE_NS = 50 * 1000,
    LONGEST_PAUSE_NS = 1000 * 1000,
    LISTENING_NS = 20 * 1000 * 1000,
    EXIT_SIGNALLED = 64,    /* plus the signal, from the first process of a namespace */
    EXIT_NOT_STARTED = 128, /* plus errno */
    HELPER_DONE = 'd',
    LINE_SIZE = 512,
    FAILURE_SIZE = 256,
};

static char helper_path[PATH_MAX];

/* The helper's whole environment. */
static struct {
    char *entries[4];
    char inherited[2][PATH_MAX + 32];
} environment;

void helper_prepare(void)
{
    static const char *const names[] = {"SLURM_CONF", "SLURM_CONF_SERVER"};
    snprintf(helper_path, sizeof helper_path, "%s", plugin.settings.helper);
    char **entry = environment.entries;
    *entry++ = "PATH=" MPIDIAG_SLURM_PREFIX "/bin:/usr/bin:/bin";
    for (size_t i = 0; i < 2; i++) {
        const char *value = getenv(names[i]);
        if (!value)
            continue;
        snprintf(environment.inherited[i], sizeof environment.inherited[i], "%s=%s", names[i], value);
        *entry++ = environment.inherited[i];
    }
    *entry = NULL;
}

bool helper_find_user(spank_t spank, struct identity *user)
{
    /*
     * If a helper that is stuck stayed in the step's cgroup, slurmstepd would complain into the job's output,
     * and might be stuck there too, with a lock that every step on the node needs.
     */
    cgroup_outside_jobs(span_of(plugin_cgroups()), user->cgroup, sizeof user->cgroup);
    return spank_get_item(spank, S_JOB_UID, &user->uid) == ESPANK_SUCCESS &&
           spank_get_item(spank, S_JOB_GID, &user->gid) == ESPANK_SUCCESS &&
           spank_get_item(spank, S_JOB_SUPPLEMENTARY_GIDS, &user->groups, &user->group_count) ==
               ESPANK_SUCCESS;
}

void helper_exec(const char *command, int socket)
{
    const char *const argv[] = {"mpidiag", command, PROTOCOL_VERSION, NULL};
    if (child_keep_only(socket))
        execve(helper_path, (char *const *)argv, environment.entries);
}

/* As fork, without the handlers that Slurm and libc run around it. */
static pid_t fork_bare(long flags)
{
    return (pid_t)syscall(SYS_clone, flags | SIGCHLD, 0L, 0L, 0L, 0L);
}

/* The first process of a namespace is deaf to most signals, so the helper is its child. Returns in that. */
static bool leave_first_process(int socket)
{
    pid_t helper = fork_bare(0);
    if (helper <= 0)
        return helper == 0;
    int status = 0;
    while (wait(&status) != helper)
        continue;

    /* This process cannot end while one of the helper's children is stuck in a file system. */
    if (status == 0)
        send(socket, &(char){HELPER_DONE}, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    _exit(WIFSIGNALED(status) ? EXIT_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status));
}

/*
 * What slurmstepd starts is in no job's cgroup, and its user may trace it. In a PID namespace, all that it
 * starts dies with it. A slurmd that runs in a container may be refused one.
 */
static pid_t start(const char *command, int socket, const struct identity *user)
{
    pid_t pid = user ? fork_bare(CLONE_NEWPID) : -1;
    bool in_namespace = pid >= 0;
    if (!in_namespace)
        pid = fork_bare(0);
    if (pid == 0) {
        if (child_become(user) && (!in_namespace || leave_first_process(socket)))
            helper_exec(command, socket);
        _exit(EXIT_NOT_STARTED + (errno & 127));
    }
    return pid;
}

/* Answers the helper's question about rate=. False once it has closed its end. */
static bool serve(int socket, bool *done)
{
    char question = 0;
    ssize_t got = recv(socket, &question, 1, MSG_DONTWAIT);
    *done = got > 0 && question == HELPER_DONE;
    if (got > 0 && question == PROTOCOL_ASK_RATE) {
        static bool answered;
        char answer = !answered && rate_take(plugin.settings.rate) ? PROTOCOL_YES : PROTOCOL_NO;
        answered = true;
        send(socket, &answer, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

enum outcome { ENDED, RUNNING, REAPED_ELSEWHERE };

/* Leaves the child unreaped, so that its id cannot be another process's when its group is killed. */
static enum outcome await(pid_t pid, int socket, int64_t deadline, siginfo_t *end)
{
    for (long pause = FIRST_PAUSE_NS;;) {
        *end = (siginfo_t){0};
        if (waitid(P_PID, (id_t)pid, end, WEXITED | WNOHANG | WNOWAIT) != 0 && errno != EINTR)
            return REAPED_ELSEWHERE;
        if (end->si_pid == pid)
            return ENDED;
        if (deadline_passed(deadline))
            return RUNNING;
        /* The socket closes as the helper ends, which cuts the wait short. Its exit follows in a moment. */
        pause += socket < 0 && pause < LONGEST_PAUSE_NS ? pause / 4 : 0;
        struct timespec timeout = {.tv_nsec = socket < 0 ? pause : LISTENING_NS};
        struct pollfd watched = {.fd = socket, .events = POLLIN};
        bool done = false;
        if (ppoll(&watched, 1, &timeout, NULL) > 0 && !serve(socket, &done))
            socket = -1;
        if (done) {
            *end = (siginfo_t){.si_code = CLD_EXITED};
            return ENDED;
        }
    }
}

/* Waits for a child, and then ends it and all that it started. */
static enum outcome supervise(pid_t pid, int socket, int64_t deadline, siginfo_t *end)
{
    enum outcome outcome = await(pid, socket, deadline, end);
    if (outcome == REAPED_ELSEWHERE)
        return outcome;
    kill(pid, SIGKILL);
    kill(-pid, SIGKILL);
    siginfo_t killed;
    await(pid, -1, deadline_in(KILL_PATIENCE_MS), &killed);
    waitpid(pid, NULL, WNOHANG);
    return outcome;
}

/* False if all went well. */
static bool describe_failure(enum outcome outcome, const siginfo_t *end, char *text, size_t size)
{
    if (outcome == RUNNING)
        snprintf(text, size, "did not finish in time, and was stopped");
    else if (outcome == REAPED_ELSEWHERE || (end->si_code == CLD_EXITED && end->si_status == 0))
        return false;
    else if (end->si_code != CLD_EXITED)
        snprintf(text, size, "was ended by signal %d (%s)", end->si_status, strsignal(end->si_status));
    else if (end->si_status > EXIT_SIGNALLED && end->si_status <= EXIT_SIGNALLED + SIGSYS)
        snprintf(text, size, "was ended by signal %d (%s)", end->si_status - EXIT_SIGNALLED,
                 strsignal(end->si_status - EXIT_SIGNALLED));
    else if (end->si_status > EXIT_NOT_STARTED)
        snprintf(text, size, "could not be started: %s", strerror(end->si_status - EXIT_NOT_STARTED));
    else
        snprintf(text, size, "exited with code %d; it may not match this plugin", end->si_status);
    return true;
}

/* Our stderr is the job's. A child writes to it, since root must not and the write may never return. */
static void tell_user(const char *line, const struct identity *user, int64_t deadline)
{
    size_t length = strlen(line);
    pid_t pid = fork();
    if (pid == 0)
        _exit(!child_become(user) || write(STDERR_FILENO, line, length) < 0);
    siginfo_t end;
    if (pid > 0)
        supervise(pid, -1, deadline - KILL_PATIENCE_MS, &end);
}

/* False, with why in `failure` and in the system log, unless it ran to its end. */
static bool run(const char *command, const struct handover *handover, const struct identity *user,
                int64_t deadline, char failure[FAILURE_SIZE])
{
    siginfo_t end;
    pid_t pid = start(command, handover->theirs, user);
    if (pid < 0) {
        snprintf(failure, FAILURE_SIZE, "could not be started: %s", strerror(errno));
    } else {
        close(handover->theirs);
        enum outcome outcome = supervise(pid, handover->ours, deadline, &end);
        if (!describe_failure(outcome, &end, failure, FAILURE_SIZE))
            return true;
    }
    plugin_syslog("job=%u failure: %s %s", handover->job, helper_path, failure);
    return false;
}

void helper_run(const char *command, const struct handover *handover, const struct identity *user,
                int64_t budget_ms)
{
    int64_t deadline = deadline_in(budget_ms - CLEAN_UP_MS);
    char failure[FAILURE_SIZE];
    handover_job(handover, -1, deadline);
    run(command, handover, user, deadline, failure);
}

void helper_finish(const struct handover *handover, const struct identity *user, int exit_code,
                   bool got_sigkill)
{
    if (plugin_switched_off())
        return;
    bool killed = exit_code == 128 + SIGTERM || got_sigkill;
    int64_t deadline = deadline_in(killed ? KILLED_BUDGET_MS : END_BUDGET_MS);
    handover_job(handover, exit_code, deadline - CLEAN_UP_MS);
    char failure[FAILURE_SIZE];
    if (run("finish", handover, user, deadline - CLEAN_UP_MS, failure))
        return;

    /* What exited 0 keeps its output as it is. */
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "mpidiag: no diagnosis of job %u: %.200s %s\n", handover->job, helper_path,
             failure);
    if (plugin.asked && !plugin.settings.record_only && exit_code != 0)
        tell_user(line, user, deadline);
}
