/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/report.h"

#include "common/model/diagnosis_json.h"

/* A line is "mpidiag2 NODE +PIECE". The last of a report has a dot for the plus. */
#define MARK "mpidiag2 "

enum { PIECE_BYTES = 800, MAX_NODE_NAME = 100 };

// clang-format off
static const struct json_layout states_layout = JSON_LAYOUT(struct ranks_in_state,
    JSON_MEMBER(struct ranks_in_state, state, AS_CHOICE, rank_state_names),
    JSON_MEMBER(struct ranks_in_state, count, AS_NUMBER, NULL),
    JSON_MEMBER(struct ranks_in_state, ranks, AS_TEXT, NULL));

static const struct json_layout stuck_file_layout = JSON_LAYOUT(struct stuck_file,
    JSON_MEMBER(struct stuck_file, rank, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct stuck_file, path, AS_TEXT, NULL),
    JSON_OPTIONAL(struct stuck_file, mount, AS_TEXT, NULL));

static const struct json_layout launch_layout = JSON_LAYOUT(struct launch_report,
    JSON_MEMBER(struct launch_report, name, AS_TEXT, NULL),
    JSON_OPTIONAL(struct launch_report, size, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct launch_report, step, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct launch_report, has_mpi, AS_FLAG, NULL),
    JSON_OPTIONAL(struct launch_report, is_spawned, AS_FLAG, NULL),
    JSON_OPTIONAL(struct launch_report, states, AS_LIST, &states_layout),
    JSON_OPTIONAL(struct launch_report, groups, AS_LIST, &stack_group_layout),
    JSON_OPTIONAL(struct launch_report, stuck_file, AS_POINTER, &stuck_file_layout),
    JSON_OPTIONAL(struct launch_report, samples, AS_NUMBER, NULL),
    JSON_OPTIONAL(struct launch_report, window_ms, AS_NUMBER, NULL));

static const struct json_layout report_layout = JSON_LAYOUT(struct node_report,
    JSON_MEMBER(struct node_report, state, AS_STRUCT, &node_state_layout),
    JSON_OPTIONAL(struct node_report, looked, AS_FLAG, NULL),
    JSON_OPTIONAL(struct node_report, partial, AS_FLAG, NULL),
    JSON_OPTIONAL(struct node_report, lacks_perf, AS_FLAG, NULL),
    JSON_OPTIONAL(struct node_report, left_files_alone, AS_FLAG, NULL),
    JSON_OPTIONAL(struct node_report, uses_adapter, AS_FLAG, NULL),
    JSON_OPTIONAL(struct node_report, logs, AS_LIST, NULL),
    JSON_OPTIONAL(struct node_report, calls, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_report, obstacle, AS_TEXT, NULL),
    JSON_OPTIONAL(struct node_report, launches, AS_LIST, &launch_layout));
// clang-format on

void report_destroy(struct node_report *report)
{
    if (!report)
        return;
    pool_clear(&report->pool);
    facts_clear(&report->facts);
    free(report);
}

void report_print(FILE *out, const struct node_report *report)
{
    json_t *object = struct_to_json(&report_layout, report);
    json_object_set_new(object, "facts", facts_to_json(&report->facts));
    char *text = json_dumps(object, JSON_COMPACT | JSON_ENSURE_ASCII);
    for (size_t at = 0, length = text ? strlen(text) : 0; at < length; at += PIECE_BYTES) {
        fprintf(out, MARK "%.*s %c%.*s\n", MAX_NODE_NAME, report->state.name,
                length - at > PIECE_BYTES ? '+' : '.', PIECE_BYTES, text + at);
        fflush(out);
    }
    free(text);
    json_decref(object);
}

struct piece {
    struct span node, text;
    bool is_last;
};

/* Each node's stay in the order in which they came. */
static int by_node(const void *left, const void *right)
{
    const struct piece *a = left, *b = right;
    if (a->node.length != b->node.length)
        return a->node.length < b->node.length ? -1 : 1;
    int order = memcmp(a->node.at, b->node.at, a->node.length);
    return order ? order : (a->text.at > b->text.at) - (a->text.at < b->text.at);
}

/* NULL if they are no report. */
static struct node_report *assemble(const struct piece *first, const struct piece *last)
{
    struct string_stream whole;
    FILE *out = string_open(&whole);
    for (const struct piece *piece = first; piece <= last; piece++)
        fwrite(piece->text.at, 1, piece->text.length, out);
    json_t *object = json_loads(string_close(&whole), 0, NULL);
    free(whole.text);

    struct node_report *report = xcalloc(1, sizeof *report);
    struct_from_json(&report_layout, report, object, &report->pool);
    facts_read_json(&report->facts, json_object_get(object, "facts"));
    json_decref(object);
    if (report->state.name)
        return report;
    report_destroy(report);
    return NULL;
}

void report_read_all(struct span text, void (*take)(void *context, struct node_report *report), void *context)
{
    size_t count = 0;
    struct piece *pieces = array_grow(NULL, count, sizeof *pieces);
    for (const char *at = text.at, *end;
         text.length && (end = memchr(at, '\n', (size_t)(span_end(text) - at))); at = end + 1) {
        struct span line = span_between(at, end);
        const char *space = span_take(&line, MARK) ? span_find(line, " ") : NULL;
        if (!space || end - space < 2)
            continue;
        pieces[count] =
            (struct piece){span_between(line.at, space), span_between(space + 2, end), space[1] == '.'};
        pieces = array_grow(pieces, ++count, sizeof *pieces);
    }
    qsort(pieces, count, sizeof *pieces, by_node);

    for (const struct piece *first = pieces, *piece = pieces; piece < pieces + count; piece++) {
        if (!span_equals(piece->node, first->node))
            first = piece;
        if (!piece->is_last)
            continue;
        struct node_report *report = assemble(first, piece);
        if (report)
            take(context, report);
        first = piece + 1;
    }
    free(pieces);
}
