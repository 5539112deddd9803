/* What scenes and saves add to the schema's reader of values: old names of fields, shared contents and long lists. */
#include "scene/reading.h"

#include "yaml/number.h"

#include <string.h>

/* Fields */

bool hasa_drops_field(const Header *owner, const OpenRecord *open, const char *name)
{
    return hasa_lists_name(owner->retired, name) ||
           (open && (open->drops_unknown || hasa_retires(open->retired, open->section, name) ||
                     (open->props && hasa_search_field(open->props, name) != NAME_NOT_FOUND)));
}

static size_t find_field(ValueReader *values, const Pair *pair, const Header *owner, const Fields *fields,
                         const Place *place)
{
    Reading *reading = values->user;
    const char *name = pair->key->text;
    size_t position = hasa_search_field(fields, name);
    if (position != NAME_NOT_FOUND)
        return values->is_save && hasa_is_local(hasa_field_at(fields, position)) ? FIELD_SKIPPED : position;
    const OpenRecord *open = fields == reading->record.fields ? &reading->record : NULL;
    if ((open && hasa_move_value(reading, pair)) || (values->is_save && hasa_drops_field(owner, open, name)))
        return FIELD_SKIPPED;
    if (values->is_save)
        hasa_fault(values->reader, pair->key->at, place, "has no field '%s'%s", name, hasa_advise(reading, NULL));
    else if (open && open->props && hasa_search_field(open->props, name) != NAME_NOT_FOUND)
        hasa_fault(values->reader, pair->key->at, place,
                   "cannot set '%s': it is a prop, which all entities of a type share; set it in the schema or a mod",
                   name);
    else
        return NAME_NOT_FOUND;
    return FIELD_SKIPPED;
}

/* Long lists */

static const Header long_values = {.name = "a long value"};

LongValue *hasa_long_value(const Value *value)
{
    return value->setter == &long_values ? (LongValue *)(void *)value : NULL;
}

static LongValue *new_long_value(Arena *arena, const Value *value)
{
    LongValue *made = ARENA_NEW(arena, LongValue);
    *made = (LongValue){.value = *value, .count = value->count};
    made->value.setter = &long_values;
    return made;
}

static uint64_t bits_of(const Type *type, const Value *value)
{
    uint32_t bits = 0;
    float single = 0;
    switch (type->kind) {
    case HASA_KIND_BOOL:
        return value->boolean;
    case HASA_KIND_FLOAT:
        if (hasa_is_nan_bits(value->natural))
            return hasa_narrow_nan(value->natural);
        single = hasa_narrow_float(value->real);
        memcpy(&bits, &single, sizeof bits);
        return bits;
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        return value->symbol ? value->symbol->id : 0;
    case HASA_KIND_ENTITY_TYPE:
        return value->entity_type ? value->entity_type->id : 0;
    case HASA_KIND_ENTRY:
        return value->entry ? value->entry->id : 0;
    default:
        return value->natural; /* for a double, its bits */
    }
}

void hasa_pack_leaf(const Type *type, const Value *value, void *address, size_t size)
{
    uint64_t whole = bits_of(type, value);
    uint32_t word = (uint32_t)whole;
    uint16_t half = (uint16_t)whole;
    uint8_t byte = (uint8_t)whole;
    const void *sized[] = {
        [sizeof byte] = &byte, [sizeof half] = &half, [sizeof word] = &word, [sizeof whole] = &whole};
    memcpy(address, sized[size], size);
}

static bool can_pack(const Field *field)
{
    HasaKind kind = field->type->kind;
    return (field->list || field->buffer) &&
           (hasa_is_number(field->type) || kind == HASA_KIND_BOOL || kind == HASA_KIND_ENUM || kind == HASA_KIND_ENTRY);
}

typedef struct Packing {
    Reading *reading;
    const Node *node;
    const Field *field;
    const Place *place;
    unsigned char *items;
    size_t count;
    Arena scratch; /* for the Values of the latest few items */
} Packing;

static void pack_words(void *context)
{
    enum { ITEMS_AT_A_TIME = 64 };
    Packing *packing = context;
    ValueReader *values = &packing->reading->values;
    const Type *type = packing->field->type;
    packing->scratch.on_failure = packing->reading->arena->on_failure;
    WordIter words = hasa_words_of(packing->node);
    for (size_t i = 0; hasa_next_word(&words) && !hasa_diagnostics_full(values->reader->diagnostics); i++) {
        if (i % ITEMS_AT_A_TIME == 0)
            hasa_arena_clear(&packing->scratch);
        size_t retired = values->retired_count;
        const Value *item = hasa_read_item(values, &words.node, packing->field, type->initial, packing->place);
        if (values->retired_count == retired)
            hasa_pack_leaf(type, item, packing->items + packing->count++ * type->size, type->size);
        values->retired_count = retired;
    }
}

/* Such a list takes its items' own bytes, where a Value for each would take fifty times as much. */
static const Value *read_packed(Reading *reading, const Node *node, const Field *field, const Place *place)
{
    Arena *arena = reading->reader.arena;
    const Place item = {"an item", NULL, place};
    Packing packing = {.reading = reading,
                       .node = node,
                       .field = field,
                       .place = &item,
                       .items = hasa_arena_allocate(arena, node->count, field->type->size),
                       .scratch = hasa_arena_like(reading->arena)};
    reading->reader.arena = &packing.scratch;
    bool had_memory = hasa_arena_try(reading->arena, pack_words, &packing);
    reading->reader.arena = arena;
    hasa_arena_free(&packing.scratch);
    if (!had_memory)
        hasa_arena_fail(arena);
    LongValue *packed = new_long_value(arena, &(Value){.at = node->at});
    packed->packed = packing.items;
    packed->count = packing.count;
    return &packed->value;
}

/* Shared contents */

/* What an item of `shared` is when it is read for one field. */
struct SharedUse {
    const Field *field;
    bool depends_on_type;
    const EntityType *type;
    const Value *value;
    SharedUse *next;
};

/* The position that {$shared: 3} gives: NAME_NOT_FOUND for any other node, and NAME_RETIRED after an error. */
static size_t shared_position(Reading *reading, const Node *node, const Place *place)
{
    int64_t position = 0;
    if (node->kind != NODE_MAP || node->count != 1 || !hasa_is_word(node->pairs[0].key, SHARED_KEY))
        return NAME_NOT_FOUND;
    if (!hasa_read_integer(&reading->reader, node->pairs[0].value, place, 0, INT32_MAX, &position))
        return NAME_RETIRED;
    if ((size_t)position < reading->shared.count)
        return (size_t)position;
    hasa_fault(&reading->reader, node->at, place, "refers to an item that 'shared' lacks, or that does not come first");
    return NAME_RETIRED;
}

/* An item may refer only to those before it, so none can hold itself. */
static const Value *read_shared_item(Reading *reading, size_t position, const Field *field, const Value *base,
                                     const Place *place)
{
    const Node *node = reading->shared.items[position];
    if (reading->shared_depth == READER_DEPTH_LIMIT) {
        hasa_fault(&reading->reader, node->at, place, "is in shared lists that are nested more than %d deep",
                   READER_DEPTH_LIMIT);
        return base;
    }
    size_t count = reading->shared.count;
    reading->shared.count = position;
    reading->shared_depth++;
    const Value *value = hasa_read_value(&reading->values, node, field, base, place);
    reading->shared_depth--;
    reading->shared.count = count;
    return value;
}

static const Value *read_shared(Reading *reading, size_t position, const Field *field, const Value *base,
                                const Place *place)
{
    if (!field->list && !field->buffer)
        return read_shared_item(reading, position, field, base, place);
    for (const SharedUse *use = reading->shared_uses[position]; use; use = use->next) {
        if (use->field == field && (!use->depends_on_type || use->type == reading->type)) {
            reading->type_questions += use->depends_on_type;
            return use->value;
        }
    }
    Arena *arena = reading->reader.arena;
    size_t questions = reading->type_questions;
    reading->reader.arena = reading->arena;
    const Value *value = read_shared_item(reading, position, field, base, place);
    reading->reader.arena = arena;
    if (value == base)
        value = hasa_compound_value(reading->arena, field, NULL, 0, base->at); /* there was an error */
    SharedUse *use = ARENA_NEW(reading->arena, SharedUse);
    *use = (SharedUse){field, reading->type_questions != questions, reading->type,
                       hasa_long_value(value) ? value : &new_long_value(reading->arena, value)->value,
                       reading->shared_uses[position]};
    reading->shared_uses[position] = use;
    return use->value;
}

/* The reader's hooks */

static const Value *read_field(ValueReader *values, const Node *node, const Field *field, const Value *base,
                               const Place *place)
{
    Reading *reading = values->user;
    if (node->kind == NODE_WORDS && can_pack(field))
        return read_packed(reading, node, field, place);
    if (!values->is_save)
        return NULL;
    size_t position = hasa_has_items(field) ? shared_position(reading, node, place) : NAME_NOT_FOUND;
    if (position != NAME_NOT_FOUND)
        return position == NAME_RETIRED ? base : read_shared(reading, position, field, base, place);
    if (hasa_has_items(field) && !field->key && node->kind != NODE_LIST && node->kind != NODE_WORDS) {
        hasa_wrong_shape(values->reader, node, place, "a list");
        return base;
    }
    return hasa_has_name_rule(reading, field) ? hasa_read_ruled_names(reading, node, field, base, place) : NULL;
}

static const Value *read_leaf(ValueReader *values, const Node *node, const Type *type, const Place *place)
{
    Reading *reading = values->user;
    size_t position = values->is_save ? shared_position(reading, node, place) : NAME_NOT_FOUND;
    if (position == NAME_RETIRED)
        return NULL;
    node = position == NAME_NOT_FOUND ? node : reading->shared.items[position];
    return hasa_read_scene_leaf(reading, hasa_unpack_words(values->reader->arena, node), type, place);
}

static bool read_reference(ValueReader *values, const Node *node, const Place *place, Value *value)
{
    if (node->kind == NODE_SCALAR && hasa_is_nothing(node))
        return true;
    Reading *reading = values->user;
    LabelNumber label = hasa_mention_id(reading, node, (Mention){.kind = MENTION_VALUE}, place);
    const Label *known = label ? &reading->scene->labels[label - 1] : NULL;
    value->natural = known && known->is_outside && known->handle ? KNOWN_HANDLE | known->handle
                     : reading->all_outside                      ? 0
                                                                 : label;
    return label != 0;
}

void hasa_start_reading(Reading *reading, Scene *scene, Arena *arena, Diagnostics *diagnostics)
{
    static const Header the_file = {.name = "the file"};
    *reading = (Reading){
        .scene = scene,
        .model = scene->schema.model,
        .arena = arena,
        .diagnostics = diagnostics,
        .earlier_errors = diagnostics->error_count,
        .scratch = hasa_arena_like(arena),
        .reader = {.arena = arena, .diagnostics = diagnostics},
        .values = {.reader = &reading->reader,
                   .model = scene->schema.model,
                   .read_entity = read_reference,
                   .read_field = read_field,
                   .read_leaf = read_leaf,
                   .find_field = find_field,
                   .is_save = scene->is_save,
                   .setter = &the_file,
                   .user = reading},
    };
}

/* Records */

/* A value that the file does not give is the schema's, which has been checked against its own type. */
static void check_switch(SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place)
{
    Reading *reading = visitor->user;
    const EntityType *owner = reading->type;
    bool is_own = type->kind == HASA_KIND_STATE ? hasa_find_state(owner, value->symbol->name) != NULL
                                                : hasa_declares_condition(owner, value->symbol);
    if (!is_own && value->setter == reading->values.setter)
        hasa_fault(&reading->reader, value->at, place, "is '%s', a %s that %s does not have", value->symbol->name,
                   type->header.name, owner->header.name);
}

void hasa_check_switches(Reading *reading, const Fields *fields, const Value *record, const Place *place)
{
    if (reading->type && !reading->scene->is_save)
        hasa_visit_switches(&(SwitchVisitor){check_switch, reading}, fields, record, place);
}

void hasa_read_scene_record(Reading *reading, const Node *node, const Header *owner, OpenRecord open,
                            SceneRecord *record, const Place *place)
{
    if (!node || hasa_is_nothing(node))
        return;
    reading->record = open;
    record->values = hasa_read_record(&reading->values, node, owner, open.fields, record->values, place);
    hasa_check_switches(reading, open.fields, record->values, place);
}
