/* Choosing the columns to work on. Each function declares them as numbers. */
#pragma once

#include "driver/series.h"

/* Those of -f, or else the one column that is neither a key nor time. */
Columns pick_fields(Plan *plan);

/* Those of -f, or else every coordinate, orientation and gaze angle, or else as pick_fields(). */
Columns pick_channels(Plan *plan);

/* The two or three coordinates of --point, or of the table's only point; or the columns of -f. */
Columns pick_point(Plan *plan);

/* NAME_x, NAME_y and, if there is one, NAME_z. The name "" stands for x, y and z. */
Columns use_point(Plan *plan, const char *name);

/* The names of the table's points, less the derivatives (d_NAME). */
Strings list_points(const Header *header);

/* "wrist_x", or "x" for the point with no name. */
const char *axis_name(const char *point, char axis);
