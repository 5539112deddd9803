#include "schema/mod.h"

#include "schema/changes.h"
#include "schema/entries.h"
#include "schema/follow_changes.h"
#include "schema/order.h"
#include "schema/retired.h"

#include <string.h>

typedef struct TypeNodes {
    const Node *extends, *parts, *common, *props, *initial, *doc;
} TypeNodes;

/* A type that the mod changes or adds. */
typedef struct ModType {
    EntityType type;
    Place place;
    TypeNodes nodes;
    const EntityType *parent; /* of a variant */
    bool is_variant;
    bool broken; /* a variant without a usable parent */
} ModType;

/* A table that the mod touches. */
typedef struct ModTable {
    TableDraft draft;
    Pairs entries;
    size_t old_count;
} ModTable;

typedef struct ModReader {
    Loader loader;
    const Model *old;
    const Node *root;
    Model *model;
    /* The new model's own lists, while they grow. */
    Definition *definitions;
    const EntityType **entity_types;
    const DataTable **tables;

    ModType *types;
    size_t type_count;
    NameMap types_by_name;
    ModTable *touched;
    size_t touched_count;
    const EntityType **changed_types;
    ModEntry *changed_entries;
    Mod *mod;
} ModReader;

static void define(ModReader *reading, Definition definition)
{
    Model *model = reading->model;
    hasa_name_map_add(reading->loader.arena, &model->definitions_by_name, definition.header->name,
                      model->definition_count);
    *ARENA_PUSH(reading->loader.arena, Definition, reading->definitions, model->definition_count) = definition;
    model->definitions = reading->definitions;
}

static void add_entity_type(ModReader *reading, const EntityType *type)
{
    Model *model = reading->model;
    define(reading, (Definition){DEFINITION_ENTITY_TYPE, (uint32_t)model->entity_type_count, &type->header});
    *ARENA_PUSH(reading->loader.arena, const EntityType *, reading->entity_types, model->entity_type_count) = type;
    model->entity_types = reading->entity_types;
}

/* The copy has only the names that a running game has, so that a mod means the same to `hasa check` as to the game. */
static void copy_model(ModReader *reading, const Model *old)
{
    Model *model = reading->model;
    *model = *old;
    model->definition_count = model->entity_type_count = 0;
    model->definitions_by_name = (NameMap){0};
    for (size_t i = 0; i < old->definition_count; i++) {
        DefinitionKind kind = old->definitions[i].kind;
        if (kind != DEFINITION_ENTITY_TYPE && kind != DEFINITION_QUERY && kind != DEFINITION_EVENT)
            define(reading, old->definitions[i]);
    }
    for (size_t i = 0; i < old->entity_type_count; i++)
        if (!old->entity_types[i]->abstract)
            add_entity_type(reading, old->entity_types[i]);
    reading->tables = ARENA_ARRAY(reading->loader.arena, const DataTable *, old->table_count);
    for (size_t i = 0; i < old->table_count; i++)
        reading->tables[i] = old->tables[i];
    model->tables = reading->tables;
}

static Definition *find_definition(const ModReader *reading, const char *name)
{
    const Definition *definition = hasa_find_definition(reading->model, name);
    return definition ? &reading->definitions[definition - reading->model->definitions] : NULL;
}

static const char *suggest(const ModReader *reading, const char *name, DefinitionKind kind)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < reading->model->definition_count && hasa_wants_hints(reading->loader.reader); i++)
        if (reading->definitions[i].kind == kind && strcmp(reading->definitions[i].header->name, name) != 0)
            hasa_suggest(&suggestion, reading->definitions[i].header->name);
    return suggestion.best ? hasa_did_you_mean(reading->loader.arena, &suggestion) : NULL;
}

/* A save that holds an old name must not come to mean something of the mod's. */
static void add_old_names(Arena *arena, NameMap *old_names, Names names)
{
    for (size_t i = 0; i < names.count; i++)
        hasa_name_map_add(arena, old_names, hasa_retired_from(names.items[i], NULL), 0);
}

static bool is_old_name(const ModReader *reading, const NameMap *old_names, const Node *key)
{
    if (hasa_name_map_find(old_names, key->text) == NAME_NOT_FOUND)
        return false;
    hasa_error(reading->loader.diagnostics, key->at,
               "'%s' is a name that the game has renamed or retired, and old saves may hold it; choose another",
               key->text);
    return true;
}

/* Entity types */

static bool can_add_variant(ModReader *reading, const Node *key, const NameMap *old_names)
{
    Diagnostics *diagnostics = reading->loader.diagnostics;
    const Definition *other = find_definition(reading, key->text);
    if (other && other->kind == DEFINITION_ENTITY_TYPE)
        hasa_error(diagnostics, key->at, "the game already has the entity type '%s'; to change it, leave out 'extends'",
                   key->text);
    else if (other || hasa_find_builtin_type(key->text) || hasa_is_word(key, "none"))
        hasa_error(diagnostics, key->at, "a variant cannot be named '%s', which the game uses for something else",
                   key->text);
    else if (reading->model->entity_type_count >= MAX_NAMES)
        hasa_error(diagnostics, key->at, "'%s' is one entity type too many: a game may have %d, with its variants",
                   key->text, MAX_NAMES);
    else
        return !is_old_name(reading, old_names, key);
    return false;
}

static bool declare_type(ModReader *reading, ModType *type, const Pair *pair, const NameMap *old_names)
{
    static const char *const compiled[] = {"abstract", "states", "transitions", "conditions", "children",
                                           "without",  "was",    "retired",     NULL};
    Reader *reader = reading->loader.reader;
    const Node *key = pair->key;
    if (!hasa_read_name(reader, key, &(Place){"a key", NULL, KEY_OF("entities", NULL)}))
        return false;
    *type = (ModType){.place.name = key->text};
    TypeNodes *nodes = &type->nodes;
    const Key keys[] = {{"extends", &nodes->extends}, {"parts", &nodes->parts},     {"common", &nodes->common},
                        {"props", &nodes->props},     {"initial", &nodes->initial}, {"doc", &nodes->doc}};
    hasa_read_mod_keys(reader, pair->value, &type->place, keys, COUNT_OF(keys), compiled);
    type->is_variant = nodes->extends != NULL;
    if (type->is_variant) {
        if (!can_add_variant(reading, key, old_names))
            return false;
        type->type.header = (Header){.name = key->text, .at = key->at};
        type->type.header.doc = hasa_read_text(reader, nodes->doc, KEY_OF("doc", &type->place));
        type->type.id = (uint16_t)(reading->model->entity_type_count + 1);
        add_entity_type(reading, &type->type);
        return true;
    }
    Definition *definition = find_definition(reading, key->text);
    if (!definition || definition->kind != DEFINITION_ENTITY_TYPE) {
        const char *hint = suggest(reading, key->text, DEFINITION_ENTITY_TYPE);
        hasa_error(reader->diagnostics, key->at, "the game has no entity type '%s' to change%s", key->text,
                   hint ? hint : "; a new one needs 'extends', and an abstract one is not in the game");
        return false;
    }
    type->type = *reading->entity_types[definition->position];
    type->type.header.at = key->at;
    reading->entity_types[definition->position] = &type->type;
    definition->header = &type->type.header;
    return true;
}

static void declare_types(ModReader *reading, const Node *node)
{
    Arena *arena = reading->loader.arena;
    Pairs pairs = hasa_read_pairs(reading->loader.reader, node, KEY_OF("entities", NULL));
    NameMap old_names = {0};
    add_old_names(arena, &old_names, reading->model->retired);
    for (size_t i = 0; i < reading->model->entity_type_count; i++)
        add_old_names(arena, &old_names, reading->entity_types[i]->header.was);
    reading->types = ARENA_ARRAY(arena, ModType, pairs.count);
    for (size_t i = 0; i < pairs.count && hasa_wants_hints(reading->loader.reader); i++)
        if (declare_type(reading, &reading->types[reading->type_count], &pairs.items[i], &old_names))
            hasa_name_map_add(arena, &reading->types_by_name, pairs.items[i].key->text, reading->type_count++);
}

static void read_parent(ModReader *reading, ModType *type, Vertex *vertex)
{
    Reader *reader = reading->loader.reader;
    const Place *place = KEY_OF("extends", &type->place);
    Names names = hasa_read_names(reader, type->nodes.extends, place, &vertex->broken);
    if (names.count != 1 && !vertex->broken)
        hasa_fault(reader, type->nodes.extends->at, place, "must name exactly one entity type");
    type->parent = names.count == 1 ? hasa_find_entity_type(reading->model, names.items[0].text) : NULL;
    if (names.count == 1 && !type->parent) {
        const char *hint = suggest(reading, names.items[0].text, DEFINITION_ENTITY_TYPE);
        hasa_fault(reader, names.items[0].at, place, "names an unknown entity type '%s'%s", names.items[0].text,
                   hint ? hint : "; an abstract one is not in the game");
    }
    vertex->broken |= !type->parent;
    size_t own = type->parent ? hasa_name_map_find(&reading->types_by_name, names.items[0].text) : NAME_NOT_FOUND;
    if (own != NAME_NOT_FOUND)
        hasa_add_edge(reading->loader.arena, vertex, own, names.items[0].at);
}

/* A variant starts as its parent is now. */
static void copy_parent(ModType *variant)
{
    EntityType copy = *variant->parent;
    copy.header = variant->type.header;
    copy.header.retired = variant->parent->header.retired;
    copy.id = variant->type.id;
    copy.parents = &variant->parent;
    copy.parent_count = 1;
    copy.base = copy.base ? copy.base : variant->parent;
    variant->type = copy;
}

/* Gives the variants their parts, which `of` asks about, and gives the order in which they inherit. */
static const size_t *outline_variants(ModReader *reading)
{
    Graph graph = {.vertices = ARENA_ARRAY(reading->loader.arena, Vertex, reading->type_count),
                   .count = reading->type_count,
                   .verb = "extends",
                   .relation = "inheritance",
                   .advice = ""};
    for (size_t i = 0; i < graph.count; i++) {
        graph.vertices[i].name = reading->types[i].place.name;
        if (reading->types[i].is_variant)
            read_parent(reading, &reading->types[i], &graph.vertices[i]);
    }
    const size_t *order = hasa_order(reading->loader.reader, &graph);
    for (size_t i = 0; i < graph.count; i++) {
        ModType *type = &reading->types[order[i]];
        type->broken = graph.vertices[order[i]].broken;
        if (type->is_variant && !type->broken)
            copy_parent(type);
    }
    return order;
}

static void read_type(ModReader *reading, ModType *draft)
{
    Loader *loader = &reading->loader;
    const Model *model = reading->model;
    const TypeNodes *nodes = &draft->nodes;
    const Place *place = &draft->place;
    EntityType *type = &draft->type;
    if (draft->is_variant)
        copy_parent(draft);
    loader->current = loader->values.setter = &type->header;
    if (!hasa_spend(loader, type->part_count + 1))
        return;
    type->parts = hasa_change_parts(&loader->values, nodes->parts, type, type->parts, CHANGE_OF_TYPE, place);
    type->common =
        hasa_change_record(&loader->values, nodes->common, type, &model->common, type->common, KEY_OF("common", place));
    type->props =
        hasa_change_record(&loader->values, nodes->props, type, &model->props, type->props, KEY_OF("props", place));
    type->initial_state =
        hasa_change_state(loader->reader, nodes->initial, type, type->initial_state, KEY_OF("initial", place));
    loader->values.setter = NULL;
}

/* Gives the type with its declared children up to date, which is a new copy if any of their types has changed.
 * Children nest at most MAX_DEPTH deep. */
static const EntityType *update_children(ModReader *reading, size_t position, bool *is_done)
{
    Arena *arena = reading->loader.arena;
    const EntityType *type = reading->entity_types[position];
    Child *children = NULL;
    for (size_t i = 0; !is_done[position] && i < type->child_count; i++) {
        const Child *child = &type->children[i];
        const EntityType *latest = child->type ? update_children(reading, (size_t)child->type->id - 1, is_done) : NULL;
        if (latest == child->type)
            continue;
        if (!children)
            children =
                memcpy(ARENA_ARRAY(arena, Child, type->child_count), type->children, type->child_count * sizeof *child);
        children[i] = hasa_follow_type(arena, reading->model, child, latest);
    }
    is_done[position] = true;
    if (!children)
        return type;
    EntityType *copy = ARENA_NEW(arena, EntityType);
    *copy = *type;
    copy->children = children;
    find_definition(reading, type->header.name)->header = &copy->header;
    return reading->entity_types[position] = copy;
}

static void read_types(ModReader *reading, const size_t *order)
{
    /* The changes come first, so that variants inherit them. */
    for (size_t i = 0; i < reading->type_count; i++)
        if (!reading->types[i].is_variant)
            read_type(reading, &reading->types[i]);
    for (size_t i = 0; i < reading->type_count; i++)
        if (reading->types[order[i]].is_variant && !reading->types[order[i]].broken)
            read_type(reading, &reading->types[order[i]]);

    Arena *arena = reading->loader.arena;
    bool *is_done = ARENA_ARRAY(arena, bool, reading->model->entity_type_count);
    for (size_t i = 0; i < reading->model->entity_type_count; i++) {
        const EntityType *type = update_children(reading, i, is_done);
        if (type != hasa_find_entity_type(reading->old, type->header.name))
            *ARENA_PUSH(arena, const EntityType *, reading->changed_types, reading->mod->type_count) = type;
    }
    reading->mod->types = reading->changed_types;
}

/* Data */

static void declare_entries(ModReader *reading, ModTable *touched, const DataTable *old)
{
    Loader *loader = &reading->loader;
    DataTable *table = ARENA_NEW(loader->arena, DataTable);
    *table = (DataTable){.record = old->record, .reference = old->reference, .id = old->id};
    touched->draft.table = table;
    touched->old_count = old->entry_count;
    reading->tables[old->id - 1] = table;
    find_definition(reading, old->record.header.name)->header = &table->record.header;
    NameMap old_names = {0};
    add_old_names(loader->arena, &old_names, old->record.header.retired);
    for (size_t i = 0; i < old->entry_count; i++) {
        hasa_list_entry(loader->arena, &touched->draft, old->entries[i]);
        add_old_names(loader->arena, &old_names, old->entries[i]->header.was);
    }
    for (const Pair *pair = touched->entries.items; pair < touched->entries.items + touched->entries.count; pair++) {
        const Place place = {"entry", pair->key->text, &(Place){NULL, old->record.header.name, NULL}};
        const Node *was = hasa_node_find(pair->value, "was");
        bool exists = hasa_find_entry(table, pair->key->text) != NULL;
        if (was)
            hasa_fault(loader->reader, was->at, &place, "cannot have 'was' in a mod: that needs a compile");
        if (exists && (hasa_node_find(pair->value, "extends") || hasa_node_find(pair->value, "abstract")))
            hasa_fault(loader->reader, pair->key->at, &place,
                       "is already in the game; to change it, leave out 'extends' and 'abstract'");
        else if (!exists && !is_old_name(reading, &old_names, pair->key))
            hasa_declare_entry(loader, &touched->draft, pair);
    }
}

static void declare_tables(ModReader *reading, const Node *node)
{
    static const char *const compiled[] = {"fields", "was", "retired", NULL};
    Reader *reader = reading->loader.reader;
    Pairs pairs = hasa_read_pairs(reader, node, KEY_OF("data", NULL));
    reading->touched = ARENA_ARRAY(reader->arena, ModTable, pairs.count);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        const DataTable *table = hasa_find_table(reading->model, key->text);
        if (!table) {
            const char *hint = suggest(reading, key->text, DEFINITION_TABLE);
            hasa_error(reader->diagnostics, key->at, "the game has no data table '%s'%s", key->text,
                       hint ? hint : ", and a new one needs a compile");
            continue;
        }
        const Place place = {NULL, key->text, NULL};
        const Node *entries = NULL, *doc = NULL;
        const Key keys[] = {{"entries", &entries}, {"doc", &doc}};
        hasa_read_mod_keys(reader, pairs.items[i].value, &place, keys, COUNT_OF(keys), compiled);
        ModTable *touched = &reading->touched[reading->touched_count];
        touched->entries = hasa_read_pairs(reader, entries, KEY_OF("entries", &place));
        if (touched->entries.count == 0)
            continue;
        reading->touched_count++;
        declare_entries(reading, touched, table);
    }
}

static void report_entry(ModReader *reading, const DataTable *table, const DataEntry *entry)
{
    *ARENA_PUSH(reading->loader.arena, ModEntry, reading->changed_entries, reading->mod->entry_count) =
        (ModEntry){table, entry};
    reading->mod->entries = reading->changed_entries;
}

static void read_table(ModReader *reading, ModTable *touched)
{
    Loader *loader = &reading->loader;
    DataTable *table = touched->draft.table;
    for (const Pair *pair = touched->entries.items; pair < touched->entries.items + touched->entries.count; pair++) {
        size_t position = hasa_name_map_find(&table->entries_by_name, pair->key->text);
        if (position >= touched->old_count)
            continue;
        DataEntry *entry = ARENA_NEW(loader->arena, DataEntry);
        *entry = *table->entries[position];
        entry->header.at = pair->key->at;
        loader->current = &entry->header;
        entry->values = hasa_read_entry_values(loader, table, entry, pair->value, entry->values);
        touched->draft.entries[position] = entry;
        report_entry(reading, table, entry);
    }
    hasa_read_entries(loader, &touched->draft);
    for (size_t i = touched->old_count; i < table->entry_count; i++)
        report_entry(reading, table, table->entries[i]);
}

static void read_sections(void *context)
{
    ModReader *reading = context;
    const Node *root = reading->root;
    static const char *const compiled[] = {"types",      "globals", "common",    "props",  "interfaces",
                                           "components", "queries", "relations", "events", "import",
                                           "prefix",     "retired", NULL};
    Reader *reader = reading->loader.reader;
    struct {
        const Node *name, *entities, *data, *doc, *version;
    } nodes = {0};
    const Key keys[] = {{"mod", &nodes.name},
                        {"entities", &nodes.entities},
                        {"data", &nodes.data},
                        {"doc", &nodes.doc},
                        {"hasa", &nodes.version}};
    const Node own = hasa_without_foreign_keys(reader->arena, root);
    hasa_read_mod_keys(reader, &own, &(Place){.name = "the top level"}, keys, COUNT_OF(keys), compiled);
    hasa_read_text(reader, nodes.doc, KEY_OF("doc", NULL));
    reading->mod->name.at = nodes.name ? nodes.name->at : (Location){root->at.source, 1, 1, 0};
    if (nodes.name)
        reading->mod->name.text = hasa_read_name(reader, nodes.name, KEY_OF("mod", NULL));
    else if (root->kind == NODE_MAP || hasa_is_nothing(root))
        hasa_error(reader->diagnostics, reading->mod->name.at, "a mod needs a name; add a line such as 'mod: frost'");

    /* Values may name any of the mod's variants and entries, so those come first. */
    copy_model(reading, reading->old);
    declare_types(reading, nodes.entities);
    declare_tables(reading, nodes.data);
    const size_t *order = outline_variants(reading);
    for (size_t i = 0; i < reading->touched_count; i++)
        read_table(reading, &reading->touched[i]);
    read_types(reading, order);
    for (size_t i = 0; i < reading->touched_count; i++) {
        /* Abstract entries do not reach the game, so later mods cannot have them. */
        DataTable *table = reading->touched[i].draft.table;
        table->abstract_count = 0;
        table->abstract_by_name = (NameMap){0};
    }
}

const Mod *hasa_read_mod(Reader *reader, const Model *model, const Node *root)
{
    size_t errors = reader->diagnostics->error_count;
    if (!hasa_check_version(reader, root))
        return NULL;
    Model *copy = ARENA_NEW(reader->arena, Model);
    const Header whole = {.name = "mod", .at = root->at};
    ModReader reading = {.loader = {.reader = reader,
                                    .arena = reader->arena,
                                    .diagnostics = reader->diagnostics,
                                    .model = copy,
                                    .values = {.reader = reader, .model = copy},
                                    .current = &whole,
                                    .has_required = true,
                                    .is_mod = true},
                         .old = model,
                         .root = root,
                         .model = copy,
                         .mod = ARENA_NEW(reader->arena, Mod)};
    hasa_run_within_limits(&reading.loader, read_sections, &reading);
    reading.mod->model = copy;
    return reader->diagnostics->error_count == errors ? reading.mod : NULL;
}
