/* A Tiled map's objects, with their templates, tiles and layers resolved. It knows nothing of schemas. */
#ifndef HASA_TILED_MAP_H
#define HASA_TILED_MAP_H

#include "base/name_map.h"
#include "yaml/document.h"

#include <stdint.h>

typedef struct Point {
    double x, y;
} Point;

typedef struct Property {
    const char *name; /* a member of a class has its holder's name and a dot before its own */
    Location at;
    const char *type; /* Tiled's, such as "color"; "" where the file does not say */
    const Node *value;
    const char *file; /* that holds it, as a path from the map's folder */
    bool is_optional; /* it comes from a tile of another class, and so may be meant for tile layers */
} Property;

typedef struct Properties {
    Property *items;
    size_t count;
} Properties;

typedef struct MapObject {
    Location at;
    uint32_t id;
    const char *name;       /* "" without one */
    bool has_own_name;      /* as opposed to its template's */
    const char *class_name; /* "" without one */
    Point origin;           /* Tiled's x and y, with the offsets of its layers */
    Point size;
    Point alignment; /* where the origin lies within the size, from 0 to 1 */
    double rotation; /* in degrees, clockwise about the origin */
    Point *points;   /* of a polygon or polyline, from the origin */
    size_t point_count;
    Properties properties; /* its tile's, its template's and then its own, so that the last of a name counts */
    bool has_own_properties;
} MapObject;

typedef struct TiledMap {
    Location at;
    Point tile_size; /* in the units of the objects' positions */
    Properties properties;
    MapObject *objects; /* in the order of the file */
    size_t object_count;
    const char **files; /* the map, and then each template and tileset that was needed */
    size_t file_count;
} TiledMap;

/* Reads JSON or XML, less each layer, class and property whose name is in `ignored` or starts with "x-".
 * False after any error. */
bool hasa_read_tiled_map(Reader *reader, const Source *source, const NameMap *ignored, TiledMap *map);

#endif
