/*
 * A Gaussian mixture of K components in d variables:
 *
 *     p(x) = sum_k w_k N(x; m_k, C_k).
 */
#pragma once

#include <stddef.h>

enum { MIXTURE_MAX_VARIABLES = 32, MIXTURE_MAX_COMPONENTS = 256 };

typedef struct {
    size_t count, dimension; /* K and d */
    double *weight;          /* K, positive and summing to 1 */
    double *mean;            /* K by d */
    double *covariance;      /* K by d by d, each symmetric and positive definite */
} Mixture;

static inline double *component_mean(const Mixture *mixture, size_t k)
{
    return mixture->mean + k * mixture->dimension;
}

static inline double *component_covariance(const Mixture *mixture, size_t k)
{
    return mixture->covariance + k * mixture->dimension * mixture->dimension;
}

/* The entries of a symmetric matrix on and above its diagonal. */
static inline size_t triangle_size(size_t d)
{
    return d * (d + 1) / 2;
}

/* A component as one row: its number, weight and mean, and its covariance's upper triangle. */
enum { COMPONENT_ROW_ROOM = 2 + MIXTURE_MAX_VARIABLES * (MIXTURE_MAX_VARIABLES + 3) / 2 };

/* Returns the row's length. */
size_t component_row(const Mixture *mixture, size_t k, double *row);
