/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/calls/copy.h"

#include <time.h>
#include <unistd.h>

static bool copy_part(const struct reader *reader, int board, int index, void *part, size_t size)
{
    off_t offset = board_slot_offset(index) + ((char *)part - (char *)reader->slot);
    return pread(board, part, size, offset) == (ssize_t)size;
}

#define COPY_TABLE(table, count)                    \
    (slot->header.count <= COUNT_OF(slot->table) && \
     copy_part(reader, board, index, slot->table, slot->header.count * sizeof *slot->table))

bool copy_slot(const struct reader *reader, int board, int index)
{
    struct slot *slot = reader->slot;
    return copy_part(reader, board, index, &slot->header, sizeof slot->header) &&
           slot->header.phase != SLOT_UNUSED && COPY_TABLE(threads, thread_count) &&
           COPY_TABLE(modules, module_count) && COPY_TABLE(comms, comm_count) &&
           COPY_TABLE(channels, channel_count) && COPY_TABLE(requests, request_count);
}

bool copy_is_unchanged(const struct slot_header *copy, int board, int index)
{
    struct slot_header now;
    return pread(board, &now, sizeof now, board_slot_offset(index)) == sizeof now && copy->changes % 2 == 0 &&
           now.changes == copy->changes && now.phase == copy->phase && now.init_left == copy->init_left &&
           now.has_lost_count == copy->has_lost_count;
}

int64_t copy_site(const struct reader *reader, uint64_t address)
{
    struct slot_header *header = &reader->slot->header;
    header->image[sizeof header->image - 1] = '\0';
    for (uint32_t i = 0; i < header->module_count; i++) {
        struct slot_module *module = &reader->slot->modules[i];
        module->path[sizeof module->path - 1] = '\0';
        if (address - module->start < module->size)
            return records_site(reader->records,
                                &(struct module_record){module->path, header->image, module->build_id},
                                address - module->load_address);
    }
    return 0;
}

const struct slot_comm *copy_comm(const struct slot *slot, uint16_t index)
{
    static const struct slot_comm none;
    return index < slot->header.comm_count ? &slot->comms[index] : &none;
}

const struct slot_call *call_before(const struct slot_thread *thread, uint64_t ago)
{
    if (ago >= thread->call_count || ago >= SLOT_CALLS)
        return NULL;
    const struct slot_call *call = &thread->calls[(thread->call_count - 1 - ago) % SLOT_CALLS];
    return call->function < FUNCTION_COUNT ? call : NULL;
}

void copy_add_call(struct reader *reader, const struct slot_call *call, enum wait_mode mode)
{
    const struct slot_comm *comm = copy_comm(reader->slot, call->comm);
    bool is_doubtful = call->misuse == MISUSE_FREED_COMM && reader->slot->header.has_missed_calls;
    struct call_record record = {
        .function = call->function,
        .site = copy_site(reader, call->site),
        .state = call->state,
        .repeats = call->repeats,
        .misuse = is_doubtful ? MISUSE_NONE : call->misuse,
        .comm = (int64_t)comm->id,
        .comm_made_by = comm->made_by,
        .comm_made_at = copy_site(reader, comm->made_at),
        .comm_freed_at = copy_site(reader, comm->freed_at),
        .comm_size = comm->size,
        .destination = call->destination,
        .send_tag = call->send_tag,
        .source = call->source,
        .receive_tag = call->receive_tag,
        .bytes = call->bytes,
        .number = functions[call->function].is_poll ? 0 : (int64_t)call->number,
        .mode = mode,
    };
    LIST_ADD(&reader->records->pool, reader->rank.calls, record);
}

static int64_t since(int64_t time, int64_t now)
{
    return time > 0 && time < now ? now - time : 0;
}

void copy_start_rank(struct reader *reader, bool is_alive, int64_t now)
{
    const struct slot_header *header = &reader->slot->header;
    struct rank_summary is = {
        .launch = (int64_t)header->launch,
        .rank = header->rank,
        .size = header->size,
        .pid = header->pid,
        .init_entered = header->init_entered,
        .init_left = header->init_left,
        .elapsed_ms = since(header->start_time, now),
        .quiet_ms = since(header->progress_time, now),
        .pause_ms = header->pause_ms,
        .waited_ms = header->waited_ms,
        .call_count = (int64_t)(header->changes / 4),
        .poll_count = (int64_t)header->poll_count,
        .has_lost_count = header->has_lost_count,
    };
    if (header->phase == SLOT_RUNNING)
        is.state = is_alive ? RANK_OUTSIDE : RANK_DEAD;
    else if (header->phase == SLOT_FINALIZING)
        is.state = is_alive ? RANK_FINALIZING : RANK_DEAD;
    else
        is.state = is_alive ? RANK_FINALIZED : RANK_ENDED;
    reader->rank = (struct rank_record){.is = is};
}

const struct slot_thread *copy_main_thread(const struct slot *slot)
{
    static const struct slot_thread none;
    const struct slot_thread *best = &none;
    int best_weight = 0;
    for (const struct slot_thread *thread = slot->threads; thread < slot->threads + slot->header.thread_count;
         thread++) {
        const struct slot_call *call = call_before(thread, 0);
        int weight = 0;
        if (call && call->state == CALL_OPEN)
            weight = call->misuse || call->function == FUNCTION_Abort ? 2 : 1;
        if (weight > best_weight || (weight == best_weight && thread->call_count > best->call_count)) {
            best = thread;
            best_weight = weight;
        }
    }
    return best;
}

int64_t coarse_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool slot_is_in_use(int board, int index)
{
    return index < BOARD_MAX_SLOTS &&
           (board_slot_phase(board, index) != SLOT_UNUSED || board_slot_is_held(board, index));
}
