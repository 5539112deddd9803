/* How the model's names, types and text are spelled in C. */
#ifndef HASA_C_SPELLING_H
#define HASA_C_SPELLING_H

#include "base/arena.h"
#include "schema/model.h"

typedef struct Spelling {
    Arena *arena;
    const Model *model;
    const char *function_prefix; /* arcade */
    const char *type_prefix;     /* Arcade */
    const char *constant_prefix; /* ARCADE */
} Spelling;

Spelling hasa_spelling(Arena *arena, const Model *model);

const char *hasa_snake_case(Arena *arena, const char *name);  /* zig_zag_mover */
const char *hasa_pascal_case(Arena *arena, const char *name); /* ZigZagMover */
const char *hasa_upper_case(Arena *arena, const char *name);  /* ZIG_ZAG_MOVER */

const char *hasa_c_type_name(const Spelling *spelling, const char *name);     /* ArcadeZigZagMover */
const char *hasa_c_function_name(const Spelling *spelling, const char *name); /* arcade_zig_zag_mover */
/* ARCADE_STATE_DYING from "State" and "dying"; ARCADE_TEAM_PLAYER from "Team" and "player". */
const char *hasa_c_constant(const Spelling *spelling, const char *group, const char *name);

/* `float`, `const char *`, `ArcadeVec2`. A declared type always goes by its own typedef, which for one with `c` is
 * another name for that C type. */
const char *hasa_c_type(const Spelling *spelling, const Type *type);
/* The {items, count} struct that lists of this type share: ArcadeVec2List, ArcadeUint16List. */
const char *hasa_c_list_type(const Spelling *spelling, const Type *item);
/* A member, `float m[16]`, and a parameter, `const ArcadeMat4 *view`. */
const char *hasa_c_member(const Spelling *spelling, const Field *field);
const char *hasa_c_parameter(const Spelling *spelling, const Field *argument);

/* Any text as a string literal. */
const char *hasa_c_string(Arena *arena, const char *text);

typedef struct Lines {
    const char **items;
    size_t count;
} Lines;

/* Any text as the lines of a finished comment, wrapped to `width` columns; no lines for NULL. */
Lines hasa_c_comment(Arena *arena, const char *text, size_t width);

#endif
