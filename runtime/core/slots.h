/* Plugs and unplugs. */
#ifndef HASA_SLOTS_H
#define HASA_SLOTS_H

#include "core/rows.h"

/* Carries out the command that is first in line. A `component` of 0 unplugs. The caller has entered the world. */
HasaResult hasa_finish_plug(HasaWorld *world, HasaRow row, uint32_t slot, HasaTrait component);

#endif
