/* The whole of a world and of its tables, and what every part of the runtime needs of them. */
#ifndef HASA_WORLD_H
#define HASA_WORLD_H

#include "hasa_generated.h"

#include <assert.h>
#include <string.h>

#ifndef HASA_MAX_ENTITIES
#define HASA_MAX_ENTITIES 100000000
#endif

#if defined(__GNUC__) && !defined(HASA_NO_EXTENSIONS) && !defined(_WIN32)
#define HASA_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define HASA_PRINTF(format_index, first_index)
#endif

enum { HASA_MAX_PARTS = 255, HASA_NOT_FOUND = 255, HASA_MESSAGE_SIZE = 320 };

/* Some parts of a table, by position, in order. */
typedef struct HasaPartList {
    const uint8_t *items;
    size_t count;
} HasaPartList;

/* A member of a def, and the column that it goes to. */
typedef struct HasaCopy {
    HasaColumn column;
    uint32_t from;
    uint32_t size;
} HasaCopy;

/* A link of a part that is no slot. */
typedef struct HasaJoin {
    const HasaLinkInfo *link;
    uint8_t part;
    uint8_t target; /* or HASA_NOT_FOUND */
} HasaJoin;

/* A state and its position, kept at its number modulo the count. */
enum { HASA_STATE_GUESSES = 16 };
typedef struct HasaStateGuess {
    HasaState state;
    uint8_t position;
} HasaStateGuess;

/* One entity type in one world. It is made with the type's first chunk, and all above `chunks` is constant. */
struct HasaTable {
    const HasaTypeInfo *info;
    HasaMember *members;
    size_t part_count;
    HasaType type;
    bool has_create;   /* a part that it starts with has such a hook */
    bool has_destroy;  /* a part has, or a slot could have, such a hook */
    bool has_disabled; /* a part starts switched off */
    bool has_kept;     /* a part is marked `keep` */
    bool has_links;    /* or a slot accepts a component that has */
    bool
        has_plain_birth; /* it has a lifecycle, and no `create` hook, declared child or part that starts switched off */
    const HasaLifecycle *lifecycle; /* the type's, unless a slot can hold something with hooks */
    HasaStateGuess state_guesses[HASA_STATE_GUESSES];
    uint32_t row_size; /* of all columns */
    uint32_t align;
    HasaColumn common;
    HasaColumn conditions; /* a HasaConditions per row, if the type has any */
    HasaPartList all;
    HasaPartList switched; /* those that depend on the state or a condition */
    HasaPartList slots;
    HasaPartList departing; /* those that have, or as slots could have, a `deactivate` or `destroy` hook */
    HasaCopy *copies;
    size_t copy_count;
    HasaJoin *joins;
    size_t join_count;
    HasaGroup *groups;
    size_t group_count;
    HasaGroup **finder;
    uint32_t finder_mask;
    uint32_t name_mask;
    uint8_t *by_name; /* a hash table of positions */
    size_t size;      /* of the allocation that holds all this */

    HasaChunk **chunks;
    size_t chunk_count;
    size_t chunk_capacity;
    size_t awake_count; /* the leading chunks, which have columns */
    size_t first_open;  /* no earlier chunk has a free row */
    size_t room;        /* free rows in those chunks, less those promised */
    size_t living;
};

typedef struct HasaConditions {
    uint64_t held;
    uint16_t grants[];
} HasaConditions;

/* The groups of one trait, in the order of their types. */
typedef struct HasaGroupList {
    HasaGroup *first;
    HasaGroup *last;
} HasaGroupList;

/* Entities that wait to settle, as a ring. When it is full they are only flagged, and found by a scan. */
typedef struct HasaQueue {
    HasaEntity *items;
    size_t capacity; /* a power of two */
    size_t limit;    /* follows from the world's rows alone, so that the order does too */
    size_t head;
    size_t count;
    bool overflowed;
} HasaQueue;

/* Plugs and morphs that wait, each a HasaCommand and its value. */
typedef struct HasaCommands {
    unsigned char *bytes;
    size_t capacity;
    size_t head;
    size_t end;
    size_t count;
} HasaCommands;

/* The declared children that factories under way have placed. */
typedef struct HasaNursery {
    HasaRow *rows;
    size_t capacity;
    size_t count;
} HasaNursery;

/* What went wrong in one job of a parallel call, kept until its threads have joined. */
typedef struct HasaJobErrors {
    size_t count;
    HasaResult result;
    char message[HASA_MESSAGE_SIZE];
} HasaJobErrors;

/* Reasons to refuse changes. */
enum {
    HASA_MODE_CLOSING = 1,  /* being cleared or freed */
    HASA_MODE_FROZEN = 2,   /* settling has gone on too long */
    HASA_MODE_TOO_DEEP = 4, /* factories have nested too deep */
    HASA_MODE_PARALLEL = 8,
    HASA_MODE_ARRIVING = 16, /* the hooks of restored entities are running */
};

struct HasaWorld {
    HasaWorldHead head;
    HasaTable **tables; /* by type; NULL until one is needed */
    uint32_t modes;
    uint32_t scopes; /* the part of head.depth that is defer scopes */
    uint32_t births; /* factories under way */
    uint32_t epoch;  /* goes up when chunks are taken away, which ends the loops under way */
    size_t living;
    size_t max_living; /* the limit, less the children that waiting morphs will make */

    HasaChunk **chunks; /* in the order of their locations */
    size_t chunk_count;
    size_t chunk_capacity;
    size_t page_capacity;
    size_t row_count;
    size_t first_spare;    /* no earlier chunk has a spare index */
    HasaGroupList *groups; /* by trait; NULL until there is a table */
    bool has_kin;
    bool ran_away;
    bool restoring; /* a snapshot or save is replacing the contents */

    HasaQueue queue;
    HasaCommands commands;
    HasaNursery nursery;
    HasaJobs jobs;
    HasaJobErrors *job_errors;         /* set in the copy of the world that a parallel job works through */
    struct HasaHold *holds;            /* see keepsakes.h */
    void (*on_free)(HasaWorld *world); /* runs last, when nothing reads the schema any more */
    HasaWorldDef def;
    size_t size; /* of the allocation that holds the world, `tables` and the globals */
};

/* Memory */

/* Neither reports a failure. The memory is not zeroed, and is aligned as malloc's is. */
void *hasa_allocate(HasaWorld *world, size_t size);
void hasa_release(HasaWorld *world, void *memory, size_t size);
/* Gives `items` with room for `wanted` of them, moved if need be; or NULL, and then `items` is as it was. */
void *hasa_grow(HasaWorld *world, void *items, size_t *capacity, size_t wanted, size_t item_size);

static inline size_t hasa_align_up(size_t size, size_t align)
{
    return (size + align - 1) / align * align;
}

static inline unsigned char *hasa_align_pointer(unsigned char *memory, size_t align)
{
    return memory + (align - (uintptr_t)memory % align) % align;
}

/* memmove, without a call for the sizes that most components have. */
HASA_ALWAYS_INLINE void hasa_copy_bytes(void *to, const void *from, size_t size)
{
    unsigned char *out = to;
    const unsigned char *in = from;
    if (size >= 8 && size <= 16) {
        uint64_t first, last;
        memcpy(&first, in, 8);
        memcpy(&last, in + size - 8, 8);
        memcpy(out, &first, 8);
        memcpy(out + size - 8, &last, 8);
    } else if (size >= 4 && size < 8) {
        uint32_t first, last;
        memcpy(&first, in, 4);
        memcpy(&last, in + size - 4, 4);
        memcpy(out, &first, 4);
        memcpy(out + size - 4, &last, 4);
    } else {
        memmove(out, in, size);
    }
}

/* Errors */

/* Tells `on_error`, and gives `result` back. */
HASA_COLD HasaResult hasa_fail(HasaWorld *world, HasaResult result, const char *format, ...) HASA_PRINTF(3, 4);
/* Reports that a type has no such state, part or condition. */
HASA_COLD HasaResult hasa_fail_unknown(HasaWorld *world, const char *call, const HasaTypeInfo *type, const char *kind,
                                       HasaNames names, uint16_t number);

typedef enum HasaChange {
    HASA_CHANGE_DESTROY,
    HASA_CHANGE_STATE,
    HASA_CHANGE_SWITCH, /* any other that makes nothing */
    HASA_CHANGE_BUILD,  /* factories, plugs and morphs */
} HasaChange;

/* Whether the world's modes allow a change; a refusal is reported. `entity` is NULL if it concerns none. */
HASA_COLD HasaResult hasa_permit(HasaWorld *world, const HasaEntity *entity, HasaChange change, const char *call);
/* Refuses a call that takes the whole world apart while a method or hook is using it. */
HasaResult hasa_permit_outermost(HasaWorld *world, const char *call);

/* How every change to an entity starts. */
HASA_ALWAYS_INLINE HasaResult hasa_find_to_change(HasaWorld *world, HasaEntity entity, HasaChange change,
                                                  const char *call, HasaRow *row)
{
    if (HASA_UNLIKELY(world->modes)) {
        HasaEntity subject = entity;
        HasaResult result = hasa_permit(world, &subject, change, call);
        if (result != HASA_OK)
            return result;
    }
    *row = hasa_find_living(world, entity);
    world->head.changes++;
    return HASA_LIKELY(row->chunk) ? HASA_OK : HASA_STALE;
}

/* The schema */

static inline const HasaComponentInfo *hasa_component_info(const HasaWorld *world, HasaTrait component)
{
    return &world->head.schema->components[component];
}

static inline bool hasa_is_type(const HasaWorld *world, HasaType type)
{
    return type != 0 && type < world->head.schema->type_count;
}

static inline size_t hasa_trait_count(const HasaSchema *schema)
{
    return schema->component_count + schema->interfaces.count - 1;
}

const char *hasa_trait_name(const HasaSchema *schema, HasaTrait trait);

/* Whether a component, or 0, is, extends or implements a trait. */
static inline bool hasa_has_trait(const HasaSchema *schema, HasaTrait component, HasaTrait trait)
{
    if (trait < schema->component_count) {
        while (component > trait) /* a parent has the lower number */
            component = schema->components[component].parent;
        return component == trait;
    }
    const HasaComponentInfo *info = &schema->components[component];
    for (size_t i = 0; i < info->interface_count; i++)
        if (info->interfaces[i] == trait)
            return true;
    return false;
}

/* The position of a state or condition in a type's list, or HASA_NOT_FOUND. */
static inline uint32_t hasa_position(const uint16_t *names, uint32_t count, uint16_t name)
{
    for (uint32_t i = 0; i < count; i++)
        if (names[i] == name)
            return i;
    return HASA_NOT_FOUND;
}

/* The position of a part, or HASA_NOT_FOUND. */
static inline uint32_t hasa_part_position(const HasaTable *table, HasaPart name)
{
    for (uint32_t at = name;; at++) {
        uint32_t part = table->by_name[at & table->name_mask];
        if (part == HASA_NOT_FOUND || HASA_LIKELY(table->members[part].name == name))
            return part;
    }
}

#endif
