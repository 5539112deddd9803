/* Windows, through mingw-w64 and Wine, and WebAssembly, through emscripten and node. */
/* build: apart; needs build/tests/package/scenario/fleet amalgamate build/schemas/sources */
#define _XOPEN_SOURCE 700

#include "scenario.h"

#include <sys/personality.h>

#define MINGW "x86_64-w64-mingw32-gcc"
#define CROSS "cmake -G Ninja -DCMAKE_TOOLCHAIN_FILE=\"$ROOT/tests/package/mingw.cmake\" "
#define WINDOWS_HASA "wine \"$WORK/windows/bin/hasa.exe\" "

/* Wine gets a new home with no display, and skips its offers to install Mono and Gecko. Two things can keep a program
 * from starting, often without a word. One is a server that is shutting down, so ours outlasts any build between two
 * programs. The other is a heap that lies, by chance, where Windows has its shared page. */
static int start_wine(void **state)
{
    if (package_setup(state) != 0)
        return -1;
    setenv("WINEPREFIX", test_path(*state, "wine").text, 1);
    setenv("WINEPATH", test_built("libyaml-windows/Library/bin").text, 1);
    setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=", 1);
    setenv("WINEDEBUG", "-all,err+virtual", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    const char *const native[] = {"DISPLAY", "CC", "CFLAGS", "LDFLAGS"};
    for (size_t i = 0; i < COUNT_OF(native); i++)
        unsetenv(native[i]);
    personality(ADDR_NO_RANDOMIZE);
    test_run_ok("mkdir \"$WINEPREFIX\" && wineserver -p3600 && wine wineboot --init");
    return 0;
}

static int stop_wine(void **state)
{
    test_run_ok("wineserver -k; wineserver -w");
    return package_teardown(state);
}

static void webassembly_plays_the_same_game(void **state)
{
    (void)state;
    enter_new_scenario("wasm");
    test_run_ok("emcc -std=c11" STRICT_FLAGS "*.c -sSINGLE_FILE -o fleet.js");
    expect_the_native_game("node fleet.js");
}

static void windows_plays_the_same_game(void **state)
{
    (void)state;
    enter_new_scenario("mingw");
    test_run_ok(MINGW " -std=c11" STRICT_FLAGS "*.c -o fleet.exe");
    expect_the_native_game("wine fleet.exe");
}

static void headers_compile_after_windows_h(void **state)
{
    (void)state;
    enter_new_folder("windows.h");
    expect_headers_to_compile_after("#include <windows.h>\n", MINGW, "clang --target=x86_64-w64-mingw32 -nostdinc++");
}

static void a_cross_build_asks_for_a_host_hasa_and_uses_it(void **state)
{
    (void)state;
    enter_new_project("cross");
    expect_refusal(CROSS
                   "-B out -DFETCH=\"SOURCE_DIR;$ROOT\" -DCMAKE_PROJECT_INCLUDE=\"$ROOT/tests/package/no-path.cmake\"",
                   "name it with -DHASA_EXECUTABLE=FILE");
    expect_no_output("cmake -B out -DHASA_EXECUTABLE=\"$ROOT/build/hasa\" && ninja -C out", "generator/");
    expect_output("wine out/game.exe", "hp 3");
}

/* Installs all of hasa for Windows in $WORK/windows, or skips the test. The signbit and isfinite of mingw-w64 set off
 * -Wfloat-conversion for any double. */
static void install_for_windows(void)
{
    if (!test_file_exists(test_path(getenv("WINEPATH"), "yaml.dll").text)) {
        print_message("There is no libyaml for Windows: tools/fetch-conda libyaml-windows gets it.\n");
        skip();
    }
    test_run_ok("cd \"$WORK\" && test -d windows || { " CROSS "-S \"$ROOT\" -B windows-build -DHASA_BUILD_COMMAND=ON "
                "-DCMAKE_C_FLAGS='" STRICT_FLAGS "-Wno-float-conversion' && ninja -C windows-build && "
                "cmake --install windows-build --prefix \"$WORK/windows\"; }");
}

static void the_command_writes_the_same_bytes_on_windows(void **state)
{
    (void)state;
    install_for_windows();
    enter_new_project("same bytes");
    test_run_ok("cp -R \"$ROOT\"/schemas/* \"$ROOT\"/tests/package/scenario/*.yaml "
                "\"$ROOT\"/tests/generator/c/values.yaml . && "
                "cp game.yaml 'jeu é 日本.yaml' && echo 'prefix: jeu' >> 'jeu é 日本.yaml'");
    test_run_ok("for schema in *.yaml; do \"$ROOT/build/hasa\" gen \"$schema\" -o native/c && " WINDOWS_HASA
                "gen \"$schema\" -o 'windows\\c' || exit; done; diff -r native windows");
    const char *const printers[] = {"--help", "stubs arcade.yaml", "json-schema arcade.yaml"};
    for (size_t i = 0; i < COUNT_OF(printers); i++)
        test_run_ok("\"$ROOT/build/hasa\" %s > printed && " WINDOWS_HASA "%s | cmp - printed", printers[i],
                    printers[i]);
    expect_output(WINDOWS_HASA "init new && grep HINTS new/CMakeLists.txt", "/my work/windows\")\n");

    edit_file("parts/living.yaml", "default: 3", "default: 41");
    test_run_ok(WINDOWS_HASA "gen game.yaml -o windows/c && grep -q 'hp = 41' windows/c/game.gen.c");
    edit_file("parts/living.yaml", "default: 41", "default: many");
    expect_refusal(WINDOWS_HASA "check game.yaml", "living.yaml:4:32: error: ");
}

static void a_tree_installed_for_windows_saves_and_loads(void **state)
{
    (void)state;
    install_for_windows();
    enter_new_project("installed");
    test_run_ok(CROSS "-B out -Dhasa_DIR=\"$WORK/windows/lib/cmake/hasa\" -DHASA_EXECUTABLE=\"$ROOT/build/hasa\" && "
                      "ninja -C out saver");
    expect_output("wine out/saver.exe && wine out/saver.exe", "hp 3\r\nhp 3");
    test_run_ok("test -f 'José 日本.yaml'");
}

/* Ninja for Windows starts each command itself, so none may use a shell's operators, variables or single quotes. */
static void a_new_projects_ninja_file_needs_no_shell(void **state)
{
    (void)state;
    install_for_windows();
    enter_new_folder("no shell");
    expect_output(WINDOWS_HASA "init --reload . && ninja -t commands test | tee commands",
                  "/windows\"/bin/hasa.exe gen");
    test_run_ok("grep -q 'build/game.exe --seal build/game.linked build/game.dll' commands && "
                "! grep '[&|;<>$]' commands");
    /* This system's Ninja puts its own single quotes around paths, so look for ours in the file. */
    test_run_ok("test -f build.ninja && ! grep \"^[^#]*'\" build.ninja");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(webassembly_plays_the_same_game),
        cmocka_unit_test(windows_plays_the_same_game),
        cmocka_unit_test(headers_compile_after_windows_h),
        cmocka_unit_test(a_cross_build_asks_for_a_host_hasa_and_uses_it),
        cmocka_unit_test(the_command_writes_the_same_bytes_on_windows),
        cmocka_unit_test(a_tree_installed_for_windows_saves_and_loads),
        cmocka_unit_test(a_new_projects_ninja_file_needs_no_shell),
    };
    return cmocka_run_group_tests_name("other platforms", tests, start_wine, stop_wine);
}
