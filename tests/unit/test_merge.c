/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Merging nodes' reports: the verdict, the groups, the wire, and nodes that differ. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/base/rankset.h"
#include "common/observe/hang/merge.h"
#include "common/observe/hang/places.h"
#include "common/observe/ranks/mounts.h"
#include "common/slurm/cgroup.h"
#include "tests/unit/support/reports.h"

static const struct place blocked = {RANK_BLOCKED, "MPI_Recv", 10}, outside = {RANK_OUTSIDE, NULL, 20};

static struct probe_finding *merge_text(const char *text, int64_t node_count)
{
    struct merge *merge = merge_create();
    merge_add_printed(merge, span_of(text));
    struct probe_finding *finding = merge_conclude(merge, node_count, "n[1-3]", 0);
    merge_destroy(merge);
    return finding;
}

/* Destroys the reports. */
static struct probe_finding *merge_two(struct node_report *const *reports, int64_t node_count)
{
    struct string_stream text;
    FILE *out = string_open(&text);
    for (int i = 0; i < 2; i++) {
        report_print(out, reports[i]);
        report_destroy(reports[i]);
    }
    struct probe_finding *finding = merge_text(string_close(&text), node_count);
    free(text.text);
    return finding;
}

/* One rank on each of two nodes. */
static struct probe_finding *merge_pair(struct place a, struct place b, int size, const char *family,
                                        int nodes)
{
    struct node_report *reports[] = {reports_node("n1", family), reports_node("n2", family)};
    for (int rank = 0; rank < 2; rank++) {
        reports_add_launch(reports[rank], 0, size, FLAG_YES);
        reports_add_ranks(reports[rank], rank, rank, rank ? b : a);
    }
    return merge_two(reports, nodes);
}

static void assert_verdict(struct probe_finding *finding, const char *verdict)
{
    assert_string_equal(facts_get(&finding->facts, "probe.verdict"), verdict);
    assert_int_not_equal(finding->hang, HANG_PROVEN);
    probe_finding_destroy(finding);
}

static void assert_beside_blocked(enum rank_state other, const char *call, const char *verdict)
{
    assert_verdict(merge_pair(blocked, (struct place){other, call, 10}, 2, "mpich", 2), verdict);
}

static void only_blocked_ranks_make_a_deadlock(void **state)
{
    (void)state;
    assert_beside_blocked(RANK_BLOCKED, "MPI_Recv", "deadlock");
    assert_beside_blocked(RANK_WAITING, "MPI_Recv", "communicating");
    assert_beside_blocked(RANK_BUSY, "MPI_Recv", "communicating");
    assert_beside_blocked(RANK_MOVING, "MPI_Iprobe", "communicating");
    assert_beside_blocked(RANK_OUTSIDE, NULL, "waiting_for");
    assert_beside_blocked(RANK_ASLEEP, NULL, "waiting_for");
    assert_beside_blocked(RANK_FILE_SYSTEM, NULL, "file_system");
    assert_beside_blocked(RANK_UNREAD, NULL, "unread");
}

static void a_rank_is_gone_only_if_every_node_answered(void **state)
{
    (void)state;
    struct place starting = {RANK_BLOCKED, "MPI_Init", 10};
    assert_verdict(merge_pair(blocked, blocked, 3, "mpich", 2), "left");
    assert_verdict(merge_pair(blocked, blocked, 3, "openmpi", 2), "gone");
    assert_verdict(merge_pair(starting, starting, 3, "mpich", 2), "gone");
    assert_verdict(merge_pair(blocked, outside, 3, "mpich", 3), "unread");
    assert_verdict(merge_pair(blocked, outside, 3, "openmpi", 2), "waiting_for");
}

static void a_silent_node_is_named_if_the_launch_has_ranks_there(void **state)
{
    (void)state;
    struct probe_finding *finding = merge_pair(blocked, blocked, 3, "mpich", 3);
    assert_string_equal(facts_get(&finding->facts, "finding.nodes"), "n3");
    assert_string_equal(facts_get(&finding->facts, "finding.ranks"), "2");
    assert_verdict(finding, "silent_node");
    assert_verdict(merge_pair(blocked, blocked, 2, "mpich", 3), "deadlock");
}

/* The port of n2 is down. */
static struct probe_finding *merge_unlinked(struct place place, enum flag uses_adapter,
                                            const char *first_ports)
{
    struct node_report *reports[] = {reports_node("n1", "mpich"), reports_node("n2", "mpich")};
    for (int rank = 0; rank < 2; rank++) {
        reports[rank]->state.ib_ports = rank ? "mlx5_0:1 DOWN" : first_ports;
        reports[rank]->uses_adapter = uses_adapter;
        reports_add_launch(reports[rank], 0, 2, FLAG_YES);
        reports_add_ranks(reports[rank], rank, rank, place);
    }
    return merge_two(reports, 2);
}

static void ranks_that_wait_on_a_lost_link_are_no_deadlock(void **state)
{
    (void)state;
    struct probe_finding *finding = merge_unlinked(blocked, FLAG_YES, "mlx5_0:1 ACTIVE");
    assert_string_equal(facts_get(&finding->facts, "finding.nodes"), "n2");
    assert_string_equal(facts_get(&finding->facts, "finding.node_at_fault"), "n2");
    assert_verdict(finding, "link_down");
    assert_verdict(merge_unlinked(blocked, FLAG_NO, "mlx5_0:1 ACTIVE"), "deadlock");
    assert_verdict(merge_unlinked(blocked, FLAG_YES, "mlx5_0:1 DOWN"), "deadlock");
    assert_verdict(merge_unlinked((struct place){RANK_MOVING, "MPI_Recv", 10}, FLAG_YES, "mlx5_0:1 ACTIVE"),
                   "communicating");
}

static void without_the_counter_only_finalize_against_a_collective_is_a_hang(void **state)
{
    (void)state;
    struct place finalize = {RANK_WAITING, "MPI_Finalize", 5};
    assert_verdict(merge_pair(finalize, (struct place){RANK_WAITING, "MPI_Allreduce", 9}, 2, "mpich", 2),
                   "finalize");
    assert_verdict(merge_pair(finalize, (struct place){RANK_WAITING, "MPI_Recv", 9}, 2, "mpich", 2),
                   "communicating");
    assert_verdict(merge_pair(finalize, (struct place){RANK_MOVING, "MPI_Allreduce", 9}, 2, "mpich", 2),
                   "communicating");
    assert_verdict(merge_pair(finalize, finalize, 2, "mpich", 2), "communicating");
}

/* Step 0 is at work, and step 1 is blocked. */
static struct probe_finding *merge_two_steps(enum flag has_mpi, enum flag is_spawned)
{
    struct node_report *reports[] = {reports_node("n1", "mpich"), reports_node("n2", "mpich")};
    for (int rank = 0; rank < 2; rank++) {
        reports_add_launch(reports[rank], 0, 2, has_mpi)->is_spawned = is_spawned;
        reports_add_ranks(reports[rank], rank, rank, outside);
        reports_add_launch(reports[rank], 1, 2, FLAG_YES);
        reports_add_ranks(reports[rank], rank, rank, blocked);
    }
    return merge_two(reports, 2);
}

static void each_step_is_judged_by_itself_unless_one_was_spawned(void **state)
{
    (void)state;
    for (enum flag has_mpi = FLAG_NO; has_mpi <= FLAG_YES; has_mpi++) {
        struct probe_finding *finding = merge_two_steps(has_mpi, FLAG_NO);
        assert_int_equal(finding->step, 1);
        assert_int_equal(finding->stacks.count, 2);
        assert_string_equal(finding->stacks.items->mpi_call, "MPI_Recv");
        assert_verdict(finding, "deadlock");
    }
    assert_verdict(merge_two_steps(FLAG_YES, FLAG_YES), "computing");
}

static void a_python_line_comes_with_the_function_that_it_called(void **state)
{
    (void)state;
    struct group_frame frames[] = {{"all_reduce", "distributed_c10d.py", 3014, NULL, -1},
                                   {"wrapper", "c10d_logger.py", 83, NULL, -1},
                                   {"main", "train.py", 37, NULL, -1}};
    struct stack_group group = {
        .state = "asleep", .count = 2, .ranks = "0-1", .caller = &frames[2], .frames = {frames, 3}};
    char *text = places_describe((struct stack_group_list){&group, 1}, false);
    assert_string_equal(text, "ranks 0-1 asleep in all_reduce from main (train.py:37)");
    free(text);
}

static unsigned draw(unsigned *seed, unsigned bound)
{
    *seed = *seed * 1103515245 + 12345;
    return (*seed >> 16) % bound;
}

/* Each node's lines, mixed as srun may mix them, with a prolog's in between. */
static struct probe_finding *merge_random_job(unsigned seed, unsigned mixing_seed, int nodes,
                                              int ranks_a_node, unsigned places)
{
    char **texts = xcalloc((size_t)nodes, sizeof *texts), **rests = xcalloc((size_t)nodes, sizeof *rests);
    for (int number = 0; number < nodes; number++) {
        char *node = xasprintf("n%d", number);
        struct node_report *report = reports_node(node, "mpich");
        reports_add_launch(report, 0, nodes * ranks_a_node, FLAG_YES);
        for (int rank = number * ranks_a_node; rank < (number + 1) * ranks_a_node; rank++)
            reports_add_ranks(report, rank, rank,
                              (struct place){RANK_BLOCKED, "MPI_Recv", 1 + (int)draw(&seed, places)});
        struct string_stream lines;
        report_print(string_open(&lines), report);
        texts[number] = rests[number] = string_close(&lines);
        report_destroy(report);
        free(node);
    }
    struct string_stream text;
    FILE *out = string_open(&text);
    for (int done = 0; done < nodes;) {
        char **rest = &rests[draw(&mixing_seed, (unsigned)nodes)];
        const char *line = strsep(rest, "\n");
        assert_true(!line || strlen(line) < 1024);
        fprintf(out, "%s\n", line ? line : "mpidiag2 prolog");
        done += line && !*rest;
    }
    for (int number = 0; number < nodes; number++)
        free(texts[number]);
    free(texts);
    free(rests);
    struct probe_finding *finding = merge_text(string_close(&text), nodes);
    free(text.text);
    return finding;
}

static void assert_same(const struct probe_finding *a, const struct probe_finding *b)
{
    json_t *first = probe_finding_to_json(a), *second = probe_finding_to_json(b);
    struct probe_finding *restored = probe_finding_from_json(second);
    json_t *third = probe_finding_to_json(restored);
    assert_true(json_equal(first, second));
    assert_true(json_equal(first, third));
    json_decref(first);
    json_decref(second);
    json_decref(third);
    probe_finding_destroy(restored);
}

static void each_rank_is_in_one_group_however_the_lines_are_mixed(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= 12; seed++) {
        int nodes = 1 + (int)seed % 7, ranks_a_node = 3 * (int)seed;
        struct probe_finding *finding = merge_random_job(seed, 1, nodes, ranks_a_node, seed * seed);
        struct probe_finding *again = merge_random_job(seed, 2, nodes, ranks_a_node, seed * seed);
        struct rankset all = {0};
        int64_t total = 0, previous = 0;
        for (size_t i = 0; i < finding->stacks.count; i++) {
            const struct stack_group *group = &finding->stacks.items[i];
            assert_true(group->count >= previous || group_state(group) == RANK_VARIOUS);
            total += previous = group->count;
            rankset_add_list(&all, span_of(group->ranks));
        }
        assert_int_equal(total, nodes * ranks_a_node);
        assert_int_equal(rankset_count(&all), total);
        assert_same(finding, again);
        assert_verdict(finding, "deadlock");
        rankset_clear(&all);
        probe_finding_destroy(again);
    }
}

static void a_report_that_is_cut_or_senseless_gives_no_verdict(void **state)
{
    (void)state;
    static const char senseless[] =
        "mpidiag2 n1 .{\"state\":{\"name\":\"n1\"},\"looked\":true,"
        "\"launches\":[3,{\"groups\":[{\"count\":-1}]}],\"calls\":\"AAAA\",\"facts\":2}\n";
    static const char *const texts[] = {"", "mpidiag2 n1 +{\"state\":{\"name\":\"n1\"}\n",
                                        "mpidiag2 n1 .[1]\n", "mpidiag2  .\n", senseless};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct probe_finding *finding = merge_text(texts[i], 1);
        assert_int_equal(finding->hang, HANG_NONE);
        assert_int_equal(finding->stacks.count, 0);
        probe_finding_destroy(finding);
    }
}

static void assert_difference(const struct node_state *nodes, size_t count, const char *expected)
{
    struct facts facts = {0};
    node_compare(&facts, nodes, count);
    const char *told = facts_get(&facts, "node.differs");
    assert_string_equal(told ? told : "", expected);
    facts_clear(&facts);
}

static void the_node_that_differs_is_named(void **state)
{
    (void)state;
    const struct node_state libraries[] = {
        {"n1", .glibc = "2.34"}, {"n2", .glibc = "2.28"}, {"n3", .glibc = "2.28", .shm_free_mib = 900}};
    assert_difference(libraries, 3, "n1 has glibc 2.34, and the other nodes 2.28");
    assert_difference(libraries + 1, 2, "");
    const struct node_state ports[] = {{"n1", .ib_ports = "mlx5_0:1 DOWN"},
                                       {"n2", .ib_ports = "mlx5_0:1 ACTIVE"}};
    assert_difference(ports, 2,
                      "n1 has the InfiniBand ports mlx5_0:1 DOWN, and the other nodes mlx5_0:1 ACTIVE");
    const struct node_state names[] = {{"n1", .ib_ports = "ibp59s0:1 ACTIVE"},
                                       {"n2", .ib_ports = "ibp94s0:1 ACTIVE"},
                                       {"n3", .ib_ports = "ibp59s0:1 ACTIVE, ibp94s0:1 ACTIVE"},
                                       {"n4", .ib_ports = "ibp59s0:1 DOWN"}};
    assert_difference(names, 2, "");
    assert_difference(names, 4,
                      "n4 has the InfiniBand ports ibp59s0:1 DOWN, and the other nodes ibp59s0:1 ACTIVE");
}

static void ports_and_providers_come_from_sysfs(void **state)
{
    (void)state;
    struct pool pool = {0};
    struct node_state node = node_read("tests/unit/sysfs", NULL, &pool);
    assert_string_equal(node.ib_ports, "mlx5_0:1 ACTIVE, mlx5_1:1 DOWN");
    assert_string_equal(node.providers, "mlx tcp shm");
    pool_clear(&pool);
}

static void a_jobs_cgroup_is_found_whatever_its_name(void **state)
{
    (void)state;
#define SCOPE "/system.slice/slurmstepd.scope/"
    struct job_cgroup own = cgroup_of_job(span_of("0::" SCOPE "sEKNKTV3WPV500/step_3/user/task_0\n"));
    assert_true(span_equals(own.path, span_of(SCOPE "sEKNKTV3WPV500")) && !own.is_v1);
    assert_true(cgroup_is_in_step(span_of("0::" SCOPE "sEKNKTV3WPV500/step_0/user/task_1\n"), 7, own));
    assert_false(cgroup_is_in_step(span_of("0::" SCOPE "sEKNKTV3WPV500/step_batch/user\n"), 7, own));
    assert_false(cgroup_is_in_step(span_of("0::" SCOPE "sEKNKTV3WPV600/step_0/user/task_1\n"), 7, own));

    struct span v1 =
        span_of("5:freezer:/slurm/uid_9/job_7/step_0\n4:memory:/slurm/uid_9/job_7/step_0/task_0\n0::/\n");
    assert_true(span_equals(cgroup_of_job(v1).path, span_of("/slurm/uid_9/job_7")) &&
                cgroup_of_job(v1).is_v1);
    assert_true(cgroup_is_in_step(v1, 7, (struct job_cgroup){0}));
    assert_false(cgroup_is_in_step(v1, 8, (struct job_cgroup){0}));
    assert_int_equal(cgroup_of_job(span_of("0::/user.slice\n")).path.length, 0);

    char path[100];
    cgroup_outside_jobs(span_of("0::" SCOPE "job_7/step_batch/slurm\n"), path, sizeof path);
    assert_string_equal(path, "/sys/fs/cgroup" SCOPE "system/cgroup.procs");
    cgroup_outside_jobs(v1, path, sizeof path);
    assert_string_equal(path, "");
}

static void the_risk_of_a_path_is_that_of_its_innermost_mount(void **state)
{
    (void)state;
    struct span mounts =
        span_of("/dev/sda / ext4 rw 0 0\nfs0 /home gpfs rw 0 0\nsrv:/a /home/ana nfs4 rw 0 0\n"
                "s3fs /my\\040data fuse.s3fs rw,user_id=99999,allow_other 0 0\n"
                "cvmfs2 /cvmfs/x fuse ro,user_id=99999,allow_other 0 0\n");
    assert_int_equal(mount_find(mounts, span_of("/homeless/a")).risk, MOUNT_SAFE);
    assert_int_equal(mount_find(mounts, span_of("/home/ben/a")).risk, MOUNT_SHARED);
    assert_int_equal(mount_find(mounts, span_of("/home/ana/a")).risk, MOUNT_SAFE);
    assert_int_equal(mount_find(mounts, span_of("/my data/a")).risk, MOUNT_UNKILLABLE);
    assert_int_equal(mount_find(mounts, span_of("/cvmfs/x/lib/libmpi.so")).risk, MOUNT_SHARED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_blocked_ranks_make_a_deadlock),
        cmocka_unit_test(a_rank_is_gone_only_if_every_node_answered),
        cmocka_unit_test(a_silent_node_is_named_if_the_launch_has_ranks_there),
        cmocka_unit_test(ranks_that_wait_on_a_lost_link_are_no_deadlock),
        cmocka_unit_test(without_the_counter_only_finalize_against_a_collective_is_a_hang),
        cmocka_unit_test(each_step_is_judged_by_itself_unless_one_was_spawned),
        cmocka_unit_test(a_python_line_comes_with_the_function_that_it_called),
        cmocka_unit_test(each_rank_is_in_one_group_however_the_lines_are_mixed),
        cmocka_unit_test(a_report_that_is_cut_or_senseless_gives_no_verdict),
        cmocka_unit_test(the_node_that_differs_is_named),
        cmocka_unit_test(ports_and_providers_come_from_sysfs),
        cmocka_unit_test(a_jobs_cgroup_is_found_whatever_its_name),
        cmocka_unit_test(the_risk_of_a_path_is_that_of_its_innermost_mount),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
