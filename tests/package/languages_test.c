/* One game with one checksum, from the compilers that `ninja test` has. platforms_test.c has the rest. */
/* build: plain; needs build/tests/package/scenario/fleet amalgamate build/schemas/sources */
#include "scenario.h"

static void the_checksum_follows_the_seed(void **state)
{
    (void)state;
    enter_new_folder("seeds");
    expect_the_native_game(NATIVE_FLEET);
    expect_output(NATIVE_FLEET " 8 | sort - native | uniq -u | grep -c -e hash -e checksum", "6\n");
}

static void cxx_plays_the_same_game(void **state)
{
    (void)state;
    enter_new_scenario("c++");
    test_run_ok("g++ -std=c++11" STRICT_FLAGS "-x c++ -c fleet.c && "
                "g++ fleet.o \"$ROOT/build/objects/tests/package/scenario/fleet.gen.o\" \"$ROOT/build/libhasa.a\"");
    expect_the_native_game("./a.out");
}

static void clang_plays_the_same_game_without_any_extension(void **state)
{
    (void)state;
    enter_new_scenario("clang");
    test_run_ok("clang -std=c11 -DHASA_NO_EXTENSIONS" STRICT_FLAGS "*.c");
    expect_the_native_game("./a.out");
}

static void headers_compile_after_those_of_x11(void **state)
{
    (void)state;
    enter_new_folder("x11");
    expect_headers_to_compile_after("#include <X11/Xlib.h>\n#include <X11/Xatom.h>\n#include <X11/Xutil.h>\n", "cc",
                                    "g++");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_follows_the_seed),
        cmocka_unit_test(cxx_plays_the_same_game),
        cmocka_unit_test(clang_plays_the_same_game_without_any_extension),
        cmocka_unit_test(headers_compile_after_those_of_x11),
    };
    return cmocka_run_group_tests_name("other languages and compilers", tests, package_setup, package_teardown);
}
