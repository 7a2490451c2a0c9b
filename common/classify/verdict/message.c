/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/verdict/message.h"

#include <ctype.h>

#include "common/classify/parse/shape.h"

enum { ENOUGH_BYTES = 160, MAX_BYTES = 300, MAX_PATH = 40, MIN_WRAPPED = 45, MAX_LINES_SEARCHED = 24 };

struct span message_without_box(struct span text)
{
    while (text.length && strchr("|*!#% \t", text.at[0]))
        text = span_between(text.at + 1, span_end(text));
    while (text.length && strchr("|*#% \t", span_end(text)[-1]))
        text.length--;
    return text;
}

static bool ends_path(char c)
{
    return (unsigned char)c <= ' ' || strchr("\"'`(),:;<>[]=", c);
}

/* Of a long path, the file and as many folders above it as fit. */
static void print_word(FILE *out, struct span word)
{
    const char *start = NULL;
    for (const char *at = span_end(word) - 1; word.length > MAX_PATH && at > word.at; at--)
        if (*at == '/' && at + 1 < span_end(word) && (!start || span_end(word) - at < MAX_PATH - 10))
            start = at;
    if (start && start - word.at > 3 && !span_starts_with(word, "//"))
        fprintf(out, "...%.*s", (int)(span_end(word) - start), start);
    else
        fwrite(word.at, 1, word.length, out);
}

char *message_condense(struct span text)
{
    struct string_stream condensed;
    FILE *out = string_open(&condensed);
    text = span_trim(text);
    for (const char *at = text.at, *end = span_end(text); at < end;) {
        const char *start = at;
        while (at < end && !ends_path(*at))
            at++;
        if (at > start)
            print_word(out, span_between(start, at));
        else if (!isblank((unsigned char)*at++) || (at < end && !isblank((unsigned char)*at)))
            fputc(at[-1], out);
    }
    char *printable = text_printable(span_of(string_close(&condensed)), MAX_BYTES);
    free(condensed.text);
    return printable;
}

static struct span words_of(const struct reading *reading, const struct entry *entry)
{
    struct span words = message_without_box(entry->line.body);
    struct match match;
    if (ruleset_has_shape(reading->rules, SHAPE_PREAMBLE, words, &match) &&
        span_end(match.groups[0]) < span_end(words))
        words = span_between(span_end(match.groups[0]), span_end(words));
    return span_trim(message_without_box(words));
}

static bool is_filler(const struct reading *reading, struct span words)
{
    return ruleset_has_shape(reading->rules, SHAPE_FILLER, words, NULL);
}

static size_t indentation(const struct entry *entry, struct span words)
{
    return (size_t)(words.at - entry->line.text.at);
}

static bool is_boxed(const struct entry *entry)
{
    return entry->line.body.length && strchr("|*#%!", entry->line.body.at[0]);
}

/* Whether `next` carries on the sentence that `last` began. */
static bool continues(const struct entry *last, struct span said, const struct entry *next, struct span words)
{
    bool is_apart = next > last + 1 || next->number > last->number + 1;
    if (is_apart && !is_boxed(next))
        return span_end(said)[-1] == ':';
    if (strchr(":,(=", span_end(said)[-1]) || kind_complains(next->kind) ||
        (is_boxed(last) && is_boxed(next)))
        return true;
    if (next->kind != SHAPE_ORDINARY)
        return false;
    bool is_unfinished = said.length > MIN_WRAPPED && !strchr(".!", span_end(said)[-1]);
    return indentation(next, words) > indentation(last, said) ||
           (is_unfinished && (islower((unsigned char)words.at[0]) || strchr("/'\"(", words.at[0])));
}

static bool is_repeat(const struct reading *reading, const struct message *message, const struct entry *entry)
{
    for (size_t i = 0; i < message->count; i++)
        if (shape_of(reading_entry(reading, message->entries[i])->line.body) == shape_of(entry->line.body))
            return true;
    return false;
}

static bool belongs_to_other_rule(const struct entry *first, const struct entry *entry)
{
    return entry->rule && entry->rule != first->rule && !rule_has_tag(entry->rule, "unrecognised_words");
}

static void add_line(struct message *message, FILE *out, size_t entry, struct span words)
{
    char *condensed = message_condense(words);
    fprintf(out, "%s%s", message->count ? " " : "", condensed);
    free(condensed);
    message->entries[message->count++] = entry;
}

struct message message_read(const struct reading *reading, size_t index)
{
    const struct entry *first = reading_entry(reading, index), *last = first;
    struct span said = words_of(reading, first);
    struct message message = {.says_why = !is_filler(reading, said)};
    struct string_stream text;
    FILE *out = string_open(&text);
    add_line(&message, out, index, said);

    size_t end = transcript_source_of(&reading->timeline.transcript, index)->end;
    end = end - index > MAX_LINES_SEARCHED ? index + MAX_LINES_SEARCHED : end;
    while (++index < end && message.count < MESSAGE_MAX_LINES && ftell(out) < ENOUGH_BYTES) {
        const struct entry *next = reading_entry(reading, index);
        struct span words = words_of(reading, next);
        bool is_empty = !line_has_words(&next->line) && !span_find(words, "=");
        if (!origin_agrees(&first->line.origin, &next->line.origin) || (next->is_help && !first->is_help) ||
            is_repeat(reading, &message, next) || is_empty || !words.length ||
            (!message.says_why && is_filler(reading, words)))
            continue;
        if (next->kind <= SHAPE_HARMLESS || belongs_to_other_rule(first, next) || is_filler(reading, words) ||
            (message.says_why && !continues(last, said, next, words)))
            break;
        add_line(&message, out, index, words);
        message.says_why = true;
        last = next;
        said = words;
    }
    message.text = string_close(&text);
    return message;
}
