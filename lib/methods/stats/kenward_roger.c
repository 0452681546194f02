#include "methods/stats/kenward_roger.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "math/matrix.h"
#include "sys/basics.h"

/* The common scale comes first. `information` is room for a matrix like W. */
static Status invert_information(const Reml *reml, double *information, double *w)
{
    size_t count = reml->count + 1;
    information[0] = reml->df / 2;
    for (size_t k = 1; k < count; k++) {
        information[k * count] = reml->traces[k - 1] / 2;
        for (size_t l = 1; l <= k; l++)
            information[k * count + l] = reml->trace_products[(k - 1) * reml->count + l - 1] / 2;
    }
    if (cholesky(information, count) != STATUS_OK)
        return STATUS_SINGULAR;
    for (size_t k = 1; k < count; k++)
        if (square(information[k * count + k]) < 1e-11 * reml->magnitudes[k - 1])
            return STATUS_SINGULAR;
    cholesky_inverse(information, count, w);
    return STATUS_OK;
}

Status find_allowance(const Reml *reml, Allowance *allowance)
{
    size_t x = reml->layout->crossed_count, n = reml->strata->width - x - 1,
           count = reml->count + 1;
    if (!allowance->w)
        *allowance = (Allowance){
            n, count, .w = calloc(2 * count * count + (count + 1) * n * n, sizeof(double))};
    if (!allowance->w)
        return STATUS_NO_MEMORY;
    allowance->p = allowance->w + 2 * count * count;
    allowance->covariance = allowance->p + count * n * n;
    Status status = invert_information(reml, allowance->w + count * count, allowance->w);
    for (size_t a = 0; a < n && status == STATUS_OK; a++) {
        for (size_t b = 0; b < n; b++) {
            double excess = 0; /* the scale adds none, as P V U = 0 */
            allowance->p[a * n + b] = a == b;
            for (size_t k = 1; k < count; k++) {
                allowance->p[(k * n + a) * n + b] = first_form(reml, k - 1, x + a, x + b);
                for (size_t l = 1; l < count; l++)
                    excess +=
                        allowance->w[k * count + l] * second_form(reml, k - 1, l - 1, x + a, x + b);
            }
            allowance->covariance[a * n + b] = (a == b) + 2 * excess;
        }
    }
    return status;
}

double adjusted_covariance(const Allowance *allowance, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < allowance->rank; i++)
        sum += a[i] * dot(allowance->covariance + i * allowance->rank, b, allowance->rank);
    return sum;
}

/* Matches the mean and the variance of F. The letters are the paper's, but for m. */
static Approximation match_moments(double a1, double a2, double m)
{
    /* What the rest gives for one contrast or a balanced design, and where it is 0 / 0. */
    const Approximation balanced = {2 * m / a2, 1};
    if (fabs(a1 - m * a2) < 1e-9 * a1 || a2 >= m)
        return balanced;
    double b = (a1 + 6 * a2) / (2 * m), g = ((m + 1) * a1 - (m + 4) * a2) / ((m + 2) * a2);
    double unit = b / (3 * m + 2 * (1 - g)), mean = 1 / (1 - a2 / m);
    double variance =
        2 / m * (1 + g * unit) / (square(1 - (m - g) * unit) * (1 - (m + 2 - g) * unit));
    double df = 4 + (m + 2) / (m * variance / (2 * square(mean)) - 1);
    return df > 2 ? (Approximation){df, df / (mean * (df - 2))} : balanced;
}

Status approximate_f(const Allowance *allowance, const double *contrasts, size_t m,
                     Approximation *approximation)
{
    size_t n = allowance->rank, count = allowance->count;
    double *forms = calloc(count * (m * m + 1) + n, sizeof *forms), a1 = 0, a2 = 0;
    if (!forms)
        return STATUS_NO_MEMORY;
    double *traces = forms + count * m * m, *image = traces + count;
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < m; i++) {
            for (size_t a = 0; a < n; a++)
                image[a] = dot(allowance->p + (k * n + a) * n, contrasts + i * n, n);
            for (size_t j = 0; j < m; j++)
                forms[(k * m + i) * m + j] = dot(image, contrasts + j * n, n);
            traces[k] += forms[(k * m + i) * m + i];
        }
    }
    for (size_t k = 0; k < count; k++) {
        for (size_t l = 0; l < count; l++) {
            a1 += allowance->w[k * count + l] * traces[k] * traces[l];
            a2 += allowance->w[k * count + l] * dot(forms + k * m * m, forms + l * m * m, m * m);
        }
    }
    free(forms);
    *approximation = match_moments(a1, a2, (double)m);
    return STATUS_OK;
}
