#include "schema/follow_changes.h"

#include "schema/lookup.h"
#include "schema/value.h"

/* A declaration's value, and what lay below it before and after the change. In a map, NULL is a key that is not there.
 */
typedef struct Versions {
    const Value *own, *before, *after;
} Versions;

static const Value *follow_record(Arena *arena, const Fields *fields, Versions record);
static const Value *follow_map(Arena *arena, const Field *field, Versions map);

static const Value *follow_value(Arena *arena, const Field *field, Versions value)
{
    if (value.before == value.after)
        return value.own;
    if (value.own && value.before ? hasa_values_equal(field, value.own, value.before) : value.own == value.before)
        return value.after;
    if (!value.own || !value.before || !value.after)
        return value.own;
    if (hasa_is_record(field))
        return follow_record(arena, &field->type->fields, value);
    return field->key ? follow_map(arena, field, value) : value.own;
}

static const Value *follow_map(Arena *arena, const Field *field, Versions map)
{
    MapCursor cursors[] = {{map.own, 0}, {map.before, 0}, {map.after, 0}};
    const Value **items = ARENA_ARRAY(arena, const Value *, map.own->count + map.after->count);
    size_t count = 0;
    for (const Value *key; (key = hasa_lowest_key(field->key, cursors, COUNT_OF(cursors))) != NULL;) {
        Versions versions = {hasa_take_value(field->key, &cursors[0], key),
                             hasa_take_value(field->key, &cursors[1], key),
                             hasa_take_value(field->key, &cursors[2], key)};
        const Value *value = follow_value(arena, &(Field){.type = field->type}, versions);
        if (value)
            items[count++] = hasa_map_item(arena, key, value);
    }
    return hasa_compound_value(arena, field, items, count, map.own->at);
}

/* `own` may be of a component that extends that of the other two. */
static const Value *follow_record(Arena *arena, const Fields *fields, Versions record)
{
    if (record.own == record.before || record.before == record.after)
        return record.own == record.before ? record.after : record.own;
    const Value **items = ARENA_ARRAY(arena, const Value *, record.own->count);
    for (size_t i = 0; i < record.own->count; i++) {
        items[i] = record.own->items[i];
        if (i < record.before->count)
            items[i] = follow_value(arena, hasa_field_at(fields, i),
                                    (Versions){items[i], record.before->items[i], record.after->items[i]});
    }
    return hasa_compound_value(arena, NULL, items, record.own->count, record.own->at);
}

static Part follow_part(Arena *arena, Part part, const Part *before, const Part *after)
{
    if (part.enabled == before->enabled)
        part.enabled = after->enabled;
    if (part.component == before->component)
        part.props = after->props;
    if (part.component && before->component && hasa_component_is(part.component, before->component))
        part.values =
            follow_record(arena, &part.component->fields, (Versions){part.values, before->values, after->values});
    return part;
}

/* `before` and `after` are what the declaration goes on top of. */
static Child follow_child(Arena *arena, const Model *model, Child child, const Child *before, const Child *after)
{
    if (!child.type)
        return child;
    const EntityType *type = child.type = after->type;
    child.common = follow_record(arena, &model->common.fields, (Versions){child.common, before->common, after->common});
    if (child.state == before->state)
        child.state = after->state;

    Part *parts = child.parts == before->parts ? NULL : ARENA_ARRAY(arena, Part, type->part_count);
    for (size_t i = 0; parts && i < type->part_count; i++)
        parts[i] = follow_part(arena, child.parts[i], &before->parts[i], &after->parts[i]);
    child.parts = parts ? parts : after->parts;

    Child *children = child.children == before->children ? NULL : ARENA_ARRAY(arena, Child, type->child_count);
    for (size_t i = 0; children && i < type->child_count; i++)
        children[i] = follow_child(arena, model, child.children[i], &before->children[i], &after->children[i]);
    child.children = children ? children : after->children;
    return child;
}

static Child plain_child(const EntityType *type)
{
    return (Child){.type = type,
                   .common = type->common,
                   .state = type->initial_state,
                   .parts = type->parts,
                   .children = type->children};
}

Child hasa_follow_type(Arena *arena, const Model *model, const Child *child, const EntityType *type)
{
    const Child before = plain_child(child->type), after = plain_child(type);
    return follow_child(arena, model, *child, &before, &after);
}
