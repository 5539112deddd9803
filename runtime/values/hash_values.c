#include "values/hash_values.h"

/* A string, or a list of plain values, up to this size is hashed sooner than it is looked up. */
enum { SHORT_LIST_SIZE = 64 };

/* The lists that the hashing is inside, on the C stack. A program can make one that holds itself. */
typedef struct HashedList {
    HasaValues list;
    const struct HashedList *outer;
} HashedList;

typedef struct Hashing {
    HasaHasher hasher;
    const HashedList *lists;
    size_t cuts; /* how often a list was left out, for holding itself or lying too deep */
} Hashing;

uint64_t hasa_hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    uint64_t hash = hasa_mix(0, size), last = 0;
    if (size > SHORT_LIST_SIZE) { /* four chains, which do not wait for each other */
        uint64_t chains[4] = {hash, hash + 1, hash + 2, hash + 3};
        for (; size >= sizeof chains; size -= sizeof chains, at += sizeof chains) {
            HASA_WHOLLY_UNROLLED
            for (size_t i = 0; i < 4; i++)
                chains[i] = hasa_hash_step(chains[i], hasa_load_little_endian(at + i * sizeof hash));
        }
        for (size_t i = 0; i < 4; i++)
            hash = hasa_mix(hash, chains[i]);
    }
    for (; size >= sizeof hash; size -= sizeof hash, at += sizeof hash)
        hash = hasa_hash_step(hash, hasa_load_little_endian(at));
    while (size)
        last = last << 8 | at[--size];
    return hasa_mix(hash, last);
}

static bool look_up_hash(const HasaHasher *hasher, HasaValues list, uint64_t *hash)
{
    return (hasher->recall && hasher->recall(hasher->user, list, hash)) ||
           (hasher->walked && hasa_list_map_find(hasher->walked, list, hash));
}

uint64_t hasa_hash_shared_string(const char *string, const HasaHasher *hasher)
{
    size_t length = 0;
    while (length <= SHORT_LIST_SIZE && string[length])
        length++;
    if (length <= SHORT_LIST_SIZE)
        return hasa_hash_bytes(string, length);
    HasaValues key = {NULL, (void *)string, 0};
    uint64_t hash;
    if (look_up_hash(hasher, key, &hash))
        return hash;
    hash = hasa_hash_string(string);
    if (hasher->walked)
        (void)hasa_list_map_add(hasher->walked, key, hash);
    return hash;
}

static uint64_t hash_items(Hashing *hashing, uint64_t hash, HasaValues values);

static uint64_t hash_shared_list(Hashing *hashing, HasaValues list)
{
    const HasaHasher *hasher = &hashing->hasher;
    if (!list.count || (list.count * list.shape->size <= SHORT_LIST_SIZE && !(list.shape->holds & HASA_HOLDS_SHARED)))
        return hash_items(hashing, hasa_mix(0, list.count), list);
    uint64_t hash, distance = 1;
    if (look_up_hash(hasher, list, &hash))
        return hash;
    for (const HashedList *outer = hashing->lists; outer; outer = outer->outer, distance++) {
        if (distance > HASA_MAX_LIST_DEPTH || (outer->list.address == list.address && outer->list.count == list.count &&
                                               outer->list.shape == list.shape)) {
            hashing->cuts++;
            return distance;
        }
    }
    HashedList inner = {list, hashing->lists};
    size_t cuts = hashing->cuts;
    hashing->lists = &inner;
    hash = hash_items(hashing, hasa_mix(0, list.count), list);
    hashing->lists = inner.outer;
    if (hasher->walked && hashing->cuts == cuts)
        (void)hasa_list_map_add(hasher->walked, list, hash); /* without memory it is only slower */
    return hash;
}

static uint64_t hash_fields(Hashing *hashing, uint64_t hash, const HasaShape *shape, const void *record)
{
    if (shape->kind == HASA_KIND_ONE_OF)
        hash = hasa_mix(hash, hasa_load_integer(HASA_BUILTIN(INT32), record));
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_STATE_ONLY); hasa_field_next(&it);) {
        if (it.field->list)
            hash = hasa_mix(hash, hash_shared_list(hashing, it.values));
        else
            hash = hash_items(hashing, it.field->buffer ? hasa_mix(hash, it.values.count) : hash, it.values);
    }
    return hash;
}

static uint64_t hash_items(Hashing *hashing, uint64_t hash, HasaValues values)
{
    const HasaShape *shape = values.shape;
    if (!values.count || shape->kind == HASA_KIND_OPAQUE)
        return hash;
    if (hasa_has_fields(shape)) {
        for (size_t i = 0; i < values.count; i++)
            hash = hash_fields(hashing, hash, shape, hasa_item(values, i));
    } else if (shape->kind == HASA_KIND_STRING || shape->kind == HASA_KIND_TEXT) {
        for (size_t i = 0; i < values.count; i++) {
            const char *string;
            memcpy(&string, hasa_item(values, i), sizeof string);
            if (string && shape->kind == HASA_KIND_STRING)
                hash = hasa_mix(hash, hasa_hash_shared_string(string, &hashing->hasher));
            else
                hash = hasa_mix(hash, string || !hashing->hasher.is_exact ? hasa_hash_string(string ? string : "") : 0);
        }
    } else if (shape->size == 1) {
        hash = hasa_mix(hash, hasa_hash_bytes(values.address, values.count));
    } else {
        bool unifies = hasa_number_form(shape->kind) == HASA_REAL && !hashing->hasher.is_exact;
        for (size_t i = 0; i < values.count; i++) {
            uint64_t bits = hasa_load_integer(shape, hasa_item(values, i));
            hash = hasa_mix(hash, unifies ? hasa_unify_nan(bits, shape->size) : bits);
        }
    }
    return hash;
}

static Hashing start_hashing(const HasaHasher *hasher)
{
    return (Hashing){.hasher = hasher ? *hasher : (HasaHasher){.walked = NULL}};
}

uint64_t hasa_hash_values(HasaValues values, const HasaHasher *hasher)
{
    Hashing hashing = start_hashing(hasher);
    return hash_items(&hashing, hasa_mix(0, values.count), values);
}

uint64_t hasa_hash_list(HasaValues list, const HasaHasher *hasher)
{
    Hashing hashing = start_hashing(hasher);
    return hash_shared_list(&hashing, list);
}
