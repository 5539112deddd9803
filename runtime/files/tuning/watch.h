/* Notices when a schema's files are edited. */
#ifndef HASA_FILES_WATCH_H
#define HASA_FILES_WATCH_H

#include "os/system.h"

/* What a file holds, or the names of the YAML files in a folder. */
typedef struct Outline {
    uint64_t digest;
    size_t lines;
    uint64_t last_line; /* a digest of the last one that is ended */
    bool ends_line;
} Outline;

typedef struct WatchedFile {
    const char *path;
    FileStatus status; /* all zero if it is missing */
    Outline outline;   /* of the latest version that was taken for whole */
    bool recent;       /* it was read so soon after a change that another change could leave its status alone */
    time_t cut_since;  /* when it was first found missing or unfinished with this status, or 0 */
} WatchedFile;

typedef struct Watch {
    WatchedFile *files;
    size_t count;
    bool is_edited; /* and that has not been told yet */
} Watch;

/* Notes what the files and folders hold now. It copies the paths. */
Watch hasa_start_watch(Arena *arena, const char *const *paths, size_t count);
bool hasa_watch_covers(const Watch *watch, const char *const *paths, size_t count);
/* Whether a file's contents have changed since the last true answer, and none looks half written. It allocates nothing
 * from the world. */
bool hasa_was_edited(Watch *watch);
/* Whether no file has been written to since it was last looked at. */
bool hasa_watch_is_current(const Watch *watch);

#endif
