/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/probe.h"

#include <inttypes.h>
#include <poll.h>

#include "common/base/deadline.h"
#include "common/observe/hang/look.h"
#include "common/observe/hang/merge.h"
#include "common/slurm/srun.h"

enum { OUTPUT_LIMIT = 96 << 20, MAX_WORDS = 10, WIND_UP_MS = 3000, SHORT_LOOK_PATIENCE_MS = 60000 };

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void run_probes(const struct probe_request *request, bool none_waits_for_files,
                       struct process_result *result)
{
    /* A probe that runs out of time still says what it has, and that has to arrive. */
    int64_t left = deadline_left(request->deadline), give_up_ms = left - least(left / 4, WIND_UP_MS);
    struct pool texts = {0};
    const char *words[MAX_WORDS] = {0}, **word = words;
    *word++ = request->helper ? request->helper : pool_keep(&texts, realpath("/proc/self/exe", NULL));
    *word++ = "probe";
    *word++ = pool_keep(&texts, xasprintf("--job=%" PRId64, request->job));
    *word++ = pool_keep(&texts, xasprintf("--window=%" PRId64, request->window_ms));
    *word++ = pool_keep(&texts, xasprintf("--give-up=%" PRId64, give_up_ms + 1));
    if (request->step >= 0)
        *word++ = pool_keep(&texts, xasprintf("--step=%" PRId64, request->step));
    if (none_waits_for_files)
        *word++ = "--files";
    if (request->may_stop)
        *word = "--stop";
    srun_on_each_node(&(struct srun_request){.job = request->job,
                                             .node_count = request->node_count,
                                             .with_gpus = !request->window_ms,
                                             .command = words,
                                             .deadline = request->deadline,
                                             .output_limit = OUTPUT_LIMIT},
                      result);
    pool_clear(&texts);
}

/* NULL with *error set if no node answered. */
static struct merge *gather(const struct probe_request *request, bool none_waits_for_files, char **error)
{
    struct process_result result;
    run_probes(request, none_waits_for_files, &result);
    struct merge *merge = merge_create();
    if (!merge_add_printed(merge, (struct span){result.output, result.length})) {
        *error = xstrdup(result.error ? result.error : "no node answered");
        merge_destroy(merge);
        merge = NULL;
    }
    process_result_clear(&result);
    return merge;
}

/* Programs on a cluster's file system take two steps, unless *may_read_files says that the first was taken.
 */
static struct probe_finding *look(const struct probe_request *request, int64_t quiet_ms, bool *may_read_files,
                                  char **error)
{
    struct merge *merge = gather(request, *may_read_files, error);
    if (merge && !*may_read_files && merge_shows_files_can_be_read(merge)) {
        *may_read_files = true;
        merge_destroy(merge);
        merge = gather(request, true, error);
    }
    if (!merge)
        return NULL;
    struct probe_finding *finding =
        merge_conclude(merge, request->node_count, request->nodes, quiet_ms / 1000);
    merge_destroy(merge);
    return finding;
}

struct probe_finding *probe_job(const struct probe_request *request, char **error)
{
    return look(request, request->window_ms, &(bool){false}, error);
}

struct probe_finding *probe_job_sparingly(const struct probe_request *request, char **error)
{
    struct probe_request next = *request;
    next.window_ms = LOOK_SHORTEST_MS;
    next.deadline = least(request->deadline, deadline_in(SHORT_LOOK_PATIENCE_MS));
    int64_t start = deadline_in(0);
    bool may_read_files = false;
    struct probe_finding *finding = look(&next, 0, &may_read_files, error);
    if (!finding || finding->hang != HANG_SUSPECTED)
        return finding;

    /* The recorder knows how long the ranks have been quiet already. The second look needs as long as the
     * first. */
    int64_t quiet_ms = finding->verdict == PROBE_RECORDED ? finding->waits->quiet_seconds * 1000 : 0;
    int64_t room = deadline_left(request->deadline) - (deadline_in(0) - start) - WIND_UP_MS;
    int64_t more_ms = least(room, request->window_ms - quiet_ms);
    if (more_ms <= (finding->verdict == PROBE_RECORDED ? 0 : LOOK_SHORTEST_MS))
        return finding;
    /* srun ends a step that it cannot start on all nodes, so a silent one is only asked once more. */
    if (finding->verdict == PROBE_RECORDED)
        poll(NULL, 0, (int)more_ms);
    else if (finding->verdict != PROBE_SILENT_NODE)
        next.window_ms = more_ms;
    next.deadline = request->deadline;
    probe_finding_destroy(finding);
    return look(&next, quiet_ms + more_ms, &may_read_files, error);
}

struct probe_finding *probe_this_node(int64_t job, const char *cgroups, int64_t deadline)
{
    struct node_report *report =
        look_at_node(&(struct look){.job = job, .step = -1, .cgroups = cgroups, .deadline = deadline});
    struct merge *merge = merge_create();
    merge_add(merge, report);
    struct probe_finding *finding = merge_conclude(merge, 0, NULL, 0);
    merge_destroy(merge);
    report_destroy(report);
    return finding;
}
