#include "c/spelling.h"

#include "base/digits.h"
#include "c/reserved.h"

#include <string.h>

typedef enum Case { CASE_SNAKE, CASE_PASCAL, CASE_UPPER } Case;

typedef struct BuiltIn {
    const char *c_type;
    const char *list;
} BuiltIn;

static const BuiltIn built_ins[] = {
    [HASA_KIND_BOOL] = {"bool", "BoolList"},
    [HASA_KIND_INT] = {"int", "IntList"},
    [HASA_KIND_INT8] = {"int8_t", "Int8List"},
    [HASA_KIND_INT16] = {"int16_t", "Int16List"},
    [HASA_KIND_INT32] = {"int32_t", "Int32List"},
    [HASA_KIND_INT64] = {"int64_t", "Int64List"},
    [HASA_KIND_UINT8] = {"uint8_t", "Uint8List"},
    [HASA_KIND_UINT16] = {"uint16_t", "Uint16List"},
    [HASA_KIND_UINT32] = {"uint32_t", "Uint32List"},
    [HASA_KIND_UINT64] = {"uint64_t", "Uint64List"},
    [HASA_KIND_FLOAT] = {"float", "FloatList"},
    [HASA_KIND_DOUBLE] = {"double", "DoubleList"},
    [HASA_KIND_STRING] = {"const char *", "StringList"},
    [HASA_KIND_ENTITY] = {"HasaEntity", "EntityList"},
    [HASA_KIND_STATE] = {"HasaState", "StateList"},
    [HASA_KIND_CONDITION] = {"HasaCondition", "ConditionList"},
    [HASA_KIND_PART] = {"HasaPart", "PartList"},
    [HASA_KIND_ENTITY_TYPE] = {"HasaType", "EntityTypeList"},
};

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

static bool is_built_in(const Type *type)
{
    return (size_t)type->kind < COUNT_OF(built_ins);
}

const char *hasa_c_type(const Spelling *spelling, const Type *type)
{
    return is_built_in(type) ? built_ins[type->kind].c_type : hasa_c_type_name(spelling, type->header.name);
}

const char *hasa_c_list_type(const Spelling *spelling, const Type *item)
{
    if (is_built_in(item))
        return hasa_c_type_name(spelling, built_ins[item->kind].list);
    return join_words(spelling->arena, CASE_PASCAL, spelling->type_prefix, item->header.name, "List");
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

const char *hasa_c_list_items(const Spelling *spelling, const Type *item)
{
    return declare(spelling, item, true, "*items");
}

static const char *declare_field(const Spelling *spelling, const Field *field, bool constant, bool pointer)
{
    const char *c_type = field->list ? hasa_c_list_type(spelling, field->type) : hasa_c_type(spelling, field->type);
    Text text = start_declaration(spelling->arena, c_type, constant);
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

const char *hasa_c_parameter(const Spelling *spelling, const Field *argument)
{
    /* An array is a pointer already, so only `pass: out` may let the method write to it. */
    if (argument->array)
        return declare_field(spelling, argument, argument->pass != PASS_OUT, false);
    return declare_field(spelling, argument, argument->pass == PASS_IN, argument->pass != PASS_BY_VALUE);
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
    for (const char *at = text; *at; at++)
        hasa_c_add_character(&literal, *at, '"', at > text && at[-1] == '?');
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
