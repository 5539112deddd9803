#include "tiled/map.h"

#include "schema/syntax.h"
#include "tiled/xml.h"
#include "yaml/scalar.h"
#include "yaml/words.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The four highest bits of a tile's global id say how it is flipped. */
#define TILE_ID_BITS UINT32_C(0x0FFFFFFF)

/* A map, template or tileset. */
typedef struct Document {
    const Node *root; /* NULL after an error */
    const char *path;
    const char *path_from_map;
} Document;

typedef struct MapReader {
    Reader *reader;
    Arena *arena;
    const NameMap *ignored;
    TiledMap *map;
    Document *documents; /* as map->files */
    NameMap documents_by_path;
    NameMap tiles_by_key;
    const Node **tiles;
    size_t tile_count;
    bool is_isometric;
    Point screen_tile_size;
} MapReader;

static bool is_ignored(const MapReader *reading, const char *name)
{
    return strncmp(name, "x-", 2) == 0 || hasa_name_map_find(reading->ignored, name) != NAME_NOT_FOUND;
}

static const char *text_of(const MapReader *reading, const Node *holder, const char *key, const Place *place)
{
    const char *text = hasa_read_text(reading->reader, hasa_node_find(holder, key), KEY_OF(key, place));
    return text ? text : "";
}

static double number_of(const MapReader *reading, const Node *holder, const char *key, const Place *place)
{
    const Node *node = hasa_node_find(holder, key);
    double number = 0;
    if (node && !hasa_scalar_double(&(Diagnostics){.arena = reading->arena}, node, "", &number))
        hasa_wrong_shape(reading->reader, node, KEY_OF(key, place), "a number");
    else if (node && !isfinite(number))
        hasa_wrong_shape(reading->reader, node, KEY_OF(key, place), "a finite number");
    return isfinite(number) ? number : 0;
}

static uint32_t id_of(const MapReader *reading, const Node *holder, const char *key, const Place *place)
{
    const Node *node = hasa_node_find(holder, key);
    int64_t id = 0;
    if (node)
        hasa_read_integer(reading->reader, node, KEY_OF(key, place), 0, UINT32_MAX, &id);
    return (uint32_t)id;
}

/* The maps in a list. */
static Items list_of(const MapReader *reading, const Node *holder, const char *key, const Place *place)
{
    const Node *list = hasa_node_find(holder, key);
    bool is_valid = list && list->kind == NODE_LIST;
    for (size_t i = 0; is_valid && i < list->count; i++)
        is_valid = list->items[i]->kind == NODE_MAP;
    if (list && !is_valid)
        hasa_fault(reading->reader, list->at, KEY_OF(key, place),
                   "must be a list of maps, as Tiled 1.2 and later write it; save the file from Tiled again");
    return is_valid ? (Items){list->items, list->count} : (Items){0};
}

/* Tiled 1.9 calls it "class", and earlier and later versions "type". */
static const char *class_of(const MapReader *reading, const Node *holder, const Place *place)
{
    const char *name = text_of(reading, holder, "class", place);
    return *name ? name : text_of(reading, holder, "type", place);
}

static const Node *read_root(Reader *reader, const Source *source, const char *kind)
{
    if (!source)
        return NULL;
    bool is_xml = source->text[strspn(source->text, " \t\n")] == '<';
    const Node *root = !is_xml                                        ? hasa_parse_source(reader, source)
                       : hasa_check_utf8(reader->diagnostics, source) ? hasa_read_tiled_xml(reader, source)
                                                                      : NULL;
    const Node *type = hasa_node_find(root, "type");
    if (!root || (type && hasa_is_word(type, kind)))
        return root;
    hasa_error(reader->diagnostics, root->at, "this is no %s that Tiled saved: its 'type' is not '%s'", kind, kind);
    return NULL;
}

static void add_document(MapReader *reading, Document document)
{
    TiledMap *map = reading->map;
    size_t count = map->file_count;
    *ARENA_PUSH(reading->arena, Document, reading->documents, count) = document;
    *ARENA_PUSH(reading->arena, const char *, map->files, map->file_count) = document.path;
}

/* Reads each file once. `from` names it as `path`, at `named_at`. */
static Document open_document(MapReader *reading, Document from, const char *path, Location named_at, const char *kind)
{
    TiledMap *map = reading->map;
    Document document = {.path = hasa_path_beside(reading->arena, from.path, path),
                         .path_from_map = hasa_path_beside(reading->arena, from.path_from_map, path)};
    size_t count = map->file_count;
    size_t position = hasa_name_map_add(reading->arena, &reading->documents_by_path, document.path, count);
    if (position < count)
        return reading->documents[position];
    document.root = read_root(reading->reader, hasa_read_source(reading->reader, document.path, named_at), kind);
    add_document(reading, document);
    return document;
}

static void add_property(const MapReader *reading, Properties *properties, Property property)
{
    if (is_ignored(reading, property.name))
        return;
    property.value = hasa_unpack_words(reading->arena, property.value);
    if (property.value->kind != NODE_MAP) {
        *ARENA_PUSH(reading->arena, Property, properties->items, properties->count) = property;
        return;
    }
    for (const Pair *pair = property.value->pairs; pair && pair < property.value->pairs + property.value->count;
         pair++) {
        Property member = property;
        member.name = hasa_arena_format(reading->arena, "%s.%s", property.name, pair->key->text);
        member.at = pair->key->at;
        member.type = "";
        member.value = pair->value;
        add_property(reading, properties, member);
    }
}

static void add_properties(const MapReader *reading, Properties *properties, const Node *holder, Document document,
                           bool are_optional, const Place *place)
{
    Items items = list_of(reading, holder, "properties", place);
    for (size_t i = 0; i < items.count; i++) {
        const Node *name = hasa_node_find(items.items[i], "name"), *value = hasa_node_find(items.items[i], "value");
        if (name && name->kind == NODE_SCALAR && value)
            add_property(reading, properties,
                         (Property){name->text, name->at, text_of(reading, items.items[i], "type", place), value,
                                    document.path_from_map, are_optional});
        else
            hasa_fault(reading->reader, items.items[i]->at, place, "has a property without a 'name' and a 'value'");
    }
}

typedef struct Tile {
    Document document;   /* that holds the tileset */
    const Node *tileset; /* NULL after an error */
    const Node *tile;    /* NULL if the tileset says nothing about it */
} Tile;

static const char *tile_key(const MapReader *reading, const Node *tileset, const char *id)
{
    return hasa_arena_format(reading->arena, "%p %s", (const void *)tileset, id);
}

/* A tileset's tiles are indexed when it is first needed, and the empty id marks that. */
static const Node *find_tile_in(MapReader *reading, const Node *tileset, uint32_t id)
{
    const Place place = {NULL, "the tileset", NULL};
    size_t known = reading->tiles_by_key.count;
    hasa_name_map_add(reading->arena, &reading->tiles_by_key, tile_key(reading, tileset, ""), 0);
    Items tiles = reading->tiles_by_key.count > known ? list_of(reading, tileset, "tiles", &place) : (Items){0};
    for (size_t i = 0; i < tiles.count; i++) {
        const char *number =
            hasa_arena_format(reading->arena, "%" PRIu32, id_of(reading, tiles.items[i], "id", &place));
        hasa_name_map_add(reading->arena, &reading->tiles_by_key, tile_key(reading, tileset, number),
                          reading->tile_count);
        *ARENA_PUSH(reading->arena, const Node *, reading->tiles, reading->tile_count) = tiles.items[i];
    }
    size_t position = hasa_name_map_find(&reading->tiles_by_key,
                                         tile_key(reading, tileset, hasa_arena_format(reading->arena, "%" PRIu32, id)));
    return position == NAME_NOT_FOUND ? NULL : reading->tiles[position];
}

/* A global id counts from the `firstgid` of one of the tilesets that its own file lists. */
static Tile find_tile(MapReader *reading, Document document, const Node *object, const Place *place)
{
    uint32_t id = id_of(reading, object, "gid", place) & TILE_ID_BITS, first = 0;
    const Node *only = hasa_node_find(document.root, "tileset");
    Items tilesets =
        only ? (Items){&only, 1} : list_of(reading, document.root, "tilesets", &(Place){.name = "the map"});
    Tile found = {.document = document};
    for (size_t i = 0; i < tilesets.count; i++) {
        uint32_t start = id_of(reading, tilesets.items[i], "firstgid", &(Place){.name = "a tileset"});
        if (start <= id && start > first) {
            first = start;
            found.tileset = tilesets.items[i];
        }
    }
    if (!found.tileset && id != 0)
        hasa_fault(reading->reader, object->at, place, "shows the tile %" PRIu32 ", which no tileset has", id);
    const char *source = text_of(reading, found.tileset, "source", &(Place){.name = "a tileset"});
    if (*source) {
        found.document =
            open_document(reading, document, source, hasa_node_find(found.tileset, "source")->at, "tileset");
        found.tileset = found.document.root;
    }
    found.tile = found.tileset ? find_tile_in(reading, found.tileset, id - first) : NULL;
    return found;
}

static Point alignment_of(const MapReader *reading, const Node *tileset)
{
    const char *word = text_of(reading, tileset, "objectalignment", &(Place){.name = "the tileset"});
    if (!*word || strcmp(word, "unspecified") == 0)
        word = reading->is_isometric ? "bottom" : "bottomleft";
    return (Point){strstr(word, "left")    ? 0
                   : strstr(word, "right") ? 1
                                           : 0.5,
                   strstr(word, "top")      ? 0
                   : strstr(word, "bottom") ? 1
                                            : 0.5};
}

static void read_points(const MapReader *reading, MapObject *object, const Node *holder, const Place *place)
{
    Items points = list_of(reading, holder, hasa_node_find(holder, "polygon") ? "polygon" : "polyline", place);
    object->points = ARENA_ARRAY(reading->arena, Point, points.count);
    object->point_count = points.count;
    for (size_t i = 0; i < points.count; i++)
        object->points[i] =
            (Point){number_of(reading, points.items[i], "x", place), number_of(reading, points.items[i], "y", place)};
}

/* An instance has only the keys in which it differs from its template. */
static const Node *holder_of(const Node *object, const Node *model, const char *key)
{
    return hasa_node_find(object, key) || !model ? object : model;
}

static void read_object(MapReader *reading, const Node *node, Point offset)
{
    MapObject object = {.at = node->at, .id = id_of(reading, node, "id", &(Place){.name = "an object"})};
    const Place place = {.name = hasa_arena_format(reading->arena, "object %" PRIu32, object.id)};
    const Node *id = hasa_node_find(node, "id");
    object.at = id ? id->at : object.at;
    Document map = reading->documents[0], template = {0};
    const char *path = text_of(reading, node, "template", &place);
    if (*path)
        template = open_document(reading, map, path, hasa_node_find(node, "template")->at, "template");
    const Node *model = hasa_node_find(template.root, "object");

    object.has_own_name = hasa_node_find(node, "name") != NULL;
    object.name = text_of(reading, holder_of(node, model, "name"), "name", &place);
    object.origin =
        (Point){offset.x + number_of(reading, node, "x", &place), offset.y + number_of(reading, node, "y", &place)};
    object.size = (Point){number_of(reading, holder_of(node, model, "width"), "width", &place),
                          number_of(reading, holder_of(node, model, "height"), "height", &place)};
    object.rotation = number_of(reading, holder_of(node, model, "rotation"), "rotation", &place);
    read_points(reading, &object, hasa_node_find(node, "polygon") ? node : holder_of(node, model, "polyline"), &place);

    const Node *shown = holder_of(node, model, "gid");
    Tile tile =
        hasa_node_find(shown, "gid") ? find_tile(reading, shown == node ? map : template, shown, &place) : (Tile){0};
    const char *classes[] = {class_of(reading, node, &place), class_of(reading, model, &place),
                             class_of(reading, tile.tile, &place)};
    object.class_name = *classes[0] ? classes[0] : *classes[1] ? classes[1] : classes[2];
    if (tile.tileset)
        object.alignment = alignment_of(reading, tile.tileset);
    /* An isometric map draws a tile upright, so its size is not along the map's axes. It stands on its origin. */
    if (tile.tileset && reading->is_isometric)
        object.size = (Point){0, 0};

    add_properties(reading, &object.properties, tile.tile, tile.document, strcmp(classes[2], object.class_name) != 0,
                   &place);
    add_properties(reading, &object.properties, model, template, false, &place);
    size_t inherited = object.properties.count;
    add_properties(reading, &object.properties, node, map, false, &place);
    object.has_own_properties = object.properties.count > inherited;
    if (!is_ignored(reading, object.class_name))
        *ARENA_PUSH(reading->arena, MapObject, reading->map->objects, reading->map->object_count) = object;
}

/* A layer's offset is in the screen's pixels, and an isometric map's objects lie along its two diagonals. */
static Point add_offset(const MapReader *reading, Point offset, Point shift)
{
    if (!reading->is_isometric)
        return (Point){offset.x + shift.x, offset.y + shift.y};
    double across = shift.x * reading->screen_tile_size.y / reading->screen_tile_size.x;
    return (Point){offset.x + shift.y + across, offset.y + shift.y - across};
}

static void read_layers(MapReader *reading, const Node *holder, Point offset, const Place *owner)
{
    Items layers = list_of(reading, holder, "layers", owner);
    for (size_t i = 0; i < layers.count; i++) {
        const Node *layer = layers.items[i];
        const Place place = {"layer", text_of(reading, layer, "name", &(Place){.name = "a layer"}), NULL};
        if (is_ignored(reading, place.name))
            continue;
        Point shift = {number_of(reading, layer, "offsetx", &place), number_of(reading, layer, "offsety", &place)};
        Point inner = add_offset(reading, offset, shift);
        Items objects = list_of(reading, layer, "objects", &place);
        for (size_t o = 0; o < objects.count; o++)
            read_object(reading, objects.items[o], inner);
        read_layers(reading, layer, inner, &place);
    }
}

bool hasa_read_tiled_map(Reader *reader, const Source *source, const NameMap *ignored, TiledMap *map)
{
    const Place place = {.name = "the map"};
    size_t errors = reader->diagnostics->error_count;
    MapReader reading = {.reader = reader, .arena = reader->arena, .ignored = ignored, .map = map};
    *map = (TiledMap){0};
    reader->packs_words = true; /* for the tile layers, which are not read */
    Document document = {read_root(reader, source, "map"), source->path, ""};
    if (!document.root)
        return false;
    add_document(&reading, document);
    reading.is_isometric = strcmp(text_of(&reading, document.root, "orientation", &place), "isometric") == 0;
    Point tile = {number_of(&reading, document.root, "tilewidth", &place),
                  number_of(&reading, document.root, "tileheight", &place)};
    if (tile.x <= 0 || tile.y <= 0) {
        if (reader->diagnostics->error_count == errors)
            hasa_fault(reader, document.root->at, &place, "needs a 'tilewidth' and a 'tileheight' above 0");
        return false;
    }
    map->at = document.root->at;
    reading.screen_tile_size = tile;
    map->tile_size = reading.is_isometric ? (Point){tile.y, tile.y} : tile;
    add_properties(&reading, &map->properties, document.root, document, false, &place);
    read_layers(&reading, document.root, (Point){0, 0}, &place);
    return reader->diagnostics->error_count == errors;
}
