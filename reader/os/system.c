#define _DEFAULT_SOURCE /* glibc and musl hide POSIX and flock under -std=c11 */

#include "os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A replacement's temporary file is ".NAME.hasa-X", where X is the first of these that no other writer holds. */
static const char slots[] = "0123456789abcdef";

enum { LARGEST_TRANSFER = 1 << 30 };

#ifdef _WIN32

#include <direct.h>
#include <io.h>
#include <windows.h>

#define SEPARATORS "/\\:"
#define OPEN_FLAGS (O_BINARY | O_NOINHERIT)
#ifndef S_ISREG
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#define S_ISDIR(mode) (((mode)&S_IFMT) == S_IFDIR)
#endif

typedef unsigned TransferSize;

static int make_folder(const char *path)
{
    return _mkdir(path);
}

bool hasa_os_exists(const char *path)
{
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

static const char *follow_links(Arena *arena, const char *path)
{
    (void)arena;
    return path;
}

/* Windows does not remove a file that is open, which is all the lock that a writer needs. */
static int create_held(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, S_IREAD | S_IWRITE);
}

static void remove_unless_held(const char *path)
{
    remove(path);
}

static void copy_permissions(const Replacement *file, const struct stat *old)
{
    (void)file;
    (void)old;
}

static int flush(const Replacement *file)
{
    return file->durable ? _commit(file->descriptor) : 0;
}

static void release(Replacement *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}

static OsError move_into_place(Replacement *file)
{
    release(file);
    DWORD flags = MOVEFILE_REPLACE_EXISTING | (file->durable ? MOVEFILE_WRITE_THROUGH : 0);
    if (MoveFileExA(file->temporary, file->path, flags))
        return 0;
    switch (GetLastError()) {
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
        return ENOSPC;
    default:
        return EIO;
    }
}

static void remove_temporary(Replacement *file)
{
    release(file);
    remove(file->temporary);
}

#else

#include <limits.h>
#include <sys/file.h>
#include <unistd.h>

#define SEPARATORS "/"
#define OPEN_FLAGS O_CLOEXEC

typedef size_t TransferSize;

static int make_folder(const char *path)
{
    return mkdir(path, 0777);
}

bool hasa_os_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static const char *follow_links(Arena *arena, const char *path)
{
    struct stat status;
    char target[PATH_MAX];
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, target))
        return hasa_arena_copy(arena, target, strlen(target));
    return path;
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

static int create_held(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, 0666);
    if (descriptor < 0 || hold(descriptor, path))
        return descriptor;
    close(descriptor);
    errno = EEXIST;
    return -1;
}

static void remove_unless_held(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | OPEN_FLAGS);
    if (descriptor < 0)
        return;
    if (hold(descriptor, path))
        unlink(path);
    close(descriptor);
}

static void copy_permissions(const Replacement *file, const struct stat *old)
{
    fchmod(file->descriptor, old->st_mode & 0777);
}

/* A network file system reports a full disk on closing. Closing a copy of the descriptor keeps the lock. */
static int flush(const Replacement *file)
{
    if (file->durable)
        return fsync(file->descriptor);
    int copy = dup(file->descriptor);
    return copy < 0 ? -1 : close(copy);
}

static OsError move_into_place(Replacement *file)
{
    if (rename(file->temporary, file->path) != 0)
        return errno;
    close(file->descriptor);
    /* The file is replaced by now, so a folder that cannot be synced is no error. */
    int folder = file->durable ? open(file->folder, O_RDONLY | OPEN_FLAGS) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return 0;
}

static void remove_temporary(Replacement *file)
{
    unlink(file->temporary);
    close(file->descriptor);
}

#endif

const char *hasa_os_reason(OsError error)
{
    return error == OS_NOT_A_FILE ? "Not a regular file" : strerror(error);
}

bool hasa_os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

static bool is_separator(char character)
{
    return character != '\0' && strchr(SEPARATORS, character) != NULL;
}

size_t hasa_os_drive_length(const char *path)
{
    return is_separator(':') && path[0] && path[1] == ':' ? 2 : 0;
}

const char *hasa_os_join(Arena *arena, const char *folder, const char *name)
{
    if (!*folder || strcmp(folder, ".") == 0 || strcmp(folder, "./") == 0)
        return name;
    return hasa_arena_format(arena, "%s%s%s", folder, is_separator(folder[strlen(folder) - 1]) ? "" : "/", name);
}

const char *hasa_os_file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

static OsError ensure_folder(const char *path)
{
    OsError error = make_folder(path) == 0 ? 0 : errno;
    struct stat status;
    if (!error || stat(path, &status) != 0)
        return error;
    return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
}

/* Works back from the end, so that a path's root, whatever its form, is never touched. */
OsError hasa_os_make_parents(Arena *arena, const char *path, const char **failed)
{
    size_t length = (size_t)(hasa_os_file_name(path) - path);
    while (length > 0 && is_separator(path[length - 1]))
        length--;
    if (length <= hasa_os_drive_length(path))
        return 0;
    const char *folder = hasa_arena_copy(arena, path, length);
    OsError error = ensure_folder(folder);
    if (error == ENOENT) {
        error = hasa_os_make_parents(arena, folder, failed);
        if (error)
            return error;
        error = ensure_folder(folder);
    }
    *failed = folder;
    return error;
}

static TransferSize transfer_size(size_t length)
{
    return (TransferSize)(length < LARGEST_TRANSFER ? length : LARGEST_TRANSFER);
}

OsError hasa_os_read(Arena *arena, const char *path, size_t limit, const char **bytes, size_t *length)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return OS_NOT_A_FILE;
    size_t size = (uintmax_t)status.st_size < limit ? (size_t)status.st_size : limit;
    char *buffer = hasa_arena_allocate(arena, 1, size + 1);

    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    *bytes = buffer;
    *length = fread(buffer, 1, size, stream);
    OsError error = ferror(stream) ? errno : 0;
    fclose(stream);
    return error;
}

Replacement hasa_os_replacement(Arena *arena, const char *path)
{
    Replacement file = {.path = follow_links(arena, path), .descriptor = -1};
    const char *name = hasa_os_file_name(file.path);
    const char *folder = hasa_arena_copy(arena, file.path, (size_t)(name - file.path));
    file.folder = *folder ? folder : ".";
    file.temporary = hasa_arena_format(arena, "%s.%s.hasa-%c", folder, name, slots[0]);
    return file;
}

static const char *use_slot(Replacement *file, char slot)
{
    file->temporary[strlen(file->temporary) - 1] = slot;
    return file->temporary;
}

void hasa_os_sweep(Replacement *file)
{
    for (const char *slot = slots; *slot && !file->begun; slot++)
        remove_unless_held(use_slot(file, *slot));
}

OsError hasa_os_begin(Replacement *file)
{
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return OS_NOT_A_FILE;
    hasa_os_sweep(file);
    for (const char *slot = slots; *slot; slot++) {
        file->descriptor = create_held(use_slot(file, *slot));
        if (file->descriptor >= 0) {
            file->begun = true;
            if (exists)
                copy_permissions(file, &old);
            return 0;
        }
        if (errno != EEXIST)
            return errno;
    }
    return EBUSY;
}

OsError hasa_os_write(Replacement *file, const char *bytes, size_t length)
{
    while (length > 0) {
        ptrdiff_t written = write(file->descriptor, bytes, transfer_size(length));
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return written < 0 ? errno : ENOSPC;
        bytes += written;
        length -= (size_t)written;
    }
    return 0;
}

OsError hasa_os_finish(Replacement *file)
{
    return flush(file) == 0 ? 0 : errno;
}

OsError hasa_os_commit(Replacement *file)
{
    OsError error = move_into_place(file);
    if (!error)
        file->begun = false;
    return error;
}

void hasa_os_discard(Replacement *file)
{
    if (file->begun)
        remove_temporary(file);
    file->begun = false;
}
