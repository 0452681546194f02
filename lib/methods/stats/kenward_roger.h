/*
 * Kenward and Roger's (1997) allowance for the variances being estimates.
 *
 * The coefficients are whitened, so that their plain covariance is I. The variance parameters are
 * the d_k of reml.h and a common scale, whose G is V. Their covariance W is the inverse of
 * tr(P G_k P G_l) / 2. With U the whitened X and P_k = U'G_k U, the coefficients have the
 * covariance
 *
 *     A = I + 2 sum W_kl U'G_k P G_l U.
 *
 * For m orthonormal contrasts C, the degrees of freedom and the scale of F follow from
 *
 *     A1 = sum W_kl tr(C'P_k C) tr(C'P_l C),   A2 = sum W_kl tr(C'P_k C C'P_l C).
 */
#pragma once

#include "methods/stats/reml.h"

typedef struct {
    size_t rank, count; /* of coefficients, and of variance parameters */
    double *w, *p;      /* W, and each P_k */
    double *covariance; /* A */
} Allowance;

/*
 * After find_traces(). STATUS_SINGULAR if the design can't tell the variances apart. The allowance
 * is zeroed at first, and may be found again. Even if this fails, free(w) releases it.
 */
Status find_allowance(const Reml *reml, Allowance *allowance);

/* a'A b */
double adjusted_covariance(const Allowance *allowance, const double *a, const double *b);

/* The denominator's degrees of freedom, and the factor by which Wald's F is scaled. */
typedef struct {
    double df, scale;
} Approximation;

/* The contrasts are m orthonormal rows. */
Status approximate_f(const Allowance *allowance, const double *contrasts, size_t m,
                     Approximation *approximation);
