/* Queries and their iterators. */
#include "view/context.h"

static void push_terms(const View *view, Data *traits, const Term *terms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hasa_data_push_string(traits, terms[i].component ? view->components[terms[i].component->id].id
                                                         : view->interface_ids[terms[i].interface->id]);
}

static void add_query(const View *view, Data *list, const Query *query)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", query->header.name);
    hasa_data_set_string(item, "c_type", hasa_c_type_name(view->spelling, query->header.name));
    hasa_data_set_string(item, "snake", hasa_snake_case(view->arena, query->header.name));
    hasa_view_set_doc(view, item, query->header.doc, 0);
    hasa_data_set_integer(item, "all_count", (int64_t)query->all_count);
    hasa_data_set_integer(item, "none_count", (int64_t)query->none_count);
    Data *traits = hasa_data_set_list(item, "traits"), *matches = hasa_data_set_list(item, "matches");
    push_terms(view, traits, query->all, query->all_count);
    push_terms(view, traits, query->none, query->none_count);
    for (size_t i = 0; i < query->all_count; i++) {
        if (!query->all[i].component)
            continue;
        const ComponentNames *names = &view->components[query->all[i].component->id];
        Data *match = hasa_data_push_object(matches);
        hasa_data_set_string(match, "member", names->snake);
        hasa_data_set_string(match, "member_type", names->c_type);
        hasa_data_set_string(match, "id", names->id);
    }
}

void hasa_view_queries(View *view)
{
    Data *list = hasa_data_set_list(view->root, "queries");
    for (size_t i = 0; i < view->model->query_count; i++)
        add_query(view, list, &view->model->queries[i]);
}
