/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * A call may pass several wrappers: Fortran's, then MPI_X in front of another tool, then PMPI_X. The first
 * notes where it came from. The one in front of the library itself records it, and so sees what really
 * happens.
 */
#include "trace/call.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "trace/effects.h"
#include "trace/start.h"

/* Timing every poll would double its cost. */
enum { NOT_TIMED = 0, POLLS_TIMED_ONE_IN = 8 };

enum { ERROR_COUNT = 2, SMALL_SEND_BYTES = 256, POLL_SAMPLE_MS = 250, NS_PER_MS = 1000000 };

/* A pause is remembered for so many times its length. */
enum { PAUSE_MEMORY = 4 };

static __thread struct {
    struct slot_thread *calls;
    uintptr_t site;    /* as an outer wrapper saw it */
    uint32_t arrivals; /* at the library */
    uint8_t index;
    volatile bool is_in_call; /* or in the tables, which a signal handler's call must then leave alone */
} thread;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

/* Six arguments are in registers, and a callee ignores those that it does not have. */
static inline int invoke(const struct binding *binding, const word *arguments, size_t count)
{
#define A(place) ((place) <= count ? arguments[place] : 0)
    if (count <= 6)
        return ((int (*)(word, word, word, word, word, word))binding->function)(A(1), A(2), A(3), A(4), A(5),
                                                                                A(6));
    if (count <= 8)
        return ((int (*)(word, word, word, word, word, word, word, word))binding->function)(
            A(1), A(2), A(3), A(4), A(5), A(6), A(7), A(8));
    return ((int (*)(word, word, word, word, word, word, word, word, word, word, word, word,
                     word))binding->function)(A(1), A(2), A(3), A(4), A(5), A(6), A(7), A(8), A(9), A(10),
                                              A(11), A(12), A(13));
#undef A
}

static int forward(const struct wrapper *wrapper, const struct binding *binding, const word *arguments)
{
    return invoke(binding, arguments, wrapper->argument_count);
}

/* The coarse clock is the cheapest. Its ticks fall into calls by chance, so their sum is right. */
static inline int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (int64_t)now.tv_sec * 1000 + (uint32_t)now.tv_nsec / NS_PER_MS;
}

static inline bool lock(const struct slot_header *header)
{
    return __builtin_expect(header->is_threaded, false) && pthread_mutex_lock(&mutex) == 0;
}

static inline void unlock(bool is_locked)
{
    if (is_locked)
        pthread_mutex_unlock(&mutex);
}

static inline void begin_change(struct slot_header *header)
{
    __atomic_store_n(&header->changes, header->changes + 1, __ATOMIC_RELAXED);
    __atomic_thread_fence(__ATOMIC_RELEASE);
}

static inline void end_change(struct slot_header *header)
{
    header->polls_in_a_row = 0;
    __atomic_store_n(&header->changes, header->changes + 1, __ATOMIC_RELEASE);
}

SELDOM static void note_pause(struct slot_header *header, int64_t time)
{
    int64_t pause = time - header->progress_time;
    if (pause >= header->pause_ms || time - header->pause_time > PAUSE_MEMORY * header->pause_ms) {
        header->pause_ms = pause;
        header->pause_time = time;
    }
    header->progress_time = time;
}

static inline void note_progress(struct slot_header *header, int64_t time)
{
    if (time != NOT_TIMED && time > header->progress_time)
        note_pause(header, time);
}

static void miss_call(void)
{
    slot->header.has_lost_count = slot->header.has_missed_calls = true;
}

/* A program may use a second thread without having asked for that. */
SELDOM static bool add_thread(void)
{
    pthread_mutex_lock(&mutex);
    if (slot->header.thread_count < SLOT_THREADS) {
        thread.index = (uint8_t)slot->header.thread_count++;
        slot->header.is_threaded = slot->header.is_threaded || thread.index > 0;
        thread.calls = &slot->threads[thread.index];
        thread.calls->id = (int32_t)syscall(SYS_gettid);
    }
    pthread_mutex_unlock(&mutex);
    return thread.calls != NULL;
}

static struct {
    int64_t time, cpu_ns;
    uint64_t polls;
} sample;

/* What a rank spends on each poll tells a loop that only waits from one that looks up from its work. */
SELDOM static void sample_polls(struct slot_header *header, int64_t time)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    int64_t cpu_ns = (int64_t)used.tv_sec * 1000 * NS_PER_MS + used.tv_nsec;
    int64_t polls = (int64_t)(header->poll_count - sample.polls);
    if (sample.cpu_ns && polls > 0) {
        header->cpu_ns_per_poll = (cpu_ns - sample.cpu_ns) / polls + 1;
        header->wall_ns_per_poll = (time - sample.time) * NS_PER_MS / polls + 1;
    }
    sample.time = time;
    sample.cpu_ns = cpu_ns;
    sample.polls = header->poll_count;
}

/* A loop in which the clock stood still from one poll to the next can do with a look at it now and then. */
static void count_poll(struct slot_header *header, int64_t entered)
{
    static bool is_quick;
    header->poll_count++;
    if (header->polls_in_a_row++ && is_quick && entered == NOT_TIMED)
        return;
    int64_t time = now_ms();
    if (entered != NOT_TIMED)
        header->waited_ms += (time - entered) * POLLS_TIMED_ONE_IN;
    is_quick = time == header->poll_time;
    header->poll_time = time;
    if (header->polls_in_a_row == 1) {
        header->cpu_ns_per_poll = header->wall_ns_per_poll = sample.cpu_ns = 0;
        sample.time = time;
        note_progress(header, time);
    }
    if (time - sample.time >= POLL_SAMPLE_MS)
        sample_polls(header, time);
}

/* A loop that polls would otherwise push all other calls out of the ring. */
static void fold_repeated_poll(struct slot_thread *calls)
{
    const struct slot_call *last = &calls->calls[(calls->call_count - 1) % SLOT_CALLS];
    struct slot_call *before = &calls->calls[(calls->call_count - 2) % SLOT_CALLS];
    if (before->state != CALL_FOUND_NOTHING || before->site != last->site || before->comm != last->comm ||
        before->source != last->source || before->receive_tag != last->receive_tag ||
        before->misuse != last->misuse || before->has_unknown_request != last->has_unknown_request)
        return;
    before->repeats += before->repeats < UINT32_MAX;
    before->number = last->number;
    calls->call_count--;
}

/* A look at the clock before a small send would delay the message, and the send hardly ever waits. */
static inline bool is_worth_timing(const struct call *call)
{
    if (call->function->is_poll)
        return slot->header.poll_count % POLLS_TIMED_ONE_IN == 0;
    if (call->id == FUNCTION_Send)
        return call->entry->bytes < 0 || call->entry->bytes > SMALL_SEND_BYTES;
    return !function_only_starts(call->function);
}

/* Returns the time, or NOT_TIMED. */
static inline int64_t enter(struct call *call, uintptr_t site)
{
    struct slot_header *header = &slot->header;
    bool is_locked = lock(header), is_poll = call->function->is_poll;
    if (!is_poll)
        begin_change(header);
    module_note(site);
    call->entry = &thread.calls->calls[thread.calls->call_count % SLOT_CALLS];
    *call->entry = (struct slot_call){.site = site,
                                      .bytes = UNKNOWN_SIZE,
                                      .number = is_poll ? header->changes : 0,
                                      .destination = NO_PEER,
                                      .source = NO_PEER,
                                      .function = call->id,
                                      .state = CALL_OPEN};
    thread.calls->call_count++;
    effects_before(call);
    if (header->phase != SLOT_RUNNING) {
        if (header->phase == SLOT_FINALIZED)
            call->entry->misuse = MISUSE_AFTER_FINALIZE;
        header->phase = SLOT_RUNNING;
    }
    int64_t time = is_worth_timing(call) ? now_ms() : NOT_TIMED;
    if (!is_poll) {
        note_progress(header, time);
        end_change(header);
    }
    unlock(is_locked);
    return time;
}

static inline void leave(struct call *call, int result, int64_t entered)
{
    const struct function *function = call->function;
    struct slot_header *header = &slot->header;
    bool is_locked = lock(header);
    if (result == 0 && function->is_poll && !effects_found_something(call)) {
        call->entry->state = CALL_FOUND_NOTHING;
        effects_after(call);
        fold_repeated_poll(thread.calls);
        count_poll(header, entered);
    } else {
        int64_t time = function_only_starts(function) ? NOT_TIMED : now_ms();
        if (entered != NOT_TIMED)
            header->waited_ms += (time - entered) * (function->is_poll ? POLLS_TIMED_ONE_IN : 1);
        begin_change(header);
        call->entry->state = result == 0 ? CALL_RETURNED : CALL_FAILED;
        effects_after(call);
        note_progress(header, time);
        end_change(header);
    }
    unlock(is_locked);
}

static inline struct call new_call(uint16_t id, const struct wrapper *wrapper, word *arguments)
{
    return (struct call){.id = id,
                         .function = &functions[id],
                         .arguments = arguments,
                         .has_large_counts = wrapper->has_large_counts,
                         .thread = thread.index};
}

static inline int record(uint16_t id, const struct wrapper *wrapper, const struct binding *binding,
                         uintptr_t site, word *arguments)
{
    uint64_t status[MAX_STATUS_SIZE / sizeof(uint64_t)];
    struct call call = new_call(id, wrapper, arguments);
    call.status = status;
    thread.is_in_call = true;
    int64_t time = enter(&call, site);
    int result = invoke(binding, arguments, call.function->arity);
    if (slot)
        leave(&call, result, time);
    thread.is_in_call = false;
    return result;
}

typedef int recorder(const struct wrapper *wrapper, const struct binding *binding, uintptr_t site,
                     word *arguments);

__attribute__((noinline)) static int record_any(const struct wrapper *wrapper, const struct binding *binding,
                                                uintptr_t site, word *arguments)
{
    return record(wrapper->function, wrapper, binding, site, arguments);
}

/* Each of these gets a copy of record(), from which the compiler drops all that is about other functions. */
#define QUICK_FUNCTIONS(X) \
    X(Send) X(Recv) X(Isend) X(Irecv) X(Sendrecv) X(Wait) X(Waitall) X(Test) X(Iprobe) X(Allreduce)
#define QUICK_COPY(name)                                                                               \
    __attribute__((flatten)) static int record_##name(                                                 \
        const struct wrapper *wrapper, const struct binding *binding, uintptr_t site, word *arguments) \
    {                                                                                                  \
        return record(FUNCTION_##name, wrapper, binding, site, arguments);                             \
    }
#define QUICK_ROW(name) [FUNCTION_##name] = record_##name,

QUICK_FUNCTIONS(QUICK_COPY)

static recorder *const quick_recorders[FUNCTION_COUNT] = {QUICK_FUNCTIONS(QUICK_ROW)};

/* These two run the program's callbacks, whose calls are recorded like any others. So neither counts as a
 * wait. */
static int record_release(const struct wrapper *wrapper, const struct binding *binding, uintptr_t site,
                          word *arguments)
{
    struct call call = new_call(wrapper->function, wrapper, arguments);
    thread.is_in_call = true;
    enter(&call, site);
    thread.is_in_call = false;
    struct slot_call entry = *call.entry;
    uint64_t call_count = thread.calls->call_count;
    word handle = entry.comm ? library_handle_at(pointer(arguments[1]), 0) : 0;
    thread.site = 0;
    int result = forward(wrapper, binding, arguments);
    if (!slot)
        return result;

    thread.is_in_call = true;
    bool is_locked = lock(&slot->header);
    if (thread.calls->call_count - call_count < SLOT_CALLS)
        call.entry->state = result == 0 ? CALL_RETURNED : CALL_FAILED;
    if (result == 0 && call.function->kind == CALL_FINALIZE)
        __atomic_store_n(&slot->header.phase, SLOT_FINALIZED, __ATOMIC_RELEASE);
    else if (result == 0 && entry.comm && comm_find(handle) == entry.comm)
        slot->comms[entry.comm].freed_at = site;
    unlock(is_locked);
    thread.is_in_call = false;
    return result;
}

static int follow_type(const struct wrapper *wrapper, const struct binding *binding, word *arguments)
{
    word type = arguments[1] ? library_handle_at(pointer(arguments[1]), 0) : 0;
    int result = forward(wrapper, binding, arguments);
    bool was_in_call = thread.is_in_call;
    thread.is_in_call = true;
    bool is_locked = lock(&slot->header);
    if (result == 0 && wrapper->function == FUNCTION_Type_commit)
        library_learn_type(type);
    else
        library_forget_type(type);
    unlock(is_locked);
    thread.is_in_call = was_in_call;
    return result;
}

static int initialize(const struct wrapper *wrapper, const struct binding *binding, word *arguments)
{
    struct start start;
    int saved_errno = errno;
    bool is_wanted = !thread.is_in_call && start_prepare(&start);
    errno = saved_errno;
    if (!is_wanted)
        return forward(wrapper, binding, arguments);
    thread.is_in_call = true;
    int result = forward(wrapper, binding, arguments);
    thread.is_in_call = false;
    saved_errno = errno;
    start_recording(&start, result == 0 ? binding->library : NULL);
    errno = saved_errno;
    return result;
}

static bool is_too_large(const struct function *function, const word *arguments)
{
    return (int64_t)arguments[function->count] > INT_MAX ||
           (int64_t)arguments[function->other_count] > INT_MAX;
}

/* Open MPI's Fortran returns at once from a call on no requests. */
static bool may_end_early(const struct wrapper *wrapper, const word *arguments)
{
    const struct function *function = &functions[wrapper->function];
    return function->kind == CALL_COMMIT_TYPE || function->kind == CALL_FREE_TYPE ||
           (wrapper->is_fortran && function->request_count && *(const int *)pointer(arguments[1]) == 0);
}

/* To a binding or another tool, which should come back through a wrapper of ours. */
static int pass_on(const struct wrapper *wrapper, const struct binding *binding, uintptr_t site,
                   word *arguments)
{
    uintptr_t outer_site = thread.site;
    uint32_t arrivals = thread.arrivals;
    if (!outer_site)
        thread.site = site;
    int result = forward(wrapper, binding, arguments);
    thread.site = outer_site;
    if (slot && thread.arrivals == arrivals && !may_end_early(wrapper, arguments))
        miss_call();
    return result;
}

/* A library builds some of its functions from others. Any other call within a call is from a callback. */
static bool is_from_library(uintptr_t site)
{
    return site - library.module.start < library.module.size;
}

__attribute__((noinline)) static int route(const struct wrapper *wrapper, const struct binding *binding,
                                           uintptr_t site, word *arguments)
{
    const struct function *function = &functions[wrapper->function];
    if (binding->is_narrow && is_too_large(function, arguments))
        return ERROR_COUNT;
    if (!slot)
        return function->kind == CALL_INIT && binding->library ? initialize(wrapper, binding, arguments)
                                                               : forward(wrapper, binding, arguments);
    if (binding->library != library.handle)
        return pass_on(wrapper, binding, site, arguments);

    thread.arrivals++;
    if (function->kind == CALL_COMMIT_TYPE || function->kind == CALL_FREE_TYPE)
        return follow_type(wrapper, binding, arguments);
    if (slot->header.phase == SLOT_FINALIZING && is_from_library(site))
        return forward(wrapper, binding, arguments);
    if (thread.is_in_call || (!thread.calls && !add_thread())) {
        if (function->kind != CALL_ABORT && (!is_from_library(site) || !thread.calls))
            miss_call();
        return forward(wrapper, binding, arguments);
    }
    if (thread.site)
        site = thread.site;
    if (function->kind == CALL_FREE_COMM || function->kind == CALL_FINALIZE)
        return record_release(wrapper, binding, site, arguments);
    return record_any(wrapper, binding, site, arguments);
}

__attribute__((noinline)) int call_through(struct wrapper *wrapper, uintptr_t site, word *arguments)
{
    const struct binding *binding = binding_find(&wrapper->bindings, wrapper->symbol, site);
    recorder *quick = quick_recorders[wrapper->function];
    if (!quick || binding->is_narrow || !slot || binding->library != library.handle || !thread.calls ||
        thread.is_in_call || slot->header.phase != SLOT_RUNNING)
        return route(wrapper, binding, site, arguments);
    thread.arrivals++;
    return quick(wrapper, binding, thread.site ? thread.site : site, arguments);
}
