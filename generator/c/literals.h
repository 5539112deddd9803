/* The model's values as C initialisers. */
#ifndef HASA_C_LITERALS_H
#define HASA_C_LITERALS_H

#include "base/name_map.h"
#include "c/memo.h"
#include "c/spelling.h"

/* An array that initialisers point to: the items of a list, buffer or map, or a string that is too long for a literal.
 * Equal ones are stored once, each after those that it points to. */
typedef struct SharedArray {
    const char *name;
    const char *declaration; /* const uint16_t arcade_world_list_of_ship_idle_frames[4] */
    Lines lines;             /* the items, wrapped, with their commas */
} SharedArray;

/* Start one as (Literals){.spelling = spelling}. */
typedef struct Literals {
    const Spelling *spelling;
    const char *file; /* a word that keeps the arrays' names apart from gen.c's, which has NULL */
    SharedArray *arrays;
    size_t array_count;
    NameMap by_content;
    NameMap by_name;
    Text scratch;
    bool in_library_struct;
    Memo known; /* the values that are already spelled */
} Literals;

/* Each gives a constant initialiser, with designators, and with what is zero left out. `place`, in snake case, starts
 * the names of the arrays that it needs. It may need <math.h>.
 * It can also stand inside another initialiser, unless all that the value holds is opaque: only a whole initialiser
 * can be the {0} that suits any shape. */
const char *hasa_c_value(Literals *literals, const Type *type, const Value *value, const char *place);
const char *hasa_c_field_value(Literals *literals, const Field *field, const Value *value, const char *place);
/* A component embeds its parent, unless that is a tag, as a first member with the parent's name in snake case. */
const char *hasa_c_component_value(Literals *literals, const Component *component, const Value *record,
                                   const char *place);
/* Its props embed its parent's in the same way, if that has any. */
const char *hasa_c_props_value(Literals *literals, const Component *component, const Value *record, const char *place);
/* A string literal, or the name of an array for text that is too long for one. */
const char *hasa_c_text(Literals *literals, const char *text, const char *place);

#endif
