/* Reads a schema and its imports into a checked model. */
#ifndef HASA_SCHEMA_SCHEMA_H
#define HASA_SCHEMA_SCHEMA_H

#include "schema/model.h"
#include "yaml/document.h"

/* Both give NULL only when the root file has no tree, or the schema needs more than MAX_MEMORY. After any other error
 * the model holds its definitions as far as they are known, and what could not be resolved is NULL: it is good for
 * checking names, and for nothing else. The model lives in the reader's arena. */
const Model *hasa_schema_load(Reader *reader, const char *path);
/* `path` names the text in messages, gives the default prefix, and is where imports are looked for. */
const Model *hasa_schema_load_memory(Reader *reader, const char *path, const char *bytes, size_t length);

#endif
