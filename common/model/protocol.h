/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * What the plugin and its helper say to each other. Needs libc alone: the plugin uses it too.
 *
 * The plugin runs `mpidiag COMMAND PROTOCOL_VERSION` with a sequenced-packet socket as PROTOCOL_FD, on which
 * its messages are already queued. A message is a kind and then KEY=VALUE fields, each ending in NUL, and may
 * carry one descriptor. Readers skip kinds and keys that they do not know; any other change needs a new
 * version, since jobs that started before an upgrade end with the new helper.
 *
 *   settings       the words of plugstack.conf
 *   job            id step level asked traced start_time deadline slurm_version; end_hung, in seconds, and
 *                  requeue, how often, each 0 for never; where known, node_count exit_code
 *                  array_job_id array_task_id. The step is a number, "batch" or "salloc". cgroups: at a
 *                  batch step's end, its /proc/self/cgroup
 *   environment    those of the job's variables that the helper acts on
 *   variables      a memfd with all of them, each ending in NUL
 *   directory      path: where the job started
 *   script         text: the start of the batch script, or salloc's command line
 *   output         name start skipped; a descriptor to read
 *   writer         the descriptor by which the job writes to such a file
 *   screen         a descriptor for the report
 *   notes, board   descriptors of the job's notes, and of the recorder's board
 *   root, cwd      the task's directories, if it has a mount namespace of its own
 *   in_allocation  no fields: the job was there before this srun
 *   reader_gone    no fields: the pipe that srun wrote to was closed
 *   watch          pid: of the script or the srun; only the watcher gets it
 *   later          a socket. If the helper sends "post" on it, with a memfd that holds the webhook's body,
 *                  the plugin runs `mpidiag post` on its other end once Slurm has recorded the job's end
 *
 * The notes are a memfd that a job's launchers and its watcher append messages to, each followed by one more
 * NUL. An srun goes by its step and pid, an mpirun by its pid; each "mark" is one of output_mark.h.
 *
 *   step     an srun starts: asked traced end_hung time command nodes mark; it ends: exit_code time
 *            mark search_path
 *   mpirun   it was seen: time command mark; step is that of its daemons. With "running" or
 *            "ended", the marks are later ones
 *   launch   launcher tasks directory PATH LD_LIBRARY_PATH limit.*; mpi, the interface that it offers;
 *            a word for each of its command's, a variable for each that bears on MPI, and each secret
 *   file     start, and a path or a glob: output that nobody holds open for us
 *   ranks    json: the facts of a living rank
 *   growth   last: when the output last grew; silent_from silent_to: the last silence before that
 *   limit    seconds: the job's time limit
 *   finding  time; json, what a probe found, unless all was well; alarm, if that was reported
 *   ending   a deadlocked launch is about to be ended: time step reason saved_seconds; json, the proof.
 *            With "failed", it was not ended; that takes back a note of the same time
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>

#define PROTOCOL_VERSION "1"

enum {
    PROTOCOL_FD = 3,
    PROTOCOL_MAX_MESSAGE = 32 * 1024,
    PROTOCOL_MAX_NOTES = 8 * 1024 * 1024,
    PROTOCOL_MAX_VARIABLES = 1024 * 1024,
    PROTOCOL_MAX_COMMAND = 1024,
};

/* As the start of a file: it is appended to, and nobody saw how long it was. */
#define PROTOCOL_START_UNKNOWN "unknown"

/* Single bytes: the helper asks whether rate= allows one more delivery, and the plugin answers. */
enum { PROTOCOL_ASK_RATE = 'r', PROTOCOL_YES = 'y', PROTOCOL_NO = 'n' };

/* All work at a job's end. The plugin keeps the last part for itself, to stop a helper that is late. */
enum { END_BUDGET_MS = 5000, KILLED_BUDGET_MS = 2000, CLEAN_UP_MS = 250 };

/* Whether the process may write a file of this size: past its limit it would die of SIGXFSZ. */
static inline bool file_size_allowed(size_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

/* Queues one message without waiting. `fd` goes along unless it is -1. */
static inline bool protocol_send(int socket, const char *message, size_t length, int fd)
{
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof fd)];
    } control = {.space = {0}};
    struct iovec body = {(void *)message, length};
    struct msghdr packet = {.msg_iov = &body, .msg_iovlen = 1};
    if (fd >= 0) {
        control.header.cmsg_len = CMSG_LEN(sizeof fd);
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
        packet.msg_control = &control;
        packet.msg_controllen = sizeof control;
    }
    return sendmsg(socket, &packet, MSG_DONTWAIT | MSG_NOSIGNAL) >= 0;
}
