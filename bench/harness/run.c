#define _POSIX_C_SOURCE 200809L

#include "harness/run.h"

#include "allocate.h"
#include "harness/heap.h"

#include <time.h>

#ifdef __GNUC__
#define NOT_INLINED __attribute__((noinline))
#else
#define NOT_INLINED
#endif

/* A power of two keeps the arithmetic exact. */
static const float tick_seconds = 1.0F / 64;

/* Every type has one entity. The rest follow Zipf's law, so that a few types are crowded. */
static uint16_t strategy_type(Run *run, uint32_t id)
{
    if (id < strategy_types)
        return (uint16_t)id;
    for (;;) {
        uint32_t type = random_below(&run->random, strategy_types);
        if (random_below(&run->random, type + 1) == 0)
            return (uint16_t)type;
    }
}

void begin_run(Run *run, RunDef def)
{
    *run = (Run){.def = def, .random = {1}};
    run->roster = allocate_zeroed(def.entities, sizeof(Order));
    run->deck = allocate_zeroed(def.entities, sizeof(uint32_t));
    run->batch = allocate_zeroed(def.entities, sizeof(Order));
    for (uint32_t id = 0; id < def.entities; id++) {
        uint16_t type = def.scene == STRATEGY ? strategy_type(run, id) : (uint16_t)(id % SWARM_TYPES);
        run->roster[id] = (Order){.id = id, .type = type};
        run->deck[id] = id;
    }
}

void end_run(Run *run)
{
    free(run->roster);
    free(run->deck);
    free(run->batch);
}

void open_world(Run *run)
{
    reset_heap();
    run->world = run->def.contender->open(run->def.entities);
}

void close_world(Run *run)
{
    const Contender *contender = run->def.contender;
    uint32_t population = contender->population(run->world);
    run->checksum = mix(run->checksum, population);
    if (contender->hooks)
        run->checksum = mix(run->checksum, contender->hooks(run->world) - run->hooks_not_counted);
    /* A workload leaves everyone alive, or no one. */
    for (uint32_t id = 0; population > 0 && id < run->def.entities; id += run->def.hurried ? 17 : 1)
        run->checksum = mix(run->checksum, contender->entity_digest(run->world, run->roster[id].handle));
    contender->close(run->world);
    run->world = NULL;
}

Orders everyone(Run *run)
{
    return (Orders){run->roster, run->def.entities};
}

Orders pick(Run *run, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = i + random_below(&run->random, run->def.entities - i);
        uint32_t id = run->deck[other];
        run->deck[other] = run->deck[i];
        run->deck[i] = id;
    }
    for (uint32_t i = 0; i < count; i++)
        run->batch[i] = run->roster[run->deck[i]];
    return (Orders){run->batch, count};
}

void remember(Run *run, Orders orders)
{
    for (uint32_t i = 0; i < orders.count; i++)
        run->roster[orders.items[i].id] = orders.items[i];
}

static inline uint64_t do_step(const Contender *contender, World *world, const Step *step)
{
    uint64_t read = 0;
    if (step->destroy.count)
        contender->destroy(world, step->destroy);
    if (step->spawn.count)
        contender->spawn(world, step->spawn);
    if (step->set_state.count)
        contender->set_state(world, step->set_state);
    if (step->lookup.count)
        read += contender->lookup(world, step->lookup);
    if (step->slot_call.count)
        read += contender->slot_call(world, step->slot_call);
    if (step->slot_swap.count)
        contender->slot_swap(world, step->slot_swap);
    if (step->morph.count)
        contender->morph(world, step->morph);
    if (step->take_snapshot)
        contender->take_snapshot(world);
    if (step->restore_snapshot)
        contender->restore_snapshot(world);
    for (uint32_t i = 0; i < step->ticks; i++)
        contender->tick(world, tick_seconds);
    return read;
}

void prepare(Run *run, const Step *step)
{
    run->checksum = mix(run->checksum, do_step(run->def.contender, run->world, step));
}

/* External and whole, so that a profiler can tell the timed work from its preparation by this name. */
NOT_INLINED uint64_t timed_step(const Run *run, const Step *step)
{
    return do_step(run->def.contender, run->world, step);
}

double measure(Run *run, const Step *step)
{
    clockid_t clock = run->def.cpu_time ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    struct timespec start;
    struct timespec end;
    clock_gettime(clock, &start);
    uint64_t read = timed_step(run, step);
    clock_gettime(clock, &end);
    run->checksum = mix(run->checksum, read);
    return (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
}

void record(Run *run, double nanoseconds, uint64_t operations)
{
    if (run->sample_count < MAX_SAMPLES)
        run->samples[run->sample_count++] = nanoseconds / (double)operations;
}

uint32_t passes(const Run *run, uint32_t weight)
{
    uint32_t count = run->def.effort * weight / run->def.entities;
    if (count > MAX_SAMPLES)
        return MAX_SAMPLES;
    return count ? count : 1;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, uint32_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
