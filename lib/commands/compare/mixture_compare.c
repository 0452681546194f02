#include "commands/compare/mixture_compare.h"

#include "filter/filter.h"
#include "formats/mixture.h"
#include "methods/mixture/nearest.h"
#include "sys/threads.h"

typedef struct {
    Table *table;
    Columns keys;
    Columns match;  /* those of --match; these and `person` are in the same order on both sides */
    Columns person; /* group and subject; with no subject, the keys that both sides have */
    Mixtures models;
    PreparedMixture *prepared;
    int16_t *histograms;
} Side;

/* A program makes one comparison. These are set before its threads start. */
static MixtureComparison wanted;
static Side input, reference;
static Groups matching; /* the reference's rows, by the columns of --match */
static HistogramGrid grid;
static size_t *candidates, *candidate_starts; /* its fitted models, by those groups */

static size_t first_row(const Side *side, size_t model)
{
    return side->models.groups.first_rows[model];
}

static const char *input_name(size_t column)
{
    return input.table->header->names[column];
}

static bool both_have(const char *name)
{
    return find_column(input.table->header, name) != NO_COLUMN &&
           find_column(reference.table->header, name) != NO_COLUMN;
}

static void choose_keys(const Plan *plan)
{
    const Header *header = plan->header, *other = reference.table->header;
    Columns match = wanted.match ? match_columns(header, wanted.match, (Columns){0})
                                 : role_columns(header, ROLE_TASK);
    for (size_t i = 0; wanted.match && i < match.count; i++)
        need_column(other, input_name(match.at[i]), "--match needs it in both");
    pair_columns(header, match, other, &input.match, &reference.match);

    input.keys =
        columns_union(shared.group ? plan->keys : role_columns(header, ROLE_KEY), input.match);
    Columns common = {0}, common_in_reference = {0};
    pair_columns(header, input.keys, other, &common, &common_in_reference);
    if (wanted.reference)
        reference.keys = role_columns(other, ROLE_KEY);
    reference.keys = columns_union(reference.keys, common_in_reference);

    pair_columns(header, both_have("subject") ? role_columns(header, ROLE_PERSON) : common, other,
                 &input.person, &reference.person);
}

static void read_models(Side *side, Strings variables)
{
    side->models = read_mixtures(side->table, side->keys, variables);
    side->prepared = allocate(side->models.groups.count, sizeof *side->prepared);
    for (size_t m = 0; m < side->models.groups.count; m++)
        if (side->models.at[m].count > 0 &&
            succeeded(wanted.prepare(&side->models.at[m], &side->prepared[m])))
            adopt(side->prepared[m].log_peak);
}

static void add_histogram(void *context, size_t model)
{
    Side *side = context;
    int16_t *roots = side->histograms + model * GRID_CELLS;
    root_histogram(&side->models.at[model], &grid, roots);
    side->prepared[model].root_histogram = roots;
}

static void add_histograms(Side *side)
{
    side->histograms = allocate_raw(side->models.groups.count, GRID_CELLS * sizeof(int16_t));
    parallel_for(shared.jobs, side->models.groups.count, add_histogram, side);
}

static void list_candidates(void)
{
    matching = group_rows(reference.table, reference.match);
    candidates = allocate(reference.models.groups.count, sizeof *candidates);
    candidate_starts = allocate(matching.count + 1, sizeof *candidate_starts);
    size_t count = 0;
    for (size_t g = 0; g < matching.count; g++) {
        for (size_t i = 0; i < group_size(&matching, g); i++) {
            size_t row = group_members(&matching, g)[i], m = reference.models.groups.of_row[row];
            if (row == first_row(&reference, m) && reference.models.at[m].count > 0)
                candidates[count++] = m;
        }
        candidate_starts[g + 1] = count;
    }
    if (wanted.reference && count < reference.models.groups.count)
        warning("%zu models of %s are NA, and are left out", reference.models.groups.count - count,
                wanted.reference);
}

static void put_reference_keys(Buffer *out, size_t other)
{
    for (size_t i = 0; i < reference.keys.count; i++)
        put_cell(out,
                 table_cell(reference.table, first_row(&reference, other), reference.keys.at[i]));
}

typedef struct {
    const Series *model;
    size_t other;
} Pair;

static void put_share(void *context, const double *values, size_t count)
{
    const Pair *pair = context;
    Buffer *out = begin_step(pair->model);
    put_numbers(out, values, count);
    put_reference_keys(out, pair->other);
    end_step(pair->model);
}

static double measure_pair(const Series *model, size_t other)
{
    Trace trace = {shared.step_number, put_share, &(Pair){model, other}};
    return wanted.distance(&input.prepared[model->number], &reference.prepared[other], INFINITY,
                           shared.step ? &trace : NULL);
}

static void put_pair(Series *model, size_t other, double distance)
{
    if (!isfinite(distance))
        fail_series(model, "too far from the reference to measure; are both in the same units?");
    Buffer *out = begin_record(model);
    put_reference_keys(out, other);
    put_number(out, distance);
    if (wanted.log_column)
        put_number(out, distance > 0 ? log(distance) : NAN);
    end_record(model);
}

static bool same_person(size_t model, size_t other)
{
    return same_cells(input.table, first_row(&input, model), input.person, reference.table,
                      first_row(&reference, other), reference.person);
}

/*
 * Whether equal names mean the same person. They do if both tables have a group as well as a
 * subject. Otherwise patient 1 need not be control 1, unless the reference has this very model.
 */
static bool names_identify(size_t model, const size_t *others, size_t count)
{
    if (both_have("group") && both_have("subject"))
        return true;
    for (size_t i = 0; i < count && input.person.count > 0; i++)
        if (same_person(model, others[i]) &&
            same_mixture(&input.models.at[model], &reference.models.at[others[i]]))
            return true;
    return !wanted.reference;
}

static void put_nearest(Series *model, const size_t *others, size_t count)
{
    bool identified = names_identify(model->number, others, count);
    Neighbour *eligible = allocate_raw(count, sizeof *eligible);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!identified || !same_person(model->number, others[i]))
            eligible[kept++].index = others[i];
    if (kept == 0) {
        unmeasured(model, "the reference has no model of another subject to compare with");
        return;
    }
    Neighbour nearest = nearest_mixture(wanted.distance, &input.prepared[model->number],
                                        reference.prepared, eligible, kept);
    if (both_have("subject") && same_person(model->number, nearest.index))
        series_warning(model, "the nearest model has the same subject, but is taken to be another "
                              "person's; give both tables a group column to settle this");
    put_pair(model, nearest.index,
             shared.step ? measure_pair(model, nearest.index) : nearest.distance);
}

static void compare_model(Series *model)
{
    if (input.models.at[model->number].count == 0) {
        unmeasured(model, "the model is NA");
        return;
    }
    size_t row = series_row(model, 0), group = find_group(&matching, input.table, row, input.match);
    size_t count = group == NO_GROUP ? 0 : candidate_starts[group + 1] - candidate_starts[group];
    if (count == 0) {
        unmeasured(model, "the reference has no model%s%s", input.match.count > 0 ? " of " : "",
                   describe_cells(input.table, row, input.match));
        return;
    }
    const size_t *others = candidates + candidate_starts[group];
    if (wanted.nearest)
        put_nearest(model, others, count);
    else
        for (size_t i = 0; i < count; i++)
            put_pair(model, others[i], measure_pair(model, others[i]));
}

static void plan_output(Plan *plan, Strings variables)
{
    set_keys(plan, input.keys);
    write_records(plan, "");
    if (shared.step && wanted.explains_points)
        for (size_t j = 0; j < variables.count; j++)
            add_step_column(plan, format_string("at_%s", variables.at[j]));
    for (size_t i = 0; i < reference.keys.count; i++) {
        const char *name =
            format_string("ref_%s", reference.table->header->names[reference.keys.at[i]]);
        add_column(plan, name);
        if (shared.step)
            add_step_column(plan, name);
    }
    add_column(plan, wanted.column);
    if (wanted.log_column)
        add_column(plan, wanted.log_column);
}

void compare_mixtures(const MixtureComparison *comparison)
{
    wanted = *comparison;
    Plan *plan = open_table();
    Strings variables = mixture_variables(plan->header);
    input.table = read_table(plan);
    reference.table = wanted.reference ? read_table_file(wanted.reference) : input.table;
    choose_keys(plan);
    read_models(&input, variables);
    if (wanted.reference)
        read_models(&reference, variables);
    else
        reference = input;
    if (wanted.nearest && wanted.distance == exact_hellinger && variables.count <= 2) {
        grid = grid_over(reference.models.at, reference.models.groups.count);
        add_histograms(&input);
        if (wanted.reference)
            add_histograms(&reference);
    }
    list_candidates();
    plan_output(plan, variables);
    run_table(plan, compare_model);
}
