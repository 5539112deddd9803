/* Entries for all that is not an entity type. */
#include "inspect/publisher.h"
#include "inspect/show.h"
#include "inspect/table.h"
#include "inspect/values.h"
#include "schema/lookup.h"

static void add_one_fact(const Entry *entry, const char *label, const char *name)
{
    Data *names = hasa_data_list(entry->arena);
    if (name)
        hasa_data_push_string(names, name);
    hasa_entry_fact(entry, label, names);
}

static const char *shape_of(Arena *arena, const Field *field)
{
    const char *name = field->type->header.name;
    if (field->array)
        return hasa_arena_format(arena, "%s[%lu]", name, (unsigned long)field->array);
    return field->list ? hasa_arena_format(arena, "list of %s", name) : name;
}

static const char *bounds_of(Arena *arena, const Field *field)
{
    Text text = {.arena = arena};
    if (field->min)
        hasa_add_word(&text, ", ", hasa_arena_format(arena, "min %s", hasa_item_text(arena, field->type, field->min)));
    if (field->max)
        hasa_add_word(&text, ", ", hasa_arena_format(arena, "max %s", hasa_item_text(arena, field->type, field->max)));
    return hasa_text_string(&text);
}

static void add_fields(const Entry *entry, const Fields *fields)
{
    Arena *arena = entry->arena;
    Table table = {.arena = arena};
    for (size_t i = 0; i < hasa_field_count(fields); i++) {
        const Field *field = hasa_field_at(fields, i);
        hasa_table_row(&table, field->header.name);
        hasa_table_cell(&table, shape_of(arena, field));
        hasa_table_cell(&table,
                        field->type->kind == HASA_KIND_OPAQUE ? NULL : hasa_field_text(arena, field, field->initial));
        hasa_table_cell(&table, bounds_of(arena, field));
        hasa_table_location(&table, field->header.at);
        hasa_table_remarks(&table, field->header.doc, field->header.was);
    }
    hasa_entry_table(entry, "fields", &table);
}

static const Data *show_type(Arena *arena, const Type *type)
{
    Entry entry = hasa_entry(arena, hasa_kind_name(type), &type->header);
    add_one_fact(&entry, "C type", hasa_printable(arena, type->c_type));
    add_one_fact(&entry, "header", hasa_printable(arena, type->c_header));
    add_fields(&entry, &type->fields);
    Table table = {.arena = arena};
    for (size_t i = 0; i < type->constant_count; i++) {
        const Constant *constant = &type->constants[i];
        hasa_table_row(&table, constant->header.name);
        hasa_table_cell(
            &table, hasa_item_text(arena, hasa_builtin_type(HASA_KIND_INT64), &(Value){.integer = constant->number}));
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
        hasa_add_word(
            &arguments, ", ",
            hasa_arena_format(arena, "%s: %s%s", field->header.name, passes[field->pass], shape_of(arena, field)));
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
        hasa_table_remarks(&table, method->header.doc, method->header.was);
    }
    hasa_entry_table(&entry, "methods", &table);
    return entry.data;
}

static void add_behaviour(const Entry *entry, const Component *component)
{
    Data *interfaces = hasa_data_list(entry->arena);
    for (size_t i = 0; i < component->implementation_count; i++)
        hasa_data_push_string(interfaces, component->implementations[i].interface->header.name);
    hasa_entry_fact(entry, "implements", interfaces);
    Data *hooks = hasa_data_list(entry->arena);
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (component->hooks[hook])
            hasa_data_push_string(hooks, hasa_hook_word(hook));
    hasa_entry_fact(entry, "hooks", hooks);
    Data *states = hasa_data_list(entry->arena);
    for (size_t i = 0; i < component->sets_states.count; i++)
        hasa_data_push_string(states, component->sets_states.items[i]->name);
    hasa_entry_fact(entry, "sets states", states);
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
    add_one_fact(&entry, "extends", component->parent ? component->parent->header.name : NULL);
    add_behaviour(&entry, component);
    add_fields(&entry, &component->fields);
    add_links(&entry, component);
    add_uses(&entry, model, component);
    return entry.data;
}

static void add_terms(const Entry *entry, const char *label, const Term *terms, size_t count)
{
    Data *names = hasa_data_list(entry->arena);
    for (size_t i = 0; i < count; i++)
        hasa_data_push_string(names,
                              terms[i].component ? terms[i].component->header.name : terms[i].interface->header.name);
    hasa_entry_fact(entry, label, names);
}

static const Data *show_query(Arena *arena, const Query *query)
{
    Entry entry = hasa_entry(arena, "query", &query->header);
    add_terms(&entry, "all", query->all, query->all_count);
    add_terms(&entry, "none", query->none, query->none_count);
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
    default:
        return show_query(arena, &model->queries[definition->position]);
    }
}
