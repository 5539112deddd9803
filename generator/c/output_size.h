/* Inheritance, arrays and defaults can turn a small schema into more C than a machine can hold. */
#ifndef HASA_C_OUTPUT_SIZE_H
#define HASA_C_OUTPUT_SIZE_H

#include "schema/model.h"
#include "yaml/document.h"

/* Estimates the size of the generated C without spelling it, and reports the definition at which that passes the
 * limit. The model has no errors, and `reader` has read it. */
void hasa_check_c_size(const Reader *reader, const Model *model);

#endif
