#include "fitting/study.h"

#include "driver/filter.h"
#include "driver/observations.h"
#include "driver/people.h"
#include "table/likeness.h"

Fitting fitting = {.repeats = 50};
const char *const split_names[] = {"loo", "half", NULL};

static void check_options(void)
{
    if (!fitting.cv && (fitting.models || option_given("split")))
        fail_usage("--%s needs --cv COL", fitting.models ? "models" : "split");
    if (fitting.split != SPLIT_HALF && (fitting.each_repeat || option_given("repeats")))
        fail_usage("--%s needs --split half", fitting.each_repeat ? "each-repeat" : "repeats");
    if (fitting.cv && shared.step)
        fail_usage("--explain shows a single fit; leave out --cv");
    if (fitting.models && strcmp(fitting.models, "-") == 0)
        fail_usage("--models needs a file, as the predictions go to stdout");
}

static bool splits_anywhere(void)
{
    return fitting.cv && text_is(text_of(fitting.cv), "row");
}

/* A column with a part of its own is no feature, whatever a glob says. */
static size_t spare(Plan *plan, const char *name)
{
    size_t column = name ? named_column(plan->header, name) : NO_COLUMN;
    plan->spared = columns_with(plan->spared, column);
    return column;
}

Study open_study(void)
{
    check_options();
    Plan *plan = open_table();
    Study study = {.plan = plan};
    study.outcome = use_number(plan, spare(plan, fitting.outcome));
    study.train = spare(plan, fitting.train);
    study.cv = spare(plan, splits_anywhere() ? NULL : fitting.cv);
    study.subject =
        fitting.subject ? spare(plan, fitting.subject) : find_column(plan->header, "subject");
    plan->spared = columns_union(plan->spared, person_columns(plan->header));
    if (has_column(plan->keys, study.cv))
        fail_usage("-g fits each %s alone, which leaves --cv none to hold out; drop one of the two",
                   fitting.cv);
    if (splits_anywhere() || has_column(plan->keys, study.subject))
        study.subject = NO_COLUMN;
    return study;
}

static Columns add_columns(Study *study, Columns columns)
{
    Columns places = {0};
    if (has_column(columns, study->outcome))
        fail_usage("%s is the outcome, and so can't be a feature too", fitting.outcome);
    for (size_t i = 0; i < columns.count; i++) {
        size_t place = 0;
        while (place < study->features.count && study->features.at[place] != columns.at[i])
            place++;
        if (place == MAX_FEATURES)
            fail_usage("there are more than %d features; name fewer", MAX_FEATURES);
        if (place == study->features.count)
            append_column(&study->features, use_number(study->plan, columns.at[i]));
        append_column(&places, place);
    }
    return places;
}

Columns add_features(Study *study, const char *list)
{
    return add_columns(study, match_columns(study->plan->header, list, study->plan->spared));
}

void add_fields(Study *study)
{
    add_columns(study, pick_fields(study->plan));
}

/* Numbers the values of a column within each group of -g. */
static const size_t *number_values(const Table *table, Columns keys, size_t column)
{
    size_t *numbers = allocate_raw(table->rows, sizeof *numbers);
    Holding *mark = memory_mark();
    Groups groups = number_groups(table, keys);
    Groups values = find_labels(table, columns_with(keys, column));
    size_t *counts = allocate(groups.count, sizeof *counts);
    for (size_t row = 0; row < table->rows; row++) {
        if (is_missing(table_cell(table, row, column)))
            fail_at(table, row, column,
                    "the cell is missing, so the row can't be kept with its like "
                    "in a split; fill it in, or drop the row with kwhere");
        size_t first = values.first_rows[values.of_row[row]];
        numbers[row] = first == row ? counts[groups.of_row[row]]++ : numbers[first];
    }
    release_to(mark);
    return numbers;
}

static void refuse_leak(const Study *study, const Table *table)
{
    Groups subjects = number_groups(table, columns_with(study->plan->keys, study->subject));
    for (size_t row = 0; row < table->rows; row++) {
        size_t first = subjects.first_rows[subjects.of_row[row]];
        if (study->unit_of[row] != study->unit_of[first])
            fail_at(table, row, study->cv,
                    "%s has both %.*s and %.*s, so --cv %s would put one person on both sides of a "
                    "split; use --cv %s, or --cv row if that is meant",
                    describe_cells(table, row, one_column(study->subject)),
                    TEXT_QUOTED(table_cell(table, first, study->cv)),
                    TEXT_QUOTED(table_cell(table, row, study->cv)), fitting.cv,
                    column_name(study->plan, study->subject));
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

/* A column of two values is a flag, as patient may be, and one that never repeats counts rows. */
static size_t guess_subject(const Table *table, Columns keys)
{
    Columns people = person_columns(table->header);
    for (size_t i = 0; i < people.count; i++) {
        size_t count = number_groups(table, one_column(people.at[i])).count;
        if (count > 2 && count < table->rows)
            return has_column(keys, people.at[i]) ? NO_COLUMN : people.at[i];
    }
    return NO_COLUMN;
}

Table *read_study(Study *study)
{
    Table *table = read_observations(study->plan);
    Columns keys = study->plan->keys;
    if (study->subject == NO_COLUMN && !fitting.subject && !splits_anywhere())
        study->subject = guess_subject(table, keys);
    if (study->cv != NO_COLUMN)
        study->subject_of = study->unit_of = number_values(table, keys, study->cv);
    if (study->subject != NO_COLUMN && study->subject != study->cv) {
        study->subject_of = number_values(table, keys, study->subject);
        if (study->cv != NO_COLUMN)
            refuse_leak(study, table);
    }
    if (study->train != NO_COLUMN)
        study->flagged = read_flags(table, study->train);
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

static void report_gaps(const Series *group, Gaps gaps, const char *what, const char *fate)
{
    if (gaps.count > 0)
        series_warning(
            group, "%zu of %zu rows %s %s, and so %s left out of the fit%s (first: %s, column %s)",
            gaps.count, group->count, gaps.count == 1 ? "lacks" : "lack", what,
            gaps.count == 1 ? "is" : "are", fate,
            place_name(table_place(group->table, series_row(group, gaps.sample))),
            column_name(group->plan, gaps.column));
}

static Cases all_cases(const Study *study, Series *group, const size_t *number_of)
{
    const double **x = allocate(study->features.count, sizeof *x);
    size_t *subject = allocate(group->count, sizeof *subject), subjects = 0;
    for (size_t j = 0; j < study->features.count; j++)
        x[j] = series_numbers(group, study->features.at[j]);
    for (size_t i = 0; i < group->count; i++) {
        subject[i] = number_of ? number_of[series_row(group, i)] : i;
        subjects = max_size(subjects, subject[i] + 1);
    }
    return (Cases){.p = study->features.count,
                   .x = x,
                   .y = series_numbers(group, study->outcome),
                   .subject = subject,
                   .subjects = subjects};
}

static void check_spread(const Study *study, Series *group, const Cases *cases)
{
    for (size_t j = 0; j < cases->p; j++)
        if (is_constant(cases->x[j], cases->rows, cases->n))
            series_warning(group, "%s does not vary, so it has no part in the model",
                           column_name(study->plan, study->features.at[j]));
}

Roster gather_roster(const Study *study, Series *group)
{
    Cases usable = all_cases(study, group, study->unit_of);
    Cases training = all_cases(study, group, study->subject_of);
    size_t *usable_rows = allocate(group->count, sizeof(size_t));
    size_t *training_rows = allocate(group->count, sizeof(size_t));
    bool *trains = allocate(group->count, sizeof *trains);
    Gaps no_feature = {0}, no_outcome = {0}, no_flag = {0};
    for (size_t i = 0; i < group->count; i++) {
        size_t j = 0;
        while (j < usable.p && !isnan(usable.x[j][i]))
            j++;
        if (j < usable.p) {
            note_gap(&no_feature, i, study->features.at[j]);
            continue;
        }
        usable_rows[usable.n++] = i;
        if (study->flagged && !study->flagged[series_row(group, i)]) {
            if (is_missing(series_cell(group, i, study->train)))
                note_gap(&no_flag, i, study->train);
        } else if (isnan(usable.y[i])) {
            note_gap(&no_outcome, i, study->outcome);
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
        check_spread(study, group, &training);
    return (Roster){usable, training, trains};
}
