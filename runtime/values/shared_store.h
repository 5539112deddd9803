/* Where a world keeps its shared strings and lists, for shared.c, the collection and snapshots.
 *
 * The store belongs to the world and to its snapshots together, and is freed with the last of them. A snapshot pins
 * the copies that it points to. Only those two counts may be touched from another thread. */
#ifndef HASA_SHARED_STORE_H
#define HASA_SHARED_STORE_H

#include "core/addon.h"
#include "values/hash_values.h"
#include "values/shared.h"

#ifdef __STDC_NO_ATOMICS__
typedef size_t HasaHolderCount;
#else
typedef _Atomic size_t HasaHolderCount;
#endif

/* One string or list. Its contents follow it in memory, unless they are among the schema's compiled values. */
typedef struct HasaShared {
    const unsigned char *start;
    size_t size;
    const HasaShape *item;             /* a compiled shape, or NULL for a string */
    struct HasaShared *lower, *higher; /* a tree by address */
    struct HasaShared *next;           /* in the store */
    struct HasaShared *next_in_bucket;
    uint64_t exact_hash;
    uint64_t hash; /* as the world's hash takes it, or 0 until that has asked */
    uint64_t last_take;
    HasaHolderCount pins;
    uint16_t depth; /* of the lists in it, itself included */
    bool is_compiled;
    bool is_lasting;
    bool has_fresh_locals; /* its items have local fields, which were given their defaults */
    bool was_in_field;     /* the program may have seen it, which it has not if only takes have used it */
    bool is_reached;
} HasaShared;

typedef struct HasaSharedStore {
    HasaHolderCount holders;
    HasaWorldDef def;
    const HasaSchema *compiled;
    HasaShared *first;
    HasaShared *root;
    HasaShared **buckets; /* by exact hash */
    size_t bucket_count;
    size_t count; /* of the copies, as are the next three in bytes */
    size_t bytes;
    size_t bytes_reached; /* after the latest collection */
    size_t bytes_swept;   /* after the latest sweep or collection */
    size_t pauses;
    uint64_t takes;
    bool resets_locals;         /* in the copies that are made until the next hasa_begin_sharing */
    HasaListMap copies, hashes; /* of the strings and lists that one walk has met in other memory */
} HasaSharedStore;

/* The first gives NULL until something has been shared. The second gives NULL if there is no memory. */
HasaSharedStore *hasa_shared_store(const HasaWorld *world);
HasaSharedStore *hasa_start_shared_store(HasaWorld *world);
/* For a holder. NULL does nothing. */
void hasa_drop_shared_store(HasaSharedStore *store);

/* Pointers. A string is passed as a list without a shape or a count. */

/* `address` is where the pointer lies. */
typedef void HasaPointerFn(void *user, void *address, HasaValues list);

typedef struct HasaPointerWalk {
    HasaPointerFn *visit;
    void *user;
    unsigned filter;
    const HasaWorld *owner; /* if set, buffers and maps that do not own their items in it are passed over */
} HasaPointerWalk;

/* Visits the strings and lists in some values, and in their buffers and maps, but not those inside lists. It leaves out
 * NULL strings and empty lists. */
void hasa_walk_pointers(const HasaPointerWalk *walk, HasaValues values);

/* The copy or compiled value that has all of a string or list in it, or NULL. `store` may be NULL. */
HasaShared *hasa_find_shared(const HasaSharedStore *store, HasaValues list);

/* Sharing many. Between the first call and the last use of the third, the program's memory must not change. */

void hasa_begin_sharing(HasaSharedStore *store);
/* Finds or makes what holds the contents. It fails with HASA_NO_MEMORY, or with HASA_LIMIT for lists that lie too deep
 * in each other, and reports neither. */
HasaResult hasa_share(HasaSharedStore *store, HasaValues list, HasaShared **shared);
/* A HasaPointerFn for the store, which turns a pointer whose contents were shared to its copy. */
void hasa_point_to_copy(void *store, void *address, HasaValues list);

/* A HasaHasher's `recall`, for the store. */
bool hasa_recall_hash(void *store, HasaValues list, uint64_t *hash);

/* Frees the copies that takes made and no snapshot needs any more, if enough have gathered. */
void hasa_sweep_shared(HasaSharedStore *store);

/* For the collection */

/* Frees the copies that are not marked as reached, and clears the marks. */
void hasa_free_unreached(HasaSharedStore *store);
/* Whatever has gathered. */
void hasa_collect_all_shared(HasaWorld *world);

#endif
