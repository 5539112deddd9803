/* The whole of an inspector, and the requests that it answers. */
#ifndef HASA_INSPECTOR_INSPECTOR_H
#define HASA_INSPECTOR_INSPECTOR_H

#include "core/rows.h"
#include "inspector/server.h"

enum { HASA_KEPT_FRAMES = 600, HASA_PATH_SIZE = 256 };

/* The world as it was before each of the latest frames, as a ring. */
typedef struct HasaHistory {
    HasaSnapshot *snapshots[HASA_KEPT_FRAMES];
    size_t oldest, count;
    size_t bytes, budget;
    bool enabled;
    double seconds;                  /* that the latest took */
    char failure[HASA_MESSAGE_SIZE]; /* why it stopped by itself, or "" */
} HasaHistory;

typedef struct HasaTimings HasaTimings;
typedef struct HasaEventLog HasaEventLog;
typedef struct HasaPlots HasaPlots;

struct HasaInspector {
    HasaWorld *world;
    HasaServer server;
    uint64_t frame;    /* how many have been simulated, less those stepped back */
    uint64_t revision; /* goes up with each frame, and each request that may change something */
    bool paused;
    uint32_t steps; /* frames to simulate although paused */

    /* A page is attached from its first request until it has been silent for a while. The rest is kept only then. */
    bool attached;
    double polled_at, silence;
    HasaHistory history;
    HasaTimings *timings;
    HasaEventLog *events;
    HasaPlots *plots;

    char title[];
};

/* From a clock that never goes back. */
double hasa_inspect_seconds(void);

/* Each route adds members to the reply's object. It fails by reporting to the world, whose errors go to the page for
 * the span of a request. */
typedef void HasaRoute(HasaRequest *request);

/* routes.c */

bool hasa_inspect_answer(HasaRequest *request);
/* These read an argument. They report one that is wrong, and give false or 0. */
bool hasa_request_number(HasaRequest *request, const char *name, uint64_t *number);   /* 0 if it is left out */
bool hasa_request_entity(HasaRequest *request, const char *name, HasaEntity *entity); /* a living one */
uint16_t hasa_request_name(HasaRequest *request, const char *name, HasaNames names);
HasaType hasa_request_type(HasaRequest *request);

/* overview.c, entities.c and entity.c */

HasaRoute hasa_route_status, hasa_route_schema, hasa_route_globals, hasa_route_entities, hasa_route_entity;

/* A look-up from entities to their scene ids, for the span of a request. */
typedef struct HasaIdTable {
    struct HasaIdSlot *slots;
    size_t mask;
} HasaIdTable;

/* Free its `slots` afterwards. */
HasaIdTable hasa_inspect_ids(HasaRequest *request);
/* An entity's handle, type, id and state, as an object. */
void hasa_inspect_label(HasaRequest *request, const char *key, const HasaIdTable *ids, HasaEntity entity);

/* values.c */

/* A list with a row for each value of a record, whose paths start with `name`. */
void hasa_inspect_record(HasaRequest *request, const char *key, const char *name, HasaValues record);
/* Reads the number at a path such as "living.hp", or with a null entity "globals.score". False if none is there. */
bool hasa_inspect_number(const HasaWorld *world, HasaEntity entity, const char *path, double *number);
/* Prints a record's fields on one line. What does not fit ends in "...". */
void hasa_inspect_summary(const HasaWorld *world, HasaValues record, char *text, size_t size);

/* history.c */

HasaRoute hasa_route_record, hasa_route_back, hasa_route_changes;
void hasa_history_add(HasaInspector *inspector);
void hasa_history_clear(HasaHistory *history);

/* timings.c, event_log.c and plots.c. A start gives NULL if there is no memory, and a stop takes NULL. */

HasaRoute hasa_route_timings, hasa_route_events, hasa_route_plots, hasa_route_plot, hasa_route_unplot;
HasaTimings *hasa_timings_start(HasaWorld *world);
void hasa_timings_begin_frame(HasaTimings *timings);
void hasa_timings_stop(HasaTimings *timings);
HasaEventLog *hasa_event_log_start(const HasaInspector *inspector);
/* Drops the events of frames that were stepped back over. */
void hasa_event_log_rewind(HasaEventLog *log);
void hasa_event_log_stop(HasaEventLog *log);
HasaPlots *hasa_plots_start(void);
/* Notes each number as that of the present frame. */
void hasa_plots_sample(const HasaInspector *inspector);

#endif
