/* The rules of hasa_lifecycle.h, compiled over the run-time tables for types of one bank that have no generated plan.
 */
#include "core/fill.h"

static const HasaPlan one_bank = {.has_banks = false};

static void fill_general(HasaWorld *world, HasaRow row, const void *def, const void *common)
{
    hasa_fill_by_tables(&one_bank, world, row, def, common);
}

static HasaEntity start_general(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,
                                const void *def, const void *common)
{
    fill_general(world, (HasaRow){chunk, hasa_number_in_chunk(entry)}, def, common);
    return hasa_start_life(&one_bank, world, chunk, entry, index, def, common);
}

static HasaResult change_general(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index)
{
    return hasa_change_life(&one_bank, world, chunk, entry, index);
}

static size_t reconcile_general(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, bool lists)
{
    return hasa_reconcile_life(&one_bank, world, chunk, entry, index, lists);
}

static void deactivate_general(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, size_t bank,
                               uint32_t among)
{
    hasa_deactivate_life(&one_bank, world, chunk, entry, index, bank, among);
}

static HasaResult end_general(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,
                              HasaAfterEnd *then)
{
    return hasa_end_life(&one_bank, world, chunk, entry, index, then);
}

const HasaLifecycle hasa_general_lifecycle = {
    .fill = fill_general,
    .start = start_general,
    .change = change_general,
    .reconcile = reconcile_general,
    .deactivate = deactivate_general,
    .end = end_general,
};
