/* The public calls on parents and children. */
#include "relations/family.h"

HasaEntity hasa_parent(const HasaWorld *world, HasaEntity entity)
{
    uint32_t parent = hasa_find_readable(world, entity).chunk ? hasa_parent_index(world, hasa_index(entity)) : 0;
    return parent ? hasa_entity_at(world, parent) : (HasaEntity){0};
}

HasaEntity hasa_child(const HasaWorld *world, HasaEntity entity, HasaChild name)
{
    uint32_t child = hasa_alive(world, entity) ? hasa_named_child(world, hasa_index(entity), name) : 0;
    return child ? hasa_entity_at(world, child) : (HasaEntity){0};
}

HasaResult hasa_set_parent(HasaWorld *world, HasaEntity child, HasaEntity parent)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, child, HASA_CHANGE_SWITCH, "hasa_set_parent", &row);
    if (result != HASA_OK)
        return result;
    if (!hasa_is_null(parent) && !hasa_alive(world, parent))
        return HASA_STALE;
    if (hasa_parent_index(world, hasa_index(child)) == hasa_index(parent))
        return HASA_OK;
    const char *type = row.chunk->table->info->name;
    if (hasa_is_in_tree(world, hasa_index(child), hasa_index(parent)))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_set_parent: this %s would be its own ancestor, in a cycle",
                         type);
    if (!hasa_family_reserve(world))
        return hasa_fail(world, HASA_NO_MEMORY, "hasa_set_parent: there is no memory to give this %s a parent", type);
    hasa_attach(world, hasa_index(child), hasa_index(parent), 0);
    return HASA_OK;
}

HasaChildIter hasa_child_iter(const HasaWorld *world, HasaEntity parent)
{
    HasaChildIter it = {.entity = {0}};
    hasa_edge_start(&it.hasa_cursor, world, world->head.addons[HASA_ADDON_FAMILY], 0, parent);
    return it;
}

bool hasa_child_next(HasaChildIter *it)
{
    HasaEdgeCursor *cursor = &it->hasa_cursor;
    return cursor->ahead &&
           hasa_edge_next(cursor, hasa_edges(cursor->world->head.addons[HASA_ADDON_FAMILY], 0), &it->entity);
}

/* Stores the living entities of a tree from position `count` on, and gives the count after them. */
static size_t list_tree(const HasaWorld *world, uint32_t root, HasaEntity *entities, size_t capacity, size_t count)
{
    for (uint32_t index = root; index;) {
        bool living = hasa_is_living(world, index);
        if (living && count++ < capacity)
            entities[count - 1] = hasa_entity_at(world, index);
        index = hasa_walk_tree(world, root, index, living);
    }
    return count;
}

size_t hasa_parents_first(const HasaWorld *world, HasaEntity root, HasaEntity *entities, size_t capacity)
{
    if (!hasa_is_null(root))
        return hasa_alive(world, root) ? list_tree(world, hasa_index(root), entities, capacity, 0) : 0;
    size_t count = 0;
    for (uint32_t index = 1; index < world->head.entry_count; index++)
        if (hasa_is_living(world, index) && !hasa_parent_index(world, index))
            count = list_tree(world, index, entities, capacity, count);
    return count;
}
