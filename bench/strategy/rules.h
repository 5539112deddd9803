/* The strategy game: hundreds of unit types, each made of dozens of numbered traits. make_game.c draws the game, as a
 * schema for hasa and as the lists in strategy_game.h; this file is the behaviour that every contender runs. */
#ifndef BENCH_STRATEGY_RULES_H
#define BENCH_STRATEGY_RULES_H

#include "vec3.h"

#include <stdbool.h>

#ifdef __cplusplus
#define CONSTANT constexpr
#else
#define CONSTANT const
#endif

enum { RESTING = 1, MARCHING = 2, FIGHTING = 4, BUILDING = 8, DYING = 16 };
enum { ALWAYS, MASKS = 5 };

static CONSTANT uint8_t masks[MASKS] = {
    RESTING | MARCHING | FIGHTING | BUILDING | DYING,
    RESTING | MARCHING | FIGHTING | BUILDING,
    MARCHING | FIGHTING,
    RESTING,
    FIGHTING | BUILDING,
};

/* A trait with data has a `value`, a `rate` that its unit type sets, and `extra` words that nothing here reads. */
typedef struct {
    uint8_t extra; /* 0 for a tag */
    uint8_t mask;  /* an index into `masks` */
    bool ticks;    /* those that do have the lowest numbers */
    bool hooked;
} TraitPlan;

typedef struct {
    uint16_t trait;
    uint16_t rate;
} PartPlan;

/* Every unit has this trait, and a frame looks it up. */
enum { HEALTH = 0 };

/* One ticking trait in four also moves its unit. */
#define TRAIT_MOVES(trait) ((trait) % 4 == 1)

/* The trait's number is a constant in its code, so that no two traits share a function. */
static inline void tick_trait(uint32_t trait, uint32_t *value, uint32_t rate)
{
    *value += rate;
    if (*value >= 1000 + trait)
        *value -= 1000 + trait;
}

static inline void move_unit(Vec3 *position, uint32_t rate, float dt)
{
    position->x += (float)rate * dt;
    position->y -= dt;
}

/* What the hooks add to the world's counter. */
static inline uint64_t trait_activated(uint32_t trait, uint32_t rate)
{
    return trait + rate;
}

static inline uint64_t trait_deactivated(uint32_t trait, uint32_t rate)
{
    return (uint64_t)(trait + rate) << 24;
}

/* A unit's digest is the sum of its own and its traits'. A tag has the value and rate 0. */
static inline uint64_t digest_trait(uint32_t trait, uint32_t value, uint32_t rate)
{
    return mix(mix(mix(0, trait), value), rate);
}

static inline uint64_t digest_unit(uint32_t type, uint32_t state, Vec3 position)
{
    return mix_vec3(mix(mix(0, type), state), position);
}

#endif
