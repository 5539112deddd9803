/* The model that docs/model.md promises to other tools and to users' templates. Keys may be added, but never removed or
 * given another meaning. */
#ifndef HASA_INSPECT_PUBLIC_MODEL_H
#define HASA_INSPECT_PUBLIC_MODEL_H

#include "c/spelling.h"
#include "template/data.h"

const Data *hasa_publish_model(const Spelling *spelling);
/* One definition's entry in it. */
const Data *hasa_publish_definition(const Spelling *spelling, const Definition *definition);

#endif
