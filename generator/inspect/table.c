#include "inspect/table.h"

#include "base/unicode.h"
#include "inspect/values.h"

#include <string.h>

/* A longer cell pushes the rest of its own row aside, and widens no other. */
enum { WIDEST_COLUMN = 44 };

static const char *location_text(Arena *arena, Location at)
{
    if (!at.source)
        return NULL;
    return hasa_arena_format(arena, "%s:%lu", hasa_printable(arena, at.source->path), (unsigned long)at.line);
}

static const Data *name_list(Arena *arena, Names names)
{
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < names.count; i++)
        hasa_data_push_string(list, names.items[i].text);
    return list;
}

Entry hasa_entry(Arena *arena, const char *kind, const Header *header)
{
    Entry entry = {.arena = arena, .data = hasa_data_object(arena)};
    hasa_data_set_string(entry.data, "kind", kind);
    hasa_data_set_string(entry.data, "name", header->name);
    hasa_data_set_string(entry.data, "at", location_text(arena, header->at));
    hasa_data_set_string(entry.data, "doc", hasa_printable(arena, header->doc));
    entry.facts = hasa_data_set_list(entry.data, "facts");
    entry.tables = hasa_data_set_list(entry.data, "tables");
    hasa_entry_fact(&entry, "was", name_list(arena, header->was));
    hasa_entry_fact(&entry, "retired", name_list(arena, header->retired));
    return entry;
}

void hasa_entry_fact(const Entry *entry, const char *label, const Data *names)
{
    if (hasa_data_count(names) == 0)
        return;
    Data *fact = hasa_data_push_object(entry->facts);
    hasa_data_set_string(fact, "label", label);
    hasa_data_set(fact, "names", names);
}

void hasa_entry_one_fact(const Entry *entry, const char *label, const char *name)
{
    Data *names = hasa_data_list(entry->arena);
    if (name)
        hasa_data_push_string(names, name);
    hasa_entry_fact(entry, label, names);
}

void hasa_add_word(Text *text, const char *separator, const char *word)
{
    if (text->length)
        hasa_text_add(text, separator);
    hasa_text_add(text, word);
}

void hasa_table_row(Table *table, const char *first_cell)
{
    *ARENA_PUSH(table->arena, Row, table->rows, table->count) = (Row){0};
    hasa_table_cell(table, first_cell);
}

void hasa_table_cell(Table *table, const char *text)
{
    Row *row = &table->rows[table->count - 1];
    *ARENA_PUSH(table->arena, const char *, row->cells, row->count) = text ? text : "";
}

void hasa_table_location(Table *table, Location at)
{
    hasa_table_cell(table, location_text(table->arena, at));
}

void hasa_table_settings(Table *table, const char *owner, const Fields *fields, const Value *record, const Value *usual)
{
    Arena *arena = table->arena;
    Settings settings = hasa_settings(arena, fields, record);
    Settings others = hasa_settings(arena, fields, usual);
    for (size_t i = 0; i < settings.count; i++) {
        const Setting *setting = &settings.items[i];
        if (others.count == settings.count && others.items[i].value == setting->value)
            continue;
        hasa_table_row(table, hasa_arena_format(arena, "%s.%s", owner, setting->path));
        hasa_table_cell(table, hasa_field_text(arena, setting->field, setting->value, NUMBERS_AS_WRITTEN));
        hasa_table_cell(table, setting->value->setter ? setting->value->setter->name : "default");
        hasa_table_location(table, setting->value->at);
    }
}

void hasa_table_remarks(Table *table, const char *doc, Names was)
{
    Text text = {.arena = table->arena};
    if (doc)
        hasa_text_add(&text, hasa_printable(table->arena, doc));
    for (size_t i = 0; i < was.count; i++) {
        hasa_add_word(&text, i ? "" : " ", i ? ", " : "(was ");
        hasa_text_add(&text, was.items[i].text);
    }
    hasa_text_add(&text, was.count ? ")" : "");
    hasa_table_cell(table, hasa_text_string(&text));
}

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (const char *end = text + strlen(text); text < end;) {
        Character character = hasa_utf8_decode(text, (size_t)(end - text));
        width += hasa_character_width(character);
        text += character.size;
    }
    return width;
}

static const size_t *column_widths(const Table *table)
{
    size_t columns = 0;
    for (size_t r = 0; r < table->count; r++)
        columns = table->rows[r].count > columns ? table->rows[r].count : columns;
    size_t *widths = ARENA_ARRAY(table->arena, size_t, columns);
    for (size_t r = 0; r < table->count; r++) {
        for (size_t c = 0; c < table->rows[r].count; c++) {
            size_t width = width_of(table->rows[r].cells[c]);
            if (width > widths[c] && width <= WIDEST_COLUMN)
                widths[c] = width;
        }
    }
    return widths;
}

/* Without the empty cells at the row's end, and the columns that are empty throughout. */
static const Data *padded_cells(Arena *arena, const Row *row, const size_t *widths)
{
    Data *cells = hasa_data_list(arena);
    size_t count = row->count;
    while (count > 0 && !*row->cells[count - 1])
        count--;
    for (size_t c = 0; c < count; c++) {
        size_t width = width_of(row->cells[c]);
        int padding = c + 1 < count && width < widths[c] ? (int)(widths[c] - width) : 0;
        if (width || widths[c])
            hasa_data_push_string(cells, hasa_arena_format(arena, "%s%*s", row->cells[c], padding, ""));
    }
    return cells;
}

void hasa_entry_table(const Entry *entry, const char *title, const Table *table)
{
    if (table->count == 0)
        return;
    Data *data = hasa_data_push_object(entry->tables);
    hasa_data_set_string(data, "title", title);
    Data *rows = hasa_data_set_list(data, "rows");
    const size_t *widths = column_widths(table);
    for (size_t r = 0; r < table->count; r++)
        hasa_data_push(rows, padded_cells(entry->arena, &table->rows[r], widths));
}
