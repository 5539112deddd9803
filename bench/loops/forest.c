/* Transforms in hasa, parents first. */
#include "allocate.h"
#include "forest.gen.c" /* NOLINT(bugprone-suspicious-include): as the other contenders are built */

static void follow_parent(ForestCommon *child, const ForestCommon *parent, HasaEntity entity, void *user)
{
    (void)entity;
    (void)user;
    child->place = (Vec2){parent->place.x + child->offset.x, parent->place.y + child->offset.y};
}

static void follow_parents(void *world)
{
    forest_parents_first(world, follow_parent, NULL);
}

static void play_tree(Trial *trial)
{
    HasaWorld *world = checked(forest_world_new(NULL));
    HasaEntity nodes[TREE_SIZE] = {{0}};
    for (uint32_t id = 0; id < trial->size; id++) {
        HasaEntity node = forest_new(world, FOREST_TYPE_NODE, &(ForestCommon){first_place(id), first_velocity(id)});
        nodes[id % TREE_SIZE] = node;
        if (id % TREE_SIZE && hasa_set_parent(world, node, nodes[parent_of(id) % TREE_SIZE]) != HASA_OK)
            give_up("out of memory");
    }
    time_repeatedly(trial, follow_parents, world, trial->size);
    for (ForestIter it = forest_iter(world); forest_next(&it);)
        trial->checksum += digest_place(it.common->place.x, it.common->place.y);
    hasa_world_free(world);
}

ENTRIES
{
    enter("tree", "hasa", play_tree);
}
