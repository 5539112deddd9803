/* Components: their structs, the functions that the user writes for them, and their tables. */
#include "view/context.h"

/* The entry of the nearest component, from this one up, that has the hook; NULL if none has. */
static const char *hook_entry(const View *view, const Component *component, Hook hook)
{
    while (component && !component->hooks[hook])
        component = component->parent;
    if (!component)
        return NULL;
    const char *on = hasa_view_join(view, view->components[component->id].snake, "on");
    return hasa_view_private_name(view, "hook", hasa_view_join(view, on, hasa_hook_word(hook)));
}

static void add_hooks(const View *view, Data *item, const Component *component)
{
    Data *own = hasa_data_set_list(item, "own_hooks"), *all = hasa_data_set_list(item, "hooks");
    for (Hook hook = 0; hook < HOOK_COUNT; hook++) {
        /* The runtime itself calls each level's `create`. */
        const char *entry = hook != HOOK_CREATE || component->hooks[hook] ? hook_entry(view, component, hook) : NULL;
        if (!entry)
            continue;
        const char *inherited = hook == HOOK_CREATE ? NULL : hook_entry(view, component->parent, hook);
        Data *data = hasa_data_push_object(all);
        hasa_data_set_string(data, "hook", hasa_hook_word(hook));
        hasa_data_set_string(data, "entry", entry);
        hasa_data_set_bool(data, "is_create", hook == HOOK_CREATE);
        hasa_data_set_string(data, "before", hook == HOOK_ACTIVATE ? inherited : NULL);
        hasa_data_set_string(data, "after", hook == HOOK_ACTIVATE ? NULL : inherited);
        if (component->hooks[hook])
            hasa_data_push(own, data);
    }
}

static void add_own_method(const View *view, Data *list, const Component *component, const Method *method)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "method", hasa_snake_case(view->arena, method->header.name));
    hasa_data_set_string(item, "entry", hasa_view_entry_name(view, component, method));
    hasa_data_set_string(item, "subject",
                         hasa_c_free_name(view->arena, view->components[component->id].snake, &method->arguments));
    hasa_view_set_signature(view, item, method);
}

static void add_implementations(const View *view, Data *item, const Component *component)
{
    Data *own = hasa_data_set_list(item, "own_methods"), *list = hasa_data_set_list(item, "implementations");
    for (size_t i = 0; i < component->implementation_count; i++) {
        const Implementation *implementation = &component->implementations[i];
        const Interface *interface = implementation->interface;
        Data *data = hasa_data_push_object(list);
        hasa_data_set_string(data, "interface", hasa_snake_case(view->arena, interface->header.name));
        hasa_data_set_string(data, "interface_type", hasa_c_type_name(view->spelling, interface->header.name));
        hasa_data_set_string(data, "interface_id", view->interface_ids[interface->id]);
        Data *entries = hasa_data_set_list(data, "entries");
        for (size_t j = 0; j < interface->method_count; j++) {
            Data *entry = hasa_data_push_object(entries);
            hasa_data_set_string(entry, "member", interface->methods[j].header.name);
            hasa_data_set_string(entry, "entry",
                                 hasa_view_entry_name(view, implementation->providers[j], &interface->methods[j]));
            if (implementation->providers[j] == component)
                add_own_method(view, own, component, &interface->methods[j]);
        }
    }
    hasa_data_set_integer(item, "implementation_count", (int64_t)component->implementation_count);
}

static void add_members(const View *view, Data *item, const Component *component)
{
    Data *members = hasa_data_set_list(item, "members");
    if (component->parent && !component->parent->is_tag) {
        const ComponentNames *parent = &view->components[component->parent->id];
        Data *member = hasa_data_push_object(members);
        hasa_data_set_string(member, "declaration",
                             hasa_arena_format(view->arena, "%s %s", parent->c_type, parent->snake));
        hasa_data_set_null(member, "doc");
    }
    hasa_view_push_fields(view, members, component->fields);
    for (size_t i = 0; i < component->link_count; i++) {
        const Link *link = component->links[i];
        if (link->owner != component)
            continue;
        Data *member = hasa_data_push_object(members);
        const char *target = view->components[link->target->id].c_type;
        hasa_data_set_string(member, "declaration",
                             hasa_arena_format(view->arena, "%s *%s", target, link->header.name));
        const char *contract = link->optional ? "A link, NULL while no part fits." : "A link, never NULL.";
        hasa_view_set_doc(view, member, link->header.doc ? link->header.doc : contract, 1);
    }
}

static void add_links(View *view, Data *item, const Component *component)
{
    Data *links = hasa_data_set_list(item, "links");
    for (size_t i = 0; i < component->link_count; i++) {
        const Link *link = component->links[i];
        Data *data = hasa_data_push_object(links);
        hasa_data_set_string(data, "link", link->header.name);
        hasa_data_set_string(data, "link_literal", hasa_c_text(&view->literals, link->header.name, "name"));
        hasa_data_set_string(data, "owner", view->components[link->owner->id].c_type);
        hasa_data_set_string(data, "target", view->components[link->target->id].id);
        hasa_data_set_bool(data, "optional", link->optional);
        hasa_data_set_bool(data, "active", link->active);
    }
    hasa_data_set_integer(item, "link_count", (int64_t)component->link_count);
}

static void add_component(View *view, Data *list, const Component *component)
{
    const ComponentNames *names = &view->components[component->id];
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", component->header.name);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, component->header.name, "name"));
    hasa_data_set_string(item, "c_type", names->c_type);
    hasa_data_set_string(item, "snake", names->snake);
    hasa_data_set_string(item, "id", names->id);
    hasa_data_set_string(item, "shape", hasa_view_shape_id(view, component->header.name));
    hasa_data_set_string(item, "subject", hasa_c_free_name(view->arena, names->snake, NULL));
    hasa_data_set_string(item, "parent", component->parent ? view->components[component->parent->id].id : NULL);
    hasa_data_set_bool(item, "is_tag", component->is_tag);
    hasa_view_set_doc(view, item, component->header.doc, 0);
    hasa_view_set_constants(view, item, "sets_states", "State", component->sets_states);
    hasa_data_set_integer(item, "state_count", (int64_t)component->sets_states.count);
    add_members(view, item, component);
    add_links(view, item, component);
    add_hooks(view, item, component);
    add_implementations(view, item, component);
    if (!names->has_fields) {
        hasa_data_set_null(item, "defaults");
        return;
    }
    const char *lead = hasa_arena_format(view->arena, "static const %s %s", names->c_type,
                                         hasa_view_private_name(view, "defaults_of", names->snake));
    const char *value = hasa_c_component_value(&view->literals, component, component->initial, names->snake);
    hasa_view_set_initialiser(view, item, "defaults", lead, value, 0);
}

void hasa_view_components(View *view)
{
    const Model *model = view->model;
    Data *list = hasa_data_set_list(view->root, "components"), *linked = hasa_data_set_list(view->root, "link_targets");
    bool *named = ARENA_ARRAY(view->arena, bool, model->component_count + 1);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        add_component(view, list, component);
        for (size_t link = 0; link < component->link_count; link++) {
            uint16_t target = component->links[link]->target->id;
            if (target >= component->id && !named[target])
                hasa_data_push_string(linked, view->components[target].c_type);
            named[target] = true;
        }
    }
    hasa_data_set_integer(view->root, "component_count", (int64_t)model->component_count + 1);
}
