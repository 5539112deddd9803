#include "yaml/big_number.h"

#include <string.h>

/* 5^13 is the largest power of five in one limb. */
enum { FIVES_IN_LIMB = 13 };

static const uint32_t powers_of_five[FIVES_IN_LIMB + 1] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};

static int32_t at_most(int32_t value, int32_t limit)
{
    return value < limit ? value : limit;
}

void hasa_big_multiply(Big *big, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;
    for (size_t i = 0; i < big->count; i++, carry >>= LIMB_BITS) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
    }
    if (carry)
        big->limbs[big->count++] = (uint32_t)carry;
}

static inline void divide(Big *big, uint32_t divisor)
{
    uint64_t rest = 0;
    for (size_t i = big->count; i-- > 0; rest %= divisor) {
        rest = rest << LIMB_BITS | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / divisor);
    }
    big->inexact = big->inexact || rest;
    if (big->count > 1 && big->limbs[big->count - 1] == 0)
        big->count--;
}

static void shift_up(Big *big, uint32_t bits)
{
    hasa_big_multiply(big, UINT32_C(1) << bits % LIMB_BITS, 0);
    size_t limbs = bits / LIMB_BITS;
    memmove(big->limbs + limbs, big->limbs, big->count * sizeof *big->limbs);
    memset(big->limbs, 0, limbs * sizeof *big->limbs);
    big->count += limbs;
}

static uint64_t limb_at(const Big *big, size_t index)
{
    return index < big->count ? big->limbs[index] : 0;
}

static Floor shift_down(const Big *big, uint32_t bits)
{
    size_t first = bits / LIMB_BITS;
    bits %= LIMB_BITS;
    uint64_t upper = limb_at(big, first + 2) << LIMB_BITS | limb_at(big, first + 1);
    Floor result = {upper << (LIMB_BITS - bits) | limb_at(big, first) >> bits, big->inexact};
    uint64_t dropped = limb_at(big, first) & ((UINT64_C(1) << bits) - 1);
    for (size_t i = 0; i < first; i++)
        dropped |= limb_at(big, i);
    result.inexact = result.inexact || dropped;
    return result;
}

Floor hasa_big_scale(Big *big, int32_t twos, int32_t tens)
{
    big->inexact = false;
    twos += tens;
    for (int32_t left = tens; left > 0; left -= FIVES_IN_LIMB)
        hasa_big_multiply(big, powers_of_five[at_most(left, FIVES_IN_LIMB)], 0);
    if (twos > 0)
        shift_up(big, (uint32_t)twos);
    int32_t left = -tens;
    for (; left >= FIVES_IN_LIMB; left -= FIVES_IN_LIMB)
        divide(big, powers_of_five[FIVES_IN_LIMB]); /* a constant divisor takes a fraction of the time */
    if (left > 0)
        divide(big, powers_of_five[left]);
    return shift_down(big, twos < 0 ? (uint32_t)-twos : 0);
}
