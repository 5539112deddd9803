/* How the model's names, types and text are spelled in C. */
#ifndef HASA_C_SPELLING_H
#define HASA_C_SPELLING_H

#include "base/text.h"
#include "schema/model.h"

typedef struct Spelling {
    Arena *arena;
    const Model *model;
    const char *function_prefix; /* arcade */
    const char *type_prefix;     /* Arcade */
    const char *constant_prefix; /* ARCADE */
    NameMap taken;               /* the identifiers that the schema's names give, once hasa_check_c_names has run */
} Spelling;

Spelling hasa_spelling(Arena *arena, const Model *model);

const char *hasa_snake_case(Arena *arena, const char *name);  /* zig_zag_mover */
const char *hasa_pascal_case(Arena *arena, const char *name); /* ZigZagMover */
const char *hasa_upper_case(Arena *arena, const char *name);  /* ZIG_ZAG_MOVER */

const char *hasa_c_type_name(const Spelling *spelling, const char *name);     /* ArcadeZigZagMover */
const char *hasa_c_function_name(const Spelling *spelling, const char *name); /* arcade_zig_zag_mover */
/* ARCADE_STATE_DYING from "State" and "dying"; ARCADE_TEAM_PLAYER from "Team" and "player". */
const char *hasa_c_constant(const Spelling *spelling, const char *group, const char *name);

/* For a name that generated code offers unless the schema gives it to something else: the identifier, or NULL. */
const char *hasa_c_unless_taken(const Spelling *spelling, const char *identifier);

/* `float`, `const char *`, `ArcadeWeaponId`, `ArcadeVec2`. A declared type always goes by its own typedef, which for
 * one with `c` is another name for that C type. */
const char *hasa_c_type(const Spelling *spelling, const Type *type);
/* Whether C cannot assign it, because it has `as` and `array`. */
bool hasa_c_is_array(const Type *type);
/* A field's whole type, but for an array's length: ArcadeUint16List, ArcadeStackBuffer, ArcadeEntityIntMap, `float`.
 * Constant and changeable maps of one key and value are one C type. */
const char *hasa_c_field_type(const Spelling *spelling, const Field *field);
/* The type of one item of a field: its type's, or for a map ArcadeEntityIntMapItem. */
const char *hasa_c_item_type(const Spelling *spelling, const Field *field);
/* A type's name within another's: that of uint16_t is uint16. */
const char *hasa_c_type_word(Arena *arena, const Type *type);
/* The words that name a list, buffer or map, without the prefix: Stack_Buffer, entity_int_Map. */
const char *hasa_c_collection_name(Arena *arena, const Field *field);
/* ArcadeMoverProps */
const char *hasa_c_props_type(const Spelling *spelling, const Component *component);
/* `float x` or `const char *x`, and the same made constant: `const float x` or `const char *const x`. */
const char *hasa_c_declare(const Spelling *spelling, const Type *type, const char *declarator);
const char *hasa_c_declare_const(const Spelling *spelling, const Type *type, const char *declarator);
/* A member, `float m[16]`, and a parameter, `const ArcadeMat4 *view`. */
const char *hasa_c_member(const Spelling *spelling, const Field *field);
const char *hasa_c_parameter(const Spelling *spelling, const Field *argument);
/* An argument as a member of a struct, to which the parameter can be assigned: an array is a pointer there. */
const char *hasa_c_stored_argument(const Spelling *spelling, const Field *argument);
/* A name for a parameter or local of our own: `wanted`, with a suffix if it is reserved or one of `arguments`, which
 * may be NULL. */
const char *hasa_c_free_name(Arena *arena, const char *wanted, const Fields *arguments);

enum { LONGEST_STRING_LITERAL = 4095 };

/* Any text as a string literal, in ASCII. For text that may be longer than a literal, see hasa_c_text. */
const char *hasa_c_string(Arena *arena, const char *text);
/* One byte inside a literal that `quote` encloses. A question mark after another is escaped, against trigraphs. */
void hasa_c_add_character(Text *literal, char character, char quote, bool after_question_mark);

typedef struct Lines {
    const char **items;
    size_t count;
} Lines;

/* Any text as the lines of a finished comment, wrapped to `width` columns; no lines for NULL. */
Lines hasa_c_comment(Arena *arena, const char *text, size_t width);

/* The items of an initialiser in braces, each with its comma, in lines of `width` columns where they allow it. */
Lines hasa_c_wrap_items(Arena *arena, const char *initialiser, size_t width);

#endif
