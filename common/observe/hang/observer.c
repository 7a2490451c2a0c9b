/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/observer.h"

#include <inttypes.h>
#include <unistd.h>

#include "common/base/deadline.h"
#include "common/observe/hang/activity.h"
#include "common/observe/hang/counter.h"
#include "common/observe/hang/python.h"
#include "common/observe/hang/unwind.h"
#include "common/observe/ranks/proc.h"

enum { MAX_SITES = 6, LEAST_SAMPLES = 3, INNER_FRAMES_KEPT = 6, MAX_THREADS = 16, SEARCH_ROUNDS = 2 };

/* A place where a thread was seen. */
struct site {
    uint64_t return_address; /* of the outermost MPI call; 0 outside MPI */
    unsigned hits;
    struct stack stack; /* the deepest that was seen there */
};

struct thread {
    pid_t id;
    struct site *sites;
    size_t site_count;
    unsigned samples, samples_outside;
    bool was_awake; /* at some sample */
    bool may_wake;  /* at some sample it did other than wait for another thread */
    bool is_armed;
    int counter;
};

struct observer {
    const struct rank *rank;
    struct sampler *sampler;
    struct unwinder *unwinder;
    struct thread threads[MAX_THREADS]; /* the main one, then those that were found in MPI */
    size_t thread_count;
    unsigned rounds;
    json_t *python_dump;
    struct activity activity; /* at the first sample, or when the last counter was armed */
    int64_t measured_at;
    bool works;    /* a sample showed it at work inside a call */
    bool vanished; /* or was stopped by a signal or a debugger */
};

struct observer *observer_create(const struct rank *rank, struct sampler *sampler)
{
    struct observer *observer = xcalloc(1, sizeof *observer);
    *observer = (struct observer){.rank = rank,
                                  .sampler = sampler,
                                  .unwinder = unwinder_create(rank->pid, sampler->symbols),
                                  .threads = {{.id = rank->pid, .counter = -1}},
                                  .thread_count = 1};
    return observer;
}

void observer_destroy(struct observer *observer)
{
    for (size_t i = 0; i < observer->thread_count; i++) {
        if (observer->threads[i].counter >= 0)
            close(observer->threads[i].counter);
        free(observer->threads[i].sites);
    }
    json_decref(observer->python_dump);
    unwinder_destroy(observer->unwinder);
    free(observer);
}

static void count_site(struct thread *thread, uint64_t return_address, const struct stack *stack)
{
    struct site *site = thread->sites;
    while (site < thread->sites + thread->site_count && site->return_address != return_address)
        site++;
    if (site == thread->sites + thread->site_count) {
        if (thread->site_count >= MAX_SITES && return_address)
            return;
        thread->sites = xreallocarray(thread->sites, thread->site_count + 1, sizeof *site);
        site = memset(&thread->sites[thread->site_count++], 0, sizeof *site);
        site->return_address = return_address;
    }
    /* A stack that ends in the middle has lost its outermost frames. */
    site->hits++;
    if (!site->stack.count || frame_is_runtime(&stack->frames[stack->count - 1]))
        site->stack = *stack;
}

/* Such as a reduction of the user's own, which MPI has called. */
static bool is_in_callback(const struct stack *stack, const struct stack_reading *reading,
                           struct span program)
{
    for (const struct frame *frame = stack->frames; frame < reading->caller; frame++)
        if ((span_equals(frame->module, reading->caller->module) || span_equals(frame->module, program)) &&
            !frame_is_mpi(frame) && !frame_is_runtime(frame) &&
            !span_equals(frame->module, reading->caller[-1].module))
            return true;
    return false;
}

/* One that breaks off in a library may well be inside MPI, which uses libevent and hwloc. */
static bool is_whole_enough(const struct stack *stack, const struct stack_reading *reading,
                            struct span program)
{
    if (reading->mpi_frame || reading->first_is_in_mpi)
        return reading->caller;
    for (const struct frame *frame = reading->first; frame && frame < stack->frames + stack->count; frame++)
        if (span_equals(frame->module, program))
            return true;
    return false;
}

/* A thread that waits in MPI spins, which is no work. */
static struct activity measure(const struct observer *observer)
{
    pid_t in_mpi[MAX_THREADS + 1] = {0};
    for (size_t i = 0, count = 0; i < observer->thread_count; i++)
        if (observer->threads[i].is_armed)
            in_mpi[count++] = observer->threads[i].id;
    return activity_measure(observer->rank->pid, in_mpi);
}

static void arm(struct observer *observer, struct thread *thread, uint64_t return_address)
{
    if (observer->sampler->has_counter)
        thread->counter = counter_arm(thread->id, return_address);
    thread->is_armed = true;
    observer->activity = measure(observer);
    observer->sampler->lacks_access |= !observer->activity.readable;
    observer->measured_at = deadline_in(0);
}

static void take_in(struct observer *observer, struct thread *thread, const struct unwound *unwound)
{
    const struct snapshot *snapshot = observer->sampler->snapshot;
    const struct stack *stack = &unwound->stack;
    struct stack_reading reading = stack_read(stack);
    struct span program = span_of(observer->rank->executable);
    if (!is_whole_enough(stack, &reading, program))
        return;
    uint64_t return_address = reading.caller ? unwound->pcs[reading.caller - stack->frames] : 0;
    thread->samples++;
    thread->samples_outside += !return_address;
    thread->was_awake |= snapshot->state != 'S';
    thread->may_wake |= !snapshot->waits_for_thread;
    count_site(thread, return_address, stack);
    if (!return_address)
        return;
    if (!thread->is_armed)
        arm(observer, thread, return_address);
    /* A call that waits for a disk, or for a file server's lock, may be slow without being stuck. */
    observer->works |= snapshot->state == 'D' || is_in_callback(stack, &reading, program) ||
                       span_starts_with(span_of(reading.mpi_call), "MPI_File_");
}

static enum snapshot_result unwind_thread(const struct observer *observer, pid_t id, struct unwound *unwound)
{
    struct sampler *sampler = observer->sampler;
    enum snapshot_result result = snapshot_take(sampler->snapshot, id, sampler->may_stop);
    if (result == SNAPSHOT_TAKEN)
        unwinder_run(observer->unwinder, sampler->snapshot, unwound);
    return result;
}

static void sample_thread(struct observer *observer, struct thread *thread)
{
    struct sampler *sampler = observer->sampler;
    struct unwound unwound;
    enum snapshot_result result = unwind_thread(observer, thread->id, &unwound);
    char state = sampler->snapshot->state;
    sampler->lacks_perf |= result == SNAPSHOT_NO_PERF;
    sampler->lacks_access |= result == SNAPSHOT_NO_ACCESS;
    if (thread == observer->threads)
        observer->vanished |= result == SNAPSHOT_GONE || state == 'T' || state == 't';
    else
        observer->works |= result == SNAPSHOT_GONE;
    if (result == SNAPSHOT_TAKEN)
        take_in(observer, thread, &unwound);
}

static bool is_followed(const struct observer *observer, pid_t id)
{
    for (size_t i = 0; i < observer->thread_count; i++)
        if (observer->threads[i].id == id)
            return true;
    return false;
}

/* The library's own threads are in no call of the program's. */
static void search_threads(struct observer *observer)
{
    pid_t *ids = proc_list_threads(observer->rank->pid);
    for (const pid_t *id = ids;
         *id && observer->thread_count < MAX_THREADS && !deadline_passed(observer->sampler->search_deadline);
         id++) {
        struct unwound unwound;
        if (is_followed(observer, *id) || unwind_thread(observer, *id, &unwound) != SNAPSHOT_TAKEN)
            continue;
        struct stack_reading reading = stack_read(&unwound.stack);
        if (!reading.mpi_frame || !reading.caller)
            continue;
        struct thread *thread = &observer->threads[observer->thread_count++];
        *thread = (struct thread){.id = *id, .counter = -1};
        take_in(observer, thread, &unwound);
    }
    free(ids);
}

void observer_sample(struct observer *observer)
{
    for (size_t i = 0; i < observer->thread_count; i++)
        sample_thread(observer, &observer->threads[i]);
    if (observer->rank->has_mpi && observer->rounds++ < SEARCH_ROUNDS)
        search_threads(observer);
    if (!observer->measured_at) {
        observer->activity = measure(observer);
        observer->measured_at = deadline_in(0);
    }
}

void observer_take_python_dump(struct observer *observer, json_t *dump)
{
    observer->python_dump = dump;
}

static bool is_outside(const struct thread *thread)
{
    return 2 * thread->samples_outside >= thread->samples;
}

/* The main thread, unless it only waits for another that is in MPI. */
static size_t leading_thread(const struct observer *observer)
{
    const struct thread *first = observer->threads;
    return observer->thread_count > 1 && !first->is_armed && !first->may_wake && !is_outside(first + 1) ? 1
                                                                                                        : 0;
}

static bool has_returned(const struct thread *thread)
{
    return thread->site_count > 1 || (thread->counter >= 0 && counter_was_hit(thread->counter));
}

static bool has_worked(struct observer *observer)
{
    struct activity now = measure(observer);
    observer->works |= activity_differs(&observer->activity, &now, deadline_in(0) - observer->measured_at);
    return observer->works;
}

enum rank_state observer_state(struct observer *observer)
{
    const struct rank *rank = observer->rank;
    const struct thread *leader = &observer->threads[leading_thread(observer)];
    if (observer->vanished || !observer->threads[0].samples)
        return RANK_UNREAD;
    /* A Python package may load MPI and never call it. */
    if (is_outside(leader)) {
        bool may_sleep = !leader->was_awake && (!rank->has_mpi || rank_runs_python(rank));
        return may_sleep && !has_worked(observer) ? RANK_ASLEEP : RANK_OUTSIDE;
    }

    bool is_counted = true;
    for (const struct thread *thread = leader; thread < observer->threads + observer->thread_count;
         thread++) {
        if (has_returned(thread))
            return RANK_MOVING;
        /* The first sample came before the counter. */
        is_counted &= thread->counter >= 0 && thread->samples > LEAST_SAMPLES;
    }
    if (has_worked(observer))
        return RANK_BUSY;
    return is_counted && observer->activity.readable ? RANK_BLOCKED : RANK_WAITING;
}

unsigned observer_samples(const struct observer *observer)
{
    return observer->threads[leading_thread(observer)].samples;
}

/* The commonest of those that agree with where the thread mostly was. */
static const struct site *choose_site(const struct thread *thread)
{
    const struct site *best = NULL;
    for (const struct site *site = thread->sites; site < thread->sites + thread->site_count; site++)
        if (is_outside(thread) == !site->return_address && (!best || site->hits > best->hits))
            best = site;
    return best;
}

/* Of the library's own frames, the outermost few say all that a user can act on. */
static void drop_inner_frames(struct stack *stack)
{
    const struct frame *caller = stack_read(stack).caller;
    size_t inner = caller ? (size_t)(caller - stack->frames) : 0;
    size_t dropped = inner > INNER_FRAMES_KEPT ? inner - INNER_FRAMES_KEPT : 0;
    stack->count -= dropped;
    memmove(stack->frames, stack->frames + dropped, stack->count * sizeof *stack->frames);
}

static struct stack_group describe_site(const struct observer *observer, const struct site *site,
                                        struct pool *pool)
{
    struct stack stack = site ? site->stack : (struct stack){.count = 0};
    drop_inner_frames(&stack);
    symbols_add_lines(observer->sampler->symbols, &stack);
    stack_demangle(&stack, pool);

    struct stack_group group = stack_to_group(&stack, pool);
    struct stack_reading reading = stack_read(&stack);
    if (!reading.caller && reading.first)
        group.caller = &group.frames.items[(size_t)(reading.first - stack.frames) - reading.handler_frames];
    return group;
}

static bool is_beside_earlier_thread(const struct thread *thread, const struct thread *first)
{
    for (; first < thread; first++)
        if (choose_site(first) && choose_site(first)->return_address == choose_site(thread)->return_address)
            return true;
    return false;
}

void observer_describe(struct observer *observer, enum rank_state state, const char *node,
                       struct groups *groups)
{
    struct pool pool = {0};
    const struct thread *leader = &observer->threads[leading_thread(observer)];
    for (const struct thread *thread = leader; thread < observer->threads + observer->thread_count;
         thread++) {
        if (thread != leader &&
            (is_outside(thread) || !choose_site(thread) || is_beside_earlier_thread(thread, leader)))
            continue;
        struct stack_group group = describe_site(observer, choose_site(thread), &pool);
        python_replace_frames(&group, observer->python_dump, observer->rank->pid, thread->id, &pool);
        group.state = rank_state_names[thread == leader ? state : RANK_THREAD];
        group.ranks = pool_keep(&pool, xasprintf("%" PRId64, observer->rank->number));
        group.nodes = node;
        group.executable = span_basename(span_of(observer->rank->executable)).at;
        groups_add(groups, &group);
    }
    pool_clear(&pool);
}
