#define _DEFAULT_SOURCE      /* glibc and musl hide POSIX and flock under -std=c11 */
#define _FILE_OFFSET_BITS 64 /* or a 32-bit build cannot stat a large file, or one with a large inode number */

#include "os/platform.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 64 }; /* more than any system follows, so that a loop of links is the system's own error */

bool hasa_os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

bool hasa_os_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

OsError hasa_os_status(const char *path, FileStatus *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return errno;
    *status = (FileStatus){.is_file = S_ISREG(found.st_mode),
                           .is_folder = S_ISDIR(found.st_mode),
                           .size = (uint64_t)found.st_size,
                           .device = (uint64_t)found.st_dev,
                           .identity = (uint64_t)found.st_ino,
                           .modified = found.st_mtime,
                           .changed = found.st_ctime};
    return 0;
}

FILE *hasa_os_open(const char *path)
{
    return fopen(path, "rb");
}

OsError hasa_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

/* Allocating may leave by a jump, so nothing is allocated while the folder is open: it is read again if it is larger
 * than the room that was made for it. */
OsError hasa_os_read_folder(Arena *arena, const char *path, FolderListing *listing)
{
    for (size_t room = 4096;; room *= 8) {
        char *names = hasa_arena_allocate(arena, 1, room);
        DIR *folder = opendir(path);
        if (!folder)
            return errno;
        size_t used = 0;
        errno = 0;
        for (const struct dirent *entry = readdir(folder); entry && used <= room; entry = readdir(folder)) {
            size_t size = strlen(entry->d_name) + 1;
            if (used + size <= room)
                memcpy(names + used, entry->d_name, size);
            used += size;
        }
        OsError error = errno;
        closedir(folder);
        if (error)
            return error;
        if (used <= room) {
            *listing = (FolderListing){names, used};
            return 0;
        }
    }
}

const char *hasa_os_follow_links(Arena *arena, const char *path)
{
    const char *end = path;
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        ptrdiff_t length = readlink(end, target, sizeof target);
        if (length <= 0)
            return end;
        int folder_length = target[0] == '/' ? 0 : (int)(hasa_os_file_name(end) - end);
        end = hasa_arena_format(arena, "%.*s%.*s", folder_length, end, (int)length, target);
    }
    return path;
}

OsError hasa_os_check_writable(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    close(descriptor);
    return 0;
}

/* Takes the lock that marks a temporary file as in use, which the system drops when its holder dies. False if someone
 * else has it, or has removed the file meanwhile. */
static bool hold(int descriptor, const char *path)
{
    struct stat held;
    struct stat named;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return false;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

int hasa_os_create_held(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 || hold(descriptor, path))
        return descriptor;
    close(descriptor);
    errno = EEXIST;
    return -1;
}

void hasa_os_remove_unless_held(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (hold(descriptor, path))
        unlink(path);
    close(descriptor);
}

void hasa_os_copy_permissions(const Replacement *file)
{
    struct stat old;
    if (stat(file->path, &old) == 0)
        fchmod(file->descriptor, old.st_mode & 0777);
}

ptrdiff_t hasa_os_write_some(const Replacement *file, const char *bytes, unsigned length)
{
    return write(file->descriptor, bytes, length);
}

/* On macOS fsync stops at the drive's cache. Not every file system there has the call that goes further. */
static int sync_to_disk(int descriptor)
{
#ifdef F_FULLFSYNC
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return 0;
#endif
    return fsync(descriptor);
}

/* A network file system reports a full disk on closing. Closing a copy of the descriptor keeps the lock. */
OsError hasa_os_finish(Replacement *file)
{
    if (file->durable)
        return sync_to_disk(file->descriptor) == 0 ? 0 : errno;
    int copy = dup(file->descriptor);
    return copy >= 0 && close(copy) == 0 ? 0 : errno;
}

OsError hasa_os_move_into_place(Replacement *file)
{
    if (rename(file->temporary, file->path) != 0)
        return errno;
    close(file->descriptor);
    /* The file is replaced by now, so a folder that cannot be synced is no error. */
    int folder = file->durable ? open(file->folder, O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        sync_to_disk(folder);
        close(folder);
    }
    return 0;
}

void hasa_os_remove_temporary(Replacement *file)
{
    unlink(file->temporary);
    close(file->descriptor);
}

#endif
