#include "c/literals.h"

#include "base/digits.h"
#include "c/scalars.h"
#include "schema/lookup.h"

#include <string.h>

enum { ARRAY_WIDTH = 116 };

/* The way to a value, innermost name first. It is spelled out only for a new array. */
typedef struct Place Place;
struct Place {
    const Place *outer;
    const char *name;
};

/* The scratch text is a stack: each add_ function appends to it, and `take` pops what was added since `start`. */

static void add(Literals *literals, const char *text)
{
    hasa_text_add(&literals->scratch, text);
}

static size_t mark(Literals *literals)
{
    literals->scratch.arena = literals->spelling->arena;
    return literals->scratch.length;
}

static const char *take(Literals *literals, size_t start)
{
    Text *scratch = &literals->scratch;
    const char *text = hasa_arena_copy(scratch->arena, scratch->bytes + start, scratch->length - start);
    scratch->length = start;
    return text;
}

/* Values that are already spelled */

/* `shape` is the field, type or set of fields that it is spelled under. Inside a library's struct it is spelled in
 * another way. */
static MemoKey key_of(const Literals *literals, const void *shape, const Value *value)
{
    return (MemoKey){value, (uint64_t)(uintptr_t)shape + literals->in_library_struct};
}

static const char *recall(const Literals *literals, const void *shape, const Value *value)
{
    return hasa_memo_find(&literals->known, key_of(literals, shape, value));
}

static const char *remember(Literals *literals, const void *shape, const Value *value, const char *text)
{
    hasa_memo_add(literals->spelling->arena, &literals->known, key_of(literals, shape, value), text);
    return text;
}

/* Whether spelling it again takes no longer than looking it up. */
static bool is_quickly_spelled(const Type *type)
{
    HasaNumberForm form = hasa_number_form(type->kind);
    return form == HASA_SIGNED || form == HASA_UNSIGNED || type->kind == HASA_KIND_BOOL;
}

/* Shared arrays */

static void add_place(Text *name, const Place *place)
{
    if (place->outer)
        add_place(name, place->outer);
    const char *words = hasa_snake_case(name->arena, place->name);
    if (*words)
        hasa_text_add_char(name, '_');
    hasa_text_add(name, words);
}

static const char *new_array_name(Literals *literals, const char *kind, const Place *place)
{
    Text name = {.arena = literals->spelling->arena};
    hasa_text_add(&name, hasa_c_function_name(literals->spelling, "world"));
    if (literals->file) {
        hasa_text_add_char(&name, '_');
        hasa_text_add(&name, literals->file);
    }
    hasa_text_add(&name, kind);
    add_place(&name, place);
    while (hasa_name_map_find(&literals->by_name, name.bytes) != NAME_NOT_FOUND) {
        hasa_text_add_char(&name, '_');
        hasa_text_add_unsigned(&name, literals->array_count);
    }
    hasa_name_map_add(name.arena, &literals->by_name, name.bytes, literals->array_count);
    return name.bytes;
}

/* Pops an array's initialiser, and gives the name of the one array with that content. It holds the field's
 * items, or for NULL characters. */
static const char *take_array(Literals *literals, size_t start, const Field *field, size_t count, const Place *place)
{
    const Spelling *spelling = literals->spelling;
    size_t length = literals->scratch.length - start;
    hasa_text_add_unsigned(&literals->scratch, count);
    const char *c_type = field ? hasa_c_item_type(spelling, field) : "char";
    add(literals, c_type);
    const char *content = take(literals, start);
    size_t position = hasa_name_map_add(spelling->arena, &literals->by_content, content, literals->array_count);
    if (position < literals->array_count)
        return literals->arrays[position].name;

    const char *name = new_array_name(literals, field ? "_list_of" : "_text_of", place);
    const char *declarator = hasa_arena_format(spelling->arena, "%s[%lu]", name, (unsigned long)count);
    *ARENA_PUSH(spelling->arena, SharedArray, literals->arrays, literals->array_count) = (SharedArray){
        .name = name,
        .declaration = field && !field->key ? hasa_c_declare_const(spelling, field->type, declarator)
                                            : hasa_arena_format(spelling->arena, "const %s %s", c_type, declarator),
        .lines = hasa_c_wrap_items(spelling->arena, hasa_arena_copy(spelling->arena, content, length), ARRAY_WIDTH),
    };
    return name;
}

static const char *spell_text(Literals *literals, const char *text, const Place *place)
{
    if (memchr(text, '\0', LONGEST_STRING_LITERAL + 1))
        return *text ? hasa_c_string(literals->spelling->arena, text) : "\"\"";
    const char *known = hasa_memo_find(&literals->known, (MemoKey){text, 0});
    if (known)
        return known;
    size_t length = strlen(text);
    size_t start = mark(literals);
    add(literals, "{");
    for (const char *next = text; *next; next++) {
        add(literals, "'");
        hasa_c_add_character(&literals->scratch, *next, '\'', false);
        add(literals, "', ");
    }
    add(literals, "'\\0'}");
    const char *name = take_array(literals, start, NULL, length + 1, place);
    hasa_memo_add(literals->spelling->arena, &literals->known, (MemoKey){text, 0}, name);
    return name;
}

/* Zeros. Nested in another initialiser, {0} warns unless it starts with a scalar, so each of these functions names the
 * way down to one. They give false where there is none: an opaque type may be a scalar or an aggregate. */

static bool add_zero_record(Literals *literals, const Fields *fields, bool first_is_first);

static bool add_zero_field(Literals *literals, const Field *field);

static bool is_scalar(const Type *type)
{
    HasaKind kind = type->kind;
    return kind != HASA_KIND_ENTITY && kind != HASA_KIND_STRUCT && kind != HASA_KIND_OPAQUE && kind != HASA_KIND_TEXT &&
           kind != HASA_KIND_ONE_OF;
}

static bool is_collection(const Field *field)
{
    return field->list || field->buffer || field->key;
}

static bool add_zero(Literals *literals, const Type *type)
{
    if (hasa_c_is_array(type))
        return add_zero_field(literals, &type->fields.items[0]);
    if (type->kind == HASA_KIND_STRUCT)
        return add_zero_record(literals, &type->fields, !type->c_type);
    add(literals, is_scalar(type) ? "0" : "{0}");
    return type->kind != HASA_KIND_OPAQUE;
}

static bool add_zero_field(Literals *literals, const Field *field)
{
    if (is_collection(field)) {
        add(literals, "{0}");
        return true;
    }
    add(literals, field->array ? "{" : "");
    bool done = add_zero(literals, field->type);
    add(literals, field->array ? "}" : "");
    return done;
}

static void add_designator(Literals *literals, const char *before, const char *name)
{
    add(literals, before);
    add(literals, name);
    add(literals, " = ");
}

/* Through the first field that has one; else "". */
static const char *spell_way_down(Literals *literals, const Fields *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        size_t start = mark(literals);
        add_designator(literals, "{.", fields->items[i].header.name);
        if (add_zero_field(literals, &fields->items[i])) {
            add(literals, "}");
            return take(literals, start);
        }
        literals->scratch.length = start;
    }
    return "";
}

static bool add_zero_record(Literals *literals, const Fields *fields, bool first_is_first)
{
    const Field *first = fields->items;
    if (fields->count == 0 || (first_is_first && !hasa_has_items(first) && is_scalar(first->type))) {
        add(literals, "{0}");
        return true;
    }
    const char *known = recall(literals, fields, NULL);
    known = known ? known : remember(literals, fields, NULL, spell_way_down(literals, fields));
    add(literals, known);
    return *known != '\0';
}

static bool embeds_parent(const Component *component)
{
    return component->parent && !component->parent->is_tag;
}

static bool add_zero_component(Literals *literals, const Component *component)
{
    size_t start = mark(literals);
    if (component->fields.count > 0 && add_zero_record(literals, &component->fields, !embeds_parent(component)))
        return true;
    literals->scratch.length = start;
    const Link *link = component->link_count ? component->links[component->link_count - 1] : NULL;
    bool done = true;
    if (link && link->owner == component) {
        add_designator(literals, "{.", link->header.name);
        add(literals, "NULL");
    } else if (embeds_parent(component)) {
        add_designator(literals, "{.", hasa_snake_case(literals->spelling->arena, component->parent->header.name));
        done = add_zero_component(literals, component->parent);
    } else {
        return false;
    }
    add(literals, "}");
    return done;
}

static bool add_zero_props(Literals *literals, const Component *component)
{
    if (component->props.count > 0)
        return add_zero_record(literals, &component->props, component->props.first == 0);
    add_designator(literals, "{.", hasa_snake_case(literals->spelling->arena, component->parent->header.name));
    bool done = add_zero_props(literals, component->parent);
    add(literals, "}");
    return done;
}

static const char *take_zero(Literals *literals, size_t start, bool done)
{
    if (done)
        return take(literals, start);
    literals->scratch.length = start;
    return "{0}";
}

/* Values that are not zero */

static void add_value(Literals *literals, const Type *type, const Value *value, const Place *place);
static const char *spell_field(Literals *literals, const Field *field, const Value *value, const Place *place);

static const char *spell_value(Literals *literals, const Type *type, const Value *value, const Place *place)
{
    const char *known = recall(literals, type, value);
    if (known)
        return known;
    size_t start = mark(literals);
    add_value(literals, type, value, place);
    return remember(literals, type, value, take(literals, start));
}

/* For a value that many others may hold. */
static void add_shared_value(Literals *literals, const Type *type, const Value *value, const Place *place)
{
    if (is_quickly_spelled(type))
        add_value(literals, type, value, place);
    else
        add(literals, spell_value(literals, type, value, place));
}

/* Adds `.name = value` for each field that is not zero. `before` leads the first. */
static void add_members(Literals *literals, const Fields *fields, const Value *const *values, const char *before,
                        const Place *place)
{
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        if (values[i]->is_zero)
            continue;
        add_designator(literals, before, field->header.name);
        const Place inner = {.outer = place, .name = field->header.name};
        if (hasa_has_items(field))
            add(literals, spell_field(literals, field, values[i], &inner));
        else
            add_shared_value(literals, field->type, values[i], &inner);
        before = ", .";
    }
}

static void add_choice(Literals *literals, const Type *type, const Value *value, const Place *place)
{
    const Field *field = &type->fields.items[value->choice];
    add_designator(literals, "{.", "kind");
    add(literals, hasa_c_constant(literals->spelling, type->header.name, field->header.name));
    if (!value->chosen->is_zero) {
        add_designator(literals, ", .as.", field->header.name);
        add(literals,
            spell_field(literals, field, value->chosen, &(Place){.outer = place, .name = field->header.name}));
    }
    add(literals, "}");
}

static void add_text(Literals *literals, const char *text, const Place *place)
{
    add_designator(literals, "{.", "chars");
    add(literals, spell_text(literals, text, place));
    if (*text) {
        add_designator(literals, ", .", "length");
        hasa_text_add_unsigned(&literals->scratch, strlen(text));
    }
    add(literals, "}");
}

static void add_value(Literals *literals, const Type *type, const Value *value, const Place *place)
{
    if (hasa_c_is_array(type)) {
        add(literals, spell_field(literals, &type->fields.items[0], value->items[0], place));
    } else if (type->kind == HASA_KIND_STRUCT) {
        /* A library's member may be of its own enum, which takes a plain int but warns of another enum's constant. */
        bool outer = literals->in_library_struct;
        literals->in_library_struct |= type->c_type != NULL;
        add_members(literals, &type->fields, value->items, "{.", place);
        add(literals, "}");
        literals->in_library_struct = outer;
    } else if (type->kind == HASA_KIND_ONE_OF) {
        add_choice(literals, type, value, place);
    } else if (type->kind == HASA_KIND_TEXT) {
        add_text(literals, value->string, place);
    } else if (type->kind == HASA_KIND_STRING) {
        add(literals, spell_text(literals, value->string, place));
    } else {
        add(literals, literals->in_library_struct && type->kind == HASA_KIND_ENUM ? "(int)" : "");
        hasa_c_add_scalar(&literals->scratch, literals->spelling, type, value);
    }
}

/* Aggregates that are zero are left out. Gives false, and an open brace, if that left nothing. */
static bool add_items(Literals *literals, const Type *type, const Value *value, size_t length, const Place *place)
{
    bool scalars = is_scalar(type);
    if (length > value->count && type->initial->is_zero)
        length = value->count;
    size_t next = 0;
    add(literals, "{");
    for (size_t i = 0; i < length; i++) {
        const Value *item = i < value->count ? value->items[i] : type->initial;
        if (item->is_zero && !scalars)
            continue;
        add(literals, next ? ", " : "");
        if (i != next) {
            add(literals, "[");
            hasa_text_add_unsigned(&literals->scratch, i);
            add(literals, "] = ");
        }
        add_shared_value(literals, type, item, place);
        next = i + 1;
    }
    add(literals, next ? "}" : "");
    return next > 0;
}

static void add_map_items(Literals *literals, const Field *field, const Value *map, const Place *place)
{
    for (size_t i = 0; i < map->count; i++) {
        const Value *const *pair = map->items[i]->items;
        add_designator(literals, i ? ", {." : "{{.", "key");
        add_value(literals, field->key, pair[MAP_KEY], place);
        if (!pair[MAP_VALUE]->is_zero || is_scalar(field->type)) {
            add_designator(literals, ", .", "value");
            add_shared_value(literals, field->type, pair[MAP_VALUE], place);
        }
        add(literals, "}");
    }
    add(literals, "}");
}

/* The items of a buffer or map are not const in C. A default is only ever copied, so it can still share the array. */
static void add_collection(Literals *literals, const Field *field, const Value *value, const Place *place)
{
    size_t start = mark(literals);
    if (field->key)
        add_map_items(literals, field, value, place);
    else if (!add_items(literals, field->type, value, value->count, place))
        add(literals, "0}");
    const char *name = take_array(literals, start, field, value->count, place);
    add_designator(literals, "{.", "items");
    if (!field->list) {
        const char *c_type = hasa_c_item_type(literals->spelling, field);
        add(literals, hasa_arena_format(literals->spelling->arena, "(%s%s*)", c_type, strchr(c_type, '*') ? "" : " "));
    }
    add(literals, name);
    add_designator(literals, ", .", "count");
    hasa_text_add_unsigned(&literals->scratch, value->count);
    add(literals, "}");
}

static const char *spell_field(Literals *literals, const Field *field, const Value *value, const Place *place)
{
    const char *known = recall(literals, field, value);
    if (known)
        return known;
    size_t start = mark(literals);
    if (is_collection(field))
        add_collection(literals, field, value, place);
    else if (field->array)
        add_items(literals, field->type, value, field->array, place);
    else
        add_value(literals, field->type, value, place);
    return remember(literals, field, value, take(literals, start));
}

/* `fields` are the component's own fields, or its own props. The record starts with `zeros` inherited zeros. */
static void add_component(Literals *literals, const Component *component, const Fields *fields, const Value *record,
                          size_t zeros, const Place *place)
{
    bool inherits = zeros < fields->first;
    if (inherits) {
        const Component *parent = component->parent;
        add_designator(literals, "{.", hasa_snake_case(literals->spelling->arena, parent->header.name));
        add_component(literals, parent, fields == &component->props ? &parent->props : &parent->fields, record, zeros,
                      place);
    }
    add_members(literals, fields, record->items + fields->first, inherits ? ", ." : "{.", place);
    add(literals, "}");
}

const char *hasa_c_value(Literals *literals, const Type *type, const Value *value, const char *place)
{
    size_t start = mark(literals);
    if (type->kind == HASA_KIND_OPAQUE || (value->is_zero && !is_scalar(type)))
        return take_zero(literals, start, add_zero(literals, type));
    return spell_value(literals, type, value, &(Place){.name = place});
}

const char *hasa_c_field_value(Literals *literals, const Field *field, const Value *value, const char *place)
{
    if (!hasa_has_items(field))
        return hasa_c_value(literals, field->type, value, place);
    size_t start = mark(literals);
    if (value->is_zero)
        return take_zero(literals, start, add_zero_field(literals, field));
    return spell_field(literals, field, value, &(Place){.name = place});
}

static const char *spell_component(Literals *literals, const Component *component, const Fields *fields,
                                   const Value *record, const char *place)
{
    const char *known = recall(literals, fields, record);
    if (known)
        return known;
    size_t start = mark(literals);
    if (record->is_zero) {
        bool done = (fields == &component->props ? add_zero_props : add_zero_component)(literals, component);
        return remember(literals, fields, record, take_zero(literals, start, done));
    }
    size_t zeros = 0;
    while (zeros < fields->first && record->items[zeros]->is_zero)
        zeros++;
    add_component(literals, component, fields, record, zeros, &(Place){.name = place});
    return remember(literals, fields, record, take(literals, start));
}

const char *hasa_c_component_value(Literals *literals, const Component *component, const Value *record,
                                   const char *place)
{
    return spell_component(literals, component, &component->fields, record, place);
}

const char *hasa_c_props_value(Literals *literals, const Component *component, const Value *record, const char *place)
{
    return spell_component(literals, component, &component->props, record, place);
}

const char *hasa_c_text(Literals *literals, const char *text, const char *place)
{
    return spell_text(literals, text, &(Place){.name = place});
}
