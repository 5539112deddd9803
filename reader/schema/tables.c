/* Reads `data`: first the names of all entries, and their fields and values once the types are known. */
#include "schema/entries.h"

enum { ENTRY_ID_SIZE = 2 };

/* One file's share of a table. */
static void read_share(Loader *loader, TableDraft *draft, const Pair *pair, bool defines_table)
{
    DataTable *table = draft->table;
    Header *header = &table->record.header;
    const Place place = {NULL, header->name, NULL};
    const Node *fields = NULL;
    const Node *entries = NULL;
    HeaderNodes nodes = {0};
    const Key keys[] = {{"fields", &fields},
                        {"entries", &entries},
                        {"doc", &nodes.doc},
                        {"was", &nodes.was},
                        {"retired", &nodes.retired}};
    bool known = hasa_read_keys(loader->reader, pair->value, &place, keys, COUNT_OF(keys));
    Header share = {0};
    hasa_read_header(loader->reader, &nodes, &place, &share);
    header->was = hasa_join_names(loader, header->was, share.was);
    header->retired = hasa_join_names(loader, header->retired, share.retired);
    if (defines_table) {
        header->doc = share.doc;
        draft->fields = fields;
        table->record.fields.incomplete = !fields;
    }
    if (defines_table && !fields && known && !loader->model->incomplete) {
        Suggestion suggestion = {.typed = header->name};
        for (size_t i = 0; i < loader->model->table_count && hasa_wants_hints(loader->reader); i++)
            if (&loader->tables[i] != table)
                hasa_suggest(&suggestion, loader->tables[i].record.header.name);
        hasa_fault(loader->reader, pair->key->at, &place, "has no 'fields' in any file%s",
                   hasa_did_you_mean(loader->arena, &suggestion));
    }
    Pairs pairs = hasa_read_pairs(loader->reader, entries, KEY_OF("entries", &place));
    table->reference.fields.incomplete |= pairs.failed || (!known && !entries);
    for (size_t i = 0; i < pairs.count; i++)
        hasa_declare_entry(loader, draft, &pairs.items[i]);
}

void hasa_outline_tables(Loader *loader)
{
    Model *model = loader->model;
    const Declared *declared = &loader->declared[DEFINITION_TABLE];
    const DataTable **tables = ARENA_ARRAY(loader->arena, const DataTable *, declared->count);
    loader->table_drafts = ARENA_ARRAY(loader->arena, TableDraft, declared->count);
    for (size_t i = 0; i < declared->count; i++) {
        DataTable *table = &loader->tables[i];
        tables[i] = loader->table_drafts[i].table = table;
        table->id = (uint16_t)(i + 1);
        table->reference = (Type){.kind = HASA_KIND_ENTRY,
                                  .table = table,
                                  .size = ENTRY_ID_SIZE,
                                  .initial = hasa_builtin_type(HASA_KIND_ENTITY_TYPE)->initial};
    }
    model->tables = tables;
    model->table_count = declared->count;
    for (size_t file = 0; file < loader->file_count; file++) {
        const Node *section = loader->files[file].definitions[DEFINITION_TABLE];
        for (size_t i = 0; section && section->kind == NODE_MAP && i < section->count; i++) {
            const Pair *pair = &section->pairs[i];
            const Definition *table = hasa_find_definition(model, pair->key->text);
            if (!table || table->kind != DEFINITION_TABLE)
                continue;
            loader->current = table->header;
            read_share(loader, &loader->table_drafts[table->position], pair, declared->pairs[table->position] == pair);
        }
    }
    for (size_t i = 0; i < declared->count; i++)
        loader->tables[i].reference.header = loader->tables[i].record.header;
}

static void read_fields(Loader *loader, const TableDraft *draft)
{
    Type *record = &draft->table->record;
    const Place place = {NULL, record->header.name, NULL};
    FieldList list = {.fields = &record->fields, .owner = &place, .home = HOME_TABLE};
    hasa_read_field_shapes(loader, &list, draft->fields, KEY_OF("fields", &place));
    for (size_t i = 0; i < record->fields.count; i++) {
        const Header *field = &list.items[i].header;
        if (hasa_is_entry_key(field->name))
            hasa_fault(loader->reader, field->at, &place, "cannot have a field '%s', which is a key of its entries",
                       field->name);
    }
    hasa_read_record_type(loader, record, &list);
}

void hasa_load_tables(Loader *loader)
{
    for (size_t i = 0; i < loader->model->table_count; i++) {
        const DataTable *table = &loader->tables[i];
        read_fields(loader, &loader->table_drafts[i]);
        hasa_read_entries(loader, &loader->table_drafts[i]);
        History history = {.noun = "an entry"};
        for (size_t e = 0; e < table->entry_count; e++)
            hasa_add_history(loader, &history, &table->entries[e]->header);
        hasa_check_history(loader, &history, table->record.header.retired);
    }
}
