/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads a file of /proc without allocating. */
#pragma once

#include <fcntl.h>
#include <unistd.h>

/* Puts the file's start into `text`, ended by NUL, and returns its length: 0 if it cannot be read. */
static inline size_t proc_text(const char *path, char *text, size_t size)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? 0 : read(fd, text, size - 1);
    if (fd >= 0)
        close(fd);
    size_t length = got > 0 ? (size_t)got : 0;
    text[length] = '\0';
    return length;
}
