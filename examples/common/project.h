/* Finds a game's files from where its program is, whatever the working directory. */
#ifndef EXAMPLES_COMMON_PROJECT_H
#define EXAMPLES_COMMON_PROJECT_H

#include <stdbool.h>

enum { LONGEST_PATH = 4096 };

typedef struct Project {
    char level[LONGEST_PATH];  /* examples/GAME/level.yaml */
    char schema[LONGEST_PATH]; /* schemas/GAME.yaml */
} Project;

/* Looks in each folder above the program. `program` is argv[0]. False after a message. */
bool project_find(Project *project, const char *program, const char *game);

#endif
