/* Each bag is emptied, which is not timed, and then gets its stacks one push at a time. */
#ifndef BENCH_BUFFER_RULES_H
#define BENCH_BUFFER_RULES_H

enum { STACKS_IN_A_BAG = 32, FEW_BAGS = 1000, MANY_BAGS = 100000 };

#endif
