#include "relations/family.h"

#include "builder/attributes.h"
#include "core/destroy.h"
#include "rollback/section.h"

static HasaEdges family_edges(const HasaWorld *world)
{
    return hasa_edges(world->head.addons[HASA_ADDON_FAMILY], 0);
}

static void give_child_name(const HasaWorld *world, uint32_t child, HasaChild name)
{
    HasaFamilyRecord *record = hasa_family_record(world, child);
    HasaFamilyRecord *parent = hasa_family_record(world, record->edge.target);
    record->name = name;
    record->next_named = parent->first_named;
    parent->first_named = child;
}

static void drop_child_name(const HasaWorld *world, uint32_t child)
{
    HasaFamilyRecord *record = hasa_family_record(world, child);
    uint32_t *link = &hasa_family_record(world, record->edge.target)->first_named;
    while (*link != child)
        link = &hasa_family_record(world, *link)->next_named;
    *link = record->next_named;
    record->name = record->next_named = 0;
}

static void move_child(HasaWorld *world, uint32_t child, uint32_t parent)
{
    if (hasa_family_record(world, child)->name)
        drop_child_name(world, child);
    hasa_edge_retarget(world, family_edges(world), child, parent);
}

void hasa_attach(HasaWorld *world, uint32_t child, uint32_t parent, HasaChild name)
{
    const HasaParentListener *scenes = (const HasaParentListener *)world->head.addons[HASA_ADDON_SCENES];
    if (scenes)
        scenes->reparenting(world, child, parent);
    move_child(world, child, parent);
    if (name)
        give_child_name(world, child, name);
}

uint32_t hasa_named_child(const HasaWorld *world, uint32_t parent, HasaChild name)
{
    uint32_t child = world->head.addons[HASA_ADDON_FAMILY] ? hasa_family_record(world, parent)->first_named : 0;
    while (child && !(hasa_family_record(world, child)->name == name && hasa_is_living(world, child)))
        child = hasa_family_record(world, child)->next_named;
    return child;
}

uint32_t hasa_walk_tree(const HasaWorld *world, uint32_t root, uint32_t index, bool descend)
{
    if (descend && hasa_first_child_index(world, index))
        return hasa_first_child_index(world, index);
    for (; index != root; index = hasa_parent_index(world, index))
        if (hasa_next_sibling_index(world, index))
            return hasa_next_sibling_index(world, index);
    return 0;
}

/* Climbs no further than the tree under `root` is large, so that building a long chain takes linear time. */
bool hasa_is_in_tree(const HasaWorld *world, uint32_t root, uint32_t index)
{
    for (uint32_t walker = root; walker && index; walker = hasa_walk_tree(world, root, walker, true)) {
        if (index == root)
            return true;
        index = hasa_parent_index(world, index);
    }
    return false;
}

/* What the core tells the add-on */

static bool start_family(HasaWorld *world, HasaAddonState *state)
{
    (void)world;
    state->record_size = sizeof(HasaFamilyRecord);
    return true;
}

static void note_family_change(HasaWorld *world)
{
    ++*family_edges(world).changes;
}

static void note_relative_changed(HasaWorld *world, uint32_t index)
{
    if (hasa_parent_index(world, index) || hasa_first_child_index(world, index))
        note_family_change(world);
}

static void doom_children(HasaWorld *world, uint32_t index)
{
    note_relative_changed(world, index);
    for (uint32_t child = hasa_first_child_index(world, index); child; child = hasa_next_sibling_index(world, child))
        if (hasa_is_living(world, child))
            hasa_doom_along(world, child);
}

/* Youngest first, and each before its parent. No hook can change a doomed tree, and the walk needs no stack. */
static bool bury_family(HasaWorld *world, uint32_t root)
{
    if (!hasa_first_child_index(world, root))
        return false;
    for (uint32_t index = root;;) {
        while (hasa_first_child_index(world, index)) {
            hasa_family_record(world, index)->is_being_buried = true;
            index = hasa_family_record(world, hasa_first_child_index(world, index))->edge.previous;
        }
        uint32_t parent = hasa_parent_index(world, index);
        hasa_bury(world, index);
        if (index == root)
            return true;
        index = parent;
    }
}

/* Only a birth that is cancelled frees a parent before its children. */
static void leave_family(HasaWorld *world, uint32_t index)
{
    while (hasa_first_child_index(world, index))
        move_child(world, hasa_first_child_index(world, index), 0);
    move_child(world, index, 0);
}

/* The hooks of a destroyed entity can read its ancestors. */
static bool is_ancestor_of_departure(const HasaWorld *world, uint32_t index)
{
    if (hasa_family_record(world, index)->is_being_buried)
        return true;
    for (const HasaDeparture *departure = world->head.departure; departure; departure = departure->outer)
        if (hasa_is_in_tree(world, index, departure->index))
            return true;
    return false;
}

static bool describe_family(const HasaWorld *world, size_t position, HasaAttribute *attribute)
{
    static const HasaAttribute attributes[] = {
        {.name = "parent", .meaning = HASA_MEANS_ENTITY, .offset = offsetof(HasaEdge, target)},
        {.name = "next_sibling", .meaning = HASA_MEANS_ENTITY, .offset = offsetof(HasaEdge, next)},
        {.name = "declared_as", .meaning = HASA_MEANS_CHILD, .offset = offsetof(HasaFamilyRecord, name)}};
    (void)world;
    if (position >= sizeof attributes / sizeof *attributes)
        return false;
    *attribute = attributes[position];
    return true;
}

/* Snapshots and the wire */

static void copy_family(HasaWorld *to, const HasaWorld *from)
{
    hasa_edges_copied(to, from, HASA_ADDON_FAMILY);
}

static bool may_take_child_name(const HasaWorld *world, uint32_t parent, uint32_t name)
{
    const HasaTypeInfo *type = parent ? hasa_row_of_index(world, parent).chunk->table->info : NULL;
    for (size_t i = 0; type && i < type->child_count; i++)
        if (type->children[i].name == name)
            return !hasa_named_child(world, parent, (HasaChild)name);
    return false;
}

static HasaResult finish_family(HasaWorld *built)
{
    if (!hasa_edges_finish(built, family_edges(built), hasa_sources_of_entity))
        return hasa_fail(built, HASA_BAD_ARGUMENT, "the children of an entity are in no order");
    size_t rooted = 0;
    for (uint32_t index = 1; index < built->head.entry_count; index++) {
        uint32_t name = hasa_family_record(built, index)->name, parent = hasa_parent_index(built, index);
        if (name && !may_take_child_name(built, parent, name))
            return hasa_fail(built, HASA_BAD_ARGUMENT, "a child has a name that its parent does not have to give");
        if (name)
            give_child_name(built, index, (HasaChild)name);
        if (!parent && hasa_is_living(built, index))
            for (uint32_t walker = index; walker; walker = hasa_walk_tree(built, index, walker, true))
                rooted++;
    }
    return rooted == built->living ? HASA_OK : hasa_fail(built, HASA_BAD_ARGUMENT, "an entity is its own ancestor");
}

static const HasaSection family_section = {.copy = copy_family, .finish = finish_family};

const HasaAddon hasa_family_addon = {
    .slot = HASA_ADDON_FAMILY,
    .state_size = sizeof(HasaEdgeState),
    .is_contents = true,
    .start = start_family,
    .doomed = doom_children,
    .bury = bury_family,
    .freed = leave_family,
    .morphed = note_relative_changed,
    .is_readable = is_ancestor_of_departure,
    .compacted = note_family_change,
    .describe = describe_family,
    .section = &family_section,
};
