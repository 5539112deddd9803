/* The whole of a world and of its tables, and what every part of the runtime needs of them. */
#ifndef HASA_WORLD_H
#define HASA_WORLD_H

#include "hasa_generated.h"
#include "hasa_lifecycle.h"

#include <assert.h>
#include <string.h>

#ifndef HASA_MAX_ENTITIES
#define HASA_MAX_ENTITIES 100000000
#endif

enum { HASA_MAX_PARTS = 255, HASA_NOT_FOUND = 255, HASA_MESSAGE_SIZE = 320 };
#define HASA_NO_LOCATION UINT32_MAX

/* Some of a type's parts, by position. */
typedef struct HasaPartSet {
    uint32_t banks[(HASA_MAX_PARTS + HASA_BANK_PARTS - 1) / HASA_BANK_PARTS];
} HasaPartSet;

/* `set` may be NULL. */
static inline bool hasa_set_has(const HasaPartSet *set, size_t part)
{
    return set && set->banks[part / HASA_BANK_PARTS] >> part % HASA_BANK_PARTS & 1;
}

/* Something that a table keeps for each row. In a chunk it starts at `rows` plus `offset` times the capacity. */
typedef struct HasaArray {
    uint32_t offset;
    uint32_t size;
} HasaArray;

/* A table's arrays are these, then the cells of each part, then the occupants of each part. Any may have the size 0. */
enum {
    HASA_ARRAY_OWNERS,
    HASA_ARRAY_PART_MASKS,
    HASA_ARRAY_DISABLED,
    HASA_ARRAY_GRANTS, /* a uint16_t for each of the type's conditions */
    HASA_ARRAY_COMMON,
    HASA_ARRAY_CELLS
};

/* A link of the component that a part starts with. */
typedef struct HasaJoin {
    uint32_t offset; /* in that component */
    HasaTrait trait; /* what it points to */
    uint8_t part;
    uint8_t target; /* or HASA_NOT_FOUND */
} HasaJoin;

/* A member of a def, and the part that it goes to. */
typedef struct HasaCopy {
    uint32_t part;
    uint32_t from;
    size_t size;
} HasaCopy;

/* A state and its position, kept at its number modulo the count. */
enum { HASA_STATE_GUESSES = 16 };
typedef struct HasaStateGuess {
    uint64_t follows; /* bit n: the type's state n is another, and has a transition to this one */
    HasaState state;
    uint8_t position;
} HasaStateGuess;

/* One entity type, or one variant, in one world. It is made with the type's first entity. */
struct HasaTable {
    size_t living;
    size_t room;       /* free rows in the chunks that are awake */
    size_t first_open; /* no earlier chunk has a free row */
    HasaChunk **chunks;
    size_t chunk_count;
    size_t chunk_capacity;
    size_t awake_count;      /* the leading chunks, which have `rows` */
    HasaTable *next_variant; /* from a compiled type's table through those of its variants, in the order of types */

    /* The rest follows from the schema. */
    const HasaTypeInfo *info;
    HasaLifecycle lifecycle;
    HasaType type;
    bool is_plain;        /* it has no declared child and no container */
    bool has_create;      /* a part has, or a slot could have, such a hook */
    bool has_exit_hooks;  /* the same for `deactivate` and `destroy` */
    bool has_entry_hooks; /* the same for `create`, `activate` and `restore` */
    bool has_links;
    bool has_containers; /* text, buffers or maps */
    HasaStateGuess state_guesses[HASA_STATE_GUESSES];
    size_t part_count;
    size_t bank_count;
    HasaBank *banks;
    HasaArray *arrays;
    size_t array_count;
    uint32_t row_size; /* of all arrays */
    uint32_t align;
    HasaCopy *copies; /* first those of 4 bytes, and then those of 8 to 16, so that filling a row need not ask */
    HasaCopy *word_copies_end, *short_copies_end, *copies_end;
    HasaJoin *joins;
    size_t join_count;
    HasaGroup *groups;
    size_t group_count;
    HasaFinder *finder;
    uint8_t *by_name; /* a hash table of the parts' positions */
    uint32_t name_mask;
    size_t size; /* of the allocation that holds all this */
};

/* The groups of one trait, in the order of their types. */
typedef struct HasaGroupList {
    HasaGroup *first;
    HasaGroup *last;
} HasaGroupList;

/* The free indices, as a set that finds its lowest. It covers head.entry_count, which is a multiple of 64. */
typedef struct HasaIndexSet {
    uint64_t *words;
    uint64_t *summary; /* bit n is set if words[n] is not 0, and may be if it is */
    size_t lowest;     /* no earlier word has a free index */
    size_t room;       /* free indices, counting those that `capacity` has beyond the entries, less those promised */
    size_t capacity;   /* of all that the world keeps by index */
} HasaIndexSet;

/* The indices that wait to settle, as a ring. When it is full they are only flagged, and found by a scan. */
typedef struct HasaQueue {
    uint32_t *items;
    size_t capacity; /* a power of two */
    size_t head;     /* these two only go up, and count modulo the capacity */
    size_t tail;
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

/* The entities that the factories under way have placed, by index. */
typedef struct HasaNewborns {
    uint32_t *indices;
    size_t capacity;
    size_t count;
} HasaNewborns;

/* Destroyed entities that the add-ons have yet to hear of, as a list through `next`, which is by index. */
typedef struct HasaDoomList {
    uint32_t *next;
    uint32_t first, last;
} HasaDoomList;

/* What went wrong in one job of a parallel call, kept until its threads have joined. */
typedef struct HasaJobErrors {
    size_t count;
    HasaResult result;
    char message[HASA_MESSAGE_SIZE];
} HasaJobErrors;

/* Reasons to refuse changes. */
enum {
    HASA_MODE_CLOSING = 1,  /* the entities are leaving, so nothing can be made */
    HASA_MODE_FROZEN = 2,   /* settling has gone on too long */
    HASA_MODE_TOO_DEEP = 4, /* factories have nested too deep */
    HASA_MODE_PARALLEL = 8,
    HASA_MODE_FIXED = 16,   /* the hooks of restored or compacted entities are running, and may change nothing */
    HASA_MODE_CROSSED = 32, /* an exception or longjmp has left a method or hook; this one is for good */
};

/* Which rows stay through a restore. An entity that stays has the same row on both sides, so this holds before the copy
 * and after it. Each chunk has bitmaps that are laid out as its own are, with the words below and then one for each
 * part: that it stays, and is active on both sides. They start at the position that words[its number] gives. */
typedef struct HasaStaying {
    uint64_t *words; /* NULL if none stays */
} HasaStaying;

enum { HASA_WORD_STAYS, HASA_WORD_ALIKE /* it stays, and the same parts are active on both sides */ };

struct HasaWorld {
    HasaWorldHead head;
    HasaTable **tables; /* by type; NULL until one is needed */
    uint32_t modes;
    HasaReason reason;        /* of the hooks that run now; whoever sets it puts the old one back */
    uint32_t birth_listeners; /* while it is not 0, add-ons hear of births */
    uint32_t scopes;          /* the part of head.depth that is defer scopes */
    uint32_t epoch;           /* goes up when the contents are replaced, which ends the loops under way */
    uint32_t schema_changes;  /* goes up at each hasa_use_schema */
    size_t living;
    size_t max_living; /* the limit, less `promised` */
    size_t promised;   /* entities that have a row and will get an index: the declared children of waiting morphs */

    HasaIndexSet free_indices;
    size_t table_capacity;
    size_t chunk_count;
    size_t chunk_capacity;
    size_t trait_count;
    HasaGroupList *groups; /* by trait; NULL until there is a table */
    bool ran_away;

    HasaQueue queue;
    HasaCommands commands;
    HasaNewborns newborns;
    uint32_t *morph_rows; /* by index, the location that an entity's latest morph reserved; NULL until the first */
    HasaDoomList doomed;
    HasaStaying staying; /* all zero but while a restore's entities leave */

    HasaAddonState *first_addon;               /* those started, in the order of their slots */
    const struct HasaContainerOps *containers; /* each of these two is set by its add-on, or is NULL */
    const struct HasaChildOps *children;

    HasaJobs jobs;
    HasaJobErrors *job_errors; /* set in the copy of the world that a parallel job works through */
    HasaWorldDef def;
    /* Errors go to this. It starts as the def's, and an add-on may put its own here for the span of a call. */
    struct HasaReporter {
        void (*on_error)(void *user, HasaResult result, const char *message);
        void *user;
    } reporter;
    HasaIndexEntry no_entry; /* stands for index 0 until there are entries */
    size_t size;             /* of the allocation that holds the world and the globals */
};

/* Memory. None of these reports a failure. */

/* The memory is aligned to 8 bytes at least. Only the second zeroes it. */
void *hasa_allocate(HasaWorld *world, size_t size);
void *hasa_allocate_zeroed(HasaWorld *world, size_t size);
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
    if (size - 8 <= 8) {
        uint64_t first, last;
        memcpy(&first, in, 8);
        memcpy(&last, in + size - 8, 8);
        memcpy(out, &first, 8);
        memcpy(out + size - 8, &last, 8);
    } else if (size - 4 < 4) {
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
HASA_COLD HasaResult hasa_fail_no_type(HasaWorld *world, HasaType type, const char *call);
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
/* False where hasa_permit has nothing to say. */
HASA_ALWAYS_INLINE bool hasa_may_refuse(HasaWorld *world)
{
    if (HASA_UNLIKELY(hasa_was_crossed(world)))
        world->modes |= HASA_MODE_CROSSED;
    return HASA_UNLIKELY(world->modes);
}

/* Refuses, and reports, a call in a method or hook. The second does so in a defer scope too. */
HasaResult hasa_permit_outermost(HasaWorld *world, const char *call);
HasaResult hasa_permit_settled(HasaWorld *world, const char *call);
/* How every change to an entity starts: it asks hasa_permit, and finds the row. */
HasaResult hasa_find_to_change(HasaWorld *world, HasaEntity entity, HasaChange change, const char *call, HasaRow *row);

static inline bool hasa_is_parallel(const HasaWorld *world)
{
    return world->modes & HASA_MODE_PARALLEL;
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

/* The same for a state, mostly without a search. */
HASA_ALWAYS_INLINE uint32_t hasa_state_in_table(const HasaTable *table, HasaState state)
{
    const HasaStateGuess *guess = &table->state_guesses[state % HASA_STATE_GUESSES];
    return HASA_LIKELY(guess->state == state) ? guess->position
                                              : hasa_position(table->info->states, table->info->state_count, state);
}

static inline const HasaGroup *hasa_table_group(const HasaTable *table, HasaTrait trait)
{
    return &table->groups[table->finder[trait].group];
}

/* The position of a part, or HASA_NOT_FOUND. */
static inline uint32_t hasa_part_position(const HasaTable *table, HasaPart name)
{
    for (uint32_t at = name;; at++) {
        uint32_t part = table->by_name[at & table->name_mask];
        if (part == HASA_NOT_FOUND || HASA_LIKELY(table->info->parts[part].name == name))
            return part;
    }
}

#endif
