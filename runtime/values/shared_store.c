/* The store's two indexes, by address and by contents, and the making of copies. */
#include "values/shared_store.h"

#include "values/containers.h"
#include "values/schema_values.h"

/* A stranger can send lists that differ and have one hash. Beyond this many, they are not entered by contents. */
enum { MOST_EQUAL_HASHES = 8, FIRST_BUCKETS = 16 };

typedef struct SharedState {
    HasaAddonState state;
    HasaSharedStore *store;
} SharedState;

void hasa_walk_pointers(const HasaPointerWalk *walk, HasaValues values)
{
    for (size_t i = 0; i < values.count; i++) {
        void *value = hasa_item(values, i), *string = NULL;
        if (values.shape->kind == HASA_KIND_STRING)
            memcpy(&string, value, sizeof string);
        if (string)
            walk->visit(walk->user, value, (HasaValues){NULL, string, 0});
        if (!hasa_has_fields(values.shape))
            continue;
        for (HasaFieldIter it = hasa_fields(values.shape, value, walk->filter | HASA_HOLDS_SHARED);
             hasa_field_next(&it);) {
            if (it.field->list && it.values.count)
                walk->visit(walk->user, it.address, it.values);
            else if (!it.field->buffer || !walk->owner || hasa_home_of_container(walk->owner, it.address))
                hasa_walk_pointers(walk, it.values);
        }
    }
}

static bool holds_pointers(const HasaShape *item)
{
    return item && (item->kind == HASA_KIND_STRING || item->holds & HASA_HOLDS_SHARED);
}

/* A tuned schema has shapes of its own, which may not last as long as the store, and which a snapshot does not use. */
static const HasaShape *compiled_shape(const HasaSharedStore *store, const HasaShape *shape)
{
    const HasaSchema *compiled = store->compiled;
    if (!shape || shape->is_builtin ||
        (uintptr_t)shape - (uintptr_t)compiled->shapes < compiled->shape_count * sizeof(HasaShape))
        return shape;
    for (size_t i = 0; i < compiled->shape_count; i++)
        if (compiled->shapes[i].kind == shape->kind && strcmp(compiled->shapes[i].name, shape->name) == 0)
            return &compiled->shapes[i];
    return shape;
}

/* By address. The tree is a treap, whose priorities come from the addresses. */

static bool outranks(const HasaShared *a, const HasaShared *b)
{
    return hasa_mix(0, (uintptr_t)a) > hasa_mix(0, (uintptr_t)b);
}

static void enter_by_address(HasaSharedStore *store, HasaShared *shared)
{
    HasaShared **place = &store->root;
    while (*place && outranks(*place, shared))
        place = (uintptr_t)shared->start < (uintptr_t)(*place)->start ? &(*place)->lower : &(*place)->higher;
    HasaShared *rest = *place, **lower = &shared->lower, **higher = &shared->higher;
    *place = shared;
    while (rest) {
        if ((uintptr_t)rest->start < (uintptr_t)shared->start) {
            *lower = rest;
            lower = &rest->higher;
            rest = rest->higher;
        } else {
            *higher = rest;
            higher = &rest->lower;
            rest = rest->lower;
        }
    }
    *lower = *higher = NULL;
}

HasaShared *hasa_find_shared(const HasaSharedStore *store, HasaValues list)
{
    uintptr_t address = (uintptr_t)list.address;
    size_t size = list.shape ? list.count * list.shape->size : 1;
    for (HasaShared *shared = store ? store->root : NULL; shared;) {
        uintptr_t offset = address - (uintptr_t)shared->start;
        if (offset < shared->size && size <= shared->size - offset)
            return shared;
        shared = address < (uintptr_t)shared->start ? shared->lower : shared->higher;
    }
    return NULL;
}

/* By contents */

static HasaShared **bucket_for(const HasaSharedStore *store, uint64_t hash)
{
    return &store->buckets[hasa_mix(hash, (uintptr_t)store) & (store->bucket_count - 1)];
}

static void enter_by_contents(const HasaSharedStore *store, HasaShared *shared)
{
    HasaShared **bucket = bucket_for(store, shared->exact_hash);
    size_t equal = 0;
    for (const HasaShared *other = *bucket; other; other = other->next_in_bucket)
        equal += other->exact_hash == shared->exact_hash;
    if (equal < MOST_EQUAL_HASHES) {
        shared->next_in_bucket = *bucket;
        *bucket = shared;
    }
}

static void release_buckets(HasaSharedStore *store)
{
    if (store->buckets)
        store->def.release(store->def.user, store->buckets, store->bucket_count * sizeof(HasaShared *));
}

/* Enters every copy again, in `count` buckets; or, without memory for those, in the present ones. */
static void refill_buckets(HasaSharedStore *store, size_t count)
{
    HasaShared **buckets = NULL;
    if (count != store->bucket_count)
        buckets = store->def.allocate(store->def.user, count * sizeof(HasaShared *), sizeof(HasaShared *));
    if (buckets) {
        release_buckets(store);
        store->buckets = buckets;
        store->bucket_count = count;
    }
    if (!store->buckets)
        return;
    memset(store->buckets, 0, store->bucket_count * sizeof(HasaShared *));
    for (HasaShared *shared = store->first; shared; shared = shared->next)
        if (!shared->is_compiled)
            enter_by_contents(store, shared);
}

static unsigned copied_fields(const HasaSharedStore *store)
{
    return store->resets_locals ? HASA_STATE_ONLY : HASA_ALL_FIELDS;
}

static const void *copy_of(const HasaSharedStore *store, HasaValues list)
{
    uint64_t copy;
    list.shape = compiled_shape(store, list.shape);
    if (!list.address || !hasa_list_map_find(&store->copies, list, &copy))
        return list.address;
    return ((const HasaShared *)(uintptr_t)copy)->start; /* NOLINT(performance-no-int-to-ptr) */
}

void hasa_point_to_copy(void *store, void *address, HasaValues list)
{
    const void *copy = copy_of(store, list);
    memcpy(address, &copy, sizeof copy);
}

/* Whether `copied` is what a copy of `items` would be, whose own strings and lists are shared already. */
static bool is_copy_of(const HasaSharedStore *store, HasaValues copied, HasaValues items)
{
    const HasaShape *shape = items.shape;
    if (shape->kind != HASA_KIND_STRING && !hasa_has_fields(shape))
        return memcmp(copied.address, items.address, items.count * shape->size) == 0;
    for (size_t i = 0; i < items.count; i++) {
        const void *theirs = hasa_item(copied, i), *ours = hasa_item(items, i);
        if (shape->kind == HASA_KIND_STRING) {
            void *string;
            memcpy(&string, ours, sizeof string);
            const void *copy = copy_of(store, (HasaValues){NULL, string, 0});
            if (memcmp(theirs, &copy, sizeof copy) != 0)
                return false;
            continue;
        }
        if (shape->kind == HASA_KIND_ONE_OF && memcmp(theirs, ours, sizeof(int32_t)) != 0)
            return false;
        for (HasaFieldIter it = hasa_fields(shape, ours, copied_fields(store)); hasa_field_next(&it);) {
            HasaValues other = hasa_reflect_values(it.field, theirs);
            if (other.count != it.values.count ||
                (other.count &&
                 !(it.field->list ? other.address == copy_of(store, it.values) : is_copy_of(store, other, it.values))))
                return false;
        }
    }
    return true;
}

static HasaShared *find_by_contents(const HasaSharedStore *store, const HasaShared *wanted, HasaValues list)
{
    for (HasaShared *shared = *bucket_for(store, wanted->exact_hash); shared; shared = shared->next_in_bucket) {
        if (shared->exact_hash != wanted->exact_hash || shared->item != wanted->item || shared->size != wanted->size ||
            shared->has_fresh_locals != wanted->has_fresh_locals)
            continue;
        if (list.shape ? is_copy_of(store, (HasaValues){list.shape, (void *)shared->start, list.count}, list)
                       : memcmp(shared->start, list.address, shared->size) == 0)
            return shared;
    }
    return NULL;
}

/* Making and freeing */

static size_t shared_allocation_size(const HasaShared *shared)
{
    return sizeof *shared + (shared->is_compiled ? 0 : shared->size + (shared->item ? shared->item->align : 0));
}

static HasaShared describe_contents(const HasaSharedStore *store, HasaValues list)
{
    return (HasaShared){
        .start = list.address,
        .size = list.shape ? list.count * list.shape->size : strlen(list.address) + 1,
        .item = compiled_shape(store, list.shape),
    };
}

static HasaShared *add_shared(HasaSharedStore *store, const HasaShared *wanted)
{
    HasaShared *shared = store->def.allocate(store->def.user, shared_allocation_size(wanted), sizeof(uint64_t));
    if (!shared)
        return NULL;
    memcpy(shared, wanted, sizeof *shared);
    shared->next = store->first;
    store->first = shared;
    if (!shared->is_compiled) {
        unsigned char *start =
            hasa_align_pointer((unsigned char *)(shared + 1), shared->item ? shared->item->align : 1);
        shared->start = memcpy(start, wanted->start, shared->size);
        store->bytes += shared_allocation_size(shared);
        enter_by_contents(store, shared);
        if (++store->count == 2 * store->bucket_count)
            refill_buckets(store, 2 * store->count);
    }
    enter_by_address(store, shared);
    return shared;
}

void hasa_free_unreached(HasaSharedStore *store)
{
    store->root = NULL;
    for (HasaShared **place = &store->first; *place;) {
        HasaShared *shared = *place;
        if (shared->is_reached || shared->is_compiled) {
            shared->is_reached = false;
            enter_by_address(store, shared);
            place = &shared->next;
            continue;
        }
        *place = shared->next;
        store->bytes -= shared_allocation_size(shared);
        store->count--;
        store->def.release(store->def.user, shared, shared_allocation_size(shared));
    }
    size_t buckets = FIRST_BUCKETS;
    while (buckets < store->count)
        buckets *= 2;
    refill_buckets(store, buckets);
}

/* Sharing */

typedef struct Sharing {
    HasaSharedStore *store;
    HasaResult result;
    size_t lists_around; /* the one at hand */
    uint16_t depth;      /* of the deepest that it holds */
} Sharing;

static HasaResult share_within(HasaSharedStore *store, HasaValues list, size_t lists_around, HasaShared **shared);

static void share_inner(void *user, void *address, HasaValues list)
{
    (void)address;
    Sharing *sharing = user;
    HasaShared *shared = NULL;
    if (sharing->result == HASA_OK)
        sharing->result = share_within(sharing->store, list, sharing->lists_around + 1, &shared);
    if (sharing->result == HASA_OK && shared->depth > sharing->depth)
        sharing->depth = shared->depth;
}

static void finish_copied_items(HasaSharedStore *store, const HasaShared *shared)
{
    HasaValues items = {shared->item, (void *)shared->start, shared->size / shared->item->size};
    for (size_t i = 0; shared->has_fresh_locals && i < items.count; i++)
        hasa_copy_local(items.shape, hasa_item(items, i), items.shape->defaults);
    if (holds_pointers(items.shape))
        hasa_walk_pointers(&(HasaPointerWalk){.visit = hasa_point_to_copy, .user = store}, items);
}

static HasaResult share_within(HasaSharedStore *store, HasaValues list, size_t lists_around, HasaShared **shared)
{
    uint64_t known;
    *shared = hasa_find_shared(store, list);
    if (!*shared)
        list.shape = compiled_shape(store, list.shape);
    if (!*shared && hasa_list_map_find(&store->copies, list, &known))
        *shared = (HasaShared *)(uintptr_t)known; /* NOLINT(performance-no-int-to-ptr) */
    if (*shared)
        return HASA_OK;

    Sharing inner = {store, lists_around > HASA_MAX_LIST_DEPTH ? HASA_LIMIT : HASA_OK, lists_around, 0};
    if (holds_pointers(list.shape))
        hasa_walk_pointers(&(HasaPointerWalk){.visit = share_inner, .user = &inner, .filter = copied_fields(store)},
                           list);
    if (inner.result != HASA_OK || (list.shape && inner.depth == HASA_MAX_LIST_DEPTH))
        return inner.result != HASA_OK ? inner.result : HASA_LIMIT;

    HasaShared wanted = describe_contents(store, list);
    wanted.has_fresh_locals = store->resets_locals && list.shape && list.shape->holds & HASA_HOLDS_LOCAL;
    wanted.depth = (uint16_t)(list.shape ? inner.depth + 1 : 0);
    wanted.exact_hash = list.shape ? hasa_hash_list(list, &(HasaHasher){.is_exact = true, .walked = &store->hashes})
                                   : hasa_hash_string(list.address);
    *shared = find_by_contents(store, &wanted, list);
    if (!*shared) {
        *shared = add_shared(store, &wanted);
        if (*shared && list.shape)
            finish_copied_items(store, *shared);
    }
    return *shared && hasa_list_map_add(&store->copies, list, (uintptr_t)*shared) ? HASA_OK : HASA_NO_MEMORY;
}

void hasa_begin_sharing(HasaSharedStore *store)
{
    hasa_list_map_clear(&store->copies);
    hasa_list_map_clear(&store->hashes);
    store->resets_locals = false;
}

HasaResult hasa_share(HasaSharedStore *store, HasaValues list, HasaShared **shared)
{
    return share_within(store, list, 0, shared);
}

const void *hasa_share_list(HasaWorld *world, HasaValues items, HasaLifetime lifetime)
{
    HasaSharedStore *store = hasa_start_shared_store(world);
    HasaShared *shared;
    if (!store)
        return NULL;
    hasa_begin_sharing(store);
    if (hasa_share(store, items, &shared) != HASA_OK)
        return NULL;
    shared->was_in_field = true;
    shared->is_lasting |= lifetime == HASA_AS_THE_WORLD;
    return copy_of(store, items);
}

const char *hasa_share_string(HasaWorld *world, const char *string, HasaLifetime lifetime)
{
    return hasa_share_list(world, (HasaValues){NULL, (void *)string, 0}, lifetime);
}

bool hasa_is_shared(const HasaWorld *world, const void *pointer)
{
    return hasa_find_shared(hasa_shared_store(world), (HasaValues){NULL, (void *)pointer, 0});
}

bool hasa_recall_hash(void *store, HasaValues list, uint64_t *hash)
{
    HasaShared *shared = hasa_find_shared(store, list);
    if (!list.shape) {
        *hash = shared ? shared->exact_hash : 0;
        return shared && !shared->is_compiled && !shared->item && shared->start == list.address;
    }
    if (!shared || shared->size != list.count * list.shape->size || shared->item != compiled_shape(store, list.shape))
        return false;
    if (!shared->hash)
        shared->hash = hasa_hash_values(list, &(HasaHasher){.recall = hasa_recall_hash, .user = store});
    *hash = shared->hash;
    return true;
}

/* The add-on */

static void enter_compiled_pointer(void *user, void *address, HasaValues list)
{
    (void)address;
    Sharing *sharing = user;
    if (sharing->result != HASA_OK || hasa_find_shared(sharing->store, list))
        return;
    HasaShared wanted = describe_contents(sharing->store, list);
    wanted.is_compiled = true;
    if (!add_shared(sharing->store, &wanted))
        sharing->result = HASA_NO_MEMORY;
    else if (holds_pointers(list.shape))
        hasa_walk_pointers(&(HasaPointerWalk){.visit = enter_compiled_pointer, .user = user}, list);
}

static void enter_compiled_value(void *user, const HasaShape *shape, const void *value)
{
    if (value && holds_pointers(shape))
        hasa_walk_pointers(&(HasaPointerWalk){.visit = enter_compiled_pointer, .user = user},
                           (HasaValues){shape, (void *)value, 1});
}

static bool start_shared(HasaWorld *world, HasaAddonState *state)
{
    HasaSharedStore *store = hasa_allocate_zeroed(world, sizeof *store);
    ((SharedState *)(void *)state)->store = store;
    if (!store)
        return false;
    store->holders = 1;
    store->def = world->def;
    store->compiled = world->head.schema->compiled;
    store->copies.def = store->hashes.def = &store->def;
    refill_buckets(store, FIRST_BUCKETS);
    Sharing sharing = {.store = store, .result = store->buckets ? HASA_OK : HASA_NO_MEMORY};
    hasa_visit_schema_values(store->compiled, enter_compiled_value, &sharing);
    return sharing.result == HASA_OK;
}

void hasa_drop_shared_store(HasaSharedStore *store)
{
    if (!store || --store->holders)
        return;
    for (HasaShared *shared = store->first, *next; shared; shared = next) {
        next = shared->next;
        store->def.release(store->def.user, shared, shared_allocation_size(shared));
    }
    release_buckets(store);
    hasa_list_map_free(&store->copies);
    hasa_list_map_free(&store->hashes);
    store->def.release(store->def.user, store, sizeof *store);
}

static void free_shared(HasaWorld *world, HasaAddonState *state)
{
    (void)world;
    hasa_drop_shared_store(((SharedState *)(void *)state)->store);
}

HasaSharedStore *hasa_shared_store(const HasaWorld *world)
{
    const SharedState *shared = (const SharedState *)(const void *)world->head.addons[HASA_ADDON_SHARED];
    return shared ? shared->store : NULL;
}

HasaSharedStore *hasa_start_shared_store(HasaWorld *world)
{
    static const HasaAddon addon = {
        .slot = HASA_ADDON_SHARED,
        .state_size = sizeof(SharedState),
        .start = start_shared,
        .free = free_shared,
        .compacted = hasa_collect_all_shared,
    };
    return hasa_start_addon(world, &addon) ? hasa_shared_store(world) : NULL;
}
