/* Schemas of several files. */
#include "fixture.h"
#include "support/command.h"
#include "support/files.h"

typedef struct Project {
    Fixture fixture;
    TestPath folder;
} Project;

static int setup(void **state)
{
    Project *project = calloc(1, sizeof(Project));
    assert_non_null(project);
    project->folder = test_folder_new();
    *state = project;
    return 0;
}

static int teardown(void **state)
{
    test_folder_remove(((Project *)*state)->folder.text);
    return fixture_teardown(state);
}

static const char *write_file(Project *project, const char *name, const char *text)
{
    const char *path = hasa_arena_format(&project->fixture.arena, "%s/%s", project->folder.text, name);
    test_write_file(path, text);
    return path;
}

static void a_file_is_read_once_however_it_is_named(void **state)
{
    Project *project = *state;
    const char *math = write_file(project, "lib/math.yaml", "types: {Vec: {fields: {x: int}}}");
    write_file(project, "lib/ships.yaml", "import: [math.yaml, ../game.yaml]\ncomponents: {Mover: {fields: {v: Vec}}}");
    test_run_ok("ln -s lib '%s/shortcut'", project->folder.text);
    const char *text = hasa_arena_format(
        &project->fixture.arena, "import: [./lib/ships.yaml, lib/../lib//math.yaml, shortcut/math.yaml, '%s']", math);
    const char *root = write_file(project, "game.yaml", text);
    const Model *model = load_file(&project->fixture, root);
    assert_int_equal(model->file_count, 3);
    assert_string_equal(model->files[0], root);
    assert_string_equal(model->files[2], math);
}

static void a_folder_gives_its_files_by_name(void **state)
{
    Project *project = *state;
    write_file(project, "arms/b.yaml", "data: {Weapon: {fields: {range: int}, entries: {bow: {range: 4}}}}");
    write_file(project, "arms/a.yaml", "import: .\ndata: {Weapon: {entries: {axe: {extends: bow}}}}");
    write_file(project, "arms/.#a.yaml", "an editor's lock");
    write_file(project, "arms/notes.txt", "{");
    write_file(project, "arms/old/c.yaml", "{");
    const Model *model = load_file(&project->fixture, write_file(project, "game.yaml", "import: [arms/, arms]"));
    assert_int_equal(model->file_count, 3);
    assert_int_equal(model->folder_count, 1);
    assert_string_equal(model->folders[0], test_path(project->folder.text, "arms").text);
    assert_string_equal(model->tables[0]->entries[0]->header.name, "axe");
    assert_int_equal(model->tables[0]->entries[0]->values->items[0]->integer, 4);

    write_file(project, "arms/d.yml", "");
    try_file(&project->fixture, model->files[0]);
    assert_contains(messages(&project->fixture), "warning: 'd.yml' is not imported with its folder");
}

static void records_add_up_and_only_the_root_gives_the_prefix(void **state)
{
    Project *project = *state;
    write_file(project, "2d.yaml", "prefix: flat\ndoc: Flat.\ncommon: {x: int}\nretired: Old");
    const Model *model = load_file(
        &project->fixture, write_file(project, "space.yaml", "import: 2d.yaml\ncommon: {z: int}\nretired: Older"));
    assert_string_equal(model->prefix.text, "space");
    assert_null(model->doc);
    assert_int_equal(hasa_field_position(&model->common.fields, "x"), 0);
    assert_int_equal(hasa_field_position(&model->common.fields, "z"), 1);
    assert_int_equal(model->retired.count, 2);
}

static void a_prefix_frees_the_name_of_the_file(void **state)
{
    Project *project = *state;
    const Model *model = load_file(&project->fixture, write_file(project, "my game.v2.yaml", "prefix: mine"));
    assert_string_equal(model->stem, "my game.v2");
    assert_string_equal(model->prefix.text, "mine");
}

static void imports_nest_64_deep_and_no_more(void **state)
{
    Project *project = *state;
    Arena *arena = &project->fixture.arena;
    const char *paths[MAX_DEPTH + 2];
    for (int i = 0; i < MAX_DEPTH + 2; i++)
        paths[i] = write_file(project, hasa_arena_format(arena, "f%d.yaml", i),
                              i <= MAX_DEPTH ? hasa_arena_format(arena, "import: f%d.yaml", i + 1) : "");
    assert_int_equal(load_file(&project->fixture, paths[1])->file_count, MAX_DEPTH + 1);
    try_file(&project->fixture, paths[0]);
    assert_contains(messages(&project->fixture),
                    "f64.yaml:1:9: error: importing 'f65.yaml' makes imports more than 64");
}

static void a_missing_root_gives_no_model(void **state)
{
    Project *project = *state;
    assert_null(try_file(&project->fixture, test_path(project->folder.text, "nowhere.yaml").text));
    assert_contains(messages(&project->fixture), "nowhere.yaml");
}

#define project_test(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        project_test(a_file_is_read_once_however_it_is_named),
        project_test(a_folder_gives_its_files_by_name),
        project_test(records_add_up_and_only_the_root_gives_the_prefix),
        project_test(a_prefix_frees_the_name_of_the_file),
        project_test(imports_nest_64_deep_and_no_more),
        project_test(a_missing_root_gives_no_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
