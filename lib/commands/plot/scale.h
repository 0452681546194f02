/* An axis at its final length: where each coordinate falls, and its round ticks. */
#pragma once

#include "commands/plot/figure.h"

/* The sizes of a figure's lettering and ticks, in pixels. */
#define TICK_FONT 11.0
#define LABEL_FONT 12.0
#define TITLE_FONT 14.0
#define LINE_HEIGHT 1.25 /* in units of the font's size */

enum { EDGE = 10, TICK_LENGTH = 4, TICK_GAP = 7 };

typedef struct {
    double at;         /* a coordinate */
    const char *label; /* NULL for a minor tick */
} Tick;

typedef struct {
    Span span;
    double from, to; /* the pixels of span.low and span.high */
    size_t count;
    Tick *ticks;
} AxisScale;

static inline double scaled(const AxisScale *scale, double coordinate)
{
    return scale->from +
           (coordinate - scale->span.low) / span_length(scale->span) * (scale->to - scale->from);
}

/* The scales of a panel of the given size, with its top left corner at 0, 0. */
void scale_panel(const Figure *figure, size_t panel, const double size[AXES],
                 AxisScale scales[AXES]);

/* Gives a scale of numbers its ticks. */
void choose_ticks(AxisScale *scale, const Axis *axis, bool horizontal);

double widest_label(const AxisScale *scale);

/* The span, widened about its middle if it is too short to be divided. */
Span with_length(Span span);

/* A round number: 1, 2 or 5 times a power of ten. */
typedef struct {
    int digit, power;
} RoundStep;

/* The least that is no smaller than a positive size. */
RoundStep round_step(double size);
double step_size(RoundStep step);
