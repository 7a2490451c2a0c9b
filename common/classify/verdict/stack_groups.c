/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/verdict/stack_groups.h"

#include <inttypes.h>

#include "common/base/deadline.h"
#include "common/classify/parse/backtrace.h"
#include "common/classify/verdict/evidence.h"
#include "common/model/diagnosis_json.h"

enum { MAX_LISTED = 24, MAX_SYMBOLIZED = 3, MAX_TOLD = 4, MAX_RANKS_TOLD = 20, IMAGE_PATIENCE_MS = 300 };

/* Users go on compiling while their job runs. A file server's clock may be ahead of the node's. */
static int64_t time_of_last_build(const struct classify_request *request)
{
    enum { LEEWAY_SECONDS = 60 };
    const struct step *last =
        request->launch_count ? &request->launches[request->launch_count - 1].step : NULL;
    if (last && last->exit_code != 0 && last->start_time > 0)
        return last->start_time + LEEWAY_SECONDS;
    return request->job && request->job->end_time > 0 ? request->job->end_time + LEEWAY_SECONDS : 0;
}

void stack_groups_name_frames(struct stack *stack, const struct classify_request *request, struct pool *pool)
{
    if (request && request->directory) {
        struct binary_places places = {.directory = request->directory,
                                       .search_path = request->search_path,
                                       .image =
                                           request->facts ? facts_get(request->facts, "job.container") : NULL,
                                       .image_deadline = deadline_in(IMAGE_PATIENCE_MS),
                                       .built_by = time_of_last_build(request)};
        stack_symbolize(stack, &places, pool);
    }
    stack_demangle(stack, pool);
}

static struct stack_group logged_group(const struct stack *stack, uint64_t count, const struct tally *who,
                                       struct pool *pool)
{
    struct stack_group group = stack_to_group(stack, pool);
    group.origin = STACK_FROM_LOG;
    group.count = count ? (int64_t)count : 1;
    group.ranks = pool_keep(pool, rankset_format(&who->ranks, RANKSET_LONG_TEXT));
    group.nodes = pool_keep(pool, hostlist_format(&who->hosts, HOSTLIST_LONG_TEXT));
    return group;
}

static void move_group(struct stack_group_list groups, size_t from, size_t to)
{
    struct stack_group moved = groups.items[from];
    memmove(groups.items + to + 1, groups.items + to, (from - to) * sizeof moved);
    groups.items[to] = moved;
}

void stack_groups_list(const struct reading *reading, struct diagnosis *diagnosis)
{
    struct stack_group_list probed = reading->request->stacks, *groups = &diagnosis->stacks;
    for (size_t i = 0; i < probed.count; i++) {
        struct stack_group copy;
        struct_copy(&stack_group_layout, &copy, &probed.items[i], &diagnosis->pool);
        LIST_ADD(&diagnosis->pool, *groups, copy);
    }
    const struct backtraces *backtraces = &reading->collection->backtraces;
    for (size_t i = 0; i < backtraces->count && i < MAX_LISTED; i++) {
        const struct logged_backtrace *logged = &backtraces->items[i];
        struct stack stack;
        struct pool names = {0};
        backtrace_read(&logged->excerpt, BACKTRACES_LEAD, &stack);
        stack_groups_name_frames(&stack, i < MAX_SYMBOLIZED ? reading->request : NULL, &names);
        size_t place = groups->count;
        while (place > probed.count && groups->items[place - 1].count > (int64_t)logged->tally.count)
            place--;
        LIST_ADD(&diagnosis->pool, *groups,
                 logged_group(&stack, logged->tally.count, &logged->tally, &diagnosis->pool));
        move_group(*groups, groups->count - 1, place);
        pool_clear(&names);
    }
}

static bool have_same_frames(struct frame_list a, struct frame_list b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++) {
        const struct group_frame *x = &a.items[i], *y = &b.items[i];
        if (x->line != y->line || x->offset != y->offset ||
            !span_equals(span_of(x->function), span_of(y->function)) ||
            !span_equals(span_of(x->module), span_of(y->module)))
            return false;
    }
    return a.count == b.count;
}

void stack_groups_lead_with(struct diagnosis *diagnosis, const struct stack *stack, const struct tally *who)
{
    struct stack_group_list *groups = &diagnosis->stacks;
    struct stack_group leader = logged_group(stack, rankset_count(&who->ranks), who, &diagnosis->pool);
    size_t index = 0;
    while (index < groups->count && !have_same_frames(groups->items[index].frames, leader.frames))
        index++;
    if (index == groups->count)
        LIST_ADD(&diagnosis->pool, *groups, leader);
    struct stack_group *group = &groups->items[index];
    group->ranks = group->ranks ? group->ranks : leader.ranks;
    group->nodes = group->nodes ? group->nodes : leader.nodes;
    move_group(*groups, index, 0);
}

/* Where two groups part is the line to look at; their direct callers are often mere wrappers. */
static char *describe_call_site(const struct stack_group *group, const struct stack_group *other)
{
    struct stack stack, other_stack = {0};
    stack_from_group(&stack, group);
    if (other)
        stack_from_group(&other_stack, other);
    const struct frame *site = stack_read(&stack).caller, *parting, *other_parting;
    if (stack_find_parting(&stack, &other_stack, &parting, &other_parting))
        site = parting;
    return site ? frame_describe(site) : NULL;
}

static void tell_group(FILE *out, const struct stack_group *group, const struct stack_group *other,
                       bool is_first)
{
    if (!group->ranks)
        fputs(is_first ? "some ranks" : "others", out);
    else if (strlen(group->ranks) > MAX_RANKS_TOLD)
        fprintf(out, "%" PRId64 " ranks", group->count);
    else
        fprintf(out, "rank%s %s", group->count > 1 ? "s" : "", group->ranks);
    fprintf(out, " in %s", group->mpi_call);
    char *site = describe_call_site(group, other);
    if (site)
        fprintf(out, " from %s", site);
    free(site);
}

void stack_groups_tell_facts(struct stack_group_list groups, struct facts *facts)
{
    const struct stack_group *waiting[MAX_TOLD + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < groups.count && count < MAX_TOLD; i++)
        if (groups.items[i].mpi_call)
            waiting[count++] = &groups.items[i];

    struct string_stream calls, summary;
    string_open(&calls);
    string_open(&summary);
    for (size_t i = 0; i < count; i++) {
        fprintf(calls.out, "%s ", waiting[i]->mpi_call);
        fputs(i ? ", " : "", summary.out);
        tell_group(summary.out, waiting[i], waiting[i ? 0 : 1], i == 0);
    }
    facts_offer_new(facts, "stacks.calls", string_close(&calls));
    facts_offer_new(facts, "stacks.summary", string_close(&summary));
}

static void quote_frame(const struct reading *reading, const struct logged_backtrace *logged,
                        const struct frame *frame, struct evidence_list *evidence, struct pool *pool)
{
    struct location location = scan_locate(reading->collection->scan, logged->place);
    location.line += frame->distance;
    evidence_add(evidence, pool, location, frame->text, 1);
}

void stack_groups_quote(const struct reading *reading, struct evidence_list *evidence, struct pool *pool)
{
    const struct backtraces *backtraces = &reading->collection->backtraces;
    struct stack stacks[MAX_TOLD];
    const struct logged_backtrace *logged[MAX_TOLD];
    size_t count = 0;
    for (size_t i = 0; i < backtraces->count && count < MAX_TOLD; i++) {
        logged[count] = &backtraces->items[i];
        backtrace_read(&logged[count]->excerpt, BACKTRACES_LEAD, &stacks[count]);
        count += stack_read(&stacks[count]).mpi_frame != NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const struct frame *parting, *other;
        quote_frame(reading, logged[i], stack_read(&stacks[i]).mpi_frame, evidence, pool);
        if (count > 1 && stack_find_parting(&stacks[i], &stacks[i ? 0 : 1], &parting, &other))
            quote_frame(reading, logged[i], parting, evidence, pool);
    }
}
