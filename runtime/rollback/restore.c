/* Restores. The core copies the entities and runs their hooks; this looks after local fields and containers. */
#include "rollback/restore.h"

#include "rollback/snapshot.h"
#include "rollback/staying.h"
#include "values/blocks.h"

enum { NOT_JUST_BYTES = HASA_HOLDS_LOCAL | HASA_HOLDS_OWNED };

typedef struct Restoring {
    HasaWorld *world;
    HasaStaying staying;
    HasaBlockPool reserve;
} Restoring;

/* What one array of a row holds. */
typedef struct RestoredCell {
    const HasaShape *shape; /* NULL in an empty slot */
    const void *defaults;   /* in the world that is restored */
    bool has_restore_hook;
} RestoredCell;

static RestoredCell describe_cell(const HasaWorld *world, HasaRow row, size_t array)
{
    const HasaTypeInfo *type = &world->head.schema->types[row.chunk->table->type];
    if (array == HASA_ARRAY_COMMON)
        return (RestoredCell){world->head.schema->common.shape, type->defaults, false};
    const HasaPartInfo *part = &type->parts[array - HASA_ARRAY_CELLS];
    HasaTrait component = hasa_component_of(row, array - HASA_ARRAY_CELLS);
    const HasaComponentInfo *info = hasa_component_info(world, component);
    bool is_in_def = component == part->component && part->def_offset;
    return (RestoredCell){info->shape,
                          is_in_def ? (const unsigned char *)type->defaults + part->def_offset : info->defaults,
                          info->restore != NULL};
}

static bool cell_holds(RestoredCell cell, unsigned holds)
{
    return cell.shape && cell.shape->holds & holds;
}

/* Some of a word's records in one array, all of one shape. They are worked on a field at a time, so that one walk over
 * the fields serves them all. */
typedef struct Records {
    RestoredCell cell;
    size_t stride;
    uint64_t rows;
} Records;

/* Takes from `rows`, of the word that starts at `first`, those that hold the same component as the lowest. */
static Records take_alike(const HasaWorld *world, HasaRow first, size_t array, uint64_t *rows)
{
    HasaRow lowest = hasa_lowest_row(first, *rows);
    Records records = {describe_cell(world, lowest, array), first.chunk->table->arrays[array].size, *rows};
    const HasaTrait *occupants =
        array == HASA_ARRAY_COMMON ? NULL : hasa_column(first.chunk, array - HASA_ARRAY_CELLS)->occupants;
    for (uint64_t left = occupants ? *rows : 0; left; left &= left - 1)
        if (occupants[hasa_lowest_row(first, left).number] != occupants[lowest.number])
            records.rows ^= left & (0 - left);
    *rows ^= records.rows;
    return records;
}

static Records globals_record(const HasaWorld *world)
{
    return (Records){{.shape = world->head.schema->globals.shape}, 0, 1};
}

/* Containers */

/* `first` is the record of the word's first row. */
static bool reserve_records(Restoring *restoring, Records records, const unsigned char *first)
{
    const unsigned char *defaults = records.cell.defaults;
    for (HasaFieldIter it = hasa_fields(records.cell.shape, NULL, HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        for (uint64_t left = it.field->local && !defaults ? 0 : records.rows; left; left &= left - 1) {
            const unsigned char *record = it.field->local ? defaults : first + hasa_lowest_bit(left) * records.stride;
            size_t count = hasa_container_contents(it.field->shape, record + it.field->offset).count;
            if (count && !hasa_add_to_reserve(restoring->world, &restoring->reserve, it.field->shape, count))
                return false;
        }
    }
    return true;
}

static bool reserve_table(Restoring *restoring, const HasaTable *table)
{
    HasaRow first = {NULL, 0};
    for (uint64_t listed; (listed = hasa_next_word(table, &first));) {
        for (size_t array = HASA_ARRAY_COMMON; array < HASA_ARRAY_CELLS + table->part_count; array++) {
            for (uint64_t rows = listed; rows;) {
                Records records = take_alike(restoring->world, first, array, &rows);
                if (cell_holds(records.cell, HASA_HOLDS_OWNED) &&
                    !reserve_records(restoring, records, hasa_array_item(first, array)))
                    return false;
            }
        }
    }
    return true;
}

static bool reserve_containers(Restoring *restoring, const HasaWorld *from)
{
    for (size_t type = 1; type < from->head.schema->type_count; type++) {
        const HasaTable *table = from->tables[type];
        if (table && table->has_containers && !reserve_table(restoring, table))
            return false;
    }
    return reserve_records(restoring, globals_record(from), from->head.globals);
}

/* Of the entities that left without hooks, and are about to be written over. */
static void release_containers(HasaWorld *world, HasaStaying staying)
{
    for (size_t type = 1; type < world->head.schema->type_count; type++) {
        const HasaTable *table = world->tables[type];
        if (!table || !table->has_containers)
            continue;
        for (HasaRow row = {NULL, 0}; hasa_next_except(table, &row, staying, HASA_WORD_STAYS);) {
            for (size_t array = HASA_ARRAY_COMMON; array < HASA_ARRAY_CELLS + table->part_count; array++) {
                RestoredCell cell = describe_cell(world, row, array);
                if (cell_holds(cell, HASA_HOLDS_OWNED))
                    hasa_release_record(world, cell.shape, hasa_array_item(row, array));
            }
        }
    }
}

/* Values */

static void put_state_fields(Restoring *restoring, Records records, unsigned char *first, const unsigned char *source)
{
    const HasaShape *shape = records.cell.shape;
    hasa_copy_states(shape, first, source, records.stride, records.rows);
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_STATE_ONLY | HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        for (uint64_t left = records.rows; left; left &= left - 1) {
            size_t offset = hasa_lowest_bit(left) * records.stride + it.field->offset;
            HasaList contents = hasa_container_contents(it.field->shape, source + offset);
            bool stays_empty = !contents.count && it.field->buffer && !hasa_load_buffer(first + offset).count &&
                               hasa_is_intact(restoring->world, first + offset);
            if (!stays_empty)
                hasa_put_contents(restoring->world, first + offset, it.field->shape, contents, &restoring->reserve);
        }
    }
}

/* The record's bytes have just been copied. */
static void start_record(Restoring *restoring, RestoredCell cell, void *record)
{
    if (cell_holds(cell, HASA_HOLDS_LOCAL))
        hasa_copy_local(cell.shape, record, cell.defaults);
    if (!cell_holds(cell, HASA_HOLDS_OWNED))
        return;
    for (HasaFieldIter it = hasa_fields(cell.shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        HasaList contents = hasa_container_contents(it.field->shape, it.address);
        hasa_give_items(restoring->world, it.address, NULL, 0);
        hasa_put_contents(restoring->world, it.address, it.field->shape, contents, &restoring->reserve);
    }
}

/* `staying` is the word's rows that stay. */
static void restore_records(Restoring *restoring, Records records, uint64_t staying, unsigned char *first,
                            const unsigned char *source)
{
    const RestoredCell cell = records.cell;
    const uint64_t kept = cell_holds(cell, NOT_JUST_BYTES) ? records.rows & staying : 0;
    for (uint64_t left = records.rows ^ kept; left; left &= left - 1) {
        size_t offset = hasa_lowest_bit(left) * records.stride;
        start_record(restoring, cell, memcpy(first + offset, source + offset, records.stride));
    }
    if (kept)
        put_state_fields(restoring, (Records){cell, records.stride, kept}, first, source);
    const bool loses_opaque = !cell.has_restore_hook && cell_holds(cell, HASA_HOLDS_OPAQUE);
    for (uint64_t left = loses_opaque ? kept : 0; left; left &= left - 1)
        hasa_zero_opaque(cell.shape, first + hasa_lowest_bit(left) * records.stride);
}

static void restore_cells(void *user, HasaChunk *to, const HasaChunk *from, size_t array, size_t count)
{
    Restoring *restoring = user;
    const size_t size = to->table->arrays[array].size;
    HasaRow first = {to, 0};
    unsigned char *cells = hasa_array_item(first, array);
    const unsigned char *source = hasa_array_item((HasaRow){(HasaChunk *)from, 0}, array);
    bool is_slot = array != HASA_ARRAY_COMMON && !hasa_column(to, array - HASA_ARRAY_CELLS)->component;
    if (!is_slot && !cell_holds(describe_cell(restoring->world, first, array), NOT_JUST_BYTES)) {
        memcpy(cells, source, count * size);
        return;
    }
    for (; first.number < count; first.number += HASA_WORD_ROWS) {
        const uint64_t staying = hasa_staying_rows(restoring->staying, first, HASA_WORD_STAYS);
        for (uint64_t rows = hasa_words(first)[HASA_WORD_LISTED]; rows;)
            restore_records(restoring, take_alike(restoring->world, first, array, &rows), staying,
                            cells + first.number * size, source + first.number * size);
    }
}

static HasaResult reserve_restore(Restoring *restoring, const HasaWorld *from, const HasaReplacement *replacement)
{
    HasaWorld *world = restoring->world;
    HasaResult result = hasa_reserve_replacement(world, from, replacement);
    if (result != HASA_OK)
        return result;
    bool may_stay = replacement->reason == HASA_REASON_RESTORE;
    bool reserved = hasa_reserve_sections(world, from) && (!world->containers || reserve_containers(restoring, from)) &&
                    (!may_stay || hasa_find_staying(world, from, &restoring->staying));
    return reserved ? HASA_OK : HASA_NO_MEMORY;
}

HasaResult hasa_replace_contents(HasaWorld *world, const HasaWorld *from, const HasaReplacement *replacement)
{
    Restoring restoring = {.world = world};
    HasaResult result = reserve_restore(&restoring, from, replacement);
    if (result != HASA_OK) {
        hasa_return_reserve(world, &restoring.reserve);
        return hasa_fail(world, result, "%s: there is no %s for the world's new contents", replacement->call,
                         result == HASA_LIMIT ? "room within the limits" : "memory");
    }
    hasa_remove_contents(world, replacement->reason, restoring.staying);
    if (world->containers)
        release_containers(world, restoring.staying);
    hasa_copy_contents(world, from, NOT_JUST_BYTES, restore_cells, &restoring);
    hasa_copy_sections(world, from);
    put_state_fields(&restoring, globals_record(world), world->head.globals, from->head.globals);
    if (world->containers)
        hasa_return_reserve(world, &restoring.reserve);
    if (replacement->reason == HASA_REASON_LOAD)
        hasa_free_lost_contents(world);
    return hasa_start_contents(world, replacement, restoring.staying);
}

/* Snapshots */

static HasaResult check_restorable(HasaWorld *world, const HasaSnapshot *snapshot, const char *call)
{
    if (!snapshot)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the snapshot is NULL", call);
    const HasaSchema *ours = world->head.schema, *theirs = snapshot->schema.schema;
    if (theirs->compiled != ours->compiled)
        return hasa_fail(world, HASA_BAD_ARGUMENT,
                         "%s: the snapshot is of another schema, or of another copy of its generated code", call);
    size_t common = hasa_mods_in_common(ours, theirs);
    if (common < theirs->mod_count)
        return hasa_fail(world, HASA_BAD_ARGUMENT,
                         "%s: the snapshot's mod number %lu is '%s', and the world does not have that mod there", call,
                         (unsigned long)common + 1, theirs->mods[common].name);
    return HASA_OK;
}

HasaResult hasa_restore_snapshot(HasaWorld *world, const HasaSnapshot *snapshot, const HasaReplacement *replacement)
{
    HasaSnapshot *own = NULL; /* a world never points into another's memory */
    HasaResult result = check_restorable(world, snapshot, replacement->call);
    if (result == HASA_OK && snapshot->store && snapshot->store != hasa_shared_store(world)) {
        if (snapshot->pin_count)
            result = hasa_take_from(world, snapshot->world, &own, replacement->call);
        else if (!hasa_start_shared_store(world))
            result = hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory for the world's new contents",
                               replacement->call);
        snapshot = own ? own : snapshot;
    }
    if (result != HASA_OK)
        return result;
    for (size_t i = 0; i < snapshot->pin_count; i++)
        snapshot->pins[i]->was_in_field = true;
    result = hasa_replace_contents(world, snapshot->world, replacement);
    hasa_snapshot_free(own);
    if (result != HASA_NO_MEMORY && result != HASA_LIMIT)
        hasa_collect_shared(world, NULL, NULL);
    return result;
}

HasaResult hasa_snapshot_restore(HasaWorld *world, const HasaSnapshot *snapshot)
{
    HasaResult result = hasa_permit_settled(world, __func__);
    if (result != HASA_OK)
        return result;
    return hasa_restore_snapshot(world, snapshot, &(HasaReplacement){.call = __func__, .reason = HASA_REASON_RESTORE});
}
