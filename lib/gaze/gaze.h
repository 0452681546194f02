/* What the methods for gaze share. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* What the eye is doing at a sample. Where two labels apply, the later one wins. */
typedef enum { GAZE_UNLABELLED, GAZE_FIXATION, GAZE_SACCADE, GAZE_BLINK, GAZE_LABELS } GazeLabel;

/* Some exports write a lost position as 1e+08. No true one comes near this, in any unit. */
#define GAZE_PLACEHOLDER 1e6

/* The screen along one axis, in pixels. */
typedef struct {
    double start, size;
} Extent;

/* Whether a sample is missing, or is one of the placeholders for that: 0, 0 or a huge number. */
static inline bool gaze_is_lost(double x, double y)
{
    return !(fabs(x) < GAZE_PLACEHOLDER && fabs(y) < GAZE_PLACEHOLDER) || (x == 0 && y == 0);
}
