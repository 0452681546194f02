#include "filter/gaze_columns.h"

#include "filter/checks/units.h"
#include "methods/signal/derivative.h"
#include "sys/basics.h"
#include "table/cell.h"

const Text gaze_label_names[GAZE_LABELS] = {
    {"NA", 2}, {"fixation", 8}, {"pso", 3}, {"saccade", 7}, {"blink", 5}};
const char *const event_class_names[EVENT_CLASSES] = {"fixation", "progressive", "regression",
                                                      "sweep"};

GazeLabel named_label(Text cell)
{
    for (GazeLabel label = GAZE_FIXATION; label < GAZE_LABELS; label++)
        if (text_is(cell, gaze_label_names[label].start))
            return label;
    return GAZE_UNLABELLED;
}

/* With a constant word, the comparison compiles to one or two instructions. */
#define CELL_IS(cell, word)                                                                        \
    ((cell).length == sizeof(word) - 1 && memcmp((cell).start, word, sizeof(word) - 1) == 0)

GazeLabel *series_labels(const Series *series, size_t column)
{
    GazeLabel *labels = allocate_raw(series->count, sizeof *labels);
    for (size_t i = 0; i < series->count; i++) {
        Text cell = series_cell(series, i, column);
        if (CELL_IS(cell, "fixation"))
            labels[i] = GAZE_FIXATION;
        else if (CELL_IS(cell, "saccade"))
            labels[i] = GAZE_SACCADE;
        else if (i > 0 && text_equal(cell, series_cell(series, i - 1, column)))
            labels[i] = labels[i - 1];
        else if ((labels[i] = named_label(cell)) == GAZE_UNLABELLED && !is_missing(cell))
            fail_at(
                series->table, series_row(series, i), column,
                "'%.*s' is not fixation, saccade, pso, blink or NA, as kasc and kdetect write them",
                TEXT_QUOTED(cell));
    }
    return labels;
}

TrackColumns use_track(Plan *plan, size_t axes)
{
    TrackColumns columns = {.axes = axes};
    for (size_t axis = 0; axis < axes; axis++)
        columns.angles[axis] = use_angle(plan, axis == 0 ? "x_deg" : "y_deg");
    columns.labels = need_column(plan->header, "event", "kasc or kdetect adds that column");
    columns.velocities = axes == 2 ? use_pair(plan, "d_x_deg", "d_y_deg")
                                   : use_numbers(plan, present_columns(plan->header, "d_x_deg"));
    return columns;
}

GazeTrack series_track(Series *series, const TrackColumns *columns)
{
    size_t n = series->count;
    const double *t = series_times(series), *angles[2] = {NULL, NULL};
    for (size_t axis = 0; axis < columns->axes; axis++)
        angles[axis] = series_angles(series, columns->angles[axis]);
    GazeTrack track = {t, angles[0],        angles[1], NULL, series_labels(series, columns->labels),
                       n, sample_step(t, n)};
    const double **v = series_columns(series, columns->velocities);
    if (columns->velocities.count == 1) {
        track.speed = v[0];
        return track;
    }
    double *speed = allocate_raw(n, sizeof *speed);
    if (columns->velocities.count == 2)
        for (size_t i = 0; i < n; i++)
            speed[i] = sqrt(square(v[0][i]) + square(v[1][i]));
    else if (columns->axes == 2)
        tangential_speed(t, angles, 2, n, speed);
    else
        derivative(t, angles[0], n, speed);
    track.speed = speed;
    return track;
}

size_t use_angle(Plan *plan, const char *name)
{
    return use_number(plan, need_column(plan->header, name, "kdegrees adds that column"));
}

const double *series_angles(Series *series, size_t column)
{
    check_gaze_degrees(series, column);
    return series_numbers(series, column);
}

Columns find_pair(const Header *header, const char *x_name, const char *y_name)
{
    Columns pair = one_column(find_column(header, x_name));
    append_column(&pair, find_column(header, y_name));
    return has_column(pair, NO_COLUMN) ? (Columns){0} : pair;
}

Columns use_pair(Plan *plan, const char *x_name, const char *y_name)
{
    return use_numbers(plan, find_pair(plan->header, x_name, y_name));
}
