/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/classify.h"

#include <sys/mman.h>
#include <unistd.h>

#include "common/classify/parse/pasted.h"
#include "common/classify/verdict/answer.h"
#include "common/classify/verdict/notices.h"
#include "common/classify/verdict/stack_groups.h"
#include "common/classify/verdict/verdict.h"
#include "common/model/diagnosis_json.h"

static bool is_member_of_job(struct span name)
{
    if (!span_take(&name, "job."))
        return false;
    for (const struct json_member *member = job_summary_layout.members; member->name; member++)
        if (strcmp(member->name, name.at) == 0)
            return true;
    return false;
}

/* Those that repeat the diagnosis's job or its stacks are left out. */
static void keep_facts(const struct reading *reading, struct diagnosis *diagnosis)
{
    for (const struct fact *fact = reading->facts.items; fact < reading->facts.items + reading->facts.count;
         fact++)
        if (!span_starts_with(span_of(fact->name), "stacks.") &&
            !(diagnosis->job && is_member_of_job(span_of(fact->name))))
            facts_set(&diagnosis->facts, fact->name, fact->value);
}

static void describe_input(const struct reading *reading, struct diagnosis *diagnosis)
{
    struct scan_totals totals = scan_totals(reading->collection->scan);
    struct input_summary *input = &diagnosis->input;
    *input = (struct input_summary){.bytes = (int64_t)totals.bytes,
                                    .skipped_bytes = (int64_t)totals.skipped_bytes,
                                    .sources = (int64_t)totals.sources};
    for (size_t i = 0; i < totals.problem_count; i++)
        LIST_ADD(&diagnosis->pool, input->problems, pool_text(&diagnosis->pool, totals.problems[i]));
    for (size_t i = 0; ruleset_problem(reading->rules, i); i++)
        LIST_ADD(&diagnosis->pool, input->problems,
                 pool_keep(&diagnosis->pool, xasprintf("%s; the file's rules are not used",
                                                       ruleset_problem(reading->rules, i))));
}

static struct diagnosis *diagnose_reading(struct reading *reading)
{
    const struct classify_request *request = reading->request;
    struct diagnosis *diagnosis = diagnosis_create();
    if (request->job) {
        diagnosis->job = pool_keep(&diagnosis->pool, xcalloc(1, sizeof *diagnosis->job));
        struct_copy(&job_summary_layout, diagnosis->job, request->job, &diagnosis->pool);
    }
    stack_groups_list(reading, diagnosis);
    stack_groups_tell_facts(diagnosis->stacks, &reading->facts);
    verdict_reach(reading);
    answer_write(reading, diagnosis);
    notices_list(reading, diagnosis);
    if (request->explain)
        notices_explain(reading, diagnosis);
    keep_facts(reading, diagnosis);
    return diagnosis;
}

struct diagnosis *classify_text(const struct classify_request *request, const char *name, const char *text)
{
    struct classify_request of_text = *request;
    of_text.inputs = inputs_create();
    int fd = memfd_create("text", MFD_CLOEXEC);
    if (fd >= 0 && write(fd, text, strlen(text)) >= 0)
        inputs_add_fd(of_text.inputs, fd, name, 0);
    struct reading reading;
    reading_open(&reading, &of_text);
    struct diagnosis *diagnosis = diagnose_reading(&reading);
    describe_input(&reading, diagnosis);
    reading_close(&reading);
    inputs_destroy(of_text.inputs);
    return diagnosis;
}

/* How much a rule knew. What was found by shape alone may be the rest of a line that a rule would have known.
 */
static unsigned strength_of(const struct ruleset *rules, const struct diagnosis *diagnosis)
{
    const struct rule *rule = diagnosis->verdict.rule ? ruleset_find(rules, diagnosis->verdict.rule) : NULL;
    if (!rule || !rule_has_tag(rule, "unrecognised"))
        return rule ? rule->specificity + 1 : 0;
    return rule->match && !rule_has_tag(rule, "unrecognised_words");
}

/* Reads the log again as `text`, which it frees, and keeps the diagnosis that says more. */
static struct diagnosis *read_again(const struct reading *reading, struct diagnosis *first, char *text,
                                    bool wins_ties)
{
    if (!text)
        return first;
    const char *name = scan_locate(reading->collection->scan, (struct place){0}).source;
    struct diagnosis *second = classify_text(reading->request, name, text);
    free(text);
    bool is_better = strength_of(reading->rules, second) + wins_ties > strength_of(reading->rules, first);
    diagnosis_destroy(is_better ? first : second);
    return is_better ? second : first;
}

struct label_check {
    const struct ruleset *rules;
    const char *text, *bare; /* of one length */
    bool hides_failure;
};

static void check_label(void *context, unsigned thread, const struct scan_hit *hit)
{
    (void)thread;
    struct label_check *check = context;
    if (memcmp(hit->line.at, check->text + (hit->line.at - check->bare), hit->line.length) == 0)
        return;
    for (size_t i = 0; i < hit->id_count; i++) {
        const struct rule *rule = ruleset_matcher(check->rules, hit->ids[i])->rule;
        check->hides_failure |= rule && rule->role <= ROLE_CONSEQUENCE;
    }
}

/* Debug output has a label on most lines too, but not on the lines that could give a better answer. */
static bool labels_may_hide_failure(const struct ruleset *rules, const char *text, const char *bare)
{
    struct label_check check = {rules, text, bare, false};
    scan_text(span_of(bare), ruleset_phrases(rules), &(struct scan_visitor){check_label, NULL, &check});
    return check.hides_failure;
}

static struct diagnosis *allow_for_wrapping(const struct reading *reading, struct diagnosis *diagnosis)
{
    bool is_wrapped = false;
    char *unwrapped = pasted_unwrap(reading->collection->first_source, &is_wrapped);
    if (is_wrapped || strength_of(reading->rules, diagnosis) <= SPECIFICITY_SPECIFIC)
        return read_again(reading, diagnosis, unwrapped, is_wrapped);
    free(unwrapped);
    return diagnosis;
}

static struct diagnosis *allow_for_labels(const struct reading *reading, struct diagnosis *diagnosis)
{
    const char *text = reading->collection->first_source;
    unsigned strength = strength_of(reading->rules, diagnosis);
    char *bare = strength <= SPECIFICITY_SPECIFIC ? pasted_unlabel(text) : NULL;
    if (bare && strength > SPECIFICITY_BARE && !labels_may_hide_failure(reading->rules, text, bare)) {
        free(bare);
        return diagnosis;
    }
    return read_again(reading, diagnosis, bare, diagnosis->verdict.category != CATEGORY_NONE && !strength);
}

/* A short log that comes without its job may have been pasted: wrapped, or with a label on each line. */
static struct diagnosis *allow_for_pasting(const struct reading *reading, struct diagnosis *diagnosis)
{
    if (!reading->collection->first_source || reading->request->job ||
        scan_totals(reading->collection->scan).sources != 1)
        return diagnosis;
    return allow_for_labels(reading, allow_for_wrapping(reading, diagnosis));
}

struct diagnosis *classify(const struct classify_request *request)
{
    struct reading reading;
    reading_open(&reading, request);
    struct diagnosis *diagnosis = allow_for_pasting(&reading, diagnose_reading(&reading));
    describe_input(&reading, diagnosis);
    reading_close(&reading);
    return diagnosis;
}
