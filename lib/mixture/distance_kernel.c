#include "mixture/distance_kernel.h"

#include <math.h>

#include "math/vector.h"

#define INLINE static inline __attribute__((always_inline))

/* (x - m)' P (x - m) for component k of q, at a vector of p's points. */
INLINE Vector mahalanobis(const Probe *p, size_t first, const Probe *q, size_t k, size_t d)
{
    const double *m = q->mixture->mean + k * d, *precision = q->precision + k * d * d;
    Vector offset[MIXTURE_MAX_VARIABLES], sum = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < d; i++) {
        offset[i] = vector_load(p->x + i * p->stride + first) - m[i];
        Vector row = precision[i * d + i] * offset[i];
        for (size_t j = 0; j < i; j++)
            row += 2 * precision[i * d + j] * offset[j];
        sum += row * offset[i];
    }
    return sum;
}

INLINE Vector density(const Probe *p, size_t first, const Probe *q, size_t d)
{
    const Vector ceiling = vector_of(600); /* by then the point's own density counts for nothing */
    Vector level = vector_load(p->level + first), sum = {0};
    for (size_t k = 0; k < q->mixture->count; k++)
        sum += vector_exp(
            vector_min(q->log_peak[k] - level - mahalanobis(p, first, q, k, d) / 2, ceiling));
    return sum;
}

static inline void store_roots(double *roots, Vector v)
{
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++)
        v[lane] = sqrt(v[lane]);
    vector_store(roots, v);
}

void KERNEL(root_densities)(const Probe *p, size_t first, const Probe *q, double *roots)
{
    size_t d = p->mixture->dimension;
    for (size_t i = 0; i < PROBE_STRIP; i += LANES)
        store_roots(roots + i, d == 2 ? density(p, first + i, q, 2) : density(p, first + i, q, d));
}

/* ln w_b - D(a||b) = log_peak_b + level_a - (tr(P_b C_a) + mahalanobis) / 2, by log-sum-exp. */
INLINE Vector log_overlap(const Probe *p, size_t first, const Probe *q, size_t d)
{
    Vector terms[MIXTURE_MAX_COMPONENTS], greatest = vector_of(-INFINITY), sum = {0};
    const double *covariances = p->x + d * p->stride + first;
    for (size_t k = 0; k < q->mixture->count; k++) {
        Vector spread = mahalanobis(p, first, q, k, d);
#pragma GCC unroll 4
        for (size_t i = 0; i < d * d; i++)
            spread += q->precision[k * d * d + i] * vector_load(covariances + i * p->stride);
        terms[k] = q->log_peak[k] - spread / 2;
        greatest = vector_max(terms[k], greatest);
    }
    for (size_t k = 0; k < q->mixture->count; k++)
        sum += vector_exp(terms[k] - greatest);
    return vector_load(p->level + first) + greatest + vector_log(sum);
}

void KERNEL(log_overlaps)(const Probe *p, size_t first, const Probe *q, double *overlaps)
{
    size_t d = p->mixture->dimension;
    for (size_t i = 0; i < PROBE_STRIP && first + i < p->points; i += LANES)
        vector_store(overlaps + i,
                     d == 2 ? log_overlap(p, first + i, q, 2) : log_overlap(p, first + i, q, d));
}

void KERNEL(root_bells)(const Bell *bells, size_t count, const double *y, double *roots)
{
    for (size_t i = 0; i < RULE_NODES; i += LANES) {
        Vector at = vector_load(y + i), sum = {0};
        for (size_t k = 0; k < count; k++) {
            Vector z = (at - bells[k].centre) * bells[k].rate;
            sum += vector_exp(bells[k].log_peak - z * z);
        }
        store_roots(roots + i, sum);
    }
}
