/* Entries for all that is not an entity type. */
#include "inspect/show.h"
#include "inspect/table.h"
#include "inspect/values.h"
#include "schema/lookup.h"

static const char *rules_of(Arena *arena, const Field *field)
{
    Text text = {.arena = arena};
    if (field->min)
        hasa_add_word(
            &text, ", ",
            hasa_arena_format(arena, "min %s", hasa_item_text(arena, field->type, field->min, NUMBERS_AS_WRITTEN)));
    if (field->max)
        hasa_add_word(
            &text, ", ",
            hasa_arena_format(arena, "max %s", hasa_item_text(arena, field->type, field->max, NUMBERS_AS_WRITTEN)));
    if (field->required)
        hasa_add_word(&text, ", ", "required");
    if (field->local)
        hasa_add_word(&text, ", ", "local");
    return hasa_text_string(&text);
}

static void add_fields(const Entry *entry, const char *title, const Fields *fields)
{
    Arena *arena = entry->arena;
    Table table = {.arena = arena};
    for (size_t i = 0; i < hasa_field_count(fields); i++) {
        const Field *field = hasa_field_at(fields, i);
        bool has_default = field->type->kind != HASA_KIND_OPAQUE && !field->required;
        hasa_table_row(&table, field->header.name);
        hasa_table_cell(&table, hasa_field_shape(arena, field));
        hasa_table_cell(&table, has_default ? hasa_field_text(arena, field, field->initial, NUMBERS_AS_WRITTEN) : NULL);
        hasa_table_cell(&table, rules_of(arena, field));
        hasa_table_location(&table, field->header.at);
        hasa_table_remarks(&table, field->header.doc, field->header.was);
    }
    hasa_entry_table(entry, title, &table);
}

static const Data *show_type(Arena *arena, const Type *type)
{
    Entry entry = hasa_entry(arena, hasa_kind_name(type), &type->header);
    hasa_entry_one_fact(&entry, "C type", hasa_printable(arena, type->c_type));
    hasa_entry_one_fact(&entry, "header", hasa_printable(arena, type->c_header));
    if (type->as)
        hasa_entry_one_fact(&entry, "as", hasa_field_shape(arena, &(Field){.type = type->as, .array = type->array}));
    else
        add_fields(&entry, type->kind == HASA_KIND_ONE_OF ? "kinds" : "fields", &type->fields);
    Table table = {.arena = arena};
    for (size_t i = 0; i < type->constant_count; i++) {
        const Constant *constant = &type->constants[i];
        hasa_table_row(&table, constant->header.name);
        hasa_table_cell(&table, hasa_item_text(arena, hasa_builtin_type(HASA_KIND_INT64),
                                               &(Value){.integer = constant->number}, NUMBERS_IN_DECIMAL));
        hasa_table_remarks(&table, constant->header.doc, constant->header.was);
    }
    hasa_entry_table(&entry, "names", &table);
    return entry.data;
}

static const char *signature(Arena *arena, const Method *method)
{
    static const char *const passes[] = {[PASS_BY_VALUE] = "", [PASS_IN] = "in ", [PASS_OUT] = "out "};
    Text arguments = {.arena = arena};
    for (size_t i = 0; i < method->arguments.count; i++) {
        const Field *field = &method->arguments.items[i];
        hasa_add_word(&arguments, ", ",
                      hasa_arena_format(arena, "%s: %s%s", field->header.name, passes[field->pass],
                                        hasa_field_shape(arena, field)));
    }
    return hasa_arena_format(arena, "%s(%s)%s%s", method->header.name, hasa_text_string(&arguments),
                             method->returns ? " -> " : "", method->returns ? method->returns->header.name : "");
}

static const Data *show_interface(Arena *arena, const Interface *interface)
{
    Entry entry = hasa_entry(arena, "interface", &interface->header);
    Data *implementers = hasa_data_list(arena);
    for (size_t i = 0; i < interface->implementer_count; i++)
        hasa_data_push_string(implementers, interface->implementers[i]->header.name);
    hasa_entry_fact(&entry, "implemented by", implementers);
    Table table = {.arena = arena};
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        hasa_table_row(&table, signature(arena, method));
        hasa_table_cell(&table, method->parallel ? "parallel" : NULL);
        hasa_table_cell(&table, method->birth_order ? "order: birth" : NULL);
        hasa_table_cell(&table, method->combine
                                    ? hasa_arena_format(arena, "combine: %s", hasa_combine_word(method->combine))
                                    : NULL);
        hasa_table_remarks(&table, method->header.doc, method->header.was);
    }
    hasa_entry_table(&entry, "methods", &table);
    return entry.data;
}

static void add_links(const Entry *entry, const Component *component)
{
    Table table = {.arena = entry->arena};
    for (size_t i = 0; i < component->link_count; i++) {
        const Link *link = component->links[i];
        hasa_table_row(&table, link->header.name);
        hasa_table_cell(&table, link->target->header.name);
        hasa_table_cell(&table, link->optional ? "optional" : NULL);
        hasa_table_cell(&table, link->active ? "active" : NULL);
        hasa_table_remarks(&table, link->header.doc, link->header.was);
    }
    hasa_entry_table(entry, "links", &table);
}

static void add_uses(const Entry *entry, const Model *model, const Component *component)
{
    Arena *arena = entry->arena;
    Table table = {.arena = arena};
    for (size_t t = 0; t < model->entity_type_count; t++) {
        const EntityType *type = model->entity_types[t];
        for (size_t p = 0; p < type->part_count; p++) {
            const Part *part = &type->parts[p];
            bool holds = part->component && hasa_component_is(part->component, component);
            if (!holds && !hasa_slot_accepts(part, component))
                continue;
            hasa_table_row(&table, hasa_arena_format(arena, "%s.%s", type->header.name, part->header.name));
            hasa_table_location(&table, part->header.at);
            if (!holds)
                hasa_table_cell(&table, "a slot that takes it");
            else if (part->component != component)
                hasa_table_cell(&table, hasa_arena_format(arena, "as %s", part->component->header.name));
        }
    }
    hasa_entry_table(entry, "used in", &table);
}

static const Data *show_component(Arena *arena, const Model *model, const Component *component)
{
    Entry entry = hasa_entry(arena, component->is_tag ? "tag" : "component", &component->header);
    hasa_entry_one_fact(&entry, "extends", component->parent ? component->parent->header.name : NULL);
    hasa_entry_fact(&entry, "implements", hasa_interface_names(arena, component));
    hasa_entry_fact(&entry, "hooks", hasa_hook_names(arena, component));
    hasa_entry_fact(&entry, "sets states", hasa_symbol_names(arena, &component->sets_states));
    add_fields(&entry, "props", &component->props);
    add_fields(&entry, "fields", &component->fields);
    add_links(&entry, component);
    add_uses(&entry, model, component);
    return entry.data;
}

static const Data *show_query(Arena *arena, const Query *query)
{
    Entry entry = hasa_entry(arena, "query", &query->header);
    hasa_entry_fact(&entry, "all", hasa_term_names(arena, query->all, query->all_count));
    hasa_entry_fact(&entry, "any", hasa_term_names(arena, query->any, query->any_count));
    hasa_entry_fact(&entry, "optional", hasa_term_names(arena, query->optional, query->optional_count));
    hasa_entry_fact(&entry, "none", hasa_term_names(arena, query->none, query->none_count));
    hasa_entry_fact(&entry, "states", hasa_symbol_names(arena, &query->states));
    hasa_entry_one_fact(&entry, "spans", query->spans ? "true" : NULL);
    return entry.data;
}

static void add_data_entries(Table *entries, Table *values, const Fields *fields, const DataEntry *const *items,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const DataEntry *item = items[i];
        Text parents = {.arena = entries->arena};
        for (size_t p = 0; p < item->parent_count; p++) {
            hasa_text_add(&parents, p ? ", " : "extends ");
            hasa_text_add(&parents, item->parents[p]->header.name);
        }
        hasa_table_row(entries, item->header.name);
        hasa_table_cell(entries, item->abstract ? "abstract" : NULL);
        hasa_table_cell(entries, hasa_text_string(&parents));
        hasa_table_location(entries, item->header.at);
        hasa_table_remarks(entries, item->header.doc, item->header.was);
        hasa_table_settings(values, item->header.name, fields, item->values, NULL);
    }
}

static const Data *show_table(Arena *arena, const DataTable *table)
{
    Entry entry = hasa_entry(arena, "data table", &table->record.header);
    add_fields(&entry, "fields", &table->record.fields);
    Table entries = {.arena = arena};
    Table values = {.arena = arena};
    add_data_entries(&entries, &values, &table->record.fields, table->abstract_entries, table->abstract_count);
    add_data_entries(&entries, &values, &table->record.fields, table->entries, table->entry_count);
    hasa_entry_table(&entry, "entries", &entries);
    hasa_entry_table(&entry, "values", &values);
    return entry.data;
}

static const Data *show_relation(Arena *arena, const Relation *relation)
{
    Entry entry = hasa_entry(arena, "relation", &relation->header);
    hasa_entry_one_fact(&entry, "from", hasa_term_name(relation->from));
    hasa_entry_one_fact(&entry, "to", hasa_term_name(relation->to));
    hasa_entry_one_fact(&entry, "grants", relation->grants ? relation->grants->name : NULL);
    hasa_entry_one_fact(&entry, "if lost", relation->destroys ? "destroy" : "clear");
    return entry.data;
}

static const Data *show_event(Arena *arena, const Event *event)
{
    Entry entry = hasa_entry(arena, "event", &event->record.header);
    add_fields(&entry, "fields", &event->record.fields);
    return entry.data;
}

const Data *hasa_show_definition(Arena *arena, const Model *model, const Definition *definition)
{
    const char *name = definition->header->name;
    switch (definition->kind) {
    case DEFINITION_TYPE:
        return show_type(arena, hasa_find_type(model, name));
    case DEFINITION_INTERFACE:
        return show_interface(arena, hasa_find_interface(model, name));
    case DEFINITION_COMPONENT:
        return show_component(arena, model, hasa_find_component(model, name));
    case DEFINITION_ENTITY_TYPE:
        return hasa_show_entity_type(arena, model, hasa_find_entity_type(model, name));
    case DEFINITION_TABLE:
        return show_table(arena, hasa_find_table(model, name));
    case DEFINITION_RELATION:
        return show_relation(arena, hasa_find_relation(model, name));
    case DEFINITION_EVENT:
        return show_event(arena, &model->events[definition->position]);
    default:
        return show_query(arena, &model->queries[definition->position]);
    }
}
