/* Packs and unpacks the pins that keep values from following a tuning. */
#ifndef HASA_PIN_CODER_H
#define HASA_PIN_CODER_H

#include "wire/value_coder.h"

/* When unpacking, `world` is the builder's, and has all its entities. `base` may be NULL. */
void hasa_code_pins(HasaValueCoder *values, const HasaWorld *world, const HasaWorld *base);

#endif
