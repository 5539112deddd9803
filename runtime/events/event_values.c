#include "events/event_values.h"

#include "core/world.h"

static bool add_event_bytes(size_t *size, size_t count, size_t item_size)
{
    if (*size > HASA_MAX_EVENT_SIZE || (item_size && count > (HASA_MAX_EVENT_SIZE - *size) / item_size))
        return false;
    *size += count * item_size;
    return true;
}

static bool measure_event_record(const HasaShape *shape, const void *record, size_t *size, size_t depth)
{
    if (depth > HASA_MAX_LIST_DEPTH)
        return false;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_SHARED); hasa_field_next(&it);) {
        const HasaShape *item = it.values.shape;
        if (it.field->list &&
            !(add_event_bytes(size, 1, item->align) && add_event_bytes(size, it.values.count, item->size)))
            return false;
        for (size_t i = 0; i < it.values.count; i++) {
            const void *value = hasa_item(it.values, i);
            if (item->kind == HASA_KIND_STRING && !add_event_bytes(size, strlen(hasa_load_string(value)) + 1, 1))
                return false;
            if (hasa_has_fields(item) && !measure_event_record(item, value, size, depth + it.field->list))
                return false;
        }
    }
    return true;
}

bool hasa_measure_event_values(const HasaShape *shape, const void *record, size_t *size)
{
    return measure_event_record(shape, record, size, 0);
}

static unsigned char *copy_event_string(void *value, unsigned char *memory)
{
    const char *string = hasa_load_string(value);
    size_t size = strlen(string) + 1;
    string = memcpy(memory, string, size);
    memcpy(value, &string, sizeof string);
    return memory + size;
}

/* Gives the end of what it used of `memory`. */
static unsigned char *copy_event_record(const HasaShape *shape, void *record, unsigned char *memory)
{
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_SHARED); hasa_field_next(&it);) {
        HasaValues values = it.values;
        if (it.field->list) {
            size_t size = values.count * values.shape->size;
            memory = hasa_align_pointer(memory, values.shape->align);
            values.address = size ? memcpy(memory, values.address, size) : NULL;
            memcpy(it.address, &(HasaList){values.address, values.count}, sizeof(HasaList));
            memory += size;
        }
        for (size_t i = 0; i < values.count; i++) {
            if (values.shape->kind == HASA_KIND_STRING)
                memory = copy_event_string(hasa_item(values, i), memory);
            else if (hasa_has_fields(values.shape))
                memory = copy_event_record(values.shape, hasa_item(values, i), memory);
        }
    }
    return memory;
}

void hasa_copy_event_values(const HasaShape *shape, void *record, unsigned char *memory)
{
    copy_event_record(shape, record, memory);
}
