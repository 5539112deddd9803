/* What snapshots and the hash keep in a world between calls, so that a steady frame allocates nothing. */
#ifndef HASA_WORKSPACE_H
#define HASA_WORKSPACE_H

#include "values/shared_store.h"

typedef struct HasaWorkspace {
    HasaAddonState state;
    HasaListMap walked; /* the lists that one hash has met */
    HasaShared **pins;  /* the copies that one take has met */
    size_t pin_capacity;
    uint64_t *marks; /* of the entities that stay through one restore */
    size_t mark_capacity;
    uint64_t fingerprint; /* or 0 */
    uint32_t fingerprinted_at;
} HasaWorkspace;

/* NULL if there is no memory. */
HasaWorkspace *hasa_workspace(HasaWorld *world);

#endif
