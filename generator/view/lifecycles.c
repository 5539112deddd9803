/* Chooses the entity types that get a lifecycle (hasa_lifecycle.h), and finds those that can share one. */
#include "view/context.h"

/* The first is what hasa_lifecycle.h writes out. The second bounds the time to compile. */
enum { MOST_PARTS = 8, MOST_LIFECYCLES = 32 };

static const char *signature(Arena *arena, const EntityType *type)
{
    Text text = {.arena = arena};
    hasa_text_add(&text, hasa_arena_format(arena, "%zu ", type->conditions.count));
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        const char *slot = part->slot_interface   ? part->slot_interface->header.name
                           : part->slot_component ? part->slot_component->header.name
                                                  : "";
        hasa_text_add(&text,
                      hasa_arena_format(arena, "%s:%s:%d ", slot, part->component ? part->component->header.name : "",
                                        hasa_view_inactive_in(type, part) != 0));
    }
    return hasa_text_string(&text);
}

/* `create` is left out, because the runtime calls it. */
static bool has_planned_hooks(const Component *component)
{
    for (; component; component = component->parent)
        if (component->hooks[HOOK_ACTIVATE] || component->hooks[HOOK_DEACTIVATE] || component->hooks[HOOK_DESTROY])
            return true;
    return false;
}

static void describe_plan(const View *view, Data *object, const EntityType *type)
{
    const Model *model = view->model;
    bool has_links = false, slots_have_hooks = false;
    for (const Part *part = type->parts; part != type->parts + type->part_count; part++) {
        has_links |= part->component && part->component->link_count > 0;
        for (size_t i = 0; hasa_part_is_slot(part) && i < model->component_count; i++) {
            if (!hasa_slot_accepts(part, model->components[i]))
                continue;
            has_links |= model->components[i]->link_count > 0;
            slots_have_hooks |= has_planned_hooks(model->components[i]);
        }
    }
    hasa_data_set_string(object, "plan_conditions",
                         type->conditions.count ? hasa_arena_format(view->arena, "%zu", type->conditions.count) : NULL);
    hasa_data_set_bool(object, "has_links", has_links);
    hasa_data_set_bool(object, "slots_have_hooks", slots_have_hooks);
}

void hasa_view_set_lifecycle(View *view, Data *object, const EntityType *type)
{
    size_t position = (size_t)type->id, owner = NAME_NOT_FOUND;
    if (type->part_count > 0 && type->part_count <= MOST_PARTS) {
        const char *key = signature(view->arena, type);
        owner = view->lifecycles.count < MOST_LIFECYCLES
                    ? hasa_name_map_add(view->arena, &view->lifecycles, key, position)
                    : hasa_name_map_find(&view->lifecycles, key);
    }

    if (owner == position)
        view->lifecycle_names[owner] =
            hasa_view_private_name(view, "lifecycle_of", hasa_snake_case(view->arena, type->header.name));
    hasa_data_set_string(object, "lifecycle", owner == NAME_NOT_FOUND ? NULL : view->lifecycle_names[owner]);
    hasa_data_set_bool(object, "owns_lifecycle", owner == position);
    if (owner == position)
        describe_plan(view, object, type);
}
