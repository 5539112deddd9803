/* The parts of a diff that hasa_sync_test uses by themselves. */
#ifndef HASA_DIFF_H
#define HASA_DIFF_H

#include "hasa_wire.h"

/* The differences in one entity, or in the globals for null, from a snapshot to a world that is being restored. */
size_t hasa_diff_entity(const HasaSnapshot *snapshot, const HasaWorld *world, HasaEntity entity, HasaDifferenceFn *each,
                        void *user);

#endif
