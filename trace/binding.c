/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/binding.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ERROR_OTHER = 15 };

struct search {
    uintptr_t address; /* the module that holds it, or if it is 0, */
    int skip;          /* the one after so many */
    struct module *found;
};

static int consider(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    uintptr_t start = UINTPTR_MAX, end = 0;
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum; part++) {
        uintptr_t at = info->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && at < start)
            start = at;
        if (part->p_type == PT_LOAD && at + part->p_memsz > end)
            end = at + part->p_memsz;
    }
    if (search->address ? search->address < start || search->address >= end : search->skip-- > 0)
        return 0;
    *search->found = (struct module){start,           end - start,     info->dlpi_addr,
                                     info->dlpi_name, info->dlpi_phdr, info->dlpi_phnum};
    return 1;
}

bool module_at(uintptr_t address, struct module *module)
{
    return address && dl_iterate_phdr(consider, &(struct search){.address = address, .found = module});
}

/* A tool that rewrites binaries may leave a note's place outside of what is loaded. */
static bool is_readable(const struct module *module, const ElfW(Phdr) * notes)
{
    for (const ElfW(Phdr) *part = module->parts; part < module->parts + module->part_count; part++)
        if (part->p_type == PT_LOAD && part->p_flags & PF_R && notes->p_vaddr >= part->p_vaddr &&
            notes->p_vaddr + notes->p_filesz <= part->p_vaddr + part->p_filesz)
            return true;
    return false;
}

static uint64_t find_build_id(const char *notes, size_t size)
{
    struct {
        ElfW(Nhdr) is;
        char owner[4];
        uint64_t id;
    } note;
    for (size_t at = 0; at + sizeof note <= size;
         at += sizeof note.is + (note.is.n_namesz + 3UL) / 4 * 4 + (note.is.n_descsz + 3UL) / 4 * 4) {
        memcpy(&note, notes + at, sizeof note);
        if (note.is.n_type == NT_GNU_BUILD_ID && note.is.n_descsz >= sizeof note.id &&
            memcmp(note.owner, "GNU", sizeof note.owner) == 0)
            return note.id;
    }
    return 0;
}

uint64_t module_build_id(const struct module *module)
{
    uint64_t id = 0;
    for (const ElfW(Phdr) *part = module->parts; !id && part < module->parts + module->part_count; part++)
        if (part->p_type == PT_NOTE && is_readable(module, part))
            /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            id = find_build_id((const char *)(module->load_address + part->p_vaddr), part->p_filesz);
    return id;
}

static bool holds(const struct module *module, const void *address)
{
    return (uintptr_t)address - module->start < module->size;
}

/* In the module or in what it needs. A module in which it is found stays loaded, as the address is kept. */
static void *find_from(const struct module *module, const char *name)
{
    struct module ours = {0};
    module_at((uintptr_t)&find_from, &ours);
    void *handle = *module->path ? dlopen(module->path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *symbol = handle ? dlsym(handle, name) : NULL;
    if (symbol && !holds(&ours, symbol))
        return symbol;
    if (handle)
        dlclose(handle);
    return NULL;
}

/* Since Open MPI 6, libmpi holds only the functions, and all else is in a library below it. */
static bool is_front_of_open_mpi(const struct module *module, const void *mark)
{
    struct module core;
    return strstr(module->path, "/libmpi.so") && module_at((uintptr_t)mark, &core) &&
           strstr(core.path, "/libopen_mpi.so");
}

static void *open_if_mpi(const struct module *module)
{
    void *handle = dlopen(module->path, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle)
        return NULL;
    const void *mark = dlsym(handle, OPEN_MPI_MARK);
    bool is_mpi =
        holds(module, mark) || is_front_of_open_mpi(module, mark) || holds(module, dlsym(handle, MPICH_MARK));
    /* MPICH's build for the standard interface has other constants. */
    return is_mpi && !strstr(module->path, "libmpi_abi") ? handle : NULL;
}

/* What was loaded with RTLD_LOCAL is out of RTLD_NEXT's sight, and two such modules may each have their own.
 */
static bool resolve(struct binding *binding, const char *name, uintptr_t site)
{
    *binding = (struct binding){.size = UINTPTR_MAX};
    struct module module;
    void *symbol = dlsym(RTLD_NEXT, name);
    if (!symbol && module_at(site, &module)) {
        binding->start = module.start;
        binding->size = module.size;
        symbol = find_from(&module, name);
    }
    for (int i = 0; !symbol && dl_iterate_phdr(consider, &(struct search){.skip = i, .found = &module}); i++)
        symbol = find_from(&module, name);
    if (symbol && module_at((uintptr_t)symbol, &module))
        binding->library = open_if_mpi(&module);
    binding->function = symbol;
    return symbol != NULL;
}

static bool resolve_narrow(struct binding *binding, const char *name, uintptr_t site)
{
    char narrow[64];
    int length = (int)strlen(name) - 2;
    snprintf(narrow, sizeof narrow, "%.*s", length, name);
    binding->is_narrow = strcmp(name + length, "_c") == 0 && resolve(binding, narrow, site);
    return binding->is_narrow;
}

static int fail(void)
{
    return ERROR_OTHER;
}

const struct binding *binding_add(const struct binding **list, const char *name, uintptr_t site)
{
    static __thread struct binding unlisted;
    int saved_errno = errno;
    bool found = resolve(&unlisted, name, site) || resolve_narrow(&unlisted, name, site);
    if (!found)
        unlisted.function = (void *)fail;
    dlerror();

    struct binding *binding = found ? malloc(sizeof *binding) : NULL;
    errno = saved_errno;
    if (!binding)
        return &unlisted;
    *binding = unlisted;
    while (!__atomic_compare_exchange_n(list, &binding->next, binding, false, __ATOMIC_RELEASE,
                                        __ATOMIC_RELAXED))
        continue;
    return binding;
}
