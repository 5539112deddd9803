/* hasa init, and the project that it writes. */
/* build: plain; needs build/package/all build/package/inspector */
#include "fixture.h"

#define INSTALLED "\"$PREFIX/bin/hasa\""
#define CHECKOUT "\"$ROOT/build/hasa\""
#define CTEST "cmake -B out -G Ninja && ninja -C out && ctest --test-dir out --no-tests=error -V"
#define LAST_LINES "stopped at 6 of 6 metres\nsecond 3: the hero is resting at 6\nsecond 4: the hero is resting at 6\n"

static void expect_both_builds_to_pass(void)
{
    expect_output("ninja test", "[       OK ] ");
    expect_output("ninja && build/game", LAST_LINES);
    expect_output(CTEST, "[       OK ] ");
    expect_output("out/game", LAST_LINES);
}

static void a_moved_hasa_starts_a_project_that_passes_its_tests_and_follows_edits(void **state)
{
    (void)state;
    enter_new_folder("3D shoot-'em-up é");
    expect_output(INSTALLED " init .", "wrote game.yaml\n");
    expect_output("head -n 1 game.yaml", "# yaml-language-server: $schema=game.schema.json\n");
    test_run_ok(INSTALLED " json-schema game.yaml | cmp - game.schema.json");
    expect_both_builds_to_pass();
    expect_output("ninja test", "[       OK ] ");
    expect_output("ninja && ninja -t missingdeps", "no work to do");

    edit_file("game.yaml", "resting]", "resting, flying]");
    test_run_ok("ninja test && grep -q flying game.schema.json");
    edit_file("game.yaml", "flying", "swimming");
    test_run_ok(CTEST " && grep -q swimming game.schema.json");
}

static void a_checkouts_project_inlines_methods_recompiles_little_and_finds_a_forgotten_function(void **state)
{
    (void)state;
    enter_new_folder("from a checkout");
    test_run_ok(CHECKOUT " init .");
    expect_output("ninja && build/game", LAST_LINES);
    expect_no_output("nm build/game | grep -w main && objdump -d build/game | grep call", "<game_walker_on_move");

    test_run_ok("sleep 0.05 && echo '  Rock: {doc: It stays.}' >> game.yaml");
    edit_file("game.yaml", "Walks to the right", "Walks on");
    expect_no_output("ninja | tee log && grep -q 'CC main.c' log", "CC behaviour.c");

    edit_file("game.yaml", "  move:", "  walk:");
    edit_file("main.c", "move_all", "walk_all");
    test_run_ok("! ninja test > log 2>&1 && grep 'error.*game_walker_on_move' log");
}

static void hasa_is_found_behind_a_link_on_path_whatever_its_home_is_called(void **state)
{
    (void)state;
    enter_new_folder("linked");
    test_run_ok("home=\"$PWD/o'brien: \\$5 #1\" && cp -R \"$PREFIX\" \"$home\" && mkdir links && "
                "ln -s \"$home/bin/hasa\" links/hasa && PATH=\"links:$PATH\" hasa init 'new/$a #b; c/'");
    expect_output("cd new/* && "
                  "ninja && build/game",
                  LAST_LINES);
}

static void any_file_in_the_way_stops_it_before_it_writes(void **state)
{
    (void)state;
    enter_new_folder("occupied");
    test_run_ok(INSTALLED " init twice && mkdir mine linked && : > mine/CMakeLists.txt && ln -s gone linked/main.c");
    expect_refusal(INSTALLED " init twice", "'twice/game.yaml' already exists");
    expect_refusal(INSTALLED " init mine", "'mine/CMakeLists.txt' already exists");
    expect_refusal(INSTALLED " init linked", "'linked/main.c' already exists");
    expect_refusal(INSTALLED " init mine/CMakeLists.txt", "cannot create the folder 'mine/CMakeLists.txt'");
    expect_output("ls -A mine linked | xargs && test ! -s mine/CMakeLists.txt",
                  "linked: main.c mine: CMakeLists.txt\n");
}

static void a_command_without_its_runtime_says_so(void **state)
{
    (void)state;
    enter_new_folder("alone");
    expect_refusal("cp " INSTALLED " . && ./hasa init game", "cannot find the runtime that goes with");
    assert_false(test_file_exists("game"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_hasa_starts_a_project_that_passes_its_tests_and_follows_edits),
        cmocka_unit_test(a_checkouts_project_inlines_methods_recompiles_little_and_finds_a_forgotten_function),
        cmocka_unit_test(hasa_is_found_behind_a_link_on_path_whatever_its_home_is_called),
        cmocka_unit_test(any_file_in_the_way_stops_it_before_it_writes),
        cmocka_unit_test(a_command_without_its_runtime_says_so),
    };
    return cmocka_run_group_tests_name("hasa init", tests, package_install, package_teardown);
}
