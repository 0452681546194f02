/* The data of a regression: some rows of some columns, none of them missing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "math/random.h"
#include "math/status.h"

enum { MAX_FEATURES = 1000 };

/* The arrays are by row, and case i is row rows[i]; so a subset needs no copy of the data. */
typedef struct {
    size_t n, p;
    const size_t *rows;
    const double *const *x; /* a column for each of the p features */
    const double *y;
    const size_t *subject; /* rows with the same number are never split */
    size_t subjects;       /* above every such number */
} Cases;

typedef struct {
    double center, scale; /* the mean, and the SD with divisor n: exactly 0 for a constant */
} Standard;

/* Whether some rows differ only by rounding, as sums of percentages do. n must not be 0. */
bool is_constant(const double *column, const size_t *rows, size_t n);

/* z[i] = (column[rows[i]] - center) / scale, or 0 for a constant. n must not be 0. */
Standard standardise(const double *column, const size_t *rows, size_t n, double *z);

/*
 * Assigns the subjects in turn to at most *folds folds. Stores the fold of each case, and how many
 * folds were used. The subjects are shuffled first, unless `random` is NULL.
 */
Status assign_folds(const Cases *cases, Random *random, size_t *folds, size_t *fold_of);

/* The k-th subject has the cases members[starts[k]] up to members[starts[k + 1]]. */
typedef struct {
    size_t count;
    size_t *starts, *members;
} Subjects;

/* Leaves out the cases with no outcome, and subjects with no case. free(starts) releases it. */
Status list_subjects(const Cases *cases, Subjects *subjects);
