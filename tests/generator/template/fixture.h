/* What the template engine's tests share. */
#ifndef HASA_TESTS_TEMPLATE_FIXTURE_H
#define HASA_TESTS_TEMPLATE_FIXTURE_H

#include "template/template.h"
#include "yaml/document.h"

/* A map as an object. Of the plain scalars, true, false, null and numbers are what they are in JSON. */
const Data *data_from_node(Arena *arena, const Node *node);
const Data *data_from_yaml(Arena *arena, const char *yaml);
TemplateFile template_file(const char *name, const char *text);
/* The rendered text, or else the messages. The template is named "t". */
const char *render_text(Arena *arena, const char *text, const Data *data, const RenderOptions *options);

#endif
