#include "cubes/game.h"
#include "fixture.h"

/* Leaves only the bounding box. */
static Play *empty_box(void **state)
{
    Play *play = *state;
    for (CubesIter it = cubes_iter(play->world); cubes_next(&it);) {
        if (hasa_type(play->world, it.entity) != CUBES_TYPE_BOUNDING_BOX)
            hasa_destroy(play->world, it.entity);
    }
    return play;
}

static HasaEntity put(const Play *play, HasaType type, CubesVec3 pos)
{
    CubesCommon common = cubes_common_defaults(play->world, type);
    common.pos = pos;
    return cubes_new(play->world, type, &common);
}

static CubesVec3 pos_of(const Play *play, HasaEntity entity)
{
    return cubes_common(play->world, entity)->pos;
}

static void a_thrown_crate_comes_to_rest_inside_the_box(void **state)
{
    Play *play = empty_box(state);
    CubesCrateDef def = cubes_crate_defaults(play->world);
    def.common.pos = (CubesVec3){6, 6, 0};
    def.common.velocity = (CubesVec3){15, 0, 9};
    def.physics.spin.x = 3;
    HasaEntity crate = cubes_crate_new(play->world, &def);
    play_frames(play, 10);
    assert_int_equal(crates_at_rest(play->world), 0);
    play_frames(play, 400);
    assert_int_equal(crates_at_rest(play->world), 1);
    assert_near(pos_of(play, crate).y, 0.5, 0.02);
    assert_near(pos_of(play, crate).x, 0, 8.55);
}

static void masks_let_a_ghost_through_what_holds_a_crate_up(void **state)
{
    Play *play = empty_box(state);
    put(play, CUBES_TYPE_PLINTH, (CubesVec3){0, 2, 0});
    HasaEntity crate = put(play, CUBES_TYPE_CRATE, (CubesVec3){0, 3.2F, 0});
    HasaEntity ghost = put(play, CUBES_TYPE_GHOST, (CubesVec3){0, 5, 0});
    play_frames(play, 200);
    assert_near(pos_of(play, crate).y, 3, 0.02);
    assert_near(pos_of(play, ghost).y, 0.5, 0.02);
}

static void scenery_falls_only_while_physics_is_plugged_in_and_a_reset_takes_it_home(void **state)
{
    Play *play = empty_box(state);
    HasaEntity scenery = put(play, CUBES_TYPE_SCENERY, (CubesVec3){0, 8, 0});
    play_frames(play, 20);
    assert_near(pos_of(play, scenery).y, 8, 0);
    play_key(play, 'g');
    play_frames(play, 30);
    play_key(play, 'g');
    float y = pos_of(play, scenery).y;
    assert_true(y < 7);
    play_frames(play, 20);
    assert_near(pos_of(play, scenery).y, y, 0);
    assert_null(cubes_physics_get(play->world, scenery));
    play_key(play, 'r');
    assert_near(pos_of(play, scenery).y, 8, 0);
}

static void a_teleport_moves_the_body_and_a_reset_takes_dropped_crates_away(void **state)
{
    Play *play = empty_box(state);
    HasaEntity crate = put(play, CUBES_TYPE_CRATE, (CubesVec3){1, 0.5F, 2});
    play_key(play, 't');
    assert_true(dGeomGetPosition(cubes_physics_get(play->world, crate)->geoms[0])[1] > 3.9);
    play->input.pointers[0] = (Pointer){.button.pressed = true, .at = {480, 500}};
    play_frames(play, 1);
    assert_int_equal(hasa_count(play->world, CUBES_TYPE_CRATE), 2);
    play_key(play, 'r');
    assert_int_equal(hasa_count(play->world, CUBES_TYPE_CRATE), 1);
    assert_near(pos_of(play, crate).x, 1, 0.01);
    assert_near(pos_of(play, crate).z, 2, 0.01);
}

static void a_chaser_reaches_its_target_with_a_body_or_without(void **state)
{
    Play *play = empty_box(state);
    HasaEntity target = put(play, CUBES_TYPE_SCENERY, (CubesVec3){4, 0.5F, 0});
    HasaEntity chasers[] = {put(play, CUBES_TYPE_HUNTER, (CubesVec3){-4, 0.6F, 0}),
                            put(play, CUBES_TYPE_WISP, (CubesVec3){-4, 0.6F, 0})};
    for (int i = 0; i < 2; i++)
        cubes_chase_get(play->world, chasers[i])->target = target;
    play_frames(play, 400);
    for (int i = 0; i < 2; i++)
        assert_near(pos_of(play, chasers[i]).x, 4, 1.5);
}

static void the_fountain_keeps_20000_particles_alive(void **state)
{
    Play *play = empty_box(state);
    put(play, CUBES_TYPE_FOUNTAIN, (CubesVec3){0, 0.7F, 0});
    play_frames(play, 180);
    for (int frame = 0; frame < 30; frame++) {
        play_frames(play, 1);
        assert_near((double)particle_count(play->world), 21000, 1000);
    }
}

static void the_fountain_emits_any_type(void **state)
{
    Play *play = empty_box(state);
    put(play, CUBES_TYPE_FOUNTAIN, (CubesVec3){0, 0.7F, 0});
    const HasaType types[] = {CUBES_TYPE_CUBE_PARTICLE, CUBES_TYPE_CRATE, CUBES_TYPE_GHOST, CUBES_TYPE_SHARD_PARTICLE};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(hasa_count(play->world, types[i]), 0);
        play_key(play, 'f');
        play_frames(play, 15);
        assert_true(hasa_count(play->world, types[i]) > 0);
    }
}

static void the_emitted_type_sets_the_fountains_rate(void **state)
{
    Play *play = empty_box(state);
    HasaEntity fountain = put(play, CUBES_TYPE_FOUNTAIN, (CubesVec3){0, 0.7F, 0});
    cubes_emitter_get(play->world, fountain)->emits = 0;
    size_t before = hasa_count(play->world, 0);
    play_frames(play, 5);
    assert_int_equal(hasa_count(play->world, 0), before);
    cubes_emitter_get(play->world, fountain)->emits = CUBES_TYPE_CRATE;
    play_frames(play, 66);
    assert_int_equal(hasa_count(play->world, CUBES_TYPE_CRATE), 5);
}

static void a_restore_rebuilds_the_bodies_and_keeps_the_homes(void **state)
{
    Play *play = empty_box(state);
    HasaEntity crate = put(play, CUBES_TYPE_CRATE, (CubesVec3){0, 8, 0});
    play_frames(play, 30);
    uint64_t hash = hasa_world_hash(play->world);
    HasaSnapshot *snapshot = hasa_snapshot_take(play->world);
    play_frames(play, 20);
    float later = pos_of(play, crate).y;
    assert_int_equal(hasa_snapshot_restore(play->world, snapshot), HASA_OK);
    hasa_snapshot_free(snapshot);
    assert_int_equal(hasa_world_hash(play->world), hash);
    play_frames(play, 20);
    assert_near(pos_of(play, crate).y, later, 0.001);
}

static void the_script_plays_the_same_after_each_restore(void **state)
{
    Play *play = *state;
    play_synced(play, 25);
    for (CubesEmitterIter it = cubes_emitter_iter(play->world); cubes_emitter_next(&it);)
        it.emitter->emits = CUBES_TYPE_CRATE;
    for (CubesDriftIter it = cubes_drift_iter(play->world); cubes_drift_next(&it);)
        it.drift->seconds = 0;
    play_synced(play, 200);
    assert_true(play->app->resets > 0 && play->app->drops > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        play_test(a_thrown_crate_comes_to_rest_inside_the_box, cubes_app),
        play_test(the_script_plays_the_same_after_each_restore, cubes_app),
        play_test(masks_let_a_ghost_through_what_holds_a_crate_up, cubes_app),
        play_test(scenery_falls_only_while_physics_is_plugged_in_and_a_reset_takes_it_home, cubes_app),
        play_test(a_teleport_moves_the_body_and_a_reset_takes_dropped_crates_away, cubes_app),
        play_test(a_chaser_reaches_its_target_with_a_body_or_without, cubes_app),
        play_test(the_fountain_keeps_20000_particles_alive, cubes_app),
        play_test(the_fountain_emits_any_type, cubes_app),
        play_test(the_emitted_type_sets_the_fountains_rate, cubes_app),
        play_test(a_restore_rebuilds_the_bodies_and_keeps_the_homes, cubes_app),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
