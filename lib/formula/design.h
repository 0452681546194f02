/* The design matrix of a formula, for the complete rows of one series. */
#pragma once

#include "formula/frame.h"
#include "stats/regressors.h"

enum { MAX_REGRESSORS = 512 };

typedef struct {
    const Frame *frame;
    Design design;
    Levels *levels; /* by variable, for the names of a factor's levels */
    Term *terms;    /* by regressor */
} Model;

/* False, after unmeasured(), if no row is complete or a factor has just one level. */
bool build_model(Series *series, const Frame *frame, Model *model);

/* "x", "group=stroke:x" or "(intercept)". */
const char *regressor_name(const Model *model, size_t j);
