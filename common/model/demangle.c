/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Function names as their authors wrote them. */
#include "common/base/lazy.h"
#include "common/base/pattern.h"
#include "common/model/stack.h"

/* The demangler's time can grow much faster than its input. */
enum { MAX_MANGLED = 400 };

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): C has no header for it */
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

static struct pattern fortran_module = {.source = "(?-i)^__(?<module>\\w+)_MOD_(?<name>\\w+)$|"
                                                  "^(?<module>[a-z]\\w*?)_mp_(?<name>[a-z]\\w*)_$"};

/* Drops template arguments, parameters and the return type, which can run to many lines. */
static char *shorten(char *name)
{
    char *out = name;
    int depth = 0;
    for (const char *c = name; *c && (*c != '(' || depth || strncmp(c, "(anonymous", 10) == 0); c++) {
        depth += *c == '<';
        if (!depth && *c == ' ' && !memmem(name, (size_t)(out - name), "operator", 8) && c[1] != 'n')
            out = name;
        else if (!depth)
            *out++ = *c;
        depth -= *c == '>' && depth;
    }
    *out = '\0';
    return name;
}

static char *demangle(struct span function)
{
    struct match match;
    if (pattern_find(&fortran_module, function, &match)) {
        struct span module = match_field(&match, "module"), name = match_field(&match, "name");
        return xasprintf("%.*s::%.*s", (int)module.length, module.at, (int)name.length, name.at);
    }
    if (!span_starts_with(function, "_Z") || function.length > MAX_MANGLED)
        return NULL;
    char *mangled = xstrndup(function.at, function.length);
    char *name = LAZY("libstdc++.so.6", __cxa_demangle)(mangled, NULL, NULL, &(int){0});
    free(mangled);
    return name ? shorten(name) : NULL;
}

void stack_demangle(struct stack *stack, struct pool *pool)
{
    for (struct frame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
        char *name = demangle(frame->function);
        if (name)
            frame->function = span_of(pool_keep(pool, name));
    }
}
