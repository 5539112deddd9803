/* The public model's data tables, relations and events. */
#include "inspect/publisher.h"
#include "inspect/values.h"
#include "schema/lookup.h"

static Data *publish_record(const Publisher *publisher, const Type *record)
{
    Data *data = hasa_publish_history(publisher, &record->header);
    hasa_publish_c_names(publisher, data, record->header.name, "");
    hasa_publish_fields(publisher, hasa_data_set_list(data, "fields"), &record->fields, record->header.name, "");
    return data;
}

static void push_entries(const Publisher *publisher, Data *list, const DataTable *table,
                         const DataEntry *const *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const DataEntry *entry = entries[i];
        Data *data = hasa_publish_header(publisher, &entry->header);
        hasa_data_set(data, "was", hasa_publish_names(publisher, entry->header.was));
        hasa_data_set_string(data, "c_constant",
                             entry->abstract
                                 ? NULL
                                 : hasa_c_constant(publisher->spelling, table->record.header.name, entry->header.name));
        hasa_data_set_bool(data, "abstract", entry->abstract);
        Data *parents = hasa_data_set_list(data, "extends");
        for (size_t p = 0; p < entry->parent_count; p++)
            hasa_data_push_string(parents, entry->parents[p]->header.name);
        hasa_data_set(data, "values", hasa_publish_settings(publisher, &table->record.fields, entry->values));
        hasa_data_push(list, data);
    }
}

const Data *hasa_publish_table(const Publisher *publisher, const DataTable *table)
{
    Data *data = publish_record(publisher, &table->record);
    hasa_data_set(data, "type", hasa_publish_reference(publisher, &table->reference));
    Data *entries = hasa_data_set_list(data, "entries");
    push_entries(publisher, entries, table, table->entries, table->entry_count);
    push_entries(publisher, entries, table, table->abstract_entries, table->abstract_count);
    return data;
}

const Data *hasa_publish_relation(const Publisher *publisher, const Relation *relation)
{
    Data *data = hasa_publish_header(publisher, &relation->header);
    hasa_data_set(data, "was", hasa_publish_names(publisher, relation->header.was));
    hasa_data_set_string(data, "c_constant", hasa_c_constant(publisher->spelling, "Relation", relation->header.name));
    hasa_data_set_string(data, "from", hasa_term_name(relation->from));
    hasa_data_set_string(data, "to", hasa_term_name(relation->to));
    hasa_data_set_string(data, "grants", relation->grants ? relation->grants->name : NULL);
    hasa_data_set_string(data, "if_lost", relation->destroys ? "destroy" : "clear");
    return data;
}

const Data *hasa_publish_event(const Publisher *publisher, const Event *event)
{
    return publish_record(publisher, &event->record);
}
