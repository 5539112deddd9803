/* The swarm as hand-written objects. */
#include "objects.h"
#include "swarm/rules.h"

enum { MOVER, TIMER, BRAIN, COMPONENTS, TICKING = BRAIN };
enum { IDLE = 1 }; /* the state in which nothing is active */

typedef struct {
    Component base;
    Mover mover;
} MoverComponent;

typedef struct {
    Component base;
    Timer timer;
} TimerComponent;

typedef struct {
    Component base;
    Mind mind;
} BrainComponent;

static void activate_mover(Component *component, World *world)
{
    (void)component;
    world->hooks += MOVER_ACTIVATED;
}

static void deactivate_mover(Component *component, World *world)
{
    (void)component;
    world->hooks += MOVER_DEACTIVATED;
}

static void tick_mover(Component *component, Object *owner, float dt)
{
    const Mover *mover = &((MoverComponent *)component)->mover;
    move(&owner->position, mover->direction, mover->speed, dt);
}

static void activate_timer(Component *component, World *world)
{
    (void)component;
    world->hooks += TIMER_ACTIVATED;
}

static void deactivate_timer(Component *component, World *world)
{
    (void)component;
    world->hooks += TIMER_DEACTIVATED;
}

static void tick_timer(Component *component, Object *owner, float dt)
{
    (void)owner;
    Timer *timer = &((TimerComponent *)component)->timer;
    count_time(&timer->time, timer->period, &timer->fired, dt);
}

static uint32_t think_as_hunter(Component *component, uint32_t stimulus)
{
    return hunt(&((BrainComponent *)component)->mind, stimulus);
}

static uint32_t think_as_grazer(Component *component, uint32_t stimulus)
{
    return graze(&((BrainComponent *)component)->mind, stimulus);
}

static const Vtable mover_vtable = {.activate = activate_mover, .deactivate = deactivate_mover, .tick = tick_mover};
static const Vtable timer_vtable = {.activate = activate_timer, .deactivate = deactivate_timer, .tick = tick_timer};
static const Vtable brain_vtables[] = {[HUNTER] = {.think = think_as_hunter}, [GRAZER] = {.think = think_as_grazer}};

static Component *new_brain(uint8_t brain, Mind mind)
{
    BrainComponent *component = checked(malloc(sizeof *component));
    *component = (BrainComponent){{&brain_vtables[brain], ALL_STATES}, mind};
    return &component->base;
}

static inline void give_components(Object *object, Mover mover, Timer timer, Mind mind)
{
    MoverComponent *moving = checked(malloc(sizeof *moving));
    TimerComponent *timing = checked(malloc(sizeof *timing));
    *moving = (MoverComponent){{&mover_vtable, MOVER_STATES}, mover};
    *timing = (TimerComponent){{&timer_vtable, TIMER_STATES}, timer};
    object->components[MOVER] = &moving->base;
    object->components[TIMER] = &timing->base;
    object->components[BRAIN] = new_brain(HUNTER, mind);
}

static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        Object *object = new_object(order, COMPONENTS, TICKING);
        give_components(object, first_mover(order->id), first_timer(order->id), first_mind(order->id));
        order->handle = add_object(world, object);
    }
}

static uint64_t lookup(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const Object *object = find_object(world, order->handle);
        const Component *component = object ? find_component(object, &mover_vtable) : NULL;
        if (component)
            sum += float_bits(((const MoverComponent *)component)->mover.speed);
    }
    return sum;
}

static uint64_t slot_call(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const Object *object = find_object(world, order->handle);
        Component *brain = object ? object->components[BRAIN] : NULL;
        if (brain && active_in(brain, object->state))
            sum += brain->vtable->think(brain, order->id);
    }
    return sum;
}

static void slot_swap(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        Object *object = find_object(world, order->handle);
        if (!object)
            continue;
        free(object->components[BRAIN]);
        object->components[BRAIN] = new_brain(order->brain, first_mind(order->id));
    }
}

static void morph(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        Object *object = find_object(world, order->handle);
        if (!object)
            continue;
        uint8_t state = object->state;
        set_object_state(world, object, IDLE);
        object->type = order->type;
        free(object->components[BRAIN]);
        object->components[BRAIN] = new_brain(brain_of(order->type), default_mind());
        set_object_state(world, object, state);
    }
}

static uint64_t entity_digest(World *world, Handle handle)
{
    const Object *object = find_object(world, handle);
    if (!object)
        return 0;
    return digest_specimen(&(Specimen){
        .type = object->type,
        .state = object->state,
        .brain = object->components[BRAIN]->vtable == &brain_vtables[GRAZER],
        .position = object->position,
        .mover = ((const MoverComponent *)object->components[MOVER])->mover,
        .timer = ((const TimerComponent *)object->components[TIMER])->timer,
        .mind = ((const BrainComponent *)object->components[BRAIN])->mind,
    });
}

static const Contender swarm_by_vtable = {
    .name = "vtable",
    .slow = true,
    .open = open_objects,
    .close = close_objects,
    .spawn = spawn,
    .destroy = destroy_objects,
    .set_state = set_object_states,
    .tick = tick_objects,
    .lookup = lookup,
    .slot_call = slot_call,
    .slot_swap = slot_swap,
    .morph = morph,
    .entity_digest = entity_digest,
    .hooks = object_hooks,
    .population = count_objects,
};

ENTRIES
{
    enter_contender(&swarm_by_vtable, SWARM_WORKLOADS " morph_real");
}
