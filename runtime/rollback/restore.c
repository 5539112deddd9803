/* Restores. The core copies the entities and runs their hooks; this looks after local fields and containers. */
#include "rollback/restore.h"

#include "rollback/snapshot.h"
#include "rollback/staying.h"
#include "values/blocks.h"

enum { NOT_JUST_BYTES = HASA_HOLDS_LOCAL | HASA_HOLDS_OWNED };

typedef struct Restoring {
    HasaWorld *world;
    const HasaReplacement *given;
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

/* Containers */

static bool reserve_record(Restoring *restoring, RestoredCell cell, const void *record)
{
    for (HasaFieldIter it = hasa_fields(cell.shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        if (it.field->local && !cell.defaults)
            continue;
        const void *source = it.field->local ? (const unsigned char *)cell.defaults + it.field->offset : it.address;
        if (!hasa_add_to_reserve(restoring->world, &restoring->reserve, it.field->shape,
                                 hasa_container_contents(it.field->shape, source).count))
            return false;
    }
    return true;
}

/* Goes on to the next entity whose type has containers. */
static bool next_row_with_containers(const HasaWorld *world, size_t *type, HasaRow *row)
{
    for (; *type < world->head.schema->type_count; ++*type, *row = (HasaRow){NULL, 0}) {
        const HasaTable *table = world->tables[*type];
        if (table && table->has_containers && hasa_next_in_table(table, row))
            return true;
    }
    return false;
}

static bool reserve_containers(Restoring *restoring, const HasaWorld *from)
{
    HasaRow row = {NULL, 0};
    for (size_t type = 1; next_row_with_containers(from, &type, &row);) {
        for (size_t array = HASA_ARRAY_COMMON; array < HASA_ARRAY_CELLS + row.chunk->table->part_count; array++) {
            RestoredCell cell = describe_cell(restoring->world, row, array);
            if (cell_holds(cell, HASA_HOLDS_OWNED) && !reserve_record(restoring, cell, hasa_array_item(row, array)))
                return false;
        }
    }
    return reserve_record(restoring, (RestoredCell){.shape = from->head.schema->globals.shape}, from->head.globals);
}

/* Of the entities that left without hooks, and are about to be written over. */
static void release_containers(const Restoring *restoring)
{
    HasaWorld *world = restoring->world;
    HasaRow row = {NULL, 0};
    for (size_t type = 1; next_row_with_containers(world, &type, &row);) {
        if (hasa_is_staying(&restoring->staying, hasa_owner(row)))
            continue;
        for (size_t array = HASA_ARRAY_COMMON; array < HASA_ARRAY_CELLS + row.chunk->table->part_count; array++) {
            RestoredCell cell = describe_cell(world, row, array);
            if (cell_holds(cell, HASA_HOLDS_OWNED))
                hasa_release_record(world, cell.shape, hasa_array_item(row, array));
        }
    }
}

/* Values */

static void put_state_fields(Restoring *restoring, const HasaShape *shape, void *record, const void *source)
{
    hasa_copy_state(shape, record, source);
    if (!(shape->holds & HASA_HOLDS_OWNED))
        return;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_STATE_ONLY | HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        HasaList contents = hasa_container_contents(it.field->shape, (const unsigned char *)source + it.field->offset);
        hasa_put_contents(restoring->world, it.address, it.field->shape, contents, &restoring->reserve);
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

static void restore_cells(void *user, HasaChunk *to, const HasaChunk *from, size_t array, size_t count)
{
    Restoring *restoring = user;
    size_t size = to->table->arrays[array].size;
    HasaRow row = {to, 0};
    unsigned char *record = hasa_array_item(row, array);
    const unsigned char *source = hasa_array_item((HasaRow){(HasaChunk *)from, 0}, array);
    bool is_slot = array != HASA_ARRAY_COMMON && !hasa_column(to, array - HASA_ARRAY_CELLS)->component;
    RestoredCell cell = is_slot ? (RestoredCell){.shape = NULL} : describe_cell(restoring->world, row, array);
    if (!is_slot && !cell_holds(cell, NOT_JUST_BYTES)) {
        memcpy(record, source, count * size);
        return;
    }
    for (; row.number < count; row.number++, record += size, source += size) {
        if (!hasa_row_has(row, HASA_WORD_LISTED))
            continue;
        if (is_slot)
            cell = describe_cell(restoring->world, row, array);
        if (!cell_holds(cell, NOT_JUST_BYTES) || !hasa_is_staying(&restoring->staying, hasa_owner(row))) {
            start_record(restoring, cell, memcpy(record, source, size));
            continue;
        }
        put_state_fields(restoring, cell.shape, record, source);
        if (!cell.has_restore_hook && cell_holds(cell, HASA_HOLDS_OPAQUE))
            hasa_zero_opaque(cell.shape, record);
    }
}

/* The core's questions */

static bool answer_stays(void *user, uint32_t index)
{
    return hasa_is_staying(&((const Restoring *)user)->staying, index);
}

static bool answer_stays_active(void *user, uint32_t index, size_t part)
{
    return hasa_stays_active(&((const Restoring *)user)->staying, index, part);
}

static bool answer_is_new(void *user, uint32_t index, size_t part)
{
    const HasaReplacement *given = ((const Restoring *)user)->given;
    return given->is_new(given->user, index, part);
}

static void pass_on_hook(void *user, uint32_t index, size_t part, const char *hook)
{
    const HasaReplacement *given = ((const Restoring *)user)->given;
    given->after_hook(given->user, index, part, hook);
}

static HasaResult reserve_restore(Restoring *restoring, const HasaWorld *from)
{
    HasaWorld *world = restoring->world;
    HasaResult result = hasa_reserve_replacement(world, from, restoring->given);
    if (result != HASA_OK)
        return result;
    bool may_stay = restoring->given->reason == HASA_REASON_RESTORE;
    bool reserved = hasa_reserve_sections(world, from) && (!world->containers || reserve_containers(restoring, from)) &&
                    (!may_stay || hasa_find_staying(world, from, &restoring->staying));
    return reserved ? HASA_OK : HASA_NO_MEMORY;
}

HasaResult hasa_replace_contents(HasaWorld *world, const HasaWorld *from, const HasaReplacement *replacement)
{
    Restoring restoring = {.world = world, .given = replacement};
    HasaResult result = reserve_restore(&restoring, from);
    if (result != HASA_OK) {
        hasa_return_reserve(world, &restoring.reserve);
        return hasa_fail(world, result, "%s: there is no %s for the world's new contents", replacement->call,
                         result == HASA_LIMIT ? "room within the limits" : "memory");
    }
    HasaReplacement full = *replacement;
    full.stays = restoring.staying.count ? answer_stays : NULL;
    full.stays_active = restoring.staying.count ? answer_stays_active : NULL;
    full.is_new = replacement->is_new ? answer_is_new : NULL;
    full.after_hook = replacement->after_hook ? pass_on_hook : NULL;
    full.user = &restoring;

    hasa_remove_contents(world, &full);
    if (world->containers)
        release_containers(&restoring);
    hasa_copy_contents(world, from, NOT_JUST_BYTES, restore_cells, &restoring);
    hasa_copy_sections(world, from);
    put_state_fields(&restoring, world->head.schema->globals.shape, world->head.globals, from->head.globals);
    if (world->containers)
        hasa_return_reserve(world, &restoring.reserve);
    if (replacement->reason == HASA_REASON_LOAD)
        hasa_free_lost_contents(world);
    return hasa_start_contents(world, &full);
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
