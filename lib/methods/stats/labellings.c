#include "methods/stats/labellings.h"

#include <math.h>
#include <stdlib.h>

#include "math/distributions.h"
#include "math/moments.h"
#include "math/random.h"
#include "methods/stats/labellings_kernel.h"
#include "sys/threads.h"

/* If 1 - r^2 is below this, the residual is only rounding. It keeps t large but finite. */
#define LEAST_RESIDUAL 1e-12

/* The two-sided p whose critical values weigh the groups' variances. */
#define WEIGHTING_P 0.001

enum { MOST_TASKS = 64, LEAST_TASK_ROWS = 1 << 15 };
enum { PADDING = 16 }; /* between the lists of two tasks, so that they share no cache line */

static double t_of_r(double r, double df)
{
    return r * sqrt(df / greater(1 - r * r, LEAST_RESIDUAL));
}

/* These two write the terms of one point, and return whether t is defined there. If not, it is 0.
 */

static bool scale_pairs(const Labellings *all, size_t j, double *values)
{
    const double *const *const *curves = all->test->curves;
    double squares = 0, size = 0;
    for (size_t i = 0; i < all->people; i++) {
        values[i] = curves[0][i][j] - curves[1][i][j];
        squares += square(values[i]);
        size += square(curves[0][i][j]);
    }
    if (squares <= 1e-26 * size) /* the differences are only rounding */
        return false;
    double scale = 1 / sqrt((double)all->people * squares);
    for (size_t i = 0; i < all->people; i++) {
        all->terms[all->people * all->width + j] += scale * values[i];
        all->terms[i * all->width + j] = -2 * scale * values[i];
    }
    return true;
}

static bool scale_groups(const Labellings *all, size_t j, double *values)
{
    const CurveTest *test = all->test;
    size_t first = test->counts[0] != all->smaller;
    for (size_t i = 0; i < all->people; i++)
        values[i] = i < all->smaller ? test->curves[first][i][j]
                                     : test->curves[1 - first][i - all->smaller][j];
    Moments m = moments(values, all->people);
    if (!varies(m))
        return false;
    double sizes = (double)test->counts[0] * (double)test->counts[1] / (double)all->people;
    double scale = (first == 0 ? 1 : -1) / sqrt(sizes * m.squares);
    for (size_t i = 0; i < all->people; i++)
        all->terms[i * all->width + j] = scale * (values[i] - m.mean);
    return true;
}

/*
 * If the values have the sum 0 and the sum of squares 1, and those of the smaller group have s and
 * q, the square of t's denominator is a (q - s^2 / n_1) + b (1 - q - s^2 / n_2), where a and b are
 * the groups' w / (n (n - 1)). The terms add up to s / sqrt(sizes).
 */
static Status separate_variances(Labellings *all)
{
    double n1 = (double)all->smaller, n2 = (double)all->people - n1, sizes = n1 * n2 / (n1 + n2);
    double ratio =
        square(t_critical(WEIGHTING_P / 2, n1 - 1) / t_critical(WEIGHTING_P / 2, n2 - 1));
    double w2 = 1 / (sizes * (ratio / n1 + 1 / n2));
    double a = ratio * w2 / (n1 * (n1 - 1)), b = w2 / (n2 * (n2 - 1)), c = a / n1 + b / n2;
    size_t cells = all->people * all->width;
    all->divisors = malloc((cells + all->width) * sizeof(double));
    if (!all->divisors)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < cells + all->width; i++)
        all->divisors[i] = i < cells ? (a - b) / c * square(all->terms[i]) : b / (c * sizes);
    all->df = 1 / (c * square(sizes));
    return STATUS_OK;
}

static void count_labellings(Labellings *all)
{
    const CurveTest *test = all->test;
    double count = 1;
    for (size_t k = 1; k <= all->smaller; k++)
        count =
            test->paired ? 2 * count : count * (double)(all->people - all->smaller + k) / (double)k;
    all->exact = count <= (double)test->most_exact;
    all->mirrored = all->exact && test->counts[0] == test->counts[1];
    all->count = all->exact ? (size_t)count : test->draws;
}

static Status make_pascal_triangle(Labellings *all)
{
    size_t row = all->smaller + 1, *c = all->binomials = calloc(all->people * row, sizeof *c);
    if (!c)
        return STATUS_NO_MEMORY;
    for (size_t n = 0; n < all->people; n++) {
        c[n * row] = 1;
        for (size_t k = 1; k < row && n > 0; k++)
            c[n * row + k] = c[(n - 1) * row + k - 1] + c[(n - 1) * row + k];
    }
    return STATUS_OK;
}

Status prepare_labellings(const CurveTest *test, Labellings *all)
{
    size_t people = test->counts[0] + (test->paired ? 0 : test->counts[1]);
    size_t width = round_up(test->points, SUM_BLOCK);
    *all = (Labellings){test,
                        .people = people,
                        .smaller = min_size(test->counts[0], test->counts[1]),
                        .width = width,
                        .df = (double)people - (test->paired ? 1 : 2),
                        .terms = calloc((people + 1) * width, sizeof(double)),
                        .t = calloc(max_size(2 * width, people), sizeof(double)),
                        .chosen = calloc(people, sizeof(size_t))};
    if (!all->terms || !all->t || !all->chosen)
        return STATUS_NO_MEMORY;
    bool defined = false;
    for (size_t j = 0; j < test->points; j++)
        defined |= (test->paired ? scale_pairs : scale_groups)(all, j, all->t);
    if (!defined)
        return STATUS_CONSTANT;
    if (test->counts[0] != test->counts[1] && !test->pooled && separate_variances(all) != STATUS_OK)
        return STATUS_NO_MEMORY;
    count_labellings(all);
    return all->exact && !test->paired ? make_pascal_triangle(all) : STATUS_OK;
}

void free_labellings(Labellings *all)
{
    free(all->terms);
    free(all->divisors);
    free(all->binomials);
    free(all->t);
    free(all->chosen);
}

/* These two list the people whom labelling k chooses, and return how many they are. */

static size_t choose_pairs(const Labellings *all, size_t k, size_t *chosen)
{
    Random random = random_stream(all->test->seed, k);
    uint64_t swapped = k;
    size_t count = 0;
    for (size_t i = 0; i < all->people; i++, swapped >>= 1) {
        if (!all->exact && k > 0 && i % 64 == 0)
            swapped = random_bits(&random);
        chosen[count] = i;
        count += swapped & 1;
    }
    return count;
}

static size_t choose_group(const Labellings *all, size_t k, size_t *chosen)
{
    size_t n = all->people, wanted = all->smaller;
    if (all->exact) { /* the combination at place k in dictionary order */
        for (size_t i = 0, count = 0; count < wanted; i++) {
            size_t with_i = all->binomials[(n - 1 - i) * (wanted + 1) + wanted - count - 1];
            size_t taken = k < with_i;
            chosen[count] = i;
            count += taken;
            k -= (1 - taken) * with_i;
        }
        return wanted;
    }
    Random random = random_stream(all->test->seed, k);
    for (size_t i = 0; i < n; i++)
        chosen[i] = i;
    for (size_t i = 0; i < wanted && k > 0; i++) {
        size_t other = i + random_below(&random, n - i), person = chosen[other];
        chosen[other] = chosen[i];
        chosen[i] = person;
    }
    return wanted;
}

static size_t choose(const Labellings *all, size_t k, size_t *chosen)
{
    return (all->test->paired ? choose_pairs : choose_group)(all, k, chosen);
}

/* Sums the terms or the divisors of the chosen people, and returns the largest absolute sum. */
static double sum_chosen(const Labellings *all, const double *rows, const size_t *chosen,
                         size_t count, double *sums)
{
    return BEST(sum_rows)(rows + all->people * all->width, rows, all->width, chosen, count, sums);
}

static double largest_r(const Labellings *all, size_t k, size_t *chosen)
{
    size_t count = choose(all, k, chosen);
    if (!all->divisors)
        return sum_chosen(all, all->terms, chosen, count, NULL);
    const double *divisors = all->divisors;
    return sqrt(BEST(largest_ratio)(all->terms, divisors, divisors[all->people * all->width],
                                    all->width, chosen, count));
}

const double *labelling_t(Labellings *all, size_t labelling, double least)
{
    double least_r = 0.999 * least / sqrt(all->df + square(least));
    double *r = all->t, *divisor = r + all->width;
    size_t count = choose(all, labelling, all->chosen);
    sum_chosen(all, all->terms, all->chosen, count, r);
    if (all->divisors)
        sum_chosen(all, all->divisors, all->chosen, count, divisor);
    for (size_t j = 0; j < all->test->points && all->divisors; j++)
        r[j] /= sqrt(divisor[j]);
    for (size_t j = 0; j < all->test->points; j++)
        all->t[j] = fabs(r[j]) > least_r ? t_of_r(r[j], all->df) : 0;
    return all->t;
}

typedef struct {
    const Labellings *all;
    size_t count, per_task;
    size_t *chosen; /* by task */
    double *maxima;
} Search;

static void search_block(void *context, size_t task)
{
    const Search *search = context;
    const Labellings *all = search->all;
    size_t first = task * search->per_task,
           *chosen = search->chosen + task * (all->people + PADDING);
    for (size_t k = first; k < min_size(first + search->per_task, search->count); k++) {
        search->maxima[k] = t_of_r(largest_r(all, k, chosen), all->df);
        if (all->mirrored)
            search->maxima[all->count - 1 - k] = search->maxima[k];
    }
}

Status largest_t(const Labellings *all, double *maxima)
{
    size_t count = all->mirrored ? all->count / 2 : all->count;
    size_t per_task = max_size(count / MOST_TASKS, LEAST_TASK_ROWS / all->people) + 1;
    size_t tasks = (count + per_task - 1) / per_task;
    Search search = {all, count, per_task,
                     .chosen = calloc(tasks * (all->people + PADDING), sizeof(size_t))};
    search.maxima = maxima;
    if (!search.chosen)
        return STATUS_NO_MEMORY;
    parallel_for(all->test->jobs, tasks, search_block, &search);
    free(search.chosen);
    return STATUS_OK;
}
