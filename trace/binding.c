/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/binding.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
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
    *search->found = (struct module){start, end - start, info->dlpi_addr, info->dlpi_name};
    return 1;
}

bool module_at(uintptr_t address, struct module *module)
{
    return address && dl_iterate_phdr(consider, &(struct search){.address = address, .found = module});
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
