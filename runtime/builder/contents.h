/* A world's contents as a whole: copying them to and from a world beside it, and the hooks that a restore or a load
 * runs around that. To replace the contents: reserve, remove, copy, start. Only the first can fail for memory. */
#ifndef HASA_CONTENTS_H
#define HASA_CONTENTS_H

#include "core/addon.h"

/* An empty world with the allocator and schema of `world`, and those of its add-ons that are contents. It never runs a
 * hook and reports to nobody. Every accessor works on it. It may outlive `world`, but not the schema that it was last
 * given; freeing it reads that too. NULL, with no report, if there is no memory. */
HasaWorld *hasa_world_beside(const HasaWorld *world);
/* NULL does nothing. */
void hasa_free_beside(HasaWorld *beside);

/* Gives `to` the tables, rows, indices and add-ons that the contents of `from` need. Its schema has every type of which
 * `from` has an entity. It reports nothing, and changes no entity. */
HasaResult hasa_reserve_contents(HasaWorld *to, const HasaWorld *from);

/* Copies the cells of `count` rows, from row 0, in one array of a chunk: HASA_ARRAY_COMMON, or HASA_ARRAY_CELLS plus a
 * part's position. Owners, words, occupants and entries are in place already. Some of the rows may be free. */
typedef void HasaCellCopier(void *user, HasaChunk *to, const HasaChunk *from, size_t array, size_t count);

/* Makes the entities, free handles and add-on records of `to` those of `from`, byte for byte; both are settled. An
 * entity keeps its row number, and so its address. The globals and the add-ons' sections are the caller's to copy.
 * Whatever `to` held is written over, so release its containers first. For types that hold any of `special`, which is
 * HASA_HOLDS_ flags, `copier` copies the cells. */
void hasa_copy_contents(HasaWorld *to, const HasaWorld *from, unsigned special, HasaCellCopier *copier, void *user);

/* One restore or load. Any function may be NULL. */
typedef struct HasaReplacement {
    const char *call;
    HasaReason reason;
    /* Whether the schema has gained this part since the save. Its hooks then run with HASA_REASON_PLAY, and may change
     * the world. */
    bool (*is_new)(void *user, uint32_t index, size_t part);
    void *user;
    /* Is told of each part whose "create", "restore" or "activate" hook hasa_start_contents has just run. */
    void (*after_hook)(void *user, uint32_t index, size_t part, const char *hook);
} HasaReplacement;

/* hasa_reserve_contents, and what the hooks need. */
HasaResult hasa_reserve_replacement(HasaWorld *world, const HasaWorld *from, const HasaReplacement *replacement);
/* The entities that do not stay leave through their hooks, as in a clear; those whose going no hook would notice are
 * left for the copy to write over. Those that stay have the parts deactivated that will not be active. */
void hasa_remove_contents(HasaWorld *world, HasaReason reason, HasaStaying staying);
/* Ends the loops under way and sets the links. Then, parents first, runs `create` for all the entities that arrive and
 * `restore` for those that stay; and then `activate`. An entity whose `create` refuses is reported, and destroyed with
 * its descendants: that is HASA_REFUSED. */
HasaResult hasa_start_contents(HasaWorld *world, const HasaReplacement *replacement, HasaStaying staying);

typedef void HasaValueVisitor(void *user, const HasaShape *shape, void *record);

/* Visits every record whose shape has any of the HASA_HOLDS_ flags in `holds`: the globals; the common fields and
 * components of entities that are living, doomed or waiting in a morph; and the values of waiting plugs, which are
 * lifted and aligned to 8 bytes only. It may be called from a hook. */
void hasa_visit_values(HasaWorld *world, unsigned holds, HasaValueVisitor *visit, void *user);

#endif
