/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The files of rules/, which tools/embed_rules.c turns into C. */
#pragma once

#include "common/classify/rules/rule.h"
#include "common/classify/scan/index.h"

struct builtin {
    const struct rule *rules;
    size_t rule_count;
    const struct phrase_index *phrases;     /* an id counts the `match` patterns of all rules, in order */
    const struct phrase_index *shape_words; /* an id is a bit of shape_sieve.h */
    uint64_t shapes_without_words;
};

extern const struct builtin builtin;
