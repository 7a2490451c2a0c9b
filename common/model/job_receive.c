/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/model/job_receive.h"

#include <unistd.h>

#include "common/model/fields.h"
#include "common/model/job_notes.h"
#include "common/model/protocol.h"

static void take_settings(struct job *job, struct span message)
{
    for (const char *word = message.at; (word = fields_next(message, word));)
        settings_apply(&job->settings, word);
}

static void take_description(struct job *job, struct span message)
{
    struct span step = span_of(fields_text(message, "step"));
    job->coordinator = COORDINATOR_SRUN;
    if (span_equals(step, span_of("batch")))
        job->coordinator = COORDINATOR_BATCH;
    else if (span_equals(step, span_of("salloc")))
        job->coordinator = COORDINATOR_SALLOC;
    job->step = span_number(step);
    job->id = fields_number(message, "id");
    job->array_job_id = fields_number(message, "array_job_id");
    job->array_task_id = fields_number(message, "array_task_id");
    job->node_count = fields_number(message, "node_count");
    job->slurm_version = fields_number(message, "slurm_version");
    job->cgroups = fields_text(message, "cgroups");
    job->start_time = fields_number(message, "start_time");
    job->exit_code = fields_number(message, "exit_code");
    job->deadline = fields_number(message, "deadline");
    job->asked |= fields_number(message, "asked") == 1;
    const char *level = fields_text(message, "level");
    level_parse(level ? level : "", &job->level);
    job->is_traced |= fields_number(message, "traced") == 1;
    job->end_hung_after = fields_number(message, "end_hung");
    job->requeue_limit = fields_number(message, "requeue");
}

static void take_environment(struct job *job, struct span message)
{
    for (const char *entry = message.at; (entry = fields_next(message, entry));)
        slurm_environment_take(&job->slurm, entry);
    job->home = fields_text(message, "HOME");
    job->state_home = fields_text(message, "XDG_STATE_HOME");
    job->logs = fields_text(message, "MPIDIAG_LOGS");
    job->no_color = fields_text(message, "NO_COLOR");
    job->term = fields_text(message, "TERM");
    job->modules = fields_text(message, "LOADEDMODULES");
    job->search_path = fields_text(message, "PATH");
}

static void read_variables(struct job *job, int fd)
{
    char *entries = pool_keep(&job->pool, xcalloc(PROTOCOL_MAX_VARIABLES + 1, 1));
    ssize_t length = pread(fd, entries, PROTOCOL_MAX_VARIABLES, 0);
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(entries + at) + 1)
        LIST_ADD(&job->pool, job->variables, entries + at);
}

/* Returns whether the job now owns `fd`. */
static bool take_descriptor(struct job *job, struct span message, int fd)
{
    const struct {
        const char *kind;
        int *place;
    } kept[] = {{"screen", &job->screen}, {"writer", &job->writer}, {"notes", &job->notes},
                {"board", &job->board},   {"root", &job->root},     {"cwd", &job->cwd},
                {"later", &job->later},   {"post", &job->post}};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        if (fields_are(message, kept[i].kind) && *kept[i].place < 0) {
            *kept[i].place = fd;
            return true;
        }
    }
    if (fields_are(message, "variables"))
        read_variables(job, fd);
    struct held_output output = {fields_text(message, "name"), fd, fields_number(message, "start"),
                                 fields_number(message, "skipped")};
    if (!fields_are(message, "output") || !output.name)
        return false;
    LIST_ADD(&job->pool, job->held, output);
    return true;
}

static void take_message(struct job *job, struct span message)
{
    if (fields_are(message, "settings")) {
        take_settings(job, message);
    } else if (fields_are(message, "job")) {
        take_description(job, message);
    } else if (fields_are(message, "environment")) {
        take_environment(job, message);
    } else if (fields_are(message, "directory")) {
        job->directory = fields_text(message, "path");
    } else if (fields_are(message, "script")) {
        job->script = fields_text(message, "text");
    } else if (fields_are(message, "watch")) {
        job->watched = (pid_t)fields_number(message, "pid");
    } else if (fields_are(message, "post")) {
        job->post_name = fields_text(message, "name");
        job->asked |= fields_number(message, "asked") == 1;
    } else if (fields_are(message, "in_allocation")) {
        job->in_allocation = true;
    } else if (fields_are(message, "reader_gone")) {
        job->reader_gone = true;
    } else {
        job_take_note(job, message);
    }
}

static bool receive_message(struct job *job)
{
    int fd = -1;
    char text[PROTOCOL_MAX_MESSAGE];
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof fd)];
    struct iovec body = {text, sizeof text};
    struct msghdr packet = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    ssize_t length = recvmsg(job->socket, &packet, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    if (length <= 0)
        return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&packet);
    if (header && header->cmsg_type == SCM_RIGHTS)
        memcpy(&fd, CMSG_DATA(header), sizeof fd);

    char *copy = pool_keep(&job->pool, xcalloc((size_t)length + 1, 1));
    struct span message = {memcpy(copy, text, (size_t)length), (size_t)length};
    take_message(job, message);
    if (fd >= 0 && !take_descriptor(job, message, fd))
        close(fd);
    return true;
}

struct job *job_receive(int socket, char **error)
{
    struct job *job = job_create(socket);
    while (receive_message(job))
        continue;
    job_read_notes(job);
    if (job->id >= 0 && job->deadline >= 0)
        return job;
    *error = xstrdup("no job was handed over; only the Slurm plugin runs this command");
    job_destroy(job);
    return NULL;
}
