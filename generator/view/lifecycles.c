/* Chooses the entity types that get a lifecycle (hasa_lifecycle.h), and finds those that can share one. */
#include "view/context.h"

#include <inttypes.h>

/* The first is what hasa_lifecycle.h writes out. The second bounds the time to compile. */
enum { MOST_PARTS = 8, MOST_LIFECYCLES = 32 };

static bool can_have_lifecycle(const EntityType *type)
{
    if (type->part_count == 0 || type->part_count > MOST_PARTS || type->conditions.count > 0)
        return false;
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        if (hasa_part_is_slot(part) && hasa_view_inactive_in(type, part))
            return false;
    }
    return true;
}

static const char *signature(Arena *arena, const EntityType *type)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        hasa_text_add(&text, hasa_arena_format(arena, "%c%u:%" PRIx64 " ", hasa_part_is_slot(part) ? 's' : 'p',
                                               part->component ? (unsigned)part->component->id : 0U,
                                               hasa_view_inactive_in(type, part)));
    }
    return hasa_text_string(&text);
}

void hasa_view_set_lifecycle(View *view, Data *object, const EntityType *type)
{
    size_t position = (size_t)type->id, owner = NAME_NOT_FOUND;
    if (can_have_lifecycle(type)) {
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

    bool has_links = false;
    for (size_t i = 0; owner == position && i < type->part_count; i++)
        has_links |= type->parts[i].component && type->parts[i].component->link_count > 0;
    hasa_data_set_string(object, "has_links", has_links ? "true" : "false");
}
