/* The position of gaze in any of the units that kasc and kgaze write. */
#pragma once

#include "filter/gaze_columns.h"

typedef enum {
    POSITION_PIXELS,
    POSITION_FRACTIONS,
    POSITION_MILLIMETRES,
    POSITION_HREF,
    POSITION_DEGREES,
} PositionUnit;

/* The screen's bounds come from --pixels, or else from the columns that kasc writes. */
typedef struct {
    double size[2]; /* NaN without --pixels */
    Columns size_columns, corner_columns;
} ScreenSource;

typedef struct {
    Columns pair;
    PositionUnit unit;
    ScreenSource screen;
    double metres[2]; /* the screen's size as it was given, or NaN */
} GazePosition;

/* Reads an option's WxH. */
void option_size(const char *name, const char *value, double size[2]);

/* The columns of -f, or else the first pair that the table has. The options' WxH may be NULL. */
GazePosition pick_position(Plan *plan, const char *pixels, const char *metres);

/* A column's number in the first row of a series; NaN if there is no such column. */
double series_constant(const Series *series, const char *name);

/* The screen's size along an axis, as it was given or as the table has it; or NaN. */
double screen_metres(const Series *series, const GazePosition *position, size_t axis);

/* The screen in the position's unit. Its size is NaN if it is unknown, and for angles. */
Extent screen_extent(const Series *series, const GazePosition *position, size_t axis);
