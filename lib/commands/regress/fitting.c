#include "commands/regress/fitting.h"

#include "base/progress.h"
#include "filter/filter.h"
#include "formats/model_table.h"
#include "methods/regression/interval.h"
#include "methods/regression/permutation.h"

/* Settled before the first group. */
static const Regression *regression;
static Learner *learner;
static const char **feature_names;
static size_t predicted_column, repeat_column;
static File models_file;

static void report_limits(const Series *group, const Model *models, size_t count)
{
    static const char *const words[LIMITS] = {
        [LIMIT_A_NEAR] = "A is held half a score step below the lowest score",
        [LIMIT_B_NEAR] = "B is held half a score step above the highest score",
        [LIMIT_A_FAR] = "the scores show no floor, so A is held at its limit, far below them",
        [LIMIT_B_FAR] = "the scores show no ceiling, so B is held at its limit, far above them",
        [LIMIT_FLAT] = "the features explain so little that A or B is held at the mean score",
        [LIMIT_SIGMA1] = "sigma1 is held at its limit",
        [LIMIT_SIGMA2] = "sigma2 is held at its limit",
    };
    for (Limit limit = 0; limit < LIMITS; limit++) {
        size_t held = 0;
        for (size_t i = 0; i < count; i++)
            held += models[i].held_by[limit];
        if (held > 0 && fitting.cv)
            series_warning(group, "in %zu of %zu folds, %s", held, count, words[limit]);
        else if (held > 0)
            series_warning(group, "%s", words[limit]);
    }
}

static void report_failure(Series *group, const GroupCases *rows_used, Status status,
                           const char *where)
{
    const char *why = status_words(status);
    if (status == STATUS_TOO_FEW)
        why = format_string("there are too few rows or subjects (%zu usable rows in all, for %zu "
                            "features); give more rows, or fewer features",
                            rows_used->training.n, rows_used->training.p);
    else if (status == STATUS_CONSTANT)
        why = format_string("%s does not vary", fitting.outcome);
    else if (status == STATUS_SINGULAR)
        why = "some features are collinear; drop one, or give --prior";
    unmeasured(group, "no model can be fitted%s: %s", where, why);
}

static void put_term_step(void *group, const double *values, size_t count)
{
    Buffer *out = begin_step(group);
    put_string(out, isnan(values[0]) ? "NA" : feature_names[(size_t)values[0]]);
    put_numbers(out, values + 1, count - 1);
    end_step(group);
}

static Status learn_in_range(const FitJob *job, Model *model)
{
    Status status = learner(job, model);
    model->range = regression->range;
    return status;
}

static Status refit(const void *whole, const Cases *training, size_t fold, Model *model)
{
    (void)fold;
    return learn_in_range(&(FitJob){training, ((const FitJob *)whole)->fold, 1, NULL, false},
                          model);
}

/* For a model that is to be written. The caller frees its covariance. */
static Status learn_with_interval(const FitJob *job, Model *model)
{
    FitJob final = *job;
    final.written = true;
    Status status = learn_in_range(&final, model);
    Refit how = {refit, job, regression->least_squares, job->jobs};
    return status == STATUS_OK ? estimate_uncertainty(job->cases, &how, model) : status;
}

static void adopt_covariances(const Model *models, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (models[i].uncertainty.covariance)
            adopt(models[i].uncertainty.covariance);
}

static void fit_group(Series *group)
{
    GroupCases rows_used = gather_cases(regression, group);
    Model *model = adopt(new_models(1, rows_used.training.p));
    Trace by_term = {shared.step_number, put_term_step, group};
    bool names_terms = shared.step && text_starts(text_of(shared.step->columns), "term ");
    FitJob job = {&rows_used.training, 0, spare_jobs(),
                  names_terms ? &by_term : explain(group, NULL), false};
    Status status = (shared.step ? learn_in_range : learn_with_interval)(&job, model);
    adopt_covariances(model, 1);
    if (!succeeded(status)) {
        report_failure(group, &rows_used, status, "");
        return;
    }
    report_limits(group, model, 1);
    for (size_t row = 0; row < model_rows(model); row++) {
        put_model_row(begin_record(group), model, row, feature_names);
        end_record(group);
    }
}

typedef struct {
    const Cases *all; /* the training rows of every fold */
    Learner *learn;
} FoldContext;

static Status learn_fold(const void *context, const Cases *training, size_t fold, Model *model)
{
    const FoldContext *folds = context;
    Cases cases = *training; /* within a fold, rows go by subject, whatever the unit of --cv is */
    cases.subject = folds->all->subject;
    cases.subjects = folds->all->subjects;
    Status status = folds->learn(&(FitJob){&cases, fold + 1, 1, NULL, false}, model);
    progress_advance(regression->plan->keys.count == 0);
    return status;
}

/* For each fold: what it leaves out, or else its number. */
static const char **name_folds(const Series *group, const Cases *cases, const Folds *folds)
{
    const char **names = allocate(fold_count(folds), sizeof *names);
    for (size_t i = 0; i < cases->n && fitting.split == SPLIT_LOO && regression->cv != NO_COLUMN;
         i++)
        if (!names[folds->of_case[i]])
            names[folds->of_case[i]] =
                text_string(series_cell(group, cases->rows[i], regression->cv));
    for (size_t fold = 0; fold < fold_count(folds); fold++)
        if (!names[fold])
            names[fold] = format_string("%zu", fold + 1);
    return names;
}

static void write_models(const void *text)
{
    write_all(models_file.descriptor, models_file.name, text, strlen(text));
}

static void keep_models(const Series *group, const Model *models, const char **names, size_t count)
{
    Columns keys = regression->plan->keys;
    Buffer out = {0};
    for (size_t fold = 0; fold < count; fold++) {
        for (size_t row = 0; row < model_rows(&models[fold]); row++) {
            for (size_t k = 0; k < keys.count; k++)
                put_cell(&out, series_cell(group, 0, keys.at[k]));
            put_string(&out, names[fold]);
            put_model_row(&out, &models[fold], row, feature_names);
            end_row(&out);
        }
    }
    size_t size = out.length + 1;
    in_order(write_models, buffer_keep(&out), size);
}

static void open_models(void)
{
    Buffer header = {0};
    Strings names = split_list(MODEL_COLUMNS, ' ');
    for (size_t k = 0; k < regression->plan->keys.count; k++)
        put_string(&header, column_name(regression->plan, regression->plan->keys.at[k]));
    put_string(&header, "fold");
    for (size_t k = 0; k < names.count; k++)
        put_string(&header, names.at[k]);
    end_row(&header);
    models_file = create_file(fitting.models);
    write_models(buffer_keep(&header));
}

/* Chooses the rows to write, and returns their predictions, which are NA so far. */
static double *blank_predictions(Series *group)
{
    size_t count = group->count * (fitting.each_repeat ? fitting.repeats : 1);
    if (fitting.each_repeat) {
        size_t *samples = allocate_raw(count, sizeof *samples);
        select_samples(group, samples, count);
        double *repeat = result_numbers(group, repeat_column);
        for (size_t i = 0; i < count; i++) {
            size_t done = i / group->count;
            samples[i] = i % group->count;
            repeat[i] = (double)done + 1;
        }
    }
    double *predicted = result_numbers(group, predicted_column);
    for (size_t i = 0; i < count; i++)
        predicted[i] = NAN;
    return predicted;
}

static void place_predictions(const Cases *cases, size_t repeats, const double *by_case,
                              size_t rows, double *predicted)
{
    for (size_t i = 0; i < cases->n; i++) {
        if (!fitting.each_repeat)
            predicted[cases->rows[i]] = mean_prediction(by_case, cases->n, repeats, i);
        for (size_t repeat = 0; repeat < repeats && fitting.each_repeat; repeat++)
            predicted[repeat * rows + cases->rows[i]] = by_case[repeat * cases->n + i];
    }
}

static Status make_folds(const Series *group, const Cases *cases, Folds *folds)
{
    bool halves = fitting.split == SPLIT_HALF;
    Random random = series_random(group);
    *folds = halves ? (Folds){fitting.repeats, .per_repeat = 2} : LEAVE_ONE_OUT;
    Status status = split_cases(cases, halves ? &random : NULL, folds);
    adopt(folds->of_case);
    if (status == STATUS_OK && fold_count(folds) > MAX_FOLDS)
        fail_series(group, "--cv %s makes %zu folds, and the most is %d; use --split half",
                    fitting.cv, fold_count(folds), MAX_FOLDS);
    return status;
}

static void test_skill(Series *group, const GroupCases *rows_used, const Folds *folds,
                       Validation observed)
{
    FoldContext context = {&rows_used->training, learn_in_range};
    observed.context = &context;
    Random random = series_random(group);
    Permutations permutations = {fitting.permutations, &rows_used->people, random_bits(&random),
                                 spare_jobs()};
    Skill skill;
    if (!succeeded(permutation_test(&rows_used->usable, folds, &observed, &permutations, &skill))) {
        unmeasured(group, "--permutations needs the outcomes of more than one person");
        return;
    }
    if (skill.unfitted > 0)
        series_warning(group,
                       "%zu of %zu permutations could not be fitted; they count as at least as "
                       "good as the real outcome, which raises p",
                       skill.unfitted, fitting.permutations);
    put_record(group, (double[]){skill.r2, skill.rmse, skill.p}, 3);
}

static void validate_group(Series *group)
{
    GroupCases rows_used = gather_cases(regression, group);
    const Cases *cases = &rows_used.usable;
    double *predicted = fitting.permutations > 0 ? NULL : blank_predictions(group);
    Folds folds;
    if (!succeeded(make_folds(group, cases, &folds))) {
        unmeasured(group, "--cv needs usable rows of more than one %s", fitting.cv);
        return;
    }
    if (regression->plan->keys.count == 0)
        progress_expect(predicted ? "folds" : "folds of the permutations",
                        fold_count(&folds) * (1 + fitting.permutations));
    FoldContext context = {&rows_used.training,
                           fitting.models ? learn_with_interval : learn_in_range};
    Validation validation = {learn_fold, &context, .trains = rows_used.trains};
    Status status = cross_validate(cases, &folds, &validation, spare_jobs());
    adopt(validation.predicted);
    adopt_covariances(adopt(validation.models), fold_count(&folds));
    const char **names = name_folds(group, cases, &folds);
    if (!succeeded(status)) { /* scoring only the folds that worked would overrate the model */
        report_failure(group, &rows_used, status,
                       format_string(" without %s %s",
                                     fitting.split == SPLIT_LOO ? fitting.cv : "half",
                                     names[validation.failed_fold]));
        return;
    }
    report_limits(group, validation.models, fold_count(&folds));
    if (predicted)
        place_predictions(cases, folds.repeats, validation.predicted, group->count, predicted);
    else
        test_skill(group, &rows_used, &folds, validation);
    if (fitting.models)
        keep_models(group, validation.models, names, fold_count(&folds));
}

void run_fitting(Regression *opened, Learner *learn)
{
    Plan *plan = opened->plan;
    regression = opened;
    learner = learn;
    feature_names = allocate(regression->features.count, sizeof *feature_names);
    for (size_t j = 0; j < regression->features.count; j++)
        feature_names[j] = column_name(plan, regression->features.at[j]);
    if (fitting.each_repeat)
        repeat_column = add_column(plan, "repeat");
    if (fitting.permutations > 0)
        write_records(plan, "r2 rmse p");
    else if (fitting.cv)
        predicted_column = add_column(plan, "predicted");
    else
        write_records(plan, MODEL_COLUMNS);

    const Table *table = read_regression(opened);
    if (table->rows == 0)
        fail("%s has no rows to fit a model to", plan->header->origin);
    if (fitting.models)
        open_models();
    run_table(plan, fitting.cv ? validate_group : fit_group);
    if (fitting.models)
        close_file(models_file);
}
