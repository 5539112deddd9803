/* The program under which the runtime is tested. It makes a script's calls, or random ones that it adds to the script,
 * and writes what it sees to a trace. */
#ifndef HASA_TESTS_MODEL_DRIVER_H
#define HASA_TESTS_MODEL_DRIVER_H

#include "hasa_yaml.h"
#include "trace.h"

typedef struct Known {
    HasaEntity handle;
    Label label;
    uint32_t step, beats; /* its methods, hooks and visits in that step */
    bool stale;           /* reported as such while the world closes */
} Known;

/* The state of a run's random choices. */
typedef struct Chooser {
    uint64_t random;
    unsigned weights[OP_COUNT];
    uint32_t types;      /* a bit for each that this run makes */
    unsigned odds, left; /* of calls from methods, hooks and loops in this step */
    Label hub;           /* which gathers children and sources, so that loops over them are long */
    Call last;           /* from outside */
} Chooser;

/* A call on the whole world that is under way. */
typedef enum Phase { ORDINARY, COMPACTING, CLOSING, ARRIVING } Phase;

/* A snapshot or a save, and the handles that there were then. */
typedef struct Bookmark {
    HasaSnapshot *snapshot;
    HasaSave save;
    uint32_t scene_count;
    Known *known;
    Id count, promised, *living;
    size_t living_count;
} Bookmark;

/* A call that makes several entities, and has not yet listed them. */
typedef struct Litter {
    const Request *request;
    const HasaEntity *entities; /* of OP_NEW_MANY */
    HasaEntity parent;          /* of what OP_CLONE copies */
} Litter;

typedef struct Driver {
    HasaWorld *world;
    Script *script;
    Chooser *chooser; /* NULL in a replay */
    size_t first_reaction, end_reaction;
    Trace trace;
    bool verbose, muted;
    bool well_fed;  /* no allocation is refused, whatever the calls say */
    bool restoring; /* or loading */
    Bookmark bookmark;
    /* Whether the calls since the take would give the same again, and a hash of their handles, order and results. */
    bool repeatable;
    uint64_t history;

    Known *known; /* by Id */
    Id count, capacity;
    Id promised;   /* no fewer than the entities that the calls so far can make */
    Id *by_handle; /* a hash table */
    size_t hash_mask;
    Id *living; /* those that were not yet stale at their last survey from outside */
    size_t living_count;

    Litter litter;
    HasaScene scenes[MAX_SCENES + 1];
    uint32_t scene_count;
    uint32_t frame, confirmed;

    uint32_t step, met_in_step;
    int nesting, callbacks, scopes;
    Phase phase;
    uint32_t starve;
    bool starved;
    size_t bytes;
    uint64_t calls;
} Driver;

/* Populations above this have no hooks, so that the order in which they settle does not show. */
enum { HUGE_CROWD = 10000 };

#define EACH_COMPONENT(X)        \
    X(BASE, Base, base)          \
    X(DERIVED, Derived, derived) \
    X(LINKER, Linker, linker)    \
    X(NEEDY, Needy, needy)       \
    X(PLAIN, Plain, plain) X(BELL, Bell, bell) X(SACK, Sack, sack) X(PELT, Pelt, pelt) X(INK, Ink, ink) X(TAG, Tag, tag)

/* driver.c */
void driver_start(Driver *driver, Script *script, Id capacity);
/* Makes one call from outside, and surveys the world. */
void driver_step(Driver *driver, const Call *call);
void driver_finish(Driver *driver);
/* Indexes the handles anew, after `known` has changed. */
void rehash(Driver *driver);
Id meet(Driver *driver, HasaEntity handle);
void record(Driver *driver, FactKind kind, Id entity, uint16_t name, int64_t value);
/* Makes the calls of one method, hook or loop body. False if it refuses. */
bool run_body(Driver *driver, Site site, Id host);

/* driver_calls.c */
int64_t make_call(Driver *driver, const Request *request);
void *part_at(const HasaWorld *world, HasaEntity entity, HasaPart part, Trait component);
void *first_part(const HasaWorld *world, HasaEntity entity, Trait component);

/* driver_births.c */
/* Lists the entities of the call under way, if it has not yet. `one` is among them. */
void announce_litter(Driver *driver, HasaEntity one);
Id make_clone(Driver *driver, const Request *request);
/* Gives the number by which the trace knows it, or 0. */
uint32_t open_scene(Driver *driver, const Request *request);

/* driver_contents.c */
/* A string in the program's own memory. */
const char *text_of_length(size_t length);
/* Gives a def's Sack its value, and contents that follow from that. They last until the next call but two. */
void stock_sack(ToySack *sack, int value);
int64_t stuff(Driver *driver, const Request *request);
/* `sack` is NULL for the globals. */
void record_contents(Driver *driver, Id id, const ToySack *sack);
int64_t call_on_events(Driver *driver, const Request *request);

/* driver_snapshot.c */
HasaResult take_bookmark(Driver *driver, Taking taking);
HasaResult restore_bookmark(Driver *driver);
/* During a restore, follows it from the old contents to the new. */
void notice_replacement(Driver *driver);
void free_bookmark(Bookmark *bookmark);

/* driver_loops.c */
void run_loop(Driver *driver, const Request *request);
void list_parents_first(Driver *driver, HasaEntity root);

/* driver_survey.c. `address` points to a `component`. */
void record_common(Driver *driver, Id id, const ToyCommon *common, const ToyProps *props);
void record_part(Driver *driver, Id id, HasaPart name, Trait component, const void *address);
void record_link(Driver *driver, Id id, HasaPart name, Trait component, const void *address);
Trait component_in(const HasaWorld *world, HasaEntity entity, HasaPart name);
void survey_entity(Driver *driver, Id id);
void survey_world(Driver *driver, bool thoroughly);

/* chooser.c */
Chooser chooser_new(uint64_t seed, uint32_t crowd);
Call choose_step(Driver *driver);
/* False if the body makes no further call. */
bool choose_reaction(Driver *driver, Site site, Id host, Call *call);

#endif
