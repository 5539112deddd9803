/* Each type of event has two lists. Events wait in one until they are cleared. Those of a frame that may be run again
 * then move to the other, where a later run of that frame looks for them. */
#include "events/events.h"

#include "core/addon.h"
#include "events/event_memory.h"
#include "events/event_values.h"
#include "values/hash_values.h"

enum { MOST_EVENTS = 1000000 };

typedef struct HasaEvent {
    struct HasaEvent *next;
    struct HasaEvent *next_in_bucket;
    HasaEventBlock *block;
    const void *fields;
    uint64_t frame;
    HasaEventType type;
    bool has_frame;
    bool undone; /* its frame was rolled back, and has not emitted it again */
} HasaEvent;

typedef struct EventList {
    HasaEvent *first, *last;
} EventList;

typedef struct EventLists {
    EventList waiting, shown;
} EventLists;

struct HasaEvents {
    HasaEventMemory memory;
    uint64_t clears;
    size_t waiting_count, shown_count;

    bool has_frame, has_confirmed;
    bool has_leftovers; /* the next clear may find shown events that it can free */
    uint64_t frame, latest_frame, confirmed;

    /* A hash table of the undone events that the current frame showed earlier. */
    HasaEvent **buckets;
    size_t bucket_count; /* a power of two, or 0 while there are none */
    size_t bucket_capacity;

    HasaEventListener *listener;
    void *listener_user;
    size_t type_count;
    EventLists types[];
};

typedef struct EventState {
    HasaAddonState addon;
    HasaEvents *events; /* NULL until they are needed */
} EventState;

static EventState *event_state(const HasaWorld *world)
{
    return (EventState *)world->head.addons[HASA_ADDON_EVENTS];
}

static HasaEvents *events_of(const HasaWorld *world)
{
    return event_state(world) ? event_state(world)->events : NULL;
}

static size_t size_of_events(size_t type_count)
{
    return sizeof(HasaEvents) + type_count * sizeof(EventLists);
}

static void append_event(EventList *list, HasaEvent *event)
{
    event->next = NULL;
    *(list->first ? &list->last->next : &list->first) = event;
    list->last = event;
}

static bool may_run_again(const HasaEvents *events, const HasaEvent *event)
{
    return event->has_frame && !event->undone && !(events->has_confirmed && event->frame <= events->confirmed);
}

/* Empties `from`. Those of its events that a later run could repeat go to `shown`, and the rest are freed. */
static void sift_events(HasaEvents *events, EventList *from, EventList *shown)
{
    HasaEvent *event = from->first;
    from->first = NULL;
    for (HasaEvent *next; event; event = next) {
        next = event->next;
        if (may_run_again(events, event)) {
            append_event(shown, event);
            events->shown_count++;
        } else {
            hasa_return_event_memory(&events->memory, event->block);
        }
    }
}

static void clear_events(HasaEvents *events)
{
    if (events->has_leftovers)
        events->shown_count = 0;
    for (EventLists *lists = events->types; lists != events->types + events->type_count; lists++) {
        if (events->has_leftovers)
            sift_events(events, &lists->shown, &lists->shown);
        sift_events(events, &lists->waiting, &lists->shown);
    }
    events->has_leftovers = false;
    events->waiting_count = events->bucket_count = 0;
    events->clears++;
}

static void forget_frames_of(const EventList *list)
{
    for (HasaEvent *event = list->first; event; event = event->next)
        event->has_frame = false;
}

static void forget_frames(HasaEvents *events)
{
    for (size_t type = 0; type < events->type_count; type++) {
        forget_frames_of(&events->types[type].waiting);
        forget_frames_of(&events->types[type].shown);
    }
    events->has_frame = events->has_confirmed = false;
    events->has_leftovers = true;
    events->bucket_count = 0;
}

void hasa_events_forget_frames(HasaWorld *world)
{
    if (events_of(world))
        forget_frames(events_of(world));
}

static void free_events(HasaWorld *world, HasaAddonState *state)
{
    HasaEvents *events = ((EventState *)state)->events;
    if (!events)
        return;
    forget_frames(events);
    clear_events(events);
    hasa_free_event_memory(world, &events->memory);
    hasa_release(world, (void *)events->buckets, events->bucket_capacity * sizeof(HasaEvent *));
    hasa_release(world, events, size_of_events(events->type_count));
}

static const HasaAddon events_addon = {.slot = HASA_ADDON_EVENTS,
                                       .state_size = sizeof(EventState),
                                       .free = free_events,
                                       .cleared = hasa_events_forget_frames};

/* NULL if there is no memory. */
static HasaEvents *start_events(HasaWorld *world)
{
    if (HASA_LIKELY(events_of(world)) || !hasa_start_addon(world, &events_addon))
        return events_of(world);
    size_t type_count = world->head.schema->event_count;
    HasaEvents *events = hasa_allocate_zeroed(world, size_of_events(type_count));
    if (events)
        events->type_count = type_count;
    return event_state(world)->events = events;
}

static HasaResult permit_events(HasaWorld *world, const char *call)
{
    if (HASA_LIKELY(!hasa_is_parallel(world)))
        return HASA_OK;
    return hasa_fail(world, HASA_BAD_CALL, "%s: a parallel method cannot emit or clear events, or number their frames",
                     call);
}

HasaResult hasa_events_clear(HasaWorld *world)
{
    HasaResult result = permit_events(world, "hasa_events_clear");
    if (result == HASA_OK && events_of(world))
        clear_events(events_of(world));
    return result;
}

/* Frames */

static const HasaShape *event_shape(const HasaWorld *world, HasaEventType type)
{
    return world->head.schema->events[type].shape;
}

static HasaEvent **event_bucket(const HasaWorld *world, HasaEventType type, const void *fields)
{
    const HasaEvents *events = events_of(world);
    uint64_t hash = hasa_hash_values((HasaValues){event_shape(world, type), (void *)fields, 1}, NULL);
    return &events->buckets[hasa_mix(hash, type) & (events->bucket_count - 1)];
}

static bool is_of_frame(const HasaEvent *event, uint64_t frame)
{
    return event->has_frame && event->frame == frame;
}

/* Undoes the events that a frame has shown, and puts them in the hash table. False if there is no memory. */
static bool undo_shown(HasaWorld *world, HasaEvents *events, uint64_t frame)
{
    size_t count = 0, bucket_count = 1;
    for (size_t type = 0; type < events->type_count; type++)
        for (const HasaEvent *event = events->types[type].shown.first; event; event = event->next)
            count += is_of_frame(event, frame);
    while (bucket_count < count)
        bucket_count *= 2;
    void *buckets =
        hasa_grow(world, (void *)events->buckets, &events->bucket_capacity, bucket_count, sizeof(HasaEvent *));
    if (!buckets)
        return false;
    events->buckets = (HasaEvent **)memset(buckets, 0, bucket_count * sizeof(HasaEvent *));
    events->bucket_count = count ? bucket_count : 0;
    events->has_leftovers = true;
    for (size_t type = 0; count && type < events->type_count; type++) {
        for (HasaEvent *event = events->types[type].shown.first; event; event = event->next) {
            if (!is_of_frame(event, frame))
                continue;
            HasaEvent **bucket = event_bucket(world, event->type, event->fields);
            event->undone = true;
            event->next_in_bucket = *bucket;
            *bucket = event;
        }
    }
    return true;
}

/* Nobody has seen these, so they need no cancelling. */
static void undo_waiting(HasaEvents *events, uint64_t first_frame)
{
    for (size_t type = 0; type < events->type_count; type++)
        for (HasaEvent *event = events->types[type].waiting.first; event; event = event->next)
            event->undone = event->undone || (event->has_frame && event->frame >= first_frame);
}

HasaResult hasa_events_frame(HasaWorld *world, uint64_t number)
{
    HasaResult result = permit_events(world, "hasa_events_frame");
    if (result != HASA_OK)
        return result;
    HasaEvents *events = start_events(world);
    if (events && events->has_confirmed && number <= events->confirmed)
        return hasa_fail(world, HASA_BAD_CALL,
                         "hasa_events_frame: frame %llu cannot be run, because hasa_events_confirm made frame %llu "
                         "final; go on counting, or clear the world to start again",
                         (unsigned long long)number, (unsigned long long)events->confirmed);
    bool again = events && events->has_frame && number <= events->latest_frame;
    if (!events || (again && !undo_shown(world, events, number)))
        return hasa_fail(world, HASA_NO_MEMORY, "hasa_events_frame: there is no memory to start the frame");
    if (again && number <= events->frame)
        undo_waiting(events, number);
    if (!again) {
        events->latest_frame = number;
        events->bucket_count = 0;
    }
    events->frame = number;
    events->has_frame = true;
    return HASA_OK;
}

HasaResult hasa_events_confirm(HasaWorld *world, uint64_t number)
{
    HasaResult result = permit_events(world, "hasa_events_confirm");
    HasaEvents *events = events_of(world);
    if (result != HASA_OK || !events || !events->has_frame)
        return result;
    if (number > events->frame) /* a frame is not final before it has been run */
        number = events->frame;
    if (!events->has_confirmed || number > events->confirmed) {
        events->confirmed = number;
        events->has_confirmed = events->has_leftovers = true;
    }
    return HASA_OK;
}

/* Emitting */

/* Whether an earlier run of this frame has shown such an event, which then happens after all. */
static bool redo_shown(const HasaWorld *world, HasaEventType type, const void *fields)
{
    HasaValues wanted = {event_shape(world, type), (void *)fields, 1};
    for (HasaEvent **link = event_bucket(world, type, fields); *link; link = &(*link)->next_in_bucket) {
        HasaEvent *event = *link;
        if (event->type == type &&
            hasa_same_contents(wanted, (HasaValues){wanted.shape, (void *)event->fields, 1}, HASA_STATE_ONLY)) {
            event->undone = false;
            *link = event->next_in_bucket;
            return true;
        }
    }
    return false;
}

static HasaResult add_event(HasaWorld *world, HasaEventType type, const void *fields, size_t size)
{
    HasaEvents *events = events_of(world);
    const HasaShape *shape = event_shape(world, type);
    if (events->waiting_count == MOST_EVENTS)
        return hasa_fail(world, HASA_LIMIT, "emit: this %s was dropped: %d events are waiting for hasa_events_clear",
                         shape->name, MOST_EVENTS);
    if (events->shown_count >= MOST_EVENTS)
        return hasa_fail(world, HASA_LIMIT, "emit: this %s was dropped: %d events are waiting for hasa_events_confirm",
                         shape->name, MOST_EVENTS);
    HasaEventBlock *block;
    HasaEvent *event = hasa_take_event_memory(world, &events->memory, size, &block);
    if (!event)
        return hasa_fail(world, HASA_NO_MEMORY, "emit: there is no memory for this %s", shape->name);
    unsigned char *copy = memcpy(hasa_align_pointer((unsigned char *)(event + 1), shape->align), fields, shape->size);
    if (shape->holds & HASA_HOLDS_SHARED)
        hasa_copy_event_values(shape, copy, copy + shape->size);
    *event = (HasaEvent){
        .block = block, .fields = copy, .frame = events->frame, .type = type, .has_frame = events->has_frame};
    append_event(&events->types[type].waiting, event);
    events->waiting_count++;
    if (events->listener)
        events->listener(events->listener_user, type, copy);
    return HASA_OK;
}

HasaResult hasa_event_emit(HasaWorld *world, HasaEventType type, const void *fields)
{
    HasaResult result = permit_events(world, "emit");
    if (result != HASA_OK || hasa_is_restoring(world))
        return result;
    const HasaShape *shape = event_shape(world, type);
    if (!fields)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "emit: this %s is NULL", shape->name);
    size_t size = sizeof(HasaEvent) + shape->align - 1 + shape->size;
    if (shape->holds & HASA_HOLDS_SHARED && !hasa_measure_event_values(shape, fields, &size))
        return hasa_fail(world, HASA_LIMIT, "emit: this %s has more than %d MB, or lists more than %d deep",
                         shape->name, HASA_MAX_EVENT_SIZE >> 20, HASA_MAX_LIST_DEPTH);
    if (!start_events(world))
        return hasa_fail(world, HASA_NO_MEMORY, "emit: there is no memory for this %s", shape->name);
    if (events_of(world)->bucket_count && redo_shown(world, type, fields))
        return HASA_OK;
    return add_event(world, type, fields, size);
}

/* Loops */

HasaEventCursor hasa_event_cursor(const HasaWorld *world, HasaEventType type, bool cancelled)
{
    return (HasaEventCursor){world, NULL, events_of(world) ? events_of(world)->clears : 0, type, cancelled};
}

const void *hasa_event_next(HasaEventCursor *cursor)
{
    const HasaEvents *events = events_of(cursor->world);
    if (!events || events->clears != cursor->clears || (cursor->cancelled && !events->has_leftovers))
        return NULL;
    const EventLists *lists = &events->types[cursor->type];
    const HasaEvent *event = cursor->cancelled ? lists->shown.first : lists->waiting.first;
    if (cursor->event)
        event = cursor->event->next;
    while (event && event->undone != cursor->cancelled)
        event = event->next;
    if (!event)
        return NULL;
    cursor->event = event;
    return event->fields;
}

/* For the rest of the runtime */

HasaResult hasa_events_listen(HasaWorld *world, HasaEventListener *listener, void *user)
{
    HasaEvents *events = listener ? start_events(world) : events_of(world);
    if (!events)
        return listener ? hasa_fail(world, HASA_NO_MEMORY, "there is no memory to follow events") : HASA_OK;
    events->listener = listener;
    events->listener_user = user;
    return HASA_OK;
}

HasaEvents *hasa_events_set_aside(HasaWorld *world)
{
    HasaEvents *events = events_of(world);
    if (events)
        event_state(world)->events = NULL;
    return events;
}

void hasa_events_put_back(HasaWorld *world, HasaEvents *events)
{
    EventState *state = event_state(world);
    if (!state)
        return;
    free_events(world, &state->addon);
    state->events = events;
}
