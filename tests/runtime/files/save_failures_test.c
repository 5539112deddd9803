/* A bad save leaves the world as it was, and a failed one leaves the old file. */
#define _POSIX_C_SOURCE 200809L

#include "lab.h"

#include "support/command.h"
#include "support/files.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Saves a busy world, and then changes it. Gives its hash. */
static uint64_t save_and_go_on(Lab *lab, HasaSave *save)
{
    lab_scene(lab, lab_busy_scene);
    *save = lab_save(lab);
    lab_unit_new(lab->world, NULL);
    lab->trace[0] = '\0';
    return hasa_world_hash(lab->world);
}

static void expect_untouched(const Lab *lab, uint64_t hash)
{
    assert_string_equal(lab->trace, "");
    assert_true(hasa_world_hash(lab->world) == hash);
}

static void expect_located_error(Lab *lab, const char *text, size_t length, uint64_t hash)
{
    assert_int_equal(hasa_load_memory(lab->world, "save.yaml", text, length), HASA_BAD_FILE);
    static const char start[] = "save.yaml:";
    const char *line = lab->message + sizeof start - 1;
    if (strncmp(lab->message, start, sizeof start - 1) != 0 || *line < '1' || *line > '9')
        fail_msg("%s", lab->message);
    expect_untouched(lab, hash);
}

static void a_cut_at_any_byte_is_an_error(void **state)
{
    HasaSave save;
    uint64_t hash = save_and_go_on(*state, &save);
    for (size_t length = 0; length < save.length; length++)
        expect_located_error(*state, save.text, length, hash);
    hasa_save_free(&save);
}

static void a_changed_bit_in_any_byte_is_an_error(void **state)
{
    HasaSave save;
    uint64_t hash = save_and_go_on(*state, &save);
    for (size_t at = 0; at < save.length; at++) {
        char original = save.text[at];
        save.text[at] = (char)(original ^ 1 << at % 8);
        expect_located_error(*state, save.text, save.length, hash);
        save.text[at] = original;
    }
    hasa_save_free(&save);
}

static void an_edit_by_hand_needs_the_checksum_waived(void **state)
{
    Lab *lab = *state;
    HasaSave save;
    save_and_go_on(lab, &save);
    strstr(save.text, "score: 7")[7] = '8';
    assert_int_equal(lab_try_load(lab, save.text), HASA_BAD_FILE);
    assert_contains(lab->message,
                    "does not match its checksum; after an edit by hand, make the last line 'checksum: none'");
    memcpy(strstr(save.text, "checksum: "), "checksum: none", sizeof "checksum: none");
    assert_int_equal(lab_try_load(lab, save.text), HASA_OK);
    assert_int_equal(lab_globals(lab->world)->score, 8);
    hasa_save_free(&save);
}

static void windows_line_ends_keep_the_checksum(void **state)
{
    Lab *lab = *state;
    HasaSave save;
    save_and_go_on(lab, &save);
    char text[8192] = "\xEF\xBB\xBF", *end = text + 3;
    for (const char *next = save.text; *next; *end++ = *next++)
        if (*next == '\n')
            *end++ = '\r';
    assert_int_equal(lab_try_load(lab, text), HASA_OK);
    hasa_save_free(&save);
}

#define SAVE(entities, storage) "save: 1\nentities: [" entities "]\nstorage: {" storage "}\nchecksum: none\n"
#define ONE_CHUNK "entities: 1, chunks: [[Marker, 4]]"

static void each_inconsistency_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"entities: [{type: Unit}]", "1:1: error: this is no save"},
        {"save: 3\nchecksum: none", "1:7: error: the format version of the save is 3"},
        {"save: 2\nof: scene\nchecksum: none", "2:5: error: this is the save of one scene"},
        {"save: 2\nmods: [frost]\nchecksum: none", "2:8: error: the save was made with the mod 'frost'"},
        {"save: 2\nglobals: {squad: {$shared: 0}}\nchecksum: none", "refers to an item that 'shared' lacks"},
        {"save: 2\nshared: [[{branches: {$shared: 0}}]]\nglobals: {tree: {branches: {$shared: 0}}}\nchecksum: none",
         "does not come first"},
        {"save: 2\nglobals: {leader: {outside: a}}\nchecksum: none", "a world's save has no outside"},
        {"save: 2\nscenes: {open: [{number: 2, name: a}, {number: 2, name: b}]}\nchecksum: none",
         "'number' of an open scene"},
        {SAVE("{type: Marker, scene: 4}", ""), "no open scene has that number"},
        {SAVE("{type: Marker, id: e1}", ONE_CHUNK ", spent: [[1]]"), "must be a list of 2 values"},
        {SAVE("{type: Marker, id: e1}, {type: Marker, id: e1}", ""), "two entities have the id 'e1'"},
        {SAVE("{type: Marker, parent: e2}", ""), "no entity has the id 'e2'"},
        {SAVE("{type: Marker, id: e1, parent: e1}", ""), "'e1' is its own ancestor"},
        {SAVE("{type: Gun, children: {sight: e2}}, {type: Marker, id: e2}", ""), "its 'parent' is not this entity"},
        {SAVE("{type: Unit, parts: {living: {set: {foe: e01}}}}", ""), "no entity has the id 'e01'"},
        {SAVE("{type: Sample, parts: {names: {set: {text: {bytes: '00'}}}}}", ""), "two hexadecimal digits"},
        {SAVE("{type: Sample, parts: {numbers: {set: {wide: nan(0x00000001)}}}}", ""), "'nan(0x00000001)'"},
    };
    Lab *lab = *state;
    uint64_t hash = hasa_world_hash(lab->world);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_located_error(lab, cases[i][0], strlen(cases[i][0]), hash);
        assert_contains(lab->message, cases[i][1]);
    }
}

/* Whatever `storage` says, every entity is there, and no handle in a field comes to name another. */
static void storage_that_contradicts_itself_gives_new_handles(void **state)
{
#define WITH(entities, storage) \
    "save: 2\nglobals: {squad: [e2, e3_1, e1]}\nentities: [" entities "]\nstorage: {" storage "}\nchecksum: none"
#define FIRST "{type: Marker, id: e1, row: 0}, "
    static const char *const saves[] = {
        WITH(FIRST "{type: Marker, id: e5, row: 1}", "entities: 2"),
        WITH(FIRST "{type: Marker, id: e5, row: 0}", "entities: 2"),
        WITH(FIRST "{type: Marker, id: e1_1, row: 1}", "entities: 2"),
        WITH(FIRST "{type: Marker, id: e5_16777216}", "entities: 2"),
        WITH(FIRST "{type: Marker, id: e200000000, row: 4000000000}", "entities: 2"),
        WITH(FIRST "{type: Marker, id: added}", "entities: 2"),
        WITH(FIRST "{type: Marker}", "entities: 2, free: [[1, 2, 1]]"),
        WITH(FIRST "{type: Marker}", "entities: 2, free: [[2, 4000000000, 1]]"),
        WITH(FIRST "{type: Marker}", "entities: 2, free: [[3, 1, 1]]"),
        WITH(FIRST "{type: Marker}", "entities: 7"),
    };
    Lab *lab = *state;
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        assert_int_equal(lab_try_load(lab, saves[i]), HASA_OK);
        assert_int_equal(hasa_count(lab->world, LAB_TYPE_MARKER), 2);
        for (int n = 0; n < 8; n++)
            lab_marker_new(lab->world, NULL);
        const HasaEntity *squad = lab_globals(lab->world)->squad.items;
        assert_true(!hasa_alive(lab->world, squad[0]) && !hasa_alive(lab->world, squad[1]));
        assert_true(hasa_alive(lab->world, squad[2]));
    }
    assert_true(lab->allocator.peak_bytes < 1024 * 1024);
}

static void each_failed_allocation_leaves_the_world_as_it_was(void **state)
{
    HasaSave save;
    save_and_go_on(*state, &save);
    size_t failures = 0;
    for (bool was_refused = true; was_refused; failures++) {
        Lab lab;
        lab_open(&lab);
        lab_scene(&lab, "entities: [{type: Rock, id: tank}]");
        lab.trace[0] = '\0';
        uint64_t hash = hasa_world_hash(lab.world);
        lab.allocator.fail_at = lab.allocator.requests + failures + 1;
        HasaResult result = lab_try_load(&lab, save.text);
        was_refused = lab.allocator.refusals > 0;
        if (result != HASA_OK) {
            assert_true(result == HASA_NO_MEMORY && lab.error_count == 1);
            expect_untouched(&lab, hash);
            assert_int_equal(hasa_type(lab.world, lab_entity(&lab, "tank")), LAB_TYPE_ROCK);
            assert_int_equal(lab_try_load(&lab, save.text), HASA_OK);
        }
        lab_close(&lab);
    }
    assert_true(failures > 20);
    hasa_save_free(&save);
}

static void a_save_without_memory_fails_cleanly(void **state)
{
    Lab *lab = *state;
    for (int i = 0; i < 20; i++)
        lab_scene(lab, lab_busy_scene);
    HasaSave save;
    size_t failures = 0;
    for (;; failures++) {
        lab->allocator.fail_at = lab->allocator.requests + failures + 1;
        if (hasa_save_memory(lab->world, &save) == HASA_OK)
            break;
        assert_true(lab->result == HASA_NO_MEMORY && lab->error_count == failures + 1 && !save.text);
    }
    assert_true(failures > 3);
    hasa_save_free(&save);
    hasa_save_free(&save);
}

static void try_both(const LabSelf *self)
{
    HasaSave save;
    assert_int_equal(hasa_save_memory(self->world, &save), HASA_BAD_CALL);
    assert_int_equal(hasa_load_memory(self->world, "save", "", 0), HASA_BAD_CALL);
}

static void neither_works_while_changes_wait(void **state)
{
    Lab *lab = *state;
    lab->on_move = try_both;
    lab_moving_move(lab->world, lab_unit_new(lab->world, NULL));
    hasa_defer_begin(lab->world);
    try_both(&(LabSelf){.world = lab->world});
    hasa_defer_end(lab->world);
    assert_int_equal(lab->error_count, 4);
}

static void an_oversized_file_is_refused_unread(void **state)
{
    TestPath path = test_path(*state, "huge.yaml");
    test_write_file(path.text, "save: 1\n");
    assert_int_equal(truncate(path.text, 512 * 1024 * 1024 + 1), 0);
    Lab lab;
    lab_open(&lab);
    assert_int_equal(hasa_load(lab.world, path.text), HASA_BAD_FILE);
    assert_contains(lab.message, "huge.yaml:1:1: error: the file is larger than 512 MB");
    assert_true(lab.allocator.peak_bytes < 1024 * 1024);
    lab_close(&lab);
}

/* Saves a small world as the old file, then grows it far past one buffer. */
static void save_and_grow(Lab *lab, const char *path)
{
    lab_open(lab);
    lab_unit_new(lab->world, NULL);
    assert_int_equal(hasa_save(lab->world, path), HASA_OK);
    for (int i = 1; i < 2000; i++)
        lab_unit_new(lab->world, NULL);
}

static void expect_only_file(const char *folder, size_t entity_count)
{
    Lab lab;
    lab_open(&lab);
    assert_int_equal(hasa_load(lab.world, test_path(folder, "slot.yaml").text), HASA_OK);
    assert_int_equal(hasa_count(lab.world, 0), entity_count);
    lab_close(&lab);
    test_run_ok("test \"$(ls -A '%s')\" = slot.yaml", folder);
}

static void kill_self(int signal_number)
{
    (void)signal_number;
    raise(SIGKILL);
}

/* Saves in a child whose files may not pass a size. Gives its status. */
static int save_within(Lab *lab, const char *path, size_t size, void (*on_limit)(int))
{
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, on_limit);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, size});
        bool refused = hasa_save(lab->world, path) == HASA_BAD_FILE;
        _exit(refused && lab->error_count == 1 && strstr(lab->message, "slot.yaml': File too large") ? 0 : 1);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void a_save_that_is_killed_midway_leaves_the_old_one(void **state)
{
    TestPath path = test_path(*state, "slot.yaml");
    Lab lab;
    save_and_grow(&lab, path.text);
    char *old = test_read_file(path.text, NULL);
    HasaSave whole = lab_save(&lab);
    const size_t sizes[] = {0, 1, 70000, whole.length / 2, whole.length - 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        int status = save_within(&lab, path.text, sizes[i], kill_self);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        char *now = test_read_file(path.text, NULL);
        assert_string_equal(now, old);
        free(now);
    }
    assert_int_equal(hasa_save(lab.world, path.text), HASA_OK);
    expect_only_file(*state, 2000);
    char *written = test_read_file(path.text, NULL);
    assert_string_equal(written, whole.text);
    free(written);
    free(old);
    hasa_save_free(&whole);
    lab_close(&lab);
}

static void a_refused_write_leaves_the_old_one_and_says_why(void **state)
{
    TestPath path = test_path(*state, "slot.yaml");
    Lab lab;
    save_and_grow(&lab, path.text);
    assert_int_equal(save_within(&lab, path.text, 100000, SIG_IGN), 0);
    expect_only_file(*state, 1);
    assert_int_equal(hasa_save(lab.world, test_path(*state, "absent/slot.yaml").text), HASA_BAD_FILE);
    assert_contains(lab.message, "absent/slot.yaml': No such file or directory");
    lab_close(&lab);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(a_cut_at_any_byte_is_an_error),
        lab_test(a_changed_bit_in_any_byte_is_an_error),
        lab_test(an_edit_by_hand_needs_the_checksum_waived),
        lab_test(windows_line_ends_keep_the_checksum),
        lab_test(each_inconsistency_is_named),
        lab_test(storage_that_contradicts_itself_gives_new_handles),
        lab_test(each_failed_allocation_leaves_the_world_as_it_was),
        lab_test(a_save_without_memory_fails_cleanly),
        lab_test(neither_works_while_changes_wait),
        test_in_folder(an_oversized_file_is_refused_unread),
        test_in_folder(a_save_that_is_killed_midway_leaves_the_old_one),
        test_in_folder(a_refused_write_leaves_the_old_one_and_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
