/* Finds entities, and lists them a page at a time. */
#include "inspector/inspector.h"

#include "base/unicode.h"
#include "core/layout.h"
#include "scenes/scenes.h"

#include <stdlib.h>

enum { PAGE_ENTITIES = 50, SUMMARY_SIZE = 160 };

typedef struct HasaIdSlot {
    HasaEntity entity;
    const char *id;
} HasaIdSlot;

/* A loop over the ids of the world and of every open scene. Start from all zero. */
typedef struct IdCursor {
    HasaScene scene;
    HasaSceneId id;
} IdCursor;

static bool next_id(const HasaWorld *world, IdCursor *cursor)
{
    for (;;) {
        while (hasa_scene_next_id(world, cursor->scene, &cursor->id))
            if (hasa_alive(world, cursor->id.entity))
                return true;
        *cursor = (IdCursor){.scene = hasa_scene_after(world, cursor->scene)};
        if (!cursor->scene.number)
            return false;
    }
}

static HasaIdSlot *find_slot(const HasaIdTable *ids, HasaEntity entity)
{
    size_t at = (size_t)(hasa_index(entity) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & ids->mask;
    while (ids->slots[at].id && !hasa_same(ids->slots[at].entity, entity))
        at = (at + 1) & ids->mask;
    return &ids->slots[at];
}

HasaIdTable hasa_inspect_ids(HasaRequest *request)
{
    const HasaWorld *world = request->inspector->world;
    size_t count = 0, capacity = 1;
    for (IdCursor cursor = {0}; next_id(world, &cursor);)
        count++;
    while (capacity <= 2 * count)
        capacity *= 2;
    HasaIdTable ids = {calloc(capacity, sizeof(HasaIdSlot)), capacity - 1};
    request->json.failed = request->json.failed || !ids.slots;
    for (IdCursor cursor = {0}; ids.slots && next_id(world, &cursor);)
        *find_slot(&ids, cursor.id.entity) = (HasaIdSlot){cursor.id.entity, cursor.id.id};
    return ids;
}

void hasa_inspect_label(HasaRequest *request, const char *key, const HasaIdTable *ids, HasaEntity entity)
{
    const HasaWorld *world = request->inspector->world;
    HasaJson *json = &request->json;
    if (!hasa_alive(world, entity)) {
        hasa_json_string(json, key, NULL);
        return;
    }
    hasa_json_open(json, key, '{');
    hasa_json_handle(json, "handle", entity);
    hasa_json_string(json, "type", hasa_type_name(world, hasa_type(world, entity)));
    hasa_json_string(json, "id", ids->slots ? find_slot(ids, entity)->id : NULL);
    hasa_json_string(json, "state", hasa_state_name(world, hasa_state(world, entity)));
    hasa_json_close(json, '}');
}

typedef struct Listing {
    HasaRequest *request;
    HasaWorld *world;
    HasaIdTable ids;
    uint64_t from;  /* the position of the page's first entity */
    uint64_t found; /* so far */
} Listing;

static void list(Listing *listing, HasaEntity entity)
{
    uint64_t position = listing->found++;
    if (position < listing->from || position - listing->from >= PAGE_ENTITIES)
        return;
    HasaJson *json = &listing->request->json;
    char summary[SUMMARY_SIZE];
    hasa_inspect_summary(listing->world, hasa_reflect_common(listing->world, entity), summary, sizeof summary);
    hasa_json_open(json, NULL, '{');
    hasa_inspect_label(listing->request, "entity", &listing->ids, entity);
    hasa_inspect_label(listing->request, "parent", &listing->ids, hasa_parent(listing->world, entity));
    hasa_json_bool(json, "asleep", hasa_is_asleep(listing->world, entity));
    hasa_json_string(json, "common", summary);
    hasa_json_close(json, '}');
}

/* It walks no further than the page. */
static void list_table(Listing *listing, const HasaTable *table)
{
    uint64_t end = listing->found + table->living;
    for (HasaRow row = {0};
         end > listing->from && listing->found < listing->from + PAGE_ENTITIES && hasa_next_in_table(table, &row);)
        list(listing, hasa_row_entity(listing->world, row));
    listing->found = end;
}

static void list_holders(Listing *listing, const HasaTable *table, HasaTrait trait)
{
    const HasaGroup *group = hasa_table_group(table, trait);
    if (table->finder[trait].fixed) {
        list_table(listing, table);
        return;
    }
    for (HasaRow row = {0}; group->count && hasa_next_in_table(table, &row);) {
        bool holds = false;
        for (size_t i = 0; i < group->count && !holds; i++)
            holds = hasa_has_trait(listing->world->head.schema, hasa_component_of(row, group->parts[i]), trait);
        if (holds)
            list(listing, hasa_row_entity(listing->world, row));
    }
}

static void list_type(Listing *listing)
{
    HasaType type = hasa_request_type(listing->request);
    if (type && type < listing->world->table_capacity && listing->world->tables[type])
        list_table(listing, listing->world->tables[type]);
}

static void list_trait(Listing *listing, const char *name)
{
    const HasaWorld *world = listing->world;
    for (size_t trait = 1; trait < hasa_trait_count(world->head.schema); trait++) {
        if (strcmp(hasa_trait_name(world->head.schema, (HasaTrait)trait), name) != 0)
            continue;
        for (size_t type = 1; type < world->table_capacity; type++)
            if (world->tables[type])
                list_holders(listing, world->tables[type], (HasaTrait)trait);
        return;
    }
    hasa_fail(listing->world, HASA_BAD_ARGUMENT, "the schema has no component or interface '%s'", name);
}

static bool holds_ignoring_case(const char *text, const char *wanted)
{
    for (;; text++) {
        size_t i = 0;
        while (wanted[i] && ascii_lower(text[i]) == ascii_lower(wanted[i]))
            i++;
        if (!wanted[i] || !*text)
            return !wanted[i];
    }
}

static void list_ids(Listing *listing, const char *wanted)
{
    for (IdCursor cursor = {0}; next_id(listing->world, &cursor);)
        if (holds_ignoring_case(cursor.id.id, wanted))
            list(listing, cursor.id.entity);
}

static void list_children(Listing *listing)
{
    HasaEntity parent;
    if (hasa_request_number(listing->request, "parent", &parent.bits))
        for (HasaChildIter it = hasa_child_iter(listing->world, parent); hasa_child_next(&it);)
            list(listing, it.entity);
}

static void list_sources(Listing *listing, const char *name)
{
    const HasaSchema *schema = listing->world->head.schema;
    HasaEntity target;
    if (!hasa_request_number(listing->request, "target", &target.bits))
        return;
    for (uint32_t relation = 1; relation < schema->relation_count; relation++) {
        if (strcmp(schema->relations[relation].name, name) != 0)
            continue;
        for (HasaSourceIter it = hasa_source_iter(listing->world, target, (HasaRelation)relation);
             hasa_source_next(&it);)
            list(listing, it.entity);
        return;
    }
    hasa_fail(listing->world, HASA_BAD_ARGUMENT, "the schema has no relation '%s'", name);
}

void hasa_route_entities(HasaRequest *request)
{
    Listing listing = {.request = request, .world = request->inspector->world};
    if (!hasa_request_number(request, "from", &listing.from))
        return;
    listing.ids = hasa_inspect_ids(request);
    hasa_json_open(&request->json, "entities", '[');
    if (*hasa_request_argument(request, "type"))
        list_type(&listing);
    else if (*hasa_request_argument(request, "with"))
        list_trait(&listing, hasa_request_argument(request, "with"));
    else if (*hasa_request_argument(request, "parent"))
        list_children(&listing);
    else if (*hasa_request_argument(request, "relation"))
        list_sources(&listing, hasa_request_argument(request, "relation"));
    else
        list_ids(&listing, hasa_request_argument(request, "id"));
    hasa_json_close(&request->json, ']');
    hasa_json_count(&request->json, "count", listing.found);
    hasa_json_count(&request->json, "page_size", PAGE_ENTITIES);
    free(listing.ids.slots);
}
