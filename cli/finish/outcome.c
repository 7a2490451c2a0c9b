/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/finish/outcome.h"

#include <signal.h>

#include "common/base/deadline.h"
#include "common/classify/scan/finder.h"
#include "common/observe/watch/growth.h"
#include "common/slurm/controller.h"

enum { TAIL_BYTES = 1 << 20, BLOCK_BYTES = 32 * 1024, SEARCHED_OUTPUTS = 8, CONTROLLER_PATIENCE_MS = 500 };

static bool ask_controller(const struct job *job, struct slurm_job *found)
{
    char *error = NULL;
    struct slurm_job_id id = {job->id, job->slurm.array_job_id, job->slurm.array_task_id};
    bool answered = slurm_job_query(id, deadline_in(CONTROLLER_PATIENCE_MS), found, &error);
    free(error);
    return answered;
}

/* Every healthy job waits for this. It saves the memory for the whole tail, and several searches of it. */
static bool may_tell_of_ending(const struct output *output)
{
    if (output->end - output->start <= BLOCK_BYTES)
        return true;
    struct pool pool = {0};
    struct phrases signs = {0};
    for (const char *const *sign = slurm_ending_signs; *sign; sign++)
        LIST_ADD(&pool, signs, ((struct phrase){.text = *sign, .exact_case = true}));
    struct finder *finder = finder_create(pool_keep(&pool, index_create(NULL, signs.items, signs.count)));
    bool found = false;
    for (int64_t end = output->end; !found && end > output->start && output->end - end < TAIL_BYTES;
         end -= BLOCK_BYTES) {
        struct span block = output_read_before(output, end, BLOCK_BYTES + PHRASE_MAX);
        found = finder_search(finder, block).count > 0;
        free((char *)block.at);
    }
    finder_destroy(finder);
    pool_clear(&pool);
    return found;
}

struct slurm_ending outcome_of_job(const struct job *job, const struct outputs *outputs)
{
    struct slurm_ending ending = {.job = job->id, .step = job->step};

    /* Newer releases of srun kill the step when a reader such as head has had enough. */
    if (job->reader_gone && (job->exit_code == 128 + SIGKILL || job->exit_code == 128 + SIGPIPE)) {
        ending.state = STATE_CANCELLED;
        return ending;
    }
    for (size_t i = 0; i < outputs->count && i < SEARCHED_OUTPUTS; i++) {
        /* Slurm's lines are at the end of a file that holds data, too. */
        struct output whole = outputs->items[i];
        whole.is_binary = false;
        if (!may_tell_of_ending(&whole))
            continue;
        struct span tail = output_read_before(&whole, whole.end, TAIL_BYTES);
        slurm_ending_read(&ending, tail);
        free((char *)tail.at);
    }
    if (!ending.weight)
        ending.state = slurm_state_of_exit_code(job->exit_code);
    struct slurm_job found = {0};
    if (ending.state == STATE_UNKNOWN && job->asked && ask_controller(job, &found))
        ending.state = slurm_job_final_state(&found);
    slurm_job_clear(&found);
    return ending;
}

/* Slurm's own last lines have changed the time of the file that they went to. -1 if it is not known. */
static int64_t last_growth(const struct job *job, const struct output *output, int64_t end)
{
    struct span tail = output_read_before(output, output->end, TAIL_BYTES / 16);
    bool has_slurms_lines = slurm_has_cancel_line(tail, job->id);
    free((char *)tail.at);
    if (!output->path || has_slurms_lines)
        return growth_last_before(job->growth, end);
    return output->end > output->start ? output->modified : job->start_time;
}

void outcome_add_times(const struct job *job, const struct outputs *outputs,
                       const struct slurm_ending *ending, struct facts *facts)
{
    struct slurm_job found = {0};
    if (ending->state == STATE_TIMEOUT && !facts_get(facts, "job.time_limit_seconds") &&
        job_within_rate(job) && ask_controller(job, &found) && found.limit_seconds > 0)
        facts_printf(facts, "job.time_limit_seconds", "%" PRId64, found.limit_seconds);
    slurm_job_clear(&found);

    int64_t end = ending->time >= job->start_time && ending->time <= time(NULL) ? ending->time : time(NULL);
    int64_t latest = -1;
    for (size_t i = 0; i < outputs->count; i++) {
        int64_t grew = last_growth(job, &outputs->items[i], end);
        if (grew < 0 || outputs->items[i].is_shared)
            return;
        latest = grew > latest ? grew : latest;
    }
    if (latest >= 0)
        facts_printf(facts, "output.silent_seconds", "%" PRId64, latest < end ? end - latest : 0);
}
