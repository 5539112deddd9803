#include "inspect/show.h"
#include "inspect/table.h"
#include "inspect/values.h"
#include "schema/lookup.h"

static const char *successors(Arena *arena, const EntityType *type, const State *state)
{
    if (!type->has_transitions)
        return type->state_count > 1 ? "-> any" : NULL;
    Text names = {.arena = arena};
    for (size_t i = 0; i < type->state_count; i++)
        if (state->next >> i & 1)
            hasa_add_word(&names, ", ", type->states[i].symbol->name);
    return names.length ? hasa_arena_format(arena, "-> %s", hasa_text_string(&names)) : "final";
}

static void add_states(const Entry *entry, const EntityType *type)
{
    Table states = {.arena = entry->arena};
    for (size_t i = 0; i < type->state_count; i++) {
        const State *state = &type->states[i];
        hasa_table_row(&states, state->symbol->name);
        hasa_table_cell(&states, i == type->initial_state ? "initial" : NULL);
        hasa_table_cell(&states, successors(entry->arena, type, state));
        hasa_table_remarks(&states, state->symbol->doc, state->was);
    }
    hasa_entry_table(entry, "states", &states);

    Table conditions = {.arena = entry->arena};
    for (size_t i = 0; i < type->conditions.count; i++) {
        hasa_table_row(&conditions, type->conditions.items[i]->name);
        hasa_table_remarks(&conditions, type->conditions.items[i]->doc, type->conditions_were[i]);
    }
    hasa_entry_table(entry, "conditions", &conditions);
}

static void add_conditions(Text *text, const char *label, const EntityType *type, uint64_t mask)
{
    if (mask)
        hasa_add_word(text, "; ", label);
    const char *separator = " ";
    for (size_t i = 0; i < type->conditions.count; i++) {
        if (mask >> i & 1) {
            hasa_add_word(text, separator, type->conditions.items[i]->name);
            separator = ", ";
        }
    }
}

static const char *switches(Arena *arena, const EntityType *type, const Part *part)
{
    Text text = {.arena = arena};
    add_conditions(&text, "when", type, part->when);
    add_conditions(&text, "when any of", type, part->when_any);
    add_conditions(&text, "unless", type, part->unless);
    if (!part->enabled)
        hasa_add_word(&text, "; ", "starts disabled");
    if (part->keep)
        hasa_add_word(&text, "; ", "kept in a morph");
    return hasa_text_string(&text);
}

static const char *component_name(const Part *part)
{
    return part->component ? part->component->header.name : "none";
}

static void add_grid(const Entry *entry, const EntityType *type)
{
    if (type->part_count == 0)
        return;
    Table grid = {.arena = entry->arena};
    hasa_table_row(&grid, NULL);
    hasa_table_cell(&grid, NULL);
    for (size_t s = 0; s < type->state_count; s++)
        hasa_table_cell(&grid, type->states[s].symbol->name);
    for (size_t p = 0; p < type->part_count; p++) {
        const Part *part = &type->parts[p];
        const char *active = part->when || part->when_any || part->unless || !part->enabled ? "?" : "x";
        hasa_table_row(&grid, part->header.name);
        hasa_table_cell(&grid, component_name(part));
        for (size_t s = 0; s < type->state_count; s++)
            hasa_table_cell(&grid, part->states >> s & 1 ? active : ".");
        hasa_table_cell(&grid, switches(entry->arena, type, part));
        hasa_table_remarks(&grid, part->header.doc, part->header.was);
    }
    hasa_entry_table(entry, "parts", &grid);
}

static void add_slots_and_links(const Entry *entry, const EntityType *type)
{
    Arena *arena = entry->arena;
    Table slots = {.arena = arena};
    Table links = {.arena = arena};
    for (size_t p = 0; p < type->part_count; p++) {
        const Part *part = &type->parts[p];
        if (hasa_part_is_slot(part)) {
            hasa_table_row(&slots, part->header.name);
            hasa_table_cell(&slots, hasa_arena_format(arena, "takes %s", hasa_slot_name(part)));
            hasa_table_cell(&slots, part->component ? hasa_arena_format(arena, "starts with %s", component_name(part))
                                                    : "starts empty");
        }
        Connections connections = hasa_connections(arena, type, part);
        for (size_t i = 0; i < connections.count; i++) {
            const Connection *connection = &connections.items[i];
            hasa_table_row(&links, hasa_arena_format(arena, "%s.%s", part->header.name, connection->link));
            hasa_table_cell(&links, "->");
            hasa_table_cell(&links, connection->target ? connection->target : "none");
        }
    }
    hasa_entry_table(entry, "slots", &slots);
    hasa_entry_table(entry, "links", &links);
}

static void add_change(Table *table, const char *owner, const char *key, const char *value)
{
    hasa_table_row(table, hasa_arena_format(table->arena, "%s%s", owner, key));
    hasa_table_cell(table, value);
}

/* What a declaration changes in a child. Each row's name starts with `path`. */
static void add_child_changes(Table *table, const Model *model, const char *path, const Child *child)
{
    Arena *arena = table->arena;
    const EntityType *type = child->type;
    if (child->parts && child->state != type->initial_state)
        add_change(table, path, "state", type->states[child->state].symbol->name);
    hasa_table_settings(table, hasa_arena_format(arena, "%scommon", path), &model->common.fields, child->common,
                        type->common);
    for (size_t i = 0; child->parts && i < type->part_count; i++) {
        const Part *part = &child->parts[i], *usual = &type->parts[i];
        if (!hasa_part_differs(part, usual))
            continue;
        const char *name = hasa_arena_format(arena, "%s%s", path, usual->header.name);
        if (part->component != usual->component)
            add_change(table, name, "", component_name(part));
        if (part->enabled != usual->enabled)
            add_change(table, name, "", part->enabled ? "enabled" : "disabled");
        if (part->component)
            hasa_table_settings(table, name, &part->component->fields, part->values,
                                part->component == usual->component ? usual->values : NULL);
    }
    for (size_t i = 0; child->children && i < type->child_count; i++) {
        const Child *inner = &child->children[i];
        if (!inner->type)
            add_change(table, path, type->children[i].header.name, "none");
        else if (hasa_child_differs(inner, &type->children[i]))
            add_child_changes(table, model, hasa_arena_format(arena, "%s%s.", path, inner->header.name), inner);
    }
}

static void add_children(const Entry *entry, const Model *model, const EntityType *type)
{
    Table table = {.arena = entry->arena};
    for (size_t c = 0; c < type->child_count; c++) {
        const Child *child = &type->children[c];
        hasa_table_row(&table, child->header.name);
        hasa_table_cell(&table, child->type ? child->type->header.name : "none");
        hasa_table_cell(&table, NULL);
        hasa_table_location(&table, child->header.at);
        hasa_table_remarks(&table, child->header.doc, child->header.was);
        if (child->type)
            add_child_changes(&table, model, "  ", child);
    }
    hasa_entry_table(entry, "children", &table);
}

static void add_values(const Entry *entry, const Model *model, const EntityType *type)
{
    Table values = {.arena = entry->arena};
    Table props = {.arena = entry->arena};
    hasa_table_settings(&values, "common", &model->common.fields, type->common, NULL);
    hasa_table_settings(&values, "props", &model->props.fields, type->props, NULL);
    for (size_t p = 0; p < type->part_count; p++) {
        const Part *part = &type->parts[p];
        if (!part->component)
            continue;
        hasa_table_settings(&values, part->header.name, &part->component->fields, part->values, NULL);
        hasa_table_settings(&props, part->header.name, &part->component->props, part->props, NULL);
    }
    hasa_entry_table(entry, "values", &values);
    hasa_entry_table(entry, "props of parts", &props);
}

typedef enum Kinship { KINSHIP_UNKNOWN, KINSHIP_NONE, KINSHIP_HEIR } Kinship;

/* `known` has an item for each of the model's entity types. */
static bool descends(const Model *model, const EntityType *type, const EntityType *ancestor, Kinship *known)
{
    Kinship *kinship = &known[hasa_find_definition(model, type->header.name)->position];
    for (size_t i = 0; i < type->parent_count && *kinship == KINSHIP_UNKNOWN; i++)
        if (type->parents[i] == ancestor || descends(model, type->parents[i], ancestor, known))
            *kinship = KINSHIP_HEIR;
    if (*kinship == KINSHIP_UNKNOWN)
        *kinship = KINSHIP_NONE;
    return *kinship == KINSHIP_HEIR;
}

static void add_heirs(const Entry *entry, const Model *model, const EntityType *ancestor)
{
    Table table = {.arena = entry->arena};
    Kinship *known = ARENA_ARRAY(entry->arena, Kinship, model->entity_type_count);
    for (size_t t = 0; t < model->entity_type_count; t++) {
        const EntityType *type = model->entity_types[t];
        if (!descends(model, type, ancestor, known))
            continue;
        Text parts = {.arena = entry->arena};
        for (size_t p = 0; p < type->part_count; p++)
            hasa_add_word(&parts, ", ", type->parts[p].header.name);
        hasa_table_row(&table, type->header.name);
        hasa_table_location(&table, type->header.at);
        hasa_table_cell(&table, type->abstract ? "(abstract)" : hasa_text_string(&parts));
    }
    hasa_entry_table(entry, "heirs, and their parts", &table);
}

const Data *hasa_show_entity_type(Arena *arena, const Model *model, const EntityType *type)
{
    Entry entry = hasa_entry(arena, type->abstract ? "abstract entity type" : "entity type", &type->header);
    Data *parents = hasa_data_list(arena);
    for (size_t i = 0; i < type->parent_count; i++)
        hasa_data_push_string(parents, type->parents[i]->header.name);
    hasa_entry_fact(&entry, "extends", parents);
    const EntityType *members = type->preview ? type->preview : type;
    add_states(&entry, members);
    add_grid(&entry, members);
    add_slots_and_links(&entry, members);
    add_children(&entry, model, members);
    add_values(&entry, model, members);
    if (type->abstract)
        add_heirs(&entry, model, type);
    return entry.data;
}
