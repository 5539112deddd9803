/* Holds a save's entity types to their fields' `of`, and its states and conditions to their entity's type. */
#include "scene/reading.h"

bool hasa_has_name_rule(const Reading *reading, const Field *field)
{
    HasaKind kind = field->type->kind;
    if (kind == HASA_KIND_ENTITY_TYPE)
        return hasa_term_name(field->of) != NULL;
    /* Version 1 does not mark what a program assigned, and its schemas had no way to allow another type's name. */
    return (kind == HASA_KIND_STATE || kind == HASA_KIND_CONDITION) && !field->of_any && reading->scene->save.has_rows;
}

static const char *problem_of_type(Arena *arena, Term of, const EntityType *type)
{
    if (!type || !type->id || hasa_has_fitting_part(type, of))
        return NULL;
    if (!type->header.name)
        return "a number, which its 'of' cannot check; to open this save, remove that 'of'";
    return hasa_arena_format(
        arena, "'%s', which has no part that %s %s; to open this save, give it one, or remove the field's 'of'",
        type->header.name, of.component ? "is or extends" : "implements", hasa_term_name(of));
}

static const char *problem_of_switch(Arena *arena, const EntityType *owner, const Type *type, const Symbol *symbol)
{
    if (!owner || !symbol || !symbol->id)
        return NULL;
    if (symbol->name && (type->kind == HASA_KIND_STATE ? hasa_find_state(owner, symbol->name) != NULL
                                                       : hasa_declares_condition(owner, symbol)))
        return NULL;
    return hasa_arena_format(arena, "%s, which is not a %s of %s; to open this save, give the field 'of: any'",
                             symbol->name ? hasa_arena_format(arena, "'%s'", symbol->name) : "a number",
                             type->header.name, owner->header.name);
}

const char *hasa_name_problem(Reading *reading, const Field *field, const Value *value)
{
    if (field->type->kind == HASA_KIND_ENTITY_TYPE)
        return problem_of_type(reading->reader.arena, field->of, value->entity_type);
    reading->type_questions++;
    return problem_of_switch(reading->reader.arena, reading->type, field->type, value->symbol);
}

/* What the file does not give, or marks as unchecked, has another setter. */
static void check_name(Reading *reading, const Field *field, const Value *value, const Place *place)
{
    const char *problem = value->setter == reading->values.setter ? hasa_name_problem(reading, field, value) : NULL;
    if (problem)
        hasa_fault(&reading->reader, value->at, place, "is %s", problem);
}

const Value *hasa_read_ruled_names(Reading *reading, const Node *node, const Field *field, const Value *base,
                                   const Place *place)
{
    if (!hasa_has_items(field)) {
        const Value *value = hasa_read_item(&reading->values, node, field, base, place);
        check_name(reading, field, value, place);
        return value;
    }
    const Value *list = hasa_read_items(&reading->values, node, field, base, place);
    for (size_t i = 0; i < list->count; i++)
        check_name(reading, field, hasa_item_value(field, list->items[i]), &(Place){"an item", NULL, place});
    return list;
}
