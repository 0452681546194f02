/*
 * Where the parts of a figure go on the page, in pixels. Text is measured, so that none collides.
 */
#pragma once

#include "plot/scale.h"

#define LABEL_FONT 12.0
#define TITLE_FONT 14.0
#define LINE_HEIGHT 1.25 /* in units of the font's size */

enum { EDGE = 10, TICK_LENGTH = 4, TICK_GAP = 7 };

typedef struct {
    Point corner; /* top left */
    AxisScale scales[AXES];
    bool labelled[AXES]; /* a shared axis is labelled only at the edge of the grid */
    Strings title;
} PanelFrame;

typedef struct {
    double size[AXES];
    double panel_size[AXES];
    PanelFrame *frames;
    Span grid[AXES];
    double turn; /* of the labels of x, in degrees */
    Strings title, labels[AXES];
    double label_start[AXES]; /* the top of the label of x, and the left of that of y */
    Point legend_corner;
} Layout;

/* The result may be larger than the size asked for, if its parts would not fit in that. */
Layout lay_out(const Figure *figure);

static inline double block_height(Strings lines, double font)
{
    return (double)lines.count * font * LINE_HEIGHT;
}
