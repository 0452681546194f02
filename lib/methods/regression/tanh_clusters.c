#include "methods/regression/tanh_clusters.h"

#include <stdlib.h>
#include <string.h>

#include "math/matrix.h"
#include "sys/basics.h"

/* The objective of one subject's rows, without the priors. They are copied to `room`. */
static TanhObjective subject_objective(const TanhObjective *whole, const Subjects *all, size_t s,
                                       double *room)
{
    TanhObjective part = *whole;
    part.n = all->starts[s + 1] - all->starts[s];
    size_t padded = round_up(part.n, CASE_PADDING);
    double *y = room + (whole->p + 1) * padded;
    memset(room, 0, (whole->p + 1) * padded * sizeof *room);
    for (size_t k = 0; k < part.n; k++) {
        size_t i = all->members[all->starts[s] + k];
        for (size_t j = 0; j <= whole->p; j++)
            room[j * padded + k] = whole->design.columns[j * whole->design.stride + i];
        y[k] = whole->y[i];
    }
    for (size_t k = part.n; k < padded; k++)
        y[k] = y[0];
    part.design = (ColumnMatrix){room, padded, padded};
    part.y = y;
    part.slices = part.jobs = 1;
    part.d = 0;
    return part;
}

/* With a prior the gradients do not add up to 0, so the influences are taken about their mean. */
static Status scale_covariance(TanhSearch *fit, const Subjects *all, size_t coefficients)
{
    size_t size = fit->size, padded = 0;
    for (size_t s = 0; s < all->count; s++)
        padded = max_size(padded, round_up(all->starts[s + 1] - all->starts[s], CASE_PADDING));
    double *sums = calloc((size + 3) * size + (fit->objective.p + 2) * padded, sizeof *sums);
    if (!sums)
        return STATUS_NO_MEMORY;
    double *squares = sums + size, *gradient = squares + size, *hessian = gradient + size;
    for (size_t s = 0; s < all->count; s++) {
        TanhObjective part = subject_objective(&fit->objective, all, s, hessian + size * size);
        tanh_objective(&part, fit->x, gradient, hessian);
        for (size_t j = 0; j < size; j++) {
            double influence = dot(fit->covariance + j * size, gradient, size);
            sums[j] += influence;
            squares[j] += square(influence);
        }
    }
    double g = (double)all->count, df = g - (double)coefficients, *gains = gradient;
    for (size_t j = 0; j < size; j++) {
        double variance = g / df * (squares[j] - square(sums[j]) / g);
        double of_rows = fit->covariance[j * size + j];
        gains[j] = !(of_rows > 0) ? 1 : df > 0 ? sqrt(greater(variance / of_rows, 1)) : NAN;
    }
    for (size_t i = 0; i < size * size; i++)
        fit->covariance[i] *= gains[i / size] * gains[i % size];
    free(sums);
    return STATUS_OK;
}

Status cluster_covariance(TanhSearch *fit, const Cases *cases, size_t coefficients)
{
    Subjects all;
    Status status = list_subjects(cases, &all);
    if (status != STATUS_OK)
        return status;
    if (all.count > 1 && all.count < cases->n)
        status = scale_covariance(fit, &all, coefficients);
    free(all.starts);
    return status;
}
