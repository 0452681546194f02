#include "model/tanh_objective.h"

#include <stdlib.h>
#include <string.h>

#include "math/matrix.h"

Status tanh_objective_open(TanhObjective *objective, const Cases *cases, Model *model)
{
    enum { OTHER_COLUMNS = 5 + SHAPES };
    size_t n = cases->n, p = cases->p,
           padded = (n + CASE_PADDING - 1) / CASE_PADDING * CASE_PADDING;
    double *design = calloc((p + 1 + OTHER_COLUMNS) * padded + p + 1, sizeof *design);
    if (!design)
        return STATUS_NO_MEMORY;
    double *y = design + (p + 1) * padded;
    *objective = (TanhObjective){.p = p, .design = {design, padded, padded}, .room = design};
    objective->eta = y + padded;
    objective->weighted = y + 2 * padded;
    objective->products = y + OTHER_COLUMNS * padded;
    objective->loss = (Loss){
        n, design, y, objective->eta, .by_eta = y + 3 * padded, .by_eta_eta = y + 4 * padded};
    for (size_t s = 0; s < SHAPES; s++)
        objective->loss.by_eta_and[s] = y + (5 + s) * padded;

    for (size_t i = 0; i < padded; i++) {
        design[i] = i < n;
        y[i] = cases->y[cases->rows[i < n ? i : 0]];
    }
    model->count = p;
    for (size_t j = 0; j < p; j++)
        model->terms[j] = (Term){
            j, .standard = standardise(cases->x[j], cases->rows, n, design + (j + 1) * padded)};
    return STATUS_OK;
}

Curve tanh_objective_curve(const TanhObjective *objective, const double *x)
{
    ModelKind kind = objective->kind;
    return (Curve){objective->anchor_low - exp(x[BY_A]), objective->anchor_high + exp(x[BY_B]),
                   has_constant(kind, SIGMA1) ? exp(x[BY_SIGMA1]) : 0,
                   has_constant(kind, SIGMA2) ? exp(x[BY_SIGMA2]) : 0};
}

static double sum_cases(ModelKind kind, Loss *loss)
{
    memset(loss->gradient, 0, sizeof loss->gradient);
    memset(loss->hessian, 0, sizeof loss->hessian);
    switch (kind) {
    case MODEL_COVARIATE:
        return BEST(covariate_loss)(loss);
    case MODEL_SCORE:
        return BEST(score_loss)(loss);
    case MODEL_DOUBLE:
        return BEST(double_loss)(loss);
    default:
        return BEST(linear_loss)(loss);
    }
}

/* The chain rule, from A and B to the logarithms of their distances. */
static void derive_by_shape(const TanhObjective *objective, double *gradient, double *hessian)
{
    const Loss *loss = &objective->loss;
    size_t betas = objective->p + 1, size = SHAPES + betas;
    double rate[SHAPES] = {loss->curve.low - objective->anchor_low,
                           loss->curve.high - objective->anchor_high, 1, 1};
    for (size_t s = 0; s < SHAPES; s++) {
        gradient[s] = rate[s] * loss->gradient[s];
        for (size_t r = 0; r <= s; r++)
            hessian[s * size + r] = rate[s] * rate[r] * loss->hessian[s][r];
        if (s <= BY_B)
            hessian[s * size + s] += gradient[s];
        BEST(dot_columns)(&objective->design, betas, loss->by_eta_and[s], objective->products);
        for (size_t j = 0; j < betas; j++)
            hessian[(SHAPES + j) * size + s] = rate[s] * objective->products[j];
    }
}

static void derive_by_betas(const TanhObjective *objective, double *gradient, double *hessian)
{
    const ColumnMatrix *design = &objective->design;
    size_t betas = objective->p + 1, size = SHAPES + betas;
    BEST(dot_columns)(design, betas, objective->loss.by_eta, gradient + SHAPES);
    for (size_t j = 0; j < betas; j++) {
        BEST(multiply_each)
        (design->columns + j * design->stride, objective->loss.by_eta_eta, design->length,
         objective->weighted);
        BEST(dot_columns)
        (design, j + 1, objective->weighted, hessian + (SHAPES + j) * size + SHAPES);
    }
}

double tanh_objective(TanhObjective *objective, const double *x, double *gradient, double *hessian)
{
    size_t p = objective->p, size = AT_BETAS + p;
    BEST(combine_columns)(&objective->design, p + 1, NULL, x + AT_INTERCEPT, objective->eta);
    objective->loss.curve = tanh_objective_curve(objective, x);
    double sum = sum_cases(objective->kind, &objective->loss);
    derive_by_shape(objective, gradient, hessian);
    derive_by_betas(objective, gradient, hessian);
    for (size_t j = AT_BETAS; j < size; j++) {
        gradient[j] += objective->d * x[j];
        hessian[j * size + j] += objective->d;
    }
    return sum + objective->d * dot(x + AT_BETAS, x + AT_BETAS, p) / 2;
}
