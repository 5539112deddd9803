/* Changes an entity's type. The call reserves and fills a row of the new type, and the entity moves in on settling. */
#include "core/activation.h"
#include "core/addon.h"
#include "core/destroy.h"
#include "core/layout.h"
#include "core/links.h"
#include "core/spawn.h"

/* A part that moves over, by its positions in the old type and in the new. */
typedef struct KeptPart {
    uint16_t from, to;
} KeptPart;

typedef struct Morph {
    HasaWorld *world;
    uint32_t index;
    HasaRow from, to;
    uint32_t children;
    HasaPartSet kept_from, kept_to;
    size_t kept_count;
    KeptPart *kept;
} Morph;

static bool can_hold(HasaWorld *world, HasaRow to, uint32_t part, HasaTrait component)
{
    const HasaTable *table = to.chunk->table;
    if (HASA_LIKELY(hasa_column(to.chunk, part)->component))
        return component == hasa_column(to.chunk, part)->component;
    return !component || (hasa_has_trait(world->head.schema, component, table->info->parts[part].slot) &&
                          hasa_check_needs(world, table, part, component, NULL) == HASA_OK);
}

/* Types that morph into each other mostly have a kept part at the same position. */
static void choose_kept(Morph *morph)
{
    const HasaRow from = morph->from, to = morph->to;
    const HasaTable *old = from.chunk->table;
    KeptPart *kept = morph->kept;
    for (uint32_t bank = 0; bank < to.chunk->bank_count; bank++) {
        for (uint32_t left = to.chunk->banks[bank].keep; left; left &= left - 1) {
            uint32_t part = bank * HASA_BANK_PARTS + hasa_lowest_bit(left);
            HasaPart name = hasa_column(to.chunk, part)->name;
            uint32_t source = part < old->part_count && hasa_column(from.chunk, part)->name == name
                                  ? part
                                  : hasa_part_position(old, name);
            if (source == HASA_NOT_FOUND || !can_hold(morph->world, to, part, hasa_component_of(from, source)))
                continue;
            *kept++ = (KeptPart){(uint16_t)source, (uint16_t)part};
            morph->kept_to.banks[bank] |= left & (0 - left);
            morph->kept_from.banks[source / HASA_BANK_PARTS] |= UINT32_C(1) << source % HASA_BANK_PARTS;
        }
    }
    morph->kept_count = (size_t)(kept - morph->kept);
}

/* Destroys those of a row's parts that `kept` marks, or those that it does not. */
static inline void destroy_parts(const Morph *morph, HasaRow row, const HasaPartSet *kept, bool marked)
{
    for (size_t bank = row.chunk->bank_count; bank--;) {
        for (uint32_t left = row.chunk->banks[bank].on_destroy; left; left ^= UINT32_C(1) << hasa_highest_bit(left)) {
            size_t part = bank * HASA_BANK_PARTS + hasa_highest_bit(left);
            if (hasa_set_has(kept, part) == marked)
                hasa_destroy_part(morph->world, row, part, hasa_component_of(row, part));
        }
    }
}

/* Each round takes the last parts that are left, as far as their hooks have one reason. */
static void deactivate_old_parts(const Morph *morph)
{
    HasaWorld *world = morph->world;
    HasaChunk *chunk = morph->from.chunk;
    const HasaReason usual = world->reason;
    for (size_t bank = chunk->bank_count; bank--;) {
        for (uint32_t left = UINT32_MAX, later; left; left ^= later) {
            uint32_t hooked = chunk->banks[bank].on_deactivate & left, moved = hooked & morph->kept_from.banks[bank];
            bool moves = moved > (hooked ^ moved);
            uint32_t others = moves ? hooked ^ moved : moved;
            later = others ? left & ~hasa_parts_below(hasa_highest_bit(others) + 1) : left;
            world->reason = moves ? HASA_REASON_MORPH : usual;
            chunk->table->lifecycle.deactivate(world, chunk, world->head.entries[morph->index], morph->index, bank,
                                               later);
        }
    }
    world->reason = usual;
}

/* Gives whether the entity lives through it. */
static bool leave_old_type(const Morph *morph)
{
    HasaWorld *world = morph->world;
    HasaRow from = morph->from;
    if (!from.chunk->table->has_exit_hooks)
        return true;
    deactivate_old_parts(morph);
    if (hasa_is_doomed(world, morph->index))
        return false;
    destroy_parts(morph, from, &morph->kept_from, false);
    if (!hasa_is_doomed(world, morph->index))
        return true;
    destroy_parts(morph, from, &morph->kept_from, true);
    hasa_row_put(from, HASA_WORD_HOLLOW, true);
    return false;
}

/* Whatever stays behind gives up its containers, and whatever moves is lifted. */
static HASA_NEVER_INLINE void lift_containers(const Morph *morph)
{
    HasaWorld *world = morph->world;
    const HasaContainerOps *ops = world->containers;
    const HasaStructInfo *common = &world->head.schema->common;
    hasa_tend_record(world, common->shape, hasa_row_common(morph->from, common->size), ops->lift);
    for (size_t part = 0; part < morph->from.chunk->table->part_count; part++)
        hasa_tend_part(world, morph->from, part, hasa_set_has(&morph->kept_from, part) ? ops->lift : ops->release);
    for (size_t part = 0; part < morph->to.chunk->table->part_count; part++)
        hasa_tend_part(world, morph->to, part, hasa_set_has(&morph->kept_to, part) ? ops->release : ops->lift);
}

static void move_cell(HasaRow from, HasaRow to, KeptPart kept)
{
    const HasaColumn *source = hasa_column(from.chunk, kept.from), *target = hasa_column(to.chunk, kept.to);
    if (target->occupants)
        target->occupants[to.number] = hasa_component_of(from, kept.from);
    hasa_copy_bytes(target->cells + to.number * target->size, source->cells + from.number * source->size,
                    source->size < target->size ? source->size : target->size);
}

static void move_values(const Morph *morph)
{
    HasaWorld *world = morph->world;
    const HasaRow from = morph->from, to = morph->to;
    const HasaTable *table = to.chunk->table;
    bool has_containers = table->has_containers || from.chunk->table->has_containers;
    if (HASA_UNLIKELY(has_containers))
        lift_containers(morph);
    size_t common_size = table->arrays[HASA_ARRAY_COMMON].size;
    hasa_copy_bytes(hasa_row_common(to, common_size), hasa_row_common(from, common_size), common_size);
    for (const KeptPart *kept = morph->kept, *end = kept + morph->kept_count; kept != end; kept++)
        move_cell(from, to, *kept);
    if (HASA_UNLIKELY(has_containers))
        hasa_tend_row(world, to, world->containers->land);
    if (table->has_links && morph->kept_count)
        hasa_wire(world, to);
}

/* Gives whether a kept part may be blocked otherwise than a new one would be. A disabled or empty one is blocked. */
static bool move_flags(const Morph *morph)
{
    const HasaRow from = morph->from, to = morph->to;
    uint32_t blocked = 0;
    for (size_t bank = 0; bank < from.chunk->bank_count; bank++)
        blocked |= hasa_any_actor(NULL, from, 0, bank).blocked & morph->kept_from.banks[bank];
    for (size_t bank = 0; bank < to.chunk->bank_count; bank++)
        blocked |= to.chunk->banks[bank].blocked_at_birth & morph->kept_to.banks[bank];
    for (size_t i = 0; blocked && i < morph->kept_count; i++)
        if (!hasa_row_has(to, HASA_WORD_ACTIVE + morph->kept[i].to))
            hasa_put_disabled(to, morph->kept[i].to, hasa_is_disabled(from, morph->kept[i].from));
    return blocked;
}

static void move_in(const Morph *morph)
{
    HasaWorld *world = morph->world;
    HasaRow from = morph->from, to = morph->to;
    HasaTable *table = to.chunk->table;
    move_values(morph);
    bool differs = move_flags(morph);
    uint32_t pending = *hasa_pending(to), location = hasa_location(to);
    for (size_t part = 0; pending & HASA_PENDING_ENABLED_SET && part < table->part_count; part++)
        hasa_row_put(to, HASA_WORD_ACTIVE + part, false);
    HasaIndexEntry *entry = &world->head.entries[morph->index];
    *entry &= ~(HASA_LOCATION_MASK | HASA_STATE_MASK | HASA_ENTRY_RESTART);
    *entry |= (uint64_t)(pending & HASA_PENDING_STATE) << HASA_STATE_SHIFT | location;
    if (world->morph_rows[morph->index] == location)
        *entry &= ~HASA_ENTRY_MORPHING;
    to.chunk->owners[to.number] = morph->index;
    uint64_t *words = hasa_words(to);
    words[HASA_WORD_HOLLOW] |= hasa_bit(to);
    words[HASA_WORD_LISTED] |= hasa_bit(to);
    words[HASA_WORD_ASLEEP] |= hasa_row_has(from, HASA_WORD_ASLEEP) ? hasa_bit(to) : 0;
    from.chunk->table->living--;
    table->living++;
    hasa_free_row(from);

    bool tied = *entry & HASA_ENTRY_TIED;
    if (tied && world->children)
        world->children->dismiss(world, morph->index, from.chunk->table->info);
    for (const HasaAddonState *state = tied ? world->first_addon : NULL; state; state = state->next)
        if (state->addon->morphed && hasa_is_living(world, morph->index))
            state->addon->morphed(world, morph->index);
    if (differs || pending & HASA_PENDING_ENABLED_SET || table->info->condition_count)
        hasa_update_blocked(world, to);
}

static HasaResult give_up(const Morph *morph)
{
    if (morph->children != HASA_NO_LOCATION)
        morph->world->children->drop(morph->world, morph->children);
    return HASA_STALE;
}

static HasaResult carry_out_morph(HasaWorld *world, HasaEntity entity, HasaRow to, uint32_t children)
{
    KeptPart kept[HASA_MAX_PARTS];
    Morph morph = {.world = world,
                   .index = hasa_index(entity),
                   .from = hasa_find_living(world, entity),
                   .to = to,
                   .children = children,
                   .kept = kept};
    if (morph.from.chunk)
        choose_kept(&morph);
    if (!morph.from.chunk || !leave_old_type(&morph)) {
        hasa_discard_row(world, to);
        return give_up(&morph);
    }
    move_in(&morph);
    if (HASA_UNLIKELY(hasa_is_doomed(world, morph.index))) { /* by a relation that the new type ends */
        destroy_parts(&morph, to, &morph.kept_to, true);
        return give_up(&morph);
    }
    const HasaBirth birth = {.first = world->newborns.count, .call = "morph", .reason = world->reason};
    if (children == HASA_NO_LOCATION && !to.chunk->table->has_create) {
        hasa_row_put(to, HASA_WORD_HOLLOW, false);
        hasa_activate_all(world, to, &morph.kept_to);
        return HASA_OK;
    }
    if (children != HASA_NO_LOCATION)
        world->children->place(world, morph.index, children);
    return hasa_bring_to_life(world, &birth, to, &morph.kept_to);
}

static size_t run_morph(HasaWorld *world, size_t most)
{
    (void)most;
    HasaCommand command = *hasa_first_command(world);
    hasa_pop_command(world);
    carry_out_morph(world, command.entity, hasa_row_at(world, command.morph.location), command.morph.children);
    return 1;
}

static void carry_grants(HasaRow from, HasaRow to)
{
    const HasaTypeInfo *old = from.chunk->table->info, *type = to.chunk->table->info;
    for (uint32_t i = 0; i < type->condition_count; i++) {
        uint32_t position = hasa_position(old->conditions, old->condition_count, type->conditions[i]);
        if (position != HASA_NOT_FOUND)
            hasa_grants(to)[i] = hasa_grants(from)[position];
    }
}

/* Makes a filled row the one that the entity's changes go to. */
static void direct_changes_to(HasaWorld *world, uint32_t index, HasaRow to, uint32_t def_state)
{
    HasaIndexEntry *entry = &world->head.entries[index];
    HasaRow latest = hasa_latest_row(world, index);
    uint32_t pending = *entry & HASA_ENTRY_MORPHING ? *hasa_pending(latest) : hasa_state_position(*entry);
    uint32_t state =
        hasa_state_in_table(to.chunk->table, latest.chunk->table->info->states[pending & HASA_PENDING_STATE]);
    *hasa_pending(to) = (state == HASA_NOT_FOUND ? def_state : state) | (pending & HASA_PENDING_STATE_SET);
    carry_grants(latest, to);
    *entry |= HASA_ENTRY_MORPHING;
    world->morph_rows[index] = hasa_location(to);
}

static HasaResult reserve_for_morph(HasaWorld *world, HasaType type)
{
    if (HASA_UNLIKELY(!world->morph_rows))
        world->morph_rows = hasa_allocate(world, world->free_indices.capacity * sizeof(uint32_t));
    if (!world->morph_rows || (world->head.depth && !hasa_reserve_command(world, 0)))
        return hasa_fail(world, HASA_NO_MEMORY, "morph: there is no memory to keep a morph into %s until it settles",
                         hasa_type_name(world, type));
    if (HASA_LIKELY(world->tables[type] && world->tables[type]->room))
        return HASA_OK;
    return hasa_report_room(world, hasa_reserve_rows(world, type, 1), type, "morph");
}

HasaResult hasa_morph(HasaWorld *world, HasaEntity entity, HasaType type, const void *def)
{
    HasaResult result = hasa_may_refuse(world) ? hasa_permit(world, &entity, HASA_CHANGE_BUILD, "morph") : HASA_OK;
    if (result != HASA_OK || !hasa_find_living(world, entity).chunk)
        return result == HASA_OK ? HASA_STALE : result;
    if (HASA_UNLIKELY(!hasa_is_type(world, type)))
        return hasa_fail_no_type(world, type, "morph");
    if (!def)
        def = hasa_type_defaults(world, type);
    uint32_t state = hasa_def_state(world, type, def, "morph"), children = HASA_NO_LOCATION;
    result = state == HASA_NOT_FOUND ? HASA_BAD_ARGUMENT : reserve_for_morph(world, type);
    if (result != HASA_OK)
        return result;
    HasaTable *table = world->tables[type];
    HasaRow to = hasa_take_row(table);
    result = hasa_fill_row(world, to, def, NULL, "morph");
    if (result != HASA_OK)
        return result;
    if (table->info->child_count && (result = world->children->prepare(world, type, &children, "morph")) != HASA_OK) {
        hasa_discard_row(world, to);
        return result;
    }
    direct_changes_to(world, hasa_index(entity), to, state);
    if (world->head.depth) {
        HasaCommand *command = hasa_reserve_command(world, 0);
        assert(command);
        *command = (HasaCommand){
            .run = run_morph, .entity = entity, .size = command->size, .morph = {hasa_location(to), children}};
        hasa_push_command(world, command);
        return HASA_OK;
    }
    world->head.changes++;
    hasa_enter(world);
    result = carry_out_morph(world, entity, to, children);
    HasaResult settled = hasa_leave(world);
    return result == HASA_OK ? settled : result;
}
