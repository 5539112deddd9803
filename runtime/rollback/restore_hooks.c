#include "rollback/restore_hooks.h"

#include "core/activation.h"
#include "core/destroy.h"
#include "core/spawn.h"
#include "relations/family.h"

typedef struct Arrival {
    HasaWorld *world;
    const char *call;
    HasaResult result;
} Arrival;

typedef void (*Step)(Arrival *arrival, HasaRow row);

static bool has_hooks(const HasaChunk *chunk)
{
    return chunk->table->info->has_arrival_hooks && chunk->table->living;
}

/* Makes a chunk's entities what a factory's are before their hooks run. */
static void make_hollow(HasaChunk *chunk)
{
    for (HasaRow row = {chunk, 0}; row.number < chunk->capacity; row.number++) {
        if (row.number % HASA_WORD_ROWS == 0)
            memset(hasa_active_words(row), 0, chunk->table->part_count * sizeof(uint64_t));
        if (*hasa_tag(row) & HASA_TAG_LIVE)
            *hasa_tag(row) |= HASA_TAG_HOLLOW;
    }
}

static void give_up(Arrival *arrival, HasaRow row, size_t part, HasaTrait created)
{
    HasaWorld *world = arrival->world;
    const HasaMember *members = row.chunk->members;
    hasa_doom(world, row);
    hasa_destroy_part(world, row, part, created);
    for (size_t earlier = part; earlier--;)
        hasa_destroy_part(world, row, earlier, hasa_component_of(row, &members[earlier]));
    arrival->result =
        hasa_fail(world, HASA_REFUSED, "%s: a %s was left out: the create hook of its part '%s', a %s, refused",
                  arrival->call, row.chunk->table->info->name, hasa_part_name(world, members[part].name),
                  hasa_component_info(world, hasa_component_of(row, &members[part]))->name);
}

static void create_entity(Arrival *arrival, HasaRow row)
{
    for (size_t part = 0; part < row.chunk->table->part_count; part++) {
        HasaTrait component = hasa_component_of(row, &row.chunk->members[part]);
        HasaTrait created = component ? hasa_create_part(arrival->world, row, part, component) : 0;
        if (created != component) {
            give_up(arrival, row, part, created);
            return;
        }
    }
    *hasa_tag(row) &= ~HASA_TAG_HOLLOW;
}

static void activate_entity(Arrival *arrival, HasaRow row)
{
    hasa_activate_all(arrival->world, row);
}

static void step_tree(Arrival *arrival, uint32_t root, Step step)
{
    for (uint32_t index = root; index; index = hasa_walk_tree(arrival->world, root, index, true)) {
        HasaRow row = hasa_row_of_index(arrival->world, index);
        if (*hasa_tag(row) & HASA_TAG_LIVE && has_hooks(row.chunk))
            step(arrival, row);
    }
}

static void step_all(Arrival *arrival, Step step)
{
    const HasaWorld *world = arrival->world;
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->chunks[i];
        if (!world->has_kin && !has_hooks(chunk))
            continue;
        for (HasaRow row = {chunk, 0}; row.number < chunk->capacity; row.number++) {
            uint64_t tag = *hasa_tag(row);
            if (!(tag & HASA_TAG_LIVE))
                continue;
            if (!world->has_kin)
                step(arrival, row);
            else if (!hasa_parent_index(world, hasa_index(tag)))
                step_tree(arrival, hasa_index(tag), step);
        }
    }
}

HasaResult hasa_arrive(HasaWorld *world, const char *call)
{
    bool any = false;
    for (size_t i = 0; i < world->chunk_count; i++) {
        if (has_hooks(world->chunks[i])) {
            make_hollow(world->chunks[i]);
            any = true;
        }
    }
    if (!any)
        return HASA_OK;
    Arrival arrival = {world, call, HASA_OK};
    world->modes |= HASA_MODE_ARRIVING;
    hasa_enter(world);
    step_all(&arrival, create_entity);
    step_all(&arrival, activate_entity);
    hasa_leave(world);
    world->modes &= ~(uint32_t)HASA_MODE_ARRIVING;
    return arrival.result;
}
