/* The design matrix of a formula, for the complete rows of one series. */
#pragma once

#include "commands/lmm/frame.h"
#include "methods/stats/regressors.h"

#define NO_TERM SIZE_MAX

typedef struct {
    const ModelFrame *frame;
    Series rows; /* those that are complete */
    Design design;
    Levels *levels;     /* by variable, for the names of a factor's levels */
    FormulaTerm *terms; /* by regressor */
    RandomTerm *random; /* the design's, with room for MAX_RANDOM_PARTS */
    Columns *groupings; /* by random term */
    size_t person_term; /* the random term whose levels are the people, or NO_TERM */
} FormulaModel;

/* False, after unmeasured(), if no row is complete or a factor has just one level. */
bool build_model(Series *series, const ModelFrame *frame, FormulaModel *model);

/* "x", "group=stroke:x" or "(intercept)". */
const char *regressor_name(const FormulaModel *model, Regressor regressor);
