/* Whether time stamps are evenly spaced. */
#pragma once

#include <stddef.h>

typedef enum {
    CLOCK_EVEN,    /* exactly, or but for rounding in print: 0, .003, .006, .008 */
    CLOCK_JITTERY, /* each stamp is nearest its own place on the even grid; none is dropped */
    CLOCK_UNEVEN,
} ClockKind;

typedef struct {
    ClockKind kind;
    double step;  /* (t[n-1] - t[0]) / (n - 1); NaN for one stamp */
    size_t worst; /* if uneven, the sample whose step from the one before is most unusual */
} Clock;

Clock read_clock(const double *t, size_t n);
