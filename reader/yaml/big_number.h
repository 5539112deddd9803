/* Exact scaling by powers of two and ten, for reading and printing reals. It uses no floating-point arithmetic, so the
 * program's rounding mode and its flushing of denormals change nothing. */
#ifndef HASA_YAML_BIG_NUMBER_H
#define HASA_YAML_BIG_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The limbs hold the most that reading needs: 2^63 times 5^1126. */
enum { LIMB_BITS = 32, MOST_LIMBS = 88 };

typedef struct Big {
    uint32_t limbs[MOST_LIMBS]; /* the lowest first */
    size_t count;
    bool inexact; /* a division has left a remainder */
} Big;

typedef struct Floor {
    uint64_t value;
    bool inexact;
} Floor;

/* Sets it to big * factor + addend. */
void hasa_big_multiply(Big *big, uint32_t factor, uint32_t addend);
/* big * 2^twos * 10^tens, which must fit in 64 bits. It spoils `big`. */
Floor hasa_big_scale(Big *big, int32_t twos, int32_t tens);

#endif
