/*
 * Whether the gaps in a path could change a measure by over 5%.
 *
 * In an open gap the point is taken to have gone at least along the chord, and plausibly at the
 * speed that it had beside the gap. A gap that is long enough for a whole movement may also hold as
 * much movement as any other time in the recording.
 */
#pragma once

#include "methods/motion/hull.h"
#include "methods/signal/bridge.h"

#define NOTABLE_CHANGE 0.05

typedef struct {
    double chords;   /* the sum of the gaps' chords */
    double distance; /* how much more than that the gaps could hide */
    double speed;    /* the highest speed that they could hide; infinite if any */
    double share;    /* of the recording's time that they take */
    bool keeps_form; /* they can't change the path's outline, or a mean over time */
} GapEffects;

/* The highest plausible speed in one gap: the top of a bell that covers its chord. */
double top_speed_in_gap(const OpenGap *gap);

GapEffects gap_effects(const Bridged *bridged);

/* Whether filled gaps could change a thin hull. That of a straight path has no area to change. */
bool fills_change_area(const Bridged *bridged, Hull hull);

/* The same for a coordinate's mean range over windows of some width. */
bool fills_change_range(const Bridged *bridged, size_t axis, double width, double range);

/*
 * Measures of smoothness rest on the sum of squares of a path's second or third differences. This
 * is the share of that sum which the filled gaps could hold, going by the samples around them.
 */
double roughness_in_gaps(const Bridged *bridged, size_t order);

/* Whether a gap was filled in the first or last tenth of a reach, where it is least smooth. */
bool gap_near_an_end(const Bridged *bridged);

/*
 * Whether the peak speed of samples from ... to - 1 lies in or beside a filled gap that has a much
 * lower speed at one edge. The movement starts or stops abruptly there, so a smooth fill
 * overshoots.
 */
bool gap_spoils_peak(const Bridged *bridged, size_t from, size_t to);

/* Whether a filled gap lies at a peak of speed so flat, or so split, that it could move it. */
bool gap_rivals_peak(const Bridged *bridged, const double *t, const double *speed, size_t n,
                     size_t peak_at);
