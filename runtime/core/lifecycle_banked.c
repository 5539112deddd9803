/* The rules of hasa_lifecycle.h, compiled over the run-time tables for types of more than one bank. It is a file of its
 * own so that other programs do not link it. */
#include "hasa_lifecycle.h"

static const HasaPlan many_banks = {.has_banks = true};

HASA_DEFINE_LIFECYCLE(/* exported */, hasa_banked_lifecycle, many_banks);
