#include "values/list_map.h"

#include "values/hash_values.h"

enum { FIRST_LIST_ENTRIES = 16 };

static HasaListEntry *list_map_place(const HasaListMap *map, HasaValues list)
{
    for (uint64_t at = hasa_mix((uintptr_t)list.address, list.count);; at++) {
        HasaListEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->list.address ||
            (entry->list.address == list.address && entry->list.count == list.count && entry->list.shape == list.shape))
            return entry;
    }
}

bool hasa_list_map_find(const HasaListMap *map, HasaValues list, uint64_t *value)
{
    const HasaListEntry *entry = map->count ? list_map_place(map, list) : NULL;
    if (!entry || !entry->list.address)
        return false;
    *value = entry->value;
    return true;
}

static bool grow_list_map(HasaListMap *map)
{
    HasaListMap grown = {.def = map->def, .capacity = map->capacity ? 2 * map->capacity : FIRST_LIST_ENTRIES};
    grown.entries = map->def->allocate(map->def->user, grown.capacity * sizeof(HasaListEntry), sizeof(uint64_t));
    if (!grown.entries)
        return false;
    memset(grown.entries, 0, grown.capacity * sizeof(HasaListEntry));
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].list.address)
            *list_map_place(&grown, map->entries[i].list) = map->entries[i];
    grown.count = map->count;
    hasa_list_map_free(map);
    *map = grown;
    return true;
}

bool hasa_list_map_add(HasaListMap *map, HasaValues list, uint64_t value)
{
    if (2 * map->count >= map->capacity && !grow_list_map(map))
        return false;
    *list_map_place(map, list) = (HasaListEntry){list, value};
    map->count++;
    return true;
}

/* A table that has become far too large is dropped, so that clearing costs no more than filling did. */
void hasa_list_map_clear(HasaListMap *map)
{
    if (map->count && map->capacity > 1024 && map->count < map->capacity / 64)
        hasa_list_map_free(map);
    else if (map->count)
        memset(map->entries, 0, map->capacity * sizeof(HasaListEntry));
    map->count = 0;
}

void hasa_list_map_free(HasaListMap *map)
{
    if (map->entries)
        map->def->release(map->def->user, map->entries, map->capacity * sizeof(HasaListEntry));
    *map = (HasaListMap){.def = map->def};
}
