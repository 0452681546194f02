#include "methods/regression/validate.h"

#include <stdlib.h>

#include "sys/pages.h"
#include "sys/threads.h"

Status split_cases(const Cases *cases, Random *random, Folds *folds)
{
    folds->of_case = new_array(folds->repeats * cases->n + 1, sizeof *folds->of_case);
    Status status = folds->of_case ? STATUS_OK : STATUS_NO_MEMORY;
    for (size_t r = 0; r < folds->repeats && status == STATUS_OK; r++)
        status = assign_folds(cases, random, &folds->per_repeat, folds->of_case + r * cases->n);
    return status;
}

typedef struct {
    const Cases *cases;
    const Folds *folds;
    const Validation *validation;
    Status *statuses;
} Run;

/* `means` is scratch with room for every case, and `rows` for twice as many. */
static Status hold_out(const Run *run, size_t fold, size_t *rows, double *means)
{
    const Cases *cases = run->cases;
    const Validation *validation = run->validation;
    size_t offset = fold / run->folds->per_repeat * cases->n, held = fold % run->folds->per_repeat;
    const size_t *fold_of = run->folds->of_case + offset;

    Cases training = *cases;
    training.rows = rows;
    training.n = 0;
    for (size_t i = 0; i < cases->n; i++) {
        rows[training.n] = cases->rows[i];
        training.n +=
            fold_of[i] != held && (!validation->trains || validation->trains[cases->rows[i]]);
    }
    Model *model = &validation->models[fold];
    Status status = validation->fit(validation->context, &training, fold, model);
    if (status != STATUS_OK)
        return status;

    size_t count = 0;
    for (size_t i = 0; i < cases->n; i++) {
        rows[count] = i;
        count += fold_of[i] == held;
    }
    size_t *held_rows = rows + cases->n;
    for (size_t k = 0; k < count; k++)
        held_rows[k] = cases->rows[rows[k]];
    model_eta(model, cases->x, held_rows, count, means);
    model_means(model, means, count);
    for (size_t k = 0; k < count; k++)
        validation->predicted[offset + rows[k]] = means[k];
    return STATUS_OK;
}

static void run_fold(void *context, size_t fold)
{
    const Run *run = context;
    size_t *rows = malloc(2 * run->cases->n * sizeof *rows);
    double *means = malloc(run->cases->n * sizeof *means);
    run->statuses[fold] = rows && means ? hold_out(run, fold, rows, means) : STATUS_NO_MEMORY;
    free(rows);
    free(means);
}

Status cross_validate(const Cases *cases, const Folds *folds, Validation *validation, size_t jobs)
{
    validation->models = new_models(fold_count(folds), cases->p);
    validation->predicted = new_array(folds->repeats * cases->n, sizeof(double));
    Run run = {cases, folds, validation, malloc(fold_count(folds) * sizeof(Status))};
    Status status =
        validation->models && validation->predicted && run.statuses ? STATUS_OK : STATUS_NO_MEMORY;
    if (status == STATUS_OK)
        parallel_for(jobs, fold_count(folds), run_fold, &run);
    for (size_t fold = 0; fold < fold_count(folds) && status == STATUS_OK; fold++) {
        status = run.statuses[fold];
        validation->failed_fold = fold;
    }
    free(run.statuses);
    return status;
}

void free_validation(Validation *validation)
{
    free(validation->models);
    free(validation->predicted);
}

double mean_prediction(const double *predicted, size_t n, size_t repeats, size_t i)
{
    double sum = 0;
    for (size_t repeat = 0; repeat < repeats; repeat++)
        sum += predicted[repeat * n + i];
    return sum / (double)repeats;
}
