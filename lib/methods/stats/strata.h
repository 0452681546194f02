/*
 * The data of a mixed model, reduced to a few rows.
 *
 * Let W be the columns of the crossed effects, X and y. In each block, a rotation turns the nested
 * effects' columns Z into a triangle R of q rows, and W into q rows S beside it. The rest of W is
 * free of nested effects, and only its cross-products matter, so one triangle stands for that of
 * all the blocks. Blocks with the same R, such as people with equally many rows, form a stratum,
 * and a few can stand for any number of them. After this no step depends on the number of rows.
 */
#pragma once

#include "methods/stats/layout.h"

typedef struct {
    size_t size;      /* q */
    size_t first_row; /* of S */
    double weight;    /* how many blocks this one stands for */
    const RandomColumn *columns;
    const double *r; /* the lower triangle of R', q by q */
} Block;

typedef struct {
    size_t rows, width;
    double *columns; /* of W, a run of `rows` values for each; the rows in no block come first */
    size_t block_count;
    Block *blocks;
    double *triangles; /* what the blocks' r point into */
} Strata;

/* Free the result even if this fails. */
Status reduce_design(const RandomLayout *layout, size_t jobs, Strata *strata);
void free_strata(Strata *strata);

/*
 * Updates a lower triangle L so that L L' grows by A'A, for q columns of A that are each a run of
 * `rows` values. `room` is for q FOLD_ROWS values.
 */
void fold_columns(double *l, size_t q, const double *columns, size_t rows, double *room);
