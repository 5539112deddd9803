#include "values/places.h"

#include "core/rows.h"
#include "values/containers.h"

#include <inttypes.h>

static HasaFieldPlace place_in_record(const HasaShape *shape, size_t offset, HasaEntity entity)
{
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_ALL_FIELDS); hasa_field_next(&it);)
        if (offset - it.field->offset < hasa_field_size(it.field))
            return (HasaFieldPlace){it.field, shape, entity};
    return (HasaFieldPlace){.field = NULL};
}

static HasaFieldPlace place_in_chunk(const HasaWorld *world, HasaChunk *chunk, const void *address)
{
    for (size_t array = HASA_ARRAY_COMMON; array < HASA_ARRAY_CELLS + chunk->table->part_count; array++) {
        size_t size = chunk->table->arrays[array].size;
        uintptr_t offset = (uintptr_t)address - (uintptr_t)hasa_array_item((HasaRow){chunk, 0}, array);
        if (offset >= size * chunk->capacity)
            continue;
        HasaRow row = {chunk, offset / size};
        if (hasa_row_has(row, HASA_WORD_FREE))
            break;
        const HasaShape *shape = world->head.schema->common.shape;
        if (array != HASA_ARRAY_COMMON)
            shape = hasa_component_info(world, hasa_component_of(row, array - HASA_ARRAY_CELLS))->shape;
        return place_in_record(shape, offset % size, hasa_row_entity(world, row));
    }
    return (HasaFieldPlace){.field = NULL};
}

HasaFieldPlace hasa_find_place(const HasaWorld *world, const void *address)
{
    const HasaStructInfo *globals = &world->head.schema->globals;
    uintptr_t offset = (uintptr_t)address - (uintptr_t)world->head.globals;
    if (offset < globals->size)
        return place_in_record(globals->shape, offset, (HasaEntity){0});
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->head.chunks[i];
        if (chunk->rows &&
            (uintptr_t)address - (uintptr_t)chunk->rows < (size_t)chunk->capacity * chunk->table->row_size)
            return place_in_chunk(world, chunk, address);
    }
    return (HasaFieldPlace){.field = NULL};
}

HasaResult hasa_fail_at(const HasaWorld *world, HasaResult result, HasaFieldPlace place, const char *call,
                        const char *problem)
{
    HasaWorld *reporter = (HasaWorld *)world;
    if (!place.field)
        return hasa_fail(reporter, result, "%s: a field %s", call, problem);
    HasaRow row = hasa_find_present(world, place.entity);
    if (!row.chunk)
        return hasa_fail(reporter, result, "%s: field '%s' of %s %s", call, place.field->name, place.shape->name,
                         problem);
    return hasa_fail(reporter, result, "%s: field '%s' of %s, in %s 0x%" PRIx64 ", %s", call, place.field->name,
                     place.shape->name, row.chunk->table->info->name, place.entity.bits, problem);
}

/* Containers that were assigned */

static HasaResult fail_assigned_at(const HasaWorld *world, HasaFieldPlace place, const char *call)
{
    return hasa_fail_at(world, HASA_BAD_CALL, place, call,
                        place.field->buffer
                            ? "was written by a C assignment, which does not copy a buffer or map; use its _assign"
                            : "was written by a C assignment, which does not copy a text; use hasa_text_set");
}

HasaResult hasa_fail_assigned(const HasaWorld *world, const void *container, const char *call)
{
    HasaFieldPlace place = hasa_find_place(world, container);
    if (place.field && hasa_is_container(place.field))
        return fail_assigned_at(world, place, call);
    return hasa_fail((HasaWorld *)world, HASA_BAD_CALL,
                     "%s: that is not a field in this world. A def or a struct on the stack owns nothing: give it "
                     "hasa_text(\"...\"), or set its items and count",
                     call);
}

HasaResult hasa_check_record(const HasaWorld *world, HasaEntity entity, const HasaShape *shape, const void *record,
                             const char *call)
{
    if (!shape || !(shape->holds & HASA_HOLDS_OWNED))
        return HASA_OK;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);)
        if (!hasa_is_intact(world, it.address))
            return fail_assigned_at(world, (HasaFieldPlace){it.field, shape, entity}, call);
    return HASA_OK;
}

static HasaResult check_row_containers(const HasaWorld *world, HasaRow row, const char *call)
{
    const HasaStructInfo *common = &world->head.schema->common;
    HasaEntity entity = hasa_row_entity(world, row);
    HasaResult result = hasa_check_record(world, entity, common->shape, hasa_row_common(row, common->size), call);
    for (size_t part = 0; result == HASA_OK && part < row.chunk->table->part_count; part++)
        result = hasa_check_record(world, entity, hasa_component_info(world, hasa_component_of(row, part))->shape,
                                   hasa_cell(row, part), call);
    return result;
}

HasaResult hasa_check_containers(const HasaWorld *world, const char *call)
{
    const HasaSchema *schema = world->head.schema;
    HasaResult result = hasa_check_record(world, (HasaEntity){0}, schema->globals.shape, world->head.globals, call);
    for (size_t type = 1; world->containers && type < schema->type_count; type++) {
        const HasaTable *table = world->tables[type];
        for (HasaRow row = {NULL, 0};
             result == HASA_OK && table && table->has_containers && hasa_next_in_table(table, &row);)
            result = check_row_containers(world, row, call);
    }
    return result;
}
