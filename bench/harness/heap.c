#include "harness/heap.h"

#include <stdlib.h>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)

#include <malloc.h>

size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void reset_heap(void)
{
    malloc_trim(0);
}

#else

size_t heap_in_use(void)
{
    return 0;
}

void reset_heap(void)
{
}

#endif
