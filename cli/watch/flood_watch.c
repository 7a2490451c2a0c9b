/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/watch/flood_watch.h"

#include <time.h>

#include "cli/finish/examine.h"
#include "cli/watch/hang_check.h"
#include "common/base/deadline.h"
#include "common/base/process.h"
#include "common/model/notes.h"
#include "common/model/protocol.h"
#include "common/observe/watch/schedule.h"

enum {
    LEAST_BYTES = 256 * 1024,
    LONGEST_FIRST_PAUSE = 60,
    READING_MS = 10000,
    PATIENCE_MS = 60000,
    EXIT_OF_FLOOD = 16,
};

static int64_t time_of_next_check(const struct flood_watch *watch)
{
    int64_t hang_after = watch->job->settings.hang_after;
    int64_t first_pause = hang_after < LONGEST_FIRST_PAUSE ? hang_after : LONGEST_FIRST_PAUSE;
    return deadline_in(schedule_patience(first_pause, watch->calm_checks) * 1000);
}

struct flood_watch flood_watch_start(struct job *job, const struct growth_watch *growth)
{
    struct flood_watch watch = {.job = job, .growth = growth};
    watch.next_check = time_of_next_check(&watch);
    return watch;
}

static void raise_alarm(struct job *job)
{
    struct note note;
    note_start(&note, "finding");
    note_add_number(&note, "time", time(NULL));
    note_add_number(&note, "alarm", 1);
    note_save(&note, job, PROTOCOL_MAX_NOTES);
    struct probe_finding *nothing_probed = probe_finding_create();
    hang_raise_alarm(job, nothing_probed);
    probe_finding_destroy(nothing_probed);
}

/* In a child, so that the watcher stays small. A job may get over one burst, so only the second is told. */
static int read_output(const void *argument)
{
    const struct flood_watch *watch = argument;
    watch->job->deadline = deadline_in(READING_MS);
    if (!examine_for_flood(watch->job))
        return 0;
    if (watch->floods)
        raise_alarm(watch->job);
    return EXIT_OF_FLOOD;
}

void flood_watch_poll(struct flood_watch *watch)
{
    if (!deadline_passed(watch->next_check))
        return;
    int64_t bytes = growth_watch_bytes(watch->growth);
    bool is_much = bytes - watch->bytes >= LEAST_BYTES;
    bool floods = is_much && process_call(read_output, watch, deadline_in(PATIENCE_MS)) == EXIT_OF_FLOOD;
    bool is_told = floods && watch->floods;
    watch->bytes = bytes;
    watch->floods = floods;
    watch->calm_checks = floods ? 0 : watch->calm_checks + is_much;
    watch->next_check = is_told ? DEADLINE_NONE : time_of_next_check(watch);
}
