#include "files/store.h"

#include "files/file_memory.h"
#include "reflect/values.h"
#include "scene/format.h"

static void store_integer(uint64_t value, size_t size, void *address)
{
    union {
        uint8_t byte;
        uint16_t half;
        uint32_t word;
        uint64_t whole;
    } bits = {.whole = value};
    if (size == sizeof bits.byte)
        bits.byte = (uint8_t)value;
    else if (size == sizeof bits.half)
        bits.half = (uint16_t)value;
    else if (size == sizeof bits.word)
        bits.word = (uint32_t)value;
    hasa_copy_bytes(address, &bits, size);
}

static uint32_t float_bits(const Value *value)
{
    if (hasa_is_nan_bits(value->natural))
        return hasa_narrow_nan(value->natural);
    float single = (float)value->real;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

static uint64_t bits_of(HasaKind kind, const Value *value)
{
    switch (kind) {
    case HASA_KIND_BOOL:
        return value->boolean;
    case HASA_KIND_FLOAT:
        return float_bits(value);
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        return value->symbol ? value->symbol->id : 0;
    case HASA_KIND_ENTITY_TYPE:
        return value->entity_type ? value->entity_type->id : 0;
    case HASA_KIND_ENTITY:
        return 0;
    default:
        return value->natural; /* for a double, its bits */
    }
}

static const void *intern(const Store *store, const void *bytes, size_t size, size_t item_size)
{
    return hasa_keep_once(hasa_belongings(store->world, store->arena), store->arena, bytes, size, item_size);
}

static void store_item(Store *store, const Type *type, const HasaShape *shape, const Value *value, const Value *base,
                       unsigned char *address)
{
    if (type->kind == HASA_KIND_STRUCT) {
        hasa_store_record(store, &type->fields, shape, value, base, address);
    } else if (type->kind == HASA_KIND_STRING) {
        const char *string = value->string ? intern(store, value->string, strlen(value->string) + 1, 1) : NULL;
        memcpy(address, &string, sizeof string);
    } else {
        store_integer(bits_of(type->kind, value), shape->size, address);
        if (type->kind == HASA_KIND_ENTITY && value->natural)
            *ARENA_PUSH(store->arena, Reference, store->references, store->reference_count) =
                (Reference){address, value->natural};
    }
}

static HasaList store_list(Store *store, const Type *type, const HasaShape *shape, const Value *value)
{
    if (value->count == 0)
        return (HasaList){NULL, 0};
    size_t first = store->reference_count, size = value->count * shape->size;
    unsigned char *items = hasa_arena_allocate(store->scratch, value->count, shape->size);
    for (size_t i = 0; i < value->count; i++)
        store_item(store, type, shape, value->items[i], NULL, items + i * shape->size);
    if (store->reference_count == first)
        return (HasaList){intern(store, items, size, shape->size), value->count};

    unsigned char *copy = hasa_batch_copy(store->world, store->arena, &store->batch, items, size, shape->size);
    for (size_t i = first; i < store->reference_count; i++) {
        uintptr_t offset = (uintptr_t)store->references[i].address - (uintptr_t)items;
        if (offset < size) /* the others are in inner lists */
            store->references[i].address = copy + offset;
    }
    return (HasaList){copy, value->count};
}

void hasa_store_field(Store *store, const Field *field, const HasaField *place, const Value *value, const Value *base,
                      void *record)
{
    const Type *type = field->type;
    unsigned char *address = (unsigned char *)record + place->offset;
    if (value == base || type->kind == HASA_KIND_OPAQUE)
        return;
    if (field->list) {
        HasaList list = store_list(store, type, place->shape, value);
        memcpy(address, &list, sizeof list);
    } else if (!field->array) {
        store_item(store, type, place->shape, value, base, address);
    }
    for (size_t i = 0; i < field->array; i++)
        store_item(store, type, place->shape, i < value->count ? value->items[i] : type->initial, NULL,
                   address + i * place->shape->size);
}

void hasa_store_record(Store *store, const Fields *fields, const HasaShape *shape, const Value *value,
                       const Value *base, void *record)
{
    if (value == base)
        return;
    if (shape->parent)
        hasa_store_record(store, fields->inherited, shape->parent, value, base, record);
    for (size_t i = 0, at = fields->first; i < fields->count; i++, at++)
        hasa_store_field(store, &fields->items[i], &shape->own_fields[i], value->items[at],
                         base ? base->items[at] : NULL, record);
}
