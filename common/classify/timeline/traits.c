/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/timeline/traits.h"

#include <ctype.h>

/* In doubt it is not. Only bytes past ASCII, repeat counts and classes that open with 0-9 may hold digits. */
static bool is_blind_to_digits(const char *source)
{
    static struct pattern blind = {
        .source = "(?-i)^(\\\\x[89a-f][0-9a-f]|\\\\[^0-9ckgQ]|\\{\\d+,?\\d*\\}|(?!\\(\\?P=)[^0-9\\\\[]|"
                  "\\[\\^?+(0-9)?+(\\\\[^0-9ckgQ]|[^0-9\\\\[\\]])*+(?<!\\[|\\[\\^)\\])*+$"};
    return !source || pattern_find(&blind, span_of(source), NULL);
}

static bool names_address(const char *source)
{
    for (const char *at = source; at && (at = strstr(at, "0x")); at++)
        if (isxdigit((unsigned char)at[2]) || at[2] == '(' || strncmp(at, "0x\\d", 4) == 0)
            return true;
    return false;
}

static bool names_culprit(const char *source)
{
    static struct pattern group = {.source = "\\(\\?P?[<'](rank|pid|host)[>']"};
    return source && pattern_find(&group, span_of(source), NULL);
}

/* A followed_by that ends in |$ only takes fields, and the first line of an event gives those later. */
static bool always_matches(const char *source)
{
    static struct pattern optional = {.source = "^(\\\\[^Qc]|(?!\\(\\*)[^\\\\])*\\|\\$$"};
    return !source || pattern_find(&optional, span_of(source), NULL);
}

struct traits traits_of(const struct matcher *matcher)
{
    return (struct traits){
        .line_names_address = names_address(matcher->match.source) || names_address(matcher->unless.source),
        .neighbours_name_address =
            names_address(matcher->followed_by.source) || names_address(matcher->not_followed_by.source) ||
            names_address(matcher->preceded_by.source) || names_address(matcher->not_preceded_by.source),
        .line_is_blind =
            is_blind_to_digits(matcher->match.source) && is_blind_to_digits(matcher->unless.source),
        .neighbours_are_blind = is_blind_to_digits(matcher->followed_by.source) &&
                                is_blind_to_digits(matcher->not_followed_by.source) &&
                                is_blind_to_digits(matcher->preceded_by.source) &&
                                is_blind_to_digits(matcher->not_preceded_by.source),
        .neighbours_decide = !always_matches(matcher->followed_by.source) ||
                             matcher->not_followed_by.source || matcher_reads_before(matcher),
        .neighbours_name_culprit =
            names_culprit(matcher->followed_by.source) || names_culprit(matcher->preceded_by.source),
    };
}
