/* The containers add-on: its blocks, and how a container is tied to its address.
 *
 * A container's key is its address, its items' address and the world's key together, so a copy that C code made does
 * not pass for the original. A block also names its owner, so an old copy that is put back does not pass either. The
 * world's key changes whenever blocks go back to the allocator, so that no such copy leads to freed memory. */
#include "values/blocks.h"

#include "builder/contents.h"
#include "values/hash_values.h"

enum { SMALLEST_BLOCK = 32 };

/* Its items follow it. */
struct HasaBlock {
    HasaBlock *next_in_world;
    HasaBlock *next_in_pool;
    uint16_t padding; /* between the start of its allocation and it */
    uint8_t size_class;
    bool reached;
    HasaBlockHead head; /* `field` is NULL while it is in a pool */
};

typedef struct Containers {
    HasaAddonState state;
    HasaBlock *blocks;
    HasaBlockPool pool;
    struct {
        HasaBlockHead head;
        char chars[8];
    } empty;
} Containers;

static Containers *containers_of(const HasaWorld *world)
{
    return (Containers *)(void *)world->head.addons[HASA_ADDON_CONTAINERS];
}

/* Blocks */

static const size_t block_alignments[HASA_BLOCK_ALIGNMENTS] = {8, 64, 4096};

static size_t block_room(size_t size_class)
{
    return (size_t)SMALLEST_BLOCK << size_class % HASA_BLOCK_SIZES;
}

static size_t block_allocation_size(size_t size_class)
{
    return sizeof(HasaBlock) + block_alignments[size_class / HASA_BLOCK_SIZES] + block_room(size_class);
}

static bool find_size_class(const HasaShape *item, size_t count, size_t *size_class)
{
    if (count > SIZE_MAX / 4 / hasa_item_size(item))
        return false;
    size_t size = count * hasa_item_size(item) + (item->kind == HASA_KIND_TEXT), doublings = 0;
    while (block_room(doublings) < size)
        if (++doublings == HASA_BLOCK_SIZES)
            return false;
    size_t alignment = (size_t)(item->align > block_alignments[0]) + (item->align > block_alignments[1]);
    *size_class = alignment * HASA_BLOCK_SIZES + doublings;
    return true;
}

static HasaBlock *block_of_items(void *items)
{
    return (HasaBlock *)items - 1;
}

static void add_to_pool(HasaBlockPool *pool, HasaBlock *block)
{
    block->head.field = NULL;
    block->next_in_pool = pool->first[block->size_class];
    pool->first[block->size_class] = block;
}

static HasaBlock *allocate_block(HasaWorld *world, size_t size_class)
{
    unsigned char *memory = hasa_allocate(world, block_allocation_size(size_class));
    if (!memory)
        return NULL;
    size_t align = block_alignments[size_class / HASA_BLOCK_SIZES];
    HasaBlock *block = block_of_items(hasa_align_pointer(memory + sizeof(HasaBlock), align));
    *block = (HasaBlock){
        .next_in_world = containers_of(world)->blocks,
        .padding = (uint16_t)((unsigned char *)block - memory),
        .size_class = (uint8_t)size_class,
    };
    containers_of(world)->blocks = block;
    return block;
}

static void free_block(HasaWorld *world, HasaBlock *block)
{
    hasa_release(world, (unsigned char *)block - block->padding, block_allocation_size(block->size_class));
}

static void *take_items_from(HasaWorld *world, HasaBlockPool *pool, const HasaShape *item, size_t count)
{
    size_t size_class;
    if (!find_size_class(item, count, &size_class))
        return NULL;
    HasaBlock *block = pool->first[size_class];
    if (block)
        pool->first[size_class] = block->next_in_pool;
    else
        block = allocate_block(world, size_class);
    if (!block)
        return NULL;
    block->head.capacity = block_room(size_class) / hasa_item_size(item) - (item->kind == HASA_KIND_TEXT);
    return block + 1;
}

void *hasa_take_items(HasaWorld *world, const HasaShape *item, size_t count)
{
    return take_items_from(world, &containers_of(world)->pool, item, count);
}

void hasa_return_items(HasaWorld *world, void *items)
{
    if (hasa_capacity(items))
        add_to_pool(&containers_of(world)->pool, block_of_items(items));
}

bool hasa_add_to_reserve(HasaWorld *world, HasaBlockPool *reserve, const HasaShape *item, size_t count)
{
    void *items = count ? hasa_take_items(world, item, count) : NULL;
    if (items)
        add_to_pool(reserve, block_of_items(items));
    return items || !count;
}

void hasa_return_reserve(HasaWorld *world, HasaBlockPool *reserve)
{
    for (size_t i = 0; i < sizeof reserve->first / sizeof reserve->first[0]; i++) {
        while (reserve->first[i]) {
            HasaBlock *block = reserve->first[i];
            reserve->first[i] = block->next_in_pool;
            add_to_pool(&containers_of(world)->pool, block);
        }
    }
}

/* Containers */

static void give_items_at(const HasaWorld *world, void *address, const void *home, void *items, size_t count)
{
    HasaBuffer buffer = {items ? items : containers_of(world)->empty.chars, count, 0};
    buffer.key = (uintptr_t)home + (uintptr_t)buffer.items + world->head.container_key;
    if (items && hasa_capacity(items))
        block_of_items(items)->head.field = home;
    memcpy(address, &buffer, sizeof buffer);
}

void hasa_give_items(HasaWorld *world, void *address, void *items, size_t count)
{
    give_items_at(world, address, address, items, count);
}

bool hasa_put_contents(HasaWorld *world, void *address, const HasaShape *item, HasaList contents,
                       HasaBlockPool *reserve)
{
    char *old = hasa_is_intact(world, address) ? hasa_load_buffer(address).items : NULL, *items = old;
    if (contents.count > (old ? hasa_capacity(old) : 0)) {
        items = take_items_from(world, reserve ? reserve : &containers_of(world)->pool, item, contents.count);
        if (!items)
            return false;
    }
    if (contents.count)
        memmove(items, contents.items, contents.count * hasa_item_size(item));
    if (items && item->kind == HASA_KIND_TEXT)
        items[contents.count] = '\0';
    if (old && old != items)
        hasa_return_items(world, old);
    hasa_give_items(world, address, items, contents.count);
    return true;
}

/* Records */

void hasa_release_record(HasaWorld *world, const HasaShape *shape, void *record)
{
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        if (hasa_home_of_container(world, it.address))
            hasa_return_items(world, hasa_load_buffer(it.address).items);
        hasa_give_items(world, it.address, NULL, 0);
    }
}

/* One that is not intact loses its key, which might fit by chance where it lands. */
static void move_container(HasaWorld *world, void *address, const void *from, const void *to)
{
    HasaBuffer buffer = hasa_load_buffer(address);
    if (hasa_is_intact_at(world, address, from)) {
        give_items_at(world, address, to, buffer.items, buffer.count);
    } else {
        buffer.key = 0;
        memcpy(address, &buffer, sizeof buffer);
    }
}

void hasa_lift_record(HasaWorld *world, const HasaShape *shape, void *record)
{
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);)
        move_container(world, it.address, it.address, containers_of(world));
}

void hasa_land_record(HasaWorld *world, const HasaShape *shape, void *record)
{
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);)
        move_container(world, it.address, containers_of(world), it.address);
}

void hasa_swap_field(HasaWorld *world, const HasaField *field, void *a_record, void *b_record)
{
    unsigned char *a = (unsigned char *)a_record + field->offset, *b = (unsigned char *)b_record + field->offset;
    HasaBuffer first = hasa_load_buffer(a);
    memmove(a, b, sizeof first);
    memcpy(b, &first, sizeof first);
    if (a != b) {
        move_container(world, a, b, a);
        move_container(world, b, a, b);
    }
}

/* Giving memory back */

typedef struct Trimming {
    HasaWorld *world;
    uintptr_t new_key;
    bool frees_pool;
} Trimming;

static void keep_blocks_of(void *user, const HasaShape *shape, void *record)
{
    const Trimming *trimming = user;
    HasaWorld *world = trimming->world;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OWNED); hasa_field_next(&it);) {
        const void *home = hasa_home_of_container(world, it.address);
        if (!home)
            continue;
        if (trimming->frees_pool && !hasa_load_buffer(it.address).count)
            give_items_at(world, it.address, home, NULL, 0);
        HasaBuffer buffer = hasa_load_buffer(it.address);
        if (hasa_capacity(buffer.items))
            block_of_items(buffer.items)->reached = true;
        buffer.key += trimming->new_key - world->head.container_key;
        memcpy(it.address, &buffer, sizeof buffer);
    }
}

/* Keys are odd, so a def's, which is 0, fits no buffer. They are scrambled, since addresses in two worlds can differ in
 * just the bits that those worlds' own do. */
static uintptr_t key_after(uintptr_t key)
{
    return (uintptr_t)hasa_mix(0, key) | 1;
}

static void trim_blocks(HasaWorld *world, bool frees_pool)
{
    Containers *containers = containers_of(world);
    Trimming trimming = {world, key_after(world->head.container_key), frees_pool};
    hasa_visit_values(world, HASA_HOLDS_OWNED, keep_blocks_of, &trimming);
    world->head.container_key = trimming.new_key;
    if (frees_pool)
        containers->pool = (HasaBlockPool){{NULL}};
    for (HasaBlock **place = &containers->blocks; *place;) {
        HasaBlock *block = *place;
        if (block->reached || (!frees_pool && !block->head.field)) {
            block->reached = false;
            place = &block->next_in_world;
        } else {
            *place = block->next_in_world;
            free_block(world, block);
        }
    }
}

void hasa_free_lost_contents(HasaWorld *world)
{
    if (containers_of(world))
        trim_blocks(world, false);
}

/* The add-on */

static bool start_containers(HasaWorld *world, HasaAddonState *state)
{
    static const HasaContainerOps ops = {hasa_own_record, hasa_release_record, hasa_lift_record, hasa_land_record};
    world->containers = &ops;
    world->head.container_key = key_after((uintptr_t)state);
    return true;
}

static void free_containers(HasaWorld *world, HasaAddonState *state)
{
    for (HasaBlock *block = ((Containers *)(void *)state)->blocks, *next; block; block = next) {
        next = block->next_in_world;
        free_block(world, block);
    }
}

static HasaResult check_before_compaction(HasaWorld *world)
{
    return hasa_check_containers(world, "hasa_compact");
}

static void free_unused_blocks(HasaWorld *world)
{
    trim_blocks(world, true);
}

const HasaAddon hasa_containers_addon = {
    .slot = HASA_ADDON_CONTAINERS,
    .state_size = sizeof(Containers),
    .is_contents = true,
    .start = start_containers,
    .free = free_containers,
    .cleared = hasa_free_lost_contents,
    .compacting = check_before_compaction,
    .compacted = free_unused_blocks,
};
