#include "core/links.h"

#include "hasa_link_rule.h"

typedef struct LinkInTable {
    const HasaSchema *schema;
    const HasaTable *table;
    const HasaLinkInfo *link;
} LinkInTable;

static HasaLinkPart describe_for_link(const void *context, size_t position)
{
    const LinkInTable *about = context;
    const HasaPartInfo *part = &about->table->info->parts[position];
    const HasaGroup *fitting = hasa_table_group(about->table, about->link->target);
    bool fits = memchr(fitting->parts, (int)position, fitting->count) != NULL;
    return (HasaLinkPart){part->inactive_in,
                          part->when,
                          part->when_any,
                          part->unless,
                          part->slot != 0,
                          fits,
                          fits && strcmp(about->schema->parts.items[part->name], about->link->name) == 0};
}

static HasaLinkTarget find_link_target(const HasaSchema *schema, const HasaTable *table, size_t from,
                                       const HasaLinkInfo *link)
{
    const LinkInTable about = {schema, table, link};
    HasaLinkQuestion question = {describe_for_link,   &about,         table->part_count, from,
                                 HASA_LINK_AUTOMATIC, link->optional, link->active};
    for (const HasaWire *wire = table->info->parts[from].wires; wire && wire->link; wire++)
        if (strcmp(wire->link, link->name) == 0)
            question.named = (int16_t)(wire->target ? (int)hasa_part_position(table, wire->target) : HASA_LINK_NONE);
    return hasa_decide_link(&question);
}

static HasaJoin join_for(const HasaSchema *schema, const HasaTable *table, size_t part, const HasaLinkInfo *link)
{
    int16_t target = find_link_target(schema, table, part, link).part;
    return (HasaJoin){link->offset, link->target, (uint8_t)part, target < 0 ? HASA_NOT_FOUND : (uint8_t)target};
}

void hasa_plan_joins(const HasaSchema *schema, HasaTable *table)
{
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaComponentInfo *component = &schema->components[table->info->parts[part].component];
        for (size_t i = 0; i < component->link_count; i++)
            table->joins[table->join_count++] = join_for(schema, table, part, &component->links[i]);
    }
}

HasaResult hasa_check_needs(HasaWorld *world, const HasaTable *table, size_t slot, HasaTrait component,
                            const char *call)
{
    const HasaComponentInfo *info = hasa_component_info(world, component);
    for (size_t i = 0; i < info->state_count; i++) {
        if (hasa_state_in_table(table, info->sets_states[i]) != HASA_NOT_FOUND)
            continue;
        return !call ? HASA_BAD_ARGUMENT
                     : hasa_fail(world, HASA_BAD_ARGUMENT,
                                 "%s: %s cannot go in '%s': it sets the state '%s', which %s lacks", call, info->name,
                                 hasa_part_name(world, table->info->parts[slot].name),
                                 hasa_state_name(world, info->sets_states[i]), table->info->name);
    }
    for (size_t i = 0; i < info->link_count; i++) {
        HasaLinkFault fault = find_link_target(world->head.schema, table, slot, &info->links[i]).fault;
        if (fault == HASA_LINK_OK)
            continue;
        return !call ? HASA_BAD_ARGUMENT
                     : hasa_fail(world, HASA_BAD_ARGUMENT, "%s: %s cannot go in '%s' of %s: for its link '%s', %s",
                                 call, info->name, hasa_part_name(world, table->info->parts[slot].name),
                                 table->info->name, info->links[i].name, hasa_explain_link_fault(fault));
    }
    return HASA_OK;
}

HasaResult hasa_check_plug(HasaWorld *world, const HasaTable *table, size_t slot, HasaTrait component, const char *call)
{
    const HasaSchema *schema = world->head.schema;
    const HasaPartInfo *part = &table->info->parts[slot];
    if (!part->slot)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: part '%s' of %s is not a slot", call,
                         hasa_part_name(world, part->name), table->info->name);
    if (component && !hasa_has_trait(schema, component, part->slot))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: %s cannot go in '%s' of %s, which takes %s", call,
                         schema->components[component].name, hasa_part_name(world, part->name), table->info->name,
                         hasa_trait_name(schema, part->slot));
    return hasa_check_needs(world, table, slot, component, call);
}

static void point_link(const HasaSchema *schema, HasaRow row, HasaJoin join)
{
    bool fits =
        join.target != HASA_NOT_FOUND && (hasa_column(row.chunk, join.target)->component ||
                                          hasa_has_trait(schema, hasa_component_of(row, join.target), join.trait));
    void *address = fits ? hasa_cell(row, join.target) : NULL;
    memcpy((unsigned char *)hasa_cell(row, join.part) + join.offset, &address, sizeof address);
}

/* Only a slot that no longer holds the component that it starts with needs a search. */
void hasa_wire(const HasaWorld *world, HasaRow row)
{
    const HasaSchema *schema = world->head.schema;
    const HasaTable *table = row.chunk->table;
    const HasaPartInfo *parts = table->info->parts;
    for (const HasaJoin *join = table->joins, *end = join + table->join_count; join != end; join++)
        if (hasa_component_of(row, join->part) == parts[join->part].component)
            point_link(schema, row, *join);
    for (size_t bank = 0; bank < table->bank_count; bank++) {
        for (uint32_t slots = table->banks[bank].slots; slots; slots &= slots - 1) {
            size_t slot = bank * HASA_BANK_PARTS + hasa_lowest_bit(slots);
            HasaTrait occupant = hasa_component_of(row, slot);
            for (size_t i = 0; occupant != parts[slot].component && i < schema->components[occupant].link_count; i++)
                point_link(schema, row, join_for(schema, table, slot, &schema->components[occupant].links[i]));
        }
    }
}
