/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tests/unit/support/halo.h"

static const struct module_record solver = {.path = "/none/solver", .image = ""};

enum { STEPS = 4811, ROW = 10, QUIET_MS = 90000, TAG = 7 };

static void add_comm(struct records *records, struct rank_record *rank, struct comm_record comm)
{
    comm.first_collective = (int64_t)rank->collectives.count;
    comm.collectives_kept = SLOT_COLLECTIVES;
    LIST_ADD(&records->pool, rank->comms, comm);
    struct collective_record sum = {FUNCTION_Allreduce, NO_PEER, 8, records_site(records, &solver, 0x35), 0};
    for (int i = 0; i < SLOT_COLLECTIVES; i++)
        LIST_ADD(&records->pool, rank->collectives, sum);
}

static void add_halo(struct records *records, struct rank_record *rank, int64_t odd, bool waits)
{
    static const int64_t offsets[] = {-1, 1, -ROW, ROW, -ROW * ROW, ROW * ROW};
    const struct tally all = {STEPS, STEPS * TAG, STEPS * TAG * TAG};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        int64_t peer = (rank->is.rank + offsets[i] + rank->is.size) % rank->is.size;
        struct channel_record channel = {WORLD_COMM, peer, all, all};
        if (offsets[i] != 1 || peer == odd)
            tally_add(&channel.sent, offsets[i] == 1 ? TAG + 1 : TAG);
        if (!waits && offsets[i] != -1)
            tally_add(&channel.received, TAG);
        LIST_ADD(&records->pool, rank->channels, channel);
        struct operation_record receive = {.comm = WORLD_COMM,
                                           .peer = peer,
                                           .kind = OPERATION_RECEIVE,
                                           .function = FUNCTION_Irecv,
                                           .tag = TAG,
                                           .bytes = 800};
        if (waits)
            LIST_ADD(&records->pool, rank->operations, receive);
    }
}

struct records halo_records(int64_t node, int64_t size, int64_t odd, bool all_wait)
{
    struct records records = {0};
    for (int64_t number = node * HALO_RANKS_PER_NODE; number < (node + 1) * HALO_RANKS_PER_NODE; number++) {
        struct rank_record rank = {.is = {.rank = number,
                                          .size = size,
                                          .state = RANK_WAITING,
                                          .init_entered = 1000 + number % 97,
                                          .init_left = 2000 + number % 89,
                                          .quiet_ms = QUIET_MS + number % 13}};
        bool waits = all_wait || number == odd;
        add_halo(&records, &rank, odd, waits);
        add_comm(&records, &rank,
                 (struct comm_record){
                     .id = WORLD_COMM, .rank = number, .size = size, .collective_count = STEPS + !waits});
        add_comm(&records, &rank,
                 (struct comm_record){.id = (number / ROW + 2) * 0x1234567891,
                                      .rank = number % ROW,
                                      .size = ROW,
                                      .collective_count = STEPS});
        struct call_record call = {.function = waits ? FUNCTION_Waitall : FUNCTION_Allreduce,
                                   .site = records_site(&records, &solver, waits ? 0x88 : 0x35),
                                   .comm = WORLD_COMM,
                                   .destination = NO_PEER,
                                   .source = NO_PEER,
                                   .number = STEPS + 1,
                                   .mode = WAITS_FOR_ALL};
        LIST_ADD(&records.pool, rank.calls, call);
        struct operation_record sum = {.comm = WORLD_COMM,
                                       .peer = NO_PEER,
                                       .kind = OPERATION_COLLECTIVE,
                                       .function = FUNCTION_Allreduce,
                                       .site = call.site,
                                       .bytes = 8,
                                       .number = STEPS + 1};
        if (!waits)
            LIST_ADD(&records.pool, rank.operations, sum);
        record_sort(&rank);
        LIST_ADD(&records.pool, records.ranks, rank);
    }
    return records;
}

struct text_list halo_reports(int64_t size, int64_t odd, bool all_wait, struct pool *pool)
{
    struct text_list reports = {0};
    for (int64_t node = 0; node < size / HALO_RANKS_PER_NODE; node++) {
        struct records records = halo_records(node, size, odd, all_wait);
        const char *name = pool_keep(&records.pool, xasprintf("n%d", (int)node));
        LIST_ADD(pool, reports, pool_keep(pool, records_write(&records, name)));
        pool_clear(&records.pool);
    }
    return reports;
}
