/* The discrete Fourier transform, X[k] = sum x[j] exp(-2 pi i j k / size). */
#pragma once

#include <stddef.h>

#include "math/status.h"

/*
 * The first `bins` magnitudes |X[k]| of n real values, followed by zeroes up to `size`. That is a
 * power of two, and at least 4, n and `bins`.
 */
Status fft_magnitudes(const double *x, size_t n, size_t size, double *magnitudes, size_t bins);
