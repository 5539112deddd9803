#include "schema/lookup.h"

#include <stdlib.h>
#include <string.h>

static const Value zero = {.is_zero = true};
static const Value empty_string = {.string = ""};

typedef struct Builtin {
    Type type;
    const char *c_type;
} Builtin;

#define BUILTIN(which, word, c_type, bytes, value) \
    [which] = {{.header = {.name = (word)}, .kind = (which), .size = (bytes), .initial = &(value)}, (c_type)}

static const Builtin builtins[] = {
    BUILTIN(HASA_KIND_BOOL, "bool", "bool", 1, zero),
    BUILTIN(HASA_KIND_INT, "int", "int", 4, zero),
    BUILTIN(HASA_KIND_INT8, "int8_t", "int8_t", 1, zero),
    BUILTIN(HASA_KIND_INT16, "int16_t", "int16_t", 2, zero),
    BUILTIN(HASA_KIND_INT32, "int32_t", "int32_t", 4, zero),
    BUILTIN(HASA_KIND_INT64, "int64_t", "int64_t", 8, zero),
    BUILTIN(HASA_KIND_UINT8, "uint8_t", "uint8_t", 1, zero),
    BUILTIN(HASA_KIND_UINT16, "uint16_t", "uint16_t", 2, zero),
    BUILTIN(HASA_KIND_UINT32, "uint32_t", "uint32_t", 4, zero),
    BUILTIN(HASA_KIND_UINT64, "uint64_t", "uint64_t", 8, zero),
    BUILTIN(HASA_KIND_FLOAT, "float", "float", 4, zero),
    BUILTIN(HASA_KIND_DOUBLE, "double", "double", 8, zero),
    BUILTIN(HASA_KIND_STRING, "string", "const char *", 8, empty_string),
    BUILTIN(HASA_KIND_ENTITY, "entity", "HasaEntity", 8, zero),
    BUILTIN(HASA_KIND_STATE, "state", "HasaState", 2, zero),
    BUILTIN(HASA_KIND_CONDITION, "condition", "HasaCondition", 2, zero),
    BUILTIN(HASA_KIND_PART, "part", "HasaPart", 2, zero),
    BUILTIN(HASA_KIND_ENTITY_TYPE, "entity_type", "HasaType", 2, zero),
    BUILTIN(HASA_KIND_TEXT, "text", "HasaText", 24, empty_string),
};

const Type *hasa_builtin_type(HasaKind kind)
{
    return (size_t)kind < COUNT_OF(builtins) && builtins[kind].c_type ? &builtins[kind].type : NULL;
}

void hasa_suggest_builtin_types(Suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].c_type)
            hasa_suggest(suggestion, builtins[i].type.header.name);
}

bool hasa_is_builtin(const Type *type)
{
    return type == hasa_builtin_type(type->kind);
}

bool hasa_is_declared(const Type *type)
{
    return !hasa_is_builtin(type) && type->kind != HASA_KIND_ENTRY;
}

const char *hasa_builtin_c_type(HasaKind kind)
{
    return builtins[kind].c_type;
}

const Symbols *hasa_symbols_of_kind(const Model *model, HasaKind kind)
{
    switch (kind) {
    case HASA_KIND_STATE:
        return &model->states;
    case HASA_KIND_CONDITION:
        return &model->conditions;
    case HASA_KIND_PART:
        return &model->parts;
    default:
        return NULL;
    }
}

const Type *hasa_find_builtin_type(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const char *word = builtins[i].type.header.name;
        if (word && word[0] == name[0] && strcmp(word, name) == 0)
            return &builtins[i].type;
    }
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
    const Type *declared = (const Type *)find_header(model, DEFINITION_TYPE, name);
    if (declared)
        return declared;
    const DataTable *table = hasa_find_table(model, name);
    return table ? &table->reference : hasa_find_builtin_type(name);
}

const DataTable *hasa_find_table(const Model *model, const char *name)
{
    return (const DataTable *)find_header(model, DEFINITION_TABLE, name);
}

const Relation *hasa_find_relation(const Model *model, const char *name)
{
    return (const Relation *)find_header(model, DEFINITION_RELATION, name);
}

const DataEntry *hasa_find_entry(const DataTable *table, const char *name)
{
    size_t position = hasa_name_map_find(&table->entries_by_name, name);
    if (position != NAME_NOT_FOUND)
        return table->entries[position];
    position = hasa_name_map_find(&table->abstract_by_name, name);
    return position == NAME_NOT_FOUND ? NULL : table->abstract_entries[position];
}

const DataTable *hasa_current_table(const Model *model, const Type *type)
{
    return model->tables[type->table->id - 1];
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

bool hasa_declares_condition(const EntityType *type, const Symbol *condition)
{
    for (size_t i = 0; i < type->conditions.count; i++)
        if (type->conditions.items[i] == condition)
            return true;
    return false;
}

bool hasa_was_named(const Header *header, const char *name)
{
    for (size_t i = 0; i < header->was.count; i++)
        if (strcmp(header->was.items[i].text, name) == 0)
            return true;
    return false;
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

const Field *hasa_find_field(const Fields *fields, const char *name)
{
    size_t position = hasa_field_position(fields, name);
    return position == NAME_NOT_FOUND ? NULL : hasa_field_at(fields, position);
}

bool hasa_has_items(const Field *field)
{
    return field->array || field->list || field->buffer || field->key;
}

bool hasa_owns_memory(const Field *field)
{
    return field->buffer || (field->key && !field->constant) || field->type->kind == HASA_KIND_TEXT;
}

bool hasa_is_local(const Field *field)
{
    return field->local || field->type->kind == HASA_KIND_OPAQUE;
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

static int compare_component_ids(const void *component, const void *implementer)
{
    return ((const Component *)component)->id - (*(const Component *const *)implementer)->id;
}

/* The lists of implementers are complete once a component has its family interfaces. */
bool hasa_implements(const Component *component, const Interface *interface)
{
    enum { FEW_INTERFACES = 8 };
    if (component->implementation_count <= FEW_INTERFACES || component->family_interface_count == 0)
        return hasa_implementation(component, interface) != NULL;
    return interface->implementer_count > 0 &&
           bsearch(component, (const void *)interface->implementers, interface->implementer_count,
                   sizeof *interface->implementers, compare_component_ids) != NULL;
}

bool hasa_fits_term(const Component *component, Term term)
{
    if (term.component)
        return hasa_component_is(component, term.component);
    return !term.interface || hasa_implements(component, term.interface);
}

bool hasa_has_fitting_part(const EntityType *type, Term term)
{
    for (size_t i = 0; i < type->part_count; i++)
        if (type->parts[i].component && hasa_fits_term(type->parts[i].component, term))
            return true;
    return !hasa_term_name(term);
}

bool hasa_has_fixed_part(const EntityType *type, Term term)
{
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        if (part->component && !hasa_part_is_slot(part) && hasa_fits_term(part->component, term))
            return true;
    }
    return !hasa_term_name(term);
}

const char *hasa_term_name(Term term)
{
    return term.component ? term.component->header.name : term.interface ? term.interface->header.name : NULL;
}

const char *hasa_combine_word(Combine combine)
{
    static const char *const words[COMBINE_COUNT] = {
        [COMBINE_SUM] = "sum", [COMBINE_PRODUCT] = "product", [COMBINE_MIN] = "min",
        [COMBINE_MAX] = "max", [COMBINE_ANY] = "any",         [COMBINE_ALL] = "all",
    };
    return words[combine];
}

const char *hasa_hook_word(Hook hook)
{
    static const char *const words[HOOK_COUNT] = {
        [HOOK_CREATE] = "create",         [HOOK_DESTROY] = "destroy", [HOOK_ACTIVATE] = "activate",
        [HOOK_DEACTIVATE] = "deactivate", [HOOK_RESTORE] = "restore",
    };
    return words[hook];
}

Hook hasa_find_hook(const char *name)
{
    Hook hook = 0;
    while (hook < HOOK_COUNT && strcmp(hasa_hook_word(hook), name) != 0)
        hook++;
    return hook;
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
