/* The hasa runtime: what a program calls besides the functions that are generated from its schema.
 *
 * A world is used by one thread at a time. Every function takes a stale or null handle safely: a question is answered
 * with 0, and a change with HASA_STALE.
 *
 * In a method, a hook or a defer scope, a change "settles" when the outermost of them ends: that is when its hooks
 * run. Elsewhere it has settled by the time the call returns. No exception or longjmp may leave a method or hook. */
#ifndef HASA_H
#define HASA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HASA_VERSION "2.0.0"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HasaWorld HasaWorld;

/* A handle. All zero is null. Once its entity is destroyed it stays stale. */
typedef struct HasaEntity {
    uint64_t bits;
} HasaEntity;

/* Names from the schema, as the generated header numbers them. 0 is none. */
typedef uint16_t HasaType;
typedef uint16_t HasaState;
typedef uint16_t HasaPart;
typedef uint16_t HasaCondition;
typedef uint16_t HasaChild;

/* Every failure but HASA_STALE also reaches the world's `on_error`. */
typedef enum HasaResult {
    HASA_OK,
    HASA_STALE,        /* the handle is null, or its entity was destroyed */
    HASA_BAD_ARGUMENT, /* the entity's type does not have or allow what was named */
    HASA_BAD_CALL,     /* not allowed here or now */
    HASA_NO_MEMORY,    /* the allocator refused, and nothing has changed */
    HASA_REFUSED,      /* a `create` hook refused, or destroyed its entity */
    HASA_LIMIT,        /* one of hasa's limits was reached */
    HASA_RUNAWAY,      /* hooks kept setting each other off, and their latest changes were refused */
    HASA_BAD_FILE,     /* a file cannot be read or written, or its contents are wrong */
    HASA_DIVERGED      /* hasa_sync_test found that a restore or a second run gave another world */
} HasaResult;

/* Why a hook runs. */
typedef enum HasaReason {
    HASA_REASON_PLAY,    /* anything that the game did; also a part or child that the schema gained since a save */
    HASA_REASON_MORPH,   /* a morph moves a part that it keeps */
    HASA_REASON_CLEAR,   /* the world is cleared or freed */
    HASA_REASON_COMPACT, /* a compaction moves the entity */
    HASA_REASON_RESTORE, /* a snapshot replaces the world's contents */
    HASA_REASON_LOAD,    /* a save replaces them, or a scene's save is opened */
    HASA_REASON_CLOSE    /* the entity's scene is closed */
} HasaReason;

/* A zero member takes the default: malloc, free, and a line on standard error. */
typedef struct HasaWorldDef {
    void *(*allocate)(void *user, size_t size, size_t align); /* `align` is never more than malloc gives */
    void (*release)(void *user, void *memory, size_t size);
    void (*on_error)(void *user, HasaResult result, const char *message); /* `message` lasts for the call */
    void *user;
} HasaWorldDef;

static inline bool hasa_is_null(HasaEntity entity)
{
    return entity.bits == 0;
}

static inline bool hasa_same(HasaEntity a, HasaEntity b)
{
    return a.bits == b.bits;
}

/* Worlds. The first three are errors in a method or hook. */

/* Destroys every entity, through its hooks, and frees the world. NULL does nothing. */
HasaResult hasa_world_free(HasaWorld *world);
/* Destroys every entity, through its hooks. Globals and reserved memory stay. */
HasaResult hasa_world_clear(HasaWorld *world);
/* Closes holes, groups each type's entities by state and gives memory back. Handles and values survive, and addresses
 * do not: the parts of an entity that moves are deactivated, relinked and activated. An error in a defer scope too. */
HasaResult hasa_compact(HasaWorld *world);
/* Makes room for `count` more entities of a type, with their declared children. */
HasaResult hasa_reserve(HasaWorld *world, HasaType type, size_t count);
/* The living entities of one type, with the variants of a compiled one, or of all types for 0. */
size_t hasa_count(const HasaWorld *world, HasaType type);

/* Between these two, changes wait to settle, as they do in a method. Scopes nest. */
HasaResult hasa_defer_begin(HasaWorld *world);
HasaResult hasa_defer_end(HasaWorld *world);

/* In a hook, why it runs. Elsewhere it is HASA_REASON_PLAY. */
HasaReason hasa_hook_reason(const HasaWorld *world);
/* True in a hook that is no event of the game: in a compaction, a restore, a load or a scene's closing. Such a hook
 * should look after its resources and have no other effect. */
bool hasa_is_restoring(const HasaWorld *world);

/* Names. They last as long as the program; 0 is "none", and a number that the schema lacks is NULL. */

HasaType hasa_type_find(const HasaWorld *world, const char *name);
const char *hasa_type_name(const HasaWorld *world, HasaType type);
/* The compiled type that a mod's variant extends. Any other type gives itself, and a number that is no type 0. */
HasaType hasa_base_type(const HasaWorld *world, HasaType type);
const char *hasa_state_name(const HasaWorld *world, HasaState state);
const char *hasa_part_name(const HasaWorld *world, HasaPart part);
const char *hasa_condition_name(const HasaWorld *world, HasaCondition condition);

/* Entities */

bool hasa_alive(const HasaWorld *world, HasaEntity entity);
HasaType hasa_type(const HasaWorld *world, HasaEntity entity);
/* Makes the handle stale at once, with those of the entity's descendants. Their memory lasts until it settles. */
HasaResult hasa_destroy(HasaWorld *world, HasaEntity entity);

/* Activation. A change shows at once, and a part that it rules out gets no more methods. Hooks run for the net change
 * when it settles. None of these fails for memory. */

HasaState hasa_state(const HasaWorld *world, HasaEntity entity);
/* Setting the current state does nothing. A change that the type's `transitions` lack is HASA_BAD_ARGUMENT. */
HasaResult hasa_set_state(HasaWorld *world, HasaEntity entity, HasaState state);
/* Deactivates and activates the active parts whose masks leave out some state. */
HasaResult hasa_restart_state(HasaWorld *world, HasaEntity entity);

bool hasa_is_active(const HasaWorld *world, HasaEntity entity, HasaPart part);
/* Says in a sentence what keeps a part from being active, or gives "" if it is active. As snprintf does, it writes at
 * most `size` bytes and gives the length of the whole sentence. */
size_t hasa_why_inactive(const HasaWorld *world, HasaEntity entity, HasaPart part, char *buffer, size_t size);
bool hasa_is_enabled(const HasaWorld *world, HasaEntity entity, HasaPart part);
HasaResult hasa_set_enabled(HasaWorld *world, HasaEntity entity, HasaPart part, bool enabled);

/* Grants count, up to 65,535: a condition holds until each is revoked. Revoking one more is HASA_BAD_CALL. */
bool hasa_has_condition(const HasaWorld *world, HasaEntity entity, HasaCondition condition);
HasaResult hasa_grant(HasaWorld *world, HasaEntity entity, HasaCondition condition);
HasaResult hasa_revoke(HasaWorld *world, HasaEntity entity, HasaCondition condition);

/* Sleep hides one entity, at once, from `_all` calls and from component and query loops. It runs no hook. */
bool hasa_is_asleep(const HasaWorld *world, HasaEntity entity);
HasaResult hasa_set_asleep(HasaWorld *world, HasaEntity entity, bool asleep);

/* Empties a slot when it settles. */
HasaResult hasa_unplug(HasaWorld *world, HasaEntity entity, HasaPart slot);

/* Threads, for the `_all` calls of methods marked `parallel` */

typedef struct HasaBatch HasaBatch;
typedef void (*HasaJob)(HasaBatch *batch, uint32_t index);

typedef struct HasaJobs {
    /* Calls job(batch, i) once for each i below `count`, on any threads, and returns when all have returned. */
    void (*run)(void *user, HasaJob job, HasaBatch *batch, uint32_t count);
    void *user;
} HasaJobs;

/* Copies `jobs`. With NULL, as at the start, everything runs on the caller's thread, to the same results. */
HasaResult hasa_set_jobs(HasaWorld *world, const HasaJobs *jobs);

/* Rollback. Taking and restoring are errors in a method, hook or defer scope. */

typedef struct HasaSnapshot HasaSnapshot;

/* Copies the world's contents, or gives NULL. Strings and lists in the program's memory are copied too. The snapshot's
 * memory comes from the world's allocator; it may outlive the world, but not the allocator. */
HasaSnapshot *hasa_snapshot_take(HasaWorld *world);
/* Takes again into a snapshot, and allocates only if the world has outgrown it. After a failure it is as it was. */
HasaResult hasa_snapshot_retake(HasaWorld *world, HasaSnapshot *snapshot);
/* Replaces the contents of any world of the snapshot's schema that has its mods, and ends the loops under way. Entities
 * whose hooked components all have `restore` stay where they can. The others leave through their hooks; then values and
 * handles are put in place, `create` or `restore` runs for all entities, and then `activate`. Those may write fields
 * and call methods; any other change is refused. Local fields are left alone in the globals and in entities that stay,
 * and otherwise start at their defaults. HASA_REFUSED says that all is restored but the entities whose `create`
 * refused, and their descendants. */
HasaResult hasa_snapshot_restore(HasaWorld *world, const HasaSnapshot *snapshot);
/* NULL does nothing. */
void hasa_snapshot_free(HasaSnapshot *snapshot);
/* Covers the globals, each living entity's handle, values, switches, family and relations, the order of birth, and
 * scenes and their ids; never padding, addresses or local fields. With one schema it is the same on every compiler and
 * platform. */
uint64_t hasa_world_hash(const HasaWorld *world);

#ifdef __cplusplus
}
#endif

#include "hasa_events.h"
#include "hasa_reflect.h"
#include "hasa_relations.h"
#include "hasa_scenes.h"
#include "hasa_trace.h"

#endif
