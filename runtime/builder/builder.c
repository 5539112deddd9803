#include "builder/builder.h"

#include "core/activation.h"
#include "core/layout.h"
#include "core/spawn.h"

#include <inttypes.h>
#include <stdio.h>

/* Describing a world */

/* 0 for an index that is taken. */
static uint32_t vacant_generation(HasaIndexEntry entry)
{
    if (entry == HASA_ENTRY_RETIRED)
        return HASA_LAST_GENERATION + 1;
    return entry & HASA_ENTRY_STALE ? hasa_generation(entry) : 0;
}

bool hasa_next_vacancy(const HasaWorld *world, HasaVacancy *vacancy)
{
    const HasaIndexEntry *entries = world->head.entries;
    for (uint32_t index = vacancy->index + vacancy->count; index < world->head.entry_count; index++) {
        if (!vacant_generation(entries[index]))
            continue;
        *vacancy = (HasaVacancy){index, 1, vacant_generation(entries[index])};
        while (index + vacancy->count < world->head.entry_count && entries[index + vacancy->count] == entries[index])
            vacancy->count++;
        return true;
    }
    return false;
}

/* Opening and closing */

/* The caller names the call, with a location. */
static void keep_problem(void *user, HasaResult result, const char *message)
{
    (void)result;
    HasaBuilder *builder = user;
    size_t length = strlen(builder->call);
    bool names_call = strncmp(message, builder->call, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    (void)snprintf(builder->problem, sizeof builder->problem, "%s", names_call ? message + length + 2 : message);
}

HasaResult hasa_builder_open(HasaBuilder *builder, HasaWorld *world, const char *call)
{
    *builder = (HasaBuilder){.world = hasa_world_beside(world), .call = call, .bytes_left = SIZE_MAX};
    if (!builder->world)
        return hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory for the world's new contents", call);
    builder->silent = builder->world->reporter;
    builder->world->reporter = (struct HasaReporter){keep_problem, builder};
    return HASA_OK;
}

HasaWorld *hasa_builder_take(HasaBuilder *builder)
{
    HasaWorld *world = builder->world;
    if (world)
        world->reporter = builder->silent;
    builder->world = NULL;
    return world;
}

void hasa_builder_close(HasaBuilder *builder)
{
    hasa_free_beside(hasa_builder_take(builder));
}

/* Memory */

static HasaResult spend(HasaBuilder *builder, uint64_t bytes)
{
    if (bytes > builder->bytes_left)
        return hasa_fail(builder->world, HASA_LIMIT, "its handles and rows would take more memory than is allowed");
    builder->bytes_left -= builder->bytes_left == SIZE_MAX ? 0 : (size_t)bytes;
    return HASA_OK;
}

static HasaResult explain_room(HasaWorld *world, HasaResult result)
{
    if (result == HASA_OK)
        return HASA_OK;
    return hasa_fail(world, result,
                     result == HASA_LIMIT ? "a world has too few rows or handles for it"
                                          : "there is no memory for the world's new contents");
}

/* Makes the indices below `end` usable. */
static HasaResult reach_index(HasaBuilder *builder, uint64_t end)
{
    HasaWorld *world = builder->world;
    size_t capacity = world->free_indices.capacity, each = sizeof(HasaIndexEntry) + 2 * sizeof(uint32_t);
    if (end > HASA_INDEX_MASK + 1)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "no handle has the index %" PRIu64, end - 1);
    if (end > capacity) {
        for (const HasaAddonState *state = world->first_addon; state; state = state->next)
            each += state->record_size;
        HasaResult result = spend(builder, (2 * end - capacity) * each);
        if (result == HASA_OK)
            result = explain_room(world, hasa_grow_indices(world, (size_t)end));
        if (result != HASA_OK)
            return result;
    }
    hasa_add_entries(world, (size_t)end);
    return HASA_OK;
}

static size_t awake_rows(const HasaTable *table)
{
    return table->room + table->living;
}

/* Makes the rows below `end` usable. */
static HasaResult reach_row(HasaBuilder *builder, HasaTable *table, size_t end)
{
    if (end > builder->world->max_living + HASA_CHUNK_ROWS * (size_t)16)
        return hasa_fail(builder->world, HASA_BAD_ARGUMENT, "no %s can have the row %lu", table->info->name,
                         (unsigned long)end - 1);
    size_t rows = awake_rows(table);
    while (rows < end)
        rows += hasa_chunk_capacity(rows);
    HasaResult result = spend(builder, (uint64_t)(rows - awake_rows(table)) * table->row_size);
    if (result != HASA_OK || rows == awake_rows(table))
        return result;
    return explain_room(builder->world, hasa_reserve_rows(builder->world, table->type, rows - table->living));
}

/* Entities and vacancies */

static HasaResult used_twice(HasaWorld *world, const char *noun, uint32_t number)
{
    return hasa_fail(world, HASA_BAD_ARGUMENT, "%s %" PRIu32 " is used twice", noun, number);
}

/* Nothing has been said of it yet. */
static HasaResult check_unused(HasaWorld *world, uint32_t index)
{
    if (index == 0)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "no handle has the index 0");
    return world->head.entries[index] == HASA_ENTRY_STALE ? HASA_OK : used_twice(world, "index", index);
}

static void take_given_index(HasaWorld *world, uint32_t index, HasaIndexEntry entry)
{
    world->head.entries[index] = entry;
    world->free_indices.words[index / 64] &= ~(UINT64_C(1) << index % 64);
    world->free_indices.room--;
}

HasaResult hasa_builder_add_vacancy(HasaBuilder *builder, HasaVacancy vacancy)
{
    HasaWorld *world = builder->world;
    if (vacancy.generation == 0 || vacancy.generation > HASA_LAST_GENERATION + 1)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "generation %" PRIu32 " is not from 1 to %" PRIu32,
                         vacancy.generation, HASA_LAST_GENERATION + 1);
    HasaResult result = reach_index(builder, (uint64_t)vacancy.index + vacancy.count);
    for (uint32_t i = 0, index = vacancy.index; result == HASA_OK && i < vacancy.count; i++, index++) {
        result = check_unused(world, index);
        if (result == HASA_OK && vacancy.generation > HASA_LAST_GENERATION)
            take_given_index(world, index, HASA_ENTRY_RETIRED);
        else if (result == HASA_OK)
            world->head.entries[index] |= (uint64_t)vacancy.generation << HASA_GENERATION_SHIFT;
    }
    return result;
}

static HasaResult make_index_ready(HasaBuilder *builder, HasaEntity entity)
{
    HasaWorld *world = builder->world;
    if (world->living >= world->max_living)
        return hasa_fail(world, HASA_LIMIT, "a world holds at most %lu entities", (unsigned long)world->max_living);
    if (entity.bits > HASA_HANDLE_MASK)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%" PRIu64 " is too large for a handle", entity.bits);
    if (hasa_is_null(entity))
        return world->free_indices.room ? HASA_OK : reach_index(builder, world->free_indices.capacity + 2);
    HasaResult result = reach_index(builder, (uint64_t)hasa_index(entity) + 1);
    return result == HASA_OK ? check_unused(world, hasa_index(entity)) : result;
}

static HasaRow row_with_number(const HasaTable *table, uint32_t number)
{
    size_t low = 0, high = table->awake_count - 1;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (table->chunks[middle]->first <= number)
            low = middle;
        else
            high = middle - 1;
    }
    return (HasaRow){table->chunks[low], number - table->chunks[low]->first};
}

static HasaResult take_given_row(HasaBuilder *builder, HasaTable *table, uint32_t number, HasaRow *row)
{
    HasaResult result = reach_row(builder, table, number == HASA_ANY_ROW ? table->living + 1 : (size_t)number + 1);
    if (result != HASA_OK)
        return result;
    if (number == HASA_ANY_ROW) {
        *row = hasa_take_row(table);
        return HASA_OK;
    }
    *row = row_with_number(table, number);
    if (!hasa_row_has(*row, HASA_WORD_FREE))
        return used_twice(builder->world, "row", number);
    hasa_row_put(*row, HASA_WORD_FREE, false);
    if (!hasa_words(*row)[HASA_WORD_FREE])
        row->chunk->open &= ~(UINT64_C(1) << row->number / HASA_WORD_ROWS);
    table->room--;
    return HASA_OK;
}

HasaResult hasa_builder_place(HasaBuilder *builder, HasaType type, HasaEntity entity, uint32_t row_number, HasaRow *row)
{
    HasaWorld *world = builder->world;
    if (!hasa_is_type(world, type))
        return hasa_fail_no_type(world, type, builder->call);
    HasaTable *table = hasa_table_of(world, type);
    if (!table)
        return explain_room(world, HASA_NO_MEMORY);
    const void *def = table->info->defaults;
    HasaResult result = make_index_ready(builder, entity);
    if (result == HASA_OK)
        result = take_given_row(builder, table, row_number, row);
    if (result == HASA_OK)
        result = hasa_fill_row(world, *row, def, def, builder->call);
    if (result != HASA_OK)
        return result;
    uint64_t state = hasa_def_state(world, type, def, builder->call);
    hasa_row_put(*row, HASA_WORD_LISTED, true);
    if (hasa_is_null(entity)) {
        hasa_take_index(world, table, *row, state);
        return HASA_OK;
    }
    uint64_t generation = entity.bits >> HASA_INDEX_BITS;
    take_given_index(world, hasa_index(entity),
                     generation << HASA_GENERATION_SHIFT | state << HASA_STATE_SHIFT | hasa_location(*row));
    row->chunk->owners[row->number] = hasa_index(entity);
    table->living++;
    world->living++;
    return HASA_OK;
}

/* Makes the rows after `first` copies of it, with these handles. It stops at one that hasa_builder_place must look at,
 * and gives how many rows it has taken. */
static size_t place_neighbours(HasaWorld *world, HasaRow first, const HasaEntity *handles, size_t most)
{
    HasaChunk *chunk = first.chunk;
    HasaTable *table = chunk->table;
    HasaIndexEntry *entries = world->head.entries, rest = *hasa_row_entry(world, first) & HASA_STATE_MASK;
    const size_t entry_count = world->head.entry_count;
    size_t count = 0;
    most = most < chunk->capacity - first.number - 1 ? most : chunk->capacity - first.number - 1;
    most = most < world->max_living - world->living ? most : world->max_living - world->living;
    for (HasaRow row = {chunk, first.number + 1}; count < most; count++, row.number++) {
        uint64_t *words = hasa_words(row), bit = hasa_bit(row);
        uint32_t index = hasa_index(handles[count]);
        if (handles[count].bits > HASA_HANDLE_MASK || !index || index >= entry_count ||
            entries[index] != HASA_ENTRY_STALE || !(words[HASA_WORD_FREE] & bit))
            break;
        words[HASA_WORD_LISTED] |= bit;
        if (!(words[HASA_WORD_FREE] ^= bit))
            chunk->open &= ~(UINT64_C(1) << row.number / HASA_WORD_ROWS);
        take_given_index(world, index, (handles[count].bits & HASA_GENERATION_MASK) | rest | hasa_location(row));
        chunk->owners[row.number] = index;
    }
    hasa_repeat_items(first, count + 1);
    table->room -= count;
    table->living += count;
    world->living += count;
    return count;
}

HasaResult hasa_builder_place_run(HasaBuilder *builder, HasaType type, const HasaEntity *handles, uint32_t row_number,
                                  size_t count)
{
    for (size_t done = 0; done < count; done++) {
        HasaRow row = {NULL, 0};
        HasaResult result = hasa_builder_place(builder, type, handles[done], row_number + (uint32_t)done, &row);
        if (result != HASA_OK || !row.chunk)
            return result;
        done += place_neighbours(builder->world, row, handles + done + 1, count - done - 1);
    }
    return HASA_OK;
}

/* Finishing */

static void work_out_activity(HasaWorld *world, HasaRow row)
{
    hasa_update_blocked(world, row);
    for (size_t bank = 0; bank < row.chunk->bank_count; bank++) {
        HasaActor actor = hasa_any_actor(world, row, *hasa_row_entry(world, row), bank);
        uint32_t wanted = hasa_wanted(&actor);
        hasa_flip_active(&actor, wanted ^ actor.activated);
        actor.activated = wanted;
        hasa_store_masks(&actor);
    }
}

/* Whether all of `count` rows, none of them free, have the same flags, grants and slots. */
static bool have_same_switches(HasaRow first, size_t count)
{
    const HasaTable *table = first.chunk->table;
    for (size_t array = HASA_ARRAY_DISABLED; array < table->array_count; array++) {
        const unsigned char *items = hasa_array_item(first, array);
        bool has_fields = array >= HASA_ARRAY_COMMON && array < HASA_ARRAY_CELLS + table->part_count;
        size_t size = has_fields ? 0 : table->arrays[array].size;
        if (size && memcmp(items, items + size, (count - 1) * size) != 0)
            return false;
    }
    return true;
}

/* Where a word's rows have the same switches, each state is worked out once, and its other rows copy that. A tied
 * entity may have conditions that were never granted. */
static void finish_word(HasaWorld *world, HasaRow first)
{
    const HasaTable *table = first.chunk->table;
    uint64_t *words = hasa_words(first), listed = words[HASA_WORD_LISTED];
    bool are_alike = listed && !(listed & (listed + 1)) && have_same_switches(first, hasa_highest_bit(listed) + 1U);
    const uint64_t deciding = HASA_STATE_MASK | (table->info->condition_count ? HASA_ENTRY_TIED : 0);
    const size_t size = table->arrays[HASA_ARRAY_PART_MASKS].size;
    unsigned char *masks = hasa_array_item(first, HASA_ARRAY_PART_MASKS);
    while (listed) {
        size_t leader = hasa_lowest_bit(listed);
        HasaRow row = {first.chunk, first.number + leader};
        HasaIndexEntry entry = *hasa_row_entry(world, row);
        uint64_t followers = 0;
        work_out_activity(world, row);
        listed &= listed - 1;
        for (uint64_t bits = are_alike && !(entry & deciding & HASA_ENTRY_TIED) ? listed : 0; bits; bits &= bits - 1) {
            size_t other = hasa_lowest_bit(bits);
            if ((world->head.entries[first.chunk->owners[first.number + other]] ^ entry) & deciding)
                continue;
            followers |= UINT64_C(1) << other;
            for (size_t at = 0; at < size; at += sizeof(uint16_t))
                memcpy(masks + other * size + at, masks + leader * size + at, sizeof(uint16_t));
        }
        for (size_t part = 0; followers && part < table->part_count; part++)
            words[HASA_WORD_ACTIVE + part] |= words[HASA_WORD_ACTIVE + part] >> leader & 1 ? followers : 0;
        listed &= ~followers;
    }
}

void hasa_builder_finish(HasaBuilder *builder)
{
    HasaWorld *world = builder->world;
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->head.chunks[i];
        for (size_t number = 0; chunk->rows && number < chunk->capacity; number += HASA_WORD_ROWS)
            finish_word(world, (HasaRow){chunk, number});
        chunk->linked_at = 0;
    }
}
