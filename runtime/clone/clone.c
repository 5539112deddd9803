/* A clone is one birth: every copy is placed with its switches and parent, then given its values and relations. */
#include "builder/attributes.h"
#include "core/spawn.h"
#include "relations/family.h"
#include "relations/relations.h"
#include "rollback/section.h"
#include "scenes/scenes.h"
#include "values/containers.h"
#include "values/shared.h"

#include <stdlib.h>

enum { SMALL_FAMILY = 32 };

typedef struct Twin {
    uint32_t original, copy;
} Twin;

typedef struct Cloning {
    HasaWorld *world;
    HasaBirth birth;
    uint32_t root;
    Twin *twins; /* by rising `original` */
    size_t count;
    size_t redirected; /* handles so far */
    bool made_lists;
} Cloning;

static const char clone_call[] = "hasa_clone";

/* The living entity after this one in the family, parents first. */
static uint32_t next_original(const Cloning *cloning, uint32_t index)
{
    do
        index = hasa_walk_tree(cloning->world, cloning->root, index, hasa_is_living(cloning->world, index));
    while (index && !hasa_is_living(cloning->world, index));
    return index;
}

static int compare_twins(const void *a, const void *b)
{
    uint32_t first = ((const Twin *)a)->original, second = ((const Twin *)b)->original;
    return (first > second) - (first < second);
}

/* NULL for an entity outside the family. */
static Twin *twin_of(const Cloning *cloning, uint32_t original)
{
    return bsearch(&(Twin){.original = original}, cloning->twins, cloning->count, sizeof(Twin), compare_twins);
}

static HasaResult fail_to_clone(const Cloning *cloning, HasaResult result, const char *reason)
{
    return hasa_fail(cloning->world, result, "%s: this %s was not copied: %s", clone_call,
                     hasa_row_of_index(cloning->world, cloning->root).chunk->table->info->name, reason);
}

/* Handles */

static HasaResult redirect_values(Cloning *cloning, HasaValues values, size_t depth);

/* A list is read-only, so one that names a relative is replaced. */
static HasaResult redirect_list(Cloning *cloning, void *field, HasaValues items, size_t depth)
{
    if (depth > HASA_MAX_LIST_DEPTH)
        return fail_to_clone(cloning, HASA_LIMIT, "its lists lie too deep in each other");
    size_t size = items.count * items.shape->size, redirected = cloning->redirected;
    unsigned char *memory = hasa_allocate(cloning->world, size + items.shape->align);
    if (!memory)
        return fail_to_clone(cloning, HASA_NO_MEMORY, "there is no memory for its lists");
    items.address = memcpy(hasa_align_pointer(memory, items.shape->align), items.address, size);
    HasaResult result = redirect_values(cloning, items, depth);
    if (result == HASA_OK && cloning->redirected != redirected) {
        HasaList list = {hasa_share_list(cloning->world, items, HASA_WHILE_REACHED), items.count};
        cloning->made_lists = true;
        if (list.items)
            memcpy(field, &list, sizeof list);
        else
            result = fail_to_clone(cloning, HASA_NO_MEMORY, "there is no memory for its lists");
    }
    hasa_release(cloning->world, memory, size + items.shape->align);
    return result;
}

static HasaResult redirect_record(Cloning *cloning, const HasaShape *shape, void *record, size_t depth)
{
    HasaResult result = HASA_OK;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_STATE_ONLY | HASA_HOLDS_ENTITY);
         result == HASA_OK && hasa_field_next(&it);) {
        if (!it.values.count)
            continue;
        result = it.field->list ? redirect_list(cloning, it.address, it.values, depth + 1)
                                : redirect_values(cloning, it.values, depth);
        if (result == HASA_OK && it.field->map && it.field->buffer) /* sorts it again */
            result = hasa_assign_field(cloning->world, it.field, record, (HasaList){it.values.address, it.values.count},
                                       clone_call);
    }
    return result;
}

/* Points each handle of an original at its copy. */
static HasaResult redirect_values(Cloning *cloning, HasaValues values, size_t depth)
{
    HasaResult result = HASA_OK;
    for (size_t i = 0; result == HASA_OK && i < values.count; i++) {
        void *value = hasa_item(values, i);
        if (hasa_has_fields(values.shape)) {
            result = redirect_record(cloning, values.shape, value, depth);
            continue;
        }
        HasaEntity entity = {hasa_load_integer(values.shape, value)};
        const Twin *twin = hasa_alive(cloning->world, entity) ? twin_of(cloning, hasa_index(entity)) : NULL;
        if (twin) {
            hasa_store_integer(values.shape, value, hasa_entity_at(cloning->world, twin->copy).bits);
            cloning->redirected++;
        }
    }
    return result;
}

/* Values */

static HasaResult clone_record(Cloning *cloning, HasaEntity original, const HasaShape *shape, void *to,
                               const void *from)
{
    if (!shape)
        return HASA_OK;
    HasaResult result = hasa_check_record(cloning->world, original, shape, from, clone_call);
    if (result != HASA_OK)
        return result;
    hasa_copy_state(shape, to, from);
    for (HasaFieldIter it = hasa_fields(shape, from, HASA_STATE_ONLY | HASA_HOLDS_OWNED);
         result == HASA_OK && hasa_field_next(&it);) {
        HasaList contents;
        memcpy(&contents, it.address, sizeof contents);
        result = hasa_assign_field(cloning->world, it.field, to, contents, clone_call);
    }
    return result == HASA_OK ? redirect_record(cloning, shape, to, 0) : result;
}

static HasaResult clone_addon_state(const Cloning *cloning, Twin twin)
{
    for (const HasaAddonState *state = cloning->world->first_addon; state; state = state->next) {
        const HasaSection *section = state->addon->section;
        if (section && section->clone && !section->clone(cloning->world, twin.original, twin.copy))
            return fail_to_clone(cloning, HASA_NO_MEMORY, "there is no memory for what tuning knows of it");
    }
    return HASA_OK;
}

static HasaResult clone_values(Cloning *cloning, Twin twin)
{
    const HasaWorld *world = cloning->world;
    const HasaStructInfo *common = &world->head.schema->common;
    HasaEntity original = hasa_entity_at(world, twin.original);
    HasaRow from = hasa_row_of_index(world, twin.original), to = hasa_row_of_index(world, twin.copy);
    HasaResult result = clone_record(cloning, original, common->shape, hasa_row_common(to, common->size),
                                     hasa_row_common(from, common->size));
    for (size_t part = 0; result == HASA_OK && part < from.chunk->table->part_count; part++)
        result = clone_record(cloning, original, hasa_component_info(world, hasa_component_of(from, part))->shape,
                              hasa_cell(to, part), hasa_cell(from, part));
    return result == HASA_OK ? clone_addon_state(cloning, twin) : result;
}

/* Entities */

static HasaResult place_copy(Cloning *cloning, uint32_t original)
{
    HasaWorld *world = cloning->world;
    HasaRow from = hasa_row_of_index(world, original), to;
    HasaResult result = hasa_birth_add(world, &cloning->birth, from.chunk->table->type, NULL, NULL, &to);
    if (result != HASA_OK)
        return result;
    twin_of(cloning, original)->copy = hasa_owner(to);
    if (original != cloning->root)
        hasa_attach(world, hasa_owner(to), twin_of(cloning, hasa_parent_index(world, original))->copy,
                    hasa_child_name(world, original));
    for (HasaAttributeIter it = {.world = world, .table = from.chunk->table};
         result == HASA_OK && hasa_attribute_next(&it) && it.attribute.place != HASA_IN_RECORD;) {
        uint32_t value = hasa_attribute(world, &it.attribute, from);
        if (value != hasa_attribute(world, &it.attribute, to))
            result = hasa_put_attribute(world, &it.attribute, to, value, clone_call);
    }
    return result;
}

/* A relation that fits only the type of a waiting morph is left out. */
static void relate_copy(const Cloning *cloning, uint32_t source, size_t relation, uint32_t target)
{
    const char *problem;
    hasa_rebuild_relation(cloning->world, hasa_entity_at(cloning->world, source), (HasaRelation)relation,
                          hasa_entity_at(cloning->world, target), &problem);
}

/* A copy's sources are in the order of its original's. */
static void clone_relations(const Cloning *cloning, Twin twin)
{
    for (size_t relation = 1; relation < cloning->world->head.schema->relation_count; relation++) {
        HasaEdges edges = hasa_relation_edges(cloning->world, relation);
        const HasaEdge *edge = hasa_edge(edges, twin.original);
        if (edge->target && !twin_of(cloning, edge->target))
            relate_copy(cloning, twin.copy, relation, edge->target);
        for (uint32_t source = edge->first_source; source; source = hasa_edge(edges, source)->next)
            if (twin_of(cloning, source))
                relate_copy(cloning, twin_of(cloning, source)->copy, relation, twin.copy);
    }
}

static HasaResult place_copies(Cloning *cloning)
{
    HasaWorld *world = cloning->world;
    uint32_t root = cloning->root;
    size_t count = 0;
    for (uint32_t index = root; index; index = next_original(cloning, index))
        cloning->twins[count++] = (Twin){.original = index};
    qsort(cloning->twins, count, sizeof(Twin), compare_twins);
    HasaResult result = HASA_OK;
    for (uint32_t index = root; result == HASA_OK && index; index = next_original(cloning, index))
        result = place_copy(cloning, index);
    for (size_t i = 0; result == HASA_OK && i < count; i++)
        result = clone_values(cloning, cloning->twins[i]);
    if (result != HASA_OK)
        return result;
    for (uint32_t index = root; index; index = next_original(cloning, index))
        clone_relations(cloning, *twin_of(cloning, index));
    uint32_t copy = twin_of(cloning, root)->copy;
    if (hasa_parent_index(world, root))
        hasa_attach(world, copy, hasa_parent_index(world, root), 0);
    else
        hasa_scene_join(world, hasa_scene_of(world, hasa_entity_at(world, root)), hasa_entity_at(world, copy));
    return HASA_OK;
}

/* Gives the root's copy, or null. */
static HasaEntity prepare_clone(Cloning *cloning)
{
    HasaWorld *world = cloning->world;
    Twin few[SMALL_FAMILY];
    HasaEntity copy = {0};
    for (uint32_t index = cloning->root; index; index = next_original(cloning, index))
        cloning->count++;
    cloning->twins = cloning->count <= SMALL_FAMILY ? few : hasa_allocate(world, cloning->count * sizeof(Twin));
    if (!cloning->twins)
        fail_to_clone(cloning, HASA_NO_MEMORY, "there is no memory to list its descendants");
    else if (place_copies(cloning) == HASA_OK)
        copy = hasa_entity_at(world, twin_of(cloning, cloning->root)->copy);
    if (cloning->twins != few)
        hasa_release(world, cloning->twins, cloning->count * sizeof(Twin));
    cloning->twins = NULL;
    return copy;
}

HasaEntity hasa_clone(HasaWorld *world, HasaEntity entity)
{
    const HasaEntity null = {0};
    Cloning cloning = {.world = world, .root = hasa_index(entity)};
    if (!hasa_alive(world, entity) || hasa_birth_begin(world, &cloning.birth, clone_call) != HASA_OK)
        return null;
    HasaEntity copy = prepare_clone(&cloning);
    if (hasa_is_null(copy))
        hasa_birth_cancel(world, &cloning.birth);
    else if (hasa_birth_finish(world, &cloning.birth) == HASA_REFUSED)
        copy = null;
    if (cloning.made_lists)
        hasa_collect_shared(world, NULL, NULL);
    return copy;
}
