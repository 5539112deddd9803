/* What the command does when the system lets it down. */
#define _XOPEN_SOURCE 700

#include "invoke.h"

#include "os/system.h"
#include "support/allocator.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { UNPRIVILEGED_USER = 65534 };

typedef struct Hardship {
    rlim_t largest_file; /* 0 for no limit */
    bool killed;         /* on passing that size, where otherwise the write fails as on a full disk */
    bool unprivileged;
} Hardship;

typedef struct Outcome {
    int status;
    char err[1024];
} Outcome;

static const char *const gen_words[] = {"hasa", "gen", "game.yaml", "-o", "out", NULL};

static void die(int number)
{
    (void)number;
    raise(SIGKILL);
}

static bool impose(Hardship hardship)
{
    struct rlimit limit = {hardship.largest_file, hardship.largest_file};
    signal(SIGXFSZ, hardship.killed ? die : SIG_IGN);
    return (!hardship.largest_file || setrlimit(RLIMIT_FSIZE, &limit) == 0) &&
           (!hardship.unprivileged || geteuid() != 0 || setuid(UNPRIVILEGED_USER) == 0);
}

static Outcome generate_in_child(Hardship hardship)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        FILE *err = fdopen(ends[1], "w");
        int status = impose(hardship) ? (int)hasa_main(5, gen_words, err, err) : 99;
        _exit(status);
    }
    close(ends[1]);
    Outcome outcome = {0};
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(read(ends[0], outcome.err, sizeof outcome.err - 1) >= 0);
    close(ends[0]);
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

static rlim_t size_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return (rlim_t)status.st_size;
}

/* Leaves out/ and old/ as they were before an edit of the schema, and new/ as it should be after it. */
static void edit_the_schema(void)
{
    assert_int_equal(invoke(NULL, gen_words)->status, 0);
    assert_int_equal(HASA("gen", "game.yaml", "-o", "old")->status, 0);
    test_write_file("game.yaml", OTHER_SCHEMA);
    assert_int_equal(HASA("gen", "game.yaml", "-o", "new")->status, 0);
}

static void expect_the_next_run_to_mend_it(void)
{
    assert_int_equal(invoke(NULL, gen_words)->status, 0);
    test_run_ok("diff -r out new");
}

static void a_full_disk_leaves_the_old_files_and_names_the_reason(void **state)
{
    (void)state;
    edit_the_schema();
    const rlim_t limits[] = {1, size_of("new/game.gen.h") - 1, size_of("new/game.gen.c") - 1};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        Outcome outcome = generate_in_child((Hardship){.largest_file = limits[i]});
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, "cannot write 'out/game.gen.");
        assert_contains(outcome.err, "': File too large");
        test_run_ok("diff -r out old");
    }
    expect_the_next_run_to_mend_it();
}

static void a_kill_leaves_whole_files_and_the_next_run_clears_up(void **state)
{
    (void)state;
    edit_the_schema();
    assert_int_equal(generate_in_child((Hardship){.largest_file = 100, .killed = true}).status, 128 + SIGKILL);
    assert_contains(names_in("out"), ".game.gen.h.hasa-");
    test_run_ok("diff -r -x '.*' out old");
    expect_the_next_run_to_mend_it();
}

static void leftovers_go_even_when_nothing_else_changes(void **state)
{
    (void)state;
    assert_int_equal(invoke(NULL, gen_words)->status, 0);
    test_write_file("out/.game.gen.c.hasa-3", "half a file");
    assert_int_equal(invoke(NULL, gen_words)->status, 0);
    assert_string_equal(names_in("out"), "game.gen.c game.gen.h ");
}

static void a_read_only_folder_is_named_with_the_reason(void **state)
{
    (void)state;
    edit_the_schema();
    test_run_ok("chmod -R a+rX . && chmod a-w out");
    Outcome outcome = generate_in_child((Hardship){.unprivileged = true});
    test_run_ok("chmod u+w out && diff -r out old");
    assert_int_equal(outcome.status, 1);
    assert_string_equal(outcome.err, "hasa: error: cannot write 'out/game.gen.h': Permission denied\n");
    expect_the_next_run_to_mend_it();
}

static void a_failure_on_the_last_file_replaces_none(void **state)
{
    (void)state;
    edit_the_schema();
    test_run_ok("ln -s gone/game.d game.d");
    const TestRun *run = HASA("gen", "game.yaml", "-o", "out", "--depfile", "game.d");
    assert_int_equal(run->status, 1);
    assert_contains(run->err, "cannot write 'game.d': No such file or directory");
    test_run_ok("diff -r out old");
}

static void something_else_in_the_way_is_named_and_kept(void **state)
{
    (void)state;
    test_write_file("out/game.gen.c/inside", "mine");
    assert_contains(invoke(NULL, gen_words)->err, "cannot replace 'out/game.gen.c': Not a regular file");
    assert_string_equal(names_in("out"), "game.gen.c ");
    assert_contains(HASA("gen", "game.yaml", "-o", "game.yaml")->err, "the folder 'game.yaml': Not a directory");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_contains(HASA("gen", "game.yaml", "-o", "new", "--depfile", "pipe")->err, "'pipe': Not a regular file");
    assert_string_equal(names_in("."), "game.yaml out pipe ");
}

static void running_out_of_memory_anywhere_is_a_clean_error(void **state)
{
    (void)state;
    edit_the_schema();
    size_t failures = 0;
    for (bool refused = true; refused; failures += refused) {
        TestAllocator allocator = {.fail_at = failures + 1};
        Arena arena = {.allocate = test_allocate, .release = test_release, .user = &allocator};
        const TestRun *run = invoke(&arena, gen_words);
        hasa_arena_free(&arena);
        refused = allocator.refusals > 0;
        assert_string_equal(run->err, refused ? "hasa: error: out of memory\n" : "");
        assert_int_equal(run->status, refused ? 1 : 0);
        assert_int_equal(allocator.live_blocks, 0);
        test_run_ok("diff -r out %s", refused ? "old" : "new");
    }
    assert_true(failures > 1);
}

static void lost_standard_output_is_an_error(void **state)
{
    (void)state;
    char room[4];
    FILE *out = fmemopen(room, sizeof room, "w");
    FILE *err = fopen("err", "w");
    assert_int_equal(hasa_main(2, (const char *[]){"hasa", "--help"}, out, err), 1);
    fclose(out);
    fclose(err);
    assert_contains(contents_of("err"), "cannot write to standard output");
}

static void two_writers_of_one_file_do_not_disturb_each_other(void **state)
{
    (void)state;
    Arena arena = {0};
    Replacement files[] = {hasa_os_replacement(&arena, "save"), hasa_os_replacement(&arena, "save")};
    const char *const texts[] = {"first", "second"};
    for (size_t i = 0; i < 2; i++) {
        files[i].durable = true;
        assert_int_equal(hasa_os_begin(&files[i]), 0);
        assert_int_equal(hasa_os_write(&files[i], texts[i], strlen(texts[i])), 0);
        assert_int_equal(hasa_os_finish(&files[i]), 0);
    }
    assert_false(test_file_exists("save"));
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(hasa_os_commit(&files[i]), 0);
        hasa_os_discard(&files[i]);
        assert_string_equal(contents_of("save"), texts[i]);
    }
    assert_string_equal(names_in("."), "game.yaml save ");
    hasa_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_project(a_full_disk_leaves_the_old_files_and_names_the_reason),
        in_project(a_kill_leaves_whole_files_and_the_next_run_clears_up),
        in_project(leftovers_go_even_when_nothing_else_changes),
        in_project(a_read_only_folder_is_named_with_the_reason),
        in_project(a_failure_on_the_last_file_replaces_none),
        in_project(something_else_in_the_way_is_named_and_kept),
        in_project(running_out_of_memory_anywhere_is_a_clean_error),
        in_project(lost_standard_output_is_an_error),
        in_project(two_writers_of_one_file_do_not_disturb_each_other),
    };
    return cmocka_run_group_tests_name("failures", tests, NULL, NULL);
}
