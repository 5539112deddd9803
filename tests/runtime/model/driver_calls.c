/* Turns a Call into a call of the runtime or the generated code. Every component with fields starts with its value. */
#include "driver.h"

#include <stdlib.h>
#include <string.h>

#define AT(TRAIT, Type, snake) \
    case TRAIT:                \
        return toy_##snake##_at(world, entity, part);

void *part_at(const HasaWorld *world, HasaEntity entity, HasaPart part, Trait component)
{
    switch (component) {
        EACH_COMPONENT(AT)
    default:
        return NULL;
    }
}

#define GET(TRAIT, Type, snake) \
    case TRAIT:                 \
        return toy_##snake##_get(world, entity);

void *first_part(const HasaWorld *world, HasaEntity entity, Trait component)
{
    switch (component) {
        EACH_COMPONENT(GET)
    default:
        return NULL;
    }
}

#define PLUG(TRAIT, Type, snake)                                                           \
    case TRAIT: {                                                                          \
        Toy##Type value = toy_##snake##_defaults(world);                                   \
        memcpy(&value, &call->value, component_has_value(TRAIT) ? sizeof call->value : 0); \
        if ((TRAIT) == SACK)                                                               \
            stock_sack((ToySack *)(void *)&value, call->value);                            \
        return toy_##snake##_plug(world, entity, call->name, call->value ? &value : NULL); \
    }

static HasaResult plug(HasaWorld *world, HasaEntity entity, const Call *call)
{
    switch (call->detail) {
        EACH_COMPONENT(PLUG)
    default:
        disagree("the script plugs what is no component", 0);
    }
}

/* Gives the Id of one new entity, or else the call's result. `fill` sets each part to `v` plus its position. */
#define BUILD(TYPE, Type, snake, fill)                                                \
    case TOY_TYPE_##TYPE: {                                                           \
        Toy##Type##Def def = toy_##snake##_defaults(world);                           \
        def.common.mark = v;                                                          \
        def.state = call->detail;                                                     \
        (void)(fill);                                                                 \
        if (call->op == OP_MORPH)                                                     \
            return toy_##snake##_morph(world, entity, &def);                          \
        if (call->op == OP_NEW_MANY)                                                  \
            return toy_##snake##_new_many(world, v ? &def : NULL, call->count, many); \
        return meet(driver, toy_##snake##_new(world, &def));                          \
    }

static int64_t build_from_def(Driver *driver, HasaEntity entity, const Call *call, HasaEntity *many)
{
    HasaWorld *world = driver->world;
    int v = call->value;
    switch (call->name) {
        BUILD(HUSK, Husk, husk, 0)
        BUILD(DUST, Dust, dust, def.anchor.value = v)
        BUILD(MOTE, Mote, mote, (def.anchor.value = v, def.spare.value = v + 1))
        BUILD(SPARK, Spark, spark, def.anchor.value = v)
        BUILD(POD, Pod, pod, 0)
        BUILD(WISP, Wisp, wisp,
              (def.needy.value = v, def.anchor.value = v + 1, def.spare.value = v + 2, def.core.value = v + 3,
               def.tool.value = v + 4, def.linker.value = v + 5))
        BUILD(GHOST, Ghost, ghost,
              (def.core.value = v, def.anchor.value = v + 1, def.needy.value = v + 2, def.spare.value = v + 3,
               def.peer.value = v + 4, def.bell.value = v + 5))
        BUILD(CHIME, Chime, chime, 0)
        BUILD(CUB, Cub, cub, (def.core.value = v, def.spare.value = v + 1, def.linker.value = v + 2))
        BUILD(BEAST, Beast, beast,
              (def.core.base.value = v, def.anchor.value = v + 1, def.linker.value = v + 2, def.peer.value = v + 3,
               def.spare.value = v + 6, def.needy.value = v + 8))
        BUILD(ROBOT, Robot, robot,
              (def.tool.value = v, def.core.base.value = v + 1, def.needy.value = v + 2, def.anchor.value = v + 3))
        BUILD(QUEEN, Queen, queen, def.tool.value = v + 1)
        BUILD(TENT, Tent, tent,
              (stock_sack(&def.core, v), def.anchor.value = v + 1, stock_sack(&def.spare, v + 3),
               stock_sack(&def.tool, v + 4)))
        BUILD(QUILL, Quill, quill, def.anchor.value = v)
        BUILD(PACK, Pack, pack, (stock_sack(&def.core, v), def.anchor.value = v + 1))
    default:
        disagree("the script has a def for what is no type", 0);
    }
}

static int64_t build_many(Driver *driver, const Request *request)
{
    HasaEntity *entities = allocate_array(request->call.count, sizeof *entities);
    driver->litter = (Litter){.request = request, .entities = entities};
    int64_t result = build_from_def(driver, (HasaEntity){0}, &request->call, entities);
    if (result == HASA_OK)
        announce_litter(driver, entities[0]);
    driver->litter.request = NULL;
    for (uint32_t i = 0; i < request->call.count; i++)
        if (hasa_is_null(entities[i]) != (result != HASA_OK))
            disagree("_new_many gave some handles after a failure, or not all after a success", 0);
    free(entities);
    return result;
}

static int64_t build(Driver *driver, HasaEntity entity, const Call *call)
{
    if (call->op != OP_NEW_BY_TYPE && call->value && type_spec(call->name))
        return build_from_def(driver, entity, call, NULL);
    if (call->op == OP_MORPH)
        return toy_morph(driver->world, entity, call->name);
    ToyCommon common = {call->value};
    return meet(driver, toy_new(driver->world, call->name, call->value ? &common : NULL));
}

static HasaResult write_values(HasaWorld *world, HasaEntity entity, const Call *call)
{
    if (!hasa_alive(world, entity))
        return HASA_STALE;
    toy_common(world, entity)->mark = toy_globals(world)->tally = call->value;
    Trait component = component_in(world, entity, call->name);
    if (component_has_value(component))
        *(int *)part_at(world, entity, call->name, component) = call->value;
    return HASA_OK;
}

static HasaResult change_world(Driver *driver, Phase phase, HasaResult (*change)(HasaWorld *))
{
    Phase outer = driver->phase;
    if (!driver->callbacks)
        driver->phase = phase;
    HasaResult result = change(driver->world);
    driver->phase = outer;
    if (change == hasa_world_free && !driver->callbacks)
        driver->world = NULL;
    return result;
}

static int64_t call_on_world(Driver *driver, const Request *request)
{
    const Call *call = &request->call;
    switch (call->op) {
    case OP_TICK_ALL:
        toy_ticking_tick_all(driver->world, call->value);
        return 0;
    case OP_AGE_ALL:
        toy_ticking_age_all(driver->world, call->value);
        return 0;
    case OP_OPEN:
        return open_scene(driver, request);
    case OP_CLOSE:
        return hasa_scene_close(driver->world, driver->scenes[request->scene]);
    case OP_EMIT:
    case OP_FRAME:
    case OP_CONFIRM:
    case OP_SHOW:
        return call_on_events(driver, request);
    case OP_LOOP:
        run_loop(driver, request);
        return 0;
    case OP_DEFER_BEGIN:
        driver->scopes++;
        return hasa_defer_begin(driver->world);
    case OP_DEFER_END:
        driver->scopes -= driver->scopes > 0;
        return hasa_defer_end(driver->world);
    case OP_RESERVE:
        return hasa_reserve(driver->world, call->name, (size_t)call->value);
    case OP_TAKE:
        return take_bookmark(driver, (Taking)call->detail);
    case OP_RESTORE:
        return restore_bookmark(driver);
    case OP_COMPACT:
        return change_world(driver, COMPACTING, hasa_compact);
    default:
        return change_world(driver, CLOSING, call->op == OP_CLEAR ? hasa_world_clear : hasa_world_free);
    }
}

int64_t make_call(Driver *driver, const Request *request)
{
    HasaWorld *world = driver->world;
    HasaEntity entity = driver->known[request->target].handle;
    const Call *call = &request->call;
    switch (call->op) {
    case OP_NEW:
    case OP_NEW_BY_TYPE:
    case OP_MORPH:
        return build(driver, entity, call);
    case OP_NEW_MANY:
        return build_many(driver, request);
    case OP_CLONE:
        return make_clone(driver, request);
    case OP_DESTROY:
        return hasa_destroy(world, entity);
    case OP_SET_STATE:
        return hasa_set_state(world, entity, call->name);
    case OP_RESTART:
        return hasa_restart_state(world, entity);
    case OP_SET_ENABLED:
        return hasa_set_enabled(world, entity, call->name, call->detail);
    case OP_GRANT:
        return hasa_grant(world, entity, call->name);
    case OP_REVOKE:
        return hasa_revoke(world, entity, call->name);
    case OP_SET_ASLEEP:
        return hasa_set_asleep(world, entity, call->detail);
    case OP_PLUG:
        return plug(world, entity, call);
    case OP_UNPLUG:
        return hasa_unplug(world, entity, call->name);
    case OP_SET_PARENT:
        return hasa_set_parent(world, entity, driver->known[request->other].handle);
    case OP_RELATE:
        return hasa_relate(world, entity, call->name, driver->known[request->other].handle);
    case OP_ADOPT:
        return hasa_scene_adopt(world, driver->scenes[request->scene], entity);
    case OP_STUFF:
        return stuff(driver, request);
    case OP_TOTAL:
        return toy_asking_total(world, entity);
    case OP_WRITE:
        return write_values(world, entity, call);
    case OP_TICK:
        toy_ticking_tick(world, entity, call->value);
        return 0;
    case OP_TICK_AT:
        toy_ticking_tick_at(world, entity, call->name, call->value);
        return 0;
    case OP_ASK:
        return toy_asking_ask(world, entity);
    case OP_ASK_AT:
        return toy_asking_ask_at(world, entity, call->name);
    case OP_PARENTS_FIRST:
        list_parents_first(driver, entity);
        return 0;
    default:
        return call_on_world(driver, request);
    }
}
