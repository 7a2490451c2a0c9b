/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/watch/growth.h"

#include <time.h>
#include <unistd.h>

#include "common/model/notes.h"
#include "common/model/protocol.h"
#include "common/observe/ranks/proc.h"

enum { MAX_FILES = 32, LEAST_SILENCE_SECONDS = 5 };

/* srun and the steps, each by its own clock, may tell of the end this much sooner than the batch step. */
enum { ENDING_SECONDS = 5 };

struct followed_file {
    pid_t pid;
    int fd;
    struct output_mark mark;
};

struct growth_watch {
    const struct job *job;
    struct followed_file files[MAX_FILES];
    size_t count;
    int64_t written_by_srun;
    uint64_t times_grown;
    int64_t bytes;
    struct growth growth;
    int64_t noted_at; /* where in the notes, or -1 */
};

/* There is one such note, of a fixed length. */
static void save(struct growth_watch *watch)
{
    struct note note;
    note_start(&note, "growth");
    note_add_number(&note, "last", watch->growth.last);
    note_add_number(&note, "silent_from", watch->growth.silent_from);
    note_add_number(&note, "silent_to", watch->growth.silent_to);
    if (watch->noted_at < 0)
        watch->noted_at = note_save(&note, watch->job, PROTOCOL_MAX_NOTES);
    else
        note_overwrite(&note, watch->job, watch->noted_at);
}

/* What srun writes to a pipe or a terminal shows only in its own count. */
static int64_t count_written_by_srun(const struct job *job)
{
    if (job->coordinator != COORDINATOR_SRUN)
        return 0;
    struct span io = proc_read("/proc/%d/io", (int)job->watched);
    int64_t written = span_number(proc_line(io, "wchar"));
    proc_free(io);
    return written;
}

struct growth_watch *growth_watch_create(const struct job *job)
{
    struct growth_watch *watch = xcalloc(1, sizeof *watch);
    int64_t now = time(NULL);
    *watch = (struct growth_watch){
        .job = job, .written_by_srun = count_written_by_srun(job), .growth = {now, now, now}, .noted_at = -1};
    for (size_t i = 0; i < job->held.count; i++)
        growth_watch_add(watch, getpid(), job->held.items[i].fd);
    save(watch);
    return watch;
}

void growth_watch_destroy(struct growth_watch *watch)
{
    free(watch);
}

void growth_watch_add(struct growth_watch *watch, pid_t pid, int fd)
{
    struct followed_file file = {.pid = pid, .fd = fd};
    if (watch->count == MAX_FILES || !output_mark_take(pid, fd, &file.mark))
        return;
    for (size_t i = 0; i < watch->count; i++)
        if (output_marks_share_file(watch->files[i].mark, file.mark))
            return;
    watch->files[watch->count++] = file;
}

uint64_t growth_watch_poll(struct growth_watch *watch)
{
    int64_t written = count_written_by_srun(watch->job);
    bool grew = written != watch->written_by_srun;
    watch->written_by_srun = written;
    for (size_t i = watch->count; i-- > 0;) {
        struct followed_file *file = &watch->files[i];
        struct output_mark before = file->mark;
        if (!output_mark_take(file->pid, file->fd, &file->mark) ||
            !output_marks_share_file(before, file->mark)) {
            *file = watch->files[--watch->count];
            continue;
        }
        grew |= file->mark.offset != before.offset;
        if (file->mark.offset > before.offset)
            watch->bytes += file->mark.offset - before.offset;
    }
    int64_t now = time(NULL);
    if (grew && now != watch->growth.last) {
        if (now - watch->growth.last >= LEAST_SILENCE_SECONDS)
            watch->growth = (struct growth){.silent_from = watch->growth.last, .silent_to = now};
        watch->growth.last = now;
        save(watch);
    }
    return watch->times_grown += grew;
}

int64_t growth_watch_bytes(const struct growth_watch *watch)
{
    return watch->bytes;
}

int64_t growth_last_before(struct growth seen, int64_t end)
{
    if (seen.silent_to >= end - ENDING_SECONDS)
        return seen.silent_from;
    return seen.last < end ? seen.last : end;
}
