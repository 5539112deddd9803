/* Compares two versions of a schema as a load would see them. */
#ifndef HASA_DIFF_DIFF_H
#define HASA_DIFF_DIFF_H

#include "schema/model.h"
#include "yaml/diagnostics.h"

/* Reports, as an error, each change for which some save of `old` would not open under `next`. Neither has errors. */
void hasa_diff(Diagnostics *diagnostics, const Model *old, const Model *next);

#endif
