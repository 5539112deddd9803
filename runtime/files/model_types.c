/* The types, fields and default values of a model that is made from a schema's tables. */
#include "files/world_model.h"

#include "reflect/values.h"
#include "schema/lookup.h"
#include "schema/value.h"

#include <string.h>

static const Value zero = {.is_zero = true};

Names hasa_model_names(Arena *arena, HasaOldNames names)
{
    Name *items = NULL;
    size_t count = 0;
    while (names && names[count]) {
        const char *text = names[count];
        ARENA_PUSH(arena, Name, items, count)->text = text;
    }
    return (Names){items, count};
}

Header hasa_model_header(Arena *arena, const char *name, HasaOldNames was, HasaOldNames retired)
{
    return (Header){.name = name, .was = hasa_model_names(arena, was), .retired = hasa_model_names(arena, retired)};
}

static const Value *read_leaf(const Modelling *modelling, const HasaShape *shape, const void *address)
{
    static const unsigned char zeroes[sizeof(uint64_t)];
    if (!address || memcmp(address, zeroes, shape->size) == 0)
        return shape->kind == HASA_KIND_STRING ? hasa_builtin_type(HASA_KIND_STRING)->initial : &zero;
    Value *value = ARENA_NEW(modelling->arena, Value);
    switch (shape->kind) {
    case HASA_KIND_BOOL:
        value->boolean = true;
        break;
    case HASA_KIND_FLOAT:
    case HASA_KIND_DOUBLE:
        value->real = hasa_load_real(shape, address);
        break;
    case HASA_KIND_STRING:
        value->string = hasa_load_string(address);
        break;
    case HASA_KIND_STATE:
        value->symbol = modelling->model->states.items[hasa_load_integer(shape, address) - 1];
        value->has_switches = true;
        break;
    case HASA_KIND_CONDITION:
        value->symbol = modelling->model->conditions.items[hasa_load_integer(shape, address) - 1];
        value->has_switches = true;
        break;
    case HASA_KIND_PART:
        value->symbol = modelling->model->parts.items[hasa_load_integer(shape, address) - 1];
        break;
    case HASA_KIND_ENTITY_TYPE:
        value->entity_type = &modelling->entity_types[hasa_load_integer(shape, address)];
        break;
    default:
        value->natural = hasa_load_integer(shape, address);
    }
    return value;
}

static const Value *read_item(const Modelling *modelling, const Type *type, const HasaShape *shape, const void *address)
{
    if (type->kind == HASA_KIND_STRUCT)
        return hasa_model_record(modelling, &type->fields, shape, address);
    return read_leaf(modelling, shape, address);
}

static const Value *read_field(const Modelling *modelling, const Field *field, const HasaField *place,
                               const void *record)
{
    if (field->type->kind == HASA_KIND_OPAQUE)
        return &zero;
    HasaValues values = record ? hasa_reflect_values(place, record) : (HasaValues){.count = field->array};
    if (!field->list && !field->array)
        return read_item(modelling, field->type, place->shape, values.address);
    const unsigned char *first = values.address;
    size_t count = values.count, size = place->shape->size;
    /* An array's items after the last that is given are its type's initial value. */
    while (field->array && hasa_is_number(field->type) && count &&
           (!first || read_leaf(modelling, place->shape, first + (count - 1) * size) == &zero))
        count--;
    const Value **items = ARENA_ARRAY(modelling->arena, const Value *, count);
    for (size_t i = 0; i < count; i++)
        items[i] = read_item(modelling, field->type, place->shape, first ? first + i * size : NULL);
    return hasa_compound_value(modelling->arena, field, items, count, (Location){0});
}

const Value *hasa_model_record(const Modelling *modelling, const Fields *fields, const HasaShape *shape,
                               const void *record)
{
    size_t count = hasa_field_count(fields);
    const Value **items = ARENA_ARRAY(modelling->arena, const Value *, count);
    for (; shape && fields; shape = shape->parent, fields = fields->inherited)
        for (size_t i = 0; i < fields->count; i++)
            items[fields->first + i] = read_field(modelling, &fields->items[i], &shape->own_fields[i], record);
    return hasa_compound_value(modelling->arena, NULL, items, count, (Location){0});
}

/* A tuned schema's fields may lead to the compiled schema's shapes, so a type is found by its name. */
static const Type *type_of(const Modelling *modelling, const HasaShape *shape)
{
    return shape->kind < HASA_KIND_ENUM ? hasa_builtin_type((HasaKind)shape->kind)
                                        : hasa_find_type(modelling->model, shape->name);
}

void hasa_model_fields(const Modelling *modelling, const HasaShape *shape, const Fields *inherited, Fields *fields)
{
    Field *items = ARENA_ARRAY(modelling->arena, Field, shape->own_field_count);
    *fields = (Fields){.items = items, .count = shape->own_field_count, .inherited = inherited};
    fields->first = inherited ? hasa_field_count(inherited) : 0;
    for (size_t i = 0; i < fields->count; i++) {
        const HasaField *field = &shape->own_fields[i];
        items[i] = (Field){
            .header = hasa_model_header(modelling->arena, field->name, field->was, NULL),
            .type = type_of(modelling, field->shape),
            .array = field->array,
            .list = field->list,
            .min = field->min ? read_leaf(modelling, field->shape, field->min) : NULL,
            .max = field->max ? read_leaf(modelling, field->shape, field->max) : NULL,
        };
        hasa_name_map_add(modelling->arena, &fields->by_name, field->name, i);
    }
}

static void add_constants(Arena *arena, const HasaShape *shape, Type *type)
{
    Constant *constants = ARENA_ARRAY(arena, Constant, shape->constant_count);
    for (size_t i = 0; i < shape->constant_count; i++) {
        const HasaConstant *constant = &shape->constants[i];
        constants[i] = (Constant){hasa_model_header(arena, constant->name, constant->was, NULL), constant->value};
        hasa_name_map_add(arena, &type->constants_by_name, constant->name, i);
    }
    type->constants = constants;
    type->constant_count = shape->constant_count;
    if (type->kind == HASA_KIND_ENUM && type->constant_count && constants[0].number) {
        Value *first = ARENA_NEW(arena, Value);
        first->integer = constants[0].number;
        type->initial = first;
    }
}

static void outline_type(Arena *arena, const HasaShape *shape, Type *type)
{
    type->header = hasa_model_header(arena, shape->name, shape->was, shape->retired);
    type->kind = (HasaKind)shape->kind;
    type->size = shape->size;
    type->initial = &zero;
    add_constants(arena, shape, type);
}

static void set_initial(const Modelling *modelling, const HasaShape *shape, const void *defaults, Type *type)
{
    if (type->kind != HASA_KIND_STRUCT)
        return;
    type->initial = hasa_model_record(modelling, &type->fields, shape, defaults);
    for (size_t i = 0; i < type->fields.count; i++)
        ((Field *)type->fields.items)[i].initial = type->initial->items[i];
}

static void add_section(const Modelling *modelling, const HasaStructInfo *info, Type *type)
{
    outline_type(modelling->arena, info->shape, type);
    hasa_model_fields(modelling, info->shape, NULL, &type->fields);
    set_initial(modelling, info->shape, info->defaults, type);
}

void hasa_model_types(Modelling *modelling)
{
    const HasaSchema *schema = modelling->schema;
    Model *model = modelling->model;
    for (uint32_t i = 0; i < model->type_count; i++) {
        outline_type(modelling->arena, &schema->shapes[i], &modelling->types[i]);
        modelling->types[i].index = i;
    }
    for (size_t i = 0; i < model->type_count; i++)
        hasa_model_fields(modelling, &schema->shapes[i], NULL, &modelling->types[i].fields);
    for (size_t i = 0; i < model->type_count; i++)
        set_initial(modelling, &schema->shapes[i], schema->shapes[i].defaults, &modelling->types[i]);
    add_section(modelling, &schema->globals, &model->globals);
    add_section(modelling, &schema->common, &model->common);
    add_section(modelling, &schema->props, &model->props);
}
