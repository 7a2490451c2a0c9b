/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/finish/observed.h"

#include <signal.h>
#include <time.h>

#include "common/base/deadline.h"

enum { FRESH_SECONDS = 600, EXIT_OF_TIMEOUT = 124, SHARE_OF_TIME = 4 };

static struct probe_finding *load_finding(const char *text)
{
    json_t *saved = text ? json_loads(text, 0, NULL) : NULL;
    struct probe_finding *finding = probe_finding_from_json(saved);
    json_decref(saved);
    return finding;
}

/* A hang counts for a job that something had to end; where the ranks were, only at the time limit. */
struct probe_finding *observed_last_finding(const struct job *job, enum slurm_state state)
{
    if (job->proof)
        return load_finding(job->proof);
    struct probe_finding *finding = load_finding(job->finding);
    if (!finding)
        return NULL;
    bool was_ended = slurm_state_is_killed(state) || job->exit_code == EXIT_OF_TIMEOUT ||
                     job->exit_code == 128 + SIGKILL || job->exit_code == 128 + SIGTERM;
    bool is_fresh = time(NULL) - job->finding_time < FRESH_SECONDS;
    if (finding->hang != HANG_NONE ? was_ended : is_fresh && state == STATE_TIMEOUT)
        return finding;
    probe_finding_destroy(finding);
    return NULL;
}

/* Slurm starts no step in a job that was killed, and none is needed to look at this node. */
void observed_add_nodes(const struct job *job, enum slurm_state state, struct facts *facts)
{
    struct probe_request request = {.job = job->id,
                                    .step = -1,
                                    .node_count = job->slurm.node_count,
                                    .helper = job->settings.helper,
                                    .deadline = deadline_in(deadline_left(job->deadline) / SHARE_OF_TIME)};
    bool is_on_a_node = job->coordinator == COORDINATOR_BATCH;
    if (is_on_a_node) {
        slurm_environment_adopt(&job->slurm);
        struct probe_finding *own = probe_this_node(job->id, job->cgroups, request.deadline);
        for (size_t i = 0; i < own->facts.count; i++)
            facts_offer(facts, own->facts.items[i].name, span_of(own->facts.items[i].value));
        probe_finding_destroy(own);
    }
    if (request.node_count < (is_on_a_node ? 2 : 1) || job->coordinator == COORDINATOR_SALLOC ||
        slurm_state_is_killed(state) || !job_may_be_probed(job) || !job_within_rate(job))
        return;
    char *error = NULL;
    struct probe_finding *all = probe_job(&request, &error);
    facts_merge(facts, all ? &all->facts : NULL);
    probe_finding_destroy(all);
    free(error);
}
