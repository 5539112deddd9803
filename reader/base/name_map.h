/* A hash table from names to positions in an array that its user keeps. It cannot be walked, so nothing that hasa
 * writes depends on hash order. */
#ifndef HASA_BASE_NAME_MAP_H
#define HASA_BASE_NAME_MAP_H

#include "base/arena.h"

#include <stdint.h>

#define NAME_NOT_FOUND SIZE_MAX

typedef struct NameMapEntry NameMapEntry;

/* A zeroed NameMap is empty. */
typedef struct NameMap {
    NameMapEntry *entries;
    size_t capacity;
    size_t count;
} NameMap;

/* The name's position, or NAME_NOT_FOUND. */
size_t hasa_name_map_find(const NameMap *map, const char *name);
/* Adds the name unless it is there, and gives the position that it then has. The map borrows `name`. */
size_t hasa_name_map_add(Arena *arena, NameMap *map, const char *name, size_t position);

uint32_t hasa_hash_name(const char *name);

#endif
