#include "filter/checks/units.h"
#include "filter/filter.h"
#include "filter/gaps.h"
#include "methods/motion/onset.h"
#include "methods/motion/onset_gaps.h"
#include "methods/signal/derivative.h"

static OnsetRule rule = ONSET_DEFAULTS;
static const char *speed_name;
static bool crop, all;

static const Program program = {
    .name = "konset",
    .summary = "movement onset and offset, from speed",
    .example = "kbutter --cutoff 6 reaches.tsv | konset --point wrist",
    .takes = TAKES_POINT | TAKES_FIELDS | TAKES_GROUP | TAKES_KEEP | TAKES_TIME | TAKES_ANY_UNIT,
    .options =
        (const Option[]){
            {"speed", "COL", "use this column as the speed, instead of a point",
             .text = &speed_name},
            {"threshold", "FRACTION", "the speed threshold, as a fraction of the peak speed",
             .number = &rule.threshold, .range = {0, 0.99, true}},
            {"series-peak", NULL,
             "use the peak of the whole series, even if that hides a slow reach",
             .flag = &rule.series_peak},
            {"min-speed", "SPEED",
             "a fixed speed threshold; with --threshold, the higher one is used",
             .number = &rule.min_speed, POSITIVE},
            {"hold", "S", "how long the speed must stay above or below the threshold",
             .number = &rule.hold, BETWEEN(0, 10)},
            {"min-peak", "SPEED", "a movement with a lower peak speed is treated as rest",
             .number = &rule.min_peak, NOT_NEGATIVE},
            {"crop", NULL, "write the samples from onset to offset, instead of the measures",
             .flag = &crop},
            {"all", NULL, "find every movement, not only the first", .flag = &all},
            {0},
        },
    .steps =
        (const Step[]){
            [ONSET_SPEED] = {"speed", "t speed threshold", "the speed of each sample"},
            [ONSET_THRESHOLD] = {"threshold", "peak_speed threshold",
                                 "the peak speed and the threshold"},
            [ONSET_STRETCHES] = {"stretches", "t duration above lasts",
                                 "the intervals above and below the threshold"},
            {0},
        },
};

static Columns point; /* or the one column of --speed */
static size_t movement_column;
static bool assumes_metres;

static const double *find_speed(const Trajectory *path)
{
    double *speed = allocate_raw(path->n, sizeof *speed);
    if (!speed_name)
        tangential_speed(path->t, path->x, path->dimensions, path->n, speed);
    for (size_t i = 0; speed_name && i < path->n; i++)
        speed[i] = fabs(path->x[0][i]);
    return speed;
}

static void report_cut_off(Series *series, const double *t, Movement movement)
{
    const char *bound = movement.onset_seen    ? "offset"
                        : movement.offset_seen ? "onset"
                                               : "onset or offset";
    const char *message = format_string("the movement at %g s has no %s, because a gap, or the "
                                        "start or end of the recording, hides it%s",
                                        t[movement.onset], bound, crop ? "; it is dropped" : "");
    if (crop && !all)
        unmeasured(series, "%s", message);
    else
        series_warning(series, "%s", message);
}

static void put_movement(Series *series, const double *t, Movement movement, size_t number)
{
    double onset = movement.onset_seen ? t[movement.onset] : NAN;
    double offset = movement.offset_seen ? t[movement.offset] : NAN;
    double values[] = {(double)number, onset, offset, offset - onset, movement.peak_speed};
    put_record(series, values + !all, COUNT(values) - !all);
}

/* The samples that --crop passes, and the movement of each. */
typedef struct {
    size_t count;
    size_t *samples;
    double *movements;
} Cropped;

/* False if the rows at a bound are absent, so that those passed on would be too few. */
static bool crop_movement(Cropped *cropped, const Bridged *bridged, Movement movement,
                          size_t number)
{
    const double *t = bridged->path.t;
    size_t before = cropped->count, first = movement.offset, last = movement.onset;
    for (size_t i = movement.onset; i <= movement.offset; i++) {
        if (bridged->origin && bridged->origin[i] == ABSENT_SAMPLE)
            continue;
        first = min_size(first, last = i);
        cropped->samples[cropped->count] = bridged->origin ? bridged->origin[i] : i;
        cropped->movements[cropped->count++] = (double)number;
    }
    bool whole =
        t[last] - t[first] >= (1 - NOTABLE_CHANGE / 2) * (t[movement.offset] - t[movement.onset]);
    cropped->count = whole ? cropped->count : before;
    return whole;
}

static void report_rest(Series *series, const OnsetSearch *search)
{
    if (isnan(search->peak))
        unmeasured(series, "no speed is known: there are no two consecutive samples");
    else if (search->peak < rule.min_peak)
        unmeasured(series, "no movement: the peak speed, %.3g, is below --min-peak %g",
                   search->peak, rule.min_peak);
    else
        unmeasured(series, "no movement: the speed never stays above %.3g for --hold %g s%s",
                   search->level, rule.hold,
                   search->level < rule.min_peak ? " and reaches --min-peak" : "");
}

static void find_movements(Series *series)
{
    check_length_unit(series, point);
    Bridged bridged = series_path(series, series_times(series), point);
    const Trajectory *path = &bridged.path;
    const double *t = bridged_stamps(series, &bridged);
    const Trace *trace =
        explain_times(series, NULL, shared.step_number == ONSET_THRESHOLD ? NULL : t);
    OnsetSearch search =
        begin_onsets(rule, path->t, find_speed(path), path->n, speed_name ? NULL : path, trace);
    GapScenarios scenarios;
    if (bridged.origin && succeeded(open_scenarios(&search, &bridged, speed_name, &scenarios)))
        adopt(scenarios.speeds);
    size_t room = crop ? series->count : 0;
    Cropped cropped = {0, allocate_raw(room, sizeof(size_t)), allocate_raw(room, sizeof(double))};

    size_t found = 0;
    for (Movement movement; (all || found == 0) && next_movement(&search, &movement, trace);) {
        if (assumes_metres)
            check_speed_metres(series, path, movement.onset, movement.peak_speed, rule.min_peak);
        if (bridged.origin)
            doubt_movement(&scenarios, !all, &movement);
        if (!speed_name && gap_spoils_peak(&bridged, movement.onset, movement.offset))
            movement.peak_speed = NAN;
        found++;
        if (crop && movement.onset_seen && movement.offset_seen &&
            !crop_movement(&cropped, &bridged, movement, found))
            movement.onset_seen = movement.offset_seen = false;
        if (!movement.onset_seen || !movement.offset_seen)
            report_cut_off(series, t, movement);
        else if (isnan(movement.peak_speed) && !crop)
            report_gaps(series, &bridged, "the peak speed");
        if (!crop)
            put_movement(series, t, movement, found);
    }
    if (found == 0 && !shared.step)
        report_rest(series, &search);
    if (crop)
        select_samples(series, cropped.samples, cropped.count);
    if (crop && all)
        memcpy(result_numbers(series, movement_column), cropped.movements,
               cropped.count * sizeof(double));
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    if (speed_name && (shared.point || shared.fields))
        fail_usage("give --speed or a point, not both");
    if (crop && shared.keep)
        fail_usage("--crop copies every column, so leave out --keep");
    if (option_given("min-speed") && !option_given("threshold"))
        rule.threshold = 0;
    assumes_metres = !speed_name && !option_given("min-peak") && !option_given("min-speed");
    Plan *plan = open_samples(TIME_NEEDED);
    point = speed_name ? use_numbers(plan, one_column(named_column(plan->header, speed_name)))
                       : pick_point(plan);
    if (!crop)
        write_records(plan, all ? "movement onset offset duration peak_speed"
                                : "onset offset duration peak_speed");
    else if (all)
        movement_column = add_column(plan, "movement");
    run_series(plan, find_movements);
    return finish();
}
