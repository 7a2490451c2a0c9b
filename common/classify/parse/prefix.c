/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * The prefixes that launchers, libraries, CI systems and mail put before a message. They stack.
 * Written by hand because it runs on every line of an error storm.
 */
#include "common/base/ascii.h"
#include "common/classify/parse/line.h"

enum { MAX_PREFIXES = 10, MAX_BRACKET = 120, MAX_HOST = 100, MAX_BAR_TITLE = 48 };

static bool starts_with_digit(struct span text)
{
    return text.length && is_digit(text.at[0]);
}

static inline struct span take_while(struct span *text, bool (*wanted)(char))
{
    size_t length = 0;
    while (length < text->length && length < MAX_HOST && wanted(text->at[length]))
        length++;
    struct span taken = {text->at, length};
    *text = span_between(span_end(taken), span_end(*text));
    return taken;
}

static bool in_time(char c)
{
    return is_digit(c) || c == ':' || c == '.' || c == ',' || c == '+' || c == '-' || c == 'Z';
}

static bool in_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* In `shape`, 9 stands for a digit, a for a letter and ? for any character. */
static inline __attribute__((always_inline)) bool take_shape(struct span *text, const char *shape)
{
    size_t length = strlen(shape);
    if (text->length < length)
        return false;
#pragma GCC unroll 32
    for (size_t i = 0; i < length; i++) {
        char c = text->at[i];
        if (shape[i] == '9'   ? !is_digit(c)
            : shape[i] == 'a' ? !is_letter(c)
                              : shape[i] != '?' && shape[i] != c)
            return false;
    }
    *text = span_between(text->at + length, span_end(*text));
    return true;
}

static bool take_time(struct span *text)
{
    if (!starts_with_digit(*text))
        return text->length > 3 && text->at[3] == ' ' &&
               (take_shape(text, "aaa aaa ?9 99:99:99 9999") || take_shape(text, "aaa ?9 99:99:99"));
    if (!take_shape(text, "9999?99?99?99:99") && !take_shape(text, "99:99:99"))
        return false;
    take_while(text, in_time);
    return true;
}

/* " 96: " from srun -l, and "host 84: " from PALS. */
static bool take_rank_label(struct span *text, struct origin *origin)
{
    struct span rest = *text, host = {0};
    if (!starts_with_digit(rest)) {
        host = take_while(&rest, is_in_host_name);
        /* "step 12:" is a solver's; a host has a number in it. */
        bool numbered = false;
        for (size_t i = 0; i < host.length; i++)
            numbered |= is_digit(host.at[i]);
        if (!numbered || !span_take(&rest, " "))
            return false;
    }
    int64_t rank = span_take_number(&rest);
    if (rank < 0 || !span_take(&rest, ":") || starts_with_digit(rest))
        return false;
    origin->rank = rank;
    origin->host = host.length ? host : origin->host;
    *text = rest;
    return true;
}

/* [7], [1,7], [job@1,7], [rank7], [cli_7] and [7#pid:tid@host]. */
static bool read_rank(struct span inside, struct origin *origin)
{
    const char *comma = memrchr(inside.at, ',', inside.length);
    /* With a blank in it, the comma is that of a time's milliseconds. */
    if (comma && comma > inside.at && is_digit(comma[-1]) && !memchr(inside.at, ' ', inside.length))
        inside = span_between(comma + 1, span_end(inside));
    else if (!span_take(&inside, "rank") && !span_take(&inside, "cli_"))
        span_take(&inside, "PE_");
    int64_t rank = span_take_number(&inside);
    const char *at = span_take(&inside, "#") ? memchr(inside.at, '@', inside.length) : NULL;
    if (rank < 0 || (inside.length && !at))
        return false;
    origin->rank = rank;
    if (at) {
        origin->pid = span_number(inside);
        origin->host = span_between(at + 1, span_end(inside));
    }
    return true;
}

/* [host:pid], [host:pid:0:tid] and [host:mpi_rank_5]. */
static bool read_process(struct span inside, struct origin *origin)
{
    struct span host = take_while(&inside, is_in_host_name);
    if (!host.length || !span_take(&inside, ":") || memchr(inside.at, '@', inside.length))
        return false;
    bool is_rank = span_take(&inside, "mpi_rank_");
    int64_t number = span_take_number(&inside);
    if (number < 0)
        return false;
    origin->host = host;
    if (is_rank)
        origin->rank = number;
    else if (number > 0) /* Open MPI 5 prints 00000 */
        origin->pid = number;
    return true;
}

static bool is_time(struct span inside)
{
    struct span epoch = inside;
    return take_time(&inside) || take_shape(&epoch, "9999999999.9");
}

/* A logger's "[core.py:515]" looks like "[host:pid]". */
static bool is_source_line(struct span inside)
{
    const char *colon = memchr(inside.at, ':', inside.length);
    return colon && colon - inside.at >= 3 && memcmp(colon - 3, ".py", 3) == 0 &&
           !memchr(inside.at, ' ', inside.length);
}

/* torchrun's "[default3]:". Its number counts within a node, so it is no rank. */
static bool is_worker_label(struct span inside, struct span rest)
{
    struct span name = take_while(&inside, is_in_host_name);
    return name.length && !inside.length && is_digit(span_end(name)[-1]) && span_starts_with(rest, ":");
}

/* Ray's and vLLM's "(Worker pid=411)" and "(Worker pid=411, ip=10.0.0.2)". */
static bool take_actor_label(struct span *text, struct origin *origin)
{
    const char *close = memchr(text->at, ')', text->length < MAX_BRACKET ? text->length : MAX_BRACKET);
    const char *pid = close ? span_find(span_between(text->at, close), "pid=") : NULL;
    if (!pid)
        return false;
    origin->pid = span_number(span_between(pid + strlen("pid="), close));
    *text = span_between(close + 1, span_end(*text));
    return true;
}

/* vLLM's "ERROR 03-01 10:15:00 [core.py:515]", which stands before each line of a traceback. */
static bool take_error_label(struct span *text)
{
    struct span rest = *text;
    if (!take_shape(&rest, "ERROR 99-99 99:99:99"))
        return false;
    const char *close = memchr(rest.at, ']', rest.length < MAX_BRACKET ? rest.length : MAX_BRACKET);
    if (close)
        *text = span_between(close + 1, span_end(rest));
    return close;
}

/* A progress bar, "45%|###  | 9/20 [00:10<00:12, 1.1s/it]", leaves its line open for whoever prints next. */
static bool take_progress_bar(struct span *text)
{
    const char *percent = memchr(text->at, '%', text->length < MAX_BAR_TITLE ? text->length : MAX_BAR_TITLE);
    if (!percent || !span_starts_with(span_between(percent, span_end(*text)), "%|"))
        return false;
    const char *close = memchr(percent, ']', (size_t)(span_end(*text) - percent));
    if (!close || close + 1 == span_end(*text) || !(is_letter(close[1]) || close[1] == '['))
        return false;
    *text = span_between(close + 1, span_end(*text));
    return true;
}

enum prefix { NO_PREFIX, PREFIX, LAST_PREFIX };

static enum prefix take_bracket(struct span *text, struct origin *origin)
{
    const char *close = memchr(text->at, ']', text->length < MAX_BRACKET ? text->length : MAX_BRACKET);
    if (!close)
        return NO_PREFIX;
    struct span inside = span_between(text->at + 1, close), rest = span_between(close + 1, span_end(*text));
    enum prefix kind = PREFIX;
    if (span_take(&rest, "[[")) { /* [host][[job,1],rank] */
        take_while(&rest, in_time);
        if (!span_take(&rest, "],"))
            return NO_PREFIX;
        origin->host = inside;
        origin->rank = span_take_number(&rest);
        span_take(&rest, "]");
        kind = LAST_PREFIX;
    } else if (is_time(inside) || read_rank(inside, origin)) {
        if (!span_take(&rest, "<stdout>"))
            span_take(&rest, "<stderr>");
    } else if (!is_source_line(inside) && read_process(inside, origin)) {
        /* "[12]" after this is a frame's number, unless another process's line cuts in after it. */
        struct span glued = rest;
        kind = take_shape(&glued, " [?9] ") && span_starts_with(glued, "[") ? PREFIX : LAST_PREFIX;
        rest = kind == PREFIX ? glued : rest;
    } else if (!is_source_line(inside) && !is_worker_label(inside, rest)) {
        return NO_PREFIX;
    }
    span_take(&rest, ":");
    *text = rest;
    return kind;
}

static enum prefix take_prefix(struct span *text, struct origin *origin)
{
    if (span_starts_with(*text, "["))
        return take_bracket(text, origin);
    if (span_starts_with(*text, "("))
        return take_actor_label(text, origin) ? PREFIX : NO_PREFIX;
    bool taken = span_take(text, ">") || span_take(text, "\xef\xbb\xbf") || take_time(text) ||
                 take_rank_label(text, origin) || take_error_label(text) || take_progress_bar(text);
    return taken ? PREFIX : NO_PREFIX;
}

/* Cray: "MPICH ERROR [Rank 7] [job id 1.0] [date] [host] - " and "Rank 7 [date] [cname] ". */
static void read_cray_origin(struct span text, struct origin *origin)
{
    bool names_host = span_take(&text, "MPICH ERROR [");
    int64_t rank = span_take(&text, "Rank ") ? span_take_number(&text) : -1;
    if (rank < 0 || (!names_host && !span_starts_with(text, " [")))
        return;
    origin->rank = rank;
    const char *end = names_host ? span_find(text, "] - ") : NULL;
    const char *start = end ? memrchr(text.at, '[', (size_t)(end - text.at)) : NULL;
    if (start)
        origin->host = span_between(start + 1, end);
}

/*
 * PyTorch: "[E301 10:15:00.1 File.cpp:563] [Rank 3]" and "... [PG ID 0 Rank 3]". That number counts within a
 * group, so the label "[rank11]:" of later releases is better; srun's label may be that of a whole node.
 */
static void read_torch_origin(const struct line *line, struct origin *origin)
{
    struct span head = {line->body.at, line->body.length < MAX_BRACKET ? line->body.length : MAX_BRACKET};
    if (!span_starts_with(head, "[E") || span_find(span_between(line->text.at, head.at), "[rank"))
        return;
    const char *word = span_find(head, "Rank ");
    struct span rest = word ? span_between(word + strlen("Rank "), span_end(line->body)) : (struct span){0};
    int64_t rank = span_take_number(&rest);
    if (rank >= 0 && span_starts_with(rest, "]"))
        origin->rank = rank;
}

/* Origins that are part of the message, and so stay in it. */
static void read_message_origin(struct span text, struct origin *origin)
{
    struct span rest = text;
    if (span_take(&rest, "Abort(")) {
        take_while(&rest, in_time);
        if (span_take(&rest, ") on node ")) /* the world rank, whatever it is called */
            origin->rank = span_take_number(&rest);
        return;
    }
    read_cray_origin(text, origin);

    struct span host = take_while(&rest, is_in_host_name);
    int64_t pid = span_take(&rest, ":") ? span_take_number(&rest) : -1;
    if (pid > 0 && span_take(&rest, ":") && span_take_number(&rest) > 0 && span_starts_with(rest, " [")) {
        origin->host = host; /* NCCL */
        origin->pid = pid;
    }
}

struct line line_parse(struct span text)
{
    struct line line = {.text = text, .body = span_trim(text), .origin = {.rank = -1, .pid = -1}};
    enum prefix kind = PREFIX;
    for (int i = 0; i < MAX_PREFIXES && kind == PREFIX; i++) {
        kind = take_prefix(&line.body, &line.origin);
        take_while(&line.body, in_blank);
    }
    read_message_origin(line.body, &line.origin);
    read_torch_origin(&line, &line.origin);
    return line;
}

bool line_has_words(const struct line *line)
{
    size_t run = 0;
    for (size_t i = 0; i < line->body.length && run < 3; i++) {
        char c = line->body.at[i];
        bool repeats = i > 0 && c == line->body.at[i - 1]; /* banners are drawn with letters, too */
        run = is_letter(c) ? run + !repeats : 0;
    }
    return run == 3;
}

bool line_is_from_slurm(const struct line *line)
{
    return span_starts_with(line->body, "srun:") || span_starts_with(line->body, "slurmstepd") ||
           span_starts_with(line->body, "error: *** ");
}
