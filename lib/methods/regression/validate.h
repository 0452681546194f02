/* Cross-validation: each case is predicted by a model that has seen nothing of its subject. */
#pragma once

#include "methods/regression/model.h"

/* Each repeat splits the cases into folds. The folds of all the repeats are numbered in turn. */
typedef struct {
    size_t repeats, per_repeat;
    size_t *of_case; /* [repeat * n + i], below per_repeat */
} Folds;

static inline size_t fold_count(const Folds *folds)
{
    return folds->repeats * folds->per_repeat;
}

/* One repeat, with a fold for each subject. */
#define LEAVE_ONE_OUT ((Folds){.repeats = 1, .per_repeat = SIZE_MAX})

/* assign_folds() for each repeat. The caller frees of_case, even if this fails. */
Status split_cases(const Cases *cases, Random *random, Folds *folds);

/* Everything that learns from the data happens in here. It runs on several threads. */
typedef Status FitFunction(const void *context, const Cases *training, size_t fold, Model *model);

typedef struct {
    FitFunction *fit;
    const void *context;
    const bool *trains; /* by row: whether it may be learnt from. NULL if all may. */

    Model *models;      /* gets one for each fold */
    double *predicted;  /* gets [repeat * n + i] */
    size_t failed_fold; /* gets the first that could not be fitted */
} Validation;

/* Free the results even if this fails. */
Status cross_validate(const Cases *cases, const Folds *folds, Validation *validation, size_t jobs);
void free_validation(Validation *validation);

/* The mean over the repeats of what Validation.predicted holds for case i of n. */
double mean_prediction(const double *predicted, size_t n, size_t repeats, size_t i);
