#include "hardest_save.h"

#include "base/text.h"
#include "schema/link_rule.h"
#include "schema/lookup.h"

#include <inttypes.h>

typedef struct Saving {
    Arena *arena;
    const Model *model;
    const EntityType *type; /* NULL for the globals */
    size_t variant;
    Text text;
} Saving;

#define PUT(saving, ...) hasa_text_add(&(saving)->text, hasa_arena_format((saving)->arena, __VA_ARGS__))

static void put_record(Saving *saving, const Fields *fields, size_t first, size_t end);

static const char *symbol_at(const Saving *saving, const Field *field, size_t position)
{
    const Symbols *symbols = hasa_symbols_of_kind(saving->model, field->type->kind);
    if (position >= symbols->count)
        return NULL;
    const Symbol *symbol = symbols->items[position];
    bool is_own =
        !saving->type || (field->type->kind == HASA_KIND_STATE ? hasa_find_state(saving->type, symbol->name) != NULL
                                                               : hasa_declares_condition(saving->type, symbol));
    if (is_own)
        return symbol->name;
    return hasa_arena_format(saving->arena, field->of_any ? "\"%s\"" : "{$unchecked: \"%s\"}", symbol->name);
}

static const char *entity_type_at(const Saving *saving, const Field *field, size_t position)
{
    if (position >= saving->model->entity_type_count)
        return NULL;
    const EntityType *type = saving->model->entity_types[position];
    return hasa_arena_format(saving->arena, hasa_has_fitting_part(type, field->of) ? "%s" : "{$unchecked: %s}",
                             type->header.name);
}

/* From position 0, the hardest values of a type that has no fields. NULL past the last. */
static const char *leaf_at(const Saving *saving, const Field *field, size_t position)
{
    static const char *const ints[] = {"2147483647", "-2147483648"}, *const bytes[] = {"0", "255"};
    const Type *type = field->type;
    if (type->kind == HASA_KIND_INT || type->kind == HASA_KIND_UINT8)
        return position >= 2 ? NULL : type->kind == HASA_KIND_INT ? ints[position] : bytes[position];
    if (type->kind == HASA_KIND_STRING)
        return position == 0 ? "\"two words\"" : NULL;
    if (type->kind == HASA_KIND_ENUM)
        return position < type->constant_count ? type->constants[position].header.name : NULL;
    if (position-- == 0)
        return "none";
    if (type->kind == HASA_KIND_ENTRY)
        return position < type->table->entry_count ? type->table->entries[position]->header.name : NULL;
    return (type->kind == HASA_KIND_ENTITY_TYPE ? entity_type_at : symbol_at)(saving, field, position);
}

static void put_item(Saving *saving, const Field *field, size_t variant)
{
    const Fields *fields = &field->type->fields;
    if (field->type->kind == HASA_KIND_STRUCT) {
        put_record(saving, fields, 0, fields->count);
    } else if (field->type->kind == HASA_KIND_ONE_OF) {
        put_record(saving, fields, variant / 2 % fields->count, variant / 2 % fields->count + 1);
    } else {
        size_t count = 1;
        while (leaf_at(saving, field, count))
            count++;
        PUT(saving, "%s", leaf_at(saving, field, variant % count));
    }
}

/* The first save has its lists and maps empty. */
static void put_field(Saving *saving, const Field *field)
{
    enum { LONGER_THAN_ANY_ARRAY = 3 };
    if (!hasa_has_items(field)) {
        put_item(saving, field, saving->variant);
        return;
    }
    size_t count = field->array ? field->array : !saving->variant ? 0 : field->key ? SIZE_MAX : LONGER_THAN_ANY_ARRAY;
    PUT(saving, "%s", field->key ? "{" : "[");
    for (size_t i = 0; i < count; i++) {
        const char *key = field->key ? leaf_at(saving, &(Field){.type = field->key}, i) : "";
        if (!key)
            break;
        PUT(saving, "%s%s%s", i ? ", " : "", key, field->key ? ": " : "");
        put_item(saving, field, saving->variant + i);
    }
    PUT(saving, "%s", field->key ? "}" : "]");
}

static void put_record(Saving *saving, const Fields *fields, size_t first, size_t end)
{
    PUT(saving, "{");
    for (size_t i = first; i < end; i++) {
        const Field *field = hasa_field_at(fields, i);
        if (hasa_is_local(field))
            continue;
        PUT(saving, "%s: ", field->header.name);
        put_field(saving, field);
        PUT(saving, ", ");
    }
    PUT(saving, "}");
}

/* Each digit of `*choice` picks what one slot holds. */
static const Component *occupant_of(const Saving *saving, const Part *part, size_t *choice)
{
    const Component *occupants[HARDEST_SAVE_COUNT + 1] = {NULL};
    size_t count = 1;
    if (!hasa_part_is_slot(part))
        return part->component;
    for (size_t i = 0; i < saving->model->component_count; i++) {
        const Component *component = saving->model->components[i];
        if (hasa_slot_accepts(part, component) && !hasa_plug_problem(saving->arena, saving->type, part, component))
            occupants[count++] = component;
    }
    const Component *chosen = occupants[*choice % count];
    *choice /= count;
    return chosen;
}

/* The id of the first entity of a type. */
static const char *id_of(const Saving *saving, const EntityType *type)
{
    return hasa_arena_format(saving->arena, "e%" PRIu16, type->id);
}

static void put_relations(Saving *saving)
{
    const Model *model = saving->model;
    PUT(saving, "\n    relations: {");
    for (const Relation *relation = model->relations; relation < model->relations + model->relation_count; relation++) {
        for (size_t i = 0; i < model->entity_type_count && hasa_has_fixed_part(saving->type, relation->from); i++) {
            const EntityType *target = model->entity_types[(saving->variant + i) % model->entity_type_count];
            if (hasa_has_fixed_part(target, relation->to)) {
                PUT(saving, "%s: %s, ", relation->header.name, id_of(saving, target));
                break;
            }
        }
    }
    PUT(saving, "}");
}

/* Gives false, with the first entity again, once `choice` is past the last way to fill the slots. */
static bool put_entity(Saving *saving, size_t choice)
{
    const EntityType *type = saving->type;
    PUT(saving, "\n  - type: %s", type->header.name);
    if (choice == 0)
        PUT(saving, "\n    id: %s", id_of(saving, type));
    if (!hasa_find_state(type, "default"))
        PUT(saving, "\n    state: %s", type->states[saving->variant % type->state_count].symbol->name);
    PUT(saving, "\n    conditions: [");
    for (size_t i = 0; i < type->conditions.count; i++)
        PUT(saving, "%s, ", type->conditions.items[i]->name);
    PUT(saving, "]\n    common: ");
    put_record(saving, &saving->model->common.fields, 0, saving->model->common.fields.count);
    put_relations(saving);
    PUT(saving, "\n    parts:");
    for (size_t i = 0; i < type->part_count; i++) {
        const Component *component = occupant_of(saving, &type->parts[i], &choice);
        PUT(saving, "\n      %s: {type: %s", type->parts[i].header.name, component ? component->header.name : "none");
        if (component) {
            PUT(saving, ", set: ");
            put_record(saving, &component->fields, 0, hasa_field_count(&component->fields));
        }
        PUT(saving, "}");
    }
    return choice == 0;
}

const char *hardest_save(Arena *arena, const Model *model, size_t variant)
{
    Saving saving = {.arena = arena, .model = model, .variant = variant, .text.arena = arena};
    PUT(&saving, "save: 2\nglobals: ");
    put_record(&saving, &model->globals.fields, 0, model->globals.fields.count);
    PUT(&saving, "\nentities:");
    for (size_t i = 0; i < model->entity_type_count; i++) {
        saving.type = model->entity_types[i];
        for (size_t choice = 0; put_entity(&saving, choice);)
            choice++;
    }
    PUT(&saving, "\nchecksum: none\n");
    return hasa_text_string(&saving.text);
}
