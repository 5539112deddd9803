/* Asks the system for each file's status. Time stamps are coarse, so for a while after each change it reads the file.
 */
#include "files/tuning/watch.h"

#include <string.h>

enum {
    RECENT_SECONDS = 3, /* more than any file system rounds a time by */
    SAVING_SECONDS = 2, /* how long an editor may leave a file missing or unfinished while it saves */
};

static FileStatus status_of(const char *path)
{
    FileStatus status;
    bool is_stored = hasa_os_status(path, &status) == 0 && (status.is_file || status.is_folder);
    return is_stored ? status : (FileStatus){.is_file = false};
}

static bool is_same_status(FileStatus a, FileStatus b)
{
    return a.is_file == b.is_file && a.size == b.size && a.identity == b.identity && a.modified == b.modified &&
           a.changed == b.changed;
}

static bool is_within(time_t a, time_t b, double seconds)
{
    return difftime(a, b) < seconds && difftime(b, a) < seconds;
}

static bool was_written_within(FileStatus status, time_t now, double seconds)
{
    return is_within(status.modified, now, seconds) || is_within(status.changed, now, seconds);
}

static void look_at(Watch *watch, WatchedFile *file, time_t now)
{
    FileStatus status = status_of(file->path);
    bool is_same = is_same_status(status, file->status);
    if (is_same && !file->recent)
        return;
    Outline outline = status.is_file     ? hasa_outline_file(file->path, file->applied.last_key)
                      : status.is_folder ? hasa_outline_folder(file->path)
                                         : (Outline){0};
    if (!is_same || outline.digest != file->outline.digest)
        file->seen_since = now;
    watch->is_edited |= outline.digest != file->outline.digest;
    file->outline = outline;
    file->status = status;
    file->recent = was_written_within(status, now, RECENT_SECONDS);
}

void hasa_look_at_files(Watch *watch)
{
    time_t now = time(NULL);
    for (size_t i = 0; i < watch->count; i++)
        look_at(watch, &watch->files[i], now);
}

/* The position of a path, or the count. It is most likely at `guess`. */
static size_t find_file(const Watch *watch, const char *path, size_t guess)
{
    size_t at = guess < watch->count && strcmp(watch->files[guess].path, path) == 0 ? guess : 0;
    while (at < watch->count && strcmp(watch->files[at].path, path) != 0)
        at++;
    return at;
}

void hasa_watch_paths(Watch *watch, Arena *arena, const char *const *paths, size_t count)
{
    WatchedFile *files = ARENA_ARRAY(arena, WatchedFile, count);
    for (size_t i = 0; i < count; i++) {
        size_t at = find_file(watch, paths[i], i);
        files[i] = at < watch->count ? watch->files[at] : (WatchedFile){.recent = true};
        files[i].path = hasa_arena_copy(arena, paths[i], strlen(paths[i]));
    }
    hasa_arena_free(&watch->arena);
    *watch = (Watch){.arena = *arena, .files = files, .count = count};
    hasa_look_at_files(watch);
    watch->is_edited = false;
}

bool hasa_watch_covers(const Watch *watch, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (find_file(watch, paths[i], i) == watch->count)
            return false;
    return true;
}

static bool was_applied(const WatchedFile *file)
{
    for (size_t i = 0; i < REMEMBERED_VERSIONS && i < file->version_count; i++)
        if (file->versions[i] == file->outline.digest)
            return true;
    return false;
}

void hasa_note_applied(Watch *watch)
{
    for (WatchedFile *file = watch->files; file < watch->files + watch->count; file++) {
        if (!was_applied(file))
            file->versions[file->version_count++ % REMEMBERED_VERSIONS] = file->outline.digest;
        file->applied = file->outline;
    }
    watch->is_edited = false;
}

/* The start of a schema is often a schema too, with other values. An edit that is undone is not taken for a cut. */
static bool looks_unfinished(const WatchedFile *file)
{
    return ((file->applied.last_key && !file->outline.has_wanted_key) ||
            (file->applied.ends_line && !file->outline.ends_line)) &&
           !was_applied(file);
}

const char *hasa_unfinished_file(const Watch *watch, bool is_polled)
{
    time_t now = time(NULL);
    for (const WatchedFile *file = watch->files; file < watch->files + watch->count; file++)
        if (looks_unfinished(file) && is_within(file->seen_since, now, SAVING_SECONDS) &&
            (is_polled || was_written_within(file->status, now, SAVING_SECONDS)))
            return file->path;
    return NULL;
}

bool hasa_watch_is_current(const Watch *watch)
{
    for (size_t i = 0; i < watch->count; i++)
        if (!is_same_status(status_of(watch->files[i].path), watch->files[i].status))
            return false;
    return true;
}
