/* The noise of a recording's velocity, stretch by stretch. */
#include <stdlib.h>

#include "math/moments.h"
#include "methods/gaze/detector.h"

static const double STRETCH = 2; /* seconds */

/* The median speed of normal noise in two dimensions, over the median |v| of one axis. */
static const double SPEED_PER_AXIS = 1.75;

/* How much of the median speed may be smooth movement, such as pursuit, in degrees a second. */
static const double SMOOTH_SPEED = 10;

/*
 * Slow trackers spread saccades over up to a third of their samples, which raises the median. So
 * there it is taken again, without the values over both this many medians (3 SD) and this speed.
 */
static const double MOVING_FACTOR = 4.5;
static const double MOVING_SPEED = 50;

enum { VALUES_USED = 101 };

typedef double Measure(const Detector *d, size_t i);

static double speed_x(const Detector *d, size_t i)
{
    return fabs(velocity(d, i).x);
}

static double speed_y(const Detector *d, size_t i)
{
    return fabs(velocity(d, i).y);
}

/* The third difference, which smooth movement hardly changes, scaled to |v| for white noise. */
static double jitter_x(const Detector *d, size_t i)
{
    if (i + 3 > d->steps)
        return NAN;
    const double *x = d->x + i;
    return fabs(x[3] - 3 * x[2] + 3 * x[1] - x[0]) / (sqrt(10) * d->window);
}

/* From the median over an even spread of the stretch's steps; 0 if all are lost. */
static inline double noise_from(const Detector *d, Measure *measure, size_t first)
{
    double values[VALUES_USED];
    size_t length = min_size(d->stretch, d->steps - first), count = min_size(length, VALUES_USED);
    for (size_t k = 0; k < count; k++)
        values[k] = measure(d, first + k * length / count);
    count = drop_missing(values, count, values);
    double median = quantile(values, count, 0.5);
    if (count == 0 || d->reach > 0)
        return SPEED_PER_AXIS * greater(median, 0);
    size_t still = 0;
    for (size_t k = 0; k < count; k++)
        still += values[k] <= greater(MOVING_FACTOR * median, MOVING_SPEED);
    return SPEED_PER_AXIS * quantile(values, count, 0.5 * (double)still / (double)count);
}

/*
 * In sustained flutter the median speed in x is movement and not noise. Flutter is horizontal and
 * smooth, so the noise in x is believed only as far as that in y, or the jitter, supports it.
 */
static Vector2 stretch_noise(const Detector *d, size_t first)
{
    Vector2 m = {noise_from(d, speed_x, first), noise_from(d, speed_y, first)};
    if (m.x > SMOOTH_SPEED + m.y)
        m.x = lesser(m.x, SMOOTH_SPEED + greater(m.y, noise_from(d, jitter_x, first)));
    return m;
}

Status estimate_noise(Detector *d)
{
    size_t stretches = d->steps / max_size(steps_in(d, STRETCH), 1);
    d->stretch = (d->steps + stretches - 1) / stretches;
    d->noise = calloc(stretches, sizeof *d->noise);
    if (!d->noise)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < d->steps; i += d->stretch)
        d->noise[i / d->stretch] = stretch_noise(d, i);
    return STATUS_OK;
}
