#include "fixture.h"

#include "inspect/values.h"

#include <stdio.h>

int fixture_setup(void **state)
{
    *state = calloc(1, sizeof(Fixture));
    return *state ? 0 : -1;
}

int fixture_teardown(void **state)
{
    Fixture *fixture = *state;
    hasa_arena_free(&fixture->arena);
    free(fixture);
    return 0;
}

static Reader *fresh_reader(Fixture *fixture)
{
    fixture->diagnostics = (Diagnostics){.arena = &fixture->arena};
    fixture->reader = (Reader){.arena = &fixture->arena, .diagnostics = &fixture->diagnostics};
    return &fixture->reader;
}

const Model *try_text(Fixture *fixture, const char *text)
{
    return hasa_schema_load_memory(fresh_reader(fixture), "game.yaml", text, strlen(text));
}

const Model *try_file(Fixture *fixture, const char *path)
{
    return hasa_schema_load(fresh_reader(fixture), path);
}

const Mod *try_mod(Fixture *fixture, const Model *model, const char *path, const char *text)
{
    const Node *root = hasa_read_memory(fresh_reader(fixture), path, text, strlen(text));
    assert_non_null(root);
    return hasa_read_mod(&fixture->reader, model, root);
}

const char *messages(Fixture *fixture)
{
    Text text = {.arena = &fixture->arena};
    hasa_diagnostics_write(&fixture->diagnostics, false, &text);
    return hasa_text_string(&text);
}

static const Model *accepted(Fixture *fixture, const Model *model)
{
    assert_string_equal(messages(fixture), "");
    assert_non_null(model);
    return model;
}

const Model *load_text(Fixture *fixture, const char *text)
{
    return accepted(fixture, try_text(fixture, text));
}

const Model *load_file(Fixture *fixture, const char *path)
{
    return accepted(fixture, try_file(fixture, path));
}

void assert_refused(Fixture *fixture, const char *text, const char *message)
{
    assert_non_null(try_text(fixture, text));
    assert_contains(messages(fixture), message);
    if (fixture->diagnostics.error_count != 1)
        fail_msg("expected one error:\n%s", messages(fixture));
}

const EntityType *type_named(const Model *model, const char *name)
{
    const EntityType *type = hasa_find_entity_type(model, name);
    assert_non_null(type);
    return type;
}

const Part *part_named(const Model *model, const char *type, const char *part)
{
    const Part *found = hasa_find_part(type_named(model, type), part);
    assert_non_null(found);
    return found;
}

const Value *value_in(const Fields *fields, const Value *record, const char *path)
{
    char name[64];
    size_t length = strcspn(path, ".");
    snprintf(name, sizeof name, "%.*s", (int)length, path);
    size_t position = hasa_field_position(fields, name);
    assert_true(position < record->count);
    const Value *value = record->items[position];
    return path[length] ? value_in(&hasa_field_at(fields, position)->type->fields, value, path + length + 1) : value;
}

const char *field_text(Fixture *fixture, const Fields *fields, const Value *record, const char *name)
{
    const Value *value = value_in(fields, record, name);
    return hasa_field_text(&fixture->arena, hasa_find_field(fields, name), value, NUMBERS_IN_DECIMAL);
}

const Value *part_value(const Model *model, const char *type, const char *part, const char *path)
{
    const Part *found = part_named(model, type, part);
    assert_non_null(found->component);
    assert_int_equal(found->values->count, hasa_field_count(&found->component->fields));
    if (hasa_find_field(&found->component->props, path))
        return value_in(&found->component->props, found->props, path);
    return value_in(&found->component->fields, found->values, path);
}

const char *part_names(Fixture *fixture, const EntityType *type)
{
    Text text = {.arena = &fixture->arena};
    for (size_t i = 0; i < type->part_count; i++) {
        hasa_text_add(&text, i > 0 ? " " : "");
        hasa_text_add(&text, type->parts[i].header.name);
    }
    return hasa_text_string(&text);
}

const char *link_target(const Model *model, const char *type, const char *part, const char *link)
{
    const Part *from = part_named(model, type, part);
    for (size_t i = 0; i < from->component->link_count; i++)
        if (strcmp(from->component->links[i]->header.name, link) == 0)
            return from->targets[i] == LINK_NONE ? "none"
                                                 : type_named(model, type)->parts[from->targets[i]].header.name;
    fail_msg("%s has no link %s", part, link);
    return "";
}
