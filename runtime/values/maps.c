#include "values/maps.h"

#include "values/blocks.h"

/* Merges each two neighbouring runs of `width` sorted items. Equal keys keep their order. */
static void merge_runs(HasaValues to, HasaValues from, size_t width)
{
    for (size_t start = 0, out = 0; start < from.count; start += 2 * width) {
        size_t middle = from.count - start < width ? from.count : start + width;
        size_t end = from.count - middle < width ? from.count : middle + width;
        for (size_t left = start, right = middle; out < end; out++) {
            bool takes_left = right == end || (left < middle && hasa_key_rank(from.shape, hasa_item(from, left)) <=
                                                                    hasa_key_rank(from.shape, hasa_item(from, right)));
            memcpy(hasa_item(to, out), hasa_item(from, takes_left ? left++ : right++), from.shape->size);
        }
    }
}

static size_t drop_unwanted_keys(HasaValues items)
{
    size_t kept = 0;
    for (size_t i = 0; i < items.count; i++) {
        const void *item = hasa_item(items, i);
        bool repeats = i + 1 < items.count &&
                       hasa_key_rank(items.shape, item) == hasa_key_rank(items.shape, hasa_item(items, i + 1));
        if (!repeats && !hasa_is_null_key(items.shape, item))
            memmove(hasa_item(items, kept++), item, items.shape->size);
    }
    return kept;
}

bool hasa_put_map_contents(HasaWorld *world, void *address, HasaValues items)
{
    if (hasa_is_valid_map(items))
        return hasa_put_contents(world, address, items.shape, (HasaList){items.address, items.count}, NULL);
    HasaValues sorted = items, spare = items;
    sorted.address = hasa_take_items(world, items.shape, items.count);
    spare.address = hasa_take_items(world, items.shape, items.count);
    bool done = sorted.address && spare.address;
    if (done) {
        merge_runs(sorted, items, 1);
        for (size_t width = 2; width < items.count; width *= 2) {
            HasaValues merged = spare;
            merge_runs(merged, sorted, width);
            spare = sorted;
            sorted = merged;
        }
        HasaList contents = {sorted.address, drop_unwanted_keys(sorted)};
        done = hasa_put_contents(world, address, items.shape, contents, NULL);
    }
    if (sorted.address)
        hasa_return_items(world, sorted.address);
    if (spare.address)
        hasa_return_items(world, spare.address);
    return done;
}
