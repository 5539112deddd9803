/* Reads the top level of the root file and of everything that it imports. */
#include "base/unicode.h"
#include "os/system.h"
#include "schema/loader.h"

#include <inttypes.h>
#include <string.h>

typedef struct Importer {
    Loader *loader;
    NameMap seen;
    const char **paths, **folders;
    Name *retired;
} Importer;

static const Place schema_place = {NULL, "the schema", NULL};

/* Text that is the same for every path to one file. */
static const char *identify(Arena *arena, const char *path)
{
    FileStatus status;
    if (hasa_os_status(path, &status) != 0)
        return path;
    return hasa_arena_format(arena, "%" PRIu64 ":%" PRIu64, status.device, status.identity);
}

static bool is_new(Importer *importer, const char *path)
{
    Arena *arena = importer->loader->arena;
    size_t count = importer->seen.count;
    return hasa_name_map_add(arena, &importer->seen, identify(arena, path), count) == count;
}

static bool is_identifier(const char *text)
{
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return text[0] > '9' && text[strspn(text, letters)] == '\0';
}

static void read_prefix(Loader *loader, const char *path, const Node *root, const Node *node)
{
    Model *model = loader->model;
    const char *name = hasa_os_file_name(path);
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

static void read_file(Importer *importer, const char *path, const Node *root, size_t depth);

/* `node` is the item of `import` that leads to the file. */
static bool import_file(Importer *importer, const char *path, const Node *node, size_t depth)
{
    Loader *loader = importer->loader;
    if (!is_new(importer, path))
        return true;
    if (depth > MAX_DEPTH) {
        hasa_error(loader->diagnostics, node->at, "importing '%s' makes imports more than %d levels deep", node->text,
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

static bool import_folder(Importer *importer, const char *path, const Node *node, size_t depth)
{
    Loader *loader = importer->loader;
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    const char *folder = length ? hasa_arena_copy(loader->arena, path, length) : ".";
    if (!is_new(importer, folder))
        return true;
    *ARENA_PUSH(loader->arena, const char *, importer->folders, loader->model->folder_count) = folder;
    const char **names = NULL;
    size_t count = 0;
    OsError error = hasa_os_list(loader->arena, folder, &names, &count);
    if (error)
        hasa_error(loader->diagnostics, node->at, "cannot read the folder '%s': %s", folder, hasa_os_reason(error));
    bool complete = !error;
    for (size_t i = 0; !error && i < count; i++) {
        const char *extension = strrchr(names[i], '.');
        if (extension && equals_ignoring_case(extension, ".yaml"))
            complete &= import_file(importer, hasa_os_join(loader->arena, folder, names[i]), node, depth);
        else if (extension && equals_ignoring_case(extension, ".yml"))
            hasa_warning(loader->diagnostics, node->at, "'%s' is not imported with its folder; name it .yaml",
                         names[i]);
    }
    return complete;
}

static bool import(Importer *importer, const char *from, const Node *node, size_t depth)
{
    Loader *loader = importer->loader;
    const char *name = hasa_read_text(loader->reader, node, KEY_OF("import", NULL));
    if (name && !*name)
        hasa_wrong_shape(loader->reader, node, KEY_OF("import", NULL), "a file's path");
    if (!name || !*name)
        return false;
    const char *path = hasa_path_beside(loader->arena, from, name);
    FileStatus status = {0};
    bool is_folder = !*hasa_os_file_name(path) || (hasa_os_status(path, &status) == 0 && status.is_folder);
    return is_folder ? import_folder(importer, path, node, depth) : import_file(importer, path, node, depth);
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
        {"data", &file->definitions[DEFINITION_TABLE]},
        {"relations", &file->definitions[DEFINITION_RELATION]},
        {"events", &file->definitions[DEFINITION_EVENT]},
        {"hasa", &nodes->version},
        {"prefix", &nodes->prefix},
        {"import", &nodes->imports},
        {"doc", &nodes->header.doc},
        {"retired", &nodes->header.retired},
    };
    if (!hasa_check_version(loader->reader, root))
        return false;
    const Node own = hasa_without_foreign_keys(loader->arena, root);
    hasa_read_keys(loader->reader, &own, &schema_place, keys, COUNT_OF(keys));
    return root->kind == NODE_MAP || hasa_is_nothing(root);
}

static void read_file(Importer *importer, const char *path, const Node *root, size_t depth)
{
    Loader *loader = importer->loader;
    Model *model = loader->model;
    *ARENA_PUSH(loader->arena, const char *, importer->paths, model->file_count) = path;
    TopNodes nodes = {.header.retires_many_kinds = true, .prefix = hasa_node_find(root, "prefix")};
    model->incomplete |= !read_top_keys(loader, root, &nodes);

    Header header = {0};
    hasa_read_header(loader->reader, &nodes.header, &schema_place, &header);
    hasa_check_sections(loader, header.retired);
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
    loader->model->folders = importer.folders;
    loader->model->retired.items = importer.retired;
}
