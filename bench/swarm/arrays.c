/* The swarm as dense arrays of a fixed size. A handle is a row, and nothing is checked: this is the limit. */
#include "allocate.h"
#include "contender.h"
#include "swarm/rules.h"

#include <stdbool.h>

enum { WORD = 64 };

/* One bit per row. `moving` and `timing` together are the state. */
typedef struct {
    uint64_t moving, timing;
} Activity;

typedef struct {
    uint8_t type, brain;
    bool asleep;
} Kind;

struct World {
    Vec3 *positions;
    Mover *movers;
    Timer *timers;
    Mind *minds;
    Kind *kinds;
    Activity *activity;
    uint64_t *used;
    uint32_t words;
    uint32_t lowest_free_word;
    uint32_t population;
    uint64_t hooks;
};

static inline uint32_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t bit = 0;
    while (!((bits >> bit) & 1))
        bit++;
    return bit;
#endif
}

static World *open_world(uint32_t capacity)
{
    World *world = allocate_zeroed(1, sizeof *world);
    world->words = (capacity + WORD - 1) / WORD;
    world->positions = allocate_zeroed(world->words, WORD * sizeof(Vec3));
    world->movers = allocate_zeroed(world->words, WORD * sizeof(Mover));
    world->timers = allocate_zeroed(world->words, WORD * sizeof(Timer));
    world->minds = allocate_zeroed(world->words, WORD * sizeof(Mind));
    world->kinds = allocate_zeroed(world->words, WORD * sizeof(Kind));
    world->activity = allocate_zeroed(world->words, sizeof(Activity));
    world->used = allocate_zeroed(world->words, sizeof(uint64_t));
    return world;
}

static void close_world(World *world)
{
    free(world->positions);
    free(world->movers);
    free(world->timers);
    free(world->minds);
    free(world->kinds);
    free(world->activity);
    free(world->used);
    free(world);
}

enum { IDLE = 1 }; /* the state in which nothing is active */

static inline uint8_t state_of(const World *world, Handle row)
{
    static const uint8_t states[2][2] = {{IDLE, 3}, {2, 0}};
    const Activity *word = &world->activity[row / WORD];
    return states[(word->moving >> row % WORD) & 1][(word->timing >> row % WORD) & 1];
}

/* Returns what the hook adds to the counter, or 0 if the bit was as wanted. */
static inline uint64_t switch_bit(uint64_t *word, Handle row, uint64_t wanted, uint64_t on, uint64_t off)
{
    uint64_t changed = ((*word >> row % WORD) ^ wanted) & 1;
    *word ^= changed << row % WORD;
    return changed * ((wanted & 1) ? on : off);
}

static inline void enter_state(World *world, Handle row, uint8_t state)
{
    Activity *word = &world->activity[row / WORD];
    uint64_t added = switch_bit(&word->moving, row, MOVER_STATES >> state, MOVER_ACTIVATED, MOVER_DEACTIVATED);
    added += switch_bit(&word->timing, row, TIMER_STATES >> state, TIMER_ACTIVATED, TIMER_DEACTIVATED);
    world->hooks += added;
}

static inline Handle take_row(World *world)
{
    while (world->used[world->lowest_free_word] == UINT64_MAX)
        world->lowest_free_word++;
    uint32_t bit = lowest_bit(~world->used[world->lowest_free_word]);
    world->used[world->lowest_free_word] |= UINT64_C(1) << bit;
    world->population++;
    return (Handle)world->lowest_free_word * WORD + bit;
}

static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        Handle row = order->handle = take_row(world);
        world->positions[row] = first_position(order->id);
        world->movers[row] = first_mover(order->id);
        world->timers[row] = first_timer(order->id);
        world->minds[row] = first_mind(order->id);
        world->kinds[row] = (Kind){.type = (uint8_t)order->type, .brain = HUNTER};
        enter_state(world, row, order->state);
    }
}

static void destroy(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        enter_state(world, order->handle, IDLE);
        world->used[order->handle / WORD] &= ~(UINT64_C(1) << order->handle % WORD);
    }
    world->population -= orders.count;
    world->lowest_free_word = 0;
}

static void set_state(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        enter_state(world, order->handle, order->state);
}

static inline void tick_word(Vec3 *restrict positions, const Mover *restrict movers, Timer *restrict timers,
                             Activity active, float dt)
{
    uint64_t both = active.moving & active.timing;
    if (both == UINT64_MAX) {
        for (uint32_t i = 0; i < WORD; i++) {
            move(&positions[i], movers[i].direction, movers[i].speed, dt);
            count_time(&timers[i].time, timers[i].period, &timers[i].fired, dt);
        }
        return;
    }
    for (uint64_t bits = both; bits; bits &= bits - 1) {
        uint32_t i = lowest_bit(bits);
        move(&positions[i], movers[i].direction, movers[i].speed, dt);
        count_time(&timers[i].time, timers[i].period, &timers[i].fired, dt);
    }
    for (uint64_t bits = active.moving ^ both; bits; bits &= bits - 1) {
        uint32_t i = lowest_bit(bits);
        move(&positions[i], movers[i].direction, movers[i].speed, dt);
    }
    for (uint64_t bits = active.timing ^ both; bits; bits &= bits - 1) {
        uint32_t i = lowest_bit(bits);
        count_time(&timers[i].time, timers[i].period, &timers[i].fired, dt);
    }
}

static void tick(World *world, float dt)
{
    for (size_t word = 0; word < world->words; word++) {
        size_t row = word * WORD;
        if (world->activity[word].moving | world->activity[word].timing)
            tick_word(world->positions + row, world->movers + row, world->timers + row, world->activity[word], dt);
    }
}

static uint64_t lookup(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        sum += float_bits(world->movers[order->handle].speed);
    return sum;
}

static uint64_t slot_call(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        Mind *mind = &world->minds[order->handle];
        sum += world->kinds[order->handle].brain == HUNTER ? hunt(mind, order->id) : graze(mind, order->id);
    }
    return sum;
}

static void slot_swap(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        world->kinds[order->handle].brain = order->brain;
        world->minds[order->handle] = first_mind(order->id);
    }
}

static void morph(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        Handle row = order->handle;
        uint8_t state = state_of(world, row);
        enter_state(world, row, IDLE);
        world->minds[row] = default_mind();
        world->kinds[row] = (Kind){.type = (uint8_t)order->type, .brain = brain_of(order->type)};
        enter_state(world, row, state);
    }
}

/* Copies the entities into new arrays, state by state. */
static void compact(World *world, Orders everyone)
{
    World *packed = open_world(world->words * WORD);
    for (uint8_t state = 0; ALL_STATES >> state; state++) {
        for (Order *order = everyone.items; order < everyone.items + everyone.count; order++) {
            if (order->state != state)
                continue;
            Handle from = order->handle;
            Handle to = order->handle = take_row(packed);
            packed->positions[to] = world->positions[from];
            packed->movers[to] = world->movers[from];
            packed->timers[to] = world->timers[from];
            packed->minds[to] = world->minds[from];
            packed->kinds[to] = world->kinds[from];
            enter_state(packed, to, state);
        }
    }
    World old = *world;
    *world = *packed;
    *packed = old;
    close_world(packed);
}

/* Sleepers, which are all in state 0, leave the bitmaps with no hook. */
static void put_to_sleep(World *world, Orders orders)
{
    uint64_t counter = world->hooks;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        enter_state(world, order->handle, IDLE);
        world->kinds[order->handle].asleep = true;
    }
    world->hooks = counter;
}

static uint64_t entity_digest(World *world, Handle row)
{
    return digest_specimen(&(Specimen){
        .type = world->kinds[row].type,
        .state = world->kinds[row].asleep ? 0 : state_of(world, row),
        .brain = world->kinds[row].brain,
        .position = world->positions[row],
        .mover = world->movers[row],
        .timer = world->timers[row],
        .mind = world->minds[row],
    });
}

static uint64_t hooks(World *world)
{
    return world->hooks;
}

static uint32_t population(World *world)
{
    return world->population;
}

static const Contender swarm_by_arrays = {
    .name = "arrays",
    .open = open_world,
    .close = close_world,
    .spawn = spawn,
    .destroy = destroy,
    .set_state = set_state,
    .tick = tick,
    .lookup = lookup,
    .slot_call = slot_call,
    .slot_swap = slot_swap,
    .morph = morph,
    .compact = compact,
    .put_to_sleep = put_to_sleep,
    .entity_digest = entity_digest,
    .hooks = hooks,
    .population = population,
};

ENTRIES
{
    enter_contender(&swarm_by_arrays, SWARM_WORKLOADS " tick_compact tick_asleep morph_real");
}
