/* Reads a command's arguments, and describes them, from its declaration. */
#ifndef HASA_CLI_ARGUMENTS_H
#define HASA_CLI_ARGUMENTS_H

#include "cli/command.h"

bool hasa_is_help_option(const char *word);
/* Whether the words after the command's name ask for help, whatever else is wrong with them. */
bool hasa_asks_for_help(const char *const *words, size_t count);
/* Fills job->arguments from the words after the command's name, or reports the first mistake and gives false. */
bool hasa_parse_arguments(Job *job, const Command *command, const char *const *words, size_t count);

/* One line: "usage: hasa gen SCHEMA -o DIR [--check]". */
void hasa_print_usage(Arena *arena, const Command *command, FILE *stream);
void hasa_print_help(Arena *arena, const Command *command, FILE *stream);

#endif
