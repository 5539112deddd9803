#include "view/context.h"

#include <string.h>

static const char **symbol_constants(const View *view, const char *group, Symbols symbols)
{
    const char **constants = ARENA_ARRAY(view->arena, const char *, symbols.count + 1);
    for (size_t i = 0; i < symbols.count; i++)
        constants[symbols.items[i]->id] = hasa_c_constant(view->spelling, group, symbols.items[i]->name);
    return constants;
}

static void note_parts(View *view, const EntityType *type)
{
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        if (!hasa_part_is_slot(part))
            view->components[part->component->id].is_fixed_part = true;
    }
}

View hasa_view_start(const Spelling *spelling)
{
    const Model *model = spelling->model;
    Arena *arena = spelling->arena;
    View view = {
        .arena = arena,
        .spelling = spelling,
        .model = model,
        .literals = {.spelling = spelling},
        .collections = hasa_c_collections(spelling),
        .root = hasa_data_object(arena),
        .shared = ARENA_NEW(arena, Memo),
        .components = ARENA_ARRAY(arena, ComponentNames, model->component_count + 1),
        .lifecycle_names = ARENA_ARRAY(arena, const char *, model->entity_type_count + 1),
        .interface_ids = ARENA_ARRAY(arena, const char *, model->interface_count + 1),
    };
    hasa_data_set_bool(view.root, "with_docs", true);
    view.state_constants = symbol_constants(&view, "State", model->states);
    view.part_constants = symbol_constants(&view, "Part", model->parts);
    for (size_t i = 0; i < model->interface_count; i++)
        view.interface_ids[i + 1] = hasa_c_constant(spelling, "WorldInterface", model->interfaces[i]->header.name);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        view.components[component->id] = (ComponentNames){
            .c_type = hasa_c_type_name(spelling, component->header.name),
            .props_type = hasa_field_count(&component->props) ? hasa_c_props_type(spelling, component) : NULL,
            .snake = hasa_snake_case(arena, component->header.name),
            .id = hasa_c_constant(spelling, "WorldComponent", component->header.name),
            .has_fields = component->fields.count + component->inherited_fields > 0,
        };
        if (component->parent)
            view.components[component->parent->id].has_heirs = true;
        view.has_part_props |= component->props.count > 0;
    }
    for (size_t i = 0; i < model->entity_type_count; i++)
        note_parts(&view, model->entity_types[i]);
    return view;
}

const char *hasa_view_join(const View *view, const char *first, const char *second)
{
    size_t first_length = strlen(first), second_length = strlen(second);
    char *joined = ARENA_ARRAY(view->arena, char, first_length + second_length + 2);
    memcpy(joined, first, first_length + 1);
    joined[first_length] = '_';
    memcpy(joined + first_length + 1, second, second_length + 1);
    return joined;
}

const char *hasa_view_private_name(const View *view, const char *kind, const char *name)
{
    return hasa_arena_format(view->arena, "%s_world_%s_%s", view->spelling->function_prefix, kind, name);
}

const char *hasa_view_user_function(const View *view, const Component *provider, const Method *method)
{
    const char *on = hasa_view_join(view, view->components[provider->id].snake, "on");
    return hasa_view_join(view, on, hasa_snake_case(view->arena, method->header.name));
}

const char *hasa_view_entry_name(const View *view, const Component *provider, const Method *method)
{
    return hasa_view_private_name(view, "call", hasa_view_user_function(view, provider, method));
}

const char *hasa_view_trait(const View *view, Term term)
{
    if (term.interface)
        return view->interface_ids[term.interface->id];
    return term.component ? view->components[term.component->id].id : NULL;
}

const char *hasa_view_shape(const View *view, const char *group, const char *name)
{
    const char *id = hasa_c_constant(view->spelling, hasa_view_join(view, "World", group), name);
    return hasa_arena_format(view->arena, "&%s_world_shapes[%s]", view->spelling->function_prefix, id);
}

const char *hasa_view_kind_name(const View *view, const Type *type)
{
    switch (type->kind) {
    case HASA_KIND_ENUM:
        return "ENUM";
    case HASA_KIND_FLAGS:
        return "FLAGS";
    case HASA_KIND_STRUCT:
        return "STRUCT";
    case HASA_KIND_OPAQUE:
        return "OPAQUE";
    case HASA_KIND_ENTRY:
        return "ENTRY";
    case HASA_KIND_ONE_OF:
        return "ONE_OF";
    default:
        return hasa_upper_case(view->arena, hasa_c_type_word(view->arena, hasa_builtin_type(type->kind)));
    }
}

static void push_lines(Data *list, Lines lines)
{
    hasa_data_reserve(list, lines.count);
    for (size_t i = 0; i < lines.count; i++)
        hasa_data_push_string(list, lines.items[i]);
}

void hasa_view_set_lines(Data *object, const char *key, Lines lines)
{
    if (lines.count == 0) {
        hasa_data_set_null(object, key);
        return;
    }
    push_lines(hasa_data_set_list(object, key), lines);
}

void hasa_view_set_doc(const View *view, Data *object, const char *text, size_t depth)
{
    const MemoKey key = {text, depth};
    const Data *lines = text ? hasa_memo_find(view->shared, key) : NULL;
    if (text && !lines) {
        Data *list = hasa_data_list(view->arena);
        push_lines(list, hasa_c_comment(view->arena, text, LINE_WIDTH - depth * INDENT));
        hasa_memo_add(view->arena, view->shared, key, list);
        lines = list;
    }
    hasa_data_set(object, "doc", lines && hasa_data_count(lines) ? lines : NULL);
}

void hasa_view_fill_initialiser(const View *view, Data *initialiser, const char *lead, const char *value, size_t depth)
{
    size_t width = LINE_WIDTH - depth * INDENT - 1;
    hasa_data_set_string(initialiser, "lead", lead);
    bool fits = strlen(lead) + strlen(" = ") + strlen(value) <= width || value[0] != '{' || strcmp(value, "{0}") == 0;
    hasa_data_set_string(initialiser, "value", fits ? value : NULL);
    hasa_view_set_lines(initialiser, "items",
                        fits ? (Lines){0} : hasa_c_wrap_items(view->arena, value, width - INDENT));
}

void hasa_view_set_initialiser(const View *view, Data *object, const char *key, const char *lead, const char *value,
                               size_t depth)
{
    hasa_view_fill_initialiser(view, hasa_data_set_object(object, key), lead, value, depth);
}

void hasa_view_set_constants(const View *view, Data *object, const char *key, const char *group, Symbols symbols)
{
    Data *list = hasa_data_set_list(object, key);
    for (size_t i = 0; i < symbols.count; i++)
        hasa_data_push_string(list, hasa_c_constant(view->spelling, group, symbols.items[i]->name));
}

void hasa_view_push_fields(const View *view, Data *members, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        Data *member = hasa_data_push_object(members);
        hasa_data_set_string(member, "declaration", hasa_c_member(view->spelling, &fields.items[i]));
        hasa_view_set_doc(view, member, fields.items[i].header.doc, 1);
    }
}

const char *hasa_view_record(View *view, const Type *type, const Value *value, const char *place)
{
    return type->fields.count ? hasa_c_value(&view->literals, type, value, place) : "{0}";
}
