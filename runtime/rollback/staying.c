#include "rollback/staying.h"

#include "relations/family.h"
#include "rollback/workspace.h"

static bool has_any_hook(const HasaComponentInfo *info)
{
    return info->restore || info->must_leave;
}

/* Without this, an entity that leaves and arrives cannot be told from one that stays. */
static bool would_notice_staying(const HasaSchema *schema, const HasaTable *table)
{
    if (table->info->holds & (HASA_HOLDS_LOCAL | HASA_HOLDS_OWNED))
        return true;
    for (size_t i = 1; i < table->group_count; i++)
        if (table->groups[i].trait < schema->component_count && schema->components[table->groups[i].trait].restore)
            return true;
    return false;
}

typedef struct PointerCheck {
    const HasaSharedStore *store;
    bool has_program_memory;
} PointerCheck;

static void check_pointer_owner(void *user, void *address, HasaValues list)
{
    (void)address;
    PointerCheck *check = user;
    check->has_program_memory |= !hasa_find_shared(check->store, list);
}

/* Its hooks may own that memory, and the restore would point the field elsewhere. */
static bool points_to_program(const HasaWorld *world, const HasaShape *shape, void *record)
{
    PointerCheck check = {hasa_shared_store(world), false};
    if (shape->holds & HASA_HOLDS_SHARED)
        hasa_walk_pointers(&(HasaPointerWalk){check_pointer_owner, &check, HASA_STATE_ONLY, world},
                           (HasaValues){shape, record, 1});
    return check.has_program_memory;
}

/* Marks a living entity if it could stay, as long as its parent does. */
static void mark_if_staying(const HasaWorld *world, const HasaWorld *from, HasaRow row, const HasaStaying *staying)
{
    uint32_t index = hasa_owner(row);
    HasaRow then = hasa_find_living(from, hasa_entity_at(world, index));
    if (!then.chunk || then.chunk->table->type != row.chunk->table->type ||
        hasa_row_number(then) != hasa_row_number(row) ||
        hasa_parent_index(from, index) != hasa_parent_index(world, index))
        return;
    unsigned char *marks = staying->marks + index * staying->stride;
    for (size_t part = 0; part < row.chunk->table->part_count; part++) {
        HasaTrait component = hasa_component_of(row, part);
        const HasaComponentInfo *info = hasa_component_info(world, component);
        if (component != hasa_component_of(then, part) || info->must_leave ||
            (has_any_hook(info) && points_to_program(world, info->shape, hasa_cell(row, part))))
            return;
        if (hasa_row_has(row, HASA_WORD_ACTIVE + part) && hasa_row_has(then, HASA_WORD_ACTIVE + part))
            marks[(part + 1) / 8] |= (unsigned char)(1U << (part + 1) % 8);
    }
    marks[0] |= 1;
}

static void unmark_orphans(const HasaWorld *world, const HasaStaying *staying)
{
    for (uint32_t root = 1; root < staying->count; root++) {
        uint32_t parent = hasa_is_staying(staying, root) ? hasa_parent_index(world, root) : 0;
        if (!parent || hasa_is_staying(staying, parent))
            continue;
        for (uint32_t index = root; index;) {
            bool was_staying = hasa_is_staying(staying, index);
            staying->marks[index * staying->stride] = 0;
            index = hasa_walk_tree(world, root, index, was_staying);
        }
    }
}

bool hasa_find_staying(HasaWorld *world, const HasaWorld *from, HasaStaying *staying)
{
    const HasaSchema *schema = world->head.schema;
    size_t most_parts = 0;
    bool matters = false;
    for (size_t type = 1; type < schema->type_count; type++) {
        const HasaTable *table = world->tables[type];
        if (table && table->living) {
            most_parts = table->part_count > most_parts ? table->part_count : most_parts;
            matters = matters || would_notice_staying(schema, table);
        }
    }
    *staying = (HasaStaying){.count = 0};
    if (!matters)
        return true;

    HasaWorkspace *workspace = hasa_workspace(world);
    size_t stride = most_parts / 8 + 1, size = world->head.entry_count * stride;
    unsigned char *marks = workspace ? hasa_grow(world, workspace->marks, &workspace->mark_capacity, size, 1) : NULL;
    if (!marks)
        return false;
    workspace->marks = memset(marks, 0, size);
    *staying = (HasaStaying){marks, world->head.entry_count, stride};
    for (HasaRow row = {NULL, 0}; hasa_next_row(world, &row);)
        mark_if_staying(world, from, row, staying);
    if (world->head.addons[HASA_ADDON_FAMILY])
        unmark_orphans(world, staying);
    return true;
}
