/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/hang/python.h"

#include <unistd.h>

#include "common/base/member.h"
#include "common/base/pattern.h"
#include "common/base/process.h"
#include "common/model/stack.h"
#include "common/observe/ranks/mounts.h"
#include "common/observe/ranks/proc.h"

enum { MAX_NAME = 200, PACKAGE_FRAMES_KEPT = 8 };

char *python_find_spy(const struct rank *rank)
{
    struct span environment = proc_read("/proc/%d/environ", (int)rank->pid);
    const char *theirs = proc_variable(environment, "PATH"), *ours = getenv("PATH");
    int own_directory = (int)(span_basename(span_of(rank->executable)).at - rank->executable);
    char *directories =
        xasprintf("%.*s:%s:%s", own_directory, rank->executable, theirs ? theirs : "", ours ? ours : "");
    char *found = NULL;
    for (char *rest = directories, *directory; !found && (directory = strsep(&rest, ":"));) {
        char *path = xasprintf("%s/py-spy", directory);
        if (*directory == '/' && mount_is_safe_to_open(0, path) && access(path, X_OK) == 0)
            found = xstrdup(path);
        free(path);
    }
    free(directories);
    proc_free(environment);
    return found;
}

json_t *python_dump(const char *spy, const struct rank *rank, int64_t deadline)
{
    if (!mount_is_safe_to_open(rank->pid, rank->executable))
        return NULL;
    char pid[24];
    snprintf(pid, sizeof pid, "%d", (int)rank->pid);
    char *output = process_output(
        (const char *[]){spy, "dump", "--nonblocking", "--json", "--pid", pid, NULL}, deadline, NULL);
    json_t *dump = output ? json_loads(output, 0, NULL) : NULL;
    free(output);
    return dump;
}

/* Without a stop, py-spy does not know the kernel's ids of threads in every release of Python. It lists the
 * main one last. */
static const json_t *find_thread(const json_t *dump, pid_t pid, pid_t id)
{
    const json_t *main_thread = json_array_get(dump, json_array_size(dump) - 1);
    for (size_t i = 0; i < json_array_size(dump); i++) {
        const json_t *thread = json_array_get(dump, i);
        if (member_number(thread, "os_thread_id") == id)
            return thread;
        if (strcmp(member_text(thread, "thread_name"), "MainThread") == 0)
            main_thread = thread;
    }
    return id == pid ? main_thread : NULL;
}

static bool is_installed(const json_t *frame)
{
    static struct pattern installed = {.source =
                                           "/(site|dist)-packages/|/lib(64)?/python\\d[.\\d]*t?/|^<frozen "};
    return pattern_find(&installed, span_of(member_text(frame, "filename")), NULL);
}

static struct group_frame read_frame(const json_t *frame, struct pool *pool)
{
    struct span file = span_basename(span_of(member_text(frame, "filename")));
    int64_t line = member_number(frame, "line");
    return (struct group_frame){
        .function = pool_keep(pool, text_printable(span_of(member_text(frame, "name")), MAX_NAME)),
        .file = pool_keep(pool, text_printable(file, MAX_NAME)),
        .line = line > 0 ? line : UNKNOWN_NUMBER,
        .offset = UNKNOWN_NUMBER};
}

/* Only an MPI call and what is inside it stay. */
static size_t count_native_frames(const struct stack_group *group)
{
    struct stack stack;
    stack_from_group(&stack, group);
    const struct frame *caller = stack_read(&stack).caller;
    return caller ? (size_t)(caller - stack.frames) : 0;
}

void python_replace_frames(struct stack_group *group, const json_t *dump, pid_t pid, pid_t thread,
                           struct pool *pool)
{
    const json_t *frames = json_object_get(find_thread(dump, pid, thread), "frames");
    size_t count = json_array_size(frames), native = count_native_frames(group), own = 0;
    if (!count)
        return;
    while (!native && own < count && is_installed(json_array_get(frames, own)))
        own++;
    if (own == count) /* the program itself is installed */
        own = 0;

    struct frame_list merged = {0};
    for (size_t i = 0; i < native; i++)
        LIST_ADD(pool, merged, group->frames.items[i]);
    size_t first = own > PACKAGE_FRAMES_KEPT ? own - PACKAGE_FRAMES_KEPT : 0, caller = native + own - first;
    for (size_t i = first; i < count && merged.count < STACK_MAX_FRAMES; i++)
        LIST_ADD(pool, merged, read_frame(json_array_get(frames, i), pool));
    if (caller >= merged.count)
        return;
    group->frames = merged;
    group->caller = &merged.items[caller];
}
