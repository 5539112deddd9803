/* Random calls. Most are valid, and near the entity at hand. Each run leaves out some calls and types and favours
 * others, so that rare mixtures come up. */
#include "driver.h"

static uint32_t below(Chooser *chooser, size_t limit)
{
    uint64_t z = chooser->random += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((z ^ z >> 31) % limit);
}

static bool one_in(Chooser *chooser, size_t odds)
{
    return below(chooser, odds) == 0;
}

Chooser chooser_new(uint64_t seed, uint32_t crowd)
{
    static const unsigned usual[OP_COUNT] = {
        [OP_NEW] = 30,          [OP_NEW_BY_TYPE] = 8,  [OP_MORPH] = 30,      [OP_DESTROY] = 20, [OP_SET_STATE] = 40,
        [OP_RESTART] = 12,      [OP_SET_ENABLED] = 25, [OP_GRANT] = 15,      [OP_REVOKE] = 15,  [OP_SET_ASLEEP] = 10,
        [OP_PLUG] = 30,         [OP_UNPLUG] = 10,      [OP_SET_PARENT] = 20, [OP_WRITE] = 6,    [OP_TICK] = 15,
        [OP_TICK_AT] = 8,       [OP_TICK_ALL] = 6,     [OP_ASK] = 6,         [OP_ASK_AT] = 4,   [OP_LOOP] = 16,
        [OP_PARENTS_FIRST] = 2, [OP_DEFER_BEGIN] = 6,  [OP_DEFER_END] = 1,   [OP_RESERVE] = 2,  [OP_COMPACT] = 4,
        [OP_CLEAR] = 1,         [OP_TAKE] = 5,         [OP_RESTORE] = 6,     [OP_FREE] = 1,     [OP_NEW_MANY] = 4,
        [OP_RELATE] = 30,       [OP_ADOPT] = 8,        [OP_CLONE] = 8,       [OP_STUFF] = 40,   [OP_AGE_ALL] = 4,
        [OP_TOTAL] = 4,         [OP_OPEN] = 5,         [OP_CLOSE] = 4,       [OP_EMIT] = 12,    [OP_FRAME] = 6,
        [OP_CONFIRM] = 1,       [OP_SHOW] = 4};
    static const unsigned factors[] = {0, 1, 1, 1, 1, 4};
    const uint32_t without_hooks = 1 << TOY_TYPE_HUSK | 1 << TOY_TYPE_DUST | 1 << TOY_TYPE_MOTE | 1 << TOY_TYPE_SPARK |
                                   1 << TOY_TYPE_POD | 1 << TOY_TYPE_QUILL;
    Chooser chooser = {.random = seed};
    for (int op = 0; op < OP_COUNT; op++)
        chooser.weights[op] = usual[op] * factors[below(&chooser, 6)];
    chooser.weights[OP_NEW] = usual[OP_NEW];
    bool childless = one_in(&chooser, 3); /* entities that no add-on has tied take shorter paths */
    if (childless)
        chooser.weights[OP_SET_PARENT] = chooser.weights[OP_RELATE] = chooser.weights[OP_OPEN] = 0;
    while (!chooser.types) {
        for (int type = 1; type <= TYPE_COUNT; type++)
            if (!childless || family_size((HasaType)type) == 1)
                chooser.types |= (uint32_t)(below(&chooser, 4) > (without_hooks >> type & 1)) << type;
        chooser.types &= crowd > HUGE_CROWD ? without_hooks : UINT32_MAX;
    }
    return chooser;
}

static Op choose_op(Chooser *chooser)
{
    unsigned total = 0;
    for (int op = 0; op < OP_COUNT; op++)
        total += chooser->weights[op];
    Op op = OP_NEW;
    for (unsigned pick = below(chooser, total); pick >= chooser->weights[op]; op++)
        pick -= chooser->weights[op];
    return op;
}

static HasaType choose_type(Chooser *chooser)
{
    for (;;) {
        HasaType type = (HasaType)(1 + below(chooser, TYPE_COUNT));
        if (chooser->types >> type & 1)
            return type;
    }
}

/* It meets no entity, since a replay would not. */
static Id choose_entity(Driver *driver, Id near)
{
    Chooser *chooser = driver->chooser;
    uint32_t pick = below(chooser, 32);
    if (pick == 0 || !driver->living_count)
        return below(chooser, driver->count + 1);
    if (near && pick < 14)
        return near;
    if (near && pick < 17 && driver->trace.origins[near].parent)
        return driver->trace.origins[near].parent;
    if (near && pick < 22) {
        Id neighbour = near + below(chooser, 5) - 1;
        return neighbour <= driver->count ? neighbour : driver->count;
    }
    return driver->living[below(chooser, driver->living_count)];
}

static Label choose_other(Driver *driver, Id near)
{
    Chooser *chooser = driver->chooser;
    const Known *other = &driver->known[one_in(chooser, 6) ? 0 : choose_entity(driver, near)];
    HasaType type = hasa_type(driver->world, other->handle);
    if (type && one_in(chooser, can_be_target(type) ? 8 : 40))
        chooser->hub = other->label;
    return one_in(chooser, 2) ? chooser->hub : other->label;
}

static HasaState choose_state(Chooser *chooser, HasaType type)
{
    HasaState state = type_spec(type) ? type_spec(type)->states[below(chooser, MAX_STATES)] : 0;
    return state && !one_in(chooser, 16) ? state : (HasaState)below(chooser, STATE_COUNT + 2);
}

static HasaPart choose_part(Chooser *chooser, HasaType type, bool slot)
{
    for (int tries = one_in(chooser, 16) ? 0 : 16; type_spec(type) && tries > 0; tries--) {
        const PartSpec *part = &type_spec(type)->parts[below(chooser, MAX_PARTS)];
        if (part->name && (part->slot || !slot))
            return part->name;
    }
    return (HasaPart)below(chooser, PART_COUNT + 2);
}

static Trait choose_component(Chooser *chooser, HasaType type, HasaPart slot)
{
    int position = type_spec(type) ? part_position(type, slot) : NO_POSITION;
    Trait component = (Trait)(BASE + below(chooser, TAG));
    for (int tries = 0; tries < 4 && position != NO_POSITION && !can_plug(type, position, component); tries++)
        component = (Trait)(BASE + below(chooser, TAG));
    return component;
}

static void choose_def(Chooser *chooser, Call *call)
{
    call->name = one_in(chooser, 60) ? (HasaType)(below(chooser, 2) * (TYPE_COUNT + 1)) : choose_type(chooser);
    if (call->op == OP_NEW_MANY) {
        call->name = base_type(choose_type(chooser));
        call->count = below(chooser, one_in(chooser, 10) ? 80 : 5);
    }
    bool has_def = call->op == OP_NEW_BY_TYPE || base_type(call->name) == call->name;
    call->value = (int)below(chooser, 2) * has_def * (100 + (int)below(chooser, 900));
    call->detail = call->value ? choose_state(chooser, call->name) : 0;
    if (type_spec(call->name) && !type_has_state(call->name, call->detail) && !one_in(chooser, 4))
        call->detail = 0;
}

static void choose_loop(Chooser *chooser, Call *call)
{
    call->name = (uint16_t)below(chooser, LOOP_COUNT);
    if (call->name == LOOP_TYPE)
        call->detail = base_type(choose_type(chooser));
    if (call->name == LOOP_COMPONENT)
        call->detail = (uint16_t)(BASE + below(chooser, TAG));
    if (call->name == LOOP_SOURCES)
        call->detail = (uint16_t)(1 + below(chooser, RELATION_COUNT));
    if (call->name < LOOP_CHILDREN)
        call->target = 0;
    else if (one_in(chooser, 2))
        call->target = chooser->hub;
}

static void choose_scene(Chooser *chooser, Call *call)
{
    call->name = choose_type(chooser);
    call->detail = choose_type(chooser);
    call->value = (int)below(chooser, SCENE_FLAGS) & (chooser->weights[OP_SET_PARENT] ? ~0 : ~SCENE_CHILD);
    if (!can_be_source(call->detail, TOY_RELATION_HUNTS) || !can_be_target(call->name))
        call->value &= ~SCENE_HUNTER;
    if (!can_be_target(call->name))
        call->value &= ~SCENE_RIDER;
}

static void choose_stuffing(Chooser *chooser, Call *call, HasaType type)
{
    static const HasaPart parts[] = {TOY_PART_CORE, TOY_PART_CORE, TOY_PART_SPARE, TOY_PART_TOOL};
    bool has_sack = base_type(type) == TOY_TYPE_TENT || type == TOY_TYPE_PACK;
    call->name = has_sack ? parts[below(chooser, 4)] : TOY_PART_TOOL;
    call->detail = (uint16_t)below(chooser, STUFF_COUNT);
    call->value = (int)below(chooser, 1000);
    if (!has_sack && call->detail < STUFF_SWAP)
        call->target = 0;
}

static void choose_arguments(Driver *driver, Call *call, HasaType type, Id near)
{
    Chooser *chooser = driver->chooser;
    switch (call->op) {
    case OP_NEW:
    case OP_NEW_BY_TYPE:
    case OP_NEW_MANY:
    case OP_MORPH:
    case OP_RESERVE:
        choose_def(chooser, call);
        call->value = call->op == OP_RESERVE ? (int)below(chooser, 2 * driver->script->crowd % 700 + 1) : call->value;
        break;
    case OP_SET_STATE:
        call->name = choose_state(chooser, type);
        break;
    case OP_GRANT:
    case OP_REVOKE:
        call->name = (HasaCondition)(one_in(chooser, 20) ? 3 * below(chooser, 2) : 1 + below(chooser, CONDITION_COUNT));
        break;
    case OP_SET_ENABLED:
    case OP_SET_ASLEEP:
        call->name = call->op == OP_SET_ENABLED ? choose_part(chooser, type, false) : 0;
        call->detail = one_in(chooser, 3) == (call->op == OP_SET_ASLEEP);
        break;
    case OP_PLUG:
    case OP_UNPLUG:
        call->name = choose_part(chooser, type, true);
        call->detail = (uint16_t)choose_component(chooser, type, call->name);
        call->value = call->op == OP_PLUG && one_in(chooser, 2) ? 100 + (int)below(chooser, 900) : 0;
        break;
    case OP_SET_PARENT:
    case OP_RELATE:
    case OP_STUFF:
        call->other = choose_other(driver, near);
        if (call->op == OP_RELATE)
            call->name =
                (HasaRelation)(one_in(chooser, 30) ? 3 * below(chooser, 2) : 1 + below(chooser, RELATION_COUNT));
        if (call->op == OP_STUFF)
            choose_stuffing(chooser, call, type);
        break;
    case OP_OPEN:
        choose_scene(chooser, call);
        break;
    case OP_ADOPT:
    case OP_CLOSE:
        call->count = below(chooser, 4);
        break;
    case OP_EMIT:
    case OP_CONFIRM:
    case OP_FRAME:
        call->value = (int)below(chooser, call->op == OP_CONFIRM ? 8 : PINGS);
        break;
    case OP_WRITE:
    case OP_TICK_AT:
    case OP_ASK_AT:
        call->name = choose_part(chooser, type, false);
        call->value = 1 + (int)below(chooser, 9);
        break;
    case OP_TICK:
    case OP_TICK_ALL:
    case OP_AGE_ALL:
        call->value = 1 + (int)below(chooser, 9);
        break;
    case OP_TAKE:
        call->detail = (uint16_t)below(chooser, driver->script->crowd > HUGE_CROWD ? TAKE_AS_SAVE : TAKE_COUNT);
        break;
    case OP_SHOW:
    case OP_RESTORE:
        call->detail = one_in(chooser, 2);
        break;
    case OP_LOOP:
        choose_loop(chooser, call);
        break;
    default:
        break;
    }
}

static bool takes_target(Op op)
{
    return op >= OP_MORPH && op <= OP_PARENTS_FIRST && op != OP_TICK_ALL && op != OP_AGE_ALL;
}

static Call choose_call(Driver *driver, Op op, Id near)
{
    Chooser *chooser = driver->chooser;
    bool everything = op == OP_PARENTS_FIRST && one_in(chooser, 2);
    const Known *target = &driver->known[takes_target(op) && !everything ? choose_entity(driver, near) : 0];
    Call call = {.op = op, .target = target->label};
    bool morphing = chooser->last.op == OP_MORPH && chooser->last.target == call.target && one_in(chooser, 2);
    choose_arguments(driver, &call, morphing ? chooser->last.name : hasa_type(driver->world, target->handle), near);
    call.starve = one_in(chooser, 6) ? 1 + below(chooser, 2) * below(chooser, op >= OP_OPEN ? 40 : 8) : 0;
    return call;
}

static bool walks_the_world(Op op)
{
    return op == OP_TICK_ALL || op == OP_AGE_ALL || op == OP_LOOP || op == OP_PARENTS_FIRST || op == OP_COMPACT ||
           op == OP_CLEAR || op == OP_RESTORE;
}

bool choose_reaction(Driver *driver, Site site, Id host, Call *call)
{
    Chooser *chooser = driver->chooser;
    bool goes_on = chooser->last.host == driver->known[host].label && one_in(chooser, 2);
    if (!chooser->left || !(goes_on || one_in(chooser, chooser->odds)))
        return false;
    chooser->left--;
    Op op = one_in(chooser, site == ON_CREATE ? 6 : 40) ? OP_REFUSE : choose_op(chooser);
    while ((walks_the_world(op) && !one_in(chooser, 1 + driver->script->crowd / 50)) ||
           (op == OP_CLEAR && !one_in(chooser, 4)))
        op = choose_op(chooser);
    *call = choose_call(driver, op, host);
    const Call *outer = &driver->trace.requests[0].call;
    if (site == ON_VISIT && outer->op == OP_LOOP && outer->name >= LOOP_CHILDREN && one_in(chooser, 2))
        *call =
            (Call){.op = outer->name == LOOP_CHILDREN ? OP_SET_PARENT : OP_RELATE, /* a newcomer to this very loop */
                   .target = driver->known[choose_entity(driver, 0)].label,
                   .other = outer->target,
                   .name = outer->detail};
    chooser->last = *call;
    chooser->last.host = driver->known[host].label;
    return true;
}

static Op choose_outer_op(Driver *driver)
{
    Chooser *chooser = driver->chooser;
    size_t population = hasa_count(driver->world, 0), crowd = driver->script->crowd;
    if (driver->scopes && one_in(chooser, 5))
        return OP_DEFER_END;
    if (crowd > 50 && (chooser->last.repeats || walks_the_world(chooser->last.op)) && one_in(chooser, 2))
        return one_in(chooser, 3) ? OP_LOOP : OP_TICK_ALL; /* while whole words of rows are alike */
    if (population < crowd && one_in(chooser, population < crowd / 2 ? 2 : 8))
        return OP_NEW;
    if (population > crowd + crowd / 2 && one_in(chooser, 2))
        return OP_DESTROY;
    Op op = choose_op(chooser);
    while (op == OP_FREE || (op == OP_CLEAR && !one_in(chooser, 2)))
        op = choose_op(chooser);
    return op;
}

/* A crowd is made and changed in bulk. */
static void choose_repeats(Driver *driver, Call *call)
{
    Chooser *chooser = driver->chooser;
    uint32_t crowd = driver->script->crowd, population = (uint32_t)hasa_count(driver->world, 0);
    if (crowd < 50)
        return;
    if (call->op == OP_NEW && population < crowd && type_spec(call->name)) {
        uint32_t missing = (crowd - population) / family_size(call->name);
        call->repeats = crowd > HUGE_CROWD || one_in(chooser, 2) ? missing : below(chooser, missing + 1);
    } else if (takes_target(call->op) && call->op <= OP_UNPLUG && one_in(chooser, 6)) {
        call->repeats = below(chooser, crowd);
        call->stride = 1 + below(chooser, 3);
    }
}

Call choose_step(Driver *driver)
{
    static const unsigned odds[] = {2, 3, 5, 10};
    Chooser *chooser = driver->chooser;
    Id near = driver->trace.request_count ? driver->trace.requests[0].target : 0;
    Call call = choose_call(driver, choose_outer_op(driver), near);
    choose_repeats(driver, &call);
    if (chooser->last.op == OP_RESERVE && !chooser->last.host && chooser->last.value)
        call =
            (Call){.op = OP_NEW, .name = chooser->last.name, .starve = 1, .repeats = (uint32_t)chooser->last.value - 1};
    chooser->left = one_in(chooser, 5) ? 0 : 1 + below(chooser, 16);
    chooser->odds = odds[below(chooser, 4)];
    if (walks_the_world(call.op) || call.repeats)
        chooser->odds *= 1 + driver->script->crowd / 40;
    return chooser->last = call;
}
