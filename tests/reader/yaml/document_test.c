#include "fixture.h"
#include "support/allocator.h"
#include "support/files.h"

static void a_file_becomes_a_tree(void **state)
{
    assert_reads(*state, "a: 1\nb: [x, 'y', {c: null}]\nd:\ne: ''\nf: |\n  two\n  lines\n",
                 "{a: 1, b: [x, \"y\", {c: null}], d: ~, e: \"\", f: \"two\nlines\n\"}");
    assert_reads(*state, "[!!str 1, !!int 2, !!seq [], {}]", "[\"1\", 2, [], {}]");
}

static void assert_place(const Node *node, uint32_t line, uint32_t column, uint32_t width)
{
    assert_string_equal(node->at.source->path, "t.yaml");
    assert_int_equal(node->at.line, line);
    assert_int_equal(node->at.column, column);
    assert_int_equal(node->at.width, width);
}

static void every_node_has_its_place(void **state)
{
    const Node *root = read_text(*state, "# c\né: [10, \"b\"]\nempty:\n");
    assert_place(root, 2, 1, 1);
    assert_place(root->pairs[0].value, 2, 4, 9);
    assert_place(root->pairs[0].value->items[1], 2, 9, 3);
    assert_place(hasa_node_find(root, "empty"), 3, 7, 0);
    assert_null(hasa_node_find(root, "missing"));
    assert_null(hasa_node_find(root->pairs[0].value, "10"));
}

static void empty_documents_do_not_count(void **state)
{
    assert_reads(*state, "", "~");
    assert_reads(*state, "#only\n---\n...\n", "~");
    assert_reads(*state, "a: 1\n---\n", "{a: 1}");
    assert_reads(*state, "%YAML 1.1\n---\n---\na: 1\n--- #end", "{a: 1}");
    assert_string_equal(show(*state, read_bytes(*state, NULL, 0)), "~");
    assert_refused(*state, "a: 1\n---\nb: 2\n", "3:1", "second YAML document");
}

static void an_alias_is_the_latest_anchor_of_its_name(void **state)
{
    assert_reads(*state, "[&a 1, *a, &a [2], *a, &b [&b 3], *b, {*b : 4}]", "[1, 1, [2], [2], [3], 3, {3: 4}]");
    assert_refused(*state, "a: &base 1\nb: *bsae", "2:4", "no anchor '&bsae' above it; did you mean 'base'?");
    assert_refused(*state, "a: &a [1, *a]", "1:11", "inside its own anchor");
    assert_refused(*state, "a: &a {<<: *a}", "1:12", "inside its own anchor");
}

static void written_keys_win_a_merge_and_then_earlier_maps(void **state)
{
    assert_reads(*state, "[&a {x: 1, y: 1}, {y: 2, <<: *a}, {<<: *a, z: 3, x: 2}]",
                 "[{x: 1, y: 1}, {y: 2, x: 1}, {x: 2, y: 1, z: 3}]");
    assert_reads(*state, "{<<: [{x: 1}, {x: 2, <<: {y: 2}}]}", "{x: 1, y: 2}");
    assert_reads(*state, "{<<: {a, b, c, d, e, f, g, h, i}, c: 1}",
                 "{a: ~, b: ~, c: 1, d: ~, e: ~, f: ~, g: ~, h: ~, i: ~}");
    assert_reads(*state, "{'<<': 1}", "{<<: 1}");
    assert_refused(*state, "<<: base", "1:1", "not 'base'");
    assert_refused(*state, "<<: [{}, [1]]", "1:1", "not a list");
    assert_refused(*state, "<<: {}\n<<: {}", "2:1", "<<: [*a, *b]");
}

static void a_duplicate_key_cites_both(void **state)
{
    Fixture *fixture = *state;
    assert_string_equal(show(fixture, read_text(fixture, "a: 1\nb: 2\n'a': 3")), "{a: 1, b: 2}");
    assert_one_error(fixture, "3:1", "t.yaml:1:1: note: 'a' is first given here");
    Text text = {.arena = &fixture->arena};
    for (unsigned i = 0; i <= 100000; i++)
        hasa_text_add(&text, hasa_arena_format(&fixture->arena, "k%u: 1\n", i < 100000 ? i : 776));
    assert_refused(fixture, text.bytes, "100001:1", "t.yaml:777:1: note: 'k776'");
}

static void a_key_is_text(void **state)
{
    assert_refused(*state, "[a]: 1", "1:1", "a key must be text, not a list");
    assert_refused(*state, "? \n: 1", "1:2", "a key is missing");
}

static const char *nest(Fixture *fixture, size_t depth, const char *inner)
{
    return hasa_arena_format(&fixture->arena, "%s%s%s", repeat(fixture, "[", depth), inner,
                             repeat(fixture, "]", depth));
}

static void nesting_stops_after_64_levels(void **state)
{
    assert_reads(*state, nest(*state, 64, "1"), nest(*state, 64, "1"));
    assert_refused(*state, nest(*state, 65, "1"), "1:65", "more than 64 deep");
    assert_refused(*state, repeat(*state, "[", 500000), "1:65", "more than 64 deep");
    assert_refused(*state, repeat(*state, "- ", 500000), "1:129", "more than 64 deep");
}

static void nesting_counts_through_aliases(void **state)
{
    Fixture *fixture = *state;
    const char *start = hasa_arena_format(&fixture->arena, "- &a {k: %s}\n- &b {<<: [*a]}\n- ", nest(fixture, 61, ""));
    static const char *const fitting[] = {"[*a]", "[*b]", "[{<<: *b}]", "[{<<: [*b]}]"};
    for (size_t i = 0; i < COUNT_OF(fitting); i++) {
        assert_non_null(read_text(fixture, hasa_arena_format(&fixture->arena, "%s%s", start, fitting[i])));
        assert_string_equal(messages(fixture), "");
        assert_null(read_text(fixture, hasa_arena_format(&fixture->arena, "%s[%s]", start, fitting[i])));
        assert_contains(messages(fixture), "t.yaml:3:");
        assert_contains(messages(fixture), "with this alias expanded, lists and maps are nested more than 64 deep");
    }
}

static void aliases_expand_to_8_megabytes_and_no_more(void **state)
{
    Fixture *fixture = *state;
    const size_t line = READER_SIZE_LIMIT / 1024;
    const char *anchor = hasa_arena_format(&fixture->arena, "- &a %s\n", repeat(fixture, "x", line - 3));
    const char *text = hasa_arena_format(&fixture->arena, "%s%s%s", anchor, repeat(fixture, "- *a\n", 1022),
                                         repeat(fixture, "#", line - 3));
    assert_non_null(read_text(fixture, text));
    assert_int_equal(fixture->reader.expanded_size, READER_SIZE_LIMIT);
    assert_refused(fixture, hasa_arena_format(&fixture->arena, "%s#", text), "1023:3",
                   "with alias '*a' expanded, the input is larger than 8 MB");
}

static void unbounded_aliases_are_refused_at_their_line(void **state)
{
    Fixture *fixture = *state;
    Text text = {.arena = &fixture->arena};
    hasa_text_add(&text, "- &a0 [x, x]\n");
    for (unsigned i = 1; i < 60; i++)
        hasa_text_add(&text, hasa_arena_format(&fixture->arena, "- &a%u [*a%u, *a%u]\n", i, i - 1, i - 1));
    assert_refused(fixture, text.bytes, "20:15", "larger than 8 MB");
}

static void the_size_limit_covers_all_files(void **state)
{
    Fixture *fixture = *state;
    fixture->reader.size_limit = 10;
    assert_reads(fixture, "a: 1\nb: 2\n", "{a: 1, b: 2}");
    assert_null(hasa_read_memory(&fixture->reader, "t.yaml", "c", 1));
    assert_one_error(fixture, "1:1", "larger than 10 bytes");
    assert_refused(fixture, "a: 1\nb: 2\nc: 3\nd: 4\n", "3:1", "larger than 10 bytes");
}

static void a_file_that_cannot_be_read_gives_the_reason(void **state)
{
    Fixture *fixture = *state;
    TestPath folder = test_folder_new();
    TestPath path = test_path(folder.text, "café #1.yaml");
    assert_null(hasa_read_file(&fixture->reader, folder.text, (Location){0}));
    assert_null(hasa_read_file(&fixture->reader, path.text, (Location){0}));
    assert_string_equal(
        messages(fixture),
        hasa_arena_format(
            &fixture->arena,
            "hasa: error: cannot read '%s': Is a directory\nhasa: error: cannot read '%s': No such file or directory\n",
            folder.text, path.text));
    test_write_file(path.text, "");
    assert_string_equal(show(fixture, hasa_read_file(&fixture->reader, path.text, (Location){0})), "~");
    test_write_file(path.text, "a: 1");
    assert_string_equal(show(fixture, hasa_read_file(&fixture->reader, path.text, (Location){0})), "{a: 1}");
    test_folder_remove(folder.text);
}

static void an_endless_file_is_refused(void **state)
{
    Fixture *fixture = *state;
    fixture->reader.size_limit = 100000;
    assert_null(hasa_read_file(&fixture->reader, "/dev/zero", (Location){0}));
    assert_contains(messages(fixture), "/dev/zero:1:100001: error: from here on, the input is larger");
}

typedef struct Collector {
    Fixture *fixture;
    Text seen;
    size_t wanted;
} Collector;

static bool collect(void *user, const Node *head, const Node *item)
{
    Collector *collector = user;
    assert_string_equal(hasa_node_find(head, "v")->text, "1");
    hasa_text_add(&collector->seen, show(collector->fixture, item));
    return --collector->wanted > 0;
}

static void a_streamed_list_hands_over_each_item_once(void **state)
{
    Fixture *fixture = *state;
    static const char *const texts[] = {"{v: 1, all: [[&a {x: 1}], {y: [2]}, *a], z: {all: [3]}}",
                                        "{v: 1, all: &all [[&a {x: 1}], {y: [2]}, *a]}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Collector collector = {fixture, {.arena = &fixture->arena}, SIZE_MAX};
        fixture->reader.stream = (ItemStream){"all", collect, &collector};
        assert_non_null(read_text(fixture, texts[i]));
        assert_string_equal(collector.seen.bytes, "[{x: 1}]{y: [2]}{x: 1}");
        collector = (Collector){fixture, {.arena = &fixture->arena}, 1};
        assert_null(read_text(fixture, texts[i]));
        assert_string_equal(collector.seen.bytes, "[{x: 1}]");
    }
}

static bool count_item(void *user, const Node *head, const Node *item)
{
    (void)head;
    *(size_t *)user += item->count;
    return true;
}

static void streamed_items_take_no_lasting_memory(void **state)
{
    Fixture *fixture = *state;
    const char *text = hasa_arena_format(&fixture->arena, "all:\n%s", repeat(fixture, "- {x: 1, y: 2}\n", 20000));
    TestAllocator allocator = {0};
    Arena arena = {.allocate = test_allocate, .release = test_release, .user = &allocator};
    size_t pairs = 0;
    Reader reader = {.arena = &arena, .diagnostics = &fixture->diagnostics, .stream = {"all", count_item, &pairs}};
    assert_non_null(hasa_read_memory(&reader, "t.yaml", text, strlen(text)));
    assert_int_equal(pairs, 40000);
    assert_true(allocator.peak_bytes < 2 * strlen(text));
    hasa_arena_free(&arena);
}

/* Gives how many bytes of items were handed over. */
static size_t stream_aliases(Fixture *fixture, size_t count, bool is_accepted)
{
    const char *text = hasa_arena_format(&fixture->arena, "a: &a %s\nall: [%s]", repeat(fixture, "x", 10000),
                                         repeat(fixture, "*a,", count));
    size_t bytes = 0;
    Reader reader = {
        .arena = &fixture->arena, .diagnostics = &fixture->diagnostics, .stream = {"all", count_item, &bytes}};
    assert_int_equal(hasa_read_memory(&reader, "t.yaml", text, strlen(text)) != NULL, is_accepted);
    return bytes;
}

static void a_stream_whose_aliases_pass_the_limit_ends_early(void **state)
{
    assert_int_equal(stream_aliases(*state, 800, true), 8000000);
    assert_true(stream_aliases(*state, 900, false) < 2000000);
    assert_one_error(*state, "2:2518", "the input is larger than 8 MB");
}

/* Whether the text is taken by a reader that has room for this many more nodes. */
static bool fits_in_nodes(Fixture *fixture, const char *text, size_t room)
{
    Reader reader = {
        .arena = &fixture->arena, .diagnostics = &fixture->diagnostics, .node_count = READER_NODE_LIMIT - room};
    return hasa_read_memory(&reader, "t.yaml", text, strlen(text)) != NULL;
}

static void keys_and_values_are_limited_and_deep_or_merged_ones_count_more(void **state)
{
    Fixture *fixture = *state;
    assert_false(fits_in_nodes(fixture, "a: [1, 2]", 2));
    assert_one_error(fixture, "1:8", "more than 2000000 keys and values, which is the limit");
    const char *deep = hasa_arena_format(&fixture->arena, "%s1%s", repeat(fixture, "[", 16), repeat(fixture, "]", 16));
    const struct {
        const char *text;
        size_t count;
    } cases[] = {{"a: [1, 2]", 5}, {deep, 18}, {"<<: {a: 1, b: 2}", 9}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(fits_in_nodes(fixture, cases[i].text, cases[i].count));
        assert_false(fits_in_nodes(fixture, cases[i].text, cases[i].count - 1));
    }
}

static void a_file_has_100_tag_directives(void **state)
{
    Fixture *fixture = *state;
    Text text = {.arena = &fixture->arena};
    for (unsigned i = 0; i < 100; i++)
        hasa_text_add(&text, hasa_arena_format(&fixture->arena, "%%TAG !t%u! x\n", i));
    assert_reads(fixture, hasa_arena_format(&fixture->arena, "%s--- 1", text.bytes), "1");
    assert_refused(fixture, hasa_arena_format(&fixture->arena, "%s%%TAG !u! x\n--- 1", text.bytes), "101:1",
                   "more than 100 lines start with %TAG");
}

typedef struct FileJob {
    Reader reader;
    TestPath path;
} FileJob;

static void read_job(void *context)
{
    FileJob *job = context;
    assert_non_null(hasa_read_file(&job->reader, job->path.text, (Location){0}));
}

/* The sanitizers check libyaml's share. */
static void running_out_of_memory_leaks_nothing(void **state)
{
    Fixture *fixture = *state;
    TestPath folder = test_folder_new();
    TestPath path = test_path(folder.text, "t.yaml");
    test_write_file(path.text,
                    hasa_arena_format(&fixture->arena, "\t\nall: [1]\nb:\n%s", repeat(fixture, "- &a [x, y]\n", 2000)));
    size_t failures = 0;
    for (bool done = false; !done; failures += !done) {
        TestAllocator allocator = {.fail_at = failures + 1};
        Arena arena = {.allocate = test_allocate, .release = test_release, .user = &allocator};
        size_t count = 0;
        FileJob job = {{.arena = &arena, .diagnostics = &fixture->diagnostics, .stream = {"all", count_item, &count}},
                       path};
        done = hasa_arena_try(&arena, read_job, &job);
        assert_int_equal(allocator.refusals, !done);
        assert_null(arena.on_failure);
        hasa_arena_free(&arena);
        assert_int_equal(allocator.live_blocks, 0);
    }
    assert_true(failures > 5);
    test_folder_remove(folder.text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        reader_test(a_file_becomes_a_tree),
        reader_test(every_node_has_its_place),
        reader_test(empty_documents_do_not_count),
        reader_test(an_alias_is_the_latest_anchor_of_its_name),
        reader_test(written_keys_win_a_merge_and_then_earlier_maps),
        reader_test(a_duplicate_key_cites_both),
        reader_test(a_key_is_text),
        reader_test(nesting_stops_after_64_levels),
        reader_test(nesting_counts_through_aliases),
        reader_test(aliases_expand_to_8_megabytes_and_no_more),
        reader_test(unbounded_aliases_are_refused_at_their_line),
        reader_test(the_size_limit_covers_all_files),
        reader_test(a_file_that_cannot_be_read_gives_the_reason),
        reader_test(an_endless_file_is_refused),
        reader_test(a_streamed_list_hands_over_each_item_once),
        reader_test(streamed_items_take_no_lasting_memory),
        reader_test(a_stream_whose_aliases_pass_the_limit_ends_early),
        reader_test(keys_and_values_are_limited_and_deep_or_merged_ones_count_more),
        reader_test(a_file_has_100_tag_directives),
        reader_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
