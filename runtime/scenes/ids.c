#include "scenes/ids.h"

/* The table's address is the seed, so that nobody can send ids that are known to collide. No order depends on it. */
static size_t hash_id(const HasaIds *ids, uint32_t scene, const char *text)
{
    uint64_t hash = (uintptr_t)ids->table ^ scene;
    do {
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    } while (*text++);
    return (size_t)hash;
}

static void index_id(HasaIds *ids, uint32_t position)
{
    if (ids->items[position].is_name || ids->items[position].is_removed)
        return;
    size_t at = hash_id(ids, ids->items[position].scene, hasa_id_text(ids, position));
    while (ids->table[at & (ids->table_size - 1)])
        at++;
    ids->table[at & (ids->table_size - 1)] = position;
}

static void index_all_ids(HasaIds *ids)
{
    memset(ids->table, 0, ids->table_size * sizeof *ids->table);
    for (uint32_t position = 1; position < ids->count; position++)
        index_id(ids, position);
}

bool hasa_ids_reserve(HasaWorld *world, HasaIds *ids, size_t count, size_t text_size)
{
    char *text = hasa_grow(world, ids->text, &ids->text_capacity, text_size + 1, 1);
    if (!text)
        return false;
    ids->text = text;
    HasaId *items = hasa_grow(world, ids->items, &ids->capacity, count + 1, sizeof *items);
    if (!items)
        return false;
    ids->items = items;
    if (!ids->count)
        items[ids->count++] = (HasaId){.is_removed = true};
    size_t table_size = 2;
    while (table_size < 2 * ids->capacity)
        table_size *= 2;
    if (table_size <= ids->table_size)
        return true;
    uint32_t *table = hasa_allocate(world, table_size * sizeof *table);
    if (!table)
        return false;
    hasa_release(world, ids->table, ids->table_size * sizeof *table);
    ids->table = table;
    ids->table_size = table_size;
    index_all_ids(ids);
    return true;
}

void hasa_ids_free(HasaWorld *world, HasaIds *ids)
{
    hasa_release(world, ids->items, ids->capacity * sizeof *ids->items);
    hasa_release(world, ids->text, ids->text_capacity);
    hasa_release(world, ids->table, ids->table_size * sizeof *ids->table);
}

/* From one frame to the next they seldom change, and then nothing is hashed again. */
void hasa_ids_copy(HasaIds *to, const HasaIds *from)
{
    size_t size = from->count * sizeof *from->items;
    if (to->count == from->count && to->text_size == from->text_size && memcmp(to->items, from->items, size) == 0 &&
        memcmp(to->text, from->text, from->text_size) == 0)
        return;
    memcpy(to->items, from->items, size);
    memcpy(to->text, from->text, from->text_size);
    to->count = from->count;
    to->removed_count = from->removed_count;
    to->text_size = from->text_size;
    to->removed_text_size = from->removed_text_size;
    index_all_ids(to);
}

uint32_t hasa_ids_find(const HasaIds *ids, uint32_t scene, const char *text)
{
    for (size_t at = hash_id(ids, scene, text);; at++) {
        uint32_t position = ids->table[at & (ids->table_size - 1)];
        const HasaId *id = &ids->items[position];
        if (!position || (id->scene == scene && !id->is_removed && strcmp(hasa_id_text(ids, position), text) == 0))
            return position;
    }
}

uint32_t hasa_ids_add(HasaIds *ids, uint32_t scene, const char *text, bool is_name)
{
    size_t size = strlen(text) + 1;
    assert(ids->count < ids->capacity && ids->text_size + size <= ids->text_capacity);
    uint32_t position = (uint32_t)ids->count++;
    ids->items[position] = (HasaId){.scene = scene, .text = (uint32_t)ids->text_size, .is_name = is_name};
    memcpy(ids->text + ids->text_size, text, size);
    ids->text_size += size;
    index_id(ids, position);
    return position;
}

void hasa_ids_remove(HasaIds *ids, uint32_t position)
{
    if (ids->items[position].is_removed)
        return;
    ids->items[position].is_removed = true;
    ids->removed_count++;
    ids->removed_text_size += strlen(hasa_id_text(ids, position)) + 1;
}

bool hasa_ids_squeeze(HasaIds *ids)
{
    if (!ids->removed_count || (ids->removed_count < ids->count / 2 && ids->removed_text_size < ids->text_size / 2))
        return false;
    size_t count = 1, text_size = 0;
    for (uint32_t position = 1; position < ids->count; position++) {
        HasaId id = ids->items[position];
        if (id.is_removed)
            continue;
        size_t size = strlen(ids->text + id.text) + 1;
        memmove(ids->text + text_size, ids->text + id.text, size);
        id.text = (uint32_t)text_size;
        id.next = 0;
        ids->items[count++] = id;
        text_size += size;
    }
    ids->count = count;
    ids->text_size = text_size;
    ids->removed_count = ids->removed_text_size = 0;
    index_all_ids(ids);
    return true;
}
