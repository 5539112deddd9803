/* Writes a schema as Tiled's custom types: a class per entity type, with a member per value that a scene can give it.
 */
#include "inspect/values.h"
#include "schema/lookup.h"
#include "schema/value.h"
#include "tiled/paths.h"
#include "tiled/tiled.h"

#include <string.h>

/* Tiled keeps flags in a signed integer. */
enum { MOST_FLAGS = 31 };

typedef struct Writer {
    const Model *model;
    Arena *arena;
    const char *position;
    Text enums, classes; /* a line for each type, without its opening */
    size_t type_count;
    NameMap written_enums;
    Text members; /* of the class at hand */
} Writer;

/* The names that one of Tiled's enums offers. */
typedef struct Choice {
    const char *name;
    Text values;
    size_t count;
    bool are_flags;
} Choice;

static void offer(Choice *choice, const char *value)
{
    hasa_text_add(&choice->values,
                  hasa_arena_format(choice->values.arena, "%s\"%s\"", choice->count++ ? ", " : "", value));
}

static Choice start_choice(const Writer *writer, const char *name, bool has_none)
{
    Choice choice = {.name = name, .values.arena = writer->arena};
    if (has_none)
        offer(&choice, "none");
    return choice;
}

/* `value` is JSON. Tiled spells the key for an enum in one way in classes, and in another in 1.8's object types. */
static void add_member(Writer *writer, const char *name, const char *type, const char *enumeration, const char *value)
{
    const char *link = enumeration
                           ? hasa_arena_format(writer->arena, ", \"propertyType\": \"%s\", \"propertytype\": \"%s\"",
                                               enumeration, enumeration)
                           : "";
    hasa_text_add(&writer->members,
                  hasa_arena_format(writer->arena, "%s\n    {\"name\": \"%s\", \"type\": \"%s\"%s, \"value\": %s}",
                                    writer->members.length ? "," : "", name, type, link, value));
}

static void add_string(Writer *writer, const char *name, const char *value)
{
    add_member(writer, name, "string", NULL, hasa_quoted(writer->arena, value));
}

static bool is_written(const Writer *writer, const char *enumeration)
{
    return hasa_name_map_find(&writer->written_enums, enumeration) != NAME_NOT_FOUND;
}

static void add_choice(Writer *writer, const char *name, const Choice *choice, const char *value)
{
    if (choice->are_flags && choice->count > MOST_FLAGS) {
        add_string(writer, name, value);
        return;
    }
    if (!is_written(writer, choice->name)) {
        hasa_name_map_add(writer->arena, &writer->written_enums, choice->name, 0);
        hasa_text_add(
            &writer->enums,
            hasa_arena_format(writer->arena,
                              ",\n {\"id\": %zu, \"name\": \"%s\", \"type\": \"enum\", \"storageType\": \"string\", "
                              "\"valuesAsFlags\": %s,\n  \"values\": [%s]}",
                              ++writer->type_count, choice->name, choice->are_flags ? "true" : "false",
                              hasa_text_string(&choice->values)));
    }
    add_member(writer, name, "string", choice->name, hasa_quoted(writer->arena, value));
}

/* Of an enum, flags, an entry or an entity type. */
static Choice choice_for(const Writer *writer, const Field *field)
{
    const Model *model = writer->model;
    const Type *type = field->type;
    const char *of = hasa_term_name(field->of);
    const char *name = of ? hasa_arena_format(writer->arena, "entity_type of %s", of) : type->header.name;
    Choice choice = start_choice(writer, name, type->kind == HASA_KIND_ENTRY || type->kind == HASA_KIND_ENTITY_TYPE);
    choice.are_flags = type->kind == HASA_KIND_FLAGS;
    if (is_written(writer, name))
        return choice;
    for (size_t i = 0; i < type->constant_count; i++)
        offer(&choice, type->constants[i].header.name);
    for (size_t i = 0; type->table && i < type->table->entry_count; i++)
        offer(&choice, type->table->entries[i]->header.name);
    for (size_t i = 0; type->kind == HASA_KIND_ENTITY_TYPE && i < model->entity_type_count; i++)
        if (!model->entity_types[i]->abstract && hasa_has_fitting_part(model->entity_types[i], field->of))
            offer(&choice, model->entity_types[i]->header.name);
    return choice;
}

static const char *name_or_flags(Arena *arena, const Type *type, const Value *value)
{
    if (type->kind != HASA_KIND_FLAGS)
        return hasa_item_text(arena, type, value, NUMBERS_IN_DECIMAL);
    Text names = {.arena = arena};
    for (size_t i = 0; i < type->constant_count; i++)
        if (value->natural & (uint64_t)type->constants[i].number)
            hasa_text_add(&names,
                          hasa_arena_format(arena, "%s%s", names.length ? "," : "", type->constants[i].header.name));
    return hasa_text_string(&names);
}

/* Tiled's own type for a leaf, or NULL if only a string can hold all of its values. */
static const char *plain_type(const Type *type, const Value *value)
{
    HasaNumberForm form = hasa_number_form(type->kind);
    if (form == HASA_REAL)
        return hasa_is_infinite(type, value) ? NULL : "float";
    if (form != HASA_NOT_A_NUMBER)
        return type->size < sizeof(int32_t) || (type->size == sizeof(int32_t) && form == HASA_SIGNED) ? "int" : NULL;
    return type->kind == HASA_KIND_BOOL ? "bool" : NULL;
}

static void add_field(Writer *writer, const char *name, const Field *field, const Value *value)
{
    Arena *arena = writer->arena;
    const Type *type = field->type;
    HasaKind kind = hasa_has_items(field) ? HASA_KIND_STRUCT : type->kind;
    if (kind == HASA_KIND_ENUM || kind == HASA_KIND_FLAGS || kind == HASA_KIND_ENTRY || kind == HASA_KIND_ENTITY_TYPE) {
        Choice choice = choice_for(writer, field);
        add_choice(writer, name, &choice, name_or_flags(arena, type, value));
    } else if (kind == HASA_KIND_ENTITY) {
        add_member(writer, name, "object", NULL, "0");
    } else if (kind == HASA_KIND_STRING || kind == HASA_KIND_TEXT) {
        add_string(writer, name, value->string);
    } else if (kind != HASA_KIND_STRUCT && plain_type(type, value)) {
        add_member(writer, name, plain_type(type, value), NULL, hasa_item_text(arena, type, value, NUMBERS_IN_DECIMAL));
    } else {
        add_string(writer, name, hasa_field_text(arena, field, value, NUMBERS_AS_WRITTEN));
    }
}

static bool is_position(const Writer *writer, const EntityType *type, const char *name)
{
    const PathRoot root = {.arena = writer->arena, .model = writer->model, .type = type};
    Target own, position;
    if (!writer->position || hasa_resolve_path(&root, name, &own))
        return false;
    for (const char *next = writer->position; *next; next += strspn(next, ",")) {
        const char *path = hasa_arena_copy(writer->arena, next, strcspn(next, ","));
        next += strlen(path);
        bool is_within = !hasa_resolve_path(&root, path, &position) && position.key_count <= own.key_count;
        for (size_t i = 0; is_within && i < position.key_count; i++)
            is_within = strcmp(position.keys[i], own.keys[i]) == 0;
        /* The map gives no third number. */
        if (is_within && strcmp(own.keys[own.key_count - 1], "z") != 0)
            return true;
    }
    return false;
}

/* Tiled shows a class's members with that class's defaults, so a struct is spread out to show this type's. */
static void add_record(Writer *writer, const EntityType *type, const Part *part, const char *prefix,
                       const Fields *fields, const Value *record)
{
    for (size_t i = 0; i < record->count; i++) {
        const Field *field = hasa_field_at(fields, i);
        const char *path = hasa_arena_format(writer->arena, "%s%s", prefix, field->header.name);
        const char *name = hasa_short_path(writer->arena, writer->model, part, path);
        if (hasa_is_local(field))
            continue;
        if (hasa_is_record(field) && !field->type->array)
            add_record(writer, type, part, hasa_arena_format(writer->arena, "%s.", path), &field->type->fields,
                       record->items[i]);
        else if (!is_position(writer, type, name))
            add_field(writer, name, field, record->items[i]);
    }
}

static void add_slot(Writer *writer, const Part *slot)
{
    const Model *model = writer->model;
    Choice choice = start_choice(writer, hasa_arena_format(writer->arena, "slot for %s", hasa_slot_name(slot)), true);
    for (size_t i = 0; i < model->component_count && !is_written(writer, choice.name); i++)
        if (hasa_slot_accepts(slot, model->components[i]))
            offer(&choice, model->components[i]->header.name);
    add_choice(writer, hasa_arena_format(writer->arena, "parts.%s.type", slot->header.name), &choice,
               slot->component ? slot->component->header.name : "none");
}

static void add_switches(Writer *writer, const EntityType *type)
{
    Choice states = start_choice(writer, hasa_arena_format(writer->arena, "state of %s", type->header.name), false);
    for (size_t i = 0; i < type->state_count; i++)
        offer(&states, type->states[i].symbol->name);
    if (states.count > 1)
        add_choice(writer, "state", &states, type->states[type->initial_state].symbol->name);
    Choice conditions =
        start_choice(writer, hasa_arena_format(writer->arena, "conditions of %s", type->header.name), false);
    conditions.are_flags = true;
    for (size_t i = 0; i < type->conditions.count; i++)
        offer(&conditions, type->conditions.items[i]->name);
    if (conditions.count > 0)
        add_choice(writer, "conditions", &conditions, "");
}

static void add_class(Writer *writer, const EntityType *type)
{
    const Model *model = writer->model;
    writer->members = (Text){.arena = writer->arena};
    add_switches(writer, type);
    add_record(writer, type, NULL, "", &model->common.fields, type->common);
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        if (hasa_part_is_slot(part))
            add_slot(writer, part);
        if (!part->enabled)
            add_member(writer, hasa_arena_format(writer->arena, "parts.%s.enabled", part->header.name), "bool", NULL,
                       "false");
        if (part->component)
            add_record(writer, type, part, "", &part->component->fields, part->values);
    }
    for (size_t i = 0; i < model->relation_count; i++)
        if (hasa_has_fixed_part(type, model->relations[i].from))
            add_member(writer, hasa_arena_format(writer->arena, "relations.%s", model->relations[i].header.name),
                       "object", NULL, "0");
    add_member(writer, "parent", "object", NULL, "0");

    /* Tiled 1.8 has classes, but takes an object's properties from "properties" in a file of object types. */
    const char *members = hasa_text_string(&writer->members);
    unsigned colour = (hasa_hash_name(type->header.name) & 0xBFBFBFU) + 0x404040U;
    hasa_text_add(
        &writer->classes,
        hasa_arena_format(writer->arena,
                          ",\n {\"id\": %zu, \"name\": \"%s\", \"type\": \"class\", \"useAs\": [\"object\", \"tile\"], "
                          "\"color\": \"#ff%06x\", \"drawFill\": true,\n  \"members\": [%s],\n  \"properties\": [%s]}",
                          ++writer->type_count, type->header.name, colour, members, members));
}

void hasa_write_tiled_types(const Model *model, const char *position, Text *out)
{
    Writer writer = {model, out->arena, position, .enums.arena = out->arena, .classes.arena = out->arena};
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (!model->entity_types[i]->abstract)
            add_class(&writer, model->entity_types[i]);
    hasa_text_add(&writer.enums, hasa_text_string(&writer.classes));
    /* The file is a bare list, so hasa's mark goes into its first type. */
    hasa_text_add(out, "[{" TILED_TYPES_MARK ",\n  ");
    hasa_text_add(out, hasa_text_string(&writer.enums) + strlen(",\n {"));
    hasa_text_add(out, "\n]\n");
}
