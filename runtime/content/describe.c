/* Reflection on data tables, relations and events. It stands apart from reflect.c, which every program links. */
#include "hasa_content.h"

static const HasaDataInfo *find_table(const HasaWorld *world, size_t table)
{
    const HasaSchema *schema = hasa_head(world)->schema;
    return table > 0 && table < schema->data_count ? &schema->data[table] : NULL;
}

static HasaEntry entry_of_shape(const HasaShape *shape, size_t position)
{
    return (HasaEntry){.name = shape->name, .doc = shape->doc, .id = (uint16_t)(position + 1), .shape = shape};
}

HasaEntry hasa_reflect_table(const HasaWorld *world, size_t position)
{
    const HasaDataInfo *info = find_table(world, position + 1);
    return info ? entry_of_shape(info->shape, position) : (HasaEntry){.name = NULL};
}

HasaEntry hasa_reflect_entry(const HasaWorld *world, uint16_t table, size_t position)
{
    const HasaDataInfo *info = find_table(world, table);
    if (!info || position >= info->count)
        return (HasaEntry){.name = NULL};
    const HasaEntryInfo *entry = &info->entries[position + 1];
    return (HasaEntry){.name = entry->name, .doc = entry->doc, .id = (uint16_t)(position + 1), .shape = info->shape};
}

HasaValues hasa_reflect_entry_values(const HasaWorld *world, uint16_t table, uint16_t entry)
{
    const HasaDataInfo *info = find_table(world, table);
    if (!info || entry == 0 || entry > info->count)
        return (HasaValues){NULL, NULL, 0};
    return (HasaValues){info->shape, (void *)hasa_entry_values(hasa_head(world)->schema, info, entry), 1};
}

HasaEntry hasa_reflect_relation(const HasaWorld *world, size_t position)
{
    const HasaSchema *schema = hasa_head(world)->schema;
    if (!schema->relations || position >= schema->relation_count - 1)
        return (HasaEntry){.name = NULL};
    const HasaRelationInfo *info = &schema->relations[position + 1];
    return (HasaEntry){.name = info->name, .doc = info->doc, .id = (uint16_t)(position + 1)};
}

HasaEntry hasa_reflect_event(const HasaWorld *world, size_t position)
{
    const HasaSchema *schema = hasa_head(world)->schema;
    if (!schema->events || position >= schema->event_count - 1)
        return (HasaEntry){.name = NULL};
    return entry_of_shape(schema->events[position + 1].shape, position);
}
