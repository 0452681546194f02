/*
 * The permutation test of a cross-validation (Ojala and Garriga 2010). The outcomes are shuffled
 * among the people N times, and each time the whole validation is run again:
 *
 *     p = (1 + the number of shuffles that are predicted at least as well) / (1 + N).
 *
 * The statistic is the held-out RMS error, divided by that of predicting the training rows' mean.
 * R^2 would reject too often when people have unequal numbers of rows, because with no skill it
 * depends on how the outcomes are grouped.
 *
 * A person receives all the outcomes of one other person, in order. If those are too few, they are
 * used again from the first. The flag that allows training on a row moves with its outcome.
 */
#pragma once

#include "methods/regression/validate.h"

typedef struct {
    size_t count;           /* N */
    const Cases *by_person; /* the same cases, with the people to shuffle as their subjects */
    uint64_t seed;
    size_t jobs;
} Permutations;

/* Over the cases that have an outcome, each predicted by its mean over the repeats. */
typedef struct {
    double r2, rmse, p;
    size_t unfitted; /* shuffles in which some fold had no fit; they count as at least as good */
} Skill;

/* `observed` holds the predictions of the real outcomes, and the way to fit the shuffled ones. */
Status permutation_test(const Cases *cases, const Folds *folds, const Validation *observed,
                        const Permutations *permutations, Skill *skill);
