/* Descriptions of a sample. NaN is a missing value, and is passed over. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count;
    double mean, min, max; /* NaN if count is 0 */
    double squares; /* the sum of (x - mean)^2; exactly 0 if all are equal; it may overflow */
} Moments;

Moments moments(const double *x, size_t n);

/* With divisor count - 1; NaN for fewer than two values. */
double sample_sd(Moments m);

/* Whether the values differ by more than the rounding that filtering a constant leaves. */
bool varies(Moments m);

/* Two variables, over the rows in which both are present. */
typedef struct {
    size_t count;
    double mean_x, mean_y;
    double xx, yy, xy; /* sums of products of deviations; exactly 0 for a constant */
} Comoments;

Comoments comoments(const double *x, const double *y, size_t n);

/* The least-squares line of y on x. NaN if x is constant. */
static inline double line_slope(Comoments c)
{
    return c.xy / c.xx;
}

static inline double line_intercept(Comoments c)
{
    return c.mean_y - line_slope(c) * c.mean_x;
}

/* Copies the values that are not missing, and returns their number. `to` may be `x`. */
size_t drop_missing(const double *x, size_t n, double *to);

/*
 * The quantile at p in [0, 1], interpolated at position p (n - 1) of the sorted values, as R and
 * NumPy do by default. Reorders x, which must have no missing values. NaN if n is 0.
 */
double quantile(double *x, size_t n, double p);
