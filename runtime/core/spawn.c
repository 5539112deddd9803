#include "core/spawn.h"

#include "core/activation.h"
#include "core/addon.h"
#include "core/destroy.h"
#include "core/layout.h"

enum { MAX_FACTORIES = 1000 };

/* Placing */

static HasaState state_in_def(const HasaTypeInfo *info, const void *def)
{
    HasaState state;
    memcpy(&state, (const unsigned char *)def + info->state_offset, sizeof state);
    return state;
}

uint32_t hasa_def_state(HasaWorld *world, HasaType type, const void *def, const char *call)
{
    const HasaTypeInfo *info = &world->head.schema->types[type];
    HasaState state = state_in_def(info, def);
    if (HASA_UNLIKELY(state == 0))
        state = state_in_def(info, info->defaults);
    uint32_t position = hasa_position(info->states, info->state_count, state);
    if (HASA_UNLIKELY(position == HASA_NOT_FOUND))
        hasa_fail_unknown(world, call, info, "state", world->head.schema->states, state);
    return position;
}

HasaResult hasa_check_population(HasaWorld *world, HasaType type, size_t count, const char *call)
{
    if (HASA_LIKELY(world->living <= world->max_living && count <= world->max_living - world->living))
        return HASA_OK;
    return hasa_fail(world, HASA_LIMIT, "%s: %s %s would pass the limit of %lu entities in a world", call,
                     count == 1 ? "another" : "so many of", hasa_type_name(world, type),
                     (unsigned long)(world->max_living + world->promised));
}

HasaResult hasa_make_room(HasaWorld *world, HasaType type, size_t count, const char *call)
{
    if (hasa_check_population(world, type, count, call) != HASA_OK)
        return HASA_LIMIT;
    const HasaTable *table = world->tables[type];
    if (HASA_LIKELY(table && table->room >= count && world->free_indices.room >= count))
        return HASA_OK;
    HasaResult result = hasa_reserve_indices(world, count);
    return hasa_report_room(world, result == HASA_OK ? hasa_reserve_rows(world, type, count) : result, type, call);
}

/* After a failure, what was owned until then is released. The rest still points to the def's memory. */
static HasaResult own_row(HasaWorld *world, HasaRow row, bool has_common, const char *call)
{
    const HasaStructInfo *common = &world->head.schema->common;
    HasaResult result = has_common ? hasa_own(world, common->shape, hasa_row_common(row, common->size), call) : HASA_OK;
    for (size_t part = 0; result == HASA_OK && part < row.chunk->table->part_count; part++) {
        const HasaShape *shape = hasa_component_info(world, hasa_component_of(row, part))->shape;
        result = hasa_own(world, shape, hasa_cell(row, part), call);
        if (result == HASA_OK)
            continue;
        for (size_t owned = 0; owned < part; owned++)
            hasa_tend_part(world, row, owned, world->containers->release);
        hasa_tend_record(world, common->shape, hasa_row_common(row, common->size), world->containers->release);
    }
    if (result != HASA_OK)
        hasa_free_row(row);
    return result;
}

HasaResult hasa_fill_row(HasaWorld *world, HasaRow row, const void *def, const void *common, const char *call)
{
    const HasaTable *table = row.chunk->table;
    table->lifecycle.fill(world, row, def, common);
    return HASA_UNLIKELY(table->has_containers) ? own_row(world, row, common != NULL, call) : HASA_OK;
}

/* Creating and activating */

HasaTrait hasa_create_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component)
{
    const HasaComponentInfo *info = hasa_component_info(world, component);
    if (info->parent) {
        HasaTrait created = hasa_create_part(world, row, part, info->parent);
        if (created != info->parent || hasa_is_doomed(world, hasa_owner(row)))
            return created;
    }
    if (!info->create)
        return component;
    HasaSelf self = hasa_self(world, row, hasa_row_entity(world, row), part, world->head.schema->common.size);
    const HasaFrame *outer = HASA_CALL_OUT(world);
    bool accepted = info->create(hasa_cell(row, part), &self);
    hasa_call_returned(world, outer);
    return accepted ? component : info->parent;
}

void hasa_set_reason(HasaWorld *world, HasaReason reason)
{
    world->reason = reason;
    world->modes &= ~(uint32_t)HASA_MODE_FIXED;
    if (reason == HASA_REASON_COMPACT || reason == HASA_REASON_RESTORE || reason == HASA_REASON_LOAD)
        world->modes |= HASA_MODE_FIXED;
}

static void set_part_reason(HasaWorld *world, const HasaBirth *birth, HasaRow row, size_t part)
{
    if (HASA_UNLIKELY(birth->is_new))
        hasa_set_reason(world, birth->is_new(birth->user, hasa_owner(row), part) ? HASA_REASON_PLAY : birth->reason);
}

/* Destroys what there is of an entity whose part `failed` was created only as far as `created`. */
static HASA_COLD HasaResult undo_creation(HasaWorld *world, const HasaBirth *birth, HasaRow row,
                                          const HasaPartSet *kept, size_t failed, HasaTrait created)
{
    const HasaTable *table = row.chunk->table;
    const char *deed = hasa_is_doomed(world, hasa_owner(row)) ? "destroyed its entity" : "refused";
    if (hasa_is_living(world, hasa_owner(row)))
        hasa_doom(world, hasa_owner(row));
    for (size_t part = table->part_count; part--;) {
        set_part_reason(world, birth, row, part);
        if (part <= failed || hasa_set_has(kept, part))
            hasa_destroy_part(world, row, part, part == failed ? created : hasa_component_of(row, part));
    }
    if (birth->is_new)
        hasa_set_reason(world, birth->reason);
    const char *name = hasa_part_name(world, hasa_column(row.chunk, failed)->name);
    const char *component = hasa_component_info(world, hasa_component_of(row, failed))->name;
    if (birth->reason == HASA_REASON_PLAY)
        return hasa_fail(world, HASA_REFUSED, "%s was not made: the create hook of its part '%s', a %s, %s",
                         table->info->name, name, component, deed);
    return hasa_fail(world, HASA_REFUSED, "%s: a %s was left out: the create hook of its part '%s', a %s, %s",
                     birth->call, table->info->name, name, component, deed);
}

HASA_ALWAYS_INLINE HasaResult create_parts(HasaWorld *world, const HasaBirth *birth, HasaRow row,
                                           const HasaPartSet *kept)
{
    const HasaTable *table = row.chunk->table;
    for (size_t bank = 0; table->has_create && bank < table->bank_count; bank++) {
        for (uint32_t left = table->banks[bank].on_create; left; left &= left - 1) {
            size_t part = bank * HASA_BANK_PARTS + hasa_lowest_bit(left);
            if (hasa_set_has(kept, part))
                continue;
            set_part_reason(world, birth, row, part);
            HasaTrait component = hasa_component_of(row, part), created = hasa_create_part(world, row, part, component);
            if (HASA_UNLIKELY(birth->after_hook))
                birth->after_hook(birth->user, hasa_owner(row), part, "create");
            if (HASA_UNLIKELY(created != component || hasa_is_doomed(world, hasa_owner(row))))
                return undo_creation(world, birth, row, kept, part, created);
        }
    }
    if (HASA_UNLIKELY(birth->is_new))
        hasa_set_reason(world, birth->reason);
    hasa_row_put(row, HASA_WORD_HOLLOW, false);
    return HASA_OK;
}

HasaResult hasa_create_entity(HasaWorld *world, const HasaBirth *birth, HasaRow row, const HasaPartSet *kept)
{
    return create_parts(world, birth, row, kept);
}

void hasa_activate_entity(HasaWorld *world, const HasaBirth *birth, HasaRow row, const HasaPartSet *kept)
{
    if (HASA_LIKELY(!birth->is_new && !birth->after_hook)) {
        hasa_activate_all(world, row, kept);
        return;
    }
    HasaSituation start = hasa_begin_activation(world, row);
    for (size_t part = 0; part < row.chunk->table->part_count; part++) {
        set_part_reason(world, birth, row, part);
        hasa_activate_if_suited(world, row, part, start);
        if (HASA_UNLIKELY(birth->after_hook) && hasa_component_info(world, hasa_component_of(row, part))->activate)
            birth->after_hook(birth->user, hasa_owner(row), part, "activate");
    }
    hasa_set_reason(world, birth->reason);
}

static HasaRow newborn_row(const HasaWorld *world, size_t position)
{
    return hasa_row_of_index(world, world->newborns.indices[position]);
}

/* One that another entity's hook destroys before its turn is left out, and the rest are made. */
static HasaResult create_newborns(HasaWorld *world, const HasaBirth *birth, HasaRow head, size_t end)
{
    for (size_t i = birth->first; i < end; i++) {
        HasaRow row = newborn_row(world, i);
        HasaResult result =
            hasa_is_doomed(world, hasa_owner(row)) ? HASA_OK : hasa_create_entity(world, birth, row, NULL);
        if (result != HASA_OK)
            return result;
        if (head.chunk && hasa_is_doomed(world, hasa_owner(head)))
            return hasa_fail(world, HASA_REFUSED, "%s was not made: a create hook of its child, a %s, destroyed it",
                             head.chunk->table->info->name, row.chunk->table->info->name);
    }
    return HASA_OK;
}

static HASA_COLD void undo_birth(HasaWorld *world, const HasaBirth *birth, HasaRow head, size_t end)
{
    if (head.chunk && hasa_is_living(world, hasa_owner(head)))
        hasa_doom(world, hasa_owner(head));
    for (size_t i = birth->first; i < end; i++)
        if (hasa_is_living(world, world->newborns.indices[i]))
            hasa_doom(world, world->newborns.indices[i]);
    for (size_t i = end; i-- > birth->first;)
        hasa_hollow_out(world, newborn_row(world, i));
    if (head.chunk)
        hasa_hollow_out(world, head);
}

static void tell_of_birth(HasaWorld *world, uint32_t index)
{
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->addon->born)
            state->addon->born(world, index);
}

HasaResult hasa_bring_to_life(HasaWorld *world, const HasaBirth *birth, HasaRow head, const HasaPartSet *kept)
{
    const size_t end = world->newborns.count;
    for (size_t i = birth->first; i < end && world->birth_listeners; i++)
        tell_of_birth(world, world->newborns.indices[i]);
    HasaResult result = head.chunk ? hasa_create_entity(world, birth, head, kept) : HASA_OK;
    if (result == HASA_OK && birth->first < end)
        result = create_newborns(world, birth, head, end);
    if (HASA_UNLIKELY(result != HASA_OK))
        undo_birth(world, birth, head, end);
    else if (head.chunk)
        hasa_activate_entity(world, birth, head, kept);
    for (size_t i = birth->first; result == HASA_OK && i < end; i++) {
        uint32_t index = world->newborns.indices[i];
        if (hasa_is_living(world, index))
            hasa_activate_entity(world, birth, hasa_row_of_index(world, index), NULL);
        if (hasa_is_living(world, index))
            hasa_push_waiting(world, index);
    }
    world->newborns.count = birth->first;
    return result;
}

/* Batches */

HasaResult hasa_birth_begin(HasaWorld *world, HasaBirth *birth, const char *call)
{
    *birth = (HasaBirth){.first = world->newborns.count, .call = call, .reason = HASA_REASON_PLAY};
    HasaResult result = hasa_may_refuse(world) ? hasa_permit(world, NULL, HASA_CHANGE_BUILD, call) : HASA_OK;
    if (result != HASA_OK || (world->head.factories < MAX_FACTORIES && !(world->modes & HASA_MODE_TOO_DEEP)))
        return result;
    world->modes |= HASA_MODE_TOO_DEEP;
    return hasa_fail(world, HASA_RUNAWAY, "%s: nothing was made: hooks have nested factories %d deep", call,
                     MAX_FACTORIES);
}

HasaResult hasa_prepare_row(HasaWorld *world, const char *call, HasaType type, const void *def, const void *common,
                            HasaRow *row, uint32_t *state)
{
    if (HASA_UNLIKELY(!hasa_is_type(world, type))) {
        hasa_fail_no_type(world, type, call);
        return HASA_BAD_ARGUMENT;
    }
    if (!def)
        def = hasa_type_defaults(world, type);
    *state = hasa_def_state(world, type, def, call);
    HasaResult result = *state == HASA_NOT_FOUND ? HASA_BAD_ARGUMENT : hasa_make_room(world, type, 1, call);
    if (result != HASA_OK)
        return result;
    *row = hasa_take_row(world->tables[type]);
    return hasa_fill_row(world, *row, def, common ? common : def, call);
}

HasaResult hasa_add_children(HasaWorld *world, const HasaBirth *birth, HasaRow parent)
{
    const HasaTable *table = parent.chunk->table;
    if (!table->info->child_count)
        return HASA_OK;
    uint32_t children;
    HasaResult result = world->children->prepare(world, table->type, &children, birth->call);
    if (result == HASA_OK)
        world->children->place(world, hasa_owner(parent), children);
    return result;
}

/* Factories */

HASA_ALWAYS_INLINE void list_and_leave(HasaWorld *world, HasaRow row, HasaEntity entity)
{
    hasa_end_factory(world);
    hasa_list_newborn(world, row, hasa_index(entity));
    hasa_leave(world);
}

static HASA_NEVER_INLINE HasaEntity spawn_slow(HasaWorld *world, HasaType type, const void *def, const void *common)
{
    const HasaEntity null = {0};
    HasaBirth birth;
    HasaRow row;
    uint32_t state;
    if (hasa_birth_begin(world, &birth, "factory") != HASA_OK ||
        hasa_prepare_row(world, birth.call, type, def, common, &row, &state) != HASA_OK)
        return null;
    HasaEntity entity = hasa_entity_at(world, hasa_take_index(world, row.chunk->table, row, state));
    hasa_row_put(row, HASA_WORD_HOLLOW, true);
    if (hasa_add_children(world, &birth, row) != HASA_OK) {
        hasa_unplace(world, hasa_index(entity));
        return null;
    }
    if (world->birth_listeners)
        tell_of_birth(world, hasa_index(entity));
    HasaReason outer = world->reason;
    world->reason = HASA_REASON_PLAY;
    hasa_begin_factory(world);
    HasaResult result = hasa_bring_to_life(world, &birth, row, NULL);
    world->reason = outer;
    list_and_leave(world, row, entity);
    return result == HASA_OK ? entity : null;
}

HasaEntity hasa_finish_start(HasaWorld *world, HasaIndexEntry entry, uint32_t index, size_t stopped_at)
{
    HasaRow row = hasa_row_at(world, entry);
    if (HASA_UNLIKELY(stopped_at))
        hasa_activate_rest(world, row, stopped_at, (HasaSituation){hasa_state_position(entry), 0}, NULL);
    list_and_leave(world, row, hasa_handle(entry, index));
    return hasa_handle(entry, index);
}

/* In place of a lifecycle's `start`, where add-ons listen or a part has a `create` hook. */
static HASA_NEVER_INLINE HasaEntity start_with_create(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry,
                                                      uint32_t index, const void *def, const void *common)
{
    static const HasaBirth birth = {.call = "factory", .reason = HASA_REASON_PLAY};
    HasaRow row = {chunk, hasa_number_in_chunk(entry)};
    chunk->table->lifecycle.fill(world, row, def, common);
    hasa_row_put(row, HASA_WORD_HOLLOW, true);
    if (world->birth_listeners)
        tell_of_birth(world, index);
    HasaResult result = create_parts(world, &birth, row, NULL);
    if (HASA_LIKELY(result == HASA_OK) && HASA_UNLIKELY(world->head.entries[index] != entry))
        hasa_activate_all(world, row, NULL);
    else if (HASA_LIKELY(result == HASA_OK))
        return hasa_finish_start(world, entry, index,
                                 chunk->table->lifecycle.reconcile(world, chunk, entry, index, false));
    list_and_leave(world, row, hasa_handle(entry, index));
    return result == HASA_OK ? hasa_handle(entry, index) : (HasaEntity){0};
}

/* Outside any method or hook, the world has no modes and no reason. */
HASA_ALWAYS_INLINE bool may_spawn_quickly(HasaWorld *world, const HasaTable *table)
{
    return table && table->is_plain && table->room && world->free_indices.room && world->living < world->max_living &&
           (!world->head.depth ||
            (!hasa_may_refuse(world) && world->reason == HASA_REASON_PLAY && world->head.factories < MAX_FACTORIES));
}

static HASA_NEVER_INLINE HasaEntity spawn_after_search(HasaWorld *world, HasaType type, const void *def,
                                                       const void *common)
{
    hasa_search_free_index(world);
    return hasa_spawn(world, type, def, common);
}

HasaEntity hasa_spawn(HasaWorld *world, HasaType type, const void *def, const void *common)
{
    HasaTable *table = HASA_LIKELY(type < world->table_capacity) ? world->tables[type] : NULL;
    if (HASA_UNLIKELY(!may_spawn_quickly(world, table)))
        return spawn_slow(world, type, def, common);
    if (HASA_UNLIKELY(!world->free_indices.words[world->free_indices.lowest]))
        return spawn_after_search(world, type, def, common);
    def = def ? def : table->info->defaults;
    HasaState named = state_in_def(table->info, def);
    const HasaStateGuess *guess = &table->state_guesses[named % HASA_STATE_GUESSES];
    if (HASA_UNLIKELY(guess->state != named))
        return spawn_slow(world, type, def, common);
    HasaRow row = hasa_take_row(table);
    uint32_t index = hasa_take_found_index(world, table, row, guess->position);
    HasaIndexEntry entry = world->head.entries[index];
    hasa_begin_factory(world);
    if (HASA_UNLIKELY(table->has_create | world->birth_listeners))
        return start_with_create(world, row.chunk, entry, index, def, common ? common : def);
    return table->lifecycle.start(world, row.chunk, entry, index, def, common ? common : def);
}
