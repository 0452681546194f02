/* Powers of ten in binary, for converting numbers. The build writes the table: powers_main.c. */
#pragma once

#include <stdint.h>

enum { LEAST_POWER = -342, GREATEST_POWER = 324, GREATEST_EXACT_POWER = 55 };

/* The leading 128 bits of a power of ten, rounded down. */
typedef struct {
    uint64_t high, low;
} Power;

extern const Power powers_of_ten[GREATEST_POWER - LEAST_POWER + 1];

/* floor(log2(10^k)). */
static inline int binary_exponent_of_power(int k)
{
    return (k * 1741647) >> 19;
}
