#include "wire/table_coder.h"

#include "core/layout.h"
#include "rollback/unset.h"

enum { ROW_WEIGHT = 32, SLOT_WEIGHT = 64, TABLE_WEIGHT = 2048 };

void hasa_check_building(const HasaWorldCoder *coding, HasaResult result)
{
    if (result == HASA_NO_MEMORY)
        hasa_coder_fail_memory(coding->coder);
    else if (result != HASA_OK)
        hasa_coder_fail(coding->coder, HASA_BAD_ARGUMENT, "%s",
                        *coding->builder->problem ? coding->builder->problem : "the world is larger than any can be");
}

size_t hasa_code_extent(HasaCoder *coder, size_t count, size_t in_base, uint64_t weight)
{
    uint64_t coded = hasa_code_number(coder, count, in_base);
    if (coded > HASA_INDEX_MASK + 1)
        hasa_coder_fail_damaged(coder);
    return hasa_add_weight(coder, coded > in_base ? coded - in_base : 0, weight) ? (size_t)coded : 0;
}

/* Rows */

typedef struct RowReader {
    const HasaTable *table; /* NULL if it has no entity */
    size_t extent;          /* the rows up to its last one */
    size_t ordinal;
} RowReader;

static RowReader start_reading_rows(const HasaWorld *world, HasaType type)
{
    const HasaTable *table = world && type < world->head.schema->type_count ? world->tables[type] : NULL;
    for (size_t ordinal = table && table->living ? table->awake_count : 0; ordinal--;) {
        const HasaChunk *chunk = table->chunks[ordinal];
        for (size_t run = hasa_word_count(chunk); run--;) {
            uint64_t listed = chunk->words[run * chunk->stride + HASA_WORD_LISTED];
            if (listed)
                return (RowReader){table, chunk->first + run * HASA_WORD_ROWS + hasa_highest_bit(listed) + 1, 0};
        }
    }
    return (RowReader){NULL, 0, 0};
}

/* Gives whether any of the rows is free and lies before the last entity. */
static bool read_owners(RowReader *reader, size_t first, size_t count, uint32_t *owners)
{
    bool has_holes = false;
    size_t end = first + count < reader->extent ? first + count : reader->extent;
    memset(owners, 0, count * sizeof *owners);
    for (size_t number = first; number < end;) {
        HasaChunk *chunk = reader->table->chunks[reader->ordinal];
        if (number >= (size_t)chunk->first + chunk->capacity) {
            reader->ordinal++;
            continue;
        }
        HasaRow row = {chunk, number - chunk->first};
        size_t run = HASA_WORD_ROWS - row.number % HASA_WORD_ROWS;
        run = run < chunk->capacity - row.number ? run : chunk->capacity - row.number;
        run = run < end - number ? run : end - number;
        memcpy(owners + number - first, chunk->owners + row.number, run * sizeof *owners);
        uint64_t holes = ~(hasa_words(row)[HASA_WORD_LISTED] >> row.number % HASA_WORD_ROWS);
        for (holes &= UINT64_MAX >> (HASA_WORD_ROWS - run); holes; holes &= holes - 1) {
            owners[number - first + hasa_lowest_bit(holes)] = 0;
            has_holes = true;
        }
        number += run;
    }
    return has_holes;
}

/* A row is expected to be taken if the base's is, or lies beyond the base's last. */
static void code_taken_rows(HasaWorldCoder *coding, RowReader *own, RowReader *base, size_t first, size_t span)
{
    HasaCoder *coder = coding->coder;
    uint32_t *owners = coding->owners, *base_owners = coding->base_owners;
    bool has_holes = read_owners(own, first, span, owners);
    has_holes |= read_owners(base, first, span, base_owners);
    if (coder->is_unpacking) {
        has_holes |= hasa_code_whole_column(coder, span);
    } else if (has_holes) {
        for (size_t i = 0; i < span; i++)
            coder->column[i] = (owners[i] != 0) != (base_owners[i] || first + i >= base->extent);
        hasa_code_column(coder, span);
    } else {
        hasa_skip_column(coder);
    }
    size_t count = has_holes ? 0 : span;
    HASA_UNROLLED
    for (size_t i = 0; i < count; i++)
        coding->numbers[i] = (uint32_t)(first + i);
    for (size_t i = 0; has_holes && i < span; i++) {
        bool is_taken = (coder->column[i] != 0) != (base_owners[i] || first + i >= base->extent);
        coding->numbers[count] = (uint32_t)(first + i);
        owners[count] = owners[i];
        base_owners[count] = base_owners[i];
        count += is_taken;
    }
    coding->count = count;
}

/* Handles */

/* An index is expected to be that of the base's row, or else of the row before. */
static void code_indices(HasaWorldCoder *coding, uint32_t *previous)
{
    HasaCoder *coder = coding->coder;
    uint32_t *owners = coding->owners, last = *previous;
    const uint32_t *base_owners = coding->base_owners;
    size_t count = coding->count;
    uint64_t *column = coder->column, largest = 0;
    if (coder->is_unpacking) {
        hasa_code_whole_column(coder, count);
        for (size_t i = 0; i < count; i++) {
            uint64_t index = column[i] + (base_owners[i] ? base_owners[i] : last);
            largest = index - 1 > largest ? index - 1 : largest;
            last = owners[i] = (uint32_t)index;
        }
        if (count && (largest >= coding->index_count || largest + 1 == coding->index_count))
            hasa_coder_fail_damaged(coder);
    } else {
        HASA_UNROLLED
        for (size_t i = 0; i < count; i++) {
            column[i] = (uint64_t)owners[i] - (base_owners[i] ? base_owners[i] : last);
            last = owners[i];
        }
        hasa_code_column(coder, count);
    }
    *previous = last;
}

/* Where the rows that follow each other from `start` on end, at `limit` at the latest. */
static size_t end_of_neighbours(const uint32_t *numbers, size_t start, size_t limit)
{
    size_t end = numbers[limit - 1] - numbers[start] == limit - 1 - start ? limit : start + 1;
    while (end < limit && numbers[end] == numbers[end - 1] + 1)
        end++;
    return end;
}

static void place_entities(HasaWorldCoder *coding, HasaType type)
{
    const uint32_t *numbers = coding->numbers;
    for (size_t start = 0, end; start < coding->count && hasa_coding(coding->coder); start = end) {
        end = end_of_neighbours(numbers, start, coding->count);
        hasa_check_building(coding, hasa_builder_place_run(coding->builder, type, coding->handles + start,
                                                           numbers[start], end - start));
    }
}

/* A generation is expected to be that of the base's entity with that index, or of its next one. Unpacking then places
 * the entities. */
static void code_generations(HasaWorldCoder *coding, HasaType type)
{
    HasaCoder *coder = coding->coder;
    const HasaWorld *base = coding->base;
    const HasaIndexEntry *entries = coding->world->head.entries;
    const uint32_t *owners = coding->owners;
    size_t count = coding->count;
    uint64_t *column = coder->column, bits = 0;
    if (coder->is_unpacking) {
        hasa_code_whole_column(coder, count);
        for (size_t i = 0; i < count; i++) {
            uint64_t generation = column[i] + hasa_generation(hasa_base_entry(base, owners[i]));
            coding->handles[i].bits = generation << HASA_INDEX_BITS | owners[i];
            bits |= generation;
        }
        if (bits > HASA_LAST_GENERATION)
            hasa_coder_fail_damaged(coder);
        place_entities(coding, type);
        return;
    }
    HASA_UNROLLED
    for (size_t i = 0; i < count; i++)
        bits |= column[i] = hasa_generation(entries[owners[i]]);
    for (size_t i = 0; base && i < count; i++)
        bits |= column[i] -= hasa_generation(hasa_base_entry(base, owners[i]));
    if (bits)
        hasa_code_column(coder, count);
    else if (count)
        hasa_skip_column(coder);
}

/* The base's row for the entity that has this index. */
static HasaRow find_match(const HasaWorldCoder *coding, HasaType type, uint32_t index)
{
    HasaRow match = hasa_find_living(coding->base, hasa_entity_at(coding->world, index));
    return match.chunk && match.chunk->table->type == type ? match : (HasaRow){NULL, 0};
}

static void find_runs(HasaWorldCoder *coding, HasaType type)
{
    coding->run_count = 0;
    coding->has_matches = false;
    for (uint32_t start = 0, end = 0; start < coding->count; start = end) {
        HasaRow row = hasa_row_of_index(coding->world, coding->owners[start]), match = {NULL, 0};
        size_t limit = start + row.chunk->capacity - row.number;
        end = (uint32_t)end_of_neighbours(coding->numbers, start, limit < coding->count ? limit : coding->count);
        for (uint32_t i = start; coding->base && i < end; i++) {
            HasaRow next = find_match(coding, type, coding->owners[i]);
            if (i == start) {
                match = next;
            } else if (next.chunk != match.chunk || (next.chunk && next.number != match.number + i - start)) {
                end = i;
            }
        }
        coding->runs[coding->run_count++] = (HasaRowRun){row, match, start, end - start};
        coding->has_matches |= match.chunk != NULL;
    }
}

/* Attributes */

/* Another entity is sent by its distance, which is often small. */
static const uint64_t distance_bias = UINT64_C(1) << 32;

HASA_ALWAYS_INLINE void read_attribute_in(const HasaWorld *world, HasaAttribute attribute, HasaPlace place, HasaRow row,
                                          size_t count, uint64_t *restrict values)
{
    attribute.place = place;
    bool is_distance = place == HASA_IN_RECORD && attribute.meaning == HASA_MEANS_ENTITY;
    for (size_t i = 0; i < count; i++, row.number++) {
        uint32_t value = hasa_attribute(world, &attribute, row);
        values[i] = is_distance && value ? distance_bias + value - hasa_owner(row) : value;
    }
}

/* For the batch's entities, or for their matches. False if it knows that all are 0. */
static bool read_attributes(const HasaWorldCoder *coding, const HasaAttribute *attribute, bool of_base,
                            uint64_t *values)
{
    const HasaWorld *world = of_base ? coding->base : coding->world;
    bool has_any = false;
    if (attribute->place == HASA_IN_RECORD && !world->head.addons[attribute->where])
        return false;
    for (const HasaRowRun *run = coding->runs; run < coding->runs + coding->run_count; run++) {
        HasaRow row = of_base ? run->match : run->row;
        if (!row.chunk || hasa_is_attribute_unset(attribute, row, run->count))
            continue;
        if (!has_any)
            memset(values, 0, coding->count * sizeof *values);
        has_any = true;
        if (attribute->place == HASA_IN_ENTRY)
            read_attribute_in(world, *attribute, HASA_IN_ENTRY, row, run->count, values + run->start);
        else if (attribute->place == HASA_IN_ARRAY)
            read_attribute_in(world, *attribute, HASA_IN_ARRAY, row, run->count, values + run->start);
        else if (attribute->place == HASA_IN_RECORD)
            read_attribute_in(world, *attribute, HASA_IN_RECORD, row, run->count, values + run->start);
        else
            read_attribute_in(world, *attribute, attribute->place, row, run->count, values + run->start);
    }
    return has_any;
}

static void pack_attribute(HasaWorldCoder *coding, const HasaAttribute *attribute)
{
    HasaCoder *coder = coding->coder;
    bool has_any = read_attributes(coding, attribute, false, coder->column);
    if (coding->has_matches && read_attributes(coding, attribute, true, coding->attributes)) {
        for (size_t i = 0; i < coding->count; i++)
            coder->column[i] = (has_any ? coder->column[i] : 0) - coding->attributes[i];
        has_any = true;
    }
    if (has_any)
        hasa_code_column(coder, coding->count);
    else
        hasa_skip_column(coder);
}

static void unpack_attribute(HasaWorldCoder *coding, const HasaAttribute *attribute)
{
    HasaCoder *coder = coding->coder;
    uint64_t *wanted = coder->column, *present = coding->attributes;
    size_t count = coding->count;
    hasa_code_whole_column(coder, count);
    if (coding->has_matches && read_attributes(coding, attribute, true, coding->attributes))
        for (size_t i = 0; i < count; i++)
            wanted[i] += coding->attributes[i];
    if (!read_attributes(coding, attribute, false, present))
        memset(present, 0, count * sizeof *present);
    for (size_t i = memcmp(wanted, present, count * sizeof *present) ? 0 : count; i < count; i++) {
        if (wanted[i] == present[i] || !hasa_coding(coder))
            continue;
        bool is_distance = attribute->meaning == HASA_MEANS_ENTITY && wanted[i];
        uint64_t value = is_distance ? wanted[i] - distance_bias + coding->owners[i] : wanted[i];
        hasa_check_building(coding, hasa_put_attribute(coding->builder->world, attribute,
                                                       hasa_row_of_index(coding->world, coding->owners[i]), value,
                                                       coding->builder->call));
    }
}

static void code_attributes(HasaWorldCoder *coding, HasaType type)
{
    for (HasaAttributeIter it = {.world = coding->world, .table = coding->world->tables[type]};
         hasa_coding(coding->coder) && hasa_attribute_next(&it);) {
        if (it.attribute.place == HASA_IN_RECORD && !(coding->addons >> it.attribute.where & 1))
            continue;
        if (coding->coder->is_unpacking)
            unpack_attribute(coding, &it.attribute);
        else
            pack_attribute(coding, &it.attribute);
    }
}

/* Fields */

/* Adds `count` rows of a run, from its `first` on. Without `is_matched` they are expected to have the defaults. */
static void add_cells(HasaValueBatch *batch, const HasaRowRun *run, size_t array, size_t first, size_t count,
                      bool is_matched)
{
    size_t size = run->row.chunk->table->arrays[array].size, expected_size = is_matched ? size : 0;
    unsigned char *cell = (unsigned char *)hasa_array_item(run->row, array) + first * size;
    const unsigned char *expected =
        is_matched ? (unsigned char *)hasa_array_item(run->match, array) + first * size : batch->defaults;
    unsigned char **values = batch->values + batch->count;
    const unsigned char **expectations = batch->expected + batch->count;
    batch->count += count;
    batch->expects_only_defaults &= !is_matched;
    HASA_UNROLLED
    for (size_t i = 0; i < count; i++, cell += size, expected += expected_size) {
        values[i] = cell;
        expectations[i] = expected;
    }
}

static HasaValueBatch *begin_cells(HasaWorldCoder *coding, const void *defaults)
{
    HasaValueBatch *batch = defaults ? hasa_begin_batch(&coding->values, defaults) : NULL;
    if (batch)
        batch->expects_only_defaults = true;
    return batch;
}

static void code_cells(HasaWorldCoder *coding, size_t array, const HasaShape *shape, const void *defaults)
{
    HasaValueBatch *batch = begin_cells(coding, defaults);
    if (!batch)
        return;
    for (const HasaRowRun *run = coding->runs; run < coding->runs + coding->run_count; run++)
        add_cells(batch, run, array, 0, run->count, run->match.chunk);
    hasa_code_batch(&coding->values, batch, shape);
}

/* NULL for a component without fields. */
static const void *part_defaults(const HasaSchema *compiled, const HasaTypeInfo *type, size_t part, HasaTrait component)
{
    const HasaPartInfo *declared = &type->parts[part];
    if (component == declared->component && declared->def_offset)
        return (const unsigned char *)type->defaults + declared->def_offset;
    return compiled->components[component].defaults;
}

static const HasaTrait *occupants_from(HasaRow row, size_t part)
{
    return row.chunk ? hasa_column(row.chunk, part)->occupants + row.number : NULL;
}

/* Codes the entities whose slot holds this component, and gives the next higher one that any holds, or 0. */
static HasaTrait code_occupant(HasaWorldCoder *coding, const HasaTypeInfo *type, size_t part, HasaTrait component)
{
    const HasaSchema *compiled = coding->world->head.schema->compiled;
    HasaValueBatch *batch = begin_cells(coding, part_defaults(compiled, type, part, component));
    HasaTrait next = 0;
    for (const HasaRowRun *run = coding->runs; run < coding->runs + coding->run_count; run++) {
        const HasaTrait *own = occupants_from(run->row, part), *matched = occupants_from(run->match, part);
        size_t size = run->count * sizeof *own;
        bool is_uniform = !memcmp(own, own + 1, size - sizeof *own) && (!matched || !memcmp(own, matched, size));
        for (size_t i = 0, step = is_uniform ? run->count : 1; i < run->count; i += step) {
            if (own[i] == component && batch)
                add_cells(batch, run, HASA_ARRAY_CELLS + part, i, step, matched && matched[i] == component);
            else if (own[i] > component && (!next || own[i] < next))
                next = own[i];
        }
    }
    if (batch)
        hasa_code_batch(&coding->values, batch, compiled->components[component].shape);
    return next;
}

static void code_row_fields(HasaWorldCoder *coding, const HasaTypeInfo *type)
{
    const HasaSchema *compiled = coding->world->head.schema->compiled;
    if (compiled->common.shape->own_field_count)
        code_cells(coding, HASA_ARRAY_COMMON, compiled->common.shape, type->defaults);
    for (size_t part = 0; part < type->part_count; part++) {
        HasaTrait component = type->parts[part].component;
        if (type->parts[part].slot)
            for (component = code_occupant(coding, type, part, 0); component && hasa_coding(coding->coder);)
                component = code_occupant(coding, type, part, component);
        else
            code_cells(coding, HASA_ARRAY_CELLS + part, compiled->components[component].shape,
                       part_defaults(compiled, type, part, component));
    }
}

/* Tables */

static uint64_t row_weight(const HasaSchema *schema, const HasaTypeInfo *type)
{
    uint64_t weight = ROW_WEIGHT + hasa_weight_of(schema->common.shape) + type->condition_count;
    for (size_t i = 0; i < type->part_count; i++)
        weight +=
            type->parts[i].slot ? SLOT_WEIGHT : hasa_weight_of(schema->components[type->parts[i].component].shape);
    return weight;
}

void hasa_code_table(HasaWorldCoder *coding, HasaType type)
{
    HasaCoder *coder = coding->coder;
    const HasaSchema *schema = coding->world->head.schema;
    const HasaTypeInfo *compiled = &schema->compiled->types[schema->types[type].base ? schema->types[type].base : type];
    RowReader own = start_reading_rows(coding->world, type), base = start_reading_rows(coding->base, type);
    size_t extent = hasa_code_extent(coder, own.extent, base.extent, 0);
    if (extent > base.extent)
        hasa_add_weight(coder, extent - base.extent, row_weight(schema->compiled, compiled));
    if (!extent || !hasa_add_weight(coder, !base.table, TABLE_WEIGHT))
        return;
    if (coder->is_unpacking)
        hasa_check_building(coding, hasa_reserve_rows(coding->builder->world, type, extent));
    uint32_t previous = 0;
    for (size_t first = 0; first < extent && hasa_coding(coder); first += HASA_COLUMN_LENGTH) {
        code_taken_rows(coding, &own, &base, first,
                        extent - first < HASA_COLUMN_LENGTH ? extent - first : HASA_COLUMN_LENGTH);
        code_indices(coding, &previous);
        code_generations(coding, type);
        if (!coding->count || !hasa_coding(coder))
            continue;
        find_runs(coding, type);
        code_attributes(coding, type);
        if (hasa_coding(coder))
            code_row_fields(coding, compiled);
    }
}
