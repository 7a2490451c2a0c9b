/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "spank/command_line.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "spank/proc_text.h"

enum { MAX_WIDTH = 10 };

/* Short options of srun that take no value, and so may be followed by another in the same word. */
#define SWITCHES "EHlOQsuvXZ"

static void add_pattern(struct command_line *line, const char *pattern)
{
    if (pattern && line->pattern_count < MAX_PATTERNS)
        line->patterns[line->pattern_count++] = pattern;
}

/* The value, if `word` is the long option `name` or an abbreviation of at least `shortest` bytes. */
static const char *long_value(const char *word, const char *next, const char *name, size_t shortest)
{
    size_t length = strcspn(word, "=");
    if (length < shortest || strncmp(word, name, length) != 0)
        return NULL;
    return word[length] ? word + length + 1 : next;
}

static void take_open_mode(struct command_line *line, const char *mode)
{
    if (mode)
        line->open_mode = *mode == 'a' || *mode == 'A' ? OPEN_APPEND : OPEN_TRUNCATE;
}

static void take_option(struct command_line *line, const char *word, const char *next)
{
    const char *letter = word + 1 + strspn(word + 1, SWITCHES);
    if (*letter == 'o' || *letter == 'e')
        add_pattern(line, letter[1] ? letter + 1 : next);
    add_pattern(line, long_value(word, next, "--output", 4));
    add_pattern(line, long_value(word, next, "--error", 4));
    take_open_mode(line, long_value(word, next, "--open-mode", 4));
    line->async |= long_value(word, "", "--async", 4) != NULL;
    line->pty |= long_value(word, "", "--pty", 4) != NULL;
}

struct command_line command_line_parse(char *const *words, size_t count)
{
    struct command_line line = {0};
    take_open_mode(&line, getenv("SLURM_OPEN_MODE"));

    /* In a heterogeneous step, the commands of earlier components lie between the options. */
    bool in_command = false;
    bool value_may_follow = false;
    for (size_t i = 0; i < count; i++) {
        const char *word = words[i];
        bool option = word[0] == '-';
        if (strcmp(word, ":") == 0)
            in_command = false;
        else if (!option && !value_may_follow)
            in_command = true;
        else if (option && !in_command)
            take_option(&line, word, i + 1 < count ? words[i + 1] : NULL);
        value_may_follow = option && (word[1] == '-' ? !strchr(word, '=') : strlen(word) == 2);
    }
    if (line.pattern_count == 0) {
        add_pattern(&line, getenv("SRUN_OUTPUT"));
        add_pattern(&line, getenv("SRUN_ERROR"));
        add_pattern(&line, getenv("SLURM_STDOUTMODE"));
        add_pattern(&line, getenv("SLURM_STDERRMODE"));
    }
    if (line.async)
        add_pattern(&line, "slurm-%J.out");
    return line;
}

static int argument_count;
static char **arguments;

/* glibc gives a library's constructors the arguments of main. */
__attribute__((constructor)) static void keep_arguments(int argc, char **argv)
{
    argument_count = argc;
    arguments = argv;
}

struct command_line command_line_read(size_t command_words)
{
    size_t count = 0;
    while (count + 1 + command_words < (size_t)argument_count && arguments[count + 1])
        count++;
    return command_line_parse(arguments + 1, count);
}

void command_line_of(pid_t pid, char *text, size_t size)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/cmdline", (int)pid);
    size_t length = proc_text(path, text, size);
    const char *slash = strrchr(text, '/');
    for (size_t i = 0; i + 1 < length; i++)
        if (!text[i])
            text[i] = ' ';
    if (slash)
        memmove(text, slash + 1, strlen(slash + 1) + 1);
}

static void put_literally(FILE *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (strchr("*?[\\", text[i]))
            fputc('\\', out);
        fputc(text[i], out);
    }
}

static void put_field(FILE *out, char letter, int width, uint32_t job, int64_t step)
{
    const char *text = getenv(letter == 'x' ? "SLURM_JOB_NAME" : "SLURM_JOB_USER");
    const char *number = getenv(letter == 'a' ? "SLURM_ARRAY_TASK_ID" : "SLURM_ARRAY_JOB_ID");
    if (letter == '%')
        fputc('%', out);
    else if ((letter == 'x' || letter == 'u') && text)
        put_literally(out, text, strlen(text));
    else if ((letter == 'a' || letter == 'A') && number)
        fprintf(out, "%0*lu", width, strtoul(number, NULL, 10));
    else if (letter == 'j' || letter == 'A')
        fprintf(out, "%0*u", width, job);
    else if (letter == 's' && step >= 0)
        fprintf(out, "%0*u", width, (unsigned)step);
    else if (letter == 'J' && step >= 0)
        fprintf(out, "%0*u.%u", width, job, (unsigned)step);
    else if (letter == 'J')
        fprintf(out, "%0*u.[0-9]*", width, job);
    else
        fputs(strchr("tns", letter) ? "[0-9]*" : "*", out);
}

static void put_pattern(FILE *out, const char *pattern, uint32_t job, int64_t step)
{
    /* A backslash anywhere makes Slurm drop the backslashes and take the rest as it stands. */
    bool literal = strchr(pattern, '\\');
    for (const char *at = pattern; *at; at++) {
        size_t digits = strspn(at + 1, "0123456789");
        if (*at == '%' && !literal && at[1 + digits]) {
            unsigned long width = strtoul(digits ? at + 1 : "0", NULL, 10);
            at += 1 + digits;
            put_field(out, *at, width < MAX_WIDTH ? (int)width : MAX_WIDTH, job, step);
        } else if (*at != '\\') {
            put_literally(out, at, 1);
        }
    }
}

bool command_line_glob(const char *pattern, uint32_t job, int64_t step, char *glob, size_t size)
{
    bool task_number = pattern[strspn(pattern, "0123456789")] == '\0';
    if (task_number || strcmp(pattern, "-") == 0 || strcasecmp(pattern, "none") == 0 ||
        strcasecmp(pattern, "all") == 0)
        return false;
    char directory[PATH_MAX];
    if (pattern[0] != '/' && !getcwd(directory, sizeof directory))
        return false;
    FILE *out = fmemopen(glob, size, "w");
    if (!out)
        return false;
    if (pattern[0] != '/') {
        put_literally(out, directory, strlen(directory));
        fputc('/', out);
    }
    put_pattern(out, pattern, job, step);
    return fclose(out) == 0 && strnlen(glob, size) < size - 1;
}
