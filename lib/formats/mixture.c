#include "formats/mixture.h"

#include <math.h>
#include <strings.h>

#include "math/matrix.h"

#define MEND "kgmmfit writes mixture tables; see kine-mixture(5)"

/* Weights rounded to three decimals pass; a component lost or doubled does not. */
static const double WEIGHT_TOLERANCE = 0.005;

/* Squares and products of values this large stay finite. */
static const double LARGEST_VALUE = 1e100;

static const char *mean_name(const char *a)
{
    return format_string("mean_%s", a);
}

static const char *covariance_name(const char *a, const char *b)
{
    return format_string("cov_%s_%s", a, b);
}

Strings mixture_column_names(Strings variables)
{
    Strings names = {.at = allocate(COMPONENT_ROW_ROOM, sizeof *names.at)};
    names.at[names.count++] = "component";
    names.at[names.count++] = "weight";
    for (size_t i = 0; i < variables.count; i++)
        names.at[names.count++] = mean_name(variables.at[i]);
    for (size_t i = 0; i < variables.count; i++)
        for (size_t j = i; j < variables.count; j++)
            names.at[names.count++] = covariance_name(variables.at[i], variables.at[j]);
    return names;
}

/* The A of a name cov_A_A, or NULL. */
static const char *variance_of(const char *name)
{
    size_t length = strlen(name);
    if (strncasecmp(name, "cov_", 4) != 0 || length < 7 || length % 2 == 0)
        return NULL;
    size_t half = (length - 5) / 2;
    const char *second = name + 5 + half;
    return second[-1] == '_' && strncasecmp(name + 4, second, half) == 0 ? second : NULL;
}

bool has_variances(const Header *header)
{
    for (size_t c = 0; c < header->count; c++)
        if (variance_of(header->names[c]))
            return true;
    return false;
}

/* Of cov_A_B or cov_B_A; NO_COLUMN if there is neither. */
static size_t find_covariance(const Header *header, const char *a, const char *b)
{
    size_t column = find_column(header, covariance_name(a, b));
    return column != NO_COLUMN ? column : find_column(header, covariance_name(b, a));
}

/* A column such as mean_speed, which no covariance mentions, is a measure that was kept. */
static bool is_variable(const Header *header, const char *name, Strings with_variance)
{
    for (size_t i = 0; i < with_variance.count; i++)
        if (find_covariance(header, name, with_variance.at[i]) != NO_COLUMN)
            return true;
    return false;
}

static void append_variable(const Header *header, Strings *variables, const char *name)
{
    if (variables->count == MIXTURE_MAX_VARIABLES)
        fail("%s has more than %d variables, the most that a mixture may have", header->origin,
             MIXTURE_MAX_VARIABLES);
    variables->at[variables->count++] = name;
}

Strings mixture_variables(const Header *header)
{
    Strings with_variance = {.at = allocate(MIXTURE_MAX_VARIABLES + 1, sizeof(char *))};
    Strings variables = {.at = allocate(MIXTURE_MAX_VARIABLES + 1, sizeof(char *))};
    for (size_t c = 0; c < header->count; c++) {
        const char *name = variance_of(header->names[c]);
        if (name) {
            need_column(header, mean_name(name), MEND);
            append_variable(header, &with_variance, name);
        }
    }
    for (size_t c = 0; c < header->count; c++) {
        const char *name = header->names[c];
        if (strncasecmp(name, "mean_", 5) == 0 && is_variable(header, name + 5, with_variance))
            append_variable(header, &variables, name + 5);
    }
    if (variables.count == 0)
        fail("%s has no pair of columns mean_A and cov_A_A; " MEND, header->origin);
    return variables;
}

static void check_variables(const Header *header, Strings wanted)
{
    Strings own = mixture_variables(header);
    bool same = own.count == wanted.count;
    for (size_t i = 0; same && i < own.count; i++)
        same = text_among(text_of(wanted.at[i]), own.at);
    if (!same)
        fail("%s has models of %s, but they are to be compared with models of %s; fit both with "
             "the same -f",
             header->origin, join_list(own.at, own.count), join_list(wanted.at, wanted.count));
}

typedef struct {
    Table *table;
    Columns keys;
    size_t dimension;
    size_t weight, *mean, *covariance; /* columns; the last d by d */
} Layout;

static size_t numbers_in(Table *table, size_t column)
{
    table_numbers(table, column);
    return column;
}

static Layout find_layout(Table *table, Columns keys, Strings variables)
{
    const Header *header = table->header;
    size_t d = variables.count;
    Layout layout = {table, keys, d, .mean = allocate(d, sizeof(size_t)),
                     .covariance = allocate(d * d, sizeof(size_t))};
    layout.weight = numbers_in(table, need_column(header, "weight", MEND));
    for (size_t i = 0; i < d; i++) {
        const char *a = variables.at[i];
        layout.mean[i] = numbers_in(table, need_column(header, mean_name(a), MEND));
        for (size_t j = i; j < d; j++) {
            size_t column = find_covariance(header, a, variables.at[j]);
            if (column == NO_COLUMN)
                column = need_column(header, covariance_name(a, variables.at[j]), MEND);
            layout.covariance[i * d + j] = layout.covariance[j * d + i] = numbers_in(table, column);
        }
    }
    return layout;
}

static double parameter(const Table *table, size_t row, size_t column)
{
    double value = table->numbers[column][row];
    if (!(fabs(value) <= LARGEST_VALUE))
        fail_at(table, row, column, "a component needs a number here, below %g, not '%.*s'",
                LARGEST_VALUE, TEXT_QUOTED(table_cell(table, row, column)));
    return value;
}

static void read_component(const Layout *layout, size_t row, Mixture *mixture, size_t k)
{
    const Table *table = layout->table;
    size_t d = layout->dimension;
    mixture->weight[k] = parameter(table, row, layout->weight);
    if (!(mixture->weight[k] > 0))
        fail_at(table, row, layout->weight, "a weight must be above 0, not %.*s",
                TEXT_QUOTED(table_cell(table, row, layout->weight)));
    for (size_t i = 0; i < d; i++)
        component_mean(mixture, k)[i] = parameter(table, row, layout->mean[i]);

    double factor[MIXTURE_MAX_VARIABLES * MIXTURE_MAX_VARIABLES];
    bool positive = true;
    for (size_t i = 0; i < d * d; i++) {
        factor[i] = parameter(table, row, layout->covariance[i]);
        component_covariance(mixture, k)[i] = factor[i];
        positive &= i % (d + 1) != 0 || factor[i] >= 1 / LARGEST_VALUE;
    }
    if (!positive || cholesky(factor, d) != STATUS_OK)
        fail_at(table, row, NO_COLUMN,
                "this covariance is not positive definite; variances must be above 0 and "
                "correlations inside (-1, 1), so keep the table unrounded");
}

static void normalise_weights(const Layout *layout, size_t first_row, Mixture *mixture)
{
    double sum = 0;
    for (size_t k = 0; k < mixture->count; k++)
        sum += mixture->weight[k];
    if (fabs(sum - 1) > WEIGHT_TOLERANCE)
        fail_at(layout->table, first_row, layout->weight,
                "the weights of this model%s%s sum to %.6g, not 1; %s",
                layout->keys.count > 0 ? " of " : "",
                describe_cells(layout->table, first_row, layout->keys), sum,
                sum > 1 ? "if it is several models, -g COLS must list all that tells them apart"
                        : "keep all of its components");
    for (size_t k = 0; k < mixture->count; k++)
        mixture->weight[k] /= sum;
}

/* The single row of NA that stands for a pool that could not be fitted. */
static bool is_unfitted(const Layout *layout, const size_t *rows, size_t count)
{
    double *const *numbers = layout->table->numbers;
    return count == 1 && isnan(numbers[layout->weight][rows[0]]) &&
           isnan(numbers[layout->mean[0]][rows[0]]);
}

Mixtures read_mixtures(Table *table, Columns keys, Strings variables)
{
    check_variables(table->header, variables);
    Layout layout = find_layout(table, keys, variables);
    Mixtures mixtures = {variables, .groups = group_rows(table, keys)};
    mixtures.at = allocate(mixtures.groups.count, sizeof *mixtures.at);

    size_t d = variables.count;
    double *weight = allocate_raw(table->rows, sizeof *weight);
    double *mean = allocate_raw(table->rows, d * sizeof *mean);
    double *covariance = allocate_raw(table->rows, d * d * sizeof *covariance);
    for (size_t g = 0; g < mixtures.groups.count; g++) {
        const size_t *rows = group_members(&mixtures.groups, g);
        size_t count = group_size(&mixtures.groups, g), first = mixtures.groups.starts[g];
        Mixture *mixture = &mixtures.at[g];
        *mixture = (Mixture){0, d, weight + first, mean + first * d, covariance + first * d * d};
        if (is_unfitted(&layout, rows, count))
            continue;
        mixture->count = count;
        for (size_t k = 0; k < count; k++)
            read_component(&layout, rows[k], mixture, k);
        normalise_weights(&layout, rows[0], mixture);
        if (count > MIXTURE_MAX_COMPONENTS)
            fail_at(table, rows[0], NO_COLUMN, "this model has %zu components; the limit is %d",
                    count, MIXTURE_MAX_COMPONENTS);
    }
    return mixtures;
}
