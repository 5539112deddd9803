/* Renders a template from a user's file, with the partials beside it. */
#ifndef HASA_CLI_USER_TEMPLATES_H
#define HASA_CLI_USER_TEMPLATES_H

#include "cli/command.h"
#include "template/data.h"

/* Strictly, and without escaping. It adds the paths that it read to `inputs`, which only ARENA_PUSH has filled. */
bool hasa_render_user_template(Diagnostics *diagnostics, const char *path, const Data *data, Words *inputs, Text *out);
/* What follows the schema's stem in the output's name: ".gen.lua.c" for "tools/lua.c.mustache". */
const char *hasa_user_template_ending(Arena *arena, const char *path);

#endif
