#define _XOPEN_SOURCE 700
#include "project.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool find_in(Project *project, const char *folder, const char *game)
{
    return snprintf(project->level, LONGEST_PATH, "%s/examples/%s/level.yaml", folder, game) < LONGEST_PATH &&
           snprintf(project->schema, LONGEST_PATH, "%s/schemas/%s.yaml", folder, game) < LONGEST_PATH &&
           access(project->level, F_OK) == 0;
}

bool project_find(Project *project, const char *program, const char *game)
{
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        path = realpath(program, NULL);
    bool found = false;
    for (char *slash; path && !found && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        found = find_in(project, path, game);
    }
    free(path);
    if (!found)
        fprintf(stderr, "%s: no folder above this program has examples/%s/level.yaml\n", game, game);
    return found;
}
