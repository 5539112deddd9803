/* Compaction, a table at a time. The entities that are not among the rows of their state are deactivated, packed into a
 * buffer, given the lowest free rows in the order of their states, and activated. Their hooks can change nothing. */
#include "core/activation.h"
#include "core/addon.h"
#include "core/spawn.h"

/* The awake come first, by state, and then the sleeping. */
enum { STATE_KEYS = 64, KEY_COUNT = 2 * STATE_KEYS };

static size_t key_of(const HasaWorld *world, HasaRow row)
{
    return hasa_state_position(*hasa_row_entry(world, row)) + (hasa_row_has(row, HASA_WORD_ASLEEP) ? STATE_KEYS : 0);
}

/* Counts the entities that must move. Given `movers`, it also lists their indices there, by key. */
static size_t find_movers(const HasaWorld *world, const HasaTable *table, uint32_t *movers)
{
    size_t starts[KEY_COUNT + 1] = {0}, moving[KEY_COUNT + 1] = {0};
    for (HasaRow row = {NULL, 0}; hasa_next_in_table(table, &row);)
        starts[key_of(world, row) + 1]++;
    for (size_t key = 0; key < KEY_COUNT; key++)
        starts[key + 1] += starts[key];
    for (HasaRow row = {NULL, 0}; hasa_next_in_table(table, &row);) {
        size_t key = key_of(world, row);
        moving[key + 1] += hasa_row_number(row) < starts[key] || hasa_row_number(row) >= starts[key + 1];
    }
    for (size_t key = 0; key < KEY_COUNT; key++)
        moving[key + 1] += moving[key];
    for (HasaRow row = {NULL, 0}; movers && hasa_next_in_table(table, &row);) {
        size_t key = key_of(world, row);
        if (hasa_row_number(row) < starts[key] || hasa_row_number(row) >= starts[key + 1])
            movers[moving[key]++] = hasa_owner(row);
    }
    return moving[KEY_COUNT];
}

/* A packed entity is its item of each array, and then whether it is asleep. It has no other bit: no part is active. */
static size_t parcel_size(const HasaTable *table)
{
    return (size_t)table->row_size + 1;
}

static void pack_row(HasaWorld *world, HasaRow row, unsigned char *parcel)
{
    const HasaTable *table = row.chunk->table;
    if (table->has_containers)
        hasa_tend_row(world, row, world->containers->lift);
    for (size_t array = 0; array < table->array_count; array++)
        if (table->arrays[array].size)
            hasa_copy_bytes(parcel + table->arrays[array].offset, hasa_array_item(row, array),
                            table->arrays[array].size);
    parcel[table->row_size] = hasa_row_has(row, HASA_WORD_ASLEEP);
    hasa_free_row(row);
}

static void unpack_row(HasaWorld *world, HasaTable *table, const unsigned char *parcel)
{
    HasaRow row = hasa_take_row(table);
    for (size_t array = 0; array < table->array_count; array++)
        if (table->arrays[array].size)
            hasa_copy_bytes(hasa_array_item(row, array), parcel + table->arrays[array].offset,
                            table->arrays[array].size);
    HasaIndexEntry *entry = hasa_row_entry(world, row);
    *entry = (*entry & ~HASA_LOCATION_MASK) | hasa_location(row);
    hasa_row_put(row, HASA_WORD_LISTED, true);
    hasa_row_put(row, HASA_WORD_ASLEEP, parcel[table->row_size]);
    if (table->has_containers)
        hasa_tend_row(world, row, world->containers->land);
    if (table->has_links)
        hasa_wire(world, row);
}

/* The buffer holds the movers' indices, and then their parcels. */
static void compact_table(HasaWorld *world, HasaTable *table, uint32_t *movers)
{
    size_t count = find_movers(world, table, movers), size = parcel_size(table);
    unsigned char *parcels = (unsigned char *)(movers + count);
    for (size_t i = 0; i < count; i++) {
        HasaIndexEntry entry = world->head.entries[movers[i]];
        for (size_t bank = table->bank_count; bank--;)
            table->lifecycle.deactivate(world, hasa_row_at(world, entry).chunk, entry, movers[i], bank, UINT32_MAX);
    }
    for (size_t i = 0; i < count; i++)
        pack_row(world, hasa_row_of_index(world, movers[i]), parcels + i * size);
    for (size_t i = 0; i < count; i++)
        unpack_row(world, table, parcels + i * size);
    world->head.changes++;
    for (size_t i = 0; i < count; i++)
        hasa_reconcile(world, hasa_row_of_index(world, movers[i]));
}

static uint64_t buffer_needed(const HasaWorld *world)
{
    uint64_t most = 0;
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        uint64_t size = table ? (uint64_t)find_movers(world, table, NULL) * (sizeof(uint32_t) + parcel_size(table)) : 0;
        most = size > most ? size : most;
    }
    return most;
}

HasaResult hasa_compact(HasaWorld *world)
{
    HasaResult result = hasa_permit_settled(world, "hasa_compact");
    for (const HasaAddonState *state = world->first_addon; result == HASA_OK && state; state = state->next)
        if (state->addon->compacting)
            result = state->addon->compacting(world);
    if (result != HASA_OK)
        return result;
    uint64_t size = buffer_needed(world);
    uint32_t *buffer = size && size <= PTRDIFF_MAX ? hasa_allocate(world, (size_t)size) : NULL;
    if (size && !buffer)
        return hasa_fail(world, HASA_NO_MEMORY, "hasa_compact: there is no memory to move the entities through");

    hasa_set_reason(world, HASA_REASON_COMPACT);
    hasa_enter(world);
    for (size_t type = 1; type < world->table_capacity; type++) {
        HasaTable *table = world->tables[type];
        if (table && buffer)
            compact_table(world, table, buffer);
        while (table && table->awake_count && table->chunks[table->awake_count - 1]->first >= table->living)
            hasa_rest_chunk(world, table);
    }
    world->head.changes++;
    hasa_set_reason(world, HASA_REASON_PLAY);
    hasa_leave(world);
    hasa_release(world, buffer, (size_t)size);
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->addon->compacted)
            state->addon->compacted(world);
    return HASA_OK;
}
