/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the text of a rule's patterns tells about the work that can be saved on them. */
#pragma once

#include "common/classify/rules/ruleset.h"

/* Patterns are blind if they say the same of a text with other digits in the place of its own. */
struct traits {
    bool line_names_address; /* whose digits a digest leaves out */
    bool neighbours_name_address;
    bool line_is_blind;
    bool neighbours_are_blind;
    bool neighbours_decide; /* whether the line counts */
    bool neighbours_name_culprit;
};

struct traits traits_of(const struct matcher *matcher);
