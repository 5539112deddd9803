/* The suite and the stubs of any accepted schema compile without a warning, and the suite passes. */
/* build: plain */
#include "base/text.h"
#include "project.h"

#define GENERATE "$hasa gen game.yaml -o . && $hasa tests game.yaml -o . && $hasa stubs game.yaml > stubs.c"

static void passes_with(const char *folder, const char *compiler)
{
    project_do_with(folder, compiler,
                    GENERATE " && compile stubs.c game.gen.c game.mocks.c game.test.c && "
                             "link_suite game.test.o game.mocks.o game.gen.o && ./suite > log 2>&1 || "
                             "{ grep -v -e RUN -e ' OK ' log; false; }");
    project_do(folder, "grep -q 'PASSED.* [1-9][0-9]* test' log && ! grep -q SKIPPED log");
    /* The stubs are all that the generated code lacks. */
    project_do(folder, "echo 'int main(void) { return 0; }' > main.c && link_suite main.c stubs.o game.gen.o");
}

static void copy_schema(const char *folder, const char *path)
{
    test_run_ok("cp '%s' '%s/game.yaml'", path, folder);
}

static void write_schema(const char *folder, const char *text)
{
    test_write_file(test_path(folder, "game.yaml").text, text);
}

static void the_games_pass(void **state)
{
    static const char *const games[] = {"schemas/arcade.yaml", "schemas/carts.yaml", "schemas/cubes.yaml"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        copy_schema(*state, games[i]);
        passes_with(*state, i == 1 ? "clang" : OWN_COMPILER);
    }
}

static void an_empty_schema_passes(void **state)
{
    write_schema(*state, "");
    passes_with(*state, OWN_COMPILER);
    passes_with(*state, "clang");
}

static void corners_and_the_names_of_cmocka_pass(void **state)
{
    copy_schema(*state, "tests/generator/testgen/corners.yaml");
    passes_with(*state, OWN_COMPILER);
    passes_with(*state, "clang");
}

static void awkward_names_pass(void **state)
{
    copy_schema(*state, "tests/generator/c/awkward.yaml");
    passes_with(*state, "clang");
}

static void every_key_and_the_types_of_libraries_pass(void **state)
{
    test_run_ok("cp -R tests/generator/golden/. '%s'", (const char *)*state);
    copy_schema(*state, "tests/generator/golden/every_key.yaml");
    passes_with(*state, "clang");
    copy_schema(*state, "tests/generator/c/libraries.yaml");
    passes_with(*state, OWN_COMPILER);
}

static void values_that_are_hard_to_spell_pass(void **state)
{
    copy_schema(*state, "tests/generator/c/values.yaml");
    test_write_file(test_path(*state, "blob.h").text, "typedef struct { struct { int a[2]; } inner; int b; } Blob;\n");
    passes_with(*state, OWN_COMPILER " -include blob.h");
}

static void add_names(Text *text, const char *stem, int count)
{
    for (int i = 0; i < count; i++)
        hasa_text_add(text, hasa_arena_format(text->arena, "%s%s%d", i ? ", " : "", stem, i));
}

static void a_type_at_every_limit_passes(void **state)
{
    Arena arena = {0};
    Text text = {.arena = &arena};
    hasa_text_add(&text, "interfaces: {Acting: {methods: {act: {}}}}\n"
                         "components:\n"
                         "  Limb: {implements: Acting, hooks: [activate, deactivate], fields: {n: int}}\n"
                         "  Root: {hooks: [create, destroy]}\n"
                         "entities:\n  Seed: {}\n  Giant:\n    states: [");
    add_names(&text, "s", 64);
    hasa_text_add(&text, "]\n    conditions: [");
    add_names(&text, "c", 64);
    hasa_text_add(&text, "]\n    children:\n");
    for (int i = 0; i < 255; i++)
        hasa_text_add(&text, hasa_arena_format(&arena, "      k%d: Seed\n", i));
    hasa_text_add(&text, "    parts:\n      root: Root\n");
    for (int i = 1; i < 255; i++)
        hasa_text_add(&text,
                      hasa_arena_format(&arena, "      p%d: {type: Limb, set: {n: %d}, active_in: s%d, %s: c%d}\n", i,
                                        i, i % 64, i % 63 ? "unless" : "when", 63 - i % 64));
    write_schema(*state, hasa_text_string(&text));
    hasa_arena_free(&arena);
    passes_with(*state, OWN_COMPILER);
}

static void names_and_strings_longer_than_a_literal_pass(void **state)
{
    char word[5000] = {0};
    memset(word, 'x', sizeof word - 1);
    Arena arena = {0};
    write_schema(*state, hasa_arena_format(&arena,
                                           "interfaces: {Asking: {methods: {ask: {returns: string, default: %s}}}}\n"
                                           "components:\n  C%s:\n    implements: Asking\n"
                                           "    fields: {text: {type: string, default: %s}}\n"
                                           "entities: {Thing: {parts: {one: C%s}}}\n",
                                           word, word + 4200, word, word + 4200));
    hasa_arena_free(&arena);
    passes_with(*state, "clang");
}

static size_t suite_size(const char *folder)
{
    size_t length;
    project_do(folder, "$hasa tests game.yaml -o .");
    free(test_read_file(test_path(folder, "game.test.c").text, &length));
    return length;
}

/* A struct that doubles at each level, a huge array, and as many entity types as a component has fields. */
static size_t size_at_scale(const char *folder, int scale)
{
    Arena arena = {0};
    Text text = {.arena = &arena};
    hasa_text_add(&text, "types:\n  T0: {fields: {n: {type: int8_t, default: 1}}}\n");
    for (int i = 1; i <= 3 * scale; i++)
        hasa_text_add(&text, hasa_arena_format(&arena, "  T%d: {fields: {a: T%d, b: T%d}}\n", i, i - 1, i - 1));
    hasa_text_add(&text, hasa_arena_format(&arena,
                                           "components:\n  Wide:\n    fields:\n      tree: T%d\n"
                                           "      cells: {type: T0, array: %d, default: [{n: 2}]}\n",
                                           3 * scale, 10000 * scale));
    for (int i = 0; i < 50 * scale; i++)
        hasa_text_add(&text, hasa_arena_format(&arena, "      f%d: {type: int, default: 7}\n", i));
    hasa_text_add(&text, "entities:\n");
    for (int i = 0; i < 50 * scale; i++)
        hasa_text_add(&text, hasa_arena_format(&arena, "  E%d: {parts: {w: {type: Wide, set: {f%d: 1}}}}\n", i, i));
    write_schema(folder, hasa_text_string(&text));
    hasa_arena_free(&arena);
    return suite_size(folder);
}

static void the_suite_grows_in_line_with_the_schema(void **state)
{
    write_schema(*state, "");
    size_t fixed = suite_size(*state);
    size_t small = size_at_scale(*state, 1) - fixed, large = size_at_scale(*state, 4) - fixed;
    assert_true(small < 64000);
    assert_true(large < 5 * small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_games_pass),
        test_in_folder(an_empty_schema_passes),
        test_in_folder(corners_and_the_names_of_cmocka_pass),
        test_in_folder(awkward_names_pass),
        test_in_folder(every_key_and_the_types_of_libraries_pass),
        test_in_folder(values_that_are_hard_to_spell_pass),
        test_in_folder(a_type_at_every_limit_passes),
        test_in_folder(names_and_strings_longer_than_a_literal_pass),
        test_in_folder(the_suite_grows_in_line_with_the_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
