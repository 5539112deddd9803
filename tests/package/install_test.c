/* The installed tree, used after it was moved to a path with spaces. */
/* build: plain; needs build/package/all build/package/inspector */
#include "fixture.h"

#include "hasa.h"

#define WITH_PKG_CONFIG "export PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\"; "

static void destdir_stages_the_tree_for_everyone_to_read(void **state)
{
    (void)state;
    test_run_ok("cd \"$ROOT\" && umask 077 && DESTDIR=\"$WORK/stage\" PREFIX='/opt/a b' sh tools/install inspector");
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
    expect_output(WITH_PKG_CONFIG
                  "eval cc inspected.c game.gen.c $(pkg-config --cflags --libs hasa-inspect) && ./a.out",
                  "http://127.0.0.1:");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destdir_stages_the_tree_for_everyone_to_read),
        cmocka_unit_test(a_prefix_that_cannot_be_written_is_named),
        cmocka_unit_test(the_manual_page_has_every_word_of_the_help),
        cmocka_unit_test(pkg_config_links_each_library),
        cmocka_unit_test(the_make_rules_in_the_docs_follow_the_schema),
    };
    return cmocka_run_group_tests_name("the installed tree", tests, package_install, package_teardown);
}
