/* Finds the shared strings and lists that nothing reaches, by the schema's types.
 *
 * A search waits until the store has doubled since the last one, and has grown by some bytes for each entity. So its
 * cost for each byte stored is bounded, and so is the waste. */
#include "builder/contents.h"
#include "values/shared_store.h"

enum { SHARED_SLACK = 4096, SHARED_SLACK_PER_ENTITY = 4 };

typedef struct Marking {
    HasaSharedStore *store;
    const HasaWorld *world;
    bool is_from_fields;
    bool is_incomplete;
    size_t depth; /* of the program's own lists around the pointer at hand */
} Marking;

static void mark_pointer(void *user, void *address, HasaValues list);

static void mark_inside(Marking *marking, HasaValues values, const HasaWorld *owner)
{
    if (values.shape && (values.shape->kind == HASA_KIND_STRING || values.shape->holds & HASA_HOLDS_SHARED))
        hasa_walk_pointers(&(HasaPointerWalk){.visit = mark_pointer, .user = marking, .owner = owner}, values);
}

static void mark_shared(Marking *marking, HasaShared *shared)
{
    if (!shared || shared->is_reached || shared->is_compiled)
        return;
    shared->is_reached = true;
    shared->was_in_field |= marking->is_from_fields;
    if (shared->item)
        mark_inside(marking, (HasaValues){shared->item, (void *)shared->start, shared->size / shared->item->size},
                    NULL);
}

static HasaShared *shared_at(const Marking *marking, const void *address)
{
    return hasa_find_shared(marking->store, (HasaValues){NULL, (void *)address, 0});
}

/* A list in the program's memory may point to the world's. */
static void mark_pointer(void *user, void *address, HasaValues list)
{
    (void)address;
    Marking *marking = user;
    HasaShared *shared = shared_at(marking, list.address);
    uint64_t unused;
    mark_shared(marking, shared);
    if (shared || !list.shape || marking->is_incomplete || hasa_list_map_find(&marking->store->copies, list, &unused))
        return;
    if (marking->depth > HASA_MAX_LIST_DEPTH || !hasa_list_map_add(&marking->store->copies, list, 0)) {
        marking->is_incomplete = true;
        return;
    }
    marking->depth++;
    mark_inside(marking, list, NULL);
    marking->depth--;
}

static void mark_record(void *user, const HasaShape *shape, void *record)
{
    Marking *marking = user;
    mark_inside(marking, (HasaValues){shape, record, 1}, marking->world);
}

/* Unless the fields were all searched, whatever has been in one may still be there. */
static void free_all_but_held(Marking *marking, bool fields_were_searched)
{
    HasaSharedStore *store = marking->store;
    marking->is_from_fields = false;
    for (HasaShared *shared = store->first; shared; shared = shared->next)
        if (shared->pins || shared->is_lasting || (shared->was_in_field && !fields_were_searched))
            mark_shared(marking, shared);
    hasa_free_unreached(store);
    store->bytes_swept = store->bytes;
}

static void collect_sparing(HasaWorld *world, const void *argument, const void *other_argument)
{
    Marking marking = {.store = hasa_shared_store(world), .world = world, .is_from_fields = true};
    if (marking.store->pauses)
        return;
    hasa_begin_sharing(marking.store);
    mark_shared(&marking, shared_at(&marking, argument));
    mark_shared(&marking, shared_at(&marking, other_argument));
    hasa_visit_values(world, HASA_HOLDS_SHARED, mark_record, &marking);
    free_all_but_held(&marking, !marking.is_incomplete);
    marking.store->bytes_reached = marking.store->bytes;
}

void hasa_collect_shared(HasaWorld *world, const void *argument, const void *other_argument)
{
    const HasaSharedStore *store = hasa_shared_store(world);
    if (store && store->bytes > 2 * store->bytes_reached + SHARED_SLACK + SHARED_SLACK_PER_ENTITY * world->living)
        collect_sparing(world, argument, other_argument);
}

void hasa_collect_all_shared(HasaWorld *world)
{
    collect_sparing(world, NULL, NULL);
    hasa_list_map_free(&hasa_shared_store(world)->copies);
    hasa_list_map_free(&hasa_shared_store(world)->hashes);
}

void hasa_sweep_shared(HasaSharedStore *store)
{
    if (store->bytes > 2 * store->bytes_swept + SHARED_SLACK)
        free_all_but_held(&(Marking){.store = store}, false);
}

bool hasa_pause_collection(HasaWorld *world)
{
    HasaSharedStore *store = hasa_start_shared_store(world);
    if (store)
        store->pauses++;
    return store;
}

void hasa_resume_collection(HasaWorld *world)
{
    hasa_shared_store(world)->pauses--;
}
