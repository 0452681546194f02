/* What the parts of detect_gaze() share: a recording, its velocity and its noise. */
#pragma once

#include "methods/gaze/detect.h"
#include "sys/basics.h"

/* A position, a displacement or a velocity; or a limit for each axis of one. */
typedef struct {
    double x, y;
} Vector2;

/* Step i lies between samples i and i + 1. */
typedef struct {
    const DetectSpec *spec;
    const double *t, *x, *y; /* x and y are NaN where track is lost */
    size_t steps;
    GazeLabel *labels;
    double step;    /* the usual one, in seconds */
    size_t reach;   /* a velocity's window has this many more steps on either side */
    double window;  /* its length, in seconds */
    size_t stretch; /* the number of steps that share an estimate of the noise */
    Vector2 *noise; /* m, by stretch */
} Detector;

static inline double dot(Vector2 a, Vector2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double length_of(Vector2 v)
{
    return sqrt(dot(v, v));
}

/* Over 1 if v lies outside the ellipse that has these half-axes. */
static inline double ellipse_ratio(Vector2 v, Vector2 limit)
{
    return square(v.x / limit.x) + square(v.y / limit.y);
}

static inline Vector2 displacement(const Detector *d, size_t from, size_t to)
{
    return (Vector2){d->x[to] - d->x[from], d->y[to] - d->y[from]};
}

/* NaN beside lost track. */
static inline Vector2 velocity(const Detector *d, size_t i)
{
    size_t from = i - min_size(i, d->reach), to = min_size(i + 1 + d->reach, d->steps);
    double time = d->t[to] - d->t[from];
    double rate = is_long_gap(time - d->window + d->step, d->step) ? NAN : 1 / time;
    Vector2 moved = displacement(d, from, to);
    return (Vector2){moved.x * rate, moved.y * rate};
}

/* max(least, factor m) for each axis, at step i. */
static inline Vector2 threshold(const Detector *d, size_t i, double factor, double least)
{
    Vector2 m = d->noise[i / d->stretch];
    return (Vector2){greater(factor * m.x, least), greater(factor * m.y, least)};
}

/* Whether step i is fast enough for the peak of a saccade. */
static inline bool is_fast(const Detector *d, size_t i)
{
    return ellipse_ratio(velocity(d, i), threshold(d, i, d->spec->factor, d->spec->min_peak)) >= 1;
}

/* The nearest whole number of steps, but no more than the recording has. */
static inline size_t steps_in(const Detector *d, double seconds)
{
    return (size_t)clamp(seconds / d->step + 0.5, 0, (double)d->steps);
}

/* noise.c. Sets `stretch` and `noise`, which the caller frees. */
Status estimate_noise(Detector *d);

/* lost.c. Labels each sample as fixation or, if lost, as blink. Returns whether any is lost. */
bool label_lost(const Detector *d);

/* Interpolates the brief gaps in x and y, the detector's own arrays, and labels them fixation. */
void bridge_dropouts(const Detector *d, double *x, double *y);

/* Extends each blink over the movement of the eyelid. */
void widen_blinks(const Detector *d);

/* shifts.c. A step in position, just before a sample. */
typedef struct {
    size_t sample;
    Vector2 size;
} Shift;

/* Finds the first one of at least `least` degrees among the samples from `first` up to `end`. */
bool find_shift(const Detector *d, size_t first, size_t end, double least, Shift *shift);
