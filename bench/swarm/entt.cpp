// The swarm in EnTT, once with views and once with an owning group. Each state in which something is active has a tag,
// so a state change touches one pool and a tick makes one pass. Pools are looked up once, not through the registry.
#include "entt_support.hpp"
#include "swarm/rules.h"

#include <array>

namespace
{

struct Brain {
    uint32_t (*think)(Mind *mind, uint32_t stimulus);
    Mind mind;
};

struct Extra {
    uint32_t value;
};

struct Kind {
    uint8_t type;
};

template <int State> struct InState {
};

constexpr uint8_t idle = 1; // has no tag

constexpr uint64_t hooks_between(uint8_t from, uint8_t to)
{
    const auto change = [=](int states, int on, int off) {
        const int before = (states >> from) & 1;
        const int after = (states >> to) & 1;
        return static_cast<uint64_t>(before == after ? 0 : after ? on : off);
    };
    return change(MOVER_STATES, MOVER_ACTIVATED, MOVER_DEACTIVATED) +
           change(TIMER_STATES, TIMER_ACTIVATED, TIMER_DEACTIVATED);
}

struct Swarm {
    entt::registry registry;
    Pool<entt::entity> &entities = registry.storage<entt::entity>();
    Pool<Kind> &kinds = registry.storage<Kind>();
    Pool<Vec3> &positions = registry.storage<Vec3>();
    Pool<Mover> &movers = registry.storage<Mover>();
    Pool<Timer> &timers = registry.storage<Timer>();
    Pool<Brain> &brains = registry.storage<Brain>();
    Pool<Brain> *grazing = nullptr; // only for morphs, which move a creature between this pool and `brains`
    std::array<Pool<Extra> *, EXTRA_PARTS> extras{};
    Pool<InState<0>> &both = registry.storage<InState<0>>();
    Pool<InState<2>> &only_moving = registry.storage<InState<2>>();
    Pool<InState<3>> &only_timing = registry.storage<InState<3>>();
    uint64_t hooks = 0;

    uint8_t state_of(entt::entity entity) const
    {
        return both.contains(entity) ? 0 : only_moving.contains(entity) ? 2 : only_timing.contains(entity) ? 3 : idle;
    }

    void change_state(entt::entity entity, uint8_t from, uint8_t to)
    {
        if (from == to)
            return;
        if (from != idle)
            with_tag(from, [=](auto &pool) { pool.erase(entity); });
        if (to != idle)
            with_tag(to, [=](auto &pool) { pool.emplace(entity); });
        hooks += hooks_between(from, to);
    }

    template <typename Action> void with_tag(uint8_t state, Action action)
    {
        if (state == 0)
            action(both);
        else if (state == 2)
            action(only_moving);
        else
            action(only_timing);
    }
};

Swarm &swarm_of(World *world)
{
    return *reinterpret_cast<Swarm *>(world);
}

template <bool Grouped> auto fully_active(Swarm &swarm)
{
    if constexpr (Grouped)
        return swarm.registry.group<Vec3, Mover, Timer, InState<0>>();
    else
        return entt::basic_view{swarm.both, swarm.positions, swarm.movers, swarm.timers};
}

enum class Setup { plain, large, morphing };

template <bool Grouped, Setup For> World *open_world(uint32_t)
{
    auto *swarm = new Swarm;
    if constexpr (For == Setup::morphing)
        swarm->grazing = &swarm->registry.storage<Brain>(1);
    for (entt::id_type i = 0; For == Setup::large && i < EXTRA_PARTS; i++)
        swarm->extras[i] = &swarm->registry.storage<Extra>(2 + i);
    fully_active<Grouped>(*swarm);
    return reinterpret_cast<World *>(swarm);
}

void close_world(World *world)
{
    delete &swarm_of(world);
}

template <bool Large> FLATTEN void spawn(World *world, Orders orders)
{
    Swarm &swarm = swarm_of(world);
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        const entt::entity entity = swarm.registry.create();
        swarm.kinds.emplace(entity, static_cast<uint8_t>(order->type));
        swarm.positions.emplace(entity, first_position(order->id));
        swarm.movers.emplace(entity, first_mover(order->id));
        swarm.timers.emplace(entity, first_timer(order->id));
        swarm.brains.emplace(entity, hunt, first_mind(order->id));
        if constexpr (Large)
            for (Pool<Extra> *pool : swarm.extras)
                pool->emplace(entity, 0U);
        swarm.change_state(entity, idle, order->state);
        order->handle = entt::to_integral(entity);
    }
}

// Erasing from the pools that are known to hold the entity spares the registry's search through all of them.
template <bool Large> FLATTEN void destroy(World *world, Orders orders)
{
    Swarm &swarm = swarm_of(world);
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const entt::entity entity = entity_of(order->handle);
        if (!swarm.kinds.contains(entity))
            continue;
        swarm.change_state(entity, swarm.state_of(entity), idle);
        if constexpr (Large)
            for (Pool<Extra> *pool : swarm.extras)
                pool->erase(entity);
        swarm.brains.erase(entity);
        swarm.timers.erase(entity);
        swarm.movers.erase(entity);
        swarm.positions.erase(entity);
        swarm.kinds.erase(entity);
        swarm.entities.erase(entity);
    }
}

FLATTEN void set_state(World *world, Orders orders)
{
    Swarm &swarm = swarm_of(world);
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const entt::entity entity = entity_of(order->handle);
        if (swarm.registry.valid(entity))
            swarm.change_state(entity, swarm.state_of(entity), order->state);
    }
}

template <bool Grouped> FLATTEN void tick(World *world, float dt)
{
    Swarm &swarm = swarm_of(world);
    const auto moving = [dt](Vec3 &position, const Mover &mover) { move(&position, mover.direction, mover.speed, dt); };
    const auto timing = [dt](Timer &timer) { count_time(&timer.time, timer.period, &timer.fired, dt); };
    fully_active<Grouped>(swarm).each([=](Vec3 &position, const Mover &mover, Timer &timer) {
        moving(position, mover);
        timing(timer);
    });
    entt::basic_view{swarm.only_moving, swarm.positions, swarm.movers}.each(moving);
    entt::basic_view{swarm.only_timing, swarm.timers}.each(timing);
}

// A pool's `contains` compares versions, so it is the check of the handle too.
FLATTEN uint64_t lookup(World *world, Orders orders)
{
    const auto &movers = swarm_of(world).movers;
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        if (const entt::entity entity = entity_of(order->handle); movers.contains(entity))
            sum += float_bits(movers.get(entity).speed);
    return sum;
}

FLATTEN uint64_t slot_call(World *world, Orders orders)
{
    auto &brains = swarm_of(world).brains;
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        if (const entt::entity entity = entity_of(order->handle); brains.contains(entity)) {
            Brain &brain = brains.get(entity);
            sum += brain.think(&brain.mind, order->id);
        }
    }
    return sum;
}

FLATTEN void slot_swap(World *world, Orders orders)
{
    auto &brains = swarm_of(world).brains;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        if (const entt::entity entity = entity_of(order->handle); brains.contains(entity))
            brains.get(entity) = {order->brain == HUNTER ? hunt : graze, first_mind(order->id)};
}

// The kept components stay where they are.
FLATTEN void morph(World *world, Orders orders)
{
    Swarm &swarm = swarm_of(world);
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const entt::entity entity = entity_of(order->handle);
        if (!swarm.kinds.contains(entity))
            continue;
        const uint8_t state = swarm.state_of(entity);
        swarm.hooks += hooks_between(state, idle);
        swarm.kinds.get(entity).type = static_cast<uint8_t>(order->type);
        const bool grazes = brain_of(order->type) == GRAZER;
        (grazes ? swarm.brains : *swarm.grazing).erase(entity);
        (grazes ? *swarm.grazing : swarm.brains).emplace(entity, grazes ? graze : hunt, default_mind());
        swarm.hooks += hooks_between(idle, state);
    }
}

// An owning group is always packed.
void compact_group(World *, Orders)
{
}

void compact_view(World *world, Orders)
{
    Swarm &swarm = swarm_of(world);
    swarm.registry.sort<Vec3, InState<0>>();
    swarm.registry.sort<Mover, InState<0>>();
    swarm.registry.sort<Timer, InState<0>>();
}

FLATTEN uint64_t entity_digest(World *world, Handle handle)
{
    const Swarm &swarm = swarm_of(world);
    const entt::entity entity = entity_of(handle);
    const Brain &brain = (swarm.brains.contains(entity) ? swarm.brains : *swarm.grazing).get(entity);
    const Specimen specimen{swarm.kinds.get(entity).type,
                            swarm.state_of(entity),
                            brain.think == graze,
                            swarm.positions.get(entity),
                            swarm.movers.get(entity),
                            swarm.timers.get(entity),
                            brain.mind};
    return digest_specimen(&specimen);
}

uint64_t hooks(World *world)
{
    return swarm_of(world).hooks;
}

uint32_t population(World *world)
{
    return static_cast<uint32_t>(swarm_of(world).entities.free_list());
}

template <bool Grouped, Setup For> constexpr Contender contender() noexcept
{
    Contender it{};
    it.name = "entt";
    it.variant = Grouped ? "groups" : "views";
    it.open = open_world<Grouped, For>;
    it.close = close_world;
    it.spawn = spawn<For == Setup::large>;
    it.destroy = destroy<For == Setup::large>;
    it.set_state = set_state;
    it.tick = tick<Grouped>;
    it.lookup = lookup;
    it.slot_call = slot_call;
    it.slot_swap = slot_swap;
    it.morph = morph;
    it.compact = Grouped ? compact_group : compact_view;
    it.entity_digest = entity_digest;
    it.hooks = hooks;
    it.population = population;
    return it;
}

template <Setup For> void enter_both(const char *workloads)
{
    static constexpr Contender with_views = contender<false, For>(), with_groups = contender<true, For>();
    enter_contender(&with_views, workloads);
    enter_contender(&with_groups, workloads);
}

} // namespace

ENTRIES
{
    enter_both<Setup::plain>(SWARM_WORKLOADS " tick_compact");
    enter_both<Setup::large>("frame_typical");
    enter_both<Setup::morphing>("morph_real");
}
