#include "reflect/print.h"

#include "values/fields.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_VALUES_SHOWN = 1000, NUMBER_SIZE = 40 };

/* The lists that the printing is inside, on the C stack. A program can make one that holds itself. */
typedef struct OuterList {
    HasaValues list;
    const struct OuterList *outer;
} OuterList;

typedef struct Printing {
    const HasaPrinter *printer;
    size_t values_left;
    const OuterList *lists;
} Printing;

void hasa_write_to_sink(void *sink, const char *bytes, size_t length)
{
    HasaTextSink *text = sink;
    if (text->length < text->size) {
        size_t room = text->size - text->length - 1, kept = length < room ? length : room;
        memcpy(text->chars + text->length, bytes, kept);
        text->chars[text->length + kept] = '\0';
    }
    text->length += length;
}

static void print_text(const Printing *printing, const char *text)
{
    printing->printer->write(printing->printer->user, text, strlen(text));
}

static void print_number(const Printing *printing, const char *lead, uint64_t value, unsigned base)
{
    char digits[NUMBER_SIZE], *start = digits + sizeof digits - 1;
    *start = '\0';
    do
        *--start = "0123456789abcdef"[value % base];
    while (value /= base);
    print_text(printing, lead);
    print_text(printing, start);
}

static void print_handle(const Printing *printing, HasaEntity entity)
{
    const HasaWorld *world = printing->printer->world;
    if (hasa_is_null(entity)) {
        print_text(printing, "none");
        return;
    }
    HasaRow row = world ? hasa_find_present(world, entity) : (HasaRow){NULL, 0};
    if (world)
        print_text(printing, row.chunk ? row.chunk->table->info->name : "entity");
    print_number(printing, world ? " 0x" : "0x", entity.bits, 16);
    if (world && !hasa_alive(world, entity))
        print_text(printing, " (stale)");
}

/* With few digits if they read back as the same number. */
static void print_real(const Printing *printing, const HasaShape *shape, double value)
{
    if (!(value >= -DBL_MAX && value <= DBL_MAX)) {
        print_text(printing, value > 0 ? ".inf" : value < 0 ? "-.inf" : ".nan");
        return;
    }
    bool narrow = shape->size == sizeof(float);
    char text[NUMBER_SIZE];
    for (int digits = narrow ? 6 : 15; digits <= (narrow ? 9 : 17); digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if ((narrow ? strtof(text, NULL) : strtod(text, NULL)) == value)
            break;
    }
    char *comma = strchr(text, ','); /* of the program's locale */
    if (comma)
        *comma = '.';
    print_text(printing, text);
}

static void print_string(const Printing *printing, const char *string)
{
    const HasaPrinter *printer = printing->printer;
    print_text(printing, "\"");
    for (const char *at = string; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte < ' ' || byte == 0x7f) {
            print_number(printing, byte < 16 ? "\\x0" : "\\x", byte, 16);
            continue;
        }
        if (byte == '"' || byte == '\\')
            print_text(printing, "\\");
        printer->write(printer->user, at, 1);
    }
    print_text(printing, "\"");
}

static void print_flags(const Printing *printing, const HasaShape *shape, uint64_t bits)
{
    print_text(printing, "[");
    for (size_t i = 0; i < shape->constant_count; i++) {
        uint64_t mask = (uint64_t)shape->constants[i].value;
        if (mask && (bits & mask) == mask) {
            bits &= ~mask;
            print_text(printing, shape->constants[i].name);
            print_text(printing, bits ? ", " : "");
        }
    }
    if (bits)
        print_number(printing, "0x", bits, 16);
    print_text(printing, "]");
}

static const char *name_among(HasaNames names, uint64_t value)
{
    return value < names.count ? names.items[value] : NULL;
}

const char *hasa_value_name(const HasaSchema *schema, const HasaShape *shape, uint64_t value)
{
    switch (shape->kind) {
    case HASA_KIND_BOOL:
        return value ? "true" : "false";
    case HASA_KIND_ENUM:
        for (size_t i = 0; i < shape->constant_count; i++) {
            size_t at = (size_t)((value + i) % shape->constant_count); /* most enums count from 0 */
            if ((uint64_t)shape->constants[at].value == value)
                return shape->constants[at].name;
        }
        return NULL;
    case HASA_KIND_STATE:
        return name_among(schema->states, value);
    case HASA_KIND_CONDITION:
        return name_among(schema->conditions, value);
    case HASA_KIND_PART:
        return name_among(schema->parts, value);
    case HASA_KIND_ENTITY_TYPE:
        return !value ? "none" : value < schema->type_count ? schema->types[value].name : NULL;
    case HASA_KIND_ENTRY: {
        const HasaDataInfo *table = &schema->data[shape->table];
        return !value ? "none" : value <= table->count ? table->entries[value].name : NULL;
    }
    default:
        return NULL;
    }
}

static void print_integer(const Printing *printing, const HasaShape *shape, uint64_t value)
{
    const char *name = hasa_value_name(printing->printer->schema, shape, value);
    bool negative = hasa_kind_is_signed(shape->kind) && value >> 63;
    if (name)
        print_text(printing, name);
    else
        print_number(printing, negative ? "-" : "", negative ? 0 - value : value, 10);
}

static void print_field(Printing *printing, const HasaField *field, const void *record);

static void print_fields(Printing *printing, const HasaShape *shape, const void *record)
{
    if (shape->is_array) {
        print_field(printing, shape->own_fields, record);
        return;
    }
    const char *separator = "";
    print_text(printing, "{");
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_ALL_FIELDS); hasa_field_next(&it); separator = ", ") {
        print_text(printing, separator);
        print_text(printing, it.field->name);
        print_text(printing, ": ");
        print_field(printing, it.field, record);
    }
    if (shape->kind == HASA_KIND_ONE_OF && !*separator)
        print_number(printing, "kind: ", hasa_load_integer(HASA_BUILTIN(UINT32), record), 10);
    print_text(printing, "}");
}

static void print_value(Printing *printing, const HasaShape *shape, const void *address)
{
    printing->values_left -= printing->values_left > 0;
    if (hasa_has_fields(shape)) {
        print_fields(printing, shape, address);
    } else if (hasa_number_form(shape->kind) == HASA_REAL) {
        print_real(printing, shape, hasa_load_real(shape, address));
    } else if (shape->kind == HASA_KIND_STRING || shape->kind == HASA_KIND_TEXT) {
        print_string(printing, hasa_load_string(address));
    } else if (shape->kind == HASA_KIND_ENTITY) {
        print_handle(printing, (HasaEntity){hasa_load_integer(shape, address)});
    } else if (shape->kind == HASA_KIND_FLAGS) {
        print_flags(printing, shape, hasa_load_integer(shape, address));
    } else if (shape->kind == HASA_KIND_OPAQUE) {
        print_text(printing, "<");
        print_text(printing, shape->name);
        print_text(printing, ">");
    } else {
        print_integer(printing, shape, hasa_load_integer(shape, address));
    }
}

static bool is_too_deep(const OuterList *lists, HasaValues list)
{
    size_t depth = 0;
    for (; lists; lists = lists->outer, depth++)
        if (lists->list.address == list.address && lists->list.count == list.count && lists->list.shape == list.shape)
            return true;
    return depth > HASA_MAX_LIST_DEPTH;
}

static void print_field(Printing *printing, const HasaField *field, const void *record)
{
    HasaValues values = hasa_reflect_values(field, record);
    if (!field->list && !field->array && !field->buffer) {
        print_value(printing, values.shape, values.address);
        return;
    }
    size_t limit = printing->printer->item_limit ? printing->printer->item_limit : SIZE_MAX, shown = 0;
    if (is_too_deep(printing->lists, values))
        limit = 0;
    OuterList inner = {values, printing->lists};
    printing->lists = &inner;
    print_text(printing, field->map ? "{" : "[");
    for (; shown < values.count && shown < limit && printing->values_left; shown++) {
        print_text(printing, shown ? ", " : "");
        if (field->map) {
            print_field(printing, &values.shape->own_fields[HASA_MAP_KEY], hasa_item(values, shown));
            print_text(printing, ": ");
            print_field(printing, &values.shape->own_fields[HASA_MAP_VALUE], hasa_item(values, shown));
        } else {
            print_value(printing, values.shape, hasa_item(values, shown));
        }
    }
    if (shown < values.count) {
        print_number(printing, shown ? ", ... " : "... ", values.count - shown, 10);
        print_text(printing, " more");
    }
    print_text(printing, field->map ? "}" : "]");
    printing->lists = inner.outer;
}

static Printing start_printing(const HasaPrinter *printer)
{
    return (Printing){.printer = printer, .values_left = printer->item_limit ? MOST_VALUES_SHOWN : SIZE_MAX};
}

void hasa_print_value(const HasaPrinter *printer, const HasaShape *shape, const void *address)
{
    Printing printing = start_printing(printer);
    print_value(&printing, shape, address);
}

void hasa_print_field(const HasaPrinter *printer, const HasaField *field, const void *record)
{
    Printing printing = start_printing(printer);
    print_field(&printing, field, record);
}

void hasa_print_attribute(const HasaPrinter *printer, const HasaWorld *world, const HasaAttribute *attribute,
                          HasaRow row)
{
    const Printing printing = start_printing(printer);
    uint32_t value = hasa_attribute(world, attribute, row);
    switch (attribute->meaning) {
    case HASA_MEANS_FLAG:
        print_integer(&printing, HASA_BUILTIN(BOOL), value);
        break;
    case HASA_MEANS_STATE:
        print_integer(&printing, HASA_BUILTIN(STATE), row.chunk->table->info->states[value]);
        break;
    case HASA_MEANS_COMPONENT:
        print_text(&printing, value ? hasa_component_info(world, (HasaTrait)value)->name : "none");
        break;
    case HASA_MEANS_ENTITY:
        print_handle(&printing, value ? hasa_entity_at(world, value) : (HasaEntity){0});
        break;
    case HASA_MEANS_CHILD:
        print_text(&printing, value ? printer->schema->children.items[value] : "none");
        break;
    default:
        print_number(&printing, "", value, 10);
    }
}
