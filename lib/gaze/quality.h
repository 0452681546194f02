/* How good a recording's samples are (Oubre et al. 2025). */
#pragma once

#include "gaze/gaze.h"

typedef struct {
    size_t count;
    const double *t, *x, *y;
    const GazeLabel *labels; /* or NULL */
    Extent screen[2];        /* a size of NaN has no outside */
} GazeSamples;

/* In percent of the samples that the recording should have. Each sample counts once. */
typedef struct {
    double missing, outside, bad;
} GazeQuality;

/* t[n-1] - t[0] and one step, to the nanosecond. */
double gaze_duration(const double *t, size_t n);

/*
 * A sample is missing if it is lost, in a blink, or absent from the clock. It is outside if it
 * lies beyond an edge of the screen by `margin` percent of the screen's size, or more.
 */
GazeQuality gaze_quality(const GazeSamples *samples, double margin);
