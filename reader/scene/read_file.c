/* A scene's or save's size, version and top-level keys. */
#include "scene/reading.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const Place *file_place(const Reading *reading)
{
    static const Place scene = {NULL, "the scene", NULL}, save = {NULL, "the save", NULL};
    return reading->scene->is_save ? &save : &scene;
}

/* Running out of memory must unwind through the reader, which holds libyaml's parser. */
static void clear_scratch(Reading *reading)
{
    hasa_arena_clear(&reading->scratch);
    reading->scratch.on_failure = reading->arena->on_failure;
}

/* `head` has at least the keys before `entities`. False if nothing more can be made of the file. */
static bool read_head(Reading *reading, const Node *head)
{
    Scene *scene = reading->scene;
    reading->has_head = true;
    const Node *version = hasa_node_find(head, "save");
    scene->is_save = version != NULL;
    if (scene->must_be_save && !version) {
        hasa_error(reading->diagnostics, head->at, "this is no save, or one that is cut short: a save starts with %s",
                   "'save: 1'");
        return false;
    }
    version = version ? version : hasa_node_find(head, "scene");
    int64_t number = FORMAT_VERSION;
    const Place place = {"the format version", NULL, file_place(reading)};
    if (version && !hasa_read_integer(&reading->reader, version, &place, 1, INT32_MAX, &number))
        return false;
    if (version && number > FORMAT_VERSION) {
        hasa_fault(&reading->reader, version->at, &place, "is %" PRId64 ", but this release of hasa reads up to %d",
                   number, FORMAT_VERSION);
        return false;
    }
    return !scene->is_save || hasa_verify_save(reading, head->at.source);
}

static bool on_item(void *user, const Node *head, const Node *item)
{
    Reading *reading = user;
    clear_scratch(reading);
    return (reading->has_head || read_head(reading, head)) && hasa_read_scene_entity(reading, item);
}

static bool read_reference(ValueReader *values, const Node *node, const Place *place, Value *value)
{
    if (node->kind == NODE_SCALAR && hasa_is_nothing(node))
        return true;
    value->natural = hasa_mention_id(values->user, node, (Mention){.kind = MENTION_VALUE}, place);
    return value->natural != 0;
}

static void read_saved_ids(Reading *reading, const Node *node)
{
    Scene *scene = reading->scene;
    const Place *place = KEY_OF("ids", file_place(reading));
    Pairs pairs = hasa_read_pairs(&reading->reader, node, place);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        LabelNumber label = hasa_mention_id(reading, pairs.items[i].value, (Mention){.kind = MENTION_VALUE}, place);
        if (key->count > ID_LENGTH_LIMIT)
            hasa_fault(&reading->reader, key->at, place, "has an id of more than %d bytes", ID_LENGTH_LIMIT);
        else if (label)
            *ARENA_PUSH(reading->arena, SceneId, scene->ids, scene->id_count) = (SceneId){key->text, label};
    }
}

typedef struct Sections {
    const Node *version, *doc, *globals, *entities, *ids, *storage, *checksum;
} Sections;

static Sections read_sections(Reading *reading, const Node *root)
{
    Sections found = {0};
    bool is_save = reading->scene->is_save;
    const Key keys[] = {{is_save ? "save" : "scene", &found.version},
                        {"doc", &found.doc},
                        {"globals", &found.globals},
                        {"entities", &found.entities},
                        {"ids", &found.ids},
                        {"storage", &found.storage},
                        {"checksum", &found.checksum}};
    Pairs pairs = hasa_read_pairs(&reading->reader, root, file_place(reading));
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        if (!is_save && hasa_is_word(key, "save"))
            hasa_error(reading->diagnostics, key->at, "'save' must come before 'entities'");
        else if (strncmp(key->text, "x-", 2) != 0)
            hasa_read_key(&reading->reader, root, &pairs.items[i], file_place(reading), keys,
                          is_save ? COUNT_OF(keys) : 4);
    }
    return found;
}

/* The entities have been read by now. From here on, values last. */
static void read_root(Reading *reading, const Node *root)
{
    const Model *model = reading->scene->model;
    reading->reader.arena = reading->arena;
    reading->type = NULL;
    bool version_was_unseen = !reading->has_head || (!reading->scene->is_save && !hasa_node_find(root, "save"));
    if (version_was_unseen && !read_head(reading, root))
        return;
    Sections sections = read_sections(reading, root);
    hasa_read_text(&reading->reader, sections.doc, KEY_OF("doc", file_place(reading)));
    if (sections.entities && !hasa_is_nothing(sections.entities) && sections.entities->kind != NODE_LIST)
        hasa_wrong_shape(&reading->reader, sections.entities, KEY_OF("entities", file_place(reading)),
                         "a list, each item of which starts like '- type: Name'");
    reading->scene->globals =
        hasa_read_scene_record(reading, sections.globals, &model->globals.header, &model->globals.fields,
                               model->retired, model->globals.initial, KEY_OF("globals", file_place(reading)));
    read_saved_ids(reading, sections.ids);
    hasa_resolve_ids(reading);
    hasa_read_storage(reading, sections.storage);
}

/* 0 for what has no size, such as a pipe, or cannot be read. */
static size_t size_of_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    if (size > 0 && (fseek(file, 0, SEEK_SET) != 0 || fgetc(file) == EOF))
        size = 0;
    (void)fclose(file);
    return size > 0 ? (size_t)size : 0;
}

static void read_source(void *context)
{
    Reading *reading = context;
    SceneSource source = reading->source;
    size_t size = source.text ? source.length : size_of_file(source.path);
    if (size > FILE_SIZE_LIMIT) {
        Source *unread = ARENA_NEW(reading->arena, Source);
        *unread = (Source){.path = source.path, .text = ""};
        hasa_error(reading->diagnostics, (Location){unread, 1, 1, 0},
                   "the file is larger than %d MB, which is the limit", FILE_SIZE_LIMIT / MEGABYTE);
        return;
    }
    Reader reader = {
        .arena = reading->arena,
        .diagnostics = reading->diagnostics,
        .size_limit = size / MEGABYTE * MEGABYTE + READER_SIZE_LIMIT, /* the rest is for aliases */
        .stream = {"entities", on_item, reading},
    };
    const Node *root = source.text ? hasa_read_memory(&reader, source.path, source.text, source.length)
                                   : hasa_read_file(&reader, source.path, (Location){0});
    if (root)
        read_root(reading, root);
}

bool hasa_scene_read(Scene *scene, Arena *arena, Diagnostics *diagnostics, SceneSource source)
{
    Reading reading = {
        .scene = scene,
        .source = source,
        .arena = arena,
        .diagnostics = diagnostics,
        .earlier_errors = diagnostics->error_count,
        .scratch = hasa_arena_like(arena),
        .reader = {.arena = &reading.scratch, .diagnostics = diagnostics},
        .values = {.reader = &reading.reader, .model = scene->model, .read_entity = read_reference, .user = &reading},
    };
    bool had_memory = hasa_arena_try(arena, read_source, &reading);
    hasa_arena_free(&reading.scratch);
    if (!had_memory)
        hasa_arena_fail(arena);
    return !has_failed(&reading);
}
