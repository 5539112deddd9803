#include "rollback/staying.h"

#include "relations/family.h"
#include "rollback/workspace.h"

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
    hasa_walk_pointers(&(HasaPointerWalk){check_pointer_owner, &check, HASA_STATE_ONLY, world},
                       (HasaValues){shape, record, 1});
    return check.has_program_memory;
}

static bool has_hooks_and_pointers(const HasaComponentInfo *info)
{
    return info->restore && info->shape->holds & HASA_HOLDS_SHARED;
}

/* The same 64 rows of one type, in the world and in what replaces its contents. */
typedef struct Sides {
    const HasaWorld *world, *from;
    HasaRow now, then;
} Sides;

/* Each of the next two gives those of `rows` that pass. */

static uint64_t same_entities(const Sides *sides, uint64_t rows)
{
    const uint32_t *owners = sides->now.chunk->owners + sides->now.number;
    const uint32_t *then_owners = sides->then.chunk->owners + sides->then.number;
    const HasaIndexEntry *entries = sides->world->head.entries, *then_entries = sides->from->head.entries;
    for (uint64_t left = rows; left; left &= left - 1) {
        const uint32_t index = owners[hasa_lowest_bit(left)];
        if (index != then_owners[hasa_lowest_bit(left)] || hasa_generation(entries[index] ^ then_entries[index]) ||
            ((entries[index] | then_entries[index]) & HASA_ENTRY_TIED &&
             hasa_parent_index(sides->world, index) != hasa_parent_index(sides->from, index)))
            rows ^= left & (0 - left);
    }
    return rows;
}

static uint64_t part_can_stay(const Sides *sides, size_t part, uint64_t rows)
{
    const HasaTrait fixed = hasa_column(sides->now.chunk, part)->component;
    if (fixed && !has_hooks_and_pointers(hasa_component_info(sides->world, fixed)))
        return hasa_component_info(sides->world, fixed)->must_leave ? 0 : rows;
    for (uint64_t left = rows; left; left &= left - 1) {
        HasaRow row = hasa_lowest_row(sides->now, left);
        HasaTrait component = hasa_component_of(row, part);
        const HasaComponentInfo *info = hasa_component_info(sides->world, component);
        if (component != hasa_component_of(hasa_lowest_row(sides->then, left), part) || info->must_leave ||
            (has_hooks_and_pointers(info) && points_to_program(sides->world, info->shape, hasa_cell(row, part))))
            rows ^= left & (0 - left);
    }
    return rows;
}

/* Marks those that could stay, as long as their parents do. */
static void mark_word(const Sides *sides, HasaStaying staying)
{
    const uint64_t *now = hasa_words(sides->now), *then = hasa_words(sides->then);
    const size_t part_count = sides->now.chunk->table->part_count;
    uint64_t rows = same_entities(sides, now[HASA_WORD_LISTED] & then[HASA_WORD_LISTED]);
    for (size_t part = 0; part < part_count; part++)
        rows = part_can_stay(sides, part, rows);
    uint64_t *marks = hasa_staying_words(staying, sides->now);
    marks[HASA_WORD_STAYS] = marks[HASA_WORD_ALIKE] = rows;
    for (size_t word = HASA_WORD_ACTIVE; word < HASA_WORD_ACTIVE + part_count; word++) {
        marks[word] = rows & now[word] & then[word];
        marks[HASA_WORD_ALIKE] &= ~(now[word] ^ then[word]);
    }
}

static void mark_table(const HasaWorld *world, const HasaWorld *from, HasaType type, HasaStaying staying)
{
    const HasaTable *table = world->tables[type], *then = type < from->table_capacity ? from->tables[type] : NULL;
    Sides sides = {world, from, {NULL, 0}, {NULL, 0}};
    while (table && then && hasa_next_word(then, &sides.then)) {
        sides.now = (HasaRow){table->chunks[sides.then.chunk->ordinal], sides.then.number};
        mark_word(&sides, staying);
    }
}

static bool is_marked(const HasaWorld *world, HasaStaying staying, uint32_t index)
{
    return hasa_staying_has(staying, hasa_row_of_index(world, index), HASA_WORD_STAYS);
}

static void unmark(HasaStaying staying, HasaRow row)
{
    uint64_t *marks = hasa_staying_words(staying, row);
    for (size_t word = 0; word < row.chunk->stride; word++)
        marks[word] &= ~hasa_bit(row);
}

static void unmark_orphans(const HasaWorld *world, HasaStaying staying)
{
    for (uint32_t root = 1; root < world->head.entry_count; root++) {
        uint32_t parent = hasa_parent_index(world, root);
        if (!parent || !is_marked(world, staying, root) || is_marked(world, staying, parent))
            continue;
        for (uint32_t index = root; index;) {
            bool was_staying = is_marked(world, staying, index);
            unmark(staying, hasa_row_of_index(world, index));
            index = hasa_walk_tree(world, root, index, was_staying);
        }
    }
}

/* Gives bitmaps in which nothing is marked, or none if there is no memory. */
static HasaStaying empty_marks(HasaWorld *world)
{
    size_t count = world->chunk_count;
    for (size_t i = 0; i < world->chunk_count; i++)
        count += hasa_bitmap_words(world->head.chunks[i]);
    HasaWorkspace *workspace = hasa_workspace(world);
    uint64_t *words =
        workspace ? hasa_grow(world, workspace->marks, &workspace->mark_capacity, count, sizeof *words) : NULL;
    if (!words)
        return (HasaStaying){NULL};
    workspace->marks = memset(words, 0, count * sizeof *words);
    for (size_t i = 0, start = world->chunk_count; i < world->chunk_count; i++) {
        words[i] = start;
        start += hasa_bitmap_words(world->head.chunks[i]);
    }
    return (HasaStaying){words};
}

bool hasa_find_staying(HasaWorld *world, const HasaWorld *from, HasaStaying *staying)
{
    const HasaSchema *schema = world->head.schema;
    bool matters = false;
    for (size_t type = 1; !matters && type < schema->type_count; type++)
        matters =
            world->tables[type] && world->tables[type]->living && would_notice_staying(schema, world->tables[type]);
    *staying = matters ? empty_marks(world) : (HasaStaying){NULL};
    if (!staying->words)
        return !matters;
    for (size_t type = 1; type < schema->type_count; type++)
        mark_table(world, from, (HasaType)type, *staying);
    if (world->head.addons[HASA_ADDON_FAMILY])
        unmark_orphans(world, *staying);
    return true;
}
