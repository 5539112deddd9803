/* The installed tree, used after it was moved to a path with spaces. */
/* build: plain; needs build/package/all */
#include "fixture.h"

#include "hasa.h"

#define WITH_PKG_CONFIG "export PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\"; "
#define CONFIGURE "cmake -B out -DCMAKE_PREFIX_PATH=\"$PREFIX\" "

static void destdir_stages_the_tree_for_everyone_to_read(void **state)
{
    (void)state;
    test_run_ok("cd \"$ROOT\" && umask 077 && DESTDIR=\"$WORK/stage\" PREFIX='/opt/a b' sh tools/install");
    test_run_ok("cd \"$WORK/stage/opt/a b\" && diff -r . \"$PREFIX\" && ls bin/hasa include/hasa.h include/hasa_yaml.h "
                "lib/libhasa.a lib/libhasa_yaml.a lib/pkgconfig/hasa.pc lib/pkgconfig/hasa-yaml.pc "
                "lib/cmake/hasa/hasaConfig.cmake share/man/man1/hasa.1");
    expect_no_output("find \"$WORK/stage\" ! -perm -444", "stage");
    test_run_ok(
        "cd \"$ROOT\" && PREFIX= DESTDIR=\"$WORK/stage\" sh tools/install && \"$WORK/stage/usr/local/bin/hasa\" -h");
}

static void a_prefix_that_cannot_be_written_is_named(void **state)
{
    (void)state;
    expect_refusal("cd \"$ROOT\" && : > \"$WORK/a-file\" && PREFIX=\"$WORK/a-file\" sh tools/install", "a-file");
}

static void the_manual_page_has_every_word_of_the_help(void **state)
{
    (void)state;
    enter_new_folder("manual");
    test_run_ok("groff -man -ww -Tascii -P-cbou -rLL=500n \"$PREFIX/share/man/man1/hasa.1\" > page 2> warnings");
    test_run_ok("! grep . warnings && tr -s ' \\n' '  ' < page > text && grep -q 'hasa " HASA_VERSION "' text");
    test_run_ok(
        "PATH=\"$PREFIX/bin:$PATH\"; hasa --help | awk '/^  [a-z]/ { print $1 }' | xargs -n 1 hasa help > help");
    expect_output("cat help", "--depfile FILE");
    expect_no_output("sed -e 's/^usage: //' -e '/^options:$/d' -e '/--help  /d' -e 's/  */ /g' help | "
                     "while read -r line; do grep -qF -e \"$line\" text || echo \"missing: $line\"; done",
                     "missing: ");
}

static void pkg_config_links_each_library(void **state)
{
    (void)state;
    enter_new_project("pkg-config");
    expect_output(WITH_PKG_CONFIG "pkg-config --modversion hasa hasa-yaml", HASA_VERSION "\n" HASA_VERSION "\n");
    expect_no_output(WITH_PKG_CONFIG "pkg-config --libs hasa", "yaml");
    test_run_ok("\"$PREFIX/bin/hasa\" gen game.yaml -o .");
    expect_output(WITH_PKG_CONFIG "eval cc main.c game.gen.c $(pkg-config --cflags --libs hasa) && ./a.out", "hp 3\n");
    expect_output(WITH_PKG_CONFIG "eval cc saver.c game.gen.c $(pkg-config --cflags --libs hasa-yaml) && ./a.out",
                  "hp 3\n");
    test_run_ok(WITH_PKG_CONFIG "eval cc -shared -fPIC saver.c game.gen.c $(pkg-config --cflags --libs hasa-yaml)");
}

/* Takes a built project through the edits of a working day. `build` prints `generating` when it runs hasa, and ".o"
 * when it compiles. */
static void expect_the_build_to_follow(const char *build, const char *generating, const char *program)
{
    expect_output(program, "hp 3\n");
    expect_no_output(build, generating);

    edit_file("parts/living.yaml", "default: 3", "default: 4");
    expect_no_output(build, "main.c");
    expect_output(program, "hp 4\n");
    expect_no_output(build, generating);

    edit_file("parts/living.yaml", "^components:", "components: # a comment");
    expect_no_output(build, ".o\n");
    expect_no_output(build, generating);

    edit_file("parts/living.yaml", "default: 4", "default: many");
    for (int i = 0; i < 2; i++)
        test_run_ok("! %s > log 2>&1 && grep 'living.yaml:4:32: error: ' log", build);

    test_run_ok("mv parts/living.yaml parts/renamed.yaml");
    edit_file("game.yaml", "living.yaml", "renamed.yaml");
    edit_file("parts/renamed.yaml", "default: many", "default: 5");
    expect_output(build, generating);
    expect_output(program, "hp 5\n");

    test_run_ok("find . -name game.gen.c -exec rm {} + && %s && %s clean && ! (%s) && %s", build, build, program,
                build);
    expect_output(program, "hp 5\n");
}

static void cmake_with_ninja_regenerates_through_a_depfile(void **state)
{
    (void)state;
    enter_new_project("with ninja");
    test_run_ok(CONFIGURE "-G Ninja && ninja -C out game saver && ninja -C out -t missingdeps");
    expect_output("out/saver", "hp 3\n");
    expect_the_build_to_follow("ninja -C out", "Generating C", "out/game");
}

static void cmake_with_make_regenerates_through_a_depfile(void **state)
{
    (void)state;
    enter_new_project("with make=yes");
    copy_from_docs("cmake_minimum_required", "CMakeLists.txt");
    test_run_ok(CONFIGURE "-G 'Unix Makefiles' && make -C out -j 2");
    expect_the_build_to_follow("make -C out", "Generating C", "out/game");
}

static void the_make_rules_in_the_docs_follow_the_schema(void **state)
{
    (void)state;
    enter_new_project("makefile");
    copy_from_docs("HASA ?=", "Makefile");
    test_write_file("make.sh", WITH_PKG_CONFIG "PATH=\"$PREFIX/bin:$PATH\" make -j 2 \"$@\"\n");
    test_run_ok("sh make.sh");
    expect_the_build_to_follow("sh make.sh", "hasa gen", "./game");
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
    configure_with("find_package(hasa 99 REQUIRED)", "version: " HASA_VERSION);
    configure_with("set(HASA_EXECUTABLE /no/hasa)\nadd_executable(game main.c)\n"
                   "hasa_generate(TARGET game SCHEMA game.yaml)",
                   "HASA_EXECUTABLE is '/no/hasa', which is not a file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destdir_stages_the_tree_for_everyone_to_read),
        cmocka_unit_test(a_prefix_that_cannot_be_written_is_named),
        cmocka_unit_test(the_manual_page_has_every_word_of_the_help),
        cmocka_unit_test(pkg_config_links_each_library),
        cmocka_unit_test(cmake_with_ninja_regenerates_through_a_depfile),
        cmocka_unit_test(cmake_with_make_regenerates_through_a_depfile),
        cmocka_unit_test(the_make_rules_in_the_docs_follow_the_schema),
        cmocka_unit_test(hasa_generate_serves_libraries_other_folders_and_included_code),
        cmocka_unit_test(wrong_calls_in_cmake_name_the_cause),
    };
    return cmocka_run_group_tests_name("the installed tree", tests, package_install, package_teardown);
}
