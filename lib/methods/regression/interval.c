#include "methods/regression/interval.h"

#include <stdlib.h>
#include <string.h>

#include "math/distributions.h"
#include "math/matrix.h"
#include "math/products_kernel.h"
#include "sys/basics.h"

enum { BLOCK = 256 };

/* What the training rows show. */
typedef struct {
    double n, subjects;
    size_t k;   /* the terms whose beta is not 0 */
    double *r;  /* their correlations Z'Z / n, as the lower triangle of k by k */
    double mse; /* of the model's own predictions */
} Training;

static Status count_subjects(const Cases *cases, double *subjects)
{
    bool *seen = calloc(cases->subjects, sizeof *seen);
    if (!seen)
        return STATUS_NO_MEMORY;
    for (const size_t *row = cases->rows; row < cases->rows + cases->n; row++) {
        *subjects += !seen[cases->subject[*row]];
        seen[cases->subject[*row]] = true;
    }
    free(seen);
    return STATUS_OK;
}

/* Adds some rows to the sums, and to the terms' ranges. z has room for k + 1 columns of BLOCK. */
static void add_block(const Cases *cases, const size_t *rows, size_t count, Model *model,
                      Training *training, double *z)
{
    for (Term *term = model->terms; term < model->terms + model->count; term++) {
        double *column = z + term->place * BLOCK, products[MAX_FEATURES];
        double center = term->standard.center, gain = 1 / term->standard.scale;
        Bounds range = term->range;
        for (size_t i = 0; i < count; i++) {
            double value = cases->x[term->feature][rows[i]];
            range = (Bounds){lesser(range.low, value), greater(range.high, value)};
            column[i] = (value - center) * gain;
        }
        term->range = range;
        if (term->place == 0)
            continue;
        BEST(dot_columns)(&(ColumnMatrix){z + BLOCK, BLOCK, count}, term->place, column, products);
        for (size_t j = 0; j < term->place; j++)
            training->r[(term->place - 1) * training->k + j] += products[j] / training->n;
    }
    model_eta(model, cases->x, rows, count, z);
    model_means(model, z, count);
    for (size_t i = 0; i < count; i++)
        z[i] -= cases->y[rows[i]];
    training->mse += dot(z, z, count) / training->n;
}

static Status read_training(const Cases *cases, Model *model, Training *training)
{
    for (Term *term = model->terms; term < model->terms + model->count; term++) {
        term->place = term->beta.value != 0 ? ++training->k : 0;
        term->range = (Bounds){INFINITY, -INFINITY};
    }
    size_t k = training->k;
    training->r = calloc(k * k + (k + 1) * BLOCK, sizeof(double));
    if (!training->r)
        return STATUS_NO_MEMORY;
    for (size_t first = 0; first < cases->n; first += BLOCK)
        add_block(cases, cases->rows + first, min_size(cases->n - first, BLOCK), model, training,
                  training->r + k * k);
    return count_subjects(cases, &training->subjects);
}

/* The error for new subjects, and the number of independent values that it is estimated from. */
typedef struct {
    double mse, effective_n;
} HeldOutError;

/*
 * If the errors of one subject's rows correlate by rho, their squares correlate by rho^2. So with
 * `pairs` ordered pairs of such rows, the n squares are worth n / (1 + rho^2 pairs / n).
 */
static Status summarise_errors(const Cases *cases, const double *predicted, HeldOutError *error)
{
    double *sum = calloc(2 * cases->subjects, sizeof *sum), n = (double)cases->n;
    if (!sum)
        return STATUS_NO_MEMORY;
    double *count = sum + cases->subjects, squares = 0, products = 0, pairs = 0;
    for (size_t i = 0; i < cases->n; i++) {
        size_t subject = cases->subject[cases->rows[i]];
        double e = cases->y[cases->rows[i]] - predicted[i];
        squares += e * e;
        products += 2 * e * sum[subject];
        pairs += 2 * count[subject]++;
        sum[subject] += e;
    }
    free(sum);
    double rho = clamp(products / pairs / (squares / n), 0, 1);
    *error = (HeldOutError){squares / n, n / (1 + square(rho) * pairs / n)};
    return STATUS_OK;
}

/* Few subjects are left out one at a time, so that each fit has nearly all of them. */
static Status validate(const Cases *cases, const Refit *refit, double subjects, HeldOutError *error)
{
    Folds folds = {.repeats = 1, .per_repeat = subjects <= 20 ? 20 : subjects <= 100 ? 10 : 5};
    Validation validation = {refit->fit, .context = refit->context};
    Status status = split_cases(cases, NULL, &folds);
    if (status == STATUS_OK)
        status = cross_validate(cases, &folds, &validation, refit->jobs);
    if (status == STATUS_OK)
        status = summarise_errors(cases, validation.predicted, error);
    free(folds.of_case);
    free_validation(&validation);
    return status;
}

/* With 100 subjects for each coefficient, validation would add about 2%, so that is assumed. */
static Status held_out_error(const Cases *cases, const Refit *refit, const Training *training,
                             HeldOutError *error)
{
    double ratio = (double)(cases->p + 1) / training->subjects;
    if (training->subjects < INTERVAL_LEAST_SUBJECTS)
        return STATUS_TOO_FEW;
    if (ratio > 0.01)
        return validate(cases, refit, training->subjects, error);
    *error = (HeldOutError){training->mse * (1 + 2 * ratio), training->subjects};
    return STATUS_OK;
}

/* inverse = (R + ridge I)^-1. R is destroyed. */
static Status invert(Training *training, double ridge, double *inverse)
{
    for (size_t j = 0; j < training->k; j++)
        training->r[j * training->k + j] += ridge;
    Status status = cholesky(training->r, training->k);
    if (status == STATUS_OK)
        cholesky_inverse(training->r, training->k, inverse);
    return status;
}

/* Multiplies the inverse that is in place by c0, which makes it C. */
static void set_uncertainty(Uncertainty *u, size_t k, double df, double noise_ratio, double c0)
{
    *u = (Uncertainty){.noise_factor = isfinite(noise_ratio) ? sqrt(noise_ratio) : 1,
                       .intercept_variance = c0,
                       .size = k,
                       .covariance = u->covariance};
    set_degrees_of_freedom(u, df);
    for (size_t i = 0; i < k * k; i++)
        u->covariance[i] *= c0;
}

static Status of_least_squares(Training *training, Model *model)
{
    double df = training->n - 1;
    for (size_t j = 0; j < model->count; j++)
        df -= model->terms[j].standard.scale > 0;
    Status status = df > 0 ? invert(training, 0, model->uncertainty.covariance) : STATUS_TOO_FEW;
    if (status == STATUS_OK)
        set_uncertainty(&model->uncertainty, training->k, df, training->n / df, training->mse / df);
    return status;
}

static Status by_validation(const Cases *cases, const Refit *refit, Training *training,
                            Model *model)
{
    size_t k = training->k;
    double ridge = (double)k / training->subjects, *inverse = model->uncertainty.covariance;
    HeldOutError error;
    Status status = held_out_error(cases, refit, training, &error);
    if (status == STATUS_OK)
        status = invert(training, ridge, inverse);
    if (status != STATUS_OK)
        return status;

    double leverage = 1; /* the mean of 1 + z'(R + ridge I)^-1 z over the training rows */
    for (size_t j = 0; j < k; j++)
        leverage += 1 - ridge * inverse[j * k + j];
    double noise = lesser(training->mse, error.mse / (1 + leverage / training->subjects));
    double own_noise =
        model->kind == MODEL_LASSO ? square(model->constants[SIGMA2].value) : training->mse;
    set_uncertainty(&model->uncertainty, k, error.effective_n - 1, noise / own_noise,
                    (error.mse - noise) / leverage);
    return STATUS_OK;
}

Status estimate_uncertainty(const Cases *cases, const Refit *refit, Model *model)
{
    Training training = {.n = (double)cases->n};
    Status status = read_training(cases, model, &training);
    model->uncertainty = (Uncertainty){.noise_factor = NAN, .intercept_variance = NAN};
    model->uncertainty.covariance = malloc((training.k * training.k + 1) * sizeof(double));
    if (!model->uncertainty.covariance)
        status = STATUS_NO_MEMORY;
    if (status == STATUS_OK)
        status = refit->least_squares && training.subjects == training.n
                     ? of_least_squares(&training, model)
                     : by_validation(cases, refit, &training, model);
    free(training.r);
    return status == STATUS_NO_MEMORY ? status : STATUS_OK;
}

/* c0 + z'C z. */
static double coefficient_variance(const Model *model, const double *const *x, size_t row)
{
    const Uncertainty *u = &model->uncertainty;
    double z[MAX_FEATURES], variance = u->intercept_variance;
    memset(z, 0, u->size * sizeof *z);
    for (const Term *term = model->terms; term < model->terms + model->count; term++)
        if (term->place > 0)
            z[term->place - 1] =
                (x[term->feature][row] - term->standard.center) / term->standard.scale;
    for (size_t j = 0; j < u->size; j++) {
        const double *c = u->covariance + j * u->size;
        double sum = c[j] * z[j];
        for (size_t i = 0; i < j; i++)
            sum += 2 * c[i] * z[i];
        variance += z[j] * sum;
    }
    return greater(variance, 0);
}

Bounds prediction_interval(const Model *model, const double *const *x, size_t row, double eta)
{
    const Uncertainty *u = &model->uncertainty;
    Bounds q = noise_interval(model, eta);
    if (u->df == 0 || isnan(q.low))
        return (Bounds){NAN, NAN};
    if (!isnan(u->df)) {
        Curve curve = model_curve(model);
        double m = is_bounded(model->kind) ? curve_at(&curve, eta) : eta;
        double v = coefficient_variance(model, x, row), f = u->noise_factor / NORMAL_95;
        q.low = m - u->t * sqrt(square(f * (q.low - m)) + v);
        q.high = m + u->t * sqrt(square(f * (q.high - m)) + v);
    }
    return (Bounds){keep_within(model->range, q.low), keep_within(model->range, q.high)};
}
