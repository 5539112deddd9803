#include "yaml/scalar.h"

#include "base/unicode.h"
#include "yaml/number.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_QUOTE = 80 };

#define DIGITS "0123456789"

const char *hasa_node_describe(Arena *arena, const Node *node)
{
    if (node->kind == NODE_EMPTY || node->kind == NODE_INVALID)
        return "nothing";
    if (node->kind != NODE_SCALAR)
        return node->kind == NODE_MAP ? "a map" : "a list";
    size_t length = 0;
    while (length < node->count && length < LONGEST_QUOTE)
        length += hasa_utf8_decode(node->text + length, node->count - length).size;
    return hasa_arena_format(arena, "'%.*s%s'", (int)length, node->text, length < node->count ? "..." : "");
}

/* The first character that is not printable ASCII; its size is 0 if there is none. */
static Character first_unusual(const Node *node)
{
    for (size_t i = 0; i < node->count; i++)
        if ((unsigned char)node->text[i] < ' ' || (unsigned char)node->text[i] > '~')
            return hasa_utf8_decode(node->text + i, node->count - i);
    return (Character){0};
}

static const char *name_the_character(Arena *arena, Character character)
{
    return hasa_arena_format(arena, "; it holds %s", hasa_character_name(arena, character));
}

const char *hasa_scalar_hint(Arena *arena, const Node *node)
{
    if (node->kind != NODE_SCALAR)
        return "";
    Character unusual = first_unusual(node);
    if (unusual.size)
        return name_the_character(arena, unusual);
    if (node->quoted)
        return "";
    const char *colon = strchr(node->text, ':');
    if (colon && colon[1] != ':' && !is_ascii_digit(node->text[0]))
        return "; put a space after ':'";
    if (strstr(node->text, " - "))
        return "; if '-' starts an item, line it up with the '-' above it";
    if (node->text[0] == '-' && is_name_byte(node->text[1]) && !is_ascii_digit(node->text[1]))
        return "; if this is a list, put a space after '-'";
    if (strchr(node->text, ','))
        return "; if this is a list, put it in [brackets]";
    return strchr(node->text, ' ') ? "; if these are separate items, put a comma between them" : "";
}

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

bool hasa_scalar_split_by_comma(const Node *first, const Node *second)
{
    if (first->kind != NODE_SCALAR || second->kind != NODE_SCALAR || first->quoted || second->quoted)
        return false;
    if (first->at.source != second->at.source || first->at.line != second->at.line ||
        second->at.column - first->at.column != first->at.width + 1)
        return false;
    const char *whole = skip_sign(first->text);
    return *whole && !whole[strspn(whole, DIGITS)] && is_ascii_digit(second->text[0]);
}

static bool refuse(Diagnostics *diagnostics, const Node *node, const char *what, const char *expected, const char *hint)
{
    if (node->kind == NODE_EMPTY)
        hasa_error(diagnostics, node->at, "%s has no value; it must be %s", what, expected);
    else if (node->kind != NODE_INVALID)
        hasa_error(diagnostics, node->at, "%s must be %s, not %s%s", what, expected,
                   hasa_node_describe(diagnostics->arena, node), hint);
    return false;
}

bool hasa_scalar_bool(Diagnostics *diagnostics, const Node *node, const char *what, bool *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "n", "y", "0", "1"};
    for (size_t i = 0; node->kind == NODE_SCALAR && i < COUNT_OF(words); i++) {
        if (equals_ignoring_case(node->text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return refuse(diagnostics, node, what, "true or false", hasa_scalar_hint(diagnostics->arena, node));
}

static const char *malformed_hint(Arena *arena, const Node *node)
{
    if (node->kind != NODE_SCALAR)
        return "";
    const char *whole = skip_sign(node->text);
    const char *rest = whole + strspn(whole, DIGITS ".");
    if (rest[0] == ',' && is_ascii_digit(rest[1]))
        return "; a comma could mark decimals or thousands: write 1.5 for a decimal comma, and 1500 or 1_500 for "
               "thousands";
    if (first_unusual(node).size || (rest != whole && rest[0] == ' ' && is_ascii_digit(*skip_sign(rest + 1))) ||
        strstr(rest, " - "))
        return hasa_scalar_hint(arena, node);
    return "";
}

static const char *number_hint(Arena *arena, const Node *node, NumberStatus status)
{
    if (status == NUMBER_LEADING_ZERO)
        return "; a leading zero could mean octal or decimal: drop it, or write 0o for octal";
    if (status == NUMBER_GROUPED)
        return "; the point could mark decimals or thousands: write 1 for one, and 1000 or 1_000 for a thousand";
    return status == NUMBER_MALFORMED ? malformed_hint(arena, node) : "";
}

/* Leaves a number that needs more than 64 bits for the caller to report, with its range. */
static bool read_integer(Diagnostics *diagnostics, const Node *node, const char *what, Integer *value, bool *too_large)
{
    NumberStatus status = node->kind == NODE_SCALAR ? hasa_parse_integer(node->text, value) : NUMBER_MALFORMED;
    *too_large = status == NUMBER_TOO_LARGE;
    if (status == NUMBER_OK || *too_large)
        return true;
    return refuse(diagnostics, node, what, "a whole number", number_hint(diagnostics->arena, node, status));
}

static bool out_of_range(Diagnostics *diagnostics, const Node *node, const char *what, const char *range)
{
    hasa_error(diagnostics, node->at, "%s is out of range for %s, which takes %s",
               hasa_node_describe(diagnostics->arena, node), what, range);
    return false;
}

bool hasa_scalar_signed(Diagnostics *diagnostics, const Node *node, const char *what, int64_t min, int64_t max,
                        int64_t *value)
{
    Integer number = {0};
    bool too_large = false;
    if (!read_integer(diagnostics, node, what, &number, &too_large))
        return false;
    bool negative = number.negative && number.magnitude;
    if (!too_large && number.magnitude - negative <= INT64_MAX) {
        int64_t result = negative ? -(int64_t)(number.magnitude - 1) - 1 : (int64_t)number.magnitude;
        if (result >= min && result <= max) {
            *value = result;
            return true;
        }
    }
    return out_of_range(diagnostics, node, what,
                        hasa_arena_format(diagnostics->arena, "%" PRId64 " to %" PRId64, min, max));
}

bool hasa_scalar_unsigned(Diagnostics *diagnostics, const Node *node, const char *what, uint64_t max, uint64_t *value)
{
    Integer number = {0};
    bool too_large = false;
    if (!read_integer(diagnostics, node, what, &number, &too_large))
        return false;
    if (too_large || number.magnitude > max || (number.negative && number.magnitude))
        return out_of_range(diagnostics, node, what, hasa_arena_format(diagnostics->arena, "0 to %" PRIu64, max));
    *value = number.magnitude;
    return true;
}

typedef struct RealRange {
    const char *whole;
    const char *near_zero;
} RealRange;

static bool check_real(Diagnostics *diagnostics, const Node *node, const char *what, NumberStatus status,
                       RealRange range)
{
    if (status == NUMBER_TOO_LARGE || status == NUMBER_TOO_SMALL)
        return out_of_range(diagnostics, node, what, status == NUMBER_TOO_LARGE ? range.whole : range.near_zero);
    return status == NUMBER_OK ||
           refuse(diagnostics, node, what, "a number", number_hint(diagnostics->arena, node, status));
}

bool hasa_scalar_float(Diagnostics *diagnostics, const Node *node, const char *what, float *value)
{
    const RealRange range = {"-3.4028235e+38 to 3.4028235e+38", "0, but nothing else closer to it than 1e-45"};
    float number = 0;
    NumberStatus status = node->kind == NODE_SCALAR ? hasa_parse_float(node->text, &number) : NUMBER_MALFORMED;
    if (status == NUMBER_OK)
        *value = number;
    return check_real(diagnostics, node, what, status, range);
}

bool hasa_scalar_double(Diagnostics *diagnostics, const Node *node, const char *what, double *value)
{
    const RealRange range = {"-1.7976931348623157e+308 to 1.7976931348623157e+308",
                             "0, but nothing else closer to it than 5e-324"};
    double number = 0;
    NumberStatus status = node->kind == NODE_SCALAR ? hasa_parse_double(node->text, &number) : NUMBER_MALFORMED;
    if (status == NUMBER_OK)
        *value = number;
    return check_real(diagnostics, node, what, status, range);
}

bool hasa_scalar_is_null(const Node *node)
{
    static const char *const words[] = {"~", "null", "Null", "NULL"};
    for (size_t i = 0; node->kind == NODE_SCALAR && !node->quoted && i < COUNT_OF(words); i++)
        if (node->text[0] == words[i][0] && strcmp(node->text, words[i]) == 0)
            return true;
    return false;
}

bool hasa_scalar_string(Diagnostics *diagnostics, const Node *node, const char *what, const char **value)
{
    if (node->kind == NODE_EMPTY)
        return refuse(diagnostics, node, what, "a string, such as \"\"", "");
    if (node->kind != NODE_SCALAR)
        return refuse(diagnostics, node, what, "a string", "; if this is text, put it in quotes");
    *value = hasa_scalar_is_null(node) ? "" : node->text;
    return true;
}

bool hasa_scalar_name(Diagnostics *diagnostics, const Node *node, const char *what, const char **value)
{
    if (node->kind != NODE_SCALAR || node->count == 0)
        return refuse(diagnostics, node, what, "a name", "");
    const char *end = node->text;
    while (is_name_byte(*end))
        end++;
    if (!*end && !is_ascii_digit(node->text[0])) {
        *value = node->text;
        return true;
    }
    if (!*end)
        return refuse(diagnostics, node, what, "a name", "; a name cannot start with a digit");
    const char *hint = hasa_scalar_hint(diagnostics->arena, node);
    if (!*hint)
        hint = name_the_character(diagnostics->arena, hasa_utf8_decode(end, strlen(end)));
    return refuse(diagnostics, node, what, "a name of ASCII letters, digits and '_'", hint);
}
