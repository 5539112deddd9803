/* How an add-on joins a world. The core calls add-ons only through these structs, so a program links an add-on only if
 * its schema lists it or it calls a function that starts it.
 *
 * An add-on hears of an entity's end only if it has tied that entity, so other entities pay nothing for it. */
#ifndef HASA_ADDON_H
#define HASA_ADDON_H

#include "core/rows.h"

/* The first member of an add-on's own struct, which the core allocates, zeroed, and frees. */
struct HasaAddonState {
    const HasaAddon *addon;
    HasaAddonState *next;
    /* What the add-on keeps for each index: `record_size` bytes, which `start` may set. The core grows the records with
     * the entries, and zeroes a tied entity's when it is freed. Tie an entity before you write its record. Records hold
     * no pointers, because snapshots copy them as bytes. */
    unsigned char *records;
    size_t record_size;
};

typedef struct HasaAttribute HasaAttribute;

/* Any function may be NULL. None reports a failure, unless it says so. */
struct HasaAddon {
    HasaAddonSlot slot;
    size_t state_size;
    /* Whether its state is part of the world's contents, so that a world made beside another has it too. */
    bool is_contents;

    /* In a new world it runs before any table is made, and may replace head.schema. It has no records yet. False means
     * that there is no memory; `free` then runs too. */
    bool (*start)(HasaWorld *world, HasaAddonState *state);
    /* Runs when every entity is gone, in the reverse order of the slots. */
    void (*free)(HasaWorld *world, HasaAddonState *state);
    /* Runs after `start`, and whenever the world is about to have room for more indices: until the next call there are
     * at most `capacity`. False means that there is no memory. */
    bool (*reserve)(HasaWorld *world, size_t capacity);

    /* While world->birth_listeners is not 0: a new entity is in place, with its parent, and its hooks are about to run.
     * A restore or a load makes no births. */
    void (*born)(HasaWorld *world, uint32_t index);

    /* The rest of these concern tied entities. Any add-on may have tied one, so its record here may be all zero. */

    /* Its handle has just gone stale; after a parallel method's hasa_destroy, the jobs have ended. This may doom
     * others. The add-ons hear of those in turn when this has returned, so a long chain needs no stack. */
    void (*doomed)(HasaWorld *world, uint32_t index);
    /* It is about to be torn down. To have others go first, or to give the hooks a reason, call hasa_bury_alone for
     * them and for it, and return true. An add-on that only prepares returns false, and the next one is asked. */
    bool (*bury)(HasaWorld *world, uint32_t index);
    /* Its hooks have run, or will never run, and its index is about to be freed. */
    void (*freed)(HasaWorld *world, uint32_t index);
    /* It has moved into the row of its new type. None of the new parts is created yet. */
    void (*morphed)(HasaWorld *world, uint32_t index);
    /* A slot has a new component, which is not created yet. */
    void (*plugged)(HasaWorld *world, uint32_t index, HasaPart slot);
    /* Whether this doomed entity, which is not in head.departure, answers accessors all the same. */
    bool (*is_readable)(const HasaWorld *world, uint32_t index);
    /* The conditions that hold for it besides those granted, as bits by their positions in `type`. Call
     * hasa_refresh_conditions when they change. */
    uint64_t (*derived_conditions)(const HasaWorld *world, uint32_t index, const HasaTypeInfo *type);

    /* hasa_world_clear has destroyed every entity. */
    void (*cleared)(HasaWorld *world);
    /* A compaction is about to start. A result other than HASA_OK, which this reports, stops it. */
    HasaResult (*compacting)(HasaWorld *world);
    void (*compacted)(HasaWorld *world);

    /* Describes the attribute at a position, from 0, or gives false past the last; see builder/attributes.h. */
    bool (*describe)(const HasaWorld *world, size_t position, HasaAttribute *attribute);
    /* What it keeps for the world as a whole, for snapshots, the hash and the wire; see rollback/section.h. */
    const struct HasaSection *section;
};

/* Gives the add-on's state, starting it if need be. NULL, with no report and no change, if there is no memory. */
HasaAddonState *hasa_start_addon(HasaWorld *world, const HasaAddon *addon);
void hasa_free_addons(HasaWorld *world);

static inline void *hasa_record(const HasaAddonState *state, uint32_t index)
{
    return state->records + index * state->record_size;
}

/* It stays tied for the rest of its life, through morphs, compactions and snapshots. */
static inline void hasa_tie(HasaWorld *world, uint32_t index)
{
    world->head.entries[index] |= HASA_ENTRY_TIED;
}

/* How the core looks after the text, buffers and maps of a record: a component, the common fields or the globals. It
 * calls these only for shapes that have HASA_HOLDS_OWNED. */
typedef struct HasaContainerOps {
    /* The record's bytes were just copied from a def, a default or another record: gives it copies of its own. A
     * failure is reported as one of `call`, and leaves the record owning nothing. */
    HasaResult (*own)(HasaWorld *world, const HasaShape *shape, void *record, const char *call);
    /* Leaves them empty. The record may be lifted. */
    void (*release)(HasaWorld *world, const HasaShape *shape, void *record);
    /* Between these two the record's bytes may be moved, any number of times. */
    void (*lift)(HasaWorld *world, const HasaShape *shape, void *record);
    void (*land)(HasaWorld *world, const HasaShape *shape, void *record);
} HasaContainerOps;

static inline bool hasa_has_containers(const HasaShape *shape)
{
    return shape && shape->holds & HASA_HOLDS_OWNED;
}

/* Calls `release`, `lift` or `land` for a record, if it has containers. */
typedef void HasaContainerOp(HasaWorld *world, const HasaShape *shape, void *record);
void hasa_tend_record(HasaWorld *world, const HasaShape *shape, void *record, HasaContainerOp *op);
/* The same for what a part holds now, and for all of a row. */
void hasa_tend_part(HasaWorld *world, HasaRow row, size_t part, HasaContainerOp *op);
void hasa_tend_row(HasaWorld *world, HasaRow row, HasaContainerOp *op);
/* Calls `own` for a record, if it has containers. */
HasaResult hasa_own(HasaWorld *world, const HasaShape *shape, void *record, const char *call);
/* Frees a row that no entity lives in, with its containers. */
void hasa_discard_row(HasaWorld *world, HasaRow row);

/* How factories and morphs make declared children. Their rows are taken and filled at the call, so that nothing can
 * fail later; `*rows` then leads to them, and goes to exactly one of `place` and `drop`. */
typedef struct HasaChildOps {
    /* These two report their failures, as those of `call`. The first makes room for `count` whole families. */
    HasaResult (*reserve)(HasaWorld *world, HasaType type, size_t count, const char *call);
    HasaResult (*prepare)(HasaWorld *world, HasaType type, uint32_t *rows, const char *call);
    /* Gives a parent the declared children that it lacks, and adds them to the newborns. */
    void (*place)(HasaWorld *world, uint32_t parent, uint32_t rows);
    void (*drop)(HasaWorld *world, uint32_t rows);
    /* Destroys the children that the old type of a morphed entity declared, and its new type does not. */
    void (*dismiss)(HasaWorld *world, uint32_t parent, const HasaTypeInfo *old_type);
} HasaChildOps;

#endif
