/* Loops over dense arrays, with no handles and no checks: this is the limit. */
#include "allocate.h"
#include "loops/rules.h"

typedef struct {
    Vec2 *places, *velocities, *accelerations;
    uint32_t *parents; /* in a forest, where `velocities` holds the offsets; a root is its own */
    uint32_t count;
} Bodies;

typedef struct {
    void (*run)(void *bodies);
} Loop;

static void add_scaled(Vec2 *restrict to, const Vec2 *restrict from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        to[i].x += from[i].x * DT;
        to[i].y += from[i].y * DT;
    }
}

static void move_all(void *state)
{
    const Bodies *bodies = state;
    add_scaled(bodies->places, bodies->velocities, bodies->count);
}

static void fall(Vec2 *restrict places, Vec2 *restrict velocities, const Vec2 *restrict accelerations, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        velocities[i].x += accelerations[i].x * DT;
        velocities[i].y += accelerations[i].y * DT;
        places[i].x += velocities[i].x * DT;
        places[i].y += velocities[i].y * DT;
    }
}

static void fall_all(void *state)
{
    const Bodies *bodies = state;
    fall(bodies->places, bodies->velocities, bodies->accelerations, bodies->count);
}

static void drift_all(void *state)
{
    const Bodies *bodies = state;
    for (Vec2 *place = bodies->places; place < bodies->places + bodies->count; place++) {
        place->x += DT;
        place->y -= DT;
    }
}

static void follow_parents(void *state)
{
    const Bodies *nodes = state;
    for (uint32_t i = 0; i < nodes->count; i++) {
        const Vec2 *parent = &nodes->places[nodes->parents[i]];
        if (nodes->parents[i] != i)
            nodes->places[i] = (Vec2){parent->x + nodes->velocities[i].x, parent->y + nodes->velocities[i].y};
    }
}

static void fill(void *state)
{
    const Bodies *bodies = state;
    for (uint32_t i = 0; i < bodies->count; i++) {
        bodies->places[i] = first_place(1);
        bodies->velocities[i] = first_velocity(1);
        bodies->accelerations[i] = first_acceleration(1);
    }
}

static void play_loop(Trial *trial)
{
    const Loop *loop = trial->entry->detail;
    uint32_t count = trial->size;
    Bodies bodies = {allocate_zeroed(count, sizeof(Vec2)), allocate_zeroed(count, sizeof(Vec2)),
                     allocate_zeroed(count, sizeof(Vec2)), allocate_zeroed(count, sizeof(uint32_t)), count};
    for (uint32_t id = 0; id < count; id++) {
        bodies.places[id] = first_place(id);
        bodies.velocities[id] = first_velocity(id);
        bodies.accelerations[id] = first_acceleration(id);
        bodies.parents[id] = id % TREE_SIZE ? parent_of(id) : id;
    }
    time_repeatedly(trial, loop->run, &bodies, count);
    for (uint32_t id = 0; id < count; id++)
        trial->checksum += digest_place(bodies.places[id].x, bodies.places[id].y);
    free(bodies.places);
    free(bodies.velocities);
    free(bodies.accelerations);
    free(bodies.parents);
}

ENTRIES
{
    static const struct {
        const char *workload;
        Loop loop;
    } loops[] = {
        {"query2", {move_all}}, {"query3", {fall_all}}, {"type2", {move_all}},      {"comp1", {drift_all}},
        {"span2", {move_all}},  {"span3", {fall_all}},  {"tree", {follow_parents}}, {"bulk", {fill}},
    };
    for (size_t i = 0; i < sizeof loops / sizeof loops[0]; i++)
        enter(loops[i].workload, "arrays", play_loop)->detail = &loops[i].loop;
}
