#include "methods/regression/permutation.h"

#include <stdlib.h>

#include "sys/basics.h"
#include "sys/threads.h"

typedef struct {
    const Cases *cases;
    const Folds *folds;
    const Validation *observed;
    uint64_t seed;
    Subjects people;
    size_t row_count; /* the length of the arrays that are indexed by row */
    double *ratio;    /* by shuffle: error_ratio() */
    Status *status;
} Test;

static Skill measure_skill(const Cases *cases, size_t repeats, const double *predicted)
{
    double n = 0, mean = 0, total = 0, residual = 0;
    for (size_t i = 0; i < cases->n; i++) {
        double y = cases->y[cases->rows[i]], deviation = y - mean;
        if (isnan(y))
            continue;
        mean += deviation / ++n;
        total += deviation * (y - mean);
        residual += square(y - mean_prediction(predicted, cases->n, repeats, i));
    }
    return (Skill){.r2 = 1 - residual / total, .rmse = sqrt(residual / n)};
}

/* The baseline: a model with no features, which predicts the mean outcome of its training rows. */
static Status fit_mean(const void *context, const Cases *training, size_t fold, Model *model)
{
    (void)context, (void)fold;
    double sum = 0;
    for (size_t i = 0; i < training->n; i++)
        sum += training->y[training->rows[i]];
    *model = (Model){MODEL_LINEAR, .constants[INTERCEPT].value = sum / (double)training->n,
                     .terms = model->terms};
    return STATUS_OK;
}

/* The test statistic: the held-out RMS error of a finished validation, over that of the baseline.
 */
static Status error_ratio(const Cases *cases, const Folds *folds, const Validation *done,
                          double *ratio)
{
    Cases featureless = *cases;
    featureless.p = 0;
    Validation baseline = {fit_mean, .trains = done->trains};
    Status status = cross_validate(&featureless, folds, &baseline, 1);
    if (status == STATUS_OK)
        *ratio = measure_skill(cases, folds->repeats, done->predicted).rmse /
                 measure_skill(cases, folds->repeats, baseline.predicted).rmse;
    free_validation(&baseline);
    return status;
}

/* Gives each person the outcomes, and the training flags, of a donor drawn without replacement. */
static void shuffle_outcomes(const Test *test, Random random, size_t *donor, double *y,
                             bool *trains)
{
    const size_t *starts = test->people.starts, *members = test->people.members;
    const size_t *rows = test->cases->rows;
    for (size_t row = 0; row < test->row_count; row++) {
        y[row] = NAN;
        trains[row] = false;
    }
    for (size_t k = 0; k < test->people.count; k++)
        donor[k] = k;
    random_shuffle(&random, donor, test->people.count);
    for (size_t k = 0; k < test->people.count; k++) {
        size_t first = starts[donor[k]], available = starts[donor[k] + 1] - first;
        for (size_t i = starts[k]; i < starts[k + 1]; i++) {
            size_t from = rows[members[first + (i - starts[k]) % available]];
            size_t to = rows[members[i]];
            y[to] = test->cases->y[from];
            trains[to] = !test->observed->trains || test->observed->trains[from];
        }
    }
}

static void validate_shuffle(void *context, size_t shuffle)
{
    const Test *test = context;
    Cases cases = *test->cases;
    size_t *donor = malloc(test->people.count * sizeof *donor);
    double *y = malloc(test->row_count * sizeof *y);
    bool *trains = malloc(test->row_count * sizeof *trains);
    Validation validation = {test->observed->fit, test->observed->context, .trains = trains};
    Status status = STATUS_NO_MEMORY;
    if (donor && y && trains) {
        shuffle_outcomes(test, random_stream(test->seed, shuffle), donor, y, trains);
        cases.y = y;
        status = cross_validate(&cases, test->folds, &validation, 1);
    }
    if (status == STATUS_OK)
        status = error_ratio(&cases, test->folds, &validation, &test->ratio[shuffle]);
    test->status[shuffle] = status;
    free(donor);
    free(y);
    free(trains);
    free_validation(&validation);
}

static Status run_test(Test *test, const Permutations *permutations, Skill *skill)
{
    const double rounding = 1e-9; /* a Lasso with no features has a ratio of 1, but for this */
    if (test->people.count < 2)
        return STATUS_TOO_FEW;
    *skill = measure_skill(test->cases, test->folds->repeats, test->observed->predicted);
    double observed;
    Status status = error_ratio(test->cases, test->folds, test->observed, &observed);
    if (status != STATUS_OK)
        return status;
    parallel_for(permutations->jobs, permutations->count, validate_shuffle, test);
    size_t as_good = 0;
    for (size_t k = 0; k < permutations->count; k++) {
        if (test->status[k] == STATUS_NO_MEMORY)
            return STATUS_NO_MEMORY;
        skill->unfitted += test->status[k] != STATUS_OK;
        as_good += test->status[k] != STATUS_OK || test->ratio[k] <= observed + rounding;
    }
    skill->p = (double)(1 + as_good) / (double)(1 + permutations->count);
    return STATUS_OK;
}

Status permutation_test(const Cases *cases, const Folds *folds, const Validation *observed,
                        const Permutations *permutations, Skill *skill)
{
    Test test = {cases,
                 folds,
                 observed,
                 permutations->seed,
                 .ratio = malloc(permutations->count * sizeof(double)),
                 .status = malloc(permutations->count * sizeof(Status))};
    for (size_t i = 0; i < cases->n; i++)
        test.row_count = max_size(test.row_count, cases->rows[i] + 1);
    Status status = test.ratio && test.status ? list_subjects(permutations->by_person, &test.people)
                                              : STATUS_NO_MEMORY;
    if (status == STATUS_OK)
        status = run_test(&test, permutations, skill);
    free(test.people.starts);
    free(test.ratio);
    free(test.status);
    return status;
}
