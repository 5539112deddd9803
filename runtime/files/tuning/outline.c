#include "files/tuning/outline.h"

#include "os/system.h"
#include "scene/format.h"

#include <string.h>

enum { MOST_LEVELS = 128 };

/* A line that later ones may be indented under. */
typedef struct Level {
    size_t indent;
    uint64_t key;
    uint64_t item_count;
} Level;

typedef enum LinePart { IN_INDENT, IN_KEY, PAST_KEY } LinePart;

typedef struct Scan {
    Outline outline;
    uint64_t wanted_key;
    Level levels[MOST_LEVELS]; /* the first is the file itself */
    size_t depth;

    LinePart part;
    size_t indent;
    uint64_t name; /* a digest of the line so far */
} Scan;

/* A list may start in the column of its own key, so an item counts as half a column further in. */
static void add_key(Scan *scan, bool is_item)
{
    size_t indent = 2 * scan->indent + is_item;
    while (scan->depth > 0 && (scan->levels[scan->depth].indent >= indent || scan->depth == MOST_LEVELS - 1))
        scan->depth--;
    Level *parent = &scan->levels[scan->depth++];
    uint64_t name = is_item ? ++parent->item_count : scan->name;
    uint64_t key = hasa_checksum(parent->key, &name, sizeof name);
    scan->levels[scan->depth] = (Level){.indent = indent, .key = key};
    scan->outline.last_key = key;
    scan->outline.has_wanted_key |= key == scan->wanted_key;
    scan->part = PAST_KEY;
}

static void scan_byte(Scan *scan, char byte)
{
    if (byte == '\0')
        return; /* half of a character in UTF-16 */
    scan->outline.ends_line = byte == '\n' || byte == '\r';
    if (scan->outline.ends_line) {
        scan->part = IN_INDENT;
        scan->indent = 0;
        scan->name = CHECKSUM_START;
    } else if (scan->part == PAST_KEY || byte == '#') {
        scan->part = PAST_KEY;
    } else if (scan->part == IN_INDENT && byte == ' ') {
        scan->indent++;
    } else if (byte == ':' || (scan->part == IN_INDENT && byte == '-')) {
        add_key(scan, byte == '-');
    } else {
        scan->part = IN_KEY;
        scan->name = hasa_checksum(scan->name, &byte, 1);
    }
}

Outline hasa_outline_file(const char *path, uint64_t wanted_key)
{
    FILE *file = hasa_os_open(path);
    if (!file)
        return (Outline){0};
    Scan scan = {.outline.digest = CHECKSUM_START,
                 .wanted_key = wanted_key,
                 .levels = {{.key = CHECKSUM_START}},
                 .name = CHECKSUM_START};
    char bytes[4096];
    for (size_t count = sizeof bytes; count == sizeof bytes;) {
        count = fread(bytes, 1, sizeof bytes, file);
        scan.outline.digest = hasa_checksum(scan.outline.digest, bytes, count);
        for (size_t i = 0; i < count; i++)
            scan_byte(&scan, bytes[i]);
    }
    (void)fclose(file);
    return scan.outline;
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

Outline hasa_outline_folder(const char *path)
{
    Listing listing = {.path = path};
    hasa_arena_try(&listing.arena, list_folder, &listing);
    hasa_arena_free(&listing.arena);
    return listing.outline;
}
