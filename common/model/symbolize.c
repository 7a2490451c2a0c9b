/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns a backtrace's solver(+0x23b7) into update_cell, solver.c:13. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/lazy_dw.h"
#include "common/model/image.h"
#include "common/model/stack.h"

/* Reading a large program's debug information takes time that a job's end does not have. */
enum { MAX_LOOKUPS = 12 };

/* Separate debug files are found by build id alone: the standard search may ask a server. */
static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo,
                                         .section_address = dwfl_offline_section_address};

struct binary {
    struct span path;
    Dwfl *session;
    Dwfl_Module *module;
};

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static char *locate(struct span name, const char *directory, const char *search_path)
{
    if (name.at[0] == '/')
        return xstrndup(name.at, name.length);
    for (const char *rest = span_find(name, "/") ? NULL : search_path; rest && *rest;) {
        const char *end = strchrnul(rest, ':');
        char *path = xasprintf("%.*s/%.*s", (int)(end - rest), rest, (int)name.length, name.at);
        if (*rest == '/' && is_file(path))
            return path;
        free(path);
        rest = end + (*end != '\0');
    }
    return xasprintf("%s/%.*s", directory, (int)name.length, name.at);
}

static int open_on_host(const char *path, const struct binary_places *places)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (places->built_by && status.st_mtime > places->built_by))
        return -1;
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static bool is_below(const char *path, const char *directory)
{
    char *real = realpath(directory, NULL);
    bool is_inside = real && strncmp(path, real, strlen(real)) == 0 && path[strlen(real)] == '/';
    free(real);
    return is_inside;
}

/* The image's own PATH is not known. */
static int open_command(const char *image, struct span name, int64_t deadline)
{
    static const char *const directories[] = {"/usr/local/bin", "/usr/bin"};
    int fd = -1;
    for (size_t i = 0; i < COUNT_OF(directories) && fd < 0; i++) {
        char *path = xasprintf("%s/%.*s", directories[i], (int)name.length, name.at);
        fd = image_open(image, path, deadline);
        free(path);
    }
    return fd;
}

/* The job's directory, and whatever the image lacks, are bound in. Elsewhere the host's file is another. */
static int open_in_container(struct span name, const char *path, const struct binary_places *places)
{
    if (!span_find(name, "/"))
        return open_command(places->image, name, places->image_deadline);
    if (name.at[0] != '/' || is_below(path, places->directory))
        return open_on_host(path, places);
    int fd = image_open(places->image, path, places->image_deadline);
    return fd < 0 && errno == ENOENT ? open_on_host(path, places) : fd;
}

static bool has_build_id(Dwfl_Module *module, uint64_t wanted)
{
    const unsigned char *id = NULL;
    return dwfl_module_build_id(module, &id, &(GElf_Addr){0}) >= (int)sizeof wanted &&
           memcmp(id, &wanted, sizeof wanted) == 0;
}

/* Takes over `fd`, which may be -1. */
static void load(struct binary *binary, const char *path, int fd, uint64_t build_id)
{
    dwfl_end(binary->session);
    binary->session = dwfl_begin(&callbacks);
    binary->module =
        fd >= 0 && binary->session ? dwfl_report_elf(binary->session, path, path, fd, 0, true) : NULL;
    if (binary->module)
        dwfl_report_end(binary->session, NULL, NULL);
    else if (fd >= 0)
        close(fd);
    if (binary->module && build_id && !has_build_id(binary->module, build_id))
        binary->module = NULL;
}

static void open_binary(struct binary *binary, struct span name, const struct binary_places *places)
{
    char *path = locate(name, places->directory, places->search_path);
    binary->path = name;
    binary->module = NULL;
    if (!places->image || places->build_id)
        load(binary, path, open_on_host(path, places), places->build_id);
    if (places->image && !binary->module)
        load(binary, path, open_in_container(name, path, places), places->build_id);
    free(path);
}

static GElf_Addr find_function(Dwfl_Module *module, struct span function)
{
    for (int i = 0, count = dwfl_module_getsymtab(module); i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address = 0;
        const char *name = dwfl_module_getsym_info(module, i, &symbol, &address, NULL, NULL, NULL);
        if (address && span_equals(span_of(name), function))
            return address;
    }
    return 0;
}

static void look_up(struct frame *frame, Dwfl_Module *module, bool is_return_address, struct pool *pool)
{
    GElf_Addr address = frame->address - is_return_address;
    if (frame->address_kind == ADDRESS_FROM_FUNCTION) {
        GElf_Addr start = find_function(module, frame->function);
        if (!start)
            return;
        address += start;
    }
    const char *function = dwfl_module_addrname(module, address);
    if (function)
        frame->function = span_of(pool_keep(pool, xstrdup(function)));
    int line = 0;
    Dwfl_Line *entry = dwfl_module_getsrc(module, address);
    const char *file = entry ? dwfl_lineinfo(entry, NULL, &line, NULL, NULL, NULL) : NULL;
    if (file) {
        frame->file = span_of(pool_keep(pool, xstrdup(file)));
        frame->line = line;
    }
}

void stack_symbolize(struct stack *stack, const struct binary_places *places, struct pool *pool)
{
    size_t interrupted = stack_read(stack).handler_frames, lookups = 0;
    struct binary binary = {0};
    for (size_t i = interrupted; i < stack->count && lookups < MAX_LOOKUPS; i++) {
        struct frame *frame = &stack->frames[i];
        if (!frame->address_kind || !frame->module.length || frame_is_runtime(frame) || frame_is_mpi(frame))
            continue;
        if (!span_equals(binary.path, frame->module))
            open_binary(&binary, frame->module, places);
        if (binary.module)
            look_up(frame, binary.module, i > interrupted, pool);
        lookups++;
    }
    dwfl_end(binary.session);
}
