#include "schema/lookup.h"

#include <stdlib.h>
#include <string.h>

static const Value zero = {.is_zero = true};
static const Value empty_string = {.string = ""};

#define BUILTIN(type_kind, type_name, bytes, value) \
    [type_kind] = {.header = {.name = (type_name)}, .kind = (type_kind), .size = (bytes), .initial = &(value)}

static const Type builtins[] = {
    BUILTIN(TYPE_BOOL, "bool", 1, zero),
    BUILTIN(TYPE_INT, "int", 4, zero),
    BUILTIN(TYPE_INT8, "int8_t", 1, zero),
    BUILTIN(TYPE_INT16, "int16_t", 2, zero),
    BUILTIN(TYPE_INT32, "int32_t", 4, zero),
    BUILTIN(TYPE_INT64, "int64_t", 8, zero),
    BUILTIN(TYPE_UINT8, "uint8_t", 1, zero),
    BUILTIN(TYPE_UINT16, "uint16_t", 2, zero),
    BUILTIN(TYPE_UINT32, "uint32_t", 4, zero),
    BUILTIN(TYPE_UINT64, "uint64_t", 8, zero),
    BUILTIN(TYPE_FLOAT, "float", 4, zero),
    BUILTIN(TYPE_DOUBLE, "double", 8, zero),
    BUILTIN(TYPE_STRING, "string", 8, empty_string),
    BUILTIN(TYPE_ENTITY, "entity", 8, zero),
    BUILTIN(TYPE_STATE, "state", 2, zero),
    BUILTIN(TYPE_CONDITION, "condition", 2, zero),
    BUILTIN(TYPE_PART, "part", 2, zero),
    BUILTIN(TYPE_ENTITY_TYPE, "entity_type", 2, zero),
};

const Type *hasa_builtin_type(TypeKind kind)
{
    return &builtins[kind];
}

const Symbols *hasa_symbols_of_kind(const Model *model, TypeKind kind)
{
    switch (kind) {
    case TYPE_STATE:
        return &model->states;
    case TYPE_CONDITION:
        return &model->conditions;
    case TYPE_PART:
        return &model->parts;
    default:
        return NULL;
    }
}

const Type *hasa_find_builtin_type(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].header.name[0] == name[0] && strcmp(builtins[i].header.name, name) == 0)
            return &builtins[i];
    return NULL;
}

const Definition *hasa_find_definition(const Model *model, const char *name)
{
    size_t position = hasa_name_map_find(&model->definitions_by_name, name);
    return position == NAME_NOT_FOUND ? NULL : &model->definitions[position];
}

static const Header *find_header(const Model *model, DefinitionKind kind, const char *name)
{
    const Definition *definition = hasa_find_definition(model, name);
    return definition && definition->kind == kind ? definition->header : NULL;
}

const Type *hasa_find_type(const Model *model, const char *name)
{
    const Type *builtin = hasa_find_builtin_type(name);
    return builtin ? builtin : (const Type *)find_header(model, DEFINITION_TYPE, name);
}

const Interface *hasa_find_interface(const Model *model, const char *name)
{
    return (const Interface *)find_header(model, DEFINITION_INTERFACE, name);
}

const Component *hasa_find_component(const Model *model, const char *name)
{
    return (const Component *)find_header(model, DEFINITION_COMPONENT, name);
}

const EntityType *hasa_find_entity_type(const Model *model, const char *name)
{
    return (const EntityType *)find_header(model, DEFINITION_ENTITY_TYPE, name);
}

const Symbol *hasa_find_symbol(const Symbols *symbols, const char *name)
{
    size_t position = hasa_name_map_find(&symbols->by_name, name);
    return position == NAME_NOT_FOUND ? NULL : symbols->items[position];
}

const Constant *hasa_find_constant(const Type *type, const char *name)
{
    size_t position = hasa_name_map_find(&type->constants_by_name, name);
    return position == NAME_NOT_FOUND ? NULL : &type->constants[position];
}

const Link *hasa_find_link(const Component *component, const char *name)
{
    for (size_t i = 0; i < component->link_count; i++)
        if (strcmp(component->links[i]->header.name, name) == 0)
            return component->links[i];
    return NULL;
}

const Part *hasa_find_part(const EntityType *type, const char *name)
{
    for (size_t i = 0; i < type->part_count; i++)
        if (strcmp(type->parts[i].header.name, name) == 0)
            return &type->parts[i];
    return NULL;
}

const State *hasa_find_state(const EntityType *type, const char *name)
{
    for (size_t i = 0; i < type->state_count; i++)
        if (strcmp(type->states[i].symbol->name, name) == 0)
            return &type->states[i];
    return NULL;
}

size_t hasa_field_count(const Fields *fields)
{
    return fields->first + fields->count;
}

const Field *hasa_field_at(const Fields *fields, size_t position)
{
    while (position < fields->first)
        fields = fields->inherited;
    return &fields->items[position - fields->first];
}

size_t hasa_field_position(const Fields *fields, const char *name)
{
    for (; fields; fields = fields->inherited) {
        size_t position = hasa_name_map_find(&fields->by_name, name);
        if (position != NAME_NOT_FOUND)
            return fields->first + position;
    }
    return NAME_NOT_FOUND;
}

bool hasa_component_is(const Component *component, const Component *other)
{
    return component->depth >= other->depth && component->lineage[other->depth] == other;
}

const Implementation *hasa_implementation(const Component *component, const Interface *interface)
{
    for (size_t i = 0; i < component->implementation_count; i++)
        if (component->implementations[i].interface == interface)
            return &component->implementations[i];
    return NULL;
}

bool hasa_implements(const Component *component, const Interface *interface)
{
    return hasa_implementation(component, interface) != NULL;
}

const char *hasa_hook_word(Hook hook)
{
    static const char *const words[HOOK_COUNT] = {
        [HOOK_CREATE] = "create",
        [HOOK_DESTROY] = "destroy",
        [HOOK_ACTIVATE] = "activate",
        [HOOK_DEACTIVATE] = "deactivate",
    };
    return words[hook];
}

bool hasa_part_is_slot(const Part *part)
{
    return part->slot_interface || part->slot_component;
}

bool hasa_slot_accepts(const Part *slot, const Component *component)
{
    if (slot->slot_interface)
        return hasa_implements(component, slot->slot_interface);
    return slot->slot_component && hasa_component_is(component, slot->slot_component);
}

static int compare_ids(const void *left, const void *right)
{
    return *(const uint16_t *)left - *(const uint16_t *)right;
}

bool hasa_slot_could_hold(const Part *slot, const Component *target)
{
    if (slot->slot_component)
        return hasa_component_is(slot->slot_component, target) || hasa_component_is(target, slot->slot_component);
    return slot->slot_interface && target->family_interface_count > 0 &&
           bsearch(&slot->slot_interface->id, target->family_interfaces, target->family_interface_count,
                   sizeof(uint16_t), compare_ids);
}

bool hasa_part_could_be(const Part *part, const Component *target)
{
    if (hasa_part_is_slot(part))
        return hasa_slot_could_hold(part, target);
    return part->component && hasa_component_is(part->component, target);
}
