/* Gives tables their memory, a chunk at a time. Nothing else on the way to a new entity allocates. */
#ifndef HASA_CHUNKS_H
#define HASA_CHUNKS_H

#include "core/world.h"

/* The rows in a table's chunk. It depends on nothing else, so handles and order are the same on every platform. */
uint32_t hasa_chunk_capacity(size_t ordinal);

/* These three report nothing, and change nothing when they fail. */

/* Adds a chunk of free rows after the world's last. It has no columns until it is woken. */
HasaResult hasa_add_chunk(HasaWorld *world, HasaTable *table);
/* Gives columns to the table's first chunk that has none, adding one if need be. */
HasaResult hasa_wake_chunk(HasaWorld *world, HasaTable *table);
/* From now on every chunk has `kin`. */
HasaResult hasa_start_kin(HasaWorld *world);

/* Gives back the columns of the table's last chunk that has any. All its rows must be free. */
void hasa_rest_chunk(HasaWorld *world, HasaTable *table);
/* Frees all but the world's first `count` chunks. It treats their rows as free. */
void hasa_drop_chunks(HasaWorld *world, size_t count);

/* Sets rows aside for `count` entities of a type and their declared children, so that they can be placed without
 * failing. A failure is reported, as one of `call`. */
HasaResult hasa_promise(HasaWorld *world, HasaType type, size_t count, const char *call);
/* Makes them free rows again, just before they are taken or when they are not needed after all. */
void hasa_unpromise(HasaWorld *world, HasaType type, size_t count);
/* How many entities one factory makes, at most. */
size_t hasa_family_size(const HasaSchema *schema, HasaType type);

#endif
