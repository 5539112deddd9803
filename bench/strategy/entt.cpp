// The strategy game in EnTT, with views and with owning groups. Each trait has a pool, and each mask a tag.
//
// Traits that do not tick share a C++ type with others of their size, and their pools are told apart by name. That does
// the same work at run time and compiles several times faster.
#include "entt_support.hpp"
#include "strategy_game.h"

#include <array>
#include <utility>
#include <vector>

namespace
{

struct Values {
    uint32_t value, rate;
};

template <int Key, int Extra> struct Data {
    Values values;
    uint32_t extra[Extra];
};

template <int Key> struct Data<Key, 0> {
};

template <int N> using Trait = Data<trait_plans[N].ticks ? N : -1, trait_plans[N].extra>;

template <size_t Mask> struct Active {
};

struct Unit {
    uint16_t type;
    uint8_t state;
};

// A pool whose type is known only at run time.
struct AnyPool {
    entt::sparse_set *set;
    void (*add)(entt::sparse_set &set, entt::entity entity, uint32_t rate);
    Values (*read)(const entt::sparse_set &set, entt::entity entity);
};

template <typename Type> void add_to(entt::sparse_set &set, entt::entity entity, [[maybe_unused]] uint32_t rate)
{
    if constexpr (std::is_empty_v<Type>)
        static_cast<Pool<Type> &>(set).emplace(entity);
    else
        static_cast<Pool<Type> &>(set).emplace(entity, Type{{0, rate}, {}});
}

template <typename Type>
Values read_from([[maybe_unused]] const entt::sparse_set &set, [[maybe_unused]] entt::entity entity)
{
    if constexpr (std::is_empty_v<Type>)
        return {};
    else
        return static_cast<const Pool<Type> &>(set).get(entity).values;
}

template <typename Type> AnyPool any_pool(entt::registry &registry, entt::id_type name)
{
    return {&registry.storage<Type>(name), add_to<Type>, read_from<Type>};
}

// Views and groups find a pool under its type's name.
template <typename Type> constexpr entt::id_type own_name = entt::type_hash<Type>::value();

struct Game {
    entt::registry registry;
    Pool<entt::entity> &entities = registry.storage<entt::entity>();
    Pool<Unit> &units = registry.storage<Unit>();
    Pool<Vec3> &positions = registry.storage<Vec3>();
    Pool<Trait<HEALTH>> &healths = registry.storage<Trait<HEALTH>>();
    std::array<AnyPool, TRAITS> traits{};
    std::array<AnyPool, MASKS> active{}; // ALWAYS has none
    std::array<std::vector<uint16_t>, UNIT_TYPES> hooked;
    uint64_t hooks = 0;

    Game()
    {
#define MAKE_POOL(n) traits[n] = any_pool<Trait<n>>(registry, trait_plans[n].ticks ? own_name<Trait<n>> : (n));
        EACH_TRAIT_WITH_DATA(MAKE_POOL)
        EACH_TAG(MAKE_POOL)
        make_mask_pools(std::make_index_sequence<MASKS - 1>{});
        for (uint32_t type = 0; type < UNIT_TYPES; type++)
            for (uint32_t part = first_part[type]; part < first_part[type + 1]; part++)
                if (trait_plans[part_plans[part].trait].hooked)
                    hooked[type].push_back(part_plans[part].trait);
    }

    template <size_t... Before> void make_mask_pools(std::index_sequence<Before...>)
    {
        ((active[Before + 1] = any_pool<Active<Before + 1>>(registry, own_name<Active<Before + 1>>)), ...);
    }

    // A state is given as its bit, and 0 stands for not existing.
    void change_state(entt::entity entity, uint16_t type, uint32_t from, uint32_t to)
    {
        for (const uint16_t trait : hooked[type]) {
            const uint8_t mask = masks[trait_plans[trait].mask];
            if (!(mask & from) == !(mask & to))
                continue;
            const uint32_t rate = traits[trait].read(*traits[trait].set, entity).rate;
            hooks += (mask & to) ? trait_activated(trait, rate) : trait_deactivated(trait, rate);
        }
        for (size_t mask = ALWAYS + 1; mask < MASKS; mask++) {
            if ((masks[mask] & from) && !(masks[mask] & to))
                active[mask].set->erase(entity);
            else if (!(masks[mask] & from) && (masks[mask] & to))
                active[mask].add(*active[mask].set, entity, 0);
        }
    }
};

Game &game_of(World *world)
{
    return *reinterpret_cast<Game *>(world);
}

template <bool Grouped, typename Type, typename... Others> auto select(entt::registry &registry)
{
    if constexpr (Grouped && sizeof...(Others) > 0)
        return registry.group<Type>(entt::get<Others...>);
    else
        return registry.view<Type, Others...>();
}

template <bool Grouped, int N, typename... Others> auto select_active(entt::registry &registry)
{
    if constexpr (trait_plans[N].mask == ALWAYS)
        return select<Grouped, Trait<N>, Others...>(registry);
    else
        return select<Grouped, Trait<N>, Others..., Active<trait_plans[N].mask>>(registry);
}

template <bool Grouped, int N> void tick_system(entt::registry &registry, [[maybe_unused]] float dt)
{
    if constexpr (TRAIT_MOVES(N)) {
        select_active<Grouped, N, Vec3>(registry).each([dt](Trait<N> &trait, Vec3 &position) {
            tick_trait(N, &trait.values.value, trait.values.rate);
            move_unit(&position, trait.values.rate, dt);
        });
    } else {
        select_active<Grouped, N>(registry).each(
            [](Trait<N> &trait) { tick_trait(N, &trait.values.value, trait.values.rate); });
    }
}

template <bool Grouped> void tick(World *world, float dt)
{
#define TICK_SYSTEM(n) tick_system<Grouped, n>(game_of(world).registry, dt);
    EACH_TICKING_TRAIT(TICK_SYSTEM)
}

template <bool Grouped> World *open_world(uint32_t)
{
    auto *world = reinterpret_cast<World *>(new Game);
    tick<Grouped>(world, 0); // makes the groups
    return world;
}

void close_world(World *world)
{
    delete &game_of(world);
}

FLATTEN void spawn(World *world, Orders orders)
{
    Game &game = game_of(world);
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        const entt::entity entity = game.registry.create();
        game.units.emplace(entity, order->type, order->state);
        game.positions.emplace(entity, first_position(order->id));
        for (uint32_t part = first_part[order->type]; part < first_part[order->type + 1]; part++) {
            const AnyPool &pool = game.traits[part_plans[part].trait];
            pool.add(*pool.set, entity, part_plans[part].rate);
        }
        game.change_state(entity, order->type, 0, 1U << order->state);
        order->handle = entt::to_integral(entity);
    }
}

// Erasing from the type's own pools spares the registry's search through all of them.
FLATTEN void destroy(World *world, Orders orders)
{
    Game &game = game_of(world);
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const entt::entity entity = entity_of(order->handle);
        if (!game.units.contains(entity))
            continue;
        const Unit unit = game.units.get(entity);
        game.change_state(entity, unit.type, 1U << unit.state, 0);
        for (uint32_t part = first_part[unit.type]; part < first_part[unit.type + 1]; part++)
            game.traits[part_plans[part].trait].set->erase(entity);
        game.positions.erase(entity);
        game.units.erase(entity);
        game.entities.erase(entity);
    }
}

FLATTEN void set_state(World *world, Orders orders)
{
    Game &game = game_of(world);
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        if (const entt::entity entity = entity_of(order->handle); game.units.contains(entity)) {
            Unit &unit = game.units.get(entity);
            game.change_state(entity, unit.type, 1U << std::exchange(unit.state, order->state), 1U << order->state);
        }
    }
}

FLATTEN uint64_t lookup(World *world, Orders orders)
{
    const auto &healths = game_of(world).healths;
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        if (const entt::entity entity = entity_of(order->handle); healths.contains(entity))
            sum += healths.get(entity).values.value;
    return sum;
}

uint64_t entity_digest(World *world, Handle handle)
{
    const Game &game = game_of(world);
    const entt::entity entity = entity_of(handle);
    uint64_t sum = digest_unit(game.units.get(entity).type, game.units.get(entity).state, game.positions.get(entity));
    for (uint32_t trait = 0; trait < TRAITS; trait++) {
        if (const AnyPool &pool = game.traits[trait]; pool.set->contains(entity)) {
            const Values values = pool.read(*pool.set, entity);
            sum += digest_trait(trait, values.value, values.rate);
        }
    }
    return sum;
}

uint64_t hooks(World *world)
{
    return game_of(world).hooks;
}

uint32_t population(World *world)
{
    return static_cast<uint32_t>(game_of(world).entities.free_list());
}

template <bool Grouped> constexpr Contender contender() noexcept
{
    Contender it{};
    it.name = "entt";
    it.variant = Grouped ? "groups" : "views";
    it.type_count = UNIT_TYPES;
    it.open = open_world<Grouped>;
    it.close = close_world;
    it.spawn = spawn;
    it.destroy = destroy;
    it.set_state = set_state;
    it.tick = tick<Grouped>;
    it.lookup = lookup;
    it.entity_digest = entity_digest;
    it.hooks = hooks;
    it.population = population;
    return it;
}

constexpr Contender with_views = contender<false>(), with_groups = contender<true>();

} // namespace

ENTRIES
{
    enter_contender(&with_views, "strategy bytes_strategy");
    enter_contender(&with_groups, "strategy bytes_strategy");
}
