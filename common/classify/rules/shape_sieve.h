/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * Tells by its words which of the built-in patterns for a line's kind may match a text. They are long and
 * most lines match none, so trying each in turn would take most of a small log's time. Safe in threads.
 */
#pragma once

#include "common/classify/rules/rule.h"

/* Of a longer line, only so much decides its kind. */
enum { SHAPE_MAX_BYTES = 600 };

/* The first 64 patterns of such rules have a bit each, in the order of the rules. */
static inline bool shape_sieve_covers(const struct rule *rule)
{
    return rule->shape && rule->shape < SHAPE_ORDINARY;
}

/* A pattern whose bit is not set does not match. The text has at most SHAPE_MAX_BYTES. */
uint64_t shape_sieve_pass(struct span text);
