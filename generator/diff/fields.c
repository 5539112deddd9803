/* Fields. A leaf's new type is tried on the hardest things that a save can hold for the old one. */
#include "diff/comparison.h"

#include <inttypes.h>
#include <string.h>

typedef struct FieldPair {
    const Field *old, *next;
    const Header *owner; /* of the new one */
} FieldPair;

static const char *type_text(const Diff *diff, const Field *field)
{
    const char *name = field->type->header.name;
    if (field->array)
        return hasa_arena_format(diff->arena, "an array of %" PRIu32 " %s", field->array, name);
    return field->list ? hasa_arena_format(diff->arena, "a list of %s", name) : name;
}

/* `example` may be NULL. */
static void report_change(Diff *diff, FieldPair pair, const char *example)
{
    hasa_error(diff->diagnostics, pair.next->header.at, "field '%s' of %s was %s and is now %s, which cannot take %s",
               pair.next->header.name, pair.owner->name, type_text(diff, pair.old), type_text(diff, pair.next),
               example ? hasa_arena_format(diff->arena, "a saved %s", example) : "all that a save may hold");
    hasa_note(diff->diagnostics, pair.old->header.at, "it was here");
}

/* Whether a load reads this text as a value of the type. */
static bool takes(const Diff *diff, const Type *type, const char *text)
{
    Diagnostics discarded = {.arena = diff->arena};
    Scene scene = {.model = diff->next, .is_save = true};
    Reading reading = {.scene = &scene, .arena = diff->arena, .diagnostics = &discarded};
    reading.reader = (Reader){.arena = diff->arena, .diagnostics = &discarded};
    reading.values = (ValueReader){.reader = &reading.reader, .model = diff->next};
    Node node = {.kind = NODE_SCALAR, .count = (uint32_t)strlen(text), .text = text};
    hasa_read_saved_leaf(&reading, &node, type, type->initial, &(Place){NULL, "", NULL});
    return discarded.error_count == 0;
}

static void compare_constants(Diff *diff, FieldPair pair)
{
    const Type *old = pair.old->type, *next = pair.next->type;
    bool has_names = next->kind == HASA_KIND_ENUM || next->kind == HASA_KIND_FLAGS;
    if (has_names && !hasa_diff_first_time(diff, "constants", old->header.name, next->header.name))
        return;
    for (size_t i = 0; i < old->constant_count; i++) {
        const Header *constant = &old->constants[i].header;
        if (takes(diff, next, constant->name))
            continue;
        if (!has_names) {
            report_change(diff, pair, constant->name);
            return;
        }
        hasa_diff_report_gone(diff, "name", constant->name, constant->at, &next->header);
    }
}

static bool try_name(Diff *diff, FieldPair pair, const char *noun, const char *name)
{
    bool same_kind = pair.old->type == pair.next->type;
    if (takes(diff, pair.next->type, name) || (same_kind && hasa_diff_has_reported(diff, noun, name)))
        return true;
    if (!same_kind) {
        report_change(diff, pair, name);
        return false;
    }
    hasa_error(diff->diagnostics, pair.next->header.at,
               "field '%s' of %s may have been saved as the %s '%s', which is gone; put that name under 'was' or "
               "'retired' in an entity type",
               pair.next->header.name, pair.owner->name, noun, name);
    return true;
}

static void compare_schema_names(Diff *diff, FieldPair pair)
{
    const Model *old = diff->old;
    HasaKind kind = pair.old->type->kind;
    const Symbols *symbols = hasa_symbols_of_kind(old, kind);
    bool going = try_name(diff, pair, "", "none");
    for (size_t i = 0; going && symbols && i < symbols->count; i++)
        going = try_name(diff, pair, pair.old->type->header.name, symbols->items[i]->name);
    for (size_t i = 0; going && kind == HASA_KIND_ENTITY_TYPE && i < old->entity_type_count; i++)
        going =
            old->entity_types[i]->abstract || try_name(diff, pair, "entity type", old->entity_types[i]->header.name);
}

static void compare_examples(Diff *diff, FieldPair pair)
{
    static const char *const examples[][2] = {
        [HASA_KIND_BOOL] = {"true", "false"},
        [HASA_KIND_INT] = {"2147483647", "-2147483648"},
        [HASA_KIND_INT8] = {"127", "-128"},
        [HASA_KIND_INT16] = {"32767", "-32768"},
        [HASA_KIND_INT32] = {"2147483647", "-2147483648"},
        [HASA_KIND_INT64] = {"9223372036854775807", "-9223372036854775808"},
        [HASA_KIND_UINT8] = {"255", "0"},
        [HASA_KIND_UINT16] = {"65535", "0"},
        [HASA_KIND_UINT32] = {"4294967295", "0"},
        [HASA_KIND_UINT64] = {"18446744073709551615", "0"},
        [HASA_KIND_FLOAT] = {"0.1f", "1"},
        [HASA_KIND_DOUBLE] = {"0.1", "1"},
        [HASA_KIND_STRING] = {"line of text", "null"},
        [HASA_KIND_ENTITY] = {"e1", "none"},
    };
    HasaKind kind = pair.old->type->kind;
    for (size_t i = 0; kind != pair.next->type->kind && i < 2; i++) {
        if (!takes(diff, pair.next->type, examples[kind][i])) {
            report_change(diff, pair, examples[kind][i]);
            return;
        }
    }
}

static void compare_items(Diff *diff, FieldPair pair)
{
    const Type *old = pair.old->type, *next = pair.next->type;
    if (old->kind == HASA_KIND_STRUCT && next->kind == HASA_KIND_STRUCT) {
        if (hasa_diff_first_time(diff, "structs", old->header.name, next->header.name))
            hasa_diff_fields(diff, &old->fields, (NewRecord){.header = &next->header, .fields = &next->fields});
    } else if (old->kind == HASA_KIND_STRUCT || next->kind == HASA_KIND_STRUCT || next->kind == HASA_KIND_OPAQUE) {
        report_change(diff, pair, NULL);
    } else if (old->kind == HASA_KIND_ENUM || old->kind == HASA_KIND_FLAGS) {
        compare_constants(diff, pair);
    } else if (old->kind > HASA_KIND_ENTITY) {
        compare_schema_names(diff, pair);
    } else {
        compare_examples(diff, pair);
    }
}

/* The lists that a field's items are saved in, outermost first. Flags are a list of names. */
typedef struct Nesting {
    size_t depth;
    size_t longest[2];
} Nesting;

static Nesting nesting_of(const Field *field, size_t flag_count)
{
    Nesting nesting = {0};
    if (field->list || field->array)
        nesting.longest[nesting.depth++] = field->list ? SIZE_MAX : field->array;
    if (field->type->kind == HASA_KIND_FLAGS)
        nesting.longest[nesting.depth++] = flag_count;
    return nesting;
}

/* Flags also take one name that is in no list. */
static void compare_field(Diff *diff, FieldPair pair)
{
    Nesting old = nesting_of(pair.old, pair.old->type->constant_count), next = nesting_of(pair.next, SIZE_MAX);
    bool fits = old.depth == next.depth || (pair.next->type->kind == HASA_KIND_FLAGS && old.depth + 1 == next.depth);
    for (size_t i = 0; fits && i < old.depth; i++)
        fits = old.longest[i] <= next.longest[i];
    if (fits)
        compare_items(diff, pair);
    else
        report_change(diff, pair, NULL);
}

static size_t find_successor(const Fields *fields, const char *name)
{
    size_t position = hasa_field_position(fields, name);
    for (size_t i = 0; position == NAME_NOT_FOUND && i < hasa_field_count(fields); i++)
        if (hasa_lists_name(hasa_field_at(fields, i)->header.was, name))
            position = i;
    return position;
}

void hasa_diff_fields(Diff *diff, const Fields *old, NewRecord next)
{
    const char **taken_by = ARENA_ARRAY(diff->arena, const char *, hasa_field_count(next.fields));
    for (size_t i = 0; i < hasa_field_count(old); i++) {
        const Field *field = hasa_field_at(old, i);
        const char *name = field->header.name;
        if (field->type->kind == HASA_KIND_OPAQUE)
            continue;
        size_t position = find_successor(next.fields, name);
        if (position == NAME_NOT_FOUND) {
            if (!hasa_lists_name(next.header->retired, name) && !hasa_lists_name(next.also_retired, name))
                hasa_diff_report_gone(diff, "field", name, field->header.at, next.header);
            continue;
        }
        const Field *successor = hasa_field_at(next.fields, position);
        if (taken_by[position])
            hasa_diff_report_merged(diff, "field", taken_by[position], name, successor->header.at);
        taken_by[position] = name;
        compare_field(diff, (FieldPair){field, successor, next.header});
    }
}
