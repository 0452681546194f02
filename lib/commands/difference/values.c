/* Tests of a field of numbers. Each person gives one value to a group: the mean of their rows. */
#include "commands/difference/comparison.h"
#include "filter/outcomes.h"
#include "methods/stats/means.h"
#include "methods/stats/rank_tests.h"
#include "sys/basics.h"
#include "table/cell.h"

/* One group's values of the field, none of them missing. */
typedef struct {
    size_t count, rows;
    double *values;
    size_t *people; /* whose each is; NULL if the rows are independent */
    Moments moments;
} Sample;

/* Values with their groups. Each is one row, or the mean of one person's rows in one group. */
typedef struct {
    size_t count;
    const double *values;
    const size_t *groups;        /* NULL if there is one */
    const size_t *people, *rows; /* NULL if each value is a row */
} Values;

static size_t group_of_value(Values all, size_t i)
{
    return all.groups ? all.groups[i] : 0;
}

/*
 * A person's values are chained, as most people are in one or two groups. The sums are about the
 * first row, which keeps the mean of equal rows exact.
 */
static Values average_people(const Comparison *c, const double *x)
{
    const size_t count = c->series->count, *person_of = c->people.of_row;
    const size_t most = min_size(count, c->people.count * c->count);
    size_t *groups = allocate_raw(most, sizeof *groups),
           *people = allocate_raw(most, sizeof *people);
    size_t *rows = allocate_raw(most, sizeof *rows),
           *next_after = allocate_raw(most, sizeof *next_after);
    size_t *first_after = allocate(c->people.count, sizeof *first_after), found = 0;
    double *means = allocate_raw(most, sizeof *means), *sums = allocate_raw(most, sizeof *sums);
    for (size_t i = 0; i < count;) {
        const size_t group = group_of(c, i), person = person_of[i];
        if (group >= c->count || isnan(x[i])) {
            i++;
            continue;
        }
        size_t after = first_after[person];
        while (after != 0 && groups[after - 1] != group)
            after = next_after[after - 1];
        if (after == 0) {
            groups[found] = group;
            people[found] = person;
            rows[found] = 0;
            means[found] = x[i];
            sums[found] = 0;
            next_after[found] = first_after[person];
            after = first_after[person] = ++found;
        }
        const size_t value = after - 1, first = i;
        double sum = sums[value];
        for (; i < count && person_of[i] == person && group_of(c, i) == group && !isnan(x[i]); i++)
            sum += x[i] - means[value];
        sums[value] = sum;
        rows[value] += i - first;
    }
    for (size_t v = 0; v < found; v++)
        means[v] += sums[v] / (double)rows[v];
    return (Values){found, means, groups, people, rows};
}

static Sample *split_values(Values all, size_t groups)
{
    Sample *samples = allocate(groups, sizeof *samples);
    for (size_t i = 0; i < all.count; i++)
        if (group_of_value(all, i) < groups && !isnan(all.values[i]))
            samples[group_of_value(all, i)].count++;
    for (Sample *sample = samples; sample < samples + groups; sample++) {
        sample->values = allocate_raw(sample->count, sizeof(double));
        sample->people = all.people ? allocate_raw(sample->count, sizeof(size_t)) : NULL;
        sample->count = 0;
    }
    for (size_t i = 0; i < all.count; i++) {
        if (group_of_value(all, i) >= groups || isnan(all.values[i]))
            continue;
        Sample *sample = &samples[group_of_value(all, i)];
        if (all.people)
            sample->people[sample->count] = all.people[i];
        sample->rows += all.rows ? all.rows[i] : 1;
        sample->values[sample->count++] = all.values[i];
    }
    return samples;
}

static Sample *find_samples(const Comparison *c, size_t field)
{
    const double *x = series_numbers(c->series, field);
    Values all = c->people.of_row ? average_people(c, x)
                                  : (Values){c->series->count, x, .groups = c->groups.of_sample};
    Sample *samples = split_values(all, c->count);
    for (Sample *sample = samples; sample < samples + c->count; sample++)
        sample->moments = moments(sample->values, sample->count);
    return samples;
}

typedef struct {
    size_t people, in_several_groups;
} Overlap;

static Overlap find_overlap(const Comparison *c, const Sample *samples)
{
    Overlap overlap = {0};
    size_t *groups_of = allocate(c->people.of_row ? c->people.count : 0, sizeof *groups_of);
    for (const Sample *sample = samples; sample < samples + c->count; sample++) {
        for (size_t i = 0; sample->people && i < sample->count; i++) {
            size_t groups = ++groups_of[sample->people[i]];
            overlap.people += groups == 1;
            overlap.in_several_groups += groups == 2;
        }
    }
    return overlap;
}

static void put_sample(Buffer *out, Moments m)
{
    put_numbers(out, (const double[]){(double)m.count, m.mean, sample_sd(m)}, 3);
}

static const char *about_group(const Comparison *c, const Sample *samples, size_t g)
{
    return format_string("%.*s (n = %zu)", TEXT_QUOTED(level_name(&c->groups, g)),
                         samples[g].count);
}

static void put_pair(const Comparison *c, Result *result, const Sample *samples, size_t a, size_t b)
{
    if (result->status != STATUS_OK)
        result->about = format_string(", %s against %s", about_group(c, samples, a),
                                      about_group(c, samples, b));
    result->rows = samples[a].rows + samples[b].rows;
    bool paired = result->kind == PAIRED || result->kind == WILCOXON;
    Buffer *out = begin_result(c, result);
    put_count(out, samples[a].count + (paired ? 0 : samples[b].count));
    put_cell(out, level_name(&c->groups, a));
    put_sample(out, samples[a].moments);
    put_cell(out, level_name(&c->groups, b));
    put_sample(out, samples[b].moments);
    end_result(c, result, out);
}

static void test_location(const TestRequest *request, const double *x, size_t n, Result *result)
{
    result->status =
        result->kind == WILCOXON
            ? signed_ranks(x, n, request->mu, request->alternative, &result->test)
            : one_sample_t(moments(x, n), request->mu, request->alternative, &result->test);
}

static void test_one_sample(const Comparison *c, Result result, const Sample *sample)
{
    test_location(c->request, sample->values, sample->count, &result);
    result.rows = sample->rows;
    Buffer *out = begin_result(c, &result);
    put_sample(out, sample->moments);
    end_result(c, &result, out);
}

/* Keeps only the people who are in both samples, in one order. */
static void match_people(const Comparison *c, Sample *samples)
{
    size_t *place_after = allocate(c->people.count, sizeof *place_after), n = 0;
    double *second = allocate_raw(samples[0].count, sizeof *second);
    for (size_t i = 0; samples[1].people && i < samples[1].count; i++)
        place_after[samples[1].people[i]] = i + 1;
    for (size_t i = 0; samples[0].people && i < samples[0].count; i++) {
        size_t after = place_after[samples[0].people[i]];
        if (after == 0)
            continue;
        second[n] = samples[1].values[after - 1];
        samples[0].values[n++] = samples[0].values[i];
    }
    samples[1].values = second;
    for (size_t g = 0; g < 2; g++) {
        samples[g].count = n;
        samples[g].moments = moments(samples[g].values, n);
    }
}

static void test_paired(const Comparison *c, Result result, Sample *samples, Overlap overlap)
{
    const char *name = column_name(c->series->plan, result.field);
    if (result.kind == WELCH || result.kind == MANN_WHITNEY) {
        result.kind = result.kind == WELCH ? PAIRED : WILCOXON;
        series_warning(c->series, "%s: the same people are in both groups, so the test is %s", name,
                       test_names[result.kind]);
    }
    match_people(c, samples);
    size_t n = samples[0].count;
    if (n < overlap.people)
        series_warning(c->series, "%s: %zu of %zu people are in only one group, and are left out",
                       name, overlap.people - n, overlap.people);
    double *differences = allocate_raw(n, sizeof *differences);
    for (size_t i = 0; i < n; i++)
        differences[i] = samples[0].values[i] - samples[1].values[i];
    test_location(c->request, differences, n, &result);
    put_pair(c, &result, samples, 0, 1);
}

static void test_each_pair(const Comparison *c, Result blank, const Sample *samples)
{
    NormalRange *range = allocate(1, sizeof *range);
    for (size_t g = 0; g < c->count; g++)
        range->k += samples[g].count > 0;
    Alternative side = c->request->alternative;
    for (size_t a = 0; a < c->count; a++) {
        for (size_t b = a + 1; b < c->count; b++) {
            const Sample *first = &samples[a], *second = &samples[b];
            Result result = blank;
            result.status = result.kind == WELCH
                                ? welch_t(first->moments, second->moments, side, &result.test)
                            : result.kind == GAMES_HOWELL
                                ? games_howell(first->moments, second->moments, range, &result.test)
                                : mann_whitney(first->values, first->count, second->values,
                                               second->count, side, &result.test);
            put_pair(c, &result, samples, a, b);
        }
    }
}

static void test_all_groups(const Comparison *c, Result result, const Sample *samples)
{
    Moments *present = allocate(c->count, sizeof *present);
    size_t k = 0, n = 0;
    for (size_t g = 0; g < c->count; g++) {
        n += samples[g].count;
        result.rows += samples[g].rows;
        if (samples[g].count > 0)
            present[k++] = samples[g].moments;
        if (samples[g].moments.min == samples[g].moments.max && !result.about)
            result.about = format_string(", %s", about_group(c, samples, g));
    }
    result.status = welch_anova(present, k, &result.test);
    Buffer *out = begin_result(c, &result);
    put_count(out, n);
    put_count(out, k);
    end_result(c, &result, out);
}

static noreturn void refuse_overlap(const Comparison *c, size_t field, Overlap overlap)
{
    const TestRequest *request = c->request;
    fail_series(c->series,
                "%zu of %zu people have rows at more than one %s, which %s does not allow for; use "
                "klmm --formula '%s ~ factor(%s) + (1 | %s)' --table %s, or give --independent",
                overlap.in_several_groups, overlap.people, request->by, test_names[request->kind],
                column_name(c->series->plan, field), request->by,
                person_term(&request->subject_index), request->kind == ANOVA ? "anova" : "pairs");
}

void compare_values(const Comparison *c, size_t field)
{
    TestKind kind = c->request->kind;
    Result result = {field, kind, .test = NO_TEST};
    Sample *samples = find_samples(c, field);
    Overlap overlap = find_overlap(c, samples);
    bool mostly_paired = overlap.people > 0 && 2 * overlap.in_several_groups >= overlap.people;
    bool may_pair = (kind == WELCH || kind == MANN_WHITNEY) &&
                    (mostly_paired || (people_options.paired && overlap.in_several_groups > 0));
    if (!c->request->by)
        test_one_sample(c, result, samples);
    else if (kind == PAIRED || kind == WILCOXON || may_pair)
        test_paired(c, result, samples, overlap);
    else if (overlap.in_several_groups > 0)
        refuse_overlap(c, field, overlap);
    else if (kind == ANOVA)
        test_all_groups(c, result, samples);
    else
        test_each_pair(c, result, samples);
}
