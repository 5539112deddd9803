/* The names, components and entity types of a model that is made from a schema's tables. */
#include "files/world_model.h"

#include "files/file_memory.h"
#include "schema/lookup.h"

static Symbols make_symbols(Arena *arena, HasaNames names)
{
    const Symbol **items = ARENA_ARRAY(arena, const Symbol *, names.count - 1);
    Symbols symbols = {.items = items, .count = names.count - 1};
    for (size_t i = 0; i < symbols.count; i++) {
        Symbol *symbol = ARENA_NEW(arena, Symbol);
        *symbol = (Symbol){.name = names.items[i + 1], .id = (uint16_t)(i + 1)};
        items[i] = symbol;
        hasa_name_map_add(arena, &symbols.by_name, symbol->name, i);
    }
    return symbols;
}

static Symbols pick_symbols(Arena *arena, const Symbols *all, const uint16_t *ids, size_t count)
{
    const Symbol **items = ARENA_ARRAY(arena, const Symbol *, count);
    for (size_t i = 0; i < count; i++)
        items[i] = all->items[ids[i] - 1];
    return (Symbols){.items = items, .count = count};
}

static void define(const Modelling *modelling, DefinitionKind kind, size_t position, Header *header, const char *name)
{
    Model *model = modelling->model;
    Definition *definitions = (Definition *)model->definitions;
    header->name = name;
    hasa_name_map_add(modelling->arena, &model->definitions_by_name, name, model->definition_count);
    *ARENA_PUSH(modelling->arena, Definition, definitions, model->definition_count) =
        (Definition){kind, (uint32_t)position, header};
    model->definitions = definitions;
}

/* Gives every definition its place, name and id, so that any can refer to any other. */
static void declare_all(Modelling *modelling)
{
    enum { SECTIONS = 3 };
    const HasaSchema *schema = modelling->schema;
    Arena *arena = modelling->arena;
    Model *model = modelling->model;
    model->component_count = schema->component_count - 1;
    model->type_count = schema->shape_count - SECTIONS - model->component_count;
    model->interface_count = schema->interfaces.count - 1;
    model->entity_type_count = schema->type_count - 1;

    const Type **types = ARENA_ARRAY(arena, const Type *, model->type_count);
    modelling->types = ARENA_ARRAY(arena, Type, model->type_count);
    for (size_t i = 0; i < model->type_count; i++) {
        types[i] = &modelling->types[i];
        define(modelling, DEFINITION_TYPE, i, &modelling->types[i].header, schema->shapes[i].name);
    }
    const Interface **interfaces = ARENA_ARRAY(arena, const Interface *, model->interface_count);
    modelling->interfaces = ARENA_ARRAY(arena, Interface, model->interface_count + 1);
    for (size_t id = 1; id <= model->interface_count; id++) {
        interfaces[id - 1] = &modelling->interfaces[id];
        modelling->interfaces[id].id = (uint16_t)id;
        define(modelling, DEFINITION_INTERFACE, id - 1, &modelling->interfaces[id].header,
               schema->interfaces.items[id]);
    }
    const Component **components = ARENA_ARRAY(arena, const Component *, model->component_count);
    modelling->components = ARENA_ARRAY(arena, Component, schema->component_count);
    for (size_t id = 1; id < schema->component_count; id++) {
        components[id - 1] = &modelling->components[id];
        modelling->components[id].id = (uint16_t)id;
        define(modelling, DEFINITION_COMPONENT, id - 1, &modelling->components[id].header, schema->components[id].name);
    }
    const EntityType **entity_types = ARENA_ARRAY(arena, const EntityType *, model->entity_type_count);
    modelling->entity_types = ARENA_ARRAY(arena, EntityType, schema->type_count);
    for (size_t id = 1; id < schema->type_count; id++) {
        entity_types[id - 1] = &modelling->entity_types[id];
        modelling->entity_types[id].id = (uint16_t)id;
        define(modelling, DEFINITION_ENTITY_TYPE, id - 1, &modelling->entity_types[id].header, schema->types[id].name);
    }
    model->types = types;
    model->interfaces = interfaces;
    model->components = components;
    model->entity_types = entity_types;
}

static const Interface *interface_of(const Modelling *modelling, HasaTrait trait)
{
    return &modelling->interfaces[trait + 1U - modelling->schema->component_count];
}

static void add_relations(const Modelling *modelling, const HasaComponentInfo *info, Component *component)
{
    Arena *arena = modelling->arena;
    const Link **links = ARENA_ARRAY(arena, const Link *, info->link_count);
    for (size_t i = 0; i < info->link_count; i++) {
        const HasaLinkInfo *from = &info->links[i];
        Link *link = ARENA_NEW(arena, Link);
        *link = (Link){.header.name = from->name,
                       .target = &modelling->components[from->target],
                       .optional = from->optional,
                       .active = from->active};
        links[i] = link;
    }
    component->links = links;
    component->link_count = info->link_count;

    Implementation *implementations = ARENA_ARRAY(arena, Implementation, info->interface_count);
    for (size_t i = 0; i < info->interface_count; i++)
        implementations[i].interface = interface_of(modelling, info->interfaces[i]);
    component->implementations = implementations;
    component->implementation_count = info->interface_count;
    component->sets_states = pick_symbols(arena, &modelling->model->states, info->sets_states, info->state_count);
}

static void fill_component(const Modelling *modelling, Component *component)
{
    const HasaComponentInfo *info = &modelling->schema->components[component->id];
    const Component *parent = info->parent ? &modelling->components[info->parent] : NULL;
    component->header = hasa_model_header(modelling->arena, info->name, info->shape->was, info->shape->retired);
    component->parent = parent;
    component->is_tag = info->size == 0;
    component->size = info->size;
    component->depth = parent ? parent->depth + 1 : 0;
    const Component **lineage = ARENA_ARRAY(modelling->arena, const Component *, component->depth + 1);
    for (const Component *ancestor = component; ancestor; ancestor = ancestor->parent)
        lineage[ancestor->depth] = ancestor;
    component->lineage = lineage;

    hasa_model_fields(modelling, info->shape, parent ? &parent->fields : NULL, &component->fields);
    component->inherited_fields = component->fields.first;
    component->initial = hasa_model_record(modelling, &component->fields, info->shape, info->defaults);
    for (size_t i = 0; i < component->fields.count; i++)
        ((Field *)component->fields.items)[i].initial = component->initial->items[component->fields.first + i];
    add_relations(modelling, info, component);
}

/* Going through the interfaces in order leaves each component's list in order. */
static void add_family_interfaces(const Modelling *modelling)
{
    const Model *model = modelling->model;
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        for (size_t n = 0; n < component->implementation_count; n++) {
            Interface *interface = &modelling->interfaces[component->implementations[n].interface->id];
            const Component **implementers = (const Component **)interface->implementers;
            *ARENA_PUSH(modelling->arena, const Component *, implementers, interface->implementer_count) = component;
            interface->implementers = implementers;
        }
    }
    for (size_t i = 0; i < model->interface_count; i++) {
        const Interface *interface = model->interfaces[i];
        for (size_t n = 0; n < interface->implementer_count; n++) {
            for (const Component *at = interface->implementers[n]; at; at = at->parent) {
                Component *ancestor = &modelling->components[at->id];
                uint16_t *ids = (uint16_t *)ancestor->family_interfaces;
                if (ids && ids[ancestor->family_interface_count - 1] == interface->id)
                    break;
                *ARENA_PUSH(modelling->arena, uint16_t, ids, ancestor->family_interface_count) = interface->id;
                ancestor->family_interfaces = ids;
            }
        }
    }
}

static void add_wires(Arena *arena, const HasaTypeInfo *type, const HasaWire *wire, Part *part)
{
    Wire *wires = NULL;
    for (; wire && wire->link; wire++) {
        int16_t position = LINK_NONE;
        for (int16_t i = 0; i < type->part_count; i++)
            if (type->parts[i].name == wire->target)
                position = i;
        *ARENA_PUSH(arena, Wire, wires, part->wire_count) = (Wire){{.text = wire->link}, position};
    }
    part->wires = wires;
}

static uint64_t all_states(const HasaTypeInfo *type)
{
    return type->state_count < MAX_STATES ? (UINT64_C(1) << type->state_count) - 1 : UINT64_MAX;
}

static Part make_part(const Modelling *modelling, const HasaTypeInfo *type, const HasaPartInfo *info)
{
    const HasaSchema *schema = modelling->schema;
    const Symbol *symbol = modelling->model->parts.items[info->name - 1];
    Part part = {
        .header = hasa_model_header(modelling->arena, symbol->name, info->was, NULL),
        .symbol = symbol,
        .states = ~info->inactive_in & all_states(type),
        .when = info->when,
        .unless = info->unless,
        .enabled = !info->disabled,
        .keep = info->keep,
    };
    if (info->slot >= schema->component_count)
        part.slot_interface = interface_of(modelling, info->slot);
    else if (info->slot)
        part.slot_component = &modelling->components[info->slot];
    if (info->component) {
        part.component = &modelling->components[info->component];
        part.values = part.component->initial;
    }
    if (info->component && info->def_offset)
        part.values = hasa_model_record(modelling, &part.component->fields, schema->components[info->component].shape,
                                        (const unsigned char *)type->defaults + info->def_offset);
    add_wires(modelling->arena, type, info->wires, &part);
    return part;
}

static void add_states(const Modelling *modelling, const HasaTypeInfo *info, EntityType *type)
{
    Arena *arena = modelling->arena;
    HasaState initial;
    memcpy(&initial, (const unsigned char *)info->defaults + info->state_offset, sizeof initial);
    State *states = ARENA_ARRAY(arena, State, info->state_count);
    for (size_t i = 0; i < info->state_count; i++)
        states[i] = (State){modelling->model->states.items[info->states[i] - 1],
                            hasa_model_names(arena, info->states_were ? info->states_were[i] : NULL),
                            info->transitions ? info->transitions[i] : all_states(info)};
    type->states = states;
    type->state_count = info->state_count;
    type->initial_state = hasa_position(info->states, info->state_count, initial);
    type->has_transitions = info->transitions != NULL;

    Names *were = ARENA_ARRAY(arena, Names, info->condition_count);
    for (size_t i = 0; info->conditions_were && i < info->condition_count; i++)
        were[i] = hasa_model_names(arena, info->conditions_were[i]);
    type->conditions = pick_symbols(arena, &modelling->model->conditions, info->conditions, info->condition_count);
    type->conditions_were = were;
}

static const Value *read_common(const Modelling *modelling, const void *common)
{
    return hasa_model_record(modelling, &modelling->model->common.fields, modelling->schema->common.shape, common);
}

static void fill_entity_type(const Modelling *modelling, EntityType *type)
{
    const HasaSchema *schema = modelling->schema;
    const HasaTypeInfo *info = &schema->types[type->id];
    type->header = hasa_model_header(modelling->arena, info->name, info->was, info->retired);
    add_states(modelling, info, type);
    Part *parts = ARENA_ARRAY(modelling->arena, Part, info->part_count);
    for (size_t i = 0; i < info->part_count; i++)
        parts[i] = make_part(modelling, info, &info->parts[i]);
    type->parts = parts;
    type->part_count = info->part_count;

    Child *children = ARENA_ARRAY(modelling->arena, Child, info->child_count);
    for (size_t i = 0; i < info->child_count; i++) {
        const HasaChildInfo *child = &info->children[i];
        const Symbol *symbol = modelling->model->children.items[child->name - 1];
        children[i] =
            (Child){hasa_model_header(modelling->arena, symbol->name, child->was, NULL), symbol,
                    &modelling->entity_types[child->type],
                    read_common(modelling, child->common ? child->common : schema->types[child->type].defaults)};
    }
    type->children = children;
    type->child_count = info->child_count;
    type->common = read_common(modelling, info->defaults);
    type->props = hasa_model_record(modelling, &modelling->model->props.fields, schema->props.shape, info->props);
}

const Model *hasa_model_of_schema(Arena *arena, const HasaSchema *schema)
{
    Model *model = ARENA_NEW(arena, Model);
    Modelling modelling = {.arena = arena, .schema = schema, .model = model};
    model->retired = hasa_model_names(arena, schema->retired);
    model->states = make_symbols(arena, schema->states);
    model->parts = make_symbols(arena, schema->parts);
    model->conditions = make_symbols(arena, schema->conditions);
    model->children = make_symbols(arena, schema->children);
    declare_all(&modelling);
    hasa_model_types(&modelling);
    for (size_t id = 1; id < schema->component_count; id++)
        fill_component(&modelling, &modelling.components[id]);
    add_family_interfaces(&modelling);
    for (size_t id = 1; id < schema->type_count; id++)
        fill_entity_type(&modelling, &modelling.entity_types[id]);
    return model;
}

void hasa_forget_model(HasaWorld *world)
{
    Belongings *belongings = hasa_find_belongings(world);
    if (belongings)
        belongings->model_schema = NULL;
}

const Model *hasa_world_model(HasaWorld *world, const Arena *arena)
{
    Belongings *belongings = hasa_belongings(world, arena);
    if (belongings->model_schema != world->head.schema) {
        belongings->model_schema = NULL;
        hasa_arena_free(&belongings->model_arena);
        belongings->model_arena.on_failure = arena->on_failure;
        belongings->model = hasa_model_of_schema(&belongings->model_arena, world->head.schema);
        belongings->model_schema = world->head.schema;
    }
    return belongings->model;
}
