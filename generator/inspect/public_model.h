/* The model that docs/model.md promises to other tools and to users' templates. Keys may be added, but never removed or
 * given another meaning. */
#ifndef HASA_INSPECT_PUBLIC_MODEL_H
#define HASA_INSPECT_PUBLIC_MODEL_H

#include "c/spelling.h"
#include "template/data.h"
#include "yaml/diagnostics.h"

/* Both give NULL after reporting that it is too large. */
const Data *hasa_public_model(Diagnostics *diagnostics, const Spelling *spelling);
const Data *hasa_public_definition(Diagnostics *diagnostics, const Spelling *spelling, const Definition *definition);

#endif
