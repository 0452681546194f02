#include "methods/regression/select.h"

#include <stdlib.h>

#include "math/matrix.h"
#include "methods/regression/validate.h"
#include "sys/basics.h"
#include "sys/threads.h"

typedef enum { FEATURE_OUT, FEATURE_CANDIDATE, FEATURE_IN } FeatureState;

typedef struct {
    const Cases *cases;
    TanhSpec spec;
    FeatureState state[MAX_FEATURES];
    size_t count, chosen[MAX_FEATURES];
    Folds folds;
    Validation so_far;          /* each fold's fit to the chosen features */
    double error[MAX_FEATURES]; /* with each candidate added */
    Status status[MAX_FEATURES];
} Search;

static void choose(Search *search, size_t feature)
{
    search->state[feature] = FEATURE_IN;
    search->chosen[search->count++] = feature;
}

static Status correlate(const Cases *cases, const size_t *family, double *r)
{
    double *y = malloc(2 * cases->n * sizeof *y);
    if (!y)
        return STATUS_NO_MEMORY;
    standardise(cases->y, cases->rows, cases->n, y);
    for (size_t j = 0; j < cases->p; j++) {
        if (family[j] == 0)
            continue;
        standardise(cases->x[j], cases->rows, cases->n, y + cases->n);
        r[j] = dot(y, y + cases->n, cases->n) / (double)cases->n;
    }
    free(y);
    return STATUS_OK;
}

static Status scan_families(Search *search, const Selection *selection, const Trace *trace)
{
    const size_t *family = selection->family;
    size_t p = search->cases->p;
    double r[MAX_FEATURES] = {0};
    Status status = correlate(search->cases, family, r);
    for (size_t j = 0; j < p && status == STATUS_OK; j++) {
        bool beaten = false;
        for (size_t k = 0; k < p && family[j] != 0 && !selection->forced[j]; k++)
            beaten |= family[k] == family[j] && (selection->forced[k] || fabs(r[k]) > fabs(r[j]) ||
                                                 (fabs(r[k]) == fabs(r[j]) && k < j));
        search->state[j] = beaten ? FEATURE_OUT : FEATURE_CANDIDATE;
        if (!beaten && (selection->forced[j] || !selection->forward))
            choose(search, j);
        if (family[j] != 0)
            TRACE(trace, TANH_SCAN, (double)j, (double)family[j], r[j], !beaten);
    }
    return status;
}

/* The cases with only the chosen features, whose columns are put in x. */
static Cases chosen_cases(const Search *search, const double **x)
{
    Cases cases = *search->cases;
    for (size_t k = 0; k < search->count; k++)
        x[k] = cases.x[search->chosen[k]];
    cases.x = x;
    cases.p = search->count;
    return cases;
}

static Status fit_half(const void *context, const Cases *training, size_t fold, Model *model)
{
    const Search *search = context;
    TanhSpec spec = search->spec;
    spec.jobs = 1; /* the candidates have the threads */
    spec.start = search->so_far.models ? &search->so_far.models[fold] : NULL;
    return tanh_fit(training, &spec, model, NULL);
}

static Status validation_error(const Search *search, const Cases *cases, Validation *validation,
                               double *error)
{
    size_t n = cases->n;
    double sum = 0;
    *validation = (Validation){fit_half, .context = search};
    Status status = cross_validate(cases, &search->folds, validation, 1);
    for (size_t repeat = 0; repeat < SELECTION_REPEATS && status == STATUS_OK; repeat++)
        for (size_t i = 0; i < n; i++)
            sum += square(validation->predicted[repeat * n + i] - cases->y[cases->rows[i]]);
    *error = status == STATUS_OK ? sum / (double)(SELECTION_REPEATS * n) : NAN;
    return status;
}

static void try_candidate(void *context, size_t feature)
{
    Search *search = context;
    if (search->state[feature] != FEATURE_CANDIDATE)
        return;
    const double *x[MAX_FEATURES];
    Cases cases = chosen_cases(search, x);
    x[cases.p++] = search->cases->x[feature];
    Validation validation;
    search->status[feature] =
        validation_error(search, &cases, &validation, &search->error[feature]);
    free_validation(&validation);
}

/* Fits the chosen features in each fold, for the candidates to start from and to beat. */
static Status renew_starts(Search *search, double *error)
{
    const double *x[MAX_FEATURES];
    Cases cases = chosen_cases(search, x);
    Validation validation;
    Status status = validation_error(search, &cases, &validation, error);
    free_validation(&search->so_far);
    search->so_far = validation;
    return status;
}

static Status select_forward(Search *search, const Trace *trace)
{
    size_t p = search->cases->p;
    for (size_t step = 1;; step++) {
        double error;
        Status status = renew_starts(search, &error);
        if (status != STATUS_OK)
            return status;
        if (step == 1)
            TRACE(trace, TANH_SELECTION, NAN, 0, sqrt(error), 1);
        parallel_for(search->spec.jobs, p, try_candidate, search);

        size_t best = p;
        double to_beat = error * (1 - 2 / (double)search->cases->n);
        for (size_t j = 0; j < p; j++) {
            if (search->status[j] == STATUS_NO_MEMORY)
                return STATUS_NO_MEMORY;
            if (search->state[j] == FEATURE_CANDIDATE && search->error[j] < to_beat) {
                to_beat = search->error[j];
                best = j;
            }
        }
        for (size_t j = 0; j < p; j++)
            if (search->state[j] == FEATURE_CANDIDATE)
                TRACE(trace, TANH_SELECTION, (double)j, (double)step, sqrt(search->error[j]),
                      j == best);
        if (best == p)
            return STATUS_OK;
        choose(search, best);
    }
}

static Status search_halves(Search *search, uint64_t seed, const Trace *trace)
{
    const Cases *cases = search->cases;
    search->spec.rough = true;
    if (search->spec.noise == MODEL_DOUBLE) /* its limit ranks features alike, with no integral */
        search->spec.noise = MODEL_COVARIATE;
    search->folds = (Folds){SELECTION_REPEATS, .per_repeat = 2};
    Random random = random_stream(seed, 0);
    Status status = isnan(search->spec.step) ? score_step(cases, &search->spec.step) : STATUS_OK;
    if (status == STATUS_OK)
        status = split_cases(cases, &random, &search->folds);
    if (status == STATUS_OK)
        status = select_forward(search, trace);
    free(search->folds.of_case);
    free_validation(&search->so_far);
    return status;
}

Status tanh_select(const Cases *cases, const TanhSpec *spec, const Selection *selection,
                   Model *model, const Trace *trace)
{
    if (cases->n < 2)
        return STATUS_TOO_FEW;
    Search search = {.cases = cases, .spec = *spec};
    Status status = scan_families(&search, selection, trace);
    if (status == STATUS_OK && selection->forward)
        status = search_halves(&search, selection->seed, trace);
    if (status != STATUS_OK)
        return status;
    const double *x[MAX_FEATURES];
    Cases chosen = chosen_cases(&search, x);
    status = tanh_fit(&chosen, spec, model, trace);
    for (size_t k = 0; k < search.count; k++)
        model->terms[k].feature = search.chosen[k];
    return status;
}
