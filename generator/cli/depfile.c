#include "cli/output.h"

#include "cli/process.h"
#include "os/system.h"

#include <string.h>

/* Make would take these for syntax. Ninja reads the first three back as they were; for a path with one of the others
 * it finds no file, and so runs the command in every build. */
static const char needs_backslash[] = " #:\t;|";

/* Ninja reads only a bare '='. Make takes one for an assignment if it is in the first word on its side of a colon. */
static void add_path(Text *text, const char *path, bool is_first)
{
    size_t drive = hasa_os_drive_length(path);
    hasa_text_append(text, path, drive);
    size_t backslashes = 0;
    for (const char *at = path + drive; *at; at++) {
        if (strchr(needs_backslash, *at) || (*at == '=' && is_first))
            for (size_t i = 0; i <= backslashes; i++) /* those just before it are doubled */
                hasa_text_add_char(text, '\\');
        if (*at == ';') /* Make unescapes this one twice */
            hasa_text_add(text, "\\\\");
        if (*at == '$')
            hasa_text_add_char(text, '$');
        hasa_text_add_char(text, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

static bool can_be_named(Diagnostics *diagnostics, const char *path)
{
    if (!strpbrk(path, "\r\n"))
        return true;
    hasa_error(diagnostics, (Location){0}, "a depfile cannot name '%s', which has a line break in it", path);
    return false;
}

/* An earlier depfile is known by its first target's ending, such as ".gen.h", which outlasts a renamed schema. */
static const char *ending(const char *first_target)
{
    const char *name = hasa_os_file_name(first_target);
    const char *mark = name;
    int dots = 0;
    for (const char *at = name + strlen(name); at > name && dots < 2; at--)
        if (at[-1] == '.') {
            mark = at - 1;
            dots++;
        }
    return mark;
}

/* If the first input has a '=', the command goes before it: the output depends on that too. */
static void add_inputs(Text *text, const char *const *inputs, size_t count)
{
    const char *command = strchr(inputs[0], '=') ? hasa_os_own_path(text->arena) : NULL;
    if (command)
        add_path(text, command, true);
    for (size_t i = 0; i < count; i++) {
        if (command || i > 0)
            hasa_text_add_char(text, ' ');
        add_path(text, inputs[i], !command && i == 0);
    }
}

bool hasa_outputs_add_depfile(Outputs *outputs, const char *path, const char *const *inputs, size_t input_count)
{
    Text text = {.arena = outputs->diagnostics->arena};
    for (size_t i = 0; i < outputs->count; i++) {
        if (!can_be_named(outputs->diagnostics, outputs->items[i].path))
            return false;
        add_path(&text, outputs->items[i].path, i == 0);
        hasa_text_add_char(&text, i + 1 < outputs->count ? ' ' : ':');
    }
    for (size_t i = 0; i < input_count; i++)
        if (!can_be_named(outputs->diagnostics, inputs[i]))
            return false;
    hasa_text_add_char(&text, ' ');
    add_inputs(&text, inputs, input_count);
    hasa_text_add_char(&text, '\n');

    /* An empty rule for each import lets Make go on after the import is deleted. */
    for (size_t i = 1; i < input_count; i++) {
        if (strchr(inputs[i], '=')) /* no spelling of such a target suits both */
            continue;
        add_path(&text, inputs[i], true);
        hasa_text_add(&text, ":\n");
    }
    const char *mark =
        hasa_arena_format(text.arena, "%s%c", ending(outputs->items[0].path), outputs->count > 1 ? ' ' : ':');
    hasa_outputs_add(outputs, path, text, mark);
    return true;
}
