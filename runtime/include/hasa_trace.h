/* Tells a profiler when each `_all` call and spans call begins and ends. */
#ifndef HASA_TRACE_H
#define HASA_TRACE_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `name` is the generated function's, such as "game_moving_move_all", and lasts as long as that function. `begin` runs
 * before the first method, and `end` after the call's changes have settled, so both may read the whole world. Calls
 * made from a method or hook nest, except that those inside a parallel method are not traced. Either may be NULL. */
typedef struct HasaTrace {
    void (*begin)(void *user, const char *name);
    void (*end)(void *user, const char *name);
    void *user;
} HasaTrace;

/* Copies `trace`; NULL ends tracing. A call that is under way ends in the trace that it began in, so `begin` and `end`
 * always pair up. HASA_BAD_CALL in a parallel method, and HASA_NO_MEMORY is possible the first time. */
HasaResult hasa_set_trace(HasaWorld *world, const HasaTrace *trace);
/* The present trace, or all zero. A tool that sets its own passes each call on to this one, and puts it back later. */
HasaTrace hasa_trace(const HasaWorld *world);

#ifdef __cplusplus
}
#endif

#endif
