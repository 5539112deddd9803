/* The names, components and entity types of a model that is made from a schema's tables. */
#include "files/world_model.h"

#include "files/job.h"
#include "files/world_files.h"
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
    const HasaSchema *schema = modelling->schema;
    Arena *arena = modelling->arena;
    Model *model = modelling->model;
    model->component_count = schema->component_count - 1;
    model->type_count = schema->declared_type_count;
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

static void declare_tables(Modelling *modelling)
{
    const HasaSchema *schema = modelling->schema;
    const DataTable **tables = ARENA_ARRAY(modelling->arena, const DataTable *, schema->data_count);
    modelling->tables = ARENA_ARRAY(modelling->arena, DataTable, schema->data_count);
    for (size_t id = 1; id < schema->data_count; id++) {
        tables[modelling->model->table_count++] = &modelling->tables[id];
        modelling->tables[id].id = (uint16_t)id;
        define(modelling, DEFINITION_TABLE, id - 1, &modelling->tables[id].record.header, schema->data[id].shape->name);
    }
    modelling->model->tables = tables;
}

static const Interface *interface_of(const Modelling *modelling, HasaTrait trait)
{
    return &modelling->interfaces[trait + 1U - modelling->schema->component_count];
}

static Term term_of(const Modelling *modelling, HasaTrait trait)
{
    if (trait >= modelling->schema->component_count)
        return (Term){.interface = interface_of(modelling, trait)};
    return (Term){.component = trait ? &modelling->components[trait] : NULL};
}

static void add_relations(const Modelling *modelling)
{
    const HasaSchema *schema = modelling->schema;
    Model *model = modelling->model;
    Relation *relations = ARENA_ARRAY(modelling->arena, Relation, schema->relation_count);
    for (size_t id = 1; id < schema->relation_count; id++) {
        const HasaRelationInfo *info = &schema->relations[id];
        relations[model->relation_count++] = (Relation){
            .header = hasa_model_header(modelling->arena, info->name, info->was, NULL),
            .id = (uint16_t)id,
            .from = term_of(modelling, info->from),
            .to = term_of(modelling, info->to),
            .grants = info->grants ? model->conditions.items[info->grants - 1] : NULL,
            .destroys = info->destroys,
        };
        define(modelling, DEFINITION_RELATION, id - 1, &relations[id - 1].header, info->name);
    }
    model->relations = relations;
}

static void add_links_and_interfaces(const Modelling *modelling, const HasaComponentInfo *info, Component *component)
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

static void fill_component(Modelling *modelling, Component *component)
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
    component->initial = hasa_model_defaults(modelling, &component->fields, info->shape, info->defaults);
    hasa_model_fields(modelling, info->props_shape, parent ? &parent->props : NULL, &component->props);
    component->initial_props = hasa_model_defaults(modelling, &component->props, info->props_shape, info->props);
    add_links_and_interfaces(modelling, info, component);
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

/* Gives a part a component, or none for 0. NULL for `values` takes the component's own. */
static void hold(Modelling *modelling, Part *part, HasaTrait id, const void *values)
{
    const Component *component = id ? &modelling->components[id] : NULL;
    if (component != part->component)
        part->props = component ? component->initial_props : NULL;
    part->component = component;
    part->values = component ? component->initial : NULL;
    if (component && values)
        part->values = hasa_load_record(&modelling->values, &component->fields, modelling->schema->components[id].shape,
                                        values, part->values);
}

static Part make_part(Modelling *modelling, const HasaTypeInfo *type, const HasaPartInfo *info)
{
    const HasaSchema *schema = modelling->schema;
    const Symbol *symbol = modelling->model->parts.items[info->name - 1];
    Part part = {
        .header = hasa_model_header(modelling->arena, symbol->name, info->was, NULL),
        .symbol = symbol,
        .states = ~info->inactive_in & all_states(type),
        .when = info->when,
        .when_any = info->when_any,
        .unless = info->unless,
        .enabled = !info->disabled,
        .keep = info->keep,
    };
    if (info->slot >= schema->component_count)
        part.slot_interface = interface_of(modelling, info->slot);
    else if (info->slot)
        part.slot_component = &modelling->components[info->slot];
    hold(modelling, &part, info->component,
         info->def_offset ? (const unsigned char *)type->defaults + info->def_offset : NULL);
    if (part.component && schema->components[info->component].props_shape)
        part.props = hasa_load_record(&modelling->values, &part.component->props,
                                      schema->components[info->component].props_shape,
                                      (const unsigned char *)type->props + info->props_offset, part.props);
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

static const Value *read_common(Modelling *modelling, const void *common)
{
    const Type *type = &modelling->model->common;
    return hasa_load_record(&modelling->values, &type->fields, modelling->schema->common.shape, common, type->initial);
}

static void fill_entity_type(Modelling *modelling, EntityType *type)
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

    type->base = info->base ? &modelling->entity_types[info->base] : NULL;
    type->common = read_common(modelling, info->defaults);
    type->props = hasa_load_record(&modelling->values, &modelling->model->props.fields, schema->props.shape,
                                   info->props, modelling->model->props.initial);
    type->child_count = info->child_count;
    type->children = ARENA_ARRAY(modelling->arena, Child, info->child_count);
}

static const Part *declared_parts(Modelling *modelling, const EntityType *type, const HasaChildPart *given)
{
    Part *parts = ARENA_ARRAY(modelling->arena, Part, type->part_count);
    for (size_t i = 0; i < type->part_count; i++) {
        parts[i] = type->parts[i];
        parts[i].enabled = !given[i].disabled;
        hold(modelling, &parts[i], given[i].component, given[i].values);
    }
    return parts;
}

/* It follows fill_entity_type for every type, since a child starts from its own type. */
static void fill_children(Modelling *modelling, const HasaChildInfo *infos, size_t count, Child *children)
{
    for (size_t i = 0; i < count; i++) {
        const HasaChildInfo *info = &infos[i];
        const Symbol *symbol = modelling->model->children.items[info->name - 1];
        children[i] =
            (Child){.header = hasa_model_header(modelling->arena, symbol->name, info->was, NULL), .symbol = symbol};
        if (!info->type)
            continue;
        const EntityType *type = children[i].type = &modelling->entity_types[info->type];
        children[i].common = info->common ? read_common(modelling, info->common) : type->common;
        children[i].state = info->state ? hasa_position(modelling->schema->types[info->type].states,
                                                        (uint32_t)type->state_count, info->state)
                                        : type->initial_state;
        children[i].parts = info->parts ? declared_parts(modelling, type, info->parts) : type->parts;
        children[i].children = type->children;
        if (!info->children)
            continue;
        Child *inner = ARENA_ARRAY(modelling->arena, Child, type->child_count);
        fill_children(modelling, info->children, type->child_count, inner);
        children[i].children = inner;
    }
}

/* It borrows the schema's names, strings and old names. */
static const Model *model_of_schema(Arena *arena, const HasaSchema *schema)
{
    Model *model = ARENA_NEW(arena, Model);
    Modelling modelling = {
        .arena = arena, .schema = schema, .model = model, .values = {.arena = arena, .model = model}};
    model->retired = hasa_model_names(arena, schema->retired);
    model->states = make_symbols(arena, schema->states);
    model->parts = make_symbols(arena, schema->parts);
    model->conditions = make_symbols(arena, schema->conditions);
    model->children = make_symbols(arena, schema->children);
    declare_all(&modelling);
    declare_tables(&modelling);
    add_relations(&modelling);
    hasa_model_types(&modelling);
    for (size_t id = 1; id < schema->component_count; id++)
        fill_component(&modelling, &modelling.components[id]);
    add_family_interfaces(&modelling);
    for (size_t id = 1; id < schema->type_count; id++)
        fill_entity_type(&modelling, &modelling.entity_types[id]);
    for (size_t id = 1; id < schema->type_count; id++)
        fill_children(&modelling, schema->types[id].children, schema->types[id].child_count,
                      (Child *)modelling.entity_types[id].children);
    return model;
}

ModdedModel hasa_world_model(HasaWorld *world, const Arena *arena)
{
    const HasaSchema *schema = world->head.schema;
    WorldFiles *files = hasa_world_files(world, arena);
    if (!files->model.model) {
        ModdedModel made = {0};
        hasa_arena_free(&files->model_arena);
        for (size_t i = 0; i < schema->mod_count; i++)
            *ARENA_PUSH(&files->model_arena, const char *, made.mods, made.mod_count) = schema->mods[i].name;
        made.model = model_of_schema(&files->model_arena, schema);
        files->model = made;
    }
    return files->model;
}
