/* A scene's or save's size, version and top-level keys; and a mod's file. */
#include "scene/reading.h"

#include "os/system.h"

#include <inttypes.h>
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
    scene->is_save = reading->values.is_save = version != NULL;
    if (scene->must_be_save && !version) {
        hasa_error(reading->diagnostics, head->at,
                   "this is no save, or one that is cut short: a save starts with 'save: %d'", SAVE_VERSION);
        return false;
    }
    version = version ? version : hasa_node_find(head, "scene");
    int64_t latest = scene->is_save ? SAVE_VERSION : SCENE_VERSION, number = latest;
    const Place place = {"the format version", NULL, file_place(reading)};
    if (version && !hasa_read_integer(&reading->reader, version, &place, 1, INT32_MAX, &number))
        return false;
    if (version && number > latest) {
        hasa_fault(&reading->reader, version->at, &place,
                   "is %" PRId64 ", but this release of hasa reads up to %" PRId64, number, latest);
        return false;
    }
    scene->save.has_rows = number > 1;
    return !scene->is_save || hasa_read_save_head(reading, head);
}

/* How many items a block list has from this dash on. */
static size_t count_dashes(const Source *source, const char *dash)
{
    const char *line = dash, *end = source->text + source->length;
    while (line > source->text && line[-1] != '\n')
        line--;
    size_t column = (size_t)(dash - line), count = 0;
    for (; line && line < end; line = memchr(line, '\n', (size_t)(end - line)), line += line != NULL) {
        size_t indent = 0;
        while (line[indent] == ' ')
            indent++;
        if (indent == column && line[indent] == '-')
            count++;
        else if (indent <= column && line[indent] != '#' && line[indent] != '\n')
            break;
    }
    return count;
}

/* How many items a flow list has from this one on. */
static size_t count_commas(const char *next)
{
    size_t count = 1, depth = 1;
    for (; depth > 0 && *next; next++) {
        depth += (size_t)((*next == '[' || *next == '{') - (*next == ']' || *next == '}'));
        count += depth == 1 && *next == ',';
    }
    return count;
}

/* Parsing too many entities would take a minute before they were refused, so a large file gets a rough count first. It
 * does not know quotes from brackets, which could matter only in a file of millions of such strings. */
static bool has_few_enough(Reading *reading, const Node *first)
{
    const Source *source = first->at.source;
    if (source->length < FILE_ENTITY_LIMIT)
        return true;
    const char *item = source->text + hasa_cursor_seek(&(Cursor){.source = source}, first->at), *before = item;
    while (before > source->text && (before[-1] == ' ' || before[-1] == '\n'))
        before--;
    bool in_block = before > source->text && before[-1] == '-';
    return hasa_has_room_for(reading, in_block ? count_dashes(source, before - 1) : count_commas(item) - 1, first->at);
}

static bool on_item(void *user, const Node *head, const Node *item)
{
    Reading *reading = user;
    clear_scratch(reading);
    if (reading->written_count++ == 0 && !has_few_enough(reading, item))
        return false;
    return (reading->has_head || read_head(reading, head)) && hasa_read_scene_entity(reading, item);
}

typedef struct Sections {
    const Node *version, *doc, *globals, *entities;
    SaveNodes save;
} Sections;

/* Whether reading the entities depends on this key. */
static bool is_head_key(const Reading *reading, const Node *key)
{
    return hasa_is_word(key, "save") ||
           (reading->scene->is_save &&
            (hasa_is_word(key, "of") || hasa_is_word(key, "mods") || hasa_is_word(key, "shared")));
}

static Sections read_sections(Reading *reading, const Node *root)
{
    enum { SCENE_KEYS = 4 };
    Sections found = {0};
    bool is_save = reading->scene->is_save;
    const Key keys[] = {
        {is_save ? "save" : "scene", &found.version},
        {"doc", &found.doc},
        {"globals", &found.globals},
        {"entities", &found.entities},
        {"of", &found.save.of},
        {"mods", &found.save.mods},
        {"shared", &found.save.shared},
        {"pinned", &found.save.pinned},
        {"ids", &found.save.ids},
        {"world_ids", &found.save.world_ids},
        {"scenes", &found.save.scenes},
        {"storage", &found.save.storage},
        {"checksum", &found.save.checksum},
    };
    const Node own = hasa_without_foreign_keys(reading->arena, root);
    Pairs pairs = hasa_read_pairs(&reading->reader, &own, file_place(reading));
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        if (found.entities && reading->written_count && is_head_key(reading, key))
            hasa_error(reading->diagnostics, key->at, "'%s' must come before 'entities'", key->text);
        else
            hasa_read_key(&reading->reader, root, &pairs.items[i], file_place(reading), keys,
                          is_save ? COUNT_OF(keys) : SCENE_KEYS);
    }
    return found;
}

/* A scene that edits a map, a buffer or flags among the globals edits what they hold now. */
static const Value *start_of_globals(Reading *reading, const Node *node)
{
    Scene *scene = reading->scene;
    const Type *globals = &reading->model->globals;
    if (!scene->present_global || scene->is_save || !node || node->kind != NODE_MAP)
        return globals->initial;
    size_t count = globals->initial->count;
    const Value **items = ARENA_ARRAY(reading->arena, const Value *, count);
    for (size_t i = 0; i < count; i++)
        items[i] = globals->initial->items[i];
    for (size_t i = 0; i < node->count; i++) {
        size_t position = hasa_search_field(&globals->fields, node->pairs[i].key->text);
        const Field *field = position < count ? hasa_field_at(&globals->fields, position) : NULL;
        if (!field || field->list || node->pairs[i].value->kind != NODE_MAP ||
            !(field->key || field->buffer || field->type->kind == HASA_KIND_FLAGS))
            continue;
        items[position] = scene->present_global(scene, position);
    }
    return hasa_compound_value(reading->arena, NULL, items, count, globals->initial->at);
}

/* The entities have been read by now. From here on, values last. */
static void read_root(Reading *reading, const Node *root)
{
    Scene *scene = reading->scene;
    const Type *globals = &reading->model->globals;
    reading->reader.arena = reading->arena;
    clear_scratch(reading);
    if (!hasa_make_late_children(reading))
        return;
    reading->type = NULL;
    bool version_was_unseen = !reading->has_head || (!scene->is_save && !hasa_node_find(root, "save"));
    if (version_was_unseen && !read_head(reading, root))
        return;
    Sections sections = read_sections(reading, root);
    hasa_read_text(&reading->reader, sections.doc, KEY_OF("doc", file_place(reading)));
    if (sections.entities && !hasa_is_nothing(sections.entities) && sections.entities->kind != NODE_LIST)
        hasa_wrong_shape(&reading->reader, sections.entities, KEY_OF("entities", file_place(reading)),
                         "a list, each item of which starts like '- type: Name'");
    scene->globals.start = scene->globals.values = start_of_globals(reading, sections.globals);
    hasa_read_scene_record(
        reading, sections.globals, &globals->header,
        (OpenRecord){.fields = &globals->fields, .retired = reading->model->retired, .section = "globals"},
        &scene->globals, KEY_OF("globals", file_place(reading)));
    hasa_read_save_rest(reading, &sections.save);
    hasa_resolve_ids(reading);
    hasa_resolve_relations(reading);
}

static const Node *read_tree(Reader *reader, SceneSource source)
{
    return source.text ? hasa_read_memory(reader, source.path, source.text, source.length)
                       : hasa_read_file(reader, source.path, (Location){0});
}

/* 0 for what has no size, such as a pipe, or cannot be read. */
static uint64_t size_of(SceneSource source)
{
    FileStatus status;
    if (source.text)
        return source.length;
    return hasa_os_status(source.path, &status) == 0 && status.is_file ? status.size : 0;
}

static void read_source(void *context)
{
    Reading *reading = context;
    uint64_t size = size_of(reading->source);
    if (size > FILE_SIZE_LIMIT) {
        Source *unread = ARENA_NEW(reading->arena, Source);
        *unread = (Source){.path = reading->source.path, .text = ""};
        hasa_error(reading->diagnostics, (Location){unread, 1, 1, 0},
                   "the file is larger than %d MB, which is the limit", FILE_SIZE_LIMIT / MEGABYTE);
        return;
    }
    Reader reader = {
        .arena = reading->arena,
        .diagnostics = reading->diagnostics,
        .size_limit = (size_t)size / MEGABYTE * MEGABYTE + ALIAS_SIZE_LIMIT,
        .stream = {"entities", on_item, reading},
        .packs_words = true,
    };
    const Node *root = read_tree(&reader, reading->source);
    if (root)
        read_root(reading, root);
}

bool hasa_scene_read(Scene *scene, Arena *arena, Diagnostics *diagnostics, SceneSource source)
{
    Reading reading;
    hasa_start_reading(&reading, scene, arena, diagnostics);
    reading.source = source;
    reading.reader.arena = &reading.scratch;
    bool had_memory = hasa_arena_try(arena, read_source, &reading);
    hasa_arena_free(&reading.scratch);
    if (!had_memory)
        hasa_arena_fail(arena);
    return !has_failed(&reading);
}

const Value *hasa_scene_read_value(Scene *scene, Arena *arena, Diagnostics *diagnostics, LoneValue lone)
{
    Reading reading;
    hasa_start_reading(&reading, scene, arena, diagnostics);
    reading.all_outside = true;
    reading.type = lone.type;
    const Node *node = hasa_read_memory(&reading.reader, "(value)", lone.text, strlen(lone.text));
    if (!node)
        return NULL;
    const Place owner = {NULL, lone.type ? lone.type->header.name : "the world", NULL};
    const Value *value = hasa_read_value(&reading.values, node, lone.field, lone.base, KEY_OF(lone.path, &owner));
    hasa_check_switches(&reading, &(Fields){.items = lone.field, .count = 1},
                        hasa_compound_value(arena, NULL, &value, 1, node->at), &owner);
    return has_failed(&reading) ? NULL : value;
}

const Mod *hasa_add_mod(ModdedModel *schema, Arena *arena, Diagnostics *diagnostics, SceneSource source,
                        const Node **root)
{
    size_t errors = diagnostics->error_count;
    Reader reader = {.arena = arena, .diagnostics = diagnostics};
    const Node *tree = read_tree(&reader, source), *name = hasa_node_find(tree, "mod");
    for (size_t i = 0; name && i < schema->mod_count; i++) {
        if (hasa_is_word(name, schema->mods[i])) {
            hasa_error(diagnostics, name->at, "a mod called '%s' is loaded already", name->text);
            return NULL;
        }
    }
    const Mod *mod = tree ? hasa_read_mod(&reader, schema->model, tree) : NULL;
    if (!mod || diagnostics->error_count > errors)
        return NULL;
    *ARENA_PUSH(arena, const char *, schema->mods, schema->mod_count) = mod->name.text;
    schema->model = mod->model;
    if (root)
        *root = tree;
    return mod;
}
