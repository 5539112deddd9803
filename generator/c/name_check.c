#include "c/name_check.h"

#include "c/file_names.h"
#include "c/patterns.h"
#include "schema/lookup.h"

#include <string.h>

/* The members that generated code always has, by the struct that has them. */
typedef struct OwnMembers {
    Claims iterator;
    Claims component_iterator;
    Claims def;
    Claims storage;
} OwnMembers;

static Claims own_members(NameChecker *checker, const char *names, const Claimant *claimant)
{
    Claims scope = {0};
    for (size_t length; (length = strcspn(names, " ")) > 0; names += length + (names[length] == ' '))
        hasa_claim_identifier(checker, &scope, hasa_arena_copy(checker->spelling->arena, names, length), claimant);
    return scope;
}

/* A member may not be named as a type or a constant. A parameter would hide a function as well. */
static bool check_member(NameChecker *checker, const char *identifier, const Claimant *claimant, bool parameter)
{
    bool like_a_function = identifier[0] >= 'a' && identifier[0] <= 'z';
    return hasa_check_unreserved(checker, SCOPE_MEMBER, identifier, claimant) &&
           ((like_a_function && !parameter) || hasa_check_unclaimed(checker, &checker->file, identifier, claimant));
}

static Claimant member_of(const char *kind, const Header *header, const char *owner)
{
    return (Claimant){.kind = kind, .name = header->name, .owner = owner, .at = header->at};
}

static void check_fields(NameChecker *checker, const Fields *fields, const char *owner, bool arguments)
{
    for (size_t i = 0; i < fields->count; i++) {
        Claimant claimant = member_of(arguments ? "argument" : "field", &fields->items[i].header, owner);
        if (claimant.name)
            check_member(checker, claimant.name, &claimant, arguments);
    }
}

static void check_interface(NameChecker *checker, const Interface *interface)
{
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        Claimant claimant = member_of("method", &method->header, interface->header.name);
        if (claimant.name)
            check_member(checker, claimant.name, &claimant, false);
        check_fields(checker, &method->arguments, claimant.name, true);
    }
}

static void check_component(NameChecker *checker, const OwnMembers *own, const Component *component)
{
    Arena *arena = checker->spelling->arena;
    const char *name = component->header.name;
    const char *member = hasa_snake_case(arena, name);
    Claimant claimant = member_of("component", &component->header, NULL);
    if (check_member(checker, member, &claimant, true))
        hasa_check_unclaimed(checker, &own->component_iterator, member, &claimant);

    Claims embedded = {0};
    Claimant parent;
    if (component->parent && !component->parent->is_tag) {
        parent = member_of("its parent", &component->parent->header, NULL);
        parent.at = component->header.at;
        hasa_claim_identifier(checker, &embedded, hasa_snake_case(arena, parent.name), &parent);
    }
    check_fields(checker, &component->fields, name, false);
    for (size_t i = 0; i < component->fields.count; i++) {
        Claimant field = member_of("field", &component->fields.items[i].header, name);
        if (field.name)
            hasa_check_unclaimed(checker, &embedded, field.name, &field);
    }
    for (size_t i = 0; i < component->link_count; i++) {
        if (!component->links[i] || component->links[i]->owner != component)
            continue;
        Claimant link = member_of("link", &component->links[i]->header, name);
        if (check_member(checker, link.name, &link, false))
            hasa_check_unclaimed(checker, &embedded, link.name, &link);
    }
}

static void check_part_name(NameChecker *checker, const OwnMembers *own, const Symbol *symbol)
{
    Claimant claimant = {.kind = "part", .name = symbol->name, .at = symbol->at};
    if (check_member(checker, symbol->name, &claimant, false))
        hasa_check_unclaimed(checker, &own->storage, symbol->name, &claimant);
}

static void check_parts(NameChecker *checker, const OwnMembers *own, const EntityType *type)
{
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        Claimant claimant = member_of("part", &part->header, NULL);
        if (!claimant.name)
            continue;
        if (!hasa_part_is_slot(part))
            hasa_check_unclaimed(checker, &own->iterator, claimant.name, &claimant);
        if (part->component && !part->component->is_tag)
            hasa_check_unclaimed(checker, &own->def, claimant.name, &claimant);
    }
}

static void check_members(NameChecker *checker)
{
    static const Claimant in_iterator = {.kind = "a member of every loop's iterator"};
    static const Claimant in_component_iterator = {.kind = "a member of the iterator over a component"};
    static const Claimant in_def = {.kind = "a member of every entity type's def"};
    const OwnMembers own = {
        .iterator = own_members(checker, ITERATOR_MEMBERS, &in_iterator),
        .component_iterator = own_members(checker, COMPONENT_ITERATOR_MEMBERS, &in_component_iterator),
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
    for (size_t i = 0; i < model->parts.count; i++)
        check_part_name(checker, &own, model->parts.items[i]);
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (model->entity_types[i])
            check_parts(checker, &own, model->entity_types[i]);
}

void hasa_check_c_names(Diagnostics *diagnostics, const Spelling *spelling)
{
    NameChecker checker = hasa_name_checker(diagnostics, spelling);
    hasa_claim_file_names(&checker);
    check_members(&checker);
}
