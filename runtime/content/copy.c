/* The add-on that gives a new world its own props and entries. Tuning and mods write to them in place, so a pointer
 * that the program took before the first of those sees it too. */
#include "hasa_content.h"

#include "core/addon.h"

typedef struct HasaContent {
    HasaAddonState state;
    HasaSchema schema;
    unsigned char *memory;
    size_t size;
} HasaContent;

/* Lays copies end to end. Without a `start` it only measures them. */
typedef struct ContentWriter {
    unsigned char *start;
    size_t size;
    size_t align;
} ContentWriter;

static void *append_content(ContentWriter *writer, const void *from, size_t size)
{
    unsigned char *to = writer->start ? memcpy(writer->start + writer->size, from, size) : NULL;
    writer->size += hasa_align_up(size, writer->align);
    return to;
}

static void copy_content(ContentWriter *writer, const HasaSchema *from, HasaSchema *to)
{
    HasaTypeInfo *types = append_content(writer, from->types, from->type_count * sizeof *types);
    for (size_t i = 1; i < from->type_count; i++) {
        const void *props = append_content(writer, from->types[i].props, from->types[i].props_size);
        if (types && types[i].props_size)
            types[i].props = props;
    }
    HasaComponentInfo *components =
        append_content(writer, from->components, from->component_count * sizeof *components);
    for (size_t i = 1; i < from->component_count; i++) {
        const HasaComponentInfo *info = &from->components[i];
        const void *props = info->props ? append_content(writer, info->props, info->props_shape->size) : NULL;
        if (components)
            components[i].props = props;
    }
    *to = *from;
    to->types = types;
    to->components = components;
    to->entries = from->entries ? append_content(writer, from->entries, from->entries_size) : NULL;
}

static bool start_content(HasaWorld *world, HasaAddonState *state)
{
    HasaContent *content = (HasaContent *)state;
    const HasaSchema *schema = world->head.schema;
    ContentWriter writer = {.align = sizeof(uint64_t)};
    for (size_t i = 0; i < schema->shape_count; i++)
        writer.align = schema->shapes[i].align > writer.align ? schema->shapes[i].align : writer.align;
    copy_content(&writer, schema, &content->schema);
    content->size = writer.size + writer.align;
    content->memory = hasa_allocate(world, content->size);
    if (!content->memory)
        return false;
    writer.start = hasa_align_pointer(content->memory, writer.align);
    writer.size = 0;
    copy_content(&writer, schema, &content->schema);
    world->head.schema = &content->schema;
    return true;
}

static void free_content(HasaWorld *world, HasaAddonState *state)
{
    HasaContent *content = (HasaContent *)state;
    world->head.schema = content->schema.compiled;
    if (content->memory)
        hasa_release(world, content->memory, content->size);
}

const HasaAddon hasa_content_addon = {
    .slot = HASA_ADDON_CONTENT,
    .state_size = sizeof(HasaContent),
    .start = start_content,
    .free = free_content,
};
