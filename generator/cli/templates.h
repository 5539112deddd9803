/* The files in generator/templates/, which tools/embed.c compiles in. Each is named without its ".mustache". */
#ifndef HASA_CLI_TEMPLATES_H
#define HASA_CLI_TEMPLATES_H

#include "template/template.h"

extern const TemplateFile hasa_templates[];
extern const size_t hasa_template_count;

#endif
