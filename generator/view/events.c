/* Events: their structs, and the functions that emit and loop over them. */
#include "view/context.h"

void hasa_view_events(View *view)
{
    Data *list = hasa_data_set_list(view->root, "events");
    for (size_t i = 0; i < view->model->event_count; i++) {
        const Event *event = &view->model->events[i];
    }
}
