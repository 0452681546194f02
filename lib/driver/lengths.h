/* Telling metres from millimetres, by the size of coordinates. */
#pragma once

#include "driver/series.h"

/* No limb is recorded this many metres from the origin. */
#define FARTHEST_METRES 10

/*
 * A measure is in the unit of its input, whichever that is. But it can't be in two, so this fails
 * if one series seems to be in metres and another in millimetres, unless --any-unit was given.
 */
void check_length_unit(Series *series, Columns channels);
