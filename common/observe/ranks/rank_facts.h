/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What dies with a rank, as facts: its program, limits, variables, modules and libraries. */
#pragma once

#include "common/model/facts.h"
#include "common/observe/ranks/ranks.h"

/*
 * This opens the rank's libraries, and so may wait for a file server.
 * False if the rank ended meanwhile, so that facts may be missing.
 */
bool rank_add_facts(struct facts *facts, const struct rank *rank);

/* Adds NAME=VALUE as env.NAME, less any secret, if it bears on MPI. */
void rank_add_variable(struct facts *facts, const char *entry);
