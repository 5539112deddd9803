#include "c/collections.h"

#include "schema/lookup.h"

typedef struct Finder {
    Arena *arena;
    NameMap positions;
    Collections found;
} Finder;

/* Names that differ only in their spelling, and a declared type that is named as a built-in one's word, give one C
 * name. They are kept apart here, so that the check of names reports them. */
static const char *identity(Arena *arena, const Field *field)
{
    const char *key = field->key ? field->key->header.name : field->buffer ? "+" : "-";
    return hasa_arena_format(arena, "%s %s", key, field->type->header.name);
}

static void look_in(Finder *finder, const Fields *fields)
{
    Collections *found = &finder->found;
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        if (!field->type || !field->header.name || !(field->list || field->buffer || field->key))
            continue;
        size_t position =
            hasa_name_map_add(finder->arena, &finder->positions, identity(finder->arena, field), found->count);
        if (position == found->count)
            *ARENA_PUSH(finder->arena, Collection, found->items, found->count) =
                (Collection){.field = field, .name = hasa_c_collection_name(finder->arena, field)};
        found->items[position].changes |= hasa_owns_memory(field);
    }
}

Collections hasa_c_collections(const Spelling *spelling)
{
    const Model *model = spelling->model;
    Finder finder = {.arena = spelling->arena};
    for (size_t i = 0; i < model->type_count; i++)
        if (model->types[i])
            look_in(&finder, &model->types[i]->fields);
    look_in(&finder, &model->globals.fields);
    look_in(&finder, &model->common.fields);
    look_in(&finder, &model->props.fields);
    for (size_t i = 0; i < model->interface_count; i++)
        for (size_t j = 0; model->interfaces[i] && j < model->interfaces[i]->method_count; j++)
            look_in(&finder, &model->interfaces[i]->methods[j].arguments);
    for (size_t i = 0; i < model->component_count; i++) {
        if (model->components[i]) {
            look_in(&finder, &model->components[i]->fields);
            look_in(&finder, &model->components[i]->props);
        }
    }
    for (size_t i = 0; i < model->table_count; i++)
        if (model->tables[i])
            look_in(&finder, &model->tables[i]->record.fields);
    for (size_t i = 0; i < model->event_count; i++)
        look_in(&finder, &model->events[i].record.fields);
    return finder.found;
}
