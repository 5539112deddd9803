/* Entity types: their defs, defaults, props and tables. */
#include "view/holds.h"
#include "view/loops.h"

#include <inttypes.h>

/* Masks */

typedef const char *NameAt(const EntityType *type, size_t position);

static const char *state_at(const EntityType *type, size_t position)
{
    return type->states[position].symbol->name;
}

static const char *condition_at(const EntityType *type, size_t position)
{
    return type->conditions.items[position]->name;
}

/* The mask, and a comment that names its bits. */
static const char *mask_text(const View *view, const EntityType *type, uint64_t mask, NameAt *name_at)
{
    if (mask == 0)
        return NULL;
    Text text = {.arena = view->arena};
    hasa_text_add(&text, hasa_arena_format(view->arena, "0x%" PRIx64 " /* ", mask));
    for (size_t i = 0; mask; i++, mask >>= 1) {
        if (mask & 1) {
            hasa_text_add(&text, name_at(type, i));
            hasa_text_add(&text, mask > 1 ? ", " : " */");
        }
    }
    return hasa_text_string(&text);
}

/* Parts */

enum { PART_KEYS = 8 };

/* The lists that each part adds to. */
typedef struct PartLists {
    Data *all;
    Data *in_def;
    Data *defaults;
    Data *with_props;
    Data *props;
    const char *snake; /* of the entity type */
} PartLists;

static const char *wires_text(View *view, const EntityType *type, const Part *part)
{
    const Component *fixed = hasa_part_is_slot(part) ? NULL : part->component;
    size_t count = fixed ? fixed->link_count : part->wire_count;
    if (count == 0)
        return NULL;
    Text text = {.arena = view->arena};
    hasa_text_add(&text, "(const HasaWire[]){");
    for (size_t i = 0; i < count; i++) {
        const char *link = fixed ? fixed->links[i]->header.name : part->wires[i].link.text;
        int target = fixed ? part->targets[i] : part->wires[i].part;
        hasa_text_add(&text,
                      hasa_arena_format(view->arena, "{%s, %s}, ", hasa_c_text(&view->literals, link, "name"),
                                        target < 0 ? "0" : view->part_constants[type->parts[target].symbol->id]));
    }
    hasa_text_add(&text, "{NULL, 0}}");
    return hasa_text_string(&text);
}

static void add_part_notes(View *view, Data *notes, const EntityType *type, const Part *part)
{
    Term slot = {.component = part->slot_component, .interface = part->slot_interface};
    hasa_view_push_note(view, notes, "slot", hasa_view_trait(view, slot));
    hasa_view_push_note(view, notes, "inactive_in", mask_text(view, type, hasa_view_inactive_in(type, part), state_at));
    hasa_view_push_note(view, notes, "when", mask_text(view, type, part->when, condition_at));
    hasa_view_push_note(view, notes, "when_any", mask_text(view, type, part->when_any, condition_at));
    hasa_view_push_note(view, notes, "unless", mask_text(view, type, part->unless, condition_at));
    hasa_view_push_note(view, notes, "disabled", part->enabled ? NULL : "true");
    hasa_view_push_note(view, notes, "keep", part->keep ? "true" : NULL);
    hasa_view_push_note(view, notes, "wires", wires_text(view, type, part));
    hasa_view_push_notes(view, notes, &part->header);
}

static void push_member(const View *view, Data *members, const char *name, const char *value)
{
    hasa_view_fill_initialiser(view, hasa_data_push_object(members), hasa_arena_format(view->arena, ".%s", name), value,
                               1);
}

/* Parts without notes share one item for each name and component. */
static const Data *part_item(View *view, const EntityType *type, const Part *part)
{
    Data *notes = hasa_data_list(view->arena);
    add_part_notes(view, notes, type, part);
    bool is_shared = hasa_data_count(notes) == 0;
    const MemoKey key = {part->symbol, part->component ? part->component->id : 0};
    const Data *known = is_shared ? hasa_memo_find(view->shared, key) : NULL;
    if (known)
        return known;
    const ComponentNames *component = &view->components[key.variant];
    Data *item = hasa_data_object(view->arena);
    hasa_data_reserve(item, PART_KEYS);
    hasa_data_set_string(item, "part", part->header.name);
    hasa_data_set_string(item, "part_type", component->c_type);
    hasa_data_set_string(item, "props_type", component->props_type);
    hasa_data_set_string(item, "constant", view->part_constants[part->symbol->id]);
    hasa_data_set_string(item, "component", component->id);
    hasa_data_set_bool(item, "has_fields", component->has_fields);
    hasa_data_set(item, "notes", notes);
    hasa_view_set_doc(view, item, part->header.doc, 1);
    if (is_shared)
        hasa_memo_add(view->arena, view->shared, key, item);
    return item;
}

static void add_part(View *view, const PartLists *lists, const EntityType *type, const Part *part)
{
    const ComponentNames *component = &view->components[part->component ? part->component->id : 0];
    const char *name = part->header.name, *place = hasa_view_join(view, lists->snake, name);
    const Data *item = part_item(view, type, part);
    hasa_data_push(lists->all, item);
    if (component->has_fields)
        hasa_data_push(lists->in_def, item);
    if (component->has_fields && !part->values->is_zero)
        push_member(view, lists->defaults, name,
                    hasa_c_component_value(&view->literals, part->component, part->values, place));
    if (component->props_type)
        hasa_data_push(lists->with_props, item);
    if (component->props_type && !part->props->is_zero)
        push_member(view, lists->props, name, hasa_c_props_value(&view->literals, part->component, part->props, place));
}

/* The def and the props, with each part's share of them. */
static void add_values(View *view, Data *item, const EntityType *type, const char *snake)
{
    const Model *model = view->model;
    PartLists lists = {.snake = snake};
    lists.all = hasa_data_set_list(item, "parts");
    lists.in_def = hasa_data_set_list(item, "def_parts");
    lists.defaults = hasa_data_set_list(item, "defaults");
    lists.with_props = hasa_data_set_list(item, "props_parts");
    lists.props = hasa_data_set_list(item, "props");
    hasa_data_reserve(lists.all, type->part_count);
    hasa_data_reserve(lists.in_def, type->part_count);
    hasa_data_reserve(lists.defaults, type->part_count + 2);
    if (!type->common->is_zero)
        push_member(view, lists.defaults, "common", hasa_view_record(view, &model->common, type->common, snake));
    push_member(view, lists.defaults, "state", view->state_constants[type->states[type->initial_state].symbol->id]);
    if (!type->props->is_zero)
        push_member(view, lists.props, "hasa_of_type", hasa_view_record(view, &model->props, type->props, snake));
    for (size_t i = 0; i < type->part_count; i++)
        add_part(view, &lists, type, &type->parts[i]);
    hasa_data_set_integer(item, "part_count", (int64_t)type->part_count);
    hasa_data_set_bool(item, "has_props", model->props.fields.count + hasa_data_count(lists.with_props) > 0);
    hasa_data_set_bool(item, "has_prop_values", hasa_data_count(lists.props) > 0);
}

static void add_states(const View *view, Data *item, const EntityType *type)
{
    Data *states = hasa_data_set_list(item, "states");
    for (size_t i = 0; i < type->state_count; i++) {
        Data *state = hasa_data_push_object(states);
        const char *next = type->has_transitions
                               ? mask_text(view, type, type->states[i].next & hasa_view_all_states(type), state_at)
                               : NULL;
        hasa_data_set_string(state, "state", state_at(type, i));
        hasa_data_set_string(state, "constant", view->state_constants[type->states[i].symbol->id]);
        hasa_data_set_string(state, "next", next ? next : "0");
    }
    hasa_data_set_integer(item, "state_count", (int64_t)type->state_count);
    hasa_data_set_bool(item, "has_transitions", type->has_transitions);
    hasa_view_set_constants(view, item, "conditions", "Condition", type->conditions);
    hasa_data_set_integer(item, "condition_count", (int64_t)type->conditions.count);
}

static void add_type_notes(View *view, Data *notes, const EntityType *type)
{
    unsigned holds = hasa_entity_type_holds(view, type);
    hasa_view_push_note(view, notes, "holds", hasa_holds_text(view, holds));
    hasa_view_push_notes(view, notes, &type->header);
    Names states[MAX_STATES];
    for (size_t i = 0; i < type->state_count; i++)
        states[i] = type->states[i].was;
    hasa_view_push_note(view, notes, "states_were", hasa_view_old_names_of_each(view, states, type->state_count));
    hasa_view_push_note(view, notes, "conditions_were",
                        hasa_view_old_names_of_each(view, type->conditions_were, type->conditions.count));
}

static void add_entity_type(View *view, Data *list, const EntityType *type)
{
    const char *snake = hasa_snake_case(view->arena, type->header.name);
    const char *new_many = hasa_c_function_name(view->spelling, hasa_view_join(view, snake, "new_many"));
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", type->header.name);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, type->header.name, "name"));
    hasa_data_set_string(item, "c_type", hasa_c_type_name(view->spelling, type->header.name));
    hasa_data_set_string(item, "snake", snake);
    hasa_data_set_string(item, "id", hasa_c_constant(view->spelling, "Type", type->header.name));
    hasa_data_set_string(item, "new_many", hasa_c_unless_taken(view->spelling, new_many));
    hasa_view_set_doc(view, item, type->header.doc, 0);
    add_type_notes(view, hasa_data_set_list(item, "notes"), type);
    add_states(view, item, type);
    add_values(view, item, type, snake);
    hasa_view_set_children(view, item, type);
    hasa_view_set_lifecycle(view, item, type);
    hasa_view_set_type_loop(view, item, type);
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
