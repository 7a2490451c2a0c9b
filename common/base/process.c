/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/base/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/deadline.h"
#include "common/base/memory.h"

enum {
    DEFAULT_OUTPUT_LIMIT = 16 << 20,
    MESSAGE_LIMIT = 4096,
    KILL_PATIENCE_MS = 20,
};

/* What arrives on one pipe. Bytes past the limit are dropped. */
struct capture {
    int fd;
    size_t limit;
    size_t total;
    struct string_stream text;
};

static void capture_start(struct capture *capture, int fd, size_t limit)
{
    *capture = (struct capture){.fd = fd, .limit = limit};
    string_open(&capture->text);
}

static void capture_read(struct capture *capture)
{
    char buffer[65536];
    ssize_t got = read(capture->fd, buffer, sizeof buffer);
    if (got > 0) {
        size_t room = capture->total < capture->limit ? capture->limit - capture->total : 0;
        fwrite(buffer, 1, (size_t)got < room ? (size_t)got : room, capture->text.out);
        capture->total += (size_t)got;
    } else if (got == 0 || errno != EINTR) {
        close(capture->fd);
        capture->fd = -1;
    }
}

static char *capture_finish(struct capture *capture)
{
    if (capture->fd >= 0)
        close(capture->fd);
    return string_close(&capture->text);
}

/* Waits for the next bytes. False once every pipe has ended, or at the deadline. */
static bool capture_more(struct capture *captures, size_t count, int64_t deadline)
{
    struct pollfd *watched = xcalloc(count, sizeof *watched);
    bool more = false;
    for (size_t i = 0; i < count; i++) {
        watched[i] = (struct pollfd){.fd = captures[i].fd, .events = POLLIN};
        more |= captures[i].fd >= 0;
    }
    more = more && !deadline_passed(deadline);
    if (more && poll(watched, count, deadline_left(deadline)) > 0)
        for (size_t i = 0; i < count; i++)
            if (watched[i].revents)
                capture_read(&captures[i]);
    free(watched);
    return more;
}

/* Never blocks in waitpid: a child on a dead file system does not end even when it is killed. */
static bool reap(pid_t pid, int64_t deadline, int *status)
{
    for (useconds_t pause = 50; waitpid(pid, status, WNOHANG) == 0; pause += pause < 5000 ? pause : 0) {
        if (deadline_passed(deadline))
            return false;
        usleep(pause);
    }
    return true;
}

/* The exit code as a shell gives it, or -1 if the child had to be killed. */
static int await_or_kill(pid_t pid, int64_t deadline)
{
    int status = 0;
    if (reap(pid, deadline, &status))
        return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    kill(pid, SIGKILL);
    reap(pid, deadline_in(KILL_PATIENCE_MS), &status);
    return -1;
}

/* The open descriptors above stderr, ended by -1; the caller frees the list. */
static int *list_descriptors(void)
{
    size_t count = 0;
    int *list = array_grow(NULL, count, sizeof *list);
    DIR *entries = opendir("/proc/self/fd");
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        list[count] = (int)strtol(entry->d_name, NULL, 10);
        if (list[count] > STDERR_FILENO && list[count] != dirfd(entries))
            list = array_grow(list, ++count, sizeof *list);
    }
    if (entries)
        closedir(entries);
    list[count] = -1;
    return list;
}

static void close_inherited(posix_spawn_file_actions_t *actions)
{
    int *descriptors = list_descriptors();
    for (const int *fd = descriptors; *fd >= 0; fd++)
        if (fcntl(*fd, F_GETFD) == 0)
            posix_spawn_file_actions_addclose(actions, *fd);
    free(descriptors);
}

/* Returns 0 or an errno. */
static int spawn(const struct process_request *request, int out, int err, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    close_inherited(&actions);

    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);

    char *const *environment = request->environment ? (char *const *)request->environment : environ;
    int failure =
        posix_spawnp(pid, request->argv[0], &actions, &attributes, (char *const *)request->argv, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static char *describe_failure(const char *command, const struct process_result *result)
{
    if (result->exit_code < 0)
        return xasprintf("%s did not end in time", command);
    const char *said = result->messages + strspn(result->messages, " \n");
    if (!*said)
        return xasprintf("%s exited with code %d", command, result->exit_code);
    return xasprintf("%s: %.*s", command, (int)strcspn(said, "\n"), said);
}

bool process_run(const struct process_request *request, struct process_result *result)
{
    int64_t deadline = request->deadline ? request->deadline : DEADLINE_NONE;
    size_t limit = request->output_limit ? request->output_limit : DEFAULT_OUTPUT_LIMIT;
    int out[2] = {-1, -1};
    int err[2] = {-1, -1};
    pid_t pid = 0;
    bool piped = pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0;
    int failure = piped ? spawn(request, out[1], err[1], &pid) : errno;
    if (out[1] >= 0)
        close(out[1]);
    if (err[1] >= 0)
        close(err[1]);

    struct capture captures[2];
    capture_start(&captures[0], out[0], limit);
    capture_start(&captures[1], err[0], MESSAGE_LIMIT);
    while (captures[0].total <= limit && capture_more(captures, 2, deadline))
        continue;
    bool flooded = captures[0].total > limit;

    *result = (struct process_result){.exit_code = -1};
    if (pid > 0 && !failure)
        result->exit_code = await_or_kill(pid, flooded ? 0 : deadline);
    result->output = capture_finish(&captures[0]);
    result->length = captures[0].text.length;
    result->messages = capture_finish(&captures[1]);
    if (failure) {
        result->error = xasprintf("cannot run %s: %s", request->argv[0], strerror(failure));
    } else if (flooded) {
        result->exit_code = -1;
        result->error = xasprintf("%s printed more than %zu bytes", request->argv[0], limit);
    } else if (result->exit_code != 0) {
        result->error = describe_failure(request->argv[0], result);
    }
    return !result->error;
}

void process_result_clear(struct process_result *result)
{
    free(result->output);
    free(result->messages);
    free(result->error);
    *result = (struct process_result){0};
}

/* As fork, for a child that dies with its parent. Each gets its end of a pipe from the child, or -1. */
static pid_t fork_with_pipe(int *fd)
{
    int ends[2];
    *fd = -1;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    pid_t pid = fork();
    if (pid == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    else
        close(ends[1]);
    *fd = ends[pid == 0];
    return pid;
}

/* Returns the child, which writes the task's error to *fd, or -1. */
static pid_t start_task(const struct process_task *task, int *fd)
{
    pid_t pid = fork_with_pipe(fd);
    if (pid != 0)
        return pid;
    char *error = NULL;
    bool done = task->run(task->argument, &error);
    if (!done && error)
        dprintf(*fd, "%s", error);
    _exit(!done);
}

static char *task_error(int exit_code, const char *said)
{
    if (exit_code == 0)
        return NULL;
    if (*said)
        return xstrdup(said);
    if (exit_code > 128)
        return xasprintf("ended by signal %d", exit_code - 128);
    return xstrdup(exit_code < 0 ? "not done in time" : "failed");
}

void process_run_tasks(struct process_task *tasks, size_t count, int64_t deadline)
{
    pid_t *children = xcalloc(count, sizeof *children);
    struct capture *captures = xcalloc(count, sizeof *captures);
    for (size_t i = 0; i < count; i++) {
        int fd = -1;
        children[i] = start_task(&tasks[i], &fd);
        tasks[i].error = children[i] < 0 ? xasprintf("cannot start a process: %s", strerror(errno)) : NULL;
        capture_start(&captures[i], fd, MESSAGE_LIMIT);
    }
    while (capture_more(captures, count, deadline))
        continue;
    for (size_t i = 0; i < count; i++) {
        char *said = capture_finish(&captures[i]);
        if (children[i] > 0)
            tasks[i].error = task_error(await_or_kill(children[i], deadline), said);
        free(said);
    }
    free(captures);
    free(children);
}

int process_call(int (*function)(const void *argument), const void *argument, int64_t deadline)
{
    /* The pipe ends with the child, which spares the caller from polling for it. */
    int fd = -1;
    pid_t pid = fork_with_pipe(&fd);
    if (pid == 0)
        _exit(function(argument));
    while (pid > 0 && poll(&(struct pollfd){.fd = fd}, 1, deadline_left(deadline)) < 0)
        continue;
    if (fd >= 0)
        close(fd);
    return pid < 0 ? -1 : await_or_kill(pid, deadline);
}

bool process_detach(void)
{
    pid_t between = fork();
    if (between != 0) {
        if (between > 0)
            waitpid(between, NULL, 0);
        return false;
    }
    if (setsid() < 0 || fork() != 0)
        _exit(0);
    int null = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
    int *descriptors = list_descriptors();
    for (const int *fd = descriptors; *fd >= 0; fd++)
        close(*fd);
    free(descriptors);
    return true;
}

char *process_output(const char *const *argv, int64_t deadline, char **error)
{
    struct process_result result;
    bool answered = process_run(&(struct process_request){.argv = argv, .deadline = deadline}, &result);
    char *output = answered ? xstrdup(result.output) : NULL;
    if (!answered && error)
        *error = xstrdup(result.error);
    process_result_clear(&result);
    return output;
}
