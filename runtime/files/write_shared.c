/* A long string or list that several fields have is written once, under `shared`. */
#include "files/writer.h"

#include "scene/format.h"
#include "values/hash_values.h"

#include <inttypes.h>
#include <stdio.h>

/* Anything shorter reads better in its place. */
enum { FEWEST_BYTES = 64 };

/* Short lists that hold the same lists could double the text at each level. */
static bool is_long(HasaValues items)
{
    return items.address &&
           (items.count * items.shape->size >= FEWEST_BYTES ||
            (items.count > 1 && hasa_has_fields(items.shape) && items.shape->holds & HASA_HOLDS_SHARED));
}

/* A string is known by its chars, with a shape that no list has. */
static HasaValues key_of_string(const char *string)
{
    size_t length = string ? strlen(string) : 0;
    return (HasaValues){HASA_BUILTIN(TEXT), length >= FEWEST_BYTES ? (void *)string : NULL, length};
}

static bool is_same_content(const Content *content, HasaValues values, bool is_string)
{
    if (content->values.shape != values.shape || content->values.count != values.count)
        return false;
    return is_string ? memcmp(content->values.address, values.address, values.count) == 0
                     : hasa_same_contents(content->values, values, HASA_STATE_ONLY);
}

/* Gives its position, and adds it if it is new. */
static size_t find_content(Writer *writer, HasaValues values, bool is_string)
{
    SharedContents *shared = &writer->shared;
    Arena *arena = &writer->job.arena;
    uint64_t hash = is_string ? hasa_hash_bytes(values.address, values.count)
                              : hasa_hash_list(values, &(HasaHasher){.is_exact = true, .walked = &shared->hashes});
    size_t first =
        hasa_name_map_add(arena, &shared->by_hash, hasa_arena_format(arena, "%" PRIx64, hash), shared->count);
    for (size_t at = first; at < shared->count; at = shared->items[at].namesake - 1) {
        if (is_same_content(&shared->items[at], values, is_string))
            return at;
        if (!shared->items[at].namesake)
            shared->items[at].namesake = shared->count + 1;
    }
    *ARENA_PUSH(arena, Content, shared->items, shared->count) = (Content){.values = values, .is_string = is_string};
    return shared->count - 1;
}

static void count_items(Writer *writer, HasaValues items, size_t depth);

/* False if the list holds itself. */
static bool count_use(Writer *writer, HasaValues values, bool is_string, size_t depth)
{
    SharedContents *shared = &writer->shared;
    uint64_t position = 0;
    if (!hasa_list_map_find(&shared->by_address, values, &position)) {
        position = find_content(writer, values, is_string);
        if (!hasa_list_map_add(&shared->by_address, values, position))
            hasa_arena_fail(&writer->job.arena);
    }
    if (shared->items[position].uses++ > 0)
        return shared->items[position].is_counted;
    if (!is_string)
        count_items(writer, values, depth);
    shared->items[position].is_counted = true;
    *ARENA_PUSH(&writer->job.arena, size_t, shared->order, shared->order_count) = (size_t)position;
    return true;
}

static void count_items(Writer *writer, HasaValues items, size_t depth)
{
    for (size_t i = 0; items.shape->kind == HASA_KIND_STRING && i < items.count; i++) {
        HasaValues string = key_of_string(hasa_load_string(hasa_item(items, i)));
        if (string.address)
            count_use(writer, string, true, depth);
    }
    for (size_t i = 0; hasa_has_fields(items.shape) && items.shape->holds & HASA_HOLDS_SHARED && i < items.count; i++)
        hasa_count_contents(writer, items.shape, hasa_item(items, i), depth);
}

void hasa_count_contents(Writer *writer, const HasaShape *shape, const void *record, size_t depth)
{
    if (!shape || !(shape->holds & HASA_HOLDS_SHARED))
        return;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_STATE_ONLY | HASA_HOLDS_SHARED); hasa_field_next(&it);) {
        bool counts_whole = it.field->list && is_long(it.values);
        if (depth > READER_DEPTH_LIMIT || (counts_whole && !count_use(writer, it.values, false, depth + 1))) {
            hasa_refuse_depth(writer, shape, it.field);
            hasa_job_check(&writer->job, writer->result);
        }
        if (!counts_whole && it.values.address)
            count_items(writer, it.values, depth + 1);
    }
}

void hasa_put_shared(Writer *writer)
{
    enum { SHARED_DEPTH = 2 };
    const SharedContents *shared = &writer->shared;
    size_t number = 0;
    writer->is_in_shared = true;
    for (size_t i = 0; i < shared->order_count; i++) {
        Content *content = &shared->items[shared->order[i]];
        if (content->uses < 2)
            continue;
        put(writer, number ? "\n  - " : "\nshared:\n  - ");
        content->number = number++;
        writer->field = NULL;
        if (content->is_string)
            hasa_put_string(writer, content->values.address);
        else
            hasa_put_items(writer, content->values, SHARED_DEPTH);
    }
    writer->is_in_shared = false;
}

static bool put_use(Writer *writer, HasaValues key)
{
    uint64_t position = 0;
    if (!hasa_list_map_find(&writer->shared.by_address, key, &position) || writer->shared.items[position].uses < 2)
        return false;
    put(writer, "{" SHARED_KEY ": ");
    hasa_put_number(writer, writer->shared.items[position].number);
    put(writer, "}");
    return true;
}

bool hasa_put_shared_list(Writer *writer, HasaValues items)
{
    return is_long(items) && put_use(writer, items);
}

bool hasa_put_shared_string(Writer *writer, const char *string)
{
    HasaValues key = key_of_string(string);
    return key.address && put_use(writer, key);
}
