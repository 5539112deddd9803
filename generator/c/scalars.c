#include "c/scalars.h"

#include "base/digits.h"
#include "yaml/scalar.h"

#include <math.h>
#include <string.h>

/* Whole numbers below this are exact in a float, and short enough to need no exponent. */
enum { SMALL_WHOLE_NUMBER = 1000000 };

static void add_signed(Text *out, int64_t number)
{
    /* C has no negative literals, and these two have no positive twin of their width. */
    if (number == INT64_MIN)
        hasa_text_add(out, "INT64_MIN");
    else if (number == INT32_MIN)
        hasa_text_add(out, "INT32_MIN");
    else
        hasa_text_add_signed(out, number);
}

static void add_unsigned(Text *out, uint64_t number)
{
    hasa_text_add_unsigned(out, number);
    if (number > INT32_MAX)
        hasa_text_add_char(out, 'u');
}

static void add_magnitude(Text *out, double magnitude, bool single)
{
    if (magnitude < SMALL_WHOLE_NUMBER && (double)(uint32_t)magnitude == magnitude) {
        hasa_text_add_unsigned(out, (uint32_t)magnitude);
        hasa_text_add(out, ".0");
        return;
    }
    char text[NUMBER_TEXT_SIZE];
    size_t length = single ? hasa_print_float(text, (float)magnitude) : hasa_print_double(text, magnitude);
    hasa_text_append(out, text, length);
    if (!strpbrk(text, ".e"))
        hasa_text_add(out, ".0");
}

static void add_real(Text *out, double number, bool single)
{
    bool negative = signbit(number);
    if (negative)
        hasa_text_add_char(out, '-');
    if (!isfinite(number)) {
        hasa_text_add(out, single ? "" : "(double)");
        hasa_text_add(out, isnan(number) ? "NAN" : "INFINITY");
        return;
    }
    add_magnitude(out, negative ? -number : number, single);
    if (single)
        hasa_text_add_char(out, 'f');
}

/* Of several with this number, the one at that position, or else the first. NULL if there is none. */
static const Constant *constant_with_number(const Type *type, int64_t number)
{
    if ((uint64_t)number < type->constant_count && type->constants[number].number == number)
        return &type->constants[number];
    size_t low = 0;
    for (size_t high = type->constant_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (type->constants_by_number[middle]->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    bool is_found = low < type->constant_count && type->constants_by_number[low]->number == number;
    return is_found ? type->constants_by_number[low] : NULL;
}

static void add_enum(Text *out, const Spelling *spelling, const Type *type, int64_t number)
{
    const Constant *constant = constant_with_number(type, number);
    if (constant)
        hasa_text_add(out, hasa_c_constant(spelling, type->header.name, constant->header.name));
    else
        add_signed(out, number);
}

static void add_flags(Text *out, const Spelling *spelling, const Type *type, uint64_t bits)
{
    uint64_t left = bits;
    for (size_t i = 0; i < type->constant_count; i++) {
        uint64_t mask = (uint64_t)type->constants[i].number;
        if ((mask & left) == 0 || (mask & ~bits) != 0)
            continue;
        hasa_text_add(out, hasa_c_constant(spelling, type->header.name, type->constants[i].header.name));
        left &= ~mask;
        if (left == 0)
            return;
        hasa_text_add(out, " | ");
    }
    add_unsigned(out, left);
}

static void add_number(Text *out, const Type *type, const Value *value)
{
    HasaNumberForm form = hasa_number_form(type->kind);
    if (form == HASA_REAL)
        add_real(out, value->real, type->kind == HASA_KIND_FLOAT);
    else if (form == HASA_UNSIGNED)
        add_unsigned(out, value->natural);
    else
        add_signed(out, value->integer);
}

void hasa_c_add_scalar(Text *out, const Spelling *spelling, const Type *type, const Value *value)
{
    const char *group = type->kind == HASA_KIND_STATE       ? "State"
                        : type->kind == HASA_KIND_CONDITION ? "Condition"
                                                            : "Part";
    switch (type->kind) {
    case HASA_KIND_BOOL:
        hasa_text_add(out, value->boolean ? "true" : "false");
        break;
    case HASA_KIND_ENTITY:
        hasa_text_add(out, "{0}");
        break;
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        hasa_text_add(out, value->symbol ? hasa_c_constant(spelling, group, value->symbol->name) : "0");
        break;
    case HASA_KIND_ENTITY_TYPE:
        hasa_text_add(out,
                      value->entity_type ? hasa_c_constant(spelling, "Type", value->entity_type->header.name) : "0");
        break;
    case HASA_KIND_ENUM:
        add_enum(out, spelling, type, value->integer);
        break;
    case HASA_KIND_FLAGS:
        add_flags(out, spelling, type, value->natural);
        break;
    case HASA_KIND_ENTRY:
        hasa_text_add(out,
                      hasa_c_constant(spelling, type->header.name, value->entry ? value->entry->header.name : "none"));
        break;
    default:
        add_number(out, type, value);
        break;
    }
}
