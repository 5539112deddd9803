/* A hash table from lists, by where they lie, to numbers: how a walk knows a list that it has met before. */
#ifndef HASA_LIST_MAP_H
#define HASA_LIST_MAP_H

#include "hasa.h"

typedef struct HasaListEntry {
    HasaValues list; /* any key whose address is not NULL; nothing reads through it */
    uint64_t value;
} HasaListEntry;

/* Start one as (HasaListMap){.def = def}. */
typedef struct HasaListMap {
    const HasaWorldDef *def;
    HasaListEntry *entries;
    size_t capacity;
    size_t count;
} HasaListMap;

bool hasa_list_map_find(const HasaListMap *map, HasaValues list, uint64_t *value);
/* The list is not there yet. False if there is no memory. */
bool hasa_list_map_add(HasaListMap *map, HasaValues list, uint64_t value);
/* Keeps the memory. */
void hasa_list_map_clear(HasaListMap *map);
void hasa_list_map_free(HasaListMap *map);

#endif
