/* Shows users' text in a message. Private to yaml/. */
#ifndef HASA_YAML_EXCERPT_H
#define HASA_YAML_EXCERPT_H

#include "base/text.h"
#include "yaml/source.h"

/* Adds a string, with what a terminal would obey or hide spelled out. */
void hasa_add_visibly(Text *out, const char *string);
/* Adds the line at a place, or the part of a long one that is near it, and a caret between `paint` and `reset`. */
void hasa_add_excerpt(Text *out, Location at, const char *paint, const char *reset);

#endif
