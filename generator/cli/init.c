#include "cli/command.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "cli/process.h"
#include "hasa.h"
#include "inspect/json_schema.h"
#include "os/system.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define ON_WINDOWS true
#else
#define ON_WINDOWS false
#endif
#ifdef __APPLE__
#define ON_APPLE true
#else
#define ON_APPLE false
#endif

enum { OPTION_RELOAD };

static const Option options[] = {
    [OPTION_RELOAD] = {.name = "reload", .help = "Write a host, and a game library that it reloads while it runs."},
};

/* Where hasa's files are, from its home. */
typedef struct Layout {
    const char *headers;
    const char *libraries;
} Layout;

static const Layout layouts[] = {
    {"include", "lib"},
    {"runtime/include", "build"},
};

typedef struct Home {
    const char *path;
    const char *command; /* from `path` */
    const Layout *layout;
} Home;

/* The template of each is "init_" and its name. The schema comes first. */
static const char *const plain_files[] = {"game.yaml", "behaviour.c", "main.c", "build.ninja", "CMakeLists.txt", NULL};
static const char *const reloading_files[] = {"game.yaml", "behaviour.c", "game.c",      "game.h",         "host.c",
                                              "library.c", "library.h",   "build.ninja", "CMakeLists.txt", NULL};

static const char *parent_of(Arena *arena, const char *path)
{
    size_t length = (size_t)(hasa_os_file_name(path) - path);
    return hasa_arena_copy(arena, path, length ? length - 1 : 0);
}

static bool has_file(Arena *arena, const char *folder, const char *name)
{
    const char *bytes = NULL;
    size_t length = 0;
    return hasa_os_read(arena, hasa_arena_format(arena, "%s/%s", folder, name), 0, &bytes, &length) == 0;
}

/* The running command is one folder below its home, or two in a checkout's other variants. */
static bool find_home(Job *job, Home *home)
{
    Arena *arena = job->arena;
    const char *command = hasa_os_own_path(arena);
    if (!command) {
        hasa_error(job->diagnostics, (Location){0}, "cannot tell where hasa is installed; put its folder on PATH");
        return false;
    }
    const char *folder = parent_of(arena, command);
    for (int level = 0; level < 2; level++) {
        folder = parent_of(arena, folder);
        for (size_t i = 0; i < COUNT_OF(layouts); i++)
            if (has_file(arena, folder, hasa_arena_format(arena, "%s/hasa.h", layouts[i].headers))) {
                *home = (Home){folder, command + strlen(folder) + 1, &layouts[i]};
                return true;
            }
    }
    hasa_error(job->diagnostics, (Location){0},
               "cannot find the runtime that goes with '%s'; run a hasa that is installed, or one in its checkout",
               command);
    return false;
}

/* Puts `escape` before each of the `special` characters. */
static const char *escaped(Arena *arena, const char *text, const char *special, const char *escape)
{
    Text result = {.arena = arena};
    for (; *text; text++) {
        if (strchr(special, *text))
            hasa_text_add(&result, escape);
        hasa_text_add_char(&result, *text);
    }
    return hasa_text_string(&result);
}

static const char *for_ninja(Arena *arena, const char *text)
{
    return escaped(arena, text, "$", "$");
}

/* Double quotes are the ones that both a POSIX shell and Windows read. Only the shell needs escapes inside them. */
static const char *quoted_home(Arena *arena, const char *path)
{
    const char *inside = ON_WINDOWS ? path : escaped(arena, path, "\\\"$`", "\\");
    return hasa_arena_format(arena, "\"%s\"", strcmp(inside, path) == 0 ? "$home" : for_ninja(arena, inside));
}

static const char *compiler(void)
{
    const char *named = getenv("CC");
    if (named && *named && !strpbrk(named, "\r\n"))
        return named;
    return ON_WINDOWS ? "gcc" : "cc";
}

static const Data *describe(Arena *arena, const Home *home, bool reloads)
{
    Data *data = hasa_data_object(arena);
    hasa_data_set_bool(data, "reload", reloads);
    hasa_data_set_bool(data, "windows", ON_WINDOWS);
    hasa_data_set_bool(data, "apple", ON_APPLE);
    hasa_data_set_string(data, "exe", ON_WINDOWS ? ".exe" : "");
    hasa_data_set_string(data, "library_suffix", ON_WINDOWS ? "dll" : "so");
    hasa_data_set_string(data, "cc", for_ninja(arena, compiler()));
    hasa_data_set_string(data, "version", HASA_VERSION);
    hasa_data_set_string(data, "ninja_home", for_ninja(arena, home->path));
    hasa_data_set_string(data, "ninja_quoted_home", quoted_home(arena, home->path));
    hasa_data_set_string(data, "cmake_home", escaped(arena, home->path, "\\\"$;", "\\"));
    hasa_data_set_string(data, "command", home->command);
    hasa_data_set_string(data, "headers", home->layout->headers);
    hasa_data_set_string(data, "libraries", home->layout->libraries);
    return data;
}

static bool can_be_named(Job *job, const Home *home)
{
    if (!strpbrk(home->path, "\r\n"))
        return true;
    hasa_error(job->diagnostics, (Location){0}, "a build file cannot name '%s', which has a line break in it",
               home->path);
    return false;
}

static bool add_templates(const char *folder, const char *const *files, const Data *data, Outputs *outputs)
{
    Arena *arena = outputs->diagnostics->arena;
    for (size_t i = 0; files[i]; i++) {
        Text text = {.arena = arena};
        if (!hasa_render_embedded(outputs->diagnostics, hasa_arena_format(arena, "init_%s", files[i]), data, &text))
            return false;
        hasa_outputs_add(outputs, hasa_os_join(arena, folder, files[i]), text, NULL);
    }
    return true;
}

static bool add_json_schema(Job *job, const char *folder, Outputs *outputs)
{
    Reader reader = job_reader(job);
    const Text *schema = &outputs->items[0].text;
    const Spelling *spelling = hasa_load_checked_memory(&reader, plain_files[0], schema->bytes, schema->length);
    Text text = {.arena = job->arena};
    if (!spelling || !hasa_write_json_schema(job->diagnostics, spelling->model, FILE_SCHEMA, &text))
        return false;
    hasa_outputs_add(outputs, hasa_os_join(job->arena, folder, "game.schema.json"), text, NULL);
    return true;
}

/* Even a file that holds what would be written, and a link that leads nowhere. */
static bool none_exists(const Outputs *outputs)
{
    bool none = true;
    for (size_t i = 0; i < outputs->count; i++)
        if (hasa_os_exists(outputs->items[i].path)) {
            hasa_error(outputs->diagnostics, (Location){0}, "'%s' already exists; move it away, or name another folder",
                       outputs->items[i].path);
            none = false;
        }
    return none;
}

static bool init(Job *job)
{
    const char *folder = job->arguments.operands.items[0];
    Outputs outputs = {.diagnostics = job->diagnostics};
    bool reloads = option_value(job, OPTION_RELOAD) != NULL;
    Home home;
    if (!find_home(job, &home) || !can_be_named(job, &home) ||
        !add_templates(folder, reloads ? reloading_files : plain_files, describe(job->arena, &home, reloads),
                       &outputs) ||
        !add_json_schema(job, folder, &outputs) || !none_exists(&outputs) || !hasa_outputs_write(&outputs))
        return false;

    for (size_t i = 0; i < outputs.count; i++)
        fprintf(job->out, "wrote %s\n", outputs.items[i].path);
    fputs("In that folder, 'ninja && build/game' plays it, and 'ninja test' tests its schema.\n", job->out);
    if (reloads)
        fputs("While it plays, edit behaviour.c or game.yaml and run 'ninja' again.\n", job->out);
    return true;
}

const Command hasa_init_command = {
    .name = "init",
    .summary = "Start a project.",
    .details = "It writes a small schema, its behaviour, a main program, a build.ninja and a CMakeLists.txt in DIR,\n"
               "which is created if need be. If one of them is already there, it writes nothing.\n",
    .operands = "DIR",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = init,
};
