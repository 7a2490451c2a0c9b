/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "spank/handover.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <slurm/slurm.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "common/model/output_mark.h"
#include "spank/message.h"
#include "spank/plugin.h"
#include "spank/streams.h"

static const char *const passed_variables[] = {
    "HOME",
    "XDG_STATE_HOME",
    "MPIDIAG_LOGS",
    "NO_COLOR",
    "TERM",
    "LOADEDMODULES",
    "SLURM_CLUSTER_NAME",
    "SLURM_JOB_USER",
    "SLURM_JOB_NAME",
    "SLURM_JOB_PARTITION",
    "SLURM_JOB_NUM_NODES",
    "SLURM_NTASKS",
    "SLURM_JOB_ID_HET_GROUP_0",
    "SLURM_HET_SIZE",
    "SLURM_ARRAY_JOB_ID",
    "SLURM_ARRAY_TASK_ID",
    "SLURM_RESTART_COUNT",
    "SLURM_OPEN_MODE",
    "SLURM_NODELIST",
    "SLURM_ARRAY_TASK_COUNT",
    "SLURM_MEM_PER_NODE",
    "SLURM_MEM_PER_CPU",
    "SLURM_MEM_PER_GPU",
    "SLURM_JOB_START_TIME",
    "SLURM_JOB_END_TIME",
    "SLURM_JOB_GPUS",
    "PATH",
    NULL,
};

static int64_t item_or_unknown(spank_t spank, spank_item_t item)
{
    uint32_t value = 0;
    return spank_get_item(spank, item, &value) == ESPANK_SUCCESS && value != NO_VAL ? (int64_t)value : -1;
}

bool handover_open(struct handover *handover, spank_t spank)
{
    *handover = (struct handover){
        .start_time = time(NULL),
        .node_count = item_or_unknown(spank, S_JOB_NNODES),
        .array_job = item_or_unknown(spank, S_JOB_ARRAY_ID),
        .array_task = item_or_unknown(spank, S_JOB_ARRAY_TASK_ID),
    };
    spank_get_item(spank, S_JOB_ID, &handover->job);
    spank_get_item(spank, S_JOB_STEPID, &handover->step);

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        plugin_syslog("job=%u failure: cannot make a socket: %s", handover->job, strerror(errno));
        return false;
    }
    handover->ours = ends[0];
    handover->theirs = ends[1];
    return true;
}

/* For the record, and so that the values of secret ones can be kept out of all that is stored or sent. */
static void hand_over_variables(const struct handover *handover, spank_t spank)
{
    enum { AT_ONCE = 256 };
    int fd = memfd_create("mpidiag-variables", MFD_CLOEXEC);
    if (fd < 0)
        return;
    size_t size = 0;
    for (char *const *entry = job_environment(spank); *entry;) {
        struct iovec parts[AT_ONCE];
        int count = 0;
        for (; *entry && count < AT_ONCE; entry++) {
            parts[count] = (struct iovec){*entry, strlen(*entry) + 1};
            size += parts[count++].iov_len;
        }
        if (!file_size_allowed(size) || writev(fd, parts, count) < 0)
            break;
    }
    handover_descriptor(handover, "variables", fd);
    close(fd);
}

void handover_describe(const struct handover *handover, spank_t spank)
{
    struct message message;
    message_start(&message, "settings");
    for (int i = 0; i < plugin.word_count; i++)
        message_add_word(&message, plugin.words[i]);
    message_send(&message, handover->ours, -1);

    message_start(&message, "environment");
    for (const char *const *name = passed_variables; *name; name++)
        message_add(&message, *name, job_getenv(spank, *name));
    message_send(&message, handover->ours, -1);
    hand_over_variables(handover, spank);
}

void handover_job(const struct handover *handover, int exit_code, int64_t deadline)
{
    struct message message;
    message_start(&message, "job");
    message_add_number(&message, "id", handover->job);
    if (handover->step == SLURM_BATCH_SCRIPT)
        message_add(&message, "step", "batch");
    else if (handover->step == HANDOVER_SALLOC)
        message_add(&message, "step", "salloc");
    else
        message_add_number(&message, "step", handover->step);
    message_add(&message, "level", level_name(plugin.level));
    message_add_number(&message, "asked", plugin.asked);
    message_add_number(&message, "traced", plugin.traced);
    message_add_number(&message, "end_hung", plugin.end_hung_after);
    message_add_number(&message, "requeue", plugin.requeue_limit);
    message_add_number(&message, "start_time", handover->start_time);
    message_add_number(&message, "deadline", deadline);
    message_add_number(&message, "slurm_version", SLURM_VERSION_NUMBER);
    message_add_number(&message, "node_count", handover->node_count);
    if (handover->step == SLURM_BATCH_SCRIPT && exit_code >= 0)
        message_add(&message, "cgroups", plugin_cgroups());
    if (exit_code >= 0)
        message_add_number(&message, "exit_code", exit_code);
    if (handover->array_job > 0 && handover->array_task >= 0) {
        message_add_number(&message, "array_job_id", handover->array_job);
        message_add_number(&message, "array_task_id", handover->array_task);
    }
    message_send(&message, handover->ours, -1);
}

void handover_directory(const struct handover *handover)
{
    char path[PATH_MAX];
    struct message message;
    message_start(&message, "directory");
    message_add(&message, "path", getcwd(path, sizeof path));
    message_send(&message, handover->ours, -1);
}

void handover_script(const struct handover *handover, const char *text)
{
    struct message message;
    message_start(&message, "script");
    message_add(&message, "text", text);
    message_send(&message, handover->ours, -1);
}

void handover_screen(const struct handover *handover)
{
    handover_descriptor(handover, "screen", STDERR_FILENO);
    struct output_mark mark;
    if (output_mark_take(getpid(), STDOUT_FILENO, &mark))
        handover_descriptor(handover, "writer", STDOUT_FILENO);
}

void handover_flag(const struct handover *handover, const char *kind)
{
    struct message message;
    message_start(&message, kind);
    message_send(&message, handover->ours, -1);
}

void handover_descriptor(const struct handover *handover, const char *kind, int fd)
{
    struct message message;
    message_start(&message, kind);
    if (fd >= 0)
        message_send(&message, handover->ours, fd);
}

void handover_output(const struct handover *handover, const char *name, int fd, int64_t start,
                     int64_t skipped)
{
    if (fd < 0)
        return;
    struct message message;
    message_start(&message, "output");
    message_add(&message, "name", name);
    message_add_number(&message, "start", start);
    message_add_number(&message, "skipped", skipped);
    message_send(&message, handover->ours, fd);
    close(fd);
}

void handover_output_files(const struct handover *handover)
{
    struct stream streams[2];
    for (size_t i = 0, count = streams_list(streams); i < count; i++)
        if (streams[i].kind == STREAM_FILE)
            handover_output(handover, streams[i].name,
                            open(streams[i].link, O_RDONLY | O_NONBLOCK | O_CLOEXEC), streams[i].position, 0);
}
