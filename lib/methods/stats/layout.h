/*
 * Where a mixed model's random effects stand in the computation.
 *
 * One grouping factor, usually the person, cuts the rows into blocks. A term whose levels each lie
 * within one block is nested: it makes no two blocks depend on each other, so it is handled a block
 * at a time. The other terms are crossed, and their effects are handled as columns beside X.
 */
#pragma once

#include <stdbool.h>

#include "math/status.h"
#include "methods/stats/regressors.h"

enum { MAX_RANDOM_TERMS = 16, MAX_RANDOM_COLUMNS = 2000 };

/* A column of Z: one effect, such as the slope, at one level of a term. A level's are adjacent. */
typedef struct {
    uint16_t term, effect;
} RandomColumn;

typedef struct {
    bool nested;
    size_t effects;
    size_t first_parameter; /* of the lower triangle of its covariance, by row */
    /*
     * The effects' regressors, a run of n values for each, made orthonormal so that neither their
     * units nor their origins matter; NULL for a lone intercept. The originals are `scale` z.
     */
    double *z, *scale;
    size_t *column_of_level; /* among the nested columns, or the crossed ones */
} TermLayout;

typedef struct {
    const Design *design;
    size_t term_count, parameters;
    TermLayout terms[MAX_RANDOM_TERMS];
    size_t blocks;
    const size_t *block_of_row; /* NULL if all the rows are one block */
    size_t *block_starts;       /* block b has the nested columns from block_starts[b] */
    RandomColumn *nested, *crossed;
    size_t crossed_count;
} RandomLayout;

/*
 * A model with no random term is laid out as one block with an intercept of no variance, which
 * centres its columns. STATUS_SINGULAR if a term's effects depend on each other, and
 * STATUS_OUT_OF_RANGE if one block, or the crossed terms, have over MAX_RANDOM_COLUMNS effects.
 * Free the layout even if this fails.
 */
Status lay_out_effects(const Design *design, RandomLayout *layout);
void free_layout(RandomLayout *layout);

/* Whether each level of a term lies in one block. If so, `block_of_level` says which. */
bool nests_within(const RandomTerm *term, const size_t *block_of_row, size_t n,
                  size_t *block_of_level);

static inline size_t parameter_of(const TermLayout *term, size_t row, size_t column)
{
    return term->first_parameter + row * (row + 1) / 2 + column;
}
