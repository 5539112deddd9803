/* Packs and unpacks an add-on's facts: which of the base's are gone, and then those that the base lacks. */
#ifndef HASA_FACT_CODER_H
#define HASA_FACT_CODER_H

#include "core/addon.h"
#include "wire/value_coder.h"

/* When unpacking, `world` is the builder's, and the result is that of the add-on's `add`. Other failures are left in
 * the coder. `base` may be NULL. */
HasaResult hasa_code_facts(HasaValueCoder *values, const HasaAddon *addon, const HasaWorld *world,
                           const HasaWorld *base);

#endif
