/* Fingerprints say which definitions have changed. The tables then often say where in them. */
#include "files/tuning/tuning.h"

#include "schema/fingerprint.h"
#include "schema/lookup.h"

#include <string.h>

typedef struct Comparison {
    Diagnostics *diagnostics;
    const HasaSchema *schema;
    const Model *model;
} Comparison;

/* A definition's fields, constants, states or parts, in the program and in the file. */
typedef struct Members {
    const char *noun;
    const char **compiled;
    size_t compiled_count;
    Name *written;
    size_t written_count;
} Members;

static void refuse(const Comparison *comparison, Location at, const char *noun, const char *name, const char *owner,
                   const char *deed)
{
    hasa_error(comparison->diagnostics, at, "%s '%s' of %s %s, which needs a compile", noun, name, owner, deed);
}

static void add_compiled(const Comparison *comparison, Members *members, const char *name)
{
    *ARENA_PUSH(comparison->diagnostics->arena, const char *, members->compiled, members->compiled_count) = name;
}

static void add_written(const Comparison *comparison, Members *members, const char *name, Location at)
{
    *ARENA_PUSH(comparison->diagnostics->arena, Name, members->written, members->written_count) = (Name){name, at};
}

/* Reports the first name that is new, gone or out of place. */
static bool explain_members(const Comparison *comparison, const Members *members, const Fingerprint *owner)
{
    size_t i = 0;
    while (i < members->compiled_count && i < members->written_count &&
           strcmp(members->compiled[i], members->written[i].text) == 0)
        i++;
    bool is_new = i < members->written_count, is_gone = i < members->compiled_count;
    for (size_t j = i; is_new && j < members->compiled_count; j++)
        is_new = strcmp(members->compiled[j], members->written[i].text) != 0;
    for (size_t j = i; is_gone && j < members->written_count; j++)
        is_gone = strcmp(members->written[j].text, members->compiled[i]) != 0;
    if (is_gone && !is_new)
        refuse(comparison, owner->at, members->noun, members->compiled[i], owner->name, "is gone");
    else if (i < members->written_count)
        refuse(comparison, members->written[i].at, members->noun, members->written[i].text, owner->name,
               is_new ? "is new" : "has moved");
    return i < members->compiled_count || i < members->written_count;
}

static bool explain_fields(const Comparison *comparison, const HasaShape *shape, Fields fields,
                           const Fingerprint *owner)
{
    Members members = {.noun = "field"};
    for (size_t i = 0; i < shape->own_field_count; i++)
        add_compiled(comparison, &members, shape->own_fields[i].name);
    for (size_t i = 0; i < fields.count; i++)
        add_written(comparison, &members, fields.items[i].header.name, fields.items[i].header.at);
    if (explain_members(comparison, &members, owner))
        return true;
    for (size_t i = 0; i < shape->own_field_count; i++) {
        const HasaField *compiled = &shape->own_fields[i];
        const Field *field = &fields.items[i];
        const HasaShape *item = compiled->map ? compiled->shape->own_fields[HASA_MAP_VALUE].shape : compiled->shape;
        if (strcmp(item->name, field->type->header.name) != 0 || compiled->array != field->array ||
            compiled->map != (field->key != NULL) ||
            (!compiled->map && (compiled->list != field->list || compiled->buffer != field->buffer))) {
            refuse(comparison, field->header.at, "field", field->header.name, owner->name, "has another type");
            return true;
        }
    }
    return false;
}

static bool explain_type(const Comparison *comparison, const HasaShape *shape, const Type *type,
                         const Fingerprint *owner)
{
    Members members = {.noun = "the name"};
    for (size_t i = 0; i < shape->constant_count; i++)
        add_compiled(comparison, &members, shape->constants[i].name);
    for (size_t i = 0; i < type->constant_count; i++)
        add_written(comparison, &members, type->constants[i].header.name, type->constants[i].header.at);
    return explain_members(comparison, &members, owner) || explain_fields(comparison, shape, type->fields, owner);
}

/* NULL if the tables show no change. */
static const char *change_to_part(const HasaSchema *schema, const HasaPartInfo *compiled, const EntityType *type,
                                  const Part *part)
{
    uint64_t states = type->state_count < MAX_STATES ? (UINT64_C(1) << type->state_count) - 1 : UINT64_MAX;
    const char *component = part->component ? part->component->header.name : schema->components[0].name;
    if (strcmp(schema->components[compiled->component].name, component) != 0)
        return "has another component";
    if (compiled->inactive_in != (states & ~part->states) || compiled->when != part->when ||
        compiled->when_any != part->when_any || compiled->unless != part->unless)
        return "is active at other times";
    return compiled->disabled == part->enabled ? "has another 'enabled'" : NULL;
}

static bool explain_entity_type(const Comparison *comparison, const HasaTypeInfo *info, const EntityType *type,
                                const Fingerprint *owner)
{
    const HasaSchema *schema = comparison->schema;
    Members states = {.noun = "state"}, parts = {.noun = "part"};
    for (size_t i = 0; i < info->state_count; i++)
        add_compiled(comparison, &states, schema->states.items[info->states[i]]);
    for (size_t i = 0; i < type->state_count; i++)
        add_written(comparison, &states, type->states[i].symbol->name, owner->at);
    for (size_t i = 0; i < info->part_count; i++)
        add_compiled(comparison, &parts, schema->parts.items[info->parts[i].name]);
    for (size_t i = 0; i < type->part_count; i++)
        add_written(comparison, &parts, type->parts[i].header.name, type->parts[i].header.at);
    if (explain_members(comparison, &states, owner) || explain_members(comparison, &parts, owner))
        return true;
    for (size_t i = 0; i < type->part_count; i++) {
        const char *change = change_to_part(schema, &info->parts[i], type, &type->parts[i]);
        if (change) {
            refuse(comparison, type->parts[i].header.at, "part", type->parts[i].header.name, owner->name, change);
            return true;
        }
    }
    return false;
}

static bool explain_table(const Comparison *comparison, const HasaDataInfo *info, const DataTable *table,
                          const Fingerprint *owner)
{
    Members members = {.noun = "entry"};
    for (size_t id = 1; id <= info->count; id++)
        add_compiled(comparison, &members, info->entries[id].name);
    for (size_t i = 0; i < table->entry_count; i++)
        add_written(comparison, &members, table->entries[i]->header.name, table->entries[i]->header.at);
    return explain_fields(comparison, info->shape, table->record.fields, owner) ||
           explain_members(comparison, &members, owner);
}

/* False if the tables do not show what has changed. */
static bool explain(const Comparison *comparison, const Fingerprint *written)
{
    const HasaSchema *schema = comparison->schema;
    const Model *model = comparison->model;
    const char *name = written->name;
    const EntityType *entity_type = hasa_find_entity_type(model, name);
    for (size_t id = 1; entity_type && id < schema->type_count; id++)
        if (strcmp(schema->types[id].name, name) == 0)
            return explain_entity_type(comparison, &schema->types[id], entity_type, written);
    const DataTable *table = hasa_find_table(model, name);
    for (size_t id = 1; table && id < schema->data_count; id++)
        if (strcmp(schema->data[id].shape->name, name) == 0)
            return explain_table(comparison, &schema->data[id], table, written);
    const Component *component = hasa_find_component(model, name);
    for (size_t id = 1; component && id < schema->component_count; id++) {
        const HasaComponentInfo *info = &schema->components[id];
        if (strcmp(info->name, name) == 0)
            return explain_fields(comparison, info->shape, component->fields, written) ||
                   explain_fields(comparison, info->props_shape ? info->props_shape : &(HasaShape){0}, component->props,
                                  written);
    }
    const Type *sections[] = {&model->globals, &model->common, &model->props};
    const HasaShape *shapes[] = {schema->globals.shape, schema->common.shape, schema->props.shape};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (name == sections[i]->header.name)
            return explain_fields(comparison, shapes[i], sections[i]->fields, written);
    const Type *type = hasa_find_type(model, name);
    for (size_t i = 0; type && i < schema->declared_type_count; i++)
        if (strcmp(schema->shapes[i].name, name) == 0)
            return explain_type(comparison, &schema->shapes[i], type, written);
    return false;
}

static void compare_definitions(const Comparison *comparison, Fingerprints written)
{
    const HasaSchema *schema = comparison->schema;
    Diagnostics *diagnostics = comparison->diagnostics;
    NameMap compiled = {0};
    bool *found = ARENA_ARRAY(diagnostics->arena, bool, schema->fingerprint_count);
    for (size_t i = 1; i < schema->fingerprint_count; i++)
        hasa_name_map_add(diagnostics->arena, &compiled, schema->fingerprints[i].name, i);
    for (size_t i = 1; i < written.count; i++) {
        Fingerprint *definition = &written.items[i];
        size_t position = hasa_name_map_find(&compiled, definition->name);
        if (!definition->at.source)
            definition->at = written.items[0].at;
        if (position == NAME_NOT_FOUND) {
            hasa_error(diagnostics, definition->at, "'%s' is new, which needs a compile", definition->name);
            continue;
        }
        found[position] = true;
        if (schema->fingerprints[position].digest != definition->digest && !explain(comparison, definition))
            hasa_error(diagnostics, definition->at, "'%s' has changed in more than its values, which needs a compile",
                       definition->name);
    }
    for (size_t i = 1; i < schema->fingerprint_count; i++)
        if (!found[i])
            hasa_error(diagnostics, written.items[0].at, "'%s' is gone, which needs a compile",
                       schema->fingerprints[i].name);
}

void hasa_check_tunable(Diagnostics *diagnostics, const HasaSchema *schema, const Model *model)
{
    Fingerprints written = hasa_fingerprints(diagnostics->arena, model);
    const Fingerprint *whole = &written.items[0];
    const HasaFingerprint *compiled = schema->fingerprints;
    /* A prefix that comes from the file's name has no width; a copy under another name is the same schema. */
    if (whole->at.width && strcmp(whole->name, compiled[0].name) != 0) {
        hasa_error(diagnostics, whole->at, "the prefix is '%s', but this world's schema has '%s'", whole->name,
                   compiled[0].name);
        return;
    }
    compare_definitions(&(Comparison){diagnostics, schema, model}, written);
    for (size_t i = 1; i < written.count && diagnostics->error_count == 0; i++)
        if (strcmp(written.items[i].name, compiled[i].name) != 0)
            hasa_error(diagnostics, written.items[i].at, "'%s' has moved, which changes numbers and needs a compile",
                       written.items[i].name);
    if (diagnostics->error_count == 0 && whole->digest != compiled[0].digest)
        hasa_error(diagnostics, whole->at,
                   "'retired' has changed, or the order in which the schema first names its states, parts, conditions "
                   "or children; that needs a compile");
}
