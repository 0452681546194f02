#include "commands/regress/regression.h"

#include "filter/checks/observations.h"
#include "filter/checks/subjects.h"
#include "filter/filter.h"
#include "table/similar_keys.h"

Fitting fitting = {.repeats = 50};
const char *const split_names[] = {"loo", "half", NULL};

static void check_options(void)
{
    if (!fitting.cv && (fitting.models || option_given("split")))
        fail_usage("--%s needs --cv COL", fitting.models ? "models" : "split");
    if (!fitting.cv && fitting.permutations > 0)
        fail_usage("--permutations tests held-out predictions, and so needs --cv COL");
    if (fitting.each_repeat && fitting.permutations > 0)
        fail_usage("--permutations writes one row, for the repeats' mean; leave out --each-repeat");
    if (fitting.split != SPLIT_HALF && (fitting.each_repeat || option_given("repeats")))
        fail_usage("--%s needs --split half", fitting.each_repeat ? "each-repeat" : "repeats");
    if (fitting.cv && shared.step)
        fail_usage("--explain shows a single fit; leave out --cv");
    if (fitting.models && strcmp(fitting.models, "-") == 0)
        fail_usage("--models needs a file, as the predictions go to stdout");
}

static Bounds parse_range(void)
{
    if (!fitting.range)
        return (Bounds){NAN, NAN};
    Strings ends = split_list(fitting.range, ',');
    Bounds range = {0};
    if (ends.count == 2)
        range = (Bounds){option_number("range", ends.at[0], (Range){0}),
                         option_number("range", ends.at[1], (Range){0})};
    if (!has_bounds(range))
        fail_usage("--range needs the lowest and the highest possible score, as in 0,66; not '%s'",
                   fitting.range);
    return range;
}

static bool splits_by_row(void)
{
    return fitting.cv && text_is(text_of(fitting.cv), "row");
}

/* A column that an option names is never taken as a feature by a glob. */
static size_t reserve_named(Plan *plan, const char *name)
{
    size_t column = name ? named_column(plan->header, name) : NO_COLUMN;
    reserve_columns(plan, one_column(column));
    return column;
}

Regression open_regression(void)
{
    check_options();
    Regression regression = {.range = parse_range()};
    Plan *plan = regression.plan = open_table();
    regression.outcome = use_number(plan, reserve_named(plan, fitting.outcome));
    regression.train = reserve_named(plan, fitting.train);
    regression.cv = reserve_named(plan, splits_by_row() ? NULL : fitting.cv);
    regression.subject = fitting.subject ? reserve_named(plan, fitting.subject)
                                         : find_column(plan->header, "subject");
    reserve_columns(plan, subject_columns(plan->header));
    if (has_column(plan->keys, regression.cv))
        fail_usage(
            "-g fits each %s alone, which leaves nothing for --cv to hold out; drop one of the two",
            fitting.cv);
    if (has_column(plan->keys, regression.subject))
        regression.subject = NO_COLUMN;
    return regression;
}

static Columns add_columns(Regression *regression, Columns columns)
{
    Columns places = {0};
    if (has_column(columns, regression->outcome))
        fail_usage("%s is the outcome, and so can't be a feature too", fitting.outcome);
    for (size_t i = 0; i < columns.count; i++) {
        size_t place = 0;
        while (place < regression->features.count &&
               regression->features.at[place] != columns.at[i])
            place++;
        if (place == MAX_FEATURES)
            fail_usage("there are more than %d features; name fewer", MAX_FEATURES);
        if (place == regression->features.count)
            append_column(&regression->features, use_number(regression->plan, columns.at[i]));
        append_column(&places, place);
    }
    return places;
}

Columns add_features(Regression *regression, const char *list)
{
    return add_columns(regression,
                       match_columns(regression->plan->header, list, regression->plan->reserved));
}

void add_fields(Regression *regression)
{
    add_columns(regression, pick_fields(regression->plan));
}

/* Numbers the values of a column within each group of -g. */
static const size_t *number_values(const Table *table, Columns keys, size_t column)
{
    size_t *numbers = allocate_raw(table->rows, sizeof *numbers);
    Allocation *mark = memory_mark();
    Groups groups = number_groups(table, keys);
    Groups values = find_labels(table, columns_with(keys, column));
    size_t *counts = allocate(groups.count, sizeof *counts);
    for (size_t row = 0; row < table->rows; row++) {
        if (is_missing(table_cell(table, row, column)))
            fail_at(table, row, column,
                    "the cell is missing, so it is unknown which rows this one belongs with; fill "
                    "it in, or drop the row with kwhere");
        size_t first = values.first_rows[values.of_row[row]];
        numbers[row] = first == row ? counts[groups.of_row[row]]++ : numbers[first];
    }
    release_to(mark);
    return numbers;
}

static void refuse_leak(const Regression *regression, const Table *table)
{
    Groups subjects =
        number_groups(table, columns_with(regression->plan->keys, regression->subject));
    for (size_t row = 0; row < table->rows; row++) {
        size_t first = subjects.first_rows[subjects.of_row[row]];
        if (regression->unit_of[row] != regression->unit_of[first])
            fail_at(table, row, regression->cv,
                    "%s has both %.*s and %.*s, so --cv %s would put one person in both the "
                    "training and the test data; use --cv %s, or --cv row if that is meant",
                    describe_cells(table, row, one_column(regression->subject)),
                    TEXT_QUOTED(table_cell(table, first, regression->cv)),
                    TEXT_QUOTED(table_cell(table, row, regression->cv)), fitting.cv,
                    column_name(regression->plan, regression->subject));
    }
}

static const bool *read_flags(const Table *table, size_t column)
{
    static const char *const yes[] = {"true", "t", "yes", "y", NULL};
    static const char *const no[] = {"false", "f", "no", "n", NULL};
    bool *flags = allocate(table->rows, sizeof *flags);
    for (size_t row = 0; row < table->rows; row++) {
        Text cell = table_cell(table, row, column);
        double number = NAN;
        bool numeric = read_number_or_missing(cell, &number);
        flags[row] = numeric ? number == 1 : text_among(cell, yes);
        if (!flags[row] && !(numeric ? number == 0 || isnan(number) : text_among(cell, no)))
            fail_at(table, row, column,
                    "--train needs 1 or 0, not '%.*s'; make such a column with keval",
                    TEXT_QUOTED(cell));
    }
    return flags;
}

/*
 * The first ID column that groups the rows. One with only two values is a flag, as `patient` may
 * be, and one in which no value repeats is a row number.
 */
static size_t guess_subject(const Table *table, Columns keys)
{
    Columns ids = subject_columns(table->header);
    for (size_t i = 0; i < ids.count; i++) {
        size_t count = number_groups(table, one_column(ids.at[i])).count;
        if (count > 2 && count < table->rows)
            return has_column(keys, ids.at[i]) ? NO_COLUMN : ids.at[i];
    }
    return NO_COLUMN;
}

static void check_range(const Regression *regression, const Table *table)
{
    const double *y = table->numbers[regression->outcome];
    for (size_t row = 0; row < table->rows; row++)
        if (y[row] < regression->range.low || y[row] > regression->range.high)
            fail_at(table, row, regression->outcome,
                    "%.*s is outside --range %s; correct the score, or the range",
                    TEXT_QUOTED(table_cell(table, row, regression->outcome)), fitting.range);
}

/* The columns whose text is needed. With --cv that is all, as the input's rows are written. */
static Columns text_columns(const Regression *regression)
{
    const Header *header = regression->plan->header;
    if (!regression->plan->records)
        return all_columns(header);
    Columns columns =
        columns_with(columns_with(subject_columns(header), regression->subject), regression->cv);
    columns = columns_with(columns, regression->train);
    return fitting.range ? columns_with(columns, regression->outcome) : columns;
}

Table *read_regression(Regression *regression)
{
    Table *table = read_observations(regression->plan, text_columns(regression));
    Columns keys = regression->plan->keys;
    check_range(regression, table);
    if (regression->subject == NO_COLUMN && !fitting.subject)
        regression->subject = guess_subject(table, keys);
    if (regression->cv != NO_COLUMN)
        regression->subject_of = regression->unit_of = number_values(table, keys, regression->cv);
    bool has_subject = regression->subject != NO_COLUMN;
    if (has_subject && regression->subject != regression->cv && !splits_by_row()) {
        regression->subject_of = number_values(table, keys, regression->subject);
        if (regression->cv != NO_COLUMN)
            refuse_leak(regression, table);
    }
    regression->person_of = regression->subject_of;
    if (has_subject && splits_by_row() && fitting.permutations > 0)
        regression->person_of = number_values(table, keys, regression->subject);
    if (regression->train != NO_COLUMN)
        regression->flagged = read_flags(table, regression->train);
    return table;
}

/* Rows that lack something, and the first gap among them. */
typedef struct {
    size_t count, sample, column;
} Gaps;

static void note_gap(Gaps *gaps, size_t sample, size_t column)
{
    if (gaps->count++ == 0)
        *gaps = (Gaps){1, sample, column};
}

static void report_gaps(const Series *group, Gaps gaps, const char *what, const char *consequence)
{
    if (gaps.count > 0)
        series_warning(
            group, "%zu of %zu rows %s %s, and so %s left out of the fit%s (first: %s, column %s)",
            gaps.count, group->count, gaps.count == 1 ? "lacks" : "lack", what,
            gaps.count == 1 ? "is" : "are", consequence,
            place_name(table_place(group->table, series_row(group, gaps.sample))),
            column_name(group->plan, gaps.column));
}

static Cases all_cases(const Regression *regression, Series *group, const size_t *number_of)
{
    size_t *subject = allocate(group->count, sizeof *subject), subjects = 0;
    for (size_t i = 0; i < group->count; i++) {
        subject[i] = number_of ? number_of[series_row(group, i)] : i;
        subjects = max_size(subjects, subject[i] + 1);
    }
    return (Cases){.p = regression->features.count,
                   .x = series_columns(group, regression->features),
                   .y = series_numbers(group, regression->outcome),
                   .subject = subject,
                   .subjects = subjects};
}

static void warn_of_constants(const Regression *regression, Series *group, const Cases *cases)
{
    for (size_t j = 0; j < cases->p; j++)
        if (is_constant(cases->x[j], cases->rows, cases->n))
            series_warning(group, "%s does not vary, so it is left out of the model",
                           column_name(regression->plan, regression->features.at[j]));
}

GroupCases gather_cases(const Regression *regression, Series *group)
{
    Cases usable = all_cases(regression, group, regression->unit_of);
    Cases training = all_cases(regression, group, regression->subject_of);
    size_t *usable_rows = allocate(group->count, sizeof(size_t));
    size_t *training_rows = allocate(group->count, sizeof(size_t));
    bool *trains = allocate(group->count, sizeof *trains);
    Gaps no_feature = {0}, no_outcome = {0}, no_flag = {0};
    for (size_t i = 0; i < group->count; i++) {
        size_t j = 0;
        while (j < usable.p && !isnan(usable.x[j][i]))
            j++;
        if (j < usable.p) {
            note_gap(&no_feature, i, regression->features.at[j]);
            continue;
        }
        usable_rows[usable.n++] = i;
        if (regression->flagged && !regression->flagged[series_row(group, i)]) {
            if (is_missing(series_cell(group, i, regression->train)))
                note_gap(&no_flag, i, regression->train);
        } else if (isnan(usable.y[i])) {
            note_gap(&no_outcome, i, regression->outcome);
        } else {
            trains[i] = true;
            training_rows[training.n++] = i;
        }
    }
    usable.rows = usable_rows;
    training.rows = training_rows;
    report_gaps(group, no_feature, "a feature", fitting.cv ? " and not predicted" : "");
    report_gaps(group, no_outcome, "the outcome", fitting.cv ? ", but predicted" : "");
    report_gaps(group, no_flag, "the flag of --train", fitting.cv ? ", but predicted" : "");
    if (training.n > 1)
        warn_of_constants(regression, group, &training);
    Cases people =
        fitting.permutations > 0 ? all_cases(regression, group, regression->person_of) : (Cases){0};
    people.rows = usable_rows;
    people.n = usable.n;
    return (GroupCases){usable, training, people, trains};
}
