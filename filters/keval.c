#include <stdatomic.h>

#include "commands/expression/expression.h"
#include "filter/filter.h"
#include "table/date.h"

static const Program program = {
    .name = "keval",
    .summary = "compute columns",
    .operands = "'NAME = EXPRESSION'... [FILE...]",
    .example = "keval 'error = predicted - bars' 'close = abs(error) < 2' scores.tsv",
    .takes = TAKES_GROUP | TAKES_SEED,
    .options = (const Option[]){DATE_OPTION, {0}},
};

static Script script;
static size_t *columns; /* by statement; NO_COLUMN if a later one takes its place */
static atomic_size_t *undefined;

/* A path may hold an = too, so one with a slash before it is a file. */
static bool is_assignment(const char *operand)
{
    return operand[strcspn(operand, operand[0] == '`' ? "=" : "=/")] == '=';
}

/* Takes the assignments off the front of the operands, which leaves the files. */
static Strings take_assignments(void)
{
    Strings all = shared.operands, assignments = {1, all.at};
    if (all.count == 0)
        fail_usage("give an assignment, such as 'error = predicted - bars'");
    while (assignments.count < all.count && is_assignment(all.at[assignments.count]))
        assignments.count++;
    shared.operands = (Strings){all.count - assignments.count, all.at + assignments.count};
    return assignments;
}

static void place_columns(Plan *plan)
{
    columns = allocate(script.count, sizeof *columns);
    for (size_t s = 0; s < script.count; s++) {
        columns[s] = set_column(plan, script.statements[s].name);
        for (size_t earlier = 0; earlier < s; earlier++)
            if (columns[earlier] == columns[s])
                columns[earlier] = NO_COLUMN;
    }
}

static void compute_columns(Series *block)
{
    Results *results = allocate(script.count, sizeof *results);
    for (size_t s = 0; s < script.count; s++) {
        if (columns[s] != NO_COLUMN && script.statements[s].is_number)
            results[s].numbers = result_numbers(block, columns[s]);
        else if (columns[s] != NO_COLUMN)
            results[s].texts = result_texts(block, columns[s]);
    }
    run_script(&script, block->table, series_row(block, 0), block->count, results);
    for (size_t s = 0; s < script.count; s++)
        undefined[s] += results[s].undefined;
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    Strings assignments = take_assignments();
    Plan *plan = open_table();
    script.header = plan->header;
    for (size_t i = 0; i < assignments.count; i++)
        compile_assignment(&script, assignments.at[i]);
    place_columns(plan);
    undefined = allocate(script.count, sizeof *undefined);
    run_scripted(plan, &script, compute_columns);
    for (size_t s = 0; s < script.count; s++)
        if (undefined[s] > 0)
            warning("%s is NA in %zu of the rows, where it is undefined as 1 / 0 and log(0) are",
                    script.statements[s].name, (size_t)undefined[s]);
    return finish();
}
