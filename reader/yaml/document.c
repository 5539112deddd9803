#include "os/system.h"
#include "yaml/builder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MEGABYTE = 1024 * 1024, FIRST_READ = 4096 };

/* Counts and offsets have 32 bits, and decoding can add half. */
#define HIGHEST_LIMIT (UINT32_MAX / 2)

static size_t size_limit(const Reader *reader)
{
    if (reader->size_limit == 0)
        return READER_SIZE_LIMIT;
    return reader->size_limit < HIGHEST_LIMIT ? reader->size_limit : HIGHEST_LIMIT;
}

size_t hasa_reader_room(const Reader *reader)
{
    return reader->expanded_size < size_limit(reader) ? size_limit(reader) - reader->expanded_size : 0;
}

void hasa_report_size(const Reader *reader, Location at, const char *subject)
{
    size_t limit = size_limit(reader);
    bool round = limit % MEGABYTE == 0;
    hasa_error(reader->diagnostics, at, "%s is larger than %lu %s, which is the limit", subject,
               (unsigned long)(round ? limit / MEGABYTE : limit), round ? "MB" : "bytes");
}

/* `bytes` are the arena's, with room for one more. They need not go beyond the first that is over the limit. */
static const Node *read_bytes(Reader *reader, const char *path, char *bytes, size_t length)
{
    Source *source = ARENA_NEW(reader->arena, Source);
    source->path = hasa_arena_copy(reader->arena, path, strlen(path));
    if (length > hasa_reader_room(reader)) {
        Diagnostics unheard = {.arena = reader->arena};
        hasa_decode(&unheard, reader->arena, source, bytes, length);
        Location at = hasa_cursor_locate(&(Cursor){.source = source}, source->length ? source->length - 1 : 0);
        hasa_report_size(reader, at, "from here on, the input");
        return NULL;
    }
    reader->expanded_size += length;
    return hasa_decode(reader->diagnostics, reader->arena, source, bytes, length) ? hasa_build_tree(reader, source)
                                                                                  : NULL;
}

const Node *hasa_read_memory(Reader *reader, const char *path, const char *bytes, size_t length)
{
    size_t most = hasa_reader_room(reader) + 1;
    length = length < most ? length : most;
    return read_bytes(reader, path, hasa_arena_copy(reader->arena, bytes, length), length);
}

typedef struct FileRead {
    Arena *arena;
    FILE *file;
    size_t most;
    char *bytes;
    size_t length;
    int error; /* an errno */
} FileRead;

/* One more than the file holds, so that a single read meets its end; or a guess, for a pipe. */
static size_t first_capacity(FILE *file)
{
    if (fseek(file, 0, SEEK_END) != 0)
        return FIRST_READ;
    long size = ftell(file);
    return fseek(file, 0, SEEK_SET) == 0 && size > 0 ? (size_t)size + 1 : FIRST_READ;
}

static void read_all(void *context)
{
    FileRead *read = context;
    size_t capacity = first_capacity(read->file);
    errno = 0;
    int first = fgetc(read->file);
    if (first == EOF || ungetc(first, read->file) == EOF)
        capacity = 1;
    for (;; capacity *= 2) {
        capacity = capacity < read->most ? capacity : read->most;
        char *bytes = ARENA_ARRAY(read->arena, char, capacity + 1);
        read->bytes = read->length ? memcpy(bytes, read->bytes, read->length) : bytes;
        if (first != EOF)
            read->length += fread(bytes + read->length, 1, capacity - read->length, read->file);
        if (read->length < capacity || capacity == read->most)
            break;
    }
    if (ferror(read->file))
        read->error = errno ? errno : EIO;
}

const Node *hasa_read_file(Reader *reader, const char *path, Location named_at)
{
    FileRead read = {.arena = reader->arena, .file = fopen(path, "rb"), .most = hasa_reader_room(reader) + 1};
    read.error = read.file ? 0 : errno;
    if (read.file) {
        bool had_memory = hasa_arena_try(reader->arena, read_all, &read);
        (void)fclose(read.file);
        if (!had_memory)
            hasa_arena_fail(reader->arena);
        if (!read.error)
            return read_bytes(reader, path, read.bytes, read.length);
    }
    hasa_error(reader->diagnostics, named_at, "cannot read '%s': %s", path, strerror(read.error));
    return NULL;
}

const char *hasa_path_beside(Arena *arena, const char *neighbour, const char *path)
{
    const char first[] = {path[0], '\0'};
    if (!*hasa_os_file_name(first) || hasa_os_drive_length(path))
        return path; /* it is absolute */
    while (path[0] == '.' && path[1] == '/')
        path += 1 + strspn(path + 1, "/");
    return hasa_arena_format(arena, "%.*s%s", (int)(hasa_os_file_name(neighbour) - neighbour), neighbour, path);
}

const Node *hasa_node_find(const Node *node, const char *key)
{
    for (size_t i = 0; node && node->kind == NODE_MAP && i < node->count; i++)
        if (strcmp(node->pairs[i].key->text, key) == 0)
            return node->pairs[i].value;
    return NULL;
}
