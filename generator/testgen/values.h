/* The suite's tables of expected values. A value that the model shares gets one table, a table lists only what differs
 * from the defaults, and equal neighbours in an array or list share a row: so the tables grow with the schema. */
#ifndef HASA_TESTGEN_VALUES_H
#define HASA_TESTGEN_VALUES_H

#include "view/context.h"

/* Start one as (ValueTables){.view = view, .list = list}. Each table is added to `list` after those that it names. */
typedef struct ValueTables {
    View *view;
    Data *list;
    const char **names;
    size_t count;
    NameMap by_value;
    NameMap by_name;
} ValueTables;

/* Each gives the name of a table, or NULL if there are no fields. `place`, in snake case, names a new one. */
const char *hasa_struct_table(ValueTables *tables, const Type *type, const Value *value, const char *place);
const char *hasa_component_table(ValueTables *tables, const Component *component, const Value *record,
                                 const char *place);
const char *hasa_props_table(ValueTables *tables, const Component *component, const Value *record, const char *place);
/* For what a method gives by default, as an array of one. */
const char *hasa_result_table(ValueTables *tables, const Method *method, const char *place);

#endif
