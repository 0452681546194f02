#include "driver/filter.h"
#include "driver/keys.h"
#include "formats/gaze_table.h"
#include "gaze/quality.h"
#include "math/moments.h"
#include "table/groups.h"

static double min_duration = 5, max_bad = 20, margin = 20, max_sway = 0.1;
static const char *pixels, *last_of;

static const Program program = {
    .name = "kgazeqc",
    .summary = "drop gaze recordings whose samples are poor",
    .example = "kasc visit.asc | kgazeqc --rejected dropped.tsv",
    .takes = TAKES_FIELDS | TAKES_GROUP | TAKES_TIME | TAKES_REJECTED,
    .options =
        (const Option[]){
            {"min-duration", "SECONDS", "drop a shorter recording", .number = &min_duration,
             NOT_NEGATIVE},
            {"max-bad", "PERCENT", "drop one with this much missing or off the screen",
             .number = &max_bad, BETWEEN(1, 100)},
            {"margin", "PERCENT", "how far beyond an edge is off the screen", .number = &margin,
             NOT_NEGATIVE},
            {"max-sway", "METRES", "drop one whose head distance has a larger SD",
             .number = &max_sway, BETWEEN(0, 2)},
            {"pixels", "WxH", "the screen's size, if the table lacks it", .text = &pixels},
            {"last-of", "COLS", "of repeats that differ in these keys, keep only the last",
             .text = &last_of},
            {0},
        },
    .steps =
        (const Step[]){
            {"measures", "duration missing_pct outside_pct bad_pct sway", "what the rules judge"},
            {0},
        },
};

static Columns position, repeat_keys;
static ScreenSource screen;
static bool on_screen;
static size_t labels, distance;

static GazeQuality find_quality(Series *series)
{
    GazeSamples samples = {series->count,
                           series->t,
                           series_numbers(series, position.at[0]),
                           series_numbers(series, position.at[1]),
                           labels == NO_COLUMN ? NULL : series_labels(series, labels),
                           {{0, NAN}, {0, NAN}}};
    for (size_t axis = 0; axis < 2 && on_screen; axis++) {
        samples.screen[axis] = series_extent(series, &screen, axis);
        if (isnan(samples.screen[axis].size))
            fail_series(series, "the screen's size is missing; give --pixels WxH");
    }
    return gaze_quality(&samples, margin);
}

static double find_sway(Series *series)
{
    if (distance == NO_COLUMN)
        return NAN;
    Moments metres = moments(series_numbers(series, distance), series->count);
    if (metres.mean >= 10)
        fail_series(series, "distance is %.4g on average, but must be in metres", metres.mean);
    return sample_sd(metres);
}

static void judge(Series *series)
{
    double duration = gaze_duration(series->t, series->count), sway = find_sway(series);
    GazeQuality quality = find_quality(series);
    TRACE(explain(series, NULL), 0, duration, quality.missing, quality.outside, quality.bad, sway);
    if (duration < min_duration)
        reject(series, "too short: %.4g s, under %g", duration, min_duration);
    else if (quality.bad >= max_bad)
        reject(
            series,
            "too many bad samples: %.3g%% missing and %.3g%% off the screen, %g%% or more in all",
            quality.missing, quality.outside, max_bad);
    else if (sway > max_sway)
        reject(series, "head movement: the SD of distance is %.3g m, over %g", sway, max_sway);
}

/* For --last-of: the repeats of each task, and of each the first row of the last long enough. */
static Groups tasks;
static size_t *last_row;

static const double *read_times(const Plan *plan, const Table *table, size_t first, size_t count)
{
    const double *t = read_stamps(plan->stamps, table, first, count, plan->keys);
    check_time_unit(plan->stamps, table, first, t, count);
    return t;
}

static void find_last_repeats(Plan *plan, const Table *table)
{
    Columns eye = present_columns(plan->header, "eye");
    tasks = number_groups(table, columns_without(columns_without(plan->keys, repeat_keys), eye));
    last_row = allocate(tasks.count, sizeof *last_row);
    for (size_t first = 0, end; first < table->rows; first = end) {
        end = series_end(table, first, plan->keys);
        claim_keys(table, first, &plan->keys);
        if (gaze_duration(read_times(plan, table, first, end - first), end - first) >= min_duration)
            last_row[tasks.of_row[first]] = first;
    }
}

static void judge_repeat(Series *series)
{
    const Table *table = series->table;
    size_t first = series_row(series, 0), last = last_row[tasks.of_row[first]];
    series->t = read_times(series->plan, table, first, series->count);
    if (gaze_duration(series->t, series->count) >= min_duration &&
        !same_cells(table, first, repeat_keys, table, last, repeat_keys))
        reject(series, "repeated later, in %s", describe_cells(table, last, repeat_keys));
    else
        judge(series);
}

/* Angles have no screen to leave. */
static void find_position(Plan *plan)
{
    on_screen = shared.fields || present_columns(plan->header, "x_px,x").count > 0;
    if (!on_screen && (position = use_pair(plan, "x_href", "y_href")).count == 0)
        position = use_pair(plan, "x_deg", "y_deg");
    if (position.count == 0)
        position = pick_gaze(plan);
    screen = find_screen(plan->header, pixels);
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    Plan *plan = open_samples(TIME_NEEDED);
    find_position(plan);
    labels = find_column(plan->header, "event");
    distance = use_number(plan, find_column(plan->header, "distance"));
    if (last_of) {
        repeat_keys = match_columns(plan->header, last_of, (Columns){0});
        if (columns_without(repeat_keys, plan->keys).count > 0)
            fail_usage("--last-of takes keys, which are %s; -g names others",
                       column_names(plan->header, plan->keys));
        const Table *table = read_table(plan);
        find_last_repeats(plan, table);
        run_groups(plan, table, judge_repeat);
    } else {
        run_series(plan, judge);
    }
    return finish();
}
