#include "heap.h"

#include <stdlib.h>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)

#include <malloc.h>

bool can_measure_heap(void)
{
    return true;
}

double heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

void reset_heap(void)
{
    malloc_trim(0);
}

#else

bool can_measure_heap(void)
{
    return false;
}

double heap_in_use(void)
{
    return 0;
}

void reset_heap(void)
{
}

#endif
