/* What an add-on keeps for a world as a whole, such as scene ids, and how its records are checked. Snapshots, loads,
 * the hash, diffs and the wire all go through this. What it keeps for each entity is in its records, which the core
 * copies, and which it describes as attributes. */
#ifndef HASA_SECTION_H
#define HASA_SECTION_H

#include "core/addon.h"

/* One item of an add-on's state. No two that it lists have the same `kind`, `key` and `name`. */
typedef struct HasaFact {
    uint32_t kind;    /* a position in the section's `kinds` */
    uint64_t key;     /* or 0 */
    const char *name; /* never NULL, but may be "" */
    uint64_t value;
} HasaFact;

typedef void HasaFactFn(void *user, const HasaFact *fact);

/* Any function may be NULL. Each is called only for a world, `to` or `built`, that has started the add-on. */
typedef struct HasaSection {
    /* Gets the memory for a copy, changing nothing that shows. False, with no report, if there is none. A snapshot that
     * is taken again should need no more. In a restore, the old entities leave through their hooks between the two. */
    bool (*reserve)(HasaWorld *to, const HasaWorld *from);
    /* Makes the state of `to` that of `from`, sharing no memory. It runs after the records are copied, and before any
     * hook of the new contents. In both functions `from` may not have started the add-on, which is the empty state. */
    void (*copy)(HasaWorld *to, const HasaWorld *from);
    /* Gives a clone, which is placed and has its values, what the add-on keeps for its original. False, with no report,
     * if there is no memory. */
    bool (*clone)(HasaWorld *world, uint32_t original, uint32_t copy);

    /* Lists all that the world's future depends on, and nothing for the empty state. Equal states give equal facts,
     * whatever their history, in any order. Without this the state is neither hashed nor sent. */
    void (*list)(const HasaWorld *world, HasaFactFn *each, void *user);
    const char *const *kinds; /* for the paths in a diff, such as "ids" in "ids.player" */
    uint32_t kind_count;

    /* These two take what a stranger sent, in a builder's world that has all its entities and attributes. They fail
     * with HASA_BAD_ARGUMENT or HASA_NO_MEMORY, through hasa_fail on `built`. Time and memory must stay in proportion
     * to the facts and the entities. */

    /* The facts come sorted by kind, key and name, and no two have all three alike. A `kind` is below `kind_count`, and
     * a name lasts for the call. */
    HasaResult (*add)(HasaWorld *built, const HasaFact *fact);
    /* Runs after all facts of all sections, in the order of the slots. Checks that the facts and the attributes in the
     * add-on's records keep every rule, and works out whatever else the records hold. An attribute that means an entity
     * is already known to be 0 or the index of a living one. */
    HasaResult (*finish)(HasaWorld *built);
} HasaSection;

#endif
