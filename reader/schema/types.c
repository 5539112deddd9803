/* Reads `types`, `globals`, `common` and `props`. */
#include "schema/c_text.h"
#include "schema/loader.h"
#include "schema/order.h"
#include "yaml/scalar.h"

#include <string.h>

enum { CONSTANT_SIZE = 4, OPAQUE_SIZE = 8 };

typedef struct TypeDraft {
    Place place;
    FieldList fields;
    bool started; /* on its defaults */
} TypeDraft;

typedef struct TypePass {
    Loader *loader;
    TypeDraft *drafts;
    size_t depth;
} TypePass;

typedef struct TypeNodes {
    const Node *enumeration, *flags, *fields, *c_type, *c_header;
    HeaderNodes header;
} TypeNodes;

static void read_c_names(Loader *loader, Type *type, const TypeNodes *nodes, const Place *place)
{
    Reader *reader = loader->reader;
    const char *c_type = hasa_read_text(reader, nodes->c_type, KEY_OF("c", place));
    const char *c_header = hasa_read_text(reader, nodes->c_header, KEY_OF("header", place));
    if (c_type && !hasa_is_c_type(loader->arena, c_type))
        hasa_fault(reader, nodes->c_type->at, KEY_OF("c", place),
                   "must name a C type that can be assigned, such as cpVect or struct Sprite *, not %s",
                   hasa_node_describe(loader->arena, nodes->c_type));
    else if (c_type && nodes->fields && strchr(c_type, '*'))
        hasa_fault(reader, nodes->c_type->at, place, "is the pointer '%s', so it cannot have fields", c_type);
    else
        type->c_type = c_type;

    if (c_header && !nodes->c_type)
        hasa_fault(reader, nodes->c_header->at, place, "has the header '%s', but no 'c' to name a type in it",
                   c_header);
    else if (c_header && !hasa_is_include_path(c_header))
        hasa_wrong_shape(reader, nodes->c_header, KEY_OF("header", place),
                         "a path without quotes or brackets, such as SDL2/SDL.h");
    else
        type->c_header = c_header;
}

static void read_type(Loader *loader, Type *type, TypeDraft *draft, const Node *node)
{
    const Place *place = &draft->place;
    TypeNodes nodes = {0};
    const Key keys[] = {{"enum", &nodes.enumeration}, {"flags", &nodes.flags},           {"fields", &nodes.fields},
                        {"c", &nodes.c_type},         {"header", &nodes.c_header},       {"doc", &nodes.header.doc},
                        {"was", &nodes.header.was},   {"retired", &nodes.header.retired}};
    bool known = hasa_read_keys(loader->reader, node, place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &nodes.header, place, &type->header);
    read_c_names(loader, type, &nodes, place);

    int kind_count = (nodes.enumeration != NULL) + (nodes.flags != NULL) + (nodes.fields || nodes.c_type);
    if (kind_count > 1)
        hasa_fault(loader->reader, type->header.at, place, "can be only one of an enum, flags, and a struct or C type");
    else if (kind_count == 0 && known && !nodes.c_header)
        hasa_fault(loader->reader, type->header.at, place, "needs 'enum', 'flags', 'fields' or 'c'");

    if (kind_count == 1 && (nodes.enumeration || nodes.flags)) {
        type->kind = nodes.flags ? HASA_KIND_FLAGS : HASA_KIND_ENUM;
        type->size = CONSTANT_SIZE;
        hasa_read_constants(loader, type, nodes.flags ? nodes.flags : nodes.enumeration, place);
    } else if (kind_count == 1 && nodes.fields) {
        type->kind = HASA_KIND_STRUCT;
        hasa_read_field_shapes(loader, &draft->fields, nodes.fields, KEY_OF("fields", place));
        hasa_check_field_history(loader, &type->fields, type->header.retired);
        if (type->c_type && type->fields.count == 0 && !type->fields.incomplete)
            hasa_fault(loader->reader, nodes.fields->at, place,
                       "lists no fields of '%s'; leave 'fields' out to make it opaque", type->c_type);
    } else {
        type->kind = HASA_KIND_OPAQUE;
        type->size = OPAQUE_SIZE;
        type->initial = hasa_builtin_type(HASA_KIND_INT)->initial;
        type->fields.incomplete = kind_count != 1;
    }
}

static bool holds_declared_type(const Field *field)
{
    return field->type && field->type->kind >= HASA_KIND_ENUM && !field->list;
}

/* Orders the types by what they hold by value. A field that closes a cycle or nests too deep loses its type. */
static const size_t *order_types(const TypePass *pass, size_t count)
{
    Loader *loader = pass->loader;
    Graph graph = {.vertices = ARENA_ARRAY(loader->arena, Vertex, count),
                   .count = count,
                   .verb = "holds",
                   .relation = "types nest",
                   .advice = "; only a field with 'list: true' can do that"};
    for (size_t i = 0; i < count; i++) {
        const FieldList *list = &pass->drafts[i].fields;
        graph.vertices[i].name = loader->types[i].header.name;
        for (size_t f = 0; f < list->node_count; f++)
            if (holds_declared_type(&list->items[f]))
                hasa_add_edge(loader->arena, &graph.vertices[i], (size_t)(list->items[f].type - loader->types),
                              list->nodes[f].type->at);
    }
    const size_t *order = hasa_order(loader->reader, &graph);
    for (size_t i = 0; i < count; i++) {
        const FieldList *list = &pass->drafts[i].fields;
        size_t edge = 0;
        for (size_t f = 0; f < list->node_count; f++)
            if (holds_declared_type(&list->items[f]) && graph.vertices[i].edges[edge++].cut)
                list->items[f].type = NULL;
    }
    return order;
}

/* A list's default may hold structs of any type, so defaults are read on demand. */
static const Value *find_initial(ValueReader *values, const Type *wanted, Location at)
{
    TypePass *pass = values->user;
    Loader *loader = pass->loader;
    Type *type = &loader->types[wanted - loader->types];
    TypeDraft *draft = &pass->drafts[wanted - loader->types];
    if (draft->started) {
        hasa_error(loader->diagnostics, at, "the default of '%s' would hold another %s, and so never end",
                   type->header.name, type->header.name);
        return NULL;
    }
    if (pass->depth > MAX_DEPTH) {
        hasa_error(loader->diagnostics, at, "'%s' makes defaults nest more than %d levels deep", type->header.name,
                   MAX_DEPTH);
        return NULL;
    }
    draft->started = true;
    pass->depth++;
    type->initial = hasa_read_field_values(loader, &draft->fields, NULL);
    pass->depth--;
    return type->initial;
}

static void measure(Loader *loader, Type *type, FieldList *fields)
{
    size_t size = hasa_measure_fields(loader, fields, 0);
    type->size = size > 0 ? size : 1;
}

static void load_record(Loader *loader, Type *type, size_t record, const char *name)
{
    const Place place = {"", name, NULL};
    FieldList list = {.fields = &type->fields, .owner = &place};
    type->header.name = name;
    type->kind = HASA_KIND_STRUCT;
    type->fields.incomplete = loader->model->incomplete;
    for (size_t i = 0; i < loader->file_count; i++)
        hasa_read_field_shapes(loader, &list, loader->files[i].records[record], &place);
    if (list.items)
        type->header.at = list.items[0].header.at;
    loader->current = &type->header;
    type->size = hasa_measure_fields(loader, &list, 0);
    type->initial = hasa_read_field_values(loader, &list, NULL);
    hasa_check_field_history(loader, &type->fields, record == RECORD_PROPS ? (Names){0} : loader->model->retired);
}

void hasa_load_types(Loader *loader)
{
    Model *model = loader->model;
    const Declared *declared = &loader->declared[DEFINITION_TYPE];
    TypePass pass = {.loader = loader, .drafts = ARENA_ARRAY(loader->arena, TypeDraft, declared->count)};
    for (size_t i = 0; i < declared->count; i++) {
        TypeDraft *draft = &pass.drafts[i];
        draft->place.name = loader->types[i].header.name;
        draft->fields = (FieldList){.fields = &loader->types[i].fields, .owner = &draft->place};
        loader->current = &loader->types[i].header;
        read_type(loader, &loader->types[i], draft, declared->pairs[i]->value);
    }

    const size_t *order = order_types(&pass, declared->count);
    const Type **types = ARENA_ARRAY(loader->arena, const Type *, declared->count);
    for (size_t i = 0; i < declared->count; i++) {
        Type *type = &loader->types[order[i]];
        type->index = (uint32_t)i;
        types[i] = type;
        if (type->kind == HASA_KIND_STRUCT)
            measure(loader, type, &pass.drafts[order[i]].fields);
    }
    model->types = types;
    model->type_count = declared->count;

    ValueReader values = loader->values;
    loader->values.find_initial = find_initial;
    loader->values.user = &pass;
    for (size_t i = 0; i < declared->count; i++) {
        loader->current = &types[i]->header;
        if (!types[i]->initial)
            find_initial(&loader->values, types[i], types[i]->header.at);
    }
    loader->values = values;

    load_record(loader, &model->globals, RECORD_GLOBALS, "globals");
    load_record(loader, &model->common, RECORD_COMMON, "common");
    load_record(loader, &model->props, RECORD_PROPS, "props");
}
