/* The required modules of the Mustache specification. Its JSON files are not part of this project, so this test is not
 * in `ninja test`: name their folder in MUSTACHE_SPEC. Without them it fails. */
/* build: apart */
#include "fixture.h"
#include "support/arena.h"
#include "support/files.h"

enum { CASES = 136 };

static bool passes(Arena *arena, const Node *test)
{
    const Node *partials = hasa_node_find(test, "partials");
    RenderOptions options = {.partial_count = partials ? partials->count : 0, .escape = ESCAPE_HTML, .lenient = true};
    TemplateFile *files = ARENA_ARRAY(arena, TemplateFile, options.partial_count);
    for (size_t i = 0; partials && i < partials->count; i++)
        files[i] = template_file(partials->pairs[i].key->text, partials->pairs[i].value->text);
    options.partials = files;
    const Data *data = data_from_node(arena, hasa_node_find(test, "data"));
    const char *actual = render_text(arena, hasa_node_find(test, "template")->text, data, &options);
    const char *expected = hasa_node_find(test, "expected")->text;
    if (strcmp(actual, expected) == 0)
        return true;
    print_error("%s: expected \"%s\", not \"%s\"\n", hasa_node_find(test, "name")->text, expected, actual);
    return false;
}

static void every_case_of_the_specification_passes(void **state)
{
    static const char *const modules[] = {"comments.json", "delimiters.json", "interpolation.json",
                                          "inverted.json", "partials.json",   "sections.json"};
    const char *folder = getenv("MUSTACHE_SPEC");
    if (!folder || !test_file_exists(folder))
        fail_msg("set MUSTACHE_SPEC to the folder `specs` of https://github.com/mustache/spec");
    Diagnostics diagnostics = {.arena = *state};
    Reader reader = {.arena = *state, .diagnostics = &diagnostics};
    unsigned passed = 0;
    unsigned total = 0;
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        const Node *root = hasa_read_file(&reader, test_path(folder, modules[i]).text, (Location){0});
        assert_int_equal(diagnostics.error_count, 0);
        const Node *tests = hasa_node_find(root, "tests");
        for (uint32_t j = 0; j < tests->count; j++, total++)
            passed += passes(*state, tests->items[j]);
    }
    print_message("Mustache specification: %u of %u\n", passed, total);
    assert_int_equal(total, CASES);
    assert_int_equal(passed, total);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_arena(every_case_of_the_specification_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
