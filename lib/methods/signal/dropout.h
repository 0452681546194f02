/*
 * Finding the samples at which a tracker had lost a point, but wrote numbers all the same.
 *
 * Each function marks samples in `lost`, and makes them NaN in every coordinate.
 */
#pragma once

#include <stdint.h>

#include "math/status.h"
#include "methods/signal/trajectory.h"

typedef enum {
    LOST_NOT,
    LOST_CODE,       /* a number that stands for no position, such as 0, 0 or -9999 */
    LOST_CONFIDENCE, /* the tracker's own doubt */
    LOST_LEAP,       /* a spike, a swap with another marker, or a junk first or last row */
    LOST_FROZEN,     /* the last position, repeated while the limb moved on */
    LOST_ONE_EYE,    /* gaze averaged with an eye at 0, 0 */
    LOST_SPEED,      /* faster than the user allows */
    LOST_RULES,
} LostRule;

enum { MOST_AXES = 3, FEWEST_FOR_LEAPS = 20 };

typedef struct {
    size_t n, dimensions;
    const double *t; /* or NULL */
    double *x[MOST_AXES];
    uint8_t *lost; /* each sample's LostRule */
} TrackedPoint;

static inline Trajectory tracked_path(const TrackedPoint *point)
{
    return (Trajectory){point->n, point->dimensions, point->t, (const double *const *)point->x};
}

/* A sample that is a gap already is left unmarked. */
static inline void mark_lost(const TrackedPoint *point, size_t i, LostRule rule)
{
    for (size_t a = 0; a < point->dimensions; a++) {
        point->lost[i] = isnan(point->x[a][i]) ? point->lost[i] : (uint8_t)rule;
        point->x[a][i] = NAN;
    }
}

/* Whether a number is one that programs write for a missing value. */
typedef bool IsCode(double value);

/*
 * Samples whose coordinates all hold one code, if the point leaps there and back. With two or more
 * coordinates, 0 counts as a code. A point that moves to the origin, or rests there, is left.
 */
void find_codes(const TrackedPoint *point, IsCode *is_code);

/* For gaze on a screen, which leaps by nature: the trackers' codes, and LOST_ONE_EYE. */
void find_gaze_codes(const TrackedPoint *point, IsCode *is_code);

/*
 * A jump is a step that differs from the median of the five steps around it by far more than those
 * nearby differ from each other. A median follows an impact or a tremor, so those make no jumps.
 * The samples between a jump out and a jump back are LOST_LEAP. Repeats of one position that end in
 * a jump are LOST_FROZEN. In a point that often moves by jumps, as gaze does, only brief leaps
 * count.
 */
Status find_leaps(const TrackedPoint *point);

/*
 * A tracker that jitters even at rest, and hardly ever repeats a position, has frozen if it does
 * so twice in a row. So has any noisy one that stops dead from speed until the recording ends.
 */
Status find_freezes(const TrackedPoint *point);

/* Whether a coordinate's largest second difference leaves room for a jump, in a path this large. */
bool may_leap(const double *x, size_t n, double bend, double extent);

/* Samples that the point could reach from the last good one only at over this speed. */
void find_fast(const TrackedPoint *point, double max_speed);
