#include "signal/clock.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

#include "math/basics.h"

double stamp_error(const double *t, size_t n)
{
    return 4 * DBL_EPSILON * greater(fabs(t[0]), fabs(t[n - 1]));
}

static double distance_from_grid(const double *t, size_t n, double step)
{
    double even = 0, odd = 0; /* two maxima do not wait for each other */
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
