/* What the random schemas' checks call. */
#ifndef FUZZ_CHECKS_H
#define FUZZ_CHECKS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(test) check_that(test, __FILE__, __LINE__)

static inline void check_that(bool holds, const char *file, int line)
{
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: a factory gave another value\n", file, line);
        abort();
    }
}

static inline bool has_bits(double value, uint64_t bits)
{
    uint64_t held;
    memcpy(&held, &value, sizeof held);
    return held == bits;
}

/* `sum` weighs each byte by its position, from 1. */
static inline bool has_text(const char *text, size_t length, uint32_t sum)
{
    for (size_t i = 0; text[i]; i++)
        sum -= (uint32_t)(i + 1) * (unsigned char)text[i];
    return strlen(text) == length && sum == 0;
}

#endif
