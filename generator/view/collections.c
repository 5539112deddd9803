/* The types of lists, buffers and maps, and the parameters of their functions. */
#include "view/context.h"

static void set_parameter(const View *view, Data *item, const char *key, const Type *type, const char *name)
{
    hasa_data_set_string(item, key, hasa_c_declare(view->spelling, type, name));
}

static void add_buffer(View *view, Data *item, const Collection *buffer)
{
    const Type *type = buffer->field->type;
    set_parameter(view, item, "items", type, "*items");
    set_parameter(view, item, "item_parameter", type, "item");
    hasa_data_set_string(item, "items_parameter", hasa_c_declare_const(view->spelling, type, "*items"));
    hasa_data_set_bool(item, "item_is_array", hasa_c_is_array(type));
    hasa_data_set_string(item, "initial", type->initial->is_zero ? NULL : hasa_c_value(&view->literals, type, type->initial, buffer->name));
}

static void add_map(const View *view, Data *item, const Collection *map)
{
    const Field *field = map->field;
    const char *item_type = hasa_c_item_type(view->spelling, field);
    hasa_data_set_bool(item, "changes", map->changes);
    hasa_data_set_string(item, "items_parameter", hasa_arena_format(view->arena, "const %s *items", item_type));
    set_parameter(view, item, "key_parameter", field->key, "key");
    hasa_data_set_string(item, "key_kind", hasa_view_kind_name(view, field->key));
    set_parameter(view, item, "value_parameter", field->type, "value");
    hasa_data_set_string(item, "value_pointer", (map->changes ? hasa_c_declare : hasa_c_declare_const)(view->spelling, field->type, "*"));
    hasa_data_set_bool(item, "value_is_array", hasa_c_is_array(field->type));
}

void hasa_view_collections(View *view)
{
    Data *lists = hasa_data_set_list(view->root, "lists"), *buffers = hasa_data_set_list(view->root, "buffers");
    Data *maps = hasa_data_set_list(view->root, "maps"), *listed = hasa_data_set_list(view->root, "listed_structs");
    for (size_t i = 0; i < view->collections.count; i++) {
        const Collection *collection = &view->collections.items[i];
        const Field *field = collection->field;
        Data *item = hasa_data_push_object(field->key ? maps : field->buffer ? buffers : lists);
        hasa_data_set_string(item, "c_type", hasa_c_field_type(view->spelling, field));
        hasa_data_set_string(item, "function", hasa_c_function_name(view->spelling, collection->name));
        hasa_data_set_string(item, "item_type", hasa_c_item_type(view->spelling, field));
        if (field->key) {
            add_map(view, item, collection);
        } else if (field->buffer) {
            add_buffer(view, item, collection);
        } else {
            hasa_data_set_string(item, "items", hasa_c_declare_const(view->spelling, field->type, "*items"));
            /* A struct may hold a list of itself, so these are named before they are defined. */
            if (field->type->fields.count && !field->type->c_type)
                hasa_data_push_string(listed, hasa_c_type(view->spelling, field->type));
        }
    }
}
