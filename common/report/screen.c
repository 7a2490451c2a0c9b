#include "common/report/screen.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/base/member.h"
#include "common/base/memory.h"
#include "common/base/rankset.h"
#include "common/base/text.h"

enum { WIDTH = 110, INDENT = 13, MAX_EVIDENCE = 5, MAX_ADVICE = 5, MAX_WARNINGS = 3, MAX_QUOTE = 1000 };
enum { MAX_FALLOUT_TITLES = 2, MAX_PROBLEMS = 3 };

struct screen {
    FILE *out;
    bool colour;
    const char *label; /* for the next row; empty once it is used */
};

static const char BOLD[] = "\033[1m", RED[] = "\033[1;31m", GREEN[] = "\033[1;32m", DIM[] = "\033[2m";

bool screen_wants_colour(int fd)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fd) && !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void put(const struct screen *screen, const char *style, const char *text, size_t limit)
{
    char *printable = text_printable(span_of(text), limit);
    bool styled = screen->colour && style;
    fprintf(screen->out, "%s%s%s", styled ? style : "", printable, styled ? "\033[0m" : "");
    free(printable);
}

static void start_row(struct screen *screen)
{
    fputs("  ", screen->out);
    put(screen, *screen->label ? BOLD : NULL, screen->label, TEXT_WHOLE);
    fprintf(screen->out, "%*s", INDENT - 2 - (int)strlen(screen->label), "");
    screen->label = "";
}

/* Wraps at spaces. `marker` hangs in front of the first line. Frees the text. */
static void print_row(struct screen *screen, const char *marker, char *text)
{
    char *printable = text_printable(span_of(text), MAX_QUOTE);
    size_t room = WIDTH - INDENT - strlen(marker);
    for (const char *rest = printable; *rest;) {
        const char *end = strlen(rest) > room ? memrchr(rest, ' ', room) : NULL;
        if (!end || end == rest)
            end = strlen(rest) > room ? strchrnul(rest + 1, ' ') : strchr(rest, '\0');
        start_row(screen);
        fprintf(screen->out, "%*s%.*s\n", (int)strlen(marker), rest == printable ? marker : "",
                (int)(end - rest), rest);
        rest = end + (*end != '\0');
    }
    free(printable);
    free(text);
}

char *screen_job_id(const json_t *job)
{
    if (member_number(job, "array_job_id") && json_is_integer(json_object_get(job, "array_task_id")))
        return xasprintf("%lld_%lld", member_number(job, "array_job_id"),
                         member_number(job, "array_task_id"));
    if (member_number(job, "het_job_id") && json_is_integer(json_object_get(job, "het_job_offset")))
        return xasprintf("%lld+%lld", member_number(job, "het_job_id"), member_number(job, "het_job_offset"));
    return member_number(job, "id") ? xasprintf("%lld", member_number(job, "id")) : NULL;
}

static void print_headline(const struct screen *screen, const json_t *job, const json_t *diagnosis,
                           bool failed)
{
    char *id = screen_job_id(job);
    const char *verb = strcmp(member_text(job, "state"), "RUNNING") == 0              ? " is in trouble"
                       : strcmp(member_text(diagnosis, "category"), "cancelled") == 0 ? " was stopped"
                                                                                      : " failed";
    char *subject = xasprintf("%s%s%s:", id ? "job " : "the job", id ? id : "", failed ? verb : "");
    fputs("mpidiag: ", screen->out);
    if (id || failed) {
        put(screen, failed ? RED : GREEN, subject, TEXT_WHOLE);
        fputc(' ', screen->out);
    }
    put(screen, BOLD, member_text(diagnosis, "summary"), MAX_QUOTE);
    fputc('\n', screen->out);
    free(subject);
    free(id);
}

const char *screen_whose_move(const json_t *diagnosis)
{
    const char *owner = member_text(diagnosis, "owner");
    return strcmp(owner, "user") == 0     ? "yours to fix"
           : strcmp(owner, "site") == 0   ? "one for the site's support"
           : strcmp(owner, "vendor") == 0 ? "one for the library's makers"
                                          : "";
}

static void print_cause(struct screen *screen, const json_t *diagnosis)
{
    const char *category = member_text(diagnosis, "category"), *move = screen_whose_move(diagnosis);
    const char *retry = json_is_true(json_object_get(diagnosis, "retry")) ? "; a rerun may well pass" : "";
    screen->label = "cause";
    print_row(screen, "",
              strcmp(category, "unknown") == 0
                  ? xstrdup("unknown: the evidence does not settle it")
                  : xasprintf("%s (%s)%s%s%s", category, member_text(diagnosis, "confidence"),
                              *move ? "; " : "", move, retry));
}

static void print_evidence(struct screen *screen, const json_t *entry)
{
    const char *source = span_basename(span_of(member_text(entry, "source"))).at;
    json_int_t line = member_number(entry, "line"), count = member_number(entry, "count");
    char *place = line ? xasprintf("%s:%lld", source, line) : xstrdup(source);
    start_row(screen);
    put(screen, DIM, place, MAX_QUOTE);
    fputs("  ", screen->out);
    put(screen, NULL, member_text(entry, "text"), MAX_QUOTE);
    free(place);
    char *repeats = xasprintf("  (%lld such lines)", count);
    if (count > 1)
        put(screen, DIM, repeats, TEXT_WHOLE);
    free(repeats);
    fputc('\n', screen->out);
}

static size_t count_victims(const json_t *consequences, const json_t *diagnosis)
{
    struct rankset victims = {0}, culprits = {0};
    for (size_t i = 0; i < json_array_size(consequences); i++)
        rankset_add_list(&victims, span_of(member_text(json_array_get(consequences, i), "ranks")));
    rankset_add_list(&culprits, span_of(member_text(diagnosis, "ranks")));
    rankset_subtract(&victims, &culprits);
    size_t count = rankset_count(&culprits) ? rankset_count(&victims) : 0;
    rankset_clear(&victims);
    rankset_clear(&culprits);
    return count;
}

static bool is_quoted(const json_t *event, const json_t *diagnosis)
{
    const json_t *evidence = json_object_get(diagnosis, "evidence");
    const char *text = member_text(json_array_get(json_object_get(event, "evidence"), 0), "text");
    for (size_t i = 0; i < json_array_size(evidence); i++)
        if (strcmp(member_text(json_array_get(evidence, i), "text"), text) == 0)
            return true;
    return false;
}

static void print_fallout(struct screen *screen, const json_t *consequences, const json_t *diagnosis)
{
    if (strcmp(member_text(diagnosis, "category"), "unknown") == 0)
        return;
    size_t victims = count_victims(consequences, diagnosis), kinds = 0;
    struct string_stream text;
    FILE *out = string_open(&text);
    if (victims)
        fprintf(out, "%zu other rank%s stopped because of it", victims, victims > 1 ? "s were" : " was");
    for (size_t i = 0; !victims && i < json_array_size(consequences); i++) {
        const json_t *event = json_array_get(consequences, i);
        if (!is_quoted(event, diagnosis) && kinds++ < MAX_FALLOUT_TITLES)
            fprintf(out, "%s%s", kinds > 1 ? "; " : "", member_text(event, "title"));
    }
    if (kinds > MAX_FALLOUT_TITLES)
        fprintf(out, "; and %zu more", kinds - MAX_FALLOUT_TITLES);
    screen->label = "fallout";
    print_row(screen, "", string_close(&text));
}

static void print_advice(struct screen *screen, const json_t *advice)
{
    screen->label = "next";
    for (size_t i = 0; i < json_array_size(advice) && i < MAX_ADVICE; i++) {
        const char *text = json_string_value(json_array_get(advice, i));
        char marker[] = {(char)('1' + i), '.', ' ', '\0'};
        print_row(screen, json_array_size(advice) > 1 ? marker : "", xstrdup(text ? text : ""));
    }
}

/* Beside a known cause a log's warnings distract, but what probes noticed is nowhere else to be seen. */
static void print_warnings(struct screen *screen, const json_t *warnings, bool cause_is_known)
{
    for (size_t i = 0, shown = 0; i < json_array_size(warnings) && shown < MAX_WARNINGS; i++) {
        const json_t *warning = json_array_get(warnings, i);
        const json_t *entry = json_array_get(json_object_get(warning, "evidence"), 0);
        const char *advice = json_string_value(json_array_get(json_object_get(warning, "advice"), 0));
        if (entry && cause_is_known)
            continue;
        shown++;
        screen->label = "noticed";
        print_row(screen, "", xstrdup(member_text(warning, "summary")));
        if (entry)
            print_evidence(screen, entry);
        if (advice)
            print_row(screen, "", xstrdup(advice));
    }
}

/* Without a job it is analyze that skipped the bytes, and one of the problems says why. */
static void print_input(struct screen *screen, const json_t *input, bool has_job)
{
    const json_t *problems = json_object_get(input, "problems");
    size_t count = json_array_size(problems);
    screen->label = "not read";
    if (member_number(input, "skipped_bytes"))
        print_row(screen, "",
                  xasprintf("%.1f of the output's %.1f MiB%s",
                            (double)member_number(input, "skipped_bytes") / (1 << 20),
                            (double)member_number(input, "bytes") / (1 << 20),
                            has_job ? "; mpidiag analyze FILE reads all of it" : ""));
    for (size_t i = 0; i < count && i < MAX_PROBLEMS; i++) {
        const char *problem = json_string_value(json_array_get(problems, i));
        print_row(screen, "", xstrdup(problem ? problem : ""));
    }
    if (count > MAX_PROBLEMS)
        print_row(screen, "", xasprintf("and %zu more, which --json lists", count - MAX_PROBLEMS));
}

void screen_print(FILE *out, const json_t *document, const char *more, bool colour)
{
    struct screen screen = {.out = out, .colour = colour, .label = ""};
    const json_t *diagnosis = json_object_get(document, "diagnosis");
    const json_t *evidence = json_object_get(diagnosis, "evidence");
    const char *category = member_text(diagnosis, "category");
    bool failed = strcmp(category, "none") != 0;

    print_headline(&screen, json_object_get(document, "job"), diagnosis, failed);
    if (failed)
        print_cause(&screen, diagnosis);
    screen.label = "evidence";
    for (size_t i = 0; i < json_array_size(evidence) && i < MAX_EVIDENCE; i++)
        print_evidence(&screen, json_array_get(evidence, i));
    print_fallout(&screen, json_object_get(document, "consequences"), diagnosis);
    print_warnings(&screen, json_object_get(document, "warnings"),
                   failed && strcmp(category, "unknown") != 0);
    print_advice(&screen, json_object_get(diagnosis, "advice"));
    print_input(&screen, json_object_get(document, "input"),
                json_is_object(json_object_get(document, "job")));
    screen.label = "more";
    if (more)
        print_row(&screen, "", xstrdup(more));
}

void screen_print_explanation(FILE *out, const json_t *document, bool colour)
{
    struct screen screen = {.out = out, .colour = colour, .label = ""};
    const json_t *entries = json_object_get(document, "explanation");
    fprintf(out, "\n%s\n",
            json_array_size(entries) ? "What was weighed, in the log's order:" : "No rule matched.");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const json_t *evidence = json_array_get(json_object_get(entry, "evidence"), 0);
        const char *specificity = member_text(entry, "specificity"), *role = member_text(entry, "role");
        screen.label = strcmp(role, "consequence") == 0 ? "fallout" : role;
        print_row(&screen, "",
                  xasprintf("%s%s%s%s: %s", member_text(entry, "rule"), *specificity ? " (" : "", specificity,
                            *specificity ? ")" : "", member_text(entry, "outcome")));
        if (evidence)
            print_evidence(&screen, evidence);
    }
}
