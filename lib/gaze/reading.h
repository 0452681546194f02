/*
 * A recording's measures of reading, over any set of event classes (Oubre et al. 2025):
 *
 *     cv = SD / mean,   pct = 100 n(class) / n(saccades),
 *     frequency = n(saccades) / (the summed durations of those saccades and of the fixations).
 */
#pragma once

#include "gaze/events.h"
#include "math/moments.h"

typedef enum { DURATION, DISPLACEMENT, PEAK_SPEED, EVENT_MEASURES } EventMeasure;

/* A bit for each EventClass. */
typedef unsigned ClassSet;

#define CLASS(class) (1u << (class))
#define WITHIN_LINES (CLASS(PROGRESSIVE) | CLASS(REGRESSION))
#define ALL_SACCADES (WITHIN_LINES | CLASS(SWEEP))

typedef struct {
    size_t count;
    const ClassSet *classes; /* each event's own bit */
    const double *measures[EVENT_MEASURES];
    double *scratch; /* room for `count` values */
} Reading;

size_t count_events(const Reading *reading, ClassSet set);
Moments event_moments(const Reading *reading, ClassSet set, EventMeasure measure);
double event_percentage(const Reading *reading, EventClass class, ClassSet saccades);
double saccade_frequency(const Reading *reading, ClassSet saccades);

static inline double variation(Moments m)
{
    return sample_sd(m) / m.mean;
}
