/* Says which fields may lie where. */
#include "schema/loader.h"
#include "schema/order.h"

static bool holds_state(FieldHome home)
{
    return home == HOME_COMPONENT || home == HOME_COMMON || home == HOME_GLOBALS;
}

static bool is_constant(FieldHome home)
{
    return home == HOME_PROPS || home == HOME_TABLE;
}

static bool can_be_key(const Type *type)
{
    HasaNumberForm form = hasa_number_form(type->kind);
    if (form == HASA_SIGNED || form == HASA_UNSIGNED)
        return hasa_is_builtin(type);
    return type->kind == HASA_KIND_ENUM || type->kind == HASA_KIND_ENTITY || type->kind == HASA_KIND_ENTITY_TYPE ||
           type->kind == HASA_KIND_ENTRY;
}

/* Each of these gives the rest of a sentence about the field, or NULL if all is well. */

static const char *container_problem(FieldHome home, const Field *field)
{
    bool is_text = field->type->kind == HASA_KIND_TEXT;
    if (is_text && hasa_has_items(field))
        return "cannot have texts as its items; use 'string'";
    if (holds_state(home))
        return NULL;
    if (is_text)
        return "cannot be a text, which must lie directly in a component's fields, 'common' or 'globals'; use 'string'";
    if (field->buffer)
        return "cannot be a buffer, which must lie directly in a component's fields, 'common' or 'globals'; use "
               "'list: true'";
    if (field->key && !is_constant(home))
        return "cannot be a map, which must lie directly in a component, 'common', 'globals', 'props' or a data table";
    return NULL;
}

static const char *local_problem(Arena *arena, FieldHome home, const Field *field)
{
    const char *holder = home == HOME_ONE_OF ? "a one_of" : field->buffer ? "a buffer" : field->key ? "a map" : NULL;
    if (holder && field->type->has_local)
        return hasa_arena_format(arena, "cannot hold '%s', which %s: nothing inside %s can be local",
                                 field->type->header.name,
                                 field->type->kind == HASA_KIND_OPAQUE ? "is local" : "has a local field", holder);
    if (!field->local || holds_state(home) || home == HOME_STRUCT)
        return NULL;
    return home == HOME_ONE_OF ? "cannot be local: nothing inside a one_of can be"
                               : "cannot be local, which is for values that would otherwise be saved";
}

static const char *required_problem(FieldHome home, const Field *field)
{
    if (!field->required)
        return NULL;
    if (home == HOME_GLOBALS || home == HOME_EVENT || home == HOME_ARGUMENTS)
        return "cannot be required, since no entity type or entry gives it a value";
    if (field->type->kind == HASA_KIND_OPAQUE)
        return "cannot be required, since its type takes no value";
    return field->has_default ? "cannot be both required and have a 'default'" : NULL;
}

bool hasa_check_field(Loader *loader, const FieldList *list, const Field *field, const FieldNodes *nodes)
{
    const Place place = hasa_field_place(list, field);
    const Type *key = field->key;
    if (field->type->kind == HASA_KIND_OPAQUE && field->type->fields.incomplete)
        return !key; /* the type's own error stands for the rest */
    if (key && !can_be_key(key)) {
        if (key->kind != HASA_KIND_OPAQUE || !key->fields.incomplete)
            hasa_wrong_shape(loader->reader, nodes->map, KEY_OF("map", &place),
                             "the type of its keys: an integer, an enum, entity, entity_type or a data table");
        return false;
    }
    const char *problem = container_problem(list->home, field);
    problem = problem ? problem : local_problem(loader->arena, list->home, field);
    problem = problem ? problem : required_problem(list->home, field);
    if (problem)
        hasa_fault(loader->reader, field->header.at, &place, "%s", problem);
    return !problem;
}

/* Types may hold each other through lists, so the mark spreads from each local type to those that hold it. */
void hasa_find_local_types(Loader *loader)
{
    size_t count = loader->declared[DEFINITION_TYPE].count;
    Vertex *holders = ARENA_ARRAY(loader->arena, Vertex, count);
    size_t *marked = ARENA_ARRAY(loader->arena, size_t, count);
    size_t marked_count = 0;
    for (size_t i = 0; i < count; i++) {
        Type *type = &loader->types[i];
        type->has_local = type->kind == HASA_KIND_OPAQUE && !type->fields.incomplete;
        for (size_t f = 0; type->kind == HASA_KIND_STRUCT && f < type->fields.count; f++) {
            const Field *field = &type->fields.items[f];
            type->has_local |= field->local;
            if (field->type && hasa_is_declared(field->type))
                hasa_add_edge(loader->arena, &holders[field->type - loader->types], i, field->header.at);
        }
        if (type->has_local)
            marked[marked_count++] = i;
    }
    for (size_t i = 0; i < marked_count; i++) {
        const Vertex *vertex = &holders[marked[i]];
        for (size_t e = 0; e < vertex->edge_count; e++) {
            Type *holder = &loader->types[vertex->edges[e].target];
            if (!holder->has_local)
                marked[marked_count++] = vertex->edges[e].target;
            holder->has_local = true;
        }
    }
}
