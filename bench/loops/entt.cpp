// Loops in EnTT, with views and with the group that owns just the loop's components.
#include "entt_support.hpp"
#include "loops/rules.h"

#include <vector>

namespace
{

struct Position : Vec2 {
};
struct Velocity : Vec2 {
};
struct Acceleration : Vec2 {
};

template <bool Grouped, typename... Types> auto select(void *registry)
{
    if constexpr (Grouped)
        return static_cast<entt::registry *>(registry)->group<Types...>();
    else
        return static_cast<entt::registry *>(registry)->view<Types...>();
}

template <bool Grouped> FLATTEN void move_all(void *registry)
{
    select<Grouped, Position, Velocity>(registry).each([](Position &position, const Velocity &velocity) {
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
    });
}

template <bool Grouped> FLATTEN void fall_all(void *registry)
{
    select<Grouped, Position, Velocity, Acceleration>(registry).each(
        [](Position &position, Velocity &velocity, const Acceleration &acceleration) {
            velocity.x += acceleration.x * DT;
            velocity.y += acceleration.y * DT;
            position.x += velocity.x * DT;
            position.y += velocity.y * DT;
        });
}

FLATTEN void drift_all(void *registry)
{
    select<false, Position>(registry).each([](Position &position) {
        position.x += DT;
        position.y -= DT;
    });
}

uint64_t digest_bodies(entt::registry &registry)
{
    uint64_t sum = 0;
    for (const Position &position : registry.storage<Position>())
        sum += digest_place(position.x, position.y);
    return sum;
}

template <void (*Loop)(void *), bool HalfStill = false> void play_loop(Trial *trial)
{
    entt::registry registry;
    Loop(&registry); // makes the group
    auto &positions = registry.storage<Position>();
    auto &velocities = registry.storage<Velocity>();
    auto &accelerations = registry.storage<Acceleration>();
    for (uint32_t id = 0; id < trial->size; id++) {
        const entt::entity body = registry.create();
        positions.emplace(body, first_place(id));
        accelerations.emplace(body, first_acceleration(id));
        if (!HalfStill || is_moving(id))
            velocities.emplace(body, first_velocity(id));
    }
    time_repeatedly(trial, Loop, &registry, velocities.size());
    trial->checksum = digest_bodies(registry);
}

// One pool, sorted with parents first. Sorting moves its items, so a parent is held by its handle.
struct Node {
    Vec2 place, offset;
    entt::entity parent;
};

FLATTEN void follow_parents(void *pool)
{
    auto &nodes = *static_cast<Pool<Node> *>(pool);
    for (Node &node : nodes) {
        if (node.parent == entt::null)
            continue;
        const Vec2 parent = nodes.get(node.parent).place;
        node.place = {parent.x + node.offset.x, parent.y + node.offset.y};
    }
}

void play_tree(Trial *trial)
{
    entt::registry registry;
    std::vector<entt::entity> handles(trial->size);
    registry.create(handles.begin(), handles.end());
    auto &nodes = registry.storage<Node>();
    for (uint32_t id = trial->size; id-- > 0;) // a pool is visited from its last item to its first
        nodes.emplace(handles[id], first_place(id), first_velocity(id),
                      id % TREE_SIZE ? handles[parent_of(id)] : entt::entity{entt::null});
    time_repeatedly(trial, follow_parents, &nodes, trial->size);
    for (const Node &node : nodes)
        trial->checksum += digest_place(node.place.x, node.place.y);
}

struct Batch {
    entt::registry registry;
    std::vector<entt::entity> handles;
};

FLATTEN void make_batch(void *state)
{
    auto &[registry, handles] = *static_cast<Batch *>(state);
    registry.create(handles.begin(), handles.end());
    registry.insert(handles.begin(), handles.end(), Position{first_place(1)});
    registry.insert(handles.begin(), handles.end(), Velocity{first_velocity(1)});
    registry.insert(handles.begin(), handles.end(), Acceleration{first_acceleration(1)});
}

void play_bulk(Trial *trial)
{
    Batch batch{{}, std::vector<entt::entity>(trial->size)};
    make_batch(&batch);
    for (uint32_t pass = 0; pass < passes(trial, 1); pass++) {
        batch.registry.destroy(batch.handles.begin(), batch.handles.end());
        record(trial, measure(trial, make_batch, &batch), trial->size);
    }
    trial->checksum = digest_bodies(batch.registry);
}

void enter_both(const char *workload, Play *with_views, Play *with_groups)
{
    enter(workload, "entt", with_views)->variant = "views";
    enter(workload, "entt", with_groups)->variant = "groups";
}

} // namespace

ENTRIES
{
    for (const char *workload : {"query2", "type2", "span2"})
        enter_both(workload, play_loop<move_all<false>>, play_loop<move_all<true>>);
    for (const char *workload : {"query3", "span3"})
        enter_both(workload, play_loop<fall_all<false>>, play_loop<fall_all<true>>);
    enter_both("query2_half", play_loop<move_all<false>, true>, play_loop<move_all<true>, true>);
    enter("comp1", "entt", play_loop<drift_all>);
    enter("tree", "entt", play_tree);
    enter("bulk", "entt", play_bulk);
}
