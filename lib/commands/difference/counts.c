/* Tests of a field of labels against the groups. Each person is counted once. */
#include "commands/difference/comparison.h"
#include "filter/outcomes.h"
#include "methods/stats/contingency.h"
#include "table/cell.h"

static void refuse_two_cells(const Comparison *c, const Levels *values, size_t first, size_t second)
{
    if (group_of(c, first) == group_of(c, second) &&
        values->of_sample[first] == values->of_sample[second])
        return;
    const Series *series = c->series;
    size_t row = series_row(series, second);
    fail_at(series->table, row, NO_COLUMN,
            "%s has another %s or %s on line %zu, and would be counted twice; code the field as 0 "
            "and 1 and compare people's proportions with --test welch, or give --independent",
            describe_cells(series->table, row, c->request->subject_index.labels.keys),
            c->request->by, column_name(series->plan, values->columns.at[0]),
            table_place(series->table, series_row(series, first)).line);
}

/* By group and then by value. */
static size_t *count_people(const Comparison *c, const Levels *values, size_t *rows)
{
    size_t *counts = allocate(c->count * values->count, sizeof *counts);
    size_t *first_after = allocate(c->people.of_row ? c->people.count : 0, sizeof *first_after);
    for (size_t i = 0; i < c->series->count; i++) {
        if (group_of(c, i) >= c->count || values->of_sample[i] == NO_LEVEL)
            continue;
        ++*rows;
        if (c->people.of_row) {
            size_t *first = &first_after[c->people.of_row[i]];
            if (*first > 0) {
                refuse_two_cells(c, values, *first - 1, i);
                continue;
            }
            *first = i + 1;
        }
        counts[group_of(c, i) * values->count + values->of_sample[i]]++;
    }
    return counts;
}

void compare_counts(const Comparison *c, const Groups *field)
{
    const TestRequest *request = c->request;
    Result result = {field->keys.at[0], request->kind, .test = NO_TEST};
    const char *name = column_name(c->series->plan, result.field);
    Levels values = find_levels(c->series, field);
    check_level_count(&values, values.count);
    order_levels(&values, (Strings){0});
    Contingency table = {c->count, values.count, count_people(c, &values, &result.rows)};
    double least = NAN;
    result.status = request->kind == FISHER
                        ? fisher_exact(table, request->alternative, &result.test)
                        : chi_square(table, !request->no_yates, &result.test, &least);
    if (result.status == STATUS_OUT_OF_RANGE)
        fail_series(c->series, "fisher needs two values of %s, which has %s; use --test chi2", name,
                    level_names(&values, values.count));
    if (result.status == STATUS_OK && least < 5)
        series_warning(c->series,
                       "%s: an expected count is only %.2g, so p is approximate; for two groups "
                       "and two values, --test fisher is exact",
                       name, least);
    size_t n = 0;
    for (size_t i = 0; i < table.rows * table.columns; i++)
        n += table.counts[i];
    Buffer *out = begin_result(c, &result);
    put_count(out, n);
    end_result(c, &result, out);
}
