#include "commands/lmm/diagnostics.h"
#include "commands/lmm/marginal.h"
#include "commands/lmm/repeats.h"
#include "filter/filter.h"

static enum { TERMS, ANOVA, FIT, MEANS, PAIRS, RANDOM } table = TERMS;
static const char *formula_text, *against_text, *factor_name, *within_name;
static Strings orders;
static bool wald, as_written;

static const Program program = {
    .name = "klmm",
    .summary = "linear models, with or without random effects",
    .example = "klmm --formula 'hellinger ~ group * target + (1|subject)' --table anova reach.tsv",
    .takes = TAKES_GROUP,
    .options =
        (const Option[]){
            {"formula", "FORMULA", "the model, as in R", .text = &formula_text, .required = true},
            {"table", "TABLE", "what to write", .choice = &table,
             .choices =
                 (const char *const[]){"terms", "anova", "fit", "means", "pairs", "random", NULL}},
            {"against", "FORMULA", "test the model against this simpler one",
             .text = &against_text},
            {"factor", "COL", "for means and pairs: only this factor", .text = &factor_name},
            {"within", "COL", "for means and pairs: at each level of this factor",
             .text = &within_name},
            {"levels", "COL=A,B", "put these levels first; the first is the reference",
             .texts = &orders},
            {"wald", NULL, "use Wald tests, without the Kenward-Roger correction", .flag = &wald},
            {"as-written", NULL, "add no random term for a condition that people repeat",
             .flag = &as_written},
            PEOPLE_OPTIONS,
            {0},
        },
    .steps =
        (const Step[]){
            [MIXED_PROFILE] = {"profile", "ratio criterion",
                               "the REML criterion over a grid of variance ratios"},
            {0},
        },
};

static const Formula *formula;
static const Terms *simpler;
static const ModelFrame *frame;
static Margins margins;

static void put_terms(Series *series, const FormulaModel *model, const MixedFit *fit)
{
    for (size_t j = 0; j < model->design.p; j++) {
        LinearEstimate e;
        succeeded(estimate_coefficient(fit, j, &e));
        double se = wald ? e.se : e.adjusted_se, t = t_statistic(e.value, se);
        Interval interval = t_interval(e.value, se, e.df);
        Buffer *out = begin_record(series);
        put_string(out, regressor_name(model, model->design.regressors[j]));
        put_numbers(out, (const double[]){e.value, se, e.df, t, t_p_value(t, e.df, TWO_SIDED)}, 5);
        put_count(out, model->design.n);
        put_numbers(out, (const double[]){interval.low, interval.high}, 2);
        end_record(series);
    }
}

static void put_test(Series *series, const char *name, const MixedFit *fit, const Role *roles)
{
    Test test = NO_TEST;
    succeeded(test_columns(fit, roles, wald, &test));
    if (test.df == 0)
        series_warning(series, "%s adds nothing to the other terms, so it has no test", name);
    Buffer *out = begin_record(series);
    put_string(out, name);
    put_string(out, wald && formula->random_count > 0 ? "chi2" : "F");
    put_numbers(out, (const double[]){test.statistic, test.df, test.df2, test.p}, 4);
    put_count(out, fit->design->n);
    end_record(series);
}

/* Type II: each term after all those that do not contain it. */
static void put_anova(Series *series, const FormulaModel *model, const MixedFit *fit)
{
    Role *roles = allocate(model->design.p, sizeof *roles);
    for (size_t t = 0; t < formula->terms.count; t++) {
        FormulaTerm term = formula->terms.at[t];
        if (term == INTERCEPT)
            continue;
        for (size_t j = 0; j < model->design.p; j++)
            roles[j] = model->terms[j] == term                ? ROLE_TESTED
                       : term_contains(model->terms[j], term) ? ROLE_IGNORED
                                                              : ROLE_GIVEN;
        put_test(series, term_name(formula, term), fit, roles);
    }
}

static void put_nested(Series *series, const FormulaModel *model, const MixedFit *fit)
{
    Role *roles = allocate(model->design.p, sizeof *roles);
    for (size_t j = 0; j < model->design.p; j++)
        roles[j] = has_term(simpler, model->terms[j]) ? ROLE_GIVEN : ROLE_TESTED;
    const char *name = "";
    for (size_t t = 0; t < formula->terms.count; t++)
        if (!has_term(simpler, formula->terms.at[t]))
            name = format_string("%s%s%s", name, *name ? "+" : "",
                                 term_name(formula, formula->terms.at[t]));
    put_test(series, name, fit, roles);
}

static void put_fit(Series *series, const MixedFit *fit)
{
    const Design *design = fit->design;
    Explained e = {0};
    succeeded(explained_variance(fit, &e));
    bool mixed = design->term_count > 0;
    const double values[] = {
        (double)design->n,
        (double)(series->count - design->n),
        mixed ? (double)design->terms[0].level_count : NAN,
        e.marginal,
        e.conditional,
        e.var_fixed,
        mixed ? fit->var_random : NAN,
        fit->var_residual,
        mixed ? fit->criterion : NAN,
    };
    put_record(series, values, COUNT(values));
}

/* A row for each variance and covariance of each random term, and one for the residual. */
static void put_random(Series *series, const FormulaModel *model, const MixedFit *fit)
{
    for (size_t r = 0; r < model->design.term_count; r++) {
        const RandomTerm *term = &model->design.terms[r];
        const double *c = fit->covariances[r];
        size_t d = term->effects;
        for (size_t a = 0; a < d; a++) {
            for (size_t b = a; b < d; b++) {
                Buffer *out = begin_record(series);
                put_string(out, joined_names(frame->table->header, model->groupings[r]));
                put_string(out, regressor_name(model, term->regressors[a]));
                put_string(out, a == b ? "" : regressor_name(model, term->regressors[b]));
                double sds = sqrt(c[a * d + a] * c[b * d + b]);
                put_numbers(out,
                            (const double[]){c[a * d + b], a == b ? sqrt(sds) : NAN,
                                             a == b ? NAN : c[a * d + b] / sds},
                            3);
                put_count(out, term->level_count);
                end_record(series);
            }
        }
    }
    Buffer *out = begin_record(series);
    put_string(out, "(residual)");
    put_numbers(out, (const double[]){NAN, NAN, fit->var_residual, sqrt(fit->var_residual), NAN},
                5);
    put_count(out, model->design.n);
    end_record(series);
}

static void model_group(Series *series)
{
    FormulaModel model;
    if (!build_model(series, frame, &model))
        return;
    if (!as_written)
        add_condition_terms(series, &model);
    MixedFit fit;
    Status status = fit_mixed(&model.design, spare_jobs(), &fit, explain(series, NULL));
    if (!succeeded(status)) {
        unmeasured(series, "%s", why_unfit(status, &fit));
    } else {
        warn_of_flaws(series, &model, &fit);
        if (simpler)
            put_nested(series, &model, &fit);
        else if (table == TERMS)
            put_terms(series, &model, &fit);
        else if (table == ANOVA)
            put_anova(series, &model, &fit);
        else if (table == FIT)
            put_fit(series, &fit);
        else if (table == RANDOM)
            put_random(series, &model, &fit);
        else
            put_margins(series, &model, &fit, margins);
    }
    free_mixed(&fit);
}

static const char *output_columns(void)
{
    if (simpler || table == ANOVA)
        return "term test statistic df df2 p n";
    if (table == FIT)
        return "n missing groups r2_marginal r2_conditional var_fixed var_group var_residual reml";
    if (table == RANDOM)
        return "grouping term with variance sd correlation levels";
    return table == TERMS ? "term estimate se df statistic p n low high"
                          : margin_columns(within_name, table == PAIRS);
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    formula = parse_formula("formula", formula_text);
    if (against_text)
        simpler = parse_nested("against", against_text, formula);
    if (simpler && option_given("table") && table != ANOVA)
        fail_usage("--against writes its own table, so leave out --table");
    bool marginal = table == MEANS || table == PAIRS;
    if ((factor_name || within_name) && !marginal)
        fail_usage("--factor and --within are for --table means or pairs");
    if (shared.step && formula->random_count == 0)
        fail_usage("--explain profile needs a random term, such as (1 | subject)");
    Plan *plan = open_table();
    write_records(plan, output_columns());
    frame = read_frame(plan, formula, orders);
    if (marginal && frame->table->rows > 0)
        margins = choose_margins(frame, factor_name, within_name, table == PAIRS);
    run_table(plan, model_group);
    return finish();
}
