/* Restoring a snapshot: reserve, let the current entities leave, put the chunks back, and let their entities arrive.
 *
 * A chunk's size follows from its type and ordinal alone. So the world first grows until it has each of the snapshot's
 * chunks somewhere; after that, putting them in the snapshot's order and dropping the rest cannot fail. */
#include "builder/world_builder.h"
#include "core/chunks.h"
#include "core/layout.h"
#include "core/links.h"
#include "reflect/values.h"
#include "relations/family.h"
#include "rollback/restore_hooks.h"
#include "rollback/snapshot.h"

static HasaResult reserve_chunk(HasaWorld *world, const HasaChunkImage *image)
{
    HasaTable *table = hasa_table_of(world, image->type);
    if (!table)
        return HASA_NO_MEMORY;
    HasaResult result = table->chunk_count > image->ordinal ? HASA_OK : hasa_add_chunk(world, table);
    while (result == HASA_OK && image->used && table->awake_count <= image->ordinal)
        result = hasa_wake_chunk(world, table);
    return result;
}

static HasaResult reserve(HasaWorld *world, const HasaSnapshot *snapshot)
{
    size_t chunks = world->chunk_count;
    const HasaHold *holds = world->holds;
    HasaResult result = HASA_OK;
    for (size_t i = 0; result == HASA_OK && i < snapshot->image_count; i++)
        result = reserve_chunk(world, &snapshot->images[i]);
    for (size_t i = 0; result == HASA_OK && i < snapshot->keepsake_count; i++)
        result = hasa_borrow(world, snapshot->keepsakes[i]) ? HASA_OK : HASA_NO_MEMORY;
    if (result == HASA_OK && snapshot->has_kin)
        result = hasa_start_kin(world);
    if (result != HASA_OK) {
        hasa_let_go_since(world, holds);
        hasa_drop_chunks(world, chunks);
    }
    return result;
}

/* Entities without such hooks are simply written over. */
static void depart(HasaWorld *world)
{
    world->modes |= HASA_MODE_CLOSING;
    for (size_t i = 0; i < world->chunk_count; i++) {
        const HasaChunk *chunk = world->chunks[i];
        const HasaTable *table = chunk->table;
        for (size_t row = 0; table->departing.count && table->living && row < chunk->capacity; row++) {
            if (chunk->tags[row] & HASA_TAG_LIVE)
                hasa_destroy(world, hasa_handle(chunk->tags[row]));
            if (world->scopes) { /* a hook left one open */
                world->scopes = world->head.depth = 0;
                hasa_settle(world);
            }
        }
    }
    world->modes &= ~(uint32_t)HASA_MODE_CLOSING;
}

static HasaChunk *chunk_for(const HasaWorld *world, const HasaChunkImage *image)
{
    return world->tables[image->type]->chunks[image->ordinal];
}

static bool is_in_order(const HasaWorld *world, const HasaSnapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->image_count; i++)
        if (world->chunks[i] != chunk_for(world, &snapshot->images[i]))
            return false;
    return true;
}

/* The snapshot's chunks come first. The others keep their order, in which they can be dropped. */
static void reorder_chunks(HasaWorld *world, const HasaSnapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->image_count; i++)
        world->chunks[chunk_for(world, &snapshot->images[i])->number] = NULL;
    for (size_t from = world->chunk_count, to = from; from--;)
        if (world->chunks[from])
            world->chunks[--to] = world->chunks[from];
    for (size_t i = 0; i < snapshot->image_count; i++)
        world->chunks[i] = chunk_for(world, &snapshot->images[i]);

    uint32_t page = 0;
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->chunks[i];
        chunk->number = (uint32_t)i;
        chunk->first = page ? page * HASA_PAGE_ROWS : 1;
        for (uint32_t row = 0; row < chunk->capacity; row += HASA_PAGE_ROWS)
            world->head.pages[page++] = chunk;
    }
}

static void put_summary(HasaRowSet *set, const HasaRowSet *saved)
{
    uint64_t *words = set->words;
    *set = *saved;
    set->words = words;
}

static void zero_opaque(const HasaWorld *world, HasaRow row)
{
    const HasaStructInfo *common = &world->head.schema->common;
    hasa_zero_opaque(common->shape, hasa_row_common(row, common->size));
    for (size_t part = 0; part < row.chunk->table->part_count; part++) {
        const HasaMember *member = &row.chunk->members[part];
        hasa_zero_opaque(hasa_component_info(world, hasa_component_of(row, member))->shape,
                         hasa_cell(row, member->column));
    }
}

static void mend_rows(const HasaWorld *world, HasaChunk *chunk, const HasaChunkImage *image)
{
    bool rewire = chunk->table->has_links && image->columns != (uintptr_t)chunk->columns;
    bool zero = chunk->table->info->has_opaque;
    for (HasaRow row = {chunk, 0}; (rewire || zero) && row.number < image->used; row.number++) {
        if (rewire && *hasa_tag(row) & HASA_TAG_LIVE)
            hasa_wire(world, row);
        if (zero && *hasa_tag(row) & HASA_TAG_LIVE)
            zero_opaque(world, row);
    }
}

static void put_chunk(HasaWorld *world, HasaChunk *chunk, const HasaChunkImage *image, HasaTransfer *transfer)
{
    uint32_t used = hasa_used_rows(chunk);
    if (used > image->used)
        memset(chunk->tags + image->used, 0, (used - image->used) * sizeof(uint64_t));
    if (world->has_kin && !transfer->has_kin)
        memset(chunk->kin, 0, chunk->capacity * sizeof(HasaKin));
    hasa_transfer_chunk(transfer, chunk, image->used);
    put_summary(&chunk->free_rows, &image->free_rows);
    put_summary(&chunk->spare_indices, &image->spare_indices);
    mend_rows(world, chunk, image);
}

static void count_rows(HasaWorld *world, HasaTable *table, const HasaChunkImage *image)
{
    table->room = 0;
    for (size_t i = 0; i < table->awake_count; i++)
        table->room += table->chunks[i]->capacity;
    table->room -= image->taken;
    table->living = image->living;
    world->living += image->living;
}

static void put_contents(HasaWorld *world, const HasaSnapshot *snapshot)
{
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaTable *table = world->chunks[i]->table;
        table->living = table->first_open = 0;
    }
    if (!is_in_order(world, snapshot))
        reorder_chunks(world, snapshot);
    for (size_t i = snapshot->image_count; i < world->chunk_count; i++)
        if (world->chunks[i]->ordinal == 0)
            count_rows(world, world->chunks[i]->table, &(HasaChunkImage){.living = 0});
    hasa_drop_chunks(world, snapshot->image_count);
    world->living = world->first_spare = 0;

    HasaTransfer transfer = {.direction = HASA_TO_WORLD, .has_kin = snapshot->has_kin, .bytes = snapshot->bytes};
    for (size_t i = 0; i < snapshot->image_count; i++) {
        put_chunk(world, world->chunks[i], &snapshot->images[i], &transfer);
        if (snapshot->images[i].ordinal == 0)
            count_rows(world, world->chunks[i]->table, &snapshot->images[i]);
    }
    hasa_copy_all_but_opaque(world->head.schema->globals.shape, world->head.globals, snapshot->globals);
}

HasaResult hasa_restore(HasaWorld *world, const HasaSnapshot *snapshot, const char *call)
{
    HasaResult result = reserve(world, snapshot);
    if (result == HASA_LIMIT)
        return hasa_fail(world, result, "%s: the world has too few rows left to hold its old and new contents", call);
    if (result != HASA_OK)
        return hasa_fail(world, result, "%s: there is no memory for the world's new contents", call);
    world->restoring = true;
    depart(world);
    put_contents(world, snapshot);
    world->epoch++;
    world->head.changes++;
    result = hasa_arrive(world, call);
    world->restoring = false;
    return result;
}

HasaResult hasa_snapshot_restore(HasaWorld *world, const HasaSnapshot *snapshot)
{
    const char *call = "hasa_snapshot_restore";
    HasaResult result = hasa_permit_settled(world, call);
    if (result != HASA_OK)
        return result;
    if (!snapshot)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the snapshot is NULL", call);
    if (snapshot->compiled != world->head.schema->compiled)
        return hasa_fail(world, HASA_BAD_ARGUMENT,
                         "%s: the snapshot is of another schema, or of another copy of its generated code", call);
    return hasa_restore(world, snapshot, call);
}

bool hasa_is_restoring(const HasaWorld *world)
{
    return world->restoring;
}
