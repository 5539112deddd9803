/* hasa's source in other people's builds: the archive, FetchContent and the one-file runtime. */
/* build: plain; needs amalgamate build/schemas/sources */
#include "fixture.h"

#include "hasa.h"

#define NAME "hasa-" HASA_VERSION
#define ARCHIVE "\"$WORK/" NAME ".tar.gz\""
#define UNPACK "tar -xzf " ARCHIVE " --strip-components 1"

static int make_archive(void **state)
{
    if (package_setup(state) != 0)
        return -1;
    test_run_ok("sh tools/dist \"$WORK\"");
    return 0;
}

static void the_archive_makes_itself_again_without_git(void **state)
{
    (void)state;
    enter_new_folder("unpacked");
    test_run_ok("tar -tzf " ARCHIVE " | sort > ../first && ! grep -e '^" NAME "/build/' -e '/\\.git/' ../first");
    test_run_ok(UNPACK " && test -x bootstrap && mkdir 'cmake out' && : > 'cmake out/CMakeCache.txt' && ninja dist");
    test_run_ok("ninja dist && tar -tzf build/" NAME ".tar.gz | sort | diff ../first -");
}

static void ninja_install_builds_the_archive_for_a_project_outside(void **state)
{
    (void)state;
    enter_new_folder("to install");
    test_run_ok(UNPACK " && CFLAGS=-O0 DESTDIR=\"$WORK/stage\" PREFIX=/opt ninja install && rm -r \"$PWD\"");
    enter_new_project("outside");
    expect_output("cmake -B out -G Ninja -DCMAKE_PREFIX_PATH=\"$WORK/stage/opt\" && ninja -C out && out/game",
                  "hp 3\n");
}

/* This is the one build of everything through CMake, so it also checks what CMake takes for hasa's sources. */
static void a_project_fetches_hasa_from_a_git_url(void **state)
{
    (void)state;
    enter_new_folder("repository");
    test_run_ok(UNPACK
                " && git init -q && git add -A && "
                "git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm 1 && "
                "git branch release");
    enter_new_project("from git [2]");
    test_run_ok("cmake -B out -G Ninja -DHASA_OPTIMISE=OFF "
                "-DFETCH=\"GIT_REPOSITORY;file://$WORK/repository;GIT_TAG;release\" && "
                "ninja -C out game saver inspected");
    expect_output("out/game && out/saver && out/inspected", "hp 3\nhp 3\nhttp://127.0.0.1:");
    expect_output("ninja -C out game", "no work to do");

    test_run_ok("out/_deps/hasa-build/hasa gen \"$ROOT/schemas/arcade.yaml\" -o \"$ROOT/generated\" --check");
    test_run_ok(
        "objects() { grep -oE '(reader|generator|runtime)/[a-z_0-9/]+(\\.c)?\\.o' | sed 's/\\..*//' | sort -u; }; "
        "ninja -C out -t commands game saver inspected | objects > cmake && grep -q runtime/core/ cmake && "
        "ninja -C ../repository -t commands build/hasa build/libhasa.a build/libhasa_yaml.a build/libhasa_inspect.a | "
        "objects | diff - cmake");
}

static void unchanged_generated_code_builds_with_the_two_vendored_files(void **state)
{
    (void)state;
    enter_new_project("vendored");
    test_run_ok("cp \"$ROOT\"/build/amalgamation/* . && \"$ROOT/build/hasa\" gen game.yaml -o .");
    expect_output("ls hasa* | xargs", "hasa.c hasa.h\n");
    expect_output("cc -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror hasa.c game.gen.c main.c && ./a.out",
                  "hp 3\n");
    expect_no_output(
        "sed -n '/static /d; /_INLINE /d; s/^[A-Za-z].*[ *]\\(hasa_[a-z_]*\\)(.*/\\1/p' hasa.h | sort -u > declared && "
        "grep -qx hasa_destroy declared && nm a.out | sed 's/.* //' | sort | comm -23 declared -",
        "hasa_");
    test_run_ok("g++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ main.c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_archive_makes_itself_again_without_git),
        cmocka_unit_test(ninja_install_builds_the_archive_for_a_project_outside),
        cmocka_unit_test(a_project_fetches_hasa_from_a_git_url),
        cmocka_unit_test(unchanged_generated_code_builds_with_the_two_vendored_files),
    };
    return cmocka_run_group_tests_name("hasa's source in other builds", tests, make_archive, package_teardown);
}
