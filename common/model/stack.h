/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A call stack, from a log or a probe, and what it says. */
#pragma once

#include "common/base/pool.h"
#include "common/base/span.h"
#include "common/model/diagnosis.h"

enum { STACK_MAX_FRAMES = 64 };

enum address_kind { ADDRESS_NONE, ADDRESS_FROM_FUNCTION, ADDRESS_IN_MODULE };

/* What is not known is empty or 0. */
struct frame {
    struct span function;
    struct span file;
    struct span module;
    int64_t line;
    enum address_kind address_kind;
    uint64_t address;
    struct span text; /* the line of the log that shows it, */
    int64_t distance; /* and how far that is from where reading began */
};

/* Innermost frame first. The text that frames point to belongs to someone else. */
struct stack {
    struct frame frames[STACK_MAX_FRAMES];
    size_t count;
};

struct stack_reading {
    size_t handler_frames;     /* how many at the start are the signal handler's */
    const struct frame *first; /* the first that is neither the handler's nor a run-time library's */
    bool first_is_in_mpi;
    const struct frame *mpi_frame; /* the outermost MPI call, */
    char mpi_call[48];             /* spelt as in C, */
    const struct frame *caller;    /* and the application's frame that made it */
    struct span executable;
};

struct stack_reading stack_read(const struct stack *stack);

/* Gives C++ and Fortran functions the names that they have in the source. */
void stack_demangle(struct stack *stack, struct pool *pool);

struct binary_places {
    const char *directory;
    const char *search_path; /* may be NULL */
    const char *image;       /* of the container that the ranks ran in; may be NULL */
    int64_t image_deadline;  /* for unpacking files from it */
    int64_t built_by;        /* if not 0, a file that was written after this time is not the one that ran */
    uint64_t build_id;       /* if not 0, the first bytes of that of the one module; no other build is read */
};

/* Looks up the application's addresses in its binaries, found as the job found them. */
void stack_symbolize(struct stack *stack, const struct binary_places *places, struct pool *pool);

/* The innermost frames at which two stacks are in the same function but on different lines. */
bool stack_find_parting(const struct stack *a, const struct stack *b, const struct frame **in_a,
                        const struct frame **in_b);

/* Its executable, call and frames as a group whose text belongs to `pool`. The caller says whose it is. */
struct stack_group stack_to_group(const struct stack *stack, struct pool *pool);

/* The frames point into the group's text. */
void stack_from_group(struct stack *stack, const struct stack_group *group);

/* Whether it is in the MPI library or the network libraries under it. */
bool frame_is_mpi(const struct frame *frame);

/* Whether it is in libc, a language's run-time library or a signal handler. */
bool frame_is_runtime(const struct frame *frame);

/* "solver.c:13", or NULL. */
char *frame_location(const struct frame *frame);

/* "update_cell (solver.c:13)", "solver+0x23b7" or as much of that as is known; NULL if nothing is. */
char *frame_describe(const struct frame *frame);
