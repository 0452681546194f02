/* The moments that a lab has marked in a recording, as rows of t, label and context. */
#pragma once

#include "formats/mocap/capture.h"

typedef struct {
    double t;
    Text label, context; /* the context is a side, such as Left; it may be empty */
    size_t order;        /* in the file */
} CaptureEvent;

/* Zeroed, it is empty. */
typedef struct {
    size_t count;
    CaptureEvent *at;
} CaptureEvents;

void add_event(CaptureEvents *events, double t, Text label, Text context);

/* The time of the nearest frame, if t is within `tolerance` of it; or else t. The rate may be NaN.
 */
double snap_to_frame(double t, double rate, double tolerance);

/* Makes the events, in order of time, the capture's frames. */
void begin_events(Capture *capture, CaptureEvents events);
