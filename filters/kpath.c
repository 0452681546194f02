#include "filter/checks/units.h"
#include "filter/filter.h"
#include "filter/gaps.h"
#include "math/moments.h"
#include "methods/motion/path.h"
#include "methods/signal/derivative.h"

static const char *window_list;

static const Program program = {
    .name = "kpath",
    .summary = "distance, peak speed, and windowed range and speed",
    .example = "kpath --point hand --window 14 session.tsv",
    .takes = TAKES_POINT | TAKES_FIELDS | TAKES_GROUP | TAKES_KEEP | TAKES_TIME | TAKES_ANY_UNIT,
    .options =
        (const Option[]){
            {"w,window", "S,...",
             "add the mean range and peak speed over sliding windows of this length",
             .text = &window_list},
            {0},
        },
};

static Columns point;
static Strings windows;
static double *widths;

static void read_windows(void)
{
    windows = split_list(window_list ? window_list : "", ',');
    if (window_list && windows.count == 0)
        fail_usage("--window needs a number of seconds, not '%s'", window_list);
    widths = allocate(windows.count, sizeof *widths);
    for (size_t w = 0; w < windows.count; w++)
        widths[w] = option_number("window", windows.at[w], (Range){0, 1e300, true});
}

static void add_window_columns(Plan *plan)
{
    for (size_t w = 0; w < windows.count; w++) {
        const char *suffix = windows.count > 1 ? format_string("_%s", windows.at[w]) : "";
        for (size_t a = 0; a < point.count; a++)
            add_column(plan,
                       format_string("window_range_%s%s", column_name(plan, point.at[a]), suffix));
        add_column(plan, format_string("window_speed%s", suffix));
    }
}

/* False if gaps leave any of the window's means unknown. */
static bool put_window(Series *series, const Bridged *bridged, const double *speed, double width,
                       bool keeps_form, Buffer *out)
{
    const Trajectory *path = &bridged->path;
    bool all_known = keeps_form;
    WindowMeans means;
    for (size_t a = 0; a < path->dimensions; a++) {
        succeeded(window_means(path->t, path->x[a], path->n, width, &means));
        bool doubtful = fills_change_range(bridged, a, width, means.range);
        put_number(out, keeps_form && !doubtful ? means.range : NAN);
        all_known &= !doubtful;
    }
    if (!succeeded(window_means(path->t, speed, path->n, width, &means)))
        series_warning(series, "a --window of %g s does not fit in %.6g s of recording", width,
                       path->t[path->n - 1] - path->t[0]);
    put_number(out, keeps_form ? means.maximum : NAN);
    return all_known;
}

static void measure_path(Series *series)
{
    check_length_unit(series, point);
    Bridged bridged = series_path(series, series_times(series), point);
    const Trajectory *path = &bridged.path;
    PathLength length = path_length(path->x, path->dimensions, path->n);
    if (length.steps == 0) {
        unmeasured(series, "there is no path: no two consecutive samples have every coordinate");
        return;
    }
    double *speed = allocate_raw(path->n, sizeof *speed);
    tangential_speed(path->t, path->x, path->dimensions, path->n, speed);

    GapEffects gaps = gap_effects(&bridged);
    double distance = length.distance + gaps.chords, peak = moments(speed, path->n).max;
    bool spoilt = gap_spoils_peak(&bridged, 0, path->n);
    bool knows_distance = gaps.distance <= NOTABLE_CHANGE * distance,
         knows_peak = gaps.speed <= (1 + NOTABLE_CHANGE) * peak && !spoilt, knows_windows = true;
    Buffer *out = begin_record(series);
    put_number(out, knows_distance ? distance : NAN);
    put_number(out, knows_peak ? peak : NAN);
    for (size_t w = 0; w < windows.count; w++)
        knows_windows &=
            put_window(series, &bridged, speed, widths[w], gaps.keeps_form && !spoilt, out);
    end_record(series);
    if (!knows_distance || !knows_peak || !knows_windows)
        report_gaps(series, &bridged,
                    !knows_distance ? "the distance"
                    : !knows_peak   ? "the peak speed"
                                    : "the windows");
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    read_windows();
    Plan *plan = open_samples(TIME_NEEDED);
    point = pick_point(plan);
    write_records(plan, "distance peak_speed");
    add_window_columns(plan);
    run_series(plan, measure_path);
    return finish();
}
