/* What posix.c and windows.c each give system.c. Private to os/. A call that gives a descriptor gives -1 after a
 * failure, and sets errno. */
#ifndef HASA_OS_PLATFORM_H
#define HASA_OS_PLATFORM_H

#include "os/system.h"

#ifdef _WIN32
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
#endif

/* Names, each followed by a NUL. */
typedef struct FolderListing {
    const char *names;
    size_t size;
} FolderListing;

OsError hasa_os_make_folder(const char *path);
/* The names in a folder, in the system's order. */
OsError hasa_os_read_folder(Arena *arena, const char *path, FolderListing *listing);
/* The path at the end of any symbolic links, whether or not a file is there. */
const char *hasa_os_follow_links(Arena *arena, const char *path);
/* Whether this process may write to a file that exists. */
OsError hasa_os_check_writable(const char *path);

/* Makes a temporary file, and marks it as in use until it is closed or its process dies. */
int hasa_os_create_held(const char *path);
void hasa_os_remove_unless_held(const char *path);
/* Gives the temporary file the permissions of the one that it replaces, if there is one. */
void hasa_os_copy_permissions(const Replacement *file);
/* Gives how many bytes were written, or -1. */
ptrdiff_t hasa_os_write_some(const Replacement *file, const char *bytes, unsigned length);
OsError hasa_os_move_into_place(Replacement *file);
void hasa_os_remove_temporary(Replacement *file);

#endif
