/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/merge.h"

#include <inttypes.h>

#include "common/observe/calls/calls.h"
#include "common/observe/hang/judge.h"

enum {
    MAX_GROUPS = 32,
    MAX_LAUNCHES = 1024,
    MAX_LOGS = 16,
    MAX_NODES_TOLD = 200,
    MAX_NODES_LISTED = 1 << 20
};

struct merge {
    struct pool pool;
    struct {
        struct node_state *items;
        size_t count;
    } nodes;
    json_t *answered; /* the set of their names */
    struct {
        struct launch_tally *items;
        size_t count;
    } launches;
    struct text_list calls, logs;
    struct hostlist unlinked; /* nodes whose ranks use an adapter, and that have no active port */
    bool any_is_linked;
    struct facts facts;
    bool facts_are_mpis; /* those of an MPI rank, and not of a monitor */
    const char *obstacle;
    bool looked, partial, lacks_perf, left_files_alone, any_waits_for_file;
};

struct merge *merge_create(void)
{
    struct merge *merge = xcalloc(1, sizeof *merge);
    merge->answered = json_object();
    return merge;
}

void merge_destroy(struct merge *merge)
{
    for (size_t i = 0; i < merge->launches.count; i++)
        launch_tally_clear(&merge->launches.items[i]);
    json_decref(merge->answered);
    hostlist_clear(&merge->unlinked);
    facts_clear(&merge->facts);
    pool_clear(&merge->pool);
    free(merge);
}

/* NULL if there is no room for another. */
static struct launch_tally *find_launch(struct merge *merge, const char *name)
{
    for (size_t i = 0; i < merge->launches.count; i++)
        if (span_equals(span_of(merge->launches.items[i].name), span_of(name)))
            return &merge->launches.items[i];
    if (merge->launches.count == MAX_LAUNCHES)
        return NULL;
    LIST_ADD(&merge->pool, merge->launches, launch_tally_start(name));
    return &merge->launches.items[merge->launches.count - 1];
}

void merge_add(struct merge *merge, const struct node_report *report)
{
    if (!report || json_object_get(merge->answered, report->state.name))
        return;
    json_object_set_new(merge->answered, report->state.name, json_true());
    struct node_state state;
    struct_copy(&node_state_layout, &state, &report->state, &merge->pool);
    LIST_ADD(&merge->pool, merge->nodes, state);

    bool has_mpi = false;
    for (size_t i = 0; i < report->launches.count; i++) {
        struct launch_tally *launch = find_launch(merge, report->launches.items[i].name);
        if (launch)
            launch_tally_add(launch, &report->launches.items[i], state.name);
        merge->partial |= !launch;
        merge->any_waits_for_file |= report->launches.items[i].stuck_file != NULL;
        has_mpi |= report->launches.items[i].has_mpi == FLAG_YES;
    }
    if (report->uses_adapter == FLAG_YES && node_has_active_port(&state))
        merge->any_is_linked = true;
    else if (report->uses_adapter == FLAG_YES)
        hostlist_add(&merge->unlinked, span_of(state.name));
    merge->left_files_alone |= report->left_files_alone == FLAG_YES;
    merge->looked |= report->looked == FLAG_YES;
    merge->partial |= report->partial == FLAG_YES;
    merge->lacks_perf |= report->lacks_perf == FLAG_YES;
    for (size_t i = 0; i < report->logs.count && merge->logs.count < MAX_LOGS; i++)
        LIST_ADD(&merge->pool, merge->logs, pool_text(&merge->pool, report->logs.items[i]));
    if (report->calls)
        LIST_ADD(&merge->pool, merge->calls, pool_keep(&merge->pool, xstrdup(report->calls)));
    if (report->obstacle && !merge->obstacle)
        merge->obstacle = pool_text(&merge->pool, report->obstacle);
    if (report->facts.count && (!merge->facts.count || (has_mpi && !merge->facts_are_mpis))) {
        facts_clear(&merge->facts);
        facts_merge(&merge->facts, &report->facts);
        merge->facts_are_mpis = has_mpi;
    }
}

static void take_report(void *merge, struct node_report *report)
{
    merge_add(merge, report);
    report_destroy(report);
}

bool merge_add_printed(struct merge *merge, struct span text)
{
    report_read_all(text, take_report, merge);
    return merge->nodes.count > 0;
}

bool merge_shows_files_can_be_read(const struct merge *merge)
{
    return merge->left_files_alone && !merge->any_waits_for_file;
}

struct roll_call {
    const json_t *answered;
    struct hostlist silent;
    size_t listed;
};

static bool call_node(void *context, struct span name)
{
    struct roll_call *call = context;
    char *text = xstrndup(name.at, name.length);
    if (!json_object_get(call->answered, text))
        hostlist_add(&call->silent, name);
    free(text);
    return ++call->listed < MAX_NODES_LISTED;
}

static void name_silent_nodes(const struct merge *merge, int64_t count, const char *nodes,
                              struct facts *facts)
{
    struct roll_call call = {.answered = merge->answered};
    hostlist_visit(nodes, call_node, &call);
    facts_printf(facts, "probe.silent_nodes", "%" PRId64, count);
    /* A list of another length is not that of the nodes that were asked. */
    if ((int64_t)call.silent.count == count)
        facts_offer_new(facts, "probe.silent_nodes.names", hostlist_format(&call.silent, MAX_NODES_TOLD));
    hostlist_clear(&call.silent);
}

/*
 * Each launch is judged by itself, so that a monitor hides no deadlock. But ranks that wait for spawned ones
 * are not stuck while those work.
 */
static struct launch_tally *choose_launch(const struct merge *merge,
                                          const struct circumstances *circumstances)
{
    struct launch_tally *worst = NULL, *at_work = NULL;
    bool any_spawned = false;
    for (size_t i = 0; i < merge->launches.count; i++) {
        struct launch_tally *launch = &merge->launches.items[i];
        launch_judge(launch, circumstances);
        any_spawned |= launch->is_spawned;
        if (launch->has_mpi && launch->hang == HANG_NONE)
            at_work = launch;
        if (!worst || launch_is_worse(launch, worst))
            worst = launch;
    }
    return any_spawned && at_work && worst->verdict == PROBE_DEADLOCK ? at_work : worst;
}

/* Those of the chosen launch come first. */
static void list_stacks(const struct merge *merge, const struct launch_tally *chosen,
                        struct probe_finding *finding)
{
    struct groups *others = groups_create();
    for (size_t i = 0; i < merge->launches.count; i++) {
        const struct launch_tally *launch = &merge->launches.items[i];
        for (size_t j = 0; launch != chosen && j < launch->stacks.count; j++)
            groups_add(others, &launch->stacks.items[j]);
    }
    groups_list(chosen->groups, MAX_GROUPS, &finding->stacks, &finding->pool);
    groups_list(others, MAX_GROUPS / 2, &finding->stacks, &finding->pool);
    groups_destroy(others);
}

static bool is_same_launch(const struct wait_graph *graph, const struct launch_tally *launch)
{
    return launch && graph->size == launch->size &&
           (graph->step < 0 || launch->step < 0 || graph->step == launch->step);
}

static enum hang hang_of(const struct wait_graph *graph, int64_t quiet_seconds)
{
    if (graph->verdict >= WAIT_SOME_DEADLOCK)
        return HANG_PROVEN;
    return graph->verdict == WAIT_SUSPECTED && graph->quiet_seconds >= quiet_seconds ? HANG_SUSPECTED
                                                                                     : HANG_NONE;
}

/* Stacks can show a hang where calls seem able to end, but calls that do end disprove one. */
static bool graph_decides(const struct wait_graph *graph, const struct launch_tally *launch,
                          int64_t quiet_seconds)
{
    if (hang_of(graph, quiet_seconds) != HANG_NONE)
        return true;
    if (launch && launch->hang != HANG_NONE)
        return graph->verdict == WAIT_ADVANCING && is_same_launch(graph, launch);
    return graph->verdict == WAIT_ADVANCING || graph->verdict == WAIT_HELD_UP;
}

static struct launch_tally *find_recorded_launch(const struct merge *merge, const struct wait_graph *graph)
{
    for (size_t i = 0; i < merge->launches.count; i++)
        if (merge->launches.items[i].has_mpi && is_same_launch(graph, &merge->launches.items[i]))
            return &merge->launches.items[i];
    return NULL;
}

static void tell_graph(struct probe_finding *finding, int64_t quiet_seconds)
{
    static const char *const overruled[] = {"finding.who", "finding.ranks", "finding.nodes"};
    const struct wait_graph *graph = finding->waits;
    finding->verdict = PROBE_RECORDED;
    finding->hang = hang_of(graph, quiet_seconds);
    finding->step = graph->step;
    for (size_t i = 0; i < COUNT_OF(overruled); i++)
        facts_remove(&finding->facts, overruled[i]);
    calls_add_facts(graph, &finding->facts);
    facts_set(&finding->facts, "finding.ranks", graph->ranks);
    facts_set(&finding->facts, "finding.nodes", graph->nodes);
}

/* Ranks that wait for a message that cannot cross look like a deadlock of their own making. */
static bool waits_for_link(const struct merge *merge, const struct launch_tally *launch,
                           const struct wait_graph *graph)
{
    if (!launch || !merge->unlinked.count || !merge->any_is_linked || launch->verdict == PROBE_FILE_SYSTEM)
        return false;
    if (graph && graph->verdict != WAIT_UNKNOWN)
        return graph->verdict != WAIT_ADVANCING && graph->verdict < WAIT_SOME_DEADLOCK;
    return launch->rank_count == launch->size &&
           launch->states[RANK_BLOCKED].count + launch->states[RANK_WAITING].count == launch->size;
}

static void tell_link_down(const struct merge *merge, struct probe_finding *finding)
{
    finding->verdict = PROBE_LINK_DOWN;
    finding->hang = HANG_SUSPECTED;
    facts_remove(&finding->facts, "finding.who");
    facts_remove(&finding->facts, "finding.ranks");
    facts_remove(&finding->facts, "finding.nodes");
    facts_offer_new(&finding->facts, "finding.nodes", hostlist_format(&merge->unlinked, MAX_NODES_TOLD));
}

static void judge(const struct merge *merge, const struct circumstances *circumstances, int64_t quiet_seconds,
                  struct probe_finding *finding)
{
    const struct launch_tally *launch = choose_launch(merge, circumstances);
    /* The graph's source lines come from the programs' files. */
    if (!merge->any_waits_for_file)
        finding->waits = calls_judge(merge->calls, &finding->pool).items;
    bool is_recorded = finding->waits && graph_decides(finding->waits, launch, quiet_seconds);
    if (is_recorded && find_recorded_launch(merge, finding->waits))
        launch = find_recorded_launch(merge, finding->waits);
    if (!is_recorded && finding->waits && !is_same_launch(finding->waits, launch))
        finding->waits = NULL;

    finding->verdict =
        circumstances->partial || circumstances->some_are_silent ? PROBE_UNREAD : PROBE_NO_RANKS;
    if (launch) {
        list_stacks(merge, launch, finding);
        launch_tell(launch, circumstances, finding);
    }
    if (waits_for_link(merge, launch, finding->waits))
        tell_link_down(merge, finding);
    else if (is_recorded)
        tell_graph(finding, quiet_seconds);
}

struct probe_finding *merge_conclude(struct merge *merge, int64_t node_count, const char *nodes,
                                     int64_t quiet_seconds)
{
    struct probe_finding *finding = probe_finding_create();
    int64_t silent = node_count - (int64_t)merge->nodes.count;
    facts_merge(&finding->facts, &merge->facts);
    facts_set(&finding->facts, "probe.obstacle", merge->obstacle);
    if (silent > 0)
        name_silent_nodes(merge, silent, nodes, &finding->facts);
    node_compare(&finding->facts, merge->nodes.items, merge->nodes.count);
    for (size_t i = 0; i < merge->logs.count; i++)
        LIST_ADD(&finding->pool, finding->logs, pool_text(&finding->pool, merge->logs.items[i]));
    if (!merge->looked)
        return finding;

    const struct circumstances circumstances = {.partial = merge->partial,
                                                .some_are_silent = silent > 0,
                                                .silent_nodes =
                                                    facts_get(&finding->facts, "probe.silent_nodes.names"),
                                                .mpi_family = facts_get(&merge->facts, "mpi.family"),
                                                .max_groups = MAX_GROUPS};
    judge(merge, &circumstances, quiet_seconds, finding);
    if (finding->step >= 0 && merge->launches.count > 1)
        facts_printf(&finding->facts, "finding.step", "%" PRId64, finding->step);
    finding->needs_stop = finding->verdict == PROBE_UNREAD && merge->lacks_perf ? FLAG_YES : FLAG_NO;
    facts_set(&finding->facts, "probe.verdict", probe_verdict_names[finding->verdict]);
    return finding;
}
