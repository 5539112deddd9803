/* The shape that the template "show" prints: entries, each with facts and tables. */
#ifndef HASA_INSPECT_TABLE_H
#define HASA_INSPECT_TABLE_H

#include "schema/model.h"
#include "template/data.h"

typedef struct Entry {
    Arena *arena;
    Data *data, *facts, *tables;
} Entry;

Entry hasa_entry(Arena *arena, const char *kind, const Header *header);
/* A line such as "extends: Ship, Armed". Nothing is added for an empty list. */
void hasa_entry_fact(const Entry *entry, const char *label, const Data *names);
/* The same for one name, or for none if it is NULL. */
void hasa_entry_one_fact(const Entry *entry, const char *label, const char *name);

typedef struct Row {
    const char **cells;
    size_t count;
} Row;

/* Start one as (Table){.arena = arena}. */
typedef struct Table {
    Arena *arena;
    Row *rows;
    size_t count;
} Table;

/* Starts a row. */
void hasa_table_row(Table *table, const char *first_cell);
/* Adds to the latest row. NULL is an empty cell. */
void hasa_table_cell(Table *table, const char *text);
/* A cell with "file:line", or an empty one. */
void hasa_table_location(Table *table, Location at);
/* A row for each of a record's settings, named OWNER.PATH, but for those that are the same in `usual`, which may be
 * NULL. */
void hasa_table_settings(Table *table, const char *owner, const Fields *fields, const Value *record,
                         const Value *usual);
/* A last cell with a doc and earlier names. */
void hasa_table_remarks(Table *table, const char *doc, Names was);
/* Adds the table, with its columns lined up, unless it has no rows. */
void hasa_entry_table(const Entry *entry, const char *title, const Table *table);

/* Adds `word`, after `separator` if the text is not empty. */
void hasa_add_word(Text *text, const char *separator, const char *word);

#endif
