/*
 * The REML criterion of a reduced model, and its derivatives.
 *
 * In units of the residual variance, each term's effects have the covariance D = F F', where F is a
 * lower triangle. With the entries d_k of all the D, V = I + sum d_k G_k. Let P be the matrix that
 * takes y to V^-1 (y - X b), RSS = y'P y, and v = n - rank X. Then the criterion has
 *
 *     the gradient   tr(P G_k) - v a_k,   where a_k = y'P G_k P y / RSS,
 *     the Hessian    -tr(P G_k P G_l) + v (2 y'P G_k P G_l P y / RSS - a_k a_l).
 *
 * No n by n matrix is formed. The blocks are whitened, and the columns of the crossed effects, X
 * and y are made orthonormal, as U. Then P is I less the outer products of all the columns of U but
 * y's.
 */
#pragma once

#include "methods/stats/strata.h"

/* An entry of one term's D or F, with row >= column. */
typedef struct {
    size_t term, row, column;
} Parameter;

typedef struct {
    const RandomLayout *layout;
    const Strata *strata; /* whose X has full rank */
    size_t count;
    Parameter *parameters;
    double df; /* v */

    /* Set by reml_criterion(). */
    double *l;        /* the triangle of the whitened columns; its last entry is sqrt(RSS) */
    double *u;        /* those columns, which find_traces() turns into U */
    double *crossed;  /* the whitened columns of the crossed effects, without F */
    double *whitened; /* each block's whitened R */

    /* Set by find_traces(). */
    double *traces, *trace_products; /* tr(P G_k), and tr(P G_k P G_l) */
    double *magnitudes;              /* what tr(P G_k P G_k) is to be judged against */
    double *images, *forms;          /* by parameter: G_k U, and U'G_k U */
    double *block_g;                 /* by parameter: each block's whitened G_k */

    size_t block_values; /* the sum of q^2 */
    double *room, *residuals, *residual_images;
} Reml;

/* Free it even if this fails. */
Status open_reml(const RandomLayout *layout, const Strata *strata, Reml *reml);
void close_reml(Reml *reml);

/* At the entries of F. Infinite if they are so large that a block can't be whitened. */
double reml_criterion(Reml *reml, const double *factors);

/* After reml_criterion(); the next three need this. */
void find_traces(Reml *reml);

/* u_a' G_k u_b and u_a' G_k P G_l u_b, for columns a and b of U that belong to X or y. */
double first_form(const Reml *reml, size_t k, size_t a, size_t b);
double second_form(const Reml *reml, size_t k, size_t l, size_t a, size_t b);

/* By the entries of F. Only the lower triangle of the Hessian is filled in. */
void reml_derivatives(const Reml *reml, const double *factors, double *gradient, double *hessian);
