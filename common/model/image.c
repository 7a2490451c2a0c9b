/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/model/image.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/process.h"

enum { MAGIC_AT = 32, PART_ALIGNMENT = 4096, MAX_HEAD = 1 << 20, MAX_FILE = 64 << 20 };

/* Apptainer may bring a newer unsquashfs than the system has. */
static const char TOOLS[] = "PATH=/usr/libexec/apptainer/bin:/usr/bin:/usr/sbin";

static bool holds_at(int fd, off_t offset, const char *text)
{
    char found[16];
    size_t length = strlen(text);
    return pread(fd, found, length, offset) == (ssize_t)length && memcmp(found, text, length) == 0;
}

/* Where the squashfs of a SIF file starts; 0 for any other file. */
static off_t find_file_system(const char *image)
{
    struct stat status;
    if (stat(image, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    int fd = open(image, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return 0;
    off_t offset = holds_at(fd, MAGIC_AT, "SIF_MAGIC") ? PART_ALIGNMENT : MAX_HEAD;
    while (offset < MAX_HEAD && !holds_at(fd, offset, "hsqs"))
        offset += PART_ALIGNMENT;
    close(fd);
    return offset < MAX_HEAD ? offset : 0;
}

static bool is_unpacked(const char *image)
{
    char *mark = xasprintf("%s/.singularity.d/env", image);
    bool is_there = access(mark, F_OK) == 0;
    free(mark);
    return is_there;
}

bool image_exists(const char *image)
{
    return is_unpacked(image) || find_file_system(image) > 0;
}

static int open_unpacked(const char *image, const char *path)
{
    char *inside = xasprintf("%s%s", image, path);
    struct stat status;
    int fd = -1, error = EINVAL;
    if (stat(inside, &status) != 0)
        error = errno;
    else if (S_ISREG(status.st_mode))
        fd = open(inside, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    free(inside);
    errno = error;
    return fd;
}

static int extract(const char *image, const char *path, int64_t deadline)
{
    off_t start = *image == '/' ? find_file_system(image) : 0;
    if (!start) {
        errno = EINVAL;
        return -1;
    }
    char *offset = xasprintf("%jd", (intmax_t)start);
    const char *argv[] = {"env",  TOOLS,           "unsquashfs", "-processors", "1",  "-offset",
                          offset, "-no-wildcards", "-cat",       image,         path, NULL};
    struct process_result result;
    bool is_whole = process_run(
        &(struct process_request){.argv = argv, .deadline = deadline, .output_limit = MAX_FILE}, &result);
    int fd = is_whole ? memfd_create("binary", MFD_CLOEXEC) : -1;
    if (fd >= 0 && write(fd, result.output, result.length) != (ssize_t)result.length) {
        close(fd);
        fd = -1;
    }
    int error = strstr(result.messages, "no matches for") ? ENOENT : EIO;
    process_result_clear(&result);
    free(offset);
    errno = error;
    return fd;
}

int image_open(const char *image, const char *path, int64_t deadline)
{
    return is_unpacked(image) ? open_unpacked(image, path) : extract(image, path, deadline);
}
