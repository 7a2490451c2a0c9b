/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prefixes, and walking between lines. */
#include <inttypes.h>

#include "common/base/memory.h"
#include "common/classify/parse/line_cache.h"
#include "tests/unit/support/testing.h"

static void prefixes_give_rank_pid_and_host(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {" 96: text", "96 -1 |text"},
        {"117:MPT ERROR", "117 -1 |MPT ERROR"},
        {"[1,30]<stdout>:text", "30 -1 |text"},
        {"[rank4]: text", "4 -1 |text"},
        {"[0]PETSC ERROR: text", "0 -1 |PETSC ERROR: text"},
        {"[3#411:412@n1] text", "3 411 n1|text"},
        {"n1.example.org 84: text", "84 -1 n1.example.org|text"},
        {"[n1:411] [12] frame", "-1 411 n1|[12] frame"},
        {"[n1:411] [ 0] [n1:412] text", "-1 412 n1|text"},
        {"[n1:00000] text", "-1 -1 n1|text"},
        {"[n1][[7,1],24][file.c:1:f] text", "24 -1 n1|[file.c:1:f] text"},
        {"[n1:mpi_rank_5][f] text", "5 -1 n1|[f] text"},
        {"[1700000000.000001] [n1:411 :0:411] text", "-1 411 n1|text"},
        {"> > 2026-03-01T10:15:00 7: [2026-03-01 10:15:00,123] text", "7 -1 |text"},
        {"Abort(3) on node 5 (rank 0 in comm 16)", "5 -1 |Abort(3) on node 5 (rank 0 in comm 16)"},
        {"MPICH ERROR [Rank 9] [job id 1.0] [n7] - x", "9 -1 n7|MPICH ERROR [Rank 9] [job id 1.0] [n7] - x"},
        {"(Core pid=411) ERROR 03-01 10:15:00 [core.py:515] text", "-1 411 |text"},
        {"[core.py:515] text", "-1 -1 |text"},
        {"[W 2026-03-01 10:15:00,123] text", "-1 -1 |[W 2026-03-01 10:15:00,123] text"},
        {"loss: 45%|##  | 9/20 [00:10<00:12][rank3]: text", "3 -1 |text"},
        {"45%|##  | 9/20 [00:10<00:12]", "-1 -1 |45%|##  | 9/20 [00:10<00:12]"},
        {"0: [E a.cpp:1] [PG 0 Rank 3] x", "3 -1 |[E a.cpp:1] [PG 0 Rank 3] x"},
        {"[rank11]:[E a.cpp:1] [Rank 3] x", "11 -1 |[E a.cpp:1] [Rank 3] x"},
        {"step 12: text", "-1 -1 |step 12: text"},
        {"[mpiexec@n1] text", "-1 -1 |[mpiexec@n1] text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct line line = line_parse(span_of(cases[i][0]));
        struct span host = line.origin.host.length ? line.origin.host : span_of("");
        assert_text_then_free(xasprintf("%" PRId64 " %" PRId64 " %.*s|%.*s", line.origin.rank,
                                        line.origin.pid, (int)host.length, host.at, (int)line.body.length,
                                        line.body.at),
                              cases[i][1]);
    }
}

static void walks_count_newlines_and_skip_blank_lines(void **state)
{
    (void)state;
    const char *text = "a\r\n\r\nb\rHERE\n > \nc", *here = strstr(text, "HERE");
    struct excerpt excerpt = {span_between(text, here), {here, 4}, span_of(here + 4), NULL};
    struct walk before = walk_before(&excerpt), after = walk_after(&excerpt);
    struct line line;
    assert_true(walk_next(&before, &line) && *line.body.at == 'b' && line.distance == 0);
    assert_true(walk_next(&before, &line) && *line.body.at == 'a' && line.distance == -2);
    assert_false(walk_next(&before, &line));
    assert_true(walk_next(&after, &line) && *line.body.at == 'c' && line.distance == 2);
    assert_false(walk_next(&after, &line));
}

/* Lines of a few or of many processes, named by rank, by pid, by both or not at all. */
static char *random_lines(unsigned *seed)
{
    static const char *const ends[] = {"\n", "\n", "\n", "\n", "\r\n", "\r", "\n\n", "\n7: \n"};
    struct string_stream text;
    FILE *out = string_open(&text);
    int processes = rand_r(seed) % 2 ? 3 : 400, naming = rand_r(seed) % 4,
        longest = rand_r(seed) % 2 ? 2 : 90;
    for (int i = 0; i < 2000; i++) {
        int names = rand_r(seed) % 50 ? naming : rand_r(seed) % 4;
        if (names & 1)
            fprintf(out, "%d: ", rand_r(seed) % processes);
        if (names & 2)
            fprintf(out, "[n1:%d] ", 1 + rand_r(seed) % processes);
        fprintf(out, "x%0*d", rand_r(seed) % longest, i);
        fputs(ends[(size_t)rand_r(seed) % COUNT_OF(ends)], out);
    }
    return string_close(&text);
}

static void assert_walks_agree(struct walk cached, struct walk plain, const struct origin *origin,
                               unsigned *seed)
{
    unsigned others = (unsigned)rand_r(seed) % 400, cached_others = others,
             lines = (unsigned)rand_r(seed) % 64;
    struct digest digests[] = {walk_digest(cached, origin, others, lines),
                               walk_digest(plain, origin, others, lines)};
    assert_memory_equal(&digests[0], &digests[1], sizeof *digests);
    for (int steps = rand_r(seed) % 8 ? 3 : 700; steps; steps--) {
        struct line got, expected;
        bool any = steps % 3,
             found = any ? walk_next(&plain, &expected) : walk_next_of(&plain, origin, &others, &expected);
        assert_int_equal(any ? walk_next(&cached, &got) : walk_next_of(&cached, origin, &cached_others, &got),
                         found);
        assert_int_equal(cached_others, others);
        if (found)
            assert_memory_equal(&got, &expected, sizeof got);
    }
}

static void the_cache_changes_no_walk(void **state)
{
    (void)state;
    static struct line_cache cache;
    unsigned with_cache = 0, storms = 0;
    for (unsigned round = 1; round <= 24; round++) {
        unsigned seed = round;
        char *text = random_lines(&seed);
        const char *end = text + strlen(text);
        line_cache_clear(&cache);
        for (const char *at = text; at < end; at += 1 + strcspn(at, "\r\n")) {
            at += rand_r(&seed) % 40 ? 0 : rand_r(&seed) % (end - at) % 3000;
            struct span own = {at, strcspn(at, "\r\n")};
            ptrdiff_t reach = round % 3 ? 8000 : 1 + rand_r(&seed) % 600;
            struct excerpt plain = {
                span_between(at - text > reach ? at - reach : text, at), own,
                span_between(span_end(own), end - span_end(own) > reach ? span_end(own) + reach : end), NULL};
            struct excerpt cached = {plain.before, own, plain.after, &cache};
            struct digest digests[2];
            struct line lines[] = {line_cache_own_line(&cached, &digests[0]),
                                   line_cache_own_line(&plain, &digests[1])};
            assert_memory_equal(&lines[0], &lines[1], sizeof *lines);
            assert_memory_equal(&digests[0], &digests[1], sizeof *digests);
            struct origin origin = lines[0].origin;
            if (round % 4)
                assert_walks_agree(walk_before(&cached), walk_before(&plain), &origin, &seed);
            if (round % 5)
                assert_walks_agree(walk_after(&cached), walk_after(&plain), &origin, &seed);
            unsigned count = 1 + (unsigned)rand_r(&seed) % 12;
            bool is_storm = walk_starts_alike(walk_before(&plain), &lines[1], 100, count);
            assert_int_equal(walk_starts_alike(walk_before(&cached), &lines[0], 100, count), is_storm);
            storms += is_storm;
            with_cache += walk_after(&cached).cache != NULL;
        }
        free(text);
    }
    assert_true(with_cache > 10000 && storms > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefixes_give_rank_pid_and_host),
        cmocka_unit_test(walks_count_newlines_and_skip_blank_lines),
        cmocka_unit_test(the_cache_changes_no_walk),
    };
    return cmocka_run_group_tests_name("lines", tests, NULL, NULL);
}
