/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/ranks/rank_facts.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/redact.h"
#include "common/base/text.h"
#include "common/observe/ranks/libraries.h"
#include "common/observe/ranks/proc.h"
#include "common/observe/ranks/surroundings.h"

enum { MAX_FACTS = 100, MAX_NAME = 80, MAX_VALUE = 1000 };

void rank_add_variable(struct facts *facts, const char *entry)
{
    const char *equals = strchr(entry, '=');
    if (!equals || !surroundings_include(entry) || facts->count >= MAX_FACTS)
        return;
    char *variable = text_printable(span_between(entry, equals), MAX_NAME);
    char *name = strcmp(variable, "LOADEDMODULES") == 0 ? xstrdup("modules") : xasprintf("env.%s", variable);
    char *value = text_printable(span_of(equals + 1), MAX_VALUE);

    /* As a member of an object, a value is a secret by its name alone. */
    json_t *fact = json_pack("{ss}", name, value), *redacted = redact_json(fact);
    facts_read_json(facts, redacted);
    json_decref(redacted);
    json_decref(fact);
    free(value);
    free(name);
    free(variable);
}

bool rank_add_facts(struct facts *facts, const struct rank *rank)
{
    facts_set(facts, "job.executable", span_basename(span_of(rank->executable)).at);
    for (int i = 0; i < SURROUNDINGS_LIMITS; i++) {
        struct limit_fact limit = surroundings_limit(rank->pid, i);
        if (*limit.value)
            facts_set(facts, limit.name, limit.value);
    }
    libraries_add_process(facts, rank->pid);
    struct span environment = proc_read("/proc/%d/environ", (int)rank->pid);
    for (const char *entry = NULL; (entry = proc_next_entry(environment, entry));)
        rank_add_variable(facts, entry);
    bool lived = environment.length > 0;
    proc_free(environment);
    return lived;
}
