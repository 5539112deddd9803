/* What the workloads of harness/scripts.c ask of an entity system, so that one script drives every contender.
 * Operations come in batches, so that no timed loop crosses this border. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each contender gives these two its own meaning. */
typedef struct World World;
typedef uint64_t Handle;

/* An entity, and what the operation at hand is to make of it. Types, states and brains count from 0. */
typedef struct {
    Handle handle;
    uint32_t id; /* the same in every contender; the entity's first values follow from it */
    uint16_t type;
    uint8_t state;
    uint8_t brain;
} Order;

typedef struct {
    Order *items;
    uint32_t count;
} Orders;

/* A contender leaves NULL the operations that its workloads do not use. */
typedef struct {
    const char *name;
    const char *variant; /* of contenders that share a name the fastest is reported; NULL if there is one */
    bool small_only;     /* it is left out above 100,000 entities */
    bool slow;           /* the same, but only under --quick */
    uint32_t type_count; /* in the strategy game */

    /* No more than `capacity` entities will live at once. Only contenders that cannot grow may use that. */
    World *(*open)(uint32_t capacity);
    void (*close)(World *world);

    void (*spawn)(World *world, Orders orders); /* fills in the handles */
    void (*destroy)(World *world, Orders orders);
    void (*set_state)(World *world, Orders orders);
    void (*tick)(World *world, float dt);
    uint64_t (*lookup)(World *world, Orders orders); /* these two return the sum of what they read */
    uint64_t (*slot_call)(World *world, Orders orders);
    void (*slot_swap)(World *world, Orders orders);
    void (*morph)(World *world, Orders orders);
    void (*disturb)(World *world, Orders everyone); /* follows the first spawn, untimed, and changes no value */
    void (*compact)(World *world, Orders everyone); /* may change the handles */
    void (*put_to_sleep)(World *world, Orders orders);
    void (*take_snapshot)(World *world);
    void (*restore_snapshot)(World *world);

    uint64_t (*entity_digest)(World *world, Handle handle); /* of all that a live entity holds */
    uint64_t (*hooks)(World *world);                        /* the counter that the hooks add to */
    uint32_t (*population)(World *world);
} Contender;

/* Enters a contender for the workloads that are named between spaces. It must last as long as the program. */
void enter_contender(const Contender *contender, const char *workloads);

/* What every contender of the swarm runs. */
#define SWARM_WORKLOADS                                                                                \
    "frame tick tick_half tick_tenth spawn_fresh spawn_warm destroy state lookup slot_call slot_swap " \
    "bytes_entity bytes_world"

enum { SWARM_TYPES = 4, SWARM_PAYLOAD = 56, STRATEGY_STATES = 5 };

#ifdef __cplusplus
}
#endif

#endif
