/*
 * Newton's method for a local minimum within a box.
 *
 * A step solves (H + mu |diag H|) s = -g over the variables that no bound holds, where mu is 0 if
 * H is positive definite and otherwise just enough to make it so. It stops at the first bound
 * that it meets, and is halved until f falls.
 */
#pragma once

#include <stddef.h>

#include "math/status.h"

typedef struct {
    size_t n;
    /* Returns f, and fills in its gradient and the lower triangle of its Hessian, by row. */
    double (*evaluate)(void *context, const double *x, double *gradient, double *hessian);
    void (*visit)(void *context, const double *x, double f); /* sees each iterate; may be NULL */
    void *context;
    const double *low, *high; /* infinite for a free variable, and equal for a fixed one */
    double reach;             /* the most that a bounded variable moves in one step */
    double tolerance;         /* the last step is one that promises a smaller fall than this */
} Newton;

/*
 * Moves x to the minimum, and stores f there. Unless NULL, `inverse` gets the inverse of the
 * Hessian: 0 for the variables that a bound holds, and NaN throughout if there is none.
 */
Status newton_minimise(const Newton *problem, double *x, double *f, double *inverse);
