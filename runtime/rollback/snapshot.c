/* Taking snapshots. */
#include "rollback/snapshot.h"

#include "builder/world_builder.h"
#include "relations/family.h"

/* With no more free rows than this, one copy of all columns beats a copy of each. */
enum { FEW_ROWS = 8 };

HasaResult hasa_permit_settled(HasaWorld *world, const char *call)
{
    HasaResult result = hasa_permit_outermost(world, call);
    if (result == HASA_OK && world->scopes)
        return hasa_fail(world, HASA_BAD_CALL, "%s cannot be called in a defer scope", call);
    return result;
}

static size_t words_in(const HasaChunk *chunk)
{
    return (chunk->capacity + HASA_WORD_ROWS - 1) / HASA_WORD_ROWS;
}

uint32_t hasa_used_rows(const HasaChunk *chunk)
{
    uint32_t used = chunk->capacity;
    while (used && hasa_set_has(&chunk->free_rows, used - 1)) {
        bool whole_word = used % HASA_WORD_ROWS == 0 && chunk->free_rows.words[used / HASA_WORD_ROWS - 1] == UINT64_MAX;
        used -= whole_word ? HASA_WORD_ROWS : 1;
    }
    return used;
}

static void transfer_bytes(HasaTransfer *transfer, void *memory, size_t size)
{
    if (transfer->direction == HASA_TO_SNAPSHOT)
        memcpy(transfer->bytes + transfer->offset, memory, size);
    else if (transfer->direction == HASA_TO_WORLD)
        memcpy(memory, transfer->bytes + transfer->offset, size);
    transfer->offset += size;
}

static void transfer_column(HasaTransfer *transfer, const HasaChunk *chunk, HasaColumn column, size_t used)
{
    if (column.size)
        transfer_bytes(transfer, chunk->columns + (size_t)column.offset * chunk->capacity, used * column.size);
}

static void transfer_columns(HasaTransfer *transfer, const HasaChunk *chunk, size_t used)
{
    const HasaTable *table = chunk->table;
    if (chunk->capacity - used <= FEW_ROWS) {
        transfer_column(transfer, chunk, (HasaColumn){0, table->row_size}, chunk->capacity);
        return;
    }
    transfer_column(transfer, chunk, table->common, used);
    transfer_column(transfer, chunk, table->conditions, used);
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaMember *member = &table->members[part];
        transfer_column(transfer, chunk, member->column, used);
        if (!member->component)
            transfer_column(transfer, chunk, (HasaColumn){member->occupants, sizeof(HasaTrait)}, used);
    }
}

void hasa_transfer_chunk(HasaTransfer *transfer, const HasaChunk *chunk, size_t used)
{
    size_t words = words_in(chunk) * sizeof(uint64_t);
    transfer_bytes(transfer, chunk->tags, used * sizeof(uint64_t));
    transfer_bytes(transfer, chunk->words, words * chunk->stride);
    transfer_bytes(transfer, chunk->free_rows.words, words);
    transfer_bytes(transfer, chunk->spare_indices.words, words);
    transfer_bytes(transfer, chunk->indices, chunk->capacity * sizeof(uint32_t));
    if (transfer->has_kin)
        transfer_bytes(transfer, chunk->kin, chunk->capacity * sizeof(HasaKin));
    if (used)
        transfer_columns(transfer, chunk, used);
}

static HasaChunkImage image_of(const HasaChunk *chunk)
{
    const HasaTable *table = chunk->table;
    size_t rows = 0;
    for (size_t i = 0; i < table->awake_count; i++)
        rows += table->chunks[i]->capacity;
    return (HasaChunkImage){
        .type = table->type,
        .ordinal = chunk->ordinal,
        .used = hasa_used_rows(chunk),
        .living = table->living,
        .taken = rows - table->room,
        .columns = (uintptr_t)chunk->columns,
        .free_rows = chunk->free_rows,
        .spare_indices = chunk->spare_indices,
    };
}

static size_t size_needed(const HasaWorld *world)
{
    HasaTransfer transfer = {.direction = HASA_MEASURE, .has_kin = world->has_kin};
    for (size_t i = 0; i < world->chunk_count; i++)
        hasa_transfer_chunk(&transfer, world->chunks[i], hasa_used_rows(world->chunks[i]));
    for (const HasaHold *hold = world->holds; hold; hold = hold->next)
        transfer.offset += sizeof(HasaKeepsake *);
    return transfer.offset + world->chunk_count * sizeof(HasaChunkImage) + world->head.schema->globals.size;
}

static void drop_keepsakes(HasaSnapshot *snapshot)
{
    while (snapshot->keepsake_count)
        hasa_drop_keepsake(snapshot->keepsakes[--snapshot->keepsake_count]);
}

static void release_buffer(const HasaSnapshot *snapshot)
{
    if (snapshot->images)
        snapshot->def.release(snapshot->def.user, snapshot->images, snapshot->capacity);
}

/* Leaves the snapshot empty and large enough, or as it was. One that has been outgrown gets room to spare. */
static bool make_room(HasaSnapshot *snapshot, size_t size)
{
    if (size <= snapshot->capacity) {
        drop_keepsakes(snapshot);
        return true;
    }
    size_t capacity = snapshot->images && size < SIZE_MAX / 2 ? size + size / 4 : size;
    HasaChunkImage *buffer = snapshot->def.allocate(snapshot->def.user, capacity, sizeof(uint64_t));
    if (!buffer)
        return false;
    drop_keepsakes(snapshot);
    release_buffer(snapshot);
    snapshot->images = buffer;
    snapshot->capacity = capacity;
    return true;
}

static void fill(HasaSnapshot *snapshot, const HasaWorld *world)
{
    const HasaSchema *schema = world->head.schema;
    snapshot->compiled = schema->compiled;
    snapshot->has_kin = world->has_kin;
    snapshot->image_count = world->chunk_count;
    snapshot->keepsakes = (HasaKeepsake **)(void *)(snapshot->images + world->chunk_count);
    for (const HasaHold *hold = world->holds; hold; hold = hold->next) {
        hold->keepsake->holders++;
        snapshot->keepsakes[snapshot->keepsake_count++] = hold->keepsake;
    }
    snapshot->globals = (unsigned char *)(snapshot->keepsakes + snapshot->keepsake_count);
    memcpy(snapshot->globals, world->head.globals, schema->globals.size);
    snapshot->bytes = snapshot->globals + schema->globals.size;

    HasaTransfer transfer = {.direction = HASA_TO_SNAPSHOT, .has_kin = world->has_kin, .bytes = snapshot->bytes};
    for (size_t i = 0; i < world->chunk_count; i++) {
        snapshot->images[i] = image_of(world->chunks[i]);
        hasa_transfer_chunk(&transfer, world->chunks[i], snapshot->images[i].used);
    }
}

HasaSnapshot *hasa_take_into(HasaWorld *world, HasaSnapshot *snapshot)
{
    HasaSnapshot *made = snapshot ? NULL : hasa_allocate(world, sizeof *made);
    if (made) {
        *made = (HasaSnapshot){.def = world->def};
        snapshot = made;
    }
    if (!snapshot || !make_room(snapshot, size_needed(world))) {
        hasa_snapshot_free(made);
        return NULL;
    }
    fill(snapshot, world);
    return snapshot;
}

HasaSnapshot *hasa_snapshot_take(HasaWorld *world)
{
    if (hasa_permit_settled(world, "hasa_snapshot_take") != HASA_OK)
        return NULL;
    HasaSnapshot *snapshot = hasa_take_into(world, NULL);
    if (!snapshot)
        hasa_fail(world, HASA_NO_MEMORY, "hasa_snapshot_take: there is no memory for a snapshot");
    return snapshot;
}

HasaResult hasa_snapshot_retake(HasaWorld *world, HasaSnapshot *snapshot)
{
    HasaResult result = hasa_permit_settled(world, "hasa_snapshot_retake");
    if (result != HASA_OK)
        return result;
    if (!snapshot)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_snapshot_retake: the snapshot is NULL");
    if (!hasa_take_into(world, snapshot))
        return hasa_fail(world, HASA_NO_MEMORY, "hasa_snapshot_retake: there is no memory for a larger snapshot");
    return HASA_OK;
}

void hasa_snapshot_free(HasaSnapshot *snapshot)
{
    if (!snapshot)
        return;
    drop_keepsakes(snapshot);
    release_buffer(snapshot);
    snapshot->def.release(snapshot->def.user, snapshot, sizeof *snapshot);
}
