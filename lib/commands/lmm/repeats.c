#include "commands/lmm/repeats.h"

#include "filter/outcomes.h"
#include "methods/stats/layout.h"

static bool has_person_factor(const ModelFrame *frame)
{
    for (size_t v = 0; v < frame->formula->variable_count; v++)
        if (frame->inputs[v].column == frame->subject_index.id && is_fixed_factor(frame, v))
            return true;
    return false;
}

size_t check_people(const Series *series, const FormulaModel *model, const Levels *groupings)
{
    const ModelFrame *frame = model->frame;

    /* A model that has group:subject has said that they are different people. */
    SubjectIndex subject_index = frame->subject_index;
    size_t terms = frame->formula->random_count;
    for (size_t t = 0; t < terms; t++) {
        Columns columns = groupings[t].columns;
        if (columns.count == 1 && columns.at[0] == subject_index.id &&
            subject_index.group == NO_COLUMN)
            return t;
        if (columns.count == 2 && has_column(columns, subject_index.id) &&
            has_column(columns, subject_index.group))
            subject_index =
                (SubjectIndex){subject_index.id, NO_COLUMN, .labels = frame->groupings[t]};
    }
    Clusters people = find_people(series, &subject_index);
    if (!people.of_row || has_person_factor(frame))
        return NO_TERM;

    size_t rows = model->rows.count, *person_of = allocate_raw(rows, sizeof *person_of), count = 0;
    bool *seen = allocate(people.count, sizeof *seen);
    for (size_t i = 0, k = 0; k < rows; i++) {
        if (series_row(series, i) != series_row(&model->rows, k))
            continue;
        size_t person = person_of[k++] = people.of_row[i];
        count += !seen[person];
        seen[person] = true;
    }
    const RandomTerm by_person = {person_of, .level_count = people.count};
    size_t *level_of_person = allocate_raw(people.count, sizeof *level_of_person);
    for (size_t t = 0; t < terms; t++)
        if (groupings[t].count == count &&
            nests_within(&by_person, groupings[t].of_sample, rows, level_of_person))
            return t;
    if (count > 1 && count < rows)
        fail_series(series,
                    "the %zu rows are from %zu people, and the model would take a person's rows as "
                    "independent; add + (1 | %s) to the formula, or give --independent",
                    rows, count, person_term(&subject_index));
    return NO_TERM;
}
