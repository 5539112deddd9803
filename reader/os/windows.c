/* Paths are UTF-8 whatever the program's code page, so every call here is the wide one. */
#include "os/platform.h"

#ifdef _WIN32

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_PATH = 4096 };

typedef struct WidePath {
    wchar_t text[LONGEST_PATH];
} WidePath;

static OsError last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_NO_UNICODE_TRANSLATION:
        return OS_PATH_NOT_UTF8;
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

/* Sets errno after a failure. */
static bool widen(const char *path, WidePath *wide)
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, LONGEST_PATH))
        return true;
    errno = last_error();
    return false;
}

/* Opens a file or folder only to ask about it. Sets errno after a failure. */
static HANDLE open_to_ask(const char *path)
{
    WidePath wide;
    if (!widen(path, &wide))
        return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        errno = last_error();
    return file;
}

bool hasa_os_is_terminal(FILE *stream)
{
    return _isatty(_fileno(stream)) != 0;
}

bool hasa_os_exists(const char *path)
{
    WidePath wide;
    return widen(path, &wide) && GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* Windows counts tenths of microseconds from 1601. */
static time_t seconds_of(FILETIME time)
{
    return (time_t)(joined(time.dwHighDateTime, time.dwLowDateTime) / 10000000) - (time_t)11644473600;
}

OsError hasa_os_status(const char *path, FileStatus *status)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return errno;
    BY_HANDLE_FILE_INFORMATION found;
    *status = (FileStatus){0};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found)) {
        bool is_folder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        *status = (FileStatus){.is_file = !is_folder,
                               .is_folder = is_folder,
                               .size = joined(found.nFileSizeHigh, found.nFileSizeLow),
                               .device = found.dwVolumeSerialNumber,
                               .identity = joined(found.nFileIndexHigh, found.nFileIndexLow),
                               .modified = seconds_of(found.ftLastWriteTime),
                               .changed = seconds_of(found.ftCreationTime)};
    }
    CloseHandle(file);
    return 0;
}

FILE *hasa_os_open(const char *path)
{
    WidePath wide;
    return widen(path, &wide) ? _wfopen(wide.text, L"rb") : NULL;
}

OsError hasa_os_make_folder(const char *path)
{
    WidePath wide;
    return widen(path, &wide) && _wmkdir(wide.text) == 0 ? 0 : errno;
}

/* Allocating may leave by a jump, so nothing is allocated while the search is open: it is made again if its names are
 * longer than the room that was made for them. */
OsError hasa_os_read_folder(Arena *arena, const char *path, FolderListing *listing)
{
    WidePath pattern;
    if (!widen(hasa_os_join(arena, path, "*"), &pattern))
        return errno;
    for (int room = 4096;; room *= 8) {
        char *names = hasa_arena_allocate(arena, 1, (size_t)room);
        WIN32_FIND_DATAW entry;
        HANDLE search = FindFirstFileW(pattern.text, &entry);
        if (search == INVALID_HANDLE_VALUE)
            return last_error();
        int used = 0;
        int size = 0;
        do {
            size = used < room
                       ? WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, names + used, room - used, NULL, NULL)
                       : 0;
            used += size;
        } while (size > 0 && FindNextFileW(search, &entry));
        FindClose(search);
        if (size > 0) {
            *listing = (FolderListing){names, (size_t)used};
            return 0;
        }
    }
}

const char *hasa_os_follow_links(Arena *arena, const char *path)
{
    WidePath wide;
    DWORD attributes = widen(path, &wide) ? GetFileAttributesW(wide.text) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return path;
    /* Opening for writing makes the target of a link that leads nowhere, which then has a name to ask for. */
    HANDLE file = CreateFileW(wide.text, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return path;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, LONGEST_PATH, 0);
    CloseHandle(file);
    char target[3 * LONGEST_PATH];
    if (length == 0 || length >= LONGEST_PATH ||
        !WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, target, sizeof target, NULL, NULL))
        return path;
    return hasa_arena_copy(arena, target, strlen(target));
}

OsError hasa_os_check_writable(const char *path)
{
    enum { MAY_WRITE = 2 };
    WidePath wide;
    return widen(path, &wide) && _waccess(wide.text, MAY_WRITE) == 0 ? 0 : errno;
}

/* Windows does not remove a file that is open, which is all the lock that a writer needs. */
int hasa_os_create_held(const char *path)
{
    WidePath wide;
    if (!widen(path, &wide))
        return -1;
    return _wopen(wide.text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

void hasa_os_remove_unless_held(const char *path)
{
    WidePath wide;
    if (widen(path, &wide))
        DeleteFileW(wide.text);
}

/* A new file takes its folder's. */
void hasa_os_copy_permissions(const Replacement *file)
{
    (void)file;
}

ptrdiff_t hasa_os_write_some(const Replacement *file, const char *bytes, unsigned length)
{
    return _write(file->descriptor, bytes, length);
}

OsError hasa_os_finish(Replacement *file)
{
    return !file->durable || _commit(file->descriptor) == 0 ? 0 : errno;
}

static void release(Replacement *file)
{
    if (file->descriptor >= 0)
        _close(file->descriptor);
    file->descriptor = -1;
}

OsError hasa_os_move_into_place(Replacement *file)
{
    release(file);
    WidePath from;
    WidePath to;
    if (!widen(file->temporary, &from) || !widen(file->path, &to))
        return errno;
    DWORD flags = MOVEFILE_REPLACE_EXISTING | (file->durable ? MOVEFILE_WRITE_THROUGH : 0);
    return MoveFileExW(from.text, to.text, flags) ? 0 : last_error();
}

void hasa_os_remove_temporary(Replacement *file)
{
    release(file);
    hasa_os_remove_unless_held(file->temporary);
}

#endif
