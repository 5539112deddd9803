/* Shows users' text in a message. Private to yaml/. */
#ifndef HASA_YAML_EXCERPT_H
#define HASA_YAML_EXCERPT_H

#include "base/text.h"
#include "yaml/source.h"

/* Adds a string, with what a terminal would obey or hide spelled out. */
void hasa_add_visibly(Text *out, const char *string);
/* Adds the line at a place, or the part of a long one that is near it, and a caret between `paint` and `reset`.
 * `cursor` may be zeroed. Keep it between calls, so that places in order need one pass over their source. */
void hasa_add_excerpt(Text *out, Cursor *cursor, Location at, const char *paint, const char *reset);

#endif
