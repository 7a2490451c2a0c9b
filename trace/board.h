/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * The board: the memory in which the ranks of one step on one node record their calls, a slot each.
 * Needs libc alone: the plugin, the recorder and mpidiag all use it.
 *
 * It is a memfd that slurmstepd makes and holds, so it outlives a rank that crashes, and ends with the step.
 * Each task inherits it as BOARD_FD. Launchers close what they inherit, so a rank also looks for it among its
 * ancestors, and a probe among all of the job's processes. Both go through /proc/PID/fd, which Yama allows.
 *
 * A rank holds a lock on the first byte of its slot, which the kernel drops when the rank dies.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    BOARD_FD = 812, /* clear of the numbers that scripts pick, and below the usual limit of 1024 */
    BOARD_VERSION = 2,
    BOARD_SLOT_SIZE = 512 * 1024,
    BOARD_MAX_SLOTS = 1024,
    BOARD_MAX_STEP = 0x7fffffff, /* Slurm numbers the batch step past this */
};

/* It has the place of a slot, ahead of the first. */
struct board_header {
    uint32_t version, job, step;
    char node[64];
};

/* The first four bytes of a slot. */
enum slot_phase {
    SLOT_UNUSED,
    SLOT_RUNNING,
    SLOT_FINALIZING, /* in MPI_Finalize, and past the callbacks that may still communicate */
    SLOT_FINALIZED,
};

/* Returns a descriptor that is closed on exec, or -1. A slot takes memory only as a rank writes to it. */
int board_create(uint32_t job, uint32_t step);

/* In a task, before it runs its program. `node` is Slurm's name for this node, or NULL. */
void board_pass_on(int board, const char *node);

/* Opens the board that a process holds, with open()'s `access`; -1 if it has none of this version. */
int board_open(pid_t pid, int access, struct board_header *header);

/* Whether a rank has died before the end of MPI_Finalize. Safe for root, whatever the job wrote there. */
bool board_has_dead_rank(int board);

static inline off_t board_slot_offset(int slot)
{
    return (off_t)(slot + 1) * BOARD_SLOT_SIZE;
}

/* Slots are taken in order, so none is in use after one that is SLOT_UNUSED and not held. */
enum slot_phase board_slot_phase(int board, int slot);
bool board_slot_is_held(int board, int slot);

/* Holds a free slot for as long as `board` is open or mapped. Returns its number, or -1. */
int board_take_slot(int board);
