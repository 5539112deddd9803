/* The first options of each command that generates files into a folder. */
#ifndef HASA_CLI_FOLDER_OPTIONS_H
#define HASA_CLI_FOLDER_OPTIONS_H

enum { OPTION_OUTPUT, OPTION_DEPFILE, OPTION_CHECK, FOLDER_OPTION_COUNT };

#define FOLDER_OPTIONS                                                                     \
    [OPTION_OUTPUT] = {.name = "output",                                                   \
                       .letter = 'o',                                                      \
                       .value = "DIR",                                                     \
                       .required = true,                                                   \
                       .help = "The folder to write to, created if need be."},             \
    [OPTION_DEPFILE] = {.name = "depfile",                                                 \
                        .value = "FILE",                                                   \
                        .help = "Also list the files that were read, for Ninja or Make."}, \
    [OPTION_CHECK] = {.name = "check", .help = "Write nothing, and exit 1 if DIR is out of date."}

#endif
