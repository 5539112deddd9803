/* The strategy game as hand-written objects. A tag is a fact about the type, and takes no memory. */
#include "objects.h"
#include "strategy_game.h"

typedef struct {
    Component base;
    uint32_t value, rate;
    uint32_t extra[];
} Trait;

#define DEFINE_TICK(n)                                                  \
    static void tick_##n(Component *component, Object *owner, float dt) \
    {                                                                   \
        Trait *trait = (Trait *)component;                              \
        tick_trait(n, &trait->value, trait->rate);                      \
        if (TRAIT_MOVES(n))                                             \
            move_unit(&owner->position, trait->rate, dt);               \
    }

#define DEFINE_HOOKS(n)                                                   \
    static void activate_##n(Component *component, World *world)          \
    {                                                                     \
        world->hooks += trait_activated(n, ((Trait *)component)->rate);   \
    }                                                                     \
    static void deactivate_##n(Component *component, World *world)        \
    {                                                                     \
        world->hooks += trait_deactivated(n, ((Trait *)component)->rate); \
    }

EACH_TICKING_TRAIT(DEFINE_TICK)
EACH_HOOKED_TRAIT(DEFINE_HOOKS)

#define TICK_ENTRY(n) [n].tick = tick_##n,
#define HOOK_ENTRIES(n) [n].activate = activate_##n, [n].deactivate = deactivate_##n,

static const Vtable vtables[TRAITS] = {EACH_TICKING_TRAIT(TICK_ENTRY) EACH_HOOKED_TRAIT(HOOK_ENTRIES)};

static Component *new_trait(PartPlan part)
{
    TraitPlan plan = trait_plans[part.trait];
    Trait *trait = checked(malloc(sizeof(Trait) + plan.extra * sizeof(uint32_t)));
    trait->base = (Component){&vtables[part.trait], masks[plan.mask]};
    trait->value = 0;
    trait->rate = part.rate;
    memset(trait->extra, 0, plan.extra * sizeof(uint32_t));
    return &trait->base;
}

static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        const PartPlan *parts = &part_plans[first_part[order->type]];
        uint8_t count = (uint8_t)(first_part[order->type + 1] - first_part[order->type]);
        while (!trait_plans[parts[count - 1].trait].extra)
            count--; /* tags come last */
        Object *object = new_object(order, count, 0);
        for (uint32_t i = 0; i < count; i++) {
            object->components[i] = new_trait(parts[i]);
            if (trait_plans[parts[i].trait].ticks)
                object->ticking++;
        }
        order->handle = add_object(world, object);
    }
}

static uint64_t lookup(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const Object *object = find_object(world, order->handle);
        const Component *health = object ? find_component(object, &vtables[HEALTH]) : NULL;
        if (health)
            sum += ((const Trait *)health)->value;
    }
    return sum;
}

static uint64_t entity_digest(World *world, Handle handle)
{
    const Object *object = find_object(world, handle);
    if (!object)
        return 0;
    uint64_t sum = digest_unit(object->type, object->state, object->position);
    for (uint32_t i = 0; i < object->count; i++) {
        const Trait *trait = (const Trait *)object->components[i];
        sum += digest_trait((uint32_t)(trait->base.vtable - vtables), trait->value, trait->rate);
    }
    for (uint32_t tag = first_part[object->type] + object->count; tag < first_part[object->type + 1]; tag++)
        sum += digest_trait(part_plans[tag].trait, 0, 0);
    return sum;
}

static const Contender strategy_by_vtable = {
    .name = "vtable",
    .type_count = UNIT_TYPES,
    .open = open_objects,
    .close = close_objects,
    .spawn = spawn,
    .destroy = destroy_objects,
    .set_state = set_object_states,
    .tick = tick_objects,
    .lookup = lookup,
    .entity_digest = entity_digest,
    .hooks = object_hooks,
    .population = count_objects,
};

ENTRIES
{
    enter_contender(&strategy_by_vtable, "strategy bytes_strategy");
}
