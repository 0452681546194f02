#include "formats/model_table.h"

#include <math.h>

#include "sys/basics.h"
#include "table/cell.h"

/* By ModelKind. */
static const char *const model_kinds[] = {"covariate", "score", "double", "linear", "lasso", NULL};

static const char *const constant_names[] = {"(intercept)", "(a)",      "(b)", "(sigma1)",
                                             "(sigma2)",    "(lambda)", NULL};

size_t model_rows(const Model *model)
{
    size_t rows = model->count;
    for (Constant k = 0; k < CONSTANTS; k++)
        rows += has_constant(model->kind, k);
    return rows;
}

static Constant nth_constant(ModelKind kind, size_t n)
{
    Constant k = 0;
    while (!has_constant(kind, k) || n-- > 0)
        k++;
    return k;
}

/* One cell, with spaces between the numbers. */
static void put_list(Buffer *out, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_number(out, values[i]);
        out->bytes[out->length - 1] = i + 1 < count ? ' ' : '\t';
    }
}

static void put_term(Buffer *out, const char *name, const Term *term, double df, double factor)
{
    put_string(out, name);
    double numbers[] = {term->beta.value,
                        term->beta.se,
                        term->standard.center,
                        term->standard.scale,
                        MODEL_FORMAT,
                        term->range.low,
                        term->range.high,
                        df,
                        factor};
    put_numbers(out, numbers, COUNT(numbers));
}

/* The constants come last, so that a table cut short is not taken for a smaller model. */
void put_model_row(Buffer *out, const Model *model, size_t row, const char *const *features)
{
    const Uncertainty *u = &model->uncertainty;
    put_string(out, model_kinds[model->kind]);
    if (row < model->count) {
        const Term *term = &model->terms[row];
        put_term(out, features[term->feature], term, NAN, NAN);
        if (term->place > 0 && u->df > 0)
            put_list(out, u->covariance + (term->place - 1) * u->size, term->place);
        else
            put_number(out, NAN);
        return;
    }
    Constant k = nth_constant(model->kind, row - model->count);
    bool intercept = k == INTERCEPT;
    Term term = {.beta = model->constants[k],
                 .standard = {NAN, NAN},
                 .range = intercept ? model->range : (Bounds){NAN, NAN}};
    put_term(out, constant_names[k], &term, intercept ? u->df : NAN,
             intercept ? u->noise_factor : NAN);
    put_number(out, intercept ? u->intercept_variance : NAN);
}

typedef struct {
    const Table *table;
    size_t model, term, estimate, se, center, scale;
    size_t min, max, df, noise_factor, covariance; /* NO_COLUMN if the table lacks them */
    Groups terms;                                  /* the rows by their term */
    size_t *feature_of;                            /* by such a group, counted from 1 */
    size_t *last_user; /* by such a group: the model that had it last, counted from 1 */
    Strings features;
} Reader;

static double needed_number(const Reader *reader, size_t row, size_t column)
{
    double value = reader->table->numbers[column][row];
    if (isnan(value))
        fail_at(reader->table, row, column, "the term %.*s needs a number here",
                TEXT_QUOTED(table_cell(reader->table, row, reader->term)));
    return value;
}

static double optional_number(const Reader *reader, size_t row, size_t column)
{
    return column == NO_COLUMN ? NAN : cell_number(reader->table, row, column);
}

static Bounds read_range(const Reader *reader, size_t row)
{
    Bounds range = {optional_number(reader, row, reader->min),
                    optional_number(reader, row, reader->max)};
    if (!(range.low <= range.high) && !(isnan(range.low) && isnan(range.high)))
        fail_at(reader->table, row, NO_COLUMN,
                "the term %.*s needs both min and max, in that order, or neither",
                TEXT_QUOTED(table_cell(reader->table, row, reader->term)));
    return range;
}

/* These belong to the whole model, and stand in the row of its intercept. */
static void read_uncertainty(const Reader *reader, size_t row, Model *model)
{
    Uncertainty *u = &model->uncertainty;
    double df = optional_number(reader, row, reader->df);
    model->range = read_range(reader, row);
    u->noise_factor = optional_number(reader, row, reader->noise_factor);
    u->intercept_variance = optional_number(reader, row, reader->covariance);
    if (df < 1 && df != 0)
        fail_at(reader->table, row, reader->df, "df must be 0, NA, or at least 1, not %g", df);
    if (df > 0 && !(u->noise_factor >= 0 && u->intercept_variance >= 0))
        fail_at(reader->table, row, NO_COLUMN,
                "with a df, (intercept) needs a noise_factor and a covariance of 0 or more");
    set_degrees_of_freedom(u, lesser(1e7, df)); /* t is the normal distribution by then */
}

static Text covariance_cell(const Reader *reader, size_t row)
{
    Text cell = table_cell(reader->table, row, reader->covariance);
    return is_missing(cell) ? (Text){0} : text_trim(cell);
}

/* Each cell is a row of the lower triangle, so the number of its values tells which row. */
static void read_covariance(const Reader *reader, const size_t *term_rows, Model *model)
{
    Uncertainty *u = &model->uncertainty;
    for (size_t j = 0; j < model->count; j++)
        u->size += covariance_cell(reader, term_rows[j]).start != NULL;
    if (u->size > MAX_FEATURES)
        fail_at(reader->table, term_rows[0], reader->covariance,
                "a covariance can have at most %d features", MAX_FEATURES);
    u->covariance = allocate(u->size * u->size, sizeof(double));
    bool *taken = allocate(u->size + 1, sizeof *taken);
    for (size_t j = 0; j < model->count; j++) {
        Text rest = covariance_cell(reader, term_rows[j]);
        double values[MAX_FEATURES];
        size_t count = 0;
        bool valid = model->terms[j].standard.scale > 0;
        if (!rest.start)
            continue;
        while (valid && rest.start)
            valid = count < u->size && read_number(text_cut(&rest, ' '), &values[count++]);
        if (!valid || taken[count])
            fail_at(reader->table, term_rows[j], reader->covariance,
                    "this is not a row of the covariance of the model's %zu features; if a term "
                    "was removed or changed, fit the model again",
                    u->size);
        taken[count] = true;
        model->terms[j].place = count;
        memcpy(u->covariance + (count - 1) * u->size, values, count * sizeof *values);
    }
}

static void read_constant(const Reader *reader, size_t row, Constant k, Model *model)
{
    double value = needed_number(reader, row, reader->estimate);
    if (!has_constant(model->kind, k))
        fail_at(reader->table, row, reader->term, "a %s model has no %s; correct the column model",
                model_kinds[model->kind], constant_names[k]);
    if (value < 0 && k != INTERCEPT && k != MIDPOINT)
        fail_at(reader->table, row, reader->estimate, "%s can't be negative, as %g is",
                constant_names[k], value);
    if (k == SIGMA1 && value > (double)MAX_SIGMA1)
        fail_at(reader->table, row, reader->estimate,
                "(sigma1) is %g, but lies inside the tanh and can be at most %d", value,
                MAX_SIGMA1);
    model->constants[k] = (Estimate){value, reader->table->numbers[reader->se][row]};
    if (k == INTERCEPT)
        read_uncertainty(reader, row, model);
}

static void read_feature(Reader *reader, size_t row, Model *model)
{
    Text name = table_cell(reader->table, row, reader->term);
    size_t *feature = &reader->feature_of[reader->terms.of_row[row]];
    if (*feature == 0) {
        reader->features.at[reader->features.count++] = text_string(name);
        *feature = reader->features.count;
    }
    Term *term = &model->terms[model->count++];
    term->feature = *feature - 1;
    term->beta.value = needed_number(reader, row, reader->estimate);
    term->beta.se = reader->table->numbers[reader->se][row];
    term->standard.center = needed_number(reader, row, reader->center);
    term->standard.scale = needed_number(reader, row, reader->scale);
    term->range = read_range(reader, row);
    if (term->standard.scale < 0 || (term->standard.scale == 0 && term->beta.value != 0))
        fail_at(reader->table, row, reader->scale,
                "the scale of %.*s is its SD, and must be above 0", TEXT_QUOTED(name));
}

/* A linear model predicts without its noise or penalty, which a paper may not give. */
static void check_whole(const Reader *reader, size_t row, Model *model)
{
    for (Constant k = 0; k < CONSTANTS; k++) {
        if (!has_constant(model->kind, k))
            model->constants[k] = (Estimate){0};
        else if (isnan(model->constants[k].value) && (is_bounded(model->kind) || k == INTERCEPT))
            fail_at(reader->table, row, NO_COLUMN,
                    "this %s model lacks the term %s; is the table cut short?",
                    model_kinds[model->kind], constant_names[k]);
    }
}

static Model read_model(Reader *reader, const size_t *rows, size_t count, size_t number)
{
    const Table *table = reader->table;
    Text kind = table_cell(table, rows[0], reader->model);
    if (count == 1 && is_missing(kind) && is_missing(table_cell(table, rows[0], reader->term)))
        return (Model){0};
    Model model = {text_index(kind, model_kinds), .terms = allocate(count, sizeof(Term))};
    if (model.kind == MODEL_KINDS)
        fail_at(table, rows[0], reader->model, "'%.*s' is not a kind of model; the kinds are %s",
                TEXT_QUOTED(kind), join_list(model_kinds, MODEL_KINDS));
    for (Constant k = 0; k < CONSTANTS; k++)
        model.constants[k] = (Estimate){NAN, NAN};
    size_t *term_rows = allocate(count, sizeof *term_rows);
    for (const size_t *row = rows; row < rows + count; row++) {
        Text term = table_cell(table, *row, reader->term);
        Constant k = text_index(term, constant_names);
        size_t *last_user = &reader->last_user[reader->terms.of_row[*row]];
        if (*last_user == number || (k < CONSTANTS && !isnan(model.constants[k].value)) ||
            !text_is(table_cell(table, *row, reader->model), model_kinds[model.kind]))
            fail_at(table, *row, NO_COLUMN,
                    "the term %.*s belongs to a second model with the same keys; keep one, or add "
                    "a key column that tells them apart",
                    TEXT_QUOTED(term));
        *last_user = number;
        term_rows[model.count] = *row;
        if (k < CONSTANTS)
            read_constant(reader, *row, k, &model);
        else
            read_feature(reader, *row, &model);
    }
    check_whole(reader, rows[count - 1], &model);
    if (model.uncertainty.df > 0)
        read_covariance(reader, term_rows, &model);
    return model;
}

static size_t claim_column(const Header *header, const char *name, Columns *claimed)
{
    size_t column = need_column(
        header, name,
        "a model table, as from ktanhfit or klasso without --cv, has " BASIC_MODEL_COLUMNS);
    append_column(claimed, column);
    return column;
}

static size_t claim_numbers(Table *table, const char *name, Columns *claimed)
{
    size_t column = claim_column(table->header, name, claimed);
    table_numbers(table, column);
    return column;
}

/* In a table of format 1, a column with one of format 2's names is a key. */
static size_t claim_optional(const Table *table, const char *name, Columns *claimed)
{
    bool has_format = find_column(table->header, "model_format") != NO_COLUMN;
    size_t column = has_format ? find_column(table->header, name) : NO_COLUMN;
    *claimed = columns_with(*claimed, column);
    return column;
}

static void check_format(const Table *table, size_t column)
{
    for (size_t row = 0; column != NO_COLUMN && row < table->rows; row++)
        if (cell_number(table, row, column) > MODEL_FORMAT)
            fail_at(table, row, column,
                    "this model has format %.*s, and this version of kine reads up to format %d; "
                    "install a newer kine",
                    TEXT_QUOTED(table_cell(table, row, column)), MODEL_FORMAT);
}

ModelSet read_models(Table *table)
{
    const Header *header = table->header;
    size_t note = find_column(header, "note");
    Columns claimed = columns_with((Columns){0}, note);
    Reader reader = {.table = table};
    check_format(table, claim_optional(table, "model_format", &claimed));
    reader.min = claim_optional(table, "min", &claimed);
    reader.max = claim_optional(table, "max", &claimed);
    reader.df = claim_optional(table, "df", &claimed);
    reader.noise_factor = claim_optional(table, "noise_factor", &claimed);
    reader.covariance = claim_optional(table, "covariance", &claimed);
    reader.model = claim_column(header, "model", &claimed);
    reader.term = claim_column(header, "term", &claimed);
    reader.estimate = claim_numbers(table, "estimate", &claimed);
    reader.se = claim_numbers(table, "se", &claimed);
    reader.center = claim_numbers(table, "center", &claimed);
    reader.scale = claim_numbers(table, "scale", &claimed);
    if (table->rows == 0)
        fail("%s holds no model", header->origin);
    reader.terms = number_groups(table, one_column(reader.term));
    reader.feature_of = allocate(reader.terms.count, sizeof(size_t));
    reader.last_user = allocate(reader.terms.count, sizeof(size_t));
    reader.features.at = allocate(reader.terms.count + 1, sizeof(char *));

    ModelSet set = {.groups = group_rows(table, columns_without(all_columns(header), claimed))};
    set.models = allocate(set.groups.count, sizeof(Model));
    for (size_t g = 0; g < set.groups.count; g++)
        set.models[g] =
            read_model(&reader, group_members(&set.groups, g), group_size(&set.groups, g), g + 1);
    set.features = reader.features;
    for (size_t row = 0; note != NO_COLUMN && row < table->rows && !set.note; row++)
        if (!is_missing(table_cell(table, row, note)))
            set.note = text_string(table_cell(table, row, note));
    return set;
}
