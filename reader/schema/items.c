/* Reads arrays, lists, buffers and maps, and the `append` and `remove` that edit them and flags. */
#include "schema/lookup.h"
#include "schema/value.h"
#include "yaml/words.h"

#include <inttypes.h>
#include <stdlib.h>

/* A field's items while they are put together. */
typedef struct ItemList {
    ValueReader *values;
    const Field *field;
    const Place *place;
    const Value **items;
    size_t count;
    uint64_t weight;
} ItemList;

typedef struct Edits {
    const Node *append, *remove;
} Edits;

/* qsort passes no context, so each value brings its type along. */
typedef struct TypedValue {
    const Type *type;
    const Value *value;
    const Pair *pair; /* of a map's key */
} TypedValue;

static int compare_typed(const void *left, const void *right)
{
    const TypedValue *one = left, *other = right;
    return hasa_compare_items(one->type, one->value, other->value);
}

/* Equal keys keep the order of the file. */
static int compare_keys(const void *left, const void *right)
{
    const TypedValue *one = left, *other = right;
    int order = compare_typed(left, right);
    return order ? order : (one->pair > other->pair) - (one->pair < other->pair);
}

typedef struct SortedValues {
    TypedValue *items;
    size_t count;
} SortedValues;

static bool is_among(SortedValues sorted, const Type *type, const Value *value)
{
    return sorted.count > 0 &&
           bsearch(&(TypedValue){type, value, NULL}, sorted.items, sorted.count, sizeof(TypedValue), compare_typed);
}

static bool is_written_as_name(const Type *type)
{
    return !hasa_is_number(type) && type->kind != HASA_KIND_BOOL && type->kind != HASA_KIND_STRING &&
           type->kind != HASA_KIND_STRUCT && type->kind != HASA_KIND_OPAQUE;
}

/* Gives the nodes of the items, which are none after an error. */
static Items nodes_of(const ItemList *list, const Node *const *node, bool *failed)
{
    if (!*node)
        return (Items){0};
    const Node *unpacked = hasa_unpack_words(list->values->reader->arena, *node);
    if (unpacked->kind == NODE_LIST)
        return (Items){unpacked->items, unpacked->count};
    if ((*node)->kind == NODE_SCALAR && !list->field->array && is_written_as_name(list->field->type))
        return (Items){node, 1};
    hasa_wrong_shape(list->values->reader, *node, list->place, "a list");
    *failed = true;
    return (Items){0};
}

/* A new item, on top of its type's initial value. NULL if that cannot be had. */
static const Value *read_new_item(const ItemList *list, const Node *node, const Place *place, bool must_be_complete)
{
    ValueReader *values = list->values;
    const Type *type = list->field->type;
    const Value *initial = type->initial ? type->initial : values->find_initial(values, type, node->at);
    if (!initial)
        return NULL;
    size_t errors = values->reader->diagnostics->error_count;
    const Value *item = hasa_read_item(values, node, list->field, initial, place);
    if (must_be_complete && !values->is_save && values->reader->diagnostics->error_count == errors)
        hasa_check_complete(values->reader, type, item, node->at, place);
    return item;
}

/* False once the list is too large, which finishing it reports. */
static bool has_room(const ItemList *list)
{
    return list->weight <= MAX_VALUE_WEIGHT || list->values->is_save;
}

/* An edit goes through all the items that it starts from. False once there has been too much of that. */
static bool may_edit(const ItemList *list, size_t count)
{
    enum { COST = 4 };
    return count == 0 || !list->values->spend || list->values->spend(list->values, COST * (uint64_t)count);
}

static bool add_item(ItemList *list, const Value *item)
{
    list->items[list->count++] = item;
    list->weight += item->weight + 1;
    return has_room(list);
}

/* Whether what was read since the count was `before` holds a retired name. What holds this list does not. */
static bool holds_retired_name(const ItemList *list, size_t before)
{
    bool holds = list->values->retired_count != before;
    list->values->retired_count = before;
    return holds;
}

/* A saved array goes on top of its default item by item, so one that has grown keeps the rest of that. */
static void read_saved_array(ItemList *list, Items nodes, const Value *base)
{
    list->count = nodes.count > base->count ? nodes.count : base->count;
    list->items = ARENA_ARRAY(list->values->reader->arena, const Value *, list->count);
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = i < base->count ? base->items[i] : list->field->type->initial;
        if (i < nodes.count)
            list->items[i] = hasa_read_item(list->values, nodes.items[i], list->field, list->items[i],
                                            &(Place){"an item", NULL, list->place});
    }
}

/* `edited` is the value that this one continues, or NULL. A dispute over that is not settled by an edit. */
static const Value *finish(const ItemList *list, const Node *node, const Value *base, const Value *edited)
{
    Value *value = hasa_compound_value(list->values->reader->arena, list->field, list->items, list->count, node->at);
    if (edited && edited->dispute)
        value->dispute = edited->dispute;
    return hasa_finish_value(list->values, value, base, list->place);
}

static bool read_edits(Reader *reader, const Node *node, const Type *type, const Place *place, Edits *edits)
{
    const Key keys[] = {{"append", &edits->append}, {"remove", &edits->remove}};
    bool has_fields = type->kind == HASA_KIND_STRUCT || type->kind == HASA_KIND_ONE_OF;
    if (hasa_node_find(node, "append") || hasa_node_find(node, "remove") || (node->count == 1 && !has_fields))
        return hasa_read_keys(reader, node, place, keys, COUNT_OF(keys));
    hasa_wrong_shape(reader, node, place, "a list, {append: [...]} or {remove: [...]}");
    return false;
}

static SortedValues read_unwanted(const ItemList *list, Items nodes)
{
    SortedValues unwanted = {ARENA_ARRAY(list->values->reader->arena, TypedValue, nodes.count), 0};
    for (size_t i = 0; i < nodes.count; i++) {
        const Value *item = read_new_item(list, nodes.items[i], &(Place){"an item", NULL, list->place}, false);
        if (item)
            unwanted.items[unwanted.count++] = (TypedValue){list->field->type, item, NULL};
    }
    qsort(unwanted.items, unwanted.count, sizeof(TypedValue), compare_typed);
    return unwanted;
}

static const Value *read_sequence(ItemList *list, const Node *node, const Value *base)
{
    Reader *reader = list->values->reader;
    const Field *field = list->field;
    if (field->array &&
        hasa_refuse_append(reader, node, list->place, "it is replaced whole, so write all of its items"))
        return base;
    bool is_edit = node->kind == NODE_MAP && !field->array;
    Edits edits = {.append = is_edit ? NULL : node};
    bool failed = is_edit && !read_edits(reader, node, field->type, list->place, &edits);
    if (failed)
        return base;
    Items added = nodes_of(list, &edits.append, &failed), removed = nodes_of(list, &edits.remove, &failed);
    if (failed)
        return base;
    if (field->array && added.count > field->array) {
        hasa_fault(reader, added.items[field->array]->at, list->place,
                   "has %" PRIu32 " items, but its array holds %" PRIu32 "%s", node->count, field->array,
                   node->kind == NODE_LIST ? hasa_comma_hint(node) : "");
        return base;
    }
    if (field->array && !field->type->initial && !list->values->find_initial(list->values, field->type, node->at))
        return base;
    if (field->array && list->values->is_save) {
        read_saved_array(list, added, base);
        return finish(list, node, base, NULL);
    }

    size_t retired = list->values->retired_count, kept = is_edit ? base->count : 0;
    if (!may_edit(list, kept))
        return base;
    SortedValues unwanted = read_unwanted(list, removed);
    list->items = ARENA_ARRAY(reader->arena, const Value *, kept + added.count);
    for (size_t i = 0; i < kept; i++)
        if (!is_among(unwanted, field->type, base->items[i]))
            add_item(list, base->items[i]);
    for (size_t i = 0; i < added.count; i++) {
        const Value *item = read_new_item(list, added.items[i], &(Place){"an item", NULL, list->place}, true);
        if (!item)
            return base;
        if (!holds_retired_name(list, retired) && !add_item(list, item))
            break;
    }
    return finish(list, is_edit && edits.append ? edits.append : node, base, is_edit ? base : NULL);
}

/* NULL after an error. */
static const Value *read_key(const ItemList *list, const Node *node)
{
    const Place place = {"a key", NULL, list->place};
    const Value *key = hasa_read_own_leaf(list->values, node, list->field->key, &place);
    if (!key || !key->is_zero || list->field->key->kind != HASA_KIND_ENTITY)
        return key;
    hasa_fault(list->values->reader, node->at, &place, "must be an entity, not none");
    return NULL;
}

/* The pair `remove: [...]`, unless the map's keys have a name `remove` and its value is no list of them. */
static const Node *find_removal(const ItemList *list, const Node *map)
{
    const Node *removal =
        list->values->is_save ? NULL : hasa_unpack_words(list->values->reader->arena, hasa_node_find(map, "remove"));
    const Type *key = list->field->key;
    const Model *model = list->values->model;
    if (!removal || (removal->kind == NODE_LIST && list->field->type->kind != HASA_KIND_STRUCT &&
                     list->field->type->kind != HASA_KIND_FLAGS))
        return removal;
    bool is_key = key->kind == HASA_KIND_ENTRY ? hasa_find_entry(hasa_current_table(model, key), "remove") != NULL
                  : key->kind == HASA_KIND_ENTITY_TYPE ? hasa_find_entity_type(model, "remove") != NULL
                                                       : hasa_find_constant(key, "remove") != NULL;
    return is_key ? NULL : removal;
}

static SortedValues read_unwanted_keys(const ItemList *list, const Node *removal)
{
    Items nodes = hasa_items_of(&removal);
    SortedValues keys = {ARENA_ARRAY(list->values->reader->arena, TypedValue, nodes.count), 0};
    for (size_t i = 0; i < nodes.count; i++) {
        const Value *key = read_key(list, nodes.items[i]);
        if (key)
            keys.items[keys.count++] = (TypedValue){list->field->key, key, NULL};
    }
    qsort(keys.items, keys.count, sizeof(TypedValue), compare_typed);
    return keys;
}

static SortedValues read_given_keys(const ItemList *list, Pairs pairs, bool has_removal)
{
    Reader *reader = list->values->reader;
    SortedValues keys = {ARENA_ARRAY(reader->arena, TypedValue, pairs.count), 0};
    for (const Pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        const Value *key = has_removal && hasa_is_word(pair->key, "remove") ? NULL : read_key(list, pair->key);
        if (key)
            keys.items[keys.count++] = (TypedValue){list->field->key, key, pair};
    }
    qsort(keys.items, keys.count, sizeof(TypedValue), compare_keys);
    size_t kept = 0;
    for (size_t i = 0; i < keys.count; i++) {
        if (kept > 0 && compare_typed(&keys.items[kept - 1], &keys.items[i]) == 0)
            hasa_fault(reader, keys.items[i].value->at, list->place, "has the key '%s', which is the same as '%s'",
                       keys.items[i].pair->key->text, keys.items[kept - 1].pair->key->text);
        else
            keys.items[kept++] = keys.items[i];
    }
    return (SortedValues){keys.items, kept};
}

static const Value *read_map(ItemList *list, const Node *node, const Value *base)
{
    Reader *reader = list->values->reader;
    const Field *field = list->field;
    Pairs pairs = hasa_read_pairs(reader, node, list->place);
    if (node->kind != NODE_MAP)
        return base;
    size_t retired = list->values->retired_count, base_count = list->values->is_save ? 0 : base->count;
    if (!may_edit(list, base_count))
        return base;
    const Node *removal = find_removal(list, node);
    SortedValues unwanted = read_unwanted_keys(list, removal), given = read_given_keys(list, pairs, removal != NULL);
    list->values->retired_count = retired; /* those keys are left out */
    list->items = ARENA_ARRAY(reader->arena, const Value *, base_count + given.count);
    for (size_t old = 0, next = 0; (old < base_count || next < given.count) && has_room(list);) {
        const Value *item = old < base_count ? base->items[old] : NULL;
        if (item && is_among(unwanted, field->key, item->items[MAP_KEY])) {
            old++;
            continue;
        }
        int order = !item ? 1
                    : next == given.count
                        ? -1
                        : hasa_compare_items(field->key, item->items[MAP_KEY], given.items[next].value);
        old += order <= 0;
        if (order < 0) {
            add_item(list, item);
            continue;
        }
        const TypedValue *key = &given.items[next++];
        const Place place = {"key", key->pair->key->text, list->place};
        const Value *value = order == 0
                                 ? hasa_read_item(list->values, key->pair->value, field, item->items[MAP_VALUE], &place)
                                 : read_new_item(list, key->pair->value, &place, true);
        if (value && !holds_retired_name(list, retired))
            add_item(list, hasa_map_item(reader->arena, key->value, value));
    }
    return finish(list, node, base, NULL);
}

const Value *hasa_read_items(ValueReader *values, const Node *node, const Field *field, const Value *base,
                             const Place *place)
{
    ItemList list = {.values = values, .field = field, .place = place};
    return field->key ? read_map(&list, node, base) : read_sequence(&list, node, base);
}

const Value *hasa_read_flag_edits(ValueReader *values, const Node *node, const Type *type, const Value *base,
                                  const Place *place)
{
    Edits edits = {0};
    if (!read_edits(values->reader, node, type, place, &edits))
        return base;
    const Value *added = edits.append ? hasa_read_own_leaf(values, edits.append, type, place) : type->initial;
    const Value *removed = edits.remove ? hasa_read_own_leaf(values, edits.remove, type, place) : type->initial;
    if (!added || !removed)
        return base;
    Value *value = ARENA_NEW(values->reader->arena, Value);
    *value = (Value){.at = node->at, .dispute = base->dispute, .setter = values->setter};
    value->natural = (base->natural & ~removed->natural) | added->natural;
    value->is_zero = value->natural == 0;
    return value;
}
