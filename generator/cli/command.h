/* What a command declares and what it is given. A new one is a file that defines a Command, a declaration here and
 * an entry in cli.c's table. */
#ifndef HASA_CLI_COMMAND_H
#define HASA_CLI_COMMAND_H

#include "schema/model.h"
#include "yaml/document.h"

#include <stdint.h>
#include <stdio.h>

#define ANY_NUMBER SIZE_MAX

typedef struct Option {
    const char *name;  /* "output" is --output */
    char letter;       /* 'o' is -o; 0 for none */
    const char *value; /* its value's name in the help; NULL for an option that takes none */
    bool required;
    bool repeats;
    const char *help;
} Option;

typedef struct Words {
    const char **items;
    size_t count;
} Words;

typedef struct Arguments {
    Words operands;
    Words *options; /* the values of each of the command's options, by its position */
} Arguments;

typedef struct Job {
    Arena *arena;
    Diagnostics *diagnostics;
    Arguments arguments;
    FILE *out;
} Job;

typedef struct Command {
    const char *name;
    const char *summary;  /* one line */
    const char *details;  /* whole lines for its --help, or NULL */
    const char *operands; /* as the usage line shows them: "SCHEMA [TYPE]" */
    size_t fewest_operands;
    size_t most_operands;
    const Option *options;
    size_t option_count;
    /* False, or any error in the diagnostics, exits 1. The caller prints the diagnostics. */
    bool (*run)(Job *job);
} Command;

/* An option's value; "" for one that takes none; NULL if it was not given. */
static inline const char *option_value(const Job *job, size_t position)
{
    const Words *values = &job->arguments.options[position];
    return values->count ? values->items[0] : NULL;
}

static inline Reader job_reader(const Job *job)
{
    return (Reader){.arena = job->arena, .diagnostics = job->diagnostics};
}

/* Adds what a depfile lists for a schema: its files, the root first, and the folders that it imports. */
void hasa_add_schema_inputs(Arena *arena, const Model *model, Words *inputs);

extern const Command hasa_init_command;
extern const Command hasa_gen_command;
extern const Command hasa_check_command;
extern const Command hasa_diff_command;
extern const Command hasa_tests_command;
extern const Command hasa_stubs_command;
extern const Command hasa_show_command;
extern const Command hasa_doc_command;
extern const Command hasa_json_schema_command;
extern const Command hasa_tiled_types_command;
extern const Command hasa_import_command;

#endif
