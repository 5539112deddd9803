/* Spells whatever C code can put in a field so that scene/read_leaves.c gives it back. */
#include "files/writer.h"

#include "base/digits.h"
#include "base/unicode.h"
#include "reflect/print.h"
#include "scene/format.h"
#include "values/fields.h"
#include "yaml/scalar.h"

void hasa_put_number(Writer *writer, uint64_t number)
{
    char digits[MOST_DECIMAL_DIGITS + SHORT_TEXT] = {0};
    size_t start = hasa_spell_unsigned(digits, number);
    put_padded(writer, digits + start, MOST_DECIMAL_DIGITS - start);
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
    hasa_put_number(writer, hasa_index(entity));
    if (entity.bits >> ID_INDEX_BITS) {
        put(writer, "_");
        hasa_put_number(writer, entity.bits >> ID_INDEX_BITS);
    }
}

bool hasa_is_inside(const Writer *writer, HasaEntity entity)
{
    return hasa_alive(writer->job.world, entity) && (!writer->is_listed || writer->is_listed[hasa_index(entity)]);
}

/* For an entity that is not inside: its id, or NULL if a reference to it must be null. */
static const char *find_outside_id(Writer *writer, HasaEntity entity)
{
    if (!hasa_alive(writer->job.world, entity))
        return NULL;
    size_t low = 0;
    for (size_t high = writer->outside_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (writer->outside[middle].index < hasa_index(entity))
            low = middle + 1;
        else
            high = middle;
    }
    if (low < writer->outside_count && writer->outside[low].index == hasa_index(entity))
        return writer->outside[low].id;
    writer->cut_references++;
    return NULL;
}

static bool is_written_as_handle(const Writer *writer, HasaEntity entity)
{
    return writer->subject == SUBJECT_WORLD || hasa_is_inside(writer, entity);
}

void hasa_put_reference(Writer *writer, HasaEntity entity)
{
    if (is_written_as_handle(writer, entity)) {
        hasa_put_handle(writer, entity);
        return;
    }
    const char *id = find_outside_id(writer, entity);
    put(writer, id ? OUTSIDE_KEY_START : "none");
    if (!id)
        return;
    hasa_put_string(writer, id);
    put(writer, "}");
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
    if (!whole && !writer->as_scene && text[length - 1] != 'f') /* as .inf has */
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

static void put_escaped(Writer *writer, const char *string)
{
    for (const char *next = string, *end = string + strlen(string); next < end;) {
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
        put_escaped(writer, string);
        put(writer, "\"");
    }
}

/* Names */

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

static bool starts_with_part(const HasaSchema *schema, const HasaTypeInfo *type, const char *trait)
{
    for (size_t i = 0; i < type->part_count; i++) {
        const HasaComponentInfo *component = &schema->components[type->parts[i].component];
        for (size_t n = 0; n < component->interface_count; n++)
            if (strcmp(schema->interfaces.items[component->interfaces[n] + 1U - schema->component_count], trait) == 0)
                return true;
        for (HasaTrait id = type->parts[i].component; id; id = schema->components[id].parent)
            if (strcmp(schema->components[id].name, trait) == 0)
                return true;
    }
    return false;
}

/* Whether a load would refuse a value of writer->field unless it is marked. A shared list has no one entity type. */
static bool is_unchecked(const Writer *writer, HasaKind kind, uint64_t bits)
{
    const HasaSchema *schema = writer->job.world->head.schema;
    const HasaField *field = writer->field;
    if (!bits || !field || writer->as_scene)
        return false;
    if (kind == HASA_KIND_ENTITY_TYPE)
        return field->of && (bits >= schema->type_count || !starts_with_part(schema, &schema->types[bits], field->of));
    return (kind == HASA_KIND_STATE || kind == HASA_KIND_CONDITION) && !field->of &&
           (writer->type ? !is_own(writer->type, kind, (uint16_t)bits) : writer->is_in_shared);
}

static bool may_be_unchecked(const HasaShape *shape)
{
    return shape->kind == HASA_KIND_ENTITY_TYPE || shape->kind == HASA_KIND_STATE || shape->kind == HASA_KIND_CONDITION;
}

static bool has_unchecked_item(const Writer *writer, HasaValues items)
{
    for (size_t i = 0; may_be_unchecked(items.shape) && i < items.count; i++)
        if (is_unchecked(writer, items.shape->kind, hasa_load_integer(items.shape, hasa_item(items, i))))
            return true;
    return false;
}

/* Quotes mark a name that the entity's own type lacks, so that its `was` and `retired` do not apply. */
static void put_name(Writer *writer, const HasaShape *shape, uint64_t bits)
{
    const char *name = hasa_value_name(writer->job.world->head.schema, shape, bits);
    bool is_member =
        shape->kind == HASA_KIND_STATE || shape->kind == HASA_KIND_CONDITION || shape->kind == HASA_KIND_PART;
    bool is_marked = is_unchecked(writer, shape->kind, bits);
    if (is_marked)
        put(writer, "{" UNCHECKED_KEY ": ");
    if (!name)
        put_signed(writer, bits);
    else if (bits && is_member && writer->type && !is_own(writer->type, shape->kind, (uint16_t)bits))
        hasa_put_string(writer, name);
    else
        put(writer, name);
    if (is_marked)
        put(writer, "}");
}

/* Records */

static void put_integer_item(Writer *writer, const HasaShape *shape, const void *address, size_t depth)
{
    (void)depth;
    (hasa_number_form(shape->kind) == HASA_SIGNED ? put_signed : hasa_put_number)(writer,
                                                                                  hasa_load_integer(shape, address));
}

static void put_real_item(Writer *writer, const HasaShape *shape, const void *address, size_t depth)
{
    (void)depth;
    (shape->size == sizeof(float) ? put_float : put_double)(writer, address);
}

static void put_other_item(Writer *writer, const HasaShape *shape, const void *address, size_t depth)
{
    (void)depth;
    const char *string = NULL;
    if (shape->kind == HASA_KIND_STRING || shape->kind == HASA_KIND_TEXT) {
        memcpy((void *)&string, address, sizeof string);
        if (!hasa_put_shared_string(writer, string))
            hasa_put_string(writer, string);
    } else if (shape->kind == HASA_KIND_ENTITY) {
        hasa_put_reference(writer, (HasaEntity){hasa_load_integer(shape, address)});
    } else {
        (shape->kind == HASA_KIND_FLAGS ? put_flags : put_name)(writer, shape, hasa_load_integer(shape, address));
    }
}

ItemWriter *hasa_item_writer(const HasaShape *shape)
{
    HasaNumberForm form = hasa_number_form(shape->kind);
    if (form != HASA_NOT_A_NUMBER)
        return form == HASA_REAL ? put_real_item : put_integer_item;
    return hasa_has_fields(shape) ? hasa_put_record : put_other_item;
}

static void put_item(Writer *writer, const HasaShape *shape, const void *address, size_t depth)
{
    hasa_item_writer(shape)(writer, shape, address, depth);
}

void hasa_put_items(Writer *writer, HasaValues items, size_t depth)
{
    ItemWriter *put_one = hasa_item_writer(items.shape);
    put(writer, "[");
    for (size_t i = 0; i < items.count && writer->result == HASA_OK; i++) {
        if (i)
            put(writer, ", ");
        put_one(writer, items.shape, hasa_item(items, i), depth + 1);
    }
    put(writer, "]");
}

static bool has_key_called_remove(const Writer *writer, HasaValues items)
{
    const HasaField *key = &items.shape->own_fields[HASA_MAP_KEY];
    for (size_t i = 0; writer->as_scene && i < items.count; i++) {
        const char *name =
            hasa_value_name(writer->job.world->head.schema, key->shape,
                            hasa_load_integer(key->shape, (unsigned char *)hasa_item(items, i) + key->offset));
        if (name && strcmp(name, "remove") == 0)
            return true;
    }
    return false;
}

/* A scene adds to the schema's map, so it first removes the keys of that. Gives whether there were any. */
static bool put_removal(Writer *writer, const HasaField *field, size_t depth)
{
    const HasaField *key = &field->shape->own_fields[HASA_MAP_KEY];
    size_t count = 0;
    for (size_t n = 0; n < COUNT_OF(writer->starts); n++) {
        HasaValues start = writer->starts[n];
        if (n > 0 && start.address == writer->starts[0].address)
            continue;
        for (HasaFieldIter it = hasa_fields(start.shape, start.address, HASA_HOLDS_OWNED); hasa_field_next(&it);) {
            for (size_t i = 0; it.field == field && i < it.values.count; i++) {
                put(writer, count++ ? ", " : "remove: [");
                put_item(writer, key->shape, (unsigned char *)hasa_item(it.values, i) + key->offset, depth + 2);
            }
        }
    }
    put(writer, count ? "]" : "");
    return count > 0;
}

/* An item whose key is an entity that cannot be named is left out. */
static void put_map(Writer *writer, const HasaField *field, HasaValues items, size_t depth)
{
    const HasaField *key = &items.shape->own_fields[HASA_MAP_KEY], *value = &items.shape->own_fields[HASA_MAP_VALUE];
    put(writer, "{");
    size_t count = !has_key_called_remove(writer, items) && put_removal(writer, field, depth);
    for (size_t i = 0; i < items.count && writer->result == HASA_OK; i++) {
        const unsigned char *item = hasa_item(items, i);
        const HasaEntity entity = {hasa_load_integer(key->shape, item + key->offset)};
        bool is_outside = key->shape->kind == HASA_KIND_ENTITY && !is_written_as_handle(writer, entity);
        const char *id = is_outside ? find_outside_id(writer, entity) : NULL;
        if (is_outside && !id)
            continue;
        put(writer, count++ ? ", " : "");
        writer->field = NULL;
        if (id) {
            put(writer, "\"" OUTSIDE_KEY_START);
            put_escaped(writer, id);
            put(writer, "}\"");
        } else {
            put_item(writer, key->shape, item + key->offset, depth + 1);
        }
        put(writer, ": ");
        writer->field = field;
        put_item(writer, value->shape, item + value->offset, depth + 1);
    }
    put(writer, "}");
}

static void refuse_field(Writer *writer, HasaResult result, const HasaShape *owner, const HasaField *field,
                         const char *reason)
{
    writer->result = hasa_fail(writer->job.world, result, "%s: field '%s' of %s, in %s, %s", writer->job.call,
                               field->name, owner->name, writer->type ? writer->type->name : "the globals", reason);
}

void hasa_refuse_depth(Writer *writer, const HasaShape *owner, const HasaField *field)
{
    refuse_field(writer, HASA_LIMIT, owner, field, "is nested too deep for a save; does a list hold itself?");
}

/* Whether a value may be written as a list or a map. */
static bool nests(const HasaShape *shape)
{
    return hasa_has_fields(shape) || shape->kind == HASA_KIND_FLAGS || shape->kind == HASA_KIND_STRING ||
           shape->kind == HASA_KIND_TEXT || shape->kind == HASA_KIND_ENTITY || may_be_unchecked(shape);
}

/* C code can write over the keys of a map, and a save of that would not load. */
static bool has_keys_in_order(HasaValues items)
{
    const HasaField *key = &items.shape->own_fields[HASA_MAP_KEY];
    uint64_t sign = (uint64_t)hasa_kind_is_signed(key->shape->kind) << 63, last = 0;
    for (size_t i = 0; i < items.count; i++) {
        uint64_t rank = hasa_load_integer(key->shape, (const unsigned char *)hasa_item(items, i) + key->offset) ^ sign;
        if (rank <= last && (i > 0 || key->shape->kind == HASA_KIND_ENTITY))
            return false;
        last = rank;
    }
    return true;
}

static void put_field(Writer *writer, const HasaShape *owner, const HasaField *field, const void *record, size_t depth)
{
    bool is_many = field->list || field->array || field->buffer;
    const void *address = (const unsigned char *)record + field->offset;
    HasaValues values = hasa_reflect_values(field, record);
    HasaList list = {NULL, 0};
    writer->field = field;
    if (field->list)
        memcpy(&list, address, sizeof list);
    if (depth + is_many + nests(field->shape) > READER_DEPTH_LIMIT)
        hasa_refuse_depth(writer, owner, field);
    else if (!is_many)
        put_item(writer, field->shape, address, depth);
    else if (list.count && !list.items)
        refuse_field(writer, HASA_BAD_ARGUMENT, owner, field, "is a list with a count but no items");
    else if (field->map && !has_keys_in_order(values))
        refuse_field(writer, HASA_BAD_ARGUMENT, owner, field, "is a map whose keys were written over");
    else if (field->map)
        put_map(writer, field, values, depth);
    else if (!field->list || has_unchecked_item(writer, values) || !hasa_put_shared_list(writer, values))
        hasa_put_items(writer, values, depth);
}

static void put_choice(Writer *writer, const HasaShape *shape, const void *record, size_t depth)
{
    const HasaField *choice = hasa_reflect_choice(shape, record);
    if (!choice) {
        refuse_field(writer, HASA_BAD_ARGUMENT, shape, &(HasaField){.name = "kind"}, "is none of its kinds");
        return;
    }
    put(writer, choice->name);
    put(writer, ": ");
    put_field(writer, shape, choice, record, depth);
}

static void put_fields(Writer *writer, const HasaShape *shape, const void *record, size_t depth)
{
    const SavedFields *fields = saved_fields(writer, shape);
    for (size_t i = 0; i < fields->count && writer->result == HASA_OK; i++) {
        const SavedField *saved = &fields->items[i];
        const HasaField *field = saved->field;
        writer->field = field;
        put_padded(writer, saved->key, saved->key_length);
        if (field->list || field->array || field->buffer || depth >= READER_DEPTH_LIMIT)
            put_field(writer, shape, field, record, depth);
        else
            saved->put_item(writer, field->shape, (const unsigned char *)record + field->offset, depth);
    }
}

void hasa_put_record(Writer *writer, const HasaShape *shape, const void *record, size_t depth)
{
    if (!shape->is_array)
        put(writer, "{");
    (shape->kind == HASA_KIND_ONE_OF ? put_choice : put_fields)(writer, shape, record, depth + !shape->is_array);
    if (!shape->is_array)
        put(writer, "}");
}
