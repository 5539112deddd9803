/* Sums up a file, well enough to tell that it has changed and whether it may have been cut short. */
#ifndef HASA_FILES_OUTLINE_H
#define HASA_FILES_OUTLINE_H

#include <stdbool.h>
#include <stdint.h>

/* A key is a digest of a line's own key, or its place in a list, with those of the lines that it is indented under. */
typedef struct Outline {
    uint64_t digest;   /* of a file's bytes, or of the names of the YAML files in a folder */
    uint64_t last_key; /* 0 if it has none */
    bool has_wanted_key;
    bool ends_line;
} Outline;

/* Both give all zero for what cannot be read. */
Outline hasa_outline_file(const char *path, uint64_t wanted_key);
Outline hasa_outline_folder(const char *path);

#endif
