/* The hero, who follows the player's command. */
#include "game.h"

enum { TURNS_PER_MANA = 3 };

int mana_of(const HasaWorld *world, HasaEntity hero)
{
    const DelveWill *will = delve_will_get(world, hero);
    return will ? delve_will_props_at(world, hero, DELVE_PART_WILL)->mana - will->spent : 0;
}

/* A step into something attacks or uses it, and one onto items picks them up. */
static void step(HasaWorld *world, HasaEntity hero, DelvePlace place)
{
    HasaEntity obstacle = obstacle_at(world, place);
    if (are_enemies(world, hero, obstacle)) {
        attack(world, hero, obstacle);
    } else if (delve_living_get(world, obstacle)) {
        step_to(world, obstacle, delve_common(world, hero)->pos);
        step_to(world, hero, place);
    } else if (!hasa_is_null(obstacle)) {
        delve_usable_use(world, obstacle, hero);
    } else if (!is_wall(world, place)) {
        step_to(world, hero, place);
    }
    for (DelveFindIter it = delve_find_iter(world); delve_find_next(&it);) {
        if (distance(it.common->pos, delve_common(world, hero)->pos) == 0)
            delve_usable_use(world, it.entity, hero);
    }
}

static void try_to_cast(DelveWill *will, const DelveSelf *self, DelveSpellId id)
{
    const DelveSpell *spell = delve_spell(self->world, id);
    if (mana_of(self->world, self->entity) < spell->mana)
        tell(self->world, will->name.chars, "lacks the mana for", spell->name);
    else if (cast(self->world, self->entity, id))
        will->spent += spell->mana;
    else
        tell(self->world, will->name.chars, "sees no target for", spell->name);
}

void delve_will_on_act(DelveWill *will, const DelveSelf *self)
{
    const DelveCommand *command = &will->command;
    if (command->kind == DELVE_COMMAND_STEP) {
        step(self->world, self->entity, place_plus(self->common->pos, command->as.step));
    } else if (command->kind == DELVE_COMMAND_CAST) {
        try_to_cast(will, self, command->as.cast);
    } else if (command->kind == DELVE_COMMAND_DRINK && bag_take(self->world, self->entity, command->as.drink)) {
        const DelveItem *item = delve_item(self->world, command->as.drink);
        tell(self->world, will->name.chars, "drinks a", item->name);
        effects_apply(self->world, item->drunk, self->entity, self->entity);
    }
}

void delve_will_on_end_turn(DelveWill *will, const DelveSelf *self)
{
    if (will->spent > 0 && delve_globals(self->world)->turn % TURNS_PER_MANA == 0)
        will->spent--;
}
