#define _POSIX_C_SOURCE 200809L

#include "fixture.h"
#include "support/arena.h"
#include "support/command.h"
#include "support/files.h"

#include <glob.h>

/* Each schema has a name to fill in, at the '@'. */
static const char *const member_positions[] = {
    "types: {T: {fields: {@: int}}}",
    "globals: {@: int}",
    "common: {@: int}",
    "props: {@: int}",
    "interfaces: {Does: {methods: {@: {}}}}",
    "interfaces: {Does: {methods: {m: {args: {@: int}}}}}",
    "components: {C: {fields: {@: int}}}",
    "components: {C: {links: {@: D}}, D: {}}",
    "{components: {C: {}}, entities: {E: {parts: {@: C}}}}",
};

static const char *check_with(void **state, const char *schema, const char *name)
{
    const char *hole = strchr(schema, '@');
    const char *yaml = hasa_arena_format(*state, "%.*s'%s'%s", (int)(hole - schema), schema, name, hole + 1);
    return check_schema(*state, "game.yaml", yaml, NULL);
}

static void assert_refused_as_a_member(void **state, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(member_positions); i++) {
        const char *messages = check_with(state, member_positions[i], name);
        assert_contains(messages, "game.yaml:1:");
        assert_contains(messages, hasa_arena_format(*state, "'%s'", name));
    }
}

static void assert_accepted_as_a_member(void **state, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(member_positions); i++)
        assert_string_equal(check_with(state, member_positions[i], name), "");
}

static void each_bad_schema_gets_its_expected_messages(void **state)
{
    glob_t found;
    assert_int_equal(glob("tests/generator/c/bad/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        const char *expected = hasa_arena_format(*state, "%.*s.txt", (int)(strlen(path) - strlen(".yaml")), path);
        assert_string_equal(check_schema(*state, strrchr(path, '/') + 1, file_text(*state, path), NULL),
                            file_text(*state, expected));
    }
    globfree(&found);
}

static void no_member_is_a_keyword_a_macro_or_one_of_our_types(void **state)
{
    static const char *const names[] = {"default", "class",      "near",     "None",    "errno",     "stdin",
                                        "M_PIf64", "_x",         "a__b",     "int32_t", "size_t",    "HasaEntity",
                                        "hasa_x",  "GameWorldX", "GameSelf", "HASA_OK", "GAME_GEN_H"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_refused_as_a_member(state, names[i]);
}

static void natural_names_are_accepted_as_members(void **state)
{
    static const char *const names[] = {"min",  "max",  "time",   "index",   "stop",     "world", "self",
                                        "part", "type", "class_", "hasammo", "hasArmor", "M_life"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_accepted_as_a_member(state, names[i]);
}

static void a_name_is_accepted_where_it_gives_no_member(void **state)
{
    static const char *const schemas[] = {
        "interfaces: {I: {methods: {m: {args: {entity: int, c: int}}}}}\ncomponents: {C: {implements: I}}",
        "{types: {Class: {enum: [int, None]}}, entities: {Switch: {states: [default, true]}, Entity: {}}}",
        "{components: {C: {}}, entities: {E: {parts: {state: C, entity: {slot: C}}}}}",
        "{components: {Tag: {}, Heir: {extends: Tag, fields: {tag: int}}}}",
        "entities: {Iter_: {abstract: true}, World: {abstract: true}, Worldly: {}}",
        "interfaces: {I: {methods: {m: {returns: int}, m_all: {}}}}",
        "{types: {vec2: {c: vec2, as: int}, Own: {c: struct GameOwn, as: int}}, common: {vec2: vec2, game_next: int}}",
        "{prefix: int, types: {Max: {enum: [min]}}}",
    };
    for (size_t i = 0; i < COUNT_OF(schemas); i++)
        assert_string_equal(check_schema(*state, "game.yaml", schemas[i], NULL), "");
}

static void names_are_checked_beside_other_errors_and_add_none_that_follow(void **state)
{
    const char *messages = check_schema(
        *state, "game.yaml",
        "types: {Ring: {fields: {next: Ring, items: {type: Nothing, list: true}}}}\n"
        "interfaces: {Doing: {methods: {act: {returns: Nothing, args: {x: Nothing}}}}}\n"
        "components:\n"
        "  Mover: {extends: Nothing, implements: [Doing, Nothing], fields: {class: Nothing}, links: {l: Nothing}}\n"
        "  Ring: {}\n"
        "entities: {Ship: {extends: Nothing, parts: {moving: Nothing, slotted: {slot: Nothing}}}, Mover: {}}\n"
        "queries: {Movers: {all: [Nothing]}}\n",
        NULL);
    assert_contains(messages, "the name of field 'class' of Mover is a keyword");
    assert_lacks(messages, "gives the C name");
}

static void a_name_may_reach_the_limit_and_no_more(void **state)
{
    char name[1026] = {0};
    assert_string_equal(check_with(state, "entities: {E: {states: [@]}}", memset(name, 'x', 1024)), "");
    assert_contains(check_with(state, "entities: {E: {states: [@]}}", memset(name, 'x', 1025)),
                    "is longer than 1024 characters");
}

static void every_macro_of_the_headers_that_we_include_is_refused(void **state)
{
    TestRun run = test_run("printf '#include <%%s.h>\\n' math stdbool stddef stdint | ${CC:-cc} -D_GNU_SOURCE -dM -E - "
                           "| sed -n 's/^#define \\([A-Za-z][A-Za-z0-9_]*\\) .*/\\1/p'");
    assert_contains(run.out, "INFINITY\n");
    for (const char *name = strtok(run.out, "\n"); name; name = strtok(NULL, "\n"))
        assert_contains(check_with(state, "common: {@: int}", name), hasa_arena_format(*state, "'%s'", name));
    test_run_free(&run);
}

static void the_example_schemas_are_accepted(void **state)
{
    glob_t found;
    assert_int_equal(glob("schemas/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        assert_lacks(check_schema(*state, found.gl_pathv[i], file_text(*state, found.gl_pathv[i]), NULL), "error");
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_arena(each_bad_schema_gets_its_expected_messages),
        test_in_arena(no_member_is_a_keyword_a_macro_or_one_of_our_types),
        test_in_arena(natural_names_are_accepted_as_members),
        test_in_arena(a_name_is_accepted_where_it_gives_no_member),
        test_in_arena(names_are_checked_beside_other_errors_and_add_none_that_follow),
        test_in_arena(a_name_may_reach_the_limit_and_no_more),
        test_in_arena(every_macro_of_the_headers_that_we_include_is_refused),
        test_in_arena(the_example_schemas_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
