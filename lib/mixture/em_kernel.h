/*
 * One sweep of EM over the points: the E step, fused with the sums that the M step needs.
 *
 * The terms of a point are 1, each x_i, and each x_i x_j with j >= i. The log of a component's
 * weighted density is linear in them, and the M step needs only their sums.
 */
#pragma once

#include "math/kernel.h"
#include "mixture/cloud.h"

static inline size_t term_count(size_t d)
{
    return 1 + d + triangle_size(d);
}

typedef struct {
    const Cloud *cloud;
    size_t from, to; /* whole blocks of it */
    size_t components;
    const double *coefficients; /* of each component's terms */
    double *sums;               /* out: of each component's terms, weighted by its shares */
    double *shares;             /* out, unless NULL: of component k in point i, [k * stride + i] */
    double *scratch;            /* sweep_room() doubles, aligned to 64 bytes */
} Sweep;

static inline size_t sweep_room(size_t components, size_t d)
{
    return padded_length((term_count(d) + components) * CLOUD_BLOCK +
                         4 * components * term_count(d));
}

/* Returns the log-likelihood of the points. */
DECLARE_KERNEL(double, sweep_points, const Sweep *sweep);
