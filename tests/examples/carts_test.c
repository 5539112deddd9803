#include "carts/game.h"
#include "fixture.h"

#include <SDL2/SDL_events.h>
#include <stdlib.h>

enum { COUNTDOWN = 181 };

static bool is_listed(const Renderer *renderer, const CartsModel *model, const CartsCommon *place)
{
    for (size_t i = 0; i < renderer->count; i++) {
        if (renderer->drawings[i].model == model)
            return renderer->drawings[i].place == place;
    }
    return false;
}

static void expect_the_active_models_listed_by_layer(const App *app)
{
    size_t active = 0;
    for (CartsModelIter it = carts_model_iter(app->world); carts_model_next(&it); active++)
        assert_true(is_listed(&app->renderer, it.model, it.common));
    assert_int_equal(app->renderer.count, active);
    for (size_t i = 1; i < active; i++)
        assert_true(app->renderer.drawings[i - 1].look->layer <= app->renderer.drawings[i].look->layer);
}

static bool is_in_the_space(const HasaWorld *world, HasaEntity entity)
{
    return cpSpaceContainsShape(carts_globals(world)->space, carts_body_get(world, entity)->shape);
}

static double throttle(const Play *play, HasaPart thruster)
{
    return carts_thruster_at(play->world, play->app->player, thruster)->throttle;
}

static void rivals_finish_and_the_renderer_lists_the_active_models_in_every_frame(void **state)
{
    Play *play = *state;
    for (uint32_t frame = 0; frame < carts_app.headless_frames; frame++) {
        play_scripted(play, 1);
        expect_the_active_models_listed_by_layer(play->app);
    }
    for (CartsRivalIter it = carts_rival_iter(play->world); carts_rival_next(&it);) {
        assert_int_equal(hasa_state(play->world, it.entity), CARTS_STATE_FINISHED);
        assert_int_equal(it.racer->laps, 3);
        assert_int_equal(cart_position(play->world, it.entity), it.racer->place);
    }
    const CartsGlobals *globals = carts_globals(play->world);
    assert_int_equal(globals->finishers, 4);
    assert_true(globals->tally.boosts > 0 && globals->tally.stuns > 0 && globals->tally.presses > 0);
}

static void nothing_moves_until_the_countdown_ends(void **state)
{
    Play *play = *state;
    const CartsCommon *cart = carts_common(play->world, play->app->player);
    double x = cart->pos.x;
    play->input.keys[KEY_UP].held = true;
    play_frames(play, COUNTDOWN - 5);
    assert_near(cart->pos.x, x, 0);
    play_frames(play, 40);
    assert_true(cart->pos.x > x + 1);
}

static void a_crash_spills_bodies_after_the_step_and_is_repaired(void **state)
{
    Play *play = *state;
    play->input.keys[KEY_UP].held = true;
    for (int frame = 0; frame < 600 && hasa_state(play->world, play->app->player) != CARTS_STATE_CRASHED; frame++)
        play_frames(play, 1);
    assert_true(hasa_is_active(play->world, play->app->player, CARTS_PART_WRECK));
    assert_true(hasa_count(play->world, CARTS_TYPE_GROCERY) >= 7);
    for (CartsGroceryIter it = carts_grocery_iter(play->world); carts_grocery_next(&it);)
        assert_true(is_in_the_space(play->world, it.entity));
    expect_the_active_models_listed_by_layer(play->app);
    play_frames(play, 80);
    assert_int_equal(hasa_state(play->world, play->app->player), CARTS_STATE_RACING);
}

static void two_crates_boost_for_twice_as_long_and_leave_the_space_meanwhile(void **state)
{
    Play *play = *state;
    HasaEntity player = play->app->player;
    play_frames(play, COUNTDOWN);
    CartsPowerUpDef def = carts_power_up_defaults(play->world);
    def.common.pos = carts_common(play->world, player)->pos;
    HasaEntity crate = carts_power_up_new(play->world, &def);
    carts_power_up_new(play->world, &def);
    play_frames(play, 10);
    assert_int_equal(hasa_state(play->world, crate), CARTS_STATE_TAKEN);
    assert_false(is_in_the_space(play->world, crate));
    assert_true(carts_body_get(play->world, player)->velocity.x > 0.5);

    float seconds = (float)carts_effect_props_at(play->world, player, CARTS_PART_BOOST)->seconds;
    carts_ticking_tick_at(play->world, player, CARTS_PART_BOOST, seconds);
    assert_true(hasa_is_active(play->world, player, CARTS_PART_BOOSTER));
    carts_ticking_tick_at(play->world, player, CARTS_PART_BOOST, seconds);
    assert_false(hasa_is_active(play->world, player, CARTS_PART_BOOSTER));
}

static void a_puddle_cuts_the_rockets_for_a_while(void **state)
{
    Play *play = *state;
    HasaEntity player = play->app->player;
    play_frames(play, COUNTDOWN);
    CartsPuddleDef def = carts_puddle_defaults(play->world);
    def.common.pos = carts_common(play->world, player)->pos;
    carts_puddle_new(play->world, &def);
    play_frames(play, 1);
    play->input.keys[KEY_UP].held = true;
    play_frames(play, 30);
    assert_true(hasa_is_active(play->world, player, CARTS_PART_STARS));
    assert_near(carts_body_get(play->world, player)->velocity.x, 0, 0.001);
    play_frames(play, 60);
    assert_false(hasa_has_condition(play->world, player, CARTS_CONDITION_STUNNED));
    assert_true(carts_body_get(play->world, player)->velocity.x > 1);
}

static void touch(Play *play, Uint32 type, SDL_FingerID finger, float x, float y)
{
    SDL_Event event = {.tfinger = {.type = type, .fingerId = finger, .x = x / CANVAS_WIDTH, .y = y / CANVAS_HEIGHT}};
    input_take(&play->input, &event);
    play_frames(play, 1);
}

static void buttons_answer_each_finger(void **state)
{
    Play *play = *state;
    touch(play, SDL_FINGERDOWN, 7, 80, 640);
    assert_true(throttle(play, CARTS_PART_LEFT) == 0 && throttle(play, CARTS_PART_RIGHT) == 1);
    touch(play, SDL_FINGERDOWN, 9, 205, 640);
    assert_true(throttle(play, CARTS_PART_LEFT) == 1 && throttle(play, CARTS_PART_RIGHT) == 1);
    touch(play, SDL_FINGERUP, 7, 80, 640);
    assert_true(throttle(play, CARTS_PART_LEFT) == 1 && throttle(play, CARTS_PART_RIGHT) == 0);
    touch(play, SDL_FINGERMOTION, 9, 480, 300);
    assert_true(throttle(play, CARTS_PART_LEFT) == 0 && throttle(play, CARTS_PART_RIGHT) == 0);
}

static void a_restore_keeps_bodies_and_models_and_repeats_no_effect(void **state)
{
    Play *play = *state;
    HasaEntity player = play->app->player;
    play_scripted(play, COUNTDOWN + 60);
    hasa_set_state(play->world, player, CARTS_STATE_CRASHED);
    play_frames(play, 10);
    uint64_t hash = hasa_world_hash(play->world);
    cpVect pos = carts_common(play->world, player)->pos;
    cpBodySetUserData(carts_body_get(play->world, player)->body, play);
    HasaSnapshot *snapshot = hasa_snapshot_take(play->world);
    play_scripted(play, 200);
    assert_int_equal(hasa_snapshot_restore(play->world, snapshot), HASA_OK);
    hasa_snapshot_free(snapshot);

    assert_int_equal(hasa_world_hash(play->world), hash);
    expect_the_active_models_listed_by_layer(play->app);
    assert_true(is_in_the_space(play->world, player));
    assert_ptr_equal(cpBodyGetUserData(carts_body_get(play->world, player)->body), play);
    assert_true(cpvnear(cpBodyGetPosition(carts_body_get(play->world, player)->body), pos, 1e-9));
}

/* The track as a grid of the places where a cart's middle can be. */
enum { CELLS_PER_METRE = 4, COLUMNS = 60 * CELLS_PER_METRE, ROWS = 36 * CELLS_PER_METRE, CELLS = COLUMNS * ROWS };

static cpVect place_of(int cell)
{
    div_t at = div(cell, COLUMNS);
    return cpvmult(cpv(at.rem, at.quot), 1.0 / CELLS_PER_METRE);
}

static int cell_at(cpVect place)
{
    return (int)(place.y * CELLS_PER_METRE) * COLUMNS + (int)(place.x * CELLS_PER_METRE);
}

static bool is_clear_of_shelves(const HasaWorld *world, cpVect place)
{
    double radius = carts_cart_defaults(world).common.size.x / 2;
    for (CartsShelfIter it = carts_shelf_iter(world); carts_shelf_next(&it);) {
        if (cpShapePointQuery(it.body->shape, place, NULL) < radius)
            return false;
    }
    return true;
}

/* Whether a cart can go round from one side of the finish line to the other, staying `reach` away from `marker`. */
static bool has_way_round(const HasaWorld *world, cpVect marker, double reach)
{
    CartsFinishLineIter line = carts_finish_line_iter(world);
    assert_true(carts_finish_line_next(&line));
    bool seen[CELLS] = {false};
    for (int row = 0; row <= line.common->size.y * CELLS_PER_METRE; row++)
        seen[cell_at(cpvsub(line.common->pos, cpv(0, line.common->size.y / 2))) + row * COLUMNS] = true;
    int queue[CELLS] = {cell_at(line.common->pos) + 1}, count = 1;
    seen[queue[0]] = true;
    for (int i = 0; i < count; i++) {
        const int neighbours[] = {queue[i] - 1, queue[i] + 1, queue[i] - COLUMNS, queue[i] + COLUMNS};
        for (int n = 0; n < 4; n++) {
            int cell = neighbours[n];
            assert_in_range(cell, 0, CELLS - 1);
            if (!seen[cell] && !cpvnear(place_of(cell), marker, reach) && is_clear_of_shelves(world, place_of(cell)))
                queue[count++] = cell;
            seen[cell] = true;
        }
    }
    return seen[cell_at(line.common->pos) - 1];
}

static void no_way_round_the_track_misses_a_marker(void **state)
{
    const HasaWorld *world = ((Play *)*state)->world;
    assert_true(has_way_round(world, cpvzero, 0));
    assert_true(hasa_count(world, CARTS_TYPE_MARKER) > 0);
    for (CartsMarkerIter it = carts_marker_iter(world); carts_marker_next(&it);) {
        if (has_way_round(world, it.common->pos, it.route->reach))
            fail_msg("a cart can miss the marker at %g, %g", it.common->pos.x, it.common->pos.y);
    }
}

static void enter_starts_a_new_race(void **state)
{
    Play *play = *state;
    size_t entities = hasa_count(play->world, 0);
    play_scripted(play, COUNTDOWN + 60);
    play_key(play, KEY_ENTER);
    assert_int_equal(hasa_state(play->world, play->app->player), CARTS_STATE_WAITING);
    assert_int_equal(hasa_count(play->world, 0), entities);
    expect_the_active_models_listed_by_layer(play->app);
}

static void the_script_plays_the_same_after_each_restore(void **state)
{
    Play *play = *state;
    play_scripted(play, COUNTDOWN - 10);
    play_synced(play, 300);
    hasa_set_state(play->world, play->app->player, CARTS_STATE_CRASHED);
    play_synced(play, 200);
    assert_true(carts_globals(play->world)->tally.boosts > 0 && carts_globals(play->world)->tally.groceries > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        play_test(rivals_finish_and_the_renderer_lists_the_active_models_in_every_frame, carts_app),
        play_test(the_script_plays_the_same_after_each_restore, carts_app),
        play_test(nothing_moves_until_the_countdown_ends, carts_app),
        play_test(a_crash_spills_bodies_after_the_step_and_is_repaired, carts_app),
        play_test(two_crates_boost_for_twice_as_long_and_leave_the_space_meanwhile, carts_app),
        play_test(a_puddle_cuts_the_rockets_for_a_while, carts_app),
        play_test(buttons_answer_each_finger, carts_app),
        play_test(a_restore_keeps_bodies_and_models_and_repeats_no_effect, carts_app),
        play_test(no_way_round_the_track_misses_a_marker, carts_app),
        play_test(enter_starts_a_new_race, carts_app),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
