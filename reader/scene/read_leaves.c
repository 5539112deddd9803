/* Numbers, strings and names. A name may be an old one. A save holds all that C code can put in a field, and that is
 * read without loss or not at all. */
#include "scene/reading.h"

#include "base/unicode.h"
#include "yaml/number.h"

#include <inttypes.h>
#include <string.h>

static Value *new_value(Reading *reading, const Node *node)
{
    Value *value = ARENA_NEW(reading->reader.arena, Value);
    value->at = node->at;
    value->setter = reading->values.setter;
    return value;
}

/* A scalar in the place of another. */
static Node respelt(const Node *node, const char *text)
{
    return (Node){.at = node->at, .kind = NODE_SCALAR, .count = (uint32_t)strlen(text), .text = text};
}

/* Saved numbers */

/* nan(0x7fc00000) has a float's bits, and sixteen digits a double's. Either is given as a double's. */
static bool parse_nan(const Node *node, uint64_t *bits)
{
    static const char start[] = "nan(0x";
    size_t digits = node->count - sizeof start;
    if (node->text[0] != 'n' || strncmp(node->text, start, sizeof start - 1) != 0 ||
        node->text[node->count - 1] != ')' || (digits != 8 && digits != 16))
        return false;
    *bits = 0;
    for (size_t i = 0; i < digits; i++) {
        uint32_t digit = hex_digit_value(node->text[sizeof start - 1 + i]);
        if (digit > 15)
            return false;
        *bits = *bits << 4 | digit;
    }
    if (digits == 8)
        *bits = hasa_is_float_nan_bits((uint32_t)*bits) ? hasa_widen_nan((uint32_t)*bits) : 0;
    return hasa_is_nan_bits(*bits);
}

/* Whether the text is a 64-bit integer that `real` only comes near. */
static bool rounds_an_integer(const Node *node, double real)
{
    double size = real < 0 ? -real : real;
    Integer integer;
    if (size < 0x1p53 || strpbrk(node->text, ".eE") || hasa_parse_integer(node->text, &integer) != NUMBER_OK)
        return false;
    return size >= 0x1p64 || (uint64_t)size != integer.magnitude;
}

static bool is_a_float(const Value *value)
{
    Value again = {.real = hasa_widen_float(hasa_narrow_float(value->real))};
    if (hasa_is_nan_bits(value->natural))
        again.natural = hasa_widen_nan(hasa_narrow_nan(value->natural));
    return again.natural == value->natural;
}

/* With an f the text stands for the nearest float, and without one for the nearest double. */
static bool parse_real(const Node *node, double *real)
{
    float single = 0;
    if (node->text[node->count - 1] != 'f' || strchr(node->text, 'x') ||
        hasa_parse_float(node->text, &single) != NUMBER_OK)
        return hasa_parse_double(node->text, real) == NUMBER_OK;
    *real = hasa_widen_float(single);
    return true;
}

static const Value *refuse_inexact(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    hasa_fault(&reading->reader, node->at, place, "is %s, which the type %s cannot hold exactly%s", node->text,
               type->header.name,
               type->kind == HASA_KIND_FLOAT ? "; in a save, the nearest float is written with an f after it" : "");
    return NULL;
}

static const Value *read_real(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    Value *value = new_value(reading, node);
    bool is_nan = parse_nan(node, &value->natural);
    if (!is_nan && !parse_real(node, &value->real))
        return hasa_read_leaf(&reading->values, node, type, place);
    bool exact = (is_nan || node->text[node->count - 1] == 'f' || !rounds_an_integer(node, value->real)) &&
                 (type->kind != HASA_KIND_FLOAT || is_a_float(value));
    return exact ? value : refuse_inexact(reading, node, type, place);
}

/* A float, or a large double, is saved with only enough digits to tell it from its neighbours. */
static const Value *read_whole(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    double real = 0;
    if (!strpbrk(node->text, "ef") || strchr(node->text, 'x') || !parse_real(node, &real))
        return hasa_read_leaf(&reading->values, node, type, place);
    double size = real < 0 ? -real : real;
    if (size < 1 || size >= 0x1p64 || (double)(uint64_t)size != size)
        return strspn(node->text, "-0.f") == node->count ? new_value(reading, node)
                                                         : refuse_inexact(reading, node, type, place);
    Node whole =
        respelt(node, hasa_arena_format(reading->reader.arena, "%s%" PRIu64, real < 0 ? "-" : "", (uint64_t)size));
    return hasa_read_leaf(&reading->values, &whole, type, place);
}

/* Strings */

/* {bytes: "ff00"} is a string that is not UTF-8. */
static const Value *read_bytes(Reading *reading, const Node *node, const Place *place)
{
    const Node *hex = node->count == 1 ? hasa_node_find(node, "bytes") : NULL;
    bool valid = hex && hex->kind == NODE_SCALAR && hex->count % 2 == 0;
    char *bytes = ARENA_ARRAY(reading->reader.arena, char, valid ? hex->count / 2 + 1 : 1);
    for (size_t i = 0; valid && i < hex->count / 2; i++) {
        uint32_t high = hex_digit_value(hex->text[2 * i]), low = hex_digit_value(hex->text[2 * i + 1]);
        valid = high < 16 && low < 16 && high + low > 0;
        bytes[i] = (char)(high << 4 | low);
    }
    if (!valid) {
        hasa_wrong_shape(&reading->reader, node, place, "text, or {bytes: ...} with two hexadecimal digits for each");
        return NULL;
    }
    Value *value = new_value(reading, node);
    value->string = bytes;
    return value;
}

/* What a name has become. Each of these gives NULL for one that the schema lacks, and then may set *retired. */

static const char *constant_now(const Type *type, const char *name, bool *retired)
{
    if (hasa_find_constant(type, name))
        return name;
    for (size_t i = 0; i < type->constant_count; i++)
        if (hasa_lists_name(type->constants[i].header.was, name))
            return type->constants[i].header.name;
    *retired = hasa_lists_name(type->header.retired, name);
    return NULL;
}

static void list_old_entries(Arena *arena, const DataTable *table, NameMap *old_names)
{
    for (size_t i = 0; i < table->entry_count; i++)
        for (size_t n = 0; n < table->entries[i]->header.was.count; n++)
            hasa_name_map_add(arena, old_names, table->entries[i]->header.was.items[n].text, i);
}

static const char *entry_now(Reading *reading, const DataTable *table, const char *name, bool *retired)
{
    const DataEntry *entry = hasa_find_entry(table, name);
    if (entry && !entry->abstract)
        return name;
    if (!reading->old_entries) {
        reading->old_entries = ARENA_ARRAY(reading->arena, NameMap, reading->model->table_count);
        for (size_t i = 0; i < reading->model->table_count; i++)
            list_old_entries(reading->arena, reading->model->tables[i], &reading->old_entries[i]);
    }
    size_t position = hasa_name_map_find(&reading->old_entries[table->id - 1], name);
    if (position != NAME_NOT_FOUND)
        return table->entries[position]->header.name;
    *retired = hasa_lists_name(table->record.header.retired, name);
    return NULL;
}

/* The entity's own type says what a name has become. A save quotes a name that this type did not have. */
static const char *symbol_now(Reading *reading, const Node *node, const Type *type, bool *retired)
{
    const Model *model = reading->model;
    MemberKind kind = hasa_member_kind(type);
    const EntityType *owner = node->quoted && reading->scene->is_save ? NULL : reading->type;
    size_t position = owner ? hasa_search_member(owner, kind, node->text) : NAME_NOT_FOUND;
    reading->type_questions++;
    if (position == NAME_NOT_FOUND && hasa_find_symbol(hasa_symbols_of_kind(model, type->kind), node->text))
        return node->text;
    *retired = position == NAME_RETIRED;
    for (size_t i = 0; position == NAME_NOT_FOUND && i < model->entity_type_count; i++) {
        owner = model->entity_types[i];
        size_t found = owner->abstract ? NAME_NOT_FOUND : hasa_search_member(owner, kind, node->text);
        *retired |= found == NAME_RETIRED;
        position = found < NAME_RETIRED ? found : NAME_NOT_FOUND;
    }
    if (position < NAME_RETIRED)
        return hasa_member_symbol(owner, kind, position)->name;
    /* When its last entity type is retired, a name can only be retired at the top level. */
    *retired |= hasa_retires(model->retired, hasa_member_section(kind), node->text);
    return NULL;
}

static const char *name_now(Reading *reading, const Node *node, const Type *type, bool *retired)
{
    if (type->kind == HASA_KIND_ENUM || type->kind == HASA_KIND_FLAGS)
        return constant_now(type, node->text, retired);
    if (hasa_is_word(node, "none"))
        return node->text;
    if (type->kind == HASA_KIND_ENTRY)
        return entry_now(reading, hasa_current_table(reading->model, type), node->text, retired);
    if (type->kind != HASA_KIND_ENTITY_TYPE)
        return symbol_now(reading, node, type, retired);
    const Header *header = hasa_search_definition(reading->model, DEFINITION_ENTITY_TYPE, node->text);
    *retired = hasa_retires_definition(reading->model, DEFINITION_ENTITY_TYPE, node->text);
    return header ? header->name : NULL;
}

/* Names */

/* A number that had no name when it was saved. It stands alone in a symbol, type or entry of its own. */
static const Value *read_unnamed(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    Arena *arena = reading->reader.arena;
    bool is_enum = type->kind == HASA_KIND_ENUM, is_flags = type->kind == HASA_KIND_FLAGS;
    int64_t number = 0, most = is_enum ? INT32_MAX : is_flags ? (int64_t)UINT32_MAX : UINT16_MAX;
    if (!hasa_read_integer(&reading->reader, node, place, is_enum ? INT32_MIN : 0, most, &number))
        return NULL;
    Value *value = new_value(reading, node);
    if (is_enum || is_flags) {
        value->integer = number;
    } else if (type->kind == HASA_KIND_ENTITY_TYPE) {
        EntityType *unnamed = ARENA_NEW(arena, EntityType);
        unnamed->id = (uint16_t)number;
        value->entity_type = unnamed;
    } else if (type->kind == HASA_KIND_ENTRY) {
        DataEntry *unnamed = ARENA_NEW(arena, DataEntry);
        unnamed->id = (uint16_t)number;
        value->entry = unnamed;
    } else {
        Symbol *unnamed = ARENA_NEW(arena, Symbol);
        unnamed->id = (uint16_t)number;
        value->symbol = unnamed;
    }
    return value;
}

static void report_lost_name(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    const char *advice = hasa_advise(reading, NULL);
    if (!hasa_read_name(&reading->reader, node, place))
        return;
    if (type->kind == HASA_KIND_ENUM || type->kind == HASA_KIND_FLAGS || type->kind == HASA_KIND_ENTRY)
        hasa_fault(&reading->reader, node->at, place, "is '%s', which %s does not have%s", node->text,
                   type->header.name, advice);
    else
        hasa_fault(&reading->reader, node->at, place, "is '%s', which is no %s%s", node->text,
                   type->kind == HASA_KIND_ENTITY_TYPE ? "entity type" : type->header.name, advice);
}

static const Value *read_name(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    bool is_save = reading->scene->is_save, retired = false;
    if (node->kind != NODE_SCALAR)
        return hasa_read_leaf(&reading->values, node, type, place);
    if (is_save && !node->quoted && (is_ascii_digit(node->text[0]) || node->text[0] == '-'))
        return read_unnamed(reading, node, type, place);
    const char *name = name_now(reading, node, type, &retired);
    if (name == node->text || (!name && !is_save))
        return hasa_read_leaf(&reading->values, node, type, place);
    if (name) {
        Node renamed = respelt(node, name);
        return hasa_read_leaf(&reading->values, &renamed, type, place);
    }
    if (retired)
        reading->values.retired_count++;
    else
        report_lost_name(reading, node, type, place);
    return NULL;
}

/* The name in a save's {$unchecked: Rock}. NULL for any other node. */
static const Node *unchecked_name(const Reading *reading, const Node *node)
{
    const Node *name = reading->scene->is_save && node->kind == NODE_MAP && node->count == 1
                           ? hasa_node_find(node, UNCHECKED_KEY)
                           : NULL;
    return name && name->kind == NODE_SCALAR ? name : NULL;
}

static const Value *read_unchecked(Reading *reading, const Node *name, const Type *type, const Place *place)
{
    static const Header the_program = {.name = "the program"};
    const Header *setter = reading->values.setter;
    reading->values.setter = &the_program;
    const Value *value = hasa_read_scene_leaf(reading, name, type, place);
    reading->values.setter = setter;
    return value;
}

/* A retired flag is cleared, and the rest of the value stays. */
static const Value *read_flags(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    size_t retired = reading->values.retired_count;
    Value *value = new_value(reading, node);
    Items items = node->kind == NODE_LIST ? (Items){node->items, node->count} : (Items){&node, 1};
    for (size_t i = 0; i < items.count; i++) {
        const Value *flag = NULL;
        const Node *unchecked = unchecked_name(reading, items.items[i]);
        if (items.items[i]->kind == NODE_LIST)
            hasa_wrong_shape(&reading->reader, items.items[i], place, "a name");
        else
            flag = read_name(reading, unchecked ? unchecked : items.items[i], type, place);
        value->natural |= flag ? flag->natural : 0;
    }
    reading->values.retired_count = retired;
    value->is_zero = value->natural == 0;
    return value;
}

const Value *hasa_read_scene_leaf(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    bool is_save = reading->scene->is_save;
    const Node *unchecked = unchecked_name(reading, node);
    if (unchecked)
        return read_unchecked(reading, unchecked, type, place);
    switch (type->kind) {
    case HASA_KIND_FLAGS:
        return read_flags(reading, node, type, place);
    case HASA_KIND_ENUM:
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
    case HASA_KIND_ENTITY_TYPE:
    case HASA_KIND_ENTRY:
        return read_name(reading, node, type, place);
    case HASA_KIND_STRING:
    case HASA_KIND_TEXT:
        if (node->kind == NODE_MAP && (is_save || hasa_node_find(node, "bytes")))
            return read_bytes(reading, node, place);
        if (is_save && node->kind == NODE_SCALAR && hasa_is_nothing(node))
            return new_value(reading, node); /* NULL */
        break;
    default:
        if (is_save && hasa_is_number(type) && node->kind == NODE_SCALAR && node->count)
            return (hasa_number_form(type->kind) == HASA_REAL ? read_real : read_whole)(reading, node, type, place);
    }
    return hasa_read_leaf(&reading->values, node, type, place);
}
