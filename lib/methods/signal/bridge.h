/*
 * Filling the gaps of a path that can't hide anything, and describing the others.
 *
 * A gap is a run of NaN, or of rows that the clock shows to be absent. A brief one is filled by a
 * weighted mean of polynomials through the samples beside it. They are tried on artificial gaps of
 * the same length nearby, where the truth is known, to weigh them and to see that the best is good
 * enough. A longer gap is filled only if the point is at rest in one place on both sides of it.
 */
#pragma once

#include <stdint.h>

#include "math/status.h"
#include "methods/signal/trajectory.h"

/* The most time, in seconds, that a brief gap lacks. */
#define BRIEF_GAP 0.1

/* A gap this long, in seconds, could hold a whole movement; one there and back takes twice that. */
#define SHORTEST_MOVEMENT 0.5

/* A gap that was not filled. */
typedef struct {
    size_t first, end; /* its samples in the bridged path */
    double duration;   /* from the last sample before it to the first one after */
    double chord;      /* the distance between those two; 0 at an end of the recording */
    double speed[2];   /* just before it, and just after; at an end, the known one twice */
    bool at_end;
} OpenGap;

#define ABSENT_SAMPLE SIZE_MAX

typedef struct {
    Trajectory
        path; /* with samples for absent rows: all of a filled gap's, and two of an open one's */
    const size_t
        *origin; /* each one's number in the input, or ABSENT_SAMPLE; NULL if it had no gap */
    const bool *filled; /* NULL likewise */
    double filled_time, longest_filled;
    double fill_error; /* how far the point may have been from any filled sample */
    const OpenGap *gaps;
    size_t gap_count, filled_count;
    void *memory; /* for free() */
} Bridged;

/* A path with no gap. */
static inline Bridged unbroken(Trajectory path)
{
    return (Bridged){.path = path};
}

/*
 * A fill that is measured must be accurate. One that only carries a filter across the gap need not
 * be, as even a rough one disturbs the samples beside it less than a new start would.
 */
typedef enum { FILL_TO_MEASURE, FILL_TO_FILTER } FillUse;

/* Times must rise. `brief` is at most BRIEF_GAP; with 0, no gap is filled. STATUS_TOO_FEW if all is
 * gap. */
Status bridge_gaps(const Trajectory *path, double brief, FillUse use, Bridged *bridged);
