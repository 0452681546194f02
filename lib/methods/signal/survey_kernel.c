#include "methods/signal/survey_kernel.h"

#include <math.h>

#include "sys/basics.h"
#include "sys/vector.h"

Survey KERNEL(survey_signal)(const double *x, size_t n)
{
    Vector least = vector_of(INFINITY), most = -least, bend = {0};
    VectorMask whole = bend == 0, flat = ~whole;
    size_t i = 0;
    for (; i + LANES + 2 <= n; i += LANES) {
        Vector a = vector_load(x + i), b = vector_load(x + i + 1), c = vector_load(x + i + 2);
        Vector second = (a - b) + (c - b);
        least = vector_min(a, least);
        most = vector_max(a, most);
        bend = vector_max(second * second, bend);
        whole &= a <= most;
        flat |= (a == b) & (b == c);
    }
    Survey survey = {INFINITY, -INFINITY, 0, false, false};
    for (size_t lane = 0; lane < LANES; lane++)
        survey = (Survey){lesser(least[lane], survey.least), greater(most[lane], survey.most),
                          greater(sqrt(bend[lane]), survey.bend), survey.has_gap || !whole[lane],
                          survey.has_repeats || flat[lane]};
    for (; i < n; i++) {
        double second = i + 2 < n ? fabs((x[i] - x[i + 1]) + (x[i + 2] - x[i + 1])) : 0;
        survey = (Survey){lesser(x[i], survey.least), greater(x[i], survey.most),
                          greater(second, survey.bend), survey.has_gap || isnan(x[i]),
                          survey.has_repeats || (i + 2 < n && second == 0 && x[i] == x[i + 1])};
    }
    return survey;
}

bool KERNEL(has_gap)(const double *x, size_t n)
{
    VectorMask whole = (Vector){0} == 0;
    size_t i = 0;
    for (; i + LANES <= n; i += LANES)
        whole &= vector_load(x + i) <= INFINITY;
    bool found = false;
    for (size_t lane = 0; lane < LANES; lane++)
        found |= !whole[lane] || (i + lane < n && isnan(x[i + lane]));
    return found;
}
