/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/slurm/hostlist.h"
#include "common/base/ascii.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/memory.h"

enum { MAX_NAME = 64 };

void hostlist_clear(struct hostlist *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (struct hostlist){0};
}

static struct span short_name(struct span name)
{
    bool is_address = name.length && is_digit(name.at[0]);
    for (size_t i = 0; i < name.length; i++) {
        char c = name.at[i];
        if (c == '.' && !is_address)
            name.length = i;
        else if (!is_in_host_name(c))
            return (struct span){0};
    }
    return name.length <= MAX_NAME ? name : (struct span){0};
}

/* Shorter names first, so that n9 comes before n10. */
static int compare(struct span name, const char *other)
{
    size_t length = strlen(other);
    if (name.length != length)
        return name.length < length ? -1 : 1;
    return memcmp(name.at, other, length);
}

void hostlist_add(struct hostlist *list, struct span name)
{
    name = short_name(name);
    if (!name.length)
        return;
    size_t low = 0, high = list->count;
    if (high && compare(name, list->names[high - 1]) > 0)
        low = high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = compare(name, list->names[middle]);
        if (order == 0)
            return;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    if (list->count == HOSTLIST_LIMIT) {
        list->overflowed = true;
        if (low == list->count)
            return;
        free(list->names[--list->count]);
    }
    list->names = array_grow(list->names, list->count, sizeof *list->names);
    memmove(list->names + low + 1, list->names + low, (list->count++ - low) * sizeof *list->names);
    list->names[low] = xstrndup(name.at, name.length);
}

static bool visit_ranges(struct span stem, struct span ranges, struct span suffix, hostlist_visitor *visit,
                         void *context)
{
    bool goes_on = true;
    do {
        const char *start = ranges.at;
        int64_t first = span_take_number(&ranges);
        int width = (int)(ranges.at - start);
        int64_t last = span_take(&ranges, "-") ? span_take_number(&ranges) : first;
        for (int64_t n = first; goes_on && n >= 0 && n <= last; n++) {
            char *name = xasprintf("%.*s%0*" PRId64 "%.*s", (int)stem.length, stem.at, width, n,
                                   (int)suffix.length, suffix.at);
            goes_on = short_name(span_of(name)).length && visit(context, span_of(name));
            free(name);
        }
    } while (goes_on && span_take(&ranges, ","));
    return goes_on;
}

void hostlist_visit(const char *names, hostlist_visitor *visit, void *context)
{
    for (bool goes_on = true; goes_on && names && *names;) {
        const char *end = names + strcspn(names, ",[");
        struct span stem = span_between(names, end);
        if (*end == '[') {
            struct span ranges = span_between(end + 1, strchrnul(end, ']'));
            const char *suffix = span_end(ranges) + (*span_end(ranges) != '\0');
            end = strchrnul(suffix, ',');
            goes_on = visit_ranges(stem, ranges, span_between(suffix, end), visit, context);
        } else {
            goes_on = visit(context, stem);
        }
        names = end + (*end != '\0');
    }
}

struct addition {
    struct hostlist *list;
    size_t tried;
};

/* Many names may come to the same one, as the domain is dropped. */
static bool add_name(void *context, struct span name)
{
    struct addition *addition = context;
    hostlist_add(addition->list, name);
    return !addition->list->overflowed && ++addition->tried <= (size_t)2 * HOSTLIST_LIMIT;
}

void hostlist_add_list(struct hostlist *list, const char *names)
{
    hostlist_visit(names, add_name, &(struct addition){list, 0});
}

void hostlist_merge(struct hostlist *list, const struct hostlist *other)
{
    for (size_t i = 0; i < other->count; i++)
        hostlist_add(list, span_of(other->names[i]));
    list->overflowed |= other->overflowed;
}

/* The name without the number that it ends in. */
static struct span stem_of(const char *name)
{
    struct span stem = span_of(name);
    while (stem.length && is_digit(stem.at[stem.length - 1]) && strlen(span_end(stem)) < 9)
        stem.length--;
    return stem;
}

static bool same_series(const char *a, const char *b)
{
    return span_equals(stem_of(a), stem_of(b)) && a[stem_of(a).length] && b[stem_of(b).length];
}

static bool follows(const char *previous, const char *number)
{
    char next[24];
    snprintf(next, sizeof next, "%0*" PRId64, (int)strlen(previous), span_number(span_of(previous)) + 1);
    return strcmp(next, number) == 0;
}

static int compare_by_stem(const void *left, const void *right)
{
    const char *a = *(char *const *)left, *b = *(char *const *)right;
    struct span stem_a = stem_of(a), stem_b = stem_of(b);
    if (span_equals(stem_a, stem_b))
        return compare(span_of(a), b);
    int order = strncmp(a, b, stem_a.length < stem_b.length ? stem_a.length : stem_b.length);
    if (order)
        return order;
    return stem_a.length < stem_b.length ? -1 : 1;
}

/* Prints names from the first on, while they share its stem and there is room; returns how many. */
static size_t print_series(FILE *out, char *const *names, size_t count, size_t limit)
{
    if (count == 1 || !same_series(names[0], names[1])) {
        fputs(names[0], out);
        return 1;
    }
    size_t stem = stem_of(names[0]).length, i = 0;
    fprintf(out, "%.*s[", (int)stem, names[0]);
    do {
        size_t first = i++;
        while (i < count && same_series(names[0], names[i]) && follows(names[i - 1] + stem, names[i] + stem))
            i++;
        fprintf(out, "%s%s", first ? "," : "", names[first] + stem);
        if (i - first > 1)
            fprintf(out, "-%s", names[i - 1] + stem);
    } while (i < count && same_series(names[0], names[i]) && (size_t)ftell(out) <= limit);
    fputc(']', out);
    return i;
}

char *hostlist_format(const struct hostlist *list, size_t limit)
{
    if (!list->count)
        return NULL;
    char **names = memcpy(xcalloc(list->count, sizeof *names), list->names, list->count * sizeof *names);
    qsort(names, list->count, sizeof *names, compare_by_stem);

    struct string_stream text;
    FILE *out = string_open(&text);
    size_t done = 0;
    while (done < list->count && (size_t)ftell(out) <= limit) {
        fputs(done ? "," : "", out);
        done += print_series(out, names + done, list->count - done, limit);
    }
    if (done < list->count || list->overflowed)
        fputs(",...", out);
    free(names);
    return string_close(&text);
}
