/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The threads of a scan. Each takes a task under the lock, then reads, searches and visits without it. */
#include "common/classify/scan/scan.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "common/base/deadline.h"
#include "common/base/memory.h"
#include "common/classify/input/limits.h"
#include "common/classify/scan/bytes.h"
#include "common/classify/scan/hits.h"
#include "common/classify/scan/progress.h"
#include "common/classify/scan/schedule.h"

enum {
    PIECE_BYTES = 512 * 1024, /* much more than its margins, and still fits a core's own cache */
    TASKS_BEFORE_THREADS = 3,
    GRACE_MS = 250, /* for the pieces in hand at the deadline */
};

struct worker {
    struct scan *scan;
    pthread_t thread;
};

struct scan {
    const struct phrase_index *phrases;
    struct scan_visitor visitor;
    pthread_mutex_t lock;
    struct schedule schedule;
    struct progress progress;
    struct worker workers[SCAN_MAX_THREADS];
    unsigned worker_count;
    struct scan_totals totals;
    char **problems;
    struct {
        uint32_t source, piece;
        uint64_t offset;
        int64_t newlines; /* from the piece's start to the offset */
    } counted;            /* by scan_line_at, which is asked for one offset after another */
};

static unsigned usable_threads(unsigned asked)
{
    cpu_set_t allowed;
    if (!asked)
        asked = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
    return asked < SCAN_MAX_THREADS ? asked : SCAN_MAX_THREADS;
}

static struct scan_options with_defaults(struct scan_options options)
{
    options.deadline = options.deadline ? options.deadline : DEADLINE_NONE;
    options.piece_bytes = options.piece_bytes ? options.piece_bytes : PIECE_BYTES;
    options.threads = usable_threads(options.threads);
    if (!options.tail_bytes || options.tail_bytes > INPUT_MAX_FILE_BYTES)
        options.tail_bytes = INPUT_MAX_FILE_BYTES;
    return options;
}

static int64_t count_lines(struct window *window, const struct task *task, int64_t deadline)
{
    int64_t newlines = 0;
    for (uint64_t at = task->from; at < task->to; at += window->piece_bytes) {
        if (at > task->from && deadline_passed(deadline))
            return -1;
        size_t wanted = task->to - at < window->piece_bytes ? (size_t)(task->to - at) : window->piece_bytes;
        size_t got = log_read(&task->source->log, window->piece_start, wanted, at);
        newlines += (int64_t)bytes_count_newlines((struct span){window->piece_start, got});
    }
    return newlines;
}

static void perform(const struct scan *scan, struct hit_maker *maker, struct window *window,
                    struct task *task)
{
    if (task->place.piece == 0) {
        task->newlines = count_lines(window, task, scan->schedule.options.deadline);
        return;
    }
    if (task->to)
        window_read_file(window, &task->source->log, task->from, task->to);
    hits_visit(maker, window, task->place);
    if (window->last)
        hits_visit_end(maker, window, task->place);
    if (scan->visitor.end_piece)
        scan->visitor.end_piece(scan->visitor.context, maker->thread);
    task->bytes_read = maker->gave_up ? 0 : window->raw_bytes;
    task->cut_short = window->raw_bytes < task->to - task->from;
    task->newlines = (int64_t)window->newlines;
    task->has_text = window->piece_end > window->piece_start;
}

static void *work(void *context);

/* A thread that cannot be had, under a limit on processes, only makes the scan slower. */
static void start_helpers(struct scan *scan)
{
    while (scan->worker_count < scan->schedule.options.threads) {
        struct worker *helper = &scan->workers[scan->worker_count];
        if (pthread_create(&helper->thread, NULL, work, helper) != 0)
            return;
        scan->worker_count++;
    }
}

static bool trade_task(struct scan *scan, struct window *window, struct task *task)
{
    struct schedule *schedule = &scan->schedule;
    pthread_mutex_lock(&scan->lock);
    if (task->source)
        schedule_done(schedule, task);
    if (progress_due(&scan->progress))
        progress_draw(&scan->progress, schedule->bytes_read,
                      inputs_progress(schedule->inputs, schedule->file_bytes - schedule->file_bytes_read));
    bool more = schedule_next(schedule, window, task);
    pthread_mutex_unlock(&scan->lock);
    return more;
}

static void *work(void *context)
{
    struct worker *worker = context;
    struct scan *scan = worker->scan;
    struct window window;
    window_init(&window, scan->schedule.options.piece_bytes);
    int64_t deadline = scan->schedule.options.deadline;
    /* On this thread's stack: in a cache line with another thread's, it would slow both. */
    struct hit_maker maker = {
        .finder = finder_create(scan->phrases),
        .visitor = scan->visitor,
        .thread = (unsigned)(worker - scan->workers),
        .cutoff =
            deadline == DEADLINE_NONE ? deadline : deadline_in(deadline_left(deadline) + (int64_t)GRACE_MS),
    };
    struct task task = {0};
    for (uint64_t taken = 1; trade_task(scan, &window, &task); taken++) {
        if (worker == scan->workers && taken == TASKS_BEFORE_THREADS)
            start_helpers(scan);
        perform(scan, &maker, &window, &task);
    }
    finder_destroy(maker.finder);
    free(maker.ids);
    window_release(&window);
    return NULL;
}

struct scan *scan_run(struct inputs *inputs, const struct phrase_index *phrases,
                      const struct scan_options *options, const struct scan_visitor *visitor)
{
    struct scan *scan = xcalloc(1, sizeof *scan);
    scan->phrases = phrases;
    scan->visitor = *visitor;
    scan->schedule = (struct schedule){.inputs = inputs, .options = with_defaults(*options)};
    scan->progress = progress_start(options->show_progress);
    pthread_mutex_init(&scan->lock, NULL);
    for (unsigned i = 0; i < SCAN_MAX_THREADS; i++)
        scan->workers[i].scan = scan;
    scan->worker_count = 1;

    work(&scan->workers[0]);
    for (unsigned i = 1; i < scan->worker_count; i++)
        pthread_join(scan->workers[i].thread, NULL);
    progress_erase(&scan->progress);

    scan->totals = schedule_finish(&scan->schedule);
    scan->problems = inputs_take_problems(inputs, scan->totals.sources > 0);
    scan->totals.problems = (const char *const *)scan->problems;
    while (scan->problems[scan->totals.problem_count])
        scan->totals.problem_count++;
    return scan;
}

void scan_text(struct span text, const struct phrase_index *phrases, const struct scan_visitor *visitor)
{
    char *start = (char *)text.at, *end = start + text.length;
    struct window window = {.start = start, .piece_start = start, .piece_end = end, .end = end};
    struct hit_maker maker = {.finder = finder_create(phrases), .visitor = *visitor, .cutoff = DEADLINE_NONE};
    hits_visit(&maker, &window, (struct place){0});
    finder_destroy(maker.finder);
    free(maker.ids);
}

struct location scan_locate(const struct scan *scan, struct place place)
{
    const struct source *source = scan->schedule.sources[place.source];
    int64_t line = 1 + source->lines[place.piece] + place.line;
    return (struct location){source->log.name, line > 0 ? line : 1, place.piece < source->first_inexact};
}

int64_t scan_last_line(const struct scan *scan, uint32_t source)
{
    return 1 + scan->schedule.sources[source]->newlines;
}

int64_t scan_find_source(const struct scan *scan, const char *name)
{
    for (uint32_t i = 0; i < scan->schedule.source_count; i++)
        if (strcmp(scan->schedule.sources[i]->log.name, name) == 0)
            return i;
    return -1;
}

int64_t scan_line_at(struct scan *scan, uint32_t index, uint64_t offset)
{
    struct source *source = scan->schedule.sources[index];
    if (source->streamed || !log_resume(&source->log))
        return -1;
    if (offset < source->from)
        return 0;
    offset = offset < source->log.size ? offset : source->log.size;
    size_t piece_bytes = scan->schedule.options.piece_bytes;
    uint32_t piece = (uint32_t)(1 + (offset - source->from) / piece_bytes);
    piece = piece < source->piece_count ? piece : source->piece_count - 1;
    if (scan->counted.source != index || scan->counted.piece != piece || scan->counted.offset > offset) {
        scan->counted.source = index;
        scan->counted.piece = piece;
        scan->counted.offset = source->from + (piece - 1) * (uint64_t)piece_bytes;
        scan->counted.newlines = 0;
    }
    size_t length = (size_t)(offset - scan->counted.offset);
    char *bytes = xreallocarray(NULL, length + 1, 1);
    length = log_read(&source->log, bytes, length, scan->counted.offset);
    scan->counted.newlines += (int64_t)bytes_count_newlines((struct span){bytes, length});
    scan->counted.offset = offset;
    free(bytes);
    log_suspend(&source->log);
    return 1 + source->lines[piece] + scan->counted.newlines;
}

struct scan_totals scan_totals(const struct scan *scan)
{
    return scan->totals;
}

void scan_destroy(struct scan *scan)
{
    if (!scan)
        return;
    for (size_t i = 0; i < scan->totals.problem_count; i++)
        free(scan->problems[i]);
    free(scan->problems);
    schedule_release(&scan->schedule);
    pthread_mutex_destroy(&scan->lock);
    free(scan);
}
