#include "core/make_world.h"

#include "core/addon.h"
#include "core/destroy.h"
#include "core/layout.h"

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

/* The world is allocated with its first list of tables, and then the globals. */
HasaWorld *hasa_make_world(const HasaSchema *schema, const HasaWorldDef *def)
{
    size_t tables_size = schema->type_count * sizeof(HasaTable *);
    size_t size = sizeof(HasaWorld) + tables_size + schema->globals.align + schema->globals.size;
    HasaWorld *world = def->allocate(def->user, size, sizeof(uint64_t));
    if (!world)
        return NULL;
    *world = (HasaWorld){
        .head.entries = &world->no_entry,
        .head.schema = schema,
        .head.globals = hasa_align_pointer((unsigned char *)(world + 1) + tables_size, schema->globals.align),
        .tables = memset(world + 1, 0, tables_size),
        .table_capacity = schema->type_count,
        .max_living = HASA_MAX_ENTITIES,
        .def = *def,
        .reporter = {def->on_error, def->user},
        .no_entry = HASA_ENTRY_STALE,
        .size = size,
    };
    memset(world->head.globals, 0, schema->globals.size);
    return world;
}

bool hasa_start_globals(HasaWorld *world)
{
    const HasaStructInfo *globals = &world->head.schema->globals;
    memcpy(world->head.globals, globals->defaults, globals->size);
    return hasa_own(world, globals->shape, world->head.globals, "a new world") == HASA_OK;
}

void hasa_unmake_world(HasaWorld *world)
{
    if (world->containers) {
        hasa_tend_record(world, world->head.schema->globals.shape, world->head.globals, world->containers->release);
        for (HasaRow row = {NULL, 0}; hasa_next_row(world, &row);)
            hasa_tend_row(world, row, world->containers->release);
    }
    hasa_free_addons(world);
    hasa_free_indices(world);
    hasa_free_chunks(world);
    hasa_free_tables(world);
    hasa_release(world, world->commands.bytes, world->commands.capacity);
    hasa_release(world, world->newborns.indices, world->newborns.capacity * sizeof(uint32_t));
    hasa_release(world, world, world->size);
}

HasaWorld *hasa_world_create(const HasaSchema *schema, const HasaWorldDef *def)
{
    HasaWorldDef whole = with_defaults(def);
    if (schema->version != HASA_GENERATED_VERSION) {
        whole.on_error(whole.user, HASA_BAD_CALL,
                       "the generated code is for another release of hasa than this library, " HASA_VERSION);
        return NULL;
    }
    HasaWorld *world = hasa_make_world(schema, &whole);
    bool started = world != NULL;
    for (const HasaAddon *const *addon = schema->addons; started && addon && *addon; addon++)
        started = hasa_start_addon(world, *addon) != NULL;
    if (!started)
        whole.on_error(whole.user, HASA_NO_MEMORY, "there is no memory for a new world");
    else if (hasa_start_globals(world))
        return world;
    if (world)
        hasa_unmake_world(world);
    return NULL;
}

HasaResult hasa_world_clear(HasaWorld *world)
{
    HasaResult result = hasa_permit_outermost(world, "hasa_world_clear");
    if (result != HASA_OK)
        return result;
    result = hasa_destroy_entities(world, HASA_REASON_CLEAR, false);
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->addon->cleared)
            state->addon->cleared(world);
    return result;
}

HasaResult hasa_world_free(HasaWorld *world)
{
    if (!world)
        return HASA_OK;
    HasaResult result = hasa_permit_outermost(world, "hasa_world_free");
    if (result != HASA_OK)
        return result;
    result = hasa_destroy_entities(world, HASA_REASON_CLEAR, true);
    hasa_unmake_world(world);
    return result;
}
