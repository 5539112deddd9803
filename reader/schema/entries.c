#include "schema/entries.h"

#include "schema/heirs.h"
#include "schema/order.h"

#include <stdlib.h>
#include <string.h>

struct EntryDraft {
    Heir heir; /* first, so that a parent leads to its draft */
    DataEntry entry;
    const Node *node;           /* NULL if it is compiled */
    const Value *inherited;     /* its values before its own */
    size_t order;               /* each comes after its ancestors */
    const EntryDraft *found_by; /* the latest entry whose ancestors were collected, if this is one of them */
    bool has_compiled_values;   /* it or an ancestor is compiled, and so has all required values */
    bool broken;                /* an error has hidden what it extends */
};

bool hasa_is_entry_key(const char *name)
{
    static const char *const keys[] = {"extends", "abstract", "was", "doc"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(name, keys[i]) == 0)
            return true;
    return false;
}

void hasa_list_entry(Arena *arena, TableDraft *draft, const DataEntry *entry)
{
    DataTable *table = draft->table;
    if (entry->abstract) {
        hasa_name_map_add(arena, &table->abstract_by_name, entry->header.name, table->abstract_count);
        *ARENA_PUSH(arena, const DataEntry *, draft->abstract_entries, table->abstract_count) = entry;
        table->abstract_entries = draft->abstract_entries;
    } else {
        hasa_name_map_add(arena, &table->entries_by_name, entry->header.name, table->entry_count);
        *ARENA_PUSH(arena, const DataEntry *, draft->entries, table->entry_count) = entry;
        table->entries = draft->entries;
    }
}

static EntryDraft *add_draft(Loader *loader, TableDraft *table, DataEntry entry)
{
    EntryDraft *draft = ARENA_NEW(loader->arena, EntryDraft);
    draft->entry = entry;
    draft->heir.header = &draft->entry.header;
    hasa_name_map_add(loader->arena, &table->drafts_by_name, entry.header.name, table->draft_count);
    *ARENA_PUSH(loader->arena, EntryDraft *, table->drafts, table->draft_count) = draft;
    return draft;
}

static bool is_free(Loader *loader, DataTable *table, const Node *key, bool abstract)
{
    const Place owner = {NULL, table->record.header.name, NULL};
    const DataEntry *other = hasa_find_entry(table, key->text);
    if (other) {
        hasa_fault(loader->reader, key->at, &owner, "already has an entry '%s'", key->text);
        hasa_note(loader->diagnostics, other->header.at, "it is defined here");
    } else if (hasa_is_word(key, "none")) {
        hasa_error(loader->diagnostics, key->at, "an entry cannot be named 'none', which means no entry");
    } else if ((abstract ? table->abstract_count : table->entry_count) == MAX_ENTRIES) {
        if (!table->reference.fields.incomplete)
            hasa_fault(loader->reader, key->at, &owner, "may have %d %sentries, and '%s' is one too many", MAX_ENTRIES,
                       abstract ? "abstract " : "", key->text);
        table->reference.fields.incomplete = true;
    } else {
        return true;
    }
    return false;
}

void hasa_declare_entry(Loader *loader, TableDraft *draft, const Pair *pair)
{
    DataTable *table = draft->table;
    const Place owner = {NULL, table->record.header.name, NULL};
    const Place place = {"entry", pair->key->text, &owner};
    if (!hasa_read_name(loader->reader, pair->key, &(Place){"an entry", NULL, &owner}))
        return;
    DataEntry entry = {.header = {.name = pair->key->text, .at = pair->key->at}};
    entry.abstract =
        hasa_read_bool(loader->reader, hasa_node_find(pair->value, "abstract"), KEY_OF("abstract", &place), false);
    if (!is_free(loader, table, pair->key, entry.abstract))
        return;
    entry.id = entry.abstract ? 0 : (uint16_t)(table->entry_count + 1);
    const HeaderNodes header = {.doc = hasa_node_find(pair->value, "doc"), .was = hasa_node_find(pair->value, "was")};
    hasa_read_header(loader->reader, &header, &place, &entry.header);
    EntryDraft *added = add_draft(loader, draft, entry);
    added->node = pair->value;
    hasa_list_entry(loader->arena, draft, &added->entry);
}

/* A position among the drafts, or NAME_NOT_FOUND after an error. A compiled entry gets a draft when it is first named.
 */
static size_t find_parent(Loader *loader, TableDraft *draft, Name name, const Place *place)
{
    const DataTable *table = draft->table;
    size_t position = hasa_name_map_find(&draft->drafts_by_name, name.text);
    const DataEntry *compiled = hasa_find_entry(table, name.text);
    if (position != NAME_NOT_FOUND || (!compiled && (loader->model->incomplete || table->reference.fields.incomplete)))
        return position;
    if (compiled) {
        EntryDraft *added = add_draft(loader, draft, *compiled);
        added->heir.is_compiled = added->has_compiled_values = true;
        added->inherited = table->record.initial;
        return draft->draft_count - 1;
    }
    Suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; i < table->entry_count + table->abstract_count && hasa_wants_hints(loader->reader); i++)
        hasa_suggest(&suggestion,
                     (i < table->entry_count ? table->entries[i] : table->abstract_entries[i - table->entry_count])
                         ->header.name);
    hasa_fault(loader->reader, name.at, place, "names an unknown entry '%s'%s", name.text,
               suggestion.best || !loader->is_mod ? hasa_did_you_mean(loader->arena, &suggestion)
                                                  : "; of abstract entries, a mod can extend only its own");
    return NAME_NOT_FOUND;
}

static Vertex read_parents(Loader *loader, TableDraft *table, const EntryDraft *draft)
{
    const Place owner = {NULL, table->table->record.header.name, NULL};
    const Place place = {"entry", draft->entry.header.name, &owner};
    Vertex vertex = {.name = draft->entry.header.name};
    Names names = hasa_read_parent_names(loader->reader, draft->node ? hasa_node_find(draft->node, "extends") : NULL,
                                         &place, &vertex.broken);
    for (size_t i = 0; i < names.count; i++) {
        size_t parent = find_parent(loader, table, names.items[i], KEY_OF("extends", &place));
        if (parent == NAME_NOT_FOUND)
            vertex.broken = true;
        else
            hasa_add_edge(loader->arena, &vertex, parent, names.items[i].at);
    }
    return vertex;
}

static int compare_orders(const void *left, const void *right)
{
    const EntryDraft *one = *(EntryDraft *const *)left, *other = *(EntryDraft *const *)right;
    return (one->order > other->order) - (one->order < other->order);
}

static const Value *merge_ancestors(Loader *loader, const DataTable *table, EntryDraft *draft)
{
    EntryDraft **family = NULL;
    size_t count = 0;
    *ARENA_PUSH(loader->arena, EntryDraft *, family, count) = draft;
    for (size_t i = 0; i < count && hasa_spend(loader, 8 + family[i]->heir.parent_count); i++) {
        for (size_t p = 0; p < family[i]->heir.parent_count; p++) {
            EntryDraft *parent = (EntryDraft *)family[i]->heir.parents[p];
            if (parent->found_by != draft)
                *ARENA_PUSH(loader->arena, EntryDraft *, family, count) = parent;
            parent->found_by = draft;
        }
    }
    qsort((void *)family, count, sizeof(EntryDraft *), compare_orders);
    count--; /* the entry itself, which is now the last */
    Change *changes = ARENA_ARRAY(loader->arena, Change, count);
    for (size_t i = 0; i < count; i++)
        changes[i] = (Change){&family[i]->heir, family[i]->inherited, family[i]->entry.values};
    return hasa_merge_record(loader, &table->record.fields, table->record.initial, changes, count);
}

static void inherit(Loader *loader, const TableDraft *table, EntryDraft *draft, const Vertex *vertex)
{
    const DataEntry **parents = ARENA_ARRAY(loader->arena, const DataEntry *, vertex->edge_count);
    draft->broken = vertex->broken;
    for (size_t i = 0; i < vertex->edge_count; i++) {
        EntryDraft *parent = table->drafts[vertex->edges[i].target];
        if (vertex->edges[i].cut)
            continue;
        hasa_add_parent(loader, &draft->heir, &parent->heir);
        parents[draft->entry.parent_count++] = &parent->entry;
        draft->has_compiled_values |= parent->has_compiled_values;
    }
    draft->entry.parents = parents;
    if (draft->entry.parent_count > 1)
        draft->inherited = merge_ancestors(loader, table->table, draft);
    else
        draft->inherited = draft->entry.parent_count ? parents[0]->values : table->table->record.initial;
}

const Value *hasa_read_entry_values(Loader *loader, const DataTable *table, const DataEntry *entry, const Node *node,
                                    const Value *base)
{
    const Place place = {"entry", entry->header.name, &(Place){NULL, table->record.header.name, NULL}};
    Pairs pairs = hasa_read_pairs(loader->reader, node, &place);
    if (!hasa_spend(loader, base->count + 1))
        return base;
    Pair *given = ARENA_ARRAY(loader->arena, Pair, pairs.count);
    Node fields = {.at = node->at, .kind = NODE_MAP, .pairs = given};
    for (size_t i = 0; i < pairs.count; i++)
        if (!hasa_is_entry_key(pairs.items[i].key->text))
            given[fields.count++] = pairs.items[i];
    loader->values.setter = &entry->header;
    const Value *values =
        hasa_read_record(&loader->values, &fields, &table->record.header, &table->record.fields, base, &place);
    loader->values.setter = NULL;
    return values;
}

static void read_entry(Loader *loader, const DataTable *table, EntryDraft *draft)
{
    DataEntry *entry = &draft->entry;
    size_t errors = loader->diagnostics->error_count;
    entry->values = hasa_read_entry_values(loader, table, entry, draft->node, draft->inherited);
    if (entry->abstract || draft->broken || loader->diagnostics->error_count > errors)
        return;
    hasa_report_disputed_values(loader, &draft->heir, &table->record.fields, entry->values, NULL);
    if (!draft->has_compiled_values)
        hasa_check_required(loader, &draft->heir, &table->record.fields, entry->values,
                            &(Place){"entry", entry->header.name, &(Place){NULL, table->record.header.name, NULL}});
}

void hasa_read_entries(Loader *loader, TableDraft *draft)
{
    Graph graph = {.verb = "extends", .relation = "inheritance", .advice = ""};
    for (size_t i = 0; i < draft->draft_count; i++) {
        Vertex vertex = read_parents(loader, draft, draft->drafts[i]);
        *ARENA_PUSH(loader->arena, Vertex, graph.vertices, graph.count) = vertex;
    }
    const size_t *order = hasa_order(loader->reader, &graph);
    for (size_t i = 0; i < graph.count; i++) {
        EntryDraft *entry = draft->drafts[order[i]];
        entry->order = i;
        if (!entry->node)
            continue;
        loader->current = &entry->entry.header;
        inherit(loader, draft, entry, &graph.vertices[order[i]]);
        read_entry(loader, draft->table, entry);
    }
}
