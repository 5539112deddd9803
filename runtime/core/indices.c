/* All that a world keeps by index, which grows as one: the entries, the set of free indices, the queue, and the records
 * of its add-ons. */
#include "core/addon.h"

/* An index waits in the queue at most once, so a queue overflows only at this length. That keeps the order of settling
 * from depending on how much memory a world happens to have. */
enum { LONGEST_QUEUE = 32768, FEWEST_INDICES = 64 };

typedef struct IndexArray {
    void *pointer; /* to the world's pointer to it */
    size_t size;
    bool is_zeroed;
} IndexArray;

enum { MOST_INDEX_ARRAYS = 5 + HASA_ADDON_COUNT };

static size_t list_index_arrays(HasaWorld *world, size_t capacity, IndexArray *arrays)
{
    size_t count = 0, words = capacity / 64;
    arrays[count++] = (IndexArray){&world->head.entries, capacity * sizeof(HasaIndexEntry), false};
    arrays[count++] = (IndexArray){&world->free_indices.words, words * sizeof(uint64_t), false};
    arrays[count++] = (IndexArray){&world->free_indices.summary, (words + 63) / 64 * sizeof(uint64_t), true};
    if (world->morph_rows)
        arrays[count++] = (IndexArray){&world->morph_rows, capacity * sizeof(uint32_t), false};
    if (world->doomed.next)
        arrays[count++] = (IndexArray){&world->doomed.next, capacity * sizeof(uint32_t), false};
    for (HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->record_size)
            arrays[count++] = (IndexArray){&state->records, capacity * state->record_size, true};
    return count;
}

static void *memory_of(IndexArray array)
{
    void *memory;
    memcpy(&memory, array.pointer, sizeof memory);
    return memory;
}

static bool grow_queue(HasaWorld *world, size_t index_capacity)
{
    HasaQueue *queue = &world->queue;
    size_t capacity = index_capacity < LONGEST_QUEUE ? index_capacity : LONGEST_QUEUE;
    if (capacity <= queue->capacity)
        return true;
    uint32_t *items = hasa_allocate(world, capacity * sizeof *items);
    if (!items)
        return false;
    for (size_t i = queue->head; i != queue->tail; i++)
        items[i & (capacity - 1)] = queue->items[i & (queue->capacity - 1)];
    hasa_release(world, queue->items, queue->capacity * sizeof *items);
    queue->items = items;
    queue->capacity = capacity;
    return true;
}

static bool grow_index_arrays(HasaWorld *world, size_t old_capacity, size_t capacity)
{
    IndexArray before[MOST_INDEX_ARRAYS], after[MOST_INDEX_ARRAYS];
    void *grown[MOST_INDEX_ARRAYS];
    size_t count = list_index_arrays(world, old_capacity, before);
    list_index_arrays(world, capacity, after);
    for (size_t i = 0; i < count; i++) {
        grown[i] = (after[i].is_zeroed ? hasa_allocate_zeroed : hasa_allocate)(world, after[i].size);
        if (grown[i])
            continue;
        while (i--)
            hasa_release(world, grown[i], after[i].size);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (old_capacity) {
            memcpy(grown[i], memory_of(before[i]), before[i].size);
            hasa_release(world, memory_of(before[i]), before[i].size);
        }
        memcpy(after[i].pointer, &grown[i], sizeof grown[i]);
    }
    return true;
}

HasaResult hasa_grow_indices(HasaWorld *world, size_t wanted)
{
    HasaIndexSet *set = &world->free_indices;
    if (wanted <= set->capacity)
        return HASA_OK;
    if (wanted > HASA_INDEX_MASK + 1)
        return HASA_LIMIT;
    size_t capacity = FEWEST_INDICES;
    while (capacity < wanted)
        capacity *= 2;
    if (capacity > SIZE_MAX / 2 / sizeof(HasaIndexEntry))
        return HASA_NO_MEMORY;
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->record_size > SIZE_MAX / 2 / capacity ||
            (state->addon->reserve && !state->addon->reserve(world, capacity)))
            return HASA_NO_MEMORY;
    if (!grow_queue(world, capacity) || !grow_index_arrays(world, set->capacity, capacity))
        return HASA_NO_MEMORY;
    set->room += capacity - set->capacity;
    set->capacity = capacity;
    world->head.changes++;
    hasa_add_entries(world, 1);
    return HASA_OK;
}

HasaResult hasa_reserve_indices(HasaWorld *world, size_t count)
{
    const HasaIndexSet *set = &world->free_indices;
    if (count <= set->room)
        return HASA_OK;
    return hasa_grow_indices(world, (set->capacity ? set->capacity - set->room : 1) + count);
}

void hasa_add_entries(HasaWorld *world, size_t count)
{
    HasaIndexSet *set = &world->free_indices;
    for (; world->head.entry_count < count; world->head.entry_count += 64) {
        HasaIndexEntry *entries = world->head.entries + world->head.entry_count;
        size_t word = world->head.entry_count / 64;
        for (size_t i = 0; i < 64; i++)
            entries[i] = HASA_ENTRY_STALE;
        set->words[word] = word ? UINT64_MAX : UINT64_MAX - 1;
        set->summary[word / 64] |= UINT64_C(1) << word % 64;
        set->room -= word == 0;
    }
}

size_t hasa_search_free_index(HasaWorld *world)
{
    HasaIndexSet *set = &world->free_indices;
    size_t words = world->head.entry_count / 64;
    for (size_t at = set->lowest / 64; at * 64 < words; at++) {
        for (uint64_t *summary = &set->summary[at]; *summary; *summary &= *summary - 1) {
            set->lowest = at * 64 + hasa_lowest_bit(*summary);
            if (set->words[set->lowest])
                return set->lowest;
        }
    }
    hasa_add_entries(world, world->head.entry_count + 1);
    return set->lowest = words;
}

void hasa_free_indices(HasaWorld *world)
{
    IndexArray arrays[MOST_INDEX_ARRAYS];
    size_t capacity = world->free_indices.capacity;
    for (size_t i = capacity ? list_index_arrays(world, capacity, arrays) : 0; i--;)
        hasa_release(world, memory_of(arrays[i]), arrays[i].size);
    hasa_release(world, world->queue.items, world->queue.capacity * sizeof(uint32_t));
}
