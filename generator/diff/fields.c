/* Fields. A leaf's new type is tried on the hardest things that a save can hold for the old one. */
#include "diff/comparison.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

static const char *type_text(const Diff *diff, const Field *field)
{
    const char *name = field->type->header.name;
    if (field->array)
        return hasa_arena_format(diff->arena, "an array of %" PRIu32 " %s", field->array, name);
    if (field->key)
        return hasa_arena_format(diff->arena, "a map from %s to %s", field->key->header.name, name);
    return field->list || field->buffer
               ? hasa_arena_format(diff->arena, "a %s of %s", field->list ? "list" : "buffer", name)
               : name;
}

/* `example` may be NULL. */
static void report_change(Diff *diff, FieldPair pair, const char *example)
{
    hasa_error(diff->diagnostics, pair.next->header.at, "field '%s' of %s was %s and is now %s, which cannot take %s",
               pair.next->header.name, pair.owner->name, type_text(diff, pair.old), type_text(diff, pair.next),
               example ? hasa_arena_format(diff->arena, "a saved %s", example) : "all that a save may hold");
    hasa_note(diff->diagnostics, pair.old->header.at, "it was here");
}

/* Whether a load reads this text as a value of the type. `*value` is then NULL if the name is retired. */
static bool reads_as(Diff *diff, const Type *type, const char *text, const Value **value)
{
    Node node = {.kind = NODE_SCALAR, .count = (uint32_t)strlen(text), .text = text};
    size_t errors = diff->unheard.error_count;
    *value = hasa_read_scene_leaf(&diff->reading, &node, type, &(Place){NULL, "", NULL});
    return diff->unheard.error_count == errors;
}

static bool takes(Diff *diff, const Type *type, const char *text)
{
    const Value *value = NULL;
    return reads_as(diff, type, text, &value);
}

/* The names that a save may hold for a type, from position 0. NULL past the last, and for a type that has none. */
static const Header *name_at(const Diff *diff, const Type *type, size_t position)
{
    if (type->kind == HASA_KIND_ENTRY)
        return position < type->table->entry_count ? &type->table->entries[position]->header : NULL;
    if (type->kind == HASA_KIND_ENTITY_TYPE)
        return position < diff->old->entity_type_count ? &diff->old->entity_types[position]->header : NULL;
    return position < type->constant_count ? &type->constants[position].header : NULL;
}

/* A save holds no abstract type, and only the first of the names that one number has. */
static bool is_saved_name(const Diff *diff, const Type *type, size_t position)
{
    for (size_t i = 0; type->constant_count && i < position; i++)
        if (type->constants[i].number == type->constants[position].number)
            return false;
    return type->kind != HASA_KIND_ENTITY_TYPE || !diff->old->entity_types[position]->abstract;
}

static bool has_own_names(const Type *type)
{
    return type->kind == HASA_KIND_ENUM || type->kind == HASA_KIND_FLAGS || type->kind == HASA_KIND_ENTRY;
}

static void compare_own_names(Diff *diff, FieldPair pair, const Type *old, const Type *next)
{
    if (old->kind == HASA_KIND_ENTRY && !takes(diff, next, "none")) {
        report_change(diff, pair, "none");
        return;
    }
    if (has_own_names(next) && !hasa_diff_first_time(diff, "names", old->header.name, next->header.name))
        return;
    const Header *name = NULL;
    for (size_t i = 0; (name = name_at(diff, old, i)) != NULL; i++) {
        if (takes(diff, next, name->name) || !is_saved_name(diff, old, i))
            continue;
        if (!has_own_names(next)) {
            report_change(diff, pair, name->name);
            return;
        }
        hasa_diff_report_gone(diff, next->kind == HASA_KIND_ENTRY ? "entry" : "name", name->name, name->at,
                              &next->header);
    }
}

static bool try_name(Diff *diff, FieldPair pair, const Type *old, const Type *next, const char *name)
{
    const char *noun = old->kind == HASA_KIND_ENTITY_TYPE ? "entity type" : old->header.name;
    if (takes(diff, next, name) || (old == next && hasa_diff_has_reported(diff, noun, name)))
        return true;
    if (old != next) {
        report_change(diff, pair, name);
        return false;
    }
    hasa_error(
        diff->diagnostics, pair.next->header.at,
        "field '%s' of %s may have been saved as the %s '%s', which is gone; put that name under 'was', or under "
        "the schema's 'retired'",
        pair.next->header.name, pair.owner->name, noun, name);
    return true;
}

static void compare_schema_names(Diff *diff, FieldPair pair, const Type *old, const Type *next)
{
    const Model *model = diff->old;
    const Symbols *symbols = hasa_symbols_of_kind(model, old->kind);
    bool going = try_name(diff, pair, old, next, "none");
    for (size_t i = 0; going && symbols && i < symbols->count; i++)
        going = try_name(diff, pair, old, next, symbols->items[i]->name);
    for (size_t i = 0; going && !symbols && i < model->entity_type_count; i++)
        going =
            model->entity_types[i]->abstract || try_name(diff, pair, old, next, model->entity_types[i]->header.name);
}

/* The two hardest things that a save can hold for a type that has no names. */
static const char *example_of(const Diff *diff, const Type *type, bool is_first)
{
    uint64_t all_bits = type->size < sizeof(uint64_t) ? (UINT64_C(1) << type->size * CHAR_BIT) - 1 : UINT64_MAX;
    switch (hasa_number_form(type->kind)) {
    case HASA_SIGNED:
        return hasa_arena_format(diff->arena, "%s%" PRIu64, is_first ? "" : "-", (all_bits >> 1) + !is_first);
    case HASA_UNSIGNED:
        return hasa_arena_format(diff->arena, "%" PRIu64, is_first ? all_bits : 0);
    case HASA_REAL:
        return !is_first ? "1" : type->size == sizeof(float) ? "0.1f" : "0.1";
    default:
        if (type->kind == HASA_KIND_BOOL)
            return is_first ? "true" : "false";
        if (type->kind == HASA_KIND_ENTITY)
            return is_first ? "e1" : "none";
        return is_first ? "line of text" : "null";
    }
}

static void compare_leaves(Diff *diff, FieldPair pair, const Type *old, const Type *next)
{
    if (has_own_names(old)) {
        compare_own_names(diff, pair, old, next);
    } else if (old->kind == HASA_KIND_ENTITY_TYPE || hasa_symbols_of_kind(diff->old, old->kind)) {
        compare_schema_names(diff, pair, old, next);
    } else if (old->kind != next->kind) {
        const char *first = example_of(diff, old, true), *second = example_of(diff, old, false);
        if (!takes(diff, next, first))
            report_change(diff, pair, first);
        else if (!takes(diff, next, second))
            report_change(diff, pair, second);
    }
}

/* What `of` allows */

/* Reports a saved text that the new field can read, but does not allow. `is_foreign` is for a name that the entity's
 * type lacked. */
static bool allows(Diff *diff, FieldPair pair, const char *text, bool is_foreign)
{
    Node node = {.kind = NODE_SCALAR, .quoted = is_foreign, .count = (uint32_t)strlen(text), .text = text};
    diff->reading.type = diff->type;
    const Value *value = hasa_read_scene_leaf(&diff->reading, &node, pair.next->type, &(Place){NULL, "", NULL});
    const char *problem = value ? hasa_name_problem(&diff->reading, pair.next, value) : NULL;
    diff->reading.type = NULL;
    if (problem)
        hasa_error(diff->diagnostics, pair.next->header.at, "field '%s' of %s may have been saved as %s",
                   pair.next->header.name, pair.owner->name, problem);
    return !problem;
}

static void compare_allowed_symbols(Diff *diff, FieldPair pair, const Type *old)
{
    MemberKind kind = hasa_member_kind(old);
    size_t own_count = diff->old_type ? hasa_member_count(diff->old_type, kind) : 0;
    NameMap own = {0};
    for (size_t i = 0; i < own_count; i++) {
        const char *name = hasa_member_symbol(diff->old_type, kind, i)->name;
        hasa_name_map_add(diff->arena, &own, name, i);
        /* The loss of a member has been reported. */
        bool is_gone = old == pair.next->type && hasa_search_member(diff->type, kind, name) == NAME_NOT_FOUND &&
                       hasa_diff_has_reported(diff, old->header.name, name);
        if (!is_gone && !allows(diff, pair, name, false))
            return;
    }
    const Symbols *symbols = hasa_symbols_of_kind(diff->old, old->kind);
    bool holds_foreign = !diff->old_type || !hasa_has_name_rule(&diff->reading, pair.old);
    for (size_t i = 0; holds_foreign && i < symbols->count; i++)
        if (hasa_name_map_find(&own, symbols->items[i]->name) == NAME_NOT_FOUND &&
            !allows(diff, pair, symbols->items[i]->name, true))
            return;
}

/* What the old field did not allow either is saved as unchecked, and so loads. */
static void compare_allowed(Diff *diff, FieldPair pair, const Type *old)
{
    if (hasa_symbols_of_kind(diff->old, old->kind)) {
        compare_allowed_symbols(diff, pair, old);
        return;
    }
    if (hasa_is_number(old))
        allows(diff, pair, example_of(diff, old, true), false);
    const Header *name = NULL;
    for (size_t i = 0; (name = name_at(diff, old, i)) != NULL; i++)
        if (is_saved_name(diff, old, i) &&
            (old->kind != HASA_KIND_ENTITY_TYPE || hasa_has_fitting_part(diff->old->entity_types[i], pair.old->of)))
            allows(diff, pair, name->name, false);
}

/* A field of a record that is compared in many entity types is still tried only once on each name of the schema. */
static void compare_values(Diff *diff, FieldPair pair, const Type *old, const Type *next)
{
    const char *place = hasa_arena_format(diff->arena, "%s.%s", pair.owner->name, pair.next->header.name);
    const char *of = pair.old->of_any ? "any" : hasa_term_name(pair.old->of);
    bool is_new = hasa_diff_first_time(
        diff, "values", place,
        hasa_arena_format(diff->arena, "%s:%s:%s", pair.old->header.name, old->header.name, of ? of : ""));
    if (is_new)
        compare_leaves(diff, pair, old, next);
    if (hasa_has_name_rule(&diff->reading, pair.next) && (is_new || next->kind != HASA_KIND_ENTITY_TYPE))
        compare_allowed(diff, pair, old);
}

/* Maps and records */

/* Gives the `position` of the first call that had an equal key. */
static size_t first_with_key(Diff *diff, NameMap *taken, const Type *type, const Value *key, size_t position)
{
    uint64_t bits = 0;
    hasa_pack_leaf(type, key, &bits, sizeof bits);
    return hasa_name_map_add(diff->arena, taken, hasa_arena_format(diff->arena, "%" PRIu64, bits), position);
}

/* A map has each key once, so two of its keys must not become one. */
static void compare_keys(Diff *diff, FieldPair pair)
{
    const Type *old = pair.old->key, *next = pair.next->key;
    compare_leaves(diff, pair, old, next);
    NameMap taken = {0};
    const Header *name = NULL;
    for (size_t i = 0; (name = name_at(diff, old, i)) != NULL; i++) {
        const Value *key = NULL;
        if (!is_saved_name(diff, old, i) || !reads_as(diff, next, name->name, &key) || !key)
            continue;
        size_t first = first_with_key(diff, &taken, next, key, i);
        if (first != i)
            hasa_error(
                diff->diagnostics, pair.next->header.at,
                "field '%s' of %s may have been saved with both keys '%s' and '%s', which are now one; retire one "
                "of them",
                pair.next->header.name, pair.owner->name, name_at(diff, old, first)->name, name->name);
    }
}

static bool has_fields(const Type *type)
{
    return type->kind == HASA_KIND_STRUCT || type->kind == HASA_KIND_ONE_OF;
}

static size_t count_saved(const Fields *fields)
{
    size_t count = 0;
    for (size_t i = 0; i < fields->count; i++)
        count += !hasa_is_local(&fields->items[i]);
    return count;
}

/* A one_of is saved as a struct with one field. */
static void compare_records(Diff *diff, FieldPair pair, const Type *old, const Type *next)
{
    if (old->kind == HASA_KIND_STRUCT && next->kind == HASA_KIND_ONE_OF && count_saved(&old->fields) != 1)
        report_change(diff, pair, NULL);
    else if (hasa_diff_is_new_pair(diff, "structs", old->header.name, next->header.name))
        hasa_diff_fields(diff, &old->fields,
                         (NewRecord){.header = &next->header,
                                     .open.fields = &next->fields,
                                     .has_one_field = old->kind == HASA_KIND_ONE_OF});
}

/* What a field holds, as a save shows it. */
typedef struct Form {
    const Type *type;
    size_t longest; /* of the list that its items are in; 0 for a single value */
} Form;

/* A C array is saved as its bare list. */
static Form form_of(const Type *type, size_t longest)
{
    return longest || !type->array ? (Form){type, longest} : (Form){type->fields.items[0].type, type->array};
}

static Form form_of_field(const Field *field)
{
    return form_of(field->type, field->list || field->buffer ? SIZE_MAX : field->array);
}

/* Flags are saved as a list of names, and also take one name that is in no list. */
static void compare_forms(Diff *diff, FieldPair pair, Form old, Form next)
{
    bool was_flags = !old.longest && old.type->kind == HASA_KIND_FLAGS;
    bool is_flags = !next.longest && next.type->kind == HASA_KIND_FLAGS;
    Form old_item = old.longest ? form_of(old.type, 0) : old, next_item = next.longest ? form_of(next.type, 0) : next;
    bool were_names =
        !old_item.longest && !has_fields(old_item.type) && (was_flags || old_item.type->kind != HASA_KIND_FLAGS);
    bool takes_names = !next_item.longest && !has_fields(next_item.type) && next_item.type->kind != HASA_KIND_OPAQUE;
    bool fits_leaves = is_flags || (was_flags ? next.longest >= old.type->constant_count && next.longest
                                              : !old.longest && !next.longest);
    if (old.longest && next.longest >= old.longest)
        compare_forms(diff, pair, old_item, next_item);
    else if (!old.longest && !next.longest && has_fields(old.type) && has_fields(next.type))
        compare_records(diff, pair, old.type, next.type);
    else if (were_names && takes_names && fits_leaves)
        compare_values(diff, pair, old_item.type, next_item.type);
    else
        report_change(diff, pair, NULL);
}

/* Maps whose keys are names are saved as structs are, so either may load as the other. */

static void compare_record_with_map(Diff *diff, FieldPair pair)
{
    const Type *old = pair.old->type;
    NameMap taken = {0};
    for (size_t i = 0; i < old->fields.count; i++) {
        const Field *field = &old->fields.items[i];
        const Value *key = NULL;
        if (hasa_is_local(field))
            continue;
        if (!reads_as(diff, pair.next->key, field->header.name, &key) ||
            (key && first_with_key(diff, &taken, pair.next->key, key, i) != i && old->kind == HASA_KIND_STRUCT)) {
            report_change(diff, pair, NULL);
            return;
        }
        if (key)
            compare_forms(diff, (FieldPair){field, pair.next, pair.owner}, form_of_field(field),
                          form_of(pair.next->type, 0));
    }
}

static void compare_map_with_struct(Diff *diff, FieldPair pair)
{
    const Type *key = pair.old->key, *next = pair.next->type;
    Field *fields = NULL, value = *pair.old;
    size_t count = 0;
    value.key = NULL;
    value.header.name = "none";
    if (key->kind != HASA_KIND_ENUM)
        *ARENA_PUSH(diff->arena, Field, fields, count) = value;
    const Header *name = NULL;
    for (size_t i = 0; (name = name_at(diff, key, i)) != NULL; i++) {
        value.header.name = name->name;
        if (is_saved_name(diff, key, i))
            *ARENA_PUSH(diff->arena, Field, fields, count) = value;
    }
    hasa_diff_fields(diff, &(Fields){.items = fields, .count = count},
                     (NewRecord){.header = &next->header, .open.fields = &next->fields});
}

static bool is_saved_by_field(const Field *field)
{
    return !hasa_has_items(field) && has_fields(field->type) && !field->type->array;
}

void hasa_diff_field(Diff *diff, FieldPair pair)
{
    const Type *old_key = pair.old->key, *next_key = pair.next->key;
    if (hasa_is_local(pair.next))
        return;
    if (old_key && next_key)
        compare_keys(diff, pair);
    if (!old_key == !next_key)
        compare_forms(diff, pair, form_of_field(pair.old), form_of_field(pair.next));
    else if (next_key && is_saved_by_field(pair.old))
        compare_record_with_map(diff, pair);
    else if (old_key && (has_own_names(old_key) || old_key->kind == HASA_KIND_ENTITY_TYPE) &&
             is_saved_by_field(pair.next) && pair.next->type->kind == HASA_KIND_STRUCT)
        compare_map_with_struct(diff, pair);
    else
        report_change(diff, pair, NULL);
}

void hasa_diff_fields(Diff *diff, const Fields *old, NewRecord next)
{
    const Fields *fields = next.open.fields;
    const char **taken_by = ARENA_ARRAY(diff->arena, const char *, fields ? hasa_field_count(fields) : 0);
    for (size_t i = 0; i < hasa_field_count(old); i++) {
        const Field *field = hasa_field_at(old, i);
        const char *name = field->header.name;
        if (hasa_is_local(field))
            continue;
        size_t position = fields ? hasa_search_field(fields, name) : NAME_NOT_FOUND;
        if (position == NAME_NOT_FOUND) {
            if (!hasa_diff_move(diff, field, &next) && next.header && !hasa_drops_field(next.header, &next.open, name))
                hasa_diff_report_gone(diff, "field", name, field->header.at, next.header);
            continue;
        }
        const Field *successor = hasa_field_at(fields, position);
        if (taken_by[position] && !next.has_one_field && !hasa_is_local(successor))
            hasa_diff_report_merged(diff, "field", taken_by[position], name, successor->header.at);
        taken_by[position] = name;
        hasa_diff_field(diff, (FieldPair){field, successor, next.header});
    }
}
