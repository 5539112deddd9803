/* What the page is told of the world as a whole. */
#include "inspector/inspector.h"

void hasa_route_status(HasaRequest *request)
{
    const HasaInspector *inspector = request->inspector;
    const HasaWorld *world = inspector->world;
    const HasaHistory *history = &inspector->history;
    HasaJson *json = &request->json;
    hasa_json_count(json, "frame", inspector->frame);
    hasa_json_count(json, "revision", inspector->revision);
    hasa_json_bool(json, "paused", inspector->paused);
    hasa_json_count(json, "mods", world->head.schema->mod_count);
    hasa_json_open(json, "history", '{');
    hasa_json_bool(json, "enabled", history->enabled);
    hasa_json_count(json, "frames", history->count);
    hasa_json_count(json, "bytes", history->bytes);
    hasa_json_real(json, "seconds", history->seconds);
    hasa_json_string(json, "failure", history->failure);
    hasa_json_close(json, '}');
    hasa_json_open(json, "types", '[');
    for (uint32_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        if (!table)
            continue;
        hasa_json_open(json, NULL, '{');
        hasa_json_string(json, "name", table->info->name);
        hasa_json_count(json, "count", table->living);
        hasa_json_count(json, "bytes", hasa_table_bytes(table));
        hasa_json_close(json, '}');
    }
    hasa_json_close(json, ']');
}

static void write_names(HasaJson *json, const char *key, HasaNames names)
{
    hasa_json_open(json, key, '[');
    for (uint32_t i = 1; i < names.count; i++)
        hasa_json_string(json, NULL, names.items[i]);
    hasa_json_close(json, ']');
}

/* Each enum, set of flags and data table, as a list of its own name and then those that it allows. */
static void write_choices(HasaJson *json, const HasaSchema *schema)
{
    hasa_json_open(json, "choices", '[');
    for (const HasaShape *shape = schema->shapes; shape < schema->shapes + schema->declared_type_count; shape++) {
        hasa_json_open(json, NULL, '[');
        hasa_json_string(json, NULL, shape->name);
        for (uint32_t i = 0; i < shape->constant_count; i++)
            hasa_json_string(json, NULL, shape->constants[i].name);
        hasa_json_close(json, ']');
    }
    for (uint32_t table = 1; table < schema->data_count; table++) {
        hasa_json_open(json, NULL, '[');
        hasa_json_string(json, NULL, schema->data[table].id_shape->name);
        hasa_json_string(json, NULL, "none");
        for (uint32_t i = 1; i <= schema->data[table].count; i++)
            hasa_json_string(json, NULL, schema->data[table].entries[i].name);
        hasa_json_close(json, ']');
    }
    hasa_json_close(json, ']');
}

void hasa_route_schema(HasaRequest *request)
{
    const HasaSchema *schema = request->inspector->world->head.schema;
    HasaJson *json = &request->json;
    hasa_json_string(json, "title", request->inspector->title);
    hasa_json_open(json, "types", '[');
    for (uint32_t type = 1; type < schema->type_count; type++)
        hasa_json_string(json, NULL, schema->types[type].name);
    hasa_json_close(json, ']');
    hasa_json_open(json, "traits", '[');
    for (size_t trait = 1; trait < hasa_trait_count(schema); trait++)
        hasa_json_string(json, NULL, hasa_trait_name(schema, (HasaTrait)trait));
    hasa_json_close(json, ']');
    write_names(json, "states", schema->states);
    write_names(json, "conditions", schema->conditions);
    write_names(json, "parts", schema->parts);
    write_choices(json, schema);
}

void hasa_route_globals(HasaRequest *request)
{
    hasa_inspect_record(request, "values", "globals", hasa_reflect_globals(request->inspector->world));
}
