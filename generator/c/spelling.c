#include "c/spelling.h"

#include "base/digits.h"
#include "c/reserved.h"
#include "schema/lookup.h"

#include <string.h>

typedef enum Case { CASE_SNAKE, CASE_PASCAL, CASE_UPPER } Case;

static bool is_upper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

static bool starts_word(const char *name, const char *at)
{
    if (at == name || at[-1] == '_')
        return true;
    return is_upper(*at) && (is_lower(at[-1]) || (at[-1] >= '0' && at[-1] <= '9'));
}

static char in_case(char letter, Case style, bool first_of_word)
{
    if (style == CASE_SNAKE)
        return (char)(is_upper(letter) ? letter - 'A' + 'a' : letter);
    return (char)((style == CASE_UPPER || first_of_word) && is_lower(letter) ? letter - 'a' + 'A' : letter);
}

/* The prefix as it is, then the words of the two names. */
static const char *join_words(Arena *arena, Case style, const char *prefix, const char *first, const char *second)
{
    size_t length = strlen(prefix);
    char *joined = ARENA_ARRAY(arena, char, length + 2 * (strlen(first) + strlen(second)) + 1);
    memcpy(joined, prefix, length + 1);
    const char *names[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (const char *at = names[i]; *at; at++) {
            if (*at == '_')
                continue;
            bool first_of_word = starts_word(names[i], at);
            if (first_of_word && length > 0 && style != CASE_PASCAL)
                joined[length++] = '_';
            joined[length++] = in_case(*at, style, first_of_word);
        }
    }
    return joined;
}

const char *hasa_snake_case(Arena *arena, const char *name)
{
    return join_words(arena, CASE_SNAKE, "", name, "");
}

const char *hasa_pascal_case(Arena *arena, const char *name)
{
    return join_words(arena, CASE_PASCAL, "", name, "");
}

const char *hasa_upper_case(Arena *arena, const char *name)
{
    return join_words(arena, CASE_UPPER, "", name, "");
}

Spelling hasa_spelling(Arena *arena, const Model *model)
{
    const char *prefix = model->prefix.text ? model->prefix.text : "";
    return (Spelling){
        .arena = arena,
        .model = model,
        .function_prefix = hasa_snake_case(arena, prefix),
        .type_prefix = hasa_pascal_case(arena, prefix),
        .constant_prefix = hasa_upper_case(arena, prefix),
    };
}

const char *hasa_c_type_name(const Spelling *spelling, const char *name)
{
    return join_words(spelling->arena, CASE_PASCAL, spelling->type_prefix, name, "");
}

const char *hasa_c_function_name(const Spelling *spelling, const char *name)
{
    return join_words(spelling->arena, CASE_SNAKE, spelling->function_prefix, name, "");
}

const char *hasa_c_constant(const Spelling *spelling, const char *group, const char *name)
{
    return join_words(spelling->arena, CASE_UPPER, spelling->constant_prefix, group, name);
}

const char *hasa_c_unless_taken(const Spelling *spelling, const char *identifier)
{
    return hasa_name_map_find(&spelling->taken, identifier) == NAME_NOT_FOUND ? identifier : NULL;
}

const char *hasa_c_type(const Spelling *spelling, const Type *type)
{
    if (hasa_is_builtin(type))
        return hasa_builtin_c_type(type->kind);
    return join_words(spelling->arena, CASE_PASCAL, spelling->type_prefix, type->header.name,
                      type->kind == HASA_KIND_ENTRY ? "Id" : "");
}

bool hasa_c_is_array(const Type *type)
{
    return type->array > 0;
}

const char *hasa_c_type_word(Arena *arena, const Type *type)
{
    const char *name = type->header.name;
    size_t length = strlen(name);
    bool has_suffix = hasa_is_builtin(type) && strcmp(name + length - 2, "_t") == 0;
    return has_suffix ? hasa_arena_copy(arena, name, length - 2) : name;
}

const char *hasa_c_collection_name(Arena *arena, const Field *field)
{
    if (field->key)
        return hasa_arena_format(arena, "%s_%s_Map", hasa_c_type_word(arena, field->key),
                                 hasa_c_type_word(arena, field->type));
    return hasa_arena_format(arena, "%s_%s", hasa_c_type_word(arena, field->type), field->buffer ? "Buffer" : "List");
}

const char *hasa_c_field_type(const Spelling *spelling, const Field *field)
{
    if (!field->list && !field->buffer && !field->key)
        return hasa_c_type(spelling, field->type);
    return hasa_c_type_name(spelling, hasa_c_collection_name(spelling->arena, field));
}

const char *hasa_c_item_type(const Spelling *spelling, const Field *field)
{
    if (!field->key)
        return hasa_c_type(spelling, field->type);
    return hasa_arena_format(spelling->arena, "%sItem", hasa_c_field_type(spelling, field));
}

const char *hasa_c_props_type(const Spelling *spelling, const Component *component)
{
    return join_words(spelling->arena, CASE_PASCAL, spelling->type_prefix, component->header.name, "Props");
}

/* What goes before a declarator: `float `, `const float `, `const char *` or `const char *const `. */
static Text start_declaration(Arena *arena, const char *c_type, bool constant)
{
    Text text = {.arena = arena};
    bool pointer = strchr(c_type, '*') != NULL;
    if (constant && !pointer)
        hasa_text_add(&text, "const ");
    hasa_text_add(&text, c_type);
    if (!pointer)
        hasa_text_add_char(&text, ' ');
    else if (constant)
        hasa_text_add(&text, "const ");
    return text;
}

static const char *declare(const Spelling *spelling, const Type *type, bool constant, const char *declarator)
{
    Text text = start_declaration(spelling->arena, hasa_c_type(spelling, type), constant);
    hasa_text_add(&text, declarator);
    return hasa_text_string(&text);
}

const char *hasa_c_declare(const Spelling *spelling, const Type *type, const char *declarator)
{
    return declare(spelling, type, false, declarator);
}

const char *hasa_c_declare_const(const Spelling *spelling, const Type *type, const char *declarator)
{
    return declare(spelling, type, true, declarator);
}

static const char *declare_field(const Spelling *spelling, const Field *field, bool constant, bool pointer)
{
    Text text = start_declaration(spelling->arena, hasa_c_field_type(spelling, field), constant);
    if (pointer)
        hasa_text_add_char(&text, '*');
    hasa_text_add(&text, field->header.name);
    if (field->array) {
        hasa_text_add_char(&text, '[');
        hasa_text_add_unsigned(&text, field->array);
        hasa_text_add_char(&text, ']');
    }
    return hasa_text_string(&text);
}

const char *hasa_c_member(const Spelling *spelling, const Field *field)
{
    return declare_field(spelling, field, false, false);
}

static bool has_array_type(const Field *argument)
{
    return !argument->list && hasa_c_is_array(argument->type);
}

const char *hasa_c_parameter(const Spelling *spelling, const Field *argument)
{
    /* An array is a pointer already, so only `pass: out` may let the method write to it. */
    if (argument->array)
        return declare_field(spelling, argument, argument->pass != PASS_OUT, false);
    /* So is a library's array type. Libraries seldom take those as const, so by value the method is given a copy. */
    bool pointer = argument->pass != PASS_BY_VALUE && !has_array_type(argument);
    return declare_field(spelling, argument, argument->pass == PASS_IN, pointer);
}

const char *hasa_c_stored_argument(const Spelling *spelling, const Field *argument)
{
    if (argument->array)
        return declare(spelling, argument->type, argument->pass != PASS_OUT,
                       hasa_arena_format(spelling->arena, "*%s", argument->header.name));
    if (!has_array_type(argument))
        return hasa_c_parameter(spelling, argument);
    /* The library's items may be `long` where `as` says int64_t; only those of an array of arrays are known exactly. */
    const Type *item = argument->type->as;
    const char *constant = argument->pass == PASS_IN ? "const " : "";
    return hasa_arena_format(spelling->arena, "%s%s *%s", constant,
                             hasa_c_is_array(item) ? hasa_c_type(spelling, item) : "void", argument->header.name);
}

static bool is_argument(const char *name, const Fields *arguments)
{
    for (size_t i = 0; arguments && i < arguments->count; i++)
        if (strcmp(arguments->items[i].header.name, name) == 0)
            return true;
    return false;
}

const char *hasa_c_free_name(Arena *arena, const char *wanted, const Fields *arguments)
{
    if (!is_argument(wanted, arguments) && !hasa_why_reserved(wanted, SCOPE_MEMBER))
        return wanted;
    const char *name = hasa_arena_format(arena, "%s_", wanted);
    for (unsigned number = 2; is_argument(name, arguments); number++)
        name = hasa_arena_format(arena, "%s_%u", wanted, number);
    return name;
}

const char *hasa_c_string(Arena *arena, const char *text)
{
    Text literal = {.arena = arena};
    hasa_text_add_char(&literal, '"');
    for (const char *at = text; *at;) {
        const char *plain = at;
        while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\' && *at != '?')
            at++;
        hasa_text_append(&literal, plain, (size_t)(at - plain));
        if (*at) {
            hasa_c_add_character(&literal, *at, '"', at > text && at[-1] == '?');
            at++;
        }
    }
    hasa_text_add_char(&literal, '"');
    return hasa_text_string(&literal);
}

void hasa_c_add_character(Text *literal, char character, char quote, bool after_question_mark)
{
    unsigned char byte = (unsigned char)character;
    if (character == quote || character == '\\' || (character == '?' && after_question_mark)) {
        hasa_text_add_char(literal, '\\');
        hasa_text_add_char(literal, character);
    } else if (byte >= ' ' && byte <= '~') {
        hasa_text_add_char(literal, character);
    } else if (character == '\n' || character == '\t') {
        hasa_text_add(literal, character == '\n' ? "\\n" : "\\t");
    } else {
        /* An octal escape ends after three digits, where a hexadecimal one would run on. */
        const char octal[] = {'\\', (char)('0' + byte / 64), (char)('0' + byte / 8 % 8), (char)('0' + byte % 8)};
        hasa_text_append(literal, octal, sizeof octal);
    }
}
