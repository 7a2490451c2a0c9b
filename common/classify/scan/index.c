/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "common/classify/scan/index.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/classify/scan/healthy.h"

enum { OUTER_VALUES = 32, MAX_PLACES = 1 << 24 };

#define FIRST_FACTOR UINT32_C(0x85ebca6b)

enum { FACTORS_TRIED = 12, GRAMS_TRIED = 8192 };

/* A longer phrase has a choice of marks, wherever it starts. */
enum { LONGEST_WITHOUT_CHOICE = 2 * GRAM_BYTES };

/* For each time that the sample would pass a test, and for what it is too small to show. */
enum { COST_OF_GRAM = 32, COST_OF_WINDOW = 128, COST_OF_NEW_BIT = 2, COST_OF_LOST_BYTE = 3 };

/* An open mark takes much room, so it is weighed only against a costly mark of a phrase with few others. */
enum { COST_WORTH_AN_OPEN_MARK = 200, LONGEST_WITH_OPEN_MARKS = 14 };

struct builder {
    struct phrase_index *index;
    uint16_t *grams, *windows; /* how often the sample has each, by hash */
    uint32_t hash_mask;        /* less than all for a small sample, as each page that is touched costs time */
};

/* Some bytes around a gram, counted from its start. */
struct reach {
    int start, end;
};

static size_t places_for(size_t bytes)
{
    return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

static size_t most_places(size_t length)
{
    size_t marks = GRAM_BYTES + (length <= LONGEST_WITH_OPEN_MARKS ? 2 * OUTER_VALUES : 0);
    return places_for(sizeof(struct indexed_phrase) + length) + marks * places_for(sizeof(struct mark));
}

static uint32_t take_place(struct phrase_index *index, size_t bytes)
{
    uint32_t place = index->used;
    index->used += (uint32_t)places_for(bytes);
    return place;
}

static uint16_t *count_of_gram(const struct builder *builder, const char *at)
{
    return &builder->grams[gram_hash(builder->index, at) & builder->hash_mask];
}

static uint16_t *count_of_window(const struct builder *builder, const char *at)
{
    uint64_t hash = window_hash(slot_window(&(struct slot){.start = WINDOW_BYTES}, at));
    return &builder->windows[hash >> 32 & builder->hash_mask];
}

static void count_once(uint16_t *count)
{
    *count = (uint16_t)(*count + (*count < UINT16_MAX));
}

static void count_sample(struct builder *builder, struct span sample)
{
    for (const char *at = sample.at; span_end(sample) - at >= WINDOW_BYTES; at++) {
        count_once(count_of_gram(builder, at));
        count_once(count_of_window(builder, at));
    }
}

static struct reach overlap(struct reach a, struct reach b)
{
    return (struct reach){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end};
}

static struct reach window_of(const struct slot *slot)
{
    return (struct reach){slot->start - WINDOW_BYTES, slot->start - slot->spare};
}

/* What the slot's window would be with one more mark. */
static struct reach window_with(const struct slot *slot, int offset, int length)
{
    struct reach known = {-offset, length - offset};
    if (slot->first)
        return overlap(known, window_of(slot));
    int end = known.end < WINDOW_BYTES ? known.end : WINDOW_BYTES;
    return overlap(known, (struct reach){end - WINDOW_BYTES, end});
}

static int cost_of_mark(const struct builder *builder, const struct indexed_phrase *phrase, int offset,
                        const char *gram)
{
    uint32_t hash = gram_hash(builder->index, gram);
    struct reach window = window_with(&builder->index->slots[slot_number(hash)], offset, phrase->length);
    int seen = *count_of_gram(builder, gram), lost = WINDOW_BYTES - (window.end - window.start);
    int passing = lost ? seen : *count_of_window(builder, phrase->text + offset + window.start);
    bool is_new = !index_has_gram(builder->index, hash);
    return COST_OF_GRAM * seen + COST_OF_WINDOW * (passing < seen ? passing : seen) +
           COST_OF_NEW_BIT * is_new + COST_OF_LOST_BYTE * lost;
}

static void enter_window(struct phrase_index *index, struct slot *slot, struct mark *mark)
{
    const struct indexed_phrase *phrase = index_at(index, mark->phrase);
    mark->window = slot_window(slot, phrase->text + mark->offset);
    slot->windows |= window_bits(mark->window);
}

/* For the last phrase. If the window must shrink for it, the slot's other marks are entered anew. */
static void add_mark(struct phrase_index *index, int offset, const char *gram)
{
    const struct indexed_phrase *phrase = index_at(index, index->last);
    uint32_t hash = gram_hash(index, gram);
    struct slot *slot = &index->slots[slot_number(hash)];
    index->grams[hash / 32] |= UINT32_C(1) << hash % 32;
    const struct mark *latest = index_at(index, slot->first);
    if (slot->first && latest->phrase == index->last && latest->offset == offset)
        return;

    struct reach old = window_of(slot), window = window_with(slot, offset, phrase->length);
    uint32_t place = take_place(index, sizeof(struct mark));
    struct mark *mark = (void *)&index->store[place];
    *mark = (struct mark){.next = slot->first, .phrase = index->last & 0xffffff, .offset = (int8_t)offset};
    slot->first = place & 0xffffff;
    if (window.start == old.start && window.end == old.end) {
        enter_window(index, slot, mark);
        return;
    }
    *slot = (struct slot){.first = slot->first,
                          .start = (unsigned)(window.start + WINDOW_BYTES) & 15,
                          .spare = (WINDOW_BYTES - (window.end - window.start)) & 7};
    for (; place; place = mark->next) {
        mark = (void *)&index->store[place];
        enter_window(index, slot, mark);
    }
}

struct grams {
    size_t count;
    char items[OUTER_VALUES][GRAM_BYTES];
};

/* A mark is open if the phrase covers only three bytes of its gram: the fourth may be any. */
static void list_grams(struct grams *grams, const struct indexed_phrase *phrase, int offset)
{
    bool is_whole = offset >= 0 && offset + GRAM_BYTES <= phrase->length;
    grams->count = is_whole ? 1 : OUTER_VALUES;
    for (size_t i = 0; i < grams->count; i++)
        for (int at = offset; at < offset + GRAM_BYTES; at++)
            grams->items[i][at - offset] =
                (char)(at >= 0 && at < phrase->length ? phrase->text[at] : (char)i);
}

struct choice {
    int offset, cost;
};

static void consider(struct choice *best, const struct builder *builder, const struct indexed_phrase *phrase,
                     int offset)
{
    struct grams grams;
    int cost = 0;
    list_grams(&grams, phrase, offset);
    for (size_t i = 0; i < grams.count && cost < best->cost; i++)
        cost += cost_of_mark(builder, phrase, offset, grams.items[i]);
    if (cost < best->cost)
        *best = (struct choice){offset, cost};
}

/* Of the grams at `first_offset`, four bytes later and so on, marks the cheapest. */
static void add_marks(struct builder *builder, const struct indexed_phrase *phrase, int first_offset)
{
    struct choice best = {.cost = INT32_MAX};
    int offset = first_offset;
    for (; offset + GRAM_BYTES <= phrase->length && best.cost; offset += GRAM_BYTES)
        consider(&best, builder, phrase, offset);
    if (best.cost > COST_WORTH_AN_OPEN_MARK && phrase->length <= LONGEST_WITH_OPEN_MARKS) {
        if (offset + GRAM_BYTES - 1 == phrase->length)
            consider(&best, builder, phrase, offset);
        if (first_offset == GRAM_BYTES - 1)
            consider(&best, builder, phrase, -1);
    }
    if (best.cost == INT32_MAX)
        return;
    struct grams grams;
    list_grams(&grams, phrase, best.offset);
    for (size_t i = 0; i < grams.count; i++)
        add_mark(builder->index, best.offset, grams.items[i]);
}

static void add_phrase(struct builder *builder, struct span text, uint32_t id, bool exact_case)
{
    struct phrase_index *index = builder->index;
    struct indexed_phrase *before = index->last ? (void *)&index->store[index->last] : NULL;
    index->last = take_place(index, sizeof *before + text.length);
    struct indexed_phrase *phrase = (void *)&index->store[index->last];
    phrase->id = id;
    phrase->length = (uint8_t)text.length;
    phrase->exact_case = exact_case;
    memcpy(phrase->text, text.at, text.length);
    if (before) {
        before->next = index->last;
        phrase->is_twin = before->exact_case == exact_case &&
                          span_equals((struct span){before->text, before->length}, text);
    }
    for (int offset = 0; offset < GRAM_BYTES && !phrase->is_twin; offset++)
        add_marks(builder, phrase, offset);
}

static struct builder builder_start(size_t places, uint32_t factor, struct span sample)
{
    uint32_t hashes = 1;
    while (hashes < 1 << GRAM_BITS && hashes < 4 * sample.length)
        hashes *= 2;
    struct builder builder = {.index = xcalloc(1, sizeof *builder.index + (places + 1) * sizeof(uint64_t)),
                              .grams = xcalloc(hashes, sizeof *builder.grams),
                              .windows = xcalloc(hashes, sizeof *builder.windows),
                              .hash_mask = hashes - 1};
    builder.index->factor = factor;
    builder.index->used = 1;
    count_sample(&builder, sample);
    return builder;
}

static struct phrase_index *builder_finish(struct builder *builder)
{
    free(builder->grams);
    free(builder->windows);
    return builder->index;
}

/* The short ones first, since they have least choice; and twins together. */
static int by_text(const void *left, const void *right)
{
    const struct phrase *a = left, *b = right;
    size_t a_length = strlen(a->text), b_length = strlen(b->text);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    int order = a->exact_case != b->exact_case ? a->exact_case - b->exact_case : strcmp(a->text, b->text);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

struct phrase_index *index_create(const struct phrase_index *base, const struct phrase *phrases, size_t count)
{
    size_t places = base ? base->used : 1;
    for (size_t i = 0; i < count; i++)
        places += most_places(strnlen(phrases[i].text, PHRASE_MAX));
    if (places > MAX_PLACES / 2) /* a fitted one may be larger */
        return NULL;
    struct builder builder = builder_start(places, base ? base->factor : FIRST_FACTOR, healthy_sample);
    if (base)
        memcpy(builder.index, base, index_bytes(base).length);
    struct phrase *sorted = memcpy(xcalloc(count, sizeof *sorted), phrases, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_text);
    for (const struct phrase *phrase = sorted; phrase < sorted + count; phrase++)
        add_phrase(&builder, (struct span){phrase->text, strnlen(phrase->text, PHRASE_MAX)}, phrase->id,
                   phrase->exact_case);
    free(sorted);
    return builder_finish(&builder);
}

/* Those of the phrases of `base` that are at most so long. */
static struct phrase_index *rebuild(const struct phrase_index *base, size_t longest, uint32_t factor,
                                    struct span sample)
{
    const struct indexed_phrase *phrase;
    size_t places = 1;
    for (uint32_t place = base->last > 0; place; place = phrase->next) {
        phrase = index_at(base, place);
        places += phrase->length <= longest ? most_places(phrase->length) : 0;
    }
    struct builder builder = builder_start(places, factor, sample);
    for (uint32_t place = base->last > 0; place; place = phrase->next) {
        phrase = index_at(base, place);
        if (phrase->length <= longest)
            add_phrase(&builder, (struct span){phrase->text, phrase->length}, phrase->id, phrase->exact_case);
    }
    return builder_finish(&builder);
}

/* A short phrase with the hash of a log's commonest gram, such as an indent, can double the time. */
static uint32_t best_factor(const struct phrase_index *base, struct span sample)
{
    uint32_t factor = FIRST_FACTOR, best = factor;
    size_t least = SIZE_MAX, step = sample.length / GRAMS_TRIED | 1;
    for (int i = 0; i < FACTORS_TRIED; i++, factor *= FIRST_FACTOR) {
        struct phrase_index *trial = rebuild(base, LONGEST_WITHOUT_CHOICE, factor, span_of(""));
        size_t cost = 0;
        for (size_t at = GRAM_MARGIN; at + GRAM_MARGIN <= sample.length; at += step)
            if (index_has_gram(trial, gram_hash(trial, sample.at + at)))
                cost += COST_OF_GRAM + COST_OF_WINDOW * (size_t)index_has_window(trial, sample.at + at);
        free(trial);
        if (cost < least) {
            least = cost;
            best = factor;
        }
    }
    return best;
}

struct phrase_index *index_fit(const struct phrase_index *base, struct span sample)
{
    return rebuild(base, PHRASE_MAX, best_factor(base, sample), sample);
}

struct span index_bytes(const struct phrase_index *index)
{
    return span_between((const char *)index, (const char *)&index->store[index->used + 1]);
}
