/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/look.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "common/base/deadline.h"
#include "common/base/rankset.h"
#include "common/observe/calls/calls.h"
#include "common/observe/hang/counter.h"
#include "common/observe/hang/observer.h"
#include "common/observe/hang/python.h"
#include "common/observe/hang/supervisor.h"
#include "common/observe/ranks/file_wait.h"
#include "common/observe/ranks/mounts.h"
#include "common/observe/ranks/rank_facts.h"
#include "common/slurm/task.h"

enum {
    QUICK_ROUNDS = 11,
    LEAST_ROUNDS = 5,
    SLOW_ROUND_MS = 2000,
    FILE_WAIT_ROUND_MS = 100,
    PATIENCE_MS = 4000,
    THREAD_SEARCH_MS = 2000,
    PYTHON_MS = 10000,
    MAX_LAUNCH_GROUPS = 12,
    MAX_RANK_LIST = 32 * 1024,
};

struct watched_rank {
    const struct rank *rank;
    struct file_wait file_wait; /* the one that it has been in since the look began */
    struct observer *observer;  /* NULL while no stacks are taken */
};

/* The job's ranks on this node, those of each launch together. */
struct watch {
    struct ranks ranks;
    struct watched_rank *items, *end;
    struct sampler sampler;
    int64_t window_ms;
};

static int by_launch(const void *left, const void *right)
{
    const struct rank *a = ((const struct watched_rank *)left)->rank,
                      *b = ((const struct watched_rank *)right)->rank;
    int order = strcmp(a->world, b->world);
    return order ? order : (a > b) - (a < b);
}

static struct watch watch_start(const struct look *look)
{
    struct watch watch = {.ranks = ranks_find(look->job, look->step), .sampler.may_stop = look->may_stop};
    watch.items = watch.end = xcalloc(watch.ranks.count + 1, sizeof *watch.items);
    for (size_t i = 0; i < watch.ranks.count; i++)
        *watch.end++ = (struct watched_rank){.rank = &watch.ranks.items[i],
                                             .file_wait = file_wait_find(watch.ranks.items[i].pid)};
    qsort(watch.items, watch.ranks.count, sizeof *watch.items, by_launch);
    return watch;
}

static void watch_clear(struct watch *watch)
{
    for (struct watched_rank *item = watch->items; item < watch->end; item++)
        if (item->observer)
            observer_destroy(item->observer);
    if (watch->sampler.symbols)
        symbols_destroy(watch->sampler.symbols);
    free(watch->sampler.snapshot);
    free(watch->items);
    ranks_clear(&watch->ranks);
}

static struct watched_rank *end_of_launch(const struct watch *watch, struct watched_rank *first)
{
    struct watched_rank *end = first;
    while (end < watch->end && strcmp(end->rank->world, first->rank->world) == 0)
        end++;
    return end;
}

static enum rank_state state_of(struct watched_rank *item)
{
    if (file_wait_lasts(&item->file_wait))
        return RANK_FILE_SYSTEM;
    return item->observer ? observer_state(item->observer) : RANK_UNREAD;
}

/* Watching. */

static void sleep_until(int64_t moment)
{
    while (!deadline_passed(moment))
        poll(NULL, 0, deadline_left(moment));
}

static bool any_waits_for_file(const struct watch *watch)
{
    bool any = false;
    for (struct watched_rank *item = watch->items; item < watch->end; item++)
        any |= file_wait_lasts(&item->file_wait);
    return any;
}

static void watch_file_waits(struct watch *watch, int64_t window_ms)
{
    int64_t start = deadline_in(0);
    while (any_waits_for_file(watch) && !deadline_passed(start + window_ms))
        poll(NULL, 0, FILE_WAIT_ROUND_MS);
    watch->window_ms += deadline_in(0) - start;
}

/*
 * Stacks need the ranks' programs and libraries, which must be left alone on a file system that a rank waits
 * for. That rank may be on another node, so those on a cluster's own need the word that none is.
 */
static bool files_may_be_dead(const struct watch *watch, const struct look *look)
{
    bool may = false;
    for (const struct watched_rank *item = watch->items; !may && item < watch->end; item++) {
        may = !look->none_waits_for_files && mount_holds_code_of(item->rank->pid, NULL);
        if (may || !item->file_wait.thread)
            continue;
        char *path = file_wait_path(&item->file_wait), *mount = file_wait_mount(&item->file_wait, path);
        may = !mount || mount_holds_code_of(item->rank->pid, mount);
        free(mount);
        free(path);
    }
    return may;
}

static void sample_all(const struct watch *watch)
{
    for (struct watched_rank *item = watch->items; item < watch->end; item++)
        observer_sample(item->observer);
}

static bool any_launch_may_be_stuck(const struct watch *watch)
{
    for (struct watched_rank *item = watch->items, *end; item < watch->end; item = end) {
        end = end_of_launch(watch, item);
        while (item < end && state_of(item) <= RANK_WAITING)
            item++;
        if (item == end)
            return true;
    }
    return any_waits_for_file(watch);
}

/* A rank that gets little of a processor is often missed. */
static bool lacks_samples(const struct watch *watch)
{
    for (const struct watched_rank *item = watch->items; item < watch->end; item++)
        if (observer_samples(item->observer) < LEAST_ROUNDS)
            return !watch->sampler.lacks_perf && !watch->sampler.lacks_access;
    return false;
}

/* The window starts once every rank has been sampled, and so has its counter. */
static void watch_stacks(struct watch *watch, int64_t window_ms)
{
    watch->sampler.symbols = symbols_create();
    watch->sampler.snapshot = xcalloc(1, sizeof(struct snapshot));
    watch->sampler.has_counter = counter_works();
    for (struct watched_rank *item = watch->items; item < watch->end; item++)
        item->observer = observer_create(item->rank, &watch->sampler);
    watch->sampler.search_deadline = deadline_in(THREAD_SEARCH_MS);
    sample_all(watch);

    int64_t start = deadline_in(0), end = start + window_ms;
    for (int round = 1; (round < QUICK_ROUNDS || lacks_samples(watch)) &&
                        (round < LEAST_ROUNDS || !deadline_passed(start + PATIENCE_MS));
         round++) {
        sleep_until(start + LOOK_SHORTEST_MS * round / (QUICK_ROUNDS - 1));
        sample_all(watch);
    }
    while (!deadline_passed(end) && any_launch_may_be_stuck(watch)) {
        sleep_until(deadline_left(end) < SLOW_ROUND_MS ? end : deadline_in(SLOW_ROUND_MS));
        sample_all(watch);
    }
    watch->window_ms = deadline_in(0) - start;
}

/* Returns whether any rank gave some. */
static bool read_python_frames(const struct watch *watch, struct facts *facts)
{
    const struct watched_rank *item = watch->items;
    while (item < watch->end && !rank_runs_python(item->rank))
        item++;
    char *spy = item < watch->end ? python_find_spy(item->rank) : NULL;
    if (item < watch->end && !spy)
        facts_set(facts, "probe.lacks", "py-spy");
    bool any = false;
    for (int64_t deadline = deadline_in(PYTHON_MS); spy && item < watch->end && !deadline_passed(deadline);
         item++) {
        json_t *dump = rank_runs_python(item->rank) ? python_dump(spy, item->rank, deadline) : NULL;
        any |= dump != NULL;
        observer_take_python_dump(item->observer, dump);
    }
    free(spy);
    return any;
}

/* Reporting. */

static struct stuck_file *describe_file_wait(const struct watched_rank *item, struct pool *pool)
{
    struct stuck_file *file = pool_keep(pool, xcalloc(1, sizeof *file));
    file->rank = item->rank->number;
    file->path = pool_keep(pool, file_wait_path(&item->file_wait));
    file->mount = pool_keep(pool, file_wait_mount(&item->file_wait, file->path));
    return file;
}

static void add_group(const struct watched_rank *item, enum rank_state state, const char *node,
                      struct groups *groups)
{
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, item->rank->number);
    if (item->observer)
        observer_describe(item->observer, state, node, groups);
    else
        groups_add(groups,
                   &(struct stack_group){.state = rank_state_names[state],
                                         .count = 1,
                                         .ranks = number,
                                         .nodes = node,
                                         .executable = span_basename(span_of(item->rank->executable)).at});
}

static struct launch_report describe_launch(const struct watch *watch, struct watched_rank *first,
                                            struct node_report *report)
{
    struct pool *pool = &report->pool;
    struct launch_report launch = {.name = pool_text(pool, first->rank->world),
                                   .size = first->rank->size,
                                   .step = first->rank->launcher_step,
                                   .is_spawned = first->rank->is_spawned ? FLAG_YES : FLAG_NO,
                                   .samples = INT32_MAX,
                                   .window_ms = watch->window_ms};
    struct groups *groups = groups_create();
    struct rankset in_state[RANK_STATE_COUNT] = {0};
    int64_t counts[RANK_STATE_COUNT] = {0};
    for (struct watched_rank *item = first, *end = end_of_launch(watch, first); item < end; item++) {
        enum rank_state state = state_of(item);
        int64_t samples = item->observer ? observer_samples(item->observer) : 0;
        add_group(item, state, report->state.name, groups);
        rankset_add(&in_state[state], item->rank->number);
        counts[state]++;
        if (item->rank->has_mpi)
            launch.has_mpi = FLAG_YES;
        if (item->rank->launcher_step != launch.step)
            launch.step = -1;
        if (samples < launch.samples)
            launch.samples = samples;
        if (state == RANK_FILE_SYSTEM && !launch.stuck_file)
            launch.stuck_file = describe_file_wait(item, pool);
    }
    for (enum rank_state state = RANK_BLOCKED; state < RANK_STATE_COUNT; state++) {
        const char *ranks = pool_keep(pool, rankset_format(&in_state[state], MAX_RANK_LIST));
        if (counts[state])
            LIST_ADD(pool, launch.states, ((struct ranks_in_state){state, counts[state], ranks}));
        rankset_clear(&in_state[state]);
    }
    groups_list(groups, MAX_LAUNCH_GROUPS, &launch.groups, pool);
    groups_destroy(groups);
    return launch;
}

static char *name_obstacle(bool lacks_perf, bool lacks_access)
{
    int64_t paranoid = proc_number("/proc/sys/kernel", "perf_event_paranoid");
    int64_t scope = proc_number("/proc/sys/kernel", "yama/ptrace_scope");
    if (lacks_perf && paranoid > 2 && lacks_access && scope > 0)
        return xasprintf("kernel.perf_event_paranoid is %" PRId64 " and kernel.yama.ptrace_scope is %" PRId64
                         "; they need to be 2 and 0",
                         paranoid, scope);
    if (lacks_perf && paranoid > 2)
        return xasprintf("kernel.perf_event_paranoid is %" PRId64 ", and needs to be 2 or less", paranoid);
    if (lacks_access && scope > 0)
        return xasprintf("kernel.yama.ptrace_scope is %" PRId64 ", and needs to be 0", scope);
    if (lacks_access)
        return xstrdup(
            "the kernel hides the ranks' memory, as it does for a set-uid program (fs.suid_dumpable)");
    if (lacks_perf)
        return xstrdup("perf events or their breakpoints are refused, by kernel.perf_event_paranoid, a "
                       "seccomp filter or the hypervisor");
    return NULL;
}

static void describe_ranks(const struct watch *watch, struct node_report *report)
{
    const struct ranks *ranks = &watch->ranks;
    const struct sampler *sampler = &watch->sampler;
    bool lacks_perf = sampler->lacks_perf || (sampler->symbols && !sampler->has_counter);
    bool partial = ranks->hidden || (ranks->strays && !ranks->count) || ranks->is_heterogeneous;
    report->partial = partial ? FLAG_YES : FLAG_NO;
    report->lacks_perf = lacks_perf ? FLAG_YES : FLAG_NO;
    report->obstacle =
        pool_keep(&report->pool, name_obstacle(lacks_perf, sampler->lacks_access || ranks->hidden));
    report->launches.count = 0;
    report->launches.items = NULL;
    for (struct watched_rank *first = watch->items; first < watch->end; first = end_of_launch(watch, first))
        LIST_ADD(&report->pool, report->launches, describe_launch(watch, first, report));
}

/* A file that is appended to may hold earlier runs. */
static void list_logs(const struct ranks *ranks, struct node_report *report)
{
    for (size_t i = 0; i < RANKS_MAX_LAUNCHERS && ranks->launchers[i]; i++) {
        for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
            struct span details = proc_read("/proc/%d/fdinfo/%d", (int)ranks->launchers[i], fd);
            struct span flags = proc_line(details, "flags");
            char *path = pool_keep(&report->pool,
                                   proc_link(ranks->launchers[i], fd == STDOUT_FILENO ? "fd/1" : "fd/2"));
            if (path && *path == '/' && flags.length && !(strtol(flags.at, NULL, 8) & O_APPEND))
                LIST_ADD(&report->pool, report->logs, path);
            proc_free(details);
        }
    }
}

static const struct rank *choose_typical_rank(const struct ranks *ranks)
{
    for (size_t i = 0; i < ranks->count; i++)
        if (ranks->items[i].has_mpi)
            return &ranks->items[i];
    return ranks->items;
}

/* A library that only looked at the adapter may keep it open, but has none of its queues mapped. */
static bool uses_adapter(const struct rank *rank)
{
    struct span maps = proc_read("/proc/%d/maps", (int)rank->pid);
    bool uses = span_find(maps, "/dev/infiniband/uverbs") || span_find(maps, "/dev/hfi1");
    proc_free(maps);
    return uses;
}

static void look_at_ranks(const struct look *look, struct node_report *report, FILE *out)
{
    /* First, so that all nodes' records are of nearly the same moment. */
    report->calls = pool_keep(&report->pool, calls_read_node(look->job, look->step, slurm_task_own_node()));
    struct watch watch = watch_start(look);
    list_logs(&watch.ranks, report);
    watch_file_waits(&watch, LOOK_SHORTEST_MS);
    bool is_unsafe = files_may_be_dead(&watch, look);
    report->left_files_alone = is_unsafe ? FLAG_YES : FLAG_NO;
    if (is_unsafe)
        watch_file_waits(&watch, look->window_ms - LOOK_SHORTEST_MS);
    describe_ranks(&watch, report);
    report_print(out, report);

    /* Only from here on are files opened that are not the kernel's. */
    if (watch.ranks.count && !is_unsafe) {
        rank_add_facts(&report->facts, choose_typical_rank(&watch.ranks));
        report->uses_adapter = uses_adapter(choose_typical_rank(&watch.ranks)) ? FLAG_YES : FLAG_NO;
        watch_stacks(&watch, look->window_ms);
        describe_ranks(&watch, report);
        report_print(out, report);
        if (read_python_frames(&watch, &report->facts))
            describe_ranks(&watch, report);
        report_print(out, report);
    }
    watch_clear(&watch);
}

/* It prints the report after each stage, as the next may never end. */
static void look_in_stages(const void *argument, FILE *out)
{
    const struct look *look = argument;
    struct node_report *report = xcalloc(1, sizeof *report);
    report->state = node_read("/sys", look->cgroups, &report->pool);
    if (look->window_ms)
        report->looked = report->partial = FLAG_YES;
    report_print(out, report);
    if (look->window_ms) {
        look_at_ranks(look, report, out);
    } else {
        report->state.gpus = gpu_read(
            &(struct gpu_request){.job = look->job, .indexes = slurm_task_own_gpus()}, &report->pool);
        report_print(out, report);
    }
    report_destroy(report);
}

static void keep_last(void *last, struct node_report *report)
{
    report_destroy(*(struct node_report **)last);
    *(struct node_report **)last = report;
}

struct node_report *look_at_node(const struct look *look)
{
    struct supervised result = supervisor_run(look_in_stages, look, look->deadline);
    struct node_report *report = NULL;
    report_read_all(span_of(result.output), keep_last, &report);
    if (report && result.waited_for_file)
        report->obstacle =
            pool_keep(&report->pool, xasprintf("the file system did not answer a request for %s",
                                               result.file ? result.file : "the ranks' programs"));
    supervised_clear(&result);
    return report;
}
