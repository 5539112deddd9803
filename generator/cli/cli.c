#include "cli/cli.h"

#include "cli/arguments.h"
#include "hasa.h"
#include "os/system.h"
#include "schema/model.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* In the order of the help. */
static const Command *const commands[] = {
    &hasa_init_command,        &hasa_gen_command,         &hasa_check_command,  &hasa_diff_command,
    &hasa_tests_command,       &hasa_stubs_command,       &hasa_show_command,   &hasa_doc_command,
    &hasa_json_schema_command, &hasa_tiled_types_command, &hasa_import_command,
};

static void print_overview(FILE *stream)
{
    fputs("usage: hasa COMMAND [ARGUMENT...]\n"
          "       hasa --version\n\n"
          "Turns YAML definitions of components and entity types into C.\n\n"
          "commands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-12s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'hasa COMMAND --help' describes one command.\n", stream);
}

static bool wants_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return hasa_os_is_terminal(stream) && !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_diagnostics(const Job *job, FILE *err)
{
    Text text = {.arena = job->arena};
    hasa_diagnostics_write(job->diagnostics, wants_colour(err), &text);
    fputs(hasa_text_string(&text), err);
}

static const Command *find_command(const Job *job, const char *name, FILE *err)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        hasa_suggest(&suggestion, commands[i]->name);
    }
    hasa_suggest(&suggestion, "--help");
    hasa_suggest(&suggestion, "--version");
    hasa_error(job->diagnostics, (Location){0}, "there is no %s '%s'%s", name[0] == '-' ? "option" : "command", name,
               hasa_did_you_mean(job->arena, &suggestion));
    print_diagnostics(job, err);
    fputs("'hasa --help' lists the commands.\n", err);
    return NULL;
}

static ExitStatus run_command(Job *job, const Command *command, const char *const *words, size_t count, FILE *err)
{
    if (hasa_asks_for_help(words, count)) {
        hasa_print_help(job->arena, command, job->out);
        return STATUS_DONE;
    }
    if (!hasa_parse_arguments(job, command, words, count)) {
        print_diagnostics(job, err);
        hasa_print_usage(job->arena, command, err);
        return STATUS_MISUSED;
    }
    bool done = command->run(job);
    print_diagnostics(job, err);
    return done && job->diagnostics->error_count == 0 ? STATUS_DONE : STATUS_FAILED;
}

/* `words` follow the program's name, and there is at least one. */
static ExitStatus dispatch(Arena *arena, const char *const *words, size_t count, FILE *out, FILE *err)
{
    bool help = hasa_is_help_option(words[0]) || strcmp(words[0], "help") == 0;
    if (help && count == 1) {
        print_overview(out);
        return STATUS_DONE;
    }
    if (strcmp(words[0], "--version") == 0) {
        fputs("hasa " HASA_VERSION "\n", out);
        return STATUS_DONE;
    }

    Diagnostics diagnostics = {.arena = arena};
    Job job = {.arena = arena, .diagnostics = &diagnostics, .out = out};
    const Command *command = find_command(&job, words[help], err);
    if (!command)
        return STATUS_MISUSED;
    if (help) {
        hasa_print_help(arena, command, out);
        return STATUS_DONE;
    }
    return run_command(&job, command, words + 1, count - 1, err);
}

ExitStatus hasa_main_in(Arena *arena, int argc, const char *const *argv, FILE *out, FILE *err)
{
    if (argc < 2) {
        print_overview(err);
        return STATUS_MISUSED;
    }

    jmp_buf out_of_memory;
    if (setjmp(out_of_memory) != 0) {
        arena->on_failure = NULL;
        if (arena->is_over_limit)
            fprintf(err,
                    "hasa: error: the input is too large: with inheritance and arrays multiplied out, it takes over %d "
                    "MB\n",
                    MAX_MEMORY >> 20);
        else
            fputs("hasa: error: out of memory\n", err);
        return STATUS_FAILED;
    }
    arena->on_failure = &out_of_memory;
    arena->limit = MAX_MEMORY;
    ExitStatus status = dispatch(arena, argv + 1, (size_t)argc - 1, out, err);
    arena->on_failure = NULL;

    if (fflush(out) != 0 || ferror(out)) {
        fprintf(err, "hasa: error: cannot write to standard output: %s\n", strerror(errno));
        return STATUS_FAILED;
    }
    return status;
}

ExitStatus hasa_main(int argc, const char *const *argv, FILE *out, FILE *err)
{
    Arena arena = {0};
    ExitStatus status = hasa_main_in(&arena, argc, argv, out, err);
    hasa_arena_free(&arena);
    return status;
}
