/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/watch/follower.h"

#include <time.h>
#include <unistd.h>

#include "common/base/deadline.h"
#include "common/base/secret_name.h"
#include "common/model/notes.h"
#include "common/model/protocol.h"
#include "common/observe/ranks/proc.h"
#include "common/observe/ranks/rank_facts.h"
#include "common/observe/ranks/surroundings.h"
#include "common/observe/watch/launchers.h"
#include "common/observe/watch/open_files.h"

enum {
    FIRST_VISIT_MS = 150, /* then ever more rarely, while libraries and files may still be opened */
    LAST_VISIT_MS = 300000,
    LAST_FACTS_MS = 30000, /* they are read from files, which is safe only while the ranks load those too */
    VISIT_GAP_MS = 10,     /* for each visit so far: a script may launch thousands of times */
    MAX_GAP_MS = 60000,
    MAX_WORDS = 64,
    MAX_MPIRUNS = 64,
    MARK_EVERY_BYTES = 1 << 20,
    NOTES_LIMIT = PROTOCOL_MAX_NOTES / 2,
};

struct running_mpirun {
    pid_t pid;
    int64_t marked_size; /* of its outputs together, at the last note */
};

/* Of the job's own files. */
struct held_marks {
    struct output_mark items[2];
    size_t count;
};

struct follower {
    const struct job *job;
    struct launchers *launchers;
    struct open_files *files;
    struct held_marks held; /* at the last poll */
    struct running_mpirun mpiruns[MAX_MPIRUNS];
    size_t mpirun_count;
    pid_t srun;    /* the newest */
    json_t *facts; /* as last noted */
    int64_t launched_at, next_visit, visits;
};

static struct held_marks mark_held(const struct job *job)
{
    struct held_marks marks = {0};
    for (size_t i = 0; i < job->held.count && i < COUNT_OF(marks.items); i++)
        marks.count += output_mark_take(getpid(), job->held.items[i].fd, &marks.items[marks.count]);
    return marks;
}

struct follower *follower_create(const struct job *job, struct growth_watch *growth)
{
    struct follower *follower = xcalloc(1, sizeof *follower);
    *follower = (struct follower){.job = job,
                                  .launchers = launchers_create(job->watched),
                                  .files = open_files_create(job, growth),
                                  .next_visit = DEADLINE_NONE,
                                  .held = mark_held(job)};
    for (size_t i = 0; i < follower->held.count; i++)
        follower->held.items[i].offset = job->held.items[i].start;
    return follower;
}

void follower_destroy(struct follower *follower)
{
    if (!follower)
        return;
    launchers_destroy(follower->launchers);
    open_files_destroy(follower->files);
    json_decref(follower->facts);
    free(follower);
}

static void start_mpirun_note(struct note *note, pid_t pid)
{
    note_start(note, "mpirun");
    note_add_number(note, "pid", pid);
    note_add_number(note, "time", time(NULL));
}

static void add_held_marks(struct note *note, struct held_marks marks)
{
    for (size_t i = 0; i < marks.count; i++)
        note_add_mark(note, marks.items[i]);
}

/* It started after the last poll, so the marks of that moment lie ahead of all its output. */
static void note_start_of(const struct follower *follower, pid_t pid, struct span words)
{
    struct note note;
    start_mpirun_note(&note, pid);
    struct string_stream line;
    FILE *out = string_open(&line);
    for (const char *word = NULL; ftell(out) < PROTOCOL_MAX_COMMAND && (word = proc_next_entry(words, word));)
        fprintf(out, word == words.at ? "%s" : " %.1024s", word == words.at ? basename(word) : word);
    note_add(&note, "command", string_close(&line));
    free(line.text);

    /* Of two marks of one file, the first counts. */
    add_held_marks(&note, follower->held);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        struct output_mark mark;
        if (output_mark_take(pid, fd, &mark) && (mark.offset = open_files_start(follower->job, pid, fd)) >= 0)
            note_add_mark(&note, mark);
    }
    note_save(&note, follower->job, NOTES_LIMIT);
}

static void add_words(struct note *note, struct span words, struct span environment)
{
    const char *tasks = NULL, *previous = proc_next_entry(words, NULL);
    size_t count = 0;
    for (const char *word = previous; word && (word = proc_next_entry(words, word)) && count++ < MAX_WORDS;
         previous = word) {
        const char *option = previous + strspn(previous, "-");
        if (!tasks && option > previous && (strcmp(option, "n") == 0 || strcmp(option, "np") == 0))
            tasks = word;
        note_add(note, "word", word);
    }
    note_add(note, "tasks", tasks ? tasks : proc_variable(environment, "SLURM_NTASKS"));
}

/* srun notes the same of itself. */
static void note_launch(const struct follower *follower, pid_t pid, enum launcher kind, struct span words)
{
    static const char *const interfaces[LAUNCHER_OTHER + 1] = {
        [LAUNCHER_OPENMPI] = "openmpi", [LAUNCHER_HYDRA] = "hydra"};
    struct span environment = proc_read("/proc/%d/environ", (int)pid);
    char *directory = proc_link(pid, "cwd");
    struct note note;
    note_start(&note, "launch");
    note_add_number(&note, "pid", pid);
    note_add(&note, "launcher", "mpirun");
    note_add(&note, "mpi", interfaces[kind]);
    note_add(&note, "directory", directory);
    note_add(&note, "PATH", proc_variable(environment, "PATH"));
    note_add(&note, "search_path", proc_variable(environment, "PATH"));
    note_add(&note, "LD_LIBRARY_PATH", proc_variable(environment, "LD_LIBRARY_PATH"));
    add_words(&note, words, environment);
    for (int i = 0; i < SURROUNDINGS_LIMITS; i++) {
        struct limit_fact limit = surroundings_limit(pid, i);
        note_add(&note, limit.name, limit.value);
    }
    for (const char *entry = NULL; (entry = proc_next_entry(environment, entry));) {
        note_add(&note, "variable", surroundings_include(entry) ? entry : NULL);
        note_add(&note, "secret", variable_holds_secret(entry) ? entry : NULL);
    }
    note_save(&note, follower->job, NOTES_LIMIT);
    free(directory);
    proc_free(environment);
}

/* So that the job's end knows where to look for its last lines, whatever followed them. */
static void note_progress_of(const struct follower *follower, struct running_mpirun *mpirun)
{
    struct output_mark marks[4];
    size_t count = follower->held.count;
    memcpy(marks, follower->held.items, sizeof follower->held.items);
    count += output_mark_take(mpirun->pid, STDOUT_FILENO, &marks[count]);
    count += output_mark_take(mpirun->pid, STDERR_FILENO, &marks[count]);
    int64_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += marks[i].offset;

    /* The marks must be of a moment at which it still ran. */
    if (size - mpirun->marked_size < MARK_EVERY_BYTES || !launchers_include(follower->launchers, mpirun->pid))
        return;
    mpirun->marked_size = size;
    struct note note;
    start_mpirun_note(&note, mpirun->pid);
    note_add(&note, "running", "1");
    for (size_t i = 0; i < count; i++)
        note_add_mark(&note, marks[i]);
    note_save(&note, follower->job, NOTES_LIMIT);
}

static void follow_mpiruns(struct follower *follower)
{
    for (size_t i = follower->mpirun_count; i-- > 0;) {
        struct running_mpirun *mpirun = &follower->mpiruns[i];
        if (launchers_include(follower->launchers, mpirun->pid)) {
            note_progress_of(follower, mpirun);
            continue;
        }
        struct note note;
        start_mpirun_note(&note, mpirun->pid);
        note_add(&note, "ended", "1");
        add_held_marks(&note, mark_held(follower->job));
        note_save(&note, follower->job, PROTOCOL_MAX_NOTES);
        *mpirun = follower->mpiruns[--follower->mpirun_count];
    }
}

static void note_facts(struct follower *follower, const struct rank *rank)
{
    struct facts seen = {0};
    json_t *facts = rank_add_facts(&seen, rank) ? facts_to_json(&seen) : NULL;
    facts_clear(&seen);
    if (!facts)
        return;
    if (!json_equal(facts, follower->facts)) {
        struct note note;
        note_start(&note, "ranks");
        note_add_number(&note, "step", rank->step);
        note_add_json(&note, json_incref(facts));
        note_save(&note, follower->job, NOTES_LIMIT);
    }
    json_decref(follower->facts);
    follower->facts = facts;
}

static int64_t gap_between_visits(const struct follower *follower)
{
    int64_t gap = follower->visits * VISIT_GAP_MS;
    if (gap < FIRST_VISIT_MS)
        return FIRST_VISIT_MS;
    return gap > MAX_GAP_MS ? MAX_GAP_MS : gap;
}

static void visit_ranks(struct follower *follower)
{
    int64_t age = deadline_in(0) - follower->launched_at;
    struct ranks ranks = ranks_find(follower->job->id, -1);
    const struct rank *newest = ranks.items;
    for (const struct rank *rank = ranks.items; rank < ranks.items + ranks.count; rank++) {
        open_files_of_rank(follower->files, rank);
        if (rank->step > newest->step)
            newest = rank;
    }
    if (ranks.count && (age < LAST_FACTS_MS || !follower->facts))
        note_facts(follower, newest);
    ranks_clear(&ranks);
    if (launchers_include(follower->launchers, follower->srun))
        open_files_of_srun(follower->files, follower->srun);

    follower->visits++;
    int64_t gap = gap_between_visits(follower);
    follower->next_visit = age > LAST_VISIT_MS ? DEADLINE_NONE : deadline_in(age / 3 > gap ? age / 3 : gap);
}

static void greet_launcher(struct follower *follower, pid_t pid, enum launcher kind)
{
    if (kind == LAUNCHER_SRUN) {
        follower->srun = pid;
    } else {
        struct span words = proc_read("/proc/%d/cmdline", (int)pid);
        note_start_of(follower, pid, words);
        note_launch(follower, pid, kind, words);
        proc_free(words);
        open_files_of_mpirun(follower->files, pid);
        if (follower->mpirun_count < MAX_MPIRUNS)
            follower->mpiruns[follower->mpirun_count++] = (struct running_mpirun){.pid = pid};
    }
    json_decref(follower->facts);
    follower->facts = NULL;
    follower->launched_at = deadline_in(0);
    if (deadline_left(follower->next_visit) > gap_between_visits(follower))
        follower->next_visit = deadline_in(gap_between_visits(follower));
}

int64_t follower_poll(struct follower *follower)
{
    /* The marks that a new mpirun is given must be older than the look that did not find it. */
    struct held_marks now = mark_held(follower->job);
    enum launcher kind = LAUNCHER_NONE;
    for (pid_t pid; (pid = launchers_next(follower->launchers, &kind));)
        greet_launcher(follower, pid, kind);
    follower->held = now;
    follow_mpiruns(follower);
    if (deadline_passed(follower->next_visit))
        visit_ranks(follower);
    return follower->next_visit;
}
