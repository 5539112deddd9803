#include "schema/fingerprint.h"

#include "schema/lookup.h"

static void digest_number(uint64_t *digest, uint64_t number)
{
    *digest = (*digest ^ number) * UINT64_C(0xbf58476d1ce4e5b9);
    *digest = (*digest ^ *digest >> 31) + 1;
}

/* `text` may be NULL. */
static void digest_text(uint64_t *digest, const char *text)
{
    uint64_t sum = 0;
    for (; text && *text; text++)
        sum = (sum ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    digest_number(digest, sum);
}

static void digest_names(uint64_t *digest, Names names)
{
    digest_number(digest, names.count);
    for (size_t i = 0; i < names.count; i++)
        digest_text(digest, names.items[i].text);
}

static void digest_symbols(uint64_t *digest, Symbols symbols)
{
    digest_number(digest, symbols.count);
    for (size_t i = 0; i < symbols.count; i++)
        digest_text(digest, symbols.items[i]->name);
}

static void digest_header(uint64_t *digest, const Header *header)
{
    digest_text(digest, header->name);
    digest_names(digest, header->was);
    digest_names(digest, header->retired);
}

static void digest_component_name(uint64_t *digest, const Component *component)
{
    digest_text(digest, component ? component->header.name : NULL);
}

static void digest_fields(uint64_t *digest, Fields fields)
{
    digest_number(digest, fields.count);
    for (size_t i = 0; i < fields.count; i++) {
        const Field *field = &fields.items[i];
        digest_header(digest, &field->header);
        digest_text(digest, field->type->header.name);
        digest_number(digest, (uint64_t)field->array << 8 | (uint64_t)field->pass << 1 | field->list);
        digest_text(digest, field->key ? field->key->header.name : NULL);
        digest_text(digest, hasa_term_name(field->of));
        digest_number(digest, (uint64_t)field->buffer << 3 | (uint64_t)field->local << 2 |
                                  (uint64_t)field->required << 1 | field->of_any);
    }
}

static void digest_type(uint64_t *digest, const Type *type)
{
    digest_number(digest, type->kind);
    digest_text(digest, type->c_type);
    digest_text(digest, type->c_header);
    digest_fields(digest, type->fields);
    for (size_t i = 0; i < type->constant_count; i++) {
        digest_header(digest, &type->constants[i].header);
        digest_number(digest, (uint64_t)type->constants[i].number);
    }
}

static void digest_value(uint64_t *digest, const Type *type, const Value *value);

static void digest_field_value(uint64_t *digest, const Field *field, const Value *value)
{
    if (!hasa_has_items(field)) {
        digest_value(digest, field->type, value);
        return;
    }
    digest_number(digest, value->count);
    for (size_t i = 0; i < value->count; i++)
        digest_value(digest, field->type, value->items[i]);
}

static void digest_value(uint64_t *digest, const Type *type, const Value *value)
{
    switch (type->kind) {
    case HASA_KIND_BOOL:
        digest_number(digest, value->boolean);
        break;
    case HASA_KIND_STRING:
        digest_text(digest, value->string);
        break;
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        digest_text(digest, value->symbol ? value->symbol->name : NULL);
        break;
    case HASA_KIND_ENTITY_TYPE:
        digest_text(digest, value->entity_type ? value->entity_type->header.name : NULL);
        break;
    case HASA_KIND_STRUCT:
        for (size_t i = 0; i < type->fields.count; i++)
            digest_field_value(digest, &type->fields.items[i], value->items[i]);
        break;
    case HASA_KIND_ONE_OF:
        digest_number(digest, value->choice);
        digest_field_value(digest, &type->fields.items[value->choice], value->chosen);
        break;
    case HASA_KIND_ENTRY:
        digest_text(digest, value->entry ? value->entry->header.name : NULL);
        break;
    case HASA_KIND_OPAQUE:
        break;
    default:
        digest_number(digest, value->natural); /* for a real, its bits */
    }
}

/* A method's `default` is compiled into the function that calls it. */
static void digest_interface(uint64_t *digest, const Interface *interface)
{
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        digest_header(digest, &method->header);
        digest_fields(digest, method->arguments);
        digest_number(digest, (uint64_t)method->combine << 2 | (uint64_t)method->birth_order << 1 | method->parallel);
        if (method->returns) {
            digest_text(digest, method->returns->header.name);
            digest_value(digest, method->returns, method->fallback);
        }
    }
}

static void digest_component(uint64_t *digest, const Component *component)
{
    digest_component_name(digest, component->parent);
    digest_fields(digest, component->fields);
    digest_fields(digest, component->props);
    digest_symbols(digest, component->sets_states);
    for (size_t hook = 0; hook < HOOK_COUNT; hook++)
        digest_number(digest, component->hooks[hook]);
    digest_number(digest, component->link_count);
    for (size_t i = 0; i < component->link_count; i++) {
        const Link *link = component->links[i];
        digest_header(digest, &link->header);
        digest_component_name(digest, link->target);
        digest_number(digest, (uint64_t)link->optional << 1 | link->active);
    }
    for (size_t i = 0; i < component->implementation_count; i++) {
        const Implementation *implementation = &component->implementations[i];
        digest_text(digest, implementation->interface->header.name);
        for (size_t method = 0; method < implementation->interface->method_count; method++)
            if (implementation->providers[method] == component)
                digest_text(digest, implementation->interface->methods[method].header.name);
    }
}

static void digest_part(uint64_t *digest, const Part *part)
{
    digest_header(digest, &part->header);
    digest_component_name(digest, part->component);
    digest_component_name(digest, part->slot_component);
    digest_text(digest, part->slot_interface ? part->slot_interface->header.name : NULL);
    digest_number(digest, part->states);
    digest_number(digest, part->when);
    digest_number(digest, part->when_any);
    digest_number(digest, part->unless);
    digest_number(digest, (uint64_t)part->enabled << 1 | part->keep);
    for (size_t i = 0; i < part->wire_count; i++) {
        digest_text(digest, part->wires[i].link.text);
        digest_number(digest, (uint16_t)part->wires[i].part);
    }
}

/* What a declaration plugs or switches off in a child. Its values and its state can be tuned. */
static void digest_child(uint64_t *digest, const Child *child)
{
    const EntityType *type = child->type;
    digest_header(digest, &child->header);
    digest_text(digest, type->header.name);
    for (size_t i = 0; child->parts != type->parts && i < type->part_count; i++) {
        digest_component_name(digest, child->parts[i].component);
        digest_number(digest, child->parts[i].enabled);
    }
    for (size_t i = 0; child->children != type->children && i < type->child_count; i++)
        digest_child(digest, &child->children[i]);
}

static void digest_entity_type(uint64_t *digest, const EntityType *type)
{
    digest_number(digest, type->state_count);
    for (size_t i = 0; i < type->state_count; i++) {
        digest_text(digest, type->states[i].symbol->name);
        digest_names(digest, type->states[i].was);
        digest_number(digest, type->states[i].next);
    }
    digest_symbols(digest, type->conditions);
    for (size_t i = 0; i < type->conditions.count; i++)
        digest_names(digest, type->conditions_were[i]);
    digest_number(digest, type->part_count);
    for (size_t i = 0; i < type->part_count; i++)
        digest_part(digest, &type->parts[i]);
    for (size_t i = 0; i < type->child_count; i++)
        digest_child(digest, &type->children[i]);
}

static void digest_terms(uint64_t *digest, const Term *terms, size_t count)
{
    digest_number(digest, count);
    for (size_t i = 0; i < count; i++)
        digest_text(digest, hasa_term_name(terms[i]));
}

static void digest_query(uint64_t *digest, const Query *query)
{
    digest_terms(digest, query->all, query->all_count);
    digest_terms(digest, query->any, query->any_count);
    digest_terms(digest, query->optional, query->optional_count);
    digest_terms(digest, query->none, query->none_count);
    digest_symbols(digest, query->states);
    digest_number(digest, query->spans);
}

static void digest_table(uint64_t *digest, const DataTable *table)
{
    digest_fields(digest, table->record.fields);
    for (size_t i = 0; i < table->entry_count; i++)
        digest_header(digest, &table->entries[i]->header);
}

static void digest_relation(uint64_t *digest, const Relation *relation)
{
    digest_text(digest, hasa_term_name(relation->from));
    digest_text(digest, hasa_term_name(relation->to));
    digest_text(digest, relation->grants ? relation->grants->name : NULL);
    digest_number(digest, relation->destroys);
}

/* Gives the digest to go on with. */
static uint64_t *start_fingerprint(Fingerprints *list, const Header *header)
{
    Fingerprint *fingerprint = &list->items[list->count++];
    *fingerprint = (Fingerprint){.name = header->name, .at = header->at};
    digest_names(&fingerprint->digest, header->was);
    digest_names(&fingerprint->digest, header->retired);
    return &fingerprint->digest;
}

Fingerprints hasa_fingerprints(Arena *arena, const Model *model)
{
    const Type *records[] = {&model->globals, &model->common, &model->props};
    Fingerprints list = {ARENA_ARRAY(arena, Fingerprint, model->definition_count + 4), 0};
    Header whole = {.name = model->prefix.text, .at = model->prefix.at, .retired = model->retired};
    uint64_t *digest = start_fingerprint(&list, &whole);
    digest_symbols(digest, model->states);
    digest_symbols(digest, model->parts);
    digest_symbols(digest, model->conditions);
    digest_symbols(digest, model->children);

    for (size_t i = 0; i < model->type_count; i++)
        digest_type(start_fingerprint(&list, &model->types[i]->header), model->types[i]);
    for (size_t i = 0; i < sizeof records / sizeof records[0]; i++)
        digest_type(start_fingerprint(&list, &records[i]->header), records[i]);
    for (size_t i = 0; i < model->component_count; i++)
        digest_component(start_fingerprint(&list, &model->components[i]->header), model->components[i]);
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (!model->entity_types[i]->abstract)
            digest_entity_type(start_fingerprint(&list, &model->entity_types[i]->header), model->entity_types[i]);
    for (size_t i = 0; i < model->interface_count; i++)
        digest_interface(start_fingerprint(&list, &model->interfaces[i]->header), model->interfaces[i]);
    for (size_t i = 0; i < model->query_count; i++)
        digest_query(start_fingerprint(&list, &model->queries[i].header), &model->queries[i]);
    for (size_t i = 0; i < model->table_count; i++)
        digest_table(start_fingerprint(&list, &model->tables[i]->record.header), model->tables[i]);
    for (size_t i = 0; i < model->relation_count; i++)
        digest_relation(start_fingerprint(&list, &model->relations[i].header), &model->relations[i]);
    for (size_t i = 0; i < model->event_count; i++)
        digest_type(start_fingerprint(&list, &model->events[i].record.header), &model->events[i].record);
    return list;
}
