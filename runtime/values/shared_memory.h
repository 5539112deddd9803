/* Memory that values point into, such as the strings and lists of a scene, a save or a tuned schema. A world holds it,
 * so does each snapshot that is taken of that world meanwhile, and so does each world that one is restored into. */
#ifndef HASA_KEEPSAKES_H
#define HASA_KEEPSAKES_H

#include "core/world.h"

#ifdef __STDC_NO_ATOMICS__
typedef size_t HasaHolderCount;
#else
typedef _Atomic size_t HasaHolderCount; /* its holders may be on several threads */
#endif

typedef struct HasaKeepsake HasaKeepsake;
typedef void (*HasaDispose)(HasaKeepsake *keepsake);

/* The first member of its maker's own struct. Start one as (HasaKeepsake){.dispose = dispose}. */
struct HasaKeepsake {
    HasaHolderCount holders;
    /* Runs when the last holder lets go. The world may be gone, so keep a copy of world->def to release through. */
    HasaDispose dispose;
};

typedef struct HasaHold {
    HasaKeepsake *keepsake;
    bool borrowed; /* it came with a snapshot */
    struct HasaHold *next;
} HasaHold;

/* Has the world hold a keepsake until it lets go or is freed. False, and no report, if there is no memory. */
bool hasa_hold(HasaWorld *world, HasaKeepsake *keepsake);
/* The latest one of this kind that the world was given by hasa_hold and still holds, or NULL. */
HasaKeepsake *hasa_held(const HasaWorld *world, HasaDispose kind);
/* Lets go of all of one kind, borrowed ones too, but for `spared`, which may be NULL. */
void hasa_let_go(HasaWorld *world, HasaDispose kind, const HasaKeepsake *spared);

/* For snapshots */

/* Like hasa_hold. It does nothing if the world holds it already. */
bool hasa_borrow(HasaWorld *world, HasaKeepsake *keepsake);
/* Undoes the holds that were added since world->holds was `mark`. */
void hasa_let_go_since(HasaWorld *world, const HasaHold *mark);
void hasa_drop_keepsake(HasaKeepsake *keepsake);

#endif
