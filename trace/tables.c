/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/tables.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { COMM_HINTS = 512, CHANNEL_BUCKETS = 4096, REQUEST_BUCKETS = 2048 };

struct slot *slot;

static word comm_handles[SLOT_COMMS];
static uint16_t comm_hints[COMM_HINTS], newest_comm;
static uint16_t channel_buckets[CHANNEL_BUCKETS], free_channels;
static uint16_t request_buckets[REQUEST_BUCKETS], free_requests;
static uint32_t requests_in_use;

SELDOM static uint16_t comm_search(word handle, uint16_t *hint)
{
    for (uint16_t comm = 1, count = (uint16_t)slot->header.comm_count; handle && comm < count; comm++)
        if (comm_handles[comm] == handle)
            return *hint = comm;
    return 0;
}

uint16_t comm_find(word handle)
{
    uint16_t *hint = &comm_hints[hash_place(handle, COMM_HINTS)];
    return comm_handles[*hint] == handle ? *hint : comm_search(handle, hint);
}

static uint16_t *channel_bucket(uint16_t comm, int32_t peer)
{
    return &channel_buckets[((uint32_t)peer + comm * 1237U) % CHANNEL_BUCKETS];
}

static void drop_channels(uint16_t comm)
{
    for (uint16_t index = 1, count = (uint16_t)slot->header.channel_count; index < count; index++) {
        struct slot_channel *channel = &slot->channels[index];
        if (channel->comm != comm)
            continue;
        uint16_t *link = channel_bucket(comm, channel->peer);
        while (*link && *link != index)
            link = &slot->channels[*link].next;
        *link = channel->next;
        *channel = (struct slot_channel){.next = free_channels};
        free_channels = index;
    }
}

/* Going round the table keeps freed ones for as long as can be. */
uint16_t comm_add(word handle)
{
    comm_handles[comm_find(handle)] = 0;
    for (int tries = 1; tries < SLOT_COMMS; tries++) {
        newest_comm = (uint16_t)(newest_comm % (SLOT_COMMS - 1) + 1);
        struct slot_comm *comm = &slot->comms[newest_comm];
        if (comm_handles[newest_comm] && !comm->freed_at)
            continue;
        if (comm->has_channels)
            drop_channels(newest_comm);
        memset(comm, 0, sizeof *comm);
        comm_handles[newest_comm] = handle;
        if (newest_comm >= slot->header.comm_count)
            slot->header.comm_count = newest_comm + 1U;
        return newest_comm;
    }
    return 0;
}

void comm_name(uint16_t comm, word handle, uint64_t id)
{
    struct slot_comm *entry = &slot->comms[comm];
    if (comm && library.comm_rank(handle, &entry->rank) == 0 && library.comm_size(handle, &entry->size) == 0)
        entry->id = id;
}

SELDOM static struct slot_channel *channel_add(uint16_t comm, int32_t peer)
{
    struct slot_comm *entry = &slot->comms[comm];
    if (entry->id == UNNAMED_COMM || entry->lacks_channels)
        return NULL;
    uint16_t index = free_channels;
    if (index)
        free_channels = slot->channels[index].next;
    else if (slot->header.channel_count < SLOT_CHANNELS)
        index = (uint16_t)slot->header.channel_count++;
    entry->has_channels = true;
    entry->lacks_channels = !index;
    if (!index)
        return NULL;
    uint16_t *bucket = channel_bucket(comm, peer);
    slot->channels[index] = (struct slot_channel){.peer = peer, .comm = comm, .next = *bucket};
    *bucket = index;
    return &slot->channels[index];
}

struct slot_channel *channel_find(uint16_t comm, int32_t peer)
{
    for (uint16_t at = *channel_bucket(comm, peer); at; at = slot->channels[at].next)
        if (slot->channels[at].peer == peer && slot->channels[at].comm == comm)
            return &slot->channels[at];
    return channel_add(comm, peer);
}

bool requests_are_crowded(void)
{
    return requests_in_use > SLOT_REQUESTS / 2;
}

uint16_t request_add(word handle)
{
    uint16_t index = free_requests;
    if (index)
        free_requests = slot->requests[index].next;
    else if (slot->header.request_count < SLOT_REQUESTS)
        index = (uint16_t)slot->header.request_count++;
    else
        return 0;
    requests_in_use++;
    slot->requests[index].handle = handle;
    request_put_back(index);
    return index;
}

uint16_t request_take(word handle)
{
    uint16_t *link = &request_buckets[hash_place(handle, REQUEST_BUCKETS)];
    while (*link && slot->requests[*link].handle != handle)
        link = &slot->requests[*link].next;
    uint16_t index = *link;
    if (index)
        *link = slot->requests[index].next;
    return index;
}

void request_put_back(uint16_t request)
{
    uint16_t *bucket = &request_buckets[hash_place(slot->requests[request].handle, REQUEST_BUCKETS)];
    slot->requests[request].waiter = 0;
    slot->requests[request].next = *bucket;
    *bucket = request;
}

void request_remove(uint16_t request)
{
    slot->requests[request].state = REQUEST_FREE;
    slot->requests[request].next = free_requests;
    free_requests = request;
    requests_in_use--;
}

SELDOM static void module_add(uintptr_t site)
{
    struct module module;
    if (slot->header.module_count == SLOT_MODULES || !module_at(site, &module))
        return;
    struct slot_module *entry = &slot->modules[slot->header.module_count];
    *entry =
        (struct slot_module){module.start, module.size, module.load_address, module_build_id(&module), ""};
    int saved_errno = errno;
    if (*module.path)
        memcpy(entry->path, module.path, strnlen(module.path, sizeof entry->path - 1));
    else
        (void)!readlink("/proc/self/exe", entry->path, sizeof entry->path - 1);
    errno = saved_errno;
    slot->header.module_count++;
}

static struct {
    uintptr_t start, size;
} last_module;

__attribute__((noinline)) static void module_search(uintptr_t site)
{
    for (const struct slot_module *at = slot->modules; at < slot->modules + slot->header.module_count; at++) {
        if (site - at->start < at->size) {
            last_module.start = at->start;
            last_module.size = at->size;
            return;
        }
    }
    module_add(site);
}

void module_note(uintptr_t site)
{
    if (site - last_module.start >= last_module.size)
        module_search(site);
}
