/* SPDX-License-Identifier: GPL-3.0-or-later */
/* As <ctype.h>, for code that runs on every line of a storm: those functions look up the locale each time. */
#pragma once

#include <stdbool.h>

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

static inline bool is_letter(char c)
{
    return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline bool is_in_host_name(char c)
{
    return is_letter(c) || is_digit(c) || c == '-' || c == '.' || c == '_';
}
