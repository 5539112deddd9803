/* Reads `interfaces`. */
#include "schema/loader.h"

static void check_parallel(Loader *loader, const Method *method, const Node *parallel, const Place *place)
{
    if (method->returns)
        hasa_fault(loader->reader, parallel->at, place,
                   "returns '%s', so it has no call for all entities to run in parallel", method->returns->header.name);
    for (size_t i = 0; i < method->arguments.count; i++)
        if (method->arguments.items[i].pass == PASS_OUT)
            hasa_fault(loader->reader, parallel->at, place,
                       "cannot be parallel: every thread would write its argument '%s'",
                       method->arguments.items[i].header.name);
}

/* What a product or `all` of nothing is. */
static const Value *value_of_one(Loader *loader, const Type *type)
{
    const Node one = {.kind = NODE_SCALAR, .count = 1, .text = "1"};
    return hasa_read_leaf(&loader->values, &one, type, &(Place){.name = type->header.name});
}

static void read_combine(Loader *loader, Method *method, const Node *node, bool has_returns, const Place *place)
{
    Combine combine = COMBINE_SUM;
    while (combine < COMBINE_COUNT && !hasa_is_word(node, hasa_combine_word(combine)))
        combine++;
    if (combine == COMBINE_COUNT) {
        hasa_wrong_shape(loader->reader, node, KEY_OF("combine", place), "sum, product, min, max, any or all");
        return;
    }
    const Type *type = method->returns;
    bool needs_bool = combine == COMBINE_ANY || combine == COMBINE_ALL;
    if (type && hasa_is_builtin(type) && (needs_bool ? type->kind == HASA_KIND_BOOL : hasa_is_number(type))) {
        method->combine = combine;
        if (combine == COMBINE_PRODUCT || combine == COMBINE_ALL)
            method->fallback = value_of_one(loader, type);
    } else if (type || !has_returns) {
        hasa_fault(loader->reader, node->at, place, "must return %s to have 'combine: %s'",
                   needs_bool ? "a bool" : "a built-in number type", node->text);
    }
}

static void read_order(Loader *loader, Method *method, const Node *node, const Place *place)
{
    if (!hasa_is_word(node, "birth"))
        hasa_wrong_shape(loader->reader, node, KEY_OF("order", place), "'birth'");
    else if (method->returns)
        hasa_fault(loader->reader, node->at, place, "returns '%s', so it has no call for all entities to put in order",
                   method->returns->header.name);
    else if (method->parallel)
        hasa_fault(loader->reader, node->at, place, "is parallel, so it cannot visit entities in order");
    else
        method->birth_order = true;
}

static const Type *read_returns(Loader *loader, const Node *node, const Place *place)
{
    const Type *type = hasa_resolve_type(loader, node, KEY_OF("returns", place));
    if (!type || (type->kind != HASA_KIND_TEXT && !type->array))
        return type;
    hasa_fault(loader->reader, node->at, place, "cannot return '%s', %s", node->text,
               type->array ? "which is an array in C; give it an argument with 'pass: out'"
                           : "which belongs to a field; return a 'string'");
    return NULL;
}

static void read_method(Loader *loader, Method *method, const Node *node, const Place *place)
{
    const Node *arguments = NULL;
    const Node *returns = NULL;
    const Node *fallback = NULL;
    const Node *parallel = NULL;
    const Node *combine = NULL;
    const Node *order = NULL;
    HeaderNodes header = {0};
    const Key keys[] = {{"args", &arguments},    {"returns", &returns}, {"default", &fallback}, {"combine", &combine},
                        {"parallel", &parallel}, {"order", &order},     {"doc", &header.doc}};
    hasa_read_keys(loader->reader, node, place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &header, place, &method->header);

    FieldList list = {.fields = &method->arguments, .owner = place, .home = HOME_ARGUMENTS};
    hasa_read_field_shapes(loader, &list, arguments, KEY_OF("args", place));
    hasa_measure_fields(loader, &list, 0);
    hasa_read_field_values(loader, &list, NULL);

    method->returns = returns ? read_returns(loader, returns, place) : NULL;
    method->fallback = method->returns ? method->returns->initial : NULL;
    if (combine)
        read_combine(loader, method, combine, returns != NULL, place);
    if (fallback && method->returns)
        method->fallback = hasa_read_value(&loader->values, fallback, &(Field){.type = method->returns},
                                           method->fallback, KEY_OF("default", place));
    else if (fallback && !returns)
        hasa_fault(loader->reader, fallback->at, place, "has a 'default', but no 'returns'");

    method->parallel = hasa_read_bool(loader->reader, parallel, KEY_OF("parallel", place), false);
    if (parallel && method->parallel)
        check_parallel(loader, method, parallel, place);
    if (order)
        read_order(loader, method, order, place);
}

static void read_interface(Loader *loader, Interface *interface, const Node *node)
{
    const Place place = {NULL, interface->header.name, NULL};
    const Node *map = NULL;
    HeaderNodes header = {0};
    const Key keys[] = {{"methods", &map}, {"doc", &header.doc}};
    bool known = hasa_read_keys(loader->reader, node, &place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &header, &place, &interface->header);

    Pairs pairs = hasa_read_pairs(loader->reader, map, KEY_OF("methods", &place));
    if (pairs.count > MAX_NAMES) {
        const Node *key = pairs.items[MAX_NAMES].key;
        hasa_fault(loader->reader, key->at, &place, "may have %d methods, and '%s' is one too many", MAX_NAMES,
                   key->text);
        pairs = (Pairs){.failed = true};
    }
    Method *methods = ARENA_ARRAY(loader->arena, Method, pairs.count);
    for (size_t i = 0; i < pairs.count; i++) {
        const Pair *pair = &pairs.items[i];
        const char *name = hasa_read_name(loader->reader, pair->key, &(Place){"a method", NULL, &place});
        if (!name)
            continue;
        Method *method = &methods[interface->method_count++];
        *method = (Method){.header = {.name = name, .at = pair->key->at}, .interface = interface};
        read_method(loader, method, pair->value, &(Place){"method", name, &place});
    }
    interface->methods = methods;
    interface->incomplete = (!known && !map) || pairs.failed || interface->method_count < pairs.count;
}

void hasa_load_interfaces(Loader *loader)
{
    const Declared *declared = &loader->declared[DEFINITION_INTERFACE];
    const Interface **interfaces = ARENA_ARRAY(loader->arena, const Interface *, declared->count);
    for (size_t i = 0; i < declared->count; i++) {
        Interface *interface = &loader->interfaces[i];
        interface->id = (uint16_t)(i + 1);
        loader->current = &interface->header;
        read_interface(loader, interface, declared->pairs[i]->value);
        interfaces[i] = interface;
    }
    loader->model->interfaces = interfaces;
    loader->model->interface_count = declared->count;
}
