/* Events: how the simulation tells sound, particles and the UI what happened. hasa.h includes this.
 *
 * Each event of the schema has generated functions to emit it and to loop over it. Events are not saved, hashed or held
 * by snapshots. */
#ifndef HASA_EVENTS_H
#define HASA_EVENTS_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Marks all events as shown, ends the loops over them, and frees what those loops pointed to. */
HasaResult hasa_events_clear(HasaWorld *world);

/* Under rollback, call this before each frame is simulated, for the first time or again. Loops then skip an event that
 * an earlier run of its frame has shown. A frame that was confirmed is HASA_BAD_CALL, until the world is cleared or
 * loaded. */
HasaResult hasa_events_frame(HasaWorld *world, uint64_t number);
/* Says that this frame and those before it will not be simulated again, so that their events can be forgotten. */
HasaResult hasa_events_confirm(HasaWorld *world, uint64_t number);

/* The rest is for generated code only. */

/* An event's position in the schema, from 1. */
typedef uint16_t HasaEventType;

typedef struct HasaEventCursor {
    const HasaWorld *world;
    const struct HasaEvent *event; /* the one last visited */
    uint64_t clears;
    HasaEventType type;
    bool cancelled;
} HasaEventCursor;

HasaResult hasa_event_emit(HasaWorld *world, HasaEventType type, const void *fields);
HasaEventCursor hasa_event_cursor(const HasaWorld *world, HasaEventType type, bool cancelled);
/* The next event's fields, or NULL. */
const void *hasa_event_next(HasaEventCursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
