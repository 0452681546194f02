#include "filter/gaze_position.h"

#include "filter/channels.h"
#include "filter/options.h"
#include "filter/outcomes.h"

void option_size(const char *name, const char *value, double size[2])
{
    Strings sides = split_list(value, 'x');
    if (sides.count != 2)
        fail_usage("--%s needs a width and a height, as WxH, not '%s'", name, value);
    for (size_t axis = 0; axis < 2; axis++)
        size[axis] = option_number(name, sides.at[axis], (Range){0, GAZE_PLACEHOLDER, true});
}

/* The two columns of -f, or x_px and y_px, or x and y. */
static Columns pick_pixels(Plan *plan)
{
    expect_gaze(plan);
    Columns pair = shared.fields ? pick_fields(plan) : use_pair(plan, "x_px", "y_px");
    if (!shared.fields && pair.count == 0)
        pair = use_pair(plan, "x", "y");
    if (pair.count != 2)
        fail_usage("name the two columns of gaze in pixels with -f X,Y; %s has %s",
                   plan->header->origin, join_list(plan->header->names, plan->header->count));
    return pair;
}

GazePosition pick_position(Plan *plan, const char *pixels, const char *metres)
{
    enum { MOST_METRES = 10 };
    static const char *const names[][2] = {[POSITION_FRACTIONS] = {"x_norm", "y_norm"},
                                           [POSITION_MILLIMETRES] = {"x_mm", "y_mm"},
                                           [POSITION_HREF] = {"x_href", "y_href"},
                                           [POSITION_DEGREES] = {"x_deg", "y_deg"}};
    GazePosition position = {.screen.size = {NAN, NAN}, .metres = {NAN, NAN}};
    position.screen.size_columns = find_pair(plan->header, "screen_width", "screen_height");
    position.screen.corner_columns = find_pair(plan->header, "screen_left", "screen_top");
    if (pixels)
        option_size("pixels", pixels, position.screen.size);
    if (metres)
        option_size("screen", metres, position.metres);
    if (position.metres[0] >= MOST_METRES || position.metres[1] >= MOST_METRES)
        fail_usage("--screen is in metres, under %d, as in --screen 0.53x0.30; %s looks like "
                   "centimetres or millimetres",
                   MOST_METRES, metres);

    bool has_pixels = present_columns(plan->header, "x_px,x").count > 0;
    for (PositionUnit unit = POSITION_FRACTIONS; unit <= POSITION_DEGREES && !shared.fields; unit++)
        if ((unit == POSITION_HREF || !has_pixels) &&
            (position.pair = use_pair(plan, names[unit][0], names[unit][1])).count > 0) {
            position.unit = unit;
            return position;
        }
    position.pair = pick_pixels(plan);
    return position;
}

double series_constant(const Series *series, const char *name)
{
    size_t column = find_column(series->plan->header, name);
    return column == NO_COLUMN ? NAN : cell_number(series->table, series_row(series, 0), column);
}

double screen_metres(const Series *series, const GazePosition *position, size_t axis)
{
    return isnan(position->metres[axis])
               ? series_constant(series, axis == 0 ? "screen_width_m" : "screen_height_m")
               : position->metres[axis];
}

/* The screen stays the same through a series, so only its first row is converted. */
static double first_of(const Series *series, Columns pair, size_t axis)
{
    return pair.count > 0 ? cell_number(series->table, series_row(series, 0), pair.at[axis]) : NAN;
}

static Extent pixel_extent(const Series *series, const ScreenSource *screen, size_t axis)
{
    double given = screen->size[axis], stated = first_of(series, screen->size_columns, axis);
    double start = first_of(series, screen->corner_columns, axis);
    if (fabs(given - stated) > 1)
        fail_series(series, "--pixels says %g, but the screen's %s is %g; leave the option out",
                    given, axis == 0 ? "width" : "height", stated);
    return (Extent){isnan(start) ? 0 : start, isnan(given) ? stated : given};
}

Extent screen_extent(const Series *series, const GazePosition *position, size_t axis)
{
    switch (position->unit) {
    case POSITION_PIXELS:
        return pixel_extent(series, &position->screen, axis);
    case POSITION_FRACTIONS:
        return (Extent){0, 1};
    case POSITION_MILLIMETRES:
        return (Extent){0, 1000 * screen_metres(series, position, axis)};
    default:
        return (Extent){0, NAN};
    }
}
