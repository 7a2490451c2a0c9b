/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a job ended, by Slurm's lines near the end of its output. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

#include "cli/finish/outcome.h"
#include "common/base/memory.h"

enum { BYTES = 200 * 1024, BATCH = -1 };

/* Of job 7, which exits with 0, and whose output has `line` so far before its end. */
static enum slurm_state state_with(const char *line, size_t distance, int64_t step)
{
    static char text[BYTES];
    memset(text, '\n', sizeof text);
    memcpy(text + BYTES - distance, line, strnlen(line, distance));
    struct output output = {.fd = memfd_create("output", MFD_CLOEXEC), .end = BYTES};
    assert_int_equal(write(output.fd, text, BYTES), BYTES);
    struct outputs outputs = {.items = &output, .count = 1};
    enum slurm_state state = outcome_of_job(&(struct job){.id = 7, .step = step}, &outputs).state;
    close(output.fd);
    return state;
}

static void slurms_line_is_found_wherever_the_output_is_cut_into_blocks(void **state)
{
    (void)state;
    static const struct {
        const char *line;
        int64_t step;
        enum slurm_state state;
    } cases[] = {
        {"*** JOB 7 ON n1 CANCELLED AT 2026-01-05T10:00:00 DUE TO TIME LIMIT ***", BATCH, STATE_TIMEOUT},
        {"*** STEP 7.0 ON n1 CANCELLED AT 2026-01-05T10:00:00 DUE TO PREEMPTION ***", 0, STATE_PREEMPTED},
        {"Detected 1 oom-kill event(s) in StepId=7.batch.", BATCH, STATE_OUT_OF_MEMORY},
        {"srun: forcing job termination", 0, STATE_CANCELLED},
        {"*** JOB 70 ON n1 CANCELLED AT 2026-01-05T10:00:00 DUE TO TIME LIMIT ***", BATCH, STATE_COMPLETED},
        {"step 100", BATCH, STATE_COMPLETED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(state_with(cases[i].line, BYTES, cases[i].step), cases[i].state);
        for (size_t distance = 65536; distance < 65536 + 200; distance += 3)
            assert_int_equal(state_with(cases[i].line, distance, cases[i].step), cases[i].state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slurms_line_is_found_wherever_the_output_is_cut_into_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
