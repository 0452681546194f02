#include "filter/checks/lost_track.h"

#include "filter/channels.h"
#include "filter/checks/checks.h"
#include "filter/checks/confidence.h"
#include "filter/measured.h"
#include "filter/options.h"
#include "filter/outcomes.h"
#include "methods/signal/dropout.h"
#include "methods/signal/survey_kernel.h"
#include "methods/signal/unwrap.h"
#include "table/cell.h"

const char *lost_rule_name(unsigned rule)
{
    static const char *const names[LOST_RULES] = {
        [LOST_CODE] = "code",     [LOST_CONFIDENCE] = "confidence", [LOST_LEAP] = "leap",
        [LOST_FROZEN] = "frozen", [LOST_ONE_EYE] = "one-eye",       [LOST_SPEED] = "speed"};
    return names[rule];
}

/* Takes the columns out of `wanted`, so that each is checked once. */
static void add_point(Plan *plan, bool *wanted, CheckedPoint point)
{
    bool is_read = false;
    for (size_t a = 0; a < point.axes.count; a++) {
        is_read |= wanted[point.axes.at[a]];
        wanted[point.axes.at[a]] = false;
    }
    if (is_read)
        plan->points[plan->point_count++] = point;
}

static CheckedPoint describe_point(const ColumnIndex *index, const char *name, Columns axes,
                                   PointKind kind)
{
    size_t own = *name ? find_confidence(index, name) : NO_COLUMN;
    return (CheckedPoint){axes, kind, own != NO_COLUMN ? own : find_confidence(index, ""),
                          own != NO_COLUMN};
}

void find_points(Plan *plan)
{
    const Header *header = plan->header;
    bool *wanted = allocate(header->count + 1, sizeof *wanted);
    for (size_t i = 0; i < plan->numeric.count + plan->possible_signals.count; i++)
        wanted[i < plan->numeric.count ? plan->numeric.at[i]
                                       : plan->possible_signals.at[i - plan->numeric.count]] = true;
    wanted[min_size(plan->time, header->count)] = false;
    plan->points = allocate(header->count, sizeof *plan->points);
    ColumnIndex index = index_header(header);

    Columns gaze =
        plan->is_gaze && shared.fields ? choose_fields(plan) : present_columns(header, "x_px,y_px");
    if (gaze.count == 2)
        add_point(plan, wanted, describe_point(&index, "", gaze, POINT_GAZE));
    Columns degrees = present_columns(header, "x_deg,y_deg");
    if (degrees.count == 2)
        add_point(plan, wanted, describe_point(&index, "", degrees, POINT_OTHER));
    bool of_eyes = plan->is_gaze || role_columns(header, ROLE_EYE).count > 0;
    NamedPoints points = table_points(header);
    for (size_t p = 0; p < points.names.count; p++) {
        const char *name = points.names.at[p];
        bool is_gaze = of_eyes && points.axes[p].count == 2 && (plan->is_gaze || !*name);
        PointKind kind = !may_name_a_position(name) ? POINT_OTHER
                         : is_gaze                  ? POINT_GAZE
                                                    : POINT_POSITION;
        add_point(plan, wanted, describe_point(&index, name, points.axes[p], kind));
    }
    for (size_t c = 0; c < header->count; c++)
        if (wanted[c])
            add_point(plan, wanted, (CheckedPoint){one_column(c), POINT_OTHER, NO_COLUMN, false});
}

static uint8_t *lost_marks(Series *series, size_t column)
{
    if (!series->lost)
        series->lost = allocate(series->plan->header->count, sizeof *series->lost);
    if (!series->lost[column])
        series->lost[column] = allocate(series->count, sizeof **series->lost);
    return series->lost[column];
}

static bool is_given_code(Text cell)
{
    double value, code;
    bool is_number = read_number(cell, &value);
    for (size_t k = 0; k < check_settings.missing.count; k++) {
        Text given = text_of(check_settings.missing.at[k]);
        if (is_number ? read_number(given, &code) && code == value : text_is(cell, given.start))
            return true;
    }
    return false;
}

void mark_missing_codes(Series *series)
{
    Columns columns = check_settings.missing_in;
    for (size_t c = 0; c < columns.count && check_settings.missing.count > 0; c++)
        for (size_t i = 0; i < series->count; i++)
            if (is_given_code(series_cell(series, i, columns.at[c])))
                lost_marks(series, columns.at[c])[i] = LOST_CODE;
}

/* A bare confidence that never changes is more likely a rating of the trial. */
static const double *low_confidence(Series *series, const CheckedPoint *point)
{
    const double *confidence =
        point->confidence == NO_COLUMN ? NULL : try_series_numbers(series, point->confidence);
    if (!confidence)
        return NULL;
    Survey survey = BEST(survey_signal)(confidence, series->count);
    bool applies = point->own_confidence || survey.most > survey.least;
    return applies && survey.least < check_settings.min_confidence ? confidence : NULL;
}

static bool is_code(double value)
{
    return is_missing_code(value);
}

/* Whether any rule could apply, as far as the coordinates that are read can show. */
static bool needs_a_look(Series *series, const CheckedPoint *point)
{
    Survey surveys[MOST_AXES];
    const double *x[MOST_AXES];
    size_t count = 0, n = series->count;
    double squares = 0;
    bool needs = point->kind == POINT_GAZE, may_freeze = point->kind == POINT_POSITION;
    for (size_t a = 0; a < point->axes.count; a++) {
        size_t column = point->axes.at[a];
        needs |= series->lost && series->lost[column];
        if (!is_converted(series, column))
            continue;
        x[count] = series_numbers(series, column);
        Survey survey = surveys[count] = BEST(survey_signal)(x[count], n);
        needs |=
            is_code(survey.least) || is_code(survey.most) || may_wrap(survey.least, survey.most);
        series->may_be_huge |= greater(survey.most, -survey.least) > 1e15;
        may_freeze &= survey.has_repeats;
        squares += square(greater(survey.most - survey.least, 0));
        count++;
    }
    for (size_t a = 0; a < count && point->kind == POINT_POSITION; a++)
        needs |= surveys[a].has_gap || n < FEWEST_FOR_LEAPS || check_settings.max_speed > 0 ||
                 may_leap(x[a], n, surveys[a].bend, sqrt(squares));
    return (needs || may_freeze) && count > 0;
}

/* A code in one coordinate loses the whole point. */
static void find_codes_by_axis(const TrackedPoint *point)
{
    for (size_t a = 0; a < point->dimensions; a++)
        find_codes(&(TrackedPoint){point->n, 1, point->t, {point->x[a]}, point->lost}, is_code);
    for (size_t i = 0; i < point->n; i++)
        if (point->lost[i] != LOST_NOT)
            mark_lost(point, i, point->lost[i]);
}

static void apply_rules(const TrackedPoint *point, PointKind kind, const double *confidence)
{
    for (size_t i = 0; confidence && i < point->n; i++)
        if (confidence[i] < check_settings.min_confidence)
            mark_lost(point, i, LOST_CONFIDENCE);
    if (kind == POINT_GAZE && point->dimensions == 2) {
        find_gaze_codes(point, is_code);
        return;
    }
    if (kind == POINT_POSITION)
        find_codes(point, is_code);
    if (!point->t) /* the rows need not be a path */
        return;
    find_codes_by_axis(point);
    for (size_t a = 0; a < point->dimensions; a++) {
        Survey survey = BEST(survey_signal)(point->x[a], point->n);
        unwrap_angle(point->x[a], point->n, survey.least, survey.most);
    }
    if (kind != POINT_POSITION || point->dimensions < 2)
        return;
    succeeded(find_leaps(point));
    succeeded(find_freezes(point));
    if (check_settings.max_speed > 0)
        find_fast(point, check_settings.max_speed);
}

static void report(Series *series, Columns axes, uint8_t *lost)
{
    size_t counts[LOST_RULES] = {0};
    for (size_t i = 0; i < series->count; i++)
        counts[lost[i]]++;
    if (counts[LOST_NOT] == series->count)
        return;
    Strings rules = {0};
    for (LostRule rule = LOST_CODE; rule < LOST_RULES; rule++)
        if (counts[rule] > 0)
            append_string(&rules, format_string("%s %zu", lost_rule_name(rule), counts[rule]));
    for (size_t a = 0; a < axes.count; a++)
        memcpy(lost_marks(series, axes.at[a]), lost, series->count);
    series_warning(series,
                   "%s: %zu of %zu samples are treated as lost track, and become gaps (%s); see "
                   "kine-checks(7)",
                   column_names(series->plan->header, axes), series->count - counts[LOST_NOT],
                   series->count, join_list(rules.at, rules.count));
}

/* A filter that ignores time may still have one that the rules can use. */
static const double *times_for_rules(Series *series)
{
    size_t column = series->t ? NO_COLUMN : find_column(series->plan->header, "t");
    const double *t = column == NO_COLUMN ? series->t : try_series_numbers(series, column);
    for (size_t i = 1; t && !series->t && i < series->count; i++)
        if (!(t[i] >= t[i - 1]))
            return NULL;
    return t;
}

void blank_lost_track(Series *series)
{
    for (const CheckedPoint *point = series->plan->points;
         point < series->plan->points + series->plan->point_count; point++) {
        const double *confidence = low_confidence(series, point);
        if (!needs_a_look(series, point) && !confidence)
            continue;
        TrackedPoint tracked = {series->count, .t = times_for_rules(series),
                                .lost = allocate(series->count, 1)};
        for (size_t a = 0; a < point->axes.count; a++) {
            size_t column = point->axes.at[a];
            tracked.x[tracked.dimensions] = try_series_numbers(series, column);
            tracked.dimensions += tracked.x[tracked.dimensions] != NULL;
            for (size_t i = 0; series->lost && series->lost[column] && i < series->count; i++)
                tracked.lost[i] |= series->lost[column][i];
        }
        if (tracked.dimensions > 0)
            apply_rules(&tracked, point->kind, confidence);
        report(series, point->axes, tracked.lost);
    }
}
