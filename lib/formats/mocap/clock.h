/*
 * Text formats print time to few decimals: at 60 Hz the steps read 17, 16 and 17 ms, which makes a
 * steady speed waver by 6%. So each file is searched, once, for a steady clock behind its stamps.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* t = (frame - frame_at_zero) / rate */
typedef struct {
    double rate, frame_at_zero;
} FrameClock;

typedef struct {
    size_t count;
    const double *frames, *stamps;
} Stamped;

/*
 * A clock that gives every stamp, to the decimals that it has. The stated rate, which may be NaN,
 * is tried first. False if there is none, and the stamps should be used as they are.
 */
bool find_clock(Stamped rows, double stated_rate, FrameClock *clock);
