/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scan against a plain reading of the same text, whatever the pieces, the threads and the dirt. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/deadline.h"
#include "common/base/hash.h"
#include "common/base/memory.h"
#include "common/classify/scan/scan.h"

enum { MIB = 1024 * 1024 };

static const struct phrase phrases[] = {
    {"segmentation fault", 1, false},
    {"ERROR", 2, true},
    {"out of memory", 3, false},
    {"fault", 3, false},
    {"oom-k", 4, false},
};

struct seen {
    struct place place;
    uint64_t digest; /* of the line, its ids and the text around it */
    int64_t line;
    bool exact;
    bool is_end;
};

struct result {
    pthread_mutex_t lock;
    struct seen *visits;
    size_t count;
    struct scan_totals totals;
    int change_fd; /* a file that the first visit gives the size below */
    off_t change_size;
    unsigned microseconds_a_visit;
};

static uint64_t hash_of_visit(struct span before, struct span line, struct span after, unsigned id_bits)
{
    uint64_t digest = hash_span(HASH_START + id_bits + (before.length << 8) + (after.length << 32), line);
    digest = hash_span(digest, (struct span){before.at, before.length < 50 ? before.length : 50});
    size_t tail = after.length < 50 ? after.length : 50;
    return hash_span(digest, (struct span){span_end(after) - tail, tail});
}

static void note(struct result *result, struct seen seen)
{
    result->visits = array_grow(result->visits, result->count, sizeof seen);
    result->visits[result->count++] = seen;
}

static void record(void *context, unsigned thread, const struct scan_hit *hit)
{
    struct result *result = context;
    unsigned id_bits = 0;
    for (size_t i = 0; i < hit->id_count; i++) {
        if (id_bits >> hit->ids[i])
            abort(); /* not ascending; cmocka cannot fail in another thread */
        id_bits |= 1U << hit->ids[i];
    }
    if (thread >= SCAN_MAX_THREADS || hit->line.length > SCAN_MAX_LINE ||
        span_end(hit->before) != hit->line.at || span_end(hit->line) != hit->after.at)
        abort();
    uint64_t digest = hash_of_visit(hit->before, hit->line, hit->after, id_bits);
    if (result->microseconds_a_visit)
        usleep(result->microseconds_a_visit);
    pthread_mutex_lock(&result->lock);
    if (result->change_fd && !result->count && ftruncate(result->change_fd, result->change_size) != 0)
        abort();
    note(result, (struct seen){.place = scan_hit_place(hit), .digest = digest, .is_end = !hit->id_count});
    pthread_mutex_unlock(&result->lock);
}

static int by_line(const void *a, const void *b)
{
    const struct seen *x = a, *y = b;
    if (x->line != y->line)
        return x->line < y->line ? -1 : 1;
    return (x->digest > y->digest) - (x->digest < y->digest);
}

static struct result scan_into(struct result result, int fd, uint64_t start, struct scan_options options)
{
    struct phrase_index *index = index_create(NULL, phrases, COUNT_OF(phrases));
    struct inputs *inputs = inputs_create();
    inputs_add_fd(inputs, fd, "log", start);
    pthread_mutex_init(&result.lock, NULL);
    struct scan *scan = scan_run(inputs, index, &options, &(struct scan_visitor){record, NULL, &result});
    for (size_t i = 0; i < result.count; i++) {
        struct location location = scan_locate(scan, result.visits[i].place);
        result.visits[i].line = location.line;
        result.visits[i].exact = location.exact;
    }
    if (result.count)
        qsort(result.visits, result.count, sizeof *result.visits, by_line);
    result.totals = scan_totals(scan);
    scan_destroy(scan);
    inputs_destroy(inputs);
    free(index);
    return result;
}

static struct result scan_fd(int fd, uint64_t start, struct scan_options options)
{
    return scan_into((struct result){0}, fd, start, options);
}

static int as_file(struct span text)
{
    int fd = memfd_create("log", 0);
    assert_int_equal(write(fd, text.at, text.length), text.length);
    return fd;
}

static int as_pipe(struct span text)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    if (fork() == 0)
        _exit(write(ends[1], text.at, text.length) < 0);
    close(ends[1]);
    return ends[0];
}

static unsigned pick(unsigned *seed, unsigned below)
{
    return (unsigned)rand_r(seed) % below;
}

static char *random_log(unsigned *seed, size_t size, bool long_lines)
{
    static const char *const words[] = {"Segmentation FAULT", "ERROR", "out of memory", "OOM-K",
                                        "error \xc2\xb5"};
    static const char *const ends[] = {"\n", "\n", "\r\n", "\r", "\n\n"};
    struct string_stream text;
    FILE *out = string_open(&text);
    unsigned rarity = 5 + pick(seed, 1500);
    fputs("start\n", out);
    while ((size_t)ftell(out) < size) {
        for (unsigned n = pick(seed, long_lines && !pick(seed, 20) ? 5000 : 20); n; n--)
            fputs(pick(seed, rarity) ? "step " : words[pick(seed, COUNT_OF(words))], out);
        fputs(ends[pick(seed, COUNT_OF(ends))], out);
    }
    fputs(words[pick(seed, COUNT_OF(words))], out);
    return string_close(&text);
}

static struct span soiled(unsigned *seed, const char *clean)
{
    static const char *const codes[] = {"\033[0m", "\033[1;38;5;196m", "\033(B", "\033[?25l", "\033[K"};
    struct string_stream text;
    FILE *out = string_open(&text);
    unsigned rarity = 2 + pick(seed, 2) * pick(seed, 3000);
    for (; *clean; clean++) {
        if (!pick(seed, rarity))
            fputs(codes[pick(seed, COUNT_OF(codes))], out);
        for (unsigned n = pick(seed, rarity) ? 0 : pick(seed, rarity); n; n--)
            fputc(0, out);
        if (*clean == ' ' && !pick(seed, rarity))
            fputs("\xc2\xa0", out);
        else
            fputc(*clean, out);
    }
    char *bytes = string_close(&text);
    return (struct span){bytes, text.length};
}

static struct seen expect_visit(struct span all, struct span line, int64_t number, unsigned id_bits)
{
    size_t before = (size_t)(line.at - all.at), after = (size_t)(span_end(all) - span_end(line));
    before = before < SCAN_BEFORE ? before : SCAN_BEFORE;
    after = after < SCAN_AFTER ? after : SCAN_AFTER;
    size_t cut_before = 0, cut_after = 0;
    while (before == SCAN_BEFORE && cut_before < SCAN_MAX_LINE &&
           !strchr("\r\n", *(line.at - before + cut_before)))
        cut_before++;
    while (after == SCAN_AFTER && cut_after < SCAN_MAX_LINE &&
           !strchr("\r\n", span_end(line)[after - cut_after - 1]))
        cut_after++;
    before -= cut_before % SCAN_MAX_LINE;
    after -= cut_after % SCAN_MAX_LINE;
    return (struct seen){.line = number,
                         .digest = hash_of_visit((struct span){line.at - before, before}, line,
                                                 (struct span){span_end(line), after}, id_bits)};
}

static struct result read_plainly(const char *text)
{
    struct result result = {0};
    struct span all = span_of(text);
    int64_t number = 1;
    for (const char *at = text; at <= span_end(all); at++) {
        struct span line = {at, 0};
        while (*at && *at != '\n' && *at != '\r')
            at++, line.length++;
        char *copy = xstrndup(line.at, line.length);
        unsigned id_bits = 0;
        for (size_t i = 0; i < COUNT_OF(phrases); i++) {
            if (phrases[i].exact_case ? strstr(copy, phrases[i].text) : strcasestr(copy, phrases[i].text))
                id_bits |= 1U << phrases[i].id;
        }
        free(copy);
        if (id_bits)
            note(&result, expect_visit(all, line, number, id_bits));
        number += *at == '\n';
    }
    note(&result, expect_visit(all, (struct span){span_end(all), 0}, number, 0));
    qsort(result.visits, result.count, sizeof *result.visits, by_line);
    return result;
}

static void check_all_ways(unsigned *seed, const char *clean, const struct result *expected)
{
    struct span dirty = soiled(seed, clean);
    for (unsigned way = 0; way < 4; way++) {
        struct span text = way & 1 ? dirty : span_of(clean);
        struct scan_options options = {.threads = 1 + pick(seed, 4),
                                       .piece_bytes = 200 + pick(seed, pick(seed, 2) ? 2000 : 70000)};
        struct result got = scan_fd(way & 2 ? as_pipe(text) : as_file(text), 0, options);
        assert_int_equal(got.count, expected->count);
        for (size_t i = 0; i < got.count; i++) {
            assert_int_equal(got.visits[i].line, expected->visits[i].line);
            assert_int_equal(got.visits[i].digest, expected->visits[i].digest);
            assert_true(got.visits[i].exact);
        }
        assert_int_equal(got.totals.bytes, text.length);
        assert_int_equal(got.totals.skipped_bytes, 0);
        assert_int_equal(got.totals.sources, 1);
        free(got.visits);
        wait(NULL);
    }
    free((char *)dirty.at);
}

static void visits_match_a_plain_reading(void **state)
{
    (void)state;
    for (unsigned round = 0, seed = 1; round < 12; round++) {
        char *clean = random_log(&seed, pick(&seed, 150000), false);
        struct result expected = read_plainly(clean);
        check_all_ways(&seed, clean, &expected);
        free(expected.visits);
        free(clean);
    }
}

static void long_lines_give_the_same_visits_however_cut(void **state)
{
    (void)state;
    for (unsigned round = 0, seed = 2; round < 12; round++) {
        char *clean = random_log(&seed, pick(&seed, 150000), true);
        struct result expected = scan_fd(as_file(span_of(clean)), 0, (struct scan_options){0});
        check_all_ways(&seed, clean, &expected);
        free(expected.visits);
        free(clean);
    }
}

/* Lines of 16 bytes, with a phrase in the first, the middle and the last. */
static int three_errors(size_t size)
{
    char *text = xcalloc(size + 1, 1);
    for (size_t at = 0; at < size; at += 16)
        stpcpy(text + at, at % (size / 2) && at != size - 16 ? "all is well ...\n" : "ERROR .........\n");
    int fd = as_file((struct span){text, size});
    free(text);
    return fd;
}

static void without_time_only_head_and_tail_are_read(void **state)
{
    (void)state;
    struct result got = scan_fd(three_errors(8 * MIB), 0, (struct scan_options){.deadline = deadline_in(-1)});
    assert_int_equal(got.totals.skipped_bytes, 6 * MIB);
    assert_int_equal(got.count, 3);
    assert_true(got.visits[0].exact && !got.visits[1].exact && got.visits[2].is_end);
    free(got.visits);

    got = scan_fd(three_errors(40 * MIB), 0, (struct scan_options){.deadline = deadline_in(600000)});
    assert_int_equal(got.totals.skipped_bytes, 0);
    assert_int_equal(got.count, 4);
    assert_int_equal(got.visits[2].line, 40 * MIB / 16);
    free(got.visits);
}

static void lines_before_a_start_or_tail_are_counted_if_few(void **state)
{
    (void)state;
    struct result got = scan_fd(three_errors(MIB), 16, (struct scan_options){0});
    assert_int_equal(got.totals.bytes, MIB - 16);
    assert_int_equal(got.totals.skipped_bytes, 0);
    assert_int_equal(got.visits[0].line, MIB / 32 + 1);
    assert_true(got.visits[0].exact);
    free(got.visits);

    got = scan_fd(three_errors(MIB), 0, (struct scan_options){.tail_bytes = 100});
    assert_int_equal(got.totals.skipped_bytes, MIB - 100);
    assert_int_equal(got.visits[0].line, MIB / 16);
    assert_true(got.visits[0].exact);
    free(got.visits);

    got = scan_fd(three_errors(16 * MIB), 0, (struct scan_options){.tail_bytes = 100});
    assert_false(got.visits[0].exact);
    free(got.visits);
}

static struct result scan_while_resized(off_t size)
{
    int fd = three_errors(MIB);
    return scan_into((struct result){.change_fd = fd, .change_size = size}, fd, 0,
                     (struct scan_options){.threads = 1});
}

static void a_file_may_grow_or_shrink(void **state)
{
    (void)state;
    struct result got = scan_while_resized(2 * (off_t)MIB);
    assert_int_equal(got.count, 4);
    assert_int_equal(got.totals.bytes, MIB);
    assert_int_equal(got.totals.problem_count, 0);
    free(got.visits);

    got = scan_while_resized(MIB - 1000);
    assert_int_equal(got.visits[1].line, MIB / 32 + 1);
    assert_int_equal(got.totals.skipped_bytes, 1000);
    assert_int_equal(got.totals.problem_count, 1);
    free(got.visits);
}

static void a_pipe_that_stays_open_ends_at_the_deadline(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "ERROR\n", 6), 6);
    struct result got = scan_fd(ends[0], 0, (struct scan_options){.deadline = deadline_in(100)});
    assert_int_equal(got.count, 2);
    assert_int_equal(got.totals.problem_count, 1);
    free(got.visits);
    close(ends[1]);
}

static void slow_visits_do_not_outlast_the_deadline(void **state)
{
    (void)state;
    enum { LINES = 20000 };
    char *text = xcalloc(LINES, sizeof "oom-k\n"), *end = text;
    for (int i = 0; i < LINES; i++)
        end = stpcpy(end, "oom-k\n");
    struct result got = scan_into((struct result){.microseconds_a_visit = 1000}, as_file(span_of(text)), 0,
                                  (struct scan_options){.deadline = deadline_in(1)});
    assert_in_range(got.count, 2, 1000);
    assert_int_equal(got.totals.skipped_bytes, end - text);
    assert_int_equal(got.totals.problem_count, 0);
    free(got.visits);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visits_match_a_plain_reading),
        cmocka_unit_test(long_lines_give_the_same_visits_however_cut),
        cmocka_unit_test(without_time_only_head_and_tail_are_read),
        cmocka_unit_test(lines_before_a_start_or_tail_are_counted_if_few),
        cmocka_unit_test(a_file_may_grow_or_shrink),
        cmocka_unit_test(a_pipe_that_stays_open_ends_at_the_deadline),
        cmocka_unit_test(slow_visits_do_not_outlast_the_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
