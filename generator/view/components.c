/* Components: their structs, the functions that the user writes for them, and their tables. */
#include "view/loops.h"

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
        bool parent_first = hook == HOOK_ACTIVATE || hook == HOOK_RESTORE;
        hasa_data_set_string(data, "before", parent_first ? inherited : NULL);
        hasa_data_set_string(data, "after", parent_first ? NULL : inherited);
        if (component->hooks[hook])
            hasa_data_push(own, data);
    }
}

/* Whether some level of it has hooks, and not `restore` among them. */
static bool must_leave(const Component *component)
{
    for (const Component *level = component; level; level = level->parent)
        for (Hook hook = 0; hook < HOOK_COUNT; hook++)
            if (level->hooks[hook] && !level->hooks[HOOK_RESTORE])
                return true;
    return false;
}

/* C passes an array as a pointer, so the vtable's entry makes the copy that passing by value promises. */
static void add_array_copies(const View *view, Data *item, const Method *method)
{
    Data *copies = hasa_data_set_list(item, "copies");
    for (size_t i = 0; i < method->arguments.count; i++) {
        const Field *argument = &method->arguments.items[i];
        if (!hasa_c_is_array(argument->type) || hasa_has_items(argument) || argument->pass != PASS_BY_VALUE)
            continue;
        Data *copy = hasa_data_push_object(copies);
        hasa_data_set_string(copy, "argument", argument->header.name);
        hasa_data_set_string(copy, "array_type", hasa_c_type(view->spelling, argument->type));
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
    add_array_copies(view, item, method);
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

static void push_parent(const View *view, Data *members, const char *c_type, const Component *parent)
{
    Data *member = hasa_data_push_object(members);
    hasa_data_set_string(member, "declaration",
                         hasa_arena_format(view->arena, "%s %s", c_type, view->components[parent->id].snake));
    hasa_data_set_null(member, "doc");
}

static void add_members(const View *view, Data *item, const Component *component)
{
    Data *members = hasa_data_set_list(item, "members");
    if (component->parent && !component->parent->is_tag)
        push_parent(view, members, view->components[component->parent->id].c_type, component->parent);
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

/* `heirs` has a list for each component with props so far: those that extend it. */
static void add_props(View *view, Data *item, const Component *component, Data **heirs)
{
    const ComponentNames *names = &view->components[component->id];
    if (!names->props_type) {
        hasa_data_set_null(item, "own_props");
        return;
    }
    Data *props = hasa_data_set_object(item, "own_props"), *members = hasa_data_set_list(props, "members");
    hasa_data_set_string(props, "c_type", names->props_type);
    hasa_data_set_string(props, "props_shape", hasa_view_shape(view, "PropsShape", component->header.name));
    hasa_view_set_doc(view, props, "Constant, once per part of an entity type.", 0);
    if (component->parent && component->props.first)
        push_parent(view, members, view->components[component->parent->id].props_type, component->parent);
    hasa_view_push_fields(view, members, component->props);
    heirs[component->id] = hasa_data_set_list(props, "heirs");
    for (const Component *level = component->parent; level && heirs[level->id]; level = level->parent)
        hasa_data_push_string(heirs[level->id], names->id);
    const char *lead = hasa_arena_format(view->arena, "static const %s %s", names->props_type,
                                         hasa_view_private_name(view, "default_props_of", names->snake));
    hasa_view_set_initialiser(view, props, "defaults", lead,
                              hasa_c_props_value(&view->literals, component, component->initial_props, names->snake),
                              0);
}

static void add_component(View *view, Data *list, const Component *component, Data **heirs)
{
    const ComponentNames *names = &view->components[component->id];
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", component->header.name);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, component->header.name, "name"));
    hasa_data_set_string(item, "c_type", names->c_type);
    hasa_data_set_string(item, "snake", names->snake);
    hasa_data_set_string(item, "id", names->id);
    hasa_data_set_string(item, "shape", hasa_view_shape(view, "Shape", component->header.name));
    hasa_data_set_string(item, "subject", hasa_c_free_name(view->arena, names->snake, NULL));
    hasa_data_set_string(item, "parent", component->parent ? view->components[component->parent->id].id : NULL);
    hasa_data_set_bool(item, "is_tag", component->is_tag);
    hasa_view_set_doc(view, item, component->header.doc, 0);
    hasa_view_set_constants(view, item, "sets_states", "State", component->sets_states);
    hasa_data_set_integer(item, "state_count", (int64_t)component->sets_states.count);
    hasa_data_set_bool(item, "must_leave", must_leave(component));
    add_members(view, item, component);
    add_props(view, item, component, heirs);
    hasa_view_set_component_loop(view, item, component);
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
    Data **heirs = ARENA_ARRAY(view->arena, Data *, model->component_count + 1);
    bool *named = ARENA_ARRAY(view->arena, bool, model->component_count + 1);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        add_component(view, list, component, heirs);
        for (size_t link = 0; link < component->link_count; link++) {
            uint16_t target = component->links[link]->target->id;
            if (target >= component->id && !named[target])
                hasa_data_push_string(linked, view->components[target].c_type);
            named[target] = true;
        }
    }
    hasa_data_set_bool(view->root, "has_part_props", view->has_part_props);
    hasa_data_set_integer(view->root, "component_count", (int64_t)model->component_count + 1);
}
