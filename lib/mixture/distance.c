#include "mixture/distance.h"

#include <math.h>
#include <stdlib.h>

#include "math/basics.h"
#include "mixture/distance_kernel.h"

enum { MAX_D = MIXTURE_MAX_VARIABLES };

/* `values` is how many numbers describe a point. */
static Status open_probe(const Mixture *mixture, size_t points, size_t values, Probe *probe)
{
    size_t count = mixture->count, d = mixture->dimension;
    size_t stride = round_up(points, PROBE_STRIP);
    double *storage = calloc(count * (1 + d * d) + (values + 3) * stride, sizeof *storage);
    if (!storage)
        return STATUS_NO_MEMORY;
    *probe = (Probe){mixture, storage, storage + count, points, .stride = stride};
    probe->x = probe->precision + count * d * d;
    probe->weight = probe->x + values * stride;
    probe->level = probe->weight + stride;
    probe->own = probe->level + stride;
    for (size_t k = 0; k < count; k++) {
        double *precision = probe->precision + k * d * d;
        double log_determinant = invert_covariance(component_covariance(mixture, k), d, precision);
        probe->log_peak[k] = log(mixture->weight[k]) - log_determinant / 2;
    }
    return STATUS_OK;
}

/* The centre has no weight from three variables on, and is then left out. */
static size_t sigma_points(size_t d)
{
    return 2 * d + (d < 3);
}

static void place_sigma_points(Probe *probe, size_t k)
{
    const Mixture *mixture = probe->mixture;
    size_t d = mixture->dimension, first = k * sigma_points(d);
    double spread = (double)max_size(d, 3); /* d + k */
    double variances[MAX_D], axes[MAX_D * MAX_D];
    principal_axes(mixture, k, variances, axes);
    for (size_t i = 0; i < sigma_points(d); i++) {
        bool centre = i == 2 * d;
        size_t axis = centre ? 0 : i / 2;
        double arm = centre ? 0 : (i % 2 ? 1 : -1) * sqrt(spread * greater(variances[axis], 0));
        for (size_t j = 0; j < d; j++)
            probe->x[j * probe->stride + first + i] =
                component_mean(mixture, k)[j] + arm * axes[axis * d + j];
        probe->weight[first + i] =
            mixture->weight[k] * (centre ? spread - (double)d : 0.5) / spread;
        probe->level[first + i] = probe->log_peak[k];
    }
}

Status probe_for_hellinger(const Mixture *mixture, Probe *probe)
{
    size_t d = mixture->dimension;
    Status status = open_probe(mixture, mixture->count * sigma_points(d), d, probe);
    if (status != STATUS_OK)
        return status;
    for (size_t k = 0; k < mixture->count; k++)
        place_sigma_points(probe, k);
    for (size_t first = 0; first < probe->points; first += PROBE_STRIP)
        BEST(root_densities)(probe, first, probe, probe->own + first);
    return STATUS_OK;
}

static void trace_sigma_point(const Probe *p, size_t i, double side, double share, double other,
                              const Trace *trace)
{
    size_t d = p->mixture->dimension, component = i / sigma_points(d) + 1;
    double ratio = square(side == 1 ? other / p->own[i] : p->own[i] / other);
    double row[5 + MAX_D] = {side, (double)component, p->weight[i] / 2, share, ratio};
    for (size_t j = 0; j < d; j++)
        row[5 + j] = p->x[j * p->stride + i];
    trace_row(trace, DISTANCE_SHARES, row, 5 + d);
}

/* Adds the shares of p's sigma points to a sum, until that passes the limit. */
static double add_sigma_points(const Probe *p, const Probe *q, double sum, double limit,
                               double side, const Trace *trace)
{
    for (size_t first = 0; first < p->points && sum <= limit; first += PROBE_STRIP) {
        double roots[PROBE_STRIP];
        BEST(root_densities)(p, first, q, roots);
        for (size_t i = first; i < min_size(first + PROBE_STRIP, p->points); i++) {
            double own = p->own[i], other = roots[i - first];
            double share = p->weight[i] / 2 * square(own - other) / (own * own + other * other);
            sum += share;
            if (tracing(trace, DISTANCE_SHARES))
                trace_sigma_point(p, i, side, share, other, trace);
        }
    }
    return sum;
}

double unscented_hellinger(const Probe *p, const Probe *q, double bound, const Trace *trace)
{
    double limit = square(bound), sum = add_sigma_points(p, q, 0, limit, 1, trace);
    sum = add_sigma_points(q, p, sum, limit, 2, trace);
    return sum > limit ? INFINITY : sqrt(lesser(1, sum));
}

Status probe_for_kld(const Mixture *mixture, Probe *probe)
{
    size_t d = mixture->dimension;
    Status status = open_probe(mixture, mixture->count, d + d * d, probe);
    if (status != STATUS_OK)
        return status;
    for (size_t k = 0; k < mixture->count; k++) {
        for (size_t j = 0; j < d; j++)
            probe->x[j * probe->stride + k] = component_mean(mixture, k)[j];
        for (size_t j = 0; j < d * d; j++)
            probe->x[(d + j) * probe->stride + k] = component_covariance(mixture, k)[j];
        probe->weight[k] = mixture->weight[k];
        probe->level[k] = log(mixture->weight[k]) - probe->log_peak[k] + (double)d / 2;
    }
    for (size_t first = 0; first < probe->points; first += PROBE_STRIP)
        BEST(log_overlaps)(probe, first, probe, probe->own + first);
    return STATUS_OK;
}

/* D(p||q) / 2. */
static double half_divergence(const Probe *p, const Probe *q, double side, const Trace *trace)
{
    double sum = 0;
    for (size_t first = 0; first < p->points; first += PROBE_STRIP) {
        double overlaps[PROBE_STRIP];
        BEST(log_overlaps)(p, first, q, overlaps);
        for (size_t k = first; k < min_size(first + PROBE_STRIP, p->points); k++) {
            double share = p->weight[k] / 2 * (p->own[k] - overlaps[k - first]);
            sum += share;
            TRACE(trace, DISTANCE_SHARES, side, (double)(k + 1), p->weight[k], share);
        }
    }
    return sum;
}

double bidirectional_kld(const Probe *p, const Probe *q, double bound, const Trace *trace)
{
    (void)bound; /* a share may be negative, so no partial sum is sure to exceed it */
    double forward = half_divergence(p, q, 1, trace);
    return forward + half_divergence(q, p, 2, trace);
}
