#include "formats/mocap/clock.h"

#include <math.h>

#include "sys/basics.h"

/* The unit of the last decimal that the stamps need: 0.001 for 1.017. From 0.1 to 1e-7. */
static double stamp_resolution(const double *stamps, size_t count)
{
    double per_second = 10;
    for (size_t i = 0; i < count; i++)
        while (per_second < 1e7 &&
               fabs(stamps[i] * per_second - rint(stamps[i] * per_second)) > 1e-9 * per_second)
            per_second *= 10;
    return 1 / per_second;
}

/* At a true rate, the stamps differ from frame / rate by a constant, give or take their rounding.
 */
static bool fits_rate(Stamped rows, double rate, double spread, FrameClock *clock)
{
    double low = INFINITY, high = -INFINITY, step = 1 / rate;
    for (size_t i = 0; i < rows.count; i++) {
        double offset = rows.stamps[i] - rows.frames[i] * step;
        low = lesser(offset, low);
        high = greater(offset, high);
    }
    /* Most files have a frame at t = 0. Stamps that were cut, and not rounded, lie to one side. */
    double middle = (low + high) / 2 * rate, whole = rint(middle);
    bool on_frame = high - whole * step < 0.999 * spread && whole * step - low < 0.999 * spread;
    *clock = (FrameClock){rate, on_frame ? -whole : -middle};
    return high - low < (on_frame ? 1.001 : 0.999) * spread;
}

/* By least squares. */
static double fitted_rate(Stamped rows)
{
    double mean = 0, squares = 0, products = 0;
    for (size_t i = 0; i < rows.count; i++)
        mean += rows.frames[i];
    mean /= (double)rows.count;
    for (size_t i = 0; i < rows.count; i++) {
        squares += square(rows.frames[i] - mean);
        products += (rows.frames[i] - mean) * (rows.stamps[i] - rows.stamps[0]);
    }
    return squares / products;
}

bool find_clock(Stamped rows, double stated_rate, FrameClock *clock)
{
    enum { FEWEST_ROWS = 10 };
    const double finest = 5e-7;
    double resolution = stamp_resolution(rows.stamps, rows.count);
    if (stated_rate > 0 && fits_rate(rows, stated_rate, greater(resolution, 1e-6), clock))
        return true;

    /*
     * Fine or evenly spaced stamps need no mending. In those as coarse as half a step, a missing
     * row could pass for rounding.
     */
    double rate = fitted_rate(rows);
    if (rows.count < FEWEST_ROWS || resolution < finest || !(rate > 0 && rate * resolution < 0.5) ||
        fits_rate(rows, rate, resolution / 100, clock))
        return false;

    /* The rate with the fewest decimals that fits, such as 60 or 59.94, is the likeliest. */
    for (int shift = 1; shift <= 1000; shift *= 10)
        if (rate * shift > 1 && fits_rate(rows, rint(rate * shift) / shift, resolution, clock))
            return true;
    return fits_rate(rows, rate, 1.25 * resolution, clock); /* a fitted rate is not exact */
}
