/*
 * Steps in position. The shift s at a sample is the mean position over the next W seconds less
 * that over the last W. Averaging removes most of the noise that hides a small saccade's velocity.
 */
#include "methods/gaze/detector.h"

static const double SIDE = 0.1;          /* W */
static const double MOVING = 0.01;       /* half the duration of a small saccade */
static const double SHIFT_FACTOR = 0.35; /* the part of K that a shift needs */
static const double SEPARATION = 3.5;    /* a shift's least size, in SDs of the samples around it */

/* With half of W, a step keeps all of its shift, but steady pursuit keeps little over half. */
static const double SHARPNESS = 0.75;

static Vector2 mean_position(const Detector *d, size_t first, size_t count)
{
    Vector2 sum = {0, 0};
    for (size_t i = first; i < first + count; i++)
        sum = (Vector2){sum.x + d->x[i], sum.y + d->y[i]};
    return (Vector2){sum.x / (double)count, sum.y / (double)count};
}

/* From the `side` samples on either side of sample i, without the `skipped` nearest ones. */
static Vector2 shift_at(const Detector *d, size_t i, size_t side, size_t skipped)
{
    Vector2 before = mean_position(d, i - side, side - skipped);
    Vector2 after = mean_position(d, i + skipped, side - skipped);
    return (Vector2){after.x - before.x, after.y - before.y};
}

/* The shift at sample i + 1, from that at i. */
static inline Vector2 next_shift(const Detector *d, Vector2 s, size_t i, size_t side)
{
    double weight = 1 / (double)side;
    return (Vector2){s.x + weight * (d->x[i + side] - 2 * d->x[i] + d->x[i - side]),
                     s.y + weight * (d->y[i + side] - 2 * d->y[i] + d->y[i - side])};
}

/* The SD of each axis about the means of the two sides. It is never quite 0. */
static Vector2 pooled_sd(const Detector *d, size_t i, size_t side, size_t skipped)
{
    Vector2 squares = {1e-12, 1e-12};
    size_t count = side - skipped;
    for (size_t first = i - side; first <= i + skipped; first += side + skipped) {
        Vector2 mean = mean_position(d, first, count);
        for (size_t k = first; k < first + count; k++) {
            squares.x += square(d->x[k] - mean.x);
            squares.y += square(d->y[k] - mean.y);
        }
    }
    double freedom = (double)(2 * count - 2);
    return (Vector2){sqrt(squares.x / freedom), sqrt(squares.y / freedom)};
}

/* Both tests leave out the samples in which the eye would be moving. */
static bool is_step(const Detector *d, Shift shift, size_t side)
{
    size_t i = shift.sample, moving = max_size(steps_in(d, MOVING), 1);
    Vector2 s = shift_at(d, i, side, moving);
    return dot(shift_at(d, i, side / 2, moving), s) >= SHARPNESS * dot(s, s) &&
           ellipse_ratio(s, pooled_sd(d, i, side, moving)) >= square(SEPARATION);
}

bool find_shift(const Detector *d, size_t first, size_t end, double least, Shift *shift)
{
    size_t side = max_size(steps_in(d, SIDE), 4);
    if (first + 2 * side > end)
        return false;
    double factor = SHIFT_FACTOR * d->spec->factor * d->window, largest = 0;
    Vector2 s = shift_at(d, first + side, side, 0);
    for (size_t i = first + side;; s = next_shift(d, s, i++, side)) {
        double ratio =
            dot(s, s) > square(least) ? ellipse_ratio(s, threshold(d, i, factor, least)) : 0;
        if (ratio > 1 && ratio > largest) {
            largest = ratio;
            *shift = (Shift){i, s};
        }
        bool at_end = i + side == end;
        if (largest > 0 && (at_end || i > shift->sample + side / 2)) {
            if (is_step(d, *shift, side))
                return true;
            largest = 0;
        }
        if (at_end)
            return false;
    }
}
