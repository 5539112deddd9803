/* What a game sees of the inspector without any page. server_test.py has the rest. */
#include "hasa_inspect.h"
#include "pasture.gen.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 256 };

void pasture_grazing_on_tick(PastureGrazing *grazing, const PastureSelf *self)
{
    (void)grazing, (void)self;
}

static void keep_message(void *user, HasaResult result, const char *message)
{
    (void)result;
    snprintf(user, MESSAGE_SIZE, "%s", message);
}

static void a_game_runs_without_an_inspector_or_a_page(void **state)
{
    (void)state;
    assert_true(hasa_inspect_poll(NULL));
    hasa_inspect_close(NULL);
    HasaWorld *world = pasture_world_new(NULL);
    HasaInspector *running = hasa_inspect_open(world, NULL);
    HasaInspector *waiting = hasa_inspect_open(world, &(HasaInspectDef){.paused = true});
    assert_true(hasa_inspect_poll(running));
    assert_false(hasa_inspect_poll(waiting));
    hasa_inspect_close(running);
    hasa_inspect_close(waiting);
    hasa_world_free(world);
}

static void mistakes_reach_on_error(void **state)
{
    (void)state;
    char message[MESSAGE_SIZE] = "";
    HasaWorld *world = pasture_world_new(&(HasaWorldDef){.on_error = keep_message, .user = message});
    HasaInspector *inspector = hasa_inspect_open(world, NULL);
    HasaInspectDef same = {.port = (uint16_t)strtoul(strrchr(hasa_inspect_address(inspector), ':') + 1, NULL, 10)};
    assert_null(hasa_inspect_open(world, &same));
    assert_non_null(strstr(message, "Address already in use"));

    hasa_defer_begin(world);
    assert_true(hasa_inspect_poll(inspector));
    assert_non_null(strstr(message, "hasa_inspect_poll"));
    hasa_defer_end(world);
    hasa_inspect_close(inspector);

    inspector = hasa_inspect_open(world, &same);
    assert_non_null(inspector);
    hasa_inspect_close(inspector);
    hasa_world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_runs_without_an_inspector_or_a_page),
        cmocka_unit_test(mistakes_reach_on_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
