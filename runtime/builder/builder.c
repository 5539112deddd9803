#include "builder/world_builder.h"

#include "core/activation.h"
#include "core/chunks.h"
#include "core/layout.h"
#include "core/links.h"
#include "core/spawn.h"
#include "relations/family.h"
#include "rollback/snapshot.h"

#include <inttypes.h>

struct HasaStage {
    HasaWorld *target;
    HasaWorld *world;
    const char *call;
    char problem[HASA_MESSAGE_SIZE];
};

/* Describing a world */

/* Moves to the next row of the world; from no row, to the one at or after `location`. */
static bool next_row(const HasaWorld *world, HasaRow *row, uint32_t location)
{
    if (row->chunk)
        row->number++;
    else if (location / HASA_PAGE_ROWS < world->head.page_count)
        *row = hasa_row_at(world, location ? location : 1);
    else
        return false;
    if (row->number < row->chunk->capacity)
        return true;
    if (row->chunk->number + 1 == world->chunk_count)
        return false;
    *row = (HasaRow){world->chunks[row->chunk->number + 1], 0};
    return true;
}

bool hasa_next_vacancy(const HasaWorld *world, HasaVacancy *vacancy)
{
    for (HasaRow row = {NULL, 0}; next_row(world, &row, vacancy->index + vacancy->count);) {
        const uint32_t *entries = row.chunk->indices + row.number;
        if (entries[0] == 0 || entries[0] & HASA_TAKEN)
            continue;
        *vacancy = (HasaVacancy){hasa_location(row), 1, entries[0]};
        while (row.number + vacancy->count < row.chunk->capacity && entries[vacancy->count] == entries[0])
            vacancy->count++;
        return true;
    }
    return false;
}

bool hasa_next_retired_row(const HasaWorld *world, HasaRetiredRow *retired)
{
    for (HasaRow row = {NULL, 0}; next_row(world, &row, retired->location + 1);) {
        uint64_t tag = *hasa_tag(row);
        if (tag && tag == hasa_handle(tag).bits) {
            *retired = (HasaRetiredRow){hasa_location(row), hasa_index(tag)};
            return true;
        }
    }
    return false;
}

/* Opening and closing */

static void *allocate_for_stage(void *user, size_t size, size_t align)
{
    const HasaWorldDef *def = &((HasaStage *)user)->target->def;
    return def->allocate(def->user, size, align);
}

static void release_for_stage(void *user, void *memory, size_t size)
{
    hasa_release(((HasaStage *)user)->target, memory, size);
}

static void keep_problem(void *user, HasaResult result, const char *message)
{
    (void)result;
    HasaStage *stage = user;
    (void)snprintf(stage->problem, sizeof stage->problem, "%s", message);
}

HasaStage *hasa_stage_open(HasaWorld *world, const char *call, HasaResult *result)
{
    *result = hasa_permit_settled(world, call);
    if (*result != HASA_OK)
        return NULL;
    HasaStage *stage = hasa_allocate(world, sizeof *stage);
    if (stage) {
        *stage = (HasaStage){.target = world, .call = call};
        HasaWorldDef def = {allocate_for_stage, release_for_stage, keep_problem, stage};
        stage->world = hasa_world_create(world->head.schema, &def);
    }
    if (!stage || !stage->world) {
        hasa_release(world, stage, sizeof *stage);
        *result = hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory for the world's new contents", call);
        return NULL;
    }
    stage->world->max_living = world->max_living;
    return stage;
}

void hasa_stage_close(HasaStage *stage)
{
    if (!stage)
        return;
    hasa_drop_chunks(stage->world, 0); /* so that no hook runs */
    hasa_world_free(stage->world);
    hasa_release(stage->target, stage, sizeof *stage);
}

const HasaWorld *hasa_stage_world(const HasaStage *stage)
{
    return stage->world;
}

const char *hasa_stage_problem(const HasaStage *stage)
{
    return stage->problem;
}

/* The layout */

static HasaResult explain(HasaWorld *world, HasaResult result, HasaType type)
{
    if (result == HASA_LIMIT)
        return hasa_fail(world, result, "the world has used up its rows, and has none for %s",
                         hasa_type_name(world, type));
    if (result != HASA_OK)
        return hasa_fail(world, result, "there is no memory for %s", hasa_type_name(world, type));
    return HASA_OK;
}

static HasaResult find_table(HasaWorld *world, HasaType type, HasaTable **table)
{
    *table = hasa_is_type(world, type) ? hasa_table_of(world, type) : NULL;
    if (!hasa_is_type(world, type))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "no entity type has the number %u", (unsigned)type);
    return explain(world, *table ? HASA_OK : HASA_NO_MEMORY, type);
}

HasaResult hasa_stage_add_chunk(HasaStage *stage, HasaType type)
{
    HasaTable *table;
    HasaResult result = find_table(stage->world, type, &table);
    return table ? explain(stage->world, hasa_add_chunk(stage->world, table), type) : result;
}

/* No row, and a problem, unless the layout has `count` of them side by side from this number on. */
static HasaRow find_rows(HasaWorld *world, const char *noun, uint32_t number, uint32_t count)
{
    if (number && number / HASA_PAGE_ROWS < world->head.page_count) {
        HasaRow row = hasa_row_at(world, number);
        if (row.number < row.chunk->capacity && count <= row.chunk->capacity - row.number)
            return row;
    }
    hasa_fail(world, HASA_BAD_ARGUMENT, "the layout has no %s %" PRIu32 "%s", noun, number,
              count > 1 ? " with so many after it" : "");
    return (HasaRow){NULL, 0};
}

static HasaResult used_twice(HasaWorld *world, const char *noun, uint32_t number)
{
    return hasa_fail(world, HASA_BAD_ARGUMENT, "%s %" PRIu32 " is used twice", noun, number);
}

HasaResult hasa_stage_add_vacancy(HasaStage *stage, HasaVacancy vacancy)
{
    HasaRow home = find_rows(stage->world, "index", vacancy.index, vacancy.count);
    if (!home.chunk)
        return HASA_BAD_ARGUMENT;
    if (vacancy.generation == 0 || vacancy.generation > HASA_LAST_GENERATION)
        return hasa_fail(stage->world, HASA_BAD_ARGUMENT, "generation %" PRIu32 " is not from 1 to %" PRIu32,
                         vacancy.generation, HASA_LAST_GENERATION);
    uint32_t *entries = home.chunk->indices + home.number;
    for (uint32_t i = 0; i < vacancy.count; i++) {
        if (entries[i])
            return used_twice(stage->world, "index", vacancy.index + i);
        entries[i] = vacancy.generation;
    }
    return HASA_OK;
}

/* Takes a given row for a given handle, and tags it with that. */
static HasaResult claim(HasaWorld *world, HasaRow row, HasaEntity entity)
{
    HasaTable *table = row.chunk->table;
    HasaRow home = find_rows(world, "index", hasa_index(entity.bits), 1);
    if (!home.chunk)
        return HASA_BAD_ARGUMENT;
    if (home.chunk->indices[home.number])
        return used_twice(world, "index", hasa_location(home));
    if (*hasa_tag(row))
        return used_twice(world, "row", hasa_location(row));
    while (table->awake_count <= row.chunk->ordinal) {
        HasaResult result = hasa_wake_chunk(world, table);
        if (result != HASA_OK)
            return explain(world, result, table->type);
    }
    hasa_set_remove(&row.chunk->free_rows, row.number);
    table->room--;
    home.chunk->indices[home.number] = HASA_TAKEN | hasa_location(row);
    *hasa_tag(row) = entity.bits;
    return HASA_OK;
}

HasaResult hasa_stage_add_retired_row(HasaStage *stage, HasaRetiredRow retired)
{
    HasaRow row = find_rows(stage->world, "row", retired.location, 1);
    if (!row.chunk || !find_rows(stage->world, "index", retired.index, 1).chunk)
        return HASA_BAD_ARGUMENT;
    return claim(stage->world, row, (HasaEntity){(uint64_t)HASA_LAST_GENERATION << HASA_INDEX_BITS | retired.index});
}

/* Entities */

static HasaResult check_population(HasaWorld *world)
{
    if (world->living < world->max_living)
        return HASA_OK;
    return hasa_fail(world, HASA_LIMIT, "a world holds at most %lu entities", (unsigned long)world->max_living);
}

/* The row is tagged with a bare handle. */
static void bring_onto_stage(HasaWorld *world, HasaRow row)
{
    HasaTable *table = row.chunk->table;
    const void *def = table->info->defaults;
    *hasa_tag(row) |= HASA_TAG_LIVE;
    hasa_stage_set_state(row, hasa_def_state(world, table->type, def, "factory"));
    hasa_words(row)[HASA_WORD_LISTED] |= hasa_bit(row);
    memcpy(hasa_row_common(row, table->common.size), def, table->common.size);
    hasa_fill_row(row, def);
    table->living++;
    world->living++;
}

HasaResult hasa_stage_place(HasaStage *stage, HasaType type, HasaEntity entity, uint32_t location, HasaRow *row)
{
    HasaWorld *world = stage->world;
    if (entity.bits > HASA_HANDLE_MASK)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%" PRIu64 " is too large for a handle", entity.bits);
    *row = find_rows(world, "row", location, 1);
    if (!row->chunk)
        return HASA_BAD_ARGUMENT;
    if (row->chunk->table->type != type)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "the layout keeps row %" PRIu32 " for a %s", location,
                         row->chunk->table->info->name);
    HasaResult result = check_population(world);
    if (result == HASA_OK)
        result = claim(world, *row, entity);
    if (result == HASA_OK)
        bring_onto_stage(world, *row);
    return result;
}

HasaResult hasa_stage_place_fresh(HasaStage *stage, HasaType type, HasaRow *row)
{
    HasaWorld *world = stage->world;
    HasaTable *table;
    HasaResult result = find_table(world, type, &table);
    if (!table)
        return result;
    result = check_population(world);
    while (result == HASA_OK && !table->room)
        result = explain(world, hasa_wake_chunk(world, table), type);
    if (result != HASA_OK)
        return result;
    *row = hasa_take_row(table);
    *hasa_tag(*row) = hasa_take_index(world, *row).bits;
    bring_onto_stage(world, *row);
    return HASA_OK;
}

void hasa_stage_set_state(HasaRow row, size_t state)
{
    *hasa_tag(row) = (*hasa_tag(row) & ~HASA_TAG_STATE_MASK) | (uint64_t)state << HASA_STATE_SHIFT;
}

void hasa_stage_set_grants(HasaRow row, size_t condition, uint16_t grants)
{
    hasa_conditions(row)->grants[condition] = grants;
    hasa_put_bit(&hasa_conditions(row)->held, UINT64_C(1) << condition, grants > 0);
}

void hasa_stage_set_enabled(HasaRow row, size_t part, bool enabled)
{
    hasa_put_bit(&hasa_disabled_words(row)[part], hasa_bit(row), !enabled);
}

void hasa_stage_set_asleep(HasaRow row, bool asleep)
{
    hasa_put_bit(&hasa_words(row)[HASA_WORD_ASLEEP], hasa_bit(row), asleep);
}

HasaResult hasa_stage_plug(HasaStage *stage, HasaRow row, size_t slot, HasaTrait component)
{
    HasaWorld *world = stage->world;
    const HasaSchema *schema = world->head.schema;
    const HasaTable *table = row.chunk->table;
    const HasaPartInfo *part = &table->info->parts[slot];
    const HasaComponentInfo *info = &schema->components[component];
    if (!part->slot)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "part '%s' of %s is not a slot", hasa_part_name(world, part->name),
                         table->info->name);
    if (component && !hasa_has_trait(schema, component, part->slot))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s cannot go in '%s' of %s, which takes %s", info->name,
                         hasa_part_name(world, part->name), table->info->name, hasa_trait_name(schema, part->slot));
    HasaResult result = hasa_check_needs(world, table, (uint32_t)slot, component);
    if (result != HASA_OK)
        return result;
    if (info->defaults)
        memcpy(hasa_cell(row, table->members[slot].column), info->defaults, info->size);
    *hasa_occupant(row, &table->members[slot]) = component;
    return HASA_OK;
}

HasaResult hasa_stage_adopt(HasaStage *stage, HasaEntity parent, HasaEntity child, HasaChild name)
{
    HasaWorld *world = stage->world;
    if (!hasa_alive(world, parent) || !hasa_alive(world, child))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "the %s is not among the entities",
                         hasa_alive(world, child) ? "parent" : "child");
    const char *type = hasa_type_name(world, hasa_type(world, child));
    if (hasa_parent_index(world, hasa_index(child.bits)))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "this %s has a parent already", type);
    if (name >= world->head.schema->children.count)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "no child has the number %u", (unsigned)name);
    HasaResult result = hasa_set_parent(world, child, parent);
    if (result == HASA_BAD_ARGUMENT)
        return hasa_fail(world, result, "this %s would be its own ancestor, in a cycle", type);
    if (result != HASA_OK)
        return hasa_fail(world, result, "there is no memory to give this %s a parent", type);
    hasa_kin(world, hasa_index(child.bits))->name = name;
    return HASA_OK;
}

/* Committing */

static void mark_active_parts(HasaRow row)
{
    HasaSituation situation = hasa_situation(row);
    for (size_t part = 0; part < row.chunk->table->part_count; part++) {
        const HasaMember *member = &row.chunk->members[part];
        if (hasa_suits(member, situation) && hasa_component_of(row, member))
            hasa_active_words(row)[part] |= hasa_bit(row) & ~hasa_disabled_words(row)[part];
    }
}

HasaResult hasa_stage_commit(HasaStage *stage)
{
    for (HasaRow row = {NULL, 0}; next_row(stage->world, &row, 0);) {
        if (*hasa_tag(row) && !(row.chunk->indices[row.number] & HASA_TAKEN))
            hasa_set_add(&row.chunk->spare_indices, row.number);
        if (*hasa_tag(row) & HASA_TAG_LIVE)
            mark_active_parts(row);
    }
    HasaSnapshot *snapshot = hasa_take_into(stage->world, NULL);
    if (!snapshot)
        return hasa_fail(stage->target, HASA_NO_MEMORY, "%s: there is no memory for the world's new contents",
                         stage->call);
    HasaResult result = hasa_restore(stage->target, snapshot, stage->call);
    hasa_snapshot_free(snapshot);
    return result;
}
