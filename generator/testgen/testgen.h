/* The template data of `hasa tests` and `hasa stubs`. */
#ifndef HASA_TESTGEN_TESTGEN_H
#define HASA_TESTGEN_TESTGEN_H

#include "c/spelling.h"
#include "template/data.h"

/* For mocks.h and mocks.c. */
Data *hasa_mocks_view(const Spelling *spelling);
/* For test.c. What it expects is read from the model, and shares no table with the code under test. */
Data *hasa_suite_view(const Spelling *spelling);
/* For stubs.c. `chosen` is indexed by component id; NULL chooses all that have a function to write. */
Data *hasa_stubs_view(const Spelling *spelling, const bool *chosen);

#endif
