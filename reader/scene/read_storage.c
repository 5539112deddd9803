/* What only a save has: its checksum, and the storage from which its handles and order follow. */
#include "scene/reading.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const Place storage_place = {NULL, "the storage", NULL};

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n';
}

bool hasa_verify_save(Reading *reading, const Source *source)
{
    size_t end = source->length;
    while (end > 0 && is_blank(source->text[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && source->text[start - 1] != '\n')
        start--;
    const char *line = source->text + start;
    static const char unchecked[] = CHECKSUM_KEY "none";
    if (end - start == sizeof unchecked - 1 && memcmp(line, unchecked, end - start) == 0)
        return true;

    char expected[sizeof CHECKSUM_KEY + CHECKSUM_DIGITS];
    (void)snprintf(expected, sizeof expected, CHECKSUM_KEY "%016" PRIx64,
                   hasa_checksum(CHECKSUM_START, source->text, start));
    bool whole = end - start == sizeof expected - 1 && memcmp(line, CHECKSUM_KEY, sizeof CHECKSUM_KEY - 1) == 0 &&
                 memchr(source->text + end, '\n', source->length - end) != NULL;
    if (whole && memcmp(line, expected, end - start) == 0)
        return true;
    Location at = hasa_cursor_locate(&(Cursor){.source = source}, whole ? start : end);
    hasa_error(reading->diagnostics, at, "%s; after an edit by hand, make the last line '%s'",
               whole ? "the save is damaged: it does not match its checksum"
                     : "the save is cut short: it does not end with a whole checksum line",
               unchecked);
    return whole;
}

static Items read_list(Reading *reading, const Node *node, const Place *place)
{
    if (node && node->kind == NODE_LIST)
        return (Items){node->items, node->count};
    if (!hasa_is_nothing(node))
        hasa_wrong_shape(&reading->reader, node, place, "a list");
    return (Items){0};
}

static bool is_tuple(Reading *reading, const Node *node, size_t count, const Place *place)
{
    bool fits = node->kind == NODE_LIST && node->count == count;
    if (!fits && node->kind != NODE_INVALID)
        hasa_fault(&reading->reader, node->at, &(Place){"an item", NULL, place}, "must be a list of %lu values",
                   (unsigned long)count);
    return fits;
}

static uint32_t read_count(Reading *reading, const Node *node, const Place *place)
{
    int64_t number = 0;
    return hasa_read_integer(&reading->reader, node, place, 0, UINT32_MAX, &number) ? (uint32_t)number : 0;
}

static SavedRuns read_runs(Reading *reading, const Node *node, size_t length, const Place *place)
{
    Items items = read_list(reading, node, place);
    SavedRuns runs = {ARENA_ARRAY(reading->arena, SavedRun, items.count), items.count};
    for (size_t i = 0; i < items.count; i++) {
        runs.items[i].at = items.items[i]->at;
        if (!is_tuple(reading, items.items[i], length, place))
            continue;
        for (size_t n = 0; n < length; n++)
            runs.items[i].numbers[n] = read_count(reading, items.items[i]->items[n], place);
    }
    return runs;
}

/* False if a type has gone, or two have become one. */
static bool read_chunks(Reading *reading, const Node *node, SavedStorage *storage)
{
    const Model *model = reading->scene->model;
    const Place *place = KEY_OF("chunks", &storage_place);
    const char **saved_names = ARENA_ARRAY(reading->arena, const char *, model->entity_type_count + 1);
    Items items = read_list(reading, node, place);
    bool fits = true;
    for (size_t i = 0; i < items.count; i++) {
        const Node *item = items.items[i];
        const char *name =
            is_tuple(reading, item, 2, place) ? hasa_read_name(&reading->reader, item->items[0], place) : NULL;
        if (!name)
            continue;
        const EntityType *type = (const EntityType *)hasa_search_definition(model, DEFINITION_ENTITY_TYPE, name, true);
        if (type && !saved_names[type->id])
            saved_names[type->id] = name;
        fits = fits && type && strcmp(saved_names[type->id], name) == 0;
        *ARENA_PUSH(reading->arena, SavedChunk, storage->chunks, storage->chunk_count) =
            (SavedChunk){type, read_count(reading, item->items[1], place), item->at};
    }
    return fits;
}

static bool all_have_handles(const Scene *scene)
{
    for (size_t i = 0; i < scene->entity_count; i++) {
        const SceneEntity *entity = &scene->entities[i];
        if (entity->dropped || !entity->label || !scene->labels[entity->label - 1].handle)
            return false;
    }
    return true;
}

void hasa_read_storage(Reading *reading, const Node *node)
{
    const Node *count = NULL, *chunks = NULL, *free_runs = NULL, *spent = NULL;
    const Key keys[] = {{"entities", &count}, {"chunks", &chunks}, {"free", &free_runs}, {"spent", &spent}};
    if (!node || !hasa_read_keys(&reading->reader, node, &storage_place, keys, COUNT_OF(keys)))
        return;
    SavedStorage *storage = &reading->scene->storage;
    bool same_count =
        count && read_count(reading, count, KEY_OF("entities", &storage_place)) == reading->scene->entity_count;
    storage->fits = read_chunks(reading, chunks, storage) && same_count && all_have_handles(reading->scene);
    storage->free = read_runs(reading, free_runs, 3, KEY_OF("free", &storage_place));
    storage->spent = read_runs(reading, spent, 2, KEY_OF("spent", &storage_place));
}
