#include "methods/stats/layout.h"

#include <math.h>
#include <stdlib.h>

#include "math/matrix.h"
#include "sys/basics.h"

/* Gram-Schmidt, to a mean square of 1. */
static Status standardise_effects(const Design *design, const RandomTerm *term, TermLayout *layout)
{
    size_t n = design->n, d = term->effects;
    layout->scale = calloc(d * d, sizeof *layout->scale);
    if (!layout->scale)
        return STATUS_NO_MEMORY;
    layout->scale[0] = 1;
    if (d == 1 && term->regressors[0].count == 0)
        return STATUS_OK;
    layout->z = malloc(n * d * sizeof *layout->z);
    if (!layout->z)
        return STATUS_NO_MEMORY;
    for (size_t e = 0; e < d; e++) {
        regressor_values(design, term->regressors[e], 0, n, layout->z + e * n);
        if (!extend_basis(layout->z, e, n, layout->scale + e * d))
            return STATUS_SINGULAR;
    }
    for (size_t i = 0; i < n * d; i++)
        layout->z[i] *= sqrt((double)n);
    for (size_t i = 0; i < d * d; i++)
        layout->scale[i] /= sqrt((double)n);
    return STATUS_OK;
}

bool nests_within(const RandomTerm *term, const size_t *block_of_row, size_t n,
                  size_t *block_of_level)
{
    for (size_t level = 0; level < term->level_count; level++)
        block_of_level[level] = term->levels == block_of_row ? level : SIZE_MAX;
    for (size_t i = 0; i < n && term->levels != block_of_row; i++) {
        size_t *block = &block_of_level[term->levels[i]];
        if (*block != SIZE_MAX && *block != block_of_row[i])
            return false;
        *block = block_of_row[i];
    }
    return true;
}

/*
 * Takes one term's levels as the blocks, and returns roughly the arithmetic that a fit would take.
 * It leaves the block of each nested level in column_of_level.
 */
static double try_blocks(RandomLayout *layout, const RandomTerm *blocks)
{
    const double passes = 100; /* over the reduced rows, for one over the data */
    const Design *design = layout->design;
    double nested = 0, width = (double)design->p + 1;
    layout->block_of_row = blocks->levels;
    layout->blocks = blocks->level_count;
    for (size_t t = 0; t < design->term_count; t++) {
        const RandomTerm *term = &design->terms[t];
        TermLayout *own = &layout->terms[t];
        own->nested = nests_within(term, blocks->levels, design->n, own->column_of_level);
        *(own->nested ? &nested : &width) += (double)(term->level_count * term->effects);
    }
    return (double)design->n * square(width) +
           passes * (nested + width) * (square(width) + square(nested / (double)layout->blocks));
}

static void choose_blocks(RandomLayout *layout)
{
    const Design *design = layout->design;
    size_t best = 0;
    double least = INFINITY;
    for (size_t t = 0; t < design->term_count && design->term_count > 1; t++) {
        double cost = try_blocks(layout, &design->terms[t]);
        best = cost < least ? t : best;
        least = lesser(cost, least);
    }
    try_blocks(layout, &design->terms[best]);
}

/* A counting sort of the nested effects by block. block_starts[b + 1] is the cursor of block b. */
static Status number_columns(RandomLayout *layout)
{
    const RandomTerm *terms = layout->design->terms;
    size_t *starts = calloc(layout->blocks + 2, sizeof *starts), total = 0, largest = 0;
    layout->block_starts = starts;
    if (!starts)
        return STATUS_NO_MEMORY;
    for (size_t t = 0; t < layout->term_count; t++) {
        total += terms[t].level_count * terms[t].effects;
        for (size_t level = 0; layout->terms[t].nested && level < terms[t].level_count; level++)
            starts[layout->terms[t].column_of_level[level] + 2] += terms[t].effects;
    }
    for (size_t b = 0; b < layout->blocks; b++) {
        largest = max_size(largest, starts[b + 2]);
        starts[b + 2] += starts[b + 1];
    }
    layout->nested = calloc(total + 1, sizeof *layout->nested);
    if (!layout->nested)
        return STATUS_NO_MEMORY;
    layout->crossed = layout->nested + starts[layout->blocks + 1];
    for (size_t t = 0; t < layout->term_count; t++) {
        const TermLayout *term = &layout->terms[t];
        for (size_t level = 0; level < terms[t].level_count; level++) {
            size_t *next =
                term->nested ? &starts[term->column_of_level[level] + 1] : &layout->crossed_count;
            term->column_of_level[level] = *next;
            for (size_t e = 0; e < term->effects; e++)
                (term->nested ? layout->nested : layout->crossed)[(*next)++] =
                    (RandomColumn){(uint16_t)t, (uint16_t)e};
        }
    }
    return max_size(largest, layout->crossed_count) > MAX_RANDOM_COLUMNS ? STATUS_OUT_OF_RANGE
                                                                         : STATUS_OK;
}

Status lay_out_effects(const Design *design, RandomLayout *layout)
{
    *layout = (RandomLayout){design, design->term_count, .blocks = 1};
    for (size_t t = 0; t < design->term_count; t++) {
        TermLayout *term = &layout->terms[t];
        term->effects = design->terms[t].effects;
        term->first_parameter = layout->parameters;
        layout->parameters = parameter_of(term, term->effects, 0);
        term->column_of_level = calloc(design->terms[t].level_count, sizeof(size_t));
        Status status = term->column_of_level ? standardise_effects(design, &design->terms[t], term)
                                              : STATUS_NO_MEMORY;
        if (status != STATUS_OK)
            return status;
    }
    if (design->term_count > 0)
        choose_blocks(layout);
    Status status = number_columns(layout);
    if (status == STATUS_OK && design->term_count == 0)
        layout->block_starts[1] = 1;
    return status;
}

void free_layout(RandomLayout *layout)
{
    for (size_t t = 0; t < layout->term_count; t++) {
        free(layout->terms[t].z);
        free(layout->terms[t].scale);
        free(layout->terms[t].column_of_level);
    }
    free(layout->block_starts);
    free(layout->nested);
}
