/* Allocation that succeeds or ends the benchmark. */
#ifndef BENCH_ALLOCATE_H
#define BENCH_ALLOCATE_H

#include "contender.h"

#include <stdlib.h>

static inline void *checked(void *memory)
{
    if (!memory)
        give_up("out of memory");
    return memory;
}

static inline void *allocate_zeroed(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

#endif
