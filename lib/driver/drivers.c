#include "driver/drivers.h"

#include "cli/options.h"
#include "cli/progress.h"
#include "cli/tasks.h"
#include "driver/batches.h"
#include "driver/keys.h"
#include "driver/people.h"
#include "driver/print.h"
#include "driver/tracks.h"
#include "driver/verdicts.h"
#include "math/basics.h"
#include "table/groups.h"
#include "table/likeness.h"

enum { BATCH_ROWS = 2048 };

static void begin_run(const Plan *plan)
{
    open_verdicts(plan);
    put_header(plan);
}

static void process(Series *series, Handler *handle)
{
    select_span(series, 0, series->count);
    handle(series);
    count_verdict(series);
    if (!series->plan->records && !shared.step)
        print_samples(series);
}

/* An id that changes from the first row to the second counts samples, not people. */
static void check_one_person(const Series *series)
{
    const Plan *plan = series->plan;
    size_t first = series_row(series, 0), last = series_row(series, series->count - 1);
    for (size_t i = 0; i < plan->people.count && series->count > 1; i++) {
        Columns person = {1, &plan->people.at[i]};
        if (same_cells(series->table, first, person, series->table, series_row(series, 1), person))
            refuse_two_people(series->table, first, last, person, plan->series_keys);
    }
}

/* With neither keys nor stamps, nothing else would show where the next file begins. */
static void check_one_file(const Series *series)
{
    const Plan *plan = series->plan;
    if (shared.group || plan->series_keys.count > 0 || plan->stamps.column != NO_COLUMN ||
        shared.operands.count < 2)
        return;
    Place first = table_place(series->table, series->first);
    Place last = table_place(series->table, series->first + series->count - 1);
    if (first.file != last.file)
        fail("the files have no keys and no time to tell them apart; kread FILE... gives each a "
             "key, and -g '' takes them as one recording");
}

/* The series that begins at a row, with its keys, its time and its points checked. */
static Series series_at(const Plan *plan, const Table *table, size_t first)
{
    Series series = {.plan = plan, .table = table, .first = first};
    series.count = series_end(table, first, plan->series_keys) - first;
    claim_keys(table, first, &plan->series_keys);
    if (plan->time != NO_COLUMN)
        series.t = read_stamps(plan->stamps, table, first, series.count, plan->series_keys);
    if (plan->time_use == TIME_NEEDED)
        check_time_unit(plan->stamps, table, first, series.t, series.count);
    check_one_person(&series);
    check_one_file(&series);
    blank_lost_track(&series);
    if (plan->records)
        refuse_huge(table, first, series.count, plan->numeric);
    return series;
}

typedef struct {
    Chunk chunk;
    const Failure *failure; /* of the source, just after these rows */
} Batch;

typedef struct {
    const Plan *plan;
    Handler *handle;
    Batches input;
    Batch *batches; /* by slot */
} Stream;

static Supply take_batch(void *context, size_t slot)
{
    Stream *stream = context;
    if (next_batch(&stream->input, &stream->batches[slot].chunk))
        return SUPPLY_MORE;
    stream->batches[slot].failure = source_failure(stream->input.source);
    return SUPPLY_LAST;
}

static void work_batch(void *context, size_t slot)
{
    const Stream *stream = context;
    const Plan *plan = stream->plan;
    const Batch *batch = &stream->batches[slot];
    const Table *table = index_rows(plan->header, &batch->chunk, plan->numeric);
    const Failure *failure = table->failure.fault != FAULT_NONE ? &table->failure : batch->failure;
    for (size_t first = 0; first < table->rows;) {
        Holding *mark = memory_mark();
        Series series = stream->input.by_series ? series_at(plan, table, first)
                                                : (Series){plan, table, .count = table->rows};
        first += series.count;
        bool cut_short = failure && first == table->rows && stream->input.by_series;
        if (!cut_short)
            process(&series, stream->handle);
        release_to(mark);
    }
    if (failure)
        fail_with(failure);
    progress_advance(table->rows);
}

static void run_stream(const Plan *plan, Handler *handle, bool by_series)
{
    Stream stream = {plan,
                     handle,
                     {plan->source, by_series, .keys = plan->series_keys},
                     allocate(task_slots(), sizeof(Batch))};
    begin_run(plan);
    progress_expect("rows", 0);
    run_tasks(take_batch, work_batch, &stream);
    for (size_t slot = 0; slot < task_slots(); slot++)
        chunk_free(&stream.batches[slot].chunk);
    close_verdicts();
}

void run_rows(Plan *plan, Handler *handle)
{
    run_stream(plan, handle, false);
}

void run_series(Plan *plan, Handler *handle)
{
    find_tracks(plan);
    run_stream(plan, handle, true);
}

Table *read_table(Plan *plan)
{
    return read_whole(plan->source, plan->numeric);
}

typedef struct {
    const Plan *plan;
    const Table *table;
    Handler *handle;
    Groups groups;
    size_t groups_a_task;
    const bool *begins_trial; /* by row, when pooling */
    const double *t;          /* by row, when pooling and there is time */
} Whole;

static void find_trials(const Whole *whole, Series *pool)
{
    size_t *starts = allocate(pool->count + 1, sizeof *starts);
    double *t = whole->t ? allocate_raw(pool->count, sizeof *t) : NULL;
    for (size_t i = 0; i < pool->count; i++) {
        if (whole->begins_trial[series_row(pool, i)])
            starts[pool->trials++] = i;
        if (t)
            t[i] = whole->t[series_row(pool, i)];
    }
    starts[pool->trials] = pool->count;
    pool->trial_starts = starts;
    pool->t = t;
    if (pool->trials == 1)
        series_warning(pool, "the pool has a single trial; --over COLS says which keys to pool");
}

static void work_groups(void *context, size_t task)
{
    const Whole *whole = context;
    size_t first = task * whole->groups_a_task;
    for (size_t g = first; g < min_size(first + whole->groups_a_task, whole->groups.count); g++) {
        Holding *mark = memory_mark();
        Series series = {whole->plan, whole->table, .count = whole->table->rows, .number = g};
        if (whole->groups.rows) {
            series.count = group_size(&whole->groups, g);
            series.rows = group_members(&whole->groups, g);
        }
        check_one_person(&series);
        if (whole->begins_trial)
            find_trials(whole, &series);
        if (series.count == whole->table->rows)
            series.rows = NULL;
        process(&series, whole->handle);
        release_to(mark);
        progress_advance(1);
    }
}

static void run_whole(Whole *whole)
{
    enum { MOST_TASKS = 1024 };
    bool needs_rows = whole->plan->keys.count > 0 || whole->begins_trial;
    whole->groups = needs_rows ? group_rows(whole->table, whole->plan->keys)
                               : (Groups){.count = whole->table->rows > 0};
    size_t count = whole->groups.count;
    if (count > 1 && (whole->begins_trial || shared.group))
        refuse_like_groups(&whole->groups);
    whole->groups_a_task = count / MOST_TASKS + 1;
    begin_run(whole->plan);
    progress_expect("groups", count);
    run_numbered_tasks((count + whole->groups_a_task - 1) / whole->groups_a_task, work_groups,
                       whole);
    close_verdicts();
}

void run_groups(Plan *plan, const Table *table, Handler *handle)
{
    run_whole(&(Whole){plan, table, .handle = handle});
}

void run_pools(Plan *plan, const Table *table, Handler *handle)
{
    find_tracks(plan);
    bool *begins_trial = allocate(table->rows, sizeof *begins_trial);
    double *t = plan->time == NO_COLUMN ? NULL : allocate_raw(table->rows, sizeof *t);
    for (size_t first = 0; first < table->rows;) {
        Series trial = series_at(plan, table, first);
        begins_trial[first] = true;
        if (t && trial.t)
            memcpy(t + first, trial.t, trial.count * sizeof *t);
        first += trial.count;
    }
    run_whole(&(Whole){plan, table, handle, .begins_trial = begins_trial, .t = t});
}

static void work_block(void *context, size_t block)
{
    const Whole *whole = context;
    Series series = {whole->plan, whole->table, .first = block * BATCH_ROWS};
    series.count = min_size(BATCH_ROWS, whole->table->rows - series.first);
    process(&series, whole->handle);
}

void run_table(Plan *plan, const Table *table, Handler *handle)
{
    begin_run(plan);
    run_numbered_tasks((table->rows + BATCH_ROWS - 1) / BATCH_ROWS, work_block,
                       &(Whole){plan, table, .handle = handle});
    close_verdicts();
}
