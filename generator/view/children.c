/* The children that an entity type declares, with what each declaration changes in them and in their own children. */
#include "view/context.h"

static void add_member(Text *row, const char *member, const char *value)
{
    if (value)
        hasa_text_add(row, hasa_arena_format(row->arena, "%s.%s = %s", row->length > 1 ? ", " : "", member, value));
}

static const char *address_of(const View *view, const char *c_type, const char *initialiser)
{
    return hasa_arena_format(view->arena, "&(const %s)%s", c_type, initialiser);
}

static const char *part_row(View *view, const Part *part, const char *place)
{
    const ComponentNames *names = &view->components[part->component ? part->component->id : 0];
    Text row = {.arena = view->arena};
    hasa_text_add_char(&row, '{');
    add_member(&row, "component", part->component ? names->id : "0");
    add_member(&row, "disabled", part->enabled ? NULL : "true");
    if (names->has_fields) {
        const char *values = hasa_c_component_value(&view->literals, part->component, part->values,
                                                    hasa_view_join(view, place, part->header.name));
        add_member(&row, "values", address_of(view, names->c_type, values));
    }
    hasa_text_add_char(&row, '}');
    return hasa_text_string(&row);
}

static const char *part_rows(View *view, const Child *child, const char *place)
{
    if (child->parts == child->type->parts || child->type->part_count == 0)
        return NULL;
    Text rows = {.arena = view->arena};
    for (size_t i = 0; i < child->type->part_count; i++) {
        hasa_text_add(&rows, i ? ", " : "(const HasaChildPart[]){");
        hasa_text_add(&rows, part_row(view, &child->parts[i], place));
    }
    hasa_text_add_char(&rows, '}');
    return hasa_text_string(&rows);
}

static const char *child_rows(View *view, const Child *children, size_t count, const char *place);

static void add_changes(View *view, Text *row, const Child *child, const char *place)
{
    const EntityType *type = child->type;
    add_member(row, "type", hasa_c_constant(view->spelling, "Type", type->header.name));
    if (child->state != type->initial_state)
        add_member(row, "state", view->state_constants[type->states[child->state].symbol->id]);
    if (child->common != type->common)
        add_member(row, "common",
                   address_of(view, hasa_c_type_name(view->spelling, "common"),
                              hasa_view_record(view, &view->model->common, child->common, place)));
    add_member(row, "parts", part_rows(view, child, place));
    if (child->children != type->children && type->child_count)
        add_member(row, "children",
                   hasa_arena_format(view->arena, "(const HasaChildInfo[])%s",
                                     child_rows(view, child->children, type->child_count, place)));
}

static const char *child_rows(View *view, const Child *children, size_t count, const char *place)
{
    Text rows = {.arena = view->arena};
    for (size_t i = 0; i < count; i++) {
        const Child *child = &children[i];
        Text row = {.arena = view->arena};
        hasa_text_add_char(&row, '{');
        add_member(&row, "name", hasa_c_constant(view->spelling, "Child", child->symbol->name));
        add_changes(view, &row, child, hasa_view_join(view, place, child->header.name));
        add_member(&row, "doc", child->header.doc ? hasa_c_text(&view->literals, child->header.doc, "doc") : NULL);
        add_member(&row, "was", hasa_view_old_names(view, child->header.was));
        hasa_text_add(&rows, hasa_arena_format(view->arena, "%s%s}", i ? ", " : "{", hasa_text_string(&row)));
    }
    hasa_text_add_char(&rows, '}');
    return hasa_text_string(&rows);
}

void hasa_view_set_children(View *view, Data *object, const EntityType *type)
{
    Lines lines = {0};
    if (type->child_count)
        lines = hasa_c_wrap_items(view->arena, child_rows(view, type->children, type->child_count, type->header.name),
                                  LINE_WIDTH - INDENT);
    hasa_view_set_lines(object, "children", lines);
    hasa_data_set_integer(object, "child_count", (int64_t)type->child_count);
}
