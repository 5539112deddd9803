/* Parses a template and the partials that it reaches, each once. Only the template engine includes this. */
#ifndef HASA_TEMPLATE_LOAD_H
#define HASA_TEMPLATE_LOAD_H

#include "template/parse.h"

/* Finding a tag's line reads the template from its start, so only so many tags are reported. */
enum { TEMPLATE_MAX_ERRORS = 50 };

/* NULL after an error. A partial is checked even where the data would never lead to it. */
const Template *hasa_template_load(Diagnostics *diagnostics, const TemplateFile *file, const RenderOptions *options);

#endif
