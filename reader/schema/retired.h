/* A `retired` that covers several kinds of thing may narrow a name to one section, as in `states.shield`. */
#ifndef HASA_SCHEMA_RETIRED_H
#define HASA_SCHEMA_RETIRED_H

#include "schema/model.h"

/* The name without its section, or NULL if that is another one. A NULL `section` stands for any. */
const char *hasa_retired_from(Name retired, const char *section);
bool hasa_retires(Names retired, const char *section, const char *name);

#endif
