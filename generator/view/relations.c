/* The constants that name relations. */
#include "view/context.h"

void hasa_view_relations(View *view)
{
    Data *list = hasa_data_set_list(view->root, "relations");
    for (size_t i = 0; i < view->model->relation_count; i++) {
        const Header *header = &view->model->relations[i].header;
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "constant", hasa_c_constant(view->spelling, "Relation", header->name));
        hasa_view_set_doc(view, item, header->doc, 1);
    }
}
