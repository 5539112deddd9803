/* The calls that change a text, a buffer or a map, for programs and by reflection. */
#include "values/blocks.h"
#include "values/maps.h"
#include "values/places.h"

#include <stdarg.h>

static HasaResult fail_for_items(HasaBufferCall call, size_t count)
{
    if (call.item->kind == HASA_KIND_TEXT)
        return hasa_fail(call.world, HASA_NO_MEMORY, "%s: there is no memory for a text of %lu bytes", call.name,
                         (unsigned long)count);
    return hasa_fail(call.world, HASA_NO_MEMORY, "%s: there is no memory for %lu items of %s", call.name,
                     (unsigned long)count, call.item->name);
}

/* With `mends`, a field that was assigned will do. */
static HasaResult permit_container_change(HasaBufferCall call, bool mends)
{
    if (hasa_is_parallel(call.world))
        return hasa_fail(call.world, HASA_BAD_CALL, "%s cannot be called in a parallel method", call.name);
    if (!call.field)
        return hasa_fail(call.world, HASA_BAD_ARGUMENT, "%s: the field is NULL", call.name);
    if (hasa_is_intact(call.world, call.field))
        return HASA_OK;
    const HasaField *field = mends ? hasa_find_place(call.world, call.field).field : NULL;
    return field && hasa_is_container(field) ? HASA_OK : hasa_fail_assigned(call.world, call.field, call.name);
}

/* Contents as a whole */

/* What is wrong with contents that a program gave, or NULL. */
static const char *fault_in_contents(const HasaShape *item, HasaList contents, bool is_map)
{
    if (contents.count && !contents.items)
        return "has a count but no items";
    HasaValues items = {item, (void *)contents.items, contents.count};
    for (size_t i = 0; is_map && i < items.count; i++)
        if (hasa_is_null_key(item, hasa_item(items, i)))
            return "has a key that is a null entity";
    return NULL;
}

static HasaResult replace_items(HasaBufferCall call, HasaList contents, bool is_map)
{
    HasaValues items = {call.item, (void *)contents.items, contents.count};
    bool done = is_map ? hasa_put_map_contents(call.world, call.field, items)
                       : hasa_put_contents(call.world, call.field, call.item, contents, NULL);
    return done ? HASA_OK : fail_for_items(call, contents.count);
}

static HasaResult assign_items(HasaBufferCall call, HasaList contents, bool is_map)
{
    HasaResult result = permit_container_change(call, true);
    if (result != HASA_OK)
        return result;
    const char *fault = fault_in_contents(call.item, contents, is_map);
    if (fault)
        return hasa_fail(call.world, HASA_BAD_ARGUMENT, "%s: what was given %s", call.name, fault);
    return replace_items(call, contents, is_map);
}

HasaResult hasa_assign_field(HasaWorld *world, const HasaField *field, void *record, HasaList contents,
                             const char *call)
{
    void *address = (unsigned char *)record + field->offset;
    return replace_items(hasa_buffer_call(world, address, field->shape, call), contents, field->map);
}

HasaResult hasa_own_record(HasaWorld *world, const HasaShape *shape, void *record, const char *call)
{
    HasaResult result = HASA_OK;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        HasaList contents = hasa_container_contents(it.field->shape, it.address);
        hasa_give_items(world, it.address, NULL, 0);
        if (result != HASA_OK || !contents.count)
            continue;
        const char *fault = fault_in_contents(it.field->shape, contents, it.field->map);
        if (fault)
            result = hasa_fail_at(world, HASA_BAD_ARGUMENT, (HasaFieldPlace){it.field, shape, {0}}, call, fault);
        else
            result = hasa_assign_field(world, it.field, record, contents, call);
    }
    if (result != HASA_OK)
        hasa_release_record(world, shape, record);
    return result;
}

HasaResult hasa_buffer_assign(HasaBufferCall call, const void *items, size_t count)
{
    return assign_items(call, (HasaList){items, count}, false);
}

HasaResult hasa_map_assign(HasaBufferCall call, const void *items, size_t count)
{
    return assign_items(call, (HasaList){items, count}, true);
}

HasaResult hasa_buffer_swap(HasaBufferCall call, void *other)
{
    HasaResult result = permit_container_change(call, false);
    if (result == HASA_OK)
        result = permit_container_change(hasa_buffer_call(call.world, other, call.item, call.name), false);
    if (result == HASA_OK)
        hasa_swap_field(call.world, &(HasaField){.offset = 0}, call.field, other);
    return result;
}

/* Items */

/* From here on, the container is intact. */

static HasaResult reserve_items(HasaBufferCall call, size_t count)
{
    HasaBuffer old = hasa_load_buffer(call.field);
    if (count <= hasa_capacity(old.items))
        return HASA_OK;
    void *items = hasa_take_items(call.world, call.item, count);
    if (!items)
        return fail_for_items(call, count);
    memcpy(items, old.items, old.count * call.item->size);
    hasa_return_items(call.world, old.items);
    hasa_give_items(call.world, call.field, items, old.count);
    return HASA_OK;
}

/* `item` may lie in the container. */
static HasaResult insert_item(HasaBufferCall call, size_t index, const void *item)
{
    HasaBuffer old = hasa_load_buffer(call.field);
    HasaResult result = reserve_items(call, old.count + 1);
    if (result != HASA_OK)
        return result;
    unsigned char *items = hasa_load_buffer(call.field).items;
    size_t size = call.item->size, before = index * size, used = old.count * size;
    uintptr_t offset = (uintptr_t)item - (uintptr_t)old.items;
    memmove(items + before + size, items + before, used - before);
    memcpy(items + before, offset >= used ? item : items + offset + (offset >= before ? size : 0), size);
    hasa_give_items(call.world, call.field, items, old.count + 1);
    return HASA_OK;
}

static void remove_item(HasaBufferCall call, size_t index)
{
    HasaBuffer buffer = hasa_load_buffer(call.field);
    unsigned char *place = (unsigned char *)buffer.items + index * call.item->size;
    memmove(place, place + call.item->size, (buffer.count - index - 1) * call.item->size);
    hasa_give_items(call.world, call.field, buffer.items, buffer.count - 1);
}

static HasaResult permit_index(HasaBufferCall call, size_t index, bool may_be_end)
{
    HasaResult result = permit_container_change(call, false);
    size_t count = result == HASA_OK ? hasa_load_buffer(call.field).count : 0;
    if (result != HASA_OK || index < count + may_be_end)
        return result;
    return hasa_fail(call.world, HASA_BAD_ARGUMENT, "%s: index %lu is past the end of a buffer of %lu", call.name,
                     (unsigned long)index, (unsigned long)count);
}

HasaResult hasa_buffer_make_room(HasaBufferCall call)
{
    HasaResult result = permit_container_change(call, false);
    return result == HASA_OK ? reserve_items(call, hasa_load_buffer(call.field).count + 1) : result;
}

HasaResult hasa_buffer_insert(HasaBufferCall call, size_t index, const void *item)
{
    HasaResult result = permit_index(call, index, true);
    return result == HASA_OK ? insert_item(call, index, item) : result;
}

HasaResult hasa_buffer_remove(HasaBufferCall call, size_t index)
{
    HasaResult result = permit_index(call, index, false);
    if (result == HASA_OK)
        remove_item(call, index);
    return result;
}

static void set_default_items(HasaValues items, size_t first)
{
    const HasaShape *shape = items.shape;
    const char *no_chars = "";
    int32_t first_name =
        shape->kind == HASA_KIND_ENUM && shape->constant_count ? (int32_t)shape->constants[0].value : 0;
    const void *initial = shape->kind == HASA_KIND_STRING ? &no_chars : first_name ? &first_name : shape->defaults;
    if (!initial)
        memset(hasa_item(items, first), 0, (items.count - first) * shape->size);
    for (size_t i = first; initial && i < items.count; i++)
        memcpy(hasa_item(items, i), initial, shape->size);
}

HasaResult hasa_buffer_resize(HasaBufferCall call, size_t count)
{
    HasaResult result = permit_container_change(call, false);
    if (result == HASA_OK)
        result = reserve_items(call, count);
    if (result != HASA_OK)
        return result;
    HasaBuffer buffer = hasa_load_buffer(call.field);
    if (count > buffer.count)
        set_default_items((HasaValues){call.item, buffer.items, count}, buffer.count);
    hasa_give_items(call.world, call.field, buffer.items, count);
    return HASA_OK;
}

/* Whether a map has a key. `position` is where it is, or would go. */
static bool find_map_key(HasaBufferCall call, const void *key, size_t *position)
{
    HasaBuffer map = hasa_load_buffer(call.field);
    HasaValues items = {call.item, map.items, map.count};
    uint64_t rank = hasa_key_rank(call.item, key);
    size_t low = 0;
    for (size_t high = map.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (hasa_key_rank(call.item, hasa_item(items, middle)) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    *position = low;
    return low < map.count && hasa_key_rank(call.item, hasa_item(items, low)) == rank;
}

HasaResult hasa_map_put(HasaBufferCall call, const void *item)
{
    HasaResult result = permit_container_change(call, false);
    if (result != HASA_OK)
        return result;
    if (hasa_is_null_key(call.item, item))
        return hasa_fail(call.world, HASA_BAD_ARGUMENT, "%s: the key is a null entity", call.name);
    size_t position;
    if (!find_map_key(call, item, &position))
        return insert_item(call, position, item);
    memcpy((unsigned char *)hasa_load_buffer(call.field).items + position * call.item->size, item, call.item->size);
    return HASA_OK;
}

HasaResult hasa_map_erase(HasaBufferCall call, const void *key)
{
    HasaResult result = permit_container_change(call, false);
    size_t position;
    if (result == HASA_OK && find_map_key(call, key, &position))
        remove_item(call, position);
    return result;
}

/* Text */

HasaResult hasa_text_set(HasaWorld *world, HasaText *text, const char *chars)
{
    HasaList contents = {chars, chars ? strlen(chars) : 0};
    return assign_items(hasa_buffer_call(world, text, HASA_BUILTIN(TEXT), __func__), contents, false);
}

HasaResult hasa_text_swap(HasaWorld *world, HasaText *a, HasaText *b)
{
    return hasa_buffer_swap(hasa_buffer_call(world, a, HASA_BUILTIN(TEXT), __func__), b);
}

/* It prints to other memory first, because the arguments may point into the text. */
HasaResult hasa_text_format(HasaWorld *world, HasaText *text, const char *format, ...)
{
    HasaBufferCall call = hasa_buffer_call(world, text, HASA_BUILTIN(TEXT), __func__);
    HasaResult result = permit_container_change(call, true);
    if (result != HASA_OK)
        return result;
    char short_text[256], *chars = short_text;
    va_list arguments;
    va_start(arguments, format);
    int length = format ? vsnprintf(short_text, sizeof short_text, format, arguments) : -1;
    va_end(arguments);
    if (length < 0)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: printf cannot print that", call.name);
    if ((size_t)length >= sizeof short_text) {
        chars = hasa_take_items(world, call.item, (size_t)length);
        if (!chars)
            return fail_for_items(call, (size_t)length);
        va_start(arguments, format);
        (void)vsnprintf(chars, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    result = replace_items(call, (HasaList){chars, strlen(chars)}, false);
    if (chars != short_text)
        hasa_return_items(world, chars);
    return result;
}
