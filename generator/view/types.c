/* Declared types, list types, and the structs of globals, common fields and props. */
#include "view/context.h"

#include <inttypes.h>
#include <string.h>

void hasa_view_push_fields(const View *view, Data *members, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        Data *member = hasa_data_push_object(members);
        hasa_data_set_string(member, "declaration", hasa_c_member(view->spelling, &fields.items[i]));
        hasa_view_set_doc(view, member, fields.items[i].header.doc, 1);
    }
}

static Data *push_type(const View *view, Data *list, const Type *type, const char *c_type)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", type->header.name);
    hasa_data_set_string(item, "c_type", c_type);
    hasa_view_set_doc(view, item, type->header.doc, 0);
    hasa_view_push_fields(view, hasa_data_set_list(item, "members"), type->fields);
    return item;
}

static const char *constant_text(const View *view, const Type *type, int64_t number)
{
    if (type->kind == HASA_KIND_FLAGS)
        return hasa_arena_format(view->arena, "0x%" PRIx32, (uint32_t)number);
    return number == INT32_MIN ? "INT32_MIN" : hasa_arena_format(view->arena, "%" PRId32, (int32_t)number);
}

static void add_constants(const View *view, Data *item, const Type *type)
{
    hasa_data_set_bool(item, "any", type->constant_count > 0);
    Data *constants = hasa_data_set_list(item, "constants");
    for (size_t i = 0; i < type->constant_count; i++) {
        const Constant *constant = &type->constants[i];
        Data *entry = hasa_data_push_object(constants);
        hasa_data_set_string(entry, "constant",
                             hasa_c_constant(view->spelling, type->header.name, constant->header.name));
        hasa_data_set_string(entry, "number", constant_text(view, type, constant->number));
        hasa_view_set_doc(view, entry, constant->header.doc, 1);
    }
}

/* A foreign struct is compared, field by field, with one that is declared as the schema says. */
static void add_foreign(const View *view, Data *item, const Type *type)
{
    hasa_data_set_string(item, "foreign", type->c_type);
    hasa_data_set_bool(item, "is_pointer", type->c_type[strlen(type->c_type) - 1] == '*');
    hasa_data_set_bool(item, "has_layout", type->fields.count > 0);
    hasa_data_set_string(item, "mirror",
                         hasa_arena_format(view->arena, "%sWorldLayoutOf%s", view->spelling->type_prefix,
                                           hasa_pascal_case(view->arena, type->header.name)));
    Data *checks = hasa_data_set_list(item, "checks");
    for (size_t i = 0; i < type->fields.count; i++) {
        Data *check = hasa_data_push_object(checks);
        hasa_data_set_string(check, "field", type->fields.items[i].header.name);
        hasa_data_set_bool(check, "is_array", type->fields.items[i].array > 0);
    }
}

typedef struct Uses {
    NameMap lists;
    NameMap headers;
    Data *list_types;
    Data *list_structs; /* the structs among their items, which must be named before they are defined */
} Uses;

static void note_lists(const View *view, Uses *uses, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        const Type *type = fields.items[i].type;
        if (!fields.items[i].list)
            continue;
        const char *c_type = hasa_c_list_type(view->spelling, type);
        size_t position = uses->lists.count;
        if (hasa_name_map_add(view->arena, &uses->lists, c_type, position) != position)
            continue;
        Data *item = hasa_data_push_object(uses->list_types);
        hasa_data_set_string(item, "c_type", c_type);
        hasa_data_set_string(item, "items", hasa_c_list_items(view->spelling, type));
        if (type->kind == HASA_KIND_STRUCT && !type->c_type)
            hasa_data_push_string(uses->list_structs, hasa_c_type(view->spelling, type));
    }
}

static void add_lists(const View *view, Uses *uses)
{
    const Model *model = view->model;
    uses->list_types = hasa_data_set_list(view->root, "list_types");
    uses->list_structs = hasa_data_set_list(view->root, "list_structs");
    for (size_t i = 0; i < model->type_count; i++)
        note_lists(view, uses, model->types[i]->fields);
    note_lists(view, uses, model->globals.fields);
    note_lists(view, uses, model->common.fields);
    note_lists(view, uses, model->props.fields);
    for (size_t i = 0; i < model->interface_count; i++)
        for (size_t method = 0; method < model->interfaces[i]->method_count; method++)
            note_lists(view, uses, model->interfaces[i]->methods[method].arguments);
    for (size_t i = 0; i < model->component_count; i++)
        note_lists(view, uses, model->components[i]->fields);
}

static void add_record(View *view, Data *records, const Type *type, const char *name, const char *purpose)
{
    const char *c_type = hasa_c_type_name(view->spelling, name);
    const char *defaults = hasa_view_private_name(view, "initial", name);
    Data *item = hasa_data_push_object(records);
    hasa_data_set_string(item, "name", name);
    hasa_data_set_string(item, "c_type", c_type);
    hasa_data_set_string(item, "defaults_name", defaults);
    hasa_data_set_string(item, "shape", hasa_view_shape_id(view, name));
    hasa_view_set_doc(view, item, purpose, 0);
    hasa_view_push_fields(view, hasa_data_set_list(item, "members"), type->fields);
    const char *lead = hasa_arena_format(view->arena, "static const %s %s", c_type, defaults);
    const char *value = type->fields.count ? hasa_c_value(&view->literals, type, type->initial, name) : "{0}";
    hasa_view_set_initialiser(view, item, "defaults", lead, value, 0);
}

void hasa_view_types(View *view)
{
    const Model *model = view->model;
    Uses uses = {.list_types = NULL};
    Data *headers = hasa_data_set_list(view->root, "headers"),
         *foreign = hasa_data_set_list(view->root, "foreign_types");
    Data *enums = hasa_data_set_list(view->root, "enums"), *flags = hasa_data_set_list(view->root, "flags");
    Data *structs = hasa_data_set_list(view->root, "structs");
    for (size_t i = 0; i < model->type_count; i++) {
        const Type *type = model->types[i];
        const char *c_type = hasa_c_type(view->spelling, type);
        size_t position = uses.headers.count;
        if (type->c_header && hasa_name_map_add(view->arena, &uses.headers, type->c_header, position) == position)
            hasa_data_push_string(headers, type->c_header);
        if (type->kind == HASA_KIND_ENUM || type->kind == HASA_KIND_FLAGS)
            add_constants(view, push_type(view, type->kind == HASA_KIND_ENUM ? enums : flags, type, c_type), type);
        else if (type->c_type)
            add_foreign(view, push_type(view, foreign, type, c_type), type);
        else
            push_type(view, structs, type, c_type);
    }
    add_lists(view, &uses);
    Data *records = hasa_data_set_list(view->root, "records");
    add_record(view, records, &model->globals, "globals", "Once per world.");
    add_record(view, records, &model->common, "common", "In every entity.");
    add_record(view, records, &model->props, "props", "Constant, once per entity type.");
}
