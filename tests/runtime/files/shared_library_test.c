/* build: plain; needs build/libhasa_yaml.a build/libhasa.a */
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

/* A game that is reloaded, or is an engine's plugin, is a shared library. */
static void every_function_links_into_a_shared_library(void **state)
{
    test_run_ok(
        "cc -shared -Wl,-z,defs -Wl,--whole-archive build/libhasa_yaml.a -Wl,--no-whole-archive build/libhasa.a "
        "-lyaml -lm -ldl -o '%s/game.so'",
        (const char *)*state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_folder(every_function_links_into_a_shared_library)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
