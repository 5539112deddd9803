/* What every creature does: it moves, is hurt, suffers from afflictions and dies. */
#include "game.h"

static const DelveLivingProps *nature_of(const HasaWorld *world, HasaEntity creature)
{
    return delve_living_props_at(world, creature, DELVE_PART_LIVING);
}

const char *name_of(const HasaWorld *world, HasaEntity entity)
{
    const DelveWill *will = delve_will_get(world, entity);
    return will ? will->name.chars : delve_props(world, entity)->name;
}

int most_hp_of(const HasaWorld *world, HasaEntity creature)
{
    return nature_of(world, creature) ? nature_of(world, creature)->hp : 0;
}

int hp_of(const HasaWorld *world, HasaEntity creature)
{
    const DelveLiving *living = delve_living_get(world, creature);
    return living ? most_hp_of(world, creature) - living->wounds : 0;
}

bool are_enemies(const HasaWorld *world, HasaEntity a, HasaEntity b)
{
    return nature_of(world, a) && nature_of(world, b) && nature_of(world, a)->team != nature_of(world, b)->team;
}

HasaEntity nearest_enemy(const HasaWorld *world, HasaEntity creature, int range)
{
    DelvePlace from = delve_common(world, creature)->pos;
    HasaEntity nearest = {0};
    for (DelveLivingIter it = delve_living_iter(world); delve_living_next(&it);) {
        DelvePlace to = it.common->pos;
        if (distance(from, to) <= range && are_enemies(world, creature, it.entity) && is_in_sight(world, from, to)) {
            nearest = it.entity;
            range = distance(from, to) - 1;
        }
    }
    return nearest;
}

void step_to(HasaWorld *world, HasaEntity creature, DelvePlace place)
{
    DelveCommon *common = delve_common(world, creature);
    delve_step_emit(world, &(DelveStep){creature, common->pos});
    common->pos = place;
}

void harm(HasaWorld *world, HasaEntity source, HasaEntity victim, int amount)
{
    DelveLiving *living = delve_living_get(world, victim);
    DelveGlobals *globals = delve_globals(world);
    if (!living)
        return;
    amount = amount < -living->wounds ? -living->wounds : amount;
    living->wounds += amount;
    DelvePlace at = delve_common(world, victim)->pos;
    if (amount != 0)
        delve_harm_emit(world, &(DelveHarm){name_of(world, victim), at, amount, hasa_same(victim, globals->hero)});
    if (amount > 0)
        brain_resent(world, victim, source, amount);
    if (hp_of(world, victim) > 0)
        return;
    delve_death_emit(world, &(DelveDeath){name_of(world, victim), at, delve_props(world, victim)->color});
    globals->tally.kills += are_enemies(world, globals->hero, victim);
    delve_mortal_die(world, victim);
    hasa_destroy(world, victim);
}

int delve_living_on_armour(DelveLiving *living, const DelveSelf *self)
{
    (void)living;
    return delve_living_props(self)->hide;
}

int delve_afflictions_on_armour(DelveAfflictions *afflictions, const DelveSelf *self)
{
    int armour = 0;
    for (size_t i = 0; i < afflictions->current.count; i++)
        armour += delve_status(self->world, afflictions->current.items[i].status)->armour;
    return armour;
}

void delve_afflictions_on_end_turn(DelveAfflictions *afflictions, const DelveSelf *self)
{
    for (size_t i = afflictions->current.count; i-- > 0;) {
        const DelveStatus *status = delve_status(self->world, afflictions->current.items[i].status);
        if (--afflictions->current.items[i].turns == 0) {
            delve_affliction_buffer_remove(self->world, &afflictions->current, i);
            hasa_revoke(self->world, self->entity, status->condition);
        }
        effects_apply(self->world, status->each_turn, self->entity, self->entity);
        if (!hasa_alive(self->world, self->entity))
            return;
    }
}
