/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The watcher's schedule, and how it and a job's end find redirected output. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#include "cli/finish/script.h"
#include "common/base/memory.h"
#include "common/observe/ranks/rank_facts.h"
#include "common/observe/watch/growth.h"
#include "common/observe/watch/open_files.h"
#include "common/observe/watch/schedule.h"
#include "common/slurm/allocation.h"

enum { MINUTE = 60, HOUR = 3600, WEEK = 7 * 24 * HOUR };

static void every_limit_is_met_in_time_with_few_questions(void **state)
{
    (void)state;
    for (int64_t limit = MINUTE; limit <= 4 * WEEK; limit += limit / 3 / MINUTE * MINUTE + MINUTE) {
        int64_t left = limit - 15, questions = 1;
        for (; left > schedule_lead(limit); questions++)
            left -= schedule_next_question(limit, left);
        assert_int_equal(left, schedule_lead(limit));
        assert_in_range(left, 30, limit / 2);
        assert_in_range(questions, 1, limit / HOUR + 8);
    }
    assert_true(schedule_next_question(MINUTE, 0) > 0);
    assert_int_equal(schedule_next_question(-1, -1), HOUR);
}

static void looks_at_a_calm_job_grow_rarer(void **state)
{
    (void)state;
    assert_int_equal(schedule_patience(30 * MINUTE, 0), 30 * MINUTE);
    assert_int_equal(schedule_patience(30 * MINUTE, 2), 2 * HOUR);
    assert_int_equal(schedule_patience(30 * MINUTE, 1000), 8 * HOUR);
}

static void a_job_that_did_not_ask_is_left_in_peace_after_a_minute(void **state)
{
    (void)state;
    int64_t wakes = 0;
    for (int64_t age_ms = MINUTE * 1000; age_ms < (MINUTE + HOUR) * 1000; wakes++)
        age_ms += schedule_pause_ms(age_ms, false);
    assert_in_range(wakes, 1, HOUR / 10);
}

static void times_are_read_as_squeue_prints_them(void **state)
{
    (void)state;
    assert_int_equal(allocation_parse_time(span_of("0:45")), 45);
    assert_int_equal(allocation_parse_time(span_of("2:03:04")), 2 * HOUR + 184);
    assert_int_equal(allocation_parse_time(span_of("7-00:00:01")), WEEK + 1);
    assert_int_equal(allocation_parse_time(span_of("UNLIMITED")), -1);
}

static void hang_after_takes_minutes_or_a_unit(void **state)
{
    (void)state;
    static const struct {
        const char *word;
        uint32_t seconds;
        bool is_bad;
    } cases[] = {{"hang_after=5", 300, false},       {"hang_after=90s", 90, false},
                 {"hang_after=2H", 7200, false},     {"hang_after=off", 0, false},
                 {"hang_after=", 1800, true},        {"hang_after=1.5h", 1800, true},
                 {"hang_after=4000000h", 1800, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct settings settings = settings_defaults();
        assert_int_equal(settings_apply(&settings, cases[i].word) != NULL, cases[i].is_bad);
        assert_int_equal(settings.hang_after, cases[i].seconds);
    }
}

static void assert_glob(const char *path, int64_t rank, const char *expected)
{
    char *glob = open_files_generalise(path, rank);
    assert_string_equal(glob ? glob : "none", expected);
    free(glob);
}

static void one_ranks_file_stands_for_all(void **state)
{
    (void)state;
    assert_glob("/run0/rsl.error.0000", 0, "/run0/rsl.error.[0-9]*");
    assert_glob("/a[1]/out-12.4711.txt", 12, "/a\\[1]/out-[0-9]*.4711.txt");
    assert_glob("/d/3.log", 3, "/d/[0-9]*.log");
    assert_glob("/0/slurm-10.out", 0, "none");
}

static void assert_redirections(const char *script, const char *expected)
{
    struct pool pool = {0};
    struct facts variables = {0};
    facts_set(&variables, "PWD", "/w");
    facts_set(&variables, "SLURM_JOB_ID", "7");
    struct text_list files = script_outputs(script, &variables, &pool);
    const char *text = "";
    for (size_t i = 0; i < files.count; i++)
        text = pool_keep(&pool, xasprintf("%s%s%s", text, i ? "," : "", files.items[i]));
    assert_string_equal(text, expected);
    facts_clear(&variables);
    pool_clear(&pool);
}

static void a_scripts_plain_redirections_are_found(void **state)
{
    (void)state;
    assert_redirections("mpirun -n 2 ./a > run.log 2>&1\n", "/w/run.log");
    assert_redirections("time srun a <in >o.$SLURM_JOB_ID 2>/tmp/e; true", "/w/o.7,/tmp/e");
    assert_redirections("N=\"my run\"\ncd sub\nmpiexec.hydra a \\\n &>\"${N}.log\"", "/w/sub/my run.log");
    assert_redirections("mpirun a 2>&1 | tee all.txt", "/w/all.txt");
    assert_redirections("mpirun lmp -screen none -log prod.log -in a", "/w/none,/w/prod.log");
}

static void what_needs_a_shell_is_left_out(void **state)
{
    (void)state;
    static const char *const scripts[] = {"# mpirun a > old.log",
                                          "./prepare > data.bin",
                                          "mpirun a >> run.log",
                                          "mpirun a > $OUT",
                                          "mpirun a > log.$(date +%s)",
                                          "mpirun a > ${X:-y}.log",
                                          "cd $SCRATCH\nmpirun a > r.log",
                                          "L=a\nL=$(b)\nsrun c >$L",
                                          "mpirun a | tee -a all.txt",
                                          "srun a >&2",
                                          "srun a > x$",
                                          "srun a > x${"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_redirections(scripts[i], "");
}

static void slurms_lines_of_the_end_are_not_the_jobs_output(void **state)
{
    (void)state;
    enum { STARTED = 1000, END = STARTED + HOUR };
    for (int64_t told = END - 3; told <= END + 3; told++) {
        struct growth silent = {.last = told, .silent_from = STARTED, .silent_to = told};
        assert_int_equal(growth_last_before(silent, END), STARTED);
        struct growth talking = {.last = told, .silent_from = STARTED, .silent_to = END - MINUTE};
        assert_in_range(growth_last_before(talking, END), END - 3, END);
    }
}

static void the_facts_of_a_rank_that_has_ended_are_not_whole(void **state)
{
    (void)state;
    struct facts facts = {0};
    assert_true(rank_add_facts(&facts, &(struct rank){.pid = getpid(), .executable = "solver"}));
    struct rank ended = {.pid = fork(), .executable = "solver"};
    if (ended.pid == 0)
        _exit(0);
    assert_int_equal(waitpid(ended.pid, NULL, 0), ended.pid);
    assert_false(rank_add_facts(&facts, &ended));
    facts_clear(&facts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_limit_is_met_in_time_with_few_questions),
        cmocka_unit_test(looks_at_a_calm_job_grow_rarer),
        cmocka_unit_test(a_job_that_did_not_ask_is_left_in_peace_after_a_minute),
        cmocka_unit_test(slurms_lines_of_the_end_are_not_the_jobs_output),
        cmocka_unit_test(the_facts_of_a_rank_that_has_ended_are_not_whole),
        cmocka_unit_test(times_are_read_as_squeue_prints_them),
        cmocka_unit_test(hang_after_takes_minutes_or_a_unit),
        cmocka_unit_test(one_ranks_file_stands_for_all),
        cmocka_unit_test(a_scripts_plain_redirections_are_found),
        cmocka_unit_test(what_needs_a_shell_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
