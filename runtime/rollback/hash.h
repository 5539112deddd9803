/* The hash of a snapshot's world, and of an add-on's facts. */
#ifndef HASA_ROLLBACK_HASH_H
#define HASA_ROLLBACK_HASH_H

#include "core/addon.h"

/* Covers what hasa_world_hash does, and also each entity's row and the free handles: all that a delta builds on. */
uint64_t hasa_snapshot_digest(const HasaSnapshot *snapshot);
/* 0 for an add-on that is not started, or lists no facts. */
uint64_t hasa_hash_section(const HasaWorld *world, HasaAddonSlot slot);

#endif
