/* The schema's names. */
#include "core/world.h"

static const char *name_in(HasaNames names, uint16_t number)
{
    return number < names.count ? names.items[number] : NULL;
}

HasaType hasa_type_find(const HasaWorld *world, const char *name)
{
    const HasaSchema *schema = world->head.schema;
    for (uint32_t type = 1; name && type < schema->type_count; type++)
        if (strcmp(schema->types[type].name, name) == 0)
            return (HasaType)type;
    return 0;
}

const char *hasa_type_name(const HasaWorld *world, HasaType type)
{
    const HasaSchema *schema = world->head.schema;
    return type < schema->type_count ? schema->types[type].name : NULL;
}

const char *hasa_state_name(const HasaWorld *world, HasaState state)
{
    return name_in(world->head.schema->states, state);
}

const char *hasa_part_name(const HasaWorld *world, HasaPart part)
{
    return name_in(world->head.schema->parts, part);
}

const char *hasa_condition_name(const HasaWorld *world, HasaCondition condition)
{
    return name_in(world->head.schema->conditions, condition);
}

const char *hasa_trait_name(const HasaSchema *schema, HasaTrait trait)
{
    if (trait < schema->component_count)
        return schema->components[trait].name;
    return schema->interfaces.items[trait - schema->component_count + 1];
}
