/* Reads a scalar as the type that its field has, and prints numbers again. The locale changes nothing.
 * A reader that gives false has reported why; `what` names the place, such as "field 'hp' of Living". */
#ifndef HASA_YAML_SCALAR_H
#define HASA_YAML_SCALAR_H

#include "yaml/document.h"

bool hasa_scalar_bool(Diagnostics *diagnostics, const Node *node, const char *what, bool *value);
bool hasa_scalar_signed(Diagnostics *diagnostics, const Node *node, const char *what, int64_t min, int64_t max,
                        int64_t *value);
bool hasa_scalar_unsigned(Diagnostics *diagnostics, const Node *node, const char *what, uint64_t max, uint64_t *value);
bool hasa_scalar_float(Diagnostics *diagnostics, const Node *node, const char *what, float *value);
bool hasa_scalar_double(Diagnostics *diagnostics, const Node *node, const char *what, double *value);
/* Whether it is YAML's `null` or `~`, without quotes. As a string, that is "". */
bool hasa_scalar_is_null(const Node *node);
bool hasa_scalar_string(Diagnostics *diagnostics, const Node *node, const char *what, const char **value);
/* Letters, digits and underscores, with no digit first. An error names the character at fault, or the missing space
 * or comma. */
bool hasa_scalar_name(Diagnostics *diagnostics, const Node *node, const char *what, const char **value);

/* For a message about a scalar that is not what was expected: "; put a space after ':'" or the like, if its text shows
 * a typing mistake, and otherwise "". */
const char *hasa_scalar_hint(Arena *arena, const Node *node);
/* Whether two neighbours in a list were written as `1,5`, and so may be one number with a decimal comma. */
bool hasa_scalar_split_by_comma(const Node *first, const Node *second);
/* The node as a message names it: 'text', cut short if it is long, or "a list", "a map" or "nothing". */
const char *hasa_node_describe(Arena *arena, const Node *node);

enum { NUMBER_TEXT_SIZE = 32 };

/* The shortest text that reads back bit for bit, such as 0.1, 40, -0, 1e+30, .inf or -.inf. Both give its length. */
size_t hasa_print_float(char text[NUMBER_TEXT_SIZE], float value);
size_t hasa_print_double(char text[NUMBER_TEXT_SIZE], double value);

#endif
