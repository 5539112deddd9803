#include "core/spawn.h"

#include "core/activation.h"
#include "core/chunks.h"
#include "core/destroy.h"
#include "core/fast_path.h"
#include "relations/family.h"

#include "core/settle.h"

uint32_t hasa_def_state(HasaWorld *world, HasaType type, const void *def, const char *call)
{
    const HasaTypeInfo *info = &world->head.schema->types[type];
    HasaState state = hasa_state_in_def(info, def);
    if (HASA_UNLIKELY(state == 0))
        state = hasa_state_in_def(info, info->defaults);
    uint32_t position = hasa_position(info->states, info->state_count, state);
    if (HASA_UNLIKELY(position == HASA_NOT_FOUND))
        hasa_fail_unknown(world, call, info, "state", world->head.schema->states, state);
    return position;
}

HasaResult hasa_check_population(HasaWorld *world, size_t count, HasaType type, const char *call)
{
    if (world->living + count <= world->max_living)
        return HASA_OK;
    return hasa_fail(world, HASA_LIMIT, "%s: another %s would pass the limit of %lu entities in a world", call,
                     hasa_type_name(world, type), (unsigned long)world->max_living);
}

void hasa_fill_row(HasaRow row, const void *def)
{
    const HasaTable *table = row.chunk->table;
    const HasaPartInfo *parts = table->info->parts;
    unsigned char *columns = row.chunk->columns;
    size_t capacity = row.chunk->capacity;
    for (const HasaCopy *copy = table->copies, *end = copy + table->copy_count; copy != end; copy++)
        hasa_copy_bytes(columns + copy->column.offset * capacity + row.number * copy->column.size,
                        (const unsigned char *)def + copy->from, copy->size);
    for (size_t i = 0; i < table->slots.count; i++)
        *hasa_occupant(row, &table->members[table->slots.items[i]]) = parts[table->slots.items[i]].component;
    if (table->conditions.size)
        memset(hasa_conditions(row), 0, table->conditions.size);
    for (size_t part = 0; table->has_disabled && part < table->part_count; part++)
        if (parts[part].disabled)
            hasa_disabled_words(row)[part] |= hasa_bit(row);
}

static HasaRow place(HasaWorld *world, HasaTable *table, const void *def, const void *common, uint32_t state)
{
    HasaRow row = hasa_take_place(world, table, HASA_TAG_HOLLOW | (uint64_t)state << HASA_STATE_SHIFT);
    hasa_copy_bytes(hasa_row_common(row, table->common.size), common ? common : def, table->common.size);
    hasa_fill_row(row, def);
    if (table->has_links)
        hasa_wire(world, row);
    return row;
}

void hasa_place_children(HasaWorld *world, HasaRow parent)
{
    const HasaTypeInfo *info = parent.chunk->table->info;
    uint32_t parent_index = hasa_index(*hasa_tag(parent));
    bool had_children = hasa_first_child_index(world, parent_index) != 0;
    for (size_t i = 0; i < info->child_count; i++) {
        const HasaChildInfo *child = &info->children[i];
        if (had_children && hasa_named_child(world, parent_index, child->name))
            continue;
        const void *def = hasa_type_defaults(world, child->type);
        uint32_t state = hasa_def_state(world, child->type, def, "factory");
        HasaRow row = place(world, world->tables[child->type], def, child->common, state);
        hasa_attach(world, hasa_index(*hasa_tag(row)), parent_index, child->name);
        assert(world->nursery.count < world->nursery.capacity);
        world->nursery.rows[world->nursery.count++] = row;
        hasa_place_children(world, row);
    }
}

static inline bool is_doomed(HasaRow row)
{
    return *hasa_tag(row) & HASA_TAG_DOOMED;
}

HasaTrait hasa_create_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component)
{
    const HasaComponentInfo *info = hasa_component_info(world, component);
    if (info->parent) {
        HasaTrait created = hasa_create_part(world, row, part, info->parent);
        if (created != info->parent || is_doomed(row))
            return created;
    }
    if (!info->create)
        return component;
    const HasaMember *member = &row.chunk->members[part];
    HasaSelf self = hasa_self(world, row);
    self.part = member->name;
    return info->create(hasa_cell(row, member->column), &self) ? component : info->parent;
}

/* Destroys what there is of an entity whose part `failed` was created only as far as `created`. */
static void undo_creation(HasaWorld *world, HasaRow row, const bool *kept, size_t failed, HasaTrait created)
{
    if (!is_doomed(row))
        hasa_doom(world, row);
    for (size_t part = row.chunk->table->part_count; part--;) {
        if (part == failed)
            hasa_destroy_part(world, row, part, created);
        else if (part < failed || (kept && kept[part]))
            hasa_destroy_part(world, row, part, hasa_component_of(row, &row.chunk->members[part]));
    }
}

static HasaResult create_parts(HasaWorld *world, HasaRow row, const bool *kept)
{
    const HasaTable *table = row.chunk->table;
    for (size_t part = 0; table->has_create && part < table->part_count; part++) {
        HasaTrait component = hasa_component_of(row, &table->members[part]);
        if (!component || (kept && kept[part]))
            continue;
        HasaTrait created = hasa_create_part(world, row, part, component);
        if (created == component && !is_doomed(row))
            continue;
        const char *deed = is_doomed(row) ? "destroyed its entity" : "refused";
        undo_creation(world, row, kept, part, created);
        return hasa_fail(world, HASA_REFUSED, "%s was not made: the create hook of its part '%s', a %s, %s",
                         table->info->name, hasa_part_name(world, table->members[part].name),
                         hasa_component_info(world, component)->name, deed);
    }
    *hasa_tag(row) &= ~HASA_TAG_HOLLOW;
    return HASA_OK;
}

/* A child that another entity's hook destroys before its turn is left out, and the rest are made.
 * Here and below, `parent` is no row for entities that have none in common. */
static HasaResult create_children(HasaWorld *world, HasaRow parent, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        HasaRow child = world->nursery.rows[i];
        HasaResult result = is_doomed(child) ? HASA_OK : create_parts(world, child, NULL);
        if (result != HASA_OK)
            return result;
        if (parent.chunk && is_doomed(parent))
            return hasa_fail(world, HASA_REFUSED, "%s was not made: a create hook of its child, a %s, destroyed it",
                             parent.chunk->table->info->name, child.chunk->table->info->name);
    }
    return HASA_OK;
}

static void undo_family(HasaWorld *world, HasaRow parent, size_t first, size_t end)
{
    if (parent.chunk && !is_doomed(parent))
        hasa_doom(world, parent);
    for (size_t i = first; i < end; i++)
        if (!is_doomed(world->nursery.rows[i])) /* a hook gave it another parent */
            hasa_doom(world, world->nursery.rows[i]);
    for (size_t i = end; i-- > first;)
        hasa_hollow_out(world, world->nursery.rows[i]);
    if (parent.chunk)
        hasa_hollow_out(world, parent);
}

static void activate_children(HasaWorld *world, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        HasaRow child = world->nursery.rows[i];
        if (!is_doomed(child))
            hasa_activate_all(world, child);
        if (!is_doomed(child))
            hasa_enqueue(world, child);
    }
}

HasaResult hasa_bring_to_life(HasaWorld *world, HasaRow row, const bool *kept, size_t first_child)
{
    size_t end = world->nursery.count;
    HasaResult result = create_parts(world, row, kept);
    if (result == HASA_OK && HASA_UNLIKELY(first_child < end))
        result = create_children(world, row, first_child, end);
    if (HASA_LIKELY(result == HASA_OK)) {
        hasa_activate_all(world, row);
        if (HASA_UNLIKELY(first_child < end))
            activate_children(world, first_child, end);
    } else {
        undo_family(world, row, first_child, end);
    }
    world->nursery.count = first_child;
    return result;
}

HasaResult hasa_bring_nursery_to_life(HasaWorld *world, size_t first)
{
    const HasaRow no_parent = {NULL, 0};
    size_t end = world->nursery.count;
    HasaResult result = create_children(world, no_parent, first, end);
    if (result == HASA_OK)
        activate_children(world, first, end);
    else
        undo_family(world, no_parent, first, end);
    world->nursery.count = first;
    return result;
}

/* All that a factory checks and reserves, for when the common case does not hold. */
static HasaResult prepare(HasaWorld *world, HasaType type)
{
    if (world->modes) {
        HasaResult result = hasa_permit(world, NULL, HASA_CHANGE_BUILD, "factory");
        if (result != HASA_OK)
            return result;
    }
    if (world->births >= HASA_MAX_BIRTHS || world->modes & HASA_MODE_TOO_DEEP) {
        world->modes |= HASA_MODE_TOO_DEEP;
        return hasa_fail(world, HASA_RUNAWAY, "factory: %s was not made: hooks have nested factories %d deep",
                         hasa_type_name(world, type), HASA_MAX_BIRTHS);
    }
    HasaResult result = hasa_check_population(world, hasa_family_size(world->head.schema, type), type, "factory");
    if (result == HASA_OK)
        result = hasa_promise(world, type, 1, "factory");
    if (result == HASA_OK)
        hasa_unpromise(world, type, 1);
    return result;
}

HasaEntity hasa_spawn_in_general(HasaWorld *world, HasaType type, const void *def, const void *common)
{
    const HasaEntity null = {0};
    if (HASA_UNLIKELY(!hasa_is_type(world, type))) {
        hasa_fail(world, HASA_BAD_ARGUMENT, "factory: no entity type has the number %u", (unsigned)type);
        return null;
    }
    if (!def)
        def = hasa_type_defaults(world, type);
    uint32_t state = hasa_def_state(world, type, def, "factory");
    if (HASA_UNLIKELY(state == HASA_NOT_FOUND))
        return null;
    HasaTable *table = world->tables[type];
    bool ready = table && table->room && !table->info->child_count && hasa_may_spawn(world);
    if (HASA_UNLIKELY(!ready) && prepare(world, type) != HASA_OK)
        return null;

    table = world->tables[type];
    size_t first_child = world->nursery.count;
    HasaRow row = place(world, table, def, common, state);
    HasaEntity entity = hasa_handle(*hasa_tag(row));
    if (HASA_UNLIKELY(table->info->child_count))
        hasa_place_children(world, row);

    hasa_begin_birth(world);
    HasaResult result = hasa_bring_to_life(world, row, NULL, first_child);
    hasa_end_birth(world, row);
    return result == HASA_OK ? entity : null;
}
