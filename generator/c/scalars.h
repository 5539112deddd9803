/* Numbers, and values that are names, as C constants. */
#ifndef HASA_C_SCALARS_H
#define HASA_C_SCALARS_H

#include "c/spelling.h"

/* For every type but strings, structs and opaque ones. */
void hasa_c_add_scalar(Text *out, const Spelling *spelling, const Type *type, const Value *value);

#endif
