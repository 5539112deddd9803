/* Changes an entity's type. The call reserves and fills a row of the new type, and the entity moves in on settling. */
#ifndef HASA_MORPH_H
#define HASA_MORPH_H

#include "core/world.h"

/* Carries out the command that is first in line. The caller has entered the world. */
void hasa_finish_morph(HasaWorld *world);

#endif
