/* Random terms for the conditions that people repeat. */
#include "commands/lmm/repeats.h"
#include "filter/filter.h"
#include "math/ranks.h"
#include "methods/stats/mixed.h"

/*
 * A smaller fall in the REML criterion means that the term's variance is 0. A test of significance
 * would not do: with few people, it often misses a variance that matters.
 */
#define LEAST_GAIN 0.001

/* A condition is repeated if people have at least this many rows at each level, on average. */
#define LEAST_REPEATS 1.5

/* Divides each level of a term by the values of a predictor. */
static RandomTerm divide_levels(RandomTerm term, const Predictor *by, size_t n)
{
    double *values = allocate_raw(n, sizeof *values);
    size_t *order = allocate_raw(n, sizeof *order), *levels = allocate_raw(n, sizeof *levels);
    size_t *row_after = allocate(term.level_count, sizeof *row_after), count = 0;
    for (size_t i = 0; i < n; i++)
        values[i] = by->values ? by->values[i] : (double)by->levels[i];
    succeeded(sort_order(values, n, order));
    for (const size_t *row = order; row < order + n; row++) {
        size_t *after = &row_after[term.levels[*row]];
        levels[*row] =
            *after > 0 && values[*after - 1] == values[*row] ? levels[*after - 1] : count++;
        *after = *row + 1;
    }
    static const Regressor intercept = {0};
    return (RandomTerm){levels, count, 1, &intercept};
}

/* The variables of the fixed terms that have several values in some person. */
static FormulaTerm varying_variables(const FormulaModel *model)
{
    const Formula *formula = model->frame->formula;
    const Design *design = &model->design;
    RandomTerm people = design->terms[model->person_term];
    size_t *row_of = allocate_raw(people.level_count, sizeof *row_of);
    for (size_t i = 0; i < design->n; i++)
        row_of[people.levels[i]] = i;
    FormulaTerm varying = 0;
    for (size_t v = 0; v < formula->variable_count; v++) {
        const Predictor *x = &design->predictors[v];
        for (size_t i = 0; i < design->n && (x->values || x->levels); i++) {
            size_t other = row_of[people.levels[i]];
            if (x->values ? x->values[i] != x->values[other] : x->levels[i] != x->levels[other]) {
                varying |= (FormulaTerm)1 << v;
                break;
            }
        }
    }
    return varying;
}

static bool has_slope(const ModelFrame *frame, FormulaTerm condition)
{
    for (size_t r = 0; r < frame->formula->random_count; r++)
        if (has_column(frame->groupings[r].keys, frame->subject_index.id) &&
            has_term(frame->formula->random[r].effects, condition))
            return true;
    return false;
}

/* NaN if the model can't be fitted. */
static double criterion_of(const Design *design)
{
    MixedFit fit;
    double criterion = succeeded(fit_mixed(design, spare_jobs(), &fit, NULL)) ? fit.criterion : NAN;
    free_mixed(&fit);
    return criterion;
}

/* `criterion` is that of the model so far, or NaN if it is not yet known. */
static void try_condition(const Series *series, FormulaModel *model, FormulaTerm condition,
                          double *criterion)
{
    const Formula *formula = model->frame->formula;
    Design larger = model->design;
    RandomTerm cells = larger.terms[model->person_term];
    Columns columns = model->groupings[model->person_term];
    for (size_t v = 0; v < formula->variable_count; v++) {
        if (!has_variable(condition, v))
            continue;
        cells = divide_levels(cells, &larger.predictors[v], larger.n);
        columns = columns_with(columns, model->frame->inputs[v].column);
    }
    if ((double)larger.n < LEAST_REPEATS * (double)cells.level_count)
        return;
    if (isnan(*criterion))
        *criterion = criterion_of(&larger);
    model->random[larger.term_count++] = cells;
    double with_term = criterion_of(&larger);
    if (!(*criterion - with_term > LEAST_GAIN))
        return;
    *criterion = with_term;
    model->groupings[model->design.term_count++] = columns;
    series_warning(series,
                   "the effect of %s may differ between people, so (1 | %s) is added to the "
                   "model; --as-written prevents that",
                   term_name(formula, condition),
                   joined_names(model->frame->table->header, columns));
}

void add_condition_terms(const Series *series, FormulaModel *model)
{
    if (model->person_term == NO_TERM)
        return;
    const Terms *fixed = &model->frame->formula->terms;
    Terms *tried = allocate(1, sizeof *tried);
    FormulaTerm varying = varying_variables(model);
    double criterion = NAN;
    for (size_t t = 0; t < fixed->count && model->design.term_count < MAX_RANDOM_PARTS; t++) {
        FormulaTerm condition = fixed->at[t] & varying;
        if (condition == INTERCEPT || has_term(tried, condition) ||
            has_slope(model->frame, condition))
            continue;
        tried->at[tried->count++] = condition;
        try_condition(series, model, condition, &criterion);
    }
}
