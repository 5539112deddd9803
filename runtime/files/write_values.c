/* Spells whatever C code can put in a field so that read_saved_scalars.c gives it back. */
#include "files/writer.h"

#include "base/digits.h"
#include "base/unicode.h"
#include "reflect/values.h"
#include "scene/format.h"
#include "yaml/scalar.h"

void hasa_put_number(Writer *writer, uint64_t number)
{
    char digits[MOST_DECIMAL_DIGITS];
    size_t start = hasa_spell_unsigned(digits, number);
    put_bytes(writer, digits + start, sizeof digits - start);
}

static void put_signed(Writer *writer, uint64_t bits)
{
    if (bits >> 63)
        put(writer, "-");
    hasa_put_number(writer, bits >> 63 ? 0 - bits : bits);
}

static void put_hex(Writer *writer, uint64_t bits, uint32_t digits)
{
    while (digits--)
        put_bytes(writer, &"0123456789abcdef"[bits >> 4 * digits & 15], 1);
}

void hasa_put_handle(Writer *writer, HasaEntity entity)
{
    if (hasa_is_null(entity)) {
        put(writer, "none");
        return;
    }
    put(writer, "e");
    hasa_put_number(writer, hasa_index(entity.bits));
    if (entity.bits >> ID_INDEX_BITS) {
        put(writer, "_");
        hasa_put_number(writer, entity.bits >> ID_INDEX_BITS);
    }
}

/* Reals */

static void put_nan(Writer *writer, uint64_t bits, uint32_t digits)
{
    put(writer, "nan(0x");
    put_hex(writer, bits, digits);
    put(writer, ")");
}

/* The f tells a double that it is to hold this float exactly. A small whole number is the same in any type. */
static void put_float(Writer *writer, const void *address)
{
    uint32_t bits;
    memcpy(&bits, address, sizeof bits);
    if (hasa_is_float_nan_bits(bits)) {
        put_nan(writer, bits, 8);
        return;
    }
    float value;
    memcpy(&value, address, sizeof value);
    char text[NUMBER_TEXT_SIZE];
    size_t length = hasa_print_float(text, value);
    bool whole = value >= -0x1p24F && value <= 0x1p24F && !strpbrk(text, ".e");
    if (!whole && text[length - 1] != 'f') /* as .inf has */
        text[length++] = 'f';
    put_bytes(writer, text, length);
}

static void put_double(Writer *writer, const void *address)
{
    uint64_t bits;
    memcpy(&bits, address, sizeof bits);
    if (hasa_is_nan_bits(bits)) {
        put_nan(writer, bits, 16);
        return;
    }
    double value;
    memcpy(&value, address, sizeof value);
    char text[NUMBER_TEXT_SIZE];
    put_bytes(writer, text, hasa_print_double(text, value));
}

/* Strings */

static bool is_utf8(const char *string, size_t length)
{
    for (size_t at = 0; at < length;) {
        Character character = {.size = 1};
        if ((unsigned char)string[at] >= 0x80)
            character = hasa_utf8_decode(string + at, length - at);
        if (character.stray)
            return false;
        at += character.size;
    }
    return true;
}

static bool needs_escape(Character character)
{
    uint32_t code = character.code;
    return code <= 0xA0 || code == 0x2028 || code == 0x2029 || (code & 0xFFFE) == 0xFFFE ||
           hasa_character_is_hidden(character) || hasa_character_is_odd_space(character);
}

static void put_character(Writer *writer, const char *bytes, Character character)
{
    if (character.code == '"' || character.code == '\\') {
        put(writer, "\\");
        put_bytes(writer, bytes, 1);
    } else if (character.code == '\n') {
        put(writer, "\\n");
    } else if (needs_escape(character)) {
        put(writer, character.code > 0xFFFF ? "\\U" : "\\u");
        put_hex(writer, character.code, character.code > 0xFFFF ? 8 : 4);
    } else {
        put_bytes(writer, bytes, character.size);
    }
}

void hasa_put_string(Writer *writer, const char *string)
{
    size_t length = string ? strlen(string) : 0;
    if (!string) {
        put(writer, "null");
    } else if (!is_utf8(string, length)) {
        put(writer, "{bytes: \"");
        for (size_t at = 0; at < length; at++)
            put_hex(writer, (unsigned char)string[at], 2);
        put(writer, "\"}");
    } else {
        put(writer, "\"");
        for (const char *next = string, *end = string + length; next < end;) {
            const char *start = next;
            while (*next >= ' ' && *next <= '~' && *next != '"' && *next != '\\')
                next++;
            put_bytes(writer, start, (size_t)(next - start));
            if (next == end)
                break;
            Character character = hasa_utf8_decode(next, (size_t)(end - next));
            put_character(writer, next, character);
            next += character.size;
        }
        put(writer, "\"");
    }
}

/* Names */

static void put_enum(Writer *writer, const HasaShape *shape, uint64_t bits)
{
    size_t at = bits < shape->constant_count && (uint64_t)shape->constants[bits].value == bits ? (size_t)bits : 0;
    while (at < shape->constant_count && (uint64_t)shape->constants[at].value != bits)
        at++;
    if (at < shape->constant_count)
        put(writer, shape->constants[at].name);
    else
        put_signed(writer, bits);
}

static void put_flags(Writer *writer, const HasaShape *shape, uint64_t bits)
{
    put(writer, "[");
    for (size_t i = 0; bits && i < shape->constant_count; i++) {
        uint64_t mask = (uint64_t)shape->constants[i].value;
        if (!mask || (bits & mask) != mask)
            continue;
        bits &= ~mask;
        put(writer, shape->constants[i].name);
        put(writer, bits ? ", " : "");
    }
    if (bits)
        hasa_put_number(writer, bits);
    put(writer, "]");
}

static bool is_own(const HasaTypeInfo *type, HasaKind kind, uint16_t id)
{
    if (kind == HASA_KIND_STATE)
        return hasa_position(type->states, type->state_count, id) != HASA_NOT_FOUND;
    if (kind == HASA_KIND_CONDITION)
        return hasa_position(type->conditions, type->condition_count, id) != HASA_NOT_FOUND;
    for (size_t i = 0; i < type->part_count; i++)
        if (type->parts[i].name == id)
            return true;
    return false;
}

/* Quotes mark a name that the entity's own type lacks, so that its `was` and `retired` do not apply. */
static void put_schema_name(Writer *writer, HasaKind kind, uint16_t id)
{
    const char *name = kind == HASA_KIND_STATE       ? hasa_state_name(writer->world, id)
                       : kind == HASA_KIND_CONDITION ? hasa_condition_name(writer->world, id)
                       : kind == HASA_KIND_PART      ? hasa_part_name(writer->world, id)
                                                     : hasa_type_name(writer->world, id);
    if (!name)
        hasa_put_number(writer, id);
    else if (id && kind != HASA_KIND_ENTITY_TYPE && writer->type && !is_own(writer->type, kind, id))
        hasa_put_string(writer, name);
    else
        put(writer, name);
}

/* Records */

static void put_item(Writer *writer, const HasaShape *shape, const void *address, size_t depth)
{
    const char *string;
    switch (shape->kind) {
    case HASA_KIND_STRUCT:
        hasa_put_record(writer, shape, address, depth);
        return;
    case HASA_KIND_FLOAT:
        put_float(writer, address);
        return;
    case HASA_KIND_DOUBLE:
        put_double(writer, address);
        return;
    case HASA_KIND_STRING:
        memcpy(&string, address, sizeof string);
        hasa_put_string(writer, string);
        return;
    default:
        break;
    }
    uint64_t bits = hasa_load_integer(shape, address);
    if (shape->kind == HASA_KIND_BOOL)
        put(writer, bits ? "true" : "false");
    else if (shape->kind == HASA_KIND_ENTITY)
        hasa_put_handle(writer, (HasaEntity){bits});
    else if (shape->kind == HASA_KIND_ENUM)
        put_enum(writer, shape, bits);
    else if (shape->kind == HASA_KIND_FLAGS)
        put_flags(writer, shape, bits);
    else if (shape->kind >= HASA_KIND_STATE)
        put_schema_name(writer, shape->kind, (uint16_t)bits);
    else if (hasa_kind_is_signed(shape->kind))
        put_signed(writer, bits);
    else
        hasa_put_number(writer, bits);
}

static void refuse_field(Writer *writer, HasaResult result, const HasaShape *owner, const HasaField *field,
                         const char *reason)
{
    writer->result = hasa_fail(writer->world, result, "%s: field '%s' of %s, in %s, %s", writer->call, field->name,
                               owner->name, writer->type ? writer->type->name : "the globals", reason);
}

static void put_field(Writer *writer, const HasaShape *owner, const HasaField *field, const void *record, size_t depth)
{
    bool is_many = field->list || field->array;
    bool items_nest = field->shape->kind == HASA_KIND_STRUCT || field->shape->kind == HASA_KIND_FLAGS ||
                      field->shape->kind == HASA_KIND_STRING;
    if (depth + is_many + items_nest > READER_DEPTH_LIMIT) {
        refuse_field(writer, HASA_LIMIT, owner, field, "is nested too deep for a save; does a list hold itself?");
        return;
    }
    if (!is_many) {
        put_item(writer, field->shape, (const unsigned char *)record + field->offset, depth);
        return;
    }
    HasaList list = {(const unsigned char *)record + field->offset, field->array};
    if (field->list)
        memcpy(&list, list.items, sizeof list);
    if (list.count && !list.items)
        refuse_field(writer, HASA_BAD_ARGUMENT, owner, field, "is a list with a count but no items");
    put(writer, "[");
    for (size_t i = 0; i < list.count && writer->result == HASA_OK; i++) {
        if (i)
            put(writer, ", ");
        put_item(writer, field->shape, (const unsigned char *)list.items + i * field->shape->size, depth + 1);
    }
    put(writer, "]");
}

/* Gives how many fields have been written, its ancestors' included. */
static size_t put_fields(Writer *writer, const HasaShape *shape, const void *record, size_t depth)
{
    size_t count = shape->parent ? put_fields(writer, shape->parent, record, depth) : 0;
    for (size_t i = 0; i < shape->own_field_count && writer->result == HASA_OK; i++) {
        const HasaField *field = &shape->own_fields[i];
        if (field->shape->kind == HASA_KIND_OPAQUE)
            continue;
        if (count++)
            put(writer, ", ");
        put(writer, field->name);
        put(writer, ": ");
        put_field(writer, shape, field, record, depth);
    }
    return count;
}

void hasa_put_record(Writer *writer, const HasaShape *shape, const void *record, size_t depth)
{
    put(writer, "{");
    put_fields(writer, shape, record, depth + 1);
    put(writer, "}");
}

bool hasa_has_saved_fields(const HasaShape *shape)
{
    for (; shape; shape = shape->parent)
        for (size_t i = 0; i < shape->own_field_count; i++)
            if (shape->own_fields[i].shape->kind != HASA_KIND_OPAQUE)
                return true;
    return false;
}
