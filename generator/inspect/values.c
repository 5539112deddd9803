#include "inspect/values.h"

#include "base/digits.h"
#include "base/unicode.h"
#include "schema/lookup.h"
#include "schema/value.h"
#include "yaml/scalar.h"

#include <math.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

enum { LAST_SHORT_CODE = 0xFFFF };

static void add_visibly(Text *out, const char *bytes, Character character)
{
    if (character.stray)
        hasa_text_add(out, REPLACEMENT_CHARACTER);
    else if (character.code == '\n' || character.code == '\t')
        hasa_text_add(out, character.code == '\n' ? "\\n" : "\\t");
    else if (character.code <= LAST_SHORT_CODE && (character.code < ' ' || hasa_character_is_hidden(character)))
        hasa_text_add(out, hasa_arena_format(out->arena, "\\u%04x", (unsigned)character.code));
    else
        hasa_text_append(out, bytes, character.size);
}

static void add_quoted(Text *out, const char *text)
{
    hasa_text_add_char(out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        Character character = hasa_utf8_decode(text, (size_t)(end - text));
        if (*text == '"' || *text == '\\')
            hasa_text_add_char(out, '\\');
        add_visibly(out, text, character);
        text += character.size;
    }
    hasa_text_add_char(out, '"');
}

const char *hasa_quoted(Arena *arena, const char *text)
{
    Text out = {.arena = arena};
    add_quoted(&out, text);
    return hasa_text_string(&out);
}

const char *hasa_printable(Arena *arena, const char *text)
{
    if (!text)
        return NULL;
    Text out = {.arena = arena};
    for (const char *end = text + strlen(text); text < end;) {
        Character character = hasa_utf8_decode(text, (size_t)(end - text));
        if (*text != '\n')
            add_visibly(&out, text, character);
        else if (text[1] && text[1] != '\n')
            hasa_text_add_char(&out, ' ');
        text += character.size;
    }
    return hasa_text_string(&out);
}

const char *hasa_valid_utf8(Arena *arena, const char *text)
{
    Text out = {.arena = arena};
    for (const char *end = text + strlen(text); text < end;) {
        Character character = hasa_utf8_decode(text, (size_t)(end - text));
        if (character.stray)
            hasa_text_add(&out, REPLACEMENT_CHARACTER);
        else
            hasa_text_append(&out, text, character.size);
        text += character.size;
    }
    return hasa_text_string(&out);
}

const char *hasa_name_of_value(const Type *type, const Value *value)
{
    if (type->kind == HASA_KIND_STATE || type->kind == HASA_KIND_CONDITION || type->kind == HASA_KIND_PART)
        return value->symbol ? value->symbol->name : NULL;
    if (type->kind == HASA_KIND_ENTITY_TYPE)
        return value->entity_type ? value->entity_type->header.name : NULL;
    if (type->kind == HASA_KIND_ENTRY)
        return value->entry ? value->entry->header.name : NULL;
    for (size_t i = 0; i < type->constant_count; i++)
        if (type->constants[i].number == value->integer)
            return type->constants[i].header.name;
    return NULL;
}

const Data *hasa_symbol_names(Arena *arena, const Symbols *symbols)
{
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < symbols->count; i++)
        hasa_data_push_string(list, symbols->items[i]->name);
    return list;
}

const Data *hasa_term_names(Arena *arena, const Term *terms, size_t count)
{
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < count; i++)
        hasa_data_push_string(list, hasa_term_name(terms[i]));
    return list;
}

const Data *hasa_hook_names(Arena *arena, const Component *component)
{
    Data *list = hasa_data_list(arena);
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (component->hooks[hook])
            hasa_data_push_string(list, hasa_hook_word(hook));
    return list;
}

const Data *hasa_interface_names(Arena *arena, const Component *component)
{
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < component->implementation_count; i++)
        hasa_data_push_string(list, component->implementations[i].interface->header.name);
    return list;
}

bool hasa_is_infinite(const Type *type, const Value *value)
{
    return hasa_number_form(type->kind) == HASA_REAL && isinf(value->real);
}

const char *hasa_field_of(const Field *field)
{
    return field->of_any ? "any" : hasa_term_name(field->of);
}

const char *hasa_field_shape(Arena *arena, const Field *field)
{
    const char *name = field->type->header.name;
    if (hasa_field_of(field))
        name = hasa_arena_format(arena, "%s of %s", name, hasa_field_of(field));
    if (field->array)
        return hasa_arena_format(arena, "%s[%lu]", name, (unsigned long)field->array);
    if (field->key)
        return hasa_arena_format(arena, "map from %s to %s", field->key->header.name, name);
    return hasa_has_items(field) ? hasa_arena_format(arena, "%s of %s", field->list ? "list" : "buffer", name) : name;
}

const char *hasa_kind_name(const Type *type)
{
    static const char *const declared[] = {
        [HASA_KIND_BOOL] = "bool",     [HASA_KIND_ENUM] = "enum",   [HASA_KIND_FLAGS] = "flags",
        [HASA_KIND_STRUCT] = "struct", [HASA_KIND_ENTRY] = "entry", [HASA_KIND_OPAQUE] = "opaque",
        [HASA_KIND_ONE_OF] = "one_of"};
    if (hasa_is_number(type))
        return hasa_number_form(type->kind) == HASA_REAL ? "real" : "integer";
    if (type->array)
        return "array";
    return hasa_is_builtin(type) ? type->header.name : declared[type->kind];
}

static void add_field(Text *out, const Field *field, const Value *value, NumberStyle style);

static void add_number(Text *out, const Type *type, const Value *value)
{
    char number[NUMBER_TEXT_SIZE];
    if (type->kind == HASA_KIND_FLOAT)
        hasa_text_append(out, number, hasa_print_float(number, (float)value->real));
    else if (type->kind == HASA_KIND_DOUBLE)
        hasa_text_append(out, number, hasa_print_double(number, value->real));
    else if (hasa_number_form(type->kind) == HASA_UNSIGNED)
        hasa_text_add_unsigned(out, value->natural);
    else
        hasa_text_add_signed(out, value->integer);
}

static void add_flags(Text *out, const Type *type, const Value *value)
{
    const char *separator = "";
    hasa_text_add_char(out, '[');
    for (size_t i = 0; i < type->constant_count; i++) {
        if (value->natural & (uint64_t)type->constants[i].number) {
            hasa_text_add(out, separator);
            hasa_text_add(out, type->constants[i].header.name);
            separator = ", ";
        }
    }
    hasa_text_add_char(out, ']');
}

static void add_member(Text *out, const Field *field, const Value *value, NumberStyle style)
{
    hasa_text_add(out, field->header.name);
    hasa_text_add(out, ": ");
    add_field(out, field, value, style);
}

static void add_record(Text *out, const Fields *fields, const Value *record, NumberStyle style)
{
    const char *separator = "";
    hasa_text_add_char(out, '{');
    for (size_t i = 0; i < record->count; i++) {
        const Field *field = hasa_field_at(fields, i);
        if (field->type->kind == HASA_KIND_OPAQUE)
            continue;
        hasa_text_add(out, separator);
        add_member(out, field, record->items[i], style);
        separator = ", ";
    }
    hasa_text_add_char(out, '}');
}

static void add_item(Text *out, const Type *type, const Value *value, NumberStyle style)
{
    if (hasa_is_number(type) && style == NUMBERS_AS_WRITTEN && value->written) {
        hasa_text_add(out, hasa_printable(out->arena, value->written));
    } else if (hasa_is_number(type)) {
        add_number(out, type, value);
    } else if (type->kind == HASA_KIND_BOOL) {
        hasa_text_add(out, value->boolean ? "true" : "false");
    } else if (type->kind == HASA_KIND_STRING || type->kind == HASA_KIND_TEXT) {
        add_quoted(out, value->string);
    } else if (type->kind == HASA_KIND_FLAGS) {
        add_flags(out, type, value);
    } else if (type->array) {
        add_field(out, &type->fields.items[0], value->items[0], style);
    } else if (type->kind == HASA_KIND_STRUCT) {
        add_record(out, &type->fields, value, style);
    } else if (type->kind == HASA_KIND_ONE_OF) {
        hasa_text_add_char(out, '{');
        add_member(out, &type->fields.items[value->choice], value->chosen, style);
        hasa_text_add_char(out, '}');
    } else {
        const char *name = hasa_name_of_value(type, value);
        hasa_text_add(out, name ? name : "none");
    }
}

static void add_field(Text *out, const Field *field, const Value *value, NumberStyle style)
{
    if (!hasa_has_items(field)) {
        add_item(out, field->type, value, style);
        return;
    }
    hasa_text_add_char(out, field->key ? '{' : '[');
    for (size_t i = 0; i < value->count; i++) {
        const Value *item = value->items[i];
        hasa_text_add(out, i ? ", " : "");
        if (field->key) {
            add_item(out, field->key, item->items[MAP_KEY], style);
            hasa_text_add(out, ": ");
        }
        add_item(out, field->type, field->key ? item->items[MAP_VALUE] : item, style);
    }
    hasa_text_add_char(out, field->key ? '}' : ']');
}

const char *hasa_item_text(Arena *arena, const Type *type, const Value *value, NumberStyle style)
{
    return hasa_field_text(arena, &(Field){.type = type}, value, style);
}

const char *hasa_field_text(Arena *arena, const Field *field, const Value *value, NumberStyle style)
{
    Text out = {.arena = arena};
    add_field(&out, field, value, style);
    return hasa_text_string(&out);
}

static void add_settings(Arena *arena, Settings *settings, const char *owner, const Fields *fields, const Value *record)
{
    for (size_t i = 0; i < hasa_field_count(fields); i++) {
        const Field *field = hasa_field_at(fields, i);
        const Value *value = record->items[i];
        const char *path = owner ? hasa_arena_format(arena, "%s.%s", owner, field->header.name) : field->header.name;
        if (hasa_is_record(field) && !field->type->array)
            add_settings(arena, settings, path, &field->type->fields, value);
        else if (field->type->kind != HASA_KIND_OPAQUE && !value->dispute)
            *ARENA_PUSH(arena, Setting, settings->items, settings->count) = (Setting){path, field, value};
    }
}

Settings hasa_settings(Arena *arena, const Fields *fields, const Value *record)
{
    Settings settings = {0};
    if (record)
        add_settings(arena, &settings, NULL, fields, record);
    return settings;
}

Connections hasa_connections(Arena *arena, const EntityType *type, const Part *part)
{
    Connections connections = {0};
    const Component *component = part->component;
    for (size_t i = 0; component && part->targets && i < component->link_count; i++)
        *ARENA_PUSH(arena, Connection, connections.items, connections.count) = (Connection){
            component->links[i]->header.name, part->targets[i] < 0 ? NULL : type->parts[part->targets[i]].header.name};
    for (size_t i = 0; i < part->wire_count; i++) {
        const Wire *wire = &part->wires[i];
        if (!component || !hasa_find_link(component, wire->link.text))
            *ARENA_PUSH(arena, Connection, connections.items, connections.count) =
                (Connection){wire->link.text, wire->part < 0 ? NULL : type->parts[wire->part].header.name};
    }
    return connections;
}

const char *hasa_slot_name(const Part *part)
{
    if (part->slot_interface)
        return part->slot_interface->header.name;
    return part->slot_component ? part->slot_component->header.name : NULL;
}

bool hasa_part_differs(const Part *declared, const Part *usual)
{
    return declared->component != usual->component || declared->enabled != usual->enabled ||
           declared->values != usual->values;
}

bool hasa_child_differs(const Child *declared, const Child *usual)
{
    return declared->type != usual->type || declared->common != usual->common || declared->state != usual->state ||
           declared->parts != usual->parts || declared->children != usual->children;
}
