/* The level, and the phases of a frame. */
#include "game.h"
#include "hasa_yaml.h"

#include <stdio.h>

static const float frame_time = 1.0F / FRAMES_PER_SECOND;
static const float scroll_speed = 30;

/* Replaces everything but the players with the level, which sleeps until the camera reaches it. */
static bool start_stage(HasaWorld *world)
{
    ArcadeGlobals *globals = arcade_globals(world);
    for (ArcadeIter it = arcade_iter(world); arcade_next(&it);) {
        if (!is_player(world, it.entity))
            hasa_destroy(world, it.entity);
    }
    globals->camera = 0;
    if (hasa_scene_spawn(world, globals->level) != HASA_OK)
        return false;
    if (hasa_count(world, ARCADE_TYPE_MOTHERSHIP) == 0) {
        fprintf(stderr, "arcade: %s has no Mothership to end the stage\n", globals->level);
        return false;
    }
    motherships_carry(world);
    for (ArcadeIter it = arcade_iter(world); arcade_next(&it);)
        hasa_set_asleep(world, it.entity, it.common->pos.y < 0 && !is_player(world, it.entity));
    return true;
}

bool game_start(HasaWorld *world, const char *level, uint32_t seed)
{
    hasa_world_clear(world);
    ArcadeGlobals *globals = arcade_globals(world);
    arcade_globals_reset(world);
    globals->level = level;
    globals->seed = seed;
    globals->player = arcade_player_new(world, NULL);
    return !hasa_is_null(globals->player) && start_stage(world);
}

/* The camera flies on until it faces a mothership. */
static void scroll(HasaWorld *world)
{
    ArcadeGlobals *globals = arcade_globals(world);
    globals->camera -= scroll_speed * frame_time;
    for (ArcadeMothershipIter it = arcade_mothership_iter(world); arcade_mothership_next(&it);)
        globals->camera = fmaxf(globals->camera, it.common->pos.y - 56);
}

/* Wakes what comes into view, and drops what has passed out of it. */
static void follow_camera(HasaWorld *world)
{
    ArcadeGlobals *globals = arcade_globals(world);
    for (ArcadeIter it = arcade_iter(world); arcade_next(&it);) {
        float y = it.common->pos.y - globals->camera;
        if (hasa_is_asleep(world, it.entity) && y > (float)-it.props->height) {
            hasa_set_asleep(world, it.entity, false);
            globals->tally.woken++;
        } else if (y > FIELD_HEIGHT + 32 && !is_player(world, it.entity)) {
            hasa_destroy(world, it.entity);
        }
    }
}

static bool overlap(const ArcadeTouchersIter *a, const ArcadeTargetsIter *b)
{
    return 2 * fabsf(a->common->pos.x - b->common->pos.x) < (float)(a->props->width + b->props->width) &&
           2 * fabsf(a->common->pos.y - b->common->pos.y) < (float)(a->props->height + b->props->height);
}

/* Deferred, so that both iterators' pointers outlast whatever a touch destroys or morphs. */
static void collide(HasaWorld *world)
{
    hasa_defer_begin(world);
    for (ArcadeTouchersIter a = arcade_touchers_iter(world); arcade_touchers_next(&a);) {
        for (ArcadeTargetsIter b = arcade_targets_iter(world); arcade_targets_next(&b);) {
            if (a.props->team != b.props->team && overlap(&a, &b))
                arcade_touchable_touch(world, a.entity, b.entity);
        }
    }
    hasa_defer_end(world);
}

void game_step(HasaWorld *world)
{
    scroll(world);
    arcade_thinking_think_all(world, frame_time);
    arcade_moving_move_all(world, frame_time);
    motherships_carry(world);
    collide(world);
    arcade_animated_animate_all(world, frame_time);
    follow_camera(world);

    ArcadeGlobals *globals = arcade_globals(world);
    globals->frame++;
    if (hasa_count(world, ARCADE_TYPE_MOTHERSHIP) == 0 && !players_are_gone(world)) {
        globals->stage++;
        if (!start_stage(world)) {
            hasa_destroy(world, globals->player);
            hasa_destroy(world, globals->guest);
        }
    }
}

uint64_t game_checksum(const HasaWorld *world)
{
    const ArcadeGlobals *globals = arcade_globals(world);
    uint64_t sum = checksum_add(checksum_add(0, globals->score), globals->seed);
    for (ArcadeIter it = arcade_iter(world); arcade_next(&it);) {
        const ArcadeLiving *living = arcade_living_get(world, it.entity);
        sum = checksum_add(checksum_add(sum, hasa_type(world, it.entity)), hasa_state(world, it.entity));
        sum = checksum_add(checksum_add(sum, it.common->pos.x), it.common->pos.y);
        sum = checksum_add(sum, living ? living->hp : 0);
    }
    return sum;
}

void game_print_account(HasaWorld *world)
{
    const ArcadeGlobals *globals = arcade_globals(world);
    const ArcadeTally *tally = &globals->tally;
    printf("%6d waves started by triggers\n", globals->wave);
    printf("%6d zigzag turns, each on a heartbeat\n", tally->turns);
    printf("%6d shots fired by turrets\n", tally->turret_shots);
    printf("%6d ships went from alive to dying, and exploded\n", tally->explosions);
    printf("%6d potions morphed the player into a monster\n", tally->curses);
    printf("%6d monsters morphed back\n", tally->cures);
    printf("%6d sleepers woke as the camera reached them\n", tally->woken);
    printf("%6d motherships fell\n", globals->stage - 1);
    printf("%6d lives left\n", player_lives(world, SEAT_HOST));
    printf("%6d points\n", globals->score);
}
