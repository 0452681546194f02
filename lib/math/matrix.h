/* Small dense matrices, stored by row: a[i * n + j]. */
#pragma once

#include <stddef.h>

#include "math/status.h"

double dot(const double *a, const double *b, size_t n);

/*
 * Overwrites the lower triangle of a symmetric matrix with L, where A = L L'. The upper triangle
 * is neither read nor written. STATUS_SINGULAR unless A is positive definite to working precision.
 */
Status cholesky(double *a, size_t n);

/* b becomes the x of L x = b. */
void solve_lower(const double *l, size_t n, double *b);

/* b becomes the x of L L' x = b. */
void cholesky_solve(const double *l, size_t n, double *b);

/* The whole inverse of L L'. */
void cholesky_inverse(const double *l, size_t n, double *inverse);

/* ln det(L L'). */
double cholesky_log_determinant(const double *l, size_t n);

/*
 * The eigenvalues of a symmetric matrix, largest first, and a unit eigenvector for each as the
 * rows of `vectors`, by Jacobi's rotations. The matrix is destroyed.
 */
void symmetric_eigen(double *a, size_t n, double *values, double *vectors);
