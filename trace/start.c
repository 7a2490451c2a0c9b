/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/start.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "trace/functions.h"
#include "trace/tables.h"

enum { MAX_THREADS = SLOT_LIBRARY_THREADS + 1, MAX_ANCESTORS = 32, THREAD_MULTIPLE = 3, SELF_COMM_SEED = 2 };

static int64_t now_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Reads a process's stat. /proc may be that of another pid namespace, so "self" says who we are there. */
static bool read_lineage(const char *process, pid_t *pid, pid_t *parent)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/%s/stat", process);
    int fd = open(text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    text[length > 0 ? length : 0] = '\0';
    const char *name_end = strrchr(text, ')');
    if (!name_end || strlen(name_end) < sizeof ") S 1")
        return false;
    *pid = (pid_t)strtol(text, NULL, 10);
    *parent = (pid_t)strtol(name_end + strlen(") S "), NULL, 10);
    return true;
}

static int find_board(struct board_header *header)
{
    char process[16] = "self";
    pid_t pid = 0, parent = 0;
    for (int i = 0; i < MAX_ANCESTORS && read_lineage(process, &pid, &parent); i++) {
        int board = board_open(pid, O_RDWR, header);
        if (board >= 0)
            return board;
        snprintf(process, sizeof process, "%d", (int)parent);
    }
    return -1;
}

static int list_threads(int32_t *threads)
{
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (const struct dirent *task; tasks && count < MAX_THREADS && (task = readdir(tasks));)
        if (task->d_name[0] != '.')
            threads[count++] = (int32_t)strtol(task->d_name, NULL, 10);
    if (tasks)
        closedir(tasks);
    return count;
}

bool start_prepare(struct start *start)
{
    start->board = find_board(&start->header);
    if (start->board < 0)
        return false;
    start->time = now_on(CLOCK_REALTIME);
    int32_t threads[MAX_THREADS];
    start->only_thread = list_threads(threads) == 1 ? threads[0] : 0;
    return true;
}

/* Threads that appear during MPI_Init are the library's, unless the program had a second one to start them.
 */
static void note_library_threads(struct slot_header *header, const struct start *start)
{
    int32_t threads[MAX_THREADS];
    int count = list_threads(threads), noted = 0;
    for (int i = 0; start->only_thread && i < count && noted < SLOT_LIBRARY_THREADS; i++)
        if (threads[i] != start->only_thread)
            header->library_threads[noted++] = threads[i];
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        hash = hash_mix(hash, (unsigned char)*text);
    return hash_mix(hash, 0);
}

/* The process at the other end of the socket that Hydra's proxy gives to each of its ranks. */
static uint64_t hydra_proxy(void)
{
    const char *fd = getenv("PMI_FD");
    struct ucred peer = {0};
    if (fd)
        getsockopt((int)strtol(fd, NULL, 10), SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return (uint64_t)peer.pid;
}

/* Without a word to the other ranks: from what their launcher tells them all, or else from their step. */
static uint64_t name_launch(const struct board_header *board, int size)
{
    const char *local_count = getenv("MPI_LOCALNRANKS");
    uint64_t hash = hash_mix(board->job, (uint64_t)size), here = hash_text(hash, board->node);
    if (size == 1)
        return hash_mix(here, (uint64_t)getpid());
    if (getenv("OMPI_COMM_WORLD_RANK"))
        return hash_text(hash, getenv("PMIX_NAMESPACE"));
    if (local_count && strtol(local_count, NULL, 10) == size)
        return hash_mix(here, hydra_proxy());
    return hash_text(hash_mix(hash, board->step), getenv("PMI_SPAWNED"));
}

static struct slot *map_slot(int board)
{
    int index = board_take_slot(board);
    if (index < 0 || fallocate(board, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, board_slot_offset(index),
                               BOARD_SLOT_SIZE) != 0)
        return NULL;
    void *memory =
        mmap(NULL, sizeof(struct slot), PROT_READ | PROT_WRITE, MAP_SHARED, board, board_slot_offset(index));
    if (memory == MAP_FAILED)
        return NULL;
    /* A child would keep the slot's lock after the rank's death. */
    madvise(memory, sizeof(struct slot), MADV_DONTFORK);
    return memory;
}

static void stop_recording(void)
{
    slot = NULL;
}

static int copy_nothing(word comm, int key, void *context, void *value, void *copy, int *is_copied)
{
    (void)comm, (void)key, (void)context, (void)value, (void)copy;
    *is_copied = 0;
    return 0;
}

/* MPI_Finalize first deletes MPI_COMM_SELF's attributes, newest first, and their callbacks may communicate.
 */
static int note_finalizing(void)
{
    if (slot)
        __atomic_store_n(&slot->header.phase, SLOT_FINALIZING, __ATOMIC_RELEASE);
    return 0;
}

static void introduce(const struct start *start)
{
    struct slot_header *header = &slot->header;
    header->comm_count = header->channel_count = header->request_count = 1;
    library.comm_rank(library.world, &header->rank);
    library.comm_size(library.world, &header->size);
    comm_name(comm_add(library.world), library.world, WORLD_COMM);
    uint16_t self = comm_add(library.self);
    comm_name(self, library.self, hash_mix(SELF_COMM_SEED, (uint64_t)header->rank));
    slot->comms[self].made_by = FUNCTION_Init;

    int level = THREAD_MULTIPLE, key = 0;
    library.query_thread(&level);
    header->is_threaded = level == THREAD_MULTIPLE;
    note_library_threads(header, start);
    if (library.comm_create_keyval((void *)copy_nothing, (void *)note_finalizing, &key, NULL) == 0) {
        library.comm_set_attr(library.self, key, NULL);
        library.comm_free_keyval(&key);
    }

    const char *image =
        getenv(getenv("APPTAINER_CONTAINER") ? "APPTAINER_CONTAINER" : "SINGULARITY_CONTAINER");
    if (image)
        memcpy(header->image, image, strnlen(image, sizeof header->image - 1));

    struct stat namespace;
    header->pid_namespace = stat("/proc/self/ns/pid", &namespace) == 0 ? namespace.st_ino : 0;
    header->pid = getpid();
    header->launch = name_launch(&start->header, header->size);
    header->init_entered = start->time;
    header->init_left = now_on(CLOCK_REALTIME);
    header->start_time = header->progress_time = now_on(CLOCK_MONOTONIC_COARSE);
    __atomic_store_n(&header->phase, SLOT_RUNNING, __ATOMIC_RELEASE);
}

void start_recording(struct start *start, void *handle)
{
    if (handle && library_load(handle) && pthread_atfork(NULL, NULL, stop_recording) == 0)
        slot = map_slot(start->board);
    close(start->board);
    if (slot)
        introduce(start);
    dlerror();
}
