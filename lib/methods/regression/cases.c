#include "methods/regression/cases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "methods/regression/cases_kernel.h"
#include "sys/basics.h"

bool is_constant(const double *column, const size_t *rows, size_t n)
{
    double first = column[rows[0]];
    for (size_t i = 1; i < n; i++)
        if (square(column[rows[i]] - first) > square(1e-12 * first))
            return false;
    return true;
}

Standard standardise(const double *column, const size_t *rows, size_t n, double *z)
{
    if (is_constant(column, rows, n)) {
        memset(z, 0, n * sizeof *z);
        return (Standard){column[rows[0]], 0};
    }
    return BEST(standardise_varying)(column, rows, n, z);
}

Status assign_folds(const Cases *cases, Random *random, size_t *folds, size_t *fold_of)
{
    size_t *seen_as = calloc(2 * cases->subjects + 1, sizeof *seen_as), count = 0;
    if (!seen_as)
        return STATUS_NO_MEMORY;
    size_t *subject_fold = seen_as + cases->subjects;
    for (size_t i = 0; i < cases->n; i++) {
        size_t *seen = &seen_as[cases->subject[cases->rows[i]]];
        if (*seen == 0) {
            subject_fold[count] = count % *folds;
            *seen = ++count;
        }
        fold_of[i] = *seen - 1;
    }
    if (random)
        random_shuffle(random, subject_fold, count);
    for (size_t i = 0; i < cases->n; i++)
        fold_of[i] = subject_fold[fold_of[i]];
    free(seen_as);
    *folds = min_size(*folds, count);
    return count < 2 ? STATUS_TOO_FEW : STATUS_OK;
}

/* A counting sort, in which starts[s + 1] is the cursor of subject s. */
Status list_subjects(const Cases *cases, Subjects *subjects)
{
    size_t *starts = calloc(cases->subjects + 2 + cases->n, sizeof *starts);
    if (!starts)
        return STATUS_NO_MEMORY;
    *subjects = (Subjects){0, starts, starts + cases->subjects + 2};
    for (const size_t *row = cases->rows; row < cases->rows + cases->n; row++)
        starts[cases->subject[*row] + 2] += isnan(cases->y[*row]) ? 0 : 1;
    for (size_t s = 0; s < cases->subjects; s++)
        starts[s + 2] += starts[s + 1];
    for (size_t i = 0; i < cases->n; i++)
        if (!isnan(cases->y[cases->rows[i]]))
            subjects->members[starts[cases->subject[cases->rows[i]] + 1]++] = i;
    for (size_t s = 1; s <= cases->subjects; s++)
        if (starts[s] > starts[subjects->count])
            starts[++subjects->count] = starts[s];
    return STATUS_OK;
}
