/* The passes from a schema to its C, in order. Nothing here writes a file. */
#ifndef HASA_CLI_PIPELINE_H
#define HASA_CLI_PIPELINE_H

#include "c/spelling.h"
#include "template/data.h"
#include "yaml/document.h"

enum { MAX_GENERATED_C = 96 << 20 }; /* bytes, in NAME.gen.h and NAME.gen.c together */

typedef struct GeneratedC {
    Text header;
    Text source;
    Text components_header, states_header; /* only in split output */
} GeneratedC;

/* Reads a schema and checks it, C names included. After any error it gives NULL; the model is the result's `model`. */
const Spelling *hasa_load_checked(Reader *reader, const char *path);
const Spelling *hasa_load_checked_memory(Reader *reader, const char *path, const char *bytes, size_t length);

/* Renders an embedded template strictly and without escaping, with all the others as its partials. */
bool hasa_render_embedded(Diagnostics *diagnostics, const char *name, const Data *data, Text *out);
/* Both refuse the same schemas as too large, and leave the arena without a limit. The second keeps no text. */
bool hasa_render_c(Diagnostics *diagnostics, const Spelling *spelling, bool split, GeneratedC *out);
bool hasa_check_c_size(Diagnostics *diagnostics, const Spelling *spelling);

/* All of the above: from a schema in memory to the text of its two files. */
bool hasa_generate_memory(Reader *reader, const char *path, const char *bytes, size_t length, GeneratedC *out);

#endif
