/* A save's numbers, strings and names: all that C code can put in a field, read without loss or not at all. */
#include "scene/reading.h"

#include "base/unicode.h"
#include "yaml/number.h"

#include <float.h>
#include <string.h>

static Value *new_value(Reading *reading, const Node *node)
{
    Value *value = ARENA_NEW(reading->reader.arena, Value);
    value->at = node->at;
    return value;
}

static const Value *plain_leaf(Reading *reading, const Node *node, const Type *type, const Value *base,
                               const Place *place)
{
    const Value *value = hasa_read_leaf(&reading->values, node, type, place);
    return value ? value : base;
}

/* Reals */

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

static bool is_a_float(double real)
{
    double size = real < 0 ? -real : real;
    if (size > FLT_MAX)
        return size > DBL_MAX;
    float single = (float)real;
    return single == real;
}

/* With an f the text stands for the nearest float, and without one for the nearest double. */
static const Value *read_real(Reading *reading, const Node *node, const Type *type, const Value *base,
                              const Place *place)
{
    Value *value = new_value(reading, node);
    bool to_float = type->kind == HASA_KIND_FLOAT, exact = true;
    float single = 0;
    if (parse_nan(node, &value->natural))
        exact = !to_float || hasa_widen_nan(hasa_narrow_nan(value->natural)) == value->natural;
    else if (node->text[node->count - 1] == 'f' && hasa_parse_float(node->text, &single) == NUMBER_OK)
        value->real = single;
    else if (hasa_parse_double(node->text, &value->real) == NUMBER_OK)
        exact = !rounds_an_integer(node, value->real) && (!to_float || is_a_float(value->real));
    else
        return plain_leaf(reading, node, type, base, place);
    if (!exact)
        hasa_fault(&reading->reader, node->at, place, "is %s, which a %s cannot hold exactly%s", node->text,
                   type->header.name, to_float ? "; in a save, the nearest float is written with an f after it" : "");
    return exact ? value : base;
}

/* Whether the text has only enough digits to tell a float or a large double from its neighbours. */
static bool is_rounded_real(const Node *node)
{
    if (node->kind != NODE_SCALAR || node->count < 4 || strchr(node->text, 'x'))
        return false;
    return node->text[node->count - 1] == 'f' || strstr(node->text, "e+");
}

/* Strings */

/* {bytes: "ff00"} is a string that is not UTF-8. */
static const Value *read_bytes(Reading *reading, const Node *node, const Value *base, const Place *place)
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
        return base;
    }
    Value *value = new_value(reading, node);
    value->string = bytes;
    return value;
}

/* Names */

static bool is_number(const Node *node)
{
    return node->kind == NODE_SCALAR && !node->quoted && (is_ascii_digit(node->text[0]) || node->text[0] == '-');
}

static void report_lost_name(Reading *reading, const Node *node, const char *lack, const Place *place)
{
    if (hasa_read_name(&reading->reader, node, place))
        hasa_fault(&reading->reader, node->at, place, "is '%s', which %s%s", node->text, lack,
                   hasa_advise(reading, NULL));
}

/* A name, or a number that had none. False if it is retired or wrong. */
static bool read_constant(Reading *reading, const Node *node, const Type *type, const Place *place, int64_t *number)
{
    bool is_enum = type->kind == HASA_KIND_ENUM;
    if (is_number(node))
        return hasa_read_integer(&reading->reader, node, place, is_enum ? INT32_MIN : 0,
                                 is_enum ? INT32_MAX : UINT32_MAX, number);
    const char *name = node->kind == NODE_SCALAR ? node->text : "";
    const Constant *constant = hasa_find_constant(type, name);
    for (size_t i = 0; !constant && i < type->constant_count; i++)
        if (hasa_lists_name(type->constants[i].header.was, name))
            constant = &type->constants[i];
    if (constant)
        *number = constant->number;
    else if (!hasa_lists_name(type->header.retired, name))
        report_lost_name(reading, node, hasa_arena_format(reading->reader.arena, "%s does not have", type->header.name),
                         place);
    return constant != NULL;
}

static const Value *read_enum(Reading *reading, const Node *node, const Type *type, const Value *base,
                              const Place *place)
{
    Value *value = new_value(reading, node);
    return read_constant(reading, node, type, place, &value->integer) ? value : base;
}

static const Value *read_flags(Reading *reading, const Node *node, const Type *type, const Place *place)
{
    Value *value = new_value(reading, node);
    Items items = node->kind == NODE_LIST ? (Items){node->items, node->count} : (Items){&node, 1};
    for (size_t i = 0; i < items.count; i++) {
        int64_t bits = 0;
        if (read_constant(reading, items.items[i], type, place, &bits))
            value->natural |= (uint64_t)bits;
    }
    return value;
}

/* A state, condition, part or type that the schema did not have. It stands alone in a symbol or type of its own. */
static const Value *read_unnamed(Reading *reading, const Node *node, const Type *type, const Value *base,
                                 const Place *place)
{
    int64_t number = 0;
    if (!hasa_read_integer(&reading->reader, node, place, 0, UINT16_MAX, &number))
        return base;
    Value *value = new_value(reading, node);
    if (type->kind == HASA_KIND_ENTITY_TYPE) {
        EntityType *unnamed = ARENA_NEW(reading->reader.arena, EntityType);
        unnamed->id = (uint16_t)number;
        value->entity_type = unnamed;
    } else {
        Symbol *unnamed = ARENA_NEW(reading->reader.arena, Symbol);
        unnamed->id = (uint16_t)number;
        value->symbol = unnamed;
    }
    return value;
}

/* The entity's own type says what a name has become, unless it is in quotes because that type did not have it. */
static const Value *read_symbol(Reading *reading, const Node *node, const Type *type, const Value *base,
                                const Place *place)
{
    const Model *model = reading->scene->model;
    MemberKind kind = hasa_member_kind(type);
    const EntityType *owner = node->quoted ? NULL : reading->type;
    size_t position = owner ? hasa_search_member(owner, kind, node->text, true) : NAME_NOT_FOUND;
    Value *value = new_value(reading, node);
    if (position == NAME_NOT_FOUND)
        value->symbol = hasa_find_symbol(hasa_symbols_of_kind(model, type->kind), node->text);
    bool retired = position == NAME_RETIRED;
    for (size_t i = 0; !value->symbol && position == NAME_NOT_FOUND && i < model->entity_type_count; i++) {
        owner = model->entity_types[i];
        size_t found = owner->abstract ? NAME_NOT_FOUND : hasa_search_member(owner, kind, node->text, true);
        retired |= found == NAME_RETIRED;
        position = found < NAME_RETIRED ? found : NAME_NOT_FOUND;
    }
    if (position < NAME_RETIRED)
        value->symbol = hasa_member_symbol(owner, kind, position);
    if (!value->symbol && !retired)
        report_lost_name(reading, node, hasa_arena_format(reading->reader.arena, "is no %s", type->header.name), place);
    return value->symbol ? value : base;
}

static const Value *read_schema_name(Reading *reading, const Node *node, const Type *type, const Value *base,
                                     const Place *place)
{
    if (node->kind != NODE_SCALAR || hasa_is_word(node, "none"))
        return plain_leaf(reading, node, type, base, place);
    if (is_number(node))
        return read_unnamed(reading, node, type, base, place);
    if (type->kind != HASA_KIND_ENTITY_TYPE)
        return read_symbol(reading, node, type, base, place);
    bool retired = false;
    Value *value = new_value(reading, node);
    value->entity_type =
        (const EntityType *)hasa_read_definition(reading, node, DEFINITION_ENTITY_TYPE, place, &retired);
    return value->entity_type ? value : base;
}

const Value *hasa_read_saved_leaf(Reading *reading, const Node *node, const Type *type, const Value *base,
                                  const Place *place)
{
    switch (type->kind) {
    case HASA_KIND_FLOAT:
    case HASA_KIND_DOUBLE:
        if (node->kind == NODE_SCALAR && node->count)
            return read_real(reading, node, type, base, place);
        break;
    case HASA_KIND_STRING:
        if (node->kind == NODE_MAP)
            return read_bytes(reading, node, base, place);
        if (node->kind == NODE_SCALAR && hasa_is_nothing(node))
            return new_value(reading, node); /* NULL */
        break;
    case HASA_KIND_ENUM:
        return read_enum(reading, node, type, base, place);
    case HASA_KIND_FLAGS:
        return read_flags(reading, node, type, place);
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
    case HASA_KIND_ENTITY_TYPE:
        return read_schema_name(reading, node, type, base, place);
    default:
        if (hasa_is_number(type) && is_rounded_real(node)) {
            hasa_fault(&reading->reader, node->at, place, "is %s, a real number that its type %s may not hold exactly",
                       node->text, type->header.name);
            return base;
        }
    }
    return plain_leaf(reading, node, type, base, place);
}
