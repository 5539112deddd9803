/* Replaces a world's contents with those of a world beside it. A restore and a load both end so. */
#ifndef HASA_RESTORE_H
#define HASA_RESTORE_H

#include "builder/contents.h"

/* `world` is settled, and the strings and lists of `from` are shared in it or are the schema's. Containers are copied,
 * and local fields start at their defaults, except in the globals and in entities that stay. Those stay only for
 * HASA_REASON_RESTORE; leave `stays` and `stays_active` NULL. Failures are reported. After HASA_NO_MEMORY or HASA_LIMIT
 * the world is as it was; after any other result it has the new contents. The caller collects shared memory. */
HasaResult hasa_replace_contents(HasaWorld *world, const HasaWorld *from, const HasaReplacement *replacement);

/* hasa_snapshot_restore, for a world that is settled. */
HasaResult hasa_restore_snapshot(HasaWorld *world, const HasaSnapshot *snapshot, const HasaReplacement *replacement);

#endif
