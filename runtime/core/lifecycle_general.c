/* The rules of hasa_lifecycle.h, compiled over the run-time tables for types of one bank that have no generated plan.
 * It is a file of its own so that other programs do not link it. */
#include "hasa_lifecycle.h"

static const HasaPlan one_bank = {.has_banks = false};

HASA_DEFINE_LIFECYCLE(/* exported */, hasa_general_lifecycle, one_bank);
