/* Data tables: their ids, structs and entries. */
#include "view/context.h"

#include <stdlib.h>
#include <string.h>

static int compare_entry_names(const void *left, const void *right)
{
    return strcmp((*(const DataEntry *const *)left)->header.name, (*(const DataEntry *const *)right)->header.name);
}

static void set_by_name(const View *view, Data *item, const DataTable *table)
{
    const DataEntry **sorted = ARENA_ARRAY(view->arena, const DataEntry *, table->entry_count);
    for (size_t i = 0; i < table->entry_count; i++)
        sorted[i] = table->entries[i];
    qsort((void *)sorted, table->entry_count, sizeof *sorted, compare_entry_names);
    Text ids = {.arena = view->arena};
    hasa_text_add_char(&ids, '{');
    for (size_t i = 0; i < table->entry_count; i++)
        hasa_text_add(&ids, hasa_arena_format(view->arena, "%u, ", (unsigned)sorted[i]->id));
    hasa_text_add_char(&ids, '}');
    hasa_view_set_lines(item, "by_name", hasa_c_wrap_items(view->arena, hasa_text_string(&ids), LINE_WIDTH - INDENT));
}

static void add_entry(View *view, Data *list, const DataTable *table, const DataEntry *entry)
{
    const char *constant = hasa_c_constant(view->spelling, table->record.header.name, entry->header.name);
    const char *place = hasa_view_join(view, table->record.header.name, entry->header.name);
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "constant", constant);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, entry->header.name, "name"));
    hasa_view_set_doc(view, item, entry->header.doc, 1);
    hasa_view_set_notes(view, item, &(Header){.doc = entry->header.doc, .was = entry->header.was});
    hasa_data_set_bool(item, "has_values", !entry->values->is_zero);
    if (!entry->values->is_zero)
        hasa_view_fill_initialiser(view, item, hasa_arena_format(view->arena, "[%s - 1]", constant),
                                   hasa_view_record(view, &table->record, entry->values, place), 2);
}

/* An entry that is all zero is left out of the initialiser, since one with only opaque fields has no spelling there. */
static bool has_entry_values(const DataTable *table)
{
    for (size_t i = 0; i < table->entry_count; i++)
        if (!table->entries[i]->values->is_zero)
            return true;
    return false;
}

static void add_table(View *view, Data *list, const DataTable *table, bool has_values)
{
    const Header *header = &table->record.header;
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", header->name);
    hasa_data_set_string(item, "c_type", hasa_c_type(view->spelling, &table->record));
    hasa_data_set_string(item, "snake", hasa_snake_case(view->arena, header->name));
    hasa_data_set_string(item, "id", hasa_c_constant(view->spelling, "WorldTable", header->name));
    hasa_data_set_string(item, "none", hasa_c_constant(view->spelling, header->name, "none"));
    hasa_data_set_string(item, "shape", hasa_view_shape(view, "Shape", header->name));
    hasa_data_set_string(item, "id_shape", hasa_view_shape(view, "IdShape", header->name));
    hasa_view_set_doc(view, item, header->doc, 0);
    hasa_view_push_fields(view, hasa_data_set_list(item, "members"), table->record.fields);
    Data *entries = hasa_data_set_list(item, "entries");
    for (size_t i = 0; i < table->entry_count; i++)
        add_entry(view, entries, table, table->entries[i]);
    hasa_data_set_integer(item, "entry_count", (int64_t)table->entry_count);
    hasa_data_set_bool(item, "has_values", has_values);
    set_by_name(view, item, table);
}

void hasa_view_tables(View *view)
{
    const Model *model = view->model;
    Data *list = hasa_data_set_list(view->root, "tables");
    bool has_entries = false, has_values = false;
    for (size_t i = 0; i < model->table_count; i++) {
        bool table_has_values = has_entry_values(model->tables[i]);
        add_table(view, list, model->tables[i], table_has_values);
        has_entries |= model->tables[i]->entry_count > 0;
        has_values |= table_has_values;
    }
    hasa_data_set_integer(view->root, "data_count", model->table_count ? (int64_t)model->table_count + 1 : 0);
    hasa_data_set_bool(view->root, "has_entries", has_entries);
    hasa_data_set_bool(view->root, "has_entry_values", has_values);
}
