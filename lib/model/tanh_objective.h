/* The objective of tanh_fit.h as a function of the parameters that Newton's method moves. */
#pragma once

#include "math/products_kernel.h"
#include "model/model.h"
#include "model/noise_kernel.h"

/*
 * The parameters are the four of the curve's shape, beta0, and the betas. The shape is held as
 * logarithms: of how far A lies below anchor_low and B above anchor_high, and of the sigmas.
 */
enum { AT_INTERCEPT = SHAPES, AT_BETAS };

typedef struct {
    ModelKind kind;
    double d; /* of the prior */
    double anchor_low, anchor_high;

    size_t p;
    ColumnMatrix design; /* ones, and then the standardised features */
    Loss loss;
    double *eta, *weighted, *products; /* scratch */
    double *room;
} TanhObjective;

/* Standardises the features, and records how in the model's terms. Free objective->room after. */
Status tanh_objective_open(TanhObjective *objective, const Cases *cases, Model *model);

Curve tanh_objective_curve(const TanhObjective *objective, const double *x);

double tanh_objective(TanhObjective *objective, const double *x, double *gradient, double *hessian);
