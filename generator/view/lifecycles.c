/* Chooses the entity types that get a lifecycle (hasa_lifecycle.h), and finds those that can share one. */
#include "view/context.h"

#include <inttypes.h>

/* As in hasa_lifecycle.h. */
enum { MOST_PARTS = 32, MOST_HOOKED = 8 };
/* Each lifecycle takes time to compile. In a schema with more plans than the second, so few would serve too small a
 * share of the types to be worth it. */
enum { MOST_LIFECYCLES = 32, MOST_PLANS = 64 };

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

static void add_needs(PartNeeds *needs, PartNeeds more)
{
    needs->has_hooks |= more.has_hooks;
    needs->has_links |= more.has_links;
}

static PartNeeds needs_of_component(const Component *component)
{
    return (PartNeeds){has_planned_hooks(component), component && component->link_count > 0};
}

void hasa_view_survey_slots(View *view)
{
    const Model *model = view->model;
    view->component_slots = ARENA_ARRAY(view->arena, PartNeeds, model->component_count + 1);
    view->interface_slots = ARENA_ARRAY(view->arena, PartNeeds, model->interface_count + 1);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        PartNeeds needs = needs_of_component(component);
        for (const Component *level = component; level; level = level->parent)
            add_needs(&view->component_slots[level->id], needs);
        for (size_t j = 0; j < component->implementation_count; j++)
            add_needs(&view->interface_slots[component->implementations[j].interface->id], needs);
    }
}

static PartNeeds needs_of_part(const View *view, const Part *part)
{
    if (part->slot_interface)
        return view->interface_slots[part->slot_interface->id];
    return part->slot_component ? view->component_slots[part->slot_component->id] : needs_of_component(part->component);
}

/* Gives false if too many parts have hooks. */
static bool describe_plan(const View *view, Data *object, const EntityType *type)
{
    Text hooked = {.arena = view->arena};
    size_t hooked_count = 0;
    uint32_t stateful = 0;
    bool has_links = false;
    for (size_t position = 0; position < type->part_count; position++) {
        const Part *part = &type->parts[position];
        PartNeeds needs = needs_of_part(view, part);
        has_links |= needs.has_links;
        stateful |= (uint32_t)(hasa_view_inactive_in(type, part) != 0) << position;
        if (needs.has_hooks)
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

/* The id of the first type that has the same plan, or NAME_NOT_FOUND if it is abstract or can have none. */
static size_t owner_of_plan(View *view, const EntityType *type)
{
    if (type->id == 0 || type->part_count == 0 || type->part_count > MOST_PARTS)
        return NAME_NOT_FOUND;
    return hasa_name_map_add(view->arena, &view->lifecycles, signature(view->arena, type), (size_t)type->id);
}

static bool may_compile_another(const View *view, size_t position)
{
    size_t count = 0;
    while (position--)
        count += view->lifecycle_names[position] != NULL;
    return count < MOST_LIFECYCLES;
}

/* The types come in the order of their ids. */
void hasa_view_set_lifecycle(View *view, Data *object, const EntityType *type)
{
    const Model *model = view->model;
    for (size_t i = 0; type->id == 1 && i < model->entity_type_count && view->lifecycles.count <= MOST_PLANS; i++)
        owner_of_plan(view, model->entity_types[i]);
    size_t position = (size_t)type->id;
    size_t owner = view->lifecycles.count > MOST_PLANS ? NAME_NOT_FOUND : owner_of_plan(view, type);
    if (owner == position && may_compile_another(view, position) && describe_plan(view, object, type))
        view->lifecycle_names[owner] =
            hasa_view_private_name(view, "lifecycle_of", hasa_snake_case(view->arena, type->header.name));
    const char *name = owner == NAME_NOT_FOUND ? NULL : view->lifecycle_names[owner];
    const char *by_tables = type->part_count <= MOST_PARTS ? "hasa_general_lifecycle" : "hasa_banked_lifecycle";
    hasa_data_set_string(object, "lifecycle", name ? name : by_tables);
    hasa_data_set_bool(object, "owns_lifecycle", name && owner == position);
}
