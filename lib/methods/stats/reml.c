#include "methods/stats/reml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "math/matrix.h"
#include "math/products_kernel.h"
#include "math/triangle_kernel.h"
#include "sys/basics.h"

Status open_reml(const RandomLayout *layout, const Strata *strata, Reml *reml)
{
    size_t count = layout->parameters, w = strata->width, rows = strata->rows, largest = 0;
    size_t crossed = layout->crossed_count;
    *reml = (Reml){layout, strata, count, calloc(count + 1, sizeof(Parameter)),
                   .df = (double)layout->design->n - (double)(w - crossed - 1)};
    for (size_t b = 0; b < strata->block_count; b++) {
        reml->block_values += strata->blocks[b].size * strata->blocks[b].size;
        largest = max_size(largest, strata->blocks[b].size);
    }
    const struct {
        double **array;
        size_t size;
    } arrays[] = {
        {&reml->l, w * w},
        {&reml->u, rows * w},
        {&reml->crossed, rows * crossed},
        {&reml->residuals, rows * crossed},
        {&reml->residual_images, rows * crossed},
        {&reml->whitened, reml->block_values},
        {&reml->traces, count},
        {&reml->magnitudes, count},
        {&reml->trace_products, count * count},
        {&reml->images, count * rows * w},
        {&reml->forms, count * w * w},
        {&reml->block_g, count * reml->block_values},
        {&reml->room, w * FOLD_ROWS + 2 * largest * largest + rows + count * (2 * count + 1)},
    };
    size_t total = 0;
    for (size_t i = 0; i < COUNT(arrays); i++)
        total += arrays[i].size;
    reml->l = calloc(total, sizeof(double));
    if (!reml->l || !reml->parameters)
        return STATUS_NO_MEMORY;
    for (size_t i = 1; i < COUNT(arrays); i++)
        *arrays[i].array = *arrays[i - 1].array + arrays[i - 1].size;
    for (size_t t = 0, k = 0; t < layout->term_count; t++)
        for (size_t row = 0; row < layout->terms[t].effects; row++)
            for (size_t column = 0; column <= row; column++)
                reml->parameters[k++] = (Parameter){t, row, column};
    return STATUS_OK;
}

void close_reml(Reml *reml)
{
    free(reml->l);
    free(reml->parameters);
}

/* Z F, for q columns of Z that are each a run of `rows` values. */
static void apply_factors(const RandomLayout *layout, const double *factors,
                          const RandomColumn *columns, size_t q, const double *z, size_t rows,
                          double *product)
{
    memset(product, 0, q * rows * sizeof *product);
    for (size_t j = 0; j < q; j++) {
        const TermLayout *term = &layout->terms[columns[j].term];
        for (size_t e = columns[j].effect, from = j; e < term->effects; e++, from++) {
            double factor = factors[parameter_of(term, e, columns[j].effect)];
            for (size_t i = 0; i < rows; i++)
                product[j * rows + i] += factor * z[from * rows + i];
        }
    }
}

/* solve_lower() for many runs of q values, which are too short to be worth a call each. */
static void solve_each(const double *c, size_t q, double *x, size_t count, size_t stride)
{
    for (size_t i = 0; i < q; i++) {
        double inverse = 1 / c[i * q + i];
        for (size_t j = 0; j < count; j++) {
            double sum = x[j * stride + i];
            for (size_t k = 0; k < i; k++)
                sum -= c[i * q + k] * x[j * stride + k];
            x[j * stride + i] = sum * inverse;
        }
    }
}

/* Multiplies a block's R and S by C^-1, where C C' = I + R D R'. Returns ln det C C'. */
static double whiten_block(const Reml *reml, const double *factors, const Block *block, double *r)
{
    size_t q = block->size;
    double *m = reml->room, *c = m + q * q;
    apply_factors(reml->layout, factors, block->columns, q, block->r, q, m);
    for (size_t i = 0; i < q; i++) {
        for (size_t j = 0; j <= i; j++) {
            double sum = i == j;
            for (size_t k = 0; k < q; k++)
                sum += m[k * q + i] * m[k * q + j];
            c[i * q + j] = sum;
        }
    }
    if (cholesky(c, q) != STATUS_OK)
        return INFINITY;
    solve_each(c, q, memcpy(r, block->r, q * q * sizeof *r), q, q);
    solve_each(c, q, reml->u + block->first_row, reml->strata->width, reml->strata->rows);
    return cholesky_log_determinant(c, q);
}

double reml_criterion(Reml *reml, const double *factors)
{
    const Strata *strata = reml->strata;
    size_t w = strata->width, rows = strata->rows, crossed = reml->layout->crossed_count;
    memcpy(reml->u, strata->columns, rows * w * sizeof *reml->u);
    double sum = 0, *r = reml->whitened;
    for (const Block *block = strata->blocks; block < strata->blocks + strata->block_count;
         block++) {
        sum += block->weight * whiten_block(reml, factors, block, r);
        r += block->size * block->size;
    }
    /* A crossed effect is a coefficient like the others, with a row that pulls it towards 0. */
    memcpy(reml->crossed, reml->u, rows * crossed * sizeof *reml->u);
    apply_factors(reml->layout, factors, reml->layout->crossed, crossed, reml->crossed, rows,
                  reml->u);
    memset(reml->l, 0, w * w * sizeof *reml->l);
    for (size_t j = 0; j < crossed; j++)
        reml->l[j * w + j] = 1;
    fold_columns(reml->l, w, reml->u, rows, reml->room);
    for (size_t j = 0; j + 1 < w; j++)
        sum += 2 * log(reml->l[j * w + j]);
    return sum + reml->df * (1 + log(2 * PI * square(reml->l[w * w - 1]) / reml->df));
}

static bool is_nested(const Reml *reml, size_t k)
{
    return reml->layout->terms[reml->parameters[k].term].nested;
}

/*
 * G_k = Z E Z', where E has a 1 for each place that d_k has in the covariance of all the effects.
 * This is the column of the 1 in row j of E, or SIZE_MAX if there is none.
 */
static size_t partner(Parameter parameter, const RandomColumn *columns, size_t j)
{
    size_t effect = columns[j].effect;
    if (columns[j].term != parameter.term)
        return SIZE_MAX;
    return effect == parameter.row      ? j - effect + parameter.column
           : effect == parameter.column ? j - effect + parameter.row
                                        : SIZE_MAX;
}

/* Fills in the blocks of a nested G_k, and returns its trace. */
static double find_block_g(const Reml *reml, size_t k)
{
    const Strata *strata = reml->strata;
    const double *r = reml->whitened;
    double *g = reml->block_g + k * reml->block_values, trace = 0;
    memset(g, 0, reml->block_values * sizeof *g);
    for (const Block *block = strata->blocks; block < strata->blocks + strata->block_count;
         block++) {
        size_t q = block->size;
        for (size_t j = 0; j < q; j++) {
            size_t other = partner(reml->parameters[k], block->columns, j);
            for (size_t a = 0; a < q && other != SIZE_MAX; a++)
                for (size_t b = 0; b < q; b++)
                    g[a * q + b] += r[j * q + a] * r[other * q + b];
        }
        for (size_t a = 0; a < q; a++)
            trace += block->weight * g[a * q + a];
        g += q * q;
        r += q * q;
    }
    return trace;
}

static void apply_nested_g(const Reml *reml, size_t k, const double *x, size_t count,
                           double *images)
{
    const Strata *strata = reml->strata;
    const double *g = reml->block_g + k * reml->block_values;
    memset(images, 0, count * strata->rows * sizeof *images);
    for (const Block *block = strata->blocks; block < strata->blocks + strata->block_count;
         block++) {
        size_t q = block->size;
        for (size_t j = 0, first = block->first_row; j < count; j++, first += strata->rows) {
            for (size_t a = 0; a < q; a++) {
                double sum = 0;
                for (size_t b = 0; b < q; b++)
                    sum += g[a * q + b] * x[first + b];
                images[first + a] = sum;
            }
        }
        g += q * q;
    }
}

/* G_k times each of `count` columns. */
static void apply_g(const Reml *reml, size_t k, const double *x, size_t count, double *images)
{
    if (is_nested(reml, k)) {
        apply_nested_g(reml, k, x, count, images);
        return;
    }
    size_t rows = reml->strata->rows, q = reml->layout->crossed_count;
    const ColumnMatrix z = {reml->crossed, rows, rows};
    double *products = reml->room, *weights = products + q;
    for (size_t c = 0; c < count; c++) {
        BEST(dot_columns)(&z, q, x + c * rows, products);
        for (size_t j = 0; j < q; j++) {
            size_t other = partner(reml->parameters[k], reml->layout->crossed, j);
            weights[j] = other == SIZE_MAX ? 0 : products[other];
        }
        BEST(combine_columns)(&z, q, NULL, weights, images + c * rows);
    }
}

/* tr(E A'B), for a crossed d_k and two matrices with a column for each crossed effect. */
static double crossed_trace(const Reml *reml, size_t k, const double *a, const double *b)
{
    size_t rows = reml->strata->rows;
    double sum = 0;
    for (size_t j = 0; j < reml->layout->crossed_count; j++) {
        size_t other = partner(reml->parameters[k], reml->layout->crossed, j);
        sum += other == SIZE_MAX ? 0 : dot(a + j * rows, b + other * rows, rows);
    }
    return sum;
}

/* tr(G_k G_l), for two nested parameters. */
static double block_trace(const Reml *reml, size_t k, size_t l)
{
    const Strata *strata = reml->strata;
    const double *one = reml->block_g + k * reml->block_values;
    const double *other = reml->block_g + l * reml->block_values;
    double sum = 0;
    for (size_t b = 0, i = 0; b < strata->block_count; b++)
        for (size_t end = i + strata->blocks[b].size * strata->blocks[b].size; i < end; i++)
            sum += strata->blocks[b].weight * one[i] * other[i];
    return sum;
}

static double *image(const Reml *reml, size_t k, size_t column)
{
    return reml->images + (k * reml->strata->width + column) * reml->strata->rows;
}

static double *form_row(const Reml *reml, size_t k, size_t row)
{
    return reml->forms + (k * reml->strata->width + row) * reml->strata->width;
}

static void find_nested_products(const Reml *reml, size_t k)
{
    size_t fitted = reml->strata->width - 1;
    for (size_t l = 0; l <= k; l++) {
        if (!is_nested(reml, l))
            continue;
        double whole = block_trace(reml, k, l);
        double sum =
            whole - 2 * dot(image(reml, k, 0), image(reml, l, 0), fitted * reml->strata->rows);
        for (size_t j = 0; j < fitted; j++)
            sum += dot(form_row(reml, k, j), form_row(reml, l, j), fitted);
        reml->trace_products[k * reml->count + l] = reml->trace_products[l * reml->count + k] = sum;
        reml->magnitudes[k] = whole;
    }
}

/* These come from P Z itself, as the expansion used for nested terms would cancel badly. */
static void find_crossed_traces(const Reml *reml)
{
    size_t rows = reml->strata->rows, fitted = reml->strata->width - 1;
    size_t q = reml->layout->crossed_count;
    const ColumnMatrix u = {reml->u, rows, rows};
    for (size_t j = 0; j < q; j++) {
        double *residual = reml->residuals + j * rows;
        BEST(dot_columns)(&u, fitted, reml->crossed + j * rows, reml->room);
        BEST(combine_columns)(&u, fitted, NULL, reml->room, residual);
        for (size_t i = 0; i < rows; i++)
            residual[i] = reml->crossed[j * rows + i] - residual[i];
    }
    for (size_t l = 0; l < reml->count && q > 0; l++) {
        apply_g(reml, l, reml->residuals, q, reml->residual_images);
        for (size_t k = 0; k < reml->count; k++)
            if (!is_nested(reml, k))
                reml->trace_products[k * reml->count + l] =
                    reml->trace_products[l * reml->count + k] =
                        crossed_trace(reml, k, reml->residuals, reml->residual_images);
        if (!is_nested(reml, l)) {
            reml->traces[l] = crossed_trace(reml, l, reml->crossed, reml->residuals);
            reml->magnitudes[l] = reml->trace_products[l * reml->count + l] + reml->df;
        }
    }
}

void find_traces(Reml *reml)
{
    size_t w = reml->strata->width, rows = reml->strata->rows;
    const ColumnMatrix u = {reml->u, rows, rows};
    for (size_t j = 0; j < w; j++) { /* U = A L^-T */
        BEST(combine_columns)(&u, j, NULL, reml->l + j * w, reml->room);
        for (size_t i = 0; i < rows; i++)
            reml->u[j * rows + i] = (reml->u[j * rows + i] - reml->room[i]) / reml->l[j * w + j];
    }
    for (size_t k = 0; k < reml->count; k++) {
        bool nested = is_nested(reml, k);
        size_t first = nested ? 0 : reml->layout->crossed_count;
        reml->traces[k] = nested ? find_block_g(reml, k) : 0;
        apply_g(reml, k, reml->u + first * rows, w - first, image(reml, k, first));
        for (size_t j = first; j < w; j++)
            BEST(dot_columns)(&u, w, image(reml, k, j), form_row(reml, k, j));
        for (size_t j = 0; j + 1 < w && nested; j++)
            reml->traces[k] -= first_form(reml, k, j, j);
        if (nested)
            find_nested_products(reml, k);
    }
    find_crossed_traces(reml);
}

double first_form(const Reml *reml, size_t k, size_t a, size_t b)
{
    return form_row(reml, k, a)[b];
}

double second_form(const Reml *reml, size_t k, size_t l, size_t a, size_t b)
{
    return dot(image(reml, k, a), image(reml, l, b), reml->strata->rows) -
           dot(form_row(reml, k, a), form_row(reml, l, b), reml->strata->width - 1);
}

/* How an entry of D = F F' changes with an entry of F. */
static double factor_slope(const Reml *reml, const double *factors, Parameter d, Parameter f)
{
    const TermLayout *term = &reml->layout->terms[d.term];
    if (d.term != f.term || f.column > d.column)
        return 0;
    return (f.row == d.row ? factors[parameter_of(term, d.column, f.column)] : 0) +
           (f.row == d.column ? factors[parameter_of(term, d.row, f.column)] : 0);
}

/* The derivatives by the entries of D, and then the chain rule. */
void reml_derivatives(const Reml *reml, const double *factors, double *gradient, double *hessian)
{
    size_t count = reml->count, y = reml->strata->width - 1;
    double *first = reml->room, *second = first + count, *slopes = second + count * count;
    for (size_t k = 0; k < count; k++) {
        double a = first_form(reml, k, y, y);
        first[k] = reml->traces[k] - reml->df * a;
        for (size_t l = 0; l <= k; l++)
            second[k * count + l] = second[l * count + k] =
                reml->df * (2 * second_form(reml, k, l, y, y) - a * first_form(reml, l, y, y)) -
                reml->trace_products[k * count + l];
        for (size_t m = 0; m < count; m++)
            slopes[m * count + k] =
                factor_slope(reml, factors, reml->parameters[k], reml->parameters[m]);
    }
    for (size_t m = 0; m < count; m++) {
        gradient[m] = dot(slopes + m * count, first, count);
        for (size_t n = 0; n <= m; n++) {
            Parameter one = reml->parameters[m], other = reml->parameters[n];
            double sum = 0;
            if (one.term == other.term && one.column == other.column)
                sum = (m == n ? 2 : 1) *
                      first[parameter_of(&reml->layout->terms[one.term], one.row, other.row)];
            for (size_t k = 0; k < count; k++)
                if (slopes[m * count + k] != 0)
                    sum +=
                        slopes[m * count + k] * dot(second + k * count, slopes + n * count, count);
            hessian[m * count + n] = sum;
        }
    }
}
