#include "methods/stats/mixed.h"

#include <stdlib.h>
#include <string.h>

#include "math/matrix.h"
#include "math/triangle_kernel.h"
#include "sys/basics.h"

/* What is left of y counts as nothing below this share of its length. */
#define NEGLIGIBLE_RESIDUAL 1e-13

/* `coordinates` holds a dropped column's coordinates in the basis of the kept ones so far. */
static void record_dependence(MixedFit *fit, size_t j, double *coordinates)
{
    size_t p = fit->design->p;
    double *d = fit->dependent + (j - fit->rank) * p;
    d[j] = 1;
    for (size_t k = fit->rank; k-- > 0;) { /* back-substitution */
        const double *row = fit->l + k * p;
        double weight = coordinates[k] / row[k];
        d[fit->kept[k]] = -weight;
        for (size_t i = 0; i < k; i++)
            coordinates[i] -= weight * row[i];
    }
}

/* Drops from the strata each column of X that earlier ones determine. */
static Status choose_columns(MixedFit *fit, Strata *strata, size_t crossed)
{
    size_t p = fit->design->p, q = p + 1, rows = strata->rows;
    double *x = strata->columns + crossed * rows;
    double *whole = calloc(q * (2 * q + FOLD_ROWS), sizeof *whole);
    if (!whole)
        return STATUS_NO_MEMORY;
    double *basis = whole + q * q;
    fold_columns(whole, q, x, rows, basis + q * q);
    for (size_t j = 0; j < p; j++) {
        double *coordinates = fit->l + fit->rank * p;
        fit->lengths[j] = sqrt(dot(whole + j * q, whole + j * q, q));
        memcpy(basis + fit->rank * q, whole + j * q, q * sizeof *basis);
        if (extend_basis(basis, fit->rank, q, coordinates))
            fit->kept[fit->rank++] = j;
        else
            record_dependence(fit, j, coordinates);
    }
    bool finite = isfinite(dot(whole, whole, q * q));
    free(whole);
    fit->kept[fit->rank] = p;
    for (size_t k = 0; k <= fit->rank; k++)
        memmove(x + k * rows, x + fit->kept[k] * rows, rows * sizeof *x);
    strata->width = crossed + fit->rank + 1;
    return finite && fit->rank > 0 ? STATUS_OK : STATUS_OUT_OF_RANGE;
}

/* From the triangle that reml_criterion() leaves. */
static void find_coefficients(MixedFit *fit, const Reml *reml)
{
    size_t n = fit->design->n, rank = fit->rank, w = reml->strata->width;
    const double *corner = reml->l + reml->layout->crossed_count * (w + 1), *y = corner + rank * w;
    fit->exact = n <= rank || y[rank] <= NEGLIGIBLE_RESIDUAL * sqrt(dot(y, y, rank + 1));
    fit->var_residual = n <= rank ? NAN : fit->exact ? 0 : square(y[rank]) / reml->df;
    for (size_t j = rank; j-- > 0;) {
        double sum = fit->whitened[j] = y[j];
        for (size_t k = j + 1; k < rank; k++)
            sum -= corner[k * w + j] * fit->b[fit->kept[k]];
        fit->b[fit->kept[j]] = sum / corner[j * w + j];
        memcpy(fit->l + j * rank, corner + j * w, rank * sizeof *fit->l);
    }
}

/* s^2 F F', for the effects as they were before the layout made them orthonormal. */
static Status find_covariance(MixedFit *fit, size_t t, const TermLayout *term,
                              const double *factors)
{
    size_t d = term->effects;
    double *covariance = fit->covariances[t] = calloc(d * (d + 1), sizeof(double));
    if (!covariance)
        return STATUS_NO_MEMORY;
    double *column = covariance + d * d;
    for (size_t j = 0; j < d; j++) {
        for (size_t i = 0; i < d; i++)
            column[i] = i < j ? 0 : factors[parameter_of(term, i, j)];
        fit->singular |= column[j] == 0;
        fit->var_random += fit->var_residual * dot(column, column, d);
        solve_transposed(term->scale, d, column);
        for (size_t a = 0; a < d; a++)
            for (size_t b = 0; b < d; b++)
                covariance[a * d + b] += fit->var_residual * column[a] * column[b];
    }
    return STATUS_OK;
}

/* Fills in the fit for one set of variances. */
static Status fit_at(MixedFit *fit, Reml *reml, const double *factors)
{
    fit->criterion = reml_criterion(reml, factors);
    find_coefficients(fit, reml);
    if (reml->count == 0)
        return STATUS_OK;
    find_traces(reml);
    Status status = find_allowance(reml, &fit->allowance);
    return status == STATUS_OK && fit->exact ? STATUS_CONSTANT : status;
}

/* The fit at D = 0 is that of least squares, and shows whether the variances can be told apart. */
static Status fit_strata(MixedFit *fit, const RandomLayout *layout, const Strata *strata,
                         const Trace *trace)
{
    Reml reml;
    double *factors = calloc(layout->parameters + 1, sizeof *factors);
    Status status = open_reml(layout, strata, &reml);
    if (status == STATUS_OK)
        status = factors ? fit_at(fit, &reml, factors) : STATUS_NO_MEMORY;
    if (status == STATUS_OK && layout->term_count > 0)
        status = find_variances(&reml, factors, trace);
    if (status == STATUS_OK && layout->term_count > 0)
        status = fit_at(fit, &reml, factors);
    for (size_t t = 0; t < layout->term_count && status == STATUS_OK; t++)
        status = find_covariance(fit, t, &layout->terms[t], factors);
    close_reml(&reml);
    free(factors);
    return status;
}

Status fit_mixed(const Design *design, size_t jobs, MixedFit *fit, const Trace *trace)
{
    *fit = (MixedFit){.design = design};
    for (size_t t = 0; t < design->term_count; t++)
        if (design->terms[t].level_count < 2)
            return STATUS_TOO_FEW;
    if (design->n == 0)
        return STATUS_TOO_FEW;
    size_t q = design->p + 1;
    fit->kept = calloc(q, sizeof *fit->kept);
    fit->b = calloc(q * (3 + 2 * q), sizeof *fit->b);
    if (!fit->kept || !fit->b)
        return STATUS_NO_MEMORY;
    fit->lengths = fit->b + q;
    fit->whitened = fit->lengths + q;
    fit->l = fit->whitened + q;
    fit->dependent = fit->l + q * q;

    RandomLayout layout;
    Strata strata = {0};
    Status status = lay_out_effects(design, &layout);
    fit->too_large = status == STATUS_OUT_OF_RANGE;
    if (status == STATUS_OK)
        status = reduce_design(&layout, jobs, &strata);
    if (status == STATUS_OK)
        status = choose_columns(fit, &strata, layout.crossed_count);
    if (status == STATUS_OK)
        status = fit_strata(fit, &layout, &strata, trace);
    free_strata(&strata);
    free_layout(&layout);
    return status;
}

void free_mixed(MixedFit *fit)
{
    for (size_t t = 0; t < MAX_RANDOM_TERMS; t++)
        free(fit->covariances[t]);
    free(fit->allowance.w);
    free(fit->kept);
    free(fit->b);
}
