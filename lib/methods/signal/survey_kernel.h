/* One pass over a signal, which shows whether the checks on samples need a closer look. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sys/kernel.h"

typedef struct {
    double least, most; /* +infinity and -infinity if all is gap */
    double bend;        /* the largest |x[i-1] - 2 x[i] + x[i+1]| */
    bool has_gap;
    bool has_repeats; /* three equal samples in a row */
} Survey;

DECLARE_KERNEL(Survey, survey_signal, const double *x, size_t n);

/* Only that part of it. */
DECLARE_KERNEL(bool, has_gap, const double *x, size_t n);
