/* The swarm: four entity types, each with a position, a Mover, a Timer and a Brain. Every contender runs these same
 * functions, and creatures.yaml says the same for hasa. All the floats are small multiples of a power of two, so the
 * arithmetic is exact and a fused multiply-add changes no checksum. */
#ifndef BENCH_SWARM_RULES_H
#define BENCH_SWARM_RULES_H

#include "vec3.h"

enum { MOVER_STATES = 1 << 0 | 1 << 2, TIMER_STATES = 1 << 0 | 1 << 3, ALL_STATES = 15 };

/* What each hook adds to the world's counter. */
enum { MOVER_ACTIVATED = 1, MOVER_DEACTIVATED = 101, TIMER_ACTIVATED = 10007, TIMER_DEACTIVATED = 1000003 };

enum { HUNTER, GRAZER };

/* A large creature has six more parts, each one number that nothing reads. */
enum { EXTRA_PARTS = 6 };

typedef struct {
    Vec3 direction;
    float speed;
} Mover;

typedef struct {
    float time, period;
    uint32_t fired;
} Timer;

typedef struct {
    uint32_t mood, goal, patience, thoughts;
} Mind;

static inline Mover first_mover(uint32_t id)
{
    Mover mover = {{(float)(id & 7) * 0.25F, 0.5F, -0.25F}, (float)((id >> 3) & 7) + 1};
    return mover;
}

/* Timers start out of step, so that about one in a hundred fires in each tick. */
static inline Timer first_timer(uint32_t id)
{
    uint32_t scattered = id * 2654435761U;
    Timer timer = {(float)(scattered >> 26) / 64, 1 + (float)((scattered >> 22) & 15) / 16, 0};
    return timer;
}

static inline Mind first_mind(uint32_t id)
{
    Mind mind = {id, id >> 4, 3, 0};
    return mind;
}

/* What a morph into this type gives. */
static inline uint8_t brain_of(uint32_t type)
{
    return type % 2 ? GRAZER : HUNTER;
}

static inline Mind default_mind(void)
{
    Mind mind = {0, 0, 3, 0};
    return mind;
}

static inline void move(Vec3 *position, Vec3 direction, float speed, float dt)
{
    float step = speed * dt;
    position->x += direction.x * step;
    position->y += direction.y * step;
    position->z += direction.z * step;
}

static inline void count_time(float *time, float period, uint32_t *fired, float dt)
{
    *time += dt;
    if (*time >= period) {
        *time -= period;
        *fired += 1;
    }
}

static inline uint32_t hunt(Mind *mind, uint32_t stimulus)
{
    mind->thoughts += 1;
    return mind->mood += stimulus ^ mind->goal;
}

static inline uint32_t graze(Mind *mind, uint32_t stimulus)
{
    mind->thoughts += 2;
    return mind->goal += stimulus * mind->patience;
}

/* One entity, copied out of a contender for the checksum. */
typedef struct {
    uint32_t type, state, brain;
    Vec3 position;
    Mover mover;
    Timer timer;
    Mind mind;
} Specimen;

static inline uint64_t digest_specimen(const Specimen *it)
{
    uint64_t hash = mix_vec3(mix(mix(it->type, it->state << 8), it->brain), it->position);
    hash = mix(mix_vec3(hash, it->mover.direction), float_bits(it->mover.speed));
    hash = mix(mix(mix(hash, float_bits(it->timer.time)), float_bits(it->timer.period)), it->timer.fired);
    return mix(mix(mix(mix(hash, it->mind.mood), it->mind.goal), it->mind.patience), it->mind.thoughts);
}

#endif
