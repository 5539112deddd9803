/* Asks the system for each file's status. Time stamps are coarse, so for a while after each change it reads the file.
 */
#include "files/tuning/watch.h"

#include "scene/format.h"

#include <string.h>

enum {
    RECENT_SECONDS = 3, /* more than any file system rounds a time by */
    SAVING_SECONDS = 2, /* how long an editor may leave a file missing or unfinished while it saves */
};

static FileStatus status_of(const char *path)
{
    FileStatus status;
    return hasa_os_status(path, &status) == 0 ? status : (FileStatus){.is_file = false};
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

/* All zero for a file that cannot be read. */
static Outline outline_of_file(const char *path)
{
    FILE *file = hasa_os_open(path);
    if (!file)
        return (Outline){0};
    Outline outline = {.digest = CHECKSUM_START};
    uint64_t line = CHECKSUM_START;
    char bytes[4096];
    for (size_t count = sizeof bytes; count == sizeof bytes;) {
        count = fread(bytes, 1, sizeof bytes, file);
        outline.digest = hasa_checksum(outline.digest, bytes, count);
        for (size_t i = 0; i < count; i++) {
            outline.ends_line = bytes[i] == '\n';
            outline.lines += outline.ends_line;
            outline.last_line = outline.ends_line ? line : outline.last_line;
            line = outline.ends_line ? CHECKSUM_START : hasa_checksum(line, &bytes[i], 1);
        }
    }
    (void)fclose(file);
    return outline;
}

typedef struct Listing {
    Arena arena;
    const char *path;
    Outline outline;
} Listing;

static void list_folder(void *context)
{
    static const char ending[] = ".yaml";
    Listing *listing = context;
    const char **names = NULL;
    size_t count = 0;
    uint64_t digest = CHECKSUM_START;
    if (hasa_os_list(&listing->arena, listing->path, &names, &count) != 0)
        return;
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(names[i]) + 1;
        if (size > sizeof ending && strcmp(names[i] + size - sizeof ending, ending) == 0)
            digest = hasa_checksum(digest, names[i], size);
    }
    listing->outline.digest = digest;
}

static Outline outline_of(const char *path, FileStatus status)
{
    if (!status.is_folder)
        return status.is_file ? outline_of_file(path) : (Outline){0};
    Listing listing = {.path = path};
    hasa_arena_try(&listing.arena, list_folder, &listing);
    hasa_arena_free(&listing.arena);
    return listing.outline;
}

static void note_status(WatchedFile *file, FileStatus status, time_t now)
{
    file->status = status;
    file->recent = is_within(status.modified, now, RECENT_SECONDS) || is_within(status.changed, now, RECENT_SECONDS);
}

Watch hasa_start_watch(Arena *arena, const char *const *paths, size_t count)
{
    Watch watch = {.files = ARENA_ARRAY(arena, WatchedFile, count), .count = count};
    time_t now = time(NULL);
    for (size_t i = 0; i < count; i++) {
        watch.files[i].path = hasa_arena_copy(arena, paths[i], strlen(paths[i]));
        note_status(&watch.files[i], status_of(paths[i]), now);
        watch.files[i].outline = outline_of(paths[i], watch.files[i].status);
    }
    return watch;
}

bool hasa_watch_covers(const Watch *watch, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t at = i < watch->count && strcmp(watch->files[i].path, paths[i]) == 0 ? i : 0;
        while (at < watch->count && strcmp(watch->files[at].path, paths[i]) != 0)
            at++;
        if (at == watch->count)
            return false;
    }
    return true;
}

/* The start of a schema is often a schema too, with other values. So a file is in doubt if it is now missing or empty,
 * stops within a line, or has lost its last lines. */
static bool looks_unfinished(Outline old, Outline next)
{
    bool was_there = old.digest != 0 && old.digest != CHECKSUM_START;
    return (was_there && (next.digest == 0 || next.digest == CHECKSUM_START)) || (old.ends_line && !next.ends_line) ||
           (next.lines < old.lines && next.last_line != old.last_line);
}

/* False while it may be half written. */
static bool look_at(Watch *watch, WatchedFile *file, time_t now)
{
    FileStatus status = status_of(file->path);
    bool is_same = is_same_status(status, file->status);
    if (is_same && !file->recent && !file->cut_since)
        return true;
    Outline outline = outline_of(file->path, status);
    note_status(file, status, now);
    if (!is_same || !file->cut_since)
        file->cut_since = now;
    if (!status.is_folder && looks_unfinished(file->outline, outline) &&
        is_within(file->cut_since, now, SAVING_SECONDS))
        return false;
    watch->is_edited |= outline.digest != file->outline.digest;
    file->outline = outline;
    file->cut_since = 0;
    return true;
}

bool hasa_was_edited(Watch *watch)
{
    time_t now = time(NULL);
    bool is_whole = true;
    for (size_t i = 0; i < watch->count; i++)
        is_whole &= look_at(watch, &watch->files[i], now);
    if (!is_whole || !watch->is_edited)
        return false;
    watch->is_edited = false;
    return true;
}

bool hasa_watch_is_current(const Watch *watch)
{
    for (size_t i = 0; i < watch->count; i++)
        if (!is_same_status(status_of(watch->files[i].path), watch->files[i].status))
            return false;
    return true;
}
