/*
 * Whether a movement's bounds and peak depend on what happened in gaps. The search of onset.h is
 * run twice more, with the lowest and with the highest speed that is plausible near each gap.
 */
#pragma once

#include "methods/motion/onset.h"
#include "methods/signal/bridge.h"

typedef struct {
    const Trajectory *path;
    OnsetSearch searches[2];
    Movement movements[2];
    bool found[2];
    double *speeds; /* for free() */
} GapScenarios;

/* `of_speed` says that the bridged path is the speed itself, and not a position. */
Status open_scenarios(const OnsetSearch *search, const Bridged *bridged, bool of_speed,
                      GapScenarios *scenarios);

/*
 * A bound that moves by over 5% of the duration is no longer seen, and such a peak becomes NaN.
 * Nor is a bound seen that lies just beside an open gap.
 * Give the movements in order. With `first_only`, one that a gap may hide before it counts too.
 */
void doubt_movement(GapScenarios *scenarios, bool first_only, Movement *movement);
