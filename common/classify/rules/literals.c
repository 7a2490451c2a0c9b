/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/rules/literals.h"

#include <ctype.h>
#include <math.h>

#include "common/classify/scan/rarity.h"

enum { MAX_CHOICES = 64 };

/* One more phrase slows the scan as much as a phrase that starts at this share of a healthy log's bytes. */
static const double COST_OF_PHRASE = 1e-20;

/* Texts of which one must occur; with none, nothing is known. */
struct choices {
    const char *texts[MAX_CHOICES];
    size_t count;
};

/* What is known of a part of a pattern. */
struct knowledge {
    struct choices needed;
    struct choices all; /* every text that it can match, if they are few */
};

struct reader {
    const char *at;
    struct pool *pool;
    size_t min_length;
    bool exact_case;
    bool unsupported;
};

static double cost_of(const struct reader *reader, const struct choices *choices)
{
    double cost = choices->count ? 0 : INFINITY;
    for (size_t i = 0; i < choices->count; i++) {
        struct span text = span_of(choices->texts[i]);
        cost += text.length < reader->min_length ? INFINITY : COST_OF_PHRASE + rarity_chance(text);
    }
    return cost;
}

static void keep_better(const struct reader *reader, struct choices *best, const struct choices *other)
{
    if (cost_of(reader, other) < cost_of(reader, best))
        *best = *other;
}

static struct choices just(struct reader *reader, const char *text, size_t length)
{
    return (struct choices){{pool_keep(reader->pool, xstrndup(text, length))}, 1};
}

static void unite(struct choices *some, const struct choices *others)
{
    if (!some->count || !others->count || some->count + others->count > MAX_CHOICES) {
        some->count = 0;
        return;
    }
    for (size_t i = 0; i < others->count; i++)
        some->texts[some->count++] = others->texts[i];
}

static struct choices join(struct reader *reader, const struct choices *heads, const struct choices *tails)
{
    struct choices joined = {.count = heads->count * tails->count};
    joined.count = joined.count <= MAX_CHOICES ? joined.count : 0;
    for (size_t i = 0; i < joined.count; i++)
        joined.texts[i] = pool_keep(
            reader->pool, xasprintf("%s%s", heads->texts[i / tails->count], tails->texts[i % tails->count]));
    return joined;
}

static void skip_past(struct reader *reader, char close)
{
    reader->at = strchrnul(reader->at, close);
    reader->at += *reader->at != '\0';
}

static void skip_class(struct reader *reader)
{
    reader->at += *reader->at == '^';
    reader->at += *reader->at == ']';
    while (*reader->at && *reader->at != ']') {
        if (reader->at[0] == '[' && reader->at[1] == ':' && strstr(reader->at, ":]"))
            reader->at = strstr(reader->at, ":]") + 1;
        reader->at += reader->at[0] == '\\' && reader->at[1] ? 2 : 1;
    }
    skip_past(reader, ']');
}

enum repeat { ONCE, AT_LEAST_ONCE, AT_MOST_ONCE, MAYBE_NEVER };

static enum repeat read_repeat(struct reader *reader)
{
    const char *at = reader->at;
    enum repeat repeat = *at == '+' ? AT_LEAST_ONCE : *at == '?' ? AT_MOST_ONCE : MAYBE_NEVER;
    size_t bounds = *at == '{' ? strspn(at + 1, "0123456789, ") : 0;
    if (bounds && at[bounds + 1] == '}') {
        repeat = at[1] >= '1' && at[1] <= '9' ? AT_LEAST_ONCE : MAYBE_NEVER;
        at += bounds + 1;
    } else if (!*at || !strchr("+*?", *at)) {
        return ONCE;
    }
    at++;
    reader->at = at + (*at == '?' || *at == '+');
    return repeat;
}

static struct knowledge read_alternatives(struct reader *reader);

static struct knowledge read_group(struct reader *reader)
{
    struct span rest = span_of(reader->at);
    bool only_looks = span_take(&rest, "?=") || span_take(&rest, "?!") || span_take(&rest, "?<=") ||
                      span_take(&rest, "?<!");
    if (span_take(&rest, "?i:"))
        reader->exact_case = false;
    bool plain = span_take(&rest, "?:") || span_take(&rest, "?>") || span_take(&rest, "?-i:");
    reader->at = rest.at;
    if (!plain && !only_looks && (span_starts_with(rest, "?<") || span_starts_with(rest, "?P<")))
        skip_past(reader, '>');
    else if (*reader->at == '?' || *reader->at == '*')
        reader->unsupported = true;

    struct knowledge inner = read_alternatives(reader);
    skip_past(reader, ')');
    return only_looks ? (struct knowledge){0} : inner;
}

/* Returns the character that the next item stands for, or 0 if it is not one fixed character. */
static char read_item(struct reader *reader, struct knowledge *group)
{
    char c = *reader->at++;
    if (c == '(')
        *group = read_group(reader);
    else if (c == '[')
        skip_class(reader);
    if (c != '\\' || !*reader->at)
        return (char)(strchr("([.^$", c) ? 0 : c);
    c = *reader->at++;
    if (!isalnum((unsigned char)c))
        return c;
    reader->unsupported |= !strchr("bBdDsSwWhHtK", c);
    return '\0';
}

/* The items of a sequence so far. */
struct sequence {
    struct choices needed;
    struct choices run; /* all that the latest items can match together */
    bool broken;        /* the run does not start with the first item */
};

static void extend(struct reader *reader, struct sequence *sequence, struct knowledge item,
                   enum repeat repeat)
{
    static const struct choices nothing = {{""}, 1};
    if (repeat == AT_MOST_ONCE)
        unite(&item.all, &nothing);
    else if (repeat == MAYBE_NEVER)
        item.all.count = 0;
    else
        keep_better(reader, &sequence->needed, &item.needed);
    sequence->run = join(reader, &sequence->run, &item.all);
    keep_better(reader, &sequence->needed, &sequence->run);
    if (!sequence->run.count || repeat == AT_LEAST_ONCE) { /* " +ERROR" also needs " ERROR" */
        sequence->run = item.all.count ? item.all : nothing;
        sequence->broken = true;
    }
}

static void extend_by_text(struct reader *reader, struct sequence *sequence, const char *text, size_t length)
{
    struct choices only = just(reader, text, length);
    if (length)
        extend(reader, sequence, (struct knowledge){only, only}, ONCE);
}

static struct knowledge read_sequence(struct reader *reader)
{
    struct sequence sequence = {.run = {{""}, 1}};
    char text[256];
    size_t length = 0;
    while (*reader->at && *reader->at != '|' && *reader->at != ')') {
        struct knowledge item = {0};
        char c = read_item(reader, &item);
        enum repeat repeat = read_repeat(reader);
        if (c && repeat == ONCE && length < sizeof text) {
            text[length++] = c;
            continue;
        }
        extend_by_text(reader, &sequence, text, length);
        length = 0;
        if (c)
            item.all = just(reader, &c, 1);
        extend(reader, &sequence, item, repeat);
    }
    extend_by_text(reader, &sequence, text, length);
    sequence.run.count = sequence.broken ? 0 : sequence.run.count;
    return (struct knowledge){sequence.needed, sequence.run};
}

static struct knowledge read_alternatives(struct reader *reader)
{
    struct knowledge any = read_sequence(reader);
    while (*reader->at == '|') {
        reader->at++;
        struct knowledge branch = read_sequence(reader);
        unite(&any.needed, &branch.needed);
        unite(&any.all, &branch.all);
    }
    return any;
}

bool literals_collect(const char *source, size_t min_length, uint32_t id, struct phrases *phrases,
                      struct pool *pool)
{
    struct span rest = span_of(source);
    struct reader reader = {.pool = pool, .min_length = min_length, .exact_case = span_take(&rest, "(?-i)")};
    reader.at = rest.at;
    struct choices choices = read_alternatives(&reader).needed;
    if (reader.unsupported || !choices.count)
        return false;
    for (size_t i = 0; i < choices.count; i++) {
        phrases->items = array_grow(phrases->items, phrases->count, sizeof *phrases->items);
        phrases->items[phrases->count++] = (struct phrase){choices.texts[i], id, reader.exact_case};
    }
    return true;
}
