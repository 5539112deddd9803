/* The types of lists, buffers and maps, and the parameters of their functions. */
#include "view/context.h"

static void set_parameter(const View *view, Data *item, const char *key, const Type *type, const char *name)
{
    hasa_data_set_string(item, key, hasa_c_declare(view->spelling, type, name));
}

static void add_buffer(const View *view, Data *item, const Collection *buffer)
{
    const Type *type = buffer->field->type;
    set_parameter(view, item, "items", type, "*items");
    set_parameter(view, item, "item_parameter", type, "item");
    hasa_data_set_string(item, "items_parameter", hasa_c_declare_const(view->spelling, type, "*items"));
    hasa_data_set_bool(item, "item_is_array", hasa_c_is_array(type));
}

static void add_map(const View *view, Data *item, const Collection *map)
{
    const Field *field = map->field;
    const char *item_type = hasa_c_item_type(view->spelling, field);
    hasa_data_set_bool(item, "changes", map->changes);
    hasa_data_set_string(item, "items_parameter", hasa_arena_format(view->arena, "const %s *items", item_type));
    set_parameter(view, item, "key_parameter", field->key, "key");
    hasa_data_set_bool(item, "key_is_entity", field->key->kind == HASA_KIND_ENTITY);
    set_parameter(view, item, "value_parameter", field->type, "value");
    hasa_data_set_string(item, "value_pointer",
                         (map->changes ? hasa_c_declare : hasa_c_declare_const)(view->spelling, field->type, "*"));
    hasa_data_set_bool(item, "value_is_array", hasa_c_is_array(field->type));
}

/* The header cannot name the source's table of shapes, so it goes through a world. */
static const char *item_shape(const View *view, const Field *field)
{
    const char *address = hasa_view_item_shape(view, field);
    size_t position = hasa_name_map_find(&view->shape_positions, address);
    if (position == NAME_NOT_FOUND)
        return address;
    return hasa_arena_format(view->arena, "&hasa_head(world)->schema->shapes[%lu]", (unsigned long)position);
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
        hasa_data_set_string(item, "item_shape", item_shape(view, field));
        if (field->key) {
            add_map(view, item, collection);
        } else if (field->buffer) {
            add_buffer(view, item, collection);
        } else {
            hasa_data_set_string(item, "items", hasa_c_declare_const(view->spelling, field->type, "*items"));
            /* A struct may hold a list of itself, so these are named before they are defined. */
            if ((field->type->kind == HASA_KIND_STRUCT || field->type->kind == HASA_KIND_ONE_OF) &&
                !field->type->c_type)
                hasa_data_push_string(listed, hasa_c_type(view->spelling, field->type));
        }
    }
}
