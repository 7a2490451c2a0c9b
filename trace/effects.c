/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * A message counts as sent before the library sees it, and as received only once its receive has completed.
 * So whatever is under way shows in the difference, and a rank that waits for it is never taken to be stuck.
 */
#include "trace/effects.h"

#include <stdlib.h>

static int *int_at(const struct call *call, uint8_t place)
{
    return pointer(call->arguments[place]);
}

static word handle_at(const struct call *call, uint8_t place)
{
    const void *handle = pointer(call->arguments[place]);
    return handle ? library_handle_at(handle, 0) : 0;
}

static void note_size(struct call *call, uint8_t place)
{
    word argument = call->arguments[place];
    int64_t count = call->has_large_counts ? (int64_t)argument : (int32_t)argument;
    int64_t size = library_type_size(call->arguments[place + 1]);
    if (count < 0)
        call->entry->misuse = MISUSE_COUNT;
    else if (size >= 0 && count <= UINT32_MAX)
        call->entry->bytes = count * size;
}

static void note_comm(struct call *call, word handle)
{
    struct slot_call *entry = call->entry;
    entry->comm = comm_find(handle);
    if (slot->comms[entry->comm].freed_at)
        entry->misuse = MISUSE_FREED_COMM;
    else if (handle == library.null_comm)
        entry->misuse = MISUSE_NULL_COMM;
}

static bool is_member(const struct slot_call *entry, int32_t rank)
{
    int32_t size = slot->comms[entry->comm].size;
    return rank >= 0 && (!size || rank < size);
}

static uint64_t count_sent(uint16_t comm, int32_t peer, int32_t tag)
{
    struct slot_channel *channel = peer >= 0 ? channel_find(comm, peer) : NULL;
    if (!channel)
        return 0;
    tally_add(&channel->sent, tag);
    return channel->sent.count;
}

static void count_received(uint16_t comm, int32_t peer, int32_t tag, const char *status)
{
    if (peer == ANY_PEER || (peer >= 0 && tag == ANY_TAG)) {
        const int *source = (const int *)(status + library.source_in_status);
        peer = source[0];
        tag = source[1];
    }
    struct slot_channel *channel = peer >= 0 ? channel_find(comm, peer) : NULL;
    if (channel)
        tally_add(&channel->received, tag);
}

/* Only a status tells where a message for a wildcard came from. */
static void ask_for_statuses(struct call *call, size_t count)
{
    word *status = &call->arguments[call->function->status];
    if (*status != library.ignore_status)
        return;
    if (count > 1)
        call->statuses = calloc(count, library.status_size);
    if (count <= 1 || call->statuses)
        *status = count > 1 ? (word)call->statuses : (word)call->status;
}

static void before_send(struct call *call)
{
    const struct function *function = call->function;
    struct slot_call *entry = call->entry;
    entry->destination = library_peer(call->arguments[function->destination]);
    entry->send_tag = (int32_t)call->arguments[function->send_tag];
    if (entry->destination == NO_PEER || entry->misuse)
        return;
    if (!is_member(entry, entry->destination))
        entry->misuse = MISUSE_RANK;
    else if (entry->send_tag < 0)
        entry->misuse = MISUSE_TAG;
    else if (!function->is_persistent)
        entry->number = count_sent(entry->comm, entry->destination, entry->send_tag);
}

static void before_receive(struct call *call)
{
    const struct function *function = call->function;
    struct slot_call *entry = call->entry;
    entry->source = library_peer(call->arguments[function->source]);
    entry->receive_tag = (int32_t)call->arguments[function->receive_tag];
    if (entry->source == NO_PEER || entry->misuse)
        return;
    if (entry->source != ANY_PEER && !is_member(entry, entry->source))
        entry->misuse = MISUSE_RANK;
    else if (entry->receive_tag < ANY_TAG)
        entry->misuse = MISUSE_TAG;
    else if (function->status && (entry->source == ANY_PEER || entry->receive_tag == ANY_TAG))
        ask_for_statuses(call, 1);
}

static void before_collective(struct call *call)
{
    const struct function *function = call->function;
    struct slot_call *entry = call->entry;
    struct slot_comm *comm = &slot->comms[entry->comm];
    /* Between two groups, a root has other values, and some counts mean nothing. */
    if (!comm->size || entry->misuse)
        return;
    if (function->root)
        entry->destination = library_peer(call->arguments[function->root]);
    if (function->root && !is_member(entry, entry->destination))
        entry->misuse = MISUSE_RANK;
    bool is_root = entry->destination == comm->rank;
    if (function->count)
        note_size(call, is_root && function->other_count ? function->other_count : function->count);
    uint32_t digest =
        digest_add(comm->collectives[comm->collective_count % SLOT_COLLECTIVES].digest, entry->function);
    entry->number = ++comm->collective_count;
    comm->collectives[entry->number % SLOT_COLLECTIVES] =
        (struct slot_collective){entry->bytes, entry->site, digest, entry->destination, entry->function};
}

static int32_t request_count(const struct call *call)
{
    uint8_t place = call->function->request_count;
    return place ? (int32_t)call->arguments[place] : 1;
}

/* The library overwrites the handles, so their requests are set aside first. */
static void take_requests(struct call *call)
{
    const void *handles = pointer(call->arguments[call->function->request]);
    uint16_t first = 0, *end = &first;
    for (int32_t place = 0, count = handles ? request_count(call) : 0; place < count; place++) {
        word handle = library_handle_at(handles, (size_t)place);
        uint16_t index = handle == library.null_request ? 0 : request_take(handle);
        if (!index) {
            call->entry->has_unknown_request =
                call->entry->has_unknown_request || handle != library.null_request;
            continue;
        }
        slot->requests[index].place = place;
        *end = index;
        end = &slot->requests[index].next;
    }
    *end = 0;
    call->requests = first;
}

static bool is_receive(const struct slot_request *request)
{
    return functions[request->function].source != 0;
}

static bool needs_status(const struct slot_request *request)
{
    return is_receive(request) &&
           (request->peer == ANY_PEER || request->tag == ANY_TAG || request->is_cancelled);
}

static bool has_status_for_each(const struct function *function)
{
    return function->request_count && (!function->index || function->done_count);
}

static void before_completion(struct call *call)
{
    bool needs_statuses = false;
    for (uint16_t at = call->requests; at; at = slot->requests[at].next) {
        struct slot_request *request = &slot->requests[at];
        if (call->function->is_poll)
            request->polled_at = slot->header.changes + 1;
        else
            request->waiter = (uint8_t)(call->thread + 1);
        needs_statuses |= needs_status(request);
    }
    if (needs_statuses)
        ask_for_statuses(call, has_status_for_each(call->function) ? (size_t)request_count(call) : 1);
}

/* What is done to a request that stays open. */
static void change_request(const struct call *call, struct slot_request *request)
{
    if (call->function->kind == CALL_CANCEL) {
        request->is_cancelled = true;
        slot->header.has_lost_count = slot->header.has_lost_count || !is_receive(request);
        return;
    }
    request->state = REQUEST_ACTIVE;
    request->is_cancelled = false;
    if (!is_receive(request) && slot->comms[request->comm].id == request->comm_id)
        request->number = count_sent(request->comm, request->peer, request->tag);
}

static void before_request_call(struct call *call)
{
    take_requests(call);
    if (call->function->kind == CALL_COMPLETE)
        before_completion(call);
    else if (call->function->kind != CALL_FREE_REQUEST)
        for (uint16_t at = call->requests; at; at = slot->requests[at].next)
            change_request(call, &slot->requests[at]);
}

void effects_before(struct call *call)
{
    const struct function *function = call->function;
    if (function->comm)
        note_comm(call, call->arguments[function->comm] & library.handle_mask);
    switch (function->kind) {
    case CALL_MESSAGE:
        note_size(call, function->count);
        if (function->destination)
            before_send(call);
        if (function->source)
            before_receive(call);
        break;
    case CALL_PROBE:
        before_receive(call);
        break;
    case CALL_COLLECTIVE:
        before_collective(call);
        break;
    case CALL_COMPLETE:
    case CALL_START:
    case CALL_CANCEL:
    case CALL_FREE_REQUEST:
        before_request_call(call);
        break;
    case CALL_FREE_COMM:
        note_comm(call, handle_at(call, 1));
        break;
    case CALL_ABORT:
        call->entry->send_tag = (int32_t)call->arguments[2];
        break;
    case CALL_UNCOUNTED:
        slot->header.has_lost_count = true;
        break;
    default:
        break;
    }
}

bool effects_found_something(const struct call *call)
{
    const struct function *function = call->function;
    if (function->kind == CALL_COMPLETE && !call->requests && !call->entry->has_unknown_request)
        return false;
    return *int_at(call, function->flag ? function->flag : function->done_count) > 0;
}

static void add_request(const struct call *call)
{
    const struct function *function = call->function;
    const struct slot_call *entry = call->entry;
    bool must_be_followed = function->source || function->is_persistent;
    uint16_t index =
        must_be_followed || !requests_are_crowded() ? request_add(handle_at(call, function->request)) : 0;
    if (!index) {
        slot->header.has_lost_count = slot->header.has_lost_count || must_be_followed;
        return;
    }
    struct slot_request *request = &slot->requests[index];
    request->site = entry->site;
    request->comm = entry->comm;
    request->comm_id = slot->comms[entry->comm].id;
    request->number = entry->number;
    request->polled_at = 0;
    request->bytes = entry->bytes;
    request->peer = function->source ? entry->source : entry->destination;
    request->tag = function->source ? entry->receive_tag : entry->send_tag;
    request->function = entry->function;
    request->state = function->is_persistent ? REQUEST_INACTIVE : REQUEST_ACTIVE;
    request->is_cancelled = false;
}

/* Its ranks agree on the call that made it, and on which of them is first. */
SELDOM static void add_comm(const struct slot_call *entry, word handle)
{
    uint64_t parent = slot->comms[entry->comm].id;
    uint16_t comm = handle == library.null_comm ? 0 : comm_add(handle);
    if (!comm)
        return;
    slot->comms[comm].made_by = entry->function;
    slot->comms[comm].made_at = entry->site;
    if (parent != UNNAMED_COMM && !functions[entry->function].leaves_unnamed)
        comm_name(comm, handle,
                  hash_mix(hash_mix(parent, entry->number), (uint64_t)library_leader_of(handle)));
}

/* Which of the call's statuses is this request's; -1 if it has not completed. */
static int32_t status_index(const struct call *call, const struct slot_request *request)
{
    const struct function *function = call->function;
    if (!function->index)
        return request->place;
    int32_t done = function->done_count ? *int_at(call, function->done_count) : 1;
    for (int32_t i = 0; i < done; i++)
        if (int_at(call, function->index)[i] == request->place)
            return i;
    return -1;
}

static void complete_receive(const struct call *call, const struct slot_request *request, int32_t index)
{
    word statuses = call->arguments[call->function->status];
    if (needs_status(request) && statuses == library.ignore_status) {
        slot->header.has_lost_count = true;
        return;
    }
    const char *status = pointer(statuses + (size_t)index * library.status_size);
    int is_cancelled = 0;
    if (request->is_cancelled)
        library.test_cancelled(status, &is_cancelled);
    if (!is_cancelled && slot->comms[request->comm].id == request->comm_id)
        count_received(request->comm, request->peer, request->tag, status);
}

/* Returns whether the request is gone. */
static bool settle_request(const struct call *call, struct slot_request *request)
{
    bool is_receiving = request->state == REQUEST_ACTIVE && is_receive(request);
    if (call->function->kind == CALL_FREE_REQUEST) {
        slot->header.has_lost_count = slot->header.has_lost_count || is_receiving;
        return true;
    }
    int32_t index = call->function->kind == CALL_COMPLETE ? status_index(call, request) : -1;
    if (index < 0)
        return false;
    if (is_receiving)
        complete_receive(call, request, index);
    request->state = REQUEST_INACTIVE;
    return !functions[request->function].is_persistent;
}

/* The entry of a call on requests shows the first of them. */
static void show_request(struct slot_call *entry, const struct slot_request *request)
{
    entry->comm = request->comm;
    if (is_receive(request)) {
        entry->source = request->peer;
        entry->receive_tag = request->tag;
    } else if (functions[request->function].destination) {
        entry->destination = request->peer;
        entry->send_tag = request->tag;
    }
}

static void release_requests(const struct call *call)
{
    if (!call->function->request_count)
        show_request(call->entry, &slot->requests[call->requests]);
    for (uint16_t at = call->requests, next = 0; at; at = next) {
        next = slot->requests[at].next;
        if (call->entry->state == CALL_RETURNED && settle_request(call, &slot->requests[at]))
            request_remove(at);
        else
            request_put_back(at);
    }
    if (call->statuses)
        free(call->statuses);
}

void effects_after(struct call *call)
{
    const struct function *function = call->function;
    const struct slot_call *entry = call->entry;
    if (call->requests)
        release_requests(call);
    if (entry->state == CALL_FAILED || entry->misuse) {
        slot->header.has_lost_count = true;
        slot->header.has_missed_calls = slot->header.has_missed_calls || function->new_comm != 0;
        return;
    }
    if (entry->state != CALL_RETURNED)
        return;
    if (function->comm && function->request)
        add_request(call);
    else if (function->source && (function->kind == CALL_MESSAGE || function->takes_message))
        count_received(entry->comm, entry->source, entry->receive_tag,
                       pointer(call->arguments[function->status]));
    if (function->new_comm)
        add_comm(entry, handle_at(call, function->new_comm));
}
