/* Moves living values from old defaults to new ones, a leaf at a time. A whole list is one leaf. */
#include "files/tuning/tuning.h"

#include "reflect/values.h"
#include "relations/family.h"

/* Each pair is a default and what it becomes. A leaf follows the first pair whose default it holds. */
typedef struct Changes {
    const unsigned char *old[2], *next[2];
    size_t count;
} Changes;

/* The walk goes no deeper than a default does, so it ends even if the other side's lists hold themselves. */
static bool is_same_field(const HasaField *field, const void *left, const void *right)
{
    HasaValues a = hasa_reflect_values(field, left), b = hasa_reflect_values(field, right);
    for (size_t i = 0; a.count == b.count && a.address != b.address && i < a.count; i++)
        if (!hasa_same_value(field->shape, (const unsigned char *)a.address + i * field->shape->size,
                             (const unsigned char *)b.address + i * field->shape->size))
            return false;
    return a.count == b.count;
}

bool hasa_same_value(const HasaShape *shape, const void *left, const void *right)
{
    if (shape->kind == HASA_KIND_STRING)
        return strcmp(hasa_load_string(left), hasa_load_string(right)) == 0;
    if (shape->kind != HASA_KIND_STRUCT)
        return shape->kind == HASA_KIND_OPAQUE || memcmp(left, right, shape->size) == 0;
    for (; shape; shape = shape->parent)
        for (size_t i = 0; i < shape->own_field_count; i++)
            if (!is_same_field(&shape->own_fields[i], left, right))
                return false;
    return true;
}

static void follow_list(const HasaField *field, unsigned char *value, const Changes *changes, size_t at)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (!is_same_field(field, value + at, changes->old[i] + at))
            continue;
        if (!is_same_field(field, value + at, changes->next[i] + at))
            memcpy(value + at + field->offset, changes->next[i] + at + field->offset, sizeof(HasaList));
        return;
    }
}

static void follow_leaf(const HasaShape *shape, unsigned char *value, const Changes *changes, size_t at)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (!hasa_same_value(shape, value + at, changes->old[i] + at))
            continue;
        if (!hasa_same_value(shape, value + at, changes->next[i] + at))
            memcpy(value + at, changes->next[i] + at, shape->size);
        return;
    }
}

/* `shape` is that of what lies `at` bytes into the value and into each default. */
static void follow(const HasaShape *shape, unsigned char *value, const Changes *changes, size_t at)
{
    if (shape->kind != HASA_KIND_STRUCT) {
        follow_leaf(shape, value, changes, at);
        return;
    }
    for (; shape; shape = shape->parent) {
        for (size_t i = 0; i < shape->own_field_count; i++) {
            const HasaField *field = &shape->own_fields[i];
            if (field->list)
                follow_list(field, value, changes, at);
            for (size_t item = 0; !field->list && item < hasa_field_size(field); item += field->shape->size)
                follow(field->shape, value, changes, at + field->offset + item);
        }
    }
}

static void add_change(Changes *changes, const void *old, const void *next, size_t offset)
{
    changes->old[changes->count] = (const unsigned char *)old + offset;
    changes->next[changes->count++] = (const unsigned char *)next + offset;
}

static bool changes_anything(const HasaShape *shape, const Changes *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        if (!hasa_same_value(shape, changes->old[i], changes->next[i]))
            return true;
    return false;
}

/* A declared child starts from what its parent's type gives it. */
static void follow_common(const HasaWorld *world, const HasaSchema *next, HasaRow row)
{
    const HasaSchema *old = world->head.schema;
    HasaType type = row.chunk->table->type;
    uint32_t index = hasa_index(*hasa_tag(row)), parent = hasa_parent_index(world, index);
    HasaType parent_type = parent ? hasa_row_of_index(world, parent).chunk->table->type : 0;
    Changes changes = {.count = 0};
    for (size_t i = 0; i < old->types[parent_type].child_count && !changes.count; i++)
        if (old->types[parent_type].children[i].name == hasa_kin(world, index)->name)
            add_change(&changes, old->types[parent_type].children[i].common,
                       next->types[parent_type].children[i].common, 0);
    if (!changes.count)
        add_change(&changes, old->types[type].defaults, next->types[type].defaults, 0);
    follow(old->common.shape, hasa_row_common(row, old->common.size), &changes, 0);
}

/* A slot's starting component has the type's values, or its own if it has been plugged in again. */
static Changes changes_to_part(const HasaSchema *old, const HasaSchema *next, HasaType type, size_t part,
                               HasaTrait component)
{
    const HasaPartInfo *info = &old->types[type].parts[part];
    Changes changes = {.count = 0};
    if (component == info->component && info->def_offset)
        add_change(&changes, old->types[type].defaults, next->types[type].defaults, info->def_offset);
    if (info->slot && old->components[component].defaults)
        add_change(&changes, old->components[component].defaults, next->components[component].defaults, 0);
    if (!changes_anything(old->components[component].shape, &changes))
        changes.count = 0;
    return changes;
}

static void follow_part(const HasaSchema *old, const HasaSchema *next, HasaChunk *chunk, size_t part)
{
    const HasaMember *member = &chunk->members[part];
    HasaTrait known = 0;
    Changes changes = {.count = 0};
    for (HasaRow row = {chunk, 0}; row.number < chunk->capacity; row.number++) {
        HasaTrait component = *hasa_tag(row) & HASA_TAG_LIVE ? hasa_component_of(row, member) : 0;
        if (component && component != known)
            changes = changes_to_part(old, next, chunk->table->type, part, known = component);
        if (component && changes.count)
            follow(old->components[component].shape, hasa_cell(row, member->column), &changes, 0);
    }
}

void hasa_follow_defaults(HasaWorld *world, const HasaSchema *next)
{
    const HasaSchema *old = world->head.schema;
    Changes globals = {.count = 0};
    add_change(&globals, old->globals.defaults, next->globals.defaults, 0);
    follow(old->globals.shape, world->head.globals, &globals, 0);
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->chunks[i];
        for (HasaRow row = {chunk, 0}; row.number < chunk->capacity; row.number++)
            if (*hasa_tag(row) & HASA_TAG_LIVE)
                follow_common(world, next, row);
        for (size_t part = 0; part < chunk->table->part_count; part++)
            follow_part(old, next, chunk, part);
    }
}
