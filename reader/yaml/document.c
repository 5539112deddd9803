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

static void add_ascii_as_utf16(Text *out, const char *ascii, bool is_big_endian)
{
    for (; *ascii; ascii++)
        hasa_text_append(out, &(const char[]){*ascii, '\0', *ascii}[is_big_endian], 2);
}

/* libyaml decodes only what it scans, so it is given the whole file, indented, as one literal scalar. */
static Text as_literal_scalar(Arena *arena, const char *bytes, size_t length)
{
    bool is_big_endian = bytes[0] == '\xFE';
    const char *line_feed = &"\n\0\n"[is_big_endian], *carriage_return = &"\r\0\r"[is_big_endian];
    Text scalar = {.arena = arena};
    hasa_text_append(&scalar, bytes, 2);
    add_ascii_as_utf16(&scalar, "|+1\n ", is_big_endian);
    for (const char *unit = bytes + 2, *end = bytes + length; unit < end; unit += end - unit < 2 ? 1 : 2) {
        hasa_text_append(&scalar, unit, end - unit < 2 ? 1 : 2);
        bool is_lone_return =
            memcmp(unit, carriage_return, 2) == 0 && (end - unit < 4 || memcmp(unit + 2, line_feed, 2) != 0);
        if (is_lone_return || memcmp(unit, line_feed, 2) == 0)
            add_ascii_as_utf16(&scalar, " ", is_big_endian);
    }
    return scalar;
}

/* `bytes` start with a byte order mark, and `out` has room for half as many again. False if they are not all text. */
static bool decode_utf16(Arena *arena, const char *bytes, size_t length, Text *out)
{
    Text scalar = as_literal_scalar(arena, bytes, length);
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        hasa_arena_fail(arena);
    yaml_parser_set_input_string(&parser, (const unsigned char *)scalar.bytes, scalar.length);
    static const yaml_token_type_t expected[] = {YAML_STREAM_START_TOKEN, YAML_SCALAR_TOKEN, YAML_STREAM_END_TOKEN};
    bool is_text = true;
    for (size_t i = 0; is_text && i < COUNT_OF(expected); i++) {
        yaml_token_t token;
        is_text = yaml_parser_scan(&parser, &token) && token.type == expected[i];
        if (is_text && token.type == YAML_SCALAR_TOKEN) {
            out->length = token.data.scalar.length;
            memcpy(out->bytes, token.data.scalar.value, out->length);
        }
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    return is_text;
}

static size_t unify_line_breaks(char *text, size_t length)
{
    char *to = memchr(text, '\r', length);
    if (!to)
        return length;
    for (const char *from = to; from < text + length; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from + 1 == text + length || from[1] != '\n')
            *to++ = '\n';
    }
    return (size_t)(to - text);
}

/* Messages quote the source, so it is kept as UTF-8 without a byte order mark. False if that ends early. */
static bool set_text(Arena *arena, Source *source, char *bytes, size_t length)
{
    Text text = {.bytes = bytes, .length = length};
    bool is_whole = true;
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
        text = (Text){.bytes = ARENA_ARRAY(arena, char, length + length / 2 + 1)};
        is_whole = decode_utf16(arena, bytes, length, &text);
    }
    for (; text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0; text.length -= 3)
        text.bytes += 3;
    source->text = text.bytes;
    source->length = unify_line_breaks(text.bytes, text.length);
    text.bytes[source->length] = '\0';
    return is_whole;
}

/* `bytes` are the arena's, with room for one more. They need not go beyond the first that is over the limit. */
static const Source *read_bytes(Reader *reader, const char *path, char *bytes, size_t length)
{
    Source *source = ARENA_NEW(reader->arena, Source);
    source->path = hasa_arena_copy(reader->arena, path, strlen(path));
    bool is_whole = set_text(reader->arena, source, bytes, length);
    Cursor cursor = {.source = source};
    if (length > hasa_reader_room(reader)) {
        hasa_report_size(reader, hasa_cursor_locate(&cursor, source->length ? source->length - 1 : 0),
                         "from here on, the input");
        return NULL;
    }
    reader->expanded_size += length;
    if (is_whole)
        return source;
    hasa_error(reader->diagnostics, hasa_cursor_locate(&cursor, source->length),
               "the file starts as UTF-16, but is cut short or damaged; save it as UTF-8");
    return NULL;
}

const Source *hasa_source_in_memory(Reader *reader, const char *path, const char *bytes, size_t length)
{
    size_t most = hasa_reader_room(reader) + 1;
    length = length < most ? length : most;
    return read_bytes(reader, path, hasa_arena_copy(reader->arena, bytes, length), length);
}

const Node *hasa_read_memory(Reader *reader, const char *path, const char *bytes, size_t length)
{
    const Source *source = hasa_source_in_memory(reader, path, bytes, length);
    return source ? hasa_parse_source(reader, source) : NULL;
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

const Source *hasa_read_source(Reader *reader, const char *path, Location named_at)
{
    FileRead read = {.arena = reader->arena, .file = hasa_os_open(path), .most = hasa_reader_room(reader) + 1};
    read.error = read.file ? 0 : errno;
    if (read.file) {
        bool had_memory = hasa_arena_try(reader->arena, read_all, &read);
        (void)fclose(read.file);
        if (!had_memory)
            hasa_arena_fail(reader->arena);
        if (!read.error)
            return read_bytes(reader, path, read.bytes, read.length);
    }
    hasa_error(reader->diagnostics, named_at, "cannot read '%s': %s", path, hasa_os_reason(read.error));
    return NULL;
}

const Node *hasa_read_file(Reader *reader, const char *path, Location named_at)
{
    const Source *source = hasa_read_source(reader, path, named_at);
    return source ? hasa_parse_source(reader, source) : NULL;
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
