/* Packs and unpacks a world's contents. */
#ifndef HASA_WORLD_CODER_H
#define HASA_WORLD_CODER_H

#include "builder/builder.h"
#include "wire/coder.h"

/* `base` is a snapshot's world, or NULL. Failures are left in the coder. */

void hasa_pack_world(HasaCoder *coder, const HasaWorld *world, const HasaWorld *base);
/* Fills and finishes an empty builder. Its values point into the coder's memory and the base's. */
void hasa_unpack_world(HasaCoder *coder, HasaBuilder *builder, const HasaWorld *base);

#endif
