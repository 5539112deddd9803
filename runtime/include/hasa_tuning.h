/* Live tuning: a running world takes new defaults, props and ranges from its schema's files. hasa_yaml.h includes this,
 * and it is in libhasa_yaml. Both calls are errors in a method, hook or defer scope. */
#ifndef HASA_TUNING_H
#define HASA_TUNING_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the schema at `path` again. The globals and living entities take a new value wherever they still hold the old
 * default; no hook runs, and no entity moves. A file with an error, or with a change that needs a compile, is
 * HASA_BAD_FILE: `on_error` gets its located messages, and nothing changes. */
HasaResult hasa_tune(HasaWorld *world, const char *path);

/* For every frame: calls hasa_tune the first time, and then whenever the schema or one of its imports has been edited.
 * True if that changed a default, a prop or a range. A bad file is reported once for each time that it is saved. */
bool hasa_tune_if_edited(HasaWorld *world, const char *path);

#ifdef __cplusplus
}
#endif

#endif
