/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/parse/backtrace.h"

#include "common/base/pattern.h"

enum { MAX_FOREIGN_LINES = 150, MAX_PYTHON_GAP = 12, MAX_FIXED_ADDRESS = 0x7fffffff, REMEMBERED_LINES = 256 };

struct format {
    struct pattern frame;
    unsigned max_gap; /* lines of other text between two frames */
    bool wraps;       /* a frame's place may be on a later line */
};

enum { PYTHON_FORMAT };

static struct format formats[] = {
    [PYTHON_FORMAT] = {{.source = "File \"(?<file>[^\"]+)\", line (?<line>\\d+)(,? in (?<function>\\S+))?"},
                       3,
                       false},
    /* glibc's backtrace_symbols, which Open MPI, UCX and MPICH number each in their own way */
    {{.source =
          "(^(?<index>\\d+):? +|\\[ ?(?<index>\\d+)\\] (func:)?|^| )(?<module>[^\\s(\\[\\]]++)"
          "(\\((?<function>[^+\\s)]*+)(\\+(?<offset>0x[0-9a-f]+|0))?\\))? ?\\[(?<address>0x[0-9a-f]+)\\]"},
     3,
     false},
    /* UCX with libbfd */
    {{.source =
          "^(?<index>\\d+) 0x[0-9a-f]{16} (?<function>[^(]*+)\\(\\S*( +(?<file>[^\\s:]*):(?<line>\\d+))?"},
     3,
     false},
    /* Intel Fortran */
    {{.source =
          "^(?<module>\\S++) +(?-i:[0-9A-F]{16}) +(?<function>\\S+) +(?<line>\\d+|Unknown) +(?<file>\\S+)"},
     1,
     false},
    /* gdb, eu-stack, gfortran, sanitizers, OpenFOAM and PETSc */
    {{.source = "(^|: |\\] )#(?<index>\\d+)\\s+(0x[0-9a-f]+\\s+(in\\s+)?)?"
                "(?<function><signal handler called>|operator [a-z]+|[^\\s(<]+)"},
     12,
     true},
};

static struct pattern wrapped_place = {
    .source =
        "(^| )(at |(?=/))(?<file>[^\\s:()]+):(?<line>\\d+)(:\\d+)?$| line (?<line>\\d+) in (?<file>\\S+)$|"
        "(^| from | in \"?| \\()(?<module>/[^\\s\"+()]+)(\"|\\+0x[0-9a-f]+\\))?$"};

static struct span known(struct span name)
{
    bool unknown = !name.length || span_starts_with(name, "?") || span_equals(name, span_of("Unknown"));
    return unknown ? (struct span){0} : span_trim(name);
}

static uint64_t read_hex(struct span digits)
{
    uint64_t number = 0;
    for (size_t i = strlen("0x"); i < digits.length; i++) {
        char digit = digits.at[i];
        number = number * 16 + (uint64_t)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    return number;
}

enum field { FUNCTION, MODULE, SOURCE_FILE, SOURCE_LINE, OFFSET, ADDRESS, INDEX, FIELDS };

static const char *const field_names[FIELDS] = {"function", "module",  "file", "line",
                                                "offset",   "address", "index"};

/* What a pattern made of a line. In a storm each rank prints the same frames, with other addresses. */
struct outcome {
    uint64_t key;
    size_t length;
    bool matches;
    struct {
        uint32_t offset, length;
    } fields[FIELDS];
};

static bool find_fields(struct pattern *pattern, const struct line *line, struct span fields[FIELDS])
{
    static _Thread_local struct outcome recent[REMEMBERED_LINES];
    uint64_t key = digest_mix(digest_of(line->body).exact, (uintptr_t)pattern);
    struct outcome *outcome = &recent[key % REMEMBERED_LINES];
    if (outcome->key != key || outcome->length != line->body.length) {
        struct match match;
        *outcome = (struct outcome){key, line->body.length, pattern_find(pattern, line->body, &match), {{0}}};
        for (size_t i = 0; outcome->matches && i < FIELDS; i++) {
            struct span field = match_field(&match, field_names[i]);
            outcome->fields[i].offset = (uint32_t)(field.length ? field.at - line->body.at : 0);
            outcome->fields[i].length = (uint32_t)field.length;
        }
    }
    for (size_t i = 0; outcome->matches && i < FIELDS; i++)
        fields[i] = (struct span){line->body.at + outcome->fields[i].offset, outcome->fields[i].length};
    return outcome->matches;
}

static void read_place(struct frame *frame, const struct span fields[FIELDS])
{
    int64_t line = span_number(fields[SOURCE_LINE]);
    frame->line = line > 0 ? line : 0;
    frame->file = known(fields[SOURCE_FILE]);
    frame->module = known(fields[MODULE]);
}

static void read_wrapped_place(struct frame *frame, const struct line *line)
{
    struct span fields[FIELDS];
    if (!frame->file.length && !frame->module.length && find_fields(&wrapped_place, line, fields))
        read_place(frame, fields);
}

static struct frame read_frame(const struct span fields[FIELDS], const struct line *line)
{
    struct frame frame = {
        .function = known(fields[FUNCTION]), .text = line->text, .distance = line->distance};
    read_place(&frame, fields);
    if (fields[OFFSET].length) {
        frame.address = read_hex(fields[OFFSET]);
        frame.address_kind = frame.function.length ? ADDRESS_FROM_FUNCTION : ADDRESS_IN_MODULE;
    } else if (fields[ADDRESS].length && read_hex(fields[ADDRESS]) <= MAX_FIXED_ADDRESS) {
        frame.address =
            read_hex(fields[ADDRESS]); /* this low, it is in a program that is always loaded there */
        frame.address_kind = ADDRESS_IN_MODULE;
    }
    return frame;
}

struct reader {
    struct stack *stack;
    struct format *format; /* the first frame's */
    int64_t last_index;
    unsigned gap;
};

static bool find_frame(struct reader *reader, const struct line *line, struct span fields[FIELDS])
{
    if (reader->format)
        return find_fields(&reader->format->frame, line, fields);
    /* A Python traceback after a message is another story's, unless a fault handler printed it. */
    bool from_fault_handler = span_find(line->body, "\", line ") && !span_find(line->body, ", in ");
    for (size_t i = from_fault_handler ? 0 : PYTHON_FORMAT + 1; i < COUNT_OF(formats) && !reader->format; i++)
        if (find_fields(&formats[i].frame, line, fields))
            reader->format = &formats[i];
    return reader->format;
}

/* Returns whether the backtrace may go on. */
static bool read_line(struct reader *reader, const struct line *line, unsigned lead)
{
    struct stack *stack = reader->stack;
    struct span fields[FIELDS];
    if (!find_frame(reader, line, fields)) {
        if (stack->count && reader->format->wraps)
            read_wrapped_place(&stack->frames[stack->count - 1], line);
        return reader->gap++ < (reader->format ? reader->format->max_gap : lead) &&
               !(stack->count && span_starts_with(line->body, "Image "));
    }
    int64_t index = span_number(fields[INDEX]);
    if (index >= 0 && index <= reader->last_index)
        return index > 0; /* 0 starts the next one; the rest are another rank's, interleaved */
    reader->last_index = index;
    reader->gap = 0;

    struct frame *frame = &stack->frames[stack->count++];
    *frame = read_frame(fields, line);
    if (reader->format->wraps)
        read_wrapped_place(frame, line);
    return stack->count < STACK_MAX_FRAMES && !span_equals(frame->function, span_of("_start"));
}

bool backtrace_read(const struct excerpt *excerpt, unsigned lead, struct stack *stack)
{
    struct reader reader = {.stack = stack, .last_index = -1};
    struct walk walk = walk_after(excerpt);
    struct line line = line_parse(excerpt->line);
    struct origin origin = line.origin;
    /* A process that puts its pid on each line can be followed past another's message. */
    bool pid_on_each_line = origin.pid >= 0, interrupted = false;
    stack->count = 0;
    unsigned others_left = MAX_FOREIGN_LINES;
    do {
        bool has_pid = line.origin.pid >= 0;
        if (interrupted && !has_pid) {
            others_left--;
        } else if (!read_line(&reader, &line, lead)) {
            if (has_pid || !pid_on_each_line || !reader.gap)
                break;
            interrupted = true;
            reader.gap = 0;
        } else if (stack->count == 1) {
            pid_on_each_line = pid_on_each_line && (has_pid || reader.gap);
            if (origin.rank < 0 && origin.pid < 0)
                origin = line.origin;
        }
    } while (walk_next_of(&walk, &origin, &others_left, &line));
    return stack->count > 1;
}

bool backtrace_read_python(const struct excerpt *excerpt, struct stack *stack)
{
    struct origin origin = line_parse(excerpt->line).origin;
    struct walk walk = walk_before(excerpt);
    struct line line;
    stack->count = 0;
    for (unsigned gap = 0;
         gap < MAX_PYTHON_GAP && stack->count < STACK_MAX_FRAMES && walk_next(&walk, &line);) {
        struct span fields[FIELDS];
        if (!origin_agrees(&origin, &line.origin))
            continue;
        if (span_find(line.body, "Traceback (most"))
            break;
        gap++;
        if (find_fields(&formats[PYTHON_FORMAT].frame, &line, fields)) {
            stack->frames[stack->count++] = read_frame(fields, &line);
            gap = 0;
        }
    }
    return stack->count > 0;
}
