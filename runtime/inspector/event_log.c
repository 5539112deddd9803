/* The latest events of each type, as text. */
#include "inspector/inspector.h"

#include "events/events.h"

#include <stdlib.h>

/* Printing costs far more than emitting, so in one frame only the first few of a type are kept. All are counted. */
enum { KEPT_EVENTS = 100, KEPT_IN_A_FRAME = 20, EVENT_TEXT_SIZE = 240 };

typedef struct LoggedEvent {
    uint64_t serial; /* orders the events of all types */
    uint64_t frame;
    char text[EVENT_TEXT_SIZE];
} LoggedEvent;

typedef struct TypeLog {
    uint64_t emitted;
    size_t end, count;   /* `end` only goes round */
    LoggedEvent *events; /* a ring, made with the first */
} TypeLog;

struct HasaEventLog {
    const HasaInspector *inspector;
    uint64_t serial;
    size_t type_count;
    TypeLog types[];
};

/* The newest has the age 0. */
static LoggedEvent *event_at(const TypeLog *type, size_t age)
{
    return &type->events[(type->end + KEPT_EVENTS - 1 - age) % KEPT_EVENTS];
}

static void log_event(void *user, HasaEventType number, const void *fields)
{
    HasaEventLog *log = user;
    const HasaInspector *inspector = log->inspector;
    TypeLog *type = &log->types[number];
    type->emitted++;
    if (type->count >= KEPT_IN_A_FRAME && event_at(type, KEPT_IN_A_FRAME - 1)->frame == inspector->frame)
        return;
    if (!type->events && !(type->events = calloc(KEPT_EVENTS, sizeof(LoggedEvent))))
        return;
    type->end = (type->end + 1) % KEPT_EVENTS;
    type->count += type->count < KEPT_EVENTS;
    LoggedEvent *event = event_at(type, 0);
    event->serial = ++log->serial;
    event->frame = inspector->frame;
    HasaValues record = {inspector->world->head.schema->events[number].shape, (void *)fields, 1};
    hasa_inspect_summary(inspector->world, record, event->text, sizeof event->text);
}

HasaEventLog *hasa_event_log_start(const HasaInspector *inspector)
{
    size_t type_count = inspector->world->head.schema->event_count;
    HasaEventLog *log = calloc(1, sizeof *log + type_count * sizeof(TypeLog));
    if (!log || (type_count && hasa_events_listen(inspector->world, log_event, log) != HASA_OK)) {
        free(log);
        return NULL;
    }
    log->inspector = inspector;
    log->type_count = type_count;
    return log;
}

void hasa_event_log_rewind(HasaEventLog *log)
{
    for (TypeLog *type = log->types; type < log->types + log->type_count; type++) {
        while (type->count && event_at(type, 0)->frame > log->inspector->frame) {
            type->end = (type->end + KEPT_EVENTS - 1) % KEPT_EVENTS;
            type->count--;
        }
    }
}

void hasa_event_log_stop(HasaEventLog *log)
{
    if (log && log->type_count)
        hasa_events_listen(log->inspector->world, NULL, NULL);
    for (size_t i = 0; log && i < log->type_count; i++)
        free(log->types[i].events);
    free(log);
}

/* Counts every type, and lists the events of one type or of all. */
void hasa_route_events(HasaRequest *request)
{
    const HasaEventLog *log = request->inspector->events;
    HasaJson *json = &request->json;
    const char *only = hasa_request_argument(request, "type");
    hasa_json_open(json, "types", '[');
    for (size_t number = 1; number < log->type_count; number++) {
        const TypeLog *type = &log->types[number];
        const char *name = request->inspector->world->head.schema->events[number].shape->name;
        hasa_json_open(json, NULL, '{');
        hasa_json_string(json, "name", name);
        hasa_json_count(json, "emitted", type->emitted);
        hasa_json_open(json, "events", '[');
        for (size_t age = 0; age < type->count && (!*only || strcmp(only, name) == 0); age++) {
            const LoggedEvent *event = event_at(type, age);
            hasa_json_open(json, NULL, '{');
            hasa_json_count(json, "serial", event->serial);
            hasa_json_count(json, "frame", event->frame);
            hasa_json_string(json, "text", event->text);
            hasa_json_close(json, '}');
        }
        hasa_json_close(json, ']');
        hasa_json_close(json, '}');
    }
    hasa_json_close(json, ']');
}
