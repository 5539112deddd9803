/* hasa in CMake projects. An argument names a folder of build/ that holds another CMake than the system's. */
/* build: plain; needs build/package/all build/package/inspector */
#define _XOPEN_SOURCE 700

#include "fixture.h"

#include "hasa.h"

#include <stdio.h>

#define CONFIGURE "cmake -B out -DCMAKE_PREFIX_PATH=\"$PREFIX\" "
#define START "cmake_minimum_required(VERSION 3.20...3.25)\nproject(game C)\n"
/* Building hasa's command, or optimising its libraries, would take most of these tests' time. */
#define QUICKLY "-DHASA_OPTIMISE=OFF -DHASA_EXECUTABLE=\"$PREFIX/bin/hasa\" "

static const char *const generators[] = {"Ninja", "Unix Makefiles"};

static void cmake_with_ninja_follows_every_edit(void **state)
{
    (void)state;
    enter_new_project("with ninja");
    test_run_ok(CONFIGURE "-G Ninja && ninja -C out game saver inspected && ninja -C out -t missingdeps");
    expect_output("out/saver && out/inspected", "hp 3\nhttp://127.0.0.1:");
    expect_the_build_to_follow("ninja -C out", "Running hasa", "out/game");
}

static void cmake_with_make_follows_every_edit(void **state)
{
    (void)state;
    enter_new_project("with make=yes");
    copy_from_docs("cmake_minimum_required", "CMakeLists.txt");
    test_run_ok(CONFIGURE "-G 'Unix Makefiles' && make -C out -j 2");
    expect_the_build_to_follow("make -C out", "Running hasa", "out/game");
}

/* Configures the current project with these lines after find_package. */
static void configure_with(const char *lines, const char *error)
{
    test_write_file("lines.cmake", lines);
    test_write_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(game C)\n"
                                      "find_package(hasa REQUIRED)\ninclude(lines.cmake)\n");
    if (error)
        expect_refusal(CONFIGURE "-G Ninja", error);
    else
        test_run_ok(CONFIGURE "-G Ninja");
}

static void hasa_generate_serves_libraries_other_folders_and_included_code(void **state)
{
    (void)state;
    enter_new_project("options");
    test_write_file("all.c", "#include \"game.gen.c\"\n");
    test_write_file("parts/CMakeLists.txt", "hasa_generate(TARGET logic SCHEMA ../game.yaml INLINE OUTPUT_DIR c)\n");
    configure_with("add_library(logic all.c)\nadd_subdirectory(parts)\n"
                   "add_executable(game main.c)\ntarget_link_libraries(game PRIVATE logic)\n",
                   NULL);
    expect_no_output("ninja -C out && test -f out/parts/c/game.gen.h", "game.gen.c.o");
    expect_output("out/game", "hp 3\n");
}

static void wrong_calls_in_cmake_name_the_cause(void **state)
{
    (void)state;
    enter_new_project("mistakes");
    configure_with("hasa_generate(TARGET game SCHEMA game.yaml)", "There is no target 'game'");
    configure_with("hasa_generate(TARGET game)", "needs TARGET and SCHEMA");
    configure_with("hasa_generate(TARGET game SCHEMA a.yaml b.yaml)", "does not take 'b.yaml'");
    configure_with("find_package(hasa REQUIRED COMPONENTS json)", "hasa::json is not available");
    configure_with("find_package(hasa " HASA_VERSION " EXACT REQUIRED COMPONENTS yaml)", NULL);
    configure_with("find_package(hasa 0.5...99 REQUIRED)", NULL);
    configure_with("find_package(hasa 1.0 REQUIRED)", NULL);
    configure_with("add_executable(game main.c)\nhasa_generate(TARGET game SCHEMA game.yaml OUTPUT_DIR c)\n"
                   "hasa_generate(TARGET game SCHEMA parts/game.yaml OUTPUT_DIR c)",
                   "another OUTPUT_DIR");
    configure_with("find_package(hasa 99 REQUIRED)", "version: " HASA_VERSION);
    configure_with("set(HASA_EXECUTABLE /no/hasa)\nadd_executable(game main.c)\n"
                   "hasa_generate(TARGET game SCHEMA game.yaml)",
                   "HASA_EXECUTABLE is '/no/hasa', which is not a file");
}

static void a_renamed_schema_leaves_no_old_header(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        enter_new_project(generators[i]);
        copy_from_docs("cmake_minimum_required", "CMakeLists.txt");
        test_run_ok(CONFIGURE "-G '%s' && cmake --build out && mv game.yaml world.yaml", generators[i]);
        edit_file("CMakeLists.txt", "game.yaml", "world.yaml");
        test_run_ok(
            "! cmake --build out > log 2>&1 && grep 'game.gen.h: No such file\\|game.gen.h. file not found' log");
    }
}

static void any_number_of_schemas_and_targets_share_a_unity_build(void **state)
{
    (void)state;
    enter_new_project("many");
    test_write_file("a-b.yaml", "prefix: dash\nentities: {Rock: {}}\n");
    test_write_file("a_b.yaml", "prefix: line\nentities: {Rock: {}}\n");
    test_write_file("my ui/game.yaml",
                    "prefix: ui\ninterfaces: {Shown: {methods: {show: {}}}}\n"
                    "components: {Label: {implements: Shown}}\nentities: {Menu: {parts: {label: Label}}}\n");
    test_write_file("all.c",
                    "#include \"a-b.gen.h\"\n#include \"a_b.gen.h\"\n#include \"my ui/game.gen.h\"\n"
                    "void ui_label_on_show(UiLabel *label, const UiSelf *self) { (void)label; (void)self; }\n");
    test_write_file("real.c",
                    "#include \"game.gen.h\"\n"
                    "void ui_label_on_show(UiLabel *label, const UiSelf *self) { (void)label; (void)self; }\n");
    configure_with("set(CMAKE_UNITY_BUILD ON)\nadd_executable(game main.c all.c)\n"
                   "foreach(schema game.yaml a-b.yaml a_b.yaml \"my ui/game.yaml\")\n"
                   "  hasa_generate(TARGET game SCHEMA \"${schema}\")\nendforeach()\n"
                   "foreach(target editor viewer)\n  add_executable(${target} main.c)\n"
                   "  hasa_generate(TARGET ${target} SCHEMA game.yaml OUTPUT_DIR both)\nendforeach()\n"
                   "add_executable(suite real.c)\nhasa_generate(TARGET suite SCHEMA \"my ui/game.yaml\" TESTS)\n"
                   "target_link_libraries(suite PRIVATE cmocka)\n",
                   NULL);
    expect_output("ninja -C out && out/suite && out/game && out/editor && out/viewer", "hp 3\nhp 3\nhp 3\n");
}

static void a_shared_library_with_hidden_visibility_serves_a_program(void **state)
{
    (void)state;
    enter_new_project("hidden");
    configure_with("set(CMAKE_C_VISIBILITY_PRESET hidden)\nadd_library(logic SHARED)\n"
                   "hasa_generate(TARGET logic SCHEMA game.yaml)\n"
                   "add_executable(saver saver.c)\ntarget_link_libraries(saver PRIVATE logic hasa::yaml)\n",
                   NULL);
    expect_output("ninja -C out && out/saver", "hp 3\n");
}

/* The manual's two forms of FetchContent. The library is exported, and a second project uses it. */
static void a_fetched_hasa_serves_several_configurations_and_an_export(void **state)
{
    (void)state;
    enter_new_project("fetched");
    test_run_ok("(cd \"$ROOT\" && sh tools/dist \"$WORK/fetched\") && mkdir ../repository && "
                "tar -xzf hasa-*.tar.gz -C ../repository --strip-components 1 && cd ../repository && git init -q && "
                "git add -A && git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false "
                "commit -qm 1 && git tag release");
    test_write_file("CMakeLists.txt", START
                    "include(fetch.cmake)\nadd_library(logic STATIC)\nhasa_generate(TARGET logic SCHEMA game.yaml)\n"
                    "add_executable(game main.c)\ntarget_link_libraries(game PRIVATE logic)\n"
                    "install(TARGETS logic EXPORT logic INCLUDES DESTINATION include)\n"
                    "install(FILES \"${CMAKE_BINARY_DIR}/hasa-generated/logic/game.gen.h\" DESTINATION include)\n"
                    "install(EXPORT logic DESTINATION lib/cmake)\nexport(EXPORT logic)\n");
    copy_from_docs("include(FetchContent)\nFetchContent_Declare(hasa GIT", "fetch.cmake");
    test_run_ok("sed \"s|<url>|\\\"file://$WORK/repository\\\"|; s|<commit>|release|\" fetch.cmake > named && mv named "
                "fetch.cmake && "
                "cmake -B from-git -G Ninja " QUICKLY "-DHASA_OPTIMISE=ON -DCMAKE_BUILD_TYPE=Debug && "
                "ninja -C from-git -t commands game | grep -e '-O2.*runtime/core/'");

    copy_from_docs("include(FetchContent)\nFetchContent_Declare(hasa URL", "fetch.cmake");
    test_run_ok("cmake -B out -G 'Ninja Multi-Config' -DCMAKE_UNITY_BUILD=ON " QUICKLY
                "&& cmake --build out --config Debug");
    expect_output("out/Debug/game && cmake --install out --config Debug --prefix \"$WORK/exported\"", "hp 3\n");

    enter_new_project("importer");
    test_write_file("CMakeLists.txt",
                    START "find_package(hasa REQUIRED)\ninclude(\"$ENV{WORK}/exported/lib/cmake/logic.cmake\")\n"
                          "add_executable(game main.c)\ntarget_link_libraries(game PRIVATE logic)\n");
    expect_output("cmake -B out -G Ninja -DCMAKE_PREFIX_PATH=\"$WORK/exported\" && ninja -C out && out/game", "hp 3\n");
}

static void each_configuration_follows_the_schema(void **state)
{
    (void)state;
    enter_new_project("configurations");
    test_run_ok(CONFIGURE
                "-G 'Ninja Multi-Config' && cmake --build out --config Debug && cmake --build out --config Release");
    edit_file("parts/living.yaml", "default: 3", "default: 4");
    test_run_ok("cmake --build out --config Release && cmake --build out --config Debug");
    expect_output("out/Debug/game && out/Release/game", "hp 4\nhp 4\n");
}

static void a_new_project_builds_and_passes_its_tests(void **state)
{
    (void)state;
    enter_new_folder("new");
    test_run_ok("\"$PREFIX/bin/hasa\" init .");
    copy_from_docs("cmake -B out && cmake --build out && ctest", "build.sh");
    expect_output("sh build.sh", "100% tests passed");
    expect_output("out/game", "the hero is resting at 6\n");
    expect_no_output("nm out/game | grep -w main && objdump -d out/game | grep call", "<game_walker_on_move");
}

int main(int count, char **arguments)
{
    if (count > 1) {
        TestPath folder = test_path(test_built(arguments[1]).text, "bin");
        if (!test_file_exists(folder.text)) {
            printf("Run tools/fetch-conda %s first.\n%s: 0 passed, 0 failed, 1 skipped\n", arguments[1], arguments[1]);
            return 0;
        }
        char path[8192];
        snprintf(path, sizeof path, "%s:%s", folder.text, getenv("PATH"));
        setenv("PATH", path, 1);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cmake_with_ninja_follows_every_edit),
        cmocka_unit_test(cmake_with_make_follows_every_edit),
        cmocka_unit_test(hasa_generate_serves_libraries_other_folders_and_included_code),
        cmocka_unit_test(wrong_calls_in_cmake_name_the_cause),
        cmocka_unit_test(a_renamed_schema_leaves_no_old_header),
        cmocka_unit_test(any_number_of_schemas_and_targets_share_a_unity_build),
        cmocka_unit_test(a_shared_library_with_hidden_visibility_serves_a_program),
        cmocka_unit_test(a_fetched_hasa_serves_several_configurations_and_an_export),
        cmocka_unit_test(each_configuration_follows_the_schema),
        cmocka_unit_test(a_new_project_builds_and_passes_its_tests),
    };
    return cmocka_run_group_tests_name("CMake", tests, package_install, package_teardown);
}
