/* A template as a row of tokens. Only the template engine includes this. */
#ifndef HASA_TEMPLATE_PARSE_H
#define HASA_TEMPLATE_PARSE_H

#include "template/template.h"

typedef enum TokenKind {
    TOKEN_TEXT,
    TOKEN_VARIABLE,
    TOKEN_UNESCAPED,
    TOKEN_SECTION,
    TOKEN_INVERTED,
    TOKEN_PARTIAL,
} TokenKind;

typedef struct Span {
    const char *start;
    size_t length;
} Span;

/* One part of a dotted name, and where it was last found: the items of a list keep their keys in one order. */
typedef struct Key {
    const char *name;
    const char *found_key;
    uint32_t found_at;
    bool is_first; /* the name is "first" */
    bool is_last;
} Key;

typedef struct Template Template;

typedef struct Token {
    TokenKind kind;
    bool starts_line; /* text that begins a line, or a partial that is alone on one */
    bool reported;
    Span span;        /* the text, or the whole tag */
    const char *name; /* of a tag */
    union {
        struct {
            Key *keys; /* none for "." */
            size_t key_count;
            size_t inside; /* how many of the following tokens a section holds */
        };
        struct {
            Span indent;
            const Template *partial; /* NULL if there is none of that name */
        };
    };
} Token;

struct Template {
    Source source;
    Token *tokens;
    size_t count;
};

/* Stops at the first error, because what follows a broken tag cannot be trusted. */
bool hasa_template_parse(Diagnostics *diagnostics, const TemplateFile *file, Template *parsed);
/* Takes time in proportion to the text before `span`. */
Location hasa_template_locate(const Template *parsed, Span span);

#endif
