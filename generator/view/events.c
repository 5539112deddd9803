/* Events: their structs, and the functions that emit them and loop over them. */
#include "view/context.h"

void hasa_view_events(View *view)
{
    Data *list = hasa_data_set_list(view->root, "events");
    for (size_t i = 0; i < view->model->event_count; i++) {
        const Event *event = &view->model->events[i];
        const Header *header = &event->record.header;
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "name", header->name);
        hasa_data_set_string(item, "c_type", hasa_c_type(view->spelling, &event->record));
        hasa_data_set_string(item, "snake", hasa_snake_case(view->arena, header->name));
        hasa_data_set_integer(item, "number", event->id);
        hasa_view_set_doc(view, item, header->doc, 0);
        hasa_view_push_fields(view, hasa_data_set_list(item, "members"), event->record.fields);
    }
}
