/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Members of JSON that may come from anyone: what is missing or of another type reads as empty or 0. */
#pragma once

#include <jansson.h>

/* NULL unless the member is a string. */
static inline const char *member_string(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline const char *member_text(const json_t *object, const char *key)
{
    const char *text = member_string(object, key);
    return text ? text : "";
}

static inline json_int_t member_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}
