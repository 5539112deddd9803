/* Iterators: the world's, and those of components, entity types and queries. */
#include "view/loops.h"

/* A type with more parts reads each column's address at every step, which takes much less text. */
enum { MOST_STRIPS = 8 };

/* An iterator's members, as they are added. */
typedef struct Iterator {
    Data *data;
    Data *pointers;
    NameMap members;
} Iterator;

static Iterator start_iterator(const View *view, Data *object, const char *name, bool has_part)
{
    const Spelling *spelling = view->spelling;
    Data *data = hasa_data_set_object(object, "loop");
    const char *type = name ? hasa_c_type_name(spelling, name) : spelling->type_prefix;
    hasa_data_set_string(data, "iterator", hasa_arena_format(view->arena, "%sIter", type));
    hasa_data_set_string(data, "functions", name ? hasa_c_function_name(spelling, name) : spelling->function_prefix);
    hasa_data_set_bool(data, "has_part", has_part);
    return (Iterator){.data = data, .pointers = hasa_data_set_list(data, "pointers")};
}

/* The name of the pointer to its props, or NULL. It yields to a member of that name in `members`. */
static const char *props_member(const View *view, const Iterator *iterator, const Component *component,
                                const char *member)
{
    const char *props = view->components[component->id].props_type ? hasa_view_join(view, member, "props") : NULL;
    return props && hasa_name_map_find(&iterator->members, props) == NAME_NOT_FOUND ? props : NULL;
}

/* `is_array` says that every column which the pointer can reach has cells of just this component. */
static Data *push_pointer(const View *view, Iterator *iterator, const Component *component, const char *member,
                          bool is_array, bool may_be_null)
{
    const ComponentNames *names = &view->components[component->id];
    Data *item = hasa_data_push_object(iterator->pointers);
    hasa_data_set_integer(item, "strip", (int64_t)hasa_data_count(iterator->pointers) - 1);
    hasa_data_set_string(item, "member", member);
    hasa_data_set_string(item, "type", names->c_type);
    hasa_data_set_string(item, "props_member", props_member(view, iterator, component, member));
    hasa_data_set_string(item, "props_type", names->props_type);
    hasa_data_set_string(item, "cell", is_array && !component->is_tag ? "HASA_CELL" : "HASA_ANY_CELL");
    hasa_data_set_bool(item, "is_tag", component->is_tag);
    hasa_data_set_bool(item, "may_be_null", may_be_null);
    return item;
}

static void count_strips(Iterator iterator)
{
    hasa_data_set_integer(iterator.data, "strip_count", (int64_t)hasa_data_count(iterator.pointers));
}

/* No heir can stand in for it, and no slot could have room for something larger. Entity types are left out of this, so
 * that adding one does not change the components' header. */
static bool is_always_array(const View *view, const Component *component)
{
    return !component->parent && !view->components[component->id].has_heirs && !component->implementation_count;
}

void hasa_view_set_component_loop(const View *view, Data *object, const Component *component)
{
    const ComponentNames *names = &view->components[component->id];
    Iterator iterator = start_iterator(view, object, component->header.name, true);
    hasa_data_set_null(push_pointer(view, &iterator, component, names->snake, is_always_array(view, component), false),
                       "doc");
    count_strips(iterator);
}

/* Those without a doc are shared among the entity types that have the same part in the same place. */
static void push_part_pointer(const View *view, Iterator *iterator, const Part *part, size_t position)
{
    /* A part with fields has its doc in the def. */
    const char *doc = view->components[part->component->id].has_fields ? NULL : part->header.doc;
    uint64_t has_props = props_member(view, iterator, part->component, part->header.name) != NULL;
    uint64_t strip = hasa_data_count(iterator->pointers);
    const MemoKey key = {part->component, has_props << 48 | strip << 32 | (uint64_t)position << 16 | part->symbol->id};
    const Data *known = doc ? NULL : hasa_memo_find(view->shared, key);
    if (known) {
        hasa_data_push(iterator->pointers, known);
        return;
    }
    Data *item = push_pointer(view, iterator, part->component, part->header.name, true, false);
    hasa_data_set_integer(item, "position", (int64_t)position);
    hasa_view_set_doc(view, item, doc, 1);
    if (!doc)
        hasa_memo_add(view->arena, view->shared, key, item);
}

void hasa_view_set_type_loop(const View *view, Data *object, const EntityType *type)
{
    Iterator iterator = start_iterator(view, object, type->header.name, false);
    for (size_t i = 0; view->has_part_props && i < type->part_count; i++)
        hasa_name_map_add(view->arena, &iterator.members, type->parts[i].header.name, i);
    hasa_data_reserve(iterator.pointers, type->part_count);
    for (size_t i = 0; i < type->part_count; i++)
        if (!hasa_part_is_slot(&type->parts[i]))
            push_part_pointer(view, &iterator, &type->parts[i], i);
    bool is_large = hasa_data_count(iterator.pointers) > MOST_STRIPS;
    hasa_data_set_bool(iterator.data, "is_large", is_large);
    hasa_data_set_integer(iterator.data, "strip_count", is_large ? 0 : (int64_t)hasa_data_count(iterator.pointers));
}

typedef struct TermList {
    const char *count_key;
    const Term *items;
    size_t count;
} TermList;

static void add_query(const View *view, Data *list, const Query *query)
{
    enum { ALL, ANY, OPTIONAL_TERMS, NONE, LIST_COUNT };
    const TermList lists[LIST_COUNT] = {
        {"all_count", query->all, query->all_count},
        {"any_count", query->any, query->any_count},
        {"optional_count", query->optional, query->optional_count},
        {"none_count", query->none, query->none_count},
    };
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", query->header.name);
    hasa_data_set_string(item, "c_type", hasa_c_type_name(view->spelling, query->header.name));
    hasa_data_set_string(item, "snake", hasa_snake_case(view->arena, query->header.name));
    hasa_view_set_doc(view, item, query->header.doc, 0);
    hasa_data_set_bool(item, "spans", query->spans);
    hasa_view_set_constants(view, item, "states", "State", query->states);
    hasa_data_set_integer(item, "state_count", (int64_t)query->states.count);

    Iterator iterator = start_iterator(view, item, query->header.name, false);
    Data *traits = hasa_data_set_list(item, "traits"), *arrays = hasa_data_set_list(item, "arrays");
    for (size_t key = 0; key < LIST_COUNT; key++) {
        hasa_data_set_integer(item, lists[key].count_key, (int64_t)lists[key].count);
        for (size_t i = 0; i < lists[key].count; i++) {
            const Component *component = lists[key].items[i].component;
            hasa_data_push_string(traits, hasa_view_trait(view, lists[key].items[i]));
            if (!component || key == NONE)
                continue;
            const ComponentNames *names = &view->components[component->id];
            Data *pointer =
                push_pointer(view, &iterator, component, names->snake, is_always_array(view, component), key != ALL);
            hasa_data_set_null(pointer, "doc");
            hasa_data_set_integer(pointer, "term", (int64_t)hasa_data_count(traits) - 1);
            if (key == ALL)
                hasa_data_push(arrays, pointer);
        }
    }
    size_t matches = hasa_data_count(traits) - query->none_count;
    hasa_data_set_bool(item, "has_traits", hasa_data_count(traits) > 0);
    hasa_data_set_integer(item, "match_room", matches ? (int64_t)matches : 1);
    count_strips(iterator);
}

void hasa_view_queries(View *view)
{
    count_strips(start_iterator(view, view->root, NULL, false));
    hasa_data_set_string(view->root, "parents_first",
                         hasa_c_unless_taken(view->spelling, hasa_c_function_name(view->spelling, "parents_first")));
    Data *list = hasa_data_set_list(view->root, "queries");
    for (size_t i = 0; i < view->model->query_count; i++)
        add_query(view, list, &view->model->queries[i]);
}
