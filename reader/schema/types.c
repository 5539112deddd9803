/* Reads `types`, and the plain structs: `globals`, `common`, `props` and `events`. */
#include "schema/c_text.h"
#include "schema/loader.h"
#include "schema/order.h"
#include "yaml/scalar.h"

#include <string.h>

enum { CONSTANT_SIZE = 4, OPAQUE_SIZE = 8 };

typedef struct TypeDraft {
    Place place;
    FieldList fields;
    const Node *as;
    bool started; /* on its defaults */
} TypeDraft;

struct TypePass {
    Loader *loader;
    TypeDraft *drafts;
    size_t depth;
};

typedef struct TypeNodes {
    const Node *enumeration, *flags, *fields, *one_of, *c_type, *c_header, *as, *array, *local;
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
    else if (c_type && (nodes->fields || nodes->as) && strchr(c_type, '*'))
        hasa_fault(reader, nodes->c_type->at, place, "is the pointer '%s', so it cannot have %s", c_type,
                   nodes->fields ? "fields" : "'as'");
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

static void make_opaque(Type *type, bool after_error)
{
    type->kind = HASA_KIND_OPAQUE;
    type->size = OPAQUE_SIZE;
    type->initial = hasa_builtin_type(HASA_KIND_INT)->initial;
    type->fields.incomplete = after_error;
}

static bool is_bool_or_number(const Type *type)
{
    return hasa_is_builtin(type) && (type->kind == HASA_KIND_BOOL || hasa_is_number(type));
}

static void refuse_as(Loader *loader, const TypeDraft *draft)
{
    hasa_wrong_shape(loader->reader, draft->as, KEY_OF("as", &draft->place),
                     "bool or a built-in number type; with 'array', also a C type that has 'as' or 'fields'");
}

static void read_as(Loader *loader, Type *type, TypeDraft *draft, const TypeNodes *nodes)
{
    const Type *as = hasa_resolve_type(loader, nodes->as, KEY_OF("as", &draft->place));
    int64_t length = 0;
    draft->as = nodes->as;
    if (as && !is_bool_or_number(as) && (!nodes->array || hasa_is_builtin(as))) {
        refuse_as(loader, draft);
        as = NULL;
    }
    if (!as || (nodes->array && !hasa_read_integer(loader->reader, nodes->array, KEY_OF("array", &draft->place), 1,
                                                   MAX_RECORD_SIZE, &length))) {
        make_opaque(type, true);
        return;
    }
    type->as = as;
    type->array = (uint32_t)length;
    if (!nodes->array) {
        type->kind = as->kind;
        type->size = as->size;
        type->initial = as->initial;
        return;
    }
    FieldList *list = &draft->fields;
    type->kind = HASA_KIND_STRUCT;
    *ARENA_PUSH(loader->arena, Field, list->items, type->fields.count) =
        (Field){.header = {.name = "items", .at = nodes->as->at}, .type = as, .array = type->array};
    ARENA_PUSH(loader->arena, FieldNodes, list->nodes, list->node_count)->type = nodes->as;
    type->fields.items = list->items;
    hasa_name_map_add(loader->arena, &type->fields.by_name, "items", 0);
}

/* A C type must say whether it is data, or a restore would zero it unasked. */
static void read_opaque(Loader *loader, Type *type, const TypeNodes *nodes, const Place *place)
{
    bool is_pointer = type->c_type && strchr(type->c_type, '*');
    bool is_local = hasa_read_bool(loader->reader, nodes->local, KEY_OF("local", place), is_pointer || nodes->local);
    if (is_pointer && !is_local)
        hasa_fault(loader->reader, nodes->local->at, place, "is the pointer '%s', which is always local", type->c_type);
    else if (type->c_type && !is_local && !loader->reader->is_old_schema)
        hasa_fault(loader->reader, type->header.at, place,
                   "must say what '%s' holds: add 'as: int32_t' or the like for a number, 'fields' for a struct of "
                   "data, or 'local: true' for a handle that is neither saved nor rolled back",
                   type->c_type);
    make_opaque(type, !type->c_type);
}

static void read_fields(Loader *loader, Type *type, TypeDraft *draft, const TypeNodes *nodes)
{
    const Node *node = nodes->one_of ? nodes->one_of : nodes->fields;
    type->kind = nodes->one_of ? HASA_KIND_ONE_OF : HASA_KIND_STRUCT;
    draft->fields.home = nodes->one_of ? HOME_ONE_OF : HOME_STRUCT;
    hasa_read_field_shapes(loader, &draft->fields, node, KEY_OF(nodes->one_of ? "one_of" : "fields", &draft->place));
    hasa_check_field_history(loader, &type->fields, NULL, type->header.retired, NULL);
    if (type->fields.count > 0)
        return;
    if (nodes->one_of && !type->fields.incomplete)
        hasa_fault(loader->reader, node->at, KEY_OF("one_of", &draft->place), "needs at least one kind");
    else if (type->c_type && !type->fields.incomplete)
        hasa_fault(loader->reader, node->at, &draft->place,
                   "lists no fields of '%s'; for a handle, write 'local: true' in place of 'fields'", type->c_type);
    if (nodes->one_of)
        make_opaque(type, true);
}

/* Whether the keys describe exactly one kind of type. */
static bool check_kind(Loader *loader, const Type *type, const TypeNodes *nodes, bool keys_known, const Place *place)
{
    Reader *reader = loader->reader;
    const Node *c_key = nodes->as ? nodes->as : nodes->local;
    int count = !!nodes->enumeration + !!nodes->flags + !!nodes->one_of + (nodes->fields || nodes->c_type);
    if (count > 1)
        hasa_fault(reader, type->header.at, place,
                   "can be only one of an enum, flags, a one_of, and a struct or C type");
    else if (count == 0 && keys_known && !nodes->c_header)
        hasa_fault(reader, type->header.at, place, "needs 'enum', 'flags', 'fields', 'one_of' or 'c'");
    else if (count == 1 && c_key && !nodes->c_type)
        hasa_fault(reader, c_key->at, place, "cannot have '%s', which is for a C type%s", nodes->as ? "as" : "local",
                   nodes->as ? "" : " or a field");
    else if (count == 1 && !!nodes->fields + !!nodes->as + !!nodes->local > 1)
        hasa_fault(reader, c_key->at, place, "can have only one of 'fields', 'as' and 'local'");
    else if (count == 1 && nodes->array && !nodes->as)
        hasa_fault(reader, nodes->array->at, place, "has 'array', but no 'as' to name the type of its items");
    else
        return count == 1;
    return false;
}

static void read_type(Loader *loader, Type *type, TypeDraft *draft, const Node *node)
{
    const Place *place = &draft->place;
    TypeNodes nodes = {0};
    const Key keys[] = {{"enum", &nodes.enumeration},
                        {"flags", &nodes.flags},
                        {"fields", &nodes.fields},
                        {"one_of", &nodes.one_of},
                        {"c", &nodes.c_type},
                        {"header", &nodes.c_header},
                        {"as", &nodes.as},
                        {"array", &nodes.array},
                        {"local", &nodes.local},
                        {"doc", &nodes.header.doc},
                        {"was", &nodes.header.was},
                        {"retired", &nodes.header.retired}};
    bool known = hasa_read_keys(loader->reader, node, place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &nodes.header, place, &type->header);
    read_c_names(loader, type, &nodes, place);

    if (!check_kind(loader, type, &nodes, known, place)) {
        make_opaque(type, true);
    } else if (nodes.enumeration || nodes.flags) {
        type->kind = nodes.flags ? HASA_KIND_FLAGS : HASA_KIND_ENUM;
        type->size = CONSTANT_SIZE;
        hasa_read_constants(loader, type, nodes.flags ? nodes.flags : nodes.enumeration, place);
    } else if (nodes.fields || nodes.one_of) {
        read_fields(loader, type, draft, &nodes);
    } else if (nodes.as) {
        read_as(loader, type, draft, &nodes);
    } else {
        read_opaque(loader, type, &nodes, place);
    }
}

static void check_c_array(Loader *loader, const Type *type, const TypeDraft *draft)
{
    const Type *as = type->as;
    if (!type->array || hasa_is_builtin(as) || (as->c_type && as->kind != HASA_KIND_OPAQUE))
        return;
    if (!as->fields.incomplete)
        refuse_as(loader, draft);
    draft->fields.items[0].type = NULL;
}

static bool holds_declared_type(const Field *field)
{
    return field->type && hasa_is_declared(field->type) && !field->list && !field->buffer && !field->key;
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
    Loader *loader = values->user;
    TypePass *pass = loader->type_pass;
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
    const Value *defaults = hasa_read_field_values(loader, &draft->fields, NULL);
    bool is_one_of = type->kind == HASA_KIND_ONE_OF;
    type->initial = is_one_of ? hasa_choice_value(loader->arena, 0, defaults->items[0], (Location){0}) : defaults;
    pass->depth--;
    return type->initial;
}

static void measure(Loader *loader, Type *type, FieldList *fields)
{
    size_t size = hasa_measure_fields(loader, fields, type->kind == HASA_KIND_ONE_OF ? CONSTANT_SIZE : 0);
    type->size = size > 0 ? size : 1;
    type->needs_no_values = true;
    for (const Field *field = fields->items; field && field < fields->items + type->fields.count; field++) {
        bool holds_fields = holds_declared_type(field) && field->type->fields.count > 0;
        type->needs_no_values &= !field->required && (!holds_fields || field->type->needs_no_values);
    }
}

static void load_record(Loader *loader, Type *type, size_t record, const char *name)
{
    const Place place = {"", name, NULL};
    static const FieldHome homes[RECORD_COUNT] = {
        [RECORD_GLOBALS] = HOME_GLOBALS, [RECORD_COMMON] = HOME_COMMON, [RECORD_PROPS] = HOME_PROPS};
    FieldList list = {.fields = &type->fields, .owner = &place, .home = homes[record]};
    type->header.name = name;
    type->fields.incomplete = loader->model->incomplete;
    for (size_t i = 0; i < loader->file_count; i++)
        hasa_read_field_shapes(loader, &list, loader->files[i].records[record], &place);
    if (list.items)
        type->header.at = list.items[0].header.at;
    hasa_read_record_type(loader, type, &list);
    hasa_check_field_history(loader, &type->fields, NULL, record == RECORD_PROPS ? (Names){0} : loader->model->retired,
                             name);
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
    for (size_t i = 0; i < declared->count; i++)
        check_c_array(loader, &loader->types[i], &pass.drafts[i]);
    hasa_find_local_types(loader);

    const size_t *order = order_types(&pass, declared->count);
    const Type **types = ARENA_ARRAY(loader->arena, const Type *, declared->count);
    for (size_t i = 0; i < declared->count; i++) {
        Type *type = &loader->types[order[i]];
        type->index = (uint32_t)i;
        types[i] = type;
        if (type->kind == HASA_KIND_STRUCT || type->kind == HASA_KIND_ONE_OF)
            measure(loader, type, &pass.drafts[order[i]].fields);
    }
    model->types = types;
    model->type_count = declared->count;

    loader->values.find_initial = find_initial;
    loader->type_pass = &pass;
    for (size_t i = 0; i < declared->count; i++) {
        loader->current = &types[i]->header;
        if (!types[i]->initial)
            find_initial(&loader->values, types[i], types[i]->header.at);
    }
    loader->type_pass = NULL;

    load_record(loader, &model->globals, RECORD_GLOBALS, "globals");
    load_record(loader, &model->common, RECORD_COMMON, "common");
    load_record(loader, &model->props, RECORD_PROPS, "props");
}

void hasa_load_events(Loader *loader)
{
    const Declared *declared = &loader->declared[DEFINITION_EVENT];
    for (size_t i = 0; i < declared->count; i++) {
        Type *record = &loader->events[i].record;
        const Place place = {NULL, record->header.name, NULL};
        const Node *fields = NULL;
        HeaderNodes header = {0};
        const Key keys[] = {{"fields", &fields}, {"doc", &header.doc}};
        hasa_read_keys(loader->reader, declared->pairs[i]->value, &place, keys, COUNT_OF(keys));
        hasa_read_header(loader->reader, &header, &place, &record->header);
        FieldList list = {.fields = &record->fields, .owner = &place, .home = HOME_EVENT};
        hasa_read_field_shapes(loader, &list, fields, KEY_OF("fields", &place));
        hasa_read_record_type(loader, record, &list);
        loader->events[i].id = (uint16_t)(i + 1);
    }
    loader->model->events = loader->events;
    loader->model->event_count = declared->count;
}
