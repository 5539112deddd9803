/* Reads `relations`, once the entity types have their parts. */
#include "schema/loader.h"

static bool slot_could_fit(Loader *loader, const Part *slot, Term term)
{
    if (!hasa_part_is_slot(slot))
        return false;
    if (!term.interface)
        return hasa_slot_could_hold(slot, term.component);
    if (slot->slot_interface == term.interface)
        return true;
    for (size_t i = 0; i < term.interface->implementer_count && hasa_spend(loader, 4); i++)
        if (hasa_slot_accepts(slot, term.interface->implementers[i]))
            return true;
    return false;
}

/* Whether an entity fits a relation goes by its type, so it cannot depend on what is plugged. */
static void check_not_in_slots(Loader *loader, Term term, const Place *place)
{
    const Model *model = loader->model;
    for (size_t i = 0; hasa_term_name(term) && i < model->entity_type_count && !loader->exhausted; i++) {
        const EntityType *type = model->entity_types[i];
        if (!hasa_spend(loader, 2 * type->part_count + 1) || hasa_has_fixed_part(type, term))
            continue;
        for (size_t p = 0; p < type->part_count; p++) {
            if (!slot_could_fit(loader, &type->parts[p], term))
                continue;
            hasa_fault(loader->reader, term.at, place,
                       "names '%s', which %s has only in a slot; name something that cannot be unplugged",
                       hasa_term_name(term), type->header.name);
            hasa_note(loader->diagnostics, type->parts[p].header.at, "the slot is here");
            return;
        }
    }
}

static void check_grant(Loader *loader, const Relation *relation, Location at)
{
    const Model *model = loader->model;
    for (size_t i = 0; i < model->entity_type_count && !loader->exhausted; i++) {
        const EntityType *type = model->entity_types[i];
        if (!hasa_spend(loader, type->part_count + type->conditions.count + 1) || !type->states ||
            hasa_declares_condition(type, relation->grants) || !hasa_has_fixed_part(type, relation->from))
            continue;
        hasa_error(loader->diagnostics, type->header.at,
                   "%s can be the source of %s, so it needs '%s' in its 'conditions'", type->header.name,
                   relation->header.name, relation->grants->name);
        hasa_note(loader->diagnostics, at, "%s grants it here", relation->header.name);
    }
}

static Term read_end(Loader *loader, const Node *node, const Place *place)
{
    Term term = node ? hasa_resolve_term(loader, node, place) : (Term){0};
    check_not_in_slots(loader, term, place);
    return term;
}

static void read_relation(Loader *loader, Relation *relation, const Node *node)
{
    const Place place = {NULL, relation->header.name, NULL};
    struct {
        const Node *from, *to, *grants, *if_lost;
    } nodes = {0};
    HeaderNodes header = {0};
    const Key keys[] = {{"from", &nodes.from},       {"to", &nodes.to},    {"grants", &nodes.grants},
                        {"if_lost", &nodes.if_lost}, {"doc", &header.doc}, {"was", &header.was}};
    hasa_read_keys(loader->reader, node, &place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &header, &place, &relation->header);
    relation->from = read_end(loader, nodes.from, KEY_OF("from", &place));
    relation->to = read_end(loader, nodes.to, KEY_OF("to", &place));

    relation->destroys = nodes.if_lost && hasa_is_word(nodes.if_lost, "destroy");
    if (nodes.if_lost && !relation->destroys && !hasa_is_word(nodes.if_lost, "clear"))
        hasa_wrong_shape(loader->reader, nodes.if_lost, KEY_OF("if_lost", &place), "'clear' or 'destroy'");

    const char *grants = nodes.grants ? hasa_read_name(loader->reader, nodes.grants, KEY_OF("grants", &place)) : NULL;
    if (!grants)
        return;
    relation->grants =
        hasa_resolve_symbol(loader, &loader->conditions, (Name){grants, nodes.grants->at}, KEY_OF("grants", &place));
    if (relation->grants && (!nodes.from || hasa_term_name(relation->from)))
        check_grant(loader, relation, nodes.grants->at);
}

void hasa_load_relations(Loader *loader)
{
    const Declared *declared = &loader->declared[DEFINITION_RELATION];
    for (size_t i = 0; i < declared->count; i++) {
        loader->relations[i].id = (uint16_t)(i + 1);
        loader->current = &loader->relations[i].header;
        read_relation(loader, &loader->relations[i], declared->pairs[i]->value);
    }
    loader->model->relations = loader->relations;
    loader->model->relation_count = declared->count;
}
