/* In order: which add-ons the world has, how many indices, the globals; for each type its rows in batches, with their
 * handles, attributes and fields; the free indices; and the add-ons' facts. An entity is expected to be as the base has
 * the one with its handle and type. */
#include "wire/world_coder.h"

#include "builder/attributes.h"
#include "relations/family.h"
#include "rollback/section.h"
#include "scenes/scenes.h"
#include "wire/fact_coder.h"
#include "wire/value_coder.h"

enum { INDEX_WEIGHT = 32, ROW_WEIGHT = 32, SLOT_WEIGHT = 64, TABLE_WEIGHT = 2048 };

typedef struct WorldCoder {
    HasaCoder *coder;
    HasaValueCoder values;
    const HasaWorld *world; /* the one packed, or the builder's */
    HasaBuilder *builder;   /* NULL when packing */
    const HasaWorld *base;
    const HasaSchema *compiled;
    uint64_t addons; /* a bit for each slot whose attributes and facts are sent */
    uint64_t index_count;

    /* The batch at hand. The first two go by row number, with 0 for a free row; the rest by entity. */
    uint32_t owners[HASA_COLUMN_LENGTH], base_owners[HASA_COLUMN_LENGTH];
    size_t count;
    bool has_matches;
    uint32_t numbers[HASA_COLUMN_LENGTH];
    uint32_t indices[HASA_COLUMN_LENGTH];
    HasaRow rows[HASA_COLUMN_LENGTH];
    HasaRow matches[HASA_COLUMN_LENGTH]; /* in the base, or no row */
    bool is_coded[HASA_COLUMN_LENGTH];
} WorldCoder;

static void check_building(const WorldCoder *coding, HasaResult result)
{
    if (result == HASA_NO_MEMORY)
        hasa_coder_fail_memory(coding->coder);
    else if (result != HASA_OK)
        hasa_coder_fail(coding->coder, HASA_BAD_ARGUMENT, "%s",
                        *coding->builder->problem ? coding->builder->problem : "the world is larger than any can be");
}

/* Codes how many there are of something, and adds the weight of those beyond the base's. */
static uint64_t code_extent(HasaCoder *coder, uint64_t count, uint64_t in_base, uint64_t weight)
{
    count = hasa_code_number(coder, count, in_base);
    if (count > HASA_INDEX_MASK + 1)
        hasa_coder_fail_damaged(coder);
    return hasa_add_weight(coder, count > in_base ? count - in_base : 0, weight) ? count : 0;
}

/* Handles */

static const HasaTable *table_in(const HasaWorld *world, size_t type)
{
    const HasaTable *table = world && type < world->head.schema->type_count ? world->tables[type] : NULL;
    return table && table->living ? table : NULL;
}

/* The rows up to the last entity. */
static size_t row_extent(const HasaTable *table)
{
    for (size_t ordinal = table ? table->awake_count : 0; ordinal--;) {
        const HasaChunk *chunk = table->chunks[ordinal];
        for (size_t run = hasa_word_count(chunk); run--;) {
            uint64_t listed = chunk->words[run * chunk->stride + HASA_WORD_LISTED];
            if (listed)
                return chunk->first + run * HASA_WORD_ROWS + hasa_highest_bit(listed) + 1;
        }
    }
    return 0;
}

/* The indices up to the last that has ever been used. */
static size_t index_extent(const HasaWorld *world)
{
    size_t count = world ? world->head.entry_count : 0;
    while (count && world->head.entries[count - 1] == HASA_ENTRY_STALE)
        count--;
    return count > 1 ? count : 0;
}

typedef struct RowReader {
    const HasaTable *table; /* may be NULL */
    size_t extent;
    size_t ordinal;
} RowReader;

static void read_owners(RowReader *reader, size_t first, size_t count, uint32_t *owners)
{
    memset(owners, 0, count * sizeof *owners);
    size_t end = first + count < reader->extent ? first + count : reader->extent;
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
        uint64_t all = UINT64_MAX >> (HASA_WORD_ROWS - run);
        memcpy(owners + number - first, chunk->owners + row.number, run * sizeof *owners);
        for (uint64_t free = ~(hasa_words(row)[HASA_WORD_LISTED] >> row.number % HASA_WORD_ROWS) & all; free;
             free &= free - 1)
            owners[number - first + hasa_lowest_bit(free)] = 0;
        number += run;
    }
}

/* A row is expected to be taken if the base's is, or lies beyond the base's last. */
static void code_taken_rows(WorldCoder *coding, size_t first, size_t span, size_t base_extent)
{
    HasaCoder *coder = coding->coder;
    for (size_t i = 0; !coder->is_unpacking && i < span; i++)
        coder->column[i] = (coding->owners[i] != 0) != (coding->base_owners[i] || first + i >= base_extent);
    hasa_code_whole_column(coder, span);
    size_t count = 0;
    for (size_t i = 0; i < span; i++) {
        coding->numbers[count] = (uint32_t)i;
        count += (coder->column[i] != 0) != (coding->base_owners[i] || first + i >= base_extent);
    }
    coding->count = count;
}

/* An index is expected to be that of the base's row, or else of the row before. */
static void code_indices(WorldCoder *coding, uint32_t *previous)
{
    HasaCoder *coder = coding->coder;
    uint32_t last = *previous;
    for (size_t i = 0; !coder->is_unpacking && i < coding->count; i++) {
        uint32_t in_base = coding->base_owners[coding->numbers[i]];
        coding->indices[i] = coding->owners[coding->numbers[i]];
        coder->column[i] = (uint64_t)coding->indices[i] - (in_base ? in_base : last);
        last = coding->indices[i];
    }
    hasa_code_whole_column(coder, coding->count);
    for (size_t i = 0; coder->is_unpacking && i < coding->count; i++) {
        uint32_t in_base = coding->base_owners[coding->numbers[i]];
        uint64_t index = coder->column[i] + (in_base ? in_base : last);
        if (index >= coding->index_count)
            hasa_coder_fail_damaged(coder);
        last = coding->indices[i] = (uint32_t)index;
    }
    *previous = last;
}

static HasaIndexEntry base_entry(const WorldCoder *coding, size_t index)
{
    const HasaWorld *base = coding->base;
    return base && index < base->head.entry_count ? base->head.entries[index] : HASA_ENTRY_STALE;
}

/* Codes the generations, and finds or makes each entity's row. */
static void code_generations(WorldCoder *coding, HasaType type, size_t first)
{
    HasaCoder *coder = coding->coder;
    for (size_t i = 0; !coder->is_unpacking && i < coding->count; i++) {
        HasaIndexEntry entry = coding->world->head.entries[coding->indices[i]];
        coding->rows[i] = hasa_row_at(coding->world, entry);
        coder->column[i] = (uint64_t)hasa_generation(entry) - hasa_generation(base_entry(coding, coding->indices[i]));
    }
    hasa_code_whole_column(coder, coding->count);
    for (size_t i = 0; coder->is_unpacking && i < coding->count && hasa_coding(coder); i++) {
        uint64_t generation = coder->column[i] + hasa_generation(base_entry(coding, coding->indices[i]));
        HasaEntity entity = {generation << HASA_INDEX_BITS | coding->indices[i]};
        if (generation > HASA_LAST_GENERATION || !coding->indices[i])
            hasa_coder_fail_damaged(coder);
        else
            check_building(coding, hasa_builder_place(coding->builder, type, entity,
                                                      (uint32_t)first + coding->numbers[i], &coding->rows[i]));
    }
    coding->has_matches = false;
    for (size_t i = 0; coding->base && i < coding->count && hasa_coding(coder); i++) {
        HasaIndexEntry entry = base_entry(coding, coding->indices[i]);
        HasaRow match =
            coder->column[i] || entry & HASA_ENTRY_STALE ? (HasaRow){NULL, 0} : hasa_row_at(coding->base, entry);
        coding->matches[i] = match.chunk && match.chunk->table->type == type ? match : (HasaRow){NULL, 0};
        coding->has_matches |= coding->matches[i].chunk != NULL;
    }
}

/* The generation that an index's next entity will have. */
static uint64_t next_generation(HasaIndexEntry entry)
{
    return (uint64_t)hasa_generation(entry) + (!(entry & HASA_ENTRY_STALE) || entry == HASA_ENTRY_RETIRED);
}

static void code_free_indices(WorldCoder *coding)
{
    HasaCoder *coder = coding->coder;
    for (size_t index = 1; index < coding->index_count && hasa_coding(coder);) {
        const HasaIndexEntry *entries = coding->world->head.entries;
        size_t count = 0;
        for (; index < coding->index_count && count < HASA_COLUMN_LENGTH; index++) {
            if (entries[index] & HASA_ENTRY_STALE) {
                coding->indices[count] = (uint32_t)index;
                coder->column[count++] = next_generation(entries[index]) - next_generation(base_entry(coding, index));
            }
        }
        hasa_code_whole_column(coder, count);
        for (size_t i = 0; coder->is_unpacking && i < count && hasa_coding(coder); i++) {
            uint64_t generation = coder->column[i] + next_generation(base_entry(coding, coding->indices[i]));
            if (generation > HASA_LAST_GENERATION + 1)
                hasa_coder_fail_damaged(coder);
            else if (generation)
                check_building(coding, hasa_builder_add_vacancy(coding->builder, (HasaVacancy){coding->indices[i], 1,
                                                                                               (uint32_t)generation}));
        }
    }
}

/* Attributes */

/* Another entity is sent by its distance, which is often small. */
static const uint64_t distance_bias = UINT64_C(1) << 32;

HASA_ALWAYS_INLINE uint64_t sent_attribute(const HasaWorld *world, const HasaAttribute *attribute, HasaRow row)
{
    uint32_t value = hasa_attribute(world, attribute, row);
    bool is_distance = attribute->place == HASA_IN_RECORD && attribute->meaning == HASA_MEANS_ENTITY;
    return is_distance && value ? distance_bias + value - hasa_owner(row) : value;
}

HASA_ALWAYS_INLINE void code_attribute_in(WorldCoder *coding, HasaAttribute attribute, HasaPlace place)
{
    HasaCoder *coder = coding->coder;
    uint64_t *column = coder->column, any = 0;
    size_t count = coding->count;
    attribute.place = place;
    bool is_in_base = coding->has_matches && (place != HASA_IN_RECORD || coding->base->head.addons[attribute.where]);
    if (coder->is_unpacking)
        hasa_code_whole_column(coder, count);
    for (size_t i = 0; !coder->is_unpacking && i < count; i++)
        any |= column[i] = sent_attribute(coding->world, &attribute, coding->rows[i]);
    for (size_t i = 0; is_in_base && i < count; i++) {
        uint64_t expected = coding->matches[i].chunk ? sent_attribute(coding->base, &attribute, coding->matches[i]) : 0;
        any |= column[i] += coder->is_unpacking ? expected : 0 - expected;
    }
    if (!coder->is_unpacking) {
        if (any)
            hasa_code_column(coder, count);
        else
            hasa_skip_column(coder);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (column[i] == sent_attribute(coding->world, &attribute, coding->rows[i]) || !hasa_coding(coder))
            continue;
        HasaAttribute copy = attribute; /* so that the loop's own stays in registers */
        bool is_distance = attribute.meaning == HASA_MEANS_ENTITY && column[i];
        check_building(coding,
                       hasa_put_attribute(coding->builder->world, &copy, coding->rows[i],
                                          is_distance ? column[i] - distance_bias + coding->indices[i] : column[i],
                                          coding->builder->call));
    }
}

static void code_attributes(WorldCoder *coding, const HasaTable *table)
{
    for (HasaAttributeIter it = {.world = coding->world, .table = table};
         hasa_coding(coding->coder) && hasa_attribute_next(&it);) {
        if (it.attribute.place == HASA_IN_ENTRY)
            code_attribute_in(coding, it.attribute, HASA_IN_ENTRY);
        else if (it.attribute.place == HASA_IN_WORD)
            code_attribute_in(coding, it.attribute, HASA_IN_WORD);
        else if (it.attribute.place == HASA_IN_BITS)
            code_attribute_in(coding, it.attribute, HASA_IN_BITS);
        else if (it.attribute.place == HASA_IN_ARRAY)
            code_attribute_in(coding, it.attribute, HASA_IN_ARRAY);
        else if (coding->addons >> it.attribute.where & 1)
            code_attribute_in(coding, it.attribute, HASA_IN_RECORD);
    }
}

static void check_entity_attributes(const WorldCoder *coding)
{
    const HasaWorld *world = coding->world;
    for (HasaAttributeIter it = {.world = world}; hasa_attribute_next(&it);) {
        for (HasaRow row = {NULL, 0}; it.attribute.meaning == HASA_MEANS_ENTITY && hasa_next_row(world, &row);) {
            uint32_t index = hasa_attribute(world, &it.attribute, row);
            if (index && (index >= world->head.entry_count || !hasa_is_living(world, index))) {
                hasa_coder_fail(coding->coder, HASA_BAD_ARGUMENT, "the '%s' of a %s is not among the entities",
                                it.attribute.name, row.chunk->table->info->name);
                return;
            }
        }
    }
}

/* Fields */

static const HasaTypeInfo *compiled_type(const WorldCoder *coding, size_t type)
{
    HasaType base = coding->world->head.schema->types[type].base;
    return &coding->compiled->types[base ? base : type];
}

static void code_common_fields(WorldCoder *coding, const HasaTypeInfo *type)
{
    const HasaStructInfo *common = &coding->compiled->common;
    HasaValueBatch *batch = common->shape->own_field_count ? hasa_begin_batch(&coding->values, type->defaults) : NULL;
    if (!batch)
        return;
    for (size_t i = 0; i < coding->count; i++) {
        bool has_match = coding->has_matches && coding->matches[i].chunk;
        batch->values[i] = hasa_row_common(coding->rows[i], common->size);
        batch->expected[i] = has_match ? hasa_row_common(coding->matches[i], common->size) : batch->defaults;
    }
    batch->count = coding->count;
    batch->expects_only_defaults = !coding->has_matches;
    hasa_code_batch(&coding->values, batch, common->shape);
}

/* Codes the part in those entities, from `first` on, where it holds what the first one's does. */
HASA_ALWAYS_INLINE void code_component(WorldCoder *coding, const HasaTypeInfo *type, size_t part, size_t first,
                                       bool is_slot)
{
    HasaTrait component = hasa_component_of(coding->rows[first], part);
    const HasaComponentInfo *info = &coding->compiled->components[component];
    const HasaPartInfo *declared = &type->parts[part];
    bool is_in_def = component == declared->component && declared->def_offset;
    const void *defaults = is_in_def ? (const unsigned char *)type->defaults + declared->def_offset : info->defaults;
    HasaValueBatch *batch = hasa_begin_batch(&coding->values, defaults);
    size_t count = 0;
    for (size_t i = first; batch && (defaults || is_slot) && i < coding->count; i++) {
        if (is_slot && hasa_component_of(coding->rows[i], part) != component)
            continue;
        HasaRow match = coding->has_matches ? coding->matches[i] : (HasaRow){NULL, 0};
        bool has_match = match.chunk && (!is_slot || hasa_component_of(match, part) == component);
        if (is_slot)
            coding->is_coded[i] = true;
        batch->values[count] = hasa_cell(coding->rows[i], part);
        batch->expected[count++] = has_match ? hasa_cell(match, part) : defaults;
    }
    if (batch && defaults) {
        batch->count = count;
        batch->expects_only_defaults = !coding->has_matches;
        hasa_code_batch(&coding->values, batch, info->shape);
    }
}

static void code_parts(WorldCoder *coding, const HasaTypeInfo *type)
{
    for (size_t part = 0; part < type->part_count; part++) {
        if (!type->parts[part].slot) {
            code_component(coding, type, part, 0, false);
            continue;
        }
        memset(coding->is_coded, 0, coding->count * sizeof(bool));
        for (size_t first = 0; first < coding->count && hasa_coding(coding->coder); first++)
            if (!coding->is_coded[first])
                code_component(coding, type, part, first, true);
    }
}

static void code_globals(WorldCoder *coding)
{
    const HasaStructInfo *globals = &coding->compiled->globals;
    HasaValueBatch *batch = hasa_begin_batch(&coding->values, globals->defaults);
    if (!batch)
        return;
    batch->values[0] = coding->world->head.globals;
    batch->expected[batch->count++] = coding->base ? coding->base->head.globals : globals->defaults;
    hasa_code_batch(&coding->values, batch, globals->shape);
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

static void code_table(WorldCoder *coding, HasaType type)
{
    HasaCoder *coder = coding->coder;
    const HasaTypeInfo *info = compiled_type(coding, type);
    RowReader own = {.table = table_in(coding->world, type)}, base = {.table = table_in(coding->base, type)};
    own.extent = row_extent(own.table);
    base.extent = row_extent(base.table);
    size_t extent = (size_t)code_extent(coder, own.extent, base.extent, 0);
    if (extent > base.extent)
        hasa_add_weight(coder, extent - base.extent, row_weight(coding->compiled, info));
    if (!extent || !hasa_add_weight(coder, !base.table, TABLE_WEIGHT))
        return;
    if (coder->is_unpacking)
        check_building(coding, hasa_reserve_rows(coding->builder->world, type, extent));
    uint32_t previous = 0;
    for (size_t first = 0; first < extent && hasa_coding(coder); first += HASA_COLUMN_LENGTH) {
        size_t span = extent - first < HASA_COLUMN_LENGTH ? extent - first : HASA_COLUMN_LENGTH;
        read_owners(&own, first, span, coding->owners);
        read_owners(&base, first, span, coding->base_owners);
        code_taken_rows(coding, first, span, base.extent);
        code_indices(coding, &previous);
        code_generations(coding, type, first);
        if (!coding->count || !hasa_coding(coder))
            continue;
        code_attributes(coding, coding->world->tables[type]);
        code_common_fields(coding, info);
        code_parts(coding, info);
    }
}

/* Add-ons */

static bool has_facts(const HasaAddon *addon)
{
    return addon->section && addon->section->list;
}

/* The schema starts the others. */
static void start_sent_addons(const WorldCoder *coding)
{
    static const HasaAddon *const optional[] = {&hasa_scenes_addon, &hasa_family_addon};
    for (size_t i = 0; i < sizeof optional / sizeof(const HasaAddon *); i++)
        if (coding->addons >> optional[i]->slot & 1 && !hasa_start_addon(coding->builder->world, optional[i]))
            hasa_coder_fail_memory(coding->coder);
}

static uint64_t addons_to_send(const HasaWorld *world)
{
    uint64_t addons = 0;
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        addons |= (uint64_t)(state->addon->describe || has_facts(state->addon)) << state->addon->slot;
    return addons;
}

/* Worlds */

static void code_contents(WorldCoder *coding)
{
    HasaCoder *coder = coding->coder;
    const HasaWorld *world = coding->world;
    coding->addons = hasa_code_number(coder, addons_to_send(world), 0);
    coding->index_count = code_extent(coder, index_extent(world), index_extent(coding->base), INDEX_WEIGHT);
    if (coder->is_unpacking && hasa_coding(coder)) {
        start_sent_addons(coding);
        if (coding->addons & ~addons_to_send(world))
            hasa_coder_fail_damaged(coder);
        check_building(coding, hasa_grow_indices(coding->builder->world, (size_t)coding->index_count));
        if (hasa_coding(coder))
            hasa_add_entries(coding->builder->world, (size_t)coding->index_count);
    }
    code_globals(coding);
    for (size_t type = 1; type < world->head.schema->type_count && hasa_coding(coder); type++)
        code_table(coding, (HasaType)type);
    code_free_indices(coding);
    if (coder->is_unpacking && hasa_coding(coder))
        check_entity_attributes(coding);
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (has_facts(state->addon) && coding->addons >> state->addon->slot & 1)
            check_building(coding, hasa_code_facts(&coding->values, state->addon, world, coding->base));
    hasa_end_columns(coder);
}

static void finish_building(const WorldCoder *coding)
{
    HasaWorld *built = coding->builder->world;
    for (const HasaAddonState *state = built->first_addon; state && hasa_coding(coding->coder); state = state->next)
        if (state->addon->section && state->addon->section->finish)
            check_building(coding, state->addon->section->finish(built));
    if (hasa_coding(coding->coder))
        hasa_builder_finish(coding->builder);
}

static void code_world(HasaCoder *coder, const HasaWorld *world, HasaBuilder *builder, const HasaWorld *base)
{
    WorldCoder *coding = hasa_coder_allocate(coder, sizeof *coding, sizeof(uint64_t));
    if (!coding)
        return;
    coding->coder = coder;
    coding->values = (HasaValueCoder){.coder = coder, .numbers_by_hash.def = coder->def, .walked.def = coder->def};
    coding->world = world;
    coding->builder = builder;
    coding->base = base;
    coding->compiled = world->head.schema->compiled;
    code_contents(coding);
    if (builder)
        finish_building(coding);
    hasa_end_value_coder(&coding->values);
}

void hasa_pack_world(HasaCoder *coder, const HasaWorld *world, const HasaWorld *base)
{
    code_world(coder, world, NULL, base);
}

static HasaResult own_nothing(HasaWorld *world, const HasaShape *shape, void *record, const char *call)
{
    (void)world, (void)shape, (void)record, (void)call;
    return HASA_OK;
}

static void leave_record(HasaWorld *world, const HasaShape *shape, void *record)
{
    (void)world, (void)shape, (void)record;
}

void hasa_unpack_world(HasaCoder *coder, HasaBuilder *builder, const HasaWorld *base)
{
    static const HasaContainerOps as_in_a_def = {own_nothing, leave_record, leave_record, leave_record};
    if (builder->world->containers)
        builder->world->containers = &as_in_a_def;
    code_world(coder, builder->world, builder, base);
}
