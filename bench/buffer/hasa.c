/* Pushes onto buffers that have held as many items before. */
#include "allocate.h"
#include "bench.h"
#include "buffer/rules.h"
#include "mix.h"
#include "store.gen.c" /* NOLINT(bugprone-suspicious-include): as the other contenders are built */

typedef struct Bags {
    HasaWorld *world;
    StoreStackBuffer **buffers;
    uint32_t count;
} Bags;

static void fill_bags(void *state)
{
    const Bags bags = *(const Bags *)state;
    for (uint32_t i = 0; i < bags.count; i++) {
        StoreStackBuffer *stacks = bags.buffers[i];
        for (uint32_t j = 0; j < STACKS_IN_A_BAG; j++)
            if (store_stack_buffer_push(bags.world, stacks, (StoreStack){i, j}) != HASA_OK)
                give_up("out of memory");
    }
}

static void play_push(Trial *trial)
{
    Bags bags = {checked(store_world_new(NULL)), allocate_zeroed(trial->size, sizeof(StoreStackBuffer *)), trial->size};
    for (uint32_t i = 0; i < bags.count; i++)
        bags.buffers[i] = &((StoreBag *)checked(store_bag_get(bags.world, store_porter_new(bags.world, NULL))))->stacks;
    fill_bags(&bags);
    for (uint32_t pass = 0; pass < passes(trial, 1) / STACKS_IN_A_BAG + 3; pass++) {
        for (uint32_t i = 0; i < bags.count; i++)
            store_stack_buffer_resize(bags.world, bags.buffers[i], 0);
        record(trial, measure(trial, fill_bags, &bags), (uint64_t)bags.count * STACKS_IN_A_BAG);
    }
    for (uint32_t i = 0; i < bags.count; i++)
        for (size_t j = 0; j < bags.buffers[i]->count; j++)
            trial->checksum =
                mix(mix(trial->checksum, bags.buffers[i]->items[j].item), bags.buffers[i]->items[j].count);
    hasa_world_free(bags.world);
    free(bags.buffers);
}

ENTRIES
{
    enter("push", "hasa", play_push);
    set_sizes("push", FEW_BAGS, MANY_BAGS);
}
