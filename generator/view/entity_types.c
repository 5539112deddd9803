/* Entity types: their defs, defaults and tables. */
#include "view/context.h"

/* Null for 0, which a table leaves out. */
static const char *mask_text(const View *view, uint64_t mask)
{
    char digits[sizeof "0x" + 16];
    size_t start = sizeof digits;
    if (mask == 0)
        return NULL;
    for (; mask; mask >>= 4)
        digits[--start] = "0123456789abcdef"[mask & 15];
    digits[--start] = 'x';
    digits[--start] = '0';
    return hasa_arena_copy(view->arena, digits + start, sizeof digits - start);
}

static void push_wire(View *view, Data *wires, const EntityType *type, const char *link, int16_t target)
{
    Data *wire = hasa_data_push_object(wires);
    hasa_data_set_string(wire, "link", hasa_c_text(&view->literals, link, "name"));
    hasa_data_set_string(wire, "target", target < 0 ? "0" : view->part_constants[type->parts[target].symbol->id]);
}

static void add_wires(View *view, Data *item, const EntityType *type, const Part *part)
{
    const Component *fixed = hasa_part_is_slot(part) ? NULL : part->component;
    size_t count = fixed ? fixed->link_count : part->wire_count;
    if (count == 0) {
        hasa_data_set_null(item, "wiring");
        return;
    }
    Data *wires = hasa_data_set_list(hasa_data_set_object(item, "wiring"), "wires");
    for (size_t i = 0; i < count; i++) {
        if (!fixed)
            push_wire(view, wires, type, part->wires[i].link.text, part->wires[i].part);
        else
            push_wire(view, wires, type, fixed->links[i]->header.name, part->targets[i]);
    }
}

/* What most parts leave at zero. */
static void add_options(View *view, Data *item, const EntityType *type, const Part *part)
{
    bool any = hasa_part_is_slot(part) || !part->enabled || part->keep || part->when || part->unless ||
               (part->component && part->component->link_count) || hasa_view_has_notes(&part->header);
    if (!any) {
        hasa_data_set_null(item, "options");
        return;
    }
    Data *options = hasa_data_set_object(item, "options");
    const char *slot = part->slot_component ? view->components[part->slot_component->id].id : NULL;
    hasa_data_set_string(options, "slot", part->slot_interface ? view->interface_ids[part->slot_interface->id] : slot);
    hasa_data_set_bool(options, "disabled", !part->enabled);
    hasa_data_set_bool(options, "keep", part->keep);
    hasa_data_set_string(options, "when", mask_text(view, part->when));
    hasa_data_set_string(options, "unless", mask_text(view, part->unless));
    add_wires(view, options, type, part);
    hasa_view_set_notes(view, options, &part->header);
}

static void push_default(const View *view, Data *defaults, const char *member, const char *value)
{
    hasa_view_fill_initialiser(view, hasa_data_push_object(defaults), member, value, 1);
}

typedef struct PartLists {
    Data *all;
    Data *in_def;
    Data *in_iterator;
    Data *defaults;
    const char *snake; /* of the entity type */
} PartLists;

static void add_part(View *view, const PartLists *lists, const EntityType *type, size_t position)
{
    const Part *part = &type->parts[position];
    const ComponentNames *component = &view->components[part->component ? part->component->id : 0];
    Data *item = hasa_data_push_object(lists->all);
    hasa_data_set_string(item, "part", part->header.name);
    hasa_data_set_string(item, "part_type", component->c_type);
    hasa_data_set_integer(item, "position", (int64_t)position);
    hasa_data_set_string(item, "constant", view->part_constants[part->symbol->id]);
    hasa_data_set_string(item, "component", component->id);
    hasa_data_set_bool(item, "has_fields", component->has_fields);

    hasa_data_set_string(item, "inactive_in", mask_text(view, hasa_view_inactive_in(type, part)));
    add_options(view, item, type, part);
    hasa_view_set_doc(view, item, part->header.doc, 1);
    if (!hasa_part_is_slot(part))
        hasa_data_push(lists->in_iterator, item);
    if (!component->has_fields)
        return;
    hasa_data_push(lists->in_def, item);
    if (!part->values->is_zero) {
        const char *place = hasa_view_join(view, lists->snake, part->header.name);
        push_default(view, lists->defaults, part->header.name,
                     hasa_c_component_value(&view->literals, part->component, part->values, place));
    }
}

static void add_states(const View *view, Data *item, const EntityType *type)
{
    Data *states = hasa_data_set_list(item, "states");
    for (size_t i = 0; i < type->state_count; i++) {
        Data *state = hasa_data_push_object(states);
        const char *next = mask_text(view, type->states[i].next);
        hasa_data_set_string(state, "constant", view->state_constants[type->states[i].symbol->id]);
        hasa_data_set_string(state, "next", next ? next : "0");
    }
    hasa_data_set_integer(item, "state_count", (int64_t)type->state_count);
    hasa_data_set_bool(item, "has_transitions", type->has_transitions);
    hasa_view_set_constants(view, item, "conditions", "Condition", type->conditions);
    hasa_data_set_integer(item, "condition_count", (int64_t)type->conditions.count);
}

static const char *record_value(View *view, const Type *type, const Value *value, const char *place)
{
    return type->fields.count ? hasa_c_value(&view->literals, type, value, place) : "{0}";
}

static void add_children(View *view, Data *item, const EntityType *type, const char *snake)
{
    Data *children = hasa_data_set_list(item, "children");
    for (size_t i = 0; i < type->child_count; i++) {
        const Child *child = &type->children[i];
        Data *data = hasa_data_push_object(children);
        hasa_data_set_string(data, "constant", hasa_c_constant(view->spelling, "Child", child->symbol->name));
        hasa_data_set_string(data, "type", hasa_c_constant(view->spelling, "Type", child->type->header.name));
        const char *place = hasa_view_join(view, snake, child->header.name);
        bool own = child->common != child->type->common;
        hasa_data_set_string(data, "common",
                             own ? record_value(view, &view->model->common, child->common, place) : NULL);
        hasa_view_set_notes(view, data, &(Header){.doc = child->header.doc, .was = child->header.was});
    }
    hasa_data_set_integer(item, "child_count", (int64_t)type->child_count);
}

static void add_entity_type(View *view, Data *list, const EntityType *type)
{
    const Model *model = view->model;
    const char *snake = hasa_snake_case(view->arena, type->header.name);
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", type->header.name);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, type->header.name, "name"));
    hasa_data_set_string(item, "c_type", hasa_c_type_name(view->spelling, type->header.name));
    hasa_data_set_string(item, "snake", snake);
    hasa_data_set_string(item, "id", hasa_c_constant(view->spelling, "Type", type->header.name));
    hasa_view_set_doc(view, item, type->header.doc, 0);
    hasa_view_set_type_notes(view, item, type);
    add_states(view, item, type);
    hasa_view_set_lifecycle(view, item, type);
    add_children(view, item, type, snake);

    PartLists lists = {.snake = snake};
    lists.all = hasa_data_set_list(item, "parts");
    lists.in_def = hasa_data_set_list(item, "def_parts");
    lists.in_iterator = hasa_data_set_list(item, "iterator_parts");
    lists.defaults = hasa_data_set_list(item, "defaults");
    if (!type->common->is_zero)
        push_default(view, lists.defaults, "common", record_value(view, &model->common, type->common, snake));
    push_default(view, lists.defaults, "state", view->state_constants[type->states[type->initial_state].symbol->id]);
    for (size_t i = 0; i < type->part_count; i++)
        add_part(view, &lists, type, i);
    hasa_data_set_integer(item, "part_count", (int64_t)type->part_count);

    const char *lead = hasa_arena_format(view->arena, "static const %sProps %s", view->spelling->type_prefix,
                                         hasa_view_private_name(view, "props_of", snake));
    hasa_view_set_initialiser(view, item, "props", lead, record_value(view, &model->props, type->props, snake), 0);
}

void hasa_view_entity_types(View *view)
{
    Data *list = hasa_data_set_list(view->root, "entity_types");
    for (size_t i = 0; i < view->model->entity_type_count; i++)
        if (!view->model->entity_types[i]->abstract)
            add_entity_type(view, list, view->model->entity_types[i]);
    hasa_data_set_integer(view->root, "type_count", (int64_t)hasa_data_count(list) + 1);
    hasa_data_set_bool(view->root, "has_entity_types", hasa_data_count(list) > 0);
}
