/* Chooses the entity types that get a lifecycle (hasa_lifecycle.h), and finds those that can share one. */
#include "view/context.h"

#include <inttypes.h>

/* The first two are the limits of a HasaPlan. The third bounds the time to compile. */
enum { MOST_PARTS = 32, MOST_HOOKED = 8, MOST_LIFECYCLES = 32 };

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

/* Gives false if too many parts have hooks. */
static bool describe_plan(const View *view, Data *object, const EntityType *type)
{
    const Model *model = view->model;
    Text hooked = {.arena = view->arena};
    size_t hooked_count = 0;
    uint32_t stateful = 0;
    bool has_links = false;
    for (size_t position = 0; position < type->part_count; position++) {
        const Part *part = &type->parts[position];
        bool has_hooks = has_planned_hooks(part->component);
        has_links |= part->component && part->component->link_count > 0;
        for (size_t i = 0; hasa_part_is_slot(part) && i < model->component_count; i++) {
            bool accepted = hasa_slot_accepts(part, model->components[i]);
            has_links |= accepted && model->components[i]->link_count > 0;
            has_hooks |= accepted && has_planned_hooks(model->components[i]);
        }
        stateful |= (uint32_t)(hasa_view_inactive_in(type, part) != 0) << position;
        if (has_hooks)
            hasa_text_add(&hooked, hasa_arena_format(view->arena, hooked_count++ ? ", %zu" : "%zu", position));
    }
    Data *plan = hasa_data_set_object(object, "plan");
    hasa_data_set_string(plan, "condition_count",
                         type->conditions.count ? hasa_arena_format(view->arena, "%zu", type->conditions.count) : NULL);
    hasa_data_set_bool(plan, "has_links", has_links);
    hasa_data_set_string(plan, "stateful", stateful ? hasa_arena_format(view->arena, "0x%" PRIx32, stateful) : NULL);
    hasa_data_set_string(plan, "hooked_count", hasa_arena_format(view->arena, "%zu", hooked_count));
    hasa_data_set_string(plan, "hooked", hooked_count ? hasa_text_string(&hooked) : NULL);
    return hooked_count <= MOST_HOOKED;
}

void hasa_view_set_lifecycle(View *view, Data *object, const EntityType *type)
{
    size_t position = (size_t)type->id, owner = NAME_NOT_FOUND;
    if (type->part_count > 0 && type->part_count <= MOST_PARTS) {
        const char *key = signature(view->arena, type);
        owner = hasa_name_map_find(&view->lifecycles, key);
        if (owner == NAME_NOT_FOUND && view->lifecycles.count < MOST_LIFECYCLES) {
            owner = hasa_name_map_add(view->arena, &view->lifecycles, key, position);
            const char *snake = hasa_snake_case(view->arena, type->header.name);
            view->lifecycle_names[owner] =
                describe_plan(view, object, type) ? hasa_view_private_name(view, "lifecycle_of", snake) : NULL;
        }
    }
    const char *name = owner == NAME_NOT_FOUND ? NULL : view->lifecycle_names[owner];
    hasa_data_set_string(object, "lifecycle", name);
    hasa_data_set_bool(object, "owns_lifecycle", name && owner == position);
}
