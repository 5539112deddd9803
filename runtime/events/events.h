/* What other parts of the runtime need of events. */
#ifndef HASA_EVENTS_EVENTS_H
#define HASA_EVENTS_EVENTS_H

#include "hasa_events.h"

typedef struct HasaEvents HasaEvents;

/* `fields` has the shape of schema->events[type], and lasts for the call. */
typedef void HasaEventListener(void *user, HasaEventType type, const void *fields);

/* Tells `listener` of each event that loops will see, as it is emitted. NULL stops that. It fails only for memory. */
HasaResult hasa_events_listen(HasaWorld *world, HasaEventListener *listener, void *user);

/* For a run whose events must leave no trace: the first takes the world's events, frames and listener away, and the
 * second frees whatever was emitted since and puts them back. Neither allocates, and `events` may be NULL. */
HasaEvents *hasa_events_set_aside(HasaWorld *world);
void hasa_events_put_back(HasaWorld *world, HasaEvents *events);

/* Forgets which frames have been run and confirmed, for a world that has jumped to another time. */
void hasa_events_forget_frames(HasaWorld *world);

#endif
