#include "commands/difference/comparison.h"

#include "filter/family.h"
#include "filter/outcomes.h"
#include "table/cell.h"

enum { MAX_LEVELS = 1000 };

const char *const test_names[] = {"welch", "anova",  "games-howell", "mann-whitney", "one-sample",
                                  "chi2",  "paired", "wilcoxon",     "fisher",       NULL};

static bool has_estimate(TestKind kind)
{
    return kind != ANOVA && kind != CHI2;
}

const char *result_columns_of(const TestRequest *request)
{
    const char *middle = request->kind == ANOVA        ? "df2 p effect n groups"
                         : tests_counts(request->kind) ? "p effect n"
                         : !request->by                ? "p effect n mean sd"
                                                       : "p effect n level_1 n_1 mean_1 sd_1 "
                                                         "level_2 n_2 mean_2 sd_2";
    return format_string("field statistic df %s %s test rows", middle,
                         has_estimate(request->kind) ? "estimate low high" : "");
}

Buffer *begin_result(const Comparison *comparison, const Result *result)
{
    Series *series = comparison->series;
    const char *name = column_name(series->plan, result->field);
    if (succeeded(result->status))
        measured(series);
    else
        unmeasured(series, "%s%s: %s", name, result->about ? result->about : "",
                   status_words(result->status));
    Buffer *out = begin_record(series);
    const Test *test = &result->test;
    put_string(out, name);
    put_numbers(out, (const double[]){test->statistic, test->df, test->df2},
                result->kind == ANOVA ? 3 : 2);
    put_numbers(out, (const double[]){test->p, test->effect}, 2);
    return out;
}

void end_result(const Comparison *comparison, const Result *result, Buffer *out)
{
    Interval estimate = result->test.estimate;
    if (has_estimate(result->kind))
        put_numbers(out, (const double[]){estimate.value, estimate.low, estimate.high}, 3);
    put_string(out, test_names[result->kind]);
    put_count(out, result->rows);
    end_test(comparison->series, result->test.p);
}

void check_level_count(const Levels *levels, size_t count)
{
    if (count > MAX_LEVELS)
        fail_series(levels->series,
                    "%s has %zu different values, and the limit is %d; is it a label?",
                    column_name(levels->series->plan, levels->columns.at[0]), count, MAX_LEVELS);
}
