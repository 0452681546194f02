#include "filter/checks/units.h"
#include "filter/filter.h"
#include "filter/gaps.h"
#include "math/moments.h"
#include "methods/motion/path.h"
#include "methods/motion/reach.h"
#include "methods/signal/derivative.h"
#include "methods/signal/interpolate.h"

enum { MOST_SAMPLES = 1 << 18 };

/* A series that is idle for this long, and for over half of its time, was not cropped. */
#define LONGEST_IDLE 0.5

/* The least rise of a movement unit in an angle, in degrees a second. */
#define ANGLE_UNIT_RISE 5

static ReachRule rule = REACH_DEFAULTS;
static const char *speed_name;
static bool cropped;

static const Program program = {
    .name = "kreach",
    .summary = "time, velocity, smoothness and straightness of each reach",
    .example = "konset --point forearm --crop angles.tsv | kreach -f elbow",
    .takes = TAKES_FIELDS | TAKES_POINT | TAKES_GROUP | TAKES_KEEP | TAKES_TIME,
    .options =
        (const Option[]){
            {"speed", "COL", "take the velocity from this column, not from the angle",
             .text = &speed_name},
            {"cropped", NULL, "measure each series even if it has long rests at its start or end",
             .flag = &cropped},
            {"rise-time", "S", "how long the velocity must rise to count in velocity_peaks",
             .number = &rule.rise_time, BETWEEN(0, 10)},
            {"unit-rise", "SPEED",
             "how much the velocity must rise to count in movement_units; 5 for an angle",
             .number = &rule.unit_rise, POSITIVE},
            {0},
        },
    .steps =
        (const Step[]){
            [REACH_VELOCITY] = {"velocity", "t velocity acceleration",
                                "the absolute velocity and its derivative"},
            [REACH_SPECTRUM] = {"spectrum", "frequency magnitude used", "the spectrum of SPARC"},
            {0},
        },
};

typedef enum {
    MOVEMENT_TIME,
    FINAL_ANGLE,
    MEAN_VELOCITY,
    PEAK_VELOCITY,
    VELOCITY_PEAKS,
    SPARC,
    LDLJ,
    TIME_TO_PEAK,
    MOVEMENT_UNITS,
    PATH_RATIO,
    TIME_TO_PEAK_PCT,
    MEASURES
} Measure;

static Columns position, velocity; /* the angle or the point, if any; and --speed, if given */
static bool of_point;

static bool is_constant(const Trajectory *path)
{
    Moments m = moments(path->x[0], path->n);
    return path->dimensions == 1 && m.count > 1 && !varies(m);
}

/* The samples from the first that was seen to the last; in even steps, unless a gap stays open. */
static Trajectory seen_evenly(const Series *series, const Bridged *bridged)
{
    const Trajectory *all = &bridged->path;
    size_t first = 0, end = all->n;
    while (end > 1 && (!is_present(all, end - 1) || (bridged->filled && bridged->filled[end - 1])))
        end--;
    while (first + 1 < end &&
           (!is_present(all, first) || (bridged->filled && bridged->filled[first])))
        first++;
    const double **x = allocate(all->dimensions, sizeof *x), *t = all->t + first;
    Trajectory seen = {end - first, all->dimensions, t, x};
    bool whole = true;
    for (size_t a = 0; a < seen.dimensions; a++)
        whole &= moments(x[a] = all->x[a] + first, seen.n).count == seen.n;
    if (!whole || seen.n < 2 || series_clock(series).kind == CLOCK_EVEN)
        return seen;
    size_t steps = max_size((size_t)((t[seen.n - 1] - t[0]) * typical_rate(t, seen.n) + 0.5), 1);
    double step = (t[seen.n - 1] - t[0]) / (double)min_size(steps, MOST_SAMPLES);
    Trajectory even = {min_size(steps, MOST_SAMPLES) + 1, seen.dimensions, .x = x};
    even.t = even_times(t[0], step, even.n);
    for (size_t a = 0; a < seen.dimensions; a++) {
        double *values = allocate_raw(even.n, sizeof *values);
        interpolate(&(Knots){t, x[a], seen.n}, step, even.t, even.n, values);
        x[a] = values;
    }
    return even;
}

static const double *find_speed(const Trajectory *path)
{
    double *speed = allocate(path->n, sizeof *speed);
    for (size_t i = 0; speed_name && i < path->n; i++)
        speed[i] = fabs(path->x[0][i]);
    if (!speed_name && !is_constant(path))
        tangential_speed(path->t, path->x, path->dimensions, path->n, speed);
    return speed;
}

static Smoothness find_smoothness(Series *series, const Trajectory *path, const double *speed)
{
    Smoothness result;
    double step = (path->t[path->n - 1] - path->t[0]) / (double)(path->n - 1);
    Status status = smoothness(speed, path->n, step, &result, explain(series, NULL));
    if (!succeeded(status))
        series_warning(series, "there is no SPARC or LDLJ, as %s",
                       status == STATUS_CONSTANT
                           ? "the velocity is constant"
                           : "they need four or more samples, and no long gap");
    else if (isnan(result.ldlj))
        series_warning(series, "there is no LDLJ, as the jerk is zero");
    return result;
}

/* The default rise is in metres a second, which a point or a speed may not be. */
static double find_units(const Series *series, const Trajectory *path, const SpeedProfile *profile)
{
    if (option_given("unit-rise") || !(of_point || speed_name) ||
        looks_like_metres(path, profile->peak_at))
        return (double)profile->units;
    series_warning(series, "this does not look like metres, so movement_units needs --unit-rise");
    return NAN;
}

static void measure_position(const Bridged *bridged, double *values)
{
    const Trajectory *path = &bridged->path;
    values[FINAL_ANGLE] = of_point ? NAN : path->x[0][path->n - 1];
    double straight = distance_between(path, 0, path->n - 1);
    if (straight > 0 && bridged->gap_count == 0)
        values[PATH_RATIO] = path_length(path->x, path->dimensions, path->n).distance / straight;
}

/* A gap that stays open leaves only the peak, and that only if the gap can't hold a higher one. */
static void blank_unknown(const Series *series, const Bridged *bridged, bool peak_may_move,
                          double *values)
{
    GapEffects gaps = gap_effects(bridged);
    bool open =
        gaps.share > 0 && !(gaps.keeps_form && bridged->gap_count == 1 && bridged->gaps[0].at_end);
    bool rough = roughness_in_gaps(bridged, speed_name ? 2 : 3) > 2 * NOTABLE_CHANGE ||
                 gaps.share > 0 || gap_near_an_end(bridged);
    bool hides_peak = speed_name ? open
                                 : (open && gaps.speed > values[PEAK_VELOCITY]) ||
                                       gap_spoils_peak(bridged, 0, bridged->path.n);
    if (open)
        values[MEAN_VELOCITY] = values[VELOCITY_PEAKS] = values[MOVEMENT_UNITS] = NAN;
    if (rough)
        values[SPARC] = values[LDLJ] = NAN;
    if (hides_peak)
        values[PEAK_VELOCITY] = NAN;
    if (hides_peak || peak_may_move)
        values[TIME_TO_PEAK] = NAN;
    if (rough || hides_peak || peak_may_move)
        report_gaps(series, bridged,
                    open || hides_peak ? "the measures of velocity"
                    : rough            ? "the smoothness"
                                       : "the time to peak");
}

static void measure_reach(Series *series)
{
    if (series->count > MOST_SAMPLES)
        fail_series(series,
                    "%zu samples are too many for one reach (the limit is %d); cut the "
                    "reaches out with konset --crop",
                    series->count, MOST_SAMPLES);
    const double *t = series_times(series);
    double duration = series_duration(series);
    Bridged bridged = series_path(series, t, speed_name ? velocity : position);
    Trajectory path = seen_evenly(series, &bridged);
    const double *speed = find_speed(&path);

    SpeedProfile profile = {0};
    const double *stamps = path.t == t ? series->t : path.t;
    Status status =
        speed_profile(rule, path.t, speed, path.n, &profile, explain_times(series, NULL, stamps));
    if (path.n < 2 || (!succeeded(status) && status != STATUS_CONSTANT)) {
        unmeasured(series, "no velocity is known: there are no two consecutive samples");
        return;
    }
    if (!cropped && series->plan->phase == NO_COLUMN &&
        profile.idle > greater(LONGEST_IDLE, duration / 2)) {
        unmeasured(series,
                   "nothing moves for %.3g of these %.3g s, so they are not one reach; cut the "
                   "reach out with konset --crop, or give --cropped",
                   profile.idle, duration);
        return;
    }
    Smoothness smooth = find_smoothness(series, &path, speed);
    double values[MEASURES] = {duration,
                               NAN,
                               profile.mean,
                               profile.peak,
                               (double)profile.peaks,
                               smooth.sparc,
                               smooth.ldlj,
                               profile.peak > 0 ? stamps[profile.peak_at] - series->t[0] : NAN,
                               find_units(series, &path, &profile),
                               NAN};
    if (position.count > 0)
        measure_position(speed_name ? (Bridged[]){series_path(series, t, position)} : &bridged,
                         values);
    if (bridged.origin)
        blank_unknown(series, &bridged,
                      gap_rivals_peak(&bridged, path.t, speed, path.n, profile.peak_at), values);
    values[TIME_TO_PEAK_PCT] = 100 * values[TIME_TO_PEAK] / duration;
    put_record(series, values, MEASURES);
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    Plan *plan = open_samples(TIME_NEEDED);
    if (speed_name)
        velocity = use_numbers(plan, one_column(named_column(plan->header, speed_name)));
    of_point =
        shared.point || (!shared.fields && !speed_name && list_points(plan->header).count > 0);
    if (of_point || shared.fields || !speed_name)
        position = of_point ? pick_point(plan) : pick_fields(plan);
    if (!of_point && position.count > 1)
        fail_usage("-f names one angle, not %s; --point names a point",
                   column_names(plan->header, position));
    if (!of_point && !speed_name && !option_given("unit-rise"))
        rule.unit_rise = ANGLE_UNIT_RISE;
    write_records(plan, "movement_time final_angle mean_velocity peak_velocity velocity_peaks "
                        "sparc ldlj time_to_peak movement_units path_ratio time_to_peak_pct");
    run_series(plan, measure_reach);
    return finish();
}
