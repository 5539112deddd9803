/* Deactivates an entity that is about to move, in a morph or a compaction. */
#include "core/activation.h"

/* A hook can rule a part out but cannot activate one, so those that are activated need to be read only once. */
void hasa_deactivate_all(HasaWorld *world, HasaRow row, const HasaPartSet *kept)
{
    const HasaReason usual = world->reason;
    const HasaEntity entity = hasa_row_entity(world, row);
    HasaDeparture departure;
    hasa_begin_departure(world, &departure, hasa_index(entity));
    const HasaFrame *outer = HASA_CALL_OUT(world);
    for (size_t bank = row.chunk->bank_count; bank--;) {
        HasaActor actor = hasa_any_actor(world, row, 0, bank);
        for (uint32_t left = actor.activated; left;) {
            size_t last = hasa_highest_bit(left), part = bank * HASA_BANK_PARTS + last;
            left ^= UINT32_C(1) << last;
            actor.words[HASA_WORD_ACTIVE + part] &= ~actor.bit;
            bool may_have_hook = hasa_bank(&actor)->on_deactivate >> last & 1;
            if (may_have_hook || !left) {
                actor.activated = left;
                hasa_store_masks(&actor);
            }
            HasaHook hook = may_have_hook ? hasa_hook_of(&actor, last, HASA_ON_DEACTIVATE) : NULL;
            if (!hook)
                continue;
            world->reason = hasa_set_has(kept, part) ? HASA_REASON_MORPH : usual;
            HasaSelf self = hasa_self(world, row, entity, part, world->head.schema->common.size);
            hook(hasa_cell(row, part), &self);
            hasa_load_masks(&actor, bank);
        }
    }
    hasa_call_returned(world, outer);
    hasa_end_departure(world, &departure);
    world->reason = usual;
}
