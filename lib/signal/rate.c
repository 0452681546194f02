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

/* Of an even count it is the lower of the middle two, and so a step that did occur. */
static double median_step(const double *t, size_t n, double *steps)
{
    size_t count = 0;
    for (size_t i = 1; i < n; i++)
        if (t[i] > t[i - 1])
            steps[count++] = t[i] - t[i - 1];
    size_t middle = (count - 1) / 2;
    return quantile(steps, count, count > 1 ? (double)middle / (double)(count - 1) : 0);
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
    double noise = 4 * DBL_EPSILON * greater(fabs(t[0]), fabs(t[n - 1]));
    double duration = t[n - 1] - t[0] - skipped, rate = (double)count / duration;
    double doubt = (most - least + noise) * sqrt((double)breaks + 1) / duration;
    return roundest_within(rate, rate * lesser(doubt, 0.01));
}
