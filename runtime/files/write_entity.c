/* Writes entities. Every value is written, so that a later change of its default does not reach it. */
#include "files/writer.h"

#include "files/tuning/pins.h"
#include "relations/family.h"
#include "relations/relations.h"
#include "values/fields.h"

/* One entity while it is written. In a scene, declared children lie inside their parents. */
typedef struct Item {
    Writer *writer;
    const HasaWorld *world;
    HasaRow row;
    uint32_t index;
    size_t level; /* how many parents it lies inside */
} Item;

enum { INDENT = 4, DEPTH_OF_LEVEL = 2 };

static inline void put_key(const Item *item, size_t indent, const char *key)
{
    static const char spaces[] = "\n        ";
    put_bytes(item->writer, spaces, 1 + INDENT + indent);
    for (size_t i = 0; i < item->level; i++)
        put_bytes(item->writer, spaces + 1, INDENT);
    put(item->writer, key);
}

static inline void put_rank(const Item *item, const char *key, uint32_t rank)
{
    put_key(item, 0, key);
    hasa_put_number(item->writer, rank);
}

/* Starts an entry of a map or list that is opened by its first one, and must be closed if there was any. */
static void put_entry(const Item *item, const char *opening, size_t *count, const char *name)
{
    if ((*count)++)
        put(item->writer, ", ");
    else
        put_key(item, 0, opening);
    put(item->writer, name);
}

/* The one state of a type that has none of its own is left out, so that the type can gain some. */
static void put_switches(const Item *item)
{
    Writer *writer = item->writer;
    const HasaTypeInfo *type = writer->type;
    const char *state =
        hasa_state_name(item->world, type->states[hasa_state_position(item->world->head.entries[item->index])]);
    if (type->state_count > 1 || strcmp(state, "default") != 0) {
        put_key(item, 0, "state: ");
        put(writer, state);
    }
    size_t count = 0;
    for (size_t i = 0; i < type->condition_count; i++) {
        if (!hasa_grants(item->row)[i])
            continue;
        put_entry(item, "conditions: {", &count, hasa_condition_name(item->world, type->conditions[i]));
        put(writer, ": ");
        hasa_put_number(writer, hasa_grants(item->row)[i]);
    }
    if (count)
        put(writer, "}");
    if (hasa_row_has(item->row, HASA_WORD_ASLEEP))
        put_key(item, 0, "asleep: true");
}

static void put_relations(const Item *item)
{
    Writer *writer = item->writer;
    const HasaSchema *schema = item->world->head.schema;
    HasaEntity entity = hasa_entity_at(item->world, item->index);
    size_t count = 0;
    for (HasaRelation id = 1; id < schema->relation_count; id++) {
        HasaEntity target = hasa_target(item->world, entity, id);
        if (hasa_is_null(target))
            continue;
        put_entry(item, "relations: {", &count, schema->relations[id].name);
        put(writer, ": ");
        hasa_put_reference(writer, target);
    }
    if (count)
        put(writer, "}");
    count = 0;
    for (HasaRelation id = 1; writer->related && id < schema->relation_count; id++) {
        if (!writer->related[id] || !writer->related[id][item->index])
            continue;
        put_entry(item, "related: {", &count, schema->relations[id].name);
        put(writer, ": ");
        hasa_put_number(writer, writer->related[id][item->index]);
    }
    if (count)
        put(writer, "}");
}

/* A spawned copy starts as its parent declares it, or as its type does. */
static void note_starts(const Item *item, size_t part, HasaTrait component)
{
    Writer *writer = item->writer;
    const HasaSchema *schema = item->world->head.schema;
    if (!writer->as_scene)
        return;
    const HasaPartInfo *info = component ? &writer->type->parts[part] : NULL;
    const HasaShape *shape = info ? schema->components[component].shape : schema->common.shape;
    const Pin record = {
        .entity = hasa_entity_at(item->world, item->index), .part = info ? info->name : 0, .component = component};
    writer->starts[0] = (HasaValues){shape, (void *)hasa_defaults_of(item->world, schema, record), 1};
    writer->starts[1] = (HasaValues){NULL, NULL, 0};
    if (!info || (info->def_offset && hasa_has_trait(schema, component, info->component)))
        writer->starts[1] = (HasaValues){info ? schema->components[info->component].shape : shape,
                                         (unsigned char *)writer->type->defaults + (info ? info->def_offset : 0), 1};
}

static void put_part(const Item *item, size_t part)
{
    Writer *writer = item->writer;
    HasaTrait component = hasa_component_of(item->row, part);
    const HasaComponentInfo *info = hasa_component_info(item->world, component);
    put_key(item, 2, hasa_part_name(item->world, writer->type->parts[part].name));
    put(writer, ": {type: ");
    if (component && strcmp(info->name, "none") == 0)
        hasa_put_string(writer, info->name);
    else
        put(writer, component ? info->name : "none");
    if (hasa_is_disabled(item->row, part))
        put(writer, ", enabled: false");
    else if (writer->as_scene && (writer->type->parts[part].disabled || item->level))
        put(writer, ", enabled: true");
    if (component && saved_fields(writer, info->shape)->count) {
        put(writer, ", set: ");
        note_starts(item, part, component);
        hasa_put_record(writer, info->shape, hasa_cell(item->row, part), PART_DEPTH + DEPTH_OF_LEVEL * item->level);
    }
    put(writer, "}");
}

static void put_values(const Item *item)
{
    const HasaStructInfo *common = &item->world->head.schema->common;
    if (saved_fields(item->writer, common->shape)->count) {
        put_key(item, 0, "common: ");
        note_starts(item, 0, 0);
        hasa_put_record(item->writer, common->shape, hasa_row_common(item->row, common->size),
                        COMMON_DEPTH + DEPTH_OF_LEVEL * item->level);
    }
    if (item->writer->type->part_count)
        put_key(item, 0, "parts:");
    for (size_t part = 0; part < item->writer->type->part_count; part++)
        put_part(item, part);
}

/* Saves */

static void put_pins(const Item *item, Pin record, const HasaShape *shape, const void *values, size_t *count)
{
    if (!hasa_pins_of(item->world, record).count)
        return;
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_STATE_ONLY); hasa_field_next(&it);) {
        if (!hasa_needs_pin(item->world, record, it.field, values))
            continue;
        put_entry(item, "pinned: [", count, record.part ? hasa_part_name(item->world, record.part) : "common");
        put(item->writer, ".");
        put(item->writer, it.field->name);
    }
}

static void put_pinned(const Item *item)
{
    const HasaStructInfo *common = &item->world->head.schema->common;
    Pin record = {.entity = hasa_entity_at(item->world, item->index)};
    size_t count = 0;
    put_pins(item, record, common->shape, hasa_row_common(item->row, common->size), &count);
    for (size_t part = 0; part < item->writer->type->part_count; part++) {
        record.part = item->writer->type->parts[part].name;
        record.component = hasa_component_of(item->row, part);
        put_pins(item, record, hasa_component_info(item->world, record.component)->shape, hasa_cell(item->row, part),
                 &count);
    }
    if (count)
        put(item->writer, "]");
}

void hasa_put_pinned_globals(Writer *writer)
{
    const HasaWorld *world = writer->job.world;
    size_t count = 0;
    for (HasaFieldIter it = hasa_fields(world->head.schema->globals.shape, NULL, HASA_STATE_ONLY);
         hasa_field_next(&it);) {
        if (!hasa_needs_pin(world, (Pin){.part = 0}, it.field, world->head.globals))
            continue;
        put(writer, count++ ? ", " : "\npinned: [");
        put(writer, it.field->name);
    }
    put(writer, count ? "]" : "");
}

static void put_places(const Item *item)
{
    const Writer *writer = item->writer;
    put_rank(item, "row: ", hasa_row_number(item->row));
    if (writer->born)
        put_rank(item, "born: ", writer->born[item->index]);
    if (!writer->joined || !writer->joined[item->index])
        return;
    put_rank(item, "scene: ", hasa_scene_of(item->world, hasa_entity_at(item->world, item->index)).number);
    put_rank(item, "joined: ", writer->joined[item->index] - 1);
}

/* A declared child that is gone is listed too, which tells it from one that the schema gains later. */
static void put_child_ids(const Item *item)
{
    const HasaTypeInfo *type = item->writer->type;
    size_t count = 0;
    for (size_t i = 0; i < type->child_count; i++) {
        uint32_t child = hasa_named_child(item->world, item->index, type->children[i].name);
        put_entry(item, "children: {", &count, item->world->head.schema->children.items[type->children[i].name]);
        put(item->writer, ": ");
        hasa_put_handle(item->writer, child ? hasa_entity_at(item->world, child) : (HasaEntity){0});
    }
    if (count)
        put(item->writer, "}");
}

/* Scenes */

/* Whether its parent declares it, and as the type that it has now. */
static bool is_as_declared(const Writer *writer, uint32_t index)
{
    const HasaWorld *world = writer->job.world;
    if (index == writer->root || !hasa_child_name(world, index))
        return false;
    const HasaTypeInfo *parent = hasa_row_of_index(world, hasa_parent_index(world, index)).chunk->table->info;
    for (size_t i = 0; i < parent->child_count; i++)
        if (parent->children[i].name == hasa_child_name(world, index))
            return parent->children[i].type == hasa_row_of_index(world, index).chunk->table->type;
    return false;
}

static void put_entity(Writer *writer, uint32_t index, size_t level);

static void put_declared_children(const Item *item)
{
    const HasaTypeInfo *type = item->writer->type;
    if (type->child_count)
        put_key(item, 0, "children:");
    for (size_t i = 0; i < type->child_count; i++) {
        uint32_t child = hasa_named_child(item->world, item->index, type->children[i].name);
        put_key(item, 2, item->world->head.schema->children.items[type->children[i].name]);
        put(item->writer, ":");
        if (child && is_as_declared(item->writer, child))
            put_entity(item->writer, child, item->level + 1);
        else
            put(item->writer, " none");
    }
}

static void put_entity(Writer *writer, uint32_t index, size_t level)
{
    const HasaWorld *world = writer->job.world;
    const Item item = {writer, world, hasa_row_of_index(world, index), index, level};
    bool is_save = !writer->as_scene;
    writer->type = item.row.chunk->table->info;
    if (level == 0) {
        put(writer, "\n  - type: ");
        put(writer, writer->type->name);
    }
    put_key(&item, 0, "id: ");
    hasa_put_handle(writer, hasa_entity_at(world, index));
    if (is_save)
        put_places(&item);
    put_switches(&item);
    if (level == 0 && index != writer->root && hasa_parent_index(world, index)) {
        put_key(&item, 0, "parent: ");
        hasa_put_handle(writer, hasa_entity_at(world, hasa_parent_index(world, index)));
    }
    if (is_save)
        put_child_ids(&item);
    put_relations(&item);
    put_values(&item);
    (is_save ? put_pinned : put_declared_children)(&item);
}

void hasa_put_entities(Writer *writer)
{
    put(writer, writer->entity_count ? "\nentities:" : "\nentities: []");
    for (size_t i = 0; i < writer->entity_count && writer->result == HASA_OK; i++)
        if (!writer->as_scene || !is_as_declared(writer, writer->entities[i]))
            put_entity(writer, writer->entities[i], 0);
}
