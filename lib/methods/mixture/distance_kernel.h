/* The vector loops of the distances. */
#pragma once

#include <math.h>

#include "methods/mixture/distance.h"
#include "sys/kernel.h"

/*
 * The root of q's density at POINT_STRIP points, each relative to the exponential of its `level`.
 * Variable j of point i is x[j * stride + i].
 */
DECLARE_KERNEL(void, root_densities, const PreparedMixture *q, const double *x, size_t stride,
               const double *level, double *roots);

/* ln sum_b w_b exp -D(a||b), for POINT_STRIP components a of p, from `first`. */
DECLARE_KERNEL(void, log_overlaps, const PreparedMixture *p, size_t first, const PreparedMixture *q,
               double *overlaps);

/* The rule of exact_hellinger() has fifteen nodes, and one more to fill the vectors. */
enum { RULE_NODES = 16 };

/* A bell is a component along a line: exp(log_peak - (rate (y - centre))^2), with rate = 1 / width.
 */
typedef struct {
    double centre, width, rate, log_peak;
} Bell;

static inline Bell bell_of(double centre, double variance, double log_peak)
{
    double width = sqrt(2 * variance);
    return (Bell){centre, width, 1 / width, log_peak};
}

/* The components of p and of q along one line. */
typedef struct {
    Bell bells[2][MIXTURE_MAX_COMPONENTS];
    size_t counts[2];
} Bells;

/* A bell is cut off at this many widths, of sqrt(2) SD, from its centre. */
static const double BELL_REACH = 4.25;

typedef struct {
    double middle, half; /* of its length */
} Subinterval;

/*
 * exp(log_scale) (sqrt p - sqrt q)^2 / 2, at middle + half * nodes[i] for RULE_NODES nodes.
 * It works in single precision, so the scale must bring the values near 1 or below.
 */
DECLARE_KERNEL(void, hellinger_at_nodes, const Bells *bells, Subinterval panel, double log_scale,
               const float *nodes, double *values);

/* Adds the bell's value at i to row[i], for i in a range that is widened to whole vectors. */
DECLARE_KERNEL(void, add_bell, const Bell *bell, size_t from, size_t to, double *row);

/* The sum of (a - b)^2, for a and b that are not negative. It must be under 2^31. */
DECLARE_KERNEL(double, squared_difference, const int16_t *a, const int16_t *b, size_t count);
