/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/node/node.h"

#include <glob.h>
#include <gnu/libc-version.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "common/observe/ranks/proc.h"
#include "common/slurm/cgroup.h"
#include "common/slurm/hostlist.h"
#include "common/slurm/task.h"

enum { MAX_FACT = 200, MAX_NODES_TOLD = 60, LITTLE_SHM_MIB = 64 };
#define NO_MEMORY_LIMIT (INT64_C(1) << 56)

// clang-format off
const struct json_layout node_state_layout = JSON_LAYOUT(struct node_state,
    JSON_OPTIONAL(struct node_state, name, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_state, glibc, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_state, kernel, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_state, cpu, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_state, providers, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_state, ib_ports, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_state, shm_free_mib, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct node_state, oom_kills, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct node_state, oom_kills_since_boot, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct node_state, memory_limit_mib, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct node_state, gpus, AS_POINTER, &gpu_state_layout));
// clang-format on

static const char *keep(struct pool *pool, struct span text)
{
    text = span_trim(text);
    return text.length ? pool_keep(pool, text_printable(text, MAX_FACT)) : NULL;
}

static glob_t find(const char *sys, const char *pattern)
{
    char *path = xasprintf("%s/class/%s", sys, pattern);
    glob_t found = {0};
    glob(path, 0, NULL, &found);
    free(path);
    return found;
}

/* Those that the hardware allows, which needs neither fi_info nor the job's own libfabric. */
static char *list_providers(const char *sys)
{
    static const struct {
        const char *device, *providers;
    } kinds[] = {{"cxi/cxi*", "cxi"},        {"infiniband/hfi1_*", "psm2 opx"},
                 {"infiniband/qib*", "psm"}, {"infiniband/*/device/driver/module/drivers/pci:efa", "efa"},
                 {"infiniband/mlx*", "mlx"}, {"infiniband_verbs/uverbs*", "verbs"}};
    struct string_stream list;
    FILE *out = string_open(&list);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        glob_t found = find(sys, kinds[i].device);
        if (found.gl_pathc)
            fprintf(out, "%s ", kinds[i].providers);
        globfree(&found);
    }
    fputs("tcp shm", out);
    return string_close(&list);
}

/* The file infiniband/mlx5_0/ports/1/state holds "4: ACTIVE". */
static char *list_ports(const char *sys)
{
    glob_t found = find(sys, "infiniband/*/ports/*/state");
    struct string_stream list;
    FILE *out = string_open(&list);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *device = found.gl_pathv[i] + strlen(sys) + strlen("/class/infiniband/");
        const char *port = strchr(device, '/') + strlen("/ports/");
        struct span content = proc_read("%s", found.gl_pathv[i]);
        const char *state = span_find(content, ": ");
        state = state ? state + 2 : "UNKNOWN";
        fprintf(out, "%s%.*s:%.*s %.*s", i ? ", " : "", (int)strcspn(device, "/"), device,
                (int)strcspn(port, "/"), port, (int)strcspn(state, "\n"), state);
        proc_free(content);
    }
    fputs(found.gl_pathc ? "" : "none", out);
    globfree(&found);
    return string_close(&list);
}

/* Version 2 counts the kills of a job's steps in the job's own cgroup too, and version 1 does not. */
static int64_t count_oom_kills(const char *directory, bool is_v1)
{
    char *pattern = xasprintf("%s/%s", directory, is_v1 ? "{,*/,*/*/}memory.oom_control" : "memory.events");
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    int64_t kills = found.gl_pathc ? 0 : -1;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct span events = proc_read("%s", found.gl_pathv[i]);
        int64_t count = span_number(proc_line(events, "oom_kill "));
        kills += count > 0 ? count : 0;
        proc_free(events);
    }
    globfree(&found);
    free(pattern);
    return kills;
}

static void read_job_memory(struct node_state *node, const char *sys, const char *cgroups)
{
    struct span own = cgroups ? (struct span){0} : proc_read("/proc/self/cgroup");
    struct job_cgroup job = cgroup_of_job(cgroups ? span_of(cgroups) : own);
    node->oom_kills = node->memory_limit_mib = -1;
    if (job.path.length) {
        char *directory = xasprintf("%s/fs/cgroup%s%.*s", sys, job.is_v1 ? "/memory" : "",
                                    (int)job.path.length, job.path.at);
        int64_t limit = proc_number(directory, job.is_v1 ? "memory.limit_in_bytes" : "memory.max");
        node->oom_kills = count_oom_kills(directory, job.is_v1);
        if (limit >> 20 > 0 && limit < NO_MEMORY_LIMIT)
            node->memory_limit_mib = limit >> 20;
        free(directory);
    }
    proc_free(own);
}

struct node_state node_read(const char *sys, const char *cgroups, struct pool *pool)
{
    struct utsname system = {0};
    uname(&system);
    struct span processors = proc_read("/proc/cpuinfo"), model = proc_line(processors, "model name");
    struct span counters = proc_read("/proc/vmstat");
    struct statvfs shm;
    struct node_state node = {
        .name = keep(pool, span_of(slurm_task_own_node() ? slurm_task_own_node() : system.nodename)),
        .glibc = gnu_get_libc_version(),
        .kernel = keep(pool, span_of(system.release)),
        .cpu = keep(pool, model.length ? model : proc_line(processors, "CPU part")),
        .providers = pool_keep(pool, list_providers(sys)),
        .ib_ports = keep(pool, span_of(pool_keep(pool, list_ports(sys)))),
        .shm_free_mib =
            statvfs("/dev/shm", &shm) == 0 ? (int64_t)((uint64_t)shm.f_bavail * shm.f_frsize >> 20) : -1,
        .oom_kills_since_boot = span_number(proc_line(counters, "oom_kill "))};
    read_job_memory(&node, sys, cgroups);
    proc_free(counters);
    proc_free(processors);
    return node;
}

#define OF(member) offsetof(struct node_state, member)

/* One node's value of the member that is being compared. */
struct reading {
    const char *value, *node;
    const char *key; /* the part of the value that counts */
};

/* Adapters are named after their slots, so that equal nodes can have different names for them. */
static char *states_of_ports(const char *ports)
{
    struct string_stream states;
    FILE *out = string_open(&states);
    while ((ports = strchr(ports, ':'))) {
        ports += strcspn(ports, " ");
        fprintf(out, "%.*s", (int)strcspn(ports, ","), ports);
    }
    return string_close(&states);
}

static int by_key_and_node(const void *left, const void *right)
{
    const struct reading *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : strverscmp(a->node, b->node);
}

static size_t count_active_ports(const char *ports)
{
    size_t count = 0;
    for (; (ports = strstr(ports, " ACTIVE")); ports++)
        count++;
    return count;
}

bool node_has_active_port(const struct node_state *node)
{
    return node->ib_ports && count_active_ports(node->ib_ports);
}

/* Of two nodes, the one with a port down is the odd one; else the one whose name sorts last. */
static const struct reading *find_commonest(const struct reading *sorted, size_t count)
{
    const struct reading *best = NULL;
    size_t best_score = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(sorted[end].key, sorted[first].key) == 0)
            end++;
        size_t score = (end - first) * 64 + count_active_ports(sorted[first].value);
        if (!best || score > best_score ||
            (score == best_score && strverscmp(sorted[first].node, best->node) < 0)) {
            best = &sorted[first];
            best_score = score;
        }
    }
    return best;
}

/* Where nodes differ in several ways, one that has lost its ports matters most. NULL if all are alike. */
static const struct reading *find_odd(const struct reading *sorted, size_t count, const struct reading *usual)
{
    const struct reading *odd = NULL;
    for (const struct reading *at = sorted; at < sorted + count; at++)
        if (strcmp(at->key, usual->key) != 0 &&
            (!odd || count_active_ports(at->key) < count_active_ports(odd->key)))
            odd = at;
    return odd;
}

static void set_detail(struct facts *facts, const char *name, const char *detail, const char *value)
{
    char *full_name = xasprintf("%s.%s", name, detail);
    facts_set(facts, full_name, value);
    free(full_name);
}

/* Sets the fact `name` to what most nodes have, and NAME.odd and NAME.odd_nodes where some have another. */
static void compare_text(struct facts *facts, const struct node_state *nodes, size_t node_count,
                         size_t member, const char *name, const char *words)
{
    struct pool pool = {0};
    struct reading *readings = xcalloc(node_count + 1, sizeof *readings);
    size_t count = 0;
    for (const struct node_state *node = nodes; node < nodes + node_count; node++) {
        const char *value = *(const char *const *)((const char *)node + member);
        if (value && node->name)
            readings[count++] = (struct reading){
                value, node->name, member == OF(ib_ports) ? pool_keep(&pool, states_of_ports(value)) : value};
    }
    qsort(readings, count, sizeof *readings, by_key_and_node);

    const struct reading *usual = find_commonest(readings, count), *odd = find_odd(readings, count, usual);
    struct hostlist odd_nodes = {0};
    for (const struct reading *at = odd; at && at < readings + count && strcmp(at->key, odd->key) == 0; at++)
        hostlist_add(&odd_nodes, span_of(at->node));
    char *list = hostlist_format(&odd_nodes, MAX_NODES_TOLD);
    facts_set(facts, name, usual ? usual->value : NULL);
    set_detail(facts, name, "odd", odd ? odd->value : NULL);
    set_detail(facts, name, "odd_nodes", list);
    if (odd && !facts_get(facts, "node.differs"))
        facts_printf(facts, "node.differs", "%s has %s %s, and the other nodes %s", list, words, odd->value,
                     usual->value);
    free(list);
    hostlist_clear(&odd_nodes);
    free(readings);
    pool_clear(&pool);
}

/* Sets the fact `name` to the worst of any node, and NAME.nodes to those that are outside the bounds. */
static void find_worst(struct facts *facts, const struct node_state *nodes, size_t count, size_t member,
                       const char *name, int64_t least, int64_t most)
{
    struct hostlist outside = {0};
    int64_t worst = -1;
    for (const struct node_state *node = nodes; node < nodes + count; node++) {
        int64_t value = *(const int64_t *)((const char *)node + member);
        if (value >= 0 && (worst < 0 || (least ? value < worst : value > worst)))
            worst = value;
        if (value >= 0 && (value < least || value > most))
            hostlist_add(&outside, span_of(node->name));
    }
    if (worst >= 0)
        facts_printf(facts, name, "%" PRId64, worst);
    char *list = hostlist_format(&outside, MAX_NODES_TOLD);
    set_detail(facts, name, "nodes", list);
    free(list);
    hostlist_clear(&outside);
}

/* The node that reports an error of the fabric may only be the peer of the one that has no link. */
static void name_unlinked_node(struct facts *facts, const struct node_state *nodes, size_t count)
{
    const char *unlinked = NULL;
    bool any_is_linked = false;
    for (const struct node_state *node = nodes; node < nodes + count; node++) {
        if (node_has_active_port(node))
            any_is_linked = true;
        else if (node->ib_ports && !unlinked)
            unlinked = node->name;
    }
    if (any_is_linked && unlinked)
        facts_set(facts, "finding.node_at_fault", unlinked);
}

void node_compare(struct facts *facts, const struct node_state *nodes, size_t count)
{
    compare_text(facts, nodes, count, OF(ib_ports), "node.ib_ports", "the InfiniBand ports");
    name_unlinked_node(facts, nodes, count);
    compare_text(facts, nodes, count, OF(providers), "node.providers", "hardware for the providers");
    compare_text(facts, nodes, count, OF(glibc), "os.glibc", "glibc");
    compare_text(facts, nodes, count, OF(cpu), "node.cpu", "the processor");
    compare_text(facts, nodes, count, OF(kernel), "os.kernel", "the kernel");
    find_worst(facts, nodes, count, OF(shm_free_mib), "node.shm_free_mib", LITTLE_SHM_MIB, INT64_MAX);
    find_worst(facts, nodes, count, OF(oom_kills), "node.oom_kills", 0, 0);
    find_worst(facts, nodes, count, OF(oom_kills_since_boot), "node.oom_kills_since_boot", 0, INT64_MAX);
    for (const struct node_state *node = nodes; node < nodes + count; node++) {
        if (node->memory_limit_mib > 0 && (node == nodes || node->oom_kills > 0))
            facts_printf(facts, "node.memory_limit_mib", "%" PRId64, node->memory_limit_mib);
        if (node->gpus)
            gpu_add_facts(facts, node->gpus, node->name);
    }
}
