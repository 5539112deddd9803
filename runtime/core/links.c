#include "core/links.h"

#include "core/layout.h"

typedef struct Target {
    uint32_t part;       /* HASA_NOT_FOUND for none */
    const char *problem; /* NULL if the link is satisfied */
} Target;

static const HasaWire *find_wire(const HasaWire *wire, const char *link)
{
    for (; wire && wire->link; wire++)
        if (strcmp(wire->link, link) == 0)
            return wire;
    return NULL;
}

/* The part that the schema names, else a fitting part with the link's name, else the only one that fits. */
static Target choose_target(const HasaSchema *schema, const HasaTable *table, uint32_t from, const HasaLinkInfo *link)
{
    const HasaWire *wire = find_wire(table->info->parts[from].wires, link->name);
    const HasaGroup *fitting = hasa_table_group(table, link->target);
    uint32_t only = HASA_NOT_FOUND, count = 0;
    for (size_t i = 0; i < fitting->count; i++) {
        uint32_t part = fitting->parts[i];
        HasaPart name = table->info->parts[part].name;
        if (part == from)
            continue;
        if (wire ? wire->target == name : strcmp(schema->parts.items[name], link->name) == 0)
            return (Target){part, NULL};
        only = part;
        count++;
    }
    if (wire)
        return (Target){HASA_NOT_FOUND, wire->target ? "the part that the slot names for it does not fit" : NULL};
    if (count > 1)
        return (Target){HASA_NOT_FOUND, "more than one part could fit"};
    return (Target){only, NULL};
}

static bool is_active_with(const HasaPartInfo *target, const HasaPartInfo *part)
{
    bool any_holds =
        !target->when_any || target->when_any & part->when || (part->when_any && !(part->when_any & ~target->when_any));
    return target < part && !(target->inactive_in & ~part->inactive_in) && !(target->when & ~part->when) &&
           !(target->unless & ~part->unless) && any_holds;
}

static const char *link_problem(const HasaSchema *schema, const HasaTable *table, uint32_t from,
                                const HasaLinkInfo *link)
{
    Target target = choose_target(schema, table, from, link);
    if (target.problem)
        return target.problem;
    if (target.part == HASA_NOT_FOUND)
        return link->optional ? NULL : "no part fits";
    if (!link->optional && table->info->parts[target.part].slot)
        return "it is required, and the part that fits is a slot";
    if (link->active && !is_active_with(&table->info->parts[target.part], &table->info->parts[from]))
        return "its target is not active before the slot, and whenever the slot is";
    return NULL;
}

void hasa_plan_joins(const HasaSchema *schema, HasaTable *table)
{
    for (uint32_t part = 0; part < table->part_count; part++) {
        const HasaComponentInfo *component = &schema->components[table->info->parts[part].component];
        for (size_t i = 0; !table->info->parts[part].slot && i < component->link_count; i++) {
            Target target = choose_target(schema, table, part, &component->links[i]);
            table->joins[table->join_count++] = (HasaJoin){&component->links[i], (uint8_t)part, (uint8_t)target.part};
        }
    }
}

/* The first of the component's `sets_states` that the type lacks, or 0. */
static HasaState missing_state(const HasaTypeInfo *type, const HasaComponentInfo *component)
{
    for (size_t i = 0; i < component->state_count; i++)
        if (hasa_position(type->states, type->state_count, component->sets_states[i]) == HASA_NOT_FOUND)
            return component->sets_states[i];
    return 0;
}

static const HasaLinkInfo *broken_link(const HasaSchema *schema, const HasaTable *table, uint32_t slot,
                                       const HasaComponentInfo *component)
{
    for (size_t i = 0; i < component->link_count; i++)
        if (link_problem(schema, table, slot, &component->links[i]))
            return &component->links[i];
    return NULL;
}

bool hasa_meets_needs(const HasaWorld *world, const HasaTable *table, uint32_t slot, HasaTrait component)
{
    const HasaComponentInfo *info = hasa_component_info(world, component);
    return !missing_state(table->info, info) && !broken_link(world->head.schema, table, slot, info);
}

HasaResult hasa_check_needs(HasaWorld *world, const HasaTable *table, uint32_t slot, HasaTrait component,
                            const char *call)
{
    const HasaComponentInfo *info = hasa_component_info(world, component);
    const char *slot_name = hasa_part_name(world, table->info->parts[slot].name);
    HasaState state = missing_state(table->info, info);
    if (state)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: %s cannot go in '%s': it sets the state '%s', which %s lacks",
                         call, info->name, slot_name, hasa_state_name(world, state), table->info->name);
    const HasaLinkInfo *link = broken_link(world->head.schema, table, slot, info);
    if (link)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: %s cannot go in '%s' of %s: for its link '%s', %s", call,
                         info->name, slot_name, table->info->name, link->name,
                         link_problem(world->head.schema, table, slot, link));
    return HASA_OK;
}

static void point(const HasaSchema *schema, HasaRow row, HasaJoin join)
{
    bool fits =
        join.target != HASA_NOT_FOUND && hasa_has_trait(schema, hasa_component_of(row, join.target), join.link->target);
    void *address = fits ? hasa_cell(row, join.target) : NULL;
    memcpy((unsigned char *)hasa_cell(row, join.part) + join.link->offset, &address, sizeof address);
}

void hasa_wire(const HasaWorld *world, HasaRow row)
{
    const HasaSchema *schema = world->head.schema;
    const HasaTable *table = row.chunk->table;
    for (size_t i = 0; i < table->join_count; i++)
        point(schema, row, table->joins[i]);
    for (uint8_t slot = 0; slot < table->part_count; slot++) {
        const HasaComponentInfo *component = &schema->components[hasa_component_of(row, slot)];
        for (size_t link = 0; table->info->parts[slot].slot && link < component->link_count; link++) {
            Target target = choose_target(schema, table, slot, &component->links[link]);
            point(schema, row, (HasaJoin){&component->links[link], slot, (uint8_t)target.part});
        }
    }
}
