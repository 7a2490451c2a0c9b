/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * Most jobs end well, so the work comes in three stages, and each is reached only if the one before leaves
 * a doubt: the exit codes, a glance at the end of each mpirun's output, and the full reading.
 */
#include "cli/finish/examine.h"

#include <syslog.h>

#include "cli/finish/guesses.h"
#include "cli/finish/observed.h"
#include "cli/finish/outcome.h"
#include "cli/finish/program.h"
#include "cli/finish/sharing.h"
#include "cli/finish/traced.h"
#include "common/base/deadline.h"
#include "common/classify/classify.h"
#include "common/model/job_describe.h"
#include "common/model/protocol.h"

enum {
    GLANCE_BYTES = 1 << 20,
    TAIL_BYTES = 256 * 1024,
    GLANCE_FILES = 8,
    GLANCE_PATIENCE_MS = 500,
    MAX_NAMED_FILES = 400, /* each is open twice, and 1024 is a common limit */
    PROGRAM_PATIENCE_MS = 200,
};

enum depth { DEPTH_TAIL, DEPTH_GLANCE, DEPTH_FULL };

/* What is gathered for the classifier. */
struct findings {
    const struct job *job;
    struct ruleset *rules;
    struct pool pool;
    struct outputs *outputs;
    struct slurm_ending ending;
    struct slurm_step_list accounted;
    struct facts facts;
    struct stack_group_list stacks;
};

static struct findings start_findings(const struct job *job)
{
    struct findings findings = {.job = job};
    job_add_facts(job, &findings.facts);
    return findings;
}

static void clear_findings(struct findings *findings)
{
    if (findings->rules)
        ruleset_destroy(findings->rules);
    outputs_destroy(findings->outputs);
    facts_clear(&findings->facts);
    pool_clear(&findings->pool);
}

static void open_outputs(struct findings *findings, size_t named_limit, const struct rankset *failing)
{
    outputs_destroy(findings->outputs);
    findings->outputs = outputs_open(findings->job, named_limit, failing);
}

static bool has_launch_in_doubt(const struct job *job)
{
    for (size_t i = 0; i < job->launches.count; i++)
        if (job->launches.items[i].exit_code != 0)
            return true;
    return false;
}

/* Any amount of output may follow an mpirun's last lines. */
static int64_t start_of_glance(const struct job *job, const struct output *output)
{
    int64_t start = output->end - GLANCE_BYTES;
    for (size_t i = 0; i < job->launches.count; i++) {
        const struct job_launch *launch = &job->launches.items[i];
        if (launch->exit_code == 0)
            continue;
        int64_t began = launch->start_time < 0 ? 0 : output_find_mark(output, launch->at_start);
        int64_t last_lines = output_find_mark(output, launch->while_running) - GLANCE_BYTES;
        int64_t wanted = last_lines > began ? last_lines : began;
        if (wanted >= 0 && wanted < start)
            start = wanted;
    }
    return start > output->start ? start : output->start;
}

static struct inputs *choose_inputs(const struct findings *findings, enum depth depth)
{
    struct inputs *inputs = inputs_create();
    for (size_t i = 0; i < findings->outputs->count; i++) {
        const struct output *output = &findings->outputs->items[i];
        if (output->is_binary || output->start >= output->end || (depth != DEPTH_FULL && output->is_shared))
            continue;
        int64_t start = depth == DEPTH_GLANCE ? start_of_glance(findings->job, output) : output->start;
        if (depth == DEPTH_TAIL && output->end - start > TAIL_BYTES)
            start = output->end - TAIL_BYTES;
        int fd = fcntl(output->fd, F_DUPFD_CLOEXEC, 0);
        if (fd >= 0)
            inputs_add_range(inputs, fd, output->name, (uint64_t)start, (uint64_t)output->end);
    }
    return inputs;
}

static bool rests_on_shared_output(const struct verdict *verdict, const struct outputs *outputs)
{
    for (size_t i = 0; verdict->evidence.count && i < outputs->count; i++)
        if (outputs->items[i].is_shared &&
            span_equals(span_of(outputs->items[i].name), span_of(verdict->evidence.items[0].source)))
            return true;
    return false;
}

static void add_endings(const struct job *job, struct diagnosis *diagnosis)
{
    for (size_t i = 0; i < job->endings.count; i++) {
        struct action ending = job->endings.items[i];
        ending.reason = pool_text(&diagnosis->pool, ending.reason);
        ending.step = pool_text(&diagnosis->pool, ending.step);
        LIST_ADD(&diagnosis->pool, diagnosis->actions, ending);
    }
}

static struct examination read_outputs(struct findings *findings, enum depth depth)
{
    const struct job *job = findings->job;
    if (!findings->rules)
        findings->rules = ruleset_load(job->settings.config);
    struct pool kept = {0};
    struct job_summary summary = job_describe(job, findings->ending.state, &findings->pool);
    struct launch_list launches = launches_list(job, findings->outputs, findings->ending.state,
                                                findings->accounted, &findings->facts, &kept);
    int64_t patience = depth == DEPTH_FULL ? deadline_left(job->deadline) / 2 : GLANCE_PATIENCE_MS;
    struct classify_request request = {.inputs = choose_inputs(findings, depth),
                                       .rules = findings->rules,
                                       .scan.deadline = deadline_in(patience),
                                       .job = &summary,
                                       .facts = &findings->facts,
                                       .stacks = findings->stacks,
                                       .launches = launches.items,
                                       .launch_count = launches.count,
                                       .script = job->coordinator == COORDINATOR_BATCH ? job->script : NULL,
                                       .directory = pool_keep(&findings->pool, job_resolve(job, ".")),
                                       .search_path = job->search_path};
    struct diagnosis *diagnosis = classify(&request);
    inputs_destroy(request.inputs);
    for (size_t i = 0; i < kept.count; i++)
        pool_keep(&diagnosis->pool, kept.blocks[i]);
    free(kept.blocks);

    for (size_t i = diagnosis->steps.count ? launches.count : 0; i < launches.count; i++)
        LIST_ADD(&diagnosis->pool, diagnosis->steps, launches.items[i].step);
    outputs_describe(findings->outputs, diagnosis);
    add_endings(job, diagnosis);

    /* Slurm's own verdicts name the job; any other line there may be another job's. */
    if (!slurm_state_is_killed(findings->ending.state) &&
        rests_on_shared_output(&diagnosis->verdict, findings->outputs))
        diagnosis->verdict.confidence = CONFIDENCE_POSSIBLE;
    return (struct examination){.diagnosis = diagnosis, .launches = launches};
}

/* Where there are more files than can be opened, the first reading tells whose are wanted. */
static struct examination read_fully(struct findings *findings)
{
    struct examination examination = read_outputs(findings, DEPTH_FULL);
    struct rankset failing = {0};
    rankset_add_list(&failing, span_of(examination.diagnosis->verdict.ranks));
    if (findings->outputs->unopened && rankset_count(&failing) &&
        deadline_left(findings->job->deadline) > KILLED_BUDGET_MS / 2) {
        examination_clear(&examination);
        open_outputs(findings, MAX_NAMED_FILES, &failing);
        sharing_narrow(findings->job, findings->outputs);
        examination = read_outputs(findings, DEPTH_FULL);
    }
    rankset_clear(&failing);
    if (diagnosis_is_failure(examination.diagnosis) && ruleset_problem(findings->rules, 0))
        syslog(LOG_ERR, "failure: a rule file was skipped: %s", ruleset_problem(findings->rules, 0));
    return examination;
}

/* Whatever its output says is about something else: an old log, or an error that it handled. */
static void declare_healthy(struct diagnosis *diagnosis)
{
    static const char words[] = "no sign of a failure";
    if (diagnosis->verdict.category == CATEGORY_NONE)
        return;
    diagnosis->verdict = (struct verdict){
        .category = CATEGORY_NONE, .title = words, .confidence = CONFIDENCE_LIKELY, .summary = words};
    diagnosis->consequences.count = diagnosis->stacks.count = 0;
}

/* For a job that completed, with no step that failed. False if an mpirun in it seems to have. */
static bool confirm_success(struct findings *findings, struct examination *examination)
{
    const struct job *job = findings->job;
    bool in_doubt = has_launch_in_doubt(job);
    if (!in_doubt && !job->asked && !job->alarm_raised)
        return true;
    sharing_narrow(job, findings->outputs);
    if (job->asked)
        program_add_facts(job, &findings->facts, deadline_in(PROGRAM_PATIENCE_MS));
    *examination = read_outputs(findings, DEPTH_GLANCE);
    if (in_doubt && diagnosis_is_failure(examination->diagnosis)) {
        examination_clear(examination);
        return false;
    }
    declare_healthy(examination->diagnosis);
    return true;
}

static struct examination explain_failure(struct job *job, struct findings *findings,
                                          const struct last_calls *last_calls)
{
    enum slurm_state state = findings->ending.state;
    guess_outputs(job);
    open_outputs(findings, MAX_NAMED_FILES, NULL);
    sharing_narrow(job, findings->outputs);
    program_add_facts(job, &findings->facts, deadline_in(deadline_left(job->deadline) / 8));
    outcome_add_times(job, findings->outputs, &findings->ending, &findings->facts);

    struct probe_finding *finding = observed_last_finding(job, state);
    if (finding) {
        facts_merge(&findings->facts, &finding->facts);
        findings->stacks = finding->stacks;
    }
    observed_add_nodes(job, state, &findings->facts);
    findings->accounted = launches_ask_accounting(job, findings->outputs, &findings->pool);
    last_calls_add_facts(last_calls, &findings->facts);
    struct examination examination = read_fully(findings);
    last_calls_attach(last_calls, examination.diagnosis);
    probe_finding_add_waits(finding, examination.diagnosis);
    probe_finding_destroy(finding);
    return examination;
}

struct examination examine_job(struct job *job)
{
    struct examination examination = {0};
    int64_t killed_deadline = deadline_in(KILLED_BUDGET_MS - CLEAN_UP_MS);
    bool has_failed_step = job_failed_launch(job) != NULL;

    /* Under salloc, an srun that failed has made its own report. */
    if (job->coordinator == COORDINATOR_SALLOC && has_failed_step)
        return examination;
    bool exited_well = job->exit_code == 0 && !has_failed_step && !job_had_launch_ended(job);
    if (exited_well || job->coordinator == COORDINATOR_SALLOC)
        guess_unseen_mpirun(job);

    struct findings findings = start_findings(job);
    open_outputs(&findings, GLANCE_FILES, NULL);
    findings.ending = outcome_of_job(job, findings.outputs);
    if (slurm_state_is_killed(findings.ending.state) && killed_deadline < job->deadline)
        job->deadline = killed_deadline;
    struct last_calls *last_calls = traced_collect(job);
    if (!exited_well || findings.ending.state != STATE_COMPLETED || !confirm_success(&findings, &examination))
        examination = explain_failure(job, &findings, last_calls);
    last_calls_destroy(last_calls);
    examination.outputs = findings.outputs;
    findings.outputs = NULL;
    clear_findings(&findings);
    return examination;
}

struct examination examine_running_job(const struct job *job, const struct probe_finding *finding)
{
    struct findings findings = start_findings(job);
    findings.ending.state = STATE_RUNNING;
    facts_merge(&findings.facts, &finding->facts);
    findings.stacks = finding->stacks;

    /* The job may hang because a file server does. A watcher that waited for it too could not be killed. */
    if (finding->verdict == PROBE_FILE_SYSTEM)
        findings.outputs = xcalloc(1, sizeof *findings.outputs);
    else
        open_outputs(&findings, MAX_NAMED_FILES, NULL);
    struct examination examination = read_fully(&findings);
    probe_finding_add_waits(finding, examination.diagnosis);
    clear_findings(&findings);
    return examination;
}

/* A program may well catch and print an error of its own for each of many inputs. */
static bool is_flood(const struct verdict *verdict)
{
    bool is_below_program = verdict->category == CATEGORY_RESOURCE_LIMIT ||
                            verdict->category == CATEGORY_FABRIC_CONFIG ||
                            verdict->category == CATEGORY_FABRIC_FAULT;
    const struct evidence *best = verdict->evidence.items;
    return is_below_program && verdict->confidence != CONFIDENCE_POSSIBLE && verdict->evidence.count &&
           best->count * (int64_t)strlen(best->text) > TAIL_BYTES / 3;
}

bool examine_for_flood(const struct job *job)
{
    struct findings findings = start_findings(job);
    findings.ending.state = STATE_RUNNING;
    open_outputs(&findings, GLANCE_FILES, NULL);
    sharing_narrow(job, findings.outputs);
    struct examination examination = read_outputs(&findings, DEPTH_TAIL);
    bool floods = is_flood(&examination.diagnosis->verdict);
    examination_clear(&examination);
    clear_findings(&findings);
    return floods;
}

void examination_clear(struct examination *examination)
{
    diagnosis_destroy(examination->diagnosis);
    outputs_destroy(examination->outputs);
    *examination = (struct examination){0};
}
