#include "c/name_check.h"

#include "c/file_names.h"
#include "c/patterns.h"
#include "schema/lookup.h"

#include <string.h>

/* The members that generated code always has, by the struct that has them. */
typedef struct OwnMembers {
    Identifiers iterator;
    Identifiers component_iterator;
    Identifiers span;
    Identifiers def;
    Identifiers storage;
} OwnMembers;

static Identifiers own_members(NameChecker *checker, const char *names, const NameSource *source)
{
    Identifiers scope = {0};
    for (size_t length; (length = strcspn(names, " ")) > 0; names += length + (names[length] == ' '))
        hasa_declare_identifier(checker, &scope, hasa_arena_copy(checker->spelling->arena, names, length), source);
    return scope;
}

/* A member may not be named as a type or a constant. A parameter would hide a function as well. */
static bool check_member(NameChecker *checker, const char *identifier, const NameSource *source, bool parameter)
{
    bool like_a_function = identifier[0] >= 'a' && identifier[0] <= 'z';
    return hasa_check_unreserved(checker, SCOPE_MEMBER, identifier, source) &&
           ((like_a_function && !parameter) || hasa_check_undeclared(checker, &checker->file, identifier, source));
}

static NameSource member_of(const char *kind, const Header *header, const char *owner)
{
    return (NameSource){.kind = kind, .name = header->name, .owner = owner, .at = header->at};
}

static void check_fields(NameChecker *checker, const Fields *fields, const char *owner, bool arguments)
{
    for (size_t i = 0; i < fields->count; i++) {
        NameSource source = member_of(arguments ? "argument" : "field", &fields->items[i].header, owner);
        if (source.name)
            check_member(checker, source.name, &source, arguments);
    }
}

static void check_interface(NameChecker *checker, const Interface *interface)
{
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        NameSource source = member_of("method", &method->header, interface->header.name);
        if (source.name)
            check_member(checker, source.name, &source, false);
        check_fields(checker, &method->arguments, source.name, true);
    }
}

/* A component's struct, and that of its props, may start with its parent's under that one's name. */
static Identifiers embedded_parent(NameChecker *checker, const Component *component, bool embeds)
{
    Identifiers embedded = {0};
    if (embeds) {
        NameSource *parent = ARENA_NEW(checker->spelling->arena, NameSource);
        *parent =
            (NameSource){.kind = "its parent", .name = component->parent->header.name, .at = component->header.at};
        hasa_declare_identifier(checker, &embedded, hasa_snake_case(checker->spelling->arena, parent->name), parent);
    }
    return embedded;
}

static void check_beside(NameChecker *checker, const Identifiers *embedded, const char *kind, const Fields *fields,
                         const char *owner)
{
    for (size_t i = 0; i < fields->count; i++) {
        NameSource field = member_of(kind, &fields->items[i].header, owner);
        if (field.name && check_member(checker, field.name, &field, false))
            hasa_check_undeclared(checker, embedded, field.name, &field);
    }
}

static void check_component(NameChecker *checker, const OwnMembers *own, const Component *component)
{
    Arena *arena = checker->spelling->arena;
    const char *name = component->header.name;
    const char *member = hasa_snake_case(arena, name);
    NameSource source = member_of("component", &component->header, NULL);
    if (check_member(checker, member, &source, true))
        hasa_check_undeclared(checker, &own->component_iterator, member, &source);

    Identifiers in_props = embedded_parent(checker, component, component->props.first > 0);
    check_beside(checker, &in_props, "prop", &component->props, name);
    Identifiers embedded = embedded_parent(checker, component, component->parent && !component->parent->is_tag);
    check_beside(checker, &embedded, "field", &component->fields, name);
    for (size_t i = 0; i < component->link_count; i++) {
        if (!component->links[i] || component->links[i]->owner != component)
            continue;
        NameSource link = member_of("link", &component->links[i]->header, name);
        if (check_member(checker, link.name, &link, false))
            hasa_check_undeclared(checker, &embedded, link.name, &link);
    }
}

static void check_part_name(NameChecker *checker, const OwnMembers *own, const Symbol *symbol)
{
    NameSource source = {.kind = "part", .name = symbol->name, .at = symbol->at};
    if (check_member(checker, symbol->name, &source, false))
        hasa_check_undeclared(checker, &own->storage, symbol->name, &source);
}

static void check_parts(NameChecker *checker, const OwnMembers *own, const EntityType *type)
{
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        NameSource source = member_of("part", &part->header, NULL);
        if (!source.name)
            continue;
        if (!hasa_part_is_slot(part))
            hasa_check_undeclared(checker, &own->iterator, source.name, &source);
        if (part->component && !part->component->is_tag)
            hasa_check_undeclared(checker, &own->def, source.name, &source);
    }
}

/* A span has an array for each component of `all` that is no tag. */
static void check_span(NameChecker *checker, const OwnMembers *own, const Query *query)
{
    for (size_t i = 0; query->spans && i < query->all_count; i++) {
        const Component *component = query->all[i].component;
        if (!component || component->is_tag)
            continue;
        NameSource source = {.kind = "component", .name = component->header.name, .at = query->all[i].at};
        hasa_check_undeclared(checker, &own->span, hasa_snake_case(checker->spelling->arena, source.name), &source);
    }
}

/* An event's iterator points to it under its name. */
static void check_event(NameChecker *checker, const Event *event)
{
    NameSource source = member_of("event", &event->record.header, NULL);
    check_member(checker, hasa_snake_case(checker->spelling->arena, source.name), &source, false);
    check_fields(checker, &event->record.fields, source.name, false);
}

static void check_members(NameChecker *checker)
{
    static const NameSource in_iterator = {.kind = "a member of every loop's iterator"};
    static const NameSource in_component_iterator = {.kind = "a member of the iterator over a component"};
    static const NameSource in_def = {.kind = "a member of every entity type's def"};
    static const NameSource in_span = {.kind = "a member of every span"};
    const OwnMembers own = {
        .iterator = own_members(checker, ITERATOR_MEMBERS, &in_iterator),
        .component_iterator = own_members(checker, COMPONENT_ITERATOR_MEMBERS, &in_component_iterator),
        .span = own_members(checker, SPAN_MEMBERS, &in_span),
        .def = own_members(checker, DEF_MEMBERS, &in_def),
        .storage = own_members(checker, STORAGE_MEMBERS, &in_def),
    };
    const Model *model = checker->spelling->model;
    check_fields(checker, &model->globals.fields, "globals", false);
    check_fields(checker, &model->common.fields, "common", false);
    check_fields(checker, &model->props.fields, "props", false);
    for (size_t i = 0; i < model->type_count; i++)
        if (model->types[i])
            check_fields(checker, &model->types[i]->fields, model->types[i]->header.name, false);
    for (size_t i = 0; i < model->interface_count; i++)
        if (model->interfaces[i])
            check_interface(checker, model->interfaces[i]);
    for (size_t i = 0; i < model->component_count; i++)
        if (model->components[i])
            check_component(checker, &own, model->components[i]);
    for (size_t i = 0; i < model->table_count; i++)
        if (model->tables[i])
            check_fields(checker, &model->tables[i]->record.fields, model->tables[i]->record.header.name, false);
    for (size_t i = 0; i < model->event_count; i++)
        check_event(checker, &model->events[i]);
    for (size_t i = 0; i < model->query_count; i++)
        check_span(checker, &own, &model->queries[i]);
    for (size_t i = 0; i < model->parts.count; i++)
        check_part_name(checker, &own, model->parts.items[i]);
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (model->entity_types[i])
            check_parts(checker, &own, model->entity_types[i]);
}

void hasa_check_c_names(Diagnostics *diagnostics, Spelling *spelling)
{
    NameChecker checker = hasa_name_checker(diagnostics, spelling);
    hasa_declare_file_names(&checker);
    check_members(&checker);
    spelling->taken = checker.file.identifiers;
}
