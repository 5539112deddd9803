/* What the runtime showed during one call from outside. The driver writes it, and the model then has to account for
 * every fact in it, in order. */
#ifndef HASA_TESTS_MODEL_TRACE_H
#define HASA_TESTS_MODEL_TRACE_H

#include "script.h"

#include <stdio.h>

/* Handles, numbered from 1 as the driver meets them. 0 is the null handle. */
typedef uint32_t Id;

typedef enum FactKind {
    FACT_CREATE, /* these eight match Site; the value is the component whose function ran */
    FACT_ACTIVATE,
    FACT_DEACTIVATE,
    FACT_DESTROY,
    FACT_RESTORE,
    FACT_TICK,
    FACT_ASK,
    FACT_VISIT,
    FACT_RETURN, /* of one of those, or of the step */
    FACT_CALL,   /* the value is an index into `requests` */
    FACT_RESULT,
    FACT_ERROR,
    FACT_SURVEY,   /* of one entity, or of the world for 0 */
    FACT_STALE,    /* while the world closes: it has been destroyed since the last hook */
    FACT_REPLACED, /* a restore has put the snapshot's contents in place */
    FACT_BORN,     /* by a call that makes several entities, before its first hook */
    FACT_SPAN,     /* so many visits follow */
    FACT_REASON,
    FACT_ALIVE,
    FACT_READABLE,
    FACT_TYPE,
    FACT_STATE,
    FACT_ASLEEP,
    FACT_CONDITIONS,
    FACT_MARK,
    FACT_CODE,
    FACT_ENABLED,
    FACT_ACTIVE,
    FACT_COMPONENT,
    FACT_ADDRESS,
    FACT_VALUE,
    FACT_LINK,
    FACT_FIRST,
    FACT_PARENT,
    FACT_CHILD,
    FACT_TARGET, /* these two are named by their relation */
    FACT_SOURCE,
    FACT_SCENE,
    FACT_ROW,
    FACT_GRADE,
    FACT_CONTENT,   /* a number in a Sack or the globals, named by the Stuffing that sets it */
    FACT_REFERENCE, /* the same for a handle */
    FACT_THREAT,    /* an item of a map: the entity is its key */
    FACT_EVENT,     /* the name says whether it is cancelled; -1 ends the loop */
    FACT_LISTED,
    FACT_COUNT,
    FACT_TALLY,
    FACT_HASH,
    FACT_END
} FactKind;

typedef struct Fact {
    FactKind kind;
    Id entity;
    uint16_t name; /* a part, unless the kind calls for a type, a child's name or a component */
    int64_t value;
} Fact;

/* A call with its labels looked up. */
typedef struct Request {
    Call call;
    Id target, other;
    uint32_t scene; /* counted from 1 as the driver meets them */
    uint32_t frame;
} Request;

/* Where a declared child was when the driver met it. */
typedef struct Origin {
    Id parent;
    HasaChild name;
} Origin;

typedef struct Trace {
    Origin *origins; /* by Id, for the whole run */
    Fact *facts;
    size_t count, capacity;
    Request *requests;
    size_t request_count, request_capacity;
} Trace;

void trace_add(Trace *trace, FactKind kind, Id entity, uint16_t name, int64_t value);
void trace_add_request(Trace *trace, const Request *request);
void trace_free(Trace *trace);

void print_fact(FILE *out, Fact fact);
void print_request(FILE *out, const Request *request);

/* Ends the run's process, with the reason on standard error. */
_Noreturn void disagree(const char *reason, Id entity);
/* Zeroed, and never NULL. */
void *allocate_array(size_t count, size_t size);

#endif
