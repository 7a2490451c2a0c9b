/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "spank/child.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/model/protocol.h"

/* The helper is outside the job's memory limit. */
#define DATA_LIMIT ((rlim_t)1 << 30)

static void reset_signals(void)
{
    /* Ignoring a signal first discards it if it is pending. */
    for (int number = 1; number < NSIG; number++) {
        sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static void write_zero(const char *path)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    (void)!write(fd, "0", 1);
    close(fd);
}

/* By system call: libc's wrappers signal the other threads, and are not safe after a fork. */
static bool change_user(const struct identity *user)
{
    if (geteuid() != 0)
        return getuid() == user->uid && geteuid() == user->uid;
    return syscall(SYS_setgroups, user->group_count, user->groups) == 0 &&
           syscall(SYS_setresgid, user->gid, user->gid, user->gid) == 0 &&
           syscall(SYS_setresuid, user->uid, user->uid, user->uid) == 0 && getuid() == user->uid &&
           geteuid() == user->uid && getgid() == user->gid && getegid() == user->gid;
}

bool child_become(const struct identity *user)
{
    setsid();
    reset_signals();
    /* slurmstepd is out of the OOM killer's reach, and a user's process must not be. */
    write_zero("/proc/self/oom_score_adj");
    if (user && *user->cgroup)
        write_zero(user->cgroup);
    umask(S_IRWXG | S_IRWXO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_DATA, &(struct rlimit){DATA_LIMIT, DATA_LIMIT});
    if (chdir("/") != 0 || (user && !change_user(user)))
        return false;
    /* The child still has a copy of slurmstepd's memory. Only exec makes it the user's to look at. */
    return prctl(PR_SET_DUMPABLE, 0L, 0L, 0L, 0L) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0;
}

/* -1 for "." and "..". */
static int descriptor_named(const char *name)
{
    int fd = 0;
    for (; *name >= '0' && *name <= '9'; name++)
        fd = fd * 10 + (*name - '0');
    return *name ? -1 : fd;
}

/* Linux 4.18 has no close_range, and readdir allocates. */
static bool close_from(int first)
{
    int list = open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (list < 0)
        return false;
    _Alignas(struct dirent64) char entries[4096];
    long length = 0;
    while ((length = syscall(SYS_getdents64, list, entries, sizeof entries)) > 0) {
        for (long at = 0; at < length;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            int fd = descriptor_named(entry->d_name);
            if (fd >= first && fd != list)
                close(fd);
            at += entry->d_reclen;
        }
    }
    close(list);
    return length == 0;
}

bool child_keep_only(int socket)
{
    if (dup2(socket, PROTOCOL_FD) < 0 || fcntl(PROTOCOL_FD, F_SETFD, 0) < 0)
        return false;
    int null = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (dup2(null, fd) < 0)
            return false;
    return close_from(PROTOCOL_FD + 1);
}
