/* Making, clearing and freeing a world; its memory, names and defer scopes. */
#include "core/world.h"

#include "core/chunks.h"
#include "core/layout.h"
#include "core/rows.h"

#include <stdio.h>
#include <stdlib.h>

static void *allocate_with_malloc(void *user, size_t size, size_t align)
{
    (void)user;
    (void)align;
    return malloc(size);
}

static void release_with_free(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

static void print_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    (void)result;
    (void)fprintf(stderr, "hasa: %s\n", message);
}

/* What hasa asks of an allocator. It aligns anything stricter by itself. */
enum { ALLOCATION_ALIGN = 8 };

void *hasa_allocate(HasaWorld *world, size_t size)
{
    return world->def.allocate(world->def.user, size, ALLOCATION_ALIGN);
}

void hasa_release(HasaWorld *world, void *memory, size_t size)
{
    if (memory)
        world->def.release(world->def.user, memory, size);
}

void *hasa_grow(HasaWorld *world, void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    if (wanted > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t larger = *capacity ? *capacity : 4;
    while (larger < wanted)
        larger *= 2;
    void *grown = hasa_allocate(world, larger * item_size);
    if (!grown)
        return NULL;
    if (items)
        memcpy(grown, items, *capacity * item_size);
    hasa_release(world, items, *capacity * item_size);
    *capacity = larger;
    return grown;
}

static HasaWorldDef with_defaults(const HasaWorldDef *given)
{
    HasaWorldDef def = given ? *given : (HasaWorldDef){.user = NULL};
    if (!def.allocate)
        def.allocate = allocate_with_malloc;
    if (!def.release)
        def.release = release_with_free;
    if (!def.on_error)
        def.on_error = print_error;
    return def;
}

HasaWorld *hasa_world_create(const HasaSchema *schema, const HasaWorldDef *def)
{
    HasaWorld start = {.head.schema = schema, .max_living = HASA_MAX_ENTITIES, .def = with_defaults(def)};
    if (schema->version != HASA_GENERATED_VERSION) {
        hasa_fail(&start, HASA_BAD_CALL, "the generated code is for another release of hasa than this library, %s",
                  HASA_VERSION);
        return NULL;
    }
    size_t tables_size = schema->type_count * sizeof(HasaTable *);
    start.size = sizeof start + tables_size + schema->globals.align + schema->globals.size;
    HasaWorld *world = hasa_allocate(&start, start.size);
    if (!world) {
        hasa_fail(&start, HASA_NO_MEMORY, "there is no memory for a new world");
        return NULL;
    }
    *world = start;
    world->tables = (HasaTable **)(void *)(world + 1);
    for (size_t type = 0; type < schema->type_count; type++)
        world->tables[type] = NULL;
    world->head.globals = hasa_align_pointer((unsigned char *)(world + 1) + tables_size, schema->globals.align);
    memcpy(world->head.globals, schema->globals.defaults, schema->globals.size);
    return world;
}

/* Open defer scopes stay open, though what waits in them settles first. */
static HasaResult destroy_entities(HasaWorld *world, bool only_with_hooks)
{
    uint32_t scopes = world->scopes;
    world->scopes = world->head.depth = 0;
    world->modes |= HASA_MODE_CLOSING;
    HasaResult result = hasa_settle(world);
    for (size_t i = 0; i < world->chunk_count; i++) {
        const HasaChunk *chunk = world->chunks[i];
        if (only_with_hooks && chunk->table->departing.count == 0)
            continue;
        for (size_t row = 0; row < chunk->capacity && chunk->table->living; row++) {
            if (!(chunk->tags[row] & HASA_TAG_LIVE))
                continue;
            if (hasa_destroy(world, hasa_handle(chunk->tags[row])) != HASA_OK)
                result = HASA_RUNAWAY;
            if (world->scopes) { /* a hook left one open */
                world->scopes = world->head.depth = 0;
                hasa_settle(world);
            }
        }
    }
    world->modes &= ~(uint32_t)HASA_MODE_CLOSING;
    world->scopes = world->head.depth = scopes;
    return result;
}

HasaResult hasa_world_clear(HasaWorld *world)
{
    HasaResult result = hasa_permit_outermost(world, "hasa_world_clear");
    return result == HASA_OK ? destroy_entities(world, false) : result;
}

HasaResult hasa_world_free(HasaWorld *world)
{
    if (!world)
        return HASA_OK;
    HasaResult result = hasa_permit_outermost(world, "hasa_world_free");
    if (result != HASA_OK)
        return result;
    result = destroy_entities(world, true);
    hasa_drop_chunks(world, 0);
    hasa_free_tables(world);
    hasa_release(world, world->chunks, world->chunk_capacity * sizeof(HasaChunk *));
    hasa_release(world, world->head.pages, world->page_capacity * sizeof(HasaChunk *));
    hasa_release(world, world->queue.items, world->queue.capacity * sizeof(HasaEntity));
    hasa_release(world, world->commands.bytes, world->commands.capacity);
    hasa_release(world, world->nursery.rows, world->nursery.capacity * sizeof(HasaRow));
    if (world->on_free)
        world->on_free(world);
    hasa_release(world, world, world->size);
    return result;
}

size_t hasa_count(const HasaWorld *world, HasaType type)
{
    if (type == 0)
        return world->living;
    return hasa_is_type(world, type) && world->tables[type] ? world->tables[type]->living : 0;
}

HasaResult hasa_defer_begin(HasaWorld *world)
{
    if (world->modes & HASA_MODE_PARALLEL)
        return hasa_permit(world, NULL, HASA_CHANGE_SWITCH, "hasa_defer_begin");
    world->scopes++;
    hasa_enter(world);
    return HASA_OK;
}

HasaResult hasa_defer_end(HasaWorld *world)
{
    if (world->modes & HASA_MODE_PARALLEL)
        return hasa_permit(world, NULL, HASA_CHANGE_SWITCH, "hasa_defer_end");
    if (world->scopes == 0)
        return hasa_fail(world, HASA_BAD_CALL, "hasa_defer_end: no defer scope is open");
    world->scopes--;
    return hasa_leave(world);
}

const void *hasa_common_defaults(const HasaWorld *world, HasaType type)
{
    return hasa_is_type(world, type) ? hasa_type_defaults(world, type) : world->head.schema->common.defaults;
}
