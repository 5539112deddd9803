/* Taking snapshots. A take first gets all the memory that it needs, and only then writes over the snapshot. */
#include "rollback/snapshot.h"

#include "builder/contents.h"
#include "core/layout.h"
#include "hasa_wire.h"
#include "rollback/section.h"
#include "rollback/workspace.h"
#include "values/blocks.h"
#include "values/places.h"

bool hasa_reserve_sections(HasaWorld *to, const HasaWorld *from)
{
    for (const HasaAddonState *state = to->first_addon; state; state = state->next) {
        const HasaSection *section = state->addon->section;
        if (section && section->reserve && !section->reserve(to, from))
            return false;
    }
    return true;
}

void hasa_copy_sections(HasaWorld *to, const HasaWorld *from)
{
    for (const HasaAddonState *state = to->first_addon; state; state = state->next)
        if (state->addon->section && state->addon->section->copy)
            state->addon->section->copy(to, from);
}

typedef struct Taking {
    HasaWorld *world;
    const HasaWorld *from;
    HasaWorkspace *workspace;
    HasaSharedStore *store; /* NULL until a string or list is met */
    bool is_in_globals;     /* whose local fields a restore leaves alone, even inside lists */
    HasaResult result;
    const void *fault; /* the pointer or container that it failed at */
    size_t pin_count;
    size_t contents_size;
    unsigned char *next_contents;
} Taking;

/* Before the copy: shares the strings and lists, and measures the containers. */

static HasaResult pin_pointer(Taking *taking, HasaValues list)
{
    if (!taking->store) {
        taking->store = hasa_start_shared_store(taking->world);
        if (!taking->store)
            return HASA_NO_MEMORY;
        hasa_begin_sharing(taking->store);
        taking->store->takes++;
    }
    HasaShared *shared;
    taking->store->resets_locals = !taking->is_in_globals;
    HasaResult result = hasa_share(taking->store, list, &shared);
    if (result != HASA_OK || shared->is_compiled || shared->last_take == taking->store->takes)
        return result;
    HasaWorkspace *workspace = taking->workspace;
    HasaShared **pins = hasa_grow(taking->world, workspace->pins, &workspace->pin_capacity, taking->pin_count + 1,
                                  sizeof(HasaShared *));
    if (!pins)
        return HASA_NO_MEMORY;
    workspace->pins = pins;
    pins[taking->pin_count++] = shared;
    shared->last_take = taking->store->takes;
    return HASA_OK;
}

static void survey_pointer(void *user, void *address, HasaValues list)
{
    Taking *taking = user;
    if (taking->result == HASA_OK) {
        taking->result = pin_pointer(taking, list);
        taking->fault = address;
    }
}

static void survey_record(void *user, const HasaShape *shape, void *record)
{
    Taking *taking = user;
    taking->is_in_globals = record == taking->from->head.globals;
    for (HasaFieldIter it = hasa_fields(shape->holds & HASA_HOLDS_OWNED ? shape : NULL, record, HASA_HOLDS_OWNED);
         taking->result == HASA_OK && hasa_field_next(&it);) {
        const HasaShape *item = it.field->shape;
        if (taking->from == taking->world && !hasa_is_intact(taking->world, it.address)) {
            taking->result = HASA_BAD_CALL;
            taking->fault = it.address;
        } else if (!it.field->local) {
            size_t count = hasa_container_contents(item, it.address).count;
            taking->contents_size += count ? count * hasa_item_size(item) + item->align : 0;
        }
    }
    if (taking->result == HASA_OK && shape->holds & HASA_HOLDS_SHARED)
        hasa_walk_pointers(&(HasaPointerWalk){survey_pointer, taking, HASA_STATE_ONLY, NULL},
                           (HasaValues){shape, record, 1});
}

static HasaResult survey_values(Taking *taking)
{
    taking->workspace = hasa_workspace(taking->world);
    if (!taking->workspace)
        return HASA_NO_MEMORY;
    hasa_visit_values((HasaWorld *)taking->from, HASA_HOLDS_OWNED | HASA_HOLDS_SHARED, survey_record, taking);
    return taking->result;
}

/* The snapshot's present contents stay where they are, so new memory for them goes to `next_contents`. */
static bool reserve_values(Taking *taking, HasaSnapshot *snapshot)
{
    if (taking->pin_count > snapshot->pin_capacity) {
        HasaShared **pins = hasa_grow(snapshot->world, snapshot->pins, &snapshot->pin_capacity, taking->pin_count,
                                      sizeof(HasaShared *));
        if (!pins)
            return false;
        snapshot->pins = pins;
    }
    taking->next_contents = snapshot->contents;
    if (taking->contents_size <= snapshot->contents_capacity)
        return true;
    taking->contents_size += snapshot->contents ? taking->contents_size / 2 : 0;
    taking->next_contents = hasa_allocate(snapshot->world, taking->contents_size);
    return taking->next_contents;
}

/* After the copy: makes the snapshot's values independent of the world's and the program's memory. */

static void keep_container(Taking *taking, const HasaField *field, void *address)
{
    const HasaShape *item = field->shape;
    bool is_text = item->kind == HASA_KIND_TEXT;
    HasaList contents = field->local ? (HasaList){NULL, 0} : hasa_container_contents(item, address);
    HasaBuffer kept = {is_text ? "" : NULL, contents.count, 0};
    if (contents.count) {
        size_t size = contents.count * hasa_item_size(item) + is_text;
        kept.items = hasa_align_pointer(taking->next_contents, is_text ? 1 : item->align);
        taking->next_contents = (unsigned char *)memcpy(kept.items, contents.items, size) + size;
    }
    memcpy(address, &kept, sizeof kept);
}

static bool has_new_copies(const Taking *taking)
{
    return taking->store && taking->store->copies.count;
}

static void keep_record(void *user, const HasaShape *shape, void *record)
{
    Taking *taking = user;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);)
        keep_container(taking, it.field, it.address);
    if (has_new_copies(taking) && shape->holds & HASA_HOLDS_SHARED)
        hasa_walk_pointers(&(HasaPointerWalk){hasa_point_to_copy, taking->store, HASA_STATE_ONLY, NULL},
                           (HasaValues){shape, record, 1});
}

static void drop_pins(HasaSnapshot *snapshot)
{
    while (snapshot->pin_count)
        snapshot->pins[--snapshot->pin_count]->pins--;
    hasa_drop_shared_store(snapshot->store);
    snapshot->store = NULL;
}

static void keep_values(Taking *taking, HasaSnapshot *snapshot)
{
    if (taking->next_contents != snapshot->contents) {
        hasa_release(snapshot->world, snapshot->contents, snapshot->contents_capacity);
        snapshot->contents = taking->next_contents;
        snapshot->contents_capacity = taking->contents_size;
    }
    hasa_visit_values(snapshot->world, HASA_HOLDS_OWNED | (has_new_copies(taking) ? HASA_HOLDS_SHARED : 0U),
                      keep_record, taking);
    drop_pins(snapshot);
    for (; snapshot->pin_count < taking->pin_count; snapshot->pin_count++) {
        snapshot->pins[snapshot->pin_count] = taking->workspace->pins[snapshot->pin_count];
        snapshot->pins[snapshot->pin_count]->pins++;
    }
    snapshot->store = taking->store;
    if (taking->store) {
        taking->store->holders++;
        hasa_sweep_shared(taking->store);
    }
    snapshot->fingerprint = hasa_world_fingerprint(taking->world);
}

static HasaResult report_take(const Taking *taking, HasaResult result, const char *call)
{
    if (result == HASA_BAD_CALL)
        return hasa_fail_assigned(taking->world, taking->fault, call);
    if (result == HASA_LIMIT && taking->result == HASA_LIMIT)
        return hasa_fail_at(taking->world, result, hasa_find_place(taking->world, taking->fault), call,
                            "is nested too deep for a snapshot; does a list hold itself?");
    return hasa_fail(taking->world, HASA_NO_MEMORY, "%s: there is no memory for a snapshot", call);
}

/* Snapshots */

/* It has no world yet. */
static HasaSnapshot *new_snapshot(HasaWorld *world, const HasaWorld *from)
{
    HasaSnapshot *snapshot = hasa_allocate_zeroed(world, sizeof *snapshot);
    if (snapshot && !hasa_copy_snapshot_schema(from, &snapshot->schema)) {
        hasa_release(world, snapshot, sizeof *snapshot);
        return NULL;
    }
    if (snapshot)
        snapshot->def = world->def;
    return snapshot;
}

static void free_snapshot_memory(HasaSnapshot *snapshot, const HasaWorldDef *def)
{
    drop_pins(snapshot);
    if (snapshot->pins)
        def->release(def->user, snapshot->pins, snapshot->pin_capacity * sizeof(HasaShared *));
    if (snapshot->contents)
        def->release(def->user, snapshot->contents, snapshot->contents_capacity);
    hasa_free_beside(snapshot->world);
    if (snapshot->schema.memory)
        def->release(def->user, snapshot->schema.memory, snapshot->schema.size);
}

/* `def` is that of its world, which it may not have yet. */
static void free_snapshot(HasaSnapshot *snapshot, HasaWorldDef def)
{
    if (snapshot) {
        free_snapshot_memory(snapshot, &def);
        snapshot->def.release(snapshot->def.user, snapshot, sizeof *snapshot);
    }
}

void hasa_snapshot_free(HasaSnapshot *snapshot)
{
    if (snapshot)
        free_snapshot(snapshot, snapshot->world->def);
}

static HasaResult copy_into_snapshot(Taking *taking, HasaSnapshot *snapshot)
{
    const HasaWorld *from = taking->from;
    if (!snapshot->world) {
        HasaWorld model = *from;
        model.head.schema = snapshot->schema.schema;
        snapshot->world = hasa_world_beside(&model);
    }
    if (!snapshot->world || hasa_reserve_contents(snapshot->world, from) != HASA_OK ||
        !hasa_reserve_sections(snapshot->world, from) || !reserve_values(taking, snapshot))
        return HASA_NO_MEMORY;
    hasa_copy_contents(snapshot->world, from, 0, NULL, NULL);
    hasa_copy_sections(snapshot->world, from);
    memcpy(snapshot->world->head.globals, from->head.globals, from->head.schema->globals.size);
    keep_values(taking, snapshot);
    return HASA_OK;
}

static bool has_same_types(const HasaSchema *a, const HasaSchema *b)
{
    return a->compiled == b->compiled && a->mod_count == b->mod_count && hasa_mods_in_common(a, b) == a->mod_count;
}

HasaResult hasa_take_from(HasaWorld *world, const HasaWorld *from, HasaSnapshot **snapshot, const char *call)
{
    Taking taking = {.world = world, .from = from};
    HasaResult result = survey_values(&taking);
    if (result != HASA_OK)
        return report_take(&taking, result, call);
    HasaSnapshot *old = *snapshot;
    HasaSnapshot *target =
        old && has_same_types(old->schema.schema, from->head.schema) ? old : new_snapshot(world, from);
    if (!target || copy_into_snapshot(&taking, target) != HASA_OK) {
        free_snapshot(target == old ? NULL : target, from->def);
        return report_take(&taking, HASA_NO_MEMORY, call);
    }
    if (!old) {
        *snapshot = target;
    } else if (target != old) {
        HasaWorldDef def = old->world->def;
        free_snapshot_memory(old, &def);
        target->def = old->def;
        *old = *target;
        hasa_release(world, target, sizeof *target);
    }
    return HASA_OK;
}

HasaSnapshot *hasa_snapshot_of_built(HasaWorld *world, HasaWorld *built, const char *call)
{
    Taking taking = {.world = world, .from = built};
    HasaResult result = survey_values(&taking);
    HasaSnapshot *snapshot = result == HASA_OK ? new_snapshot(world, built) : NULL;
    if (snapshot) {
        snapshot->world = built;
        if (hasa_use_schema(built, snapshot->schema.schema) && reserve_values(&taking, snapshot)) {
            keep_values(&taking, snapshot);
            return snapshot;
        }
        hasa_snapshot_free(snapshot);
    } else {
        hasa_free_beside(built);
    }
    report_take(&taking, result, call);
    return NULL;
}

HasaSnapshot *hasa_snapshot_take(HasaWorld *world)
{
    HasaSnapshot *snapshot = NULL;
    if (hasa_permit_settled(world, __func__) == HASA_OK)
        hasa_take_from(world, world, &snapshot, __func__);
    return snapshot;
}

HasaResult hasa_snapshot_retake(HasaWorld *world, HasaSnapshot *snapshot)
{
    HasaResult result = hasa_permit_settled(world, __func__);
    if (result != HASA_OK)
        return result;
    if (!snapshot)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the snapshot is NULL", __func__);
    return hasa_take_from(world, world, &snapshot, __func__);
}

size_t hasa_snapshot_size(const HasaSnapshot *snapshot)
{
    const HasaWorld *world = snapshot->world;
    size_t size = sizeof *snapshot + world->size + snapshot->schema.size + snapshot->contents_capacity +
                  snapshot->pin_capacity * sizeof(HasaShared *) + world->free_indices.capacity * sizeof(HasaIndexEntry);
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        size += world->free_indices.capacity * state->record_size;
    for (size_t type = 1; type < world->head.schema->type_count; type++)
        size += world->tables[type] ? hasa_table_bytes(world->tables[type]) : 0;
    return size;
}
