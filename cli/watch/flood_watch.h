/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reports a job that is stuck but never silent, as a library retries for ever and prints its error each time.
 */
#pragma once

#include "common/observe/watch/growth.h"

struct flood_watch {
    struct job *job;
    const struct growth_watch *growth;
    int64_t next_check;
    int64_t bytes; /* of output at the last check */
    unsigned calm_checks;
    bool floods; /* at the last check */
};

/* The job and `growth` must outlive the result, which owns nothing. */
struct flood_watch flood_watch_start(struct job *job, const struct growth_watch *growth);

/* Only for a job that may be probed. It does nothing if it is called early. */
void flood_watch_poll(struct flood_watch *watch);
