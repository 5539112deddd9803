/* Paths, whole files and their replacement, on top of what each platform gives. */
#include "os/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A replacement's temporary file is ".NAME.hasa-X", where X is the first of these that no other writer holds. */
static const char slots[] = "0123456789abcdef";

enum {
    LONGEST_NAME = 100, /* of NAME, so that the temporary file of any name has a name that the system takes */
    LARGEST_WRITE = 1 << 30,
};

const char *hasa_os_reason(OsError error)
{
    if (error == OS_PATH_NOT_UTF8)
        return "The path is not UTF-8";
    return error == OS_NOT_A_FILE ? "Not a regular file" : strerror(error);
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
    OsError error = hasa_os_make_folder(path);
    FileStatus status;
    if (!error || hasa_os_status(path, &status) != 0)
        return error;
    return status.is_folder ? 0 : ENOTDIR;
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

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

OsError hasa_os_list(Arena *arena, const char *path, const char ***names, size_t *count)
{
    FolderListing listing = {0};
    OsError error = hasa_os_read_folder(arena, path, &listing);
    *names = NULL;
    *count = 0;
    for (size_t at = 0; at < listing.size; at += strlen(listing.names + at) + 1)
        if (listing.names[at] != '.')
            *ARENA_PUSH(arena, const char *, *names, *count) = listing.names + at;
    if (*count > 1)
        qsort(*names, *count, sizeof **names, compare_names);
    return error;
}

OsError hasa_os_read(Arena *arena, const char *path, size_t limit, const char **bytes, size_t *length)
{
    FileStatus status;
    OsError error = hasa_os_status(path, &status);
    if (error || !status.is_file)
        return error ? error : OS_NOT_A_FILE;
    size_t size = status.size < limit ? (size_t)status.size : limit;
    char *buffer = hasa_arena_allocate(arena, 1, size + 1);

    FILE *stream = hasa_os_open(path);
    if (!stream)
        return errno;
    *bytes = buffer;
    *length = fread(buffer, 1, size, stream);
    error = ferror(stream) ? errno : 0;
    fclose(stream);
    return error;
}

Replacement hasa_os_replacement(Arena *arena, const char *path)
{
    Replacement file = {.path = hasa_os_follow_links(arena, path), .descriptor = -1};
    const char *name = hasa_os_file_name(file.path);
    const char *folder = hasa_arena_copy(arena, file.path, (size_t)(name - file.path));
    file.folder = *folder ? folder : ".";
    size_t kept = strlen(name) < LONGEST_NAME ? strlen(name) : LONGEST_NAME;
    while (kept > 0 && ((unsigned char)name[kept] & 0xC0) == 0x80) /* cut between characters */
        kept--;
    file.temporary = hasa_arena_format(arena, "%s.%.*s.hasa-%c", folder, (int)kept, name, slots[0]);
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
        hasa_os_remove_unless_held(use_slot(file, *slot));
}

OsError hasa_os_begin(Replacement *file)
{
    FileStatus old;
    OsError error = hasa_os_status(file->path, &old);
    if (!error)
        error = old.is_file ? hasa_os_check_writable(file->path) : OS_NOT_A_FILE;
    if (error && error != ENOENT)
        return error;
    hasa_os_sweep(file);
    for (const char *slot = slots; *slot; slot++) {
        file->descriptor = hasa_os_create_held(use_slot(file, *slot));
        if (file->descriptor >= 0) {
            file->begun = true;
            hasa_os_copy_permissions(file);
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
        ptrdiff_t written = hasa_os_write_some(file, bytes, length < LARGEST_WRITE ? (unsigned)length : LARGEST_WRITE);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return written < 0 ? errno : ENOSPC;
        bytes += written;
        length -= (size_t)written;
    }
    return 0;
}

OsError hasa_os_commit(Replacement *file)
{
    OsError error = hasa_os_move_into_place(file);
    if (!error)
        file->begun = false;
    return error;
}

void hasa_os_discard(Replacement *file)
{
    if (file->begun)
        hasa_os_remove_temporary(file);
    file->begun = false;
}
