/* The columns of a regression, and which rows of the table belong to one person. */
#pragma once

#include "filter/options.h"
#include "filter/series.h"
#include "methods/regression/model.h"

typedef enum { SPLIT_LOO, SPLIT_HALF } Split;

enum { MAX_REPEATS = 1000, MAX_FOLDS = 10000, MAX_PERMUTATIONS = 1000000 };

/* The options that every fitting program has. Text that was not given is NULL. */
typedef struct {
    const char *outcome, *train, *subject, *cv, *models, *range;
    Split split;
    size_t repeats, permutations;
    bool each_repeat;
} Fitting;

extern Fitting fitting;
extern const char *const split_names[];

/* clang-format off */
#define FITTING_OPTIONS                                                                            \
    {"y,outcome", "COL", "the column to predict", .text = &fitting.outcome, .required = true},     \
    {"train", "COL", "fit only to the rows in which this column is 1", .text = &fitting.train},       \
    {"subject", "COL", "the column that identifies the person, if it is not subject", .text = &fitting.subject},  \
    {"cv", "COL", "cross-validate, holding out together the rows that share COL; row holds out single rows",         \
     .text = &fitting.cv},                                                                         \
    {"split", "HOW", "leave one out, or split repeatedly into halves", .choice = &fitting.split,                \
     .choices = split_names},                                                                      \
    {"repeats", "N", "the number of splits for --split half", .count = &fitting.repeats, BETWEEN(1, MAX_REPEATS)},       \
    {"each-repeat", NULL, "write the rows once for each repeat, instead of the mean of the repeats",        \
     .flag = &fitting.each_repeat},                                                                \
    {"permutations", "N", "test the predictions of --cv against chance, with N permutations of the people",  \
     .count = &fitting.permutations, BETWEEN(1, MAX_PERMUTATIONS)},                                \
    {"range", "LOW,HIGH", "the limits of the outcome's scale, to which predictions are clipped",           \
     .text = &fitting.range},                                                                      \
    {"models", "FILE", "save the model of each fold in this file", .text = &fitting.models}
/* clang-format on */

typedef struct {
    Plan *plan;
    size_t outcome, train, subject, cv; /* NO_COLUMN for none; so is cv for --cv row */
    Columns features;
    Bounds range;       /* of --range */
    bool least_squares; /* the program sets it, if its fit has no penalty and no selection */

    /*
     * By row of the table, once it is read. Subjects and units are numbered within each group, and
     * are NULL if each row is one.
     */
    const size_t *subject_of; /* for the folds within a fit */
    const size_t *unit_of;    /* for those of --cv */
    const size_t *person_of;  /* for --permutations, which keeps people whole under --cv row too */
    const bool *flagged;      /* by --train; NULL without it */
} Regression;

/* Checks the options, and opens the input. The features are left to the caller. */
Regression open_regression(void);

/* Adds those of a list of names and globs to the features, and returns their places among them. */
Columns add_features(Regression *regression, const char *list);

/* Adds the features of -f. Without it, it takes the one column left. */
void add_fields(Regression *regression);

/* Fails if --cv would put a subject on both sides of a split. */
Table *read_regression(Regression *regression);

/* One group of -g. Its arrays are by the group's own rows. */
typedef struct {
    Cases usable;   /* the rows that have every feature; their `subject` is the unit of --cv */
    Cases training; /* those that also have an outcome, and are flagged */
    Cases people;   /* under --permutations: the usable rows, whose `subject` is the person */
    const bool *trains;
} GroupCases;

/* Warns of the rows that are left out. */
GroupCases gather_cases(const Regression *regression, Series *group);
