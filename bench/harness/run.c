#include "harness/run.h"

#include "allocate.h"
#include "heap.h"

/* A power of two keeps the arithmetic exact. */
static const float tick_seconds = 1.0F / 64;

/* Every type has one entity. The rest follow Zipf's law, so that a few types are crowded. */
static uint16_t strategy_type(Run *run, uint32_t id)
{
    uint32_t types = run->contender->type_count;
    if (id < types)
        return (uint16_t)id;
    for (;;) {
        uint32_t type = random_below(&run->random, types);
        if (random_below(&run->random, type + 1) == 0)
            return (uint16_t)type;
    }
}

void begin_run(Run *run, Trial *trial)
{
    *run = (Run){.trial = trial, .contender = trial->entry->detail, .entities = trial->size, .random = {1}};
    run->roster = allocate_zeroed(run->entities, sizeof(Order));
    run->deck = allocate_zeroed(run->entities, sizeof(uint32_t));
    run->batch = allocate_zeroed(run->entities, sizeof(Order));
    for (uint32_t id = 0; id < run->entities; id++) {
        uint16_t type = run->contender->type_count ? strategy_type(run, id) : (uint16_t)(id % SWARM_TYPES);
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
    run->world = run->contender->open(run->entities);
}

void close_world(Run *run)
{
    const Contender *contender = run->contender;
    uint32_t population = contender->population(run->world);
    run->trial->checksum = mix(run->trial->checksum, population);
    if (contender->hooks)
        run->trial->checksum = mix(run->trial->checksum, contender->hooks(run->world) - run->hooks_not_counted);
    /* A workload leaves everyone alive, or no one. */
    for (uint32_t id = 0; population > 0 && id<run->entities; id += run->entities> 100000 ? 17 : 1)
        run->trial->checksum = mix(run->trial->checksum, contender->entity_digest(run->world, run->roster[id].handle));
    contender->close(run->world);
    run->hooks_not_counted = 0;
    run->world = NULL;
}

Orders everyone(Run *run)
{
    return (Orders){run->roster, run->entities};
}

Orders pick(Run *run, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = i + random_below(&run->random, run->entities - i);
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
    run->trial->checksum = mix(run->trial->checksum, do_step(run->contender, run->world, step));
}

typedef struct {
    const Run *run;
    const Step *step;
    uint64_t read;
} TimedStep;

static void do_timed_step(void *state)
{
    TimedStep *timed = state;
    timed->read = do_step(timed->run->contender, timed->run->world, timed->step);
}

double measure_step(Run *run, const Step *step)
{
    TimedStep timed = {run, step, 0};
    double nanoseconds = measure(run->trial, do_timed_step, &timed);
    run->trial->checksum = mix(run->trial->checksum, timed.read);
    return nanoseconds;
}
