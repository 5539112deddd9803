/* Prints an entity for a person to read. */
#include "reflect/values.h"
#include "relations/family.h"

#include <inttypes.h>
#include <stdlib.h>

/* What one array or list shows at most, and one field with all that is in it. */
enum { MAX_ITEMS = 64, MAX_VALUES = 1000 };

typedef struct Dump {
    const HasaWorld *world;
    FILE *out;
    size_t values_left;
} Dump;

static void print_entity(const Dump *dump, HasaEntity entity)
{
    HasaRow row = hasa_search_present(dump->world, entity);
    if (hasa_is_null(entity))
        fputs("none", dump->out);
    else
        fprintf(dump->out, "%s 0x%" PRIx64 "%s", row.chunk ? row.chunk->table->info->name : "entity", entity.bits,
                row.chunk && *hasa_tag(row) & HASA_TAG_LIVE ? "" : " (stale)");
}

/* With few digits if they read back as the same number. */
static void print_real(const Dump *dump, const HasaShape *shape, double value)
{
    bool narrow = shape->kind == HASA_KIND_FLOAT;
    char text[40];
    for (int digits = narrow ? 6 : 15; digits <= (narrow ? 9 : 17); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((narrow ? strtof(text, NULL) : strtod(text, NULL)) == value)
            break;
    }
    for (const char *at = text; *at; at++)
        fputc(*at == ',' ? '.' : *at, dump->out);
}

static void print_string(const Dump *dump, const char *string)
{
    fputc('"', dump->out);
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        if (*at < ' ' || *at == 0x7f)
            fprintf(dump->out, "\\x%02x", (unsigned)*at);
        else
            fprintf(dump->out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    fputc('"', dump->out);
}

static void print_flags(const Dump *dump, const HasaShape *shape, uint64_t bits)
{
    const char *separator = "";
    fputc('[', dump->out);
    for (size_t i = 0; i < shape->constant_count; i++) {
        uint64_t mask = (uint64_t)shape->constants[i].value;
        if (mask && (bits & mask) == mask) {
            fprintf(dump->out, "%s%s", separator, shape->constants[i].name);
            separator = ", ";
            bits &= ~mask;
        }
    }
    if (bits)
        fprintf(dump->out, "%s0x%" PRIx64, separator, bits);
    fputc(']', dump->out);
}

/* NULL for a plain number, and for one that has no name. */
static const char *name_of(const HasaWorld *world, const HasaShape *shape, uint64_t value)
{
    for (size_t i = 0; i < shape->constant_count; i++)
        if ((uint64_t)shape->constants[i].value == value)
            return shape->constants[i].name;
    switch (shape->kind) {
    case HASA_KIND_BOOL:
        return value ? "true" : "false";
    case HASA_KIND_STATE:
        return hasa_state_name(world, (HasaState)value);
    case HASA_KIND_CONDITION:
        return hasa_condition_name(world, (HasaCondition)value);
    case HASA_KIND_PART:
        return hasa_part_name(world, (HasaPart)value);
    case HASA_KIND_ENTITY_TYPE:
        return hasa_type_name(world, (HasaType)value);
    default:
        return NULL;
    }
}

static void print_integer(const Dump *dump, const HasaShape *shape, uint64_t value)
{
    const char *name = name_of(dump->world, shape, value);
    bool negative = hasa_kind_is_signed(shape->kind) && value >> 63;
    if (name)
        fputs(name, dump->out);
    else
        fprintf(dump->out, "%s%" PRIu64, negative ? "-" : "", negative ? 0 - value : value);
}

static void print_field(Dump *dump, const HasaField *field, const void *record, const HasaTrail *trail);

static void print_struct(Dump *dump, const HasaShape *shape, const void *record, const HasaTrail *trail)
{
    const HasaField *field;
    fputc('{', dump->out);
    for (size_t i = 0; (field = hasa_reflect_field(shape, i)); i++) {
        fputs(i ? ", " : "", dump->out);
        print_field(dump, field, record, trail);
    }
    fputc('}', dump->out);
}

static void print_value(Dump *dump, const HasaShape *shape, const void *address, const HasaTrail *trail)
{
    dump->values_left -= dump->values_left > 0;
    switch (shape->kind) {
    case HASA_KIND_FLOAT:
    case HASA_KIND_DOUBLE:
        print_real(dump, shape, hasa_load_real(shape, address));
        break;
    case HASA_KIND_STRING:
        print_string(dump, hasa_load_string(address));
        break;
    case HASA_KIND_ENTITY:
        print_entity(dump, (HasaEntity){hasa_load_integer(shape, address)});
        break;
    case HASA_KIND_FLAGS:
        print_flags(dump, shape, hasa_load_integer(shape, address));
        break;
    case HASA_KIND_STRUCT:
        print_struct(dump, shape, address, trail);
        break;
    case HASA_KIND_OPAQUE:
        fprintf(dump->out, "<%s>", shape->name);
        break;
    default:
        print_integer(dump, shape, hasa_load_integer(shape, address));
    }
}

static void print_field(Dump *dump, const HasaField *field, const void *record, const HasaTrail *trail)
{
    HasaValues values = hasa_reflect_values(field, record);
    fprintf(dump->out, "%s: ", field->name);
    if (!field->list && !field->array) {
        print_value(dump, values.shape, values.address, trail);
        return;
    }
    HasaTrail inner = {values, trail};
    size_t shown = 0, limit = hasa_trail_find(trail, values) ? 0 : MAX_ITEMS;
    fputc('[', dump->out);
    for (; shown < values.count && shown < limit && dump->values_left; shown++) {
        fputs(shown ? ", " : "", dump->out);
        print_value(dump, values.shape, (const unsigned char *)values.address + shown * values.shape->size, &inner);
    }
    if (shown < values.count)
        fprintf(dump->out, "%s... %lu more", shown ? ", " : "", (unsigned long)(values.count - shown));
    fputc(']', dump->out);
}

static void print_fields(Dump *dump, const HasaShape *shape, const void *record)
{
    const HasaField *field;
    for (size_t i = 0; (field = hasa_reflect_field(shape, i)); i++) {
        fputs("    ", dump->out);
        dump->values_left = MAX_VALUES;
        print_field(dump, field, record, NULL);
        fputc('\n', dump->out);
    }
}

static void print_record(Dump *dump, const HasaShape *shape, const void *record)
{
    if (shape->own_field_count)
        fprintf(dump->out, "  %s:\n", shape->name);
    print_fields(dump, shape, record);
}

static void print_part(Dump *dump, HasaRow row, size_t part)
{
    const HasaMember *member = &row.chunk->members[part];
    const HasaShape *shape = hasa_component_info(dump->world, hasa_component_of(row, member))->shape;
    fprintf(dump->out, "  %s: %s%s, %s%s\n", hasa_part_name(dump->world, member->name), shape ? shape->name : "nothing",
            member->component ? "" : " in a slot", hasa_active_words(row)[part] & hasa_bit(row) ? "active" : "inactive",
            hasa_disabled_words(row)[part] & hasa_bit(row) ? ", disabled" : "");
    print_fields(dump, shape, hasa_cell(row, member->column));
}

static void print_switches(const Dump *dump, HasaRow row)
{
    const HasaTypeInfo *type = row.chunk->table->info;
    fprintf(dump->out, ", %s%s\n", hasa_state_name(dump->world, type->states[hasa_state_position(*hasa_tag(row))]),
            hasa_words(row)[HASA_WORD_ASLEEP] & hasa_bit(row) ? ", asleep" : "");
    for (size_t i = 0; i < type->condition_count; i++)
        if (hasa_conditions(row)->grants[i])
            fprintf(dump->out, "  condition: %s x%u\n", hasa_condition_name(dump->world, type->conditions[i]),
                    (unsigned)hasa_conditions(row)->grants[i]);
}

static void print_relative(const Dump *dump, const char *relation, uint32_t index, HasaChild name)
{
    fprintf(dump->out, "  %s%s%s: ", relation, name ? " " : "",
            name ? dump->world->head.schema->children.items[name] : "");
    print_entity(dump, hasa_handle(*hasa_tag(hasa_row_of_index(dump->world, index))));
    fputc('\n', dump->out);
}

static void print_family(const Dump *dump, uint32_t index)
{
    const HasaWorld *world = dump->world;
    if (hasa_parent_index(world, index))
        print_relative(dump, "parent", hasa_parent_index(world, index), 0);
    size_t count = 0;
    for (uint32_t child = hasa_first_child_index(world, index); child; child = hasa_kin(world, child)->next)
        if (count++ < MAX_ITEMS)
            print_relative(dump, "child", child, hasa_kin(world, child)->name);
    if (count > MAX_ITEMS)
        fprintf(dump->out, "  ... %lu more children\n", (unsigned long)(count - MAX_ITEMS));
}

static void print_whole(Dump *dump, HasaEntity entity)
{
    const HasaSchema *schema = dump->world->head.schema;
    HasaRow row = hasa_search_present(dump->world, entity);
    print_entity(dump, entity);
    if (!row.chunk) {
        fputc('\n', dump->out);
        return;
    }
    print_switches(dump, row);
    print_family(dump, hasa_index(entity.bits));
    print_record(dump, schema->common.shape, hasa_row_common(row, schema->common.size));
    print_record(dump, schema->props.shape, row.chunk->props);
    for (size_t part = 0; part < row.chunk->table->part_count; part++)
        print_part(dump, row, part);
}

void hasa_dump(const HasaWorld *world, HasaEntity entity, FILE *stream)
{
    Dump dump = {.world = world, .out = stream ? stream : stderr};
    if (world)
        print_whole(&dump, entity);
    else
        fputs("no world\n", dump.out);
    fflush(dump.out);
}
