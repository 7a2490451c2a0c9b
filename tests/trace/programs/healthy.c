/* Each runs until a file named "stop" exists. */
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "patterns.h"

enum { TURNS = 50, HUGE = 256 * LARGE };

static int is_time_to_stop(void)
{
    return access("stop", F_OK) == 0;
}

static int all_agree_to_stop(void)
{
    int stop = is_time_to_stop();
    MPI_Allreduce(MPI_IN_PLACE, &stop, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD); /* line: agree */
    return stop;
}

static void compute_until_stop(void)
{
    while (!is_time_to_stop())
        for (volatile int i = 0; i < LARGE; i++)
            continue;
}

static void ping_pong(void)
{
    int value = 0, peer = rank ^ 1;
    while (!all_agree_to_stop()) {
        for (int turn = 0; turn < TURNS && peer < size; turn++) {
            if (turn % 2 == rank % 2)
                MPI_Send(&value, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
            else
                MPI_Recv(&value, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
    }
}

static void reduce(void)
{
    int value = 0;
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

static void count_in(volatile int *turn)
{
    while (!all_agree_to_stop())
        for (*turn = 0; *turn < TURNS; ++*turn)
            reduce();
}

static void count_in_register(void)
{
    while (!all_agree_to_stop())
        for (register int turn = 0; turn < TURNS; turn++)
            reduce();
}

static void count_on_stack(void)
{
    count_in(&(int){0});
}

static void count_in_global(void)
{
    static int turn;
    count_in(&turn);
}

static void count_on_heap(void)
{
    int *turn = malloc(sizeof *turn);
    count_in(turn);
    free(turn);
}

static void count_by_clock(void)
{
    while (!all_agree_to_stop())
        MPI_Wtime();
}

static void exchange_by_testing(void)
{
    while (!all_agree_to_stop()) {
        int value = 0;
        MPI_Request request;
        MPI_Irecv(&value, 1, MPI_INT, previous, 0, MPI_COMM_WORLD, &request);
        MPI_Send(&rank, 1, MPI_INT, next, 0, MPI_COMM_WORLD);
        for (int done = 0; !done;)
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

static void one_is_busy(void)
{
    if (rank == ODD)
        compute_until_stop();
    all_agree_to_stop();
}

static void one_sleeps(void)
{
    while (rank == ODD && !is_time_to_stop())
        usleep(100000);
    all_agree_to_stop();
}

static void one_writes(void)
{
    static char block[LARGE];
    int fd = rank == ODD ? open(".", O_TMPFILE | O_WRONLY, 0600) : -1;
    while (fd >= 0 && !is_time_to_stop() && pwrite(fd, block, sizeof block, 0) > 0)
        fsync(fd);
    all_agree_to_stop();
}

static void large_reduction(void)
{
    char *data = calloc(HUGE, 1);
    while (!all_agree_to_stop())
        MPI_Allreduce(MPI_IN_PLACE, data, HUGE, MPI_UNSIGNED_CHAR, MPI_SUM, MPI_COMM_WORLD);
    free(data);
}

static void broadcast(int changes)
{
    char *data = calloc(HUGE, 1);
    for (; !all_agree_to_stop(); data[0] = (char)(data[0] + changes))
        MPI_Bcast(data, HUGE, MPI_CHAR, 0, MPI_COMM_WORLD);
    free(data);
}

static void large_broadcast(void)
{
    broadcast(1);
}

static void unchanged_broadcast(void)
{
    broadcast(0);
}

static void combine_slowly(void *in, void *out, int *count, MPI_Datatype *type)
{
    (void)in, (void)out, (void)count, (void)type;
    compute_until_stop();
}

static void slow_reduction(void)
{
    MPI_Op slow;
    int value = rank;
    MPI_Op_create(combine_slowly, 1, &slow);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, slow, MPI_COMM_WORLD);
}

static void *work_then_send(void *unused)
{
    compute_until_stop();
    for (int other = 0; other < size; other++)
        MPI_Send(&rank, 1, MPI_INT, other, 0, MPI_COMM_WORLD);
    return unused;
}

static void second_thread(void)
{
    pthread_t worker;
    int value = 0, has_worker = rank == ODD && pthread_create(&worker, NULL, work_then_send, NULL) == 0;
    MPI_Recv(&value, 1, MPI_INT, ODD, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (has_worker)
        pthread_join(worker, NULL);
}

static void work_between_polls(void)
{
    for (int found = 0; rank == ODD && !is_time_to_stop();) {
        for (volatile int i = 0; i < LARGE; i++)
            continue;
        MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    }
    all_agree_to_stop();
}

static int work_then_reduce(MPI_Comm comm, int key, void *value, void *context)
{
    (void)comm, (void)key, (void)value, (void)context;
    one_sleeps();
    settle();
    return MPI_SUCCESS;
}

/* Rank 1 is in MPI_Finalize while the others wait for it, and all is well. */
static void work_in_finalize(void)
{
    int key = 0;
    if (rank != ODD) {
        one_sleeps();
        return;
    }
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, work_then_reduce, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
}

static void one_is_slow(void)
{
    while (!all_agree_to_stop())
        usleep(rank == ODD ? 150000 : 1000);
}

static void every_call_in_a_loop(void)
{
    while (!all_agree_to_stop())
        use_every_call();
}

const struct pattern healthy_patterns[] = {
    {"ping-pong", ping_pong},
    {"register", count_in_register},
    {"stack", count_on_stack},
    {"global", count_in_global},
    {"heap", count_on_heap},
    {"clock", count_by_clock},
    {"testing", exchange_by_testing},
    {"busy", one_is_busy},
    {"sleep", one_sleeps},
    {"io", one_writes},
    {"large-reduction", large_reduction},
    {"large-broadcast", large_broadcast},
    {"unchanged-broadcast", unchanged_broadcast},
    {"callback", slow_reduction},
    {"thread", second_thread},
    {"work-between-polls", work_between_polls},
    {"work-in-finalize", work_in_finalize},
    {"slow", one_is_slow},
    {"calls", every_call_in_a_loop},
    {0},
};
