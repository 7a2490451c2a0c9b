/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/timeline/backtraces.h"

#include "common/classify/parse/backtrace.h"

static int by_place(const void *left, const void *right)
{
    struct place a = ((const struct logged_backtrace *)left)->place;
    struct place b = ((const struct logged_backtrace *)right)->place;
    if (a.source != b.source)
        return a.source < b.source ? -1 : 1;
    if (a.piece != b.piece)
        return a.piece < b.piece ? -1 : 1;
    return (a.line > b.line) - (a.line < b.line);
}

static void clear_one(struct logged_backtrace *backtrace)
{
    free(backtrace->text);
    tally_clear(&backtrace->tally);
    *backtrace = (struct logged_backtrace){0};
}

/* The one with that hash, or a free one. When all are taken, the latest makes way for an earlier one. */
static struct logged_backtrace *find_slot(struct backtraces *backtraces, const struct logged_backtrace *seen)
{
    struct logged_backtrace *latest = backtraces->items;
    for (struct logged_backtrace *at = latest; at < backtraces->items + backtraces->count; at++) {
        if (at->hash == seen->hash)
            return at;
        if (by_place(at, latest) > 0)
            latest = at;
    }
    if (backtraces->count < BACKTRACES_MAX)
        return &backtraces->items[backtraces->count++];
    if (by_place(seen, latest) >= 0)
        return NULL;
    clear_one(latest);
    return latest;
}

static struct logged_backtrace *keep(struct backtraces *backtraces, const struct logged_backtrace *seen)
{
    struct logged_backtrace *kept = find_slot(backtraces, seen);
    if (!kept || (kept->text && by_place(seen, kept) >= 0))
        return kept;
    size_t before = seen->excerpt.before.length, line = seen->excerpt.line.length,
           after = seen->excerpt.after.length;
    char *text = xreallocarray(kept->text, before + line + after, 1);
    kept->text = memcpy(text, seen->excerpt.before.at, before + line + after);
    kept->excerpt = (struct excerpt){
        .before = {text, before}, .line = {text + before, line}, .after = {text + before + line, after}};
    kept->hash = seen->hash;
    kept->place = seen->place;
    return kept;
}

/* Equal for the same calls in another process. */
static uint64_t hash_of(const struct stack *stack)
{
    uint64_t hash = 0;
    for (const struct frame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
        hash = digest_mix(hash, digest_of(frame->function.length ? frame->function : frame->module).exact);
        hash = digest_mix(hash, frame->line ? (uint64_t)frame->line : frame->address);
    }
    return hash;
}

void backtraces_add(struct backtraces *backtraces, const struct claim *claim, struct place place,
                    const struct excerpt *excerpt)
{
    struct stack stack;
    if (!backtrace_read(excerpt, BACKTRACES_LEAD, &stack))
        return;
    struct logged_backtrace *kept = keep(
        backtraces, &(struct logged_backtrace){.hash = hash_of(&stack), .place = place, .excerpt = *excerpt});
    if (kept)
        tally_add(&kept->tally, claim);
}

void backtraces_merge(struct backtraces *backtraces, struct backtraces *other)
{
    for (size_t i = 0; i < other->count; i++) {
        struct logged_backtrace *kept = keep(backtraces, &other->items[i]);
        if (kept)
            tally_merge(&kept->tally, &other->items[i].tally);
    }
    backtraces_clear(other);
}

void backtraces_sort(struct backtraces *backtraces)
{
    qsort(backtraces->items, backtraces->count, sizeof *backtraces->items, by_place);
}

void backtraces_clear(struct backtraces *backtraces)
{
    for (size_t i = 0; i < backtraces->count; i++)
        clear_one(&backtraces->items[i]);
    backtraces->count = 0;
}
