/* The one list of what an entity has besides its handle, its type, its row and its fields.
 *
 * Each attribute is one number. The hash, the wire, diffs, dumps and clones go through this list, and so need no change
 * when the core or an add-on gains one. Snapshots and compactions copy the places where the numbers lie, which are a
 * table's arrays and words, the entries, and the add-ons' records.
 *
 * A world that has not started an add-on lacks its attributes, which is the same as every entity having 0 in them. So
 * whatever must not tell the two apart skips the zeros of attributes that are in records. */
#ifndef HASA_ATTRIBUTES_H
#define HASA_ATTRIBUTES_H

#include "core/addon.h"

/* What the number stands for. */
typedef enum HasaMeaning {
    HASA_MEANS_COUNT,
    HASA_MEANS_FLAG,
    HASA_MEANS_STATE,     /* a position in the type's list */
    HASA_MEANS_COMPONENT, /* or 0 for none, as in all that follow */
    HASA_MEANS_ENTITY,    /* an index */
    HASA_MEANS_CHILD,     /* a HasaChild */
} HasaMeaning;

/* Where it lies. */
typedef enum HasaPlace {
    HASA_IN_ENTRY,  /* the state */
    HASA_IN_WORD,   /* the row's bit in the word `where` */
    HASA_IN_BITS,   /* bit `offset` of the row's item in the array `where` */
    HASA_IN_ARRAY,  /* a uint16_t, at byte `offset` of the row's item in the array `where` */
    HASA_IN_RECORD, /* a uint32_t, at byte `offset` of the index's record in the add-on whose slot is `where` */
} HasaPlace;

struct HasaAttribute {
    const char *name; /* "state", "asleep", "disabled", "grants", "holds", or an add-on's, such as "parent" */
    const char *item; /* the part, condition or relation that it is about, or NULL */
    HasaMeaning meaning;
    HasaPlace place;
    uint32_t where;
    uint32_t offset;
    uint32_t id; /* differs between the attributes of a type, and depends only on the schema */
};

/* for (HasaAttributeIter it = {.world = world, .table = table}; hasa_attribute_next(&it);)
 * The core's come first. With a NULL table there are only the add-ons', which every type has. An add-on's `describe`
 * sets `name`, `item`, `meaning` and `offset`. */
typedef struct HasaAttributeIter {
    HasaAttribute attribute;
    const HasaWorld *world;
    const HasaTable *table;
    const HasaAddonState *addon;
    size_t position;
} HasaAttributeIter;

bool hasa_attribute_next(HasaAttributeIter *it);

static inline uint32_t hasa_attribute(const HasaWorld *world, const HasaAttribute *attribute, HasaRow row)
{
    switch (attribute->place) {
    case HASA_IN_ENTRY:
        return hasa_state_position(*hasa_row_entry(world, row));
    case HASA_IN_WORD:
        return hasa_row_has(row, attribute->where);
    case HASA_IN_BITS:
        return ((unsigned char *)hasa_array_item(row, attribute->where))[attribute->offset / 8] >>
                   attribute->offset % 8 &
               1;
    case HASA_IN_ARRAY:
        return ((uint16_t *)hasa_array_item(row, attribute->where))[attribute->offset / sizeof(uint16_t)];
    default:
        return ((uint32_t *)hasa_record(world->head.addons[attribute->where],
                                        hasa_owner(row)))[attribute->offset / sizeof(uint32_t)];
    }
}

/* Writing, for an entity that a builder or a birth has placed and not finished. No hook runs. */

/* `value` need not be trusted: one out of range is reported, as a failure of `call`. A number in a record is only
 * stored, and its entity tied; its add-on must check how such numbers fit together. */
HasaResult hasa_put_attribute(HasaWorld *world, const HasaAttribute *attribute, HasaRow row, uint64_t value,
                              const char *call);

/* `state` is a position in the type's list. For the rest there are hasa_grants, hasa_put_disabled and hasa_row_put with
 * HASA_WORD_ASLEEP. */
void hasa_put_state(HasaWorld *world, HasaRow row, size_t state);
/* Puts a component in a slot, or empties it for 0. NULL for `value` takes the component's defaults. It checks all that
 * a plug does, and reports as `call`; after HASA_NO_MEMORY its containers are empty. */
HasaResult hasa_put_occupant(HasaWorld *world, HasaRow row, size_t slot, HasaTrait component, const void *value,
                             const char *call);
/* The same without the checks, for any part. One that is no slot takes only its own component. */
HasaResult hasa_put_component(HasaWorld *world, HasaRow row, size_t part, HasaTrait component, const void *value,
                              const char *call);

#endif
