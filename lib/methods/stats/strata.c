#include "methods/stats/strata.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "math/matrix.h"
#include "math/ranks.h"
#include "math/triangle_kernel.h"
#include "sys/basics.h"
#include "sys/threads.h"

/* The rows are cut into shares by their number alone, so that threads can't change the sums. */
enum { ROWS_A_SHARE = 1 << 15, MOST_SHARES = 8 };

typedef struct {
    const RandomLayout *layout;
    size_t width, shares;
    size_t *triangle_starts;   /* by block */
    double *triangles;         /* each block's Z'Z, and then R' */
    double *sums, *solutions;  /* by nested column: Z'W and then S; and R^-1 S */
    double *remainders, *rows; /* by share: its triangle, and FOLD_ROWS rows of W */
} Reduction;

void fold_columns(double *l, size_t q, const double *columns, size_t rows, double *room)
{
    for (size_t first = 0; first < rows; first += FOLD_ROWS) {
        size_t count = min_size(FOLD_ROWS, rows - first);
        for (size_t j = 0; j < q; j++)
            memcpy(room + j * FOLD_ROWS, columns + j * rows + first, count * sizeof *room);
        BEST(fold_rows)(l, q, room, count);
    }
}

static size_t block_size(const RandomLayout *layout, size_t b)
{
    return layout->block_starts[b + 1] - layout->block_starts[b];
}

/* Where one effect stands in some rows, and its values there. */
typedef struct {
    size_t columns[FOLD_ROWS];
    double z[FOLD_ROWS];
} Effect;

static void find_effect(const RandomLayout *layout, RandomColumn which, size_t first, size_t rows,
                        Effect *effect)
{
    const TermLayout *term = &layout->terms[which.term];
    const size_t *levels = layout->term_count ? layout->design->terms[which.term].levels : NULL;
    for (size_t i = 0; i < rows; i++) {
        effect->columns[i] = levels ? term->column_of_level[levels[first + i]] + which.effect : 0;
        effect->z[i] = term->z ? term->z[which.effect * layout->design->n + first + i] : 1;
    }
}

/* Steps through the nested effects, or the crossed ones. Start from {0, UINT16_MAX}. */
static bool next_effect(const RandomLayout *layout, bool nested, RandomColumn *which)
{
    which->effect++;
    if (layout->term_count == 0)
        return nested && which->effect == 0;
    for (; which->term < layout->term_count; which->term++, which->effect = 0) {
        const TermLayout *term = &layout->terms[which->term];
        if (term->nested == nested && which->effect < term->effects)
            return true;
    }
    return false;
}

static size_t fill_rows(const RandomLayout *layout, size_t first, double *w)
{
    const Design *design = layout->design;
    size_t rows = min_size(FOLD_ROWS, design->n - first);
    memset(w, 0, layout->crossed_count * FOLD_ROWS * sizeof *w);
    Effect effect;
    for (RandomColumn which = {0, UINT16_MAX}; next_effect(layout, false, &which);) {
        find_effect(layout, which, first, rows, &effect);
        for (size_t i = 0; i < rows; i++)
            w[effect.columns[i] * FOLD_ROWS + i] = effect.z[i];
    }
    for (size_t j = 0; j <= design->p; j++)
        design_column(design, j, first, rows, w + (layout->crossed_count + j) * FOLD_ROWS);
    return rows;
}

static void add_products(const Reduction *r, size_t first, size_t rows, const Effect *one,
                         const Effect *other)
{
    const RandomLayout *layout = r->layout;
    for (size_t i = 0; i < rows; i++) {
        size_t b = layout->block_of_row ? layout->block_of_row[first + i] : 0;
        size_t start = layout->block_starts[b];
        r->triangles[r->triangle_starts[b] + (one->columns[i] - start) * block_size(layout, b) +
                     other->columns[i] - start] += one->z[i] * other->z[i];
    }
}

static void sum_blocks(const Reduction *r)
{
    const RandomLayout *layout = r->layout;
    Effect effect, earlier;
    for (size_t first = 0; first < layout->design->n; first += FOLD_ROWS) {
        size_t rows = fill_rows(layout, first, r->rows);
        for (RandomColumn one = {0, UINT16_MAX}; next_effect(layout, true, &one);) {
            find_effect(layout, one, first, rows, &effect);
            for (size_t i = 0; i < rows; i++)
                for (size_t j = 0; j < r->width; j++)
                    r->sums[effect.columns[i] * r->width + j] +=
                        effect.z[i] * r->rows[j * FOLD_ROWS + i];
            add_products(r, first, rows, &effect, &effect);
            RandomColumn other = {0, UINT16_MAX};
            while (next_effect(layout, true, &other) && memcmp(&other, &one, sizeof one) != 0) {
                find_effect(layout, other, first, rows, &earlier);
                add_products(r, first, rows, &effect, &earlier);
            }
        }
    }
}

/*
 * Cholesky's method, where a column of Z that earlier ones determine gets a row of zeroes. Then S
 * solves R'S = Z'W, and the least-squares solution solves R x = S.
 */
static void factor_block(const Reduction *r, size_t b)
{
    size_t q = block_size(r->layout, b), w = r->width, start = r->layout->block_starts[b];
    double *l = r->triangles + r->triangle_starts[b];
    double *s = r->sums + start * w, *x = r->solutions + start * w;
    for (size_t i = 0; i < q; i++) {
        double *row = l + i * q;
        for (size_t k = 0; k < i; k++)
            row[k] = l[k * q + k] > 0 ? (row[k] - dot(row, l + k * q, k)) / l[k * q + k] : 0;
        double pivot = row[i] - dot(row, row, i);
        row[i] = pivot > 1e-11 * row[i] ? sqrt(pivot) : 0;
        for (size_t j = 0; j < w; j++) {
            for (size_t k = 0; k < i; k++)
                s[i * w + j] -= row[k] * s[k * w + j];
            x[i * w + j] = s[i * w + j] = row[i] > 0 ? s[i * w + j] / row[i] : 0;
        }
    }
    for (size_t i = q; i-- > 0;) {
        for (size_t j = 0; j < w && l[i * q + i] > 0; j++) {
            x[i * w + j] /= l[i * q + i];
            for (size_t k = 0; k < i; k++)
                x[k * w + j] -= l[i * q + k] * x[i * w + j];
        }
    }
}

static void fold_remainders(void *context, size_t share)
{
    const Reduction *r = context;
    size_t w = r->width, n = r->layout->design->n;
    double *values = r->rows + share * w * FOLD_ROWS;
    Effect effect;
    for (size_t first = share * FOLD_ROWS; first < n; first += r->shares * FOLD_ROWS) {
        size_t rows = fill_rows(r->layout, first, values);
        for (RandomColumn which = {0, UINT16_MAX}; next_effect(r->layout, true, &which);) {
            find_effect(r->layout, which, first, rows, &effect);
            for (size_t i = 0; i < rows; i++)
                for (size_t j = 0; j < w; j++)
                    values[j * FOLD_ROWS + i] -=
                        effect.z[i] * r->solutions[effect.columns[i] * w + j];
        }
        BEST(fold_rows)(r->remainders + share * w * w, w, values, rows);
    }
}

static Block block_at(const Reduction *r, size_t b)
{
    return (Block){block_size(r->layout, b), 0, 1, r->layout->nested + r->layout->block_starts[b],
                   r->triangles + r->triangle_starts[b]};
}

static bool same_stratum(Block a, Block b)
{
    bool same = a.size == b.size && memcmp(a.columns, b.columns, a.size * sizeof *a.columns) == 0;
    for (size_t i = 0; same && i < a.size * a.size; i++)
        same = a.r[i] == b.r[i];
    return same;
}

/* The order puts the blocks of a stratum together. Returns where the one at `first` ends. */
static size_t stratum_end(const Reduction *r, const size_t *order, size_t first)
{
    size_t end = first + 1;
    while (end < r->layout->blocks &&
           same_stratum(block_at(r, order[first]), block_at(r, order[end])))
        end++;
    return end;
}

/* Adds a block whose S, read row by row, is every `stride`-th of some values. */
static void add_block(Strata *strata, Block block, const double *s, size_t stride)
{
    const Block *last = strata->block_count > 0 ? &strata->blocks[strata->block_count - 1] : NULL;
    block.first_row = last ? last->first_row + last->size : strata->width;
    for (size_t i = 0; i < block.size; i++)
        for (size_t j = 0; j < strata->width; j++)
            strata->columns[j * strata->rows + block.first_row + i] =
                s[(i * strata->width + j) * stride];
    strata->blocks[strata->block_count++] = block;
}

/* With each S as one long row, the rows of their triangle have the same cross-products. */
static Status add_stratum(Strata *strata, const Reduction *r, const size_t *members, size_t count)
{
    const size_t *starts = r->layout->block_starts;
    Block block = block_at(r, members[0]);
    size_t length = block.size * r->width;
    if (count <= length) {
        for (size_t i = 0; i < count; i++)
            add_block(strata, block, r->sums + starts[members[i]] * r->width, 1);
        return STATUS_OK;
    }
    double *l = calloc(length * (length + FOLD_ROWS) + 1, sizeof *l);
    if (!l)
        return STATUS_NO_MEMORY;
    double *room = l + length * length;
    for (size_t first = 0; first < count; first += FOLD_ROWS) {
        size_t rows = min_size(FOLD_ROWS, count - first);
        for (size_t i = 0; i < rows; i++)
            for (size_t j = 0; j < length; j++)
                room[j * FOLD_ROWS + i] = r->sums[starts[members[first + i]] * r->width + j];
        BEST(fold_rows)(l, length, room, rows);
    }
    block.weight = (double)count / (double)length;
    for (size_t i = 0; i < length; i++)
        add_block(strata, block, l + i, length);
    free(l);
    return STATUS_OK;
}

/* `keys` and `order` are room for a value a block. */
static Status list_strata(const Reduction *r, double *keys, size_t *order, Strata *strata)
{
    size_t blocks = r->layout->blocks, w = r->width, count = 0;
    for (size_t b = 0; b < blocks; b++) {
        Block block = block_at(r, b);
        for (size_t i = 0; i < block.size * block.size; i++)
            keys[b] += block.r[i] / sqrt((double)i + 1);
    }
    if (sort_order(keys, blocks, order) != STATUS_OK)
        return STATUS_NO_MEMORY;
    strata->rows = w;
    for (size_t first = 0, end = 0; first < blocks; first = end) {
        end = stratum_end(r, order, first);
        size_t q = block_size(r->layout, order[first]), kept = min_size(end - first, q * w);
        count += kept;
        strata->rows += kept * q;
    }
    strata->columns = calloc(strata->rows * w, sizeof *strata->columns);
    strata->blocks = calloc(count + 1, sizeof *strata->blocks);
    Status status = strata->columns && strata->blocks ? STATUS_OK : STATUS_NO_MEMORY;
    for (size_t j = 0; j < w && status == STATUS_OK; j++)
        memcpy(strata->columns + j * strata->rows, r->remainders + j * w, w * sizeof(double));
    for (size_t first = 0, end = 0; first < blocks && status == STATUS_OK; first = end) {
        end = stratum_end(r, order, first);
        status = add_stratum(strata, r, order + first, end - first);
    }
    return status;
}

Status reduce_design(const RandomLayout *layout, size_t jobs, Strata *strata)
{
    size_t w = layout->crossed_count + layout->design->p + 1, blocks = layout->blocks;
    size_t shares = min_size(layout->design->n / ROWS_A_SHARE + 1, MOST_SHARES);
    size_t sums = layout->block_starts[blocks] * w;
    *strata = (Strata){.width = w};
    Reduction r = {layout, w, shares, .triangle_starts = calloc(2 * blocks + 1, sizeof(size_t))};
    if (!r.triangle_starts)
        return STATUS_NO_MEMORY;
    for (size_t b = 0; b < blocks; b++)
        r.triangle_starts[b + 1] =
            r.triangle_starts[b] + block_size(layout, b) * block_size(layout, b);
    strata->triangles = r.triangles = calloc(r.triangle_starts[blocks] + 1, sizeof(double));
    r.sums = calloc(2 * sums + shares * w * (w + FOLD_ROWS) + blocks, sizeof(double));
    Status status = STATUS_NO_MEMORY;
    if (r.triangles && r.sums) {
        r.solutions = r.sums + sums;
        r.remainders = r.solutions + sums;
        r.rows = r.remainders + shares * w * w;
        sum_blocks(&r);
        for (size_t b = 0; b < blocks; b++)
            factor_block(&r, b);
        parallel_for(jobs, shares, fold_remainders, &r);
        for (size_t share = 1; share < shares; share++)
            fold_columns(r.remainders, w, r.remainders + share * w * w, w, r.rows);
        status = list_strata(&r, r.rows + shares * w * FOLD_ROWS, r.triangle_starts + blocks + 1,
                             strata);
    }
    free(r.sums);
    free(r.triangle_starts);
    return status;
}

void free_strata(Strata *strata)
{
    free(strata->columns);
    free(strata->blocks);
    free(strata->triangles);
}
