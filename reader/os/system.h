/* All that hasa asks of the operating system, on POSIX systems and Windows. Paths are UTF-8 on Windows, where
 * fopen and stat would take another encoding, so nothing else in hasa calls those two. */
#ifndef HASA_OS_SYSTEM_H
#define HASA_OS_SYSTEM_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

/* 0 for success, else an errno value or one of those below. */
typedef int OsError;

enum {
    OS_NOT_A_FILE = -1,    /* the path names a folder, a device or a pipe */
    OS_PATH_NOT_UTF8 = -2, /* on Windows */
};

/* The system's own words: "No space left on device". */
const char *hasa_os_reason(OsError error);

bool hasa_os_is_terminal(FILE *stream);

/* "folder/name", without a doubled separator or a leading "./". */
const char *hasa_os_join(Arena *arena, const char *folder, const char *name);
/* 2 for a path that starts like "C:" on Windows, else 0. */
size_t hasa_os_drive_length(const char *path);
/* The part of `path` after its last separator. */
const char *hasa_os_file_name(const char *path);

/* Whether anything has this name, even a link that leads nowhere. */
bool hasa_os_exists(const char *path);

typedef struct FileStatus {
    bool is_file; /* a regular one */
    bool is_folder;
    uint64_t size;
    uint64_t device; /* with `identity`, the same for every path to one file */
    uint64_t identity;
    time_t modified;
    time_t changed; /* also moves when another file takes its name */
} FileStatus;

/* Follows symbolic links. */
OsError hasa_os_status(const char *path, FileStatus *status);
/* Opens a file to read its bytes. After a failure it gives NULL, and errno is an OsError. */
FILE *hasa_os_open(const char *path);
/* The names in a folder that do not start with a dot, sorted by their bytes. */
OsError hasa_os_list(Arena *arena, const char *path, const char ***names, size_t *count);

/* Creates the folders that lead to the file at `path`. After an error, *failed is the one that could not be made. */
OsError hasa_os_make_parents(Arena *arena, const char *path, const char **failed);

/* Reads up to `limit` bytes of a regular file, and adds a NUL. A missing file is ENOENT. */
OsError hasa_os_read(Arena *arena, const char *path, size_t limit, const char **bytes, size_t *length);

/* The new contents of a file, which take the old file's place only once they are whole:
 *
 *     Replacement file = hasa_os_replacement(arena, path);
 *     hasa_os_begin(&file), hasa_os_write(&file, ...) as often as needed, hasa_os_finish(&file), hasa_os_commit(&file);
 *     hasa_os_discard(&file);
 *
 * Stop at the first error; discard in any case. Until the commit the contents are in a hidden file beside the real one.
 * A file that the process may not write to is refused, though its folder would allow replacing it.
 * Several threads or processes may replace one file at once, and the last to commit wins. */
typedef struct Replacement {
    bool durable; /* set it before finishing, and the commit survives a power cut */

    const char *path; /* with symbolic links followed */
    const char *folder;
    char *temporary;
    int descriptor;
    bool begun;
} Replacement;

/* The only step that allocates. It touches no file. */
Replacement hasa_os_replacement(Arena *arena, const char *path);
/* Removes what killed processes left of their replacements of this file. Beginning does so too. */
void hasa_os_sweep(Replacement *file);
OsError hasa_os_begin(Replacement *file);
OsError hasa_os_write(Replacement *file, const char *bytes, size_t length);
OsError hasa_os_finish(Replacement *file);
OsError hasa_os_commit(Replacement *file);
/* Does nothing before a beginning or after a commit. */
void hasa_os_discard(Replacement *file);

#endif
