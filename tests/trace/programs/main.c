#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "patterns.h"

int rank, size, next, previous;

void settle(void)
{
#ifdef MPICH_VERSION
    usleep(200000); /* over TCP, it can hang if one rank finalizes while another is in its last call */
#endif
}

static const struct pattern *find(const struct pattern *patterns, const char *name)
{
    for (; patterns->name; patterns++)
        if (strcmp(patterns->name, name) == 0)
            return patterns;
    return NULL;
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    const struct pattern *pattern = find(faulty_patterns, name);
    if (!pattern && !(pattern = find(healthy_patterns, name))) {
        fprintf(stderr, "no pattern is named %s\n", name);
        return 2;
    }
    int provided = 0;
    MPI_Init_thread(&argc, &argv, strstr(name, "thread") ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE,
                    &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    MPI_Barrier(MPI_COMM_WORLD);
    pattern->run();
    settle();
    MPI_Finalize(); /* line: end */
    return 0;
}
