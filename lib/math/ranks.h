/* Putting numbers in order, in time proportional to their count. */
#pragma once

#include <stddef.h>

#include "math/status.h"

/* x[order[0]] is the least. Equal values keep their order, -0 equals 0, and NaN comes last. */
Status sort_order(const double *x, size_t n, size_t *order);

/*
 * Ranks from 1, where equal values share the mean of their ranks, and NaN stays NaN. `ranks` may
 * be `x`. Unless it is NULL, `ties` gets the sum of t^3 - t over the runs of t equal values.
 */
Status average_ranks(const double *x, size_t n, double *ranks, double *ties);
