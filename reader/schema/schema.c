#include "schema/schema.h"

#include "schema/loader.h"

static void defer_of(ValueReader *values, const Field *field, const Value *value, const Place *place)
{
    Loader *loader = values->user;
    *ARENA_PUSH(loader->arena, PendingOf, loader->pending_ofs, loader->pending_of_count) =
        (PendingOf){field, value, hasa_describe(loader->arena, place)};
}

static bool spend(ValueReader *values, uint64_t steps)
{
    return hasa_spend(values->user, steps);
}

typedef struct Load {
    Loader loader;
    const char *path;
    const char *bytes; /* NULL for a file */
    size_t length;
    Header whole; /* stands for the schema until a definition is at hand */
    const Node *root;
} Load;

static void run_passes(void *context)
{
    Load *load = context;
    Loader *loader = &load->loader;
    load->root = load->bytes ? hasa_read_memory(loader->reader, load->path, load->bytes, load->length)
                             : hasa_read_file(loader->reader, load->path, (Location){0});
    if (!load->root)
        return;
    hasa_load_files(loader, load->path, load->root);
    hasa_declare(loader);
    /* Values name states, parts, entity types and entries, so those are known before any default is read. */
    hasa_outline_entities(loader);
    hasa_outline_tables(loader);
    hasa_load_types(loader);
    hasa_load_tables(loader);
    hasa_load_events(loader);
    hasa_load_interfaces(loader);
    hasa_load_components(loader);
    hasa_number_by_name(loader, &loader->states);
    hasa_number_by_name(loader, &loader->conditions);
    hasa_load_queries(loader);
    hasa_inherit_entities(loader);
    hasa_finish_entities(loader);
    hasa_finish_children(loader);
    hasa_check_pending_ofs(loader);
    hasa_load_relations(loader);
    hasa_check_definition_history(loader);
    if (!loader->reader->is_old_schema)
        hasa_check_retired_constants(loader);
}

static const Model *load_model(Reader *reader, Load *load)
{
    Model *model = ARENA_NEW(reader->arena, Model);
    load->whole.name = load->path;
    load->loader = (Loader){
        .reader = reader,
        .arena = reader->arena,
        .diagnostics = reader->diagnostics,
        .model = model,
        .values = {.reader = reader, .model = model, .defer_of = defer_of, .spend = spend, .user = &load->loader},
        .states = {.list = &model->states, .noun = "state"},
        .parts = {.list = &model->parts, .noun = "part"},
        .conditions = {.list = &model->conditions, .noun = "condition"},
        .children = {.list = &model->children, .noun = "child"},
        .positions = ARENA_ARRAY(reader->arena, uint32_t, MAX_NAMES + 1),
        .current = &load->whole,
    };
    return hasa_run_within_limits(&load->loader, run_passes, load) && load->root ? model : NULL;
}

const Model *hasa_schema_load(Reader *reader, const char *path)
{
    return load_model(reader, &(Load){.path = path});
}

const Model *hasa_schema_load_memory(Reader *reader, const char *path, const char *bytes, size_t length)
{
    return load_model(reader, &(Load){.path = path, .bytes = bytes ? bytes : "", .length = length});
}
