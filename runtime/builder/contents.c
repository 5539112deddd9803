/* Worlds beside a world, and copying the contents of one to another. */
#include "builder/contents.h"

#include "core/layout.h"
#include "core/make_world.h"
#include "core/waiting.h"

static void report_to_nobody(void *user, HasaResult result, const char *message)
{
    (void)user;
    (void)result;
    (void)message;
}

static bool start_same_addons(HasaWorld *to, const HasaWorld *from)
{
    for (const HasaAddonState *state = from->first_addon; state; state = state->next)
        if (state->addon->is_contents && !hasa_start_addon(to, state->addon))
            return false;
    return true;
}

HasaWorld *hasa_world_beside(const HasaWorld *world)
{
    HasaWorld *beside = hasa_make_world(world->head.schema, &world->def);
    if (!beside)
        return NULL;
    beside->reporter.on_error = report_to_nobody;
    beside->max_living = world->max_living;
    if (start_same_addons(beside, world) && hasa_start_globals(beside))
        return beside;
    hasa_unmake_world(beside);
    return NULL;
}

void hasa_free_beside(HasaWorld *beside)
{
    if (beside)
        hasa_unmake_world(beside);
}

/* The rows of a settled chunk up to its last entity. */
static size_t used_rows(const HasaChunk *chunk)
{
    for (size_t run = hasa_word_count(chunk); run--;) {
        uint64_t listed = chunk->words[run * chunk->stride + HASA_WORD_LISTED];
        if (listed)
            return run * HASA_WORD_ROWS + hasa_highest_bit(listed) + 1;
    }
    return 0;
}

/* The table's chunks up to its last entity. `table` may be NULL. */
static size_t used_chunks(const HasaTable *table)
{
    size_t count = table && table->living ? table->awake_count : 0;
    while (count && !used_rows(table->chunks[count - 1]))
        count--;
    return count;
}

HasaResult hasa_reserve_contents(HasaWorld *to, const HasaWorld *from)
{
    HasaResult result = start_same_addons(to, from) ? hasa_grow_indices(to, from->head.entry_count) : HASA_NO_MEMORY;
    for (size_t type = 1; result == HASA_OK && type < from->table_capacity; type++) {
        size_t count = used_chunks(from->tables[type]);
        HasaTable *table = count ? hasa_table_of(to, (HasaType)type) : NULL;
        if (count && !table)
            return HASA_NO_MEMORY;
        while (result == HASA_OK && count && table->awake_count < count)
            result = hasa_wake_chunk(to, table);
    }
    return result;
}

/* Copies `size` bytes, and zeroes from there to `old_size`. */
static void copy_and_clear(void *to, const void *from, size_t size, size_t old_size)
{
    if (size)
        memcpy(to, from, size);
    if (old_size > size)
        memset((unsigned char *)to + size, 0, old_size - size);
}

static size_t summary_size(size_t entry_count)
{
    return (entry_count / 64 + 63) / 64 * sizeof(uint64_t);
}

static void copy_indices(HasaWorld *to, const HasaWorld *from)
{
    HasaIndexSet *set = &to->free_indices;
    const HasaIndexSet *source = &from->free_indices;
    size_t count = from->head.entry_count, old_count = to->head.entry_count;
    copy_and_clear(to->head.entries, from->head.entries, count * sizeof(HasaIndexEntry), 0);
    copy_and_clear(set->words, source->words, count / 64 * sizeof(uint64_t), 0);
    copy_and_clear(set->summary, source->summary, summary_size(count), summary_size(old_count));
    for (HasaAddonState *state = to->first_addon; state; state = state->next) {
        const HasaAddonState *other = from->head.addons[state->addon->slot];
        bool is_copied = other && state->addon->is_contents;
        copy_and_clear(state->records, is_copied ? other->records : NULL, is_copied ? count * state->record_size : 0,
                       old_count * state->record_size);
    }
    set->lowest = source->lowest;
    set->room = set->capacity - (source->capacity - source->room);
    to->head.entry_count = count;
    hasa_add_entries(to, set->capacity ? 1 : 0);
}

typedef struct Copying {
    HasaWorld *to;
    unsigned special;
    HasaCellCopier *copier;
    void *user;
} Copying;

static void copy_array(HasaChunk *to, const HasaChunk *from, size_t array, size_t count)
{
    HasaArray place = to->table->arrays[array];
    size_t offset = (size_t)place.offset * to->capacity;
    if (place.size)
        memcpy(to->rows + offset, from->rows + offset, count * place.size);
}

/* With no more free rows than this at its end, one copy of a whole chunk beats a copy of each array. */
enum { FEW_FREE_ROWS = 8 };

static void copy_chunk(const Copying *copying, HasaChunk *to, const HasaChunk *from)
{
    const HasaTable *table = to->table;
    size_t count = used_rows(from), values_end = HASA_ARRAY_CELLS + table->part_count;
    bool is_special = table->info->holds & copying->special;
    memcpy(to->words, from->words, hasa_bitmap_words(to) * sizeof(uint64_t));
    to->open = from->open;
    to->linked_at = from->linked_at;
    if (!is_special && to->capacity - count <= FEW_FREE_ROWS) {
        memcpy(to->rows, from->rows, (size_t)to->capacity * table->row_size);
    } else {
        for (size_t array = 0; array < table->array_count; array++)
            if (!is_special || array < HASA_ARRAY_COMMON || array >= values_end)
                copy_array(to, from, array, count);
    }
    for (HasaRow row = {to, 0}; to->number != from->number && row.number < count; row.number++)
        if (hasa_row_has(row, HASA_WORD_LISTED))
            *hasa_row_entry(copying->to, row) ^= (uint16_t)(to->number ^ from->number);
    for (size_t array = HASA_ARRAY_COMMON; is_special && count && array < values_end; array++)
        copying->copier(copying->user, to, from, array, count);
}

static void copy_table(const Copying *copying, HasaTable *to, const HasaTable *from)
{
    size_t count = used_chunks(from), old_count = used_chunks(to), living = count ? from->living : 0;
    for (size_t i = 0; i < count; i++)
        copy_chunk(copying, to->chunks[i], from->chunks[i]);
    for (size_t i = count; i < old_count; i++)
        hasa_empty_chunk(to->chunks[i]);
    to->room = to->room + to->living - living;
    to->living = living;
    to->first_open = 0;
}

void hasa_copy_contents(HasaWorld *to, const HasaWorld *from, unsigned special, HasaCellCopier *copier, void *user)
{
    const Copying copying = {to, special, copier, user};
    copy_indices(to, from);
    for (size_t type = 1; type < to->table_capacity; type++)
        if (to->tables[type])
            copy_table(&copying, to->tables[type], type < from->table_capacity ? from->tables[type] : NULL);
    to->living = from->living;
    to->head.changes++;
}

/* Visiting */

typedef struct Visiting {
    unsigned holds;
    HasaValueVisitor *visit;
    void *user;
} Visiting;

static void visit_record(const Visiting *visiting, const HasaShape *shape, void *record)
{
    if (shape && shape->holds & visiting->holds)
        visiting->visit(visiting->user, shape, record);
}

static void visit_chunk(const HasaWorld *world, const Visiting *visiting, HasaChunk *chunk)
{
    const HasaStructInfo *common = &world->head.schema->common;
    for (HasaRow row = {chunk, 0}; row.number < chunk->capacity; row.number++) {
        if (hasa_row_has(row, HASA_WORD_FREE))
            continue;
        visit_record(visiting, common->shape, hasa_row_common(row, common->size));
        for (size_t part = 0; part < chunk->table->part_count; part++)
            visit_record(visiting, hasa_component_info(world, hasa_component_of(row, part))->shape,
                         hasa_cell(row, part));
    }
}

void hasa_visit_values(HasaWorld *world, unsigned holds, HasaValueVisitor *visit, void *user)
{
    const Visiting visiting = {holds, visit, user};
    visit_record(&visiting, world->head.schema->globals.shape, world->head.globals);
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->head.chunks[i];
        if (chunk->rows && chunk->table->info->holds & holds)
            visit_chunk(world, &visiting, chunk);
    }
    for (size_t at = world->commands.head; at < world->commands.end;) {
        HasaCommand *command = (HasaCommand *)(void *)(world->commands.bytes + at);
        visit_record(&visiting, hasa_component_info(world, command->component)->shape, command + 1);
        at += command->size;
    }
}
