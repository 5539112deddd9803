/* The same pushes onto std::vectors, which lie side by side as hasa's buffers do. */
#include "bench.h"
#include "buffer/rules.h"
#include "mix.h"

#include <vector>

namespace
{

struct Stack {
    uint32_t item, count;
};

using Bag = std::vector<Stack>;

void fill_bags(void *state)
{
    uint32_t i = 0;
    for (Bag *stacks : *static_cast<std::vector<Bag *> *>(state)) {
        for (uint32_t j = 0; j < STACKS_IN_A_BAG; j++)
            stacks->push_back({i, j});
        i++;
    }
}

void play_push(Trial *trial)
{
    std::vector<Bag> bags(trial->size);
    std::vector<Bag *> addresses;
    addresses.reserve(bags.size());
    for (Bag &bag : bags)
        addresses.push_back(&bag);
    fill_bags(&addresses);
    for (uint32_t pass = 0; pass < passes(trial, 1) / STACKS_IN_A_BAG + 3; pass++) {
        for (Bag &bag : bags)
            bag.clear();
        record(trial, measure(trial, fill_bags, &addresses), uint64_t{trial->size} * STACKS_IN_A_BAG);
    }
    for (const Bag &bag : bags)
        for (const Stack &stack : bag)
            trial->checksum = mix(mix(trial->checksum, stack.item), stack.count);
}

} // namespace

ENTRIES
{
    enter("push", "vector", play_push);
}
