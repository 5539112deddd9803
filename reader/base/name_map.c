#include "base/name_map.h"

#include <string.h>

enum { FIRST_CAPACITY = 8 };

struct NameMapEntry {
    const char *name;
    uint32_t hash;
    uint32_t position;
};

/* FNV-1a, folded so that the low bits depend on all of the name. */
uint32_t hasa_hash_name(const char *name)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * UINT64_C(0x100000001b3);
    return (uint32_t)(hash ^ hash >> 32);
}

static NameMapEntry *probe(const NameMap *map, const char *name, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        NameMapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->name || (entry->hash == hash && strcmp(entry->name, name) == 0))
            return entry;
    }
}

static void grow(Arena *arena, NameMap *map)
{
    NameMap old = *map;
    size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->entries = ARENA_ARRAY(arena, NameMapEntry, capacity); /* if this fails, the map is as it was */
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].name)
            *probe(map, old.entries[i].name, old.entries[i].hash) = old.entries[i];
}

size_t hasa_name_map_find(const NameMap *map, const char *name)
{
    if (map->count == 0)
        return NAME_NOT_FOUND;
    const NameMapEntry *entry = probe(map, name, hasa_hash_name(name));
    return entry->name ? entry->position : NAME_NOT_FOUND;
}

size_t hasa_name_map_add(Arena *arena, NameMap *map, const char *name, size_t position)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    uint32_t hash = hasa_hash_name(name);
    NameMapEntry *entry = probe(map, name, hash);
    if (!entry->name) {
        *entry = (NameMapEntry){.name = name, .hash = hash, .position = (uint32_t)position};
        map->count++;
    }
    return entry->position;
}
