/* SPDX-License-Identifier: GPL-3.0-or-later */
/* libdw, loaded on first use: see lazy.h. */
#pragma once

#include <elfutils/libdwfl.h>

#include "common/base/lazy.h"

#define LIBDW "libdw.so.1"

#define dwarf_attr LAZY(LIBDW, dwarf_attr)
#define dwarf_diename LAZY(LIBDW, dwarf_diename)
#define dwarf_filesrc LAZY(LIBDW, dwarf_filesrc)
#define dwarf_formudata LAZY(LIBDW, dwarf_formudata)
#define dwarf_getscopes LAZY(LIBDW, dwarf_getscopes)
#define dwarf_getscopes_die LAZY(LIBDW, dwarf_getscopes_die)
#define dwarf_getsrcfiles LAZY(LIBDW, dwarf_getsrcfiles)
#define dwarf_tag LAZY(LIBDW, dwarf_tag)
#define dwfl_addrmodule LAZY(LIBDW, dwfl_addrmodule)
#define dwfl_attach_state LAZY(LIBDW, dwfl_attach_state)
#define dwfl_begin LAZY(LIBDW, dwfl_begin)
#define dwfl_end LAZY(LIBDW, dwfl_end)
#define dwfl_frame_pc LAZY(LIBDW, dwfl_frame_pc)
#define dwfl_getmodules LAZY(LIBDW, dwfl_getmodules)
#define dwfl_getthread_frames LAZY(LIBDW, dwfl_getthread_frames)
#define dwfl_lineinfo LAZY(LIBDW, dwfl_lineinfo)
#define dwfl_linux_proc_report LAZY(LIBDW, dwfl_linux_proc_report)
#define dwfl_module_addrdie LAZY(LIBDW, dwfl_module_addrdie)
#define dwfl_module_addrinfo LAZY(LIBDW, dwfl_module_addrinfo)
#define dwfl_module_addrname LAZY(LIBDW, dwfl_module_addrname)
#define dwfl_module_build_id LAZY(LIBDW, dwfl_module_build_id)
#define dwfl_module_getelf LAZY(LIBDW, dwfl_module_getelf)
#define dwfl_module_getsrc LAZY(LIBDW, dwfl_module_getsrc)
#define dwfl_module_getsym_info LAZY(LIBDW, dwfl_module_getsym_info)
#define dwfl_module_getsymtab LAZY(LIBDW, dwfl_module_getsymtab)
#define dwfl_module_info LAZY(LIBDW, dwfl_module_info)
#define dwfl_report_elf LAZY(LIBDW, dwfl_report_elf)
#define dwfl_report_end LAZY(LIBDW, dwfl_report_end)
#define dwfl_report_module LAZY(LIBDW, dwfl_report_module)
#define dwfl_thread_state_register_pc LAZY(LIBDW, dwfl_thread_state_register_pc)
#define dwfl_thread_state_registers LAZY(LIBDW, dwfl_thread_state_registers)

/* These two are named in static tables of callbacks, which need a function's address at the start. */
static inline int lazy_find_debuginfo(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                                      const char *file, const char *link, GElf_Word crc, char **found)
{
    return LAZY(LIBDW, dwfl_build_id_find_debuginfo)(module, data, name, base, file, link, crc, found);
}

static inline int lazy_section_address(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                                       const char *section, GElf_Word index, const GElf_Shdr *header,
                                       Dwarf_Addr *address)
{
    return LAZY(LIBDW, dwfl_offline_section_address)(module, data, name, base, section, index, header,
                                                     address);
}

#define dwfl_build_id_find_debuginfo lazy_find_debuginfo
#define dwfl_offline_section_address lazy_section_address
