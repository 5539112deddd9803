#include "c/output_size.h"

#include "c/spelling.h"
#include "schema/lookup.h"

#include <string.h>

enum {
    MEGABYTE = 1 << 20,
    FREE_SIZE = 512 * MEGABYTE,
    SIZE_PER_INPUT_BYTE = 8,
    /* What the templates write around the names, docs and values of each. */
    DEFINITION_SIZE = 2000,
    MEMBER_SIZE = 180,
    ITEM_SIZE = 6,
    CHARACTER_SIZE = 5, /* of a text that is too long for a string literal */
    NAME_USES = 4,
    INDENT = 4,
    LIGHT_WEIGHT = 16, /* a value with no more inside is measured afresh each time */
    FIRST_CAPACITY = 256,
};

typedef struct Measured {
    const Value *value;
    uint64_t size;
} Measured;

typedef struct Estimate {
    Arena *arena;
    const Model *model;
    Diagnostics *diagnostics;
    uint64_t limit;
    uint64_t total;
    Measured *known; /* a hash table by address */
    size_t known_count;
    size_t known_capacity;
} Estimate;

static Measured *probe(const Estimate *estimate, const Value *value)
{
    for (size_t at = (size_t)((uint64_t)(uintptr_t)value * UINT64_C(0x9E3779B97F4A7C15) >> 32);; at++) {
        Measured *known = &estimate->known[at & (estimate->known_capacity - 1)];
        if (!known->value || known->value == value)
            return known;
    }
}

static uint64_t recall(const Estimate *estimate, const Value *value)
{
    return estimate->known_count ? probe(estimate, value)->size : 0;
}

static uint64_t remember(Estimate *estimate, const Value *value, uint64_t size)
{
    if (2 * estimate->known_count >= estimate->known_capacity) {
        const Measured *old = estimate->known;
        size_t old_capacity = estimate->known_capacity;
        estimate->known_capacity = old_capacity ? 2 * old_capacity : FIRST_CAPACITY;
        estimate->known = ARENA_ARRAY(estimate->arena, Measured, estimate->known_capacity);
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].value)
                *probe(estimate, old[i].value) = old[i];
    }
    *probe(estimate, value) = (Measured){value, size};
    estimate->known_count++;
    return size;
}

/* Each of these gives the size of a value where it is used. Lists and long texts are arrays of their own, which add to
 * the total once. */

static uint64_t record_size(Estimate *estimate, const Fields *fields, const Value *record);

static uint64_t string_size(Estimate *estimate, const Value *value)
{
    if (recall(estimate, value))
        return MEMBER_SIZE;
    size_t length = strlen(value->string);
    if (length <= LONGEST_STRING_LITERAL)
        return ITEM_SIZE + length;
    estimate->total += (uint64_t)CHARACTER_SIZE * length;
    return remember(estimate, value, MEMBER_SIZE);
}

static uint64_t item_size(Estimate *estimate, const Type *type, const Value *value)
{
    if (value->is_zero)
        return ITEM_SIZE;
    switch (type->kind) {
    case HASA_KIND_STRUCT:
        return record_size(estimate, &type->fields, value);
    case HASA_KIND_STRING:
        return string_size(estimate, value);
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        return ITEM_SIZE + strlen(value->symbol->name);
    case HASA_KIND_ENTITY_TYPE:
        return ITEM_SIZE + strlen(value->entity_type->header.name);
    case HASA_KIND_ENUM:
    case HASA_KIND_FLAGS:
        return ITEM_SIZE + 2 * strlen(type->header.name);
    default:
        return ITEM_SIZE;
    }
}

static uint64_t field_size(Estimate *estimate, const Field *field, const Value *value)
{
    if (!field->list && !field->array)
        return item_size(estimate, field->type, value);
    uint64_t size = recall(estimate, value);
    if (size)
        return size;
    for (size_t i = 0; i < value->count && size <= estimate->limit; i++)
        size += item_size(estimate, field->type, value->items[i]);
    if (field->array > value->count && !field->type->initial->is_zero)
        size += (field->array - value->count) * item_size(estimate, field->type, field->type->initial);
    size = size > estimate->limit ? estimate->limit : size;
    if (field->list)
        estimate->total += size;
    return remember(estimate, value, ITEM_SIZE + (field->list ? ITEM_SIZE : size));
}

static uint64_t record_size(Estimate *estimate, const Fields *fields, const Value *record)
{
    bool heavy = record->weight > LIGHT_WEIGHT;
    uint64_t size = heavy ? recall(estimate, record) : 0;
    if (size)
        return size;
    size = ITEM_SIZE;
    for (size_t i = 0; !record->is_zero && i < record->count && size <= estimate->limit; i++) {
        if (record->items[i]->is_zero)
            continue;
        const Field *field = hasa_field_at(fields, i);
        size += ITEM_SIZE + strlen(field->header.name) + field_size(estimate, field, record->items[i]);
    }
    return heavy ? remember(estimate, record, size) : size;
}

static void add_record(Estimate *estimate, const Fields *fields, const Value *record)
{
    uint64_t size = record_size(estimate, fields, record);
    estimate->total += size;
}

/* Each level of a deep initialiser opens and closes on lines of its own, which are indented further. */
static void add_component_values(Estimate *estimate, const Component *component, const Value *record)
{
    uint64_t depth = record->is_zero ? 0 : component->depth + record->depth;
    estimate->total += INDENT * depth * depth;
    add_record(estimate, &component->fields, record);
}

static uint64_t names_size(Names names)
{
    uint64_t size = 0;
    for (size_t i = 0; i < names.count; i++)
        size += ITEM_SIZE + strlen(names.items[i].text);
    return size;
}

static uint64_t header_size(const Header *header)
{
    return MEMBER_SIZE + NAME_USES * (uint64_t)strlen(header->name) + (header->doc ? 2 * strlen(header->doc) : 0) +
           names_size(header->was) + names_size(header->retired);
}

/* False once the limit is passed, which is blamed on `header`. */
static bool has_room(const Estimate *estimate, const Header *header, const char *noun, const Header *member)
{
    if (estimate->total <= estimate->limit)
        return true;
    hasa_error(estimate->diagnostics, header->at,
               "the schema is too large once inheritance and arrays are multiplied out: at '%s' its C passes %lu MB",
               header->name, (unsigned long)(estimate->limit / MEGABYTE));
    if (member)
        hasa_note(estimate->diagnostics, member->at, "the %s '%s' is the last that was counted", noun, member->name);
    return false;
}

static bool add_struct(Estimate *estimate, const Type *type)
{
    add_record(estimate, &type->fields, type->initial);
    return has_room(estimate, &type->header, NULL, NULL);
}

static bool add_interface(Estimate *estimate, const Interface *interface)
{
    uint64_t names = 0;
    for (size_t i = 0; i < interface->implementer_count; i++)
        names += MEMBER_SIZE + NAME_USES * strlen(interface->implementers[i]->header.name);
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        uint64_t signature = strlen(interface->header.name) + strlen(method->header.name);
        for (size_t a = 0; a < method->arguments.count; a++)
            signature += ITEM_SIZE + strlen(method->arguments.items[a].header.name);
        uint64_t fallback = method->returns ? item_size(estimate, method->returns, method->fallback) : 0;
        estimate->total += DEFINITION_SIZE + fallback + names + NAME_USES * signature * interface->implementer_count;
        if (!has_room(estimate, &interface->header, "method", &method->header))
            return false;
    }
    return true;
}

static bool add_component(Estimate *estimate, const Component *component)
{
    estimate->total += DEFINITION_SIZE + header_size(&component->header);
    for (size_t i = 0; i < component->link_count; i++)
        estimate->total += MEMBER_SIZE + NAME_USES * strlen(component->links[i]->header.name);
    add_component_values(estimate, component, component->initial);
    return has_room(estimate, &component->header, NULL, NULL);
}

static void add_part(Estimate *estimate, const Part *part)
{
    estimate->total += header_size(&part->header);
    const Component *component = part->component;
    if (!component)
        return;
    estimate->total += NAME_USES * strlen(component->header.name);
    for (size_t i = 0; i < component->link_count; i++)
        estimate->total += NAME_USES * ITEM_SIZE + strlen(component->links[i]->header.name);
    add_component_values(estimate, component, part->values);
}

static bool add_entity_type(Estimate *estimate, const EntityType *type)
{
    const Model *model = estimate->model;
    estimate->total += DEFINITION_SIZE + header_size(&type->header);
    for (size_t i = 0; i < type->state_count; i++)
        estimate->total += NAME_USES * ITEM_SIZE + strlen(type->states[i].symbol->name);
    add_record(estimate, &model->common.fields, type->common);
    add_record(estimate, &model->props.fields, type->props);
    for (size_t i = 0; i < type->child_count; i++) {
        const Child *child = &type->children[i];
        estimate->total += header_size(&child->header);
        if (child->common != child->type->common)
            add_record(estimate, &model->common.fields, child->common);
    }
    if (!has_room(estimate, &type->header, NULL, NULL))
        return false;
    size_t name = strlen(type->header.name) + NAME_USES * strlen(model->prefix.text);
    for (size_t i = 0; i < type->part_count; i++) {
        estimate->total += name;
        add_part(estimate, &type->parts[i]);
        if (!has_room(estimate, &type->header, "part", &type->parts[i].header))
            return false;
    }
    return true;
}

static void add_all(Estimate *estimate)
{
    const Model *model = estimate->model;
    bool room = true;
    for (size_t i = 0; room && i < model->type_count; i++)
        room = model->types[i]->kind != HASA_KIND_STRUCT || add_struct(estimate, model->types[i]);
    room = room && add_struct(estimate, &model->globals) && add_struct(estimate, &model->common) &&
           add_struct(estimate, &model->props);
    for (size_t i = 0; room && i < model->interface_count; i++)
        room = add_interface(estimate, model->interfaces[i]);
    for (size_t i = 0; room && i < model->component_count; i++)
        room = add_component(estimate, model->components[i]);
    for (size_t i = 0; room && i < model->entity_type_count; i++)
        room = model->entity_types[i]->abstract || add_entity_type(estimate, model->entity_types[i]);
}

void hasa_check_c_size(const Reader *reader, const Model *model)
{
    Estimate estimate = {.arena = reader->arena,
                         .model = model,
                         .diagnostics = reader->diagnostics,
                         .limit = FREE_SIZE + SIZE_PER_INPUT_BYTE * (uint64_t)reader->expanded_size};
    add_all(&estimate);
}
