/* An MPI program that fails on request: faults FAULT [NUMBER]. Rank 1 is the culprit, or rank 0 if alone. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MEBIBYTE = 1 << 20 };

static int rank;
static int size;
static int culprit;
static double *volatile missing_cell;

static void healthy(long unused)
{
    (void)unused;
}

static void update_cell(double *cell)
{
    *cell += 1.0;
}

static void segfault(long delay)
{
    if (rank == culprit) {
        sleep((unsigned)delay);
        update_cell(missing_cell);
    }
}

/* The survivors make no MPI call, so no library notices the crash and ends them. */
static void crash_then_spin(long unused)
{
    (void)unused;
    segfault(0);
    for (;;)
        pause();
}

static void print_and_abort(long lines_before)
{
    if (rank != culprit)
        return;
    for (long line = 0; line < lines_before; line++)
        fprintf(stderr, "step %ld: residual 1.0e-03\n", line);
    fprintf(stderr, "ERROR: negative density in cell 42\n");
    MPI_Abort(MPI_COMM_WORLD, 3);
}

static void truncate_message(long unused)
{
    (void)unused;
    int values[8] = {0};
    if (rank == 0)
        MPI_Send(values, 8, MPI_INT, culprit, 0, MPI_COMM_WORLD);
    if (rank == culprit)
        MPI_Recv(values, 2, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void send_to_invalid_rank(long unused)
{
    (void)unused;
    if (rank == culprit)
        MPI_Send(&rank, 1, MPI_INT, size + 5, 0, MPI_COMM_WORLD);
}

static void hog_memory(long mebibytes)
{
    if (rank != culprit)
        return;
    size_t bytes = (size_t)(mebibytes ? mebibytes : 1024) * MEBIBYTE;
    char *memory = malloc(bytes);
    if (!memory)
        abort();
    memset(memory, 1, bytes);
    sleep(10); /* Without cgroups, Slurm finds the excess by polling. */
    free(memory);
}

static void sleep_quietly(long seconds)
{
    sleep(seconds ? (unsigned)seconds : 3600);
}

static void exchange_halo(long unused)
{
    (void)unused;
    int value = 0;
    MPI_Recv(&value, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void straggle(long seconds)
{
    if (rank == culprit)
        sleep_quietly(seconds);
}

static void exit_early(long status)
{
    if (rank == culprit)
        exit((int)status);
}

static void raise_signal(long number)
{
    if (rank == culprit)
        raise(number ? (int)number : SIGKILL);
}

static const struct fault {
    const char *name;
    void (*provoke)(long number);
} faults[] = {
    {"healthy", healthy},
    {"segfault", segfault},
    {"crash-spin", crash_then_spin},
    {"abort", print_and_abort},
    {"truncate", truncate_message},
    {"invalid-rank", send_to_invalid_rank},
    {"hog", hog_memory},
    {"sleep", sleep_quietly},
    {"deadlock", exchange_halo},
    {"straggler", straggle},
    {"exit", exit_early},
    {"signal", raise_signal},
    {NULL, NULL},
};

int main(int argc, char **argv)
{
    const struct fault *fault = faults;
    while (fault->name && (argc < 2 || strcmp(fault->name, argv[1]) != 0))
        fault++;
    if (!fault->name) {
        fprintf(stderr, "Usage: %s FAULT [NUMBER], where FAULT is one of:\n", argv[0]);
        for (fault = faults; fault->name; fault++)
            fprintf(stderr, "  %s\n", fault->name);
        return 2;
    }

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    culprit = size > 1 ? 1 : 0;
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        printf("solving on %d ranks\n", size);
        fflush(stdout);
    }

    fault->provoke(argc > 2 ? strtol(argv[2], NULL, 10) : 0);

    int sum = 0;
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("converged: %d\n", sum);
#ifdef MPICH_VERSION
    usleep(200000); /* over TCP, it can hang if one rank finalizes while another is in its last call */
#endif
    MPI_Finalize();
    return 0;
}
