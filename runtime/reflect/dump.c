/* Prints an entity for a person to read. It calls no add-on, so that it adds none to a program. */
#include "reflect/print.h"
#include "relations/family.h"
#include "values/containers.h"

enum { MOST_ITEMS_DUMPED = 64 };

static void write_to_stream(void *stream, const char *bytes, size_t length)
{
    (void)fwrite(bytes, 1, length, stream);
}

static void dump_handle(const HasaPrinter *printer, HasaEntity entity)
{
    hasa_print_value(printer, HASA_BUILTIN(ENTITY), &entity);
}

static void dump_fields(const HasaPrinter *printer, const char *lead, const HasaShape *shape, const void *record)
{
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_ALL_FIELDS); hasa_field_next(&it);) {
        fprintf(printer->user, "    %s%s: ", lead, it.field->name);
        if (hasa_is_container(it.field) && !hasa_is_intact(printer->world, it.address))
            fputs("<written by a C assignment>", printer->user);
        else
            hasa_print_field(printer, it.field, record);
        fputc('\n', printer->user);
    }
}

static void dump_record(const HasaPrinter *printer, const HasaShape *shape, const void *record)
{
    if (shape->own_field_count)
        fprintf(printer->user, "  %s:\n", shape->name);
    dump_fields(printer, "", shape, record);
}

static void dump_part(const HasaPrinter *printer, HasaEntity entity, HasaRow row, size_t position)
{
    const HasaWorld *world = printer->world;
    const HasaPartInfo *part = &row.chunk->table->info->parts[position];
    HasaTrait component = hasa_component_of(row, position);
    const HasaComponentInfo *info = hasa_component_info(world, component);
    fprintf(printer->user, "  %s: %s%s, %s%s\n", hasa_part_name(world, part->name), component ? info->name : "nothing",
            part->slot ? " in a slot" : "", hasa_row_has(row, HASA_WORD_ACTIVE + position) ? "active" : "inactive",
            hasa_is_disabled(row, position) ? ", disabled" : "");
    char reason[HASA_MESSAGE_SIZE];
    if (hasa_alive(world, entity) && hasa_why_inactive(world, entity, part->name, reason, sizeof reason))
        fprintf(printer->user, "    # %s\n", reason);
    dump_fields(printer, "", info->shape, hasa_cell(row, position));
    if (info->props_shape)
        dump_fields(printer, "prop ", info->props_shape,
                    hasa_part_props(printer->schema, row.chunk->props, part, component));
}

/* Grants, and what the add-ons keep. The links from one sibling or source to the next are left out. */
static void dump_attributes(const HasaPrinter *printer, HasaRow row)
{
    for (HasaAttributeIter it = {.world = printer->world, .table = row.chunk->table}; hasa_attribute_next(&it);) {
        const HasaAttribute *attribute = &it.attribute;
        uint32_t value = hasa_attribute(printer->world, attribute, row);
        if (value && attribute->place == HASA_IN_ARRAY && attribute->where == HASA_ARRAY_GRANTS)
            fprintf(printer->user, "  condition: %s x%u\n", attribute->item, (unsigned)value);
        if (!value || attribute->place != HASA_IN_RECORD || attribute->meaning == HASA_MEANS_CHILD ||
            strncmp(attribute->name, "next", 4) == 0)
            continue;
        fprintf(printer->user, "  %s%s%s: ", attribute->item ? attribute->item : "", attribute->item ? " " : "",
                attribute->name);
        hasa_print_attribute(printer, printer->world, attribute, row);
        fputc('\n', printer->user);
    }
}

static void dump_children(const HasaPrinter *printer, uint32_t index)
{
    const HasaWorld *world = printer->world;
    size_t count = 0;
    for (uint32_t child = hasa_first_child_index(world, index); child; child = hasa_next_sibling_index(world, child)) {
        if (count++ >= MOST_ITEMS_DUMPED)
            continue;
        HasaChild name = hasa_child_name(world, child);
        fprintf(printer->user, "  child%s%s: ", name ? " " : "", name ? printer->schema->children.items[name] : "");
        dump_handle(printer, hasa_entity_at(world, child));
        fputc('\n', printer->user);
    }
    if (count > MOST_ITEMS_DUMPED)
        fprintf(printer->user, "  ... %lu more children\n", (unsigned long)(count - MOST_ITEMS_DUMPED));
}

static void dump_entity(const HasaPrinter *printer, HasaEntity entity)
{
    const HasaWorld *world = printer->world;
    const HasaSchema *schema = printer->schema;
    HasaRow row = hasa_find_present(world, entity);
    dump_handle(printer, entity);
    if (!row.chunk) {
        fputc('\n', printer->user);
        return;
    }
    HasaState state = row.chunk->table->info->states[hasa_state_position(*hasa_row_entry(world, row))];
    fprintf(printer->user, ", %s%s\n", hasa_state_name(world, state),
            hasa_row_has(row, HASA_WORD_ASLEEP) ? ", asleep" : "");
    dump_attributes(printer, row);
    dump_children(printer, hasa_index(entity));
    dump_record(printer, schema->common.shape, hasa_row_common(row, schema->common.size));
    dump_record(printer, schema->props.shape, row.chunk->props);
    for (size_t part = 0; part < row.chunk->table->part_count; part++)
        dump_part(printer, entity, row, part);
}

void hasa_dump(const HasaWorld *world, HasaEntity entity, FILE *stream)
{
    stream = stream ? stream : stderr;
    if (world)
        dump_entity(&(HasaPrinter){world->head.schema, world, write_to_stream, stream, MOST_ITEMS_DUMPED}, entity);
    else
        fputs("no world\n", stream);
    (void)fflush(stream);
}
