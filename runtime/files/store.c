#include "files/store.h"

#include "schema/lookup.h"
#include "values/containers.h"

struct Reference {
    void *address;
    LabelNumber label;
};

/* The items of a list, buffer or map. Those that hold handles are shared only once these are known. */
typedef struct StoredItems {
    HasaValues values;
    bool is_shared;
} StoredItems;

struct WaitingList {
    void *address;
    StoredItems *items;
};

static const void *or_fail(const Store *store, const void *shared)
{
    if (!shared)
        hasa_arena_fail(&store->job->arena);
    return shared;
}

static void store_text(const Store *store, const char *string, void *address)
{
    HasaText text = hasa_text(string);
    text.chars = store->lifetime == HASA_AS_THE_WORLD
                     ? or_fail(store, hasa_share_string(store->job->world, text.chars, store->lifetime))
                     : hasa_arena_copy(&store->job->arena, text.chars, text.length);
    memcpy(address, &text, sizeof text);
}

static void store_one_of(Store *store, const Type *type, const HasaShape *shape, const Value *value, const Value *base,
                         void *address)
{
    int32_t kind = (int32_t)value->choice;
    /* Among the globals, the memory may hold another kind than `base`. */
    bool keeps_kind = base && base->choice == value->choice && memcmp(address, &kind, sizeof kind) == 0;
    if (!keeps_kind)
        memset(address, 0, shape->size);
    memcpy(address, &kind, sizeof kind);
    hasa_store_field(store, &type->fields.items[kind], &shape->own_fields[kind], value->chosen,
                     keeps_kind ? base->chosen : NULL, address);
}

void hasa_store_item(Store *store, const Type *type, const HasaShape *shape, const Value *value, const Value *base,
                     void *address)
{
    const char *string = NULL;
    switch (type->kind) {
    case HASA_KIND_STRUCT:
        hasa_store_record(store, &type->fields, shape, value, base, address);
        break;
    case HASA_KIND_ONE_OF:
        store_one_of(store, type, shape, value, base, address);
        break;
    case HASA_KIND_TEXT:
        store_text(store, value->string, address);
        break;
    case HASA_KIND_STRING:
        if (value->string)
            string = or_fail(store, hasa_share_string(store->job->world, value->string, store->lifetime));
        memcpy(address, (const void *)&string, sizeof string);
        break;
    case HASA_KIND_ENTITY:
        hasa_store_integer(shape, address, value->natural & KNOWN_HANDLE ? value->natural & ~KNOWN_HANDLE : 0);
        if (value->natural && !(value->natural & KNOWN_HANDLE))
            *ARENA_PUSH(&store->job->arena, Reference, store->references, store->reference_count) =
                (Reference){address, (LabelNumber)value->natural};
        break;
    case HASA_KIND_OPAQUE:
        break;
    default:
        hasa_pack_leaf(type, value, address, shape->size);
    }
}

static void store_map_item(Store *store, const Field *field, const HasaShape *shape, const Value *item,
                           unsigned char *address)
{
    const HasaField *key = &shape->own_fields[HASA_MAP_KEY], *value = &shape->own_fields[HASA_MAP_VALUE];
    hasa_store_item(store, field->key, key->shape, item->items[MAP_KEY], NULL, address + key->offset);
    hasa_store_item(store, field->type, value->shape, item->items[MAP_VALUE], NULL, address + value->offset);
}

static void share(const Store *store, StoredItems *items)
{
    if (!items->is_shared)
        items->values.address =
            (void *)or_fail(store, hasa_share_list(store->job->world, items->values, store->lifetime));
    items->is_shared = true;
}

static StoredItems store_items(Store *store, const Field *field, const HasaField *place, const Value *value)
{
    const LongValue *is_long = hasa_long_value(value);
    const HasaShape *shape = place->shape;
    StoredItems items = {{shape, NULL, is_long ? is_long->count : value->count}, false};
    if (items.values.count == 0)
        return (StoredItems){items.values, true};
    bool shares_now = store->lifetime == HASA_AS_THE_WORLD || (place->list && !(shape->holds & HASA_HOLDS_ENTITY));
    const void *packed = is_long ? is_long->packed : NULL;
    items.values.address = (void *)packed;
    if (!packed || !shares_now)
        items.values.address =
            hasa_arena_allocate(shares_now ? store->scratch : &store->job->arena, items.values.count, shape->size);
    if (packed && !shares_now)
        memcpy(items.values.address, packed, items.values.count * shape->size);
    for (size_t i = 0; i < value->count; i++) {
        if (field->key)
            store_map_item(store, field, shape, value->items[i], hasa_item(items.values, i));
        else
            hasa_store_item(store, field->type, shape, value->items[i], NULL, hasa_item(items.values, i));
    }
    if (shares_now)
        share(store, &items);
    return items;
}

static void store_list(Store *store, const Field *field, const HasaField *place, const Value *value, void *address)
{
    Arena *arena = &store->job->arena;
    LongValue *is_long = hasa_long_value(value);
    StoredItems made, *items = is_long ? is_long->stored : NULL;
    if (!items) {
        made = store_items(store, field, place, value);
        items = is_long || !made.is_shared ? memcpy(ARENA_NEW(arena, StoredItems), &made, sizeof made) : &made;
    }
    if (is_long)
        is_long->stored = items;
    const HasaBuffer buffer = {items->values.address, items->values.count, 0};
    memcpy(address, &buffer, place->buffer ? sizeof buffer : sizeof(HasaList));
    if (place->list && !items->is_shared)
        *ARENA_PUSH(arena, WaitingList, store->lists, store->list_count) = (WaitingList){address, items};
}

void hasa_store_field(Store *store, const Field *field, const HasaField *place, const Value *value, const Value *base,
                      void *record)
{
    const Type *type = field->type;
    unsigned char *address = (unsigned char *)record + place->offset;
    if (value == base)
        return;
    if (place->list || place->buffer)
        store_list(store, field, place, value, address);
    else if (!field->array)
        hasa_store_item(store, type, place->shape, value, base, address);
    for (size_t i = 0; i < field->array; i++)
        hasa_store_item(store, type, place->shape, i < value->count ? value->items[i] : type->initial, NULL,
                        address + i * place->shape->size);
}

void hasa_store_record(Store *store, const Fields *fields, const HasaShape *shape, const Value *value,
                       const Value *base, void *record)
{
    size_t at = 0;
    if (value == base)
        return;
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_ALL_FIELDS); hasa_field_next(&it); at++)
        hasa_store_field(store, hasa_field_at(fields, at), it.field, value->items[at], base ? base->items[at] : NULL,
                         record);
}

void hasa_store_handles(Store *store, const HasaEntity *handles)
{
    for (size_t i = 0; i < store->reference_count; i++)
        memcpy(store->references[i].address, &handles[store->references[i].label - 1], sizeof(HasaEntity));
    for (size_t i = 0; i < store->list_count; i++) {
        const WaitingList *list = &store->lists[i];
        share(store, list->items);
        memcpy(list->address, (const void *)&list->items->values.address, sizeof(void *));
    }
}

/* Spare containers */

HasaResult hasa_fill_spare(HasaWorld *world, SpareContainer *spare, const HasaField *field, const void *record,
                           const char *call)
{
    HasaList contents;
    memcpy(&contents, (const unsigned char *)record + field->offset, sizeof contents);
    *spare = (SpareContainer){.field = *field};
    spare->field.offset = 0;
    HasaResult result = hasa_assign_field(world, &spare->field, &spare->contents, contents, call);
    if (result != HASA_OK)
        spare->field.shape = NULL;
    return result;
}

void hasa_swap_spare(HasaWorld *world, SpareContainer *spare, void *container)
{
    hasa_swap_field(world, &spare->field, &spare->contents, container);
}

void hasa_release_spare(HasaWorld *world, SpareContainer *spare)
{
    const HasaShape holder = {
        .kind = HASA_KIND_STRUCT, .own_fields = &spare->field, .own_field_count = 1, .holds = HASA_HOLDS_OWNED};
    if (spare->field.shape)
        hasa_release_record(world, &holder, &spare->contents);
}
