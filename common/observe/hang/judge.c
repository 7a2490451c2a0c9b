/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/judge.h"

#include <inttypes.h>

#include "common/base/pattern.h"
#include "common/observe/hang/places.h"

enum { MAX_LIST = 200, MAX_RANKS_TOLD = 20, MAX_GONE_LIST = 32 * 1024 };

struct launch_tally launch_tally_start(const char *name)
{
    struct launch_tally launch = {.size = -1,
                                  .step = -1,
                                  .samples = INT32_MAX,
                                  .window_ms = INT32_MAX,
                                  .groups = groups_create(),
                                  .stuck_file.rank = INT64_MAX};
    launch.name = pool_text(&launch.pool, name);
    return launch;
}

void launch_tally_clear(struct launch_tally *launch)
{
    for (size_t state = 0; state < RANK_STATE_COUNT; state++) {
        rankset_clear(&launch->states[state].ranks);
        hostlist_clear(&launch->states[state].nodes);
    }
    groups_destroy(launch->groups);
    pool_clear(&launch->pool);
}

static void keep_least(int64_t *least, int64_t value)
{
    if (value >= 0 && value < *least)
        *least = value;
}

static void add_state(struct launch_tally *launch, const struct ranks_in_state *entry, const char *node)
{
    if (!entry->state || entry->state > RANK_UNREAD || entry->count < 1 || entry->count > RANK_LIMIT)
        return;
    struct state_tally *tally = &launch->states[entry->state];
    launch->rank_count += entry->count;
    tally->count += entry->count;
    rankset_add_list(&tally->ranks, span_of(entry->ranks));
    hostlist_add(&tally->nodes, span_of(node));
}

void launch_tally_add(struct launch_tally *launch, const struct launch_report *report, const char *node)
{
    launch->size = report->size;
    launch->has_mpi |= report->has_mpi == FLAG_YES;
    launch->is_spawned |= report->is_spawned == FLAG_YES;
    /* Open MPI's mpirun starts the ranks of its own node itself, outside the step that has the others. */
    if (report->step >= 0) {
        launch->has_several_steps |= launch->step >= 0 && launch->step != report->step;
        launch->step = launch->has_several_steps ? -1 : report->step;
    }
    keep_least(&launch->samples, report->samples);
    keep_least(&launch->window_ms, report->window_ms);
    for (size_t i = 0; i < report->states.count; i++)
        add_state(launch, &report->states.items[i], node);
    for (size_t i = 0; i < report->groups.count; i++)
        groups_add(launch->groups, &report->groups.items[i]);
    const struct stuck_file *file = report->stuck_file;
    if (file && file->rank < launch->stuck_file.rank)
        launch->stuck_file = (struct stuck_file){file->rank, pool_text(&launch->pool, file->path),
                                                 pool_text(&launch->pool, file->mount)};
}

/* The tasks of a plain task farm end when they like. */
static struct rankset find_missing(const struct launch_tally *launch)
{
    struct rankset missing = {0};
    if (launch->has_mpi && launch->size > 0)
        rankset_add_range(&missing, 0, (launch->size < RANK_LIMIT ? launch->size : RANK_LIMIT) - 1);
    for (size_t state = 0; state < RANK_STATE_COUNT; state++)
        rankset_subtract(&missing, &launch->states[state].ranks);
    return missing;
}

static void count_as_gone(struct launch_tally *launch, const struct rankset *missing)
{
    struct state_tally *gone = &launch->states[RANK_GONE];
    rankset_merge(&gone->ranks, missing);
    gone->count = (int64_t)rankset_count(missing);
    char *ranks = rankset_format(missing, MAX_GONE_LIST);
    groups_add(
        launch->groups,
        &(struct stack_group){.state = rank_state_names[RANK_GONE], .count = gone->count, .ranks = ranks});
    free(ranks);
}

static const struct stack_group *find_call(struct stack_group_list stacks, const char *start)
{
    for (size_t i = 0; i < stacks.count; i++)
        if (span_starts_with(span_of(stacks.items[i].mpi_call), start))
            return &stacks.items[i];
    return NULL;
}

/* A rank cannot be done while a collective that it belongs to is not: at least in MPI_COMM_WORLD. */
static bool is_finalize_against_one_collective(struct stack_group_list stacks)
{
    static struct pattern collective = {
        .source = "^MPI_(all\\w+|barrier|bcast|reduce(_scatter\\w*)?|(gather|scatter)v?|(ex)?scan)$"};
    size_t others = 0;
    bool fits = find_call(stacks, "MPI_Finalize");
    for (size_t i = 0; i < stacks.count; i++) {
        struct span call = span_of(stacks.items[i].mpi_call);
        if (!span_equals(call, span_of("MPI_Finalize")))
            fits &= ++others == 1 && pattern_find(&collective, call, NULL);
    }
    return fits && others;
}

/* In MPICH and its descendants no rank gets through MPI_Finalize until all have called it. Open MPI's may. */
static bool finalize_waits_for_all(const char *family)
{
    return family && strcmp(family, "openmpi") != 0;
}

static enum probe_verdict judge_stacks(const struct launch_tally *launch,
                                       const struct circumstances *circumstances, bool lacks_nodes)
{
    const struct state_tally *states = launch->states;
    int64_t all = launch->rank_count, blocked = states[RANK_BLOCKED].count;
    int64_t in_one_call = blocked + states[RANK_WAITING].count;
    int64_t outside = states[RANK_OUTSIDE].count + states[RANK_ASLEEP].count + states[RANK_FILE_SYSTEM].count;

    if (states[RANK_FILE_SYSTEM].count && !states[RANK_OUTSIDE].count)
        return PROBE_FILE_SYSTEM;
    if (lacks_nodes && launch->has_mpi && circumstances->silent_nodes && in_one_call == all)
        return PROBE_SILENT_NODE;
    if (states[RANK_UNREAD].count || circumstances->partial || lacks_nodes || !all)
        return PROBE_UNREAD;
    if (blocked == all && !states[RANK_GONE].count)
        return PROBE_DEADLOCK;
    if (blocked == all)
        return finalize_waits_for_all(circumstances->mpi_family) && !find_call(launch->stacks, "MPI_Init")
                   ? PROBE_LEFT
                   : PROBE_GONE;
    if (in_one_call == all && is_finalize_against_one_collective(launch->stacks))
        return PROBE_FINALIZE;
    if (states[RANK_ASLEEP].count == all)
        return PROBE_ASLEEP;
    if (outside == all)
        return PROBE_COMPUTING;
    return outside ? PROBE_WAITING_FOR : PROBE_COMMUNICATING;
}

void launch_judge(struct launch_tally *launch, const struct circumstances *circumstances)
{
    struct rankset missing = find_missing(launch);
    if (!circumstances->partial && !circumstances->some_are_silent)
        count_as_gone(launch, &missing);
    rankset_clear(&missing);
    groups_list(launch->groups, circumstances->max_groups, &launch->stacks, &launch->pool);

    bool lacks_nodes = circumstances->some_are_silent && launch->rank_count != launch->size;
    launch->verdict = judge_stacks(launch, circumstances, lacks_nodes);
    launch->hang = launch->verdict >= PROBE_SILENT_NODE ? HANG_SUSPECTED : HANG_NONE;
}

bool launch_is_worse(const struct launch_tally *launch, const struct launch_tally *other)
{
    if (launch->hang != other->hang)
        return launch->hang > other->hang;
    if (launch->has_mpi != other->has_mpi)
        return launch->has_mpi;
    if (launch->verdict != other->verdict)
        return launch->verdict > other->verdict;
    return launch->rank_count > other->rank_count;
}

/* The ranks that the verdict is about, where their state sets them apart. */
static const struct state_tally *find_named(const struct launch_tally *launch)
{
    const struct state_tally *states = launch->states;
    switch (launch->verdict) {
    case PROBE_UNREAD:
        return &states[RANK_UNREAD];
    case PROBE_GONE:
    case PROBE_LEFT:
        return &states[RANK_GONE];
    case PROBE_FILE_SYSTEM:
        return &states[RANK_FILE_SYSTEM];
    case PROBE_WAITING_FOR:
        return states[RANK_OUTSIDE].count ? &states[RANK_OUTSIDE] : &states[RANK_ASLEEP];
    default:
        return NULL;
    }
}

/* Of ranks that wait for each other, the few that went another way are the ones to look at. */
static const struct stack_group *find_odd_group(struct stack_group_list stacks)
{
    if (stacks.count < 2 || group_state(&stacks.items[1]) == RANK_THREAD)
        return NULL;
    const struct stack_group *finalizing = find_call(stacks, "MPI_Finalize");
    return finalizing ? finalizing : stacks.items;
}

static void tell_who(const struct launch_tally *launch, const struct circumstances *circumstances,
                     struct facts *facts)
{
    const struct state_tally *named = find_named(launch);
    const struct stack_group *odd = find_odd_group(launch->stacks);
    if (launch->verdict == PROBE_SILENT_NODE) {
        struct rankset missing = find_missing(launch);
        facts_offer_new(facts, "finding.who", rankset_describe(&missing, MAX_RANKS_TOLD));
        facts_offer_new(facts, "finding.ranks", rankset_format(&missing, MAX_LIST));
        facts_set(facts, "finding.nodes", circumstances->silent_nodes);
        facts_remove(facts, "finding.node_at_fault");
        rankset_clear(&missing);
    } else if (named && named->count) {
        facts_offer_new(facts, "finding.who", rankset_describe(&named->ranks, MAX_RANKS_TOLD));
        facts_offer_new(facts, "finding.ranks", rankset_format(&named->ranks, MAX_LIST));
        facts_offer_new(facts, "finding.nodes", hostlist_format(&named->nodes, MAX_LIST));
    } else if (odd && odd->ranks && odd->nodes) {
        facts_set(facts, "finding.ranks", odd->ranks);
        facts_set(facts, "finding.nodes", odd->nodes);
    }
}

void launch_tell(const struct launch_tally *launch, const struct circumstances *circumstances,
                 struct probe_finding *finding)
{
    struct facts *facts = &finding->facts;
    finding->verdict = launch->verdict;
    finding->hang = launch->hang;
    finding->step = launch->step;
    tell_who(launch, circumstances, facts);
    if (launch->states[RANK_GONE].count)
        facts_offer_new(facts, "finding.gone",
                        rankset_describe(&launch->states[RANK_GONE].ranks, MAX_RANKS_TOLD));
    char *where = places_describe(launch->stacks, launch->has_mpi);
    if (launch->states[RANK_UNREAD].count < launch->rank_count)
        facts_set(facts, "finding.where", where);
    free(where);
    facts_set(facts, "finding.file", launch->stuck_file.path);
    facts_set(facts, "finding.mount", launch->stuck_file.mount);
    facts_printf(facts, "probe.samples", "%" PRId64, launch->samples);
    facts_printf(facts, "probe.seconds", "%" PRId64, (launch->window_ms + 500) / 1000);
}
