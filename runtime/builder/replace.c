/* The hooks of a restore or a load. */
#include "builder/contents.h"

#include "core/activation.h"
#include "core/destroy.h"
#include "core/spawn.h"
#include "relations/family.h"

static bool entity_stays(const HasaReplacement *replacement, uint32_t index)
{
    return replacement->stays && replacement->stays(replacement->user, index);
}

static bool part_stays_active(const HasaReplacement *replacement, uint32_t index, size_t part)
{
    return entity_stays(replacement, index) && replacement->stays_active(replacement->user, index, part);
}

/* No entity may change these, and they may change no other. */
static void deactivate_staying(HasaWorld *world, const HasaReplacement *replacement)
{
    hasa_set_reason(world, replacement->reason);
    hasa_enter(world);
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        for (HasaRow row = {NULL, 0}; table && table->has_exit_hooks && hasa_next_in_table(table, &row);) {
            uint32_t index = hasa_owner(row);
            for (size_t part = entity_stays(replacement, index) ? table->part_count : 0; part--;)
                if (!replacement->stays_active(replacement->user, index, part))
                    hasa_deactivate_part(world, row, part);
        }
    }
    hasa_leave(world);
    hasa_set_reason(world, HASA_REASON_PLAY);
}

void hasa_remove_contents(HasaWorld *world, const HasaReplacement *replacement)
{
    world->staying = (HasaStayTest){replacement->stays, replacement->user};
    hasa_destroy_entities(world, replacement->reason, true);
    world->staying = (HasaStayTest){NULL, NULL};
    if (replacement->stays)
        deactivate_staying(world, replacement);
}

typedef struct Starting {
    HasaWorld *world;
    const HasaReplacement *replacement;
    HasaBirth birth;
    HasaResult result;
} Starting;

/* Entities of other tables are whole as they were copied. */
static bool has_entry_hooks(const HasaTable *table)
{
    return table && table->living && table->has_entry_hooks;
}

/* Makes the entities that arrive what a factory's are before their hooks run, with one exception: they are listed. */
static void prepare_for_hooks(const Starting *starting, HasaRow row)
{
    uint32_t index = hasa_owner(row);
    hasa_row_put(row, HASA_WORD_HOLLOW, !entity_stays(starting->replacement, index));
    for (size_t part = 0; part < row.chunk->table->part_count; part++)
        if (hasa_row_has(row, HASA_WORD_ACTIVE + part) && !part_stays_active(starting->replacement, index, part))
            hasa_mark_activated(row, part, false);
}

static void create_or_restore(Starting *starting, HasaRow row)
{
    HasaWorld *world = starting->world;
    if (hasa_row_has(row, HASA_WORD_HOLLOW)) {
        if (hasa_create_entity(world, &starting->birth, row, NULL) != HASA_OK)
            starting->result = HASA_REFUSED;
        return;
    }
    for (size_t part = 0; part < row.chunk->table->part_count; part++) {
        HasaHook restore = hasa_component_info(world, hasa_component_of(row, part))->restore;
        hasa_run_hook(world, row, part, restore);
        if (restore && starting->birth.after_hook)
            starting->birth.after_hook(starting->birth.user, hasa_owner(row), part, "restore");
    }
}

static void activate_started(Starting *starting, HasaRow row)
{
    if (!hasa_row_has(row, HASA_WORD_HOLLOW))
        hasa_activate_entity(starting->world, &starting->birth, row, NULL);
}

typedef void StartStep(Starting *starting, HasaRow row);

/* Entities that the hooks of new parts have made are not listed yet, and have had their own hooks. */
static void step_listed(Starting *starting, HasaRow row, StartStep *step)
{
    if (has_entry_hooks(row.chunk->table) && hasa_row_has(row, HASA_WORD_LISTED))
        step(starting, row);
}

static void step_parents_first(Starting *starting, StartStep *step)
{
    HasaWorld *world = starting->world;
    bool has_families = world->head.addons[HASA_ADDON_FAMILY] != NULL;
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        if (!table || (!has_families && !has_entry_hooks(table)))
            continue;
        for (HasaRow row = {NULL, 0}; hasa_next_in_table(table, &row);) {
            uint32_t root = hasa_owner(row);
            if (!(world->head.entries[root] & HASA_ENTRY_TIED))
                step_listed(starting, row, step);
            else if (!hasa_parent_index(world, root))
                for (uint32_t index = root; index; index = hasa_walk_tree(world, root, index, true))
                    step_listed(starting, hasa_row_of_index(world, index), step);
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
        step_parents_first(starting, create_or_restore);
        step_parents_first(starting, activate_started);
        return;
    }
    step_parents_first(starting, note_in_order);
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

HasaResult hasa_start_contents(HasaWorld *world, const HasaReplacement *replacement)
{
    Starting starting = {
        world,
        replacement,
        {0, replacement->call, replacement->reason, replacement->is_new, replacement->user, replacement->after_hook},
        HASA_OK};
    world->epoch++;
    world->head.changes++;
    for (size_t i = 0; i < world->chunk_count; i++)
        relink(world, world->head.chunks[i]);
    bool has_hooks = false;
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        has_hooks |= has_entry_hooks(table);
        for (HasaRow row = {NULL, 0}; has_entry_hooks(table) && hasa_next_in_table(table, &row);)
            prepare_for_hooks(&starting, row);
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
