/* What only a save has: its checksum, mods, ids and open scenes, and the storage from which its handles follow. */
#include "scene/reading.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Place save_place = {NULL, "the save", NULL};

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n';
}

/* False if the save is cut short. A checksum that does not match is reported too. */
static bool verify(Reading *reading, const Source *source)
{
    size_t end = source->length;
    while (end > 0 && is_blank(source->text[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && source->text[start - 1] != '\n')
        start--;
    const char *line = source->text + start;
    static const char unchecked[] = CHECKSUM_KEY "none";
    reading->scene->save.is_edited = end - start == sizeof unchecked - 1 && memcmp(line, unchecked, end - start) == 0;
    if (reading->scene->save.is_edited)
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
    node = hasa_unpack_words(reading->arena, node);
    if (node && node->kind == NODE_LIST)
        return (Items){node->items, node->count};
    if (!hasa_is_nothing(node))
        hasa_wrong_shape(&reading->reader, node, place, "a list");
    return (Items){0};
}

static bool has_mods(Reading *reading, const Node *node)
{
    const ModdedModel *schema = &reading->scene->schema;
    const Place *place = KEY_OF("mods", &save_place);
    Items names = read_list(reading, node, place);
    bool has_all = true;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = hasa_read_text(&reading->reader, names.items[i], &(Place){"an item", NULL, place});
        size_t at = 0;
        while (name && at < schema->mod_count && strcmp(schema->mods[at], name) != 0)
            at++;
        if (name && at == schema->mod_count) {
            hasa_error(reading->diagnostics, names.items[i]->at,
                       "the save was made with the mod '%s', which is not loaded; load that mod first", name);
            has_all = false;
        }
    }
    return has_all;
}

bool hasa_read_save_head(Reading *reading, const Node *head)
{
    Scene *scene = reading->scene;
    if (!verify(reading, head->at.source))
        return false;
    const Node *of = hasa_node_find(head, "of");
    scene->save.is_of_scene = of != NULL;
    if (of && !hasa_is_word(of, "scene"))
        hasa_wrong_shape(&reading->reader, of, KEY_OF("of", &save_place), "'scene'");
    if (of && scene->must_be_save) {
        hasa_error(reading->diagnostics, of->at,
                   "this is the save of one scene, not of a world; open it with hasa_scene_open or its _memory form");
        return false;
    }
    reading->shared = read_list(reading, hasa_node_find(head, "shared"), KEY_OF("shared", &save_place));
    reading->shared_uses = ARENA_ARRAY(reading->arena, SharedUse *, reading->shared.count);
    return has_mods(reading, hasa_node_find(head, "mods"));
}

uint32_t hasa_read_rank(Reading *reading, const Node *node, const Place *place)
{
    int64_t number = 0;
    bool is_given = node && hasa_read_integer(&reading->reader, node, place, 0, NOT_GIVEN - 1, &number);
    return is_given ? (uint32_t)number : NOT_GIVEN;
}

static void read_ids(Reading *reading, const Node *node, const Place *place, SceneIds *ids)
{
    Pairs pairs = hasa_read_pairs(&reading->reader, node, place);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key, *value = pairs.items[i].value;
        LabelNumber label =
            hasa_is_word(value, "none") ? 0 : hasa_mention_id(reading, value, (Mention){.kind = MENTION_VALUE}, place);
        if (key->count > ID_LENGTH_LIMIT)
            hasa_fault(&reading->reader, key->at, place, "has an id of more than %d bytes", ID_LENGTH_LIMIT);
        else
            *ARENA_PUSH(reading->arena, SceneId, ids->items, ids->count) = (SceneId){key->text, label};
    }
}

/* Open scenes */

static void read_open_scene(Reading *reading, const Node *node)
{
    static const Place place = {NULL, "an open scene", NULL};
    SaveDetails *save = &reading->scene->save;
    const Node *number = NULL, *name = NULL, *ids = NULL;
    const Key keys[] = {{"number", &number}, {"name", &name}, {"ids", &ids}};
    if (!hasa_read_keys(&reading->reader, node, &place, keys, COUNT_OF(keys)))
        return;
    if (!number || !name) {
        hasa_fault(&reading->reader, node->at, &place, "needs a 'number' and a 'name'");
        return;
    }
    int64_t least = (int64_t)(save->scene_count ? save->scenes[save->scene_count - 1].number : 0) + 1, given = 0;
    const Value *text =
        hasa_read_scene_leaf(reading, name, hasa_builtin_type(HASA_KIND_STRING), KEY_OF("name", &place));
    if (!hasa_read_integer(&reading->reader, number, KEY_OF("number", &place), least, UINT32_MAX, &given) || !text)
        return;
    SavedScene *scene = ARENA_PUSH(reading->arena, SavedScene, save->scenes, save->scene_count);
    *scene = (SavedScene){.number = (uint32_t)given, .name = text->string ? text->string : ""};
    save->scenes_opened = scene->number > save->scenes_opened ? scene->number : save->scenes_opened;
    read_ids(reading, ids, KEY_OF("ids", &place), &scene->ids);
}

static int compare_scene_numbers(const void *left, const void *right)
{
    uint32_t a = ((const SavedScene *)left)->number, b = ((const SavedScene *)right)->number;
    return (a > b) - (a < b);
}

static void check_members(Reading *reading)
{
    const Scene *scene = reading->scene;
    for (size_t i = 0; i < scene->entity_count; i++) {
        const SavedScene wanted = {.number = scene->entities[i].scene};
        if (wanted.number && (!scene->save.scenes || !bsearch(&wanted, scene->save.scenes, scene->save.scene_count,
                                                              sizeof wanted, compare_scene_numbers)))
            hasa_error(reading->diagnostics, scene->entities[i].at,
                       "this entity is in scene %" PRIu32 ", but no open scene has that number", wanted.number);
    }
}

static void read_scenes(Reading *reading, const Node *node)
{
    const Place *place = KEY_OF("scenes", &save_place);
    const Node *opened = NULL, *open = NULL;
    const Key keys[] = {{"opened", &opened}, {"open", &open}};
    int64_t count = 0;
    if (!hasa_read_keys(&reading->reader, node, place, keys, COUNT_OF(keys)))
        return;
    if (opened && hasa_read_integer(&reading->reader, opened, KEY_OF("opened", place), 0, UINT32_MAX, &count))
        reading->scene->save.scenes_opened = (uint32_t)count;
    Items items = read_list(reading, open, KEY_OF("open", place));
    for (size_t i = 0; i < items.count; i++)
        read_open_scene(reading, items.items[i]);
    if (!has_failed(reading))
        check_members(reading);
}

/* Storage. A loader that cannot follow it gives the entities new rows or handles, so only its form is checked here. */

/* `free` has index, count and generation. In version 1, `spent` has the row and index whose generations are used up. */
static void read_vacancies(Reading *reading, const Node *node, bool is_spent, const Place *place)
{
    enum { PAST_LAST_GENERATION = 1 << 24 };
    SaveDetails *save = &reading->scene->save;
    size_t length = is_spent ? 2 : 3;
    Items items = read_list(reading, node, place);
    for (size_t i = 0; i < items.count; i++) {
        const Node *item = items.items[i];
        if (item->kind != NODE_LIST || item->count != length) {
            hasa_wrong_shape(&reading->reader, item, &(Place){"an item", NULL, place},
                             is_spent ? "a list of 2 values" : "a list of 3 values");
            continue;
        }
        uint32_t numbers[3] = {0};
        for (size_t n = 0; n < length; n++)
            numbers[n] = hasa_read_rank(reading, item->items[n], place);
        *ARENA_PUSH(reading->arena, SavedVacancy, save->vacancies, save->vacancy_count) =
            is_spent ? (SavedVacancy){numbers[1], 1, PAST_LAST_GENERATION}
                     : (SavedVacancy){numbers[0], numbers[1], numbers[2]};
    }
}

static void read_storage(Reading *reading, const Node *node)
{
    static const Place place = {NULL, "the storage", NULL};
    const Node *count = NULL, *free_runs = NULL, *spent = NULL, *chunks = NULL;
    const Key keys[] = {{"entities", &count}, {"free", &free_runs}, {"spent", &spent}, {"chunks", &chunks}};
    if (!node || !hasa_read_keys(&reading->reader, node, &place, keys, COUNT_OF(keys)))
        return;
    reading->scene->save.has_handles =
        hasa_read_rank(reading, count, KEY_OF("entities", &place)) == reading->written_count;
    read_vacancies(reading, free_runs, false, KEY_OF("free", &place));
    read_vacancies(reading, spent, true, KEY_OF("spent", &place));
}

void hasa_read_save_rest(Reading *reading, const SaveNodes *nodes)
{
    hasa_read_pinned(reading, nodes->pinned, KEY_OF("pinned", &save_place));
    read_ids(reading, nodes->ids, KEY_OF("ids", &save_place), &reading->scene->ids);
    read_ids(reading, nodes->world_ids, KEY_OF("world_ids", &save_place),
             reading->scene->save.is_of_scene ? &reading->scene->save.world_ids : &reading->scene->ids);
    read_scenes(reading, nodes->scenes);
    read_storage(reading, nodes->storage);
}
