/* Relating against a change of state, finding an entity's sources, and a tick in the order of birth against a linked
 * list of objects. */
#include "bench.h"
#include "mix.h"
#include "pasture.gen.c" /* NOLINT(bugprone-suspicious-include): so that the methods inline */

#include <stdlib.h>

enum { PACK = 4, WATCHED_SHEEP = 1000, KINDS = 3 };
static const float DT = 0.25F;

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        give_up("there is no memory for the pasture");
    return memory;
}

static HasaWorld *new_world(void)
{
    HasaWorld *world = pasture_world_new(NULL);
    if (!world)
        give_up("there is no memory for the pasture");
    return world;
}

/* Relations. Each sheep has a pack of wolves. */

typedef struct Pasture {
    HasaWorld *world;
    HasaEntity *wolves, *sheep;
    uint32_t wolf_count;
    HasaRelation relation;
    uint64_t found;
} Pasture;

static Pasture new_pasture(uint32_t size, HasaRelation relation)
{
    uint32_t sheep_count = (size + PACK) / (PACK + 1);
    Pasture pasture = {.world = new_world(), .wolf_count = sheep_count * PACK, .relation = relation};
    pasture.wolves = allocate(pasture.wolf_count, sizeof(HasaEntity));
    pasture.sheep = allocate(sheep_count, sizeof(HasaEntity));
    for (uint32_t i = 0; i < pasture.wolf_count; i++) {
        if (i % PACK == 0)
            pasture.sheep[i / PACK] = pasture_sheep_new(pasture.world, NULL);
        pasture.wolves[i] = pasture_wolf_new(pasture.world, NULL);
    }
    return pasture;
}

static void free_pasture(const Pasture *pasture)
{
    hasa_world_free(pasture->world);
    free(pasture->wolves);
    free(pasture->sheep);
}

static void relate_all(Pasture *pasture)
{
    for (uint32_t i = 0; i < pasture->wolf_count; i++)
        pasture->found += hasa_relate(pasture->world, pasture->wolves[i], pasture->relation, pasture->sheep[i / PACK]);
}

static void relate_and_unrelate(void *state)
{
    Pasture *pasture = state;
    relate_all(pasture);
    for (uint32_t i = 0; i < pasture->wolf_count; i++)
        pasture->found += hasa_relate(pasture->world, pasture->wolves[i], pasture->relation, (HasaEntity){0});
}

static void run_and_rest(void *state)
{
    Pasture *pasture = state;
    for (uint32_t i = 0; i < pasture->wolf_count; i++)
        pasture->found += hasa_set_state(pasture->world, pasture->wolves[i], PASTURE_STATE_RUNNING);
    for (uint32_t i = 0; i < pasture->wolf_count; i++)
        pasture->found += hasa_set_state(pasture->world, pasture->wolves[i], PASTURE_STATE_RESTING);
}

static void time_changes(Trial *trial, void (*work)(void *state), HasaRelation relation)
{
    Pasture pasture = new_pasture(trial->size, relation);
    time_repeatedly(trial, work, &pasture, 2 * (uint64_t)pasture.wolf_count);
    if (pasture.found)
        give_up("a change of a wolf failed");
    trial->checksum = hasa_world_hash(pasture.world);
    free_pasture(&pasture);
}

static void play_relate(Trial *trial)
{
    time_changes(trial, relate_and_unrelate, PASTURE_RELATION_FOLLOWS);
}

static void play_relate_granting(Trial *trial)
{
    time_changes(trial, relate_and_unrelate, PASTURE_RELATION_HUNTS);
}

static void play_state(Trial *trial)
{
    time_changes(trial, run_and_rest, 0);
}

/* As many sheep at every size, spread over the whole world. */
static void find_sources(void *state)
{
    Pasture *pasture = state;
    pasture->found = 0;
    for (uint64_t i = 0; i < WATCHED_SHEEP; i++) {
        HasaEntity sheep = pasture->sheep[i * (pasture->wolf_count / PACK) / WATCHED_SHEEP];
        for (HasaSourceIter it = hasa_source_iter(pasture->world, sheep, pasture->relation); hasa_source_next(&it);)
            pasture->found += it.entity.bits;
    }
}

static void play_sources(Trial *trial)
{
    Pasture pasture = new_pasture(trial->size, PASTURE_RELATION_HUNTS);
    relate_all(&pasture);
    time_repeatedly(trial, find_sources, &pasture, (uint64_t)WATCHED_SHEEP * PACK);
    trial->checksum = pasture.found;
    free_pasture(&pasture);
}

/* The order of birth. Three kinds are born in a random order, and then a third of them die and as many are born. */

static uint32_t kind_of(uint32_t number)
{
    return (uint32_t)(mix(mix(1, number), 0) % KINDS);
}

static bool dies(uint32_t number)
{
    return mix(mix(2, number), 0) % 3 == 0;
}

void pasture_walker_on_think(PastureWalker *walker, const PastureSelf *self, float dt)
{
    self->common->x += walker->vx * dt;
    self->common->y += walker->vy * dt;
}

void pasture_spinner_on_think(PastureSpinner *spinner, const PastureSelf *self, float dt)
{
    (void)self;
    spinner->angle += spinner->rate * dt;
}

void pasture_timer_on_think(PastureTimer *timer, const PastureSelf *self, float dt)
{
    (void)self;
    timer->left -= dt;
}

static HasaEntity bear_entity(HasaWorld *world, uint32_t number)
{
    static const HasaType types[KINDS] = {PASTURE_TYPE_SHEEP, PASTURE_TYPE_MILL, PASTURE_TYPE_BOMB};
    HasaEntity entity = pasture_new(world, types[kind_of(number)], NULL);
    if (hasa_type(world, entity) == PASTURE_TYPE_MILL)
        pasture_spinner_get(world, entity)->rate = 4;
    else
        *pasture_walker_get(world, entity) = (PastureWalker){4, 8};
    return entity;
}

static void think_entities(void *world)
{
    pasture_thinking_think_all(world, DT);
}

static void play_birth_tick(Trial *trial)
{
    HasaWorld *world = new_world();
    HasaEntity *entities = allocate(trial->size, sizeof *entities);
    for (uint32_t i = 0; i < trial->size; i++)
        entities[i] = bear_entity(world, i);
    for (uint32_t i = 0; i < trial->size; i++)
        if (dies(i))
            hasa_destroy(world, entities[i]);
    for (uint32_t i = 0; i < trial->size; i++)
        if (dies(i))
            bear_entity(world, trial->size + i);
    think_entities(world);
    for (PastureIter it = pasture_iter(world); pasture_next(&it);) {
        const PastureSpinner *spinner = pasture_spinner_get(world, it.entity);
        const PastureTimer *timer = pasture_timer_get(world, it.entity);
        trial->checksum +=
            (uint64_t)(it.common->x + it.common->y + (spinner ? spinner->angle : 0) - (timer ? 16 * timer->left : 0));
    }
    time_repeatedly(trial, think_entities, world, trial->size);
    hasa_world_free(world);
    free(entities);
}

typedef struct Object {
    struct Object *next, *previous;
    void (*think)(struct Object *object, float dt);
    float x, y, a, b; /* a velocity, or an angle and its rate */
    float left;
} Object;

static void think_as_sheep(Object *object, float dt)
{
    object->x += object->a * dt;
    object->y += object->b * dt;
}

static void think_as_mill(Object *object, float dt)
{
    object->a += object->b * dt;
}

static void think_as_bomb(Object *object, float dt)
{
    think_as_sheep(object, dt);
    object->left -= dt;
}

static void bear_object(Object *ring, uint32_t number)
{
    static const Object kinds[KINDS] = {{.think = think_as_sheep, .a = 4, .b = 8},
                                        {.think = think_as_mill, .b = 4},
                                        {.think = think_as_bomb, .a = 4, .b = 8}};
    Object *object = allocate(1, sizeof *object);
    *object = kinds[kind_of(number)];
    object->next = ring;
    object->previous = ring->previous;
    ring->previous->next = object;
    ring->previous = object;
}

static void think_objects(void *state)
{
    Object *ring = state;
    for (Object *object = ring->next; object != ring; object = object->next)
        object->think(object, DT);
}

static void play_list(Trial *trial)
{
    Object ring = {.next = &ring, .previous = &ring};
    for (uint32_t i = 0; i < trial->size; i++)
        bear_object(&ring, i);
    uint32_t number = 0;
    for (Object *object = ring.next, *next; object != &ring; object = next) {
        next = object->next;
        if (!dies(number++))
            continue;
        object->previous->next = next;
        next->previous = object->previous;
        free(object);
    }
    for (uint32_t i = 0; i < trial->size; i++)
        if (dies(i))
            bear_object(&ring, trial->size + i);
    think_objects(&ring);
    for (const Object *object = ring.next; object != &ring; object = object->next)
        trial->checksum +=
            (uint64_t)(object->x + object->y + (object->think == think_as_mill ? object->a : 0) - 16 * object->left);
    time_repeatedly(trial, think_objects, &ring, trial->size);
    for (Object *object = ring.next, *next; object != &ring; object = next) {
        next = object->next;
        free(object);
    }
}

ENTRIES
{
    enter("relate", "hasa", play_relate);
    enter("relate", "state", play_state);
    enter("relate_granting", "hasa", play_relate_granting);
    enter("relate_granting", "state", play_state);
    enter("sources", "hasa", play_sources);
    enter("birth_tick", "hasa", play_birth_tick);
    enter("birth_tick", "list", play_list);
}
