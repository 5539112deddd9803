/* A naive second implementation of the rules: an array of entities, scans and recursion. It goes through a trace,
 * makes the same calls, and ends the process at the first fact that it does not expect. It takes from the trace only
 * what the rules leave open: handles, addresses, the order between entities, and when memory ran out. */
#ifndef HASA_TESTS_MODEL_MODEL_H
#define HASA_TESTS_MODEL_MODEL_H

#include "trace.h"

typedef uint64_t Time;

typedef struct Threat {
    struct Entity *key;
    int value;
} Threat;

/* What a Sack holds; the globals have the first three. It never changes once a part points to it. */
typedef struct Contents {
    int label;
    int stack[MAX_STACK];
    size_t stack_count;
    Threat threats[MAX_THREAT];
    size_t threat_count;
    bool summons;
    int effect; /* a damage, or minus one minus a weapon */
    struct Entity *summoned, *pal;
    int weapon;
    int note; /* negative while it points to the program's memory */
    int cache;
    struct Contents *older;
} Contents;

typedef struct Part {
    Trait component;
    int value;
    const Contents *contents; /* NULL for a Sack's defaults */
    int64_t address;          /* 0 until it is seen, and again when it may have moved */
    int created;              /* how many of its component's ancestry, the parent first */
    bool enabled, activated;
    bool kept;   /* by the morph under way */
    Time lapsed; /* when a call last found it inactive or asleep */
} Part;

/* What the parts' masks are tested against. */
typedef struct Situation {
    HasaState state;
    unsigned grants[CONDITION_COUNT + 1];
} Situation;

/* An entity in one relation. */
typedef struct Bond {
    struct Entity *target;
    Time since;
    bool lingers; /* it lost its target while the world was closing, and keeps the condition */
    size_t source_count;
} Bond;

typedef struct Entity {
    Id id; /* 0 until the trace shows its handle */
    HasaType type;
    Situation situation;
    bool alive, gone, asleep, listed, waiting, restarting;
    int mark;
    int64_t address;
    Part parts[MAX_PARTS];
    struct Entity *parent, *eldest, *younger;
    HasaChild child_name;
    Time touched, attached;
    Bond bonds[RELATION_COUNT + 1];
    uint32_t scene; /* 0 if it has a parent */
    Time joined;
    bool closed, reported_stale;
    bool stays, stayed; /* in a restore: before the copy, and from then until its `restore` hooks */
    int64_t row;
    struct Entity *next_waiting, *next_doomed;
    struct Pending *morph; /* the latest that has not happened */
} Entity;

/* A plug, unplug or morph that has not happened. A morph holds the changes that follow it. */
typedef struct Pending {
    Entity *entity;
    Call call;
    Situation situation;
    bool state_set, enabled_set[MAX_PARTS], enabled[MAX_PARTS];
    struct Pending *next;
} Pending;

/* An entity whose deactivate or destroy hook is running. */
typedef struct Departure {
    const Entity *entity;
    const struct Departure *outer;
} Departure;

/* The runtime's hash of a world, with the model's own. */
typedef struct Hashes {
    int64_t runtime;
    uint64_t model; /* 0: there are none */
} Hashes;

typedef struct Room {
    bool open;
    Entity *first; /* its id `a` */
} Room;

/* What a world has besides its entities. */
typedef struct Whole {
    int tally;
    const Contents *contents;
    Room scenes[MAX_SCENES + 1];
    uint32_t scene_count;
} Whole;

/* Counts by frame and value. Frame 0 stands for none. */
typedef struct Events {
    int shown[MAX_FRAMES][PINGS], emitted[MAX_FRAMES][PINGS];
    struct {
        uint32_t frame;
        int value;
    } waiting[MAX_CALLS * 4];
    size_t waiting_count;
    uint32_t frame;
} Events;

typedef struct Copy {
    Entity *entities;
    size_t count;
    Whole world;
    bool is_save;
    Hashes hashes;
} Copy;

typedef struct Model {
    const Trace *trace;
    size_t cursor;

    Entity *entities, **by_id;
    size_t count, capacity;
    Whole world;
    Events events;
    Contents *newest_contents;

    Entity *first_waiting, *last_waiting;
    Entity *first_doomed, *last_doomed;
    Pending *first_pending, *last_pending;

    int depth, scopes, callbacks;
    bool closing, fixed, sparing;
    HasaReason reason;
    uint32_t gathering; /* the scene that is being opened */
    Hashes hashes;      /* the latest */
    Copy snapshot;
    const Departure *departure;
    Time now;
    HasaType reserved_type; /* so many factories of this type cannot run out of memory */
    int reserved;
} Model;

/* model.c */
Model *model_new(size_t capacity);
void model_free(Model *model);
void model_check(Model *model, const Trace *trace);

Fact peek(const Model *model);
/* NULL for 0. */
Entity *entity_of(Model *model, Id id);
/* Expects a fact whose value is the Id of `other`, or 0 for NULL. */
void expect_entity(Model *model, FactKind kind, Entity *entity, uint16_t name, Entity *other);
/* The value of the next fact, which must otherwise be as given. */
int64_t take(Model *model, FactKind kind, Entity *entity, uint16_t name);
void expect(Model *model, FactKind kind, Entity *entity, uint16_t name, int64_t value);
/* Expects the report of a failure, and gives it back. */
HasaResult report(Model *model, HasaResult result);
bool ran_out_of_memory(Model *model);
/* Makes the calls of one method, hook or loop body. False if it refused. */
bool follow_body(Model *model);
bool run_callback(Model *model, Site site, Entity *entity, int position, Trait owner, int amount);

/* model_survey.c */
void check_survey(Model *model);
/* An address that is 0 has not been seen yet, and is taken from the trace. */
void check_address(Model *model, FactKind kind, Entity *entity, uint16_t name, int64_t *address);
void check_common(Model *model, Entity *entity);
void check_part(Model *model, Entity *entity, int position);
void check_link(Model *model, Entity *entity, int position);

/* model_calls.c */
void model_call(Model *model, const Request *request);

/* model_activity.c */
const PartSpec *spec_of(const Entity *entity, int position);
/* With the condition that a relation gives. */
Situation situation_of(const Entity *entity, Situation granted);
bool is_active(const Entity *entity, int position);
void touch(Model *model, Entity *entity);
bool run_hook(Model *model, Site hook, Entity *entity, int position, int level);
void deactivate(Model *model, Entity *entity, int position);
void deactivate_parts(Model *model, Entity *entity);
void activate_parts(Model *model, Entity *entity);
/* Brings the parts in line at once, unless the entity waits to settle. */
void resume(Model *model, Entity *entity);
void wait_to_settle(Model *model, Entity *entity);
void enter(Model *model);
void leave(Model *model);

/* model_life.c */
void attach(Model *model, Entity *child, Entity *parent, HasaChild name);
bool descends_from(const Entity *entity, const Entity *ancestor);
Entity *declared_child(const Entity *entity, HasaChild name);
/* Makes it stale, with all that goes with it. Only the second has it torn down on settling. */
void kill_family(Model *model, Entity *entity);
void doom(Model *model, Entity *entity);
void tear_down(Model *model, Entity *entity);
/* On a refusal, the entity is doomed and its parts are destroyed. */
bool create_parts(Model *model, Entity *entity);
/* Places an entity without its declared children. `value` is as in a def. */
Entity *place(Model *model, HasaType type, int mark, int value);
void place_missing_children(Model *model, Entity *entity);
/* Creates and activates `head`, which may be NULL, and the entities that were just placed, from `first` on. */
HasaResult bring_to_life(Model *model, Entity *head, Entity *first);
/* Frees `pending`. */
HasaResult carry_out(Model *model, Pending *pending);

/* model_births.c. These do what their calls do once those are allowed. */
Entity *manufacture(Model *model, const Call *call);
HasaResult manufacture_many(Model *model, const Call *call);
Entity *clone_family(Model *model, Entity *original);
uint32_t open_room(Model *model, const Call *call);

/* model_relations.c */
HasaType latest_type(const Entity *entity);
void set_target(Model *model, Entity *source, int relation, Entity *target);
/* The first that was related after this time, or NULL. */
Entity *next_source(const Model *model, const Entity *target, int relation, Time after);
HasaResult relate(Model *model, Entity *source, int relation, Entity *target);
void lose_sources(Model *model, Entity *target, int relation);
uint32_t scene_of(const Entity *entity);
void join_scene(Model *model, Entity *entity, uint32_t scene);
HasaResult adopt(Model *model, Entity *entity, uint32_t scene);
HasaResult close_scene(Model *model, uint32_t scene);

/* model_contents.c */
const Contents *contents_of(const Contents *contents);
/* Points *contents at a copy, which the caller may change. */
Contents *edit_contents(Model *model, const Contents **contents);
/* What a def with this value holds. */
const Contents *stocked_contents(Model *model, int value);
int64_t check_stuffing(Model *model, const Request *request);
/* `entity` is NULL for the globals. */
void check_contents(Model *model, Entity *entity, const Contents *contents);
HasaResult check_event_call(Model *model, const Request *request);
void forget_frames(Model *model);

/* model_loops.c */
void check_age_all(Model *model, int amount);
void check_loop(Model *model, const Request *request);
/* Call it before each change to an entity. */
void note_lapses(Model *model, Entity *entity);
void check_tick_all(Model *model, int amount);
void check_parents_first(Model *model, const Request *request);
void run_tick(Model *model, Entity *entity, int position, int amount);

/* model_world.c */
/* Destroys all entities but those that stay. */
void remove_entities(Model *model, HasaReason reason);
HasaResult clear_world(Model *model);
HasaResult compact_world(Model *model);

/* model_snapshot.c */
void check_hash(Model *model);
HasaResult take_snapshot(Model *model, bool is_save);
HasaResult restore_snapshot(Model *model);

#endif
