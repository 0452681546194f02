/* What a tracker's points may hide: samples at which it had lost them, and another unit. */
#pragma once

#include "driver/series.h"

/* No limb is recorded this many metres from the origin. */
#define FARTHEST_METRES 10

/* Notes which points the plan reads, in whole or in part. */
void find_tracks(Plan *plan);

/*
 * Makes gaps of the samples at which all of a point's coordinates hold one code, such as 0 or 1e8,
 * if the point leaps there or back. A point that moves to the origin, or rests there, is left.
 */
void blank_lost_track(const Series *series);

/*
 * A measure is in the unit of its input, whichever that is. But it can't be in two, so this fails
 * if one series seems to be in metres and another in millimetres, unless --any-unit was given.
 */
void check_length_unit(Series *series, Columns channels);
