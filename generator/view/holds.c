#include "view/holds.h"

struct Holdings {
    unsigned *types;        /* by index */
    unsigned *components;   /* by id */
    unsigned *props;        /* by component */
    unsigned *heirs;        /* by component: what it or any that extends it holds */
    unsigned *implementers; /* by interface */
    unsigned common;
};

/* A declared type with a field of some other one. */
typedef struct Holder {
    uint32_t index;
    const struct Holder *next;
} Holder;

static bool is_declared(const Type *type)
{
    return !hasa_is_builtin(type) && type->kind != HASA_KIND_ENTRY;
}

static unsigned kind_holds(HasaKind kind)
{
    switch (kind) {
    case HASA_KIND_TEXT:
        return HOLDS_OWNED;
    case HASA_KIND_STRING:
        return HOLDS_SHARED;
    case HASA_KIND_OPAQUE:
        return HOLDS_OPAQUE | HOLDS_LOCAL;
    case HASA_KIND_ENTITY:
        return HOLDS_ENTITY;
    case HASA_KIND_ONE_OF:
        return HOLDS_ONE_OF;
    default:
        return 0;
    }
}

static unsigned type_holds(const Holdings *holdings, const Type *type)
{
    return is_declared(type) ? holdings->types[type->index] : kind_holds(type->kind);
}

static unsigned own_fields_hold(const Holdings *holdings, const Fields *fields)
{
    unsigned holds = 0;
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        holds |= type_holds(holdings, field->type) | (field->key ? type_holds(holdings, field->key) : 0);
        if (field->local)
            holds |= HOLDS_LOCAL;
        if (hasa_owns_memory(field))
            holds |= HOLDS_OWNED;
        else if (field->list || field->key)
            holds |= HOLDS_SHARED;
    }
    return holds;
}

/* Lists let types hold each other in any order, so what one gains is passed on to its holders until nothing changes. */
static void find_in_types(Arena *arena, const Model *model, Holdings *holdings)
{
    const Holder **holders = ARENA_ARRAY(arena, const Holder *, model->type_count);
    uint32_t *waiting = NULL;
    size_t pushed = 0;
    for (uint32_t i = 0; i < model->type_count; i++) {
        const Fields *fields = &model->types[i]->fields;
        holdings->types[i] = kind_holds(model->types[i]->kind) | own_fields_hold(holdings, fields);
        *ARENA_PUSH(arena, uint32_t, waiting, pushed) = i;
        for (size_t j = 0; j < fields->count; j++) {
            const Type *held = fields->items[j].type;
            if (!is_declared(held))
                continue;
            Holder *holder = ARENA_NEW(arena, Holder);
            *holder = (Holder){i, holders[held->index]};
            holders[held->index] = holder;
        }
    }
    for (size_t next = 0; next < pushed; next++) {
        unsigned holds = holdings->types[waiting[next]];
        for (const Holder *holder = holders[waiting[next]]; holder; holder = holder->next) {
            if (holds & ~holdings->types[holder->index]) {
                holdings->types[holder->index] |= holds;
                *ARENA_PUSH(arena, uint32_t, waiting, pushed) = holder->index;
            }
        }
    }
}

const Holdings *hasa_find_holdings(Arena *arena, const Model *model)
{
    Holdings *holdings = ARENA_NEW(arena, Holdings);
    *holdings = (Holdings){
        .types = ARENA_ARRAY(arena, unsigned, model->type_count),
        .components = ARENA_ARRAY(arena, unsigned, model->component_count + 1),
        .props = ARENA_ARRAY(arena, unsigned, model->component_count + 1),
        .heirs = ARENA_ARRAY(arena, unsigned, model->component_count + 1),
        .implementers = ARENA_ARRAY(arena, unsigned, model->interface_count + 1),
    };
    find_in_types(arena, model, holdings);
    holdings->common = own_fields_hold(holdings, &model->common.fields);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        uint16_t parent = component->parent ? component->parent->id : 0;
        unsigned holds = holdings->components[parent] | own_fields_hold(holdings, &component->fields);
        holdings->props[component->id] = holdings->props[parent] | own_fields_hold(holdings, &component->props);
        holdings->components[component->id] = holds;
        for (const Component *level = component; level; level = level->parent)
            holdings->heirs[level->id] |= holds;
        for (size_t j = 0; j < component->implementation_count; j++)
            holdings->implementers[component->implementations[j].interface->id] |= holds;
    }
    return holdings;
}

unsigned hasa_type_holds(const View *view, const Type *type)
{
    return type_holds(view->holdings, type);
}

unsigned hasa_fields_hold(const View *view, const Fields *fields)
{
    return own_fields_hold(view->holdings, fields);
}

unsigned hasa_component_holds(const View *view, const Component *component)
{
    return view->holdings->components[component->id];
}

unsigned hasa_props_hold(const View *view, const Component *component)
{
    return view->holdings->props[component->id];
}

unsigned hasa_entity_type_holds(const View *view, const EntityType *type)
{
    const Holdings *holdings = view->holdings;
    unsigned holds = holdings->common;
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        if (part->slot_interface)
            holds |= holdings->implementers[part->slot_interface->id];
        else
            holds |= part->slot_component ? holdings->heirs[part->slot_component->id]
                                          : holdings->components[part->component->id];
    }
    return holds;
}

const char *hasa_holds_text(const View *view, unsigned holds)
{
    static const char *const names[] = {"OWNED", "SHARED", "LOCAL", "OPAQUE", "ENTITY", "ONE_OF"};
    Text text = {.arena = view->arena};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (holds & 1U << i) {
            hasa_text_add(&text, text.length ? " | HASA_HOLDS_" : "HASA_HOLDS_");
            hasa_text_add(&text, names[i]);
        }
    }
    return text.length ? hasa_text_string(&text) : NULL;
}
