/* A scripted player: it clears each room, takes what is there, and goes by way of the crypt to the vault. */
#include "game.h"

typedef struct Errand {
    DelvePlace first_step;
    size_t length;
} Errand;

static void consider(const HasaWorld *world, Errand *best, DelvePlace goal)
{
    DelvePlace steps[TILE_COUNT];
    size_t length = path_find(world, delve_common(world, delve_globals(world)->hero)->pos, goal, steps);
    if (length > 0 && (best->length == 0 || length < best->length))
        *best = (Errand){steps[length - 1], length};
}

static Errand next_errand(const HasaWorld *world, HasaEntity hero)
{
    Errand best = {0};
    for (DelveLivingIter it = delve_living_iter(world); delve_living_next(&it);) {
        if (are_enemies(world, hero, it.entity))
            consider(world, &best, it.common->pos);
    }
    for (DelveFindIter it = delve_find_iter(world); best.length != 1 && delve_find_next(&it);)
        consider(world, &best, it.common->pos);
    for (DelveChestIter it = delve_chest_iter(world); best.length != 1 && delve_chest_next(&it);) {
        if (!hasa_alive(world, it.chest->guard))
            consider(world, &best, it.common->pos);
    }
    DelveRoomId wanted = bag_count(world, hero, DELVE_ITEM_VAULT_KEY) ? DELVE_ROOM_VAULT : DELVE_ROOM_CRYPT;
    if (delve_globals(world)->room != DELVE_ROOM_HALL)
        wanted = delve_globals(world)->won ? 0 : DELVE_ROOM_HALL;
    for (DelveDoorIter it = delve_door_iter(world); best.length == 0 && delve_door_next(&it);) {
        if (it.door->to == wanted)
            consider(world, &best, it.common->pos);
    }
    return best;
}

/* 0 for none. */
static DelveSpellId best_spell(const HasaWorld *world, HasaEntity hero)
{
    HasaEntity enemy = nearest_enemy(world, hero, 5);
    if (hasa_is_null(enemy))
        return 0;
    int hunters = 0;
    for (HasaSourceIter it = hasa_source_iter(world, hero, DELVE_RELATION_HUNTS); hasa_source_next(&it);)
        hunters++;
    DelveSpellId spell = hunters > 1 ? DELVE_SPELL_FIREBALL : DELVE_SPELL_FROST;
    if (hasa_count(world, DELVE_TYPE_WOLF) == 0 && mana_of(world, hero) > 9)
        spell = DELVE_SPELL_CALL_WOLF;
    else if (2 * hp_of(world, hero) < most_hp_of(world, hero) &&
             !hasa_has_condition(world, hero, DELVE_CONDITION_WARDED))
        spell = DELVE_SPELL_WARD;
    else if (spell == DELVE_SPELL_FROST &&
             (hp_of(world, enemy) < 10 || hasa_has_condition(world, enemy, DELVE_CONDITION_STUNNED)))
        return 0;
    return mana_of(world, hero) >= delve_spell(world, spell)->mana ? spell : 0;
}

DelveCommand script_command(HasaWorld *world)
{
    HasaEntity hero = delve_globals(world)->hero;
    DelveCommand wait = {.kind = DELVE_COMMAND_WAIT};
    if (!hasa_alive(world, hero))
        return wait;
    if (hp_of(world, hero) < 25 && bag_count(world, hero, DELVE_ITEM_POTION) > 0)
        return (DelveCommand){.kind = DELVE_COMMAND_DRINK, .as.drink = DELVE_ITEM_POTION};
    DelveSpellId spell = best_spell(world, hero);
    if (spell)
        return (DelveCommand){.kind = DELVE_COMMAND_CAST, .as.cast = spell};
    Errand errand = next_errand(world, hero);
    DelvePlace pos = delve_common(world, hero)->pos;
    DelvePlace way = {errand.first_step.x - pos.x, errand.first_step.y - pos.y};
    return errand.length ? (DelveCommand){.kind = DELVE_COMMAND_STEP, .as.step = way} : wait;
}
