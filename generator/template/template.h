/* Renders Mustache: variables, dotted names, sections, inverted sections, partials, comments and delimiter changes. */
#ifndef HASA_TEMPLATE_TEMPLATE_H
#define HASA_TEMPLATE_TEMPLATE_H

#include "template/data.h"
#include "yaml/diagnostics.h"

enum {
    TEMPLATE_MAX_DEPTH = 256,        /* of sections and partials together */
    TEMPLATE_MAX_OUTPUT = 512 << 20, /* bytes */
    TEMPLATE_MAX_STEPS = 250000000,  /* a step is about one tag */
};

/* Messages print `name`. The tag {{>row}} finds the partial named "row" or "row.mustache". */
typedef struct TemplateFile {
    const char *name;
    const char *text;
    size_t length;
} TemplateFile;

typedef enum Escape { ESCAPE_NONE, ESCAPE_HTML } Escape;

typedef struct RenderOptions {
    const TemplateFile *partials;
    size_t partial_count;
    size_t folder_length; /* of a start that the partials' names share, and that tags leave out */
    Escape escape;
    bool lenient;       /* a missing name or partial gives no text, where it would be an error */
    size_t max_output;  /* 0 is TEMPLATE_MAX_OUTPUT */
    size_t max_steps;   /* 0 is TEMPLATE_MAX_STEPS */
    const char *excess; /* the error for passing max_output, if the template is not to blame; else NULL */
} RenderOptions;

/* Appends to `out`. After an error it gives false, and `out` holds what it held before. The diagnostics borrow the
 * files' names and text. A partial's indentation reaches neither its empty lines nor newlines inside a value. */
bool hasa_render(Diagnostics *diagnostics, const TemplateFile *file, const Data *data, const RenderOptions *options,
                 Text *out);
/* The same, but it keeps no text, and only gives its length. */
bool hasa_measure(Diagnostics *diagnostics, const TemplateFile *file, const Data *data, const RenderOptions *options,
                  size_t *length);

/* A tag such as {{>row}}. */
typedef struct PartialTag {
    const char *name;
    Location at;
} PartialTag;

typedef struct PartialTags {
    PartialTag *items;
    size_t count;
} PartialTags;

/* The first tag for each partial that the file itself names, for a caller that has yet to fetch them. There are none
 * after an error. */
PartialTags hasa_partial_tags(Diagnostics *diagnostics, const TemplateFile *file);

#endif
