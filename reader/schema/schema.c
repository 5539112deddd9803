#include "schema/schema.h"

#include "schema/loader.h"

static void defer_of(ValueReader *values, const Field *field, const Value *value, const Place *place)
{
    Loader *loader = values->user;
    *ARENA_PUSH(loader->arena, PendingOf, loader->pending_ofs, loader->pending_of_count) =
        (PendingOf){field, value, hasa_describe(loader->arena, place)};
}

static const Model *load(Reader *reader, const char *path, const Node *root, size_t memory_before)
{
    if (!root)
        return NULL;
    Model *model = ARENA_NEW(reader->arena, Model);
    Loader loader = {
        .reader = reader,
        .arena = reader->arena,
        .diagnostics = reader->diagnostics,
        .model = model,
        .values = {.reader = reader, .model = model, .defer_of = defer_of, .user = &loader},
        .states = {.list = &model->states, .noun = "state"},
        .parts = {.list = &model->parts, .noun = "part"},
        .conditions = {.list = &model->conditions, .noun = "condition"},
        .children = {.list = &model->children, .noun = "child"},
        .positions = ARENA_ARRAY(reader->arena, uint32_t, MAX_NAMES + 1),
        .current = &model->common.header,
    };
    hasa_load_files(&loader, path, root);
    hasa_set_budget(&loader, reader->arena->total - memory_before);
    hasa_declare(&loader);
    /* Values name states, parts, entity types and entries, so those are known before any default is read. */
    hasa_outline_entities(&loader);
    hasa_outline_tables(&loader);
    hasa_load_types(&loader);
    hasa_load_tables(&loader);
    hasa_load_events(&loader);
    hasa_load_interfaces(&loader);
    hasa_load_components(&loader);
    hasa_load_queries(&loader);
    hasa_inherit_entities(&loader);
    hasa_finish_entities(&loader);
    hasa_finish_children(&loader);
    hasa_check_pending_ofs(&loader);
    hasa_load_relations(&loader);
    hasa_check_definition_history(&loader);
    hasa_check_retired_constants(&loader);
    return model;
}

const Model *hasa_schema_load(Reader *reader, const char *path)
{
    size_t memory_before = reader->arena->total;
    return load(reader, path, hasa_read_file(reader, path, (Location){0}), memory_before);
}

const Model *hasa_schema_load_memory(Reader *reader, const char *path, const char *bytes, size_t length)
{
    size_t memory_before = reader->arena->total;
    return load(reader, path, hasa_read_memory(reader, path, bytes, length), memory_before);
}
