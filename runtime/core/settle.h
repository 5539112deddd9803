/* What waits until the outermost call ends. Entities settle first, in the order in which they were first changed.
 * Whenever none waits, the next plug, unplug or morph happens. */
#ifndef HASA_SETTLE_H
#define HASA_SETTLE_H

#include "core/rows.h"

typedef struct HasaCommand {
    HasaEntity entity;
    uint32_t location;   /* a morph's reserved row; 0 in a plug */
    uint32_t size;       /* of the value that follows */
    HasaTrait component; /* 0 unplugs */
    uint8_t slot;
} HasaCommand;

size_t hasa_queue_limit(size_t row_count);
/* Makes the queue ready for a world of this many rows. */
bool hasa_grow_queue(HasaWorld *world, size_t row_count);
/* Has an entity settled later. It needs no memory. */
void hasa_enqueue(HasaWorld *world, HasaRow row);

/* Makes room for one command, so that adding it cannot fail. A failure is not reported. */
bool hasa_reserve_command(HasaWorld *world, size_t value_size);
void hasa_add_command(HasaWorld *world, HasaCommand command, const void *value);
/* Carries out the command that is first in line. The caller has entered the world. */
HasaResult hasa_run_command(HasaWorld *world);
/* The value of the command that is being carried out. A hook can move it. */
const void *hasa_command_value(const HasaWorld *world);

#endif
