/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/finding.h"

#include "common/model/diagnosis_json.h"

const char *const probe_verdict_names[] = {
    "",         "no_ranks",  "asleep",      "computing", "communicating", "waiting_for",
    "unread",   "recorded",  "silent_node", "finalize",  "gone",          "left",
    "deadlock", "link_down", "file_system", NULL};
static const char *const hang_names[] = {"", "suspected", "proven", NULL};

// clang-format off
static const struct json_layout finding_layout = JSON_LAYOUT(struct probe_finding,
    JSON_OPTIONAL(struct probe_finding, verdict, AS_CHOICE, probe_verdict_names),
    JSON_OPTIONAL(struct probe_finding, hang, AS_CHOICE, hang_names),
    JSON_OPTIONAL(struct probe_finding, step, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct probe_finding, needs_stop, AS_FLAG, NULL),
    JSON_OPTIONAL(struct probe_finding, waits, AS_POINTER, &wait_graph_layout),
    JSON_MEMBER(struct probe_finding, stacks, AS_LIST, &stack_group_layout));
// clang-format on

struct probe_finding *probe_finding_create(void)
{
    struct probe_finding *finding = xcalloc(1, sizeof *finding);
    finding->step = -1;
    return finding;
}

void probe_finding_destroy(struct probe_finding *finding)
{
    if (!finding)
        return;
    pool_clear(&finding->pool);
    facts_clear(&finding->facts);
    free(finding);
}

void probe_finding_add_waits(const struct probe_finding *finding, struct diagnosis *diagnosis)
{
    if (!finding || !finding->waits)
        return;
    diagnosis->waits = pool_keep(&diagnosis->pool, xcalloc(1, sizeof *diagnosis->waits));
    struct_copy(&wait_graph_layout, diagnosis->waits, finding->waits, &diagnosis->pool);
}

json_t *probe_finding_to_json(const struct probe_finding *finding)
{
    if (!finding)
        return NULL;
    json_t *object = struct_to_json(&finding_layout, finding);
    json_object_set_new(object, "facts", facts_to_json(&finding->facts));
    return object;
}

struct probe_finding *probe_finding_from_json(const json_t *object)
{
    if (!object)
        return NULL;
    struct probe_finding *finding = probe_finding_create();
    struct_from_json(&finding_layout, finding, object, &finding->pool);
    facts_read_json(&finding->facts, json_object_get(object, "facts"));
    return finding;
}
