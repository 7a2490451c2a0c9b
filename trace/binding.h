/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the function that a call would have reached without the recorder. */
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uintptr_t word;

/* For what a call seldom needs, and so is kept out of the copies of its usual path. */
#define SELDOM __attribute__((noinline, cold))

/* Never freed. */
struct binding {
    uintptr_t start, size; /* of the callers that it holds for */
    void *function;
    void *library;  /* the MPI library's handle, if the function is its own and not a tool's or a binding's */
    bool is_narrow; /* it stands in for a form with large counts that the library lacks */
    const struct binding *next;
};

/* Adds to the list what holds for `site`. Without such a function it returns one that fails. */
SELDOM const struct binding *binding_add(const struct binding **list, const char *name, uintptr_t site);

static inline const struct binding *binding_find(const struct binding **list, const char *name,
                                                 uintptr_t site)
{
    for (const struct binding *at = __atomic_load_n(list, __ATOMIC_ACQUIRE); at; at = at->next)
        if (site - at->start < at->size)
            return at;
    return binding_add(list, name, site);
}

/* A loaded program or library. Its path is the loader's, and empty for the program. */
struct module {
    uintptr_t start, size, load_address;
    const char *path;
    const ElfW(Phdr) * parts;
    size_t part_count;
};

bool module_at(uintptr_t address, struct module *module);

/* The first bytes of it; 0 if it has none. */
uint64_t module_build_id(const struct module *module);

/* Symbols that only Open MPI's library defines, and only one with MPICH's interface. */
#define OPEN_MPI_MARK "OMPI_C_MPI_DUP_FN"
#define MPICH_MARK "MPIR_Dup_fn"
