/* The hooks of a restore or a load. */
#include "builder/contents.h"

#include "core/activation.h"
#include "core/destroy.h"
#include "core/spawn.h"
#include "hasa_passes.h"
#include "relations/family.h"

/* No entity may change these, and they may change no other. */
static void deactivate_staying(HasaWorld *world, HasaReason reason, HasaStaying staying)
{
    hasa_set_reason(world, reason);
    hasa_enter(world);
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        if (!table || !table->has_exit_hooks)
            continue;
        for (HasaRow row = {NULL, 0}; hasa_next_except(table, &row, staying, HASA_WORD_ALIKE);)
            for (size_t part = hasa_staying_has(staying, row, HASA_WORD_STAYS) ? table->part_count : 0; part--;)
                if (!hasa_staying_has(staying, row, HASA_WORD_ACTIVE + part))
                    hasa_deactivate_part(world, row, part);
    }
    hasa_leave(world);
    hasa_set_reason(world, HASA_REASON_PLAY);
}

void hasa_remove_contents(HasaWorld *world, HasaReason reason, HasaStaying staying)
{
    world->staying = staying;
    hasa_destroy_entities(world, reason, true);
    world->staying = (HasaStaying){NULL};
    if (staying.words)
        deactivate_staying(world, reason, staying);
}

typedef struct Starting {
    HasaWorld *world;
    HasaStaying staying;
    HasaBirth birth;
    HasaResult result;
} Starting;

/* Entities of other tables are whole as they were copied. */
static bool has_entry_hooks(const HasaTable *table)
{
    return table && table->living && table->has_entry_hooks;
}

/* Makes the entities that arrive what a factory's are before their hooks run, with one exception: they are listed. */
static void prepare_for_hooks(HasaStaying staying, HasaRow row)
{
    hasa_row_put(row, HASA_WORD_HOLLOW, !hasa_staying_has(staying, row, HASA_WORD_STAYS));
    for (size_t part = 0; part < row.chunk->table->part_count; part++)
        if (hasa_row_has(row, HASA_WORD_ACTIVE + part) && !hasa_staying_has(staying, row, HASA_WORD_ACTIVE + part))
            hasa_mark_activated(row, part, false);
}

HASA_ALWAYS_INLINE void run_restore_hooks(const Starting *starting, HasaRow row)
{
    HasaWorld *world = starting->world;
    const HasaComponentInfo *components = world->head.schema->components;
    HasaCall call;
    hasa_call_entity(&call, world, hasa_row_entity(world, row), row, world->head.schema->common.size);
    const HasaFrame *outer = HASA_CALL_OUT(world);
    for (size_t part = 0, count = row.chunk->table->part_count; part < count; part++) {
        HasaHook restore = components[hasa_component_of(row, part)].restore;
        if (!restore)
            continue;
        hasa_call_part(&call, part);
        restore(call.address, &call.self);
        if (HASA_UNLIKELY(starting->birth.after_hook))
            starting->birth.after_hook(starting->birth.user, hasa_owner(row), part, "restore");
    }
    hasa_call_returned(world, outer);
}

static void create_or_restore(Starting *starting, HasaRow row)
{
    if (!hasa_row_has(row, HASA_WORD_HOLLOW))
        run_restore_hooks(starting, row);
    else if (hasa_create_entity(starting->world, &starting->birth, row, NULL) != HASA_OK)
        starting->result = HASA_REFUSED;
}

static void activate_started(Starting *starting, HasaRow row)
{
    if (!hasa_row_has(row, HASA_WORD_HOLLOW))
        hasa_activate_entity(starting->world, &starting->birth, row, NULL);
}

typedef void StartStep(Starting *starting, HasaRow row);

/* Entities that the hooks of new parts have made are not listed yet, and have had their own hooks. */
static void step_family(Starting *starting, uint32_t root, StartStep *step, HasaStaying except)
{
    const HasaWorld *world = starting->world;
    for (uint32_t index = root; index; index = hasa_walk_tree(world, root, index, true)) {
        HasaRow row = hasa_row_of_index(world, index);
        if (has_entry_hooks(row.chunk->table) && hasa_row_has(row, HASA_WORD_LISTED) &&
            !hasa_staying_has(except, row, HASA_WORD_ALIKE))
            step(starting, row);
    }
}

/* It leaves out those that `except` says are alike. */
static void step_parents_first(Starting *starting, StartStep *step, HasaStaying except)
{
    const HasaWorld *world = starting->world;
    const bool has_families = world->head.addons[HASA_ADDON_FAMILY] != NULL;
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        if (!table || (!has_families && !has_entry_hooks(table)))
            continue;
        HasaRow first = {NULL, 0};
        for (uint64_t rows; (rows = hasa_next_word(table, &first));) {
            const uint64_t wanted = has_entry_hooks(table) ? ~hasa_staying_rows(except, first, HASA_WORD_ALIKE) : 0;
            const uint64_t *listed = &hasa_words(first)[HASA_WORD_LISTED];
            for (rows &= has_families ? UINT64_MAX : wanted; rows; rows &= (rows - 1) & *listed) {
                HasaRow row = hasa_lowest_row(first, rows);
                uint32_t index = hasa_owner(row);
                if (has_families && world->head.entries[index] & HASA_ENTRY_TIED) {
                    if (!hasa_parent_index(world, index))
                        step_family(starting, index, step, except);
                } else if (wanted & hasa_bit(row)) {
                    step(starting, row);
                }
            }
        }
    }
}

/* The hooks of new parts may change families, so a load that has any fixes the order before the first hook. */
static void note_in_order(Starting *starting, HasaRow row)
{
    HasaNewborns *newborns = &starting->world->newborns;
    newborns->indices[newborns->count++] = hasa_owner(row);
}

static void step_noted(Starting *starting, size_t end, StartStep *step)
{
    HasaWorld *world = starting->world;
    for (size_t i = 0; i < end; i++)
        if (hasa_is_living(world, world->newborns.indices[i]))
            step(starting, hasa_row_of_index(world, world->newborns.indices[i]));
}

static void run_start_hooks(Starting *starting)
{
    HasaWorld *world = starting->world;
    if (!starting->birth.is_new) {
        step_parents_first(starting, create_or_restore, (HasaStaying){NULL});
        step_parents_first(starting, activate_started, starting->staying);
        return;
    }
    step_parents_first(starting, note_in_order, (HasaStaying){NULL});
    size_t end = world->newborns.count;
    step_noted(starting, end, create_or_restore);
    step_noted(starting, end, activate_started);
    world->newborns.count = 0;
}

HasaResult hasa_reserve_replacement(HasaWorld *world, const HasaWorld *from, const HasaReplacement *replacement)
{
    if (replacement->is_new && !hasa_reserve_newborns(world, from->living))
        return HASA_NO_MEMORY;
    return hasa_reserve_contents(world, from);
}

static void relink(HasaWorld *world, HasaChunk *chunk)
{
    if (!chunk->rows || chunk->linked_at == (uintptr_t)chunk->rows)
        return;
    chunk->linked_at = (uintptr_t)chunk->rows;
    for (HasaRow row = {chunk, 0}; chunk->table->has_links && row.number < chunk->capacity; row.number++)
        if (hasa_row_has(row, HASA_WORD_LISTED))
            hasa_wire(world, row);
}

HasaResult hasa_start_contents(HasaWorld *world, const HasaReplacement *replacement, HasaStaying staying)
{
    Starting starting = {
        world,
        staying,
        {0, replacement->call, replacement->reason, replacement->is_new, replacement->user, replacement->after_hook},
        HASA_OK};
    world->epoch++;
    world->head.changes++;
    for (size_t i = 0; i < world->chunk_count; i++)
        relink(world, world->head.chunks[i]);
    bool has_hooks = false;
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        if (!has_entry_hooks(table))
            continue;
        has_hooks = true;
        for (HasaRow row = {NULL, 0}; hasa_next_except(table, &row, staying, HASA_WORD_ALIKE);)
            prepare_for_hooks(staying, row);
    }
    if (!has_hooks)
        return HASA_OK;
    hasa_set_reason(world, replacement->reason);
    hasa_enter(world);
    run_start_hooks(&starting);
    if (replacement->is_new)
        hasa_set_reason(world, HASA_REASON_PLAY);
    HasaResult settled = hasa_leave(world);
    hasa_set_reason(world, HASA_REASON_PLAY);
    return starting.result == HASA_OK ? settled : starting.result;
}
