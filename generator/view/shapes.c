/* The tables of reflection: each type's and component's fields and constants, and the docs and earlier names. */
#include "view/context.h"

#include "schema/fingerprint.h"

#include <inttypes.h>

typedef enum RestoreNeeds { NEEDS_HOOKS = 1, NEEDS_ZEROING = 2 } RestoreNeeds;

static const char *const kind_names[] = {
    "BOOL",   "INT",    "INT8",   "INT16", "INT32",     "INT64", "UINT8",       "UINT16", "UINT32", "UINT64", "FLOAT",
    "DOUBLE", "STRING", "ENTITY", "STATE", "CONDITION", "PART",  "ENTITY_TYPE", "ENUM",   "FLAGS",  "STRUCT", "OPAQUE",
};
_Static_assert(COUNT_OF(kind_names) == HASA_KIND_OPAQUE + 1, "each kind has its name");

const char *hasa_view_shape_id(const View *view, const char *name)
{
    return hasa_c_constant(view->spelling, "WorldShape", name);
}

/* Notes */

static const char *old_names(View *view, Names names)
{
    if (names.count == 0)
        return NULL;
    Text text = {.arena = view->arena};
    for (size_t i = 0; i < names.count; i++) {
        hasa_text_add(&text, i ? ", " : "HASA_OLD_NAMES(");
        hasa_text_add(&text, hasa_c_text(&view->literals, names.items[i].text, "name"));
    }
    hasa_text_add_char(&text, ')');
    return hasa_text_string(&text);
}

static void push_note(const View *view, Data *notes, const char *member, const char *value)
{
    if (value)
        hasa_data_push_string(notes, hasa_arena_format(view->arena, ".%s = %s", member, value));
}

static void push_notes(View *view, Data *notes, const Header *header)
{
    push_note(view, notes, "doc", header->doc ? hasa_c_text(&view->literals, header->doc, "doc") : NULL);
    push_note(view, notes, "was", old_names(view, header->was));
    push_note(view, notes, "retired", old_names(view, header->retired));
}

bool hasa_view_has_notes(const Header *header)
{
    return header->doc || header->was.count || header->retired.count;
}

void hasa_view_set_notes(View *view, Data *object, const Header *header)
{
    if (hasa_view_has_notes(header))
        push_notes(view, hasa_data_set_list(object, "notes"), header);
    else
        hasa_data_set_null(object, "notes");
}

/* An array with an item for each of `count` lists, or NULL if all are empty. */
static const char *old_names_of_each(View *view, const Names *lists, size_t count)
{
    size_t names = 0;
    for (size_t i = 0; i < count; i++)
        names += lists[i].count;
    if (names == 0)
        return NULL;
    Text text = {.arena = view->arena};
    for (size_t i = 0; i < count; i++) {
        hasa_text_add(&text, i ? ", " : "(const HasaOldNames[]){");
        hasa_text_add(&text, lists[i].count ? old_names(view, lists[i]) : "NULL");
    }
    hasa_text_add_char(&text, '}');
    return hasa_text_string(&text);
}

/* What a restore must do */

static bool holds_opaque(const View *view, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        const Type *type = fields.items[i].type;
        if (type->kind == HASA_KIND_OPAQUE ||
            (type->kind == HASA_KIND_STRUCT && !fields.items[i].list && view->opaque_types[type->index]))
            return true;
    }
    return false;
}

static void find_needs(View *view)
{
    const Model *model = view->model;
    view->opaque_types = ARENA_ARRAY(view->arena, bool, model->type_count);
    for (size_t i = 0; i < model->type_count; i++)
        view->opaque_types[i] =
            model->types[i]->kind == HASA_KIND_OPAQUE || holds_opaque(view, model->types[i]->fields);
    view->own_needs = ARENA_ARRAY(view->arena, uint8_t, model->component_count + 1);
    view->heirs_needs = ARENA_ARRAY(view->arena, uint8_t, model->component_count + 1);
    view->implementers_needs = ARENA_ARRAY(view->arena, uint8_t, model->interface_count + 1);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        uint8_t needs = view->own_needs[component->parent ? component->parent->id : 0];
        if (component->hooks[HOOK_CREATE] || component->hooks[HOOK_ACTIVATE])
            needs |= NEEDS_HOOKS;
        if (holds_opaque(view, component->fields))
            needs |= NEEDS_ZEROING;
        view->own_needs[component->id] = needs;
        for (const Component *level = component; level; level = level->parent)
            view->heirs_needs[level->id] |= needs;
        for (size_t j = 0; j < component->implementation_count; j++)
            view->implementers_needs[component->implementations[j].interface->id] |= needs;
    }
}

static uint8_t needs_of_part(const View *view, const Part *part)
{
    if (part->slot_interface)
        return view->implementers_needs[part->slot_interface->id];
    return part->slot_component ? view->heirs_needs[part->slot_component->id] : view->own_needs[part->component->id];
}

void hasa_view_set_type_notes(View *view, Data *object, const EntityType *type)
{
    uint8_t needs = holds_opaque(view, view->model->common.fields) ? NEEDS_ZEROING : 0;
    for (size_t i = 0; i < type->part_count; i++)
        needs |= needs_of_part(view, &type->parts[i]);
    hasa_data_set_bool(object, "has_arrival_hooks", needs & NEEDS_HOOKS);
    hasa_data_set_bool(object, "has_opaque", needs & NEEDS_ZEROING);

    Data *notes = hasa_data_set_list(object, "notes");
    Names states[MAX_STATES];
    for (size_t i = 0; i < type->state_count; i++)
        states[i] = type->states[i].was;
    push_notes(view, notes, &type->header);
    push_note(view, notes, "states_were", old_names_of_each(view, states, type->state_count));
    push_note(view, notes, "conditions_were", old_names_of_each(view, type->conditions_were, type->conditions.count));
}

/* Shapes */

static const char *address_of(View *view, const Type *type, const Value *value, const char *place)
{
    const char *c_type = hasa_c_type(view->spelling, type), *text = hasa_c_value(&view->literals, type, value, place);
    if (type->kind == HASA_KIND_STRUCT)
        return hasa_arena_format(view->arena, "&(const %s)%s", c_type, text);
    return hasa_arena_format(view->arena, "&(const %s){%s}", c_type, text);
}

static const char *shape_address(const View *view, const Type *type)
{
    if (type->kind < HASA_KIND_ENUM)
        return hasa_arena_format(view->arena, "HASA_BUILTIN(%s)", kind_names[type->kind]);
    return hasa_arena_format(view->arena, "&%s_world_shapes[%s]", view->spelling->function_prefix,
                             hasa_view_shape_id(view, type->header.name));
}

static void add_field(View *view, Data *list, const Field *field)
{
    const char *name = field->header.name;
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "field", name);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, name, "name"));
    hasa_data_set_string(item, "shape", shape_address(view, field->type));
    Data *notes = hasa_data_set_list(item, "notes");
    push_note(view, notes, "array", field->array ? hasa_arena_format(view->arena, "%" PRIu32, field->array) : NULL);
    push_note(view, notes, "list", field->list ? "true" : NULL);
    push_note(view, notes, "min", field->min ? address_of(view, field->type, field->min, name) : NULL);
    push_note(view, notes, "max", field->max ? address_of(view, field->type, field->max, name) : NULL);
    push_notes(view, notes, &(Header){.doc = field->header.doc, .was = field->header.was});
}

static void add_constant(View *view, Data *list, const Type *type, const Header *constant)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, constant->name, "name"));
    hasa_data_set_string(item, "constant", hasa_c_constant(view->spelling, type->header.name, constant->name));
    hasa_view_set_notes(view, item, &(Header){.doc = constant->doc, .was = constant->was});
}

/* A component or a record stands here as a struct. */
typedef struct Shape {
    const Type *type;
    const char *name;
    const Component *parent;
    const char *defaults;
    bool has_opaque;
} Shape;

static void add_shape(View *view, Data *list, Shape shape)
{
    const Type *type = shape.type;
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "id", hasa_view_shape_id(view, shape.name));
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, shape.name, "name"));
    hasa_data_set_string(item, "kind", kind_names[type->kind]);
    hasa_data_set_string(item, "c_type", hasa_c_type_name(view->spelling, shape.name));
    hasa_data_set_string(item, "parent", shape.parent ? hasa_view_shape_id(view, shape.parent->header.name) : NULL);
    hasa_data_set_string(item, "defaults", shape.defaults);
    hasa_data_set_bool(item, "has_opaque", shape.has_opaque);
    hasa_view_set_notes(view, item, &type->header);
    Data *fields = hasa_data_set_list(item, "fields"), *constants = hasa_data_set_list(item, "constants");
    for (size_t i = 0; i < type->fields.count; i++)
        add_field(view, fields, &type->fields.items[i]);
    for (size_t i = 0; i < type->constant_count; i++)
        add_constant(view, constants, type, &type->constants[i].header);
    hasa_data_set_integer(item, "field_count", (int64_t)type->fields.count);
    hasa_data_set_integer(item, "constant_count", (int64_t)type->constant_count);
}

static const char *address_of_private(const View *view, const char *kind, const char *name)
{
    return hasa_arena_format(view->arena, "&%s", hasa_view_private_name(view, kind, name));
}

static void add_record(View *view, Data *list, const Type *type, const char *name)
{
    const char *defaults = address_of_private(view, "initial", name);
    add_shape(view, list, (Shape){type, name, NULL, defaults, holds_opaque(view, type->fields)});
}

static void add_component(View *view, Data *list, const Component *component)
{
    const ComponentNames *names = &view->components[component->id];
    Type type = {.header = component->header, .kind = HASA_KIND_STRUCT, .fields = component->fields};
    const char *defaults = names->has_fields ? address_of_private(view, "defaults_of", names->snake) : NULL;
    bool has_opaque = view->own_needs[component->id] & NEEDS_ZEROING;
    add_shape(view, list, (Shape){&type, component->header.name, component->parent, defaults, has_opaque});
}

static void add_fingerprints(View *view)
{
    Fingerprints fingerprints = hasa_fingerprints(view->arena, view->model);
    Data *list = hasa_data_set_list(view->root, "fingerprints");
    for (size_t i = 0; i < fingerprints.count; i++) {
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, fingerprints.items[i].name, "name"));
        hasa_data_set_string(item, "digest",
                             hasa_arena_format(view->arena, "0x%016" PRIx64, fingerprints.items[i].digest));
    }
    hasa_data_set_integer(view->root, "fingerprint_count", (int64_t)fingerprints.count);
}

void hasa_view_shapes(View *view)
{
    const Model *model = view->model;
    find_needs(view);
    Data *list = hasa_data_set_list(view->root, "shapes");
    for (size_t i = 0; i < model->type_count; i++) {
        const Type *type = model->types[i];
        bool has_defaults = type->kind == HASA_KIND_STRUCT && !type->initial->is_zero;
        const char *defaults = has_defaults ? address_of(view, type, type->initial, type->header.name) : NULL;
        add_shape(view, list, (Shape){type, type->header.name, NULL, defaults, view->opaque_types[i]});
    }
    add_record(view, list, &model->globals, "globals");
    add_record(view, list, &model->common, "common");
    add_record(view, list, &model->props, "props");
    for (size_t i = 0; i < model->component_count; i++)
        add_component(view, list, model->components[i]);
    hasa_data_set_integer(view->root, "shape_count", (int64_t)hasa_data_count(list));
    hasa_data_set_string(view->root, "retired", old_names(view, model->retired));
    add_fingerprints(view);
}
