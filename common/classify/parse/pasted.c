/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/parse/pasted.h"
#include "common/base/ascii.h"

#include <ctype.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/classify/parse/blocks.h"
#include "common/classify/parse/shape.h"

enum { MIN_WIDTH = 60, TERMINAL_WIDTH = 80, MAX_WIDTH = 200, RULE_LENGTH = 4, MAX_LABEL = 160 };

struct wrapping {
    size_t width;
    bool cuts_words; /* as a terminal does; else lines end between words */
};

static struct span line_at(const char *at)
{
    size_t length = strcspn(at, "\n");
    return (struct span){at, length - (length && at[length - 1] == '\r')};
}

static const char *after(struct span line)
{
    const char *newline = strchrnul(line.at, '\n');
    return newline + (*newline != '\0');
}

static bool ends_in_rule(struct span line)
{
    char last = span_end(line)[-1];
    for (size_t i = 2; i <= RULE_LENGTH; i++)
        if (span_end(line)[-(ptrdiff_t)i] != last)
            return strchr("|*#", last) && span_end(line)[-2] == ' ';
    return true;
}

/* The rest of a wrapped line has no label of its own, and does not begin as the line before it did. */
static bool can_be_rest(struct span line, struct span next)
{
    struct line parsed = line_parse(next);
    bool has_label = parsed.body.at != span_trim(next).at || line_is_from_slurm(&parsed);
    size_t word = strcspn(next.at, " \r\n");
    bool names_speaker = next.at[0] == '/' && next.at[word - 1] == ':';
    return !has_label && !names_speaker && strncmp(line.at, next.at, RULE_LENGTH + 1) != 0;
}

static bool is_wrapped(struct span line, struct span next, struct wrapping wrapping)
{
    if (line.length < RULE_LENGTH || !next.length)
        return false;
    if (wrapping.cuts_words)
        return line.length == wrapping.width && strncmp(line.at, next.at, RULE_LENGTH + 1) != 0 &&
               !(ends_in_rule(line) && next.at[0] != span_end(line)[-1]) &&
               !line_is_from_slurm(&(struct line){.body = next});
    size_t word = strcspn(next.at, " \r\n");
    return word && line.length + 1 + word > wrapping.width && !ends_in_rule(line) &&
           can_be_rest(line, next) &&
           !(next.length >= RULE_LENGTH && ends_in_rule((struct span){next.at, RULE_LENGTH}));
}

static size_t count_wraps(const char *text, struct wrapping wrapping)
{
    size_t count = 0;
    uint64_t last = 0;    /* a message that many ranks print is as long each time */
    bool in_help = false; /* its authors wrapped it */
    for (struct span line = line_at(text); *line.at; line = line_at(after(line))) {
        struct span next = line_at(after(line));
        in_help ^= block_is_help_rule(&(struct line){.body = line});
        if (!is_wrapped(line, next, wrapping) || ends_in_rule(line) || !can_be_rest(line, next) ||
            shape_of(line) == last)
            continue;
        bool starts_anew = isupper((unsigned char)next.at[0]) &&
                           !(wrapping.cuts_words && (isupper((unsigned char)span_end(line)[-1]) ||
                                                     strchr(" _", span_end(line)[-1])));
        count += !starts_anew && (wrapping.cuts_words || !in_help);
        last = shape_of(line);
    }
    return count;
}

/* A word that is longer than the width stays whole where lines end between words. */
static size_t widest_line(const char *text)
{
    size_t width = 0;
    for (struct span line = line_at(text); *line.at; line = line_at(after(line)))
        if (line.length > width && memchr(span_trim(line).at, ' ', span_trim(line).length))
            width = line.length;
    return width;
}

static char *join(const char *text, struct wrapping wrapping)
{
    struct string_stream joined;
    FILE *out = string_open(&joined);
    size_t owed = 0;
    for (struct span line = line_at(text); *line.at; line = line_at(after(line))) {
        fwrite(line.at, 1, line.length, out);
        owed++;
        if (!is_wrapped(line, line_at(after(line)), wrapping))
            for (; owed; owed--)
                fputc('\n', out);
        else if (!wrapping.cuts_words && span_end(line)[-1] != ' ')
            fputc(' ', out);
    }
    return string_close(&joined);
}

char *pasted_unwrap(const char *text, bool *is_certain)
{
    struct wrapping hard = {widest_line(text), true}, soft = {hard.width, false};
    if (hard.width < MIN_WIDTH || hard.width > MAX_WIDTH)
        return NULL;
    size_t cut = count_wraps(text, hard), broken = count_wraps(text, soft);
    bool cuts_words = cut && 3 * cut >= 2 * broken;
    *is_certain = cuts_words ? cut > 1 || hard.width == TERMINAL_WIDTH : broken > 1 && hard.width <= 100;
    return cut || broken ? join(text, cuts_words ? hard : soft) : NULL;
}

static bool ends_label(char c)
{
    return c == ']' || c == ')' || c == ':' || c == '|' || c == '>';
}

/* A word and a colon are a message's start. A label has a number, or ends as no word does. */
static bool marks_label(char c)
{
    return is_digit(c) || c == ']' || c == '|' || c == '>';
}

bool pasted_may_have_label(struct span text)
{
    const char *at = text.at, *end = text.length < MAX_LABEL ? span_end(text) : text.at + MAX_LABEL;
    while (at < end && !marks_label(*at))
        at++;
    while (at < end && !ends_label(*at))
        at++;
    return at < end;
}

size_t pasted_shared_label(struct span own, struct span other)
{
    size_t shared = 0, most = own.length < other.length ? own.length : other.length;
    while (shared < most && shared < MAX_LABEL &&
           (own.at[shared] == other.at[shared] || (is_digit(own.at[shared]) && is_digit(other.at[shared]))))
        shared++;
    if (shared == own.length || shared == MAX_LABEL)
        return 0; /* a repeat */
    size_t label = shared;
    while (label && !ends_label(own.at[label - 1]))
        label--;
    return pasted_may_have_label((struct span){own.at, label}) ? label : 0;
}

static bool has_label(struct span body, struct span label)
{
    for (size_t i = 0; i < label.length; i++)
        if (i == body.length ||
            (body.at[i] != label.at[i] && !(is_digit(body.at[i]) && is_digit(label.at[i]))))
            return false;
    return true;
}

char *pasted_unlabel(const char *text)
{
    struct span label = {0};
    struct walk walk = {.rest = span_of(text)};
    struct line last = {0}, line;
    size_t lines = 0, labelled = 0;
    for (; walk_next(&walk, &line); last = line, lines++) {
        size_t length = pasted_shared_label(line.body, last.body);
        if (length && (!label.length || length < label.length))
            label = (struct span){line.body.at, length};
    }
    if (!label.length)
        return NULL;
    char *bare = xstrdup(text);
    for (walk = (struct walk){.rest = span_of(text)}; walk_next(&walk, &line);) {
        if (has_label(line.body, label)) {
            memset(bare + (line.body.at - text), ' ', label.length);
            labelled++;
        }
    }
    if (4 * labelled >= 3 * lines)
        return bare;
    free(bare);
    return NULL;
}
