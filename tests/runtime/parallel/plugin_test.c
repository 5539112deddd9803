/* A program and a shared library on one world. */
/* build: plain; needs build/tests/runtime/parallel/plugin.so */
#include "flock.h"
#include "support/files.h"
#include "support/test.h"

#include <dlfcn.h>

static void share(HasaWorld *world, const Plugin *plugin)
{
    HasaEntity bird = flock_bird_new(world, NULL), gull = plugin->play(world, bird);
    assert_non_null(flock_glider_get(world, bird));
    assert_near(flock_common(world, bird)->x, 100.99, 1e-9);
    flock_flying_fly_all(world, 1);
    assert_near(flock_common(world, gull)->x, 100.99, 1e-9);

    uint64_t history = flock_globals(world)->history;
    assert_int_equal(hasa_defer_begin(world), HASA_OK);
    assert_int_equal(plugin->destroy(world, bird), HASA_OK);
    assert_false(hasa_alive(world, bird));
    assert_int_equal(flock_globals(world)->history, history);
    assert_int_equal(hasa_defer_end(world), HASA_OK);
    assert_int_not_equal(flock_globals(world)->history, history);
    assert_int_equal(hasa_world_free(world), HASA_OK);
}

static void a_program_and_a_shared_library_work_on_each_others_worlds(void **state)
{
    (void)state;
    void *library = dlopen(test_built("tests/runtime/parallel/plugin.so").text, RTLD_NOW | RTLD_LOCAL);
    assert_non_null(library);
    const Plugin *plugin = dlsym(library, "plugin");
    assert_non_null(plugin);
    assert_true(plugin->destroy != hasa_destroy && plugin->world_new != flock_world_new);
    share(flock_world_new(NULL), plugin);
    share(plugin->world_new(NULL), plugin);
    dlclose(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_program_and_a_shared_library_work_on_each_others_worlds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
