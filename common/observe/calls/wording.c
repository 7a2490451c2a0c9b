/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/calls/wording.h"

#include <inttypes.h>

#include "common/base/deadline.h"
#include "common/model/stack.h"
#include "common/observe/ranks/mounts.h"

/* stack_symbolize takes no more at once. */
enum { SITES_AT_ONCE = 12 };

enum { IMAGES_PATIENCE_MS = 1000 };

const char *wording_printf(struct wording *wording, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = xvasprintf(format, arguments);
    va_end(arguments);
    return pool_keep(wording->pool, text);
}

static struct named_site *find_site(const struct wording *wording, int64_t site)
{
    for (size_t i = 0; i < wording->sites.count; i++)
        if (wording->sites.items[i].site == site)
            return &wording->sites.items[i];
    return NULL;
}

void wording_announce(struct wording *wording, int64_t site)
{
    uint64_t offset = 0;
    if (!find_site(wording, site) && records_module(wording->records, site, &offset))
        LIST_ADD(wording->pool, wording->sites, ((struct named_site){.site = site}));
}

/* Takes the first sites that are in one module, and returns how many. */
static size_t look_up(struct wording *wording, struct named_site *sites, size_t most)
{
    struct stack stack = {0};
    uint64_t offset = 0;
    const struct module_record *module = records_module(wording->records, sites->site, &offset);
    while (stack.count < most && stack.count < SITES_AT_ONCE &&
           records_module(wording->records, sites[stack.count].site, &offset) == module)
        stack.frames[stack.count++] = (struct frame){
            .module = span_of(module->path), .address_kind = ADDRESS_IN_MODULE, .address = offset};
    /* Each is a return address, but a stack's first is not taken for one. */
    stack.frames[0].address--;

    if (!wording->image_deadline)
        wording->image_deadline = deadline_in(IMAGES_PATIENCE_MS);
    struct binary_places places = {.directory = ".",
                                   .image = *module->image ? module->image : NULL,
                                   .image_deadline = wording->image_deadline,
                                   .build_id = module->build_id};
    if (mount_is_safe_to_open(0, module->path) && (!places.image || mount_is_safe_to_open(0, places.image)))
        stack_symbolize(&stack, &places, wording->pool);
    stack.frames[0].address++;
    stack_demangle(&stack, wording->pool);
    for (size_t i = 0; i < stack.count; i++) {
        struct stack one = {.frames = {stack.frames[i]}, .count = 1};
        sites[i].frame = stack_to_group(&one, wording->pool).frames.items;
    }
    return stack.count;
}

struct group_frame *wording_frame(struct wording *wording, int64_t site)
{
    wording_announce(wording, site);
    while (wording->sites_looked_up < wording->sites.count)
        wording->sites_looked_up += look_up(wording, wording->sites.items + wording->sites_looked_up,
                                            wording->sites.count - wording->sites_looked_up);
    const struct named_site *named = find_site(wording, site);
    return named ? named->frame : NULL;
}

const char *wording_place(struct wording *wording, int64_t site)
{
    char *place = call_site_describe(wording_frame(wording, site));
    return place ? wording_printf(wording, " (%s)", (char *)pool_keep(wording->pool, place)) : "";
}

const char *wording_comm(struct wording *wording, int64_t id, int64_t made_by, int64_t made_at)
{
    if (id == WORLD_COMM)
        return "MPI_COMM_WORLD";
    if (made_by == FUNCTION_Init)
        return "MPI_COMM_SELF";
    if (!functions[made_by].new_comm)
        return NULL;
    const struct group_frame *frame = wording_frame(wording, made_at);
    const char *line = frame && frame->file ? pool_keep(wording->pool, call_site_describe(frame)) : NULL;
    return wording_printf(wording, "the communicator from %s%s%s", functions[made_by].name,
                          line ? " at " : "", line ? line : "");
}

const char *wording_number(struct wording *wording, int64_t number)
{
    if (number < 1000)
        return wording_printf(wording, "%" PRId64, number);
    return wording_printf(wording, "%s,%03d", wording_number(wording, number / 1000), (int)(number % 1000));
}

const char *wording_duration(struct wording *wording, int64_t milliseconds)
{
    int64_t seconds = milliseconds / 1000;
    if (seconds < 120)
        return wording_printf(wording, "%" PRId64 " s", seconds);
    return wording_printf(wording, "%s min", wording_number(wording, seconds / 60));
}

static void print_message(FILE *out, const char *direction, int64_t peer, int64_t tag)
{
    if (peer == ANY_PEER)
        fprintf(out, " %s any rank", direction);
    else if (peer < 0)
        fprintf(out, " %s a negative rank", direction);
    else
        fprintf(out, " %s rank %" PRId64, direction, peer);
    if (tag == ANY_TAG && strcmp(direction, "from") == 0)
        fputs(", any tag", out);
    else
        fprintf(out, ", tag %" PRId64, tag);
}

const char *wording_call(struct wording *wording, const struct call_record *call)
{
    const struct function *function = &functions[call->function];
    bool is_collective = function->kind == CALL_COLLECTIVE;
    struct string_stream text;
    FILE *out = string_open(&text);
    fputs(function->name, out);
    if (function->kind == CALL_ABORT)
        fprintf(out, " with code %" PRId64, call->send_tag);
    if (is_collective && call->number > 0)
        fprintf(out, " no. %s", wording_number(wording, call->number));
    if (is_collective && call->destination >= 0)
        fprintf(out, " with root %" PRId64, call->destination);
    bool sends = !is_collective && call->destination != NO_PEER;
    if (sends && call->bytes >= 0)
        fprintf(out, " of %s byte%s", wording_number(wording, call->bytes), call->bytes == 1 ? "" : "s");
    if (sends)
        print_message(out, "to", call->destination, call->send_tag);
    if (call->source != NO_PEER)
        print_message(out, sends ? "and from" : "from", call->source, call->receive_tag);

    const char *comm = wording_comm(wording, call->comm, call->comm_made_by, call->comm_made_at);
    if (comm && function->kind == CALL_FREE_COMM)
        fprintf(out, " of %s", comm);
    else if (comm && (is_collective || call->comm != WORLD_COMM))
        fprintf(out, "%s on %s", is_collective ? "" : ",", comm);
    return pool_keep(wording->pool, string_close(&text));
}

const char *wording_operation(struct wording *wording, const struct rank_record *rank,
                              const struct operation_record *operation)
{
    bool is_receive = operation->kind == OPERATION_RECEIVE;
    struct call_record call = {
        .function = operation->function,
        .comm = operation->comm,
        .destination = is_receive ? NO_PEER : operation->peer,
        .send_tag = operation->tag,
        .source = is_receive ? operation->peer : NO_PEER,
        .receive_tag = operation->tag,
        .bytes = operation->bytes,
        .number = operation->number,
    };
    const struct comm_record *comm = record_comm(rank, operation->comm);
    if (comm) {
        call.comm_made_by = comm->made_by;
        call.comm_made_at = comm->made_at;
    }
    return wording_call(wording, &call);
}

const char *wording_misuse(struct wording *wording, const struct call_record *call)
{
    switch (call->misuse) {
    case MISUSE_FREED_COMM:
        return wording_printf(wording, "on a communicator that it had freed%s",
                              wording_place(wording, call->comm_freed_at));
    case MISUSE_NULL_COMM:
        return "on MPI_COMM_NULL";
    case MISUSE_RANK:
        return call->comm_size
                   ? wording_printf(wording, "with a rank that is not among the communicator's %" PRId64,
                                    call->comm_size)
                   : "with a negative rank";
    case MISUSE_TAG:
        return "with a negative tag";
    case MISUSE_COUNT:
        return "with a negative count";
    case MISUSE_AFTER_FINALIZE:
        return "after MPI_Finalize";
    default:
        return NULL;
    }
}
