/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/model/stack.h"

#include <ctype.h>

#include "common/base/pattern.h"
#include "common/base/text.h"

enum { MAX_HANDLER_FRAMES = 9, MAX_UNKNOWN_FRAMES = 3, MAX_NAME = 200 };

/* Names of the standard's own calls: applications also have wrappers called mpi_something. */
static struct pattern mpi_call = {
    .source =
        "^(p?mpi_|ompi_(?=\\w+_f$)|ompi_mpi_(?=finalize$|init$|abort$))(?!\\w*_(mp|mod)_)"
        "(?<name>i?(neighbor_)?(all)?(gatherv?|reduce(_scatter(_block)?|_local)?|scatterv?|toall[vw]?)|"
        "i?([bsr]?send(recv(_replace)?)?|m?recv|m?probe|bcast|barrier|(ex)?scan)|(wait|test)(all|any|some)?|"
        "start(all)?|init(_thread)?|finalize|abort|r?(put|get|(get_)?accumulate)|fetch_and_op|"
        "compare_and_swap|(un)?pack|(alloc|free)_mem|cancel|request_free|"
        "(comm|win|file|type|cart|group|intercomm|dist_graph|session)_[a-z_]+?)(_f|_f08(ts)?|_c)?_*(@.*)?$"};

/* The frame through which a signal handler returns has no name of its own, and takes a neighbour's. */
static struct pattern trampoline = {
    .source = "restore_rt|rt_sigreturn|sigaction|killpg|L_unlock_|funlockfile|<signal handler called"};
static struct pattern libc = {.source = "(^|/)lib(c|pthread)[-.][^/]*$"};
static struct pattern library = {.source = "(^|/)lib[^/]*$|\\.so(\\.|$)|^\\.$|vdso"};

static bool is_real(const struct frame *frame)
{
    return (frame->function.length || frame->module.length) && !frame_is_runtime(frame);
}

static size_t count_handler_frames(const struct stack *stack)
{
    size_t last_real = stack->count;
    while (last_real > 0 && !is_real(&stack->frames[last_real - 1]))
        last_real--;
    for (size_t i = 0; i + 1 < last_real && i < MAX_HANDLER_FRAMES; i++) {
        const struct frame *frame = &stack->frames[i], *next = frame + 1;
        if (span_find(frame->function, "libc_start") || span_find(next->function, "libc_start"))
            break;
        if (pattern_find(&trampoline, frame->function, NULL) ||
            (!frame->function.length && pattern_find(&libc, frame->module, NULL)))
            return i + 1;
    }
    /* Without one, the handler's nameless frames follow its named one in the same library. */
    size_t count = stack->count && span_starts_with(stack->frames[0].function, "ucs_handle_error");
    while (count && count + 1 < last_real && !stack->frames[count].function.length &&
           span_equals(stack->frames[count].module, stack->frames[0].module))
        count++;
    return count;
}

static bool read_mpi_call(const struct frame *frame, struct stack_reading *reading)
{
    struct match match;
    if (!pattern_find(&mpi_call, frame->function, &match))
        return false;
    struct span name = match_field(&match, "name");
    snprintf(reading->mpi_call, sizeof reading->mpi_call, "MPI_%.*s", (int)name.length, name.at);
    for (char *c = reading->mpi_call + 4; *c; c++)
        *c = (char)(c == reading->mpi_call + 4 ? toupper((unsigned char)*c) : tolower((unsigned char)*c));
    reading->mpi_frame = frame;
    return true;
}

struct stack_reading stack_read(const struct stack *stack)
{
    struct stack_reading reading = {.handler_frames = count_handler_frames(stack)};
    bool inside_mpi = false;
    for (size_t i = reading.handler_frames; i < stack->count; i++) {
        const struct frame *frame = &stack->frames[i];
        if (!is_real(frame))
            continue;
        bool is_mpi = read_mpi_call(frame, &reading) || frame_is_mpi(frame);
        if (!reading.first) {
            reading.first = frame;
            reading.first_is_in_mpi = is_mpi;
        }
        /* What MPI calls is MPI's too, unless it is the application's callback, which has a place of its own.
         */
        if (is_mpi && frame - reading.first <= MAX_UNKNOWN_FRAMES && !reading.executable.length &&
            !reading.first->line)
            reading.first_is_in_mpi = true;
        if (is_mpi || inside_mpi)
            reading.caller = is_mpi ? NULL : frame;
        inside_mpi = is_mpi;
        if (frame->module.length && !pattern_find(&library, frame->module, NULL))
            reading.executable = span_basename(frame->module);
    }
    return reading;
}

bool stack_find_parting(const struct stack *a, const struct stack *b, const struct frame **in_a,
                        const struct frame **in_b)
{
    for (*in_a = a->frames; *in_a < a->frames + a->count; ++*in_a)
        for (*in_b = b->frames; *in_b < b->frames + b->count; ++*in_b)
            if ((*in_a)->line && (*in_b)->line && (*in_a)->line != (*in_b)->line && is_real(*in_a) &&
                span_equals((*in_a)->function, (*in_b)->function) && !frame_is_mpi(*in_a))
                return true;
    return false;
}

static const char *keep_name(struct span name, struct pool *pool)
{
    return name.length ? pool_keep(pool, text_printable(name, MAX_NAME)) : NULL;
}

static struct group_frame keep_frame(const struct frame *frame, struct pool *pool)
{
    return (struct group_frame){.function = keep_name(frame->function, pool),
                                .file = keep_name(span_basename(frame->file), pool),
                                .line = frame->line > 0 ? frame->line : UNKNOWN_NUMBER,
                                .module = keep_name(span_basename(frame->module), pool),
                                .offset = frame->address_kind == ADDRESS_IN_MODULE ? (int64_t)frame->address
                                                                                   : UNKNOWN_NUMBER};
}

struct stack_group stack_to_group(const struct stack *stack, struct pool *pool)
{
    struct stack_reading reading = stack_read(stack);
    struct stack_group group = {.count = 1,
                                .executable = keep_name(reading.executable, pool),
                                .mpi_call = keep_name(span_of(reading.mpi_call), pool)};
    if (reading.caller) {
        group.caller = pool_keep(pool, xcalloc(1, sizeof *group.caller));
        *group.caller = keep_frame(reading.caller, pool);
    }
    for (size_t i = reading.handler_frames; i < stack->count; i++)
        LIST_ADD(pool, group.frames, keep_frame(&stack->frames[i], pool));
    return group;
}

void stack_from_group(struct stack *stack, const struct stack_group *group)
{
    stack->count = group->frames.count < STACK_MAX_FRAMES ? group->frames.count : STACK_MAX_FRAMES;
    for (size_t i = 0; i < stack->count; i++) {
        const struct group_frame *frame = &group->frames.items[i];
        stack->frames[i] = (struct frame){
            .function = span_of(frame->function),
            .file = span_of(frame->file),
            .module = span_of(frame->module),
            .line = frame->line > 0 ? frame->line : 0,
            .address_kind = frame->offset >= 0 ? ADDRESS_IN_MODULE : ADDRESS_NONE,
            .address = frame->offset >= 0 ? (uint64_t)frame->offset : 0,
        };
    }
}
