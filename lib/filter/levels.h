/* Columns of labels, such as subjects or targets: which of them a series has, and in what order. */
#pragma once

#include "filter/series.h"
#include "math/moments.h"
#include "table/groups.h"

#define NO_LEVEL SIZE_MAX

typedef struct {
    const Series *series;
    Columns columns;
    size_t count;
    const size_t *of_sample; /* NO_LEVEL where a label is missing */
    size_t *first_sample;    /* of each level */
    bool is_complete;        /* every sample is known to have a level */
} Levels;

/*
 * The levels of a series, numbered as they first appear.
 * `labels` is the whole table, grouped by the columns in question.
 */
Levels find_levels(const Series *series, const Groups *labels);

/* How many samples have no level. */
size_t count_unlabelled(const Levels *levels);

/* For levels of one column. */
static inline Text level_name(const Levels *levels, size_t level)
{
    return series_cell(levels->series, levels->first_sample[level], levels->columns.at[0]);
}

/*
 * Renumbers the levels of one column: those chosen, in that order; then numbers by size; then
 * text by its bytes. Returns how many of the chosen there are.
 */
size_t order_levels(Levels *levels, Strings chosen);

/* The list of --levels. Fails unless each is a label of the table, and is there once. */
Strings choose_levels(const Groups *labels, const char *list);

/* The first `count` names, for a message. */
const char *level_names(const Levels *levels, size_t count);

/* A copy of some rows, in the order of values[row]. Equals keep their order. */
size_t *sorted_rows(const size_t *rows, size_t count, const double *values);
