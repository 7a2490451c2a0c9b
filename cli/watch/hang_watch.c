/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/watch/hang_watch.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/watch/flood_watch.h"
#include "cli/watch/hang_check.h"
#include "common/base/deadline.h"
#include "common/model/notes.h"
#include "common/model/protocol.h"
#include "common/observe/watch/schedule.h"

enum {
    SECOND = 1000,
    FIRST_QUESTION_MS = 15 * SECOND, /* a job that ends sooner costs the controller nothing */
    RETRY_MS = 10 * SECOND,
    MOST_DOUBLINGS = 6,
    PATIENCE_MS = 10 * SECOND,
    PROBE_PATIENCE_MS = 60 * SECOND,
    MOST_BETWEEN_CHECKS_MS = 60 * SECOND,
    CHECKS_IN_A_SILENCE = 8,
    LAST_CHANCE = 9, /* seconds before the limit */
    NEAR_LIMIT_WINDOW = 120,
};

struct hang_watch {
    struct job *job;
    struct growth_watch *growth;
    struct flood_watch flood;
    int64_t next_question, next_check, next_doubt;
    unsigned unanswered;

    uint64_t times_grown;
    int64_t quiet_since; /* the last output, or the last look */
    unsigned calm_looks;
    bool hangs, alarm_raised;

    int64_t looked_for_limit; /* the limit before which the ranks have been looked at */
    enum check_outcome near_limit;
    bool grew_near_limit, had_last_chance;
};

struct hang_watch *hang_watch_create(struct job *job, struct growth_watch *growth)
{
    struct hang_watch *watch = xcalloc(1, sizeof *watch);
    *watch = (struct hang_watch){.job = job,
                                 .growth = growth,
                                 .flood = flood_watch_start(job, growth),
                                 .next_question = deadline_in(FIRST_QUESTION_MS),
                                 .next_check = job->settings.hang_after ? deadline_in(SECOND) : DEADLINE_NONE,
                                 .quiet_since = deadline_in(0)};
    return watch;
}

void hang_watch_destroy(struct hang_watch *watch)
{
    free(watch);
}

/* Since the last call. */
static bool has_grown(struct hang_watch *watch)
{
    uint64_t before = watch->times_grown;
    watch->times_grown = growth_watch_poll(watch->growth);
    bool grew = watch->times_grown != before;
    if (grew) {
        watch->quiet_since = deadline_in(0);
        watch->calm_looks = 0;
        watch->grew_near_limit = true;
    }
    return grew;
}

static bool may_probe(const struct hang_watch *watch)
{
    return job_may_be_probed(watch->job) && access(watch->job->settings.off_file, F_OK) != 0;
}

static bool ask(struct hang_watch *watch, struct allocation *allocation)
{
    char *error = NULL, *id = xasprintf("%" PRId64, watch->job->id);
    bool running = allocation_query(id, deadline_in(PATIENCE_MS), allocation, &error) && allocation->running;
    free(id);
    free(error);
    if (running && allocation->limit != watch->job->limit_seconds) {
        struct note note;
        note_start(&note, "limit");
        note_add_number(&note, "seconds", allocation->limit);
        note_save(&note, watch->job, PROTOCOL_MAX_NOTES);
    }
    return running;
}

static enum check_outcome look(struct hang_watch *watch, struct hang_check check)
{
    check.job = watch->job;
    enum check_outcome outcome = job_within_rate(watch->job) ? hang_check_run(&check) : CHECK_NOTHING_SEEN;
    watch->hangs = outcome == CHECK_HANG;
    watch->alarm_raised |= watch->hangs && check.raise_alarm;
    watch->quiet_since = deadline_in(0);
    return outcome;
}

/* It must be over before the look at the time limit is due. */
static void look_at_silence(struct hang_watch *watch)
{
    struct allocation allocation = {0};
    if (ask(watch, &allocation)) {
        int64_t window_ms = schedule_window(watch->job->settings.hang_after) * SECOND;
        int64_t room_ms =
            allocation.limit < 0 ? INT32_MAX : (allocation.left - schedule_lead(allocation.limit)) * SECOND;
        if (room_ms > window_ms)
            look(watch, (struct hang_check){.allocation = &allocation,
                                            .window_ms = window_ms,
                                            .deadline = deadline_in(window_ms + PROBE_PATIENCE_MS),
                                            .raise_alarm = !watch->alarm_raised});
    }
    allocation_clear(&allocation);
    watch->quiet_since = deadline_in(0);
    watch->calm_looks++;
}

/* New output puts a hang in doubt, but it may only be a monitor's, or Slurm's word that it is ending the job.
 */
static bool needs_a_look(struct hang_watch *watch, int64_t hang_after)
{
    if (has_grown(watch) && watch->hangs && deadline_passed(watch->next_doubt)) {
        watch->next_doubt = deadline_in(schedule_patience(hang_after, 1) * SECOND);
        return true;
    }
    return deadline_passed(watch->quiet_since + schedule_patience(hang_after, watch->calm_looks) * SECOND);
}

static void check_output(struct hang_watch *watch)
{
    int64_t hang_after = watch->job->settings.hang_after, pause = hang_after * SECOND / CHECKS_IN_A_SILENCE;
    if (!may_probe(watch))
        watch->quiet_since = deadline_in(0);
    else if (needs_a_look(watch, hang_after))
        look_at_silence(watch);
    else
        flood_watch_poll(&watch->flood);
    watch->next_check = deadline_in(pause < MOST_BETWEEN_CHECKS_MS ? pause : MOST_BETWEEN_CHECKS_MS);
}

static void look_near_limit(struct hang_watch *watch, const struct allocation *allocation, bool may_stop)
{
    watch->near_limit =
        look(watch, (struct hang_check){.allocation = allocation,
                                        .window_ms = NEAR_LIMIT_WINDOW * SECOND,
                                        .deadline = deadline_in((allocation->left - 1) * SECOND),
                                        .may_stop = may_stop,
                                        .near_limit = true});
}

/* A ptrace stop is only for a job that has fallen silent and that Slurm is about to kill. */
static void take_last_chance(struct hang_watch *watch, const struct allocation *allocation)
{
    watch->had_last_chance = true;
    bool may_stop = watch->near_limit == CHECK_NEEDS_STOP && !has_grown(watch) && !watch->grew_near_limit &&
                    allocation_ends_at_limit(allocation, deadline_in(2 * SECOND));
    if (may_stop || watch->near_limit == CHECK_NOTHING_SEEN)
        look_near_limit(watch, allocation, may_stop);
}

/* Returns when to ask again. */
static int64_t heed_limit(struct hang_watch *watch, const struct allocation *allocation)
{
    int64_t end = deadline_in(allocation->left * SECOND);
    bool is_near = allocation->limit >= 0 && allocation->left > 2 &&
                   allocation->left <= schedule_lead(allocation->limit);
    if (is_near && watch->looked_for_limit != allocation->limit) {
        watch->looked_for_limit = allocation->limit;
        watch->had_last_chance = false;
        has_grown(watch);
        watch->grew_near_limit = false;
        look_near_limit(watch, allocation, false);
    } else if (is_near && allocation->left <= LAST_CHANCE && !watch->had_last_chance) {
        take_last_chance(watch, allocation);
    }
    if (is_near && watch->near_limit >= CHECK_NEEDS_STOP && !watch->had_last_chance)
        return end - LAST_CHANCE * SECOND;
    return deadline_in(schedule_next_question(allocation->limit, allocation->left) * SECOND);
}

int64_t hang_watch_poll(struct hang_watch *watch)
{
    /* A step with the flag may yet start, and with it the job counts as having asked. */
    if (!job_may_be_probed(watch->job)) {
        watch->quiet_since = deadline_in(0);
        return DEADLINE_NONE;
    }
    if (deadline_passed(watch->next_question)) {
        struct allocation allocation = {0};
        bool allowed = may_probe(watch), is_known = allowed && ask(watch, &allocation);
        /* A controller that does not answer must not be asked again and again by every job. */
        watch->unanswered =
            allowed && !is_known ? watch->unanswered + (watch->unanswered < MOST_DOUBLINGS) : 0;
        watch->next_question =
            is_known ? heed_limit(watch, &allocation) : deadline_in(RETRY_MS << watch->unanswered);
        allocation_clear(&allocation);
    }
    if (deadline_passed(watch->next_check))
        check_output(watch);
    return watch->next_check < watch->next_question ? watch->next_check : watch->next_question;
}
