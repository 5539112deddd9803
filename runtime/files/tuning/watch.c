/* Notices edits with a `stat` per file. Time stamps are coarse, so for a while after each change it reads the file. */
#include "files/tuning/tuning.h"

#include "scene/format.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifndef S_ISREG
#define S_ISREG(mode) (((mode)&_S_IFMT) == _S_IFREG)
#endif

enum {
    RECENT_SECONDS = 3, /* more than any file system rounds a time by */
    ABSENT_SECONDS = 2, /* how long an editor may leave a file missing or empty while it saves */
};

static Stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (Stamp){.exists = false};
    return (Stamp){true, (uint64_t)status.st_size, (uint64_t)status.st_ino, status.st_mtime, status.st_ctime};
}

static bool is_same_stamp(Stamp a, Stamp b)
{
    return a.exists == b.exists && a.size == b.size && a.identity == b.identity && a.modified == b.modified &&
           a.changed == b.changed;
}

static bool is_within(time_t a, time_t b, double seconds)
{
    return difftime(a, b) < seconds && difftime(b, a) < seconds;
}

/* 0 for a file that cannot be read. */
static uint64_t digest_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    uint64_t digest = CHECKSUM_START;
    char bytes[4096];
    for (size_t count = sizeof bytes; count == sizeof bytes;) {
        count = fread(bytes, 1, sizeof bytes, file);
        digest = hasa_checksum(digest, bytes, count);
    }
    fclose(file);
    return digest;
}

/* Gives whether the contents are new. */
static bool look_inside(WatchedFile *file, Stamp stamp, time_t now)
{
    uint64_t old = file->digest;
    file->stamp = stamp;
    file->recent = is_within(stamp.modified, now, RECENT_SECONDS) || is_within(stamp.changed, now, RECENT_SECONDS);
    file->digest = stamp.exists ? digest_file(file->path) : 0;
    return file->digest != old;
}

Watch hasa_start_watch(Arena *arena, const char *const *paths, size_t count)
{
    Watch watch = {ARENA_ARRAY(arena, WatchedFile, count), count};
    time_t now = time(NULL);
    for (size_t i = 0; i < count; i++) {
        watch.files[i].path = hasa_arena_copy(arena, paths[i], strlen(paths[i]));
        look_inside(&watch.files[i], stamp_of(paths[i]), now);
    }
    return watch;
}

bool hasa_watch_covers(Watch watch, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t at = i < watch.count && strcmp(watch.files[i].path, paths[i]) == 0 ? i : 0;
        while (at < watch.count && strcmp(watch.files[at].path, paths[i]) != 0)
            at++;
        if (at == watch.count)
            return false;
    }
    return true;
}

static bool is_being_saved(WatchedFile *file, Stamp stamp, time_t now)
{
    bool gone = stamp.size == 0 && file->stamp.size != 0;
    if (!gone || !file->gone_since)
        file->gone_since = gone ? now : 0;
    return gone && is_within(file->gone_since, now, ABSENT_SECONDS);
}

bool hasa_was_edited(Watch watch)
{
    time_t now = time(NULL);
    bool edited = false;
    for (size_t i = 0; i < watch.count; i++) {
        WatchedFile *file = &watch.files[i];
        Stamp stamp = stamp_of(file->path);
        if (!is_being_saved(file, stamp, now) && (file->recent || !is_same_stamp(stamp, file->stamp)))
            edited |= look_inside(file, stamp, now);
    }
    return edited;
}
