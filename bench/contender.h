/* What the harness asks of an entity system. Operations come in batches, so that no timed loop crosses this border. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include <stdint.h>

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
    void (*compact)(World *world, Orders everyone); /* may change the handles */
    void (*put_to_sleep)(World *world, Orders orders);
    void (*take_snapshot)(World *world);
    void (*restore_snapshot)(World *world);

    uint64_t (*entity_digest)(World *world, Handle handle); /* of all that a live entity holds */
    uint64_t (*hooks)(World *world);                        /* the counter that the hooks add to */
    uint32_t (*population)(World *world);
} Contender;

extern const Contender swarm_by_hasa, swarm_by_entt_views, swarm_by_entt_groups, swarm_by_vtable, swarm_by_arrays;
extern const Contender strategy_by_hasa, strategy_by_entt_views, strategy_by_entt_groups, strategy_by_vtable;
extern const Contender snapshot_by_hasa, snapshot_by_memcpy, parallel_by_two_threads, parallel_by_one_thread;

enum { SWARM_TYPES = 4, SWARM_PAYLOAD = 56, STRATEGY_STATES = 5 };
extern const uint32_t strategy_types;

/* Ends the program with a message. For failures that leave nothing to measure, such as a lack of memory. */
#ifdef __cplusplus
[[noreturn]]
#else
_Noreturn
#endif
void give_up(const char *reason);

#ifdef __cplusplus
}
#endif

#endif
