/* What the C library's allocator holds, for which every contender is charged alike. */
#ifndef BENCH_HEAP_H
#define BENCH_HEAP_H

#include <stdbool.h>

bool can_measure_heap(void);
/* Bytes in use, with malloc's own overhead and any capacity reserved. Always 0 where the library cannot tell. */
double heap_in_use(void);
/* Merges free memory and gives it back, so that a run neither gains nor suffers from the one before. */
void reset_heap(void);

#endif
