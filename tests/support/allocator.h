/* An allocator for a world or an arena that counts its calls and fails on demand. Pass a TestAllocator as `user`. */
#ifndef HASA_TESTS_SUPPORT_ALLOCATOR_H
#define HASA_TESTS_SUPPORT_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* A zeroed TestAllocator never fails. */
typedef struct TestAllocator {
    bool failing;   /* refuse every request */
    size_t fail_at; /* refuse the request that brings `requests` to this number */

    size_t requests; /* refused ones too */
    size_t refusals;
    size_t live_blocks;
    size_t live_bytes;
    size_t peak_bytes;
} TestAllocator;

/* The memory is filled with a pattern, and aligned as asked but no better. */
void *test_allocate(void *user, size_t size, size_t align);
/* Fails the test unless `size` is the size that was allocated. */
void test_release(void *user, void *memory, size_t size);

#endif
