/* The rules of hasa_lifecycle.h, compiled over the run-time tables for types of more than one bank. */
#include "core/fill.h"

static const HasaPlan many_banks = {.has_banks = true};

static void fill_banked(HasaWorld *world, HasaRow row, const void *def, const void *common)
{
    hasa_fill_by_tables(&many_banks, world, row, def, common);
}

static HasaEntity start_banked(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,
                               const void *def, const void *common)
{
    fill_banked(world, (HasaRow){chunk, hasa_number_in_chunk(entry)}, def, common);
    return hasa_start_life(&many_banks, world, chunk, entry, index, def, common);
}

static HasaResult change_banked(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index)
{
    return hasa_change_life(&many_banks, world, chunk, entry, index);
}

static size_t reconcile_banked(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, bool lists)
{
    return hasa_reconcile_life(&many_banks, world, chunk, entry, index, lists);
}

static void deactivate_banked(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index, size_t bank,
                              uint32_t among)
{
    hasa_deactivate_life(&many_banks, world, chunk, entry, index, bank, among);
}

static HasaResult end_banked(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index,
                             HasaAfterEnd *then)
{
    return hasa_end_life(&many_banks, world, chunk, entry, index, then);
}

const HasaLifecycle hasa_banked_lifecycle = {
    .fill = fill_banked,
    .start = start_banked,
    .change = change_banked,
    .reconcile = reconcile_banked,
    .deactivate = deactivate_banked,
    .end = end_banked,
};
