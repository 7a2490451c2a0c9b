/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Undoes what a terminal, a mail program or a wrapper did to a log. Line numbers stay as they were. */
#pragma once

#include "common/base/span.h"

/*
 * The text with its wrapped lines joined, for the caller to free; NULL if it does not look wrapped.
 * *is_certain says whether no program would have written it so.
 */
char *pasted_unwrap(const char *text, bool *is_certain);

/* The text without a label that most of its lines have, for the caller to free; NULL if there is none. */
char *pasted_unlabel(const char *text);

/* False if pasted_shared_label would give 0 whatever the other line is. */
bool pasted_may_have_label(struct span text);

/* How much of `own` is a label that `other` has too: alike but for its digits, and ending as labels do. */
size_t pasted_shared_label(struct span own, struct span other);
