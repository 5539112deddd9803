/* For a fuzz target whose inputs are all read against one schema. */
#ifndef FUZZ_LOADED_ONCE_H
#define FUZZ_LOADED_ONCE_H

#include "schema/schema.h"

#include <stdlib.h>

/* Every call names the same file. */
static inline const Model *loaded_once(const char *path)
{
    static Arena arena;
    static const Model *model;
    Diagnostics diagnostics = {.arena = &arena};
    if (!model)
        model = hasa_schema_load(&(Reader){.arena = &arena, .diagnostics = &diagnostics}, path);
    if (diagnostics.error_count > 0)
        abort();
    return model;
}

#endif
