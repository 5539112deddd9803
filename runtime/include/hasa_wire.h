/* Rollback over a network: snapshots as portable bytes, and tools that find why two worlds have parted. All of it is in
 * libhasa.a, and is linked only if it is called. */
#ifndef HASA_WIRE_H
#define HASA_WIRE_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Covers hasa's release, the schema with its values as they are now tuned, and the mods. Peers whose fingerprints are
 * equal play by the same rules. It is the same on every platform. */
uint64_t hasa_world_fingerprint(const HasaWorld *world);

/* Gives the size of the packed snapshot, and writes it only if that is at most `capacity`. With a `base`, which the
 * receiver must have too, it packs only what differs. The bytes are the same on every platform. They are for sending,
 * not for keeping. Gives 0, and tells the `on_error` of the snapshot's world, if there is no memory or `base` is of
 * another schema. */
size_t hasa_snapshot_pack(const HasaSnapshot *snapshot, const HasaSnapshot *base, void *buffer, size_t capacity);

/* Makes a snapshot from packed bytes, without changing the world or running a hook. The bytes need not be trusted. It
 * gives NULL, and tells `on_error`, if they are damaged, were packed under another fingerprint or from another base, or
 * describe a world that breaks the rules. It takes memory and time in proportion to the bytes and the base. */
HasaSnapshot *hasa_snapshot_unpack(HasaWorld *world, const HasaSnapshot *base, const void *bytes, size_t size);

/* The texts last for the call that they are passed to. Long values are cut short. */
typedef struct HasaDifference {
    HasaEntity entity; /* null for the globals, and for what belongs to the whole world */
    const char *path;  /* such as "living.hp", "common.at.x", "globals.score", "state" or "alive" */
    const char *before, *after;
} HasaDifference;

typedef void HasaDifferenceFn(const HasaDifference *difference, void *user);

/* Gives the number of differences from `a` to `b`, and calls `each` for every one, unless it is NULL. With none, the
 * same calls give the same results after a restore of either. */
size_t hasa_snapshot_diff(const HasaSnapshot *a, const HasaSnapshot *b, HasaDifferenceFn *each, void *user);

/* Takes a snapshot, runs `step`, restores and runs it again. If the restore was not exact, or the two runs differ, it
 * gives HASA_DIVERGED, and the message names the first hook or `_all` call that went wrong, with the entity and the
 * field. The world is left one step on, with one run's events. */
HasaResult hasa_sync_test(HasaWorld *world, void (*step)(HasaWorld *world, void *user), void *user);

#ifdef __cplusplus
}
#endif

#endif
