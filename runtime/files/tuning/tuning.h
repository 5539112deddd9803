/* The steps of live tuning. tuning.c puts them together. */
#ifndef HASA_YAML_TUNING_H
#define HASA_YAML_TUNING_H

#include "hasa_generated.h"
#include "schema/model.h"
#include "yaml/diagnostics.h"

#include <time.h>

/* tuning_check.c: reports each change between the tables and a model without errors that needs a compile. */
void hasa_check_tunable(Diagnostics *diagnostics, const HasaSchema *schema, const Model *model);

/* tuning_tables.c */

/* What a model has for a value: nothing, a record of `fields`, or a number. */
typedef struct Written {
    const Value *value;
    const Fields *fields;
} Written;

/* A value in a copy of the tables. */
typedef struct Tunable {
    const HasaShape *shape;
    void *address;
    Written written;
} Tunable;

/* A numeric field, and the two places that its `min` and `max` point to when it has them. */
typedef struct Range {
    HasaField *field;
    uint64_t *bounds;
} Range;

/* Two copies of one schema have the same tunables in the same order. */
typedef struct Tables {
    HasaSchema schema;
    Tunable *tunables;
    size_t tunable_count;
    Range *ranges;
    size_t range_count;
} Tables;

/* A copy with writable values. With a model, which may be NULL, it has that one's initial states, and its tunables
 * wait for their values to be stored. */
Tables *hasa_copy_tables(Arena *arena, const HasaSchema *schema, const Model *model);
/* Gives whether any value was different. */
bool hasa_overwrite_tables(Tables *to, const Tables *from);

/* tuning_values.c */

/* Strings and lists are compared by their contents, and reals by their bits. Opaque fields are left out. */
bool hasa_same_value(const HasaShape *shape, const void *left, const void *right);
/* Has all that holds one of the world's defaults take the one in `next`. It cannot fail. */
void hasa_follow_defaults(HasaWorld *world, const HasaSchema *next);

/* tuning_watch.c */

/* What is known of a file without reading it. */
typedef struct Stamp {
    bool exists;
    uint64_t size, identity;
    time_t modified, changed;
} Stamp;

typedef struct WatchedFile {
    const char *path;
    Stamp stamp;
    uint64_t digest;
    bool recent;       /* it was read so soon after a change that another change could leave the stamp alone */
    time_t gone_since; /* when it was first found missing or empty, or 0 */
} WatchedFile;

typedef struct Watch {
    WatchedFile *files;
    size_t count;
} Watch;

/* Notes what the files hold now. It copies the paths. */
Watch hasa_start_watch(Arena *arena, const char *const *paths, size_t count);
bool hasa_watch_covers(Watch watch, const char *const *paths, size_t count);
/* Whether a file's contents have changed since the last true answer. It allocates nothing from the world. */
bool hasa_was_edited(Watch watch);

#endif
