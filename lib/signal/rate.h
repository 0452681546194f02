/* The sample rate of stamps that may jitter, repeat or skip. */
#pragma once

#include <stddef.h>

/*
 * One over the mean of the usual steps, which lie within half of the median step. It is rounded to
 * the fewest digits that their scatter allows, so .008, .009, .008 ... gives 120. NaN if all the
 * stamps are the same. `scratch` has room for n values.
 */
double typical_rate(const double *t, size_t n, double *scratch);
