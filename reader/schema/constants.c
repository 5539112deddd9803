/* Reads the names and numbers of an enum or a set of flags. */
#include "schema/loader.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_FLAGS = 32 };

typedef struct ConstantList {
    Loader *loader;
    Type *type;
    const Place *owner;
    Constant *items;
    NameMap by_number;
} ConstantList;

static void add(ConstantList *list, Constant constant)
{
    Loader *loader = list->loader;
    Type *type = list->type;
    size_t count = type->constant_count;
    if (hasa_name_map_add(loader->arena, &type->constants_by_name, constant.header.name, count) != count) {
        hasa_fault(loader->reader, constant.header.at, list->owner, "lists '%s' twice", constant.header.name);
        return;
    }
    *ARENA_PUSH(loader->arena, Constant, list->items, type->constant_count) = constant;
    type->constants = list->items;
}

static bool read_listed(ConstantList *list, const Node *node, const Place *place)
{
    size_t position = list->type->constant_count;
    Constant constant = {.number = list->type->kind == HASA_KIND_FLAGS ? INT64_C(1) << position : (int64_t)position};
    if (!hasa_read_listed_name(list->loader->reader, node, place, &constant.header))
        return false;
    add(list, constant);
    return true;
}

static void read_number(ConstantList *list, Constant *constant, const Node *node, const Place *place)
{
    Loader *loader = list->loader;
    bool is_flag = list->type->kind == HASA_KIND_FLAGS;
    if (!hasa_read_integer(loader->reader, node, place, is_flag ? 0 : INT32_MIN,
                           is_flag ? (int64_t)UINT32_MAX : INT32_MAX, &constant->number))
        return;
    if (is_flag && (constant->number == 0 || (constant->number & (constant->number - 1)) != 0)) {
        hasa_wrong_shape(loader->reader, node, place, "one bit, such as 1, 2, 4 or 0x80");
        return;
    }
    if (!is_flag)
        return;
    const char *number = hasa_arena_format(loader->arena, "%" PRId64, constant->number);
    size_t first = hasa_name_map_add(loader->arena, &list->by_number, number, list->type->constant_count);
    if (first < list->type->constant_count) {
        hasa_fault(loader->reader, node->at, place, "has the bit %s, which is taken", number);
        hasa_note(loader->diagnostics, list->items[first].header.at, "'%s' has it", list->items[first].header.name);
    }
}

static bool read_numbered(ConstantList *list, const Pair *pair, const Place *map)
{
    Reader *reader = list->loader->reader;
    const char *name = hasa_read_name(reader, pair->key, &(Place){"a key", NULL, map});
    if (!name)
        return false;
    Constant constant = {.header = {.name = name, .at = pair->key->at}};
    const Place *place = KEY_OF(name, list->owner);
    const Node *number = pair->value;
    if (number->kind == NODE_MAP) {
        HeaderNodes header = {0};
        const Key keys[] = {{"value", &number}, {"doc", &header.doc}, {"was", &header.was}};
        number = NULL;
        if (hasa_read_keys(reader, pair->value, place, keys, COUNT_OF(keys)) && !number)
            hasa_fault(reader, pair->key->at, place, "has no 'value'");
        hasa_read_header(reader, &header, place, &constant.header);
    }
    if (number)
        read_number(list, &constant, number, place);
    add(list, constant);
    return true;
}

static int compare_constants(const void *left, const void *right)
{
    const Constant *one = *(const Constant *const *)left, *other = *(const Constant *const *)right;
    if (one->number != other->number)
        return one->number < other->number ? -1 : 1;
    return (one > other) - (one < other);
}

static void sort_by_number(Arena *arena, Type *type)
{
    const Constant **sorted = ARENA_ARRAY(arena, const Constant *, type->constant_count);
    for (size_t i = 0; i < type->constant_count; i++)
        sorted[i] = &type->constants[i];
    qsort((void *)sorted, type->constant_count, sizeof *sorted, compare_constants);
    type->constants_by_number = sorted;
}

void hasa_read_constants(Loader *loader, Type *type, const Node *node, const Place *owner)
{
    ConstantList list = {.loader = loader, .type = type, .owner = owner};
    bool is_enum = type->kind == HASA_KIND_ENUM;
    const Place *place = KEY_OF(is_enum ? "enum" : "flags", owner);
    size_t limit = is_enum ? MAX_NAMES : MAX_FLAGS;
    bool numbered = node->kind == NODE_MAP;
    Items items = hasa_items_of(&node);
    size_t count = numbered ? node->count : items.count;
    for (size_t i = 0; i < count && i < limit; i++)
        if (!(numbered ? read_numbered(&list, &node->pairs[i], place) : read_listed(&list, items.items[i], place)))
            type->fields.incomplete = true;
    if (count > limit)
        hasa_fault(loader->reader, (numbered ? node->pairs[limit].key : items.items[limit])->at, owner,
                   "has %lu names, but may have %lu", (unsigned long)count, (unsigned long)limit);
    if (count == 0 && is_enum)
        hasa_fault(loader->reader, node->at, place, "needs at least one name");
    type->fields.incomplete |= count > limit || (count == 0 && is_enum);
    sort_by_number(loader->arena, type);

    Value *initial = ARENA_NEW(loader->arena, Value);
    initial->integer = is_enum && list.items ? list.items[0].number : 0;
    initial->is_zero = initial->integer == 0;
    type->initial = initial;

    History history = {.noun = "a constant"};
    for (size_t i = 0; i < type->constant_count; i++)
        hasa_add_history(loader, &history, &type->constants[i].header);
    hasa_check_history(loader, &history, type->header.retired);
}
