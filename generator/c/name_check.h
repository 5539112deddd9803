/* Upholds the promise that a schema which is accepted compiles, as far as its names decide that. */
#ifndef HASA_C_NAME_CHECK_H
#define HASA_C_NAME_CHECK_H

#include "c/spelling.h"
#include "yaml/diagnostics.h"

/* Reports each name that gives a keyword, a macro, a reserved identifier or the same identifier as another name.
 * The model may be one that had errors. */
void hasa_check_c_names(Diagnostics *diagnostics, Spelling *spelling);

#endif
