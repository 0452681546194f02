#include "math/newton.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "math/basics.h"
#include "math/matrix.h"

enum { MAX_STEPS = 2000, MAX_HALVINGS = 40, MAX_DAMPINGS = 24 };

typedef struct {
    const Newton *problem;
    double *x, f;
    double *gradient, *hessian, *trial;
    size_t *moving, count; /* the variables that no bound holds */
    double *factor, *step; /* over those variables */
} Search;

static double within_box(const Newton *problem, size_t i, double x)
{
    return greater(problem->low[i], lesser(problem->high[i], x));
}

static void find_moving(Search *s)
{
    s->count = 0;
    for (size_t i = 0; i < s->problem->n; i++) {
        bool held = (s->x[i] <= s->problem->low[i] && s->gradient[i] >= 0) ||
                    (s->x[i] >= s->problem->high[i] && s->gradient[i] <= 0);
        if (!held)
            s->moving[s->count++] = i;
    }
}

static bool factor_hessian(Search *s, double mu)
{
    for (size_t i = 0; i < s->count; i++) {
        double *row = s->factor + i * s->count;
        for (size_t j = 0; j <= i; j++)
            row[j] = s->hessian[s->moving[i] * s->problem->n + s->moving[j]];
        row[i] += mu * (fabs(row[i]) + 1e-12);
    }
    return cholesky(s->factor, s->count) == STATUS_OK;
}

/* Returns the fall in f that the step promises, or NaN if no damping gives a step. */
static double find_step(Search *s)
{
    find_moving(s);
    double mu = 0;
    for (size_t dampings = 0; !factor_hessian(s, mu); mu = greater(8 * mu, 1e-5))
        if (dampings++ == MAX_DAMPINGS)
            return NAN;
    for (size_t i = 0; i < s->count; i++)
        s->step[i] = -s->gradient[s->moving[i]];
    cholesky_solve(s->factor, s->count, s->step);
    double fall = 0;
    for (size_t i = 0; i < s->count; i++)
        fall -= s->gradient[s->moving[i]] * s->step[i] / 2;
    return fall;
}

static double longest_share(const Search *s)
{
    double longest = s->problem->reach;
    for (size_t i = 0; i < s->count; i++)
        if (isfinite(s->problem->low[s->moving[i]]))
            longest = greater(longest, fabs(s->step[i]));
    return s->problem->reach / longest;
}

static void move(const Search *s, double share, double *x)
{
    for (size_t k = 0; k < s->count; k++) {
        size_t i = s->moving[k];
        x[i] = within_box(s->problem, i, x[i] + share * s->step[k]);
    }
}

static bool descend(Search *s)
{
    const Newton *problem = s->problem;
    double share = longest_share(s);
    for (size_t halvings = 0; halvings < MAX_HALVINGS; halvings++) {
        memcpy(s->trial, s->x, problem->n * sizeof(double));
        move(s, share, s->trial);
        double f = problem->evaluate(problem->context, s->trial, s->gradient, s->hessian);
        if (f < s->f && isfinite(f)) {
            memcpy(s->x, s->trial, problem->n * sizeof(double));
            s->f = f;
            return true;
        }
        share /= 2;
    }
    return false;
}

static Status iterate(Search *s)
{
    const Newton *problem = s->problem;
    const double lost_in_rounding = 1e-5; /* a promise this small may be one that f can't show */
    s->f = problem->evaluate(problem->context, s->x, s->gradient, s->hessian);
    for (size_t steps = 0; steps < MAX_STEPS && isfinite(s->f); steps++) {
        if (problem->visit)
            problem->visit(problem->context, s->x, s->f);
        double fall = find_step(s);
        if (isnan(fall))
            break;
        if (fall < problem->tolerance) {
            move(s, longest_share(s), s->x);
            return STATUS_OK;
        }
        if (!descend(s))
            return fall < lost_in_rounding ? STATUS_OK : STATUS_NOT_CONVERGED;
    }
    return STATUS_NOT_CONVERGED;
}

static void invert_hessian(Search *s, double *inverse)
{
    size_t n = s->problem->n;
    s->f = s->problem->evaluate(s->problem->context, s->x, s->gradient, s->hessian);
    find_moving(s);
    bool definite = factor_hessian(s, 0);
    for (size_t i = 0; i < n * n; i++)
        inverse[i] = definite ? 0 : NAN;
    if (!definite)
        return;
    cholesky_inverse(s->factor, s->count, s->hessian);
    for (size_t i = 0; i < s->count; i++)
        for (size_t j = 0; j < s->count; j++)
            inverse[s->moving[i] * n + s->moving[j]] = s->hessian[i * s->count + j];
}

Status newton_minimise(const Newton *problem, double *x, double *f, double *inverse)
{
    size_t n = problem->n;
    double *room = malloc((2 * n + 3) * n * sizeof(double) + n * sizeof(size_t));
    if (!room)
        return STATUS_NO_MEMORY;
    Search s = {problem, x, .gradient = room, .trial = room + n, .step = room + 2 * n};
    s.hessian = s.step + n;
    s.factor = s.hessian + n * n;
    s.moving = (size_t *)(s.factor + n * n);
    for (size_t i = 0; i < n; i++)
        x[i] = within_box(problem, i, x[i]);
    Status status = iterate(&s);
    if (status == STATUS_OK && inverse)
        invert_hessian(&s, inverse);
    *f = s.f;
    free(room);
    return status;
}
