#include "c/literals.h"
#include "fixture.h"
#include "support/arena.h"
#include "support/command.h"
#include "support/files.h"

#define ADD(text, ...) hasa_text_add(text, hasa_arena_format((text)->arena, __VA_ARGS__))

static const char preamble[] = "#include <float.h>\n#include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n"
                               "#include <stdio.h>\n#include <string.h>\n"
                               "typedef struct { uint64_t bits; } HasaEntity;\n"
                               "typedef uint16_t HasaState, HasaPart, HasaType;\n"
                               "typedef struct { struct { int a[2]; } inner; int b; } Blob;\n"
                               "enum { V_STATE_DYING = 2, V_PART_NAMES, V_TYPE_THING };\n"
                               "typedef struct { const uint16_t *items; size_t count; } VUint16List;\n"
                               "typedef struct { const char *const *items; size_t count; } VStringList;\n";

static Literals load_values(void **state)
{
    Spelling *spelling = ARENA_NEW(*state, Spelling);
    assert_string_equal(
        check_schema(*state, "values.yaml", file_text(*state, "tests/generator/c/values.yaml"), spelling), "");
    return (Literals){.spelling = spelling};
}

static const char *defaults_of(Literals *literals, const char *name)
{
    const Model *model = literals->spelling->model;
    for (size_t i = 0; i < model->component_count; i++)
        if (strcmp(model->components[i]->header.name, name) == 0)
            return hasa_c_component_value(literals, model->components[i], model->components[i]->initial, name);
    return "no such component";
}

static void add_lines(Text *c, Lines lines)
{
    for (size_t i = 0; i < lines.count; i++)
        ADD(c, "%s\n", lines.items[i]);
}

static void add_fields(Text *c, const Spelling *spelling, const Fields *fields)
{
    for (size_t i = 0; i < fields->count; i++)
        ADD(c, "%s;\n", hasa_c_member(spelling, &fields->items[i]));
}

static void add_type(Text *c, const Spelling *spelling, const Type *type)
{
    const char *name = hasa_c_type(spelling, type);
    if (type->kind == HASA_KIND_STRUCT) {
        ADD(c, "typedef struct {\n");
        add_fields(c, spelling, &type->fields);
        ADD(c, "} %s;\n", name);
    } else {
        const char *integer = type->kind == HASA_KIND_ENUM ? "int32_t" : "uint32_t";
        ADD(c, "typedef %s %s;\n", type->c_type ? type->c_type : integer, name);
    }
    for (size_t i = 0; i < type->constant_count; i++)
        ADD(c, "#define %s (%s)%lld\n", hasa_c_constant(spelling, type->header.name, type->constants[i].header.name),
            name, (long long)type->constants[i].number);
    ADD(c, "typedef struct { %s; size_t count; } %s;\n", hasa_c_declare_const(spelling, type, "*items"),
        hasa_c_field_type(spelling, &(Field){.type = type, .list = true}));
}

static void add_struct(Text *c, const Spelling *spelling, const Component *component)
{
    add_lines(c, hasa_c_comment(c->arena, component->header.doc, 40));
    ADD(c, "typedef struct {\n");
    const Component *parent = component->parent;
    if (parent && !parent->is_tag)
        ADD(c, "%s %s;\n", hasa_c_type_name(spelling, parent->header.name),
            hasa_snake_case(c->arena, parent->header.name));
    add_fields(c, spelling, &component->fields);
    for (size_t i = 0; i < component->link_count; i++)
        ADD(c, "void *%s;\n", component->links[i]->header.name);
    ADD(c, "} %s;\n", hasa_c_type_name(spelling, component->header.name));
}

/* Once wrapped and alone, and once inside another initialiser. */
static void add_defaults(Text *c, Literals *literals, const Component *component)
{
    const char *type = hasa_c_type_name(literals->spelling, component->header.name);
    const char *name = hasa_snake_case(c->arena, component->header.name);
    const char *value = hasa_c_component_value(literals, component, component->initial, name);
    ADD(c, "const %s %s = {\n", type, name);
    add_lines(c, hasa_c_wrap_items(c->arena, value, 40));
    ADD(c, "};\nconst struct { int tag; %s value; } inner_%s = {.tag = 1, .value = %s};\n", type, name, value);
}

static const char *awkward_text(Arena *arena, size_t length)
{
    static const char pattern[] = "'\"\\\xC3\xA9,{?";
    char *text = ARENA_ARRAY(arena, char, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = pattern[i % (sizeof pattern - 1)];
    return text;
}

static const char *program(Arena *arena, Literals *literals)
{
    const Model *model = literals->spelling->model;
    Text c = {.arena = arena};
    Text values = {.arena = arena};
    hasa_text_add(&c, preamble);
    for (size_t i = 0; i < model->type_count; i++)
        add_type(&c, literals->spelling, model->types[i]);
    for (size_t i = 0; i < model->component_count; i++) {
        if (model->components[i]->is_tag)
            continue;
        add_struct(&c, literals->spelling, model->components[i]);
        add_defaults(&values, literals, model->components[i]);
    }
    ADD(&values, "const char *const longest_literal = %s;\n", hasa_c_text(literals, awkward_text(arena, 4095), "a"));
    ADD(&values, "const char *const too_long = %s;\n", hasa_c_text(literals, awkward_text(arena, 4096), "b"));
    for (size_t i = 0; i < literals->array_count; i++) {
        ADD(&c, "static %s = {\n", literals->arrays[i].declaration);
        add_lines(&c, literals->arrays[i].lines);
        ADD(&c, "};\n");
    }
    ADD(&c, "%s#include \"values_check.inc\"\n", hasa_text_string(&values));
    return hasa_text_string(&c);
}

static void compile_and_run(void **state, const char *compiler)
{
    TestRun probe = test_run("command -v %s", compiler);
    bool installed = probe.status == 0;
    test_run_free(&probe);
    if (!installed)
        skip();
    Literals literals = load_values(state);
    TestPath folder = test_folder_new();
    test_write_file(test_path(folder.text, "values.c").text, program(*state, &literals));
    test_run_ok(
        "folder='%s'; %s -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Wdouble-promotion -Werror -Itests/generator/c "
        "\"$folder/values.c\" -o \"$folder/values\" && \"$folder/values\"",
        folder.text, compiler);
    test_folder_remove(folder.text);
}

static void gcc_gives_every_value_back_without_a_warning(void **state)
{
    compile_and_run(state, "gcc");
}

static void clang_gives_every_value_back_without_a_warning(void **state)
{
    compile_and_run(state, "clang");
}

static void names_are_spelled_by_their_constants(void **state)
{
    Literals literals = load_values(state);
    assert_string_equal(defaults_of(&literals, "Names"),
                        "{.team = V_TEAM_LOW, .layers = V_LAYERS_WALL | V_LAYERS_BULLET, .mood = V_STATE_DYING, "
                        ".moods = {0, V_STATE_DYING}, .limb = V_PART_NAMES, .kind = V_TYPE_THING, .flag = true}");
}

static void a_parent_is_embedded_unless_it_is_a_tag(void **state)
{
    Literals literals = load_values(state);
    assert_string_equal(defaults_of(&literals, "Heir"), "{.middle = {.base = {.speed = 1.0f}}, .period = 2}");
}

static void equal_lists_are_stored_once_and_named_after_their_place(void **state)
{
    Literals literals = load_values(state);
    const char *nested = defaults_of(&literals, "Nested");
    assert_contains(nested, ".boxes = {[1] = {.size = {.y = 2.0f}}}");
    assert_contains(nested, ".gaps = {.items = v_world_list_of_nested_gaps, .count = 3}");
    assert_int_equal(literals.array_count, 7);
    assert_non_null(literals.arrays);
    assert_string_equal(literals.arrays[3].declaration, "const uint16_t v_world_list_of_nested_clips_frames[2]");
    assert_string_equal(literals.arrays[3].lines.items[0], "1, 2,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_arena(gcc_gives_every_value_back_without_a_warning),
        test_in_arena(clang_gives_every_value_back_without_a_warning),
        test_in_arena(names_are_spelled_by_their_constants),
        test_in_arena(a_parent_is_embedded_unless_it_is_a_tag),
        test_in_arena(equal_lists_are_stored_once_and_named_after_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
