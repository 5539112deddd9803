/* Attacks and spells, which are data, and the effects that they have. */
#include "game.h"

/* A second dose starts the time again. */
static void afflict(HasaWorld *world, HasaEntity victim, DelveStatusId id)
{
    DelveAfflictions *afflictions = delve_afflictions_get(world, victim);
    const DelveStatus *status = delve_status(world, id);
    for (size_t i = 0; i < afflictions->current.count; i++) {
        if (afflictions->current.items[i].status == id) {
            afflictions->current.items[i].turns = status->turns;
            return;
        }
    }
    if (delve_affliction_buffer_push(world, &afflictions->current, (DelveAffliction){id, status->turns}) != HASA_OK)
        return;
    hasa_grant(world, victim, status->condition);
    delve_globals(world)->tally.afflictions++;
    tell(world, name_of(world, victim), "is", status->name);
}

static void apply(HasaWorld *world, const DelveEffect *effect, HasaEntity source, HasaEntity target)
{
    DelvePlace place;
    switch (effect->kind) {
    case DELVE_EFFECT_DAMAGE: {
        int amount = effect->as.damage + roll(world, 2) - delve_armoured_armour(world, target);
        harm(world, source, target, amount > 1 ? amount : 1);
        break;
    }
    case DELVE_EFFECT_VENOM:
        harm(world, source, target, effect->as.venom);
        break;
    case DELVE_EFFECT_HEAL:
        harm(world, source, target, -effect->as.heal);
        break;
    case DELVE_EFFECT_AFFLICT:
        afflict(world, target, effect->as.afflict);
        break;
    case DELVE_EFFECT_SUMMON:
        if (nearest_free(world, delve_common(world, target)->pos, &place))
            room_spawn(world, effect->as.summon, place);
        break;
    default:
        break;
    }
}

void effects_apply(HasaWorld *world, DelveEffectList effects, HasaEntity source, HasaEntity target)
{
    for (size_t i = 0; i < effects.count && hasa_alive(world, target); i++)
        apply(world, &effects.items[i], source, target);
}

bool attack(HasaWorld *world, HasaEntity attacker, HasaEntity target)
{
    const DelveWeapon *weapon = delve_weapon(world, delve_armed_weapon(world, attacker));
    DelvePlace from = delve_common(world, attacker)->pos;
    DelvePlace to = delve_common(world, target)->pos;
    if (!weapon || distance(from, to) > weapon->range || !is_in_sight(world, from, to))
        return false;
    delve_attack_emit(world, &(DelveAttack){attacker, from, to, weapon->color});
    effects_apply(world, weapon->effects, attacker, target);
    return true;
}

bool cast(HasaWorld *world, HasaEntity caster, DelveSpellId id)
{
    const DelveSpell *spell = delve_spell(world, id);
    HasaEntity target = spell->range ? nearest_enemy(world, caster, spell->range) : caster;
    if (hasa_is_null(target))
        return false;
    DelvePlace to = delve_common(world, target)->pos;
    tell(world, name_of(world, caster), "casts", spell->name);
    delve_attack_emit(world, &(DelveAttack){caster, delve_common(world, caster)->pos, to, spell->color});
    delve_globals(world)->tally.spells++;
    for (DelveLivingIter it = delve_living_iter(world); delve_living_next(&it);) {
        bool is_near = distance(it.common->pos, to) <= spell->radius && are_enemies(world, caster, it.entity);
        if (is_near || hasa_same(it.entity, target))
            effects_apply(world, spell->effects, caster, it.entity);
    }
    return true;
}

DelveWeaponId delve_claws_on_weapon(DelveClaws *claws, const DelveSelf *self)
{
    (void)claws;
    return delve_claws_props(self)->weapon;
}
