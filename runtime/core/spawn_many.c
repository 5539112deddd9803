/* Factories that make many entities at once. Where nothing can refuse, they fill one row of each run of free rows and
 * copy it to the others. */
#include "core/activation.h"
#include "core/spawn.h"

/* Neighbouring rows of one chunk. */
typedef struct RowRun {
    HasaRow first;
    size_t count;
} RowRun;

/* The bits, in its word, of up to `count` rows from `row` on. */
static uint64_t bits_of_rows(HasaRow row, size_t count)
{
    return (count < HASA_WORD_ROWS ? (UINT64_C(1) << count) - 1 : UINT64_MAX) << row.number % HASA_WORD_ROWS;
}

/* Takes the lowest free row, and up to `most` in all of those that follow it. */
static RowRun take_run(HasaTable *table, size_t most)
{
    RowRun run = {hasa_take_row(table), 1};
    HasaChunk *chunk = run.first.chunk;
    while (run.count < most && run.first.number + run.count < chunk->capacity) {
        HasaRow next = {chunk, run.first.number + run.count};
        uint64_t *free = &hasa_words(next)[HASA_WORD_FREE], taken = ~(*free >> next.number % HASA_WORD_ROWS);
        size_t count = taken ? hasa_lowest_bit(taken) : HASA_WORD_ROWS;
        if (count == 0)
            break;
        count = count < most - run.count ? count : most - run.count;
        if (!(*free &= ~bits_of_rows(next, count)))
            chunk->open &= ~(UINT64_C(1) << next.number / HASA_WORD_ROWS);
        run.count += count;
    }
    table->room -= run.count - 1;
    return run;
}

/* Gives the other rows the items and bits of the first. */
static void repeat_first_row(const HasaWorld *world, RowRun run)
{
    const HasaTable *table = run.first.chunk->table;
    hasa_repeat_items(run.first, run.count);
    size_t end = run.first.number + run.count;
    for (size_t word = HASA_WORD_LISTED; word < run.first.chunk->stride; word++)
        if (hasa_row_has(run.first, word))
            for (HasaRow row = run.first; row.number < end; row.number = (row.number | (HASA_WORD_ROWS - 1)) + 1)
                hasa_words(row)[word] |= bits_of_rows(row, end - row.number);
    for (HasaRow row = run.first; table->has_links && row.number < end; row.number++)
        hasa_wire(world, row);
}

/* hasa_take_index for each row, a word of free indices at a time. `entities` may be NULL. */
static void take_indices(HasaWorld *world, RowRun run, uint64_t state, HasaEntity *entities)
{
    HasaIndexSet *set = &world->free_indices;
    HasaIndexEntry *entries = world->head.entries;
    HasaIndexEntry rest = HASA_ENTRY_STALE | state << HASA_STATE_SHIFT | hasa_location(run.first);
    uint32_t *const first = run.first.chunk->owners + run.first.number, *const end = first + run.count;
    for (uint32_t *owner = first; owner != end;) {
        size_t word = set->words[set->lowest] ? set->lowest : hasa_search_free_index(world);
        uint64_t bits = set->words[word];
        for (; bits && owner != end; bits &= bits - 1, rest += UINT64_C(1) << HASA_CHUNK_BITS) {
            size_t index = word * 64 + hasa_lowest_bit(bits);
            HasaIndexEntry entry = entries[index];
            entries[index] = entry ^ rest;
            *owner++ = (uint32_t)index;
            if (entities)
                entities++->bits = (entry & HASA_GENERATION_MASK) | index;
        }
        set->words[word] = bits;
    }
    set->room -= run.count;
    run.first.chunk->table->living += run.count;
    world->living += run.count;
}

static void place_run(HasaWorld *world, RowRun run, const void *def, uint32_t state, HasaEntity *entities)
{
    const HasaTable *table = run.first.chunk->table;
    const uint32_t *owners = run.first.chunk->owners + run.first.number;
    hasa_fill_row(world, run.first, def, def, "factory");
    take_indices(world, run, state, entities);
    if (table->has_entry_hooks) {
        memcpy(world->newborns.indices + world->newborns.count, owners, run.count * sizeof *owners);
        world->newborns.count += run.count;
    } else {
        hasa_activate_all(world, run.first, NULL);
        hasa_row_put(run.first, HASA_WORD_LISTED, world->head.depth == 0);
        for (size_t i = 0; world->head.depth && i < run.count; i++)
            hasa_push_waiting(world, owners[i]);
    }
    repeat_first_row(world, run);
}

static HasaResult spawn_alike(HasaWorld *world, const HasaBirth *birth, HasaTable *table, const void *def, size_t count,
                              HasaEntity *entities)
{
    uint32_t state = hasa_def_state(world, table->type, def, birth->call);
    if (state == HASA_NOT_FOUND)
        return HASA_BAD_ARGUMENT;
    if (table->has_entry_hooks && !hasa_reserve_newborns(world, count))
        return hasa_report_room(world, HASA_NO_MEMORY, table->type, birth->call);
    for (size_t done = 0; done < count;) {
        RowRun run = take_run(table, count - done);
        place_run(world, run, def, state, entities ? entities + done : NULL);
        done += run.count;
    }
    world->head.changes++;
    hasa_begin_factory(world);
    const size_t end = world->newborns.count;
    for (size_t i = birth->first; i < end; i++)
        hasa_activate_all(world, hasa_row_of_index(world, world->newborns.indices[i]), NULL);
    for (size_t i = birth->first; i < end; i++)
        hasa_list_newborn(world, hasa_row_of_index(world, world->newborns.indices[i]), world->newborns.indices[i]);
    world->newborns.count = birth->first;
    hasa_end_factory(world);
    return hasa_leave(world);
}

static HasaResult spawn_each(HasaWorld *world, const HasaBirth *birth, HasaType type, const void *def, size_t count,
                             HasaEntity *entities)
{
    for (size_t i = 0; i < count; i++) {
        HasaRow row;
        HasaResult result = hasa_birth_add(world, birth, type, def, NULL, &row);
        if (result == HASA_OK)
            result = hasa_add_children(world, birth, row);
        if (result != HASA_OK) {
            hasa_birth_cancel(world, birth);
            return result;
        }
        if (entities)
            entities[i] = hasa_row_entity(world, row);
    }
    return hasa_birth_finish(world, birth);
}

HasaResult hasa_spawn_many(HasaWorld *world, HasaType type, const void *def, size_t count, HasaEntity *entities)
{
    HasaBirth birth;
    HasaResult result = hasa_birth_begin(world, &birth, "factory");
    if (result == HASA_OK)
        result = hasa_reserve_for(world, type, count, birth.call);
    if (result == HASA_OK && count) {
        HasaTable *table = world->tables[type];
        bool alike = table->is_plain && !table->has_create && !world->birth_listeners && world->reason == birth.reason;
        result = alike ? spawn_alike(world, &birth, table, def ? def : table->info->defaults, count, entities)
                       : spawn_each(world, &birth, type, def, count, entities);
        if (result == HASA_OK || result == HASA_RUNAWAY)
            return result;
    }
    if (entities)
        memset(entities, 0, count * sizeof *entities);
    return result;
}
