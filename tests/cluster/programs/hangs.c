/*
 * MPI programs that hang, and others that only look as if they did: hangs PATTERN [SECONDS].
 * Rank 1 is the odd one. The healthy patterns end after SECONDS, or once a file named "stop" exists.
 */
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { ODD = 1, MEBIBYTE = 1 << 20, CALLS_BETWEEN_CHECKS = 200 };

static int rank;
static int size;
static double end_time;

static int time_is_up(void)
{
    return MPI_Wtime() > end_time || access("stop", F_OK) == 0;
}

static int all_agree_to_stop(void)
{
    int stop = time_is_up();
    MPI_Allreduce(MPI_IN_PLACE, &stop, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    return stop;
}

static void sum_residuals(void)
{
    double residual = 1;
    MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); /* line: sum */
}

static void finalize_early(void)
{
    if (rank == ODD) {
        MPI_Finalize(); /* line: error path */
        exit(0);
    }
}

static void leave_early(void)
{
    if (rank == ODD)
        _exit(0);
}

static void receive_first(void)
{
    int value = 0;
    MPI_Recv(&value, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* line: receive */
    MPI_Send(&value, 1, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD);
}

static void other_collective(void)
{
    if (rank == ODD)
        MPI_Barrier(MPI_COMM_WORLD); /* line: barrier */
}

static void compute(void)
{
    while (rank == ODD && !time_is_up())
        for (volatile int i = 0; i < 1000000; i++)
            continue;
}

static void doze(void)
{
    while (rank == ODD && !time_is_up())
        sleep(1);
}

static void write_for_long(void)
{
    static char block[MEBIBYTE];
    int fd = rank == ODD ? open(".", O_TMPFILE | O_WRONLY, 0600) : -1;
    while (fd >= 0 && !time_is_up() && pwrite(fd, block, sizeof block, 0) > 0)
        fsync(fd);
}

static void ping_pong(void)
{
    for (int stop = 0, turn = 0, peer = rank ^ 1; !stop && peer < size; turn++) {
        if (turn % 2 != rank % 2) {
            MPI_Recv(&stop, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            continue;
        }
        stop = turn % CALLS_BETWEEN_CHECKS == 0 && time_is_up();
        MPI_Send(&stop, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
    }
}

static void reduce_in_a_loop(void)
{
    while (!all_agree_to_stop())
        continue;
}

static void serve_by_polling(void)
{
    compute();
    for (int server = 0; rank == ODD && server < size; server++)
        if (server != ODD)
            MPI_Send(&rank, 1, MPI_INT, server, 0, MPI_COMM_WORLD);
    for (int arrived = rank == ODD; !arrived;)
        MPI_Iprobe(ODD, 0, MPI_COMM_WORLD, &arrived, MPI_STATUS_IGNORE);
    int value = 0;
    if (rank != ODD)
        MPI_Recv(&value, 1, MPI_INT, ODD, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void combine_slowly(void *in, void *out, int *count, MPI_Datatype *type)
{
    (void)in, (void)out, (void)count, (void)type;
    while (!time_is_up())
        for (volatile int i = 0; i < 1000000; i++)
            continue;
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
    compute();
    for (int other = 0; rank == ODD && other < size; other++)
        MPI_Send(&rank, 1, MPI_INT, other, 0, MPI_COMM_WORLD);
    return unused;
}

static void second_thread(void)
{
    pthread_t worker;
    int value = 0;
    pthread_create(&worker, NULL, work_then_send, NULL);
    MPI_Recv(&value, 1, MPI_INT, ODD, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    pthread_join(worker, NULL);
}

static void *receive_in_thread(void *unused)
{
    receive_first();
    return unused;
}

static void *listen_in_thread(void *unused)
{
    int value = 0;
    MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* line: listen */
    return unused;
}

/* The main thread only waits for the two others. */
static void threads_in_deadlock(void)
{
    pthread_t receiver, listener;
    pthread_create(&receiver, NULL, receive_in_thread, NULL);
    pthread_create(&listener, NULL, listen_in_thread, NULL);
    pthread_join(receiver, NULL);
}

/* Each rank's only MPI call is blocked, but its main thread will wake. */
static void thread_listening(void)
{
    pthread_t listener;
    pthread_create(&listener, NULL, listen_in_thread, NULL);
    while (!time_is_up())
        sleep(5);
    MPI_Send(&rank, 1, MPI_INT, rank, 1, MPI_COMM_WORLD);
    pthread_join(listener, NULL);
}

static void save_restart(void)
{
    int fd = rank == ODD ? open("mounted/restart.dat", O_WRONLY | O_CREAT, 0600) : -1;
    while (fd >= 0 && !time_is_up() && write(fd, "state", 5) > 0) /* line: restart */
        usleep(10000);
}

/* Checks each sum, and makes a call that a ptrace stop would end with EINTR. */
static void check_results(void)
{
    int nothing = epoll_create1(0);
    for (long round = 0; !all_agree_to_stop(); round++) {
        long sum = round + rank;
        MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
        int woken = rank == ODD ? epoll_wait(nothing, &(struct epoll_event){0}, 1, 20) : 0;
        if (woken != 0 || sum != round * size + (long)size * (size - 1) / 2) {
            printf("rank %d was disturbed in round %ld\n", rank, round);
            MPI_Abort(MPI_COMM_WORLD, 1);
        }
    }
}

/* As WRF does, each rank writes to a file of its own, and the one that fails says why only there. */
static void abort_into_own_file(void)
{
    char name[32];
    snprintf(name, sizeof name, "model.err.%04d", rank);
    dup2(open(name, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
    fprintf(stderr, "rank %d of %d starts\n", rank, size);
    doze();
    if (rank == ODD) {
        fprintf(stderr, "ERROR: soil moisture is negative in column 7\n");
        MPI_Abort(MPI_COMM_WORLD, 4);
    }
}

static const struct {
    const char *name;
    void (*run)(void);
} patterns[] = {
    {"finalize", finalize_early},
    {"leave", leave_early},
    {"receive", receive_first},
    {"collectives", other_collective},
    {"busy", compute},
    {"sleep", doze},
    {"io", write_for_long},
    {"ping-pong", ping_pong},
    {"allreduce", reduce_in_a_loop},
    {"server", serve_by_polling},
    {"callback", slow_reduction},
    {"thread", second_thread},
    {"thread-deadlock", threads_in_deadlock},
    {"thread-listening", thread_listening},
    {"restart", save_restart},
    {"checked", check_results},
    {"own-files", abort_into_own_file},
};

int main(int argc, char **argv)
{
    int provided = 0;
    const char *wanted = argc > 1 ? argv[1] : "";
    MPI_Init_thread(&argc, &argv, strncmp(wanted, "thread", 6) == 0 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE,
                    &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Barrier(MPI_COMM_WORLD);
    end_time = MPI_Wtime() + (argc > 2 ? strtod(argv[2], NULL) : 3600);
    if (rank == 0) {
        printf("started on %d ranks\n", size);
        fflush(stdout);
    }
    for (size_t i = 0; i < sizeof patterns / sizeof patterns[0]; i++)
        if (strcmp(patterns[i].name, wanted) == 0)
            patterns[i].run();
    sum_residuals();
#ifdef MPICH_VERSION
    usleep(200000); /* over TCP, it can hang if one rank finalizes while another is in its last call */
#endif
    MPI_Finalize();
    return 0;
}
