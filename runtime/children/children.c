/* Makes and dismisses the children that entity types declare. A schema lists this add-on only if it has any.
 *
 * The rows that are prepared for a family form a list, parents first, through the places where their owners will go. */
#include "builder/attributes.h"
#include "core/activation.h"
#include "core/destroy.h"
#include "core/layout.h"
#include "core/spawn.h"
#include "relations/family.h"

/* The declarations of one entity's children. */
typedef struct Declared {
    const HasaChildInfo *items;
    size_t count;
} Declared;

static Declared declared_by_type(const HasaWorld *world, HasaType type)
{
    const HasaTypeInfo *info = &world->head.schema->types[type];
    return (Declared){info->children, info->child_count};
}

static Declared declared_by_child(const HasaWorld *world, const HasaChildInfo *child)
{
    Declared declared = declared_by_type(world, child->type);
    if (child->children)
        declared.items = child->children;
    return declared;
}

/* Sets entities aside, so that others cannot take their indices or their share of the limit. */
static void promise(HasaWorld *world, size_t count)
{
    world->free_indices.room -= count;
    world->max_living -= count;
    world->promised += count;
}

static void take_back_promise(HasaWorld *world, size_t count)
{
    world->free_indices.room += count;
    world->max_living += count;
    world->promised -= count;
}

/* Reserving */

/* Adds to `counts`, by type, what one family has. Gives how many that is. */
static size_t count_family(const HasaWorld *world, Declared declared, uint32_t *counts)
{
    size_t size = 0;
    for (const HasaChildInfo *child = declared.items; declared.count--; child++) {
        counts[child->type]++;
        size += 1 + count_family(world, declared_by_child(world, child), counts);
    }
    return size;
}

static HasaResult reserve_families(HasaWorld *world, HasaType type, size_t count, const char *call)
{
    size_t type_count = world->head.schema->type_count;
    uint32_t *counts = hasa_allocate_zeroed(world, type_count * sizeof *counts);
    if (!counts)
        return hasa_report_room(world, HASA_NO_MEMORY, type, call);
    counts[type] = 1;
    size_t size = 1 + count_family(world, declared_by_type(world, type), counts);
    HasaResult result = hasa_check_population(world, type, count > SIZE_MAX / size ? SIZE_MAX : count * size, call);
    if (result == HASA_OK) {
        bool ready = hasa_start_addon(world, &hasa_family_addon) && hasa_reserve_newborns(world, size);
        result = ready ? hasa_reserve_indices(world, count * size) : HASA_NO_MEMORY;
        for (size_t other = 1; result == HASA_OK && other < type_count; other++)
            result = counts[other] ? hasa_reserve_rows(world, (HasaType)other, counts[other] * count) : HASA_OK;
        hasa_report_room(world, result, type, call);
    }
    hasa_release(world, counts, type_count * sizeof *counts);
    return result;
}

/* Preparing */

typedef struct Preparation {
    HasaWorld *world;
    HasaType type; /* whose family it is */
    const char *call;
    uint32_t *end; /* of the list */
    size_t count;
} Preparation;

static HasaResult prepare_child(Preparation *preparation, const HasaChildInfo *child)
{
    HasaWorld *world = preparation->world;
    HasaResult result = hasa_check_population(world, preparation->type, 1, preparation->call);
    if (result == HASA_OK)
        result = hasa_make_room(world, child->type, 1, preparation->call);
    if (result == HASA_OK && !hasa_reserve_newborns(world, ++preparation->count))
        result = hasa_report_room(world, HASA_NO_MEMORY, child->type, preparation->call);
    if (result != HASA_OK)
        return result;
    HasaTable *table = world->tables[child->type];
    HasaRow row = hasa_take_row(table);
    const void *def = table->info->defaults;
    result = hasa_fill_row(world, row, def, child->common ? child->common : def, preparation->call);
    if (result != HASA_OK)
        return result;
    promise(world, 1);
    *preparation->end = hasa_location(row);
    preparation->end = &row.chunk->owners[row.number];
    *preparation->end = HASA_NO_LOCATION;
    for (size_t part = 0; child->parts && result == HASA_OK && part < table->part_count; part++) {
        const HasaChildPart *declared = &child->parts[part];
        hasa_put_disabled(row, part, declared->disabled);
        result = hasa_put_component(world, row, part, declared->component, declared->values, preparation->call);
    }
    return result;
}

static HasaResult prepare_declared(Preparation *preparation, Declared declared)
{
    HasaResult result = HASA_OK;
    for (const HasaChildInfo *child = declared.items; result == HASA_OK && declared.count--; child++) {
        result = prepare_child(preparation, child);
        if (result == HASA_OK)
            result = prepare_declared(preparation, declared_by_child(preparation->world, child));
    }
    return result;
}

static HasaRow next_prepared(HasaWorld *world, uint32_t *rows)
{
    HasaRow row = hasa_row_at(world, *rows);
    *rows = row.chunk->owners[row.number];
    take_back_promise(world, 1);
    return row;
}

static void drop_children(HasaWorld *world, uint32_t rows)
{
    while (rows != HASA_NO_LOCATION)
        hasa_discard_row(world, next_prepared(world, &rows));
}

static HasaResult prepare_children(HasaWorld *world, HasaType type, uint32_t *rows, const char *call)
{
    Preparation preparation = {world, type, call, rows, 0};
    *rows = HASA_NO_LOCATION;
    HasaResult result = hasa_start_addon(world, &hasa_family_addon)
                            ? prepare_declared(&preparation, declared_by_type(world, type))
                            : hasa_report_room(world, HASA_NO_MEMORY, type, call);
    if (result != HASA_OK)
        drop_children(world, *rows);
    return result;
}

/* Placing */

static uint32_t place_child(HasaWorld *world, HasaRow row, uint32_t parent, const HasaChildInfo *child)
{
    const HasaTable *table = row.chunk->table;
    uint32_t state = child->state ? hasa_state_in_table(table, child->state)
                                  : hasa_def_state(world, child->type, table->info->defaults, "factory");
    uint32_t index = hasa_place_row(world, row, state);
    hasa_attach(world, index, parent, child->name);
    if (child->parts)
        hasa_update_blocked(world, row);
    if (child->parts && table->has_links)
        hasa_wire(world, row);
    return index;
}

/* With no parent, the rows are not needed after all. */
static void place_declared(HasaWorld *world, uint32_t parent, Declared declared, uint32_t *rows)
{
    bool may_have_some = parent && hasa_walk_tree(world, parent, parent, true);
    for (const HasaChildInfo *child = declared.items; declared.count--; child++) {
        HasaRow row = next_prepared(world, rows);
        uint32_t index = 0;
        if (!parent || (may_have_some && hasa_named_child(world, parent, child->name)))
            hasa_discard_row(world, row);
        else
            index = place_child(world, row, parent, child);
        place_declared(world, index, declared_by_child(world, child), rows);
    }
}

static void place_children(HasaWorld *world, uint32_t parent, uint32_t rows)
{
    place_declared(world, parent, declared_by_type(world, hasa_row_of_index(world, parent).chunk->table->type), &rows);
}

static bool declares(const HasaTypeInfo *type, HasaChild name, HasaType child_type)
{
    for (size_t i = 0; i < type->child_count; i++)
        if (type->children[i].name == name)
            return type->children[i].type == child_type;
    return false;
}

static void dismiss_children(HasaWorld *world, uint32_t parent, const HasaTypeInfo *old_type)
{
    const HasaTypeInfo *type = hasa_row_of_index(world, parent).chunk->table->info;
    for (size_t i = 0; i < old_type->child_count; i++) {
        HasaChild name = old_type->children[i].name;
        uint32_t child = hasa_named_child(world, parent, name);
        if (child && !declares(type, name, hasa_row_of_index(world, child).chunk->table->type))
            hasa_doom(world, child);
    }
}

static bool start_children(HasaWorld *world, HasaAddonState *state)
{
    static const HasaChildOps ops = {reserve_families, prepare_children, place_children, drop_children,
                                     dismiss_children};
    (void)state;
    world->children = &ops;
    return true;
}

const HasaAddon hasa_children_addon = {
    .slot = HASA_ADDON_CHILDREN,
    .state_size = sizeof(HasaAddonState),
    .start = start_children,
};
