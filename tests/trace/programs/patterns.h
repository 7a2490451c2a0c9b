/*
 * patterns NAME: MPI programs that deadlock, that only look as if they did, and that fail. Rank 1 is the odd
 * one. The tests find a call's line by its comment.
 */
#pragma once

#include <mpi.h>

enum { ODD = 1, LARGE = 1 << 20 };

extern int rank, size, next, previous;

struct pattern {
    const char *name;
    void (*run)(void);
};

/* Each ends with a zeroed one. */
extern const struct pattern faulty_patterns[], healthy_patterns[];

/* Passes messages in every way that MPI has, checks them, and leaves none under way. */
void use_every_call(void);

/* For a rank that has made its last call before it finalizes. */
void settle(void);
