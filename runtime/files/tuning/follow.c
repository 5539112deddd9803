/* Moves living values from old defaults to new ones, a leaf at a time. */
#include "files/tuning/tuning.h"

#include "relations/family.h"
#include "values/containers.h"

struct ValueChange {
    void *address;
    const void *bytes;
    size_t size;
    SpareContainer *spare; /* in place of the bytes, for a container */
};

/* Defaults */

/* How an entity's parent declares it, or NULL. An outer declaration may say more than the parent's type does. */
static const HasaChildInfo *declaration_of(const HasaWorld *world, const HasaSchema *schema, uint32_t index,
                                           size_t depth)
{
    HasaChild name = hasa_child_name(world, index);
    if (!name || depth == MAX_DEPTH)
        return NULL;
    uint32_t parent = hasa_parent_index(world, index);
    const HasaChildInfo *outer = declaration_of(world, schema, parent, depth + 1);
    const HasaTypeInfo *parent_type = &schema->types[hasa_row_of_index(world, parent).chunk->table->type];
    for (size_t i = 0; i < parent_type->child_count; i++) {
        const HasaChildInfo *child =
            outer && outer->children && outer->children[i].type ? &outer->children[i] : &parent_type->children[i];
        if (child->name == name)
            return child->type == hasa_row_of_index(world, index).chunk->table->type ? child : NULL;
    }
    return NULL;
}

const void *hasa_defaults_of(const HasaWorld *world, const HasaSchema *schema, Pin record)
{
    if (hasa_is_null(record.entity))
        return schema->globals.defaults;
    const HasaTable *table = hasa_row_of_index(world, hasa_index(record.entity)).chunk->table;
    const HasaTypeInfo *type = &schema->types[table->type];
    const HasaChildInfo *declared = declaration_of(world, schema, hasa_index(record.entity), 0);
    if (!record.part)
        return declared && declared->common ? declared->common : type->defaults;
    size_t part = hasa_part_position(table, record.part);
    if (declared && declared->parts && declared->parts[part].component == record.component)
        return declared->parts[part].values;
    if (type->parts[part].component == record.component)
        return (const unsigned char *)type->defaults + type->parts[part].def_offset;
    return schema->components[record.component].defaults;
}

/* The present tables, with the tunings since an epoch undone. */
static const HasaSchema *schema_of_epoch(Following *following, uint32_t epoch)
{
    const HasaSchema *present = following->job->world->head.schema;
    Arena *arena = &following->job->arena;
    if (epoch >= hasa_epoch(following->job->world))
        return present;
    if (following->epochs[epoch])
        return following->epochs[epoch];
    HasaSchema *schema = memcpy(ARENA_NEW(arena, HasaSchema), present, sizeof *schema);
    HasaTypeInfo *types = ARENA_ARRAY(arena, HasaTypeInfo, schema->type_count);
    HasaComponentInfo *components = ARENA_ARRAY(arena, HasaComponentInfo, schema->component_count);
    schema->types = memcpy(types, present->types, schema->type_count * sizeof *types);
    schema->components = memcpy(components, present->components, schema->component_count * sizeof *components);
    for (size_t i = following->files->history_count; i-- > 0 && following->files->history[i].epoch >= epoch;) {
        const OldDefaults *old = &following->files->history[i];
        if (old->type) {
            types[old->type].defaults = old->values;
            types[old->type].children = old->children;
        } else {
            *(old->component ? &components[old->component].defaults : &schema->globals.defaults) = old->values;
        }
    }
    return following->epochs[epoch] = schema;
}

/* Leaves */

/* One record, and its defaults. */
typedef struct Comparison {
    const HasaWorld *world;
    Following *following;
    Pin record;
    Pins pins;
    unsigned char *values;
    const unsigned char *old, *next;
    bool needs_pin;
} Comparison;

/* Whether a string or list in a leaf that equals a default lies in the program's memory. */
static bool points_to_program(const HasaWorld *world, const HasaField *field, const void *record)
{
    HasaValues values = hasa_reflect_values(field, record);
    if (field->list)
        return values.count && !hasa_is_shared(world, values.address);
    for (size_t i = 0; values.shape->holds & HASA_HOLDS_SHARED && i < values.count; i++) {
        const void *item = hasa_item(values, i);
        if (values.shape->kind == HASA_KIND_STRING && *hasa_load_string(item) &&
            !hasa_is_shared(world, hasa_load_string(item)))
            return true;
        for (HasaFieldIter it = hasa_fields(values.shape, item, HASA_STATE_ONLY | HASA_HOLDS_SHARED);
             hasa_field_next(&it);)
            if (points_to_program(world, it.field, item))
                return true;
    }
    return false;
}

static bool holds_default(const Comparison *comparison, const HasaField *leaf)
{
    if (hasa_is_container(leaf) && !hasa_is_intact(comparison->world, comparison->values + leaf->offset))
        return false;
    return hasa_field_equal(leaf, comparison->values, comparison->old);
}

static void pin_leaf(const Comparison *comparison, const HasaField *leaf)
{
    Following *following = comparison->following;
    Pin pin = comparison->record, *last = following->pin_count ? &following->pins[following->pin_count - 1] : NULL;
    pin.offset = leaf->offset;
    pin.size = (uint32_t)hasa_field_size(leaf);
    if (last && hasa_same(last->entity, pin.entity) && last->part == pin.part &&
        last->offset + last->size == pin.offset)
        last->size += pin.size;
    else
        *ARENA_PUSH(&following->job->arena, Pin, following->pins, following->pin_count) = pin;
}

static void follow_leaf(void *user, const HasaField *leaf)
{
    const Comparison *comparison = user;
    Following *following = comparison->following;
    FileJob *job = following->job;
    size_t size = hasa_field_size(leaf);
    if (hasa_is_pinned(comparison->pins, leaf->offset, size))
        return;
    if (!holds_default(comparison, leaf) || points_to_program(job->world, leaf, comparison->values)) {
        pin_leaf(comparison, leaf);
        return;
    }
    if (comparison->old == comparison->next || hasa_field_equal(leaf, comparison->old, comparison->next))
        return;
    SpareContainer *spare = hasa_is_container(leaf) ? ARENA_NEW(&job->arena, SpareContainer) : NULL;
    *ARENA_PUSH(&job->arena, ValueChange, following->changes, following->change_count) =
        (ValueChange){comparison->values + leaf->offset, comparison->next + leaf->offset, size, spare};
    if (spare)
        hasa_job_check(job, hasa_fill_spare(job->world, spare, leaf, comparison->next, job->call));
}

static void follow_record(Following *following, Pin record, const HasaShape *shape, void *values)
{
    const HasaWorld *world = following->job->world;
    if (!hasa_reflect_field(shape, 0))
        return;
    Comparison comparison = {
        .world = world,
        .following = following,
        .record = record,
        .pins = hasa_pins_of(world, record),
        .values = values,
        .old = hasa_defaults_of(world, schema_of_epoch(following, hasa_epoch_of(world, record.entity)), record),
        .next = hasa_defaults_of(world, following->next, record),
    };
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_STATE_ONLY); hasa_field_next(&it);)
        hasa_visit_leaves(it.field, follow_leaf, &comparison);
}

void hasa_plan_following(Following *following)
{
    HasaWorld *world = following->job->world;
    const HasaSchema *schema = world->head.schema;
    following->epochs = ARENA_ARRAY(&following->job->arena, const HasaSchema *, hasa_epoch(world));
    hasa_sort_pins(world);
    follow_record(following, (Pin){.part = 0}, schema->globals.shape, world->head.globals);
    for (HasaRow row = {NULL, 0}; hasa_next_row(world, &row);) {
        Pin record = {.entity = hasa_row_entity(world, row)};
        follow_record(following, record, schema->common.shape, hasa_row_common(row, schema->common.size));
        for (size_t part = 0; part < row.chunk->table->part_count; part++) {
            record.part = row.chunk->table->info->parts[part].name;
            record.component = hasa_component_of(row, part);
            follow_record(following, record, schema->components[record.component].shape, hasa_cell(row, part));
        }
    }
    if (!hasa_reserve_pins(world, following->pin_count))
        hasa_arena_fail(&following->job->arena);
}

void hasa_end_following(Following *following, bool applies)
{
    for (size_t i = 0; i < following->change_count; i++) {
        const ValueChange *change = &following->changes[i];
        if (applies && change->spare)
            hasa_swap_spare(following->job->world, change->spare, change->address);
        else if (applies)
            memcpy(change->address, change->bytes, change->size);
        if (change->spare)
            hasa_release_spare(following->job->world, change->spare);
    }
    for (size_t i = 0; applies && i < following->pin_count; i++)
        hasa_add_pin(following->job->world, following->pins[i]);
}

/* Saves */

static void check_leaf(void *user, const HasaField *leaf)
{
    Comparison *comparison = user;
    comparison->needs_pin =
        comparison->needs_pin ||
        (hasa_is_pinned(comparison->pins, leaf->offset, hasa_field_size(leaf)) && holds_default(comparison, leaf));
}

bool hasa_needs_pin(const HasaWorld *world, Pin record, const HasaField *field, const void *values)
{
    Comparison comparison = {.world = world, .pins = hasa_pins_of(world, record), .values = (void *)values};
    if (!hasa_is_pinned(comparison.pins, field->offset, hasa_field_size(field)))
        return false;
    comparison.old = hasa_defaults_of(world, world->head.schema, record);
    hasa_visit_leaves(field, check_leaf, &comparison);
    return comparison.needs_pin;
}
