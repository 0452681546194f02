/* The columns that the gaze filters share. */
#pragma once

#include "filter/series.h"
#include "methods/gaze/rules.h"

/* The cells of the column `event`: in a table of samples, and in one of events. */
extern const Text gaze_label_names[GAZE_LABELS];
extern const char *const event_class_names[EVENT_CLASSES];

/* GAZE_UNLABELLED if the cell is no label. */
GazeLabel named_label(Text cell);

/* Fails at a cell that is neither a label nor missing. */
GazeLabel *series_labels(const Series *series, size_t column);

/* What events are measured from: x_deg, with two axes y_deg, their derivatives if any, and event.
 */
typedef struct {
    size_t axes, angles[2], labels;
    Columns velocities;
} TrackColumns;

TrackColumns use_track(Plan *plan, size_t axes);
GazeTrack series_track(Series *series, const TrackColumns *columns);

/* x_deg or y_deg, as numbers. Fails, and names kdegrees, if there is none. */
size_t use_angle(Plan *plan, const char *name);

/* The same column's values. Fails if they look like pixels. */
const double *series_angles(Series *series, size_t column);

/* Two columns; none unless the table has both. use_pair() declares them as numbers. */
Columns find_pair(const Header *header, const char *x_name, const char *y_name);
Columns use_pair(Plan *plan, const char *x_name, const char *y_name);
