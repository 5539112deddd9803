/* Reads the top level of the root file and of everything that it imports. */
#include "schema/loader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
#endif

enum { FORMAT_VERSION = 1 };

typedef struct Importer {
    Loader *loader;
    NameMap seen;
    const char **paths;
    Name *retired;
} Importer;

static const Place schema_place = {NULL, "the schema", NULL};

/* Text that is the same for every path to one file. */
static const char *identify(Arena *arena, const char *path)
{
#ifdef _WIN32
    char full[4096];
    return _fullpath(full, path, sizeof full) ? _strlwr(hasa_arena_copy(arena, full, strlen(full))) : path;
#else
    struct stat status;
    if (stat(path, &status) != 0)
        return path;
    return hasa_arena_format(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
#endif
}

static bool is_new(Importer *importer, const char *path)
{
    Arena *arena = importer->loader->arena;
    size_t count = importer->seen.count;
    return hasa_name_map_add(arena, &importer->seen, identify(arena, path), count) == count;
}

static const char *file_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (strchr(SEPARATORS, *path))
            name = path + 1;
    return name;
}

static const char *path_beside(Arena *arena, const char *neighbour, const char *path)
{
    bool absolute = strchr(SEPARATORS, path[0]) || (path[1] == ':' && strchr(SEPARATORS, ':'));
    if (absolute)
        return path;
    while (path[0] == '.' && path[1] == '/')
        path += 1 + strspn(path + 1, "/");
    return hasa_arena_format(arena, "%.*s%s", (int)(file_name(neighbour) - neighbour), neighbour, path);
}

static bool is_identifier(const char *text)
{
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return text[0] > '9' && text[strspn(text, letters)] == '\0';
}

static void read_prefix(Loader *loader, const char *path, const Node *root, const Node *node)
{
    Model *model = loader->model;
    const char *name = file_name(path);
    const char *dot = strrchr(name, '.');
    model->stem = hasa_arena_copy(loader->arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
    Name prefix = {model->stem, {.source = root->at.source, .line = 1, .column = 1}};
    if (node) {
        prefix = (Name){hasa_read_name(loader->reader, node, KEY_OF("prefix", NULL)), node->at};
    } else if (!is_identifier(model->stem)) {
        hasa_error(loader->diagnostics, prefix.at,
                   "the file's name '%s' cannot start a C name; add a line such as 'prefix: game'", model->stem);
        prefix.text = NULL;
    }
    model->prefix = (Name){prefix.text ? prefix.text : "game", prefix.at};
}

/* A later version may have any keys, so nothing else in such a file is judged. */
static bool check_version(Loader *loader, const Node *node)
{
    int64_t version = FORMAT_VERSION;
    if (!node || !hasa_read_integer(loader->reader, node, KEY_OF("hasa", NULL), INT64_MIN, INT64_MAX, &version) ||
        version == FORMAT_VERSION)
        return true;
    hasa_error(loader->diagnostics, node->at,
               "this file has format version %" PRId64 ", but this hasa reads version %d", version, FORMAT_VERSION);
    return false;
}

static void read_file(Importer *importer, const char *path, const Node *root, size_t depth);

static bool import(Importer *importer, const char *from, const Node *node, size_t depth)
{
    Loader *loader = importer->loader;
    const char *name = hasa_read_text(loader->reader, node, KEY_OF("import", NULL));
    if (name && !*name)
        hasa_wrong_shape(loader->reader, node, KEY_OF("import", NULL), "a file's path");
    if (!name || !*name)
        return false;
    const char *path = path_beside(loader->arena, from, name);
    if (!is_new(importer, path))
        return true;
    if (depth > MAX_DEPTH) {
        hasa_error(loader->diagnostics, node->at, "importing '%s' makes imports more than %d levels deep", name,
                   MAX_DEPTH);
        return false;
    }
    const Node *root = hasa_read_file(loader->reader, path, node->at);
    if (root)
        read_file(importer, path, root, depth);
    else
        *ARENA_PUSH(loader->arena, const char *, importer->paths, loader->model->file_count) = path;
    return root != NULL;
}

typedef struct TopNodes {
    const Node *version, *prefix, *imports;
    HeaderNodes header;
    File file;
} TopNodes;

static bool read_top_keys(Loader *loader, const Node *root, TopNodes *nodes)
{
    File *file = &nodes->file;
    const Key keys[] = {
        {"types", &file->definitions[DEFINITION_TYPE]},
        {"globals", &file->records[RECORD_GLOBALS]},
        {"common", &file->records[RECORD_COMMON]},
        {"props", &file->records[RECORD_PROPS]},
        {"interfaces", &file->definitions[DEFINITION_INTERFACE]},
        {"components", &file->definitions[DEFINITION_COMPONENT]},
        {"entities", &file->definitions[DEFINITION_ENTITY_TYPE]},
        {"queries", &file->definitions[DEFINITION_QUERY]},
        {"hasa", &nodes->version},
        {"prefix", &nodes->prefix},
        {"import", &nodes->imports},
        {"doc", &nodes->header.doc},
        {"retired", &nodes->header.retired},
    };
    if (!check_version(loader, hasa_node_find(root, "hasa")))
        return false;
    Pairs pairs = hasa_read_pairs(loader->reader, root, &schema_place);
    for (size_t i = 0; i < pairs.count; i++)
        if (strncmp(pairs.items[i].key->text, "x-", 2) != 0)
            hasa_read_key(loader->reader, root, &pairs.items[i], &schema_place, keys, COUNT_OF(keys));
    return !pairs.failed;
}

static void read_file(Importer *importer, const char *path, const Node *root, size_t depth)
{
    Loader *loader = importer->loader;
    Model *model = loader->model;
    *ARENA_PUSH(loader->arena, const char *, importer->paths, model->file_count) = path;
    TopNodes nodes = {.prefix = hasa_node_find(root, "prefix")};
    model->incomplete |= !read_top_keys(loader, root, &nodes);

    Header header = {0};
    hasa_read_header(loader->reader, &nodes.header, &schema_place, &header);
    for (size_t i = 0; i < header.retired.count; i++)
        *ARENA_PUSH(loader->arena, Name, importer->retired, model->retired.count) = header.retired.items[i];
    if (depth == 0) {
        model->doc = header.doc;
        read_prefix(loader, path, root, nodes.prefix);
    }
    Items imports = hasa_items_of(&nodes.imports);
    for (size_t i = 0; i < imports.count; i++)
        if (!import(importer, path, imports.items[i], depth + 1))
            model->incomplete = true;
    *ARENA_PUSH(loader->arena, File, loader->files, loader->file_count) = nodes.file;
}

void hasa_load_files(Loader *loader, const char *path, const Node *root)
{
    Importer importer = {.loader = loader};
    path = hasa_arena_copy(loader->arena, path, strlen(path));
    is_new(&importer, path);
    read_file(&importer, path, root, 0);
    loader->model->files = importer.paths;
    loader->model->retired.items = importer.retired;
}
