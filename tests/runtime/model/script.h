/* The calls of one run, in a form that still makes sense when some of them are taken out. */
#ifndef HASA_TESTS_MODEL_SCRIPT_H
#define HASA_TESTS_MODEL_SCRIPT_H

#include "catalog.h"

/* An entity, as the step that first met it and a count within that step. 0 is the null handle. */
typedef uint64_t Label;

/* Beside each, what it takes from its Call besides `target`. */
typedef enum Op {
    OP_NEW,         /* name: type; a def with the state `detail`, unless `value` is 0 */
    OP_NEW_BY_TYPE, /* name: type; common fields, unless `value` is 0 */
    OP_NEW_MANY,    /* as OP_NEW, and count */
    OP_MORPH,       /* as OP_NEW */
    OP_DESTROY,
    OP_SET_STATE, /* name */
    OP_RESTART,
    OP_SET_ENABLED, /* name, detail */
    OP_GRANT,       /* name */
    OP_REVOKE,      /* name */
    OP_SET_ASLEEP,  /* detail */
    OP_PLUG,        /* name: slot; detail: component; its defaults if `value` is 0 */
    OP_UNPLUG,      /* name */
    OP_SET_PARENT,  /* other */
    OP_RELATE,      /* name: relation; other */
    OP_ADOPT,       /* count: the scene, counting back from the latest as 1; 0 for none */
    OP_CLONE,
    OP_STUFF,    /* name: a part that may hold a Sack, or the globals with no target; detail: Stuffing; value, other */
    OP_WRITE,    /* `value` goes to the common fields, the globals and the part `name` */
    OP_TICK,     /* value */
    OP_TICK_AT,  /* name, value */
    OP_TICK_ALL, /* value */
    OP_AGE_ALL,  /* value */
    OP_TOTAL,
    OP_ASK,
    OP_ASK_AT, /* name */
    OP_LOOP,   /* name: Loop; detail: type, component or relation */
    OP_PARENTS_FIRST,
    OP_OPEN,    /* name, detail: the types of `a` and `b`; value: SCENE_ flags */
    OP_CLOSE,   /* count: as for OP_ADOPT */
    OP_EMIT,    /* value */
    OP_FRAME,   /* value: how many frames to go back */
    OP_CONFIRM, /* value: the same */
    OP_SHOW,    /* both loops over events; detail: then a clear */
    OP_DEFER_BEGIN,
    OP_DEFER_END,
    OP_RESERVE, /* name: type; value: count */
    OP_COMPACT,
    OP_CLEAR,
    OP_TAKE,    /* detail: Taking */
    OP_RESTORE, /* detail: then the calls since the take are made again, and must give the same */
    OP_FREE,    /* in a method or hook, or to end the run */
    OP_REFUSE,  /* ends a create hook with false, or a loop with break */
    OP_COUNT
} Op;

typedef enum Loop {
    LOOP_ALL,
    LOOP_TYPE,
    LOOP_COMPONENT,
    LOOP_BARE,
    LOOP_PAIRS,
    LOOP_QUIET,
    LOOP_EITHER,
    LOOP_CALM,
    LOOP_SPANS,
    LOOP_TREES,
    LOOP_CHILDREN,
    LOOP_SOURCES,
    LOOP_COUNT
} Loop;

/* The first six also apply to the globals. */
typedef enum Stuffing {
    STUFF_LABEL,
    STUFF_PUSH,
    STUFF_INSERT,
    STUFF_REMOVE,
    STUFF_RESIZE,
    STUFF_SWAP, /* with the globals' buffer */
    STUFF_PUT,
    STUFF_ERASE,
    STUFF_EFFECT,
    STUFF_WEAPON,
    STUFF_NOTE,
    STUFF_PAL,
    STUFF_CACHE,
    STUFF_COUNT
} Stuffing;

typedef enum Taking { TAKE_AGAIN, TAKE_ANEW, TAKE_PACKED, TAKE_AS_DELTA, TAKE_AS_SAVE, TAKE_COUNT } Taking;

/* What the entity `b` of a scene is to `a`. */
enum { SCENE_CHILD = 1, SCENE_HUNTER = 2, SCENE_RIDER = 4, SCENE_FLAGS = 8 };

/* A call that would pass one of these is left out, and gives SKIPPED. */
enum { MAX_LABEL = 40, MAX_STACK = 20, MAX_THREAT = 8, MAX_SCENES = 100, MAX_FRAMES = 200, PINGS = 3, SKIPPED = -1 };

typedef struct Call {
    Op op;
    Label target, other;
    uint16_t name, detail;
    int value;
    uint32_t count;
    uint32_t starve;  /* the allocator refuses from this request on, counting from 1; 0 is never */
    uint32_t repeats; /* from outside only: made this many more times; a target moves on by `stride` entities */
    uint32_t stride;

    uint32_t step; /* the call from outside that this is, or runs under */
    Label host;    /* made in the method, hook or loop body that is this entity's `beat`th in the step; 0: outside */
    uint32_t beat;
} Call;

enum { MAX_CALLS = 20000 };

typedef struct Script {
    uint32_t crowd; /* the population to aim for */
    size_t count;
    Call calls[MAX_CALLS];
} Script;

#endif
