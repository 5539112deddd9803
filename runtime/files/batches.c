#include "files/batches.h"

#include "core/rows.h"
#include "files/file_memory.h"

#include <stdlib.h>

enum { SLACK = 4096, ROWS_PER_SLACK_BYTE = 4 };

struct Batch {
    HasaKeepsake keepsake;
    Region region;
};

static void dispose(HasaKeepsake *keepsake)
{
    Batch *batch = (Batch *)(void *)keepsake;
    hasa_region_free(&batch->region);
    batch->region.def.release(batch->region.def.user, batch, sizeof *batch);
}

void *hasa_batch_copy(HasaWorld *world, const Arena *arena, Batch **batch, const void *items, size_t size,
                      size_t item_size)
{
    if (!*batch) {
        Batch *made = hasa_allocate(world, sizeof *made);
        if (made)
            *made = (Batch){.keepsake.dispose = dispose, .region.def = world->def};
        if (!made || !hasa_hold(world, &made->keepsake)) {
            hasa_release(world, made, sizeof *made);
            hasa_arena_fail(arena);
        }
        *batch = made;
    }
    void *copy = hasa_region_copy(&(*batch)->region, items, size, item_size);
    if (!copy)
        hasa_arena_fail(arena);
    return copy;
}

void hasa_keep_only_batch(HasaWorld *world, const Batch *batch)
{
    hasa_let_go(world, dispose, batch ? &batch->keepsake : NULL);
}

static const Batch *batch_in(const HasaHold *hold)
{
    return hold->keepsake->dispose == dispose ? (const Batch *)(const void *)hold->keepsake : NULL;
}

static size_t held_size(const HasaWorld *world)
{
    size_t size = 0;
    for (const HasaHold *hold = world->holds; hold; hold = hold->next)
        size += batch_in(hold) ? sizeof(Batch) + batch_in(hold)->region.size : 0;
    return size;
}

/* One block of a batch. */
typedef struct Span {
    uintptr_t start, end;
    size_t hold; /* its batch's position among the world's holds */
} Span;

typedef struct Search {
    Span *spans; /* by address */
    size_t span_count;
    bool *reached; /* per hold */
} Search;

static int compare_spans(const void *left, const void *right)
{
    const Span *a = left, *b = right;
    return (a->start >= b->end) - (a->end <= b->start);
}

/* Takes whatever looks like a pointer for one, which also finds those in opaque fields and in waiting plugs. */
static void search_bytes(const Search *search, const void *bytes, size_t size, size_t step)
{
    for (size_t at = 0; at + sizeof(void *) <= size; at += step) {
        const void *pointer;
        memcpy(&pointer, (const unsigned char *)bytes + at, sizeof pointer);
        const Span place = {(uintptr_t)pointer, (uintptr_t)pointer + 1, 0};
        if (place.start < search->spans[0].start || place.start >= search->spans[search->span_count - 1].end)
            continue;
        const Span *span = bsearch(&place, search->spans, search->span_count, sizeof place, compare_spans);
        if (span)
            search->reached[span->hold] = true;
    }
}

static void search_row(const Search *search, const HasaWorld *world, HasaRow row)
{
    const HasaTable *table = row.chunk->table;
    search_bytes(search, hasa_row_common(row, table->common.size), table->common.size, _Alignof(void *));
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaMember *member = &table->members[part];
        search_bytes(search, hasa_cell(row, member->column),
                     hasa_component_info(world, hasa_component_of(row, member))->size, _Alignof(void *));
    }
}

static void search_world(const Search *search, const HasaWorld *world)
{
    const HasaCommands *commands = &world->commands;
    search_bytes(search, world->head.globals, world->head.schema->globals.size, _Alignof(void *));
    if (commands->count)
        search_bytes(search, commands->bytes + commands->head, commands->end - commands->head, 1);
    for (size_t i = 0; i < world->chunk_count; i++)
        for (HasaRow row = {world->chunks[i], 0}; row.number < row.chunk->capacity; row.number++)
            if (*hasa_tag(row) & (HASA_TAG_LIVE | HASA_TAG_DOOMED | HASA_TAG_MORPHING))
                search_row(search, world, row);
}

static Search list_spans(const HasaWorld *world, Arena *arena)
{
    Search search = {0};
    size_t position = 0;
    for (const HasaHold *hold = world->holds; hold; hold = hold->next, position++) {
        const Batch *batch = batch_in(hold);
        for (const RegionBlock *block = batch ? batch->region.blocks : NULL; block; block = block->previous)
            *ARENA_PUSH(arena, Span, search.spans, search.span_count) =
                (Span){(uintptr_t)block, (uintptr_t)block + block->size, position};
    }
    search.reached = ARENA_ARRAY(arena, bool, position);
    return search;
}

void hasa_sweep_batches(HasaWorld *world, Arena *arena)
{
    Belongings *belongings = hasa_belongings(world, arena);
    /* A scene under way may have set aside the globals, to put them back after a refusal. */
    if (world->births ||
        held_size(world) < 2 * belongings->live_batch_size + SLACK + world->row_count / ROWS_PER_SLACK_BYTE)
        return;
    Search search = list_spans(world, arena);
    if (search.spans) {
        qsort(search.spans, search.span_count, sizeof(Span), compare_spans);
        search_world(&search, world);
    }
    size_t position = 0;
    for (HasaHold **place = &world->holds; *place; position++) {
        HasaHold *hold = *place;
        if (!batch_in(hold) || search.reached[position]) {
            place = &hold->next;
            continue;
        }
        *place = hold->next;
        hasa_drop_keepsake(hold->keepsake);
        hasa_release(world, hold, sizeof *hold);
    }
    belongings->live_batch_size = held_size(world);
}
