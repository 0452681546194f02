#include "commands/lmm/design.h"

#include <math.h>

#include "commands/lmm/repeats.h"
#include "filter/outcomes.h"
#include "methods/stats/layout.h"
#include "sys/basics.h"
#include "table/cell.h"

enum { MAX_REGRESSORS = 512, MAX_EFFECTS = 12 };

_Static_assert((int)MAX_RANDOM_PARTS <= (int)MAX_RANDOM_TERMS, "each random part becomes a term");

/* The rows that have every variable of the formula, as a series of their own. */
static Series complete_rows(Series *series, const ModelFrame *frame)
{
    Columns numbers = one_column(frame->response.column), labels = {0};
    for (size_t v = 0; v < frame->formula->variable_count; v++)
        if (frame->inputs[v].column != NO_COLUMN)
            append_column(frame->inputs[v].is_factor ? &labels : &numbers, frame->inputs[v].column);
    for (size_t r = 0; r < frame->formula->random_count; r++)
        labels = columns_union(labels, frame->groupings[r].keys);

    const double **x = series_columns(series, numbers);
    size_t *rows = allocate_raw(series->count, sizeof *rows), count = 0;
    for (size_t i = 0; i < series->count; i++) {
        rows[count] = series_row(series, i);
        bool complete = !lacks_key(series->table, rows[count], labels);
        for (size_t j = 0; j < numbers.count; j++)
            complete &= !isnan(x[j][i]);
        count += complete;
    }
    return count == series->count ? *series
                                  : (Series){series->plan, series->table, count, .rows = rows};
}

static double transform(const Variable *variable, double x)
{
    Coding reading = variable->reading;
    x = reading == AS_LOG     ? log(x)
        : reading == AS_LOG10 ? log10(x)
        : reading == AS_SQRT  ? sqrt(x)
                              : x;
    return variable->power == 1 ? x : variable->power == 2 ? x * x : pow(x, variable->power);
}

/* As emmeans has it: at the column's mean, but halfway between the ends if it has two values. */
static double typical_value(const Variable *variable, const double *x, size_t n)
{
    Moments m = moments(x, n);
    for (size_t i = 0; i < n; i++)
        if (x[i] != m.min && x[i] != m.max)
            return transform(variable, m.mean);
    return (transform(variable, m.min) + transform(variable, m.max)) / 2;
}

static Predictor number_predictor(Series *series, const Input *input)
{
    const double *x = series_numbers(series, input->column);
    double *values = allocate_raw(series->count, sizeof *values);
    for (size_t i = 0; i < series->count; i++) {
        values[i] = transform(input->variable, x[i]);
        if (!isfinite(values[i]))
            fail_at(series->table, series_row(series, i), input->column,
                    "%s has no value at %g; drop the row with kwhere, or change the formula",
                    variable_name(input->variable), x[i]);
    }
    return (Predictor){values, .typical = typical_value(input->variable, x, series->count)};
}

/*
 * x less a whole number. A double has no room for the decimals of 1000000000000.4, but the text
 * has them, so the parts before and after its point are read separately.
 */
static double less_offset(Text cell, double x, double offset)
{
    const char *point = memchr(cell.start, '.', cell.length);
    double whole, fraction;
    bool plain = point && !memchr(cell.start, 'e', cell.length) &&
                 !memchr(cell.start, 'E', cell.length) &&
                 read_number(text_between(cell.start, point), &whole) &&
                 read_number(text_between(point, text_end(cell)), &fraction);
    /* A cell that was converted in some other way does not add up to x. */
    if (!plain || fabs(fabs(whole) + fraction - fabs(x)) > 1e-15 * fabs(x))
        return x - offset;
    return whole - offset + copysign(fraction, x);
}

/* An outcome that varies little for its size is fitted about an offset, if there is an intercept.
 */
static void find_outcome(FormulaModel *model)
{
    const ModelFrame *frame = model->frame;
    const Variable *variable = frame->response.variable;
    Design *design = &model->design;
    const double *y = design->y = number_predictor(&model->rows, &frame->response).values;
    if (variable->reading > AS_NUMBER || variable->power != 1 ||
        !has_term(&frame->formula->terms, INTERCEPT))
        return;
    for (size_t i = 0; i < design->n; i++)
        if (fabs(y[i] - y[0]) > 1e-3 * fabs(y[0]))
            return;
    double *shifted = allocate_raw(design->n, sizeof *shifted);
    design->offset = trunc(y[0]);
    for (size_t i = 0; i < design->n; i++)
        shifted[i] =
            less_offset(series_cell(&model->rows, i, frame->response.column), y[i], design->offset);
    design->y = shifted;
}

/*
 * R's rule. A factor leaves out its first level wherever an earlier term covers the rest of this
 * one. With no intercept, the first factor stands in for it.
 */
static size_t first_level(const FormulaModel *model, const Terms *terms, size_t t, size_t variable)
{
    FormulaTerm rest = terms->at[t] & ~((FormulaTerm)1 << variable);
    for (size_t earlier = 0; earlier < t; earlier++) {
        FormulaTerm term = terms->at[earlier];
        bool spans_constant =
            term == INTERCEPT || model->frame->inputs[__builtin_ctzll(term)].is_factor;
        if (rest == INTERCEPT ? spans_constant : term_contains(term, rest))
            return 1;
    }
    return 0;
}

typedef struct {
    size_t count, most;
    Regressor *at;
} Regressors;

/*
 * Adds a regressor for each combination of a term's levels, the first factor changing fastest.
 * False if they would be too many.
 */
static bool add_term(const FormulaModel *model, const Terms *terms, size_t t,
                     Regressors *regressors)
{
    const Formula *formula = model->frame->formula;
    FormulaTerm term = terms->at[t];
    Part firsts[MAX_VARIABLES];
    size_t spans[MAX_VARIABLES], count = 0, combinations = 1;
    for (size_t v = 0; v < formula->variable_count; v++) {
        if (!has_variable(term, v))
            continue;
        bool is_factor = model->frame->inputs[v].is_factor;
        firsts[count] = (Part){v, is_factor ? first_level(model, terms, t, v) : 0};
        spans[count] = is_factor ? model->levels[v].count - firsts[count].level : 1;
        combinations *= spans[count++];
        if (regressors->count + combinations > regressors->most)
            return false;
    }
    for (size_t c = 0; c < combinations; c++) {
        Part *parts = allocate(count, sizeof *parts);
        for (size_t k = 0, rest = c; k < count; rest /= spans[k++])
            parts[k] = (Part){firsts[k].predictor, firsts[k].level + rest % spans[k]};
        regressors->at[regressors->count++] = (Regressor){count, parts};
    }
    return true;
}

static void add_fixed_terms(FormulaModel *model)
{
    const Formula *formula = model->frame->formula;
    Regressors fixed = {0, MAX_REGRESSORS, allocate_raw(MAX_REGRESSORS, sizeof(Regressor))};
    for (size_t t = 0; t < formula->terms.count; t++) {
        if (!add_term(model, &formula->terms, t, &fixed))
            fail_series(&model->rows,
                        "with %s the model exceeds the limit of %d coefficients; a factor of many "
                        "levels belongs in (1 | ...)",
                        term_name(formula, formula->terms.at[t]), MAX_REGRESSORS);
        while (model->design.p < fixed.count)
            model->terms[model->design.p++] = formula->terms.at[t];
    }
    model->design.regressors = fixed.at;
}

static RandomTerm random_term(const FormulaModel *model, const Terms *terms, const Levels *grouping)
{
    Regressors effects = {0, MAX_EFFECTS, allocate_raw(MAX_EFFECTS, sizeof(Regressor))};
    for (size_t t = 0; t < terms->count; t++)
        if (!add_term(model, terms, t, &effects))
            fail_series(grouping->series,
                        "with %s a random term exceeds the limit of %d effects; give a factor of "
                        "many levels one variance, as in (1 | subject/target)",
                        term_name(model->frame->formula, terms->at[t]), MAX_EFFECTS);
    return (RandomTerm){grouping->of_sample, grouping->count, effects.count, effects.at};
}

static bool find_predictors(Series *series, FormulaModel *model)
{
    size_t count = model->frame->formula->variable_count;
    Predictor *predictors = allocate(count, sizeof *predictors);
    model->design.predictors = predictors;
    for (size_t v = 0; v < count; v++) {
        const Input *input = &model->frame->inputs[v];
        Levels *levels = &model->levels[v];
        if (input->is_factor) {
            *levels = find_levels(&model->rows, &input->labels);
            if (levels->count == 1) {
                unmeasured(series, "%s is always %s, so leave it out of the formula",
                           input->variable->column, level_names(levels, 1));
                return false;
            }
            order_levels(levels, input->first_levels);
            predictors[v] = (Predictor){.levels = levels->of_sample, .level_count = levels->count};
        } else if (input->column != NO_COLUMN) {
            predictors[v] = number_predictor(&model->rows, input);
        }
    }
    return true;
}

bool build_model(Series *series, const ModelFrame *frame, FormulaModel *model)
{
    const Formula *formula = frame->formula;
    *model = (FormulaModel){frame, complete_rows(series, frame),
                            .levels = allocate(formula->variable_count, sizeof(Levels)),
                            .terms = allocate_raw(MAX_REGRESSORS, sizeof(FormulaTerm))};
    Design *design = &model->design;
    design->n = model->rows.count;
    if (design->n == 0) {
        unmeasured(series, "no row has all the variables of the formula");
        return false;
    }
    if (!find_predictors(series, model))
        return false;
    find_outcome(model);
    add_fixed_terms(model);

    Levels groupings[MAX_RANDOM_PARTS];
    for (size_t r = 0; r < formula->random_count; r++)
        groupings[r] = find_levels(&model->rows, &frame->groupings[r]);
    model->person_term = check_people(series, model, groupings);
    design->terms = model->random = allocate(MAX_RANDOM_PARTS, sizeof *model->random);
    model->groupings = allocate(MAX_RANDOM_PARTS, sizeof *model->groupings);
    for (size_t r = 0; r < formula->random_count; r++) {
        model->random[r] = random_term(model, formula->random[r].effects, &groupings[r]);
        model->groupings[r] = frame->groupings[r].keys;
    }
    design->term_count = formula->random_count;
    return true;
}

const char *regressor_name(const FormulaModel *model, Regressor regressor)
{
    const char *name = regressor.count > 0 ? "" : term_name(model->frame->formula, INTERCEPT);
    for (size_t k = 0; k < regressor.count; k++) {
        Part part = regressor.parts[k];
        const Input *input = &model->frame->inputs[part.predictor];
        name = format_string("%s%s%s", name, k > 0 ? ":" : "", variable_name(input->variable));
        if (input->is_factor)
            name = format_string(
                "%s=%s", name, text_string(level_name(&model->levels[part.predictor], part.level)));
    }
    return name;
}
