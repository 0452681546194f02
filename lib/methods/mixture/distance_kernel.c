#include "methods/mixture/distance_kernel.h"

#include <math.h>

#include "sys/floats.h"

enum { STRIP = POINT_STRIP / LANES };

/*
 * (x - m)' P (x - m) for component k of q, at `count` vectors of points. They are taken
 * together, so that each entry of P is loaded once and the CPU can overlap their sums.
 */
INLINE void mahalanobis(const double *x, size_t stride, const PreparedMixture *q, size_t k,
                        size_t d, size_t count, Vector *sum)
{
    const double *m = q->mixture->mean + k * d, *precision = q->precision + k * d * d;
    Vector offset[MIXTURE_MAX_VARIABLES][STRIP], row[STRIP];
    UNROLLED(v, count) sum[v] = (Vector){0};
#pragma GCC unroll 2
    for (size_t i = 0; i < d; i++) {
        UNROLLED(v, count) offset[i][v] = vector_load(x + i * stride + v * LANES) - m[i];
        UNROLLED(v, count) row[v] = precision[i * d + i] * offset[i][v];
        for (size_t j = 0; j < i; j++)
            UNROLLED(v, count) row[v] += 2 * precision[i * d + j] * offset[j][v];
        UNROLLED(v, count) sum[v] += row[v] * offset[i][v];
    }
}

static inline void store_roots(double *roots, Vector v)
{
    UNROLLED(lane, LANES) v[lane] = sqrt(v[lane]);
    vector_store(roots, v);
}

INLINE void find_roots(const PreparedMixture *q, const double *x, size_t stride,
                       const double *levels, size_t d, double *roots)
{
    const Vector ceiling = vector_of(600); /* avoids overflow; a greater ratio changes nothing */
    Vector level[STRIP], squares[STRIP], height[STRIP], sum[STRIP] = {0};
    UNROLLED(v, STRIP) level[v] = vector_load(levels + v * LANES);
    for (size_t k = 0; k < q->mixture->count; k++) {
        mahalanobis(x, stride, q, k, d, STRIP, squares);
        UNROLLED(v, STRIP) height[v] = q->log_peak[k] - level[v] - squares[v] / 2;
        UNROLLED(v, STRIP) sum[v] += vector_exp(vector_min(height[v], ceiling));
    }
    UNROLLED(v, STRIP) store_roots(roots + v * LANES, sum[v]);
}

void KERNEL(root_densities)(const PreparedMixture *q, const double *x, size_t stride,
                            const double *level, double *roots)
{
    if (q->mixture->dimension == 2)
        find_roots(q, x, stride, level, 2, roots);
    else if (q->mixture->dimension == 3)
        find_roots(q, x, stride, level, 3, roots);
    else
        find_roots(q, x, stride, level, q->mixture->dimension, roots);
}

/* ln w_b - D(a||b) = log_peak_b + level_a - (tr(P_b C_a) + mahalanobis) / 2, by log-sum-exp. */
INLINE Vector log_overlap(const PreparedMixture *p, size_t first, const PreparedMixture *q,
                          size_t d)
{
    Vector terms[MIXTURE_MAX_COMPONENTS], greatest = vector_of(-INFINITY), sum = {0};
    const double *covariances = p->x + d * p->stride + first;
    for (size_t k = 0; k < q->mixture->count; k++) {
        Vector spread;
        mahalanobis(p->x + first, p->stride, q, k, d, 1, &spread);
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

void KERNEL(log_overlaps)(const PreparedMixture *p, size_t first, const PreparedMixture *q,
                          double *overlaps)
{
    size_t d = p->mixture->dimension;
    for (size_t i = 0; i < POINT_STRIP && first + i < p->points; i += LANES)
        vector_store(overlaps + i,
                     d == 2 ? log_overlap(p, first + i, q, 2) : log_overlap(p, first + i, q, d));
}

void KERNEL(hellinger_at_nodes)(const Bells *bells, Subinterval panel, double log_scale,
                                const float *nodes, double *values)
{
    enum { VECTORS = RULE_NODES / FLOAT_LANES };
    Floats roots[2][VECTORS];
    UNROLLED(side, 2)
    {
        Floats sum[VECTORS] = {0};
        for (size_t k = 0; k < bells->counts[side]; k++) {
            const Bell *bell = &bells->bells[side][k];
            double middle = (panel.middle - bell->centre) * bell->rate,
                   half = panel.half * bell->rate;
            if (fabs(middle) - half >= BELL_REACH)
                continue;
            UNROLLED(v, VECTORS)
            {
                Floats z = (float)middle + (float)half * floats_load(nodes + v * FLOAT_LANES);
                sum[v] += floats_exp((float)(bell->log_peak + log_scale) - z * z);
            }
        }
        UNROLLED(v, VECTORS) roots[side][v] = floats_sqrt(sum[v]);
    }
    UNROLLED(v, VECTORS)
    {
        Floats difference = roots[0][v] - roots[1][v], value = difference * difference / 2;
        UNROLLED(lane, FLOAT_LANES) values[v * FLOAT_LANES + lane] = value[lane];
    }
}

void KERNEL(add_bell)(const Bell *bell, size_t from, size_t to, double *row)
{
    Vector lanes = {0};
    UNROLLED(lane, LANES) lanes[lane] = (double)lane;
    for (size_t i = from - from % LANES; i < to; i += LANES) {
        Vector z = (lanes + ((double)i - bell->centre)) * bell->rate;
        vector_store(row + i, vector_load(row + i) + vector_exp(bell->log_peak - z * z));
    }
}

double KERNEL(squared_difference)(const int16_t *a, const int16_t *b, size_t count)
{
    int32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        int16_t difference = (int16_t)(a[i] - b[i]);
        sum += difference * difference;
    }
    return sum;
}
