/* Notices when a schema's files are edited. */
#ifndef HASA_FILES_WATCH_H
#define HASA_FILES_WATCH_H

#include "files/tuning/outline.h"
#include "os/system.h"

enum { REMEMBERED_VERSIONS = 16 };

typedef struct WatchedFile {
    const char *path;
    FileStatus status; /* all zero if it is missing, or is neither a file nor a folder */
    Outline outline;   /* it wants the last key of `applied` */
    time_t seen_since; /* when it was first found as it is now */
    bool recent;       /* it was read so soon after a change that another change could leave its status alone */

    Outline applied;                        /* at the latest tuning; all zero before the first */
    uint64_t versions[REMEMBERED_VERSIONS]; /* the digests that the latest tunings applied, as a ring */
    size_t version_count;
} WatchedFile;

/* Start one with an empty arena, and free that to end it. */
typedef struct Watch {
    Arena arena;
    WatchedFile *files; /* the root file first */
    size_t count;
    bool is_edited; /* since a tuning last read the files */
} Watch;

/* Watches these files and folders in place of the old ones, and keeps what it knows of those that stay. It copies the
 * paths to `arena`, which becomes the watch's own unless that fails. */
void hasa_watch_paths(Watch *watch, Arena *arena, const char *const *paths, size_t count);
bool hasa_watch_covers(const Watch *watch, const char *const *paths, size_t count);
/* Notes what the files hold now. It allocates nothing from the world. */
void hasa_look_at_files(Watch *watch);
/* A tuning has taken the files as they were last looked at. */
void hasa_note_applied(Watch *watch);
/* A file that may still be being written, or NULL. A poll gives each such file its time from when it first saw that
 * version; any other call also goes by the file's own time stamps. */
const char *hasa_unfinished_file(const Watch *watch, bool is_polled);
/* Whether no file has been written to since it was last looked at. */
bool hasa_watch_is_current(const Watch *watch);

#endif
