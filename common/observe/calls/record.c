/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/observe/calls/record.h"

#include "common/base/hash.h"
#include "common/base/rankset.h"

enum { OFFSET_BITS = 40, MAX_FIELDS = 32, MAX_TEXT = 1024, MAX_MODULES = 1024, CHECKSUM_DIGITS = 16 };

/* A number takes five bits a digit, the lowest first. The sixth bit says that more follow. */
enum { DIGIT_BITS = 5, MORE = 1 << DIGIT_BITS };
static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Not of the image, which each rank may have unpacked in a place of its own. */
static int64_t module_hash(const struct module_record *module)
{
    return (int64_t)(hash_span(HASH_START ^ module->build_id, span_of(module->path)) >> (OFFSET_BITS + 1) |
                     1);
}

static void add_module(struct records *records, const struct module_record *module)
{
    for (size_t i = 0; i < records->modules.count; i++) {
        const struct module_record *known = &records->modules.items[i];
        if (known->build_id == module->build_id && strcmp(known->path, module->path) == 0)
            return;
    }
    if (records->modules.count == MAX_MODULES)
        return;
    struct module_record copy = {pool_keep(&records->pool, xstrdup(module->path)),
                                 pool_keep(&records->pool, xstrdup(module->image)), module->build_id};
    LIST_ADD(&records->pool, records->modules, copy);
}

int64_t records_site(struct records *records, const struct module_record *module, uint64_t offset)
{
    add_module(records, module);
    return offset >> OFFSET_BITS ? 0 : module_hash(module) << OFFSET_BITS | (int64_t)offset;
}

const struct module_record *records_module(const struct records *records, int64_t site, uint64_t *offset)
{
    *offset = (uint64_t)site & ((UINT64_C(1) << OFFSET_BITS) - 1);
    for (size_t i = 0; i < records->modules.count; i++)
        if (module_hash(&records->modules.items[i]) == site >> OFFSET_BITS)
            return &records->modules.items[i];
    return NULL;
}

/* One walk over a rank serves both directions: it writes if there is `out`, and else reads. */
struct coder {
    FILE *out;
    const char *at, *end;
    uint8_t values[UINT8_MAX + 1];
    struct pool *pool;
    bool failed;
};

static void code_number(struct coder *coder, uint64_t *number)
{
    if (coder->out) {
        uint64_t rest = *number;
        for (; rest >= MORE; rest >>= DIGIT_BITS)
            putc_unlocked(DIGITS[rest % MORE | MORE], coder->out);
        putc_unlocked(DIGITS[rest], coder->out);
        return;
    }
    *number = 0;
    for (int shift = 0; coder->at < coder->end && shift < 64; shift += DIGIT_BITS) {
        uint64_t digit = coder->values[(uint8_t)*coder->at++];
        *number |= digit % MORE << shift;
        if (digit < MORE)
            return;
    }
    coder->failed = true;
}

/* Each item takes a digit at least, which bounds the memory that a text can ask for. */
static size_t code_count(struct coder *coder, size_t count)
{
    uint64_t number = count;
    code_number(coder, &number);
    coder->failed |= !coder->out && number > (uint64_t)(coder->end - coder->at);
    return coder->failed ? 0 : (size_t)number;
}

static void code_text(struct coder *coder, char text[MAX_TEXT])
{
    size_t length = code_count(coder, strlen(text));
    coder->failed |= length >= MAX_TEXT;
    for (size_t i = 0; i < length && !coder->failed; i++) {
        uint64_t byte = (uint8_t)text[i];
        code_number(coder, &byte);
        text[i] = (char)byte;
    }
    text[coder->failed ? 0 : length] = '\0';
}

/* Which fields differ from those of `like`, which may be NULL, and then by how much. */
static void code_record(struct coder *coder, void *record, const void *like, size_t size)
{
    static const uint64_t zeros[MAX_FIELDS];
    uint64_t *fields = record, changed = 0;
    const uint64_t *old = like ? like : zeros;
    size_t count = size / sizeof *fields;
    for (size_t i = 0; coder->out && i < count; i++)
        changed |= (uint64_t)(fields[i] != old[i]) << i;
    code_number(coder, &changed);
    for (size_t i = 0; i < count; i++) {
        uint64_t step = fields[i] - old[i], folded = 0;
        if (changed >> i & 1) {
            folded = step << 1 ^ (0 - (step >> 63));
            code_number(coder, &folded);
        }
        fields[i] = old[i] + (folded >> 1 ^ (0 - (folded & 1)));
    }
}

static void *code_list(struct coder *coder, void *items, size_t *count, const void *like, size_t like_count,
                       size_t size)
{
    *count = code_count(coder, *count);
    if (!coder->out && *count)
        items = pool_keep(coder->pool, xcalloc(*count, size));
    for (size_t i = 0; i < *count; i++) {
        char *item = (char *)items + i * size;
        const char *before = i ? item - size : NULL;
        code_record(coder, item, i < like_count ? (const char *)like + i * size : before, size);
    }
    return items;
}

#define CODE_LIST(list)                                                                         \
    (rank->list.items = code_list(coder, rank->list.items, &rank->list.count, like->list.items, \
                                  like->list.count, sizeof *rank->list.items))

static void code_rank(struct coder *coder, struct rank_record *rank, const struct rank_record *like)
{
    code_record(coder, &rank->is, &like->is, sizeof rank->is);
    CODE_LIST(calls);
    CODE_LIST(operations);
    CODE_LIST(comms);
    CODE_LIST(collectives);
    CODE_LIST(channels);
}

static void format_checksum(char sum[CHECKSUM_DIGITS + 1], struct span text)
{
    snprintf(sum, CHECKSUM_DIGITS + 1, "%016llx",
             (unsigned long long)hash_span(HASH_START + BOARD_VERSION, text));
}

char *records_write(const struct records *records, const char *node)
{
    struct string_stream stream;
    struct coder coder = {.out = string_open(&stream)};
    char text[MAX_TEXT];
    snprintf(text, sizeof text, "%s", node);
    code_text(&coder, text);
    code_count(&coder, records->modules.count);
    for (size_t i = 0; i < records->modules.count; i++) {
        struct module_record module = records->modules.items[i];
        snprintf(text, sizeof text, "%s", module.path);
        code_text(&coder, text);
        snprintf(text, sizeof text, "%s", module.image);
        code_text(&coder, text);
        code_number(&coder, &module.build_id);
    }
    code_count(&coder, records->ranks.count);
    for (size_t i = 0; i < records->ranks.count; i++)
        code_rank(&coder, &records->ranks.items[i],
                  i ? &records->ranks.items[i - 1] : &(struct rank_record){0});
    fflush(coder.out);
    format_checksum(text, (struct span){stream.text, stream.length});
    fputs(text, coder.out);
    return string_close(&stream);
}

static bool is_below(int64_t number, int64_t limit)
{
    return number >= 0 && number < limit;
}

/* Large enough for any run, and small enough for any sum or product that is made of them. */
static bool is_amount(int64_t number)
{
    return is_below(number, INT64_C(1) << 50);
}

static bool has_valid_summary(const struct rank_summary *is)
{
    return is->size <= RANK_LIMIT && is_below(is->rank, is->size) && is_below(is->state, RANK_DEAD + 1) &&
           is_amount(is->elapsed_ms) && is_amount(is->quiet_ms) && is_amount(is->pause_ms) &&
           is_amount(is->waited_ms) && is_amount(is->call_count) && is_amount(is->poll_count);
}

static bool is_valid(const struct rank_record *rank)
{
    bool valid = has_valid_summary(&rank->is);
    for (size_t i = 0; i < rank->calls.count; i++) {
        const struct call_record *call = &rank->calls.items[i];
        valid &= is_below(call->function, FUNCTION_COUNT) && is_below(call->comm_made_by, FUNCTION_COUNT) &&
                 is_amount(call->repeats);
    }
    for (size_t i = 0; i < rank->operations.count; i++) {
        const struct operation_record *operation = &rank->operations.items[i];
        valid &= is_below(operation->function, FUNCTION_COUNT) && is_amount(operation->number) &&
                 (operation->call == NOT_AWAITED || is_below(operation->call, (int64_t)rank->calls.count));
    }
    for (size_t i = 0; i < rank->comms.count; i++) {
        const struct comm_record *comm = &rank->comms.items[i];
        int64_t kept = (int64_t)rank->collectives.count;
        valid &= is_below(comm->made_by, FUNCTION_COUNT) && is_amount(comm->collective_count) &&
                 is_below(comm->first_collective, kept + 1) &&
                 is_below(comm->collectives_kept, kept - comm->first_collective + 1);
    }
    for (size_t i = 0; i < rank->collectives.count; i++)
        valid &= is_below(rank->collectives.items[i].function, FUNCTION_COUNT);
    return valid;
}

bool records_read(struct records *records, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    if (length < CHECKSUM_DIGITS)
        return false;
    struct coder coder = {.at = text, .end = text + length - CHECKSUM_DIGITS, .pool = &records->pool};
    char name[MAX_TEXT];
    format_checksum(name, span_between(coder.at, coder.end));
    if (strcmp(name, coder.end) != 0)
        return false;
    for (uint8_t i = 0; DIGITS[i]; i++)
        coder.values[(uint8_t)DIGITS[i]] = i;

    code_text(&coder, name);
    const char *node = pool_text(&records->pool, name);
    for (size_t count = code_count(&coder, 0); count; count--) {
        char image[MAX_TEXT] = "";
        struct module_record module = {name, image, 0};
        code_text(&coder, name);
        code_text(&coder, image);
        code_number(&coder, &module.build_id);
        add_module(records, &module);
    }
    struct rank_record like = {0};
    for (size_t count = code_count(&coder, 0); count && !coder.failed; count--) {
        struct rank_record rank = {.node = node};
        code_rank(&coder, &rank, &like);
        if (!coder.failed && is_valid(&rank))
            LIST_ADD(&records->pool, records->ranks, rank);
        like = rank;
    }
    return !coder.failed;
}

static int channel_compare(const void *left, const void *right)
{
    const struct channel_record *a = left, *b = right;
    return a->comm != b->comm ? compare_numbers(a->comm, b->comm) : compare_numbers(a->peer, b->peer);
}

static int by_call(const void *left, const void *right)
{
    const struct operation_record *a = left, *b = right;
    if (a->call != b->call)
        return compare_numbers(a->call, b->call);
    return a->comm != b->comm ? compare_numbers(a->comm, b->comm) : compare_numbers(a->peer, b->peer);
}

void record_sort(struct rank_record *rank)
{
    if (rank->operations.count)
        qsort(rank->operations.items, rank->operations.count, sizeof *rank->operations.items, by_call);
    if (rank->channels.count)
        qsort(rank->channels.items, rank->channels.count, sizeof *rank->channels.items, channel_compare);
}

const struct channel_record *record_channel(const struct rank_record *rank, int64_t comm, int64_t peer)
{
    struct channel_record key = {.comm = comm, .peer = peer};
    return rank->channels.count
               ? bsearch(&key, rank->channels.items, rank->channels.count, sizeof key, channel_compare)
               : NULL;
}

const struct comm_record *record_comm(const struct rank_record *rank, int64_t id)
{
    for (size_t i = 0; i < rank->comms.count; i++)
        if (rank->comms.items[i].id == id)
            return &rank->comms.items[i];
    return NULL;
}
