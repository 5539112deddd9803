/* Reads C memory into Values: the reverse of store.c. */
#include "files/world_model.h"

#include "schema/lookup.h"
#include "schema/value.h"
#include "values/fields.h"
#include "yaml/number.h"

/* C code can put any number in a field. One that has no name stands alone in a symbol, type or entry of its own. */
static void load_name(ValueLoader *loader, const Type *type, uint16_t id, Value *value)
{
    const Model *model = loader->model;
    const Symbols *symbols = hasa_symbols_of_kind(model, type->kind);
    if (symbols) {
        Symbol *unnamed = id > symbols->count ? ARENA_NEW(loader->arena, Symbol) : NULL;
        if (unnamed)
            *unnamed = (Symbol){.name = "", .id = id};
        value->symbol = unnamed ? unnamed : symbols->items[id - 1];
        value->has_switches = type->kind != HASA_KIND_PART;
    } else if (type->kind == HASA_KIND_ENTITY_TYPE) {
        EntityType *unnamed = id > model->entity_type_count ? ARENA_NEW(loader->arena, EntityType) : NULL;
        if (unnamed)
            unnamed->id = id;
        value->entity_type = unnamed ? unnamed : model->entity_types[id - 1];
    } else {
        DataEntry *unnamed = id > type->table->entry_count ? ARENA_NEW(loader->arena, DataEntry) : NULL;
        if (unnamed)
            unnamed->id = id;
        value->entry = unnamed ? unnamed : type->table->entries[id - 1];
    }
}

static const Value *load_leaf(ValueLoader *loader, const Type *type, const HasaShape *shape, const void *address)
{
    bool is_string = shape->kind == HASA_KIND_STRING || shape->kind == HASA_KIND_TEXT;
    uint64_t bits = address && !is_string && shape->kind != HASA_KIND_OPAQUE ? hasa_load_integer(shape, address) : 0;
    if (is_string ? !address || !*hasa_load_string(address) : !bits)
        return hasa_builtin_type(is_string ? HASA_KIND_STRING : HASA_KIND_INT)->initial;
    Value *value = ARENA_NEW(loader->arena, Value);
    float single = 0;
    switch (shape->kind) {
    case HASA_KIND_BOOL:
        value->boolean = true;
        break;
    case HASA_KIND_FLOAT:
        memcpy(&single, address, sizeof single);
        value->real = hasa_widen_float(single);
        break;
    case HASA_KIND_STRING:
    case HASA_KIND_TEXT:
        value->string = hasa_load_string(address);
        break;
    case HASA_KIND_ENTITY:
        value->natural = KNOWN_HANDLE | bits;
        break;
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
    case HASA_KIND_ENTITY_TYPE:
    case HASA_KIND_ENTRY:
        load_name(loader, type, (uint16_t)bits, value);
        break;
    default:
        value->natural = bits;
    }
    return value;
}

const Value *hasa_load_item(ValueLoader *loader, const Type *type, const HasaShape *shape, const void *address)
{
    if (shape->kind == HASA_KIND_STRUCT)
        return hasa_load_record(loader, &type->fields, shape, address, NULL);
    if (shape->kind != HASA_KIND_ONE_OF)
        return load_leaf(loader, type, shape, address);
    const HasaField *chosen = address ? hasa_reflect_choice(shape, address) : NULL;
    size_t choice = chosen ? (size_t)(chosen - shape->own_fields) : 0;
    const Value *value =
        hasa_load_field(loader, &type->fields.items[choice], &shape->own_fields[choice], chosen ? address : NULL);
    return hasa_choice_value(loader->arena, choice, value, (Location){0});
}

static const Value *load_map_item(ValueLoader *loader, const Field *field, const HasaShape *shape,
                                  const unsigned char *item)
{
    const HasaField *key = &shape->own_fields[HASA_MAP_KEY], *value = &shape->own_fields[HASA_MAP_VALUE];
    const Value *loaded_key = hasa_load_item(loader, field->key, key->shape, item + key->offset);
    return hasa_map_item(loader->arena, loaded_key,
                         hasa_load_item(loader, field->type, value->shape, item + value->offset));
}

const Value *hasa_load_field(ValueLoader *loader, const Field *field, const HasaField *place, const void *record)
{
    HasaValues values = record ? hasa_reflect_values(place, record) : (HasaValues){place->shape, NULL, field->array};
    if (!hasa_has_items(field))
        return hasa_load_item(loader, field->type, place->shape, values.address);
    /* An array's items after the last that it has are its type's initial value. */
    while (field->array && hasa_is_number(field->type) && values.count &&
           (!values.address || !hasa_load_integer(place->shape, hasa_item(values, values.count - 1))))
        values.count--;
    loader->too_deep |= ++loader->depth > HASA_MAX_LIST_DEPTH;
    size_t count = loader->too_deep ? 0 : values.count;
    const Value **items = ARENA_ARRAY(loader->arena, const Value *, count);
    for (size_t i = 0; i < count; i++)
        items[i] = field->key && values.address ? load_map_item(loader, field, place->shape, hasa_item(values, i))
                                                : hasa_load_item(loader, field->type, place->shape,
                                                                 values.address ? hasa_item(values, i) : NULL);
    loader->depth--;
    return hasa_compound_value(loader->arena, field, items, count, (Location){0});
}

/* A mod that extends two entries takes from each what it has changed, which it tells by the very Values. */
static const Value *load_change(ValueLoader *loader, const Field *field, const HasaField *place,
                                const unsigned char *record, const Value *base)
{
    if (base && hasa_is_record(field))
        return hasa_load_record(loader, &field->type->fields, place->shape, record ? record + place->offset : NULL,
                                base);
    const Value *value = hasa_load_field(loader, field, place, record);
    return base && hasa_values_equal(field, value, base) ? base : value;
}

const Value *hasa_load_record(ValueLoader *loader, const Fields *fields, const HasaShape *shape, const void *record,
                              const Value *base)
{
    size_t count = hasa_field_count(fields), position = 0;
    const Value **items = ARENA_ARRAY(loader->arena, const Value *, count);
    bool is_base = base != NULL;
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_ALL_FIELDS); hasa_field_next(&it); position++) {
        items[position] =
            load_change(loader, hasa_field_at(fields, position), it.field, record, base ? base->items[position] : NULL);
        is_base = is_base && items[position] == base->items[position];
    }
    return is_base ? base : hasa_compound_value(loader->arena, NULL, items, count, (Location){0});
}
