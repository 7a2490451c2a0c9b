/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/timeline/finding.h"

enum { MAX_JOINED_LINE = 600, MAX_FOREIGN_LINES = 100, BANNER_LINES = 2 };
enum { STORM_LINES = 20 };

static struct pattern banner_process = {
    .source = "(RANK (?<rank>\\d+) )?PID (?<pid>\\d+) RUNNING AT (?<host>\\S+)"};

static bool join_line(struct joined *joined, const struct line *line, bool backwards)
{
    size_t length = line->body.length < MAX_JOINED_LINE ? line->body.length : MAX_JOINED_LINE;
    size_t used = joined->text.length, separator = joined->count > 0;
    if (joined->count == JOINED_MAX_LINES || used + separator + length > JOINED_MAX_BYTES)
        return false;

    char *copy =
        joined->buffer + (backwards ? JOINED_MAX_BYTES - used - separator - length : used + separator);
    memmove(copy, line->body.at, length); /* GCC would make a slow inline copy of a bounded memcpy */
    if (separator)
        copy[backwards ? (ptrdiff_t)length : -1] = ' ';
    joined->text = (struct span){backwards ? copy : joined->buffer, used + separator + length};
    joined->lines[joined->count] = *line;
    joined->copies[joined->count++] = (struct span){copy, length};
    return true;
}

/* Whether the line and so many neighbours all begin alike. Then the far ones tell no more than the nearest.
 */
static bool is_in_storm(const struct line *own, struct walk walk, unsigned lines)
{
    if (lines < STORM_LINES || !walk_starts_alike(walk, own, MAX_FOREIGN_LINES, lines))
        return false;
    for (size_t i = 0; i < WALK_ALIKE_BYTES; i++)
        if (own->body.at[i] >= '0' && own->body.at[i] <= '9') /* a memo may be blind to those */
            return false;
    return true;
}

static unsigned lines_to_read(const struct line *own, struct walk walk, unsigned lines)
{
    return walk.backwards && is_in_storm(own, walk, lines) ? 1 : lines;
}

static void join(struct joined *joined, const struct line *own, struct walk walk, unsigned lines)
{
    joined->text = (struct span){0};
    join_line(joined, own, walk.backwards);
    struct line line;
    unsigned others_left = MAX_FOREIGN_LINES;
    while (joined->count <= lines && walk_next_of(&walk, &own->origin, &others_left, &line)) {
        if (!join_line(joined, &line, walk.backwards))
            break;
    }
}

struct digest neighbours_digest(struct walk walk, const struct line *own, unsigned lines)
{
    return walk_digest(walk, &own->origin, MAX_FOREIGN_LINES, lines_to_read(own, walk, lines));
}

static bool neighbours_fit(struct joined *joined, struct pattern *wanted, struct pattern *unwanted,
                           const struct line *line, struct walk walk, unsigned lines)
{
    join(joined, line, walk, lines_to_read(line, walk, lines));
    if (!wanted->source)
        joined->count = 0;
    return (!wanted->source || pattern_find(wanted, joined->text, &joined->match)) &&
           !(unwanted->source && pattern_find(unwanted, joined->text, NULL));
}

bool finding_try_line(struct finding *finding, struct matcher *matcher, const struct line *line)
{
    finding->following.count = finding->preceding.count = 0;
    return pattern_find(&matcher->match, line->body, &finding->match) &&
           !(matcher->unless.source && pattern_find(&matcher->unless, line->body, NULL));
}

bool finding_try_neighbours(struct finding *finding, struct matcher *matcher, const struct excerpt *excerpt,
                            const struct line *line)
{
    finding->following.count = finding->preceding.count = 0;
    return (!matcher_reads_after(matcher) ||
            neighbours_fit(&finding->following, &matcher->followed_by, &matcher->not_followed_by, line,
                           walk_after(excerpt), matcher->rule->lines)) &&
           (!matcher_reads_before(matcher) ||
            neighbours_fit(&finding->preceding, &matcher->preceded_by, &matcher->not_preceded_by, line,
                           walk_before(excerpt), matcher->rule->lines));
}

bool finding_try(struct finding *finding, struct matcher *matcher, const struct excerpt *excerpt,
                 const struct line *line)
{
    return finding_try_line(finding, matcher, line) &&
           finding_try_neighbours(finding, matcher, excerpt, line);
}

const struct match *finding_match(const struct finding *finding, size_t index)
{
    if (index-- == 0)
        return &finding->match;
    if (finding->following.count && index-- == 0)
        return &finding->following.match;
    return finding->preceding.count && index == 0 ? &finding->preceding.match : NULL;
}

struct span finding_field(const struct finding *finding, const char *name)
{
    struct span value = {0};
    for (size_t i = 0; !value.length && finding_match(finding, i); i++)
        value = match_field(finding_match(finding, i), name);
    return value;
}

static void take_origin(struct origin *origin, struct span rank, struct span pid, struct span host)
{
    if (span_number(rank) >= 0)
        origin->rank = span_number(rank);
    if (span_number(pid) > 0)
        origin->pid = span_number(pid);
    if (host.length)
        origin->host = host;
}

/* Hydra names the process on one line of its banner, and its fate on the next. */
static void read_banner(struct origin *origin, const struct excerpt *excerpt)
{
    struct walk walk = walk_before(excerpt);
    struct line line;
    struct match match;
    for (int i = 0; i < BANNER_LINES && walk_next(&walk, &line); i++) {
        if (pattern_find(&banner_process, line.body, &match)) {
            take_origin(origin, match_field(&match, "rank"), match_field(&match, "pid"),
                        match_field(&match, "host"));
            return;
        }
    }
}

struct culprit finding_culprit(const struct finding *finding)
{
    return (struct culprit){{[CULPRIT_RANK] = finding_field(finding, "rank"),
                             [CULPRIT_PID] = finding_field(finding, "pid"),
                             [CULPRIT_HOST] = finding_field(finding, "host"),
                             [CULPRIT_RANKS] = match_field(&finding->match, "ranks"),
                             [CULPRIT_TASKS] = match_field(&finding->match, "tasks")}};
}

struct origin stated_origin(const struct excerpt *excerpt, const struct line *line)
{
    struct origin origin = line->origin;
    if (span_starts_with(line->body, "slurmstepd"))
        origin.rank = -1; /* srun -l labels these with the node's first task */
    if (span_starts_with(line->body, "= "))
        read_banner(&origin, excerpt);
    return origin;
}

struct origin culprit_origin(const struct culprit *who, struct origin stated)
{
    take_origin(&stated, who->fields[CULPRIT_RANK], who->fields[CULPRIT_PID], who->fields[CULPRIT_HOST]);
    return stated;
}

const struct line *joined_far_line(const struct joined *joined)
{
    struct span match = joined->match.groups[0];
    for (size_t i = joined->count; i-- > 1;)
        if (joined->copies[i].at < span_end(match) && span_end(joined->copies[i]) > match.at)
            return &joined->lines[i];
    return NULL;
}
