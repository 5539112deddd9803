/* Replacing files, and listing folders. */
#define _XOPEN_SOURCE 700

#include "os/system.h"
#include "support/arena.h"
#include "support/files.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static TestPath folder;

static OsError replace(Arena *arena, const char *name, const char *text)
{
    Replacement file = hasa_os_replacement(arena, hasa_os_join(arena, folder.text, name));
    file.durable = true;
    OsError error = hasa_os_begin(&file);
    error = error ? error : hasa_os_write(&file, text, strlen(text));
    error = error ? error : hasa_os_finish(&file);
    error = error ? error : hasa_os_commit(&file);
    hasa_os_discard(&file);
    return error;
}

static void expect_contents(const char *name, const char *text)
{
    char *found = test_read_file(test_path(folder.text, name).text, NULL);
    assert_string_equal(found, text);
    free(found);
}

static void links_are_followed_to_a_file_that_is_not_there_yet(void **state)
{
    test_write_file(test_path(folder.text, "cloud/other").text, "");
    assert_int_equal(symlink("cloud/middle", test_path(folder.text, "slot").text), 0);
    assert_int_equal(symlink("end", test_path(folder.text, "cloud/middle").text), 0);
    assert_int_equal(replace(*state, "slot", "saved"), 0);
    expect_contents("cloud/end", "saved");

    assert_int_equal(symlink("loop", test_path(folder.text, "loop").text), 0);
    assert_int_equal(replace(*state, "loop", "saved"), ELOOP);
    assert_int_equal(symlink("gone/slot", test_path(folder.text, "unmounted").text), 0);
    assert_int_equal(replace(*state, "unmounted", "saved"), ENOENT);
}

static void a_read_only_file_is_refused(void **state)
{
    enum { NOBODY = 65534 };
    test_write_file(test_path(folder.text, "kept").text, "old");
    assert_int_equal(chmod(test_path(folder.text, "kept").text, 0444) | chmod(folder.text, 0777), 0);
    pid_t child = fork();
    if (child == 0) /* root may write to any file */
        _exit(getuid() == 0 && setuid(NOBODY) != 0 ? 0 : replace(*state, "kept", "new"));
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(WEXITSTATUS(status), EACCES);
    expect_contents("kept", "old");
}

static void the_longest_name_can_be_replaced(void **state)
{
    char name[256] = "a";
    for (size_t i = 1; i < 255; i += 2)
        memcpy(name + i, "é", 3);
    assert_int_equal(replace(*state, name, "first"), 0);
    assert_int_equal(replace(*state, name, "second"), 0);
    expect_contents(name, "second");
}

static void a_large_folder_is_listed_in_order_without_hidden_files(void **state)
{
    test_write_file(test_path(folder.text, "many/.hidden").text, "");
    for (int i = 0; i < 400; i++)
        test_write_file(hasa_arena_format(*state, "%s/many/monster %03d.yaml", folder.text, i * 7 % 400), "");
    const char **names = NULL;
    size_t count = 0;
    assert_int_equal(hasa_os_list(*state, test_path(folder.text, "many").text, &names, &count), 0);
    assert_int_equal(count, 400);
    for (size_t i = 0; i < count; i++)
        assert_string_equal(names[i], hasa_arena_format(*state, "monster %03zu.yaml", i));
    assert_int_equal(hasa_os_list(*state, test_path(folder.text, "none").text, &names, &count), ENOENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_arena(links_are_followed_to_a_file_that_is_not_there_yet),
        test_in_arena(a_read_only_file_is_refused),
        test_in_arena(the_longest_name_can_be_replaced),
        test_in_arena(a_large_folder_is_listed_in_order_without_hidden_files),
    };
    folder = test_folder_new();
    int failures = cmocka_run_group_tests_name("the system", tests, NULL, NULL);
    test_folder_remove(folder.text);
    return failures;
}
