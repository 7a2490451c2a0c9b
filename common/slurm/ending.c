/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/slurm/ending.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/base/pattern.h"

enum { MAX_LINE = 256, SUBJECT_SIZE = 64 };

#define CANCELLED_AT "CANCELLED AT "
#define SRUN_SAYS "srun: "

static const char *const state_names[] = {
    [STATE_RUNNING] = "RUNNING",   [STATE_COMPLETED] = "COMPLETED",         [STATE_FAILED] = "FAILED",
    [STATE_TIMEOUT] = "TIMEOUT",   [STATE_CANCELLED] = "CANCELLED",         [STATE_PREEMPTED] = "PREEMPTED",
    [STATE_REQUEUED] = "REQUEUED", [STATE_OUT_OF_MEMORY] = "OUT_OF_MEMORY", [STATE_NODE_FAIL] = "NODE_FAIL",
};

/* How a line names what it is about. The last two are srun's own, and not true of a batch job around it. */
enum subject { JOB_BANNER, STEP_BANNER, STEP_ID, JOB_ID, NOBODY, SUBJECT_COUNT };

/* The first that is found decides. */
static const struct state_line {
    enum subject subject;
    enum slurm_state state;
    const char *words;
    const char *elsewhere; /* must be in the same output too */
} state_lines[] = {
    {JOB_BANNER, STATE_TIMEOUT, "DUE TO TIME LIMIT", ""},
    {STEP_BANNER, STATE_TIMEOUT, "DUE TO TIME LIMIT", ""},
    {JOB_BANNER, STATE_PREEMPTED, "DUE TO PREEMPTION", ""},
    {STEP_BANNER, STATE_PREEMPTED, "DUE TO PREEMPTION", ""},
    {JOB_BANNER, STATE_NODE_FAIL, "DUE TO NODE FAILURE", ""},
    {STEP_BANNER, STATE_NODE_FAIL, "DUE TO NODE FAILURE", ""},
    {JOB_BANNER, STATE_REQUEUED, "DUE TO JOB REQUEUE", ""},
    {STEP_BANNER, STATE_REQUEUED, "DUE TO JOB REQUEUE", ""},
    {STEP_ID, STATE_OUT_OF_MEMORY, "oom-kill event", ""},
    {STEP_ID, STATE_OUT_OF_MEMORY, "oom_kill event", ""},
    {STEP_ID, STATE_OUT_OF_MEMORY, "exceeded memory limit", ""},
    {JOB_BANNER, STATE_CANCELLED, CANCELLED_AT, ""},
    {JOB_ID, STATE_CANCELLED, SRUN_SAYS "Force Terminated", ""},
    {NOBODY, STATE_CANCELLED, SRUN_SAYS "forcing job termination", ""},
    {NOBODY, STATE_CANCELLED, SRUN_SAYS "sending Ctrl-C to", ""},
    /* A step is also "cancelled" by srun -K, which says so, and by MPI_Abort, which sends no SIGTERM. */
    {STEP_ID, STATE_FAILED, "Terminating StepId", ""},
    {STEP_BANNER, STATE_CANCELLED, CANCELLED_AT, ": Terminated"},
    {STEP_BANNER, STATE_UNKNOWN, CANCELLED_AT, ""},
};

const char *const slurm_ending_signs[] = {
    [JOB_BANNER] = "*** JOB ", [STEP_BANNER] = "*** STEP ", [STEP_ID] = "StepId=",
    [JOB_ID] = SRUN_SAYS,      [NOBODY] = SRUN_SAYS,        NULL};

const char *slurm_state_name(enum slurm_state state)
{
    return state_names[state];
}

enum slurm_state slurm_state_parse(const char *text)
{
    for (enum slurm_state state = STATE_RUNNING; state < COUNT_OF(state_names); state++)
        if (span_starts_with(span_of(text), state_names[state]))
            return state;
    return STATE_UNKNOWN;
}

enum slurm_state slurm_state_of_exit_code(int64_t exit_code)
{
    if (exit_code == 128 + SIGTERM || exit_code == 128 + SIGINT || exit_code < 0)
        return STATE_UNKNOWN;
    return exit_code == 0 ? STATE_COMPLETED : STATE_FAILED;
}

static struct span line_around(struct span text, const char *at)
{
    const char *start = at, *end = at;
    while (start > text.at && at - start < MAX_LINE && start[-1] != '\n')
        start--;
    while (end < span_end(text) && end - at < MAX_LINE && *end != '\n')
        end++;
    return span_between(start, end);
}

/* Step 1 is not step 10. */
static bool names(struct span line, const char *subject)
{
    const char *at = span_find(line, subject), *after = at ? at + strlen(subject) : NULL;
    return at && (!*subject || after == span_end(line) || !isdigit((unsigned char)*after));
}

/* Empty if there is none. */
static struct span find_line(struct span text, const char *words, const char *subject)
{
    for (const char *at = text.at; at && (at = span_find(span_between(at, span_end(text)), words)); at++)
        if (names(line_around(text, at), subject))
            return line_around(text, at);
    return (struct span){0};
}

/* 0 if the line has none. */
static int64_t time_of_cancelling(struct span line)
{
    char *copy = xstrndup(line.at, line.length);
    const char *stamp = strstr(copy, CANCELLED_AT);
    struct tm local = {.tm_isdst = -1};
    bool parsed = stamp && strptime(stamp, CANCELLED_AT "%Y-%m-%dT%H:%M:%S", &local);
    free(copy);
    return parsed ? mktime(&local) : 0;
}

void slurm_ending_read(struct slurm_ending *ending, struct span output)
{
    char step[24] = "batch", subjects[SUBJECT_COUNT][SUBJECT_SIZE] = {""};
    if (ending->step >= 0)
        snprintf(step, sizeof step, "%" PRId64, ending->step);
    snprintf(subjects[JOB_BANNER], SUBJECT_SIZE, "%s%" PRId64, slurm_ending_signs[JOB_BANNER], ending->job);
    snprintf(subjects[STEP_BANNER], SUBJECT_SIZE, "%s%" PRId64 ".%s", slurm_ending_signs[STEP_BANNER],
             ending->job, step);
    snprintf(subjects[STEP_ID], SUBJECT_SIZE, "%s%" PRId64 ".%s", slurm_ending_signs[STEP_ID], ending->job,
             step);
    snprintf(subjects[JOB_ID], SUBJECT_SIZE, "JobId=%" PRId64, ending->job);

    bool occurs[SUBJECT_COUNT] = {[JOB_ID] = ending->step >= 0, [NOBODY] = ending->step >= 0};
    for (enum subject subject = JOB_BANNER; subject <= STEP_ID; subject++)
        occurs[subject] = span_find(output, subjects[subject]) != NULL;

    const struct state_line *last = state_lines + COUNT_OF(state_lines);
    for (const struct state_line *known = state_lines; last - known > ending->weight; known++) {
        if (!occurs[known->subject])
            continue;
        struct span line = find_line(output, known->words, subjects[known->subject]);
        if (!line.length || !span_find(output, known->elsewhere))
            continue;
        ending->weight = (int)(last - known);
        ending->state = known->state;
        ending->time = time_of_cancelling(line);
    }
}

bool slurm_has_cancel_line(struct span output, int64_t job)
{
    char of_job[SUBJECT_SIZE], of_step[SUBJECT_SIZE];
    snprintf(of_job, sizeof of_job, "%s%" PRId64, slurm_ending_signs[JOB_BANNER], job);
    snprintf(of_step, sizeof of_step, "%s%" PRId64, slurm_ending_signs[STEP_BANNER], job);
    return find_line(output, CANCELLED_AT, of_job).length || find_line(output, CANCELLED_AT, of_step).length;
}

void slurm_read_out_of_memory(struct span output, struct rankset *tasks, struct hostlist *nodes)
{
    static struct pattern report = {
        .source = "srun: error: (?<nodes>[^ :]{1,200}): tasks? (?<tasks>[0-9,-]+): Out Of Memory"};
    for (struct match match; pattern_find(&report, output, &match);) {
        struct span list = match_field(&match, "nodes");
        char *text = xstrndup(list.at, list.length);
        hostlist_add_list(nodes, text);
        free(text);
        rankset_add_list(tasks, match_field(&match, "tasks"));
        output = span_between(span_end(match.groups[0]), span_end(output));
    }
}
