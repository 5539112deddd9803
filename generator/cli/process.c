#define _DEFAULT_SOURCE /* glibc and musl hide POSIX under -std=c11 */

#include "cli/process.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

const char *hasa_os_own_path(Arena *arena)
{
    char path[4096];
    DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    if (length == 0 || length >= sizeof path)
        return NULL;
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return hasa_arena_copy(arena, path, length);
}

void hasa_os_keep_line_ends(FILE *stream)
{
    _setmode(_fileno(stream), _O_BINARY);
}

#else

#include <limits.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

static const char *resolve_program(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    if (access(path, X_OK) != 0 || !realpath(path, resolved))
        return NULL;
    return hasa_arena_copy(arena, resolved, strlen(resolved));
}

static const char *ask_the_system(Arena *arena)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? resolve_program(arena, path) : NULL;
#else
    return resolve_program(arena, "/proc/self/exe");
#endif
}

const char *hasa_os_own_path(Arena *arena)
{
    const char *path = ask_the_system(arena);
    for (const char *folder = getenv("PATH"); !path && folder && *folder;) {
        size_t length = strcspn(folder, ":");
        path = resolve_program(arena, hasa_arena_format(arena, "%.*s/hasa", (int)length, folder));
        folder += length + (folder[length] == ':');
    }
    return path;
}

void hasa_os_keep_line_ends(FILE *stream)
{
    (void)stream;
}

#endif
