#include "files/pending_scene.h"

#include "builder/attributes.h"
#include "files/world_model.h"
#include "relations/family.h"
#include "relations/relations.h"
#include "scenes/scenes.h"
#include "schema/lookup.h"
#include "schema/value.h"
#include "values/containers.h"

#include <stdlib.h>

typedef struct PendingPart {
    void *bytes; /* NULL to leave the row's */
    HasaTrait component;
    uint8_t position;
    bool enabled;
    bool is_new;
} PendingPart;

struct PendingContents {
    void *common;
    uint16_t *grants;
    size_t part_count;
    PendingPart parts[]; /* those that are not as the type has them, in order */
};

/* Reading */

static void *copy_of(PendingScene *pending, const void *bytes, size_t size)
{
    void *copy = hasa_arena_allocate(&pending->job.arena, 1, size);
    return bytes ? memcpy(copy, bytes, size) : copy;
}

static void push_pin(PendingScene *pending, Pin pin, size_t offset, size_t size)
{
    pin.offset += (uint32_t)offset;
    pin.size = (uint32_t)size;
    *ARENA_PUSH(&pending->job.arena, Pin, pending->pins, pending->pin_count) = pin;
}

/* Pins what a scene gives, or what a save says is pinned. `pin` has the record and where it starts. */
static void pin_record(PendingScene *pending, Pin pin, const Fields *fields, const HasaShape *shape, SceneRecord record)
{
    size_t at = 0;
    bool is_save = pending->scene.is_save;
    if (is_save ? !record.pinned : record.values == record.start)
        return;
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_ALL_FIELDS); hasa_field_next(&it); at++) {
        const Field *field = hasa_field_at(fields, at);
        const SceneRecord inner = {.start = record.start->items[at], .values = record.values->items[at]};
        Pin inside = pin;
        inside.offset += it.field->offset;
        if (!is_save && hasa_is_record(field))
            pin_record(pending, inside, &field->type->fields, it.field->shape, inner);
        else if (is_save ? record.pinned[at] : inner.values != inner.start)
            push_pin(pending, pin, it.field->offset, hasa_field_size(it.field));
    }
}

static bool differs(const Part *part, const ScenePart *given)
{
    return given->component != part->component || given->record.values != part->values ||
           given->enabled != part->enabled || given->is_new;
}

static PendingPart store_part(PendingScene *pending, const EntityType *type, size_t position, const ScenePart *given)
{
    const HasaSchema *schema = pending->job.world->head.schema;
    const Component *component = given->component;
    PendingPart part = {NULL, component ? component->id : 0, (uint8_t)position, given->enabled, given->is_new};
    const HasaComponentInfo *info = &schema->components[part.component];
    pending->has_new_parts |= given->is_new;
    if (!component || !info->defaults)
        return part;
    const HasaTypeInfo *type_info = &schema->types[type->id];
    const void *start = info->defaults;
    const Value *base = component->initial;
    if (component == type->parts[position].component) {
        start = (const unsigned char *)type_info->defaults + type_info->parts[position].def_offset;
        base = type->parts[position].values;
    }
    part.bytes = copy_of(pending, start, info->size);
    hasa_store_record(&pending->store, &component->fields, info->shape, given->record.values, base, part.bytes);
    return part;
}

static void pin_entity(PendingScene *pending, EntityNumber number, const EntityType *type, const Contents *contents)
{
    const HasaSchema *schema = pending->job.world->head.schema;
    pin_record(pending, (Pin){.entity = {number}}, &pending->scene.schema.model->common.fields, schema->common.shape,
               contents->common);
    for (size_t i = 0; i < type->part_count; i++) {
        const Component *component = contents->parts[i].component;
        if (component)
            pin_record(pending,
                       (Pin){.entity = {number}, .part = type->parts[i].symbol->id, .component = component->id},
                       &component->fields, schema->components[component->id].shape, contents->parts[i].record);
    }
}

static void store_entity(Scene *scene, EntityNumber number, const Contents *contents, Arena *scratch)
{
    PendingScene *pending = scene->user;
    Arena *arena = &pending->job.arena;
    const HasaSchema *schema = pending->job.world->head.schema;
    const EntityType *type = scene->entities[number - 1].type;
    size_t part_count = 0;
    for (size_t i = 0; i < type->part_count; i++)
        part_count += differs(&type->parts[i], &contents->parts[i]);
    if (!part_count && !contents->grants && contents->common.values == type->common)
        return;
    while (pending->contents_count < number)
        (void)ARENA_PUSH(arena, PendingContents *, pending->contents, pending->contents_count);
    PendingContents *stored = pending->contents[number - 1] =
        hasa_arena_allocate(arena, 1, sizeof *stored + part_count * sizeof(PendingPart));
    pending->store.scratch = scratch;

    if (contents->common.values != type->common) {
        stored->common = copy_of(pending, schema->types[type->id].defaults, schema->common.size);
        hasa_store_record(&pending->store, &scene->schema.model->common.fields, schema->common.shape,
                          contents->common.values, type->common, stored->common);
    }
    if (contents->grants)
        stored->grants = copy_of(pending, contents->grants, type->conditions.count * sizeof(uint16_t));
    for (size_t i = 0; i < type->part_count; i++)
        if (differs(&type->parts[i], &contents->parts[i]))
            stored->parts[stored->part_count++] = store_part(pending, type, i, &contents->parts[i]);
    pin_entity(pending, number, type, contents);
}

static bool find_outside(Scene *scene, const char *id, uint64_t *handle, const EntityType **type)
{
    const HasaWorld *world = ((PendingScene *)scene->user)->job.world;
    HasaEntity entity = {0};
    bool is_known = hasa_scene_look_up(world, (HasaScene){0}, id, &entity);
    *handle = entity.bits;
    *type = hasa_is_null(entity) ? NULL : scene->schema.model->entity_types[hasa_type(world, entity) - 1];
    return is_known;
}

static const Value *present_global(Scene *scene, size_t position)
{
    FileJob *job = &((PendingScene *)scene->user)->job;
    const HasaField *field = &job->world->head.schema->globals.shape->own_fields[position];
    const unsigned char *globals = job->world->head.globals;
    if (hasa_is_container(field) && !hasa_is_intact(job->world, globals + field->offset))
        hasa_job_check(job, hasa_fail_assigned(job->world, globals + field->offset, job->call));
    ValueLoader loader = {.arena = &job->arena, .model = scene->schema.model};
    const Value *value = hasa_load_field(&loader, &scene->schema.model->globals.fields.items[position], field, globals);
    if (loader.too_deep)
        hasa_job_check(job, hasa_fail(job->world, HASA_LIMIT,
                                      "%s: the lists in global '%s' are nested too deep; does one hold itself?",
                                      job->call, field->name));
    return value;
}

void hasa_pending_start(PendingScene *pending, HasaWorld *world, const char *call, SceneSource source, bool is_load)
{
    *pending = (PendingScene){
        .source = source,
        .scene = {.must_be_save = is_load,
                  .on_entity = store_entity,
                  .find_outside = find_outside,
                  .present_global = present_global,
                  .user = pending},
        .store = {.job = &pending->job},
    };
    hasa_job_start(&pending->job, world, call, source.path);
}

bool hasa_pending_read(PendingScene *pending)
{
    HasaWorld *world = pending->job.world;
    const HasaStructInfo *globals = &world->head.schema->globals;
    Arena *arena = &pending->job.arena;
    Scene *scene = &pending->scene;
    scene->schema = hasa_world_model(world, arena);
    if (!hasa_scene_read(scene, arena, &pending->job.diagnostics, pending->source))
        return false;
    const Fields *fields = &scene->schema.model->globals.fields;
    pending->store.scratch = arena;
    pending->globals = copy_of(pending, scene->must_be_save ? globals->defaults : world->head.globals, globals->size);
    hasa_store_record(&pending->store, fields, globals->shape, scene->globals.values, scene->globals.start,
                      pending->globals);
    pin_record(pending, (Pin){.part = 0}, fields, globals->shape, scene->globals);
    pending->entities = ARENA_ARRAY(arena, HasaEntity, scene->entity_count + 1);
    pending->labels = ARENA_ARRAY(arena, HasaEntity, scene->label_count);
    return true;
}

/* Orders */

static int compare_ranked(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Each of `ranked` is a key and then a number. Most come in order. */
static const EntityNumber *sort_ranked(Arena *arena, uint64_t *ranked, size_t count)
{
    size_t in_order = 1;
    while (in_order < count && ranked[in_order - 1] < ranked[in_order])
        in_order++;
    if (in_order < count)
        qsort(ranked, count, sizeof *ranked, compare_ranked);
    EntityNumber *numbers = ARENA_ARRAY(arena, EntityNumber, count + 1);
    for (size_t i = 0; i < count; i++)
        numbers[i] = (EntityNumber)ranked[i];
    return numbers;
}

const EntityNumber *hasa_pending_order(PendingScene *pending, uint32_t (*key)(const SceneEntity *entity))
{
    const Scene *scene = &pending->scene;
    uint64_t *ranked = ARENA_ARRAY(&pending->job.arena, uint64_t, scene->entity_count);
    size_t count = 0;
    for (size_t i = 0; i < scene->entity_count; i++)
        if (!scene->entities[i].dropped)
            ranked[count++] = (uint64_t)key(&scene->entities[i]) << 32 | (i + 1);
    return sort_ranked(&pending->job.arena, ranked, count);
}

/* Declared children come first, in the schema's order, as a factory makes them. A save has its own order, unless the
 * schema has gained a child that must find its place. */
static const EntityNumber *order_of_siblings(PendingScene *pending)
{
    const Scene *scene = &pending->scene;
    Arena *arena = &pending->job.arena;
    bool *has_gained = ARENA_ARRAY(arena, bool, scene->entity_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < scene->entity_count; i++) {
        const SceneEntity *child = &scene->entities[i];
        has_gained[child->parent] |= !scene->is_save || (child->role && !child->label);
        count += child->parent && !child->dropped;
    }
    uint64_t *ranked = ARENA_ARRAY(arena, uint64_t, count);
    count = 0;
    for (size_t i = 0; i < scene->entity_count; i++) {
        const SceneEntity *child = &scene->entities[i];
        if (!child->parent || child->dropped)
            continue;
        const EntityType *parent = scene->entities[child->parent - 1].type;
        uint64_t place = 0;
        while (has_gained[child->parent] && place < parent->child_count &&
               parent->children[place].symbol != child->role)
            place++;
        ranked[count++] = place << 32 | (i + 1);
    }
    return sort_ranked(arena, ranked, count);
}

/* Filling rows */

static void resolve_labels(PendingScene *pending, const HasaWorld *world,
                           bool (*keeps)(const PendingScene *pending, const HasaWorld *world, HasaEntity handle))
{
    for (size_t i = 0; i < pending->scene.label_count; i++) {
        const Label *label = &pending->scene.labels[i];
        const HasaEntity handle = {label->handle};
        if (label->entity)
            pending->labels[i] = pending->entities[label->entity];
        else if (label->is_outside || (keeps && keeps(pending, world, handle)))
            pending->labels[i] = handle;
    }
    hasa_store_handles(&pending->store, pending->labels);
}

/* `bytes` are a record that borrows its containers. It loses the items of maps whose keys are entities that are gone.
 */
static void *without_null_keys(const HasaShape *shape, void *bytes)
{
    for (HasaFieldIter it = hasa_fields(bytes && hasa_has_containers(shape) ? shape : NULL, bytes, HASA_HOLDS_ENTITY);
         hasa_field_next(&it);) {
        const HasaField *key = it.field->map ? &it.field->shape->own_fields[HASA_MAP_KEY] : NULL;
        if (!key || key->shape->kind != HASA_KIND_ENTITY)
            continue;
        HasaList kept = {it.values.address, 0};
        for (size_t i = 0; i < it.values.count; i++)
            if (hasa_load_integer(key->shape, (unsigned char *)hasa_item(it.values, i) + key->offset))
                memmove(hasa_item(it.values, kept.count++), hasa_item(it.values, i), it.values.shape->size);
        memcpy(it.address, &kept, sizeof kept);
    }
    return bytes;
}

static HasaResult put_record(HasaWorld *world, const HasaShape *shape, void *record, void *bytes, const char *call)
{
    if (hasa_has_containers(shape))
        hasa_release_record(world, shape, record);
    memcpy(record, without_null_keys(shape, bytes), shape->size);
    return hasa_own(world, shape, record, call);
}

static HasaResult put_contents(HasaWorld *world, HasaRow row, const PendingContents *contents, const char *call)
{
    const HasaStructInfo *common = &world->head.schema->common;
    size_t condition_count = row.chunk->table->info->condition_count;
    HasaResult result = HASA_OK;
    if (contents->grants)
        memcpy(hasa_grants(row), contents->grants, condition_count * sizeof(uint16_t));
    if (contents->common && common->shape->own_field_count)
        result = put_record(world, common->shape, hasa_row_common(row, common->size), contents->common, call);
    for (size_t i = 0; i < contents->part_count && result == HASA_OK; i++) {
        const PendingPart *part = &contents->parts[i];
        hasa_put_disabled(row, part->position, !part->enabled);
        result = hasa_put_component(world, row, part->position, part->component,
                                    without_null_keys(hasa_component_info(world, part->component)->shape, part->bytes),
                                    call);
    }
    return result;
}

static void attach_children(PendingScene *pending, HasaWorld *world)
{
    const EntityNumber *order = order_of_siblings(pending);
    if (*order && !hasa_family_reserve(world))
        hasa_arena_fail(&pending->job.arena);
    for (; *order; order++) {
        const SceneEntity *child = &pending->scene.entities[*order - 1];
        hasa_attach(world, hasa_index(pending->entities[*order]), hasa_index(pending->entities[child->parent]),
                    child->role ? child->role->id : 0);
    }
}

static HasaResult relate(const PendingScene *pending, HasaWorld *world)
{
    for (size_t i = 0; i < pending->scene.relation_count; i++) {
        const SceneRelation *given = &pending->scene.relations[i];
        const char *problem = "";
        HasaResult result = hasa_rebuild_relation(world, pending->entities[given->source], given->relation->id,
                                                  pending->labels[given->target - 1], &problem);
        if (result != HASA_OK)
            return hasa_fail(world, result, "%s: relation '%s' in '%s': %s", pending->job.call,
                             given->relation->header.name, pending->job.path, problem);
    }
    return HASA_OK;
}

HasaResult hasa_pending_fill(PendingScene *pending, HasaWorld *world,
                             bool (*keeps)(const PendingScene *pending, const HasaWorld *world, HasaEntity handle))
{
    const Scene *scene = &pending->scene;
    const char *call = pending->job.call;
    resolve_labels(pending, world, keeps);
    pending->index_count = pending->has_new_parts ? world->head.entry_count : 0;
    pending->numbers = ARENA_ARRAY(&pending->job.arena, EntityNumber, pending->index_count);
    HasaResult result = HASA_OK;
    for (EntityNumber number = 1; number <= scene->entity_count && result == HASA_OK; number++) {
        HasaRow row = hasa_find_living(world, pending->entities[number]);
        if (!row.chunk)
            continue;
        if (pending->has_new_parts)
            pending->numbers[hasa_owner(row)] = number;
        hasa_put_state(world, row, scene->entities[number - 1].state);
        hasa_row_put(row, HASA_WORD_ASLEEP, scene->entities[number - 1].asleep);
        if (number <= pending->contents_count && pending->contents[number - 1])
            result = put_contents(world, row, pending->contents[number - 1], call);
    }
    if (result == HASA_OK && scene->must_be_save && world->head.schema->globals.shape->own_field_count)
        result = put_record(world, world->head.schema->globals.shape, world->head.globals, pending->globals, call);
    if (result != HASA_OK)
        return result;
    if (pending->pin_count && !hasa_reserve_pins(world, pending->pin_count))
        hasa_arena_fail(&pending->job.arena);
    attach_children(pending, world);
    return relate(pending, world);
}

void hasa_pending_pin(const PendingScene *pending, HasaWorld *world)
{
    for (size_t i = 0; i < pending->pin_count; i++) {
        Pin pin = pending->pins[i];
        pin.entity = pending->entities[pin.entity.bits];
        if (!hasa_is_null(pin.entity) || hasa_is_null(pending->pins[i].entity))
            hasa_add_pin(world, pin);
    }
}

bool hasa_pending_is_new(void *pending, uint32_t index, size_t part)
{
    const PendingScene *self = pending;
    EntityNumber number = index < self->index_count ? self->numbers[index] : 0;
    const PendingContents *contents = number && number <= self->contents_count ? self->contents[number - 1] : NULL;
    for (size_t i = 0; contents && i < contents->part_count; i++)
        if (contents->parts[i].position == part)
            return contents->parts[i].is_new;
    return false;
}

/* Ids */

HasaResult hasa_reserve_ids(PendingScene *pending, HasaWorld *world, const char *name, SceneIds ids)
{
    size_t text_size = name ? strlen(name) + 1 : 0;
    for (size_t i = 0; i < ids.count; i++)
        text_size += strlen(ids.items[i].name) + 1;
    HasaResult result = text_size ? hasa_scenes_reserve(world, name != NULL, ids.count, text_size) : HASA_OK;
    if (result == HASA_NO_MEMORY)
        hasa_arena_fail(&pending->job.arena);
    if (result != HASA_OK)
        return hasa_fail(world, result, "%s: the world has no room for the scene and ids of '%s'", pending->job.call,
                         pending->job.path);
    return HASA_OK;
}

void hasa_set_ids(const PendingScene *pending, HasaWorld *world, HasaScene scene, SceneIds ids)
{
    for (size_t i = 0; i < ids.count; i++) {
        HasaEntity entity = ids.items[i].label ? pending->labels[ids.items[i].label - 1] : (HasaEntity){0};
        hasa_scene_set_id(world, scene, ids.items[i].name, hasa_alive(world, entity) ? entity : (HasaEntity){0});
    }
}
