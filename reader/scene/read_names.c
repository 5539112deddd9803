/* Finds what a name in a scene or save means, or what an old one has become. */
#include "scene/reading.h"

#include <string.h>

bool hasa_lists_name(Names names, const char *name)
{
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i].text, name) == 0)
            return true;
    return false;
}

const char *hasa_advise(Reading *reading, const Suggestion *suggestion)
{
    if (reading->scene->is_save)
        return "; to open this save, put that name under 'was' or 'retired' in the schema";
    return hasa_did_you_mean(reading->reader.arena, suggestion);
}

MemberKind hasa_member_kind(const Type *type)
{
    return type->kind == HASA_KIND_STATE       ? MEMBER_STATE
           : type->kind == HASA_KIND_CONDITION ? MEMBER_CONDITION
                                               : MEMBER_PART;
}

const char *hasa_member_noun(MemberKind kind)
{
    static const char *const nouns[] = {"state", "condition", "part", "child"};
    return nouns[kind];
}

const char *hasa_member_section(MemberKind kind)
{
    static const char *const sections[] = {"states", "conditions", "parts", "children"};
    return sections[kind];
}

size_t hasa_member_count(const EntityType *type, MemberKind kind)
{
    const size_t counts[] = {type->state_count, type->conditions.count, type->part_count, type->child_count};
    return counts[kind];
}

const Symbol *hasa_member_symbol(const EntityType *type, MemberKind kind, size_t position)
{
    switch (kind) {
    case MEMBER_STATE:
        return type->states[position].symbol;
    case MEMBER_CONDITION:
        return type->conditions.items[position];
    case MEMBER_PART:
        return type->parts[position].symbol;
    default:
        return type->children[position].symbol;
    }
}

static Names member_was(const EntityType *type, MemberKind kind, size_t position)
{
    switch (kind) {
    case MEMBER_STATE:
        return type->states[position].was;
    case MEMBER_CONDITION:
        return type->conditions_were[position];
    case MEMBER_PART:
        return type->parts[position].header.was;
    default:
        return type->children[position].header.was;
    }
}

size_t hasa_search_member(const EntityType *type, MemberKind kind, const char *name)
{
    size_t count = hasa_member_count(type, kind);
    for (size_t i = 0; i < count; i++) {
        const char *current = hasa_member_symbol(type, kind, i)->name;
        if (current[0] == name[0] && strcmp(current, name) == 0)
            return i;
    }
    for (size_t i = 0; i < count; i++)
        if (hasa_lists_name(member_was(type, kind, i), name))
            return i;
    return hasa_retires(type->header.retired, hasa_member_section(kind), name) ? NAME_RETIRED : NAME_NOT_FOUND;
}

size_t hasa_read_member(Reading *reading, const Node *node, MemberKind kind)
{
    const char *noun = hasa_member_noun(kind);
    const EntityType *type = reading->type;
    size_t position = NAME_NOT_FOUND;
    if (node->kind == NODE_SCALAR)
        position = hasa_search_member(type, kind, node->text);
    if (position < NAME_RETIRED || (position == NAME_RETIRED && reading->scene->is_save))
        return position;

    Reader *reader = &reading->reader;
    const Place owner = {NULL, type->header.name, NULL};
    if (!hasa_read_name(reader, node, &(Place){hasa_arena_format(reader->arena, "a %s", noun), NULL, &owner}))
        return NAME_NOT_FOUND;
    Choices choices = {.suggestion.typed = node->text};
    for (size_t i = 0; i < hasa_member_count(type, kind) && hasa_wants_hints(reader); i++)
        hasa_offer(&choices, hasa_member_symbol(type, kind, i)->name);
    const char *advice = position == NAME_RETIRED ? "; it is retired" : hasa_advise(reading, &choices.suggestion);
    if (!*advice && choices.count)
        advice = hasa_arena_format(reader->arena, "; it has %s", hasa_list_choices(reader->arena, &choices));
    hasa_fault(reader, node->at, &owner, "has no %s '%s'%s", noun, node->text, advice);
    return NAME_NOT_FOUND;
}

size_t hasa_search_field(const Fields *fields, const char *name)
{
    size_t position = hasa_field_position(fields, name);
    for (size_t i = 0; position == NAME_NOT_FOUND && i < hasa_field_count(fields); i++)
        if (hasa_lists_name(hasa_field_at(fields, i)->header.was, name))
            position = i;
    return position;
}

static size_t search_path(const Fields *fields, const char *part, const char *field)
{
    size_t length = strlen(part);
    for (size_t i = 0; i < hasa_field_count(fields); i++) {
        Names was = hasa_field_at(fields, i)->header.was;
        for (size_t n = 0; n < was.count; n++) {
            const char *path = was.items[n].text;
            if (strncmp(path, part, length) == 0 && path[length] == '.' && strcmp(path + length + 1, field) == 0)
                return i;
        }
    }
    return NAME_NOT_FOUND;
}

size_t hasa_search_moved_field(const Fields *fields, const OpenRecord *from, const char *field)
{
    size_t position = search_path(fields, from->names[0], field);
    return position == NAME_NOT_FOUND ? search_path(fields, from->names[1], field) : position;
}

static bool is_concrete(const Definition *definition, DefinitionKind kind)
{
    return definition->kind == kind &&
           (kind != DEFINITION_ENTITY_TYPE || !((const EntityType *)definition->header)->abstract);
}

const Header *hasa_search_definition(const Model *model, DefinitionKind kind, const char *name)
{
    const Definition *definition = hasa_find_definition(model, name);
    if (definition && is_concrete(definition, kind))
        return definition->header;
    for (size_t i = 0; i < model->definition_count; i++) {
        definition = &model->definitions[i];
        if (is_concrete(definition, kind) && hasa_lists_name(definition->header->was, name))
            return definition->header;
    }
    return NULL;
}

bool hasa_retires_definition(const Model *model, DefinitionKind kind, const char *name)
{
    const char *section = kind == DEFINITION_COMPONENT  ? "components"
                          : kind == DEFINITION_RELATION ? "relations"
                                                        : "entities";
    return hasa_retires(model->retired, section, name);
}

const Header *hasa_read_definition(Reading *reading, const Node *node, DefinitionKind kind, const Place *place,
                                   bool *retired)
{
    const Model *model = reading->model;
    Reader *reader = &reading->reader;
    bool in_save = reading->scene->is_save, is_scalar = node->kind == NODE_SCALAR;
    const Header *header = is_scalar ? hasa_search_definition(model, kind, node->text) : NULL;
    *retired = !header && is_scalar && in_save && hasa_retires_definition(model, kind, node->text);
    if (header || *retired || !hasa_read_name(reader, node, place))
        return header;
    if (kind == DEFINITION_ENTITY_TYPE && hasa_find_entity_type(model, node->text)) {
        hasa_fault(reader, node->at, place, "is '%s', which is abstract and so has no entities%s", node->text,
                   in_save ? hasa_advise(reading, NULL) : "");
        return NULL;
    }
    Suggestion suggestion = {.typed = node->text};
    for (size_t i = 0; i < model->definition_count && hasa_wants_hints(reader); i++)
        if (is_concrete(&model->definitions[i], kind))
            hasa_suggest(&suggestion, model->definitions[i].header->name);
    hasa_fault(reader, node->at, place, "is '%s', which is no %s%s", node->text,
               kind == DEFINITION_COMPONENT  ? "component"
               : kind == DEFINITION_RELATION ? "relation"
                                             : "entity type",
               hasa_advise(reading, &suggestion));
    return NULL;
}
