/* Packs and unpacks one number, bool, name or handle in each value of a batch. */
#ifndef HASA_NUMBER_CODER_H
#define HASA_NUMBER_CODER_H

#include "wire/value_coder.h"

/* Unpacking refuses a bool or a name that the schema does not have, and names `field` for it. */
void hasa_code_numbers(HasaCoder *coder, const HasaValueBatch *batch, const HasaShape *shape, size_t offset,
                       const char *field);

#endif
