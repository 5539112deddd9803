#include "fixture.h"

int fixture_setup(void **state)
{
    Fixture *fixture = calloc(1, sizeof *fixture);
    if (!fixture)
        return -1;
    fixture->diagnostics.arena = &fixture->arena;
    fixture->reader = (Reader){.arena = &fixture->arena, .diagnostics = &fixture->diagnostics};
    *state = fixture;
    return 0;
}

int fixture_teardown(void **state)
{
    Fixture *fixture = *state;
    hasa_arena_free(&fixture->arena);
    free(fixture);
    return 0;
}

const Node *read_bytes(Fixture *fixture, const char *bytes, size_t length)
{
    fixture->diagnostics = (Diagnostics){.arena = &fixture->arena};
    fixture->reader.expanded_size = 0;
    return hasa_read_memory(&fixture->reader, "t.yaml", bytes, length);
}

const Node *read_text(Fixture *fixture, const char *text)
{
    return read_bytes(fixture, text, strlen(text));
}

const char *messages(Fixture *fixture)
{
    Text out = {.arena = &fixture->arena};
    hasa_diagnostics_write(&fixture->diagnostics, false, &out);
    return hasa_text_string(&out);
}

const char *show(Fixture *fixture, const Node *node)
{
    if (!node)
        return "no tree";
    if (node->kind == NODE_SCALAR) {
        assert_int_equal(strlen(node->text), node->count);
        return node->quoted ? hasa_arena_format(&fixture->arena, "\"%s\"", node->text) : node->text;
    }
    if (node->kind == NODE_EMPTY || node->kind == NODE_INVALID)
        return node->kind == NODE_EMPTY ? "~" : "?";
    Text out = {.arena = &fixture->arena};
    bool is_map = node->kind == NODE_MAP;
    for (size_t i = 0; i < node->count; i++) {
        hasa_text_add(&out, i ? ", " : "");
        if (is_map)
            hasa_text_add(&out, hasa_arena_format(&fixture->arena, "%s: ", node->pairs[i].key->text));
        hasa_text_add(&out, show(fixture, is_map ? node->pairs[i].value : node->items[i]));
    }
    return hasa_arena_format(&fixture->arena, is_map ? "{%s}" : "[%s]", hasa_text_string(&out));
}

const char *repeat(Fixture *fixture, const char *text, size_t count)
{
    size_t length = strlen(text);
    char *all = ARENA_ARRAY(&fixture->arena, char, length *count + 1);
    for (size_t i = 0; i < count; i++)
        memcpy(all + i * length, text, length + 1);
    return all;
}

void assert_reads(Fixture *fixture, const char *text, const char *tree)
{
    const Node *root = read_text(fixture, text);
    assert_string_equal(messages(fixture), "");
    assert_string_equal(show(fixture, root), tree);
}

void assert_one_error(Fixture *fixture, const char *place, const char *part)
{
    const char *text = messages(fixture);
    assert_contains(text, hasa_arena_format(&fixture->arena, "t.yaml:%s: error: ", place));
    assert_contains(text, part);
    assert_lacks(strstr(text, "error: ") + 1, "error: ");
}

void assert_refused(Fixture *fixture, const char *text, const char *place, const char *part)
{
    read_text(fixture, text);
    assert_one_error(fixture, place, part);
}
