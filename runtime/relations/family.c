#include "relations/family.h"

#include "core/chunks.h"

static uint64_t tag_of(const HasaWorld *world, uint32_t index)
{
    return index ? *hasa_tag(hasa_row_of_index(world, index)) : 0;
}

static void rank_again(HasaWorld *world, uint32_t parent)
{
    uint32_t rank = 0;
    for (uint32_t child = hasa_kin(world, parent)->first_child; child; child = hasa_kin(world, child)->next)
        hasa_kin(world, child)->rank = ++rank;
}

void hasa_attach(HasaWorld *world, uint32_t child, uint32_t parent, HasaChild name)
{
    HasaKin *kin = hasa_kin(world, child), *parent_kin = hasa_kin(world, parent);
    *kin = (HasaKin){.parent = parent, .first_child = kin->first_child, .previous = child, .rank = 1, .name = name};
    if (!parent_kin->first_child) {
        parent_kin->first_child = child;
        return;
    }
    HasaKin *first = hasa_kin(world, parent_kin->first_child), *last = hasa_kin(world, first->previous);
    if (last->rank == UINT32_MAX)
        rank_again(world, parent);
    kin->rank = last->rank + 1;
    kin->previous = first->previous;
    last->next = first->previous = child;
}

void hasa_detach(HasaWorld *world, uint32_t child)
{
    HasaKin *kin = hasa_kin(world, child);
    if (!kin->parent)
        return;
    HasaKin *parent = hasa_kin(world, kin->parent);
    hasa_kin(world, kin->next ? kin->next : parent->first_child)->previous = kin->previous;
    if (parent->first_child == child)
        parent->first_child = kin->next;
    else
        hasa_kin(world, kin->previous)->next = kin->next;
    *kin = (HasaKin){.first_child = kin->first_child};
}

uint32_t hasa_named_child(const HasaWorld *world, uint32_t parent, HasaChild name)
{
    for (uint32_t child = hasa_first_child_index(world, parent); child; child = hasa_kin(world, child)->next)
        if (hasa_kin(world, child)->name == name && tag_of(world, child) & HASA_TAG_LIVE)
            return child;
    return 0;
}

uint32_t hasa_walk_tree(const HasaWorld *world, uint32_t root, uint32_t index, bool descend)
{
    if (descend && hasa_first_child_index(world, index))
        return hasa_kin(world, index)->first_child;
    for (; index != root; index = hasa_kin(world, index)->parent)
        if (hasa_kin(world, index)->next)
            return hasa_kin(world, index)->next;
    return 0;
}

HasaEntity hasa_parent(const HasaWorld *world, HasaEntity entity)
{
    bool readable = hasa_find_readable(world, entity).chunk != NULL;
    return hasa_handle(readable ? tag_of(world, hasa_parent_index(world, hasa_index(entity.bits))) : 0);
}

HasaEntity hasa_child(const HasaWorld *world, HasaEntity entity, HasaChild name)
{
    bool asked = name && hasa_alive(world, entity);
    return hasa_handle(asked ? tag_of(world, hasa_named_child(world, hasa_index(entity.bits), name)) : 0);
}

/* Climbs no further than the tree under `root` is large, so that building a long chain takes linear time. */
static bool is_in_tree(const HasaWorld *world, uint32_t root, uint32_t index)
{
    for (uint32_t walker = root; walker && index; walker = hasa_walk_tree(world, root, walker, true)) {
        if (index == root)
            return true;
        index = hasa_parent_index(world, index);
    }
    return false;
}

HasaResult hasa_set_parent(HasaWorld *world, HasaEntity child, HasaEntity parent)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, child, HASA_CHANGE_SWITCH, "hasa_set_parent", &row);
    if (result != HASA_OK)
        return result;
    if (!hasa_is_null(parent) && !hasa_alive(world, parent))
        return HASA_STALE;
    uint32_t child_index = hasa_index(child.bits), parent_index = hasa_index(parent.bits);
    if (hasa_parent_index(world, child_index) == parent_index)
        return HASA_OK;
    const char *type = row.chunk->table->info->name;
    if (is_in_tree(world, child_index, parent_index))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_set_parent: this %s would be its own ancestor, in a cycle",
                         type);
    if (hasa_start_kin(world) != HASA_OK)
        return hasa_fail(world, HASA_NO_MEMORY, "hasa_set_parent: there is no memory to give this %s a parent", type);
    hasa_detach(world, child_index);
    if (parent_index)
        hasa_attach(world, child_index, parent_index, 0);
    return HASA_OK;
}

HasaChildIter hasa_child_iter(const HasaWorld *world, HasaEntity parent)
{
    return (HasaChildIter){.hasa_world = world, .hasa_parent = parent};
}

/* Whether a child that the loop has seen is still where it was. */
static bool is_in_place(const HasaChildIter *it, HasaEntity child, uint32_t rank)
{
    if (!hasa_search_present(it->hasa_world, child).chunk)
        return false;
    const HasaKin *kin = hasa_kin(it->hasa_world, hasa_index(child.bits));
    return kin->parent == hasa_index(it->hasa_parent.bits) && kin->rank == rank;
}

bool hasa_child_next(HasaChildIter *it)
{
    const HasaWorld *world = it->hasa_world;
    if (!world->has_kin || !hasa_alive(world, it->hasa_parent))
        return false;
    uint32_t child = hasa_kin(world, hasa_index(it->hasa_parent.bits))->first_child;
    if (is_in_place(it, it->entity, it->hasa_rank))
        child = hasa_index(it->entity.bits);
    else if (is_in_place(it, it->hasa_following, it->hasa_following_rank))
        child = hasa_index(it->hasa_following.bits);
    for (; child; child = hasa_kin(world, child)->next) {
        const HasaKin *kin = hasa_kin(world, child);
        if (kin->rank <= it->hasa_rank || !(tag_of(world, child) & HASA_TAG_LIVE))
            continue;
        it->entity = hasa_handle(tag_of(world, child));
        it->hasa_rank = kin->rank;
        it->hasa_following = hasa_handle(tag_of(world, kin->next));
        it->hasa_following_rank = kin->next ? hasa_kin(world, kin->next)->rank : 0;
        return true;
    }
    return false;
}

typedef struct Listing {
    HasaEntity *entities;
    size_t capacity;
    size_t count;
} Listing;

static void list_tree(const HasaWorld *world, uint32_t root, Listing *listing)
{
    for (uint32_t index = root; index;) {
        uint64_t tag = tag_of(world, index);
        if (tag & HASA_TAG_LIVE && listing->count++ < listing->capacity)
            listing->entities[listing->count - 1] = hasa_handle(tag);
        index = hasa_walk_tree(world, root, index, tag & HASA_TAG_LIVE);
    }
}

size_t hasa_parents_first(const HasaWorld *world, HasaEntity root, HasaEntity *entities, size_t capacity)
{
    Listing listing = {.capacity = capacity};
    listing.entities = entities;
    if (hasa_alive(world, root))
        list_tree(world, hasa_index(root.bits), &listing);
    for (size_t i = 0; hasa_is_null(root) && i < world->chunk_count; i++) {
        const HasaChunk *chunk = world->chunks[i];
        for (size_t row = 0; row < chunk->capacity; row++)
            if (chunk->tags[row] & HASA_TAG_LIVE && !hasa_parent_index(world, hasa_index(chunk->tags[row])))
                list_tree(world, hasa_index(chunk->tags[row]), &listing);
    }
    return listing.count;
}
