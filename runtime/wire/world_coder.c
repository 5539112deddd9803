/* In order: which add-ons the world has, how many indices, the globals, each type's entities, the free indices, the
 * add-ons' facts, and the pins. */
#include "wire/world_coder.h"

#include "builder/attributes.h"
#include "relations/family.h"
#include "rollback/section.h"
#include "scenes/scenes.h"
#include "wire/fact_coder.h"
#include "wire/pin_coder.h"
#include "wire/table_coder.h"

enum { INDEX_WEIGHT = 32 };

/* The indices up to the last that has ever been used. */
static size_t index_extent(const HasaWorld *world)
{
    size_t count = world ? world->head.entry_count : 0;
    while (count && world->head.entries[count - 1] == HASA_ENTRY_STALE)
        count--;
    return count > 1 ? count : 0;
}

/* The generation that an index's next entity will have. */
static uint64_t next_generation(HasaIndexEntry entry)
{
    return (uint64_t)hasa_generation(entry) + (!(entry & HASA_ENTRY_STALE) || entry == HASA_ENTRY_RETIRED);
}

static void code_free_indices(HasaWorldCoder *coding)
{
    HasaCoder *coder = coding->coder;
    bool has_any = coding->world->living + 1 < coding->index_count;
    for (size_t index = 1; has_any && index < coding->index_count && hasa_coding(coder);) {
        const HasaIndexEntry *entries = coding->world->head.entries;
        size_t count = 0;
        for (; index < coding->index_count && count < HASA_COLUMN_LENGTH; index++) {
            if (entries[index] & HASA_ENTRY_STALE) {
                coding->owners[count] = (uint32_t)index;
                coder->column[count++] =
                    next_generation(entries[index]) - next_generation(hasa_base_entry(coding->base, index));
            }
        }
        hasa_code_whole_column(coder, count);
        for (size_t i = 0; coding->builder && i < count && hasa_coding(coder); i++) {
            uint64_t generation = coder->column[i] + next_generation(hasa_base_entry(coding->base, coding->owners[i]));
            if (generation > HASA_LAST_GENERATION + 1)
                hasa_coder_fail_damaged(coder);
            else if (generation)
                hasa_check_building(
                    coding, hasa_builder_add_vacancy(coding->builder,
                                                     (HasaVacancy){coding->owners[i], 1, (uint32_t)generation}));
        }
    }
}

static void check_entity_attributes(const HasaWorldCoder *coding)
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

static void code_globals(HasaWorldCoder *coding)
{
    const HasaStructInfo *globals = &coding->world->head.schema->compiled->globals;
    HasaValueBatch *batch = hasa_begin_batch(&coding->values, globals->defaults);
    if (!batch)
        return;
    batch->values[0] = coding->world->head.globals;
    batch->expected[batch->count++] = coding->base ? coding->base->head.globals : globals->defaults;
    hasa_code_batch(&coding->values, batch, globals->shape);
}

/* Add-ons */

static bool has_facts(const HasaAddon *addon)
{
    return addon->section && addon->section->list;
}

/* The schema starts the others. */
static void start_sent_addons(const HasaWorldCoder *coding)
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

static void code_contents(HasaWorldCoder *coding)
{
    HasaCoder *coder = coding->coder;
    const HasaWorld *world = coding->world;
    coding->addons = hasa_code_number(coder, addons_to_send(world), 0);
    coding->index_count = hasa_code_extent(coder, index_extent(world), index_extent(coding->base), INDEX_WEIGHT);
    if (coding->builder && hasa_coding(coder)) {
        start_sent_addons(coding);
        if (coding->addons & ~addons_to_send(world))
            hasa_coder_fail_damaged(coder);
        hasa_check_building(coding, hasa_grow_indices(coding->builder->world, coding->index_count));
        if (hasa_coding(coder))
            hasa_add_entries(coding->builder->world, coding->index_count);
    }
    code_globals(coding);
    for (size_t type = 1; type < world->head.schema->type_count && hasa_coding(coder); type++)
        hasa_code_table(coding, (HasaType)type);
    code_free_indices(coding);
    if (coding->builder && hasa_coding(coder))
        check_entity_attributes(coding);
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (has_facts(state->addon) && coding->addons >> state->addon->slot & 1)
            hasa_check_building(coding, hasa_code_facts(&coding->values, state->addon, world, coding->base));
    hasa_code_pins(&coding->values, world, coding->base);
    hasa_end_columns(coder);
}

static void finish_building(const HasaWorldCoder *coding)
{
    HasaWorld *built = coding->builder->world;
    for (const HasaAddonState *state = built->first_addon; state && hasa_coding(coding->coder); state = state->next)
        if (state->addon->section && state->addon->section->finish)
            hasa_check_building(coding, state->addon->section->finish(built));
    if (hasa_coding(coding->coder))
        hasa_builder_finish(coding->builder);
}

static void code_world(HasaCoder *coder, const HasaWorld *world, HasaBuilder *builder, const HasaWorld *base)
{
    HasaWorldCoder *coding = hasa_coder_allocate(coder, sizeof *coding, sizeof(uint64_t));
    if (!coding)
        return;
    coding->coder = coder;
    coding->values = (HasaValueCoder){.coder = coder, .numbers_by_hash.def = coder->def, .walked.def = coder->def};
    coding->world = world;
    coding->builder = builder;
    coding->base = base;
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
