/* Reads the values that have no fields: numbers, text and names. */
#include "schema/lookup.h"
#include "schema/value.h"
#include "yaml/number.h"
#include "yaml/scalar.h"

#include <limits.h>
#include <string.h>

static bool read_real(Diagnostics *diagnostics, const Node *node, const char *what, const Type *type, Value *value)
{
    if (type->size == sizeof(double))
        return hasa_scalar_double(diagnostics, node, what, &value->real);
    float single = 0;
    bool read = hasa_scalar_float(diagnostics, node, what, &single);
    value->real = hasa_widen_float(single);
    return read;
}

static bool read_scalar(Diagnostics *diagnostics, const Node *node, const char *what, const Type *type, Value *value)
{
    HasaNumberForm form = hasa_number_form(type->kind);
    if (form == HASA_NOT_A_NUMBER)
        return type->kind == HASA_KIND_BOOL ? hasa_scalar_bool(diagnostics, node, what, &value->boolean)
                                            : hasa_scalar_string(diagnostics, node, what, &value->string);
    value->written = node->kind == NODE_SCALAR ? node->text : NULL;
    if (form == HASA_REAL)
        return read_real(diagnostics, node, what, type, value);
    uint64_t all_bits = UINT64_MAX >> (sizeof(uint64_t) - type->size) * CHAR_BIT;
    int64_t largest = (int64_t)(all_bits >> 1);
    if (form == HASA_UNSIGNED)
        return hasa_scalar_unsigned(diagnostics, node, what, all_bits, &value->natural);
    return hasa_scalar_signed(diagnostics, node, what, -largest - 1, largest, &value->integer);
}

static const Constant *read_constant(Reader *reader, const Node *node, const Type *type, const Place *place)
{
    const char *name = hasa_read_name(reader, node, place);
    const Constant *constant = name ? hasa_find_constant(type, name) : NULL;
    if (constant || !name || type->fields.incomplete)
        return constant;
    Choices choices = {.suggestion.typed = name};
    for (size_t i = 0; i < type->constant_count && hasa_wants_hints(reader); i++)
        hasa_offer(&choices, type->constants[i].header.name);
    hasa_fault(reader, node->at, place, "is '%s', which %s does not have%s", name, type->header.name,
               hasa_did_you_mean(reader->arena, &choices.suggestion));
    hasa_note_choices(reader, type->header.at, type->header.name, "name", &choices);
    return NULL;
}

static bool read_enum(Reader *reader, const Node *node, const Type *type, const Place *place, Value *value)
{
    const Constant *constant = read_constant(reader, node, type, place);
    value->integer = constant ? constant->number : 0;
    return constant != NULL;
}

static bool read_flags(Reader *reader, const Node *node, const Type *type, const Place *place, Value *value)
{
    if (hasa_is_word(node, "none") && !hasa_find_constant(type, "none"))
        return true;
    Items items = node->kind == NODE_LIST ? (Items){node->items, node->count} : (Items){&node, 1};
    bool known = true;
    for (size_t i = 0; i < items.count; i++) {
        const Constant *constant = read_constant(reader, items.items[i], type, place);
        known &= constant != NULL;
        value->natural |= constant ? (uint64_t)constant->number : 0;
    }
    return known;
}

static bool read_symbol(ValueReader *values, const Node *node, const Type *type, const Place *place, Value *value)
{
    Reader *reader = values->reader;
    const Symbols *symbols = hasa_symbols_of_kind(values->model, type->kind);
    const char *name = hasa_read_name(reader, node, place);
    value->symbol = name ? hasa_find_symbol(symbols, name) : NULL;
    value->has_switches = type->kind != HASA_KIND_PART;
    if (value->symbol || !name || values->model->incomplete)
        return value->symbol != NULL;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < symbols->count && hasa_wants_hints(reader); i++)
        hasa_suggest(&suggestion, symbols->items[i]->name);
    hasa_fault(reader, node->at, place, "is '%s', but no entity type has such a %s%s", name, type->header.name,
               hasa_did_you_mean(reader->arena, &suggestion));
    return false;
}

static bool read_entity_type(ValueReader *values, const Node *node, const Place *place, Value *value)
{
    Reader *reader = values->reader;
    const Model *model = values->model;
    const char *name = hasa_read_name(reader, node, place);
    const EntityType *type = name ? hasa_find_entity_type(model, name) : NULL;
    if (type && type->abstract) {
        hasa_fault(reader, node->at, place, "is '%s', which is abstract and so has no entities", name);
        hasa_note(reader->diagnostics, type->header.at, "%s is defined here", name);
    } else if (name && !type && !model->incomplete) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < model->entity_type_count && hasa_wants_hints(reader); i++)
            if (!model->entity_types[i]->abstract)
                hasa_suggest(&suggestion, model->entity_types[i]->header.name);
        hasa_fault(reader, node->at, place, "is '%s', which is no entity type%s", name,
                   hasa_did_you_mean(reader->arena, &suggestion));
    }
    value->entity_type = type;
    return type && !type->abstract;
}

static bool read_entry(ValueReader *values, const Node *node, const Type *type, const Place *place, Value *value)
{
    Reader *reader = values->reader;
    const DataTable *table = hasa_current_table(values->model, type);
    const char *name = hasa_read_name(reader, node, place);
    const DataEntry *entry = name ? hasa_find_entry(table, name) : NULL;
    if (entry && entry->abstract) {
        hasa_fault(reader, node->at, place, "is '%s', which is abstract and so can only be extended", name);
        hasa_note(reader->diagnostics, entry->header.at, "%s is defined here", name);
    } else if (name && !entry && !values->model->incomplete && !type->fields.incomplete) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < table->entry_count && hasa_wants_hints(reader); i++)
            hasa_suggest(&suggestion, table->entries[i]->header.name);
        hasa_fault(reader, node->at, place, "is '%s', which is no entry of %s%s", name, type->header.name,
                   hasa_did_you_mean(reader->arena, &suggestion));
    }
    value->entry = entry;
    return entry && !entry->abstract;
}

static bool read_entity(ValueReader *values, const Node *node, const Place *place, Value *value)
{
    if (values->read_entity)
        return values->read_entity(values, node, place, value);
    hasa_wrong_shape(values->reader, node, place, "none, as no entity exists before the game runs");
    return false;
}

static bool read_any(ValueReader *values, const Node *node, const Type *type, const Place *place, Value *value)
{
    Reader *reader = values->reader;
    switch (type->kind) {
    case HASA_KIND_ENUM:
        return read_enum(reader, node, type, place, value);
    case HASA_KIND_FLAGS:
        return read_flags(reader, node, type, place, value);
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        return hasa_is_word(node, "none") || read_symbol(values, node, type, place, value);
    case HASA_KIND_ENTITY_TYPE:
        return hasa_is_word(node, "none") || read_entity_type(values, node, place, value);
    case HASA_KIND_ENTRY:
        return hasa_is_word(node, "none") || read_entry(values, node, type, place, value);
    case HASA_KIND_ENTITY:
        return hasa_is_word(node, "none") || read_entity(values, node, place, value);
    case HASA_KIND_STRUCT:
    case HASA_KIND_ONE_OF:
    case HASA_KIND_OPAQUE:
        if (!type->fields.incomplete)
            hasa_fault(reader, node->at, place, "takes no value: its type '%s' is opaque, and starts zeroed",
                       type->header.name);
        return false;
    default:
        /* The first try throws its errors away, so that only a failure pays for describing its place. */
        return read_scalar(&(Diagnostics){.arena = reader->arena}, node, "", type, value) ||
               read_scalar(reader->diagnostics, node, hasa_describe(reader->arena, place), type, value);
    }
}

const Value *hasa_read_leaf(ValueReader *values, const Node *node, const Type *type, const Place *place)
{
    Value *value = ARENA_NEW(values->reader->arena, Value);
    if (!read_any(values, node, type, place, value))
        return NULL;
    value->at = node->at;
    value->setter = values->setter;
    value->is_zero = value->natural == 0; /* the value was zeroed, and this covers each kind's bytes */
    return value;
}
