/* Declared types, and the structs of globals, common fields and props. */
#include "view/foreign_types.h"

#include <inttypes.h>

static Data *push_type(const View *view, Data *list, const Type *type)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", type->header.name);
    hasa_data_set_string(item, "c_type", hasa_c_type(view->spelling, type));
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

static void add_struct(const View *view, Data *list, const Type *type)
{
    Data *item = push_type(view, list, type), *kinds = hasa_data_set_list(item, "kinds");
    hasa_data_set_bool(item, "is_one_of", type->kind == HASA_KIND_ONE_OF);
    for (size_t i = 0; type->kind == HASA_KIND_ONE_OF && i < type->fields.count; i++)
        hasa_data_push_string(kinds,
                              hasa_c_constant(view->spelling, type->header.name, type->fields.items[i].header.name));
}

static void add_record(View *view, Data *records, const Type *type, const char *name, const char *purpose)
{
    const char *c_type = hasa_c_type_name(view->spelling, name);
    const char *defaults = hasa_view_private_name(view, "initial", name);
    Data *item = hasa_data_push_object(records);
    hasa_data_set_string(item, "name", name);
    hasa_data_set_string(item, "c_type", c_type);
    hasa_data_set_string(item, "defaults_name", defaults);
    hasa_data_set_string(item, "shape", hasa_view_shape(view, "Shape", name));
    hasa_view_set_doc(view, item, purpose, 0);
    hasa_view_push_fields(view, hasa_data_set_list(item, "members"), type->fields);
    const char *lead = hasa_arena_format(view->arena, "static const %s %s", c_type, defaults);
    hasa_view_set_initialiser(view, item, "defaults", lead, hasa_view_record(view, type, type->initial, name), 0);
}

void hasa_view_types(View *view)
{
    const Model *model = view->model;
    NameMap included = {0};
    Data *headers = hasa_data_set_list(view->root, "headers"),
         *foreign = hasa_data_set_list(view->root, "foreign_types");
    Data *enums = hasa_data_set_list(view->root, "enums"), *flags = hasa_data_set_list(view->root, "flags");
    Data *structs = hasa_data_set_list(view->root, "structs");
    const bool *passed = hasa_types_passed_by_value(view);
    for (size_t i = 0; i < model->type_count; i++) {
        const Type *type = model->types[i];
        size_t position = included.count;
        if (type->c_header && hasa_name_map_add(view->arena, &included, type->c_header, position) == position)
            hasa_data_push_string(headers, type->c_header);
        if (type->kind == HASA_KIND_ENUM || type->kind == HASA_KIND_FLAGS)
            add_constants(view, push_type(view, type->kind == HASA_KIND_ENUM ? enums : flags, type), type);
        else if (type->c_type)
            hasa_view_set_foreign(view, push_type(view, foreign, type), type, passed[i]);
        else
            add_struct(view, structs, type);
    }
    Data *records = hasa_data_set_list(view->root, "records");
    add_record(view, records, &model->globals, "globals", "Once per world.");
    add_record(view, records, &model->common, "common", "In every entity.");
    add_record(view, records, &model->props, "props", "Constant, once per entity type.");
}
