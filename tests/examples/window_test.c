/* Real key and mouse events reach each game in a real window. */
/* build: needs $b/all-examples */
#include "account.h"
#include "support/command.h"
#include "support/files.h"

static TestRun drive(const char *game, const char *events)
{
    TestRun run = test_run("tests/examples/drive-window '%s/%s' %s", test_built("examples").text, game, events);
    if (run.status != 0)
        fail_msg("%s%s", run.out, run.err);
    return run;
}

static void arcade_starts_on_a_key(void **state)
{
    (void)state;
    TestRun run = drive("arcade", "key space");
    assert_int_equal(counted(run.out, "games started"), 1);
    test_run_free(&run);
}

static void carts_takes_clicks_on_its_buttons_alone(void **state)
{
    (void)state;
    TestRun run = drive("carts", "mousemove 480 300 click 1 sleep 0.3 mousemove 880 640 click 1");
    assert_int_equal(counted(run.out, "presses of buttons"), 1);
    test_run_free(&run);
}

static void cubes_takes_keys_and_a_click(void **state)
{
    (void)state;
    TestRun run = drive("cubes", "key g key t mousemove 480 500 click 1");
    assert_int_equal(counted(run.out, "scenery with physics"), 9);
    assert_int_equal(counted(run.out, "teleports"), 1);
    assert_int_equal(counted(run.out, "crates dropped"), 1);
    test_run_free(&run);
}

static void delve_takes_a_typed_name_and_keys(void **state)
{
    (void)state;
    TestRun run = drive("delve", "key p sleep 0.2 key o sleep 0.2 key Return sleep 0.2 key space");
    assert_contains(run.out, "Po is in hall");
    assert_int_equal(counted(run.out, "turns"), 1);
    test_run_free(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arcade_starts_on_a_key),
        cmocka_unit_test(carts_takes_clicks_on_its_buttons_alone),
        cmocka_unit_test(cubes_takes_keys_and_a_click),
        cmocka_unit_test(delve_takes_a_typed_name_and_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
