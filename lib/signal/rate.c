#include "signal/rate.h"

#include <float.h>
#include <math.h>

#include "math/basics.h"
#include "math/moments.h"
#include "signal/clock.h"

static double roundest_within(double x, double doubt)
{
    int leading = (int)floor(log10(x));
    for (int place = leading; place > leading - DBL_DIG; place--) {
        double unit = pow(10, fabs((double)place));
        double rounded = place < 0 ? round(x * unit) / unit : round(x / unit) * unit;
        if (fabs(rounded - x) <= doubt)
            return rounded;
    }
    return x;
}

/* Keeps the steps longer than a bound, and returns their number. */
static size_t keep_longer(double *steps, size_t count, double bound)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (steps[i] > bound)
            steps[kept++] = steps[i];
    return kept;
}

/* A quantile that is not interpolated, and so is a step that did occur. */
static double step_at(double *steps, size_t count, double p)
{
    double last = (double)(count - 1);
    return quantile(steps, count, last > 0 ? floor(p * last) / last : 0);
}

/* Rows that arrive in a burst are stamped all but alike. Such steps are repeats, however many. */
static double median_step(const double *t, size_t n, double *steps)
{
    for (size_t i = 1; i < n; i++)
        steps[i - 1] = t[i] - t[i - 1];
    size_t count = keep_longer(steps, n - 1, 0);
    count = keep_longer(steps, count, step_at(steps, count, 0.9) / 20);
    return step_at(steps, count, 0.5);
}

double typical_rate(const double *t, size_t n, double *scratch)
{
    Clock clock = read_clock(t, n);
    if (!(clock.step > 0))
        return NAN;
    double usual = clock.kind == CLOCK_UNEVEN ? median_step(t, n, scratch) : clock.step;
    double least = INFINITY, most = 0, skipped = 0;
    size_t count = 0, breaks = 0;
    for (size_t i = 1; i < n; i++) {
        double step = t[i] - t[i - 1];
        if (fabs(step - usual) > 0.51 * usual) {
            skipped += step;
            breaks += step > 0;
            continue;
        }
        count++;
        least = lesser(least, step);
        most = greater(most, step);
    }

    /* The errors of neighbouring steps cancel, so only the ends of each unbroken stretch count. */
    double duration = t[n - 1] - t[0] - skipped, rate = (double)count / duration;
    double doubt = (most - least + stamp_error(t, n)) * sqrt((double)breaks + 1) / duration;
    return roundest_within(rate, rate * lesser(doubt, 0.01));
}
