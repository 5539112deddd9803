/* Loops in hasa, through the public API. */
#include "motion.gen.c" /* NOLINT(bugprone-suspicious-include): as the other contenders are built */

#define game(name) motion_##name
#define Game(Name) Motion##Name
#define GAME(NAME) MOTION_##NAME
#include "loops/by_hasa.h"

static void query3(void *world)
{
    for (MotionFallersIter it = motion_fallers_iter(world); motion_fallers_next(&it);) {
        it.velocity->x += it.acceleration->x * DT;
        it.velocity->y += it.acceleration->y * DT;
        it.position->x += it.velocity->x * DT;
        it.position->y += it.velocity->y * DT;
    }
}

#define MOVE_TYPE(Iter, name)                                                 \
    for (Iter it = motion_##name##_iter(world); motion_##name##_next(&it);) { \
        it.position->x += it.velocity->x * DT;                                \
        it.position->y += it.velocity->y * DT;                                \
    }

static void type2(void *world)
{
    MOVE_TYPE(MotionDustIter, dust)
    MOVE_TYPE(MotionLeafIter, leaf)
    MOVE_TYPE(MotionRainIter, rain)
    MOVE_TYPE(MotionSnowIter, snow)
}

static void comp1(void *world)
{
    for (MotionPositionIter it = motion_position_iter(world); motion_position_next(&it);) {
        it.position->x += DT;
        it.position->y -= DT;
    }
}

static void move_span(const MotionMoversSpan *span, void *user)
{
    (void)user;
    MotionPosition *restrict position = span->position;
    const MotionVelocity *restrict velocity = span->velocity;
    for (size_t i = 0; i < span->count; i++) {
        position[i].x += velocity[i].x * DT;
        position[i].y += velocity[i].y * DT;
    }
}

static void span2(void *world)
{
    motion_movers_spans(world, move_span, NULL);
}

static void fall_span(const MotionFallersSpan *span, void *user)
{
    (void)user;
    MotionPosition *restrict position = span->position;
    MotionVelocity *restrict velocity = span->velocity;
    const MotionAcceleration *restrict acceleration = span->acceleration;
    for (size_t i = 0; i < span->count; i++) {
        velocity[i].x += acceleration[i].x * DT;
        velocity[i].y += acceleration[i].y * DT;
        position[i].x += velocity[i].x * DT;
        position[i].y += velocity[i].y * DT;
    }
}

static void span3(void *world)
{
    motion_fallers_spans(world, fall_span, NULL);
}

typedef struct {
    HasaWorld *world;
    HasaEntity *handles;
    uint32_t count;
} Batch;

static void make_batch(void *state)
{
    const Batch *batch = state;
    Vec2 place = first_place(1), velocity = first_velocity(1), acceleration = first_acceleration(1);
    MotionDustDef def = motion_dust_defaults(batch->world);
    def.position = (MotionPosition){place.x, place.y};
    def.velocity = (MotionVelocity){velocity.x, velocity.y};
    def.acceleration = (MotionAcceleration){acceleration.x, acceleration.y};
    if (motion_dust_new_many(batch->world, &def, batch->count, batch->handles) != HASA_OK)
        give_up("out of memory");
}

static void play_bulk(Trial *trial)
{
    Batch batch = {checked(motion_world_new(NULL)), allocate_zeroed(trial->size, sizeof(HasaEntity)), trial->size};
    make_batch(&batch);
    for (uint32_t pass = 0; pass < passes(trial, 1); pass++) {
        hasa_world_clear(batch.world);
        record(trial, measure(trial, make_batch, &batch), trial->size);
    }
    trial->checksum = digest_bodies(batch.world);
    hasa_world_free(batch.world);
    free(batch.handles);
}

ENTRIES
{
    static const struct {
        const char *workload;
        Loop loop;
    } loops[] = {
        {"query2", {query2, false}}, {"query2_half", {query2, true}}, {"query3", {query3, false}},
        {"type2", {type2, false}},   {"comp1", {comp1, false}},       {"span2", {span2, false}},
        {"span3", {span3, false}},
    };
    for (size_t i = 0; i < sizeof loops / sizeof loops[0]; i++)
        enter(loops[i].workload, "hasa", play_loop)->detail = &loops[i].loop;
    enter("bulk", "hasa", play_bulk);
}
