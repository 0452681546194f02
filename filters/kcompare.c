#include "commands/difference/comparison.h"
#include "filter/checks/observations.h"
#include "filter/family.h"
#include "filter/filter.h"
#include "filter/statistic.h"
#include "table/similar_keys.h"

static TestRequest request = {WELCH, .alternative = TWO_SIDED};
static const char *level_list;

static const Program program = {
    .name = "kcompare",
    .summary = "test whether groups differ",
    .example = "kcompare -f '*_mean' --by group --levels ataxia,control --adjust holm reading.tsv",
    .takes = TAKES_FIELDS | TAKES_GROUP,
    .options =
        (const Option[]){
            {"by", "COL", "the column that holds the groups to compare", .text = &request.by},
            {"test", "TEST", "the test", .choice = &request.kind, .choices = test_names},
            {"levels", "A,B", "compare only these groups, in this order", .text = &level_list},
            {"alternative", "SIDE", "the alternative hypothesis, for the first group",
             .choice = &request.alternative, .choices = ALTERNATIVE_NAMES},
            {"mu", "X", "the value that one sample is tested against", .number = &request.mu},
            {"no-yates", NULL, "no continuity correction for a 2 by 2 table",
             .flag = &request.no_yates},
            ADJUST_OPTION,
            PEOPLE_OPTIONS,
            {0},
        },
};

static Columns fields;
static Groups by_labels, *field_labels;
static Strings chosen;

static bool takes_many_groups(void)
{
    return request.kind == ANOVA || request.kind == GAMES_HOWELL || request.kind == CHI2;
}

static bool takes_pairs(void)
{
    return request.by && (request.kind == PAIRED || request.kind == WILCOXON);
}

static void find_groups(Comparison *c)
{
    Series *series = c->series;
    c->groups = find_levels(series, &by_labels);
    size_t present = order_levels(&c->groups, chosen), unlabelled = count_unlabelled(&c->groups);
    c->count = level_list ? present : c->groups.count;
    if (unlabelled > 0)
        series_warning(series, "%s is missing in %zu of %zu rows, which are left out", request.by,
                       unlabelled, series->count);
    if (c->count >= 2 && !takes_many_groups() && max_size(c->count, chosen.count) > 2)
        fail_series(series,
                    "%s has %s, but the test compares two groups; --levels must name exactly two, "
                    "or use --test %s",
                    request.by, level_list ? level_list : level_names(&c->groups, c->count),
                    request.kind == FISHER ? "chi2" : "anova");
    check_level_count(&c->groups, c->count);
}

static void compare(Series *series)
{
    Comparison c = {&request, series, .count = 1,
                    .people = find_people(series, &request.subject_index)};
    if (request.by)
        find_groups(&c);
    if (request.by && c.count < 2) {
        unmeasured(series, "%s has fewer than two groups to compare", request.by);
        return;
    }
    if (takes_pairs() && !c.people.of_row) {
        unmeasured(series, "%s needs two or more people who each have a row at both levels of %s",
                   test_names[request.kind], request.by);
        return;
    }
    if (c.people.of_row)
        note_people(series, &request.subject_index, c.people,
                    tests_counts(request.kind) ? "each person is counted once"
                                               : "each person's mean is tested");
    for (size_t f = 0; f < fields.count; f++) {
        if (tests_counts(request.kind))
            compare_counts(&c, &field_labels[f]);
        else
            compare_values(&c, fields.at[f]);
    }
}

static void check_options(void)
{
    if (request.kind == ONE_SAMPLE && (request.by || level_list))
        fail_usage("one-sample has no --by or --levels; -g tests each group");
    if (!request.by && (level_list || (request.kind != ONE_SAMPLE && request.kind != WILCOXON)))
        fail_usage("--by COL must say which groups to compare");
    if (request.alternative != TWO_SIDED && takes_many_groups())
        fail_usage("--alternative is for tests of one group or two");
    if ((option_given("mu") && request.by) || (request.no_yates && request.kind != CHI2))
        fail_usage("--mu is for one sample, and --no-yates for --test chi2");
    if (takes_pairs() && people_options.independent)
        fail_usage("--test %s pairs each person's rows, so it can't be --independent",
                   test_names[request.kind]);
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    check_options();
    Plan *plan = open_table();
    size_t by = request.by ? named_column(plan->header, request.by) : NO_COLUMN;
    if (takes_pairs() && by == find_column(plan->header, "group") && !people_options.unpaired)
        people_options.paired = true;
    reserve_columns(plan, one_column(by));
    fields = tests_counts(request.kind) ? choose_fields(plan) : pick_fields(plan);
    write_tests(plan, result_columns_of(&request));

    Columns labels = columns_with(tests_counts(request.kind) ? fields : (Columns){0}, by);
    const Table *table =
        read_observations(plan, columns_union(labels, subject_index_columns(plan->header)));
    if (request.by)
        by_labels = find_labels(table, one_column(by));
    if (level_list)
        chosen = choose_levels(&by_labels, level_list);
    request.subject_index = index_subjects(plan, by);
    field_labels = allocate(fields.count, sizeof *field_labels);
    for (size_t f = 0; tests_counts(request.kind) && f < fields.count; f++)
        field_labels[f] = find_labels(table, one_column(fields.at[f]));
    run_table(plan, compare);
    return finish_tests();
}
