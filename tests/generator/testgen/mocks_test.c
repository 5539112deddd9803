/* The mocks, as a user's own tests see them. */
/* build: custom */
#include "depot.mocks.h"
#include "support/test.h"

/* Stands in for a mock. */
int depot_driver_on_power(DepotDriver *driver, const DepotSelf *self)
{
    (void)self;
    return driver->skill + 1000;
}

static void ignore_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    (void)result;
    (void)message;
}

static int new_world(void **state)
{
    *state = depot_world_new(&(HasaWorldDef){.on_error = ignore_error});
    return *state == NULL;
}

static int free_world(void **state)
{
    depot_world_mocks_watch(NULL, NULL);
    hasa_world_free(*state);
    depot_world_mocks_reset();
    return 0;
}

static HasaEntity driving_truck(HasaWorld *world)
{
    HasaEntity truck = depot_truck_new(world, NULL);
    assert_int_equal(hasa_set_state(world, truck, DEPOT_STATE_DRIVING), HASA_OK);
    depot_world_mocks_reset();
    return truck;
}

static void calls_are_recorded_in_order_with_their_entity_and_part(void **state)
{
    HasaWorld *world = *state;
    HasaEntity truck = driving_truck(world);
    depot_acting_act(world, truck, 0.5f, 2.0f);
    assert_int_equal(depot_world_mocks_count(DEPOT_WORLD_MOCK_ANY), 2);
    assert_int_equal(depot_world_mocks_count(DEPOT_WORLD_MOCK_ENGINE_ON_ACT), 0);
    const DepotWorldMockCall *call = depot_world_mocks_call(DEPOT_WORLD_MOCK_ANY, 1);
    assert_ptr_equal(call, depot_world_mocks_call(DEPOT_WORLD_MOCK_DRIVER_ON_ACT, 0));
    assert_null(depot_world_mocks_call(DEPOT_WORLD_MOCK_DRIVER_ON_ACT, 1));
    assert_null(depot_world_mocks_call(DEPOT_WORLD_MOCK_ANY, 2));

    for (int i = 0; i < 1000; i++) /* a call outlasts those that follow it */
        depot_acting_rest(world, truck, 0, 0);
    assert_string_equal(call->function, "depot_driver_on_act");
    assert_true(hasa_same(call->self.entity, truck));
    assert_int_equal(call->self.part, DEPOT_PART_DRIVER);
    assert_ptr_equal(call->component, depot_driver_get(world, truck));
    assert_near(call->arguments.depot_acting_act->dt, 0.5, 0);
    assert_near(call->arguments.depot_acting_act->boost, 2, 0);
}

static void arguments_by_pointer_are_copied_unless_they_are_out(void **state)
{
    DepotVec2 at = {1, 2}, hit;
    float spread[2] = {3, 4};
    HasaEntity turret = depot_turret_new(*state, NULL);
    depot_aiming_aim(*state, turret, &at, spread, "north", &hit);
    at.y = spread[1] = 0;
    depot_aiming_aim(*state, turret, NULL, spread, NULL, NULL);
    const DepotWorldMockCall *call = depot_world_mocks_call(DEPOT_WORLD_MOCK_SIGHT_ON_AIM, 0);
    assert_near(call->arguments.depot_aiming_aim->at.y, 2, 0);
    assert_near(call->arguments.depot_aiming_aim->spread[1], 4, 0);
    assert_string_equal(call->arguments.depot_aiming_aim->label, "north");
    assert_ptr_equal(call->arguments.depot_aiming_aim->hit, &hit);
    assert_near(depot_world_mocks_call(DEPOT_WORLD_MOCK_SIGHT_ON_AIM, 1)->arguments.depot_aiming_aim->at.x, 0, 0);
}

static void each_mock_gives_its_own_scripts_in_order_and_then_the_default(void **state)
{
    HasaEntity truck = driving_truck(*state);
    depot_world_script_sight_on_create(false);
    depot_world_script_engine_on_power(1);
    assert_int_equal(depot_acting_power(*state, truck), 1);
    depot_world_script_engine_on_power(2);
    depot_world_script_engine_on_power(3);
    assert_int_equal(depot_acting_power(*state, truck), 2);
    assert_int_equal(depot_acting_power(*state, truck), 3);
    assert_int_equal(depot_acting_power(*state, truck), 902);
    assert_true(hasa_is_null(depot_turret_new(*state, NULL)));

    HasaEntity turret = depot_turret_new(*state, NULL);
    const float spread[2] = {0};
    depot_world_script_sight_on_aim((DepotStop){.name = "here"});
    assert_string_equal(depot_aiming_aim(*state, turret, NULL, spread, "", NULL).name, "here");
    assert_int_equal(depot_aiming_aim(*state, turret, NULL, spread, "", NULL).waits.items[0], 903);
}

static void answer_aim(void *user, const DepotWorldMockCall *call)
{
    if (call->mock != DEPOT_WORLD_MOCK_SIGHT_ON_AIM)
        return;
    call->arguments.depot_aiming_aim->hit->x = 8;
    depot_world_script_sight_on_aim((DepotStop){.name = user});
    hasa_set_state(call->self.world, call->self.entity, DEPOT_STATE_FIRING);
}

static void a_watcher_acts_as_the_function_would(void **state)
{
    char name[] = "watched";
    DepotVec2 hit = {0};
    const float spread[2] = {0};
    depot_world_mocks_watch(answer_aim, name);
    HasaEntity turret = depot_turret_new(*state, NULL);
    assert_string_equal(depot_aiming_aim(*state, turret, NULL, spread, "", &hit).name, "watched");
    assert_near(hit.x, 8, 0);
    assert_int_equal(depot_world_mocks_count(DEPOT_WORLD_MOCK_LAMP_ON_ACTIVATE), 1);
}

static void a_reset_forgets_calls_scripts_and_the_watcher(void **state)
{
    const float spread[2] = {0};
    HasaEntity turret = depot_turret_new(*state, NULL);
    depot_world_mocks_watch(answer_aim, NULL);
    depot_world_script_sight_on_aim((DepotStop){.name = "stale"});
    depot_world_mocks_reset();
    assert_int_equal(depot_world_mocks_count(DEPOT_WORLD_MOCK_ANY), 0);
    assert_string_equal(depot_aiming_aim(*state, turret, NULL, spread, "", NULL).name, "nowhere");
}

static void a_real_function_replaces_only_its_own_mock(void **state)
{
    HasaEntity truck = driving_truck(*state);
    assert_int_equal(depot_acting_power_at(*state, truck, DEPOT_PART_DRIVER), 1000);
    assert_int_equal(depot_world_mocks_count(DEPOT_WORLD_MOCK_ANY), 0);
    assert_int_equal(depot_acting_power_at(*state, truck, DEPOT_PART_ENGINE), 902);
    assert_int_equal(depot_world_mocks_count(DEPOT_WORLD_MOCK_ENGINE_ON_POWER), 1);
}

#define in_world(test) cmocka_unit_test_setup_teardown(test, new_world, free_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_world(calls_are_recorded_in_order_with_their_entity_and_part),
        in_world(arguments_by_pointer_are_copied_unless_they_are_out),
        in_world(each_mock_gives_its_own_scripts_in_order_and_then_the_default),
        in_world(a_watcher_acts_as_the_function_would),
        in_world(a_reset_forgets_calls_scripts_and_the_watcher),
        in_world(a_real_function_replaces_only_its_own_mock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
