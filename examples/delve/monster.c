/* A monster: it weighs threats, hunts the worst along a path, and otherwise wanders. */
#include "game.h"

void brain_resent(HasaWorld *world, HasaEntity monster, HasaEntity enemy, int amount)
{
    DelveBrain *brain = delve_brain_get(world, monster);
    if (!brain || !are_enemies(world, monster, enemy))
        return;
    const int *threat = delve_entity_int_map_find(&brain->threat, enemy);
    delve_entity_int_map_put(world, &brain->threat, enemy, amount + (threat ? *threat : 0));
}

void delve_brain_on_act(DelveBrain *brain, const DelveSelf *self)
{
    brain_resent(self->world, self->entity, nearest_enemy(self->world, self->entity, delve_brain_props(self)->sight),
                 1);
    HasaEntity worst = {0};
    int most = 0;
    for (size_t i = brain->threat.count; i-- > 0;) {
        HasaEntity enemy = brain->threat.items[i].key;
        if (!hasa_alive(self->world, enemy)) {
            delve_entity_int_map_erase(self->world, &brain->threat, enemy);
        } else if (brain->threat.items[i].value > most) {
            most = brain->threat.items[i].value;
            worst = enemy;
        }
    }
    hasa_relate(self->world, self->entity, DELVE_RELATION_HUNTS, worst);
}

static bool still_leads_to(const HasaWorld *world, const DelveChase *chase, DelvePlace goal)
{
    return chase->path.count > 0 && distance(chase->path.items[0], goal) == 0 &&
           is_free(world, chase->path.items[chase->path.count - 1]);
}

/* This part is active only while there is a target. */
void delve_chase_on_act(DelveChase *chase, const DelveSelf *self)
{
    HasaEntity prey = hasa_target(self->world, self->entity, DELVE_RELATION_HUNTS);
    if (attack(self->world, self->entity, prey))
        return;
    DelvePlace goal = delve_common(self->world, prey)->pos;
    if (!still_leads_to(self->world, chase, goal)) {
        DelvePlace steps[TILE_COUNT];
        delve_place_buffer_assign(self->world, &chase->path, steps,
                                  path_find(self->world, self->common->pos, goal, steps));
    }
    DelveTally *tally = &delve_globals(self->world)->tally;
    if ((int)chase->path.count > tally->longest_path)
        tally->longest_path = (int)chase->path.count;
    if (still_leads_to(self->world, chase, goal)) {
        step_to(self->world, self->entity, chase->path.items[chase->path.count - 1]);
        delve_place_buffer_remove(self->world, &chase->path, chase->path.count - 1);
    }
}

void delve_chase_on_deactivate(DelveChase *chase, const DelveSelf *self)
{
    if (hasa_is_restoring(self->world) || !hasa_alive(self->world, self->entity))
        return;
    delve_place_buffer_resize(self->world, &chase->path, 0);
    delve_globals(self->world)->tally.targets_lost +=
        !hasa_has_condition(self->world, self->entity, DELVE_CONDITION_HUNTING);
}

void delve_wander_on_act(DelveWander *wander, const DelveSelf *self)
{
    (void)wander;
    int way = roll(self->world, 12);
    if (way < 4 && is_free(self->world, place_plus(self->common->pos, directions[way])))
        step_to(self->world, self->entity, place_plus(self->common->pos, directions[way]));
}

void delve_caster_on_act(DelveCaster *caster, const DelveSelf *self)
{
    if (caster->wait > 0)
        caster->wait--;
    else if (cast(self->world, self->entity, delve_caster_props(self)->spell))
        caster->wait = delve_caster_props(self)->every;
}

void delve_boss_on_die(DelveBoss *boss, const DelveSelf *self)
{
    (void)boss;
    delve_globals(self->world)->won = true;
}
