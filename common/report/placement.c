/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/report/placement.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/base/rankset.h"
#include "common/classify/parse/line.h"
#include "common/classify/scan/scan.h"
#include "common/slurm/hostlist.h"

enum { MAX_NODES = 1024, MAX_PLACED_RANK = 1 << 18 };

static const struct phrase phrases[] = {
    {"srun: error: ", 0, true},     {" RUNNING AT ", 1, true},   {"MPI startup(): ", 2, true},
    {"MPICH ERROR [Rank", 3, true}, {"Caught signal ", 4, true}, {":mpi_rank_", 5, true},
};

static struct pattern placed = {.source = "srun: error: (?<host>\\S+): tasks? (?<tasks>[\\d,-]+):|"
                                          "RANK (?<ranks>\\d+) PID \\d+ RUNNING AT (?<host>\\S+)|"
                                          "MPI startup\\(\\): (?<ranks>\\d+) +\\d+ +(?<host>\\S+)"};

struct node {
    char *name;
    struct rankset ranks;
    struct rankset tasks;
};

struct nodes {
    struct node items[MAX_NODES];
    size_t count;
    json_t *index;
};

static void place(struct nodes *nodes, struct span host, struct span list, bool are_tasks)
{
    struct hostlist checked = {0};
    hostlist_add(&checked, host);
    const json_t *known = checked.count ? json_object_get(nodes->index, checked.names[0]) : NULL;
    if (checked.count && !known && nodes->count < MAX_NODES) {
        nodes->items[nodes->count].name = xstrdup(checked.names[0]);
        json_object_set_new(nodes->index, checked.names[0], json_integer((json_int_t)nodes->count++));
        known = json_object_get(nodes->index, checked.names[0]);
    }
    if (known && span_number(list) < MAX_PLACED_RANK) {
        struct node *node = &nodes->items[json_integer_value(known)];
        rankset_add_list(are_tasks ? &node->tasks : &node->ranks, list);
    }
    hostlist_clear(&checked);
}

static void visit(void *context, unsigned thread, const struct scan_hit *hit)
{
    (void)thread;
    struct line line = line_parse(hit->line);
    struct match match;
    if (pattern_find(&placed, line.body, &match)) {
        struct span tasks = match_field(&match, "tasks");
        place(context, match_field(&match, "host"), tasks.length ? tasks : match_field(&match, "ranks"),
              tasks.length);
    } else if (line.origin.rank >= 0) {
        char rank[24];
        snprintf(rank, sizeof rank, "%lld", (long long)line.origin.rank);
        place(context, line.origin.host, span_of(rank), false);
    }
}

/* A finding that names one node places its ranks there; a list of nodes is no host's name, and is ignored. */
static void place_findings(struct nodes *nodes, const struct diagnosis *diagnosis)
{
    place(nodes, span_of(diagnosis->verdict.nodes), span_of(diagnosis->verdict.ranks), false);
    for (size_t i = 0; i < diagnosis->consequences.count; i++) {
        const struct notice *notice = &diagnosis->consequences.items[i];
        place(nodes, span_of(notice->nodes), span_of(notice->ranks), false);
    }
    for (size_t i = 0; i < diagnosis->stacks.count; i++)
        place(nodes, span_of(diagnosis->stacks.items[i].nodes), span_of(diagnosis->stacks.items[i].ranks),
              false);
}

static int by_name(const void *left, const void *right)
{
    return strverscmp(((const struct node *)left)->name, ((const struct node *)right)->name);
}

/* Under mpirun, srun's tasks are one proxy a node. */
static bool tasks_are_ranks(const struct nodes *nodes)
{
    for (const struct node *node = nodes->items; node < nodes->items + nodes->count; node++)
        if (rankset_count(&node->tasks) > 1)
            return true;
    return false;
}

struct placement placement_read(const struct diagnosis *diagnosis, struct inputs *inputs, struct pool *pool)
{
    struct nodes *nodes = xcalloc(1, sizeof *nodes);
    nodes->index = json_object();
    struct phrase_index *index = index_create(NULL, phrases, COUNT_OF(phrases));
    scan_destroy(scan_run(inputs, index, &(struct scan_options){.threads = 1},
                          &(struct scan_visitor){visit, NULL, nodes}));
    inputs_destroy(inputs);
    free(index);

    place_findings(nodes, diagnosis);

    struct placement placement = {0};
    bool with_tasks = tasks_are_ranks(nodes);
    qsort(nodes->items, nodes->count, sizeof *nodes->items, by_name);
    for (struct node *node = nodes->items; node < nodes->items + nodes->count; node++) {
        if (with_tasks)
            rankset_merge(&node->ranks, &node->tasks);
        struct node_ranks entry = {pool_keep(pool, node->name),
                                   pool_keep(pool, rankset_format(&node->ranks, SIZE_MAX))};
        if (entry.ranks)
            LIST_ADD(pool, placement, entry);
        rankset_clear(&node->ranks);
        rankset_clear(&node->tasks);
    }
    json_decref(nodes->index);
    free(nodes);
    return placement;
}
