#include "core/layout.h"

#include "core/links.h"
#include "core/rows.h"

/* What a part needs, over every component that it can hold. */
typedef struct Needs {
    uint32_t size;
    uint32_t align;
    bool create, activate, deactivate, destroy, restore;
    bool links;
    bool checks; /* a plug must look at its states, or copy its containers */
} Needs;

/* How many parts can be one trait. */
typedef struct Tally {
    uint8_t count;
    uint8_t last; /* the latest of them, plus one */
} Tally;

typedef struct Planner {
    const HasaSchema *schema;
    const HasaTypeInfo *info;
    Needs needs[HASA_MAX_PARTS];
    Tally *tallies; /* by trait */
    size_t group_count;
    size_t membership_count;
    size_t join_count;
    HasaTable *table;
    uint8_t *memberships; /* the space for the groups' lists that is not given out yet */
} Planner;

typedef void (*TraitVisitor)(Planner *planner, uint8_t part, HasaTrait trait);

static void note_needs(Needs *needs, const HasaComponentInfo *component)
{
    if (component->size > needs->size)
        needs->size = component->size;
    if (component->align > needs->align)
        needs->align = component->align;
    needs->activate |= component->activate != NULL;
    needs->deactivate |= component->deactivate != NULL;
    needs->destroy |= component->destroy != NULL;
    needs->restore |= component->restore != NULL;
    needs->links |= component->link_count > 0;
    needs->checks |= component->state_count > 0 || (component->shape && component->shape->holds & HASA_HOLDS_OWNED);
}

static void visit_component(Planner *planner, uint8_t part, HasaTrait component, TraitVisitor visit)
{
    const HasaComponentInfo *components = planner->schema->components;
    note_needs(&planner->needs[part], &components[component]);
    for (size_t i = 0; i < components[component].interface_count; i++)
        visit(planner, part, components[component].interfaces[i]);
    for (; component; component = components[component].parent) {
        planner->needs[part].create |= components[component].create != NULL;
        visit(planner, part, component);
    }
}

/* Visits each trait that each part can have, some of them more than once. */
static void visit_traits(Planner *planner, TraitVisitor visit)
{
    for (uint8_t part = 0; part < planner->info->part_count; part++) {
        const HasaPartInfo *info = &planner->info->parts[part];
        if (!info->slot)
            visit_component(planner, part, info->component, visit);
        for (uint32_t component = 1; info->slot && component < planner->schema->component_count; component++)
            if (hasa_has_trait(planner->schema, (HasaTrait)component, info->slot))
                visit_component(planner, part, (HasaTrait)component, visit);
    }
}

static void count_membership(Planner *planner, uint8_t part, HasaTrait trait)
{
    Tally *tally = &planner->tallies[trait];
    if (tally->last == part + 1)
        return;
    tally->last = (uint8_t)(part + 1);
    planner->group_count += tally->count++ == 0;
    planner->membership_count++;
}

static bool can_swap(const Planner *planner, uint8_t part, HasaTrait trait)
{
    const Needs *needs = &planner->needs[part];
    HasaTrait accepted = planner->info->parts[part].slot;
    return accepted && trait < planner->schema->component_count && hasa_has_trait(planner->schema, trait, accepted) &&
           !(needs->create || needs->activate || needs->deactivate || needs->destroy || needs->checks) &&
           !planner->table->has_links;
}

static void add_membership(Planner *planner, uint8_t part, HasaTrait trait)
{
    HasaTable *table = planner->table;
    HasaFinder *finder = &table->finder[trait];
    if (!finder->group) {
        uint8_t first = (uint8_t)(part + 1);
        *finder = (HasaFinder){
            .fixed = planner->info->parts[part].slot ? 0 : first,
            .sole = planner->tallies[trait].count == 1 ? first : 0,
            .swaps = can_swap(planner, part, trait) ? first : 0,
            .group = (uint16_t)table->group_count++,
        };
        table->groups[finder->group] = (HasaGroup){.trait = trait, .parts = planner->memberships, .table = table};
        planner->memberships += planner->tallies[trait].count;
    }
    HasaGroup *group = &table->groups[finder->group];
    if (group->count == 0 || group->parts[group->count - 1] != part)
        planner->memberships[group->parts - planner->memberships + (ptrdiff_t)group->count++] = part;
}

/* Takes the next array from a table's allocation; or, while there is none, only measures. */
static void *carve(unsigned char *memory, size_t *used, size_t count, size_t size)
{
    size_t start = *used;
    *used += hasa_align_up(count * size, sizeof(uint64_t));
    return memory ? memory + start : NULL;
}

static void carve_table(Planner *planner, HasaTable *table, unsigned char *memory)
{
    size_t used = 0;
    carve(memory, &used, 1, sizeof(HasaTable));
    table->banks = carve(memory, &used, table->bank_count, sizeof(HasaBank));
    table->finder = carve(memory, &used, hasa_trait_count(planner->schema), sizeof(HasaFinder));
    table->groups = carve(memory, &used, planner->group_count + 1, sizeof(HasaGroup));
    table->arrays = carve(memory, &used, table->array_count, sizeof(HasaArray));
    table->copies = carve(memory, &used, table->part_count, sizeof(HasaCopy));
    table->joins = carve(memory, &used, planner->join_count, sizeof(HasaJoin));
    table->by_name = carve(memory, &used, table->name_mask + 1, 1);
    planner->memberships = carve(memory, &used, planner->membership_count, 1);
    table->size = used;
}

/* Gives its alignment. */
static uint32_t size_array(const Planner *planner, size_t array, uint32_t *size)
{
    const HasaTypeInfo *info = planner->info;
    size_t part = array - HASA_ARRAY_CELLS;
    switch (array) {
    case HASA_ARRAY_OWNERS:
        return *size = sizeof(uint32_t);
    case HASA_ARRAY_PART_MASKS:
        *size = (uint32_t)(hasa_is_small(info->lifecycle->plan) ? sizeof(uint16_t)
                                                                : planner->table->bank_count * 2 * sizeof(uint32_t));
        return hasa_is_small(info->lifecycle->plan) ? sizeof(uint16_t) : sizeof(uint32_t);
    case HASA_ARRAY_DISABLED:
        *size = (info->part_count + 7U) / 8;
        return 1;
    case HASA_ARRAY_GRANTS:
        *size = info->condition_count * (uint32_t)sizeof(uint16_t);
        return sizeof(uint16_t);
    case HASA_ARRAY_COMMON:
        *size = planner->schema->common.size;
        return planner->schema->common.align;
    default:
        if (part >= info->part_count) {
            *size = info->parts[part - info->part_count].slot ? sizeof(HasaTrait) : 0;
            return sizeof(HasaTrait);
        }
        uint32_t align = planner->needs[part].align ? planner->needs[part].align : 1;
        *size = (uint32_t)hasa_align_up(planner->needs[part].size, align);
        return align;
    }
}

/* The most strictly aligned come first, so that none needs padding. */
static void place_arrays(const Planner *planner)
{
    HasaTable *table = planner->table;
    for (size_t array = 0; array < table->array_count; array++) {
        uint32_t align = size_array(planner, array, &table->arrays[array].size);
        table->align = align > table->align ? align : table->align;
    }
    for (uint32_t align = table->align; align; align /= 2) {
        for (size_t array = 0; array < table->array_count; array++) {
            if (size_array(planner, array, &table->arrays[array].size) != align)
                continue;
            table->arrays[array].offset = table->row_size;
            table->row_size += table->arrays[array].size;
        }
    }
}

static void describe_part(const Planner *planner, uint8_t part)
{
    HasaTable *table = planner->table;
    const HasaPartInfo *info = &planner->info->parts[part];
    const Needs *needs = &planner->needs[part];
    HasaBank *bank = &table->banks[part / HASA_BANK_PARTS];
    uint32_t bit = UINT32_C(1) << part % HASA_BANK_PARTS;
    bank->on_create |= needs->create ? bit : 0;
    bank->on_activate |= needs->activate ? bit : 0;
    bank->on_deactivate |= needs->deactivate ? bit : 0;
    bank->on_destroy |= needs->destroy ? bit : 0;
    bank->slots |= info->slot ? bit : 0;
    bank->keep |= info->keep ? bit : 0;
    bank->stateful |= info->inactive_in ? bit : 0;
    bank->conditional |= info->when | info->when_any | info->unless ? bit : 0;
    for (size_t state = 0; state < planner->info->state_count; state++)
        bank->suits[state] |= info->inactive_in >> state & 1 ? 0 : bit;

    uint32_t at = info->name;
    while (table->by_name[at & table->name_mask] != HASA_NOT_FOUND)
        at++;
    table->by_name[at & table->name_mask] = part;

    table->has_create |= needs->create;
    table->has_exit_hooks |= needs->deactivate || needs->destroy;
    table->has_entry_hooks |= needs->create || needs->activate || needs->restore;
    table->has_links |= needs->links;
}

/* Reads what tuning and mods can change. */
static void take_type_info(HasaTable *table, const HasaTypeInfo *info)
{
    table->info = info;
    for (size_t bank = 0; bank < table->bank_count; bank++)
        table->banks[bank].blocked_at_birth = table->banks[bank].disabled_at_birth = 0;
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaPartInfo *about = &info->parts[part];
        HasaBank *bank = &table->banks[part / HASA_BANK_PARTS];
        uint32_t bit = UINT32_C(1) << part % HASA_BANK_PARTS;
        bank->disabled_at_birth |= about->disabled ? bit : 0;
        bank->blocked_at_birth |= about->disabled || !about->component || about->when || about->when_any ? bit : 0;
    }
}

static void plan_states(HasaTable *table)
{
    const HasaTypeInfo *info = table->info;
    table->state_guesses[0].state = 1; /* which is never looked for here, so that the state 0 is not found */
    for (uint8_t to = info->state_count; to--;) {
        uint64_t follows = 0;
        for (size_t from = 0; from < info->state_count; from++)
            follows |= (uint64_t)(from != to && (!info->transitions || info->transitions[from] >> to & 1)) << from;
        table->state_guesses[info->states[to] % HASA_STATE_GUESSES] = (HasaStateGuess){follows, info->states[to], to};
    }
}

typedef enum CopyKind { WORD_COPY, SHORT_COPY, OTHER_COPY } CopyKind;

/* Adds the copies of one kind at `end`, and gives the new end. */
static HasaCopy *plan_copies(const Planner *planner, HasaCopy *end, CopyKind kind)
{
    for (uint32_t part = 0; part < planner->info->part_count; part++) {
        const HasaPartInfo *info = &planner->info->parts[part];
        uint32_t size = planner->schema->components[info->component].size;
        if (info->def_offset && kind == (size == 4 && !info->slot ? WORD_COPY
                                         : size - 8 <= 8          ? SHORT_COPY
                                                                  : OTHER_COPY))
            *end++ = (HasaCopy){part, info->def_offset, size};
    }
    return end;
}

static void fill_table(Planner *planner)
{
    HasaTable *table = planner->table;
    const HasaTypeInfo *info = planner->info;
    memset(table->by_name, HASA_NOT_FOUND, table->name_mask + 1);
    place_arrays(planner);
    for (size_t part = 0; part < table->part_count; part++)
        describe_part(planner, (uint8_t)part);
    take_type_info(table, info);
    table->lifecycle = *info->lifecycle;
    table->banks->is_small = hasa_is_small(info->lifecycle->plan);
    table->has_containers = info->holds & HASA_HOLDS_OWNED;
    table->is_plain = !table->has_containers && !info->child_count;
    plan_states(table);
    table->word_copies_end = plan_copies(planner, table->copies, WORD_COPY);
    table->short_copies_end = plan_copies(planner, table->word_copies_end, SHORT_COPY);
    table->copies_end = plan_copies(planner, table->short_copies_end, OTHER_COPY);
    table->groups[table->group_count++].parts = table->by_name; /* of no parts */
    visit_traits(planner, add_membership);
    hasa_plan_joins(planner->schema, table);
}

static HasaTable *build_table(HasaWorld *world, Planner *planner, HasaType type)
{
    const HasaTypeInfo *info = planner->info;
    visit_traits(planner, count_membership);
    for (size_t part = 0; part < info->part_count; part++)
        planner->join_count += planner->schema->components[info->parts[part].component].link_count;

    HasaTable measured = {
        .type = type,
        .part_count = info->part_count,
        .bank_count = info->part_count ? (info->part_count + HASA_BANK_PARTS - 1U) / HASA_BANK_PARTS : 1,
        .array_count = HASA_ARRAY_CELLS + 2U * info->part_count,
    };
    while (measured.name_mask < 2U * info->part_count) /* so that the hash table is at most half full */
        measured.name_mask = measured.name_mask * 2 + 1;
    carve_table(planner, &measured, NULL);
    HasaTable *table = hasa_allocate_zeroed(world, measured.size);
    if (!table)
        return NULL;
    *table = measured;
    carve_table(planner, table, (unsigned char *)table);
    planner->table = table;
    fill_table(planner);
    return table;
}

static void enlist_group(HasaGroupList *list, HasaGroup *group)
{
    HasaType type = group->table->type;
    HasaGroup **place = list->last && list->last->table->type < type ? &list->last->next : &list->first;
    while (*place && (*place)->table->type < type)
        place = &(*place)->next;
    group->next = *place;
    *place = group;
    if (!group->next)
        list->last = group;
}

static void enlist_variant(HasaTable *base, HasaTable *variant)
{
    HasaTable **place = &base->next_variant;
    while (*place && (*place)->type < variant->type)
        place = &(*place)->next_variant;
    variant->next_variant = *place;
    *place = variant;
}

static HasaTable *make_table(HasaWorld *world, HasaType type)
{
    const HasaSchema *schema = world->head.schema;
    world->trait_count = hasa_trait_count(schema);
    if (!world->groups)
        world->groups = hasa_allocate_zeroed(world, world->trait_count * sizeof(HasaGroupList));
    Planner planner = {.schema = schema, .info = &schema->types[type]};
    planner.tallies = world->groups ? hasa_allocate_zeroed(world, world->trait_count * sizeof(Tally)) : NULL;
    if (!planner.tallies)
        return NULL;
    HasaTable *table = build_table(world, &planner, type);
    hasa_release(world, planner.tallies, world->trait_count * sizeof(Tally));
    for (size_t i = 1; table && i < table->group_count; i++)
        enlist_group(&world->groups[table->groups[i].trait], &table->groups[i]);
    return world->tables[type] = table;
}

HasaTable *hasa_table_of(HasaWorld *world, HasaType type)
{
    if (world->tables[type])
        return world->tables[type];
    HasaType base = world->head.schema->types[type].base;
    if (base && !hasa_table_of(world, base))
        return NULL;
    HasaTable *table = make_table(world, type);
    if (table && base)
        enlist_variant(world->tables[base], table);
    return table;
}

/* The first list is part of the world's own allocation. */
static void free_table_list(HasaWorld *world)
{
    if ((void *)world->tables != (void *)(world + 1))
        hasa_release(world, world->tables, world->table_capacity * sizeof(HasaTable *));
}

bool hasa_use_schema(HasaWorld *world, const HasaSchema *schema)
{
    if (schema->type_count > world->table_capacity) {
        HasaTable **tables = hasa_allocate_zeroed(world, schema->type_count * sizeof(HasaTable *));
        if (!tables)
            return false;
        memcpy(tables, world->tables, world->table_capacity * sizeof(HasaTable *));
        free_table_list(world);
        world->tables = tables;
        world->table_capacity = schema->type_count;
    }
    world->head.schema = schema;
    world->head.changes++;
    world->schema_changes++;
    for (size_t type = 1; type < schema->type_count; type++)
        if (world->tables[type])
            take_type_info(world->tables[type], &schema->types[type]);
    for (size_t i = 0; i < world->chunk_count; i++)
        hasa_point_columns(world, world->head.chunks[i]);
    return true;
}

void hasa_free_tables(HasaWorld *world)
{
    for (size_t type = 1; type < world->table_capacity; type++) {
        HasaTable *table = world->tables[type];
        if (!table)
            continue;
        hasa_release(world, table->chunks, table->chunk_capacity * sizeof(HasaChunk *));
        hasa_release(world, table, table->size);
    }
    hasa_release(world, world->groups, world->trait_count * sizeof(HasaGroupList));
    free_table_list(world);
}

HasaResult hasa_reserve_rows(HasaWorld *world, HasaType type, size_t count)
{
    HasaTable *table = hasa_table_of(world, type);
    if (!table)
        return HASA_NO_MEMORY;
    size_t awake_count = table->awake_count;
    HasaResult result = HASA_OK;
    while (result == HASA_OK && table->room < count)
        result = hasa_wake_chunk(world, table);
    while (result != HASA_OK && table->awake_count > awake_count)
        hasa_rest_chunk(world, table);
    return result;
}
