#include "core/layout.h"

#include "core/links.h"

/* What a part needs, over every component that it can hold. */
typedef struct Needs {
    uint32_t size;
    uint32_t align;
    bool departs;
    bool destroys;
    bool hooks;
    bool links;
    bool sets_states;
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
    needs->departs |= component->deactivate || component->destroy;
    needs->hooks |= component->activate || needs->departs;
    needs->sets_states |= component->state_count > 0;
    needs->destroys |= component->destroy != NULL;
    needs->links |= component->link_count > 0;
}

static void visit_component(Planner *planner, uint8_t part, HasaTrait component, TraitVisitor visit)
{
    const HasaComponentInfo *components = planner->schema->components;
    note_needs(&planner->needs[part], &components[component]);
    for (size_t i = 0; i < components[component].interface_count; i++)
        visit(planner, part, components[component].interfaces[i]);
    for (; component; component = components[component].parent) {
        planner->needs[part].hooks |= components[component].create != NULL;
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
    HasaTrait accepted = planner->info->parts[part].slot;
    return accepted && trait < planner->schema->component_count && hasa_has_trait(planner->schema, trait, accepted) &&
           !planner->needs[part].hooks && !planner->needs[part].sets_states && !planner->table->has_links;
}

static void add_membership(Planner *planner, uint8_t part, HasaTrait trait)
{
    HasaTable *table = planner->table;
    HasaGroup **place = &table->finder[hasa_finder_place(table->finder, table->finder_mask, trait)];
    HasaGroup *group = *place;
    if (!group->trait) {
        group = *place = &table->groups[table->group_count++];
        *group = (HasaGroup){
            .trait = trait,
            .fixed = table->members[part].component ? trait : 0,
            .swaps = can_swap(planner, part, trait) ? trait : 0,
            .column = table->members[part].column,
            .parts = planner->memberships,
            .table = table,
        };
        planner->memberships += planner->tallies[trait].count;
    }
    if (group->count == 0 || group->parts[group->count - 1] != part)
        planner->memberships[group->parts - planner->memberships + (ptrdiff_t)group->count++] = part;
}

/* A power of two that leaves a hash table at most half full. */
static uint32_t hash_capacity(size_t count)
{
    uint32_t capacity = 1;
    while (capacity < 2 * count)
        capacity *= 2;
    return capacity;
}

/* Takes the next array from a table's allocation; or, while there is none, only measures. */
static void *carve(unsigned char *memory, size_t *used, size_t count, size_t size)
{
    size_t start = *used;
    *used += hasa_align_up(count * size, sizeof(uint64_t));
    return memory ? memory + start : NULL;
}

enum { PART_LIST_COUNT = 4 };

static void carve_table(Planner *planner, HasaTable *table, unsigned char *memory)
{
    size_t parts = planner->info->part_count, used = 0;
    carve(memory, &used, 1, sizeof(HasaTable));
    table->members = carve(memory, &used, parts, sizeof(HasaMember));
    table->finder_mask = hash_capacity(planner->group_count) - 1;
    table->finder = carve(memory, &used, table->finder_mask + 1, sizeof(HasaGroup *));
    table->groups = carve(memory, &used, planner->group_count + 1, sizeof(HasaGroup));

    table->copies = carve(memory, &used, parts, sizeof(HasaCopy));
    table->joins = carve(memory, &used, planner->join_count, sizeof(HasaJoin));
    table->name_mask = hash_capacity(parts) - 1;
    table->by_name = carve(memory, &used, table->name_mask + 1, 1);
    planner->memberships = carve(memory, &used, planner->membership_count + PART_LIST_COUNT * parts, 1);
    table->size = used;
}

static HasaColumn add_column(HasaTable *table, size_t size, uint32_t align)
{
    if (align > table->align)
        table->align = align;
    HasaColumn column = {(uint32_t)hasa_align_up(table->row_size, align), (uint32_t)hasa_align_up(size, align)};
    table->row_size = column.offset + column.size;
    return column;
}

/* Within one alignment the columns keep the parts' order; the strictest come first, to need no padding. */
static void place_columns(Planner *planner)
{
    HasaTable *table = planner->table;
    table->common = add_column(table, planner->schema->common.size, planner->schema->common.align);
    if (planner->info->condition_count) {
        size_t size = sizeof(HasaConditions) + planner->info->condition_count * sizeof(uint16_t);
        table->conditions = add_column(table, size, sizeof(uint64_t));
    }
    uint32_t strictest = 1;
    for (size_t part = 0; part < table->part_count; part++)
        if (planner->needs[part].align > strictest)
            strictest = planner->needs[part].align;
    for (uint32_t align = strictest; align; align /= 2)
        for (size_t part = 0; part < table->part_count; part++)
            if (planner->needs[part].align == align)
                table->members[part].column = add_column(table, planner->needs[part].size, align);
    for (size_t part = 0; part < table->part_count; part++)
        if (planner->info->parts[part].slot)
            table->members[part].occupants = add_column(table, sizeof(HasaTrait), sizeof(HasaTrait)).offset;
}

static void describe_part(Planner *planner, uint8_t part)
{
    HasaTable *table = planner->table;
    const HasaPartInfo *info = &planner->info->parts[part];
    const HasaComponentInfo *components = planner->schema->components;
    HasaMember *member = &table->members[part];
    member->component = info->slot ? 0 : info->component;
    member->name = info->name;
    member->inactive_in = info->inactive_in;
    member->tested = info->when | info->unless;
    member->when = info->when;

    uint32_t at = info->name;
    while (table->by_name[at & table->name_mask] != HASA_NOT_FOUND)
        at++;
    table->by_name[at & table->name_mask] = part;

    if (info->def_offset)
        table->copies[table->copy_count++] =
            (HasaCopy){member->column, info->def_offset, components[info->component].size};
    for (HasaTrait component = info->component; component; component = components[component].parent)
        table->has_create |= components[component].create != NULL;
    table->has_disabled |= info->disabled;
    table->has_destroy |= planner->needs[part].destroys;
    table->has_kept |= info->keep;
    table->has_links |= planner->needs[part].links;
}

static void list_parts(Planner *planner)
{
    HasaTable *table = planner->table;
    HasaPartList *lists[PART_LIST_COUNT] = {&table->all, &table->switched, &table->slots, &table->departing};
    for (size_t i = 0; i < PART_LIST_COUNT; i++) {
        lists[i]->items = planner->memberships;
        for (size_t part = 0; part < table->part_count; part++) {
            const HasaMember *member = &table->members[part];
            bool belongs[PART_LIST_COUNT] = {true, member->inactive_in || member->tested, !member->component,
                                             planner->needs[part].departs};
            if (belongs[i])
                planner->memberships[lists[i]->count++] = (uint8_t)part;
        }
        planner->memberships += lists[i]->count;
    }
}

static void plan_express(const Planner *planner)
{
    HasaTable *table = planner->table;
    const HasaTypeInfo *info = planner->info;
    table->lifecycle = info->lifecycle;
    for (size_t i = 0; i < table->slots.count; i++)
        if (planner->needs[table->slots.items[i]].hooks)
            table->lifecycle = NULL;
    table->has_plain_birth = table->lifecycle && !table->has_create && !table->has_disabled && !info->child_count;
    table->state_guesses[0].position = HASA_NOT_FOUND; /* for the state that is none */
    for (uint8_t position = info->state_count; position--;)
        table->state_guesses[info->states[position] % HASA_STATE_GUESSES] =
            (HasaStateGuess){info->states[position], position};
}

static void fill_table(Planner *planner)
{
    HasaTable *table = planner->table;
    memset(table->by_name, HASA_NOT_FOUND, table->name_mask + 1);
    place_columns(planner);
    for (size_t part = 0; part < table->part_count; part++)
        describe_part(planner, (uint8_t)part);
    list_parts(planner);
    plan_express(planner);

    HasaGroup *nothing = &table->groups[planner->group_count];
    nothing->parts = table->all.items;
    for (size_t at = 0; at <= table->finder_mask; at++)
        table->finder[at] = nothing;
    visit_traits(planner, add_membership);
    hasa_plan_joins(planner->schema, table);
}

static HasaTable *build_table(HasaWorld *world, Planner *planner, HasaType type)
{
    visit_traits(planner, count_membership);
    for (size_t part = 0; part < planner->info->part_count; part++)
        if (!planner->info->parts[part].slot)
            planner->join_count += planner->schema->components[planner->info->parts[part].component].link_count;

    HasaTable measured = {.info = planner->info, .part_count = planner->info->part_count, .type = type, .align = 1};
    carve_table(planner, &measured, NULL);
    HasaTable *table = hasa_allocate(world, measured.size);
    if (!table)
        return NULL;
    memset(table, 0, measured.size);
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

HasaTable *hasa_table_of(HasaWorld *world, HasaType type)
{
    if (world->tables[type])
        return world->tables[type];
    const HasaSchema *schema = world->head.schema;
    size_t traits = hasa_trait_count(schema);
    if (!world->groups) {
        world->groups = hasa_allocate(world, traits * sizeof(HasaGroupList));
        if (!world->groups)
            return NULL;
        memset(world->groups, 0, traits * sizeof(HasaGroupList));
    }
    Planner planner = {.schema = schema, .info = &schema->types[type]};
    planner.tallies = hasa_allocate(world, traits * sizeof(Tally));
    if (!planner.tallies)
        return NULL;
    memset(planner.tallies, 0, traits * sizeof(Tally));
    HasaTable *table = build_table(world, &planner, type);
    hasa_release(world, planner.tallies, traits * sizeof(Tally));
    for (size_t i = 0; table && i < table->group_count; i++)
        enlist_group(&world->groups[table->groups[i].trait], &table->groups[i]);
    return world->tables[type] = table;
}

void hasa_free_tables(HasaWorld *world)
{
    const HasaSchema *schema = world->head.schema;
    for (size_t type = 1; type < schema->type_count; type++) {
        HasaTable *table = world->tables[type];
        if (!table)
            continue;
        hasa_release(world, table->chunks, table->chunk_capacity * sizeof(HasaChunk *));
        hasa_release(world, table, table->size);
    }
    hasa_release(world, world->groups, hasa_trait_count(schema) * sizeof(HasaGroupList));
}
