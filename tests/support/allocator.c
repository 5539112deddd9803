#include "support/allocator.h"

#include "support/test.h"

/* Stored, unaligned, just before the memory that is handed out. */
typedef struct Block {
    void *start;
    size_t size;
} Block;

void *test_allocate(void *user, size_t size, size_t align)
{
    TestAllocator *allocator = user;
    assert_true(align > 0 && (align & (align - 1)) == 0);
    allocator->requests++;
    if (allocator->failing || allocator->requests == allocator->fail_at) {
        allocator->refusals++;
        return NULL;
    }

    Block block = {.start = malloc(sizeof block + 2 * align - 1 + size), .size = size};
    assert_non_null(block.start);
    char *memory = (char *)block.start + sizeof block;
    memory += (align - (uintptr_t)memory) & (2 * align - 1); /* to an odd multiple of `align` */
    memcpy(memory - sizeof block, &block, sizeof block);
    memset(memory, 0xA5, size);

    allocator->live_blocks++;
    allocator->live_bytes += size;
    if (allocator->live_bytes > allocator->peak_bytes)
        allocator->peak_bytes = allocator->live_bytes;
    return memory;
}

void test_release(void *user, void *memory, size_t size)
{
    TestAllocator *allocator = user;
    Block block;
    assert_non_null(memory);
    memcpy(&block, (char *)memory - sizeof block, sizeof block);
    assert_int_equal(size, block.size);
    allocator->live_blocks--;
    allocator->live_bytes -= size;
    free(block.start);
}
