#include "methods/signal/clock.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

#include "math/moments.h"
#include "sys/basics.h"

double stamp_error(const double *t, size_t n)
{
    return 4 * DBL_EPSILON * greater(fabs(t[0]), fabs(t[n - 1]));
}

static double distance_from_grid(const double *t, size_t n, double step)
{
    double even = 0, odd = 0; /* two running maxima, so that the CPU can overlap the comparisons */
    for (int64_t i = 1; i + 1 < (int64_t)n; i += 2) {
        odd = greater(odd, fabs(t[i] - t[0] - (double)i * step));
        even = greater(even, fabs(t[i + 1] - t[0] - (double)(i + 1) * step));
    }
    return greater(even, odd);
}

/* Rounding to a last decimal of q leaves multiples of q, each within q of the grid. */
static bool is_rounding(const double *t, size_t n, double step, double distance, double noise)
{
    double q = pow(10, ceil(log10(distance - noise)));
    if (q > step / 2)
        return false;
    if (q < step / 1000) /* too fine to matter, however it arose */
        return true;
    for (size_t i = 0; i < n; i++)
        if (fabs(t[i] - q * nearbyint(t[i] / q)) > noise)
            return false;
    return true;
}

Clock read_clock(const double *t, size_t n)
{
    if (n < 2)
        return (Clock){CLOCK_EVEN, NAN, 0};
    Clock clock = {CLOCK_UNEVEN, (t[n - 1] - t[0]) / (double)(n - 1), 1};
    if (clock.step == 0)
        return clock;
    double distance = distance_from_grid(t, n, clock.step);
    double noise = stamp_error(t, n);
    if (distance <= noise || is_rounding(t, n, clock.step, distance, noise)) {
        clock.kind = CLOCK_EVEN;
        return clock;
    }
    double worst = 0;
    for (size_t i = 1; i < n; i++) {
        double deviation = fabs(t[i] - t[i - 1] - clock.step);
        if (deviation > worst) {
            worst = deviation;
            clock.worst = i;
        }
    }
    if (distance < 0.45 * clock.step && worst < 0.45 * clock.step)
        clock.kind = CLOCK_JITTERY;
    return clock;
}

bool comes_in_bursts(const double *t, size_t n)
{
    double mean = (t[n - 1] - t[0]) / (double)(n - 1);
    size_t tiny = 0, long_ones = 0;
    for (size_t i = 1; i < n; i++) {
        tiny += t[i] - t[i - 1] < mean / 20;
        long_ones += t[i] - t[i - 1] > mean / 2;
    }
    return n > 20 && 4 * tiny >= n && 10 * long_ones >= n;
}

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

/* A quantile that is not interpolated, and so is a step that did occur. */
static double step_at(double *steps, size_t count, double p)
{
    double last = (double)(count - 1);
    return quantile(steps, count, last > 0 ? floor(p * last) / last : 0);
}

/* Rows that arrive in a burst are stamped all but alike. Such steps are repeats, however many. */
static double step_quantile(const double *t, size_t n, double p)
{
    enum { ENOUGH = 255 };
    double steps[ENOUGH];
    size_t count = 0, kept = 0, tries = n > 1 ? min_size(n - 1, ENOUGH) : 0;
    for (size_t k = 0, i = 0; k < tries; k++, i++) {
        for (i = max_size(i, k * (n - 1) / tries); i + 1 < n && t[i + 1] == t[i];)
            i++;
        if (i + 1 < n)
            steps[count++] = t[i + 1] - t[i];
    }
    double least = count > 0 ? step_at(steps, count, 0.9) / 20 : 0;
    for (size_t k = 0; k < count; k++)
        if (steps[k] > least)
            steps[kept++] = steps[k];
    return kept > 0 ? step_at(steps, kept, p) : NAN;
}

double sample_step(const double *t, size_t n)
{
    return step_quantile(t, n, 0.5);
}

double longest_usual_step(const double *t, size_t n)
{
    return 1.7 * step_quantile(t, n, 0.75);
}

/*
 * A sample lies off the line between its neighbours by one residual on an even clock, and by
 * another on its stamps. What the even clock gains in squared residual is winsorized at what it
 * would gain without noise, so that a flickering marker cannot outweigh the other samples.
 */
bool sampled_evenly(const double *t, const double *const *x, size_t channels, size_t n)
{
    enum { FEWEST_SAMPLES = 20, MOST_STEPS_OFF = 3 };
    double step = (t[n - 1] - t[0]) / (double)(n - 1);
    if (n < FEWEST_SAMPLES || !(distance_from_grid(t, n, step) < MOST_STEPS_OFF * step))
        return false;
    double gain = 0, possible = 0, variance = 0, noise = 0;
    for (size_t i = 1; i + 1 < n; i++) {
        double share = (t[i] - t[i - 1]) / (t[i + 1] - t[i - 1]), even = 0, stamped = 0, most = 0;
        for (size_t c = 0; c < channels; c++) {
            double rise = x[c][i] - x[c][i - 1], span = x[c][i + 1] - x[c][i - 1];
            if (isnan(rise + span * share))
                continue;
            even += square(rise - span / 2);
            stamped += square(rise - span * share);
            most += square(span * (share - 0.5));
        }
        double residual = lesser(even, stamped) / (double)channels;
        gain += greater(-most, lesser(stamped - even, most));
        possible += most;
        variance += most * lesser(most, 4 * residual);
        noise += sqrt(residual) / (double)n;
    }
    variance += possible * square(2 * noise); /* a few residuals may be small by chance */
    return gain > 0.3 * possible && gain > 3 * sqrt(variance); /* noise alone gains up to 0.25 */
}

double typical_rate(const double *t, size_t n)
{
    Clock clock = read_clock(t, n);
    if (!(clock.step > 0))
        return NAN;
    double usual = clock.kind == CLOCK_UNEVEN ? sample_step(t, n) : clock.step;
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
