/* The iterators of components and entity types. */
#include "view/loops.h"

void hasa_view_set_component_loop(const View *view, Data *object, const Component *component)
{
    hasa_data_set_string(object, "loop_member", view->components[component->id].snake);
}

void hasa_view_set_type_loop(const View *view, Data *object, const EntityType *type)
{
    Data *list = hasa_data_set_list(object, "loop_parts");
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        if (hasa_part_is_slot(part))
            continue;
        const ComponentNames *names = &view->components[part->component->id];
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "part", part->header.name);
        hasa_data_set_string(item, "part_type", names->c_type);
        hasa_data_set_integer(item, "position", (int64_t)i);
        hasa_view_set_doc(view, item, names->has_fields ? NULL : part->header.doc, 1);
    }
}
