/* Turns a map's objects into a scene. The scene reader judges the values, and its errors are moved to the map. */
#include "base/unicode.h"
#include "inspect/values.h"
#include "os/system.h"
#include "scene/scene.h"
#include "schema/lookup.h"
#include "schema/value.h"
#include "tiled/measures.h"
#include "yaml/scalar.h"

#include <inttypes.h>
#include <string.h>

/* An object's share of the scene. */
typedef struct Imported {
    const EntityType *type; /* NULL if it is left out */
    bool is_named;          /* its name is its id */
    bool is_referred_to;
    SceneKey keys;
} Imported;

typedef struct Import {
    Diagnostics *diagnostics;
    Arena *arena;
    const Model *model;
    const TiledMap *map;
    Imported *imported; /* per object */
    NameMap by_number;
    SceneText scene;
} Import;

static const char *number_text(Arena *arena, uint32_t number)
{
    return hasa_arena_format(arena, "%" PRIu32, number);
}

static const char *describe_object(Arena *arena, const MapObject *object)
{
    return hasa_arena_format(arena, *object->name ? "object %" PRIu32 " '%s'" : "object %" PRIu32 "%s", object->id,
                             object->name);
}

/* Other objects get an id only if something refers to them. */
static const char *id_of(const Import *import, size_t position)
{
    const MapObject *object = &import->map->objects[position];
    if (import->imported[position].is_named)
        return hasa_yaml_word(import->arena, object->name);
    return hasa_arena_format(import->arena, "\"#%" PRIu32 "\"", object->id);
}

static bool refuse(const Import *import, Origin origin, const char *problem)
{
    hasa_error(import->diagnostics, origin.at, "%s: %s", origin.subject, problem);
    return false;
}

/* Values. Each of these adds one to `out`, or reports why not. */

typedef struct Conversion {
    Import *import;
    const Property *property;
    Origin origin;
    Text out;
} Conversion;

/* A string that holds a list or a map, written as in a scene. */
static bool add_yaml(Conversion *conversion, const Node *value)
{
    Arena *arena = conversion->import->arena;
    Diagnostics problems = {.arena = arena};
    const Node *node =
        hasa_read_memory(&(Reader){.arena = arena, .diagnostics = &problems}, "", value->text, value->count);
    if (problems.error_count > 0)
        return refuse(conversion->import, conversion->origin,
                      hasa_arena_format(arena, "%s is not written as a value in a scene is, such as [1, 2] or {x: 1}",
                                        hasa_node_describe(arena, value)));
    hasa_add_flow(&conversion->out, node);
    return true;
}

/* Tiled's number of an object, or a string with an id or `{outside: id}`. */
static bool add_reference(Conversion *conversion, const Node *value, const char *type)
{
    Import *import = conversion->import;
    bool is_number = value->text[strspn(value->text, "0123456789")] == '\0' && strcmp(type, "string") != 0;
    if (!*value->text || (is_number && strcmp(value->text, "0") == 0)) {
        hasa_text_add(&conversion->out, "none");
        return true;
    }
    if (!is_number && value->text[0] == '{')
        return add_yaml(conversion, value);
    size_t position = is_number ? hasa_name_map_find(&import->by_number, value->text) : 0;
    if (is_number && (position == NAME_NOT_FOUND || !import->imported[position].type))
        return refuse(import, conversion->origin,
                      hasa_arena_format(import->arena, "it refers to object %s, which %s", value->text,
                                        position == NAME_NOT_FOUND ? "is deleted or left out"
                                                                   : "has no entity type as its class"));
    if (is_number)
        import->imported[position].is_referred_to = true;
    hasa_text_add(&conversion->out, is_number ? id_of(import, position) : hasa_yaml_word(import->arena, value->text));
    return true;
}

/* Tiled puts commas between the names of its flags. */
static void add_names(Conversion *conversion, const char *names)
{
    Text *out = &conversion->out;
    hasa_text_add(out, "[");
    for (const char *separator = ""; *(names += strspn(names, ", ")); separator = ", ") {
        size_t length = strcspn(names, ", ");
        hasa_text_add(out, separator);
        hasa_text_add(out, hasa_yaml_word(out->arena, hasa_arena_copy(out->arena, names, length)));
        names += length;
    }
    hasa_text_add(out, "]");
}

/* The word for a value that is no string, list or reference. A colour is #AARRGGBB, or #RRGGBB if it is opaque. */
static const char *word_for(Arena *arena, const Type *type, const char *text, const char *tiled_type)
{
    if (hasa_is_number(type) && text[0] == '#')
        return hasa_arena_format(arena, strlen(text) == strlen("#RRGGBB") ? "0xff%s" : "0x%s", text + 1);
    if (hasa_is_number(type))
        return !*text && strcmp(tiled_type, "color") == 0 ? "0" : text;
    return *text || type->kind == HASA_KIND_BOOL ? text : "none";
}

static bool add_item(Conversion *conversion, const Type *type, const Node *value, const char *tiled_type)
{
    Text *out = &conversion->out;
    const char *text = value->kind == NODE_SCALAR ? value->text : "";
    if (value->kind != NODE_SCALAR)
        hasa_add_flow(out, value);
    else if (type->kind == HASA_KIND_ENTITY)
        return add_reference(conversion, value, tiled_type);
    else if (strcmp(tiled_type, "object") == 0)
        return refuse(conversion->import, conversion->origin, "it refers to an object, but the field is no entity");
    else if (type->kind == HASA_KIND_STRUCT || type->kind == HASA_KIND_ONE_OF ||
             (type->kind == HASA_KIND_FLAGS && text[0] && strchr("[{", text[0])))
        return add_yaml(conversion, value);
    else if (type->kind == HASA_KIND_FLAGS)
        add_names(conversion, strcmp(text, "none") == 0 && !hasa_find_constant(type, text) ? "" : text);
    else if (type->kind != HASA_KIND_STRING && type->kind != HASA_KIND_TEXT)
        hasa_text_add(out, hasa_yaml_word(out->arena, word_for(out->arena, type, text, tiled_type)));
    else if (strcmp(tiled_type, "file") == 0 && *text)
        hasa_text_add(out, hasa_quoted(out->arena, hasa_path_beside(out->arena, conversion->property->file, text)));
    else
        hasa_text_add(out, hasa_quoted(out->arena, text));
    return true;
}

/* Each item of a list property has a type and a value, as a property does. */
static bool add_list(Conversion *conversion, const Type *type, const Node *list)
{
    bool is_whole = true;
    hasa_text_add(&conversion->out, "[");
    for (size_t i = 0; i < list->count; i++) {
        const Node *value = hasa_node_find(list->items[i], "value"),
                   *tiled_type = hasa_node_find(list->items[i], "type");
        hasa_text_add(&conversion->out, i > 0 ? ", " : "");
        is_whole &= add_item(conversion, type, value ? value : list->items[i],
                             tiled_type && tiled_type->kind == NODE_SCALAR ? tiled_type->text : "");
    }
    hasa_text_add(&conversion->out, "]");
    return is_whole;
}

static bool add_value(Conversion *conversion, const Target *target)
{
    const Property *property = conversion->property;
    const Node *value = property->value;
    const Field *field = target->kind == TARGET_FIELD ? target->field : NULL;
    if (field && !hasa_has_items(field))
        return add_item(conversion, field->type, value, property->type);
    if (value->kind == NODE_LIST)
        return add_list(conversion, field ? field->type : hasa_builtin_type(HASA_KIND_CONDITION), value);
    const char *text = value->kind == NODE_SCALAR ? value->text : "";
    if (field && !*text)
        hasa_text_add(&conversion->out, field->key ? "{}" : "[]");
    else if (target->kind == TARGET_REFERENCE || (field && strcmp(property->type, "object") == 0))
        return add_reference(conversion, value, property->type);
    else if (field || (target->kind == TARGET_NAMES && text[0] && strchr("[{", text[0])))
        return add_yaml(conversion, value);
    else if (target->kind == TARGET_NAMES)
        add_names(conversion, text);
    else
        hasa_text_add(&conversion->out, hasa_yaml_word(conversion->out.arena, text));
    return true;
}

/* Properties */

static const char *find_plug(const PathRoot *root, const Target *slot)
{
    const SceneKey *part = hasa_find_scene_key(root->user, slot->keys, slot->key_count);
    const SceneKey *type = part ? hasa_find_scene_key(part, &(const char *){"type"}, 1) : NULL;
    return type ? type->value : NULL;
}

static Origin origin_of(Arena *arena, const Property *property, Origin holder)
{
    if (property->at.source == holder.at.source)
        return (Origin){property->at, hasa_arena_format(arena, "property '%s' of %s", property->name, holder.subject)};
    return (Origin){holder.at, hasa_arena_format(arena, "property '%s' of %s, from %s:%" PRIu32, property->name,
                                                 holder.subject, property->at.source->path, property->at.line)};
}

/* Whether a value is already given for something that holds the target. */
static bool is_inside_a_value(const SceneKey *keys, const Target *target)
{
    for (size_t count = 1; count < target->key_count; count++) {
        const SceneKey *holder = hasa_find_scene_key(keys, target->keys, count);
        if (holder && holder->value)
            return true;
    }
    return false;
}

static void set_property(Import *import, const Property *property, const Target *target, SceneKey *keys)
{
    Conversion conversion = {
        import, property, origin_of(import->arena, property, keys->origin), {.arena = import->arena}};
    if (is_inside_a_value(keys, target))
        refuse(import, conversion.origin, "another property gives the whole of what holds it; keep one of the two");
    else if (add_value(&conversion, target))
        hasa_set_scene_key(import->arena, keys, target->keys, target->key_count, hasa_text_string(&conversion.out),
                           conversion.origin);
}

static bool plugs_slot(const Target *target)
{
    return target->kind == TARGET_WORD && strcmp(target->keys[target->key_count - 1], "type") == 0;
}

/* Sets either the properties that say what a slot holds, or all the others. */
static void set_some_properties(Import *import, const PathRoot *root, Properties properties, bool wants_slots,
                                SceneKey *keys)
{
    for (size_t i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        if (!root->type && strncmp(property->name, "globals.", strlen("globals.")) != 0)
            continue;
        Target target;
        const char *problem = hasa_resolve_path(root, property->name, &target);
        if (problem && !wants_slots && !property->is_optional)
            refuse(import, origin_of(import->arena, property, keys->origin), problem);
        else if (!problem && plugs_slot(&target) == wants_slots)
            set_property(import, property, &target, keys);
    }
}

/* Objects */

static const EntityType *find_type(const Import *import, const MapObject *object, Origin origin)
{
    const Model *model = import->model;
    const EntityType *type = hasa_find_entity_type(model, object->class_name);
    if (type && !type->abstract)
        return type;
    if (!*object->class_name) {
        if (object->has_own_properties)
            hasa_warning(import->diagnostics, origin.at,
                         "%s has properties but no class, so it is left out; if that is meant, give --ignore its layer",
                         origin.subject);
        return NULL;
    }
    Suggestion suggestion = {.typed = object->class_name};
    for (size_t i = 0; i < model->entity_type_count && !hasa_diagnostics_full(import->diagnostics); i++) {
        const EntityType *other = model->entity_types[i];
        if (!other->abstract && hasa_was_named(&other->header, object->class_name))
            return other;
        if (!other->abstract)
            hasa_suggest(&suggestion, other->header.name);
    }
    hasa_error(import->diagnostics, origin.at, "%s has the class '%s', which is %s%s", origin.subject,
               object->class_name, type ? "abstract" : "no entity type",
               suggestion.best ? hasa_did_you_mean(import->arena, &suggestion)
                               : "; to leave it out, give --ignore its class or its layer");
    return NULL;
}

/* A name is an id if only one entity has it. */
static void name_objects(Import *import)
{
    NameMap by_name = {0};
    for (size_t i = 0; i < import->map->object_count; i++) {
        const MapObject *object = &import->map->objects[i];
        Imported *imported = &import->imported[i];
        Origin origin = imported->keys.origin = (Origin){object->at, describe_object(import->arena, object)};
        imported->type = find_type(import, object, origin);
        size_t first = hasa_name_map_add(import->arena, &import->by_number, number_text(import->arena, object->id), i);
        if (first != i && object->id != 0) {
            refuse(import, origin, "another object has the same id, as after a merge of two edits");
            hasa_note(import->diagnostics, import->map->objects[first].at, "the other is here");
        }
        if (!imported->type || !*object->name)
            continue;
        first = hasa_name_map_add(import->arena, &by_name, object->name, i);
        if (import->imported[first].is_named && object->has_own_name)
            hasa_warning(import->diagnostics, origin.at,
                         "%s has the name of object %" PRIu32 ", so neither gets it as its id", origin.subject,
                         import->map->objects[first].id);
        import->imported[first].is_named = first == i;
    }
}

static void set_word(const Import *import, SceneKey *keys, const char *key, const char *value)
{
    hasa_set_scene_key(import->arena, keys, &key, 1, value, keys->origin);
}

static void import_object(Import *import, size_t position, const ImportOptions *options)
{
    const MapObject *object = &import->map->objects[position];
    Imported *imported = &import->imported[position];
    const PathRoot root = {import->arena, import->model, imported->type, find_plug, &imported->keys};
    set_word(import, &imported->keys, "type", imported->type->header.name);
    if (imported->is_named)
        set_word(import, &imported->keys, "id", id_of(import, position));
    /* What a slot holds decides what the other paths mean. */
    set_some_properties(import, &root, object->properties, true, &imported->keys);
    set_some_properties(import, &root, object->properties, false, &imported->keys);
    hasa_set_measures(import->diagnostics, &root, import->map, object, options, &imported->keys);
}

static void write_scene(Import *import, const SceneKey *top)
{
    SceneText *scene = &import->scene;
    const char *name = hasa_printable(import->arena, hasa_os_file_name(import->map->files[0]));
    hasa_add_scene_line(
        scene, hasa_arena_format(import->arena, IMPORTED_SCENE_MARK " from %s. Edit the map, not this file.", name),
        top->origin);
    hasa_add_scene_keys(scene, top, false);
    bool is_empty = true;
    for (size_t i = 0; i < import->map->object_count; i++) {
        Imported *imported = &import->imported[i];
        if (!imported->type)
            continue;
        if (is_empty)
            hasa_add_scene_line(scene, "entities:", top->origin);
        is_empty = false;
        if (imported->is_referred_to)
            set_word(import, &imported->keys, "id", id_of(import, i));
        hasa_add_scene_keys(scene, &imported->keys, true);
    }
    if (is_empty)
        hasa_add_scene_line(scene, "entities: []", top->origin);
}

#define SCENE_PATH "(the imported scene)"

static Location move_to_map(const void *user, Location at, const char **subject)
{
    const SceneText *scene = user;
    if (!at.source || strcmp(at.source->path, SCENE_PATH) != 0)
        return at;
    Origin origin = scene->origins[at.line > 0 && at.line <= scene->line_count ? at.line - 1 : 0];
    *subject = origin.subject;
    return origin.at;
}

static void check_scene(Import *import)
{
    Diagnostics *diagnostics = import->diagnostics;
    const Text *text = &import->scene.text;
    diagnostics->relocation = (Relocation){move_to_map, &import->scene};
    hasa_scene_read(&(Scene){.schema.model = import->model}, import->arena, diagnostics,
                    hasa_text_source(SCENE_PATH, text->bytes, text->length));
    diagnostics->relocation = (Relocation){0};
}

bool hasa_import_map(Diagnostics *diagnostics, const Model *model, const TiledMap *map, const ImportOptions *options,
                     Text *out)
{
    Arena *arena = diagnostics->arena;
    size_t errors = diagnostics->error_count;
    if (!hasa_check_measures(diagnostics, model, options))
        return false;
    Import import = {
        diagnostics, arena, model, map, ARENA_ARRAY(arena, Imported, map->object_count), .scene.text.arena = arena};
    name_objects(&import);
    SceneKey top = {.origin = {map->at, "the map"}};
    set_some_properties(&import, &(PathRoot){.arena = arena, .model = model}, map->properties, false, &top);
    for (size_t i = 0; i < map->object_count; i++)
        if (import.imported[i].type)
            import_object(&import, i, options);
    write_scene(&import, &top);
    check_scene(&import);
    *out = import.scene.text;
    return diagnostics->error_count == errors;
}
