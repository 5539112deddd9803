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

ENTRIES
{
    static const struct {
        const char *workload;
        Loop loop;
    } loops[] = {
        {"query2", {query2, false}}, {"query2_half", {query2, true}}, {"query3", {query3, false}},
        {"type2", {type2, false}},   {"comp1", {comp1, false}},
    };
    for (size_t i = 0; i < sizeof loops / sizeof loops[0]; i++)
        enter(loops[i].workload, "hasa", play_loop)->detail = &loops[i].loop;
}
