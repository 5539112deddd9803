/* What belongs to the schema as a whole: its shared names, relations, events, fingerprints and add-ons. */
#include "schema/fingerprint.h"
#include "view/holds.h"

#include <inttypes.h>
#include <string.h>

/* Split output has the switches, which are the states and conditions, in a header of their own. */
static void add_symbols(View *view, Data *kinds, const char *kind, const char *group, Symbols symbols, bool is_switch)
{
    Data *item = hasa_data_push_object(kinds);
    hasa_data_set_string(item, "kind", kind);
    hasa_data_set_string(item, "c_type", hasa_arena_format(view->arena, "Hasa%s", group));
    hasa_data_set_integer(item, "count", (int64_t)symbols.count + 1);
    Data *list = hasa_data_set_list(item, "symbols");
    Data *in_states = hasa_data_set_list(item, "in_states_header"),
         *in_full = hasa_data_set_list(item, "in_full_header");
    bool has_docs = false;
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];
        Data *entry = hasa_data_push_object(list);
        hasa_data_set_string(entry, "constant", hasa_c_constant(view->spelling, group, symbol->name));
        hasa_data_set_string(entry, "name_literal", hasa_c_text(&view->literals, symbol->name, "name"));
        hasa_data_set_string(entry, "doc_literal",
                             symbol->doc ? hasa_c_text(&view->literals, symbol->doc, "doc") : NULL);
        hasa_data_set_integer(entry, "number", symbol->id);
        /* Any new entity type without states can add that one. */
        bool is_implied = view->split && strcmp(symbol->name, "default") == 0;
        hasa_data_push(is_switch && !is_implied ? in_states : in_full, entry);
        has_docs |= symbol->doc != NULL;
    }
    hasa_data_set_bool(item, "has_docs", has_docs);
}

static void add_relations(View *view)
{
    const Model *model = view->model;
    Data *rows = hasa_data_set_list(view->root, "relation_rows");
    for (size_t i = 0; i < model->relation_count; i++) {
        const Relation *relation = &model->relations[i];
        Data *row = hasa_data_push_object(rows), *notes = hasa_data_set_list(row, "notes");
        hasa_data_set_string(row, "name_literal", hasa_c_text(&view->literals, relation->header.name, "name"));
        hasa_view_push_note(view, notes, "from", hasa_view_trait(view, relation->from));
        hasa_view_push_note(view, notes, "to", hasa_view_trait(view, relation->to));
        if (relation->grants)
            hasa_view_push_note(view, notes, "grants",
                                hasa_c_constant(view->spelling, "Condition", relation->grants->name));
        hasa_view_push_note(view, notes, "destroys", relation->destroys ? "true" : NULL);
        hasa_view_push_notes(view, notes, &(Header){.doc = relation->header.doc, .was = relation->header.was});
    }
    hasa_data_set_integer(view->root, "relation_row_count",
                          model->relation_count ? (int64_t)model->relation_count + 1 : 0);
}

static void add_events(View *view)
{
    const Model *model = view->model;
    Data *rows = hasa_data_set_list(view->root, "event_rows");
    for (size_t i = 0; i < model->event_count; i++) {
        const Type *record = &model->events[i].record;
        Data *row = hasa_data_push_object(rows);
        hasa_data_set_string(row, "c_type", hasa_c_type(view->spelling, record));
        hasa_data_set_string(row, "shape", hasa_view_shape(view, "Shape", record->header.name));
    }
    hasa_data_set_integer(view->root, "event_row_count", model->event_count ? (int64_t)model->event_count + 1 : 0);
}

static void add_fingerprints(View *view)
{
    Fingerprints fingerprints = hasa_fingerprints(view->arena, view->model);
    Data *list = hasa_data_set_list(view->root, "fingerprints");
    for (size_t i = 0; i < fingerprints.count; i++) {
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, fingerprints.items[i].name, "name"));
        hasa_data_set_string(item, "digest",
                             hasa_arena_format(view->arena, "0x%016" PRIx64, fingerprints.items[i].digest));
    }
    hasa_data_set_integer(view->root, "fingerprint_count", (int64_t)fingerprints.count);
}

static bool owns_memory(const View *view)
{
    const Model *model = view->model;
    unsigned holds = hasa_fields_hold(view, &model->globals.fields) | hasa_fields_hold(view, &model->common.fields);
    for (size_t i = 0; i < model->component_count; i++)
        holds |= hasa_fields_hold(view, &model->components[i]->fields);
    return holds & HOLDS_OWNED;
}

static bool has_birth_order(const Model *model)
{
    for (size_t i = 0; i < model->interface_count; i++)
        for (size_t j = 0; j < model->interfaces[i]->method_count; j++)
            if (model->interfaces[i]->methods[j].birth_order)
                return true;
    return false;
}

static bool declares_children(const Model *model)
{
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (model->entity_types[i]->child_count)
            return true;
    return false;
}

/* A program links an add-on only if the generated code names it. */
static void add_addons(View *view)
{
    const Model *model = view->model;
    Data *addons = hasa_data_set_list(view->root, "addons");
    if (view->has_part_props || model->props.fields.count || model->table_count)
        hasa_data_push_string(addons, "content");
    if (owns_memory(view))
        hasa_data_push_string(addons, "containers");
    if (declares_children(model))
        hasa_data_push_string(addons, "children");
    if (model->relation_count)
        hasa_data_push_string(addons, "relations");
    if (has_birth_order(model))
        hasa_data_push_string(addons, "birth");
    hasa_data_set_bool(view->root, "has_addons", hasa_data_count(addons) > 0);
}

void hasa_view_schema(View *view)
{
    const Model *model = view->model;
    Data *kinds = hasa_data_set_list(view->root, "symbol_kinds");
    add_symbols(view, kinds, "states", "State", model->states, true);
    add_symbols(view, kinds, "parts", "Part", model->parts, false);
    add_symbols(view, kinds, "conditions", "Condition", model->conditions, true);
    add_symbols(view, kinds, "children", "Child", model->children, false);
    hasa_data_set_string(view->root, "retired", hasa_view_old_names(view, model->retired));
    add_relations(view);
    add_events(view);
    add_fingerprints(view);
    add_addons(view);
}
