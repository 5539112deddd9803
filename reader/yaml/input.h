/* From a file's text to text that libyaml reads as its writer meant it. Private to yaml/. */
#ifndef HASA_YAML_INPUT_H
#define HASA_YAML_INPUT_H

#include "base/unicode.h"
#include "yaml/diagnostics.h"

/* Where the parser is given something else than the source has. */
typedef struct Patch {
    uint32_t line;
    uint32_t column;
    uint32_t offset; /* in the source */
    bool is_pair;    /* an escaped surrogate pair; otherwise a character that only a comment may hold */
} Patch;

/* The parser's text has every character at the same line and column as the source. */
typedef struct Input {
    const Source *source;
    const char *text;
    size_t length;
    Patch *patches; /* in order */
    size_t patch_count;
} Input;

/* Its text is NULL after the error that the source is not UTF-8. */
Input hasa_input_prepare(Diagnostics *diagnostics, Arena *arena, const Source *source);
/* Reports a patch that is not a pair. */
void hasa_input_report(Diagnostics *diagnostics, const Input *input, const Patch *patch);
/* Undoes, in place, what `count` patched pairs did to a scalar's NUL-terminated text. Gives its new length. */
size_t hasa_input_restore_pairs(const Input *input, const Patch *pairs, size_t count, bool double_quoted, char *text,
                                size_t length);

#endif
