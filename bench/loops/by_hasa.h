/* What the optimised and the unoptimised loops share. The file that includes this has defined game(name), Game(Name)
 * and GAME(NAME) to add its schema's prefix. */
#ifndef BENCH_LOOPS_BY_HASA_H
#define BENCH_LOOPS_BY_HASA_H

#include "allocate.h"
#include "loops/rules.h"

typedef struct {
    void (*run)(void *world);
    bool half_still;
} Loop;

static void query2(void *world)
{
    for (Game(MoversIter) it = game(movers_iter)(world); game(movers_next)(&it);) {
        it.position->x += it.velocity->x * DT;
        it.position->y += it.velocity->y * DT;
    }
}

static uint64_t digest_bodies(const HasaWorld *world)
{
    uint64_t sum = 0;
    for (Game(PositionIter) it = game(position_iter)(world); game(position_next)(&it);)
        sum += digest_place(it.position->x, it.position->y);
    return sum;
}

static void play_loop(Trial *trial)
{
    static const HasaType types[BODY_TYPES] = {GAME(TYPE_DUST), GAME(TYPE_LEAF), GAME(TYPE_RAIN), GAME(TYPE_SNOW)};
    const Loop *loop = trial->entry->detail;
    HasaWorld *world = checked(game(world_new)(NULL));
    uint32_t moving = 0;
    for (uint32_t id = 0; id < trial->size; id++) {
        HasaEntity body = game(new)(world, types[id % BODY_TYPES], NULL);
        if (hasa_is_null(body))
            give_up("out of memory");
        Vec2 place = first_place(id), velocity = first_velocity(id), acceleration = first_acceleration(id);
        *game(position_get)(world, body) = (Game(Position)){place.x, place.y};
        *game(velocity_get)(world, body) = (Game(Velocity)){velocity.x, velocity.y};
        *game(acceleration_get)(world, body) = (Game(Acceleration)){acceleration.x, acceleration.y};
        if (loop->half_still && !is_moving(id))
            hasa_set_state(world, body, GAME(STATE_STILL));
        else
            moving++;
    }
    time_repeatedly(trial, loop->run, world, moving);
    trial->checksum = digest_bodies(world);
    hasa_world_free(world);
}

#endif
