#include "core/morph.h"

#include "core/activation.h"
#include "core/chunks.h"
#include "core/destroy.h"
#include "core/links.h"
#include "core/settle.h"
#include "core/spawn.h"
#include "relations/family.h"

/* Which parts move over, by their positions in the old type and in the new. */
typedef struct Keeping {
    bool in_old[HASA_MAX_PARTS];
    bool in_new[HASA_MAX_PARTS];
} Keeping;

static uint32_t old_position(HasaRow from, HasaRow to, size_t part)
{
    return hasa_part_position(from.chunk->table, to.chunk->members[part].name);
}

static bool can_hold(const HasaWorld *world, const HasaTable *table, uint32_t part, HasaTrait component)
{
    const HasaPartInfo *info = &table->info->parts[part];
    if (!info->slot)
        return component == info->component;
    return !component || (hasa_has_trait(world->head.schema, component, info->slot) &&
                          hasa_meets_needs(world, table, part, component));
}

static void choose_kept(const HasaWorld *world, HasaRow from, HasaRow to, Keeping *keeping)
{
    const HasaTable *table = to.chunk->table;
    memset(keeping->in_old, 0, from.chunk->table->part_count);
    for (uint32_t part = 0; part < table->part_count; part++) {
        uint32_t old = table->info->parts[part].keep ? old_position(from, to, part) : HASA_NOT_FOUND;
        keeping->in_new[part] =
            old != HASA_NOT_FOUND && can_hold(world, table, part, hasa_component_of(from, &from.chunk->members[old]));
        if (keeping->in_new[part])
            keeping->in_old[old] = true;
    }
}

static void destroy_old_parts(HasaWorld *world, HasaRow from, const Keeping *keeping, bool kept)
{
    HasaPartList parts = from.chunk->table->departing;
    for (size_t i = parts.count; i--;) {
        size_t part = parts.items[i];
        if ((keeping && keeping->in_old[part]) == kept)
            hasa_destroy_part(world, from, part, hasa_component_of(from, &from.chunk->members[part]));
    }
}

/* Gives whether the entity lives through it. `keeping` is NULL if the new type keeps nothing. */
static bool leave_old_type(HasaWorld *world, HasaRow from, const Keeping *keeping)
{
    if (from.chunk->table->departing.count == 0)
        return true;
    hasa_deactivate_all(world, from);
    if (*hasa_tag(from) & HASA_TAG_DOOMED)
        return false;
    if (from.chunk->table->has_destroy)
        destroy_old_parts(world, from, keeping, false);
    if (!(*hasa_tag(from) & HASA_TAG_DOOMED))
        return true;
    destroy_old_parts(world, from, keeping, true);
    *hasa_tag(from) |= HASA_TAG_HOLLOW;
    return false;
}

static void move_kept_parts(const HasaWorld *world, HasaRow from, HasaRow to, const Keeping *keeping)
{
    for (size_t part = 0; part < to.chunk->table->part_count; part++) {
        if (!keeping->in_new[part])
            continue;
        uint32_t old = old_position(from, to, part);
        const HasaMember *source = &from.chunk->members[old], *target = &to.chunk->members[part];
        HasaTrait component = hasa_component_of(from, source);
        memcpy(hasa_cell(to, target->column), hasa_cell(from, source->column),
               hasa_component_info(world, component)->size);
        if (!target->component)
            *hasa_occupant(to, target) = component;
        if (!(hasa_leaving_words(to)[part] & hasa_bit(to)))
            hasa_put_bit(&hasa_disabled_words(to)[part], hasa_bit(to), hasa_disabled_words(from)[old] & hasa_bit(from));
    }
}

static void move_in(HasaWorld *world, HasaRow from, HasaRow to)
{
    HasaTable *table = to.chunk->table;
    uint64_t tag = *hasa_tag(from) & (HASA_HANDLE_MASK | HASA_TAG_LIVE | HASA_TAG_QUEUED);
    HasaRow latest = hasa_latest_row(world, from);
    if (hasa_location(latest) != hasa_location(to)) {
        tag |= HASA_TAG_MORPHING;
        *hasa_tag(latest) = (*hasa_tag(latest) & ~HASA_INDEX_MASK) | hasa_location(to);
    }
    *hasa_tag(to) = tag | HASA_TAG_HOLLOW | (*hasa_tag(to) & HASA_TAG_STATE_MASK);
    hasa_copy_bytes(hasa_row_common(to, table->common.size), hasa_row_common(from, table->common.size),
                    table->common.size);
    uint64_t *words = hasa_words(to), *leaving = hasa_leaving_words(to);
    words[HASA_WORD_LISTED] |= hasa_bit(to);
    if (hasa_words(from)[HASA_WORD_ASLEEP] & hasa_bit(from))
        words[HASA_WORD_ASLEEP] |= hasa_bit(to);
    for (size_t part = 0, count = table->part_count; part < count; part++)
        leaving[part] &= ~hasa_bit(to);
    from.chunk->table->living--;
    table->living++;
    hasa_return_row(from);
    if (table->has_links)
        hasa_wire(world, to);
}

static bool declares(const HasaTypeInfo *type, HasaChild name, HasaType child_type)
{
    for (size_t i = 0; i < type->child_count; i++)
        if (type->children[i].name == name)
            return type->children[i].type == child_type;
    return false;
}

/* Declared children stay only if the new type declares them too, with the type that they have. */
static void dismiss_children(HasaWorld *world, HasaRow parent)
{
    uint32_t child = hasa_first_child_index(world, hasa_index(*hasa_tag(parent)));
    for (; child; child = hasa_kin(world, child)->next) {
        HasaRow row = hasa_row_of_index(world, child);
        HasaChild name = hasa_kin(world, child)->name;
        if (name && *hasa_tag(row) & HASA_TAG_LIVE &&
            !declares(parent.chunk->table->info, name, row.chunk->table->type))
            hasa_doom(world, row);
    }
}

/* Gives back the rows that were promised to a reserved row's children, and their share of the limit. */
static void release_children(HasaWorld *world, const HasaTypeInfo *type)
{
    for (size_t i = 0; i < type->child_count; i++) {
        hasa_unpromise(world, type->children[i].type, 1);
        world->max_living += hasa_family_size(world->head.schema, type->children[i].type);
    }
}

static void cancel(HasaWorld *world, HasaRow from, HasaRow to)
{
    if (from.chunk && hasa_location(hasa_latest_row(world, from)) == hasa_location(to)) {
        *hasa_tag(from) &= ~HASA_TAG_MORPHING;
        *hasa_index_entry(world, hasa_index(*hasa_tag(from))) = HASA_TAKEN | hasa_location(from);
    }
    release_children(world, to.chunk->table->info);
    hasa_return_row(to);
}

HasaResult hasa_finish_morph(HasaWorld *world, HasaRow from, HasaRow to)
{
    const HasaTable *table = to.chunk->table;
    Keeping storage, *keeping = from.chunk && table->has_kept ? &storage : NULL;
    if (keeping)
        choose_kept(world, from, to, keeping);
    if (!from.chunk || !leave_old_type(world, from, keeping)) {
        cancel(world, from, to);
        return HASA_STALE;
    }
    if (keeping)
        move_kept_parts(world, from, to, keeping);
    move_in(world, from, to);
    size_t first_child = world->nursery.count;
    if (world->has_kin) {
        dismiss_children(world, to);
        release_children(world, table->info);
        hasa_place_children(world, to);
    }
    return hasa_bring_to_life(world, to, keeping ? keeping->in_new : NULL, first_child);
}

static void carry_conditions(HasaRow from, HasaRow to)
{
    const HasaTypeInfo *old = from.chunk->table->info, *type = to.chunk->table->info;
    for (uint32_t i = 0; i < type->condition_count; i++) {
        uint32_t position = hasa_position(old->conditions, old->condition_count, type->conditions[i]);
        if (position == HASA_NOT_FOUND || !hasa_conditions(from)->grants[position])
            continue;
        hasa_conditions(to)->grants[i] = hasa_conditions(from)->grants[position];
        hasa_conditions(to)->held |= UINT64_C(1) << i;
    }
}

/* Takes a row, and makes it the one that the entity's changes go to. */
static HasaRow reserve_row(HasaWorld *world, HasaRow row, HasaTable *table, const void *def, uint32_t def_state)
{
    HasaRow latest = hasa_latest_row(world, row), to = hasa_borrow_row(world, table);
    uint64_t tag = HASA_TAG_MORPHING | hasa_location(row);
    if (hasa_is_reserved(*hasa_tag(latest)))
        tag |= *hasa_tag(latest) & HASA_TAG_STATE_SET;
    HasaState state = latest.chunk->table->info->states[hasa_state_position(*hasa_tag(latest))];
    uint32_t position = hasa_position(table->info->states, table->info->state_count, state);
    *hasa_tag(to) = tag | (uint64_t)(position == HASA_NOT_FOUND ? def_state : position) << HASA_STATE_SHIFT;
    hasa_fill_row(to, def);
    carry_conditions(latest, to);
    *hasa_tag(row) |= HASA_TAG_MORPHING;
    *hasa_index_entry(world, hasa_index(*hasa_tag(row))) = HASA_TAKEN | hasa_location(to);
    return to;
}

/* Leaves the type's table with room, and its children's rows promised. */
static HasaResult reserve_memory(HasaWorld *world, HasaType type)
{
    if (world->head.depth && !hasa_reserve_command(world, 0))
        return hasa_fail(world, HASA_NO_MEMORY, "morph: there is no memory to keep a morph into %s until it settles",
                         hasa_type_name(world, type));
    HasaTable *table = world->tables[type];
    if (table && table->room && !table->info->child_count)
        return HASA_OK;
    size_t children = hasa_family_size(world->head.schema, type) - 1;
    HasaResult result = hasa_check_population(world, children, type, "morph");
    if (result == HASA_OK)
        result = hasa_promise(world, type, 1, "morph");
    if (result == HASA_OK) {
        world->tables[type]->room++;
        world->max_living -= children;
    }
    return result;
}

HasaResult hasa_morph(HasaWorld *world, HasaEntity entity, HasaType type, const void *def)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_BUILD, "morph", &row);
    if (result != HASA_OK)
        return result;
    if (HASA_UNLIKELY(!hasa_is_type(world, type)))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "morph: no entity type has the number %u", (unsigned)type);
    if (!def)
        def = hasa_type_defaults(world, type);
    uint32_t state = hasa_def_state(world, type, def, "morph");
    result = state == HASA_NOT_FOUND ? HASA_BAD_ARGUMENT : reserve_memory(world, type);
    if (result != HASA_OK)
        return result;
    HasaRow to = reserve_row(world, row, world->tables[type], def, state);
    if (world->head.depth) {
        hasa_add_command(world, (HasaCommand){.entity = entity, .location = hasa_location(to)}, NULL);
        return HASA_OK;
    }
    hasa_enter(world);
    result = hasa_finish_morph(world, row, to);
    HasaResult settled = hasa_leave(world);
    return result == HASA_OK ? settled : result;
}
