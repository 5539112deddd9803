#include "files/file_memory.h"

#include "files/job.h"
#include "hasa_yaml.h"
#include "scene/format.h"

enum { FIRST_CAPACITY = 64, TABLE_ALIGN = 8 };

struct Interned {
    const void *bytes;
    size_t size;
    size_t hash;
};

static void release_table(const Belongings *belongings)
{
    const HasaWorldDef *def = &belongings->region.def;
    if (belongings->interned)
        def->release(def->user, belongings->interned, belongings->interned_capacity * sizeof(Interned));
}

static void dispose(HasaKeepsake *keepsake)
{
    Belongings *belongings = (Belongings *)(void *)keepsake;
    HasaWorldDef def = belongings->region.def;
    release_table(belongings);
    hasa_region_free(&belongings->region);
    hasa_arena_free(&belongings->id_arena);
    hasa_arena_free(&belongings->model_arena);
    def.release(def.user, belongings, sizeof *belongings);
}

Belongings *hasa_find_belongings(const HasaWorld *world)
{
    return (Belongings *)(void *)hasa_held(world, dispose);
}

Belongings *hasa_belongings(HasaWorld *world, const Arena *arena)
{
    Belongings *belongings = hasa_find_belongings(world);
    if (belongings)
        return belongings;
    belongings = hasa_allocate(world, sizeof *belongings);
    if (!belongings)
        hasa_arena_fail(arena);
    *belongings = (Belongings){
        .keepsake.dispose = dispose,
        .region.def = world->def,
        .id_arena = hasa_world_arena(world),
        .model_arena = hasa_world_arena(world),
    };
    if (!hasa_hold(world, &belongings->keepsake)) {
        dispose(&belongings->keepsake);
        hasa_arena_fail(arena);
    }
    return belongings;
}

static void grow_table(Belongings *belongings, const Arena *arena)
{
    const HasaWorldDef *def = &belongings->region.def;
    size_t capacity = belongings->interned ? 2 * belongings->interned_capacity : FIRST_CAPACITY;
    Interned *table = def->allocate(def->user, capacity * sizeof *table, TABLE_ALIGN);
    if (!table)
        hasa_arena_fail(arena);
    memset(table, 0, capacity * sizeof *table);
    for (size_t i = 0; belongings->interned && i < belongings->interned_capacity; i++) {
        const Interned *entry = &belongings->interned[i];
        size_t at = entry->hash;
        while (entry->bytes && table[at & (capacity - 1)].bytes)
            at++;
        if (entry->bytes)
            table[at & (capacity - 1)] = *entry;
    }
    release_table(belongings);
    belongings->interned = table;
    belongings->interned_capacity = capacity;
}

const void *hasa_keep_once(Belongings *belongings, const Arena *arena, const void *bytes, size_t size, size_t item_size)
{
    if (2 * belongings->interned_count >= belongings->interned_capacity)
        grow_table(belongings, arena);
    uint64_t sum = hasa_checksum(CHECKSUM_START, bytes, size);
    size_t hash = (size_t)(sum ^ sum >> 32), align = hasa_alignment_for(item_size);
    for (size_t at = hash;; at++) {
        Interned *entry = &belongings->interned[at & (belongings->interned_capacity - 1)];
        if (!entry->bytes) {
            *entry = (Interned){hasa_region_copy(&belongings->region, bytes, size, item_size), size, hash};
            if (!entry->bytes)
                hasa_arena_fail(arena);
            belongings->interned_count++;
            return entry->bytes;
        }
        if (entry->hash == hash && entry->size == size && (uintptr_t)entry->bytes % align == 0 &&
            memcmp(entry->bytes, bytes, size) == 0)
            return entry->bytes;
    }
}

size_t hasa_keep_id(Belongings *belongings, const Arena *arena, const char *name)
{
    size_t position = hasa_name_map_find(&belongings->ids_by_name, name);
    if (position != NAME_NOT_FOUND)
        return position;
    belongings->id_arena.on_failure = arena->on_failure;
    name = hasa_keep_once(belongings, arena, name, strlen(name) + 1, 1);
    *ARENA_PUSH(&belongings->id_arena, KeptId, belongings->ids, belongings->id_count) = (KeptId){.name = name};
    return hasa_name_map_add(&belongings->id_arena, &belongings->ids_by_name, name, belongings->id_count - 1);
}

HasaEntity hasa_scene_entity(const HasaWorld *world, const char *id)
{
    /* While the old entities leave, the ids are the new ones' already. */
    bool is_leaving = world->restoring && !(world->modes & HASA_MODE_ARRIVING);
    const Belongings *belongings = is_leaving ? NULL : hasa_find_belongings(world);
    size_t position = belongings && id ? hasa_name_map_find(&belongings->ids_by_name, id) : NAME_NOT_FOUND;
    if (position == NAME_NOT_FOUND || !hasa_alive(world, belongings->ids[position].entity))
        return (HasaEntity){0};
    return belongings->ids[position].entity;
}
