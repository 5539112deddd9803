/* The world's own copies of strings and lists: those that scenes, saves, snapshots, tuning and mods supply. Equal
 * contents are stored once, and are read-only.
 *
 * A copy lasts until a collection finds that nothing reaches it. The search goes by the schema's types, through every
 * field at any depth, local or not, waiting plugs and morphs, and the world's snapshots. */
#ifndef HASA_SHARED_H
#define HASA_SHARED_H

#include "values/fields.h"

typedef enum HasaLifetime {
    HASA_WHILE_REACHED,
    HASA_AS_THE_WORLD /* for tuning and mods */
} HasaLifetime;

/* These two report nothing, and give NULL if there is no memory. What is already the world's, or one of the schema's
 * compiled values, is given back as it is. */

const char *hasa_share_string(HasaWorld *world, const char *string, HasaLifetime lifetime);
/* `items.count` is not 0. The strings and lists inside the items are shared too, so they may lie in any memory. Handles
 * must have their final values. */
const void *hasa_share_list(HasaWorld *world, HasaValues items, HasaLifetime lifetime);

/* Whether a pointer leads into one of the world's copies, or into the schema's compiled values. Any other is the
 * program's. Pause the collection first, so that the compiled values are known. */
bool hasa_is_shared(const HasaWorld *world, const void *pointer);

/* Frees what nothing reaches, if enough has gathered to be worth a search. It cannot fail. Call it last in a load, or a
 * scene's spawn or opening, with that call's own pointer arguments, which it spares; either may be NULL. */
void hasa_collect_shared(HasaWorld *world, const void *argument, const void *other_argument);
/* Nothing is collected between these two, which nest: put them around work that keeps shared pointers outside the
 * world's fields. The first is false if there is no memory, and then needs no second. */
bool hasa_pause_collection(HasaWorld *world);
void hasa_resume_collection(HasaWorld *world);

#endif
