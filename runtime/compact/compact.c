/* Compaction, a table at a time. The entities that are not in their state's stretch of rows are deactivated, packed
 * into a buffer, given the lowest free rows in the order of their states, and activated. What their hooks make or
 * change meanwhile stays where it is. */
#include "core/activation.h"
#include "core/chunks.h"
#include "core/links.h"

/* The awake come first, by state, and then the sleeping. */
enum { STATE_KEYS = 64, KEY_COUNT = 2 * STATE_KEYS };

/* A packed entity: this, then a byte for each part's disabled flag, then its cell of every column. */
typedef struct Parcel {
    uint64_t tag;
    bool asleep;
} Parcel;

typedef struct Compaction {
    HasaWorld *world;
    HasaTable *table;
    unsigned char *buffer; /* a handle per mover, then their parcels */
    size_t buffer_size;
    HasaEntity *movers;
    size_t mover_count;
} Compaction;

static size_t parcel_size(const HasaTable *table)
{
    return sizeof(Parcel) + table->part_count + table->row_size;
}

static size_t key_of(HasaRow row)
{
    bool asleep = hasa_words(row)[HASA_WORD_ASLEEP] & hasa_bit(row);
    return hasa_state_position(*hasa_tag(row)) + (asleep ? STATE_KEYS : 0);
}

/* Goes through a table's living entities. `place` counts the rows before one, but for those that are retired. */
typedef struct Survey {
    const HasaTable *table;
    size_t chunk, next, passed;
    HasaRow row;
    size_t place;
} Survey;

static bool survey_on(Survey *survey)
{
    for (; survey->chunk < survey->table->awake_count; survey->chunk++, survey->next = 0) {
        HasaChunk *chunk = survey->table->chunks[survey->chunk];
        while (survey->next < chunk->capacity) {
            survey->row = (HasaRow){chunk, survey->next++};
            uint64_t tag = *hasa_tag(survey->row);
            survey->place = survey->passed;
            survey->passed += tag == 0 || tag & HASA_TAG_LIVE;
            if (tag & HASA_TAG_LIVE)
                return true;
        }
    }
    return false;
}

/* Counts the entities that must move. Given `movers`, it also lists them there by key, if `room` allows. */
static size_t find_movers(const HasaTable *table, HasaEntity *movers, size_t room)
{
    size_t starts[KEY_COUNT + 1] = {0}, moving[KEY_COUNT + 1] = {0};
    for (Survey survey = {.table = table}; survey_on(&survey);)
        starts[key_of(survey.row) + 1]++;
    for (size_t key = 0; key < KEY_COUNT; key++)
        starts[key + 1] += starts[key];
    for (Survey survey = {.table = table}; survey_on(&survey);) {
        size_t key = key_of(survey.row);
        moving[key + 1] += survey.place < starts[key] || survey.place >= starts[key + 1];
    }
    for (size_t key = 0; key < KEY_COUNT; key++)
        moving[key + 1] += moving[key];
    if (!movers || moving[KEY_COUNT] > room)
        return moving[KEY_COUNT];
    for (Survey survey = {.table = table}; survey_on(&survey);) {
        size_t key = key_of(survey.row);
        if (survey.place < starts[key] || survey.place >= starts[key + 1])
            movers[moving[key]++] = hasa_handle(*hasa_tag(survey.row));
    }
    return moving[KEY_COUNT];
}

static void transfer_cell(HasaRow row, HasaColumn column, unsigned char *cells, bool packing)
{
    if (packing)
        hasa_copy_bytes(cells + column.offset, hasa_cell(row, column), column.size);
    else
        hasa_copy_bytes(hasa_cell(row, column), cells + column.offset, column.size);
}

static void transfer_parts(HasaRow row, unsigned char *parcel, bool packing)
{
    const HasaTable *table = row.chunk->table;
    unsigned char *disabled = parcel + sizeof(Parcel), *cells = disabled + table->part_count;
    transfer_cell(row, table->common, cells, packing);
    transfer_cell(row, table->conditions, cells, packing);
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaMember *member = &table->members[part];
        transfer_cell(row, member->column, cells, packing);
        if (!member->component)
            transfer_cell(row, (HasaColumn){member->occupants, sizeof(HasaTrait)}, cells, packing);
        if (packing)
            disabled[part] = (hasa_disabled_words(row)[part] & hasa_bit(row)) != 0;
        else if (disabled[part])
            hasa_disabled_words(row)[part] |= hasa_bit(row);
    }
}

static void pack(HasaRow row, unsigned char *bytes)
{
    Parcel parcel = {*hasa_tag(row), hasa_words(row)[HASA_WORD_ASLEEP] & hasa_bit(row)};
    memcpy(bytes, &parcel, sizeof parcel);
    transfer_parts(row, bytes, true);
    hasa_return_row(row);
}

static void unpack(HasaWorld *world, HasaTable *table, unsigned char *bytes)
{
    Parcel parcel;
    memcpy(&parcel, bytes, sizeof parcel);
    HasaRow row = hasa_borrow_row(world, table);
    *hasa_tag(row) = parcel.tag;
    *hasa_index_entry(world, hasa_index(parcel.tag)) = HASA_TAKEN | hasa_location(row);
    hasa_words(row)[HASA_WORD_LISTED] |= hasa_bit(row);
    hasa_put_bit(&hasa_words(row)[HASA_WORD_ASLEEP], hasa_bit(row), parcel.asleep);
    transfer_parts(row, bytes, false);
    if (table->has_links)
        hasa_wire(world, row);
}

static void move_entities(const Compaction *compaction)
{
    HasaWorld *world = compaction->world;
    unsigned char *parcels = compaction->buffer + compaction->mover_count * sizeof(HasaEntity);
    size_t size = parcel_size(compaction->table), count = 0;
    for (size_t i = 0; i < compaction->mover_count; i++) {
        HasaRow row = hasa_find_living(world, compaction->movers[i]);
        if (row.chunk && !(*hasa_tag(row) & HASA_TAG_MORPHING))
            pack(row, parcels + count++ * size);
    }
    for (size_t i = 0; i < count; i++)
        unpack(world, compaction->table, parcels + i * size);
}

static HasaResult compact_table(Compaction *compaction)
{
    HasaWorld *world = compaction->world;
    HasaTable *table = compaction->table;
    size_t room = compaction->buffer_size / (sizeof(HasaEntity) + parcel_size(table));
    compaction->mover_count = find_movers(table, compaction->movers, room);
    if (compaction->mover_count == 0 || compaction->mover_count > room) /* hooks have added to it since it was sized */
        return HASA_OK;
    hasa_enter(world);
    for (size_t i = 0; i < compaction->mover_count; i++) {
        HasaRow row = hasa_find_living(world, compaction->movers[i]);
        if (row.chunk)
            hasa_deactivate_all(world, row);
    }
    move_entities(compaction);
    for (size_t i = 0; i < compaction->mover_count; i++) {
        HasaRow row = hasa_find_living(world, compaction->movers[i]);
        if (row.chunk)
            hasa_resume(world, row, table->all);
    }
    return hasa_leave(world);
}

static bool is_vacant(const HasaChunk *chunk)
{
    for (size_t row = 0; row < chunk->capacity; row++)
        if (chunk->tags[row])
            return false;
    return true;
}

static void give_memory_back(HasaWorld *world, HasaTable *table)
{
    while (table->awake_count) {
        const HasaChunk *last = table->chunks[table->awake_count - 1];
        if (table->room < last->capacity || !is_vacant(last))
            return;
        hasa_rest_chunk(world, table);
    }
}

static uint64_t buffer_needed(const HasaWorld *world)
{
    uint64_t most = 0;
    for (size_t type = 1; type < world->head.schema->type_count; type++) {
        const HasaTable *table = world->tables[type];
        uint64_t size = table ? (uint64_t)find_movers(table, NULL, 0) * (sizeof(HasaEntity) + parcel_size(table)) : 0;
        most = size > most ? size : most;
    }
    return most;
}

HasaResult hasa_compact(HasaWorld *world)
{
    HasaResult result = hasa_permit_outermost(world, "hasa_compact");
    if (result != HASA_OK)
        return result;
    if (world->scopes)
        return hasa_fail(world, HASA_BAD_CALL, "hasa_compact cannot be called in a defer scope");
    uint64_t size = buffer_needed(world);
    void *buffer = size && size <= PTRDIFF_MAX ? hasa_allocate(world, (size_t)size) : NULL;
    if (size && !buffer)
        return hasa_fail(world, HASA_NO_MEMORY, "hasa_compact: there is no memory to move the entities through");

    Compaction compaction = {.world = world, .buffer = buffer, .buffer_size = (size_t)size, .movers = buffer};
    size_t type_count = world->head.schema->type_count;
    world->head.changes++;
    for (size_t type = 1; buffer && type < type_count && !world->scopes; type++) {
        compaction.table = world->tables[type];
        if (compaction.table && compact_table(&compaction) != HASA_OK)
            result = HASA_RUNAWAY;
    }
    hasa_release(world, buffer, (size_t)size);
    for (size_t type = 1; type < type_count; type++)
        if (world->tables[type])
            give_memory_back(world, world->tables[type]);
    return result;
}
